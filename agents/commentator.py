"""The commentator: explains a move when asked, and remarks on notable ones unasked."""

from dataclasses import replace

from agents.runtime.agent import Board, Input, Output
from agents.runtime.context import Context
from agents.runtime.wording import Question, Told, told
from board.position import Position
from board.shapes.naming import name_move
from board.shapes.shape import Name
from board.values import PASS, Color, Point
from engine.interface import visits_for
from engine.move_facts import Cost, Purpose, Quality, cost, purpose

_WORTH_A_WORD = {
    Name.LADDER,
    Name.NET,
    Name.KO,
    Name.DOUBLE_ATARI,
    Name.CUT,
    Name.THREE_THREE,
    Name.PINCER,
    Name.INVASION,
    Name.REDUCTION,
    Name.SHOULDER_HIT,
}
_SUSPECT_LOSS = 5.0  # points by first impression, from which a move gets a closer look
_ERRORS = (Quality.MISTAKE, Quality.BLUNDER)
_VISITS = 14


class Subject(Input):
    position: Board  # just after the move


class Turn(Question):
    """The bot has just answered the player's move."""

    only_blunders: bool


class Noticed(Output):
    position: Board | None = None


class Does(Output):
    purpose: Purpose | None  # None for a pass


class Costs(Output):
    cost: Cost


class Findings(Question):
    does: Does
    costs: Costs


class Remark(Told):
    marked: tuple[Point, ...] = ()
    better: Point | None = None
    blunder: bool = False  # of the player's


async def notice(context: Context, turn: Turn) -> Noticed:
    """Choose by first impression which of the two moves, if either, deserves a closer look."""
    answer, own = turn.position, turn.position.previous
    if not (own and own.previous and own.last):
        return Noticed()
    before, after = [(await context.engine.analyze(one)).score.lead(own.last.color) for one in (own.previous, own)]
    if before - after >= _SUSPECT_LOSS:
        return Noticed(position=own)
    for position in () if turn.only_blunders else (own, answer):
        earlier, at = _unplayed(position)
        if at and name_move(earlier, at, (await context.engine.analyze(earlier)).ownership).name in _WORTH_A_WORD:
            return Noticed(position=position)
    return Noticed()


async def does(context: Context, subject: Subject) -> Does:
    before, at = _unplayed(subject.position)
    return Does(purpose=await purpose(context.engine, before, at, visits_for(before, _VISITS)) if at else None)


async def costs(context: Context, subject: Subject) -> Costs:
    before, at = _unplayed(subject.position)
    return Costs(cost=await cost(context.engine, before, at or PASS, visits_for(before, _VISITS)))


async def explain(_: Context, found: Findings) -> Remark:
    """The verdict first. A good move gets what it achieves; a bad one what was better."""
    voice, done, price = found.voice, found.does.purpose, found.costs.cost
    before, at = _unplayed(found.position)
    color, good = before.to_play, price.quality in (Quality.BEST, Quality.GOOD)
    sentences = [voice.verdict(before.to_play, at or PASS, price)]
    if done:
        sentences.append(voice.story(done if good else replace(done, effect=None), named=False, good=good))
    if done and good:
        sentences.append(voice.initiative(done))
    return _remark(found, [*sentences, voice.punishment(color, price), voice.better(color, at or PASS, price)])


async def remark(_: Context, found: Findings) -> Remark:
    """One or two sentences, or none if the closer look found nothing to say. The bot keeps its own errors quiet."""
    voice, done, price = found.voice, found.does.purpose, found.costs.cost
    before, at = _unplayed(found.position)
    if price.quality in _ERRORS and before.to_play is voice.you:
        return _remark(
            found, [voice.verdict(before.to_play, at or PASS, price), voice.better(before.to_play, at or PASS, price)]
        )
    if done and done.move.shape.name in _WORTH_A_WORD:
        return _remark(found, [voice.story(done, good=price.quality not in _ERRORS)])
    return Remark()


def _remark(found: Findings, sentences: list[str]) -> Remark:
    done, price = found.does.purpose, found.costs.cost
    color = _unplayed(found.position)[0].to_play
    moves: dict[Point, Color] = (done.moves if done else {}) | ({price.better.at: color} if price.better else {})
    moves = ({price.reply.at: color.other} if price.reply else {}) | moves
    effect = price.missed if price.better or not done else done.effect
    return Remark(
        wording=told("commentator", found.voice, found.voice.join(*sentences), found.position, moves),
        marked=tuple(sorted(effect.group.stones)) if effect else (),
        better=price.better.at if price.better else None,
        blunder=price.quality is Quality.BLUNDER and color is found.voice.you,
    )


def _unplayed(position: Position) -> tuple[Position, Point | None]:
    """The position before the last move, and that move's point."""
    assert position.previous
    assert position.last
    return position.previous, None if position.last.at is PASS else position.last.at

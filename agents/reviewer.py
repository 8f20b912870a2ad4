"""The reviewer: a game's key moves, each with a comment, and a summary in three sentences."""

import asyncio
from dataclasses import replace

from pydantic import Field

from agents.rank_assessor import Assessed
from agents.runtime.agent import Board, Input, Kifu, Output
from agents.runtime.context import Context
from agents.runtime.review_voice import Facts, comment, sequel, summary
from agents.runtime.voice import KNOWS_THE_TERMS, Voice
from agents.runtime.wording import Wording, told
from board.rank import Rank
from board.values import PASS, ByColor, Color, Move, Point, Vertex
from engine.interface import visits_for
from engine.move_facts import GOOD_LOSS, Quality, named_move, purpose
from engine.rank.belief import belief
from engine.review.faults import Kind, fault
from engine.review.key_moves import KeyMove, Turning, key_moves, turning
from engine.review.survey import DEEPEST, Survey, investigate, scan
from engine.review.tally import Tally, tally

_IDEAL_VISITS, _GOOD_VISITS = 16, 8
_NEARLY = 0.15  # of a large loss, which a second try may still lose
_LINE = 8  # moves
_ROUTINE = 8  # none of the first moves is a highlight


class Request(Input):
    record: Kifu
    voice: Voice  # its `you` is the side under review; with none, both are
    rank: Rank  # the player's, if the game itself does not show it
    against_bot: bool = False


class Search(Input):
    record: Kifu
    voice: Voice


class Searched(Output):
    survey: Survey = Field(exclude=True)


class Choice(Input):
    searched: Searched
    assessed: Assessed
    voice: Voice
    rank: Rank


class Moment(Input):
    """A key move, with the survey's verdict on it."""

    position: Board  # before it
    number: int
    at: Vertex
    best: Vertex
    key: KeyMove
    loss: float
    winrates: tuple[float, float]  # the mover's, before and after
    voice: Voice


class Figures(Output):
    leads: list[float]  # Black's, from the start
    winrates: list[float]
    losses: list[float]
    tallies: ByColor[Tally]
    turning: Turning


class Chosen(Output):
    moments: list[Moment]
    figures: Figures


class Teaching(Input):
    moment: Moment


class Lesson(Output):
    number: int
    move: Move
    best: Vertex
    quality: Quality
    kind: Kind | None = None  # None for a good move
    loss: float
    winrates: tuple[float, float]
    wording: Wording
    sequel: str = ""  # how the fight went on in the game
    marked: tuple[Point, ...]
    line: tuple[Move, ...]  # strong play, from the best move on


class Digests(Input):
    lessons: list[Lesson]
    figures: Figures
    assessed: Assessed
    voice: Voice


class Review(Output):
    figures: Figures
    assessed: Assessed
    lessons: list[Lesson]
    summary: Wording
    reworded: dict[int, str] = {}  # noqa: RUF012 (pydantic copies it); a model's texts by move, and the summary as 0

    def comment(self, lesson: Lesson) -> str:
        return self.reworded.get(lesson.number, lesson.wording.plain)

    @property
    def verdict(self) -> str:
        return self.reworded.get(0, self.summary.plain)

    def lesson(self, number: int) -> Lesson | None:
        return next((one for one in self.lessons if one.number == number), None)


class Try(Input):
    """A second attempt at a key move."""

    position: Board
    at: Vertex
    played: Vertex
    best: Vertex
    loss: float  # of the move played
    voice: Voice


class Verdict(Output):
    right: bool
    text: str


async def search(context: Context, given: Search) -> Searched:
    return Searched(survey=await investigate(context.engine, await scan(context.engine, given.record), given.voice.you))


async def choose(context: Context, given: Choice) -> Chosen:
    """For the level that the game shows, which also decides how much each term needs explaining."""
    you, evidence = given.voice.you, given.assessed.evidence
    shown = [one for color in Color if you in (None, color) and (one := evidence.of(color))]
    rank = belief(shown).rank if shown else given.rank
    survey, keys = await key_moves(context.engine, given.searched.survey, you, rank)
    moments = []
    for turn, key in enumerate(keys):
        (color, at), odds = survey.moves[key.index], survey.winrates[key.index : key.index + 2]
        before, after = (round(0.5 + color.sign * (float(one) - 0.5), 3) for one in odds)
        moments.append(
            Moment(
                position=survey.positions[key.index],
                number=key.index + 1,
                at=at,
                best=at if key.good else survey.analyses[key.index].best,
                key=key,
                loss=round(float(survey.losses[key.index]), 2),
                winrates=(before, min(before, after)),
                voice=replace(given.voice, plain=rank < KNOWS_THE_TERMS, turn=turn),
            )
        )
    figures = Figures(
        leads=survey.leads.round(2).tolist(),
        winrates=survey.winrates.round(3).tolist(),
        losses=survey.losses.round(2).tolist(),
        tallies=ByColor(*(tally(survey, color) for color in Color)),
        turning=turning(survey),
    )
    return Chosen(moments=moments, figures=figures)


async def teach(context: Context, given: Teaching) -> Lesson:
    moment, analyze = given.moment, context.engine.analyze
    before, at, best, voice = moment.position, moment.at, moment.best, moment.voice
    color, good = before.to_play, moment.key.good
    after = before.replay(Move(color, at))
    ideal = await analyze(before.replay(Move(color, best)), visits_for(before, _GOOD_VISITS if good else _IDEAL_VISITS))
    line = (best, *ideal.candidates[0].line)[:_LINE]
    if good and at is not PASS:
        done = await purpose(context.engine, before, at, visits_for(before, _GOOD_VISITS))
        kind, text, group, moves = (
            None,
            voice.story(replace(done, elsewhere=False)),
            done.effect and done.effect.group,
            done.moves,
        )
    else:
        played = await analyze(after, visits_for(before, DEEPEST))
        facts = Facts(
            color,
            fault(before, at, best, moment.loss, ideal, played),
            played=None if at is PASS else named_move(before, at, ideal),
            better=None if best is PASS else named_move(before, best, played),
            reply=None if (reply := played.best) is PASS else named_move(after, reply, ideal),
        )
        kind, text, group, moves = facts.fault.kind, comment(voice, facts), facts.fault.group, facts.moves
    return Lesson(
        number=moment.number,
        move=Move(color, at),
        best=best,
        quality=Quality.of(moment.loss),
        kind=kind,
        loss=moment.loss,
        winrates=moment.winrates,
        wording=told("reviewer", voice, text, before, moves),
        sequel=sequel(voice, color, moment.key),
        marked=tuple(sorted(stone for stone in group.stones if after.grid[stone])) if group else (),
        line=tuple(Move(color.other if i % 2 else color, one) for i, one in enumerate(line)),
    )


async def sum_up(_: Context, given: Digests) -> Review:
    figures, voice = given.figures, given.voice
    praised = next(
        ((one.number, one.move.color) for one in given.lessons if not one.kind and one.number > _ROUTINE), None
    )
    text = summary(voice, figures.turning, figures.losses[figures.turning.index], figures.tallies, praised)
    wording = Wording(agent="reviewer", plain=text, language=voice.language, you=voice.you)
    return Review(figures=figures, assessed=given.assessed, lessons=given.lessons, summary=wording)


async def judge(context: Context, given: Try) -> Verdict:
    """Any move that is nearly as good as the best is right."""
    before, at, voice, color = given.position, given.at, given.voice, given.position.to_play
    if at == given.played:
        return Verdict(right=False, text=voice.say("try-same", point=str(at)))
    ideal, tried = await asyncio.gather(
        *(
            context.engine.analyze(before.replay(Move(color, one)), visits_for(before, DEEPEST))
            for one in (given.best, at)
        )
    )
    loss = ideal.score.lead(color) - tried.score.lead(color)
    if loss < min(max(GOOD_LOSS, _NEARLY * given.loss), given.loss / 2):
        text = voice.say("try-right", point=str(at), best=str(at == given.best), better=str(given.best))
        story = voice.story(await purpose(context.engine, before, at), named=False) if at is not PASS else ""
        return Verdict(right=True, text=voice.join(text, story))
    text = voice.say("try-wrong", point=str(at), closer=str(loss < 0.6 * given.loss), points=max(1, round(loss)))
    return Verdict(right=False, text=voice.join(text, voice.say("try-again")))

"""The life-and-death reader: whether a group lives, how sure that is, and the line that shows why."""

from dataclasses import replace

import numpy as np

from agents.runtime.context import Context
from agents.runtime.reading.slots import GroupWords
from agents.runtime.voice import Voice
from agents.runtime.wording import Question, Told, told
from board.life.fate import Fate
from board.life.reasons import Reason
from board.places import place_of
from board.position import mask_of, points_of
from board.values import BLACK, Color, Move, Point
from engine.groups import Group
from engine.life.reading import least_settled, read_group
from engine.life.values import Outcome, Reading, Status

_SECONDS = 2.3


class Request(Question):
    point: Point | None = None
    words: GroupWords = GroupWords()


class Answer(Told):
    """With no wording, no group fits the request."""

    stones: tuple[Point, ...] = ()
    line: tuple[Move, ...] = ()
    view: tuple[Point, Point] | None = None


async def read(context: Context, request: Request) -> Answer:
    position, voice, target = request.position, request.voice, request.point
    if not target and request.words != GroupWords() and not (target := await _described(context, request)):
        return Answer()
    found = await read_group(context.engine, position, target, _SECONDS)
    defending = (voice.you or found.to_play) is found.color
    if found.status in (Status.CRITICAL, Status.KO):
        shown, other = (found.living, found.killing) if defending else (found.killing, found.living)
        sentences = [_first_move(voice, found, shown), _first_move(voice, found, other)]
    else:  # the best try of the side that fails
        shown = found.living if found.status is Status.DEAD else found.killing
        sentences = [_why(voice, found, shown)] if found.status is not Status.UNKNOWN else []
    stones = voice.stones(Group(found.color, found.stones, found.target))
    verdict = voice.say(f"life-{found.status}", stones=stones, proved=str(found.proved), count=len(found.stones))
    basis = "life-proved" if found.proved else "life-disputed" if found.disputed else "life-estimate"
    text = voice.join(verdict, *sentences, voice.say(basis) if found.status is not Status.UNKNOWN else "")
    firsts = [move for one in (found.living, found.killing) for move in one.line[:1]]
    moves = {at: color for color, at in firsts if isinstance(at, Point) and sum(at == one.at for one in firsts) == 1}
    wording = told("life_reader", voice, text, position, moves)
    return Answer(wording=wording, stones=tuple(sorted(found.stones)), line=shown.line, view=found.view)


def _first_move(voice: Voice, found: Reading, outcome: Outcome) -> str:
    mover = found.color if outcome is found.living else found.color.other
    return voice.say(
        "life-first",
        side=voice.side(mover),
        point=str(outcome.line[0].at) if outcome.line else "none",
        result=voice.say("life-result", fate=outcome.fate.name.lower(), reason=_reason(found, outcome)),
    )


def _why(voice: Voice, found: Reading, outcome: Outcome) -> str:
    trier = found.color if outcome.fate is Fate.DEAD else found.color.other
    why = voice.say("life-reason", reason=_reason(found, outcome))
    if not found.proved:
        return voice.join(why, voice.say("life-line") if outcome.line else "")
    return voice.join(
        why, voice.say("life-try", side=voice.side(trier), point=str(outcome.line[0].at)) if outcome.line[1:] else ""
    )


def _reason(found: Reading, outcome: Outcome) -> str:
    """Only a proof shows that eye space decides, and nobody speaks of that of a stone or two."""
    if not found.proved and outcome.reason in (Reason.ROOM, Reason.NO_ROOM):
        return "none"
    simpler = {Reason.NO_ROOM: Reason.CAPTURED, Reason.ROOM: Reason.ESCAPES} if len(found.stones) < 3 else {}
    return simpler.get(outcome.reason, outcome.reason)


async def _described(context: Context, request: Request) -> Point | None:
    position, words = request.position, request.words
    own = request.voice.you or position.to_play
    colors = [words.color] if words.color else list(Color) if words.own is None else [own if words.own else own.other]
    stones = [stone for stone in points_of(np.isin(position.grid, colors)) if _lies(stone, words, position.size)]
    if not stones:
        return None
    # All other stones count as settled, and these as a little in doubt, so that a large group beats a stray stone.
    analysis, settled = await context.engine.analyze(position, 8), np.where(position.grid == BLACK, 1, -1)
    ownership = np.where(mask_of(stones, position.size), 0.7 * analysis.ownership, settled)
    return least_settled(position, replace(analysis, ownership=ownership))


def _lies(stone: Point, words: GroupWords, size: int) -> bool:
    """A side that is named includes its corners."""
    sides = set(place_of([stone], size).replace("upper", "top").replace("lower", "bottom").split("-"))
    wanted = set(words.place.replace("upper", "top").replace("lower", "bottom").split("-")) if words.place else set()
    cornered = all(min(line, size - 1 - line) < max(3, size // 4) for line in stone)
    return wanted <= sides and (cornered or not words.corner)

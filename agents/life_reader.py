"""The life-and-death reader: whether a group lives, how sure that is, and the line that shows why."""

import numpy as np
from board.life.fate import Fate
from engine.life.reading import read_group
from engine.life.values import Outcome, Reading, Status

from agents.runtime.context import Context
from agents.runtime.slots import GroupWords
from agents.runtime.voice import Voice
from agents.runtime.wording import Question, Told, told
from board.places import corner_of, line_of, place_of
from board.position import Position, points_of
from board.values import Color, Move, Point
from engine.groups import Group, life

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
        result=voice.say("life-result", fate=outcome.fate.name.lower(), reason=outcome.reason),
    )


def _why(voice: Voice, found: Reading, outcome: Outcome) -> str:
    trier = found.color if outcome.fate is Fate.DEAD else found.color.other
    why = voice.say("life-reason", reason=outcome.reason)
    return voice.join(
        why, voice.say("life-try", side=voice.side(trier), point=str(outcome.line[0].at)) if outcome.line else ""
    )


async def _described(context: Context, request: Request) -> Point | None:
    """Among the chains that fit the words, a stone of the one that is most in doubt."""
    position, words = request.position, request.words
    analysis, own = await context.engine.analyze(position, 8), request.voice.you or position.to_play
    colors = [words.color] if words.color else list(Color) if words.own is None else [own if words.own else own.other]
    names, best = position.chains()[0], dict[Point, float]()
    for color in colors:
        prospects = life(position, analysis, color)
        for name in np.unique(names[position.grid == color]):
            chain = points_of(names == name)
            if fitting := [stone for stone in sorted(chain) if _fits(words, stone, position)]:
                best[fitting[0]] = abs(prospects[fitting[0]]) - 0.04 * min(len(chain), 6)
    return min(best, key=best.__getitem__, default=None)


def _fits(words: GroupWords, stone: Point, position: Position) -> bool:
    size = position.size
    place = place_of([stone], size)
    cornered = place is corner_of(stone, size) or (size < 11 and line_of(stone, size) <= 3)
    if words.place:
        return (
            words.place.value in place.value.replace("upper", "upper top").replace("lower", "lower bottom")
            or words.place is place
        )
    return cornered or not words.corner

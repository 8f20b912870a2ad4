"""The candidate picker: up to three sound moves, each with its reason."""

import asyncio

import numpy as np

from agents.runtime.agent import Board, Input, Output
from agents.runtime.context import Context
from agents.runtime.wording import Question, Told, told
from board.position import Position, mask_of
from board.values import PASS, Point
from engine.interface import Score, visits_for
from engine.levels.ending import sensible_moves
from engine.move_facts import Purpose, purpose

_CHECKED, _SHOWN = 5, 3
_SOUND_POINTS, _SOUND_WINRATE = 1.2, 0.07  # behind the best move


class Ask(Input):
    position: Board


class Shortlist(Output):
    points: list[Point]  # best first; none if it is time to pass


class Option(Input):
    position: Board
    point: Point


class Reason(Output):
    purpose: Purpose


class Reasons(Question):
    reasons: list[Reason]


class Hint(Told):
    points: list[Point]


async def shortlist(context: Context, ask: Ask) -> Shortlist:
    """The search's favourites each get a look of their own, since it barely visits any but the first."""
    position, engine, color = ask.position, context.engine, ask.position.to_play
    allowed = await sensible_moves(engine, position, await engine.analyze(position))
    if not allowed.any():
        return Shortlist(points=[])
    points: list[Point] = []
    for candidate in (await engine.analyze(position, visits_for(position, 32))).candidates:
        if candidate.at is not PASS and allowed[candidate.at] and (candidate.prior > 0.01 or not points):
            points += [] if any(_mirrors(position, candidate.at, other) for other in points) else [candidate.at]
    looks = await asyncio.gather(*(engine.analyze(position.play(point), 5) for point in points[:_CHECKED]))
    lead, winrate = (
        max((view(look.score, color) for look in looks), default=0) for view in (Score.lead, Score.winrate)
    )
    sound = [
        point
        for point, look in zip(points, looks, strict=False)
        if point == points[0]
        or (lead - look.score.lead(color) < _SOUND_POINTS and winrate - look.score.winrate(color) < _SOUND_WINRATE)
    ]
    return Shortlist(points=sound[:_SHOWN])


async def reason(context: Context, option: Option) -> Reason:
    return Reason(purpose=await purpose(context.engine, option.position, option.point))


async def word(_: Context, given: Reasons) -> Hint:
    voice, purposes = given.voice, [one.purpose for one in given.reasons]
    lines = [voice.say("hint-intro", count=len(purposes)) if purposes else voice.say("hint-pass")]
    said = ""
    for letter, one in zip("ABC", purposes, strict=False):
        more = voice.initiative(one) if len(purposes) == 1 or not (one.effect or one.gain) else ""
        text = voice.join(voice.story(one, figures=len(purposes) == 1), more)
        said, last = text.removeprefix(str(one.move.at)), said
        text = voice.say("hint-same", point=str(one.move.at)) if said == last else text
        lines.append(voice.say("hint-line", letter=letter, text=text))
        voice = voice.varied()
    moves = {point: color for one in purposes for point, color in one.moves.items()}
    moves |= {one.move.at: one.color for one in purposes}
    wording = told("candidate_picker", voice, "\n".join(lines), given.position, moves)
    return Hint(points=[one.move.at for one in purposes], wording=wording)


def _mirrors(position: Position, one: Point, other: Point) -> bool:
    """Are these the same move on a symmetrical board?"""
    marked = [position.grid + 3 * mask_of([point], position.size) for point in (one, other)]
    return any(
        np.array_equal(np.rot90(grid, turn), marked[1]) for grid in (marked[0], marked[0].T) for turn in range(4)
    )

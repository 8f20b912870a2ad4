"""Reads a group: the solver and the engine work side by side, and what they find becomes one answer."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress

from board.life.fate import Fate
from board.life.lines import account, legal_part, positions_along
from board.life.reasons import reason_for
from board.pictures.diagram import Diagram
from board.position import Position, points_of
from board.values import Color, Point
from engine.interface import Engine
from engine.life.choice import least_settled
from engine.life.inquiry import Inquiry
from engine.life.judge import Judge
from engine.life.opinion import Opinion
from engine.life.question import Question, pose
from engine.life.values import Outcome, Reading, Status

__all__ = ["least_settled", "read_group"]

_FOR_SEARCH, _FOR_WEIGHING, _FOR_THE_MOVE, _FOR_THE_LINES = 0.86, 0.9, 0.94, 0.98  # of the time, by the end of each
# Visits that are enough: where the answer is plain, to choose among proved moves, for a clear favourite, and ever.
_FOR_PLAIN, _FOR_A_CHOICE, _FOR_A_FAVOURITE, _MOST_VISITS = 160, 500, 900, 3_500
_CLEAR_LEAD = 0.5  # in value, over the next move
_TURNS_FOR_THE_MOVER, _MOST_FOR_THE_OTHER = 4, 200  # waves to one with the other side first, and visits in a problem
_RECONSIDER_EVERY = 32  # visits
_GLANCE = 0.05  # seconds between looks at the solver
_PLAIN, _LEANING = 0.9, 0.25  # the engine's values at which it is sure, and at which it has a view at all
_LAST_PATIENCE = 16_000


async def read_group(engine: Engine, position: Position, target: Point | None, seconds: float) -> Reading:
    """The group with a stone at `target`; by default the subject of a set problem, or else the least settled group.

    It takes longer than `seconds` only if the engine has not answered at all by then. Raises NoGroupError.
    """
    start = time.monotonic()
    question = await pose(engine, position, target)
    inquiry = Inquiry(question, start + _FOR_SEARCH * seconds)
    opinions = {color: Opinion(engine, question, color) for color in Color}
    try:
        await asyncio.gather(*(opinion.think() for opinion in opinions.values()))
        solving = asyncio.ensure_future(asyncio.to_thread(inquiry.run))
        with suppress(TimeoutError):
            async with asyncio.timeout(start + _FOR_SEARCH * seconds - time.monotonic()):
                await _think(question, opinions, inquiry, solving)
        await solving
        reading = await asyncio.to_thread(_conclude, question, inquiry, opinions, start, seconds)
        inquiry.release()
        return reading
    finally:
        inquiry.clock.cancelled = True


async def _think(
    question: Question, opinions: Mapping[Color, Opinion], inquiry: Inquiry, solving: asyncio.Future[None]
) -> None:
    mover, due = question.position.to_play, _RECONSIDER_EVERY
    first, second = opinions[mover], opinions[mover.other]
    while first.visits < _MOST_VISITS:
        wanted = not question.guessed or second.visits < _MOST_FOR_THE_OTHER
        await (second if wanted and second.visits * _TURNS_FOR_THE_MOVER < first.visits else first).think()
        if first.visits < due:
            continue
        due += _RECONSIDER_EVERY
        inquiry.liked = list(first.candidates())
        first.reconsider(inquiry.answers)
        while not solving.done() and _gives_way(inquiry, first):
            await asyncio.wait([solving], timeout=_GLANCE)
        if solving.done() and first.visits >= _enough(question, inquiry, first, second):
            return


def _gives_way(inquiry: Inquiry, first: Opinion) -> bool:
    """Whether a proof has more use for the processor than the engine has."""
    if inquiry.is_busy:
        return first.visits >= _FOR_PLAIN
    return inquiry.is_exact and bool(inquiry.answers) and first.visits >= _FOR_A_CHOICE


def _enough(question: Question, inquiry: Inquiry, first: Opinion, second: Opinion) -> int:
    """The visits to stop at, once the solver has finished."""
    if inquiry.is_proved:
        return _FOR_PLAIN if not question.guessed or list(inquiry.answers) == inquiry.liked[:1] else _FOR_A_CHOICE
    if not question.guessed:
        return _FOR_PLAIN if min(abs(first.life), abs(second.life)) > _PLAIN else _MOST_VISITS
    # In a set problem, a favourite that fails means only that the answer is yet to be found.
    (favourite, (_, value)), *others = first.candidates().items()
    is_clear = value > -_LEANING and all(value - other > _CLEAR_LEAD for _, (_, other) in others)
    return _FOR_A_FAVOURITE if is_clear and favourite in (inquiry.answers or [favourite]) else _MOST_VISITS


def _conclude(
    question: Question, inquiry: Inquiry, opinions: Mapping[Color, Opinion], start: float, seconds: float
) -> Reading:
    position, mover = question.position, question.position.to_play
    inquiry.clock.deadline = start + _FOR_WEIGHING * seconds
    inquiry.liked = list(opinions[mover].candidates())
    inquiry.weigh(_LAST_PATIENCE)
    inquiry.clock.deadline = start + _FOR_THE_MOVE * seconds
    ranking = inquiry.ranking(opinions[mover].candidates(), opinions[mover.other].candidates())
    moves = [move for move in ranking if legal_part(position, [move])]
    judge, proved = _believed(question, inquiry, opinions), inquiry.is_proved
    first = next(iter(moves), None)
    if judge and not judge.results[mover].hopeless:
        first, judge, proved = _confirmed(moves, judge, inquiry.wide if proved else None, question.guessed)

    inquiry.clock.deadline = start + _FOR_THE_LINES * seconds
    if not judge and first and not question.starts[first]:
        first = None
    guesses = {color: _estimate(question, opinions[color], color, first if color is mover else None) for color in Color}
    outcomes = dict(guesses)
    if judge:
        outcomes = {
            color: _solved(question, judge, color, first if color is mover else None) for color in (mover, mover.other)
        }
    status = Status.of(outcomes[mover].fate, outcomes[mover.other].fate)
    if not judge and status is not Status.KO and max(abs(opinion.life) for opinion in opinions.values()) < _LEANING:
        status = Status.UNKNOWN
    shown = {move.at for outcome in outcomes.values() for move in outcome.line if isinstance(move.at, Point)}
    stones, defender = points_of(question.group), question.defender
    return Reading(
        color=defender,
        stones=stones,
        target=question.tight.target,
        status=status,
        proved=proved,
        disputed=bool(question.walled and inquiry.main and _disagree(inquiry.main, opinions)),
        living=outcomes[defender],
        killing=outcomes[defender.other],
        to_play=mover,
        view=Diagram.of(position).cropped(stones | shown).corners,
    )


def _disagree(judge: Judge, opinions: Mapping[Color, Opinion]) -> bool:
    """Whether, with either side first, one says that the group lives and the other that it dies."""
    return any(
        found.fate is not Fate.KO and opinions[color].life * (1 if found.fate > Fate.KO else -1) < -_LEANING
        for color, found in judge.results.items()
    )


def _believed(question: Question, inquiry: Inquiry, opinions: Mapping[Color, Opinion]) -> Judge | None:
    """The solver's view, unless it is unproved and there is reason to prefer the engine's."""
    judge = inquiry.main
    if not judge or len(judge.results) < len(Color):
        return None
    if inquiry.is_proved:
        return judge
    if question.guessed and not judge.is_a_problem:
        return None
    rests_on_a_guess = not question.guessed and not (question.walled and question.wide.same_as(question.tight))
    return None if rests_on_a_guess and _disagree(judge, opinions) else judge


def _confirmed(
    moves: list[Point], judge: Judge, wide: Judge | None, guessed: bool
) -> tuple[Point | None, Judge | None, bool]:
    """The move to give, the judge that stands behind it, and whether it is proved at both margins."""
    working = [move for move in moves if judge.worths.get(move) is judge.best]
    if wide:
        judge.solver.patience = wide.solver.patience = 3 * _LAST_PATIENCE
        if not judge.is_a_problem or (
            move := next((one for one in working if judge.achieves(one) and wide.achieves(one)), None)
        ):
            return (move if judge.is_a_problem else None), judge, True
    if guessed and moves and (judge.solver.trust or moves[0] not in working):
        return moves[0], judge if moves[0] in working else None, False
    return next((move for move in working[:2] if judge.achieves(move)), next(iter(working), None)), judge, False


def _solved(question: Question, judge: Judge, color: Color, first: Point | None) -> Outcome:
    position, found, solver = question.position.with_turn(color), judge.results[color], judge.solver
    solver.patience = 4 * _LAST_PATIENCE
    at = solver.slice.places.get(first) if first else None
    told = account(solver, position, found, at if at in solver.hunch(found.terms).moves else None)
    return Outcome(found.fate, told.line, told.reason)


def _estimate(question: Question, opinion: Opinion, color: Color, first: Point | None) -> Outcome:
    position = question.position.with_turn(color)
    line = legal_part(position, opinion.line(first) or ([first] if first else []))
    is_ko = abs(opinion.life) < _LEANING and opinion.is_ko()
    fate = Fate.KO if is_ko else Fate.ALIVE if opinion.life > 0 else Fate.DEAD
    return Outcome(fate, line, reason_for(fate, question.tight, positions_along(position, line)))

"""The referee: rules on every move, a person's or the bot's, and on the position that a game ends in."""

import logging

from agents.runtime.agent import Board, Input, Obtained, Output
from agents.runtime.context import Context
from board.position import Refusal
from board.values import Move, Point
from engine.errors import EngineError
from engine.final_position import judge

log = logging.getLogger(__name__)


class Attempt(Input):
    position: Board
    move: Move


class Ruling(Output):
    refusal: Refusal | None = None
    captured: int = 0


class Ending(Input):
    position: Board


class Verdict(Output):
    dead: frozenset[Point] = frozenset()
    unsealed: tuple[Point, ...] = ()


def rule(attempt: Attempt) -> Ruling:
    position, move = attempt.position, attempt.move
    if refusal := position.refusal(move):
        return Ruling(refusal=refusal)
    return Ruling(captured=position.replay(move).captures.of(move.color) - position.captures.of(move.color))


async def settle(context: Context, ending: Ending) -> Verdict:
    try:
        judgement = await judge(context.engine, ending.position)
    except EngineError as error:
        log.error("%s", error)
        return Verdict(obtained=Obtained.UNAVAILABLE)
    return Verdict(dead=judgement.dead, unsealed=judgement.unsealed)

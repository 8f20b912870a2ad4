"""The referee: rules on every move, a person's or the bot's, and on the position that a game ends in."""

import logging

from agents.runtime.agent import Input, Obtained, Output
from board.position import Position, Refusal
from board.values import Move, Point
from engine.errors import EngineError
from engine.final_position import judge
from engine.interface import Engine

log = logging.getLogger(__name__)


class Attempt(Input):
    position: Position
    move: Move


class Ruling(Output):
    refusal: Refusal | None = None
    captured: int = 0


class Ending(Input):
    position: Position


class Verdict(Output):
    dead: frozenset[Point] = frozenset()
    unsealed: tuple[Point, ...] = ()


def rule(attempt: Attempt) -> Ruling:
    position, move = attempt.position, attempt.move
    if refusal := position.refusal(move):
        return Ruling(refusal=refusal)
    return Ruling(captured=position.replay(move).captures.of(move.color) - position.captures.of(move.color))


async def settle(engine: Engine, ending: Ending) -> Verdict:
    try:
        judgement = await judge(engine, ending.position)
    except EngineError as error:
        log.error("%s", error)
        return Verdict(obtained=Obtained.UNAVAILABLE)
    return Verdict(dead=judgement.dead, unsealed=judgement.unsealed)

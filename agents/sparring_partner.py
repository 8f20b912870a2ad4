"""The sparring partner: the bot's side of a game, at a calibrated level."""

import logging

from agents.runtime.agent import Board, Input, Obtained, Output
from agents.runtime.context import Context
from board.values import Pass, Point
from engine.errors import EngineError
from engine.levels.level import Level
from engine.levels.player import Player, Resign

log = logging.getLogger(__name__)


class Challenge(Input):
    position: Board
    level: Level


class Answer(Output):
    choice: Point | Pass | Resign | None = None  # None only when unavailable


async def answer(_: Context, challenge: Challenge, player: Player) -> Answer:
    try:
        return Answer(choice=await player.decide(challenge.position, challenge.level))
    except EngineError as error:
        log.error("%s", error)
        return Answer(obtained=Obtained.UNAVAILABLE)

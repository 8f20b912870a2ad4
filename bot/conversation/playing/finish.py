"""Ending a game: having it assessed, and moving the player's `auto` level by its result."""

from dataclasses import replace

from board.scoring import Result
from board.values import ByColor
from bot.conversation.boards.views import level_name
from bot.conversation.turn import Turn
from bot.game import Game, Phase
from bot.kept import Source


def finish(turn: Turn, game: Game, result: Result) -> list[str]:
    """Returns the news for the player."""
    turn.save(game.changed(phase=Phase.OVER, result=result))
    if len(game.moves) >= 2 * game.size:
        turn.start(source_of(game))
    color = game.color_of(turn.profile.id)
    if not (color and result.winner and _says_something_of_strength(game, result)):
        return []
    before, after = turn.profile.auto, turn.profile.auto.after(won=result.winner is color)
    turn.profile = replace(turn.profile, auto=after)
    return [turn.say("auto-moved", level=level_name(turn, after.level))] if after.level != before.level else []


def source_of(game: Game) -> Source:
    people = ByColor(*(seat and seat.id for seat in game.seats))
    return Source.of(
        game.record, game.touched, people=people, against_bot=game.level is not None, named=tuple(filter(None, people))
    )


def _says_something_of_strength(game: Game, result: Result) -> bool:
    """An even game at the `auto` level that got going, and whose count, if any, the referee has seen."""
    even = not game.handicap and abs(game.komi - game.rules.usual_komi()) <= 1
    sound = result.margin is None or game.table.judged is not None
    return game.auto and even and sound and len(game.moves) >= 2 * game.size

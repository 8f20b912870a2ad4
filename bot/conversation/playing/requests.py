"""Resigning and taking back: the wishes that need a yes, from oneself or from the opponent."""

from board.scoring import Result
from board.values import Color
from bot.conversation.boards.views import ask, show_board, who
from bot.conversation.playing import counting
from bot.conversation.playing.finish import finish
from bot.conversation.playing.play import carry_on
from bot.conversation.turn import Turn
from bot.game import Game, Phase


async def resign(turn: Turn) -> None:
    """Asks first; `/resign` again, or a yes, confirms."""
    game, color = turn.seated(Phase.PLAYING, Phase.COUNTING)
    if game.table.question == ("resign", color) and (
        turn.route.argument == "yes" or (turn.route.by_rule and not turn.incoming.tapped)
    ):
        return _resign(turn, game, color)
    if turn.route.argument == "yes" and turn.incoming.tapped:
        turn.refuse("not-your-question")
    turn.save(game.noted(question=("resign", color)))
    return _ask(turn, turn.say("resign-question", **who(turn, game, color)), "resign")


async def undo(turn: Turn) -> None:
    game, color = turn.seated(Phase.PLAYING, Phase.COUNTING)
    if turn.route.argument == "yes":
        if game.table.question != ("undo", color.other):
            turn.refuse("not-your-question")
        return await _take_back(turn, game, color.other)
    if game.level or not game.before_last_move_of(color):
        return await _take_back(turn, game, color)
    turn.save(game.noted(question=("undo", color)))
    names = {"name": who(turn, game, color)["name"], "other": who(turn, game, color.other)["name"]}
    return _ask(turn, turn.say("undo-question", **names), "undo")


async def yes(turn: Turn) -> None:
    """A typed yes answers whatever is open."""
    game, color = turn.seated(Phase.PLAYING, Phase.COUNTING)
    if game.table.question == ("resign", color):
        _resign(turn, game, color)
    elif game.table.question == ("undo", color.other):
        await _take_back(turn, game, color.other)
    elif game.phase is Phase.COUNTING:
        await counting.accept(turn)
    else:
        turn.refuse("no-question")


async def no(turn: Turn) -> None:
    game, color = turn.seated(Phase.PLAYING, Phase.COUNTING)
    if game.table.question == ("resign", color.other):
        turn.refuse("not-your-question")
    if not game.table.question and not turn.incoming.tapped:
        turn.refuse("phase-counting" if game.phase is Phase.COUNTING else "no-question")
    turn.save(game.noted(question=None))
    show_board(turn, turn.say("game-goes-on"))


def _ask(turn: Turn, question: str, wish: str) -> None:
    agree = turn.button(turn.say(f"button-{wish}-yes"), f"/{wish} yes")
    ask(turn, question, agree, turn.button(turn.say(f"button-{wish}-no"), "/no"))


def _resign(turn: Turn, game: Game, color: Color) -> None:
    show_board(turn, *finish(turn, game, Result(color.other, None)))


async def _take_back(turn: Turn, game: Game, color: Color) -> None:
    earlier = turn.save(game.before_last_move_of(color) or turn.refuse("nothing-to-undo"))
    await carry_on(turn, turn.say("undone", count=len(game.moves) - len(earlier.moves)))

"""After two passes: accepting the count, disputing a group, or playing on."""

from dataclasses import replace

from board.scoring import count, group_at
from board.values import Color
from bot.conversation.boards.views import show_board
from bot.conversation.playing.finish import finish
from bot.conversation.playing.play import carry_on
from bot.conversation.turn import Turn
from bot.game import Phase, Table


async def accept(turn: Turn) -> None:
    game, color = turn.seated(Phase.COUNTING)
    judged = game.table.judged
    if (
        game.level
        and judged is not None
        and game.count.result.winner is color is not count(game.position, judged).result.winner
    ):
        turn.refuse("bot-disagrees")
    agreed = game.table.agreed | {color}
    if all(side in agreed or game.is_bot(side) for side in Color):
        show_board(turn, *finish(turn, game, game.count.result))
    else:
        turn.save(game.noted(agreed=agreed))
        show_board(turn)


async def dispute(turn: Turn) -> None:
    """Turn a living group dead, or a dead one alive."""
    game, _ = turn.seated(Phase.COUNTING)
    point = turn.route.point
    assert point
    group = group_at(game.position, point) if point.is_on(game.size) else frozenset()
    if not group:
        turn.refuse("no-stone-there", point=str(point))
    dead, judged = game.table.dead ^ group, game.table.judged
    turn.save(game.changed(table=replace(game.table, dead=dead)))
    news = [turn.say("marked-dead" if point in dead else "marked-alive", point=str(point))]
    if judged is not None and (point in dead) != (point in judged):
        news.append(turn.say("referee-differs", status="dead" if point in judged else "alive"))
    show_board(turn, *news)


async def play_on(turn: Turn) -> None:
    game, _ = turn.seated(Phase.COUNTING)
    turn.save(game.changed(phase=Phase.PLAYING, table=Table(resumed_at=len(game.moves))))
    await carry_on(turn, turn.say("game-goes-on"))

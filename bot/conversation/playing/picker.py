"""Choosing a point by buttons, a column and then a row, with an optional look before it is played."""

from dataclasses import replace

from board.values import COLUMNS, Point
from bot.conversation.boards.views import column_buttons, diagram, in_rows, show_board, who
from bot.conversation.playing.play import check
from bot.conversation.turn import Turn
from bot.game import Phase
from bot.messages import Button, Reply


async def pick(turn: Turn) -> None:
    game, color = turn.seated(Phase.PLAYING, Phase.COUNTING)
    counting = game.phase is Phase.COUNTING
    if not counting and color is not game.to_play:
        turn.refuse("refused-not-your-turn", **who(turn, game, game.to_play))
    letter = turn.route.argument.upper()
    if letter not in list(COLUMNS[: game.size]):
        return _show(turn, column_buttons(turn, game))
    column = [Point(row, COLUMNS.index(letter)) for row in range(game.size)]
    points = [point for point in column if bool(game.position.color_at(point)) == counting]
    if not points:
        turn.refuse("column-empty" if counting else "column-full", column=letter)
    command = "/dead" if counting else "/preview" if turn.profile.confirm else "/play"
    rows = in_rows([turn.button(str(point), f"{command} {point}") for point in points])
    return _show(turn, [*rows, [turn.button(turn.say("button-back"), "/pick")]])


async def preview(turn: Turn) -> None:
    game, color = turn.seated(Phase.PLAYING)
    point = turn.route.point
    assert point
    check(turn, game, color, point)
    yes = turn.button(turn.say("button-confirm", point=str(point)), f"/play {point}")
    picture = replace(diagram(game), ghost=(color, point))
    buttons = [[yes, turn.button(turn.say("button-cancel"), "/board")]]
    turn.show(Reply(text=turn.say("preview", point=str(point)), diagram=picture, buttons=buttons))


def _show(turn: Turn, buttons: list[list[Button]]) -> None:
    if turn.incoming.tapped:
        turn.show(Reply(buttons=buttons))
    else:
        show_board(turn, buttons=buttons)

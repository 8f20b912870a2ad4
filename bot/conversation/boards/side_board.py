"""What the boards beside a chat's game share: choosing a point, and saying where moves go."""

from collections.abc import Sequence

from board.pictures.diagram import Diagram
from board.values import COLUMNS, Move, Point
from bot.conversation.boards.views import in_rows
from bot.conversation.turn import Turn
from bot.messages import Button


def point_buttons(turn: Turn, picture: Diagram, command: str, column: str = "") -> list[list[Button]]:
    """The columns in view, or the empty points of the chosen one. Each button sends `command` with its choice."""

    def button(label: str, choice: str) -> Button:
        return turn.button(label, f"{command} {choice}".strip(), lasting=True, touch_only=True)

    (bottom, left), (top, right) = picture.corners
    free = {
        COLUMNS[col]: points
        for col in range(left, right + 1)
        if (points := [Point(row, col) for row in range(bottom, top + 1) if not picture.stone(Point(row, col))])
    }
    if chosen := free.get(column.upper()):
        return [*in_rows([button(str(point), str(point)) for point in chosen]), [button(turn.say("button-back"), "")]]
    return in_rows([button(letter, letter) for letter in free]) if free else []


def hidden_moves(turn: Turn, line: Sequence[Move]) -> str:
    """Those that a numbered diagram cannot show, because an earlier one is on their point."""
    points = [move.at for move in line]
    later = [turn.say("move-hidden", number=i + 1, point=str(at)) for i, at in enumerate(points) if at in points[:i]]
    return f"({turn.language.listing(later)})" if later else ""


def side_note(turn: Turn) -> str:
    return turn.say("side-board", game=str(turn.is_playing))

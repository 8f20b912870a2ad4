"""Refusing an illegal move with its reason, on whichever board it is played."""

from agents import referee
from board.position import Position
from board.values import COLUMNS, Color, Move, Vertex
from bot.conversation.turn import Turn


def check_move(turn: Turn, position: Position, at: Vertex, color: Color | None = None, **mover: str) -> referee.Ruling:
    """With a `color`, which may be out of turn, `mover` names the side that is to play."""
    ruling = referee.rule(referee.Attempt(position=position, move=Move(color or position.to_play, at)))
    if ruling.refusal:
        column = COLUMNS[position.size - 1]
        turn.refuse(f"refused-{ruling.refusal}", point=str(at), column=column, size=position.size, **mover)
    return ruling

"""Playing a puzzle. Nothing is kept between moves: the caller holds the moves so far, the player's and the replies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from board.life.lines import legal_part
from board.position import Position
from board.puzzles.opponent import Answer, Opponent, Verdict
from board.puzzles.prepared import stored_advice, stored_answer
from board.puzzles.puzzle import Puzzle
from board.values import BLACK, Move, Vertex

__all__ = ["Response", "Verdict", "respond", "solution"]


@dataclass(frozen=True)
class Response:
    """`line` starts with the bot's move. It is:

    - GOES_ON: the one most stubborn reply;
    - SOLVED: empty, or the one move with which the bot takes the ko that was the goal;
    - FAILED and ONLY_KO: the refutation, which is empty if the bot need not even answer.
    """

    verdict: Verdict
    line: tuple[Move, ...]

    @property
    def failed(self) -> bool:
        return self.verdict in (Verdict.FAILED, Verdict.ONLY_KO)


def respond(puzzle: Puzzle, moves: Sequence[Vertex]) -> Response:
    """To the player's latest move, which is the last. Raises IllegalMoveError."""
    if len(moves) % 2 == 0:
        raise ValueError("the last move is not the player's")
    position = reduce(Position.play, moves, puzzle.position())
    original = puzzle.shown(0, BLACK)
    verdict, line = _answer(original, Opponent(original), [puzzle.to_bank(at) for at in moves])
    return Response(verdict, legal_part(position, [puzzle.from_bank(at) for at in line]))


def solution(puzzle: Puzzle, moves: Sequence[Vertex] = ()) -> tuple[Move, ...]:
    """The main line from the player's turn on; empty if the puzzle is lost. Raises IllegalMoveError."""
    if len(moves) % 2:
        raise ValueError("it is not the player's turn")
    position = reduce(Position.play, moves, puzzle.position())
    original, line = puzzle.shown(0, BLACK), [puzzle.to_bank(at) for at in moves]
    opponent, verdict = Opponent(original), Verdict.GOES_ON
    while verdict is Verdict.GOES_ON:
        if not (at := (stored_advice(original, line) or opponent.advice(line)) if line else original.answer):
            break
        verdict, reply = _answer(original, opponent, [*line, at])
        line += [at, *reply]
    return legal_part(position, [puzzle.from_bank(at) for at in line[len(moves) :]])


def _answer(puzzle: Puzzle, opponent: Opponent, moves: Sequence[Vertex]) -> Answer:
    return stored_answer(puzzle, moves) or opponent.answer(moves)

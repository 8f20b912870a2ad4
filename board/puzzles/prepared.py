"""The answers that would take too long to find while a player waits, as the bank stores them.

For the moves so far there is one text. It has a word for each next move, the best first and the pass last: the move,
a sign for the verdict, and the line.
"""

from collections.abc import Mapping, Sequence

from board.puzzles.notation import points_in, written
from board.puzzles.opponent import Answer, Verdict
from board.puzzles.puzzle import Puzzle
from board.values import Vertex

_SIGNS = {Verdict.GOES_ON: ">", Verdict.SOLVED: "!", Verdict.FAILED: "x", Verdict.ONLY_KO: "?"}
_VERDICTS = {sign: verdict for verdict, sign in _SIGNS.items()}


def as_text(answers: Mapping[Vertex, Answer]) -> str:
    return " ".join(written([at]) + _SIGNS[answer.verdict] + written(answer.line) for at, answer in answers.items())


def stored_answer(puzzle: Puzzle, moves: Sequence[Vertex]) -> Answer | None:
    if not (words := puzzle.prepared.get(written(moves[:-1]), "").split()):
        return None
    word = next((word for word in words if word.startswith(written(moves[-1:]))), words[-1])
    return Answer(_VERDICTS[word[2]], points_in(word[3:]))


def stored_advice(puzzle: Puzzle, moves: Sequence[Vertex]) -> Vertex | None:
    return next(iter(points_in(puzzle.prepared.get(written(moves), "")[:2])), None)

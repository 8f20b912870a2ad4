"""What the joseki book says of each corner of a game."""

from collections.abc import Iterator
from dataclasses import dataclass

from board.joseki.division import Division, Place, Sequence
from board.joseki.library import Library
from board.joseki.notation import Stone
from board.position import Position
from board.values import Move

_LONGEST_LINE = 10


@dataclass(frozen=True)
class Branch:
    line: tuple[Move, ...]  # the move, then the commonest continuation for as long as each move is usually answered
    games: int  # professional games with this move; 0 for a classical line or a move that the engine proposed
    name: str | None  # the catalogue key of the first named pattern that the line goes on to reach


@dataclass(frozen=True)
class Corner:
    place: Place
    moves: tuple[Move, ...]  # setup stones first
    in_book: int  # how many leading moves the book follows
    name: str | None  # the catalogue key of the most specific named pattern reached
    last_number: int  # in the game, of the latest move here; 0 if there is none, or only setup stones
    branches: tuple[Branch, ...]  # for the player to move, commonest first


def corners(position: Position) -> tuple[Corner, ...]:
    """Upper left, upper right, lower left, lower right. Below 13x13 all four are blank."""
    library, division = Library.load(), Division.of(position)
    found = []
    for sequence in division.sequences:
        in_book = library.followed(sequence.stones)
        names = library.names(sequence.stones[:in_book])
        branches = tuple(_branches(library, position, division, sequence)) if in_book == len(sequence.stones) else ()
        name, number = names[-1] if names else None, max(sequence.numbers, default=0)
        found.append(Corner(sequence.place, sequence.moves, in_book, name, number, branches))
    return tuple(found)


def _branches(library: Library, position: Position, division: Division, sequence: Sequence) -> Iterator[Branch]:
    for stone, entry in library.continuations(sequence.stones, position.to_play):
        move = Move(stone[0], sequence.turned(stone[1]))
        if division.home(move) is sequence and not position.refusal(move):
            line = _line(library, position, sequence, stone)
            names = library.names([*sequence.stones, *line], len(sequence.stones))
            moves = tuple(Move(color, sequence.turned(at)) for color, at in line)
            yield Branch(moves, entry.games, names[0] if names else None)


def _line(library: Library, position: Position, sequence: Sequence, first: Stone) -> list[Stone]:
    line = [first]
    while len(line) < _LONGEST_LINE:
        position = position.play(sequence.turned(line[-1][1]))
        answers = library.continuations([*sequence.stones, *line], position.to_play)
        if not answers:
            break
        (color, at), entry = answers[0]
        if not entry.prompt or position.refusal(Move(color, sequence.turned(at))):
            break
        line.append((color, at))
    return line

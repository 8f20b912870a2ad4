"""Divides a game's moves among the four corners. It knows nothing of the book."""

from __future__ import annotations

from typing import Literal, TypeAlias, get_args

from board.position import Position, points_of
from board.values import PASS, Color, Move, Point

Place: TypeAlias = Literal["upper-left", "upper-right", "lower-left", "lower-right"]
PLACES: tuple[Place, ...] = get_args(Place)

SMALLEST_BOARD = 13
CORE = 6  # lines from each edge that are the corner proper
_REACH = 10  # the line of the widest pincers and extensions
_OPENING = 50  # moves; after that, going back to a corner that has more than one stone is middle-game play
_CROWD = 3  # other stones in a corner's quarter of the board that make it part of a wider fight
_STAR = Point(3, 3)


def turned(at: Point, place: Place, size: int) -> Point:
    """A point of the board as seen from a corner, as if that were the lower left; and back again."""
    row = size - 1 - at.row if place.startswith("upper") else at.row
    return Point(row, size - 1 - at.col if place.endswith("right") else at.col)


class Sequence:
    """One corner's moves so far."""

    def __init__(self, place: Place, size: int) -> None:
        self.place: Place = place
        self.size = size
        self.stones: list[tuple[Color, Point]] = []  # as seen from this corner
        self.numbers: list[int] = []  # of those moves in the game; 0 for a setup stone
        self.strangers = 0  # stones played in this quarter of the board that are not part of the sequence

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(Move(color, self.turned(at)) for color, at in self.stones)

    @property
    def contested(self) -> bool:
        return any(color is not self.stones[0][0] for color, _ in self.stones)

    def turned(self, at: Point) -> Point:
        return turned(at, self.place, self.size)

    def distance(self, at: Point) -> int:
        """From a point of the board to the nearest stone of the sequence."""
        seen = self.turned(at)
        return min((_apart(seen, stone) for _, stone in self.stones), default=self.size)

    def takes(self, at: Point, number: int, *, reply: bool) -> bool:
        """Whether the move is part of this sequence. A `reply` answers a move just played here."""
        seen = self.turned(at)
        height, along = sorted((seen.row + 1, seen.col + 1))
        if along > min(_REACH, self.size - CORE + 1):
            return False
        if not reply and (self.strangers >= _CROWD or (number > _OPENING and len(self.stones) > 1)):
            return False
        if along <= CORE:
            return True
        if not self.stones:
            return False
        if along == CORE + 1 and height <= 4:  # large knight's moves from the star point, and the closest pincers
            return True
        distance = self.distance(at)
        if reply and len(self.stones) > 1:  # the fight itself, or a pincer or extension
            return distance <= 2 or (self.contested and height in (3, 4) and distance <= 4)
        if height in (3, 4) and len(self.stones) == 2 and self.contested:  # an approach left for later
            return _apart(seen, self.stones[1][1]) <= 4
        return distance == 1 and along <= CORE + 2


class Division:
    """Takes a game's moves one by one."""

    def __init__(self, start: Position) -> None:
        self.sequences = tuple(Sequence(place, start.size) for place in PLACES)
        self._number = start.number
        self._latest: Sequence | None = None
        placed = [(Color(start.grid[at]), at) for at in points_of(start.grid != 0)]
        for sequence in self.sequences if start.size >= SMALLEST_BOARD else ():
            seen = [(color, sequence.turned(at)) for color, at in placed]
            own = [stone for stone in seen if max(stone[1]) < CORE]
            sequence.stones = sorted(own, key=lambda stone: (_apart(stone[1], _STAR), sum(stone[1]), stone))
            sequence.numbers = [0] * len(own)
            sequence.strangers = sum(CORE <= max(at) < start.size // 2 for _, at in seen)

    @staticmethod
    def of(position: Position) -> Division:
        start, *later = position.line()
        division = Division(start)
        for after in later:
            assert after.last
            division.add(after.last)
        return division

    def home(self, move: Move) -> Sequence | None:
        """The sequence that this move would join if it were played next."""
        color, at = move
        if at is PASS or self.sequences[0].size < SMALLEST_BOARD:
            return None
        answered = self._latest if self._latest and self._latest.stones[-1][0] is not color else None
        takers = [each for each in self.sequences if each.takes(at, self._number + 1, reply=each is answered)]
        if len(takers) < 2:
            return takers[0] if takers else None
        # Corners overlap on small boards. The move goes to the nearest stones, or nowhere if that is a tie.
        claims = {each: (each.distance(at), each is not answered) for each in takers}
        first, second, *_ = sorted(takers, key=claims.__getitem__)
        return first if claims[first] < claims[second] else None

    def add(self, move: Move) -> Sequence | None:
        """Returns the sequence that the move joined."""
        self._latest = home = self.home(move)
        self._number += 1
        if move.at is not PASS:
            for sequence in self.sequences:
                seen = sequence.turned(move.at)
                if sequence is home:
                    sequence.stones.append((move.color, seen))
                    sequence.numbers.append(self._number)
                elif max(seen) < sequence.size // 2:
                    sequence.strangers += 1
        return home


def _apart(one: Point, other: Point) -> int:
    return max(abs(one.row - other.row), abs(one.col - other.col))

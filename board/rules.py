"""Rule sets, and what players agree on before the first move."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, StrEnum

from board.values import BLACK, MAX_SIZE, MIN_SIZE, WHITE, Color, Point

MAX_KOMI = 150
_SPELLINGS = {
    "chinese": r"chin|^(cn|zh)|中国|中國|^(ing|goe)",
    "korean": r"korea|^k[or]$",
    "aga": r"aga|bga|french",
    "nz": r"nz|zealand|tromp",
}


class Ko(Enum):
    SIMPLE = "simple"
    POSITIONAL = "positional"  # no board may come back
    SITUATIONAL = "situational"  # no board may come back with the same player to move


class Rules(StrEnum):
    CHINESE = "chinese"
    JAPANESE = "japanese"
    KOREAN = "korean"
    AGA = "aga"
    NEW_ZEALAND = "nz"

    @staticmethod
    def named(text: str) -> Rules:
        """As records and servers spell them. Most records that name none, or an unknown one, are Japanese."""
        return next(
            (Rules(rules) for rules, name in _SPELLINGS.items() if re.search(name, text.lower())), Rules.JAPANESE
        )

    @property
    def counts_territory(self) -> bool:
        """Territory and prisoners, with no points in seki; otherwise stones and the points that they surround."""
        return self in (Rules.JAPANESE, Rules.KOREAN)

    @property
    def ko(self) -> Ko:
        return Ko.SIMPLE if self.counts_territory else Ko.POSITIONAL if self is Rules.CHINESE else Ko.SITUATIONAL

    @property
    def allows_suicide(self) -> bool:
        """Of two stones or more. A lone stone's suicide is never a move."""
        return self is Rules.NEW_ZEALAND

    def usual_komi(self, handicap: int = 0) -> float:
        return 0.5 if handicap else 6.5 if self.counts_territory else 7.0 if self is Rules.NEW_ZEALAND else 7.5

    def compensation(self, handicap: int) -> int:
        """What White gets for the handicap stones, which area counting would otherwise count as Black's points."""
        if handicap < 2:
            return 0
        return {Rules.CHINESE: handicap, Rules.AGA: handicap - 1}.get(self, 0)


@dataclass(frozen=True)
class Setup:
    """`handicap` counts the stones among `black` that are handicap stones, so it is never 1."""

    size: int = 19
    rules: Rules = Rules.CHINESE
    komi: float = 7.5
    handicap: int = 0
    black: tuple[Point, ...] = ()
    white: tuple[Point, ...] = ()
    first: Color = BLACK

    def __post_init__(self) -> None:
        if not MIN_SIZE <= self.size <= MAX_SIZE:
            raise ValueError(f"the board is {self.size}x{self.size}; sizes run from {MIN_SIZE} to {MAX_SIZE}")
        if not abs(self.komi) <= MAX_KOMI:
            raise ValueError(f"komi {self.komi:g} is beyond {MAX_KOMI} points")
        if not all(point.is_on(self.size) for point in self.black + self.white):
            raise ValueError("a setup stone is off the board")

    @staticmethod
    def standard(size: int, rules: Rules = Rules.CHINESE, handicap: int = 0, komi: float | None = None) -> Setup:
        """A new game. Handicap 1 places no stone: Black moves first and komi is half a point."""
        stones = handicap_points(size, handicap) if handicap > 1 else ()
        komi = rules.usual_komi(handicap) if komi is None else komi
        return Setup(size, rules, komi, len(stones), stones, first=WHITE if stones else BLACK)

    @property
    def compensation(self) -> int:
        return self.rules.compensation(self.handicap)


def max_handicap(size: int) -> int:
    """The most stones that have fixed places, as in GTP. Below 7x7 there is only handicap 1."""
    return 1 if size < 7 else 9 if size % 2 and size > 7 else 4


def handicap_points(size: int, count: int) -> tuple[Point, ...]:
    """The fixed placement of GTP 2."""
    if not 2 <= count <= max_handicap(size):
        raise ValueError(f"{count} handicap stones have no fixed places on {size}x{size}")
    low = 3 if size >= 12 else 2
    mid, high = size // 2, size - 1 - low
    rim = [(low, low), (high, high), (high, low), (low, high), (mid, low), (mid, high), (low, mid), (high, mid)]
    chosen = [*rim[: count - 1], (mid, mid)] if count > 4 and count % 2 else rim[:count]
    return tuple(Point(*place) for place in chosen)


def star_points(size: int) -> tuple[Point, ...]:
    centre = (Point(size // 2, size // 2),) if size % 2 else ()
    if size < 8:
        return centre
    return handicap_points(size, 9) if centre and size >= 15 else handicap_points(size, 4) + centre

"""How each level plays: the few numbers that `tools.fit_levels` fits so that it loses and roams as people do."""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from board.rank import Rank

FILE = Path(__file__).with_name("manners.json")
ANCHOR = Rank.parse("8k")  # about as strong as GNU Go; the stretch leaves it alone
_DAN_VISITS = (8, 12, 16, 24, 32)  # on 19x19


class Manner(NamedTuple):
    rank: Rank
    insight: float  # weight of the engine's log policy, added to the appeal that habit gives a move
    roaming: float  # added to the appeal of moves far from the last one

    @property
    def visits(self) -> int:
        """Kyu players go by first impression. Dan players read, and so share fewer of the network's blind spots."""
        return _DAN_VISITS[self.rank.steps - 1] if self.rank.steps > 0 else 1

    @property
    def trust_in_reading(self) -> float:
        return 1 - 0.55 ** max(0, self.rank.steps)


class Manners(NamedTuple):
    """The fitted numbers at a few kyu ranks and board sizes. Others are interpolated, and dan ranks take 1 kyu's."""

    steps: list[int]
    insight: list[float]
    roaming: list[float]
    sizes: list[int]
    stretch: list[float]  # more insight a rank, as a short game needs larger differences to tell ranks apart
    lift: list[float]  # more insight at every rank, which keeps the anchor even with GNU Go

    def of(self, rank: Rank, size: int) -> Manner:
        insight, roaming = (float(np.interp(rank.steps, self.steps, row)) for row in (self.insight, self.roaming))
        stretch, lift = (float(np.interp(size, self.sizes, row)) for row in (self.stretch, self.lift))
        above = rank.steps - ANCHOR.steps
        return Manner(rank, insight + lift + stretch * above * (1 + max(0, above) / 7), roaming)  # insight saturates

    @staticmethod
    def load() -> Manners:
        return Manners(**json.loads(FILE.read_text()))

    def save(self) -> None:
        FILE.write_text(json.dumps(self._asdict()) + "\n")

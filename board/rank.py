"""Amateur ranks."""

from __future__ import annotations

import re
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Rank:
    """Ranks on one scale, a step a stone: 1 kyu is 0, 1 dan is 1, 10 kyu is -9."""

    steps: int

    def __str__(self) -> str:
        return f"{self.steps}d" if self.steps > 0 else f"{1 - self.steps}k"

    @staticmethod
    def parse(text: str) -> Rank:
        found = re.fullmatch(r"([1-9][0-9]?)([kd])", text.lower())
        if not found:
            raise ValueError(f"{text!r} is not a rank such as 8k or 2d")
        return Rank(int(found[1]) if found[2] == "d" else 1 - int(found[1]))

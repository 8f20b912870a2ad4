"""The model of human moves: a small network that scores each point's cues for a player of a given rank."""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.levels.cues import Floats

FILE = Path(__file__).with_name("habits.json")


class Habits(NamedTuple):
    """One hidden layer. Rank shifts its inputs and tilts its output, so habits change smoothly along the scale."""

    hidden: Floats
    bias: Floats
    rank_bias: Floats
    output: Floats
    rank_output: Floats

    def units(self, cues: Floats, strength: Floats | float) -> Floats:
        units: Floats = np.maximum(cues @ self.hidden + self.bias + strength * self.rank_bias, 0)
        return units

    def appeal(self, units: Floats, strength: Floats | float) -> Floats:
        """The logit of each move."""
        appeal: Floats = (units * (self.output + strength * self.rank_output)).sum(-1)
        return appeal

    @staticmethod
    def load() -> Habits:
        return Habits(**{name: np.array(values, np.float32) for name, values in json.loads(FILE.read_text()).items()})

    def save(self) -> None:
        rounded = {name: values.astype(float).round(3).tolist() for name, values in self._asdict().items()}
        FILE.write_text(json.dumps(rounded, separators=(",", ":")) + "\n")


def strength(steps: float) -> float:
    """A rank as the model takes it: 0 at 10 kyu, 1 at 1 dan."""
    return (steps + 9) / 10

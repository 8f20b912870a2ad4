"""The optimiser that the fitted models share."""

from collections.abc import Iterable, Sequence

import numpy as np

from engine.levels.cues import Floats


class Adam:
    """Changes `values` in place, and shrinks them by `decay`."""

    def __init__(self, values: Sequence[Floats], decay: float) -> None:
        self._state = [(one, np.zeros_like(one), np.zeros_like(one)) for one in values]
        self._decay = decay

    def step(self, slopes: Iterable[Floats], rate: float) -> None:
        for (values, mean, square), slope in zip(self._state, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            values -= rate * (mean / (np.sqrt(square) + 1e-8) + self._decay * values)

"""The local matcher: a linear model over `vectors`, fitted to the router's examples by `tools.fit_router`."""

from functools import cache
from pathlib import Path

import numpy as np

import prompts
from agents.runtime.reading.vectors import vector

FILE = Path(prompts.__file__).parent / "router" / "matcher.npz"


@cache
def _model() -> tuple[list[str], np.ndarray, float]:
    with np.load(FILE) as saved:
        return saved["intents"].tolist(), saved["weights"], float(saved["unit"])


def chances(text: str) -> dict[str, float]:
    """The probability of each intent."""
    intents, weights, unit = _model()
    found = vector(text)
    scores = unit * (np.array(list(found.values())) @ weights[list(found)])
    odds = np.exp(scores - scores.max())
    return dict(zip(intents, (odds / odds.sum()).tolist(), strict=True))

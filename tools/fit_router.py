"""Fits the router's matcher to `prompts/router/examples`. Seeded. Run it after changing an example or the vectors."""

import hashlib

import numpy as np
import yaml

from agents.runtime.reading.matcher import FILE
from agents.runtime.reading.vectors import DIMENSIONS, vector

_EPOCHS, _RATE, _DROPPED = 40, 0.5, 0.3


def examples() -> list[tuple[str, str]]:
    files = [yaml.safe_load(path.read_bytes()) for path in sorted((FILE.parent / "examples").glob("*.yaml"))]
    return [(intent, text) for file in files for intent, texts in file.items() for text in texts]


def digest() -> str:
    """Of all that the fit depends on."""
    return hashlib.sha256(repr([(intent, sorted(vector(text))) for intent, text in examples()]).encode()).hexdigest()


def fit(pairs: list[tuple[str, str]]) -> tuple[list[str], np.ndarray]:
    """Softmax regression by AdaGrad. Dropping features at random keeps any one word from deciding alone."""
    random, intents = np.random.default_rng(0), sorted({intent for intent, _ in pairs})
    rows = [
        (intents.index(intent), np.array(list(found)), np.array(list(found.values())))
        for intent, text in pairs
        for found in [vector(text)]
    ]
    weights, squares = np.zeros((DIMENSIONS, len(intents))), np.full((DIMENSIONS, 1), 1e-3)
    for _ in range(_EPOCHS):
        for row in random.permutation(len(rows)):
            label, at, values = rows[row]
            values = values * (random.random(len(values)) > _DROPPED) / (1 - _DROPPED)
            scores = values @ weights[at]
            error = np.exp(scores - scores.max())
            error /= error.sum()
            error[label] -= 1
            slope = np.outer(values, error)
            squares[at] += (slope**2).sum(1, keepdims=True)
            weights[at] -= _RATE * slope / np.sqrt(squares[at])
    return intents, weights


if __name__ == "__main__":
    names, fitted = fit(examples())
    unit = np.abs(fitted).max() / 127
    np.savez_compressed(
        FILE, intents=names, weights=np.round(fitted / unit).astype(np.int8), unit=unit, digest=digest()
    )

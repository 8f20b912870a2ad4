"""Text as a sparse vector of hashed words and letter groups: quick, in any language, and forgiving of typos."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator

from agents.runtime.reading.slots import POINT_IN_TEXT, normalise

DIMENSIONS = 2**15

Vector = dict[int, float]


def vector(text: str) -> Vector:
    """Of length 1."""
    weights: Counter[int] = Counter()
    for feature, weight in dict(_features(text)).items():
        weights[zlib.crc32(feature.encode(errors="replace")) % DIMENSIONS] += weight
    length = sum(weight**2 for weight in weights.values()) ** 0.5
    return {index: weight / length for index, weight in weights.items()}


def similarity(one: Vector, other: Vector) -> float:
    return sum(weight * other.get(index, 0) for index, weight in one.items())


def _features(text: str) -> Iterator[tuple[str, int]]:
    text = re.sub(r"\d+", "0", POINT_IN_TEXT.sub(" ¤ ", normalise(text))).replace("’", "").replace("'", "")
    words = ["^", *re.findall(r"[a-z0]+|[^\s,.!。、]", text), "$"]
    for i, word in enumerate(words):
        yield word, 2
        yield " ".join(words[i : i + 2]), 2 if not word.isascii() else 1
        if not word.isascii():
            yield " ".join(words[i : i + 3]), 1
        padded = f"<{word}>"
        for length in (3, 4, 5) if len(word) > 2 else ():
            yield from ((f"~{padded[start : start + length]}", 1) for start in range(len(padded) - length + 1))

"""Corner sequences as text that is the same in every orientation and colour.

The corner is the lower left. Stones of whoever played there first are in capitals and the opponent's in small
letters, so `D4 f3 C6` is a star point, an approach and an answer. Of two mirror images, the first by sorting is used.
"""

from collections.abc import Sequence
from typing import TypeAlias

from board.values import BLACK, Color, Point

Stone: TypeAlias = tuple[Color, Point]


def read(text: str, owner: Color = BLACK) -> list[Stone]:
    return [(owner if word[0].isupper() else owner.other, Point.parse(word)) for word in text.split()]


def mirrored(stones: Sequence[Stone]) -> list[Stone]:
    """In the corner's diagonal."""
    return [(color, Point(at.col, at.row)) for color, at in stones]


def order_key(stones: Sequence[Stone]) -> str:
    """The moves in the order played."""
    return min(" ".join(_words(image)) for image in (stones, mirrored(stones)))


def position_key(stones: Sequence[Stone]) -> str:
    """The first stone and then the rest sorted, so that different orders of the same moves meet."""
    return min(_position(stones), _position(mirrored(stones)))


def is_mirrored(stones: Sequence[Stone]) -> bool:
    """Whether `position_key` describes the mirror image of these stones."""
    return _position(mirrored(stones)) < _position(stones)


def last_word(stones: Sequence[Stone]) -> str:
    """The last move, as it stands among the stones of the `position_key` of those before it."""
    images = stones, mirrored(stones)
    return min((_position(image[:-1]), _words(image)[-1]) for image in images)[1]


def _words(stones: Sequence[Stone]) -> list[str]:
    return [str(at) if color is stones[0][0] else str(at).lower() for color, at in stones]


def _position(stones: Sequence[Stone]) -> str:
    words = _words(stones)
    return " ".join(words[:1] + sorted(words[1:]))

"""What draws a person's eye to each point: the inputs of the model of human moves.

Every cue is the same under all turns of the board, and only the `Engine` interface is used, so the model
serves any network.
"""

import numpy as np
from numpy.typing import NDArray

from board.ladders import CATCHES, CAUGHT
from board.places import within
from board.position import Position
from board.values import Point

Floats = NDArray[np.float32]

FAR = 4  # a move more than this many lines from the last one, across or down, leaves the local fight
_RINGS = (1, 2, 4, 5, 8, 9, 13, 18, 32, 72)  # squared distances: contact, diagonal, jump, knight's move and so on
_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))  # in order round the point, as are the corners that follow each
_CORNERS = ((1, 1), (1, -1), (-1, -1), (-1, 1))
_JUMPS = ((0, 2), (2, 0), (0, -2), (-2, 0))
_KNIGHTS = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))


def cues(position: Position, policy: Floats, ownership: Floats) -> Floats:
    """An array [row, column, cue], from the view of the player to move."""
    size, color = position.size, position.to_play
    own, other = position.grid == color, position.grid == color.other
    mine = ownership * color.sign
    liberties, caught = position.chains()[1], position.ladders() == CAUGHT
    captured, stones, after = position.outcomes()
    rows, columns = np.indices((size, size))
    lines = np.minimum(rows, size - 1 - rows), np.minimum(columns, size - 1 - columns)
    line, second_line = np.minimum(*lines), np.maximum(*lines)
    order = (-policy).ravel().argsort(kind="stable").argsort().reshape(size, size)

    sides, corners, jumps, knights = (_near([own, other], at) for at in (_SIDES, _CORNERS, _JUMPS, _KNIGHTS))
    beside_corner = [(sides, corners), (np.roll(sides, -1, 0), corners)]
    chains = [side & (liberties == count) for side in (own, other) for count in (1, 2, 3)]
    chains += [own & caught, other & caught, own * mine.clip(max=0) ** 2, other * mine.clip(0) ** 2]
    chains += [own * (1 - mine**2), other * (1 - mine**2)]
    around = _near([policy, mine], _SIDES + _CORNERS).sum(0)

    found = [
        np.log(policy + 1e-6) / 5 + 1,
        np.sqrt(policy),
        np.log1p(order) / 3 - 1,
        np.log(around[0] + 1e-5) / 5 + 1,
        mine,
        mine**2,
        around[1] / 8,
        *(line == n for n in range(4)),
        second_line < 4,
        np.log1p(captured),
        *(after == n for n in (1, 2, 3)),
        np.log1p(stones) * (after == 1),
        np.log1p(stones) / 3,
        position.ladders() == CATCHES,
        *_near(chains, _SIDES).max(0),
        *(count for ring in (sides, corners, jumps, knights) for count in ring.sum(0) / 2),
        # Shapes: a stone on either hand, two stones round a corner with what stands between, a hane or a block.
        *(sides * np.roll(sides, 2, 0)).sum(0) / 2,
        *(sides * np.roll(sides, -1, 0) * corners).sum(0),
        *(sides * np.roll(sides, -1, 0) * corners[:, ::-1]).sum(0),
        *(sides * np.roll(sides, -1, 0)).sum(0),
        *np.sum([(side * corner[:, ::-1]).sum(0) for side, corner in beside_corner], 0) / 2,
        *(sides * jumps).sum(0),
        np.full((size, size), (own | other).mean() * 2),
        np.full((size, size), policy.max()),
    ]
    earlier: Position | None = position
    for rings in (_RINGS, _RINGS[1::2], _RINGS[1:7:3]):
        at = earlier.last.at if earlier and earlier.last else None
        squared = (rows - at.row) ** 2 + (columns - at.col) ** 2 if isinstance(at, Point) else rows * 0 + 999
        found += [squared <= ring for ring in rings]
        earlier = earlier and earlier.previous
    return np.array(found, np.float32).transpose(1, 2, 0)


def far_points(position: Position) -> NDArray[np.bool_]:
    """The points far from the last move; none if that was a pass."""
    if position.last and isinstance(at := position.last.at, Point):
        return ~within(at, FAR, position.size)
    return np.zeros((position.size, position.size), np.bool_)


def _near(layers: list[np.ndarray], offsets: tuple[tuple[int, int], ...]) -> Floats:
    """An array [offset, layer, row, column] of what lies at each offset; 0 off the board."""
    size = len(layers[0])
    padded = np.zeros((len(layers), size + 4, size + 4), np.float32)
    padded[:, 2:-2, 2:-2] = layers
    return np.array([padded[:, 2 + y : 2 + y + size, 2 + x : 2 + x + size] for y, x in offsets])

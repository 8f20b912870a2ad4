"""A position as the network sees it: KataGo's input features, version 7."""

import hashlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from board.jit import compiled
from board.kernel import KO, LEGAL, SUPERKO
from board.ladders import CATCHES, CAUGHT
from board.position import Grid, Position
from board.rules import Ko
from board.values import BLACK, PASS, WHITE, Vertex
from engine.embedded.weights import GLOBALS, PLANES, Floats

# Spatial features, as bit numbers. Those left out belong to KataGo's clean-up phases, which no game here enters.
_ON_BOARD, _OWN, _OTHER, _LIBERTIES, _BANNED, _RECENT, _LADDERED, _CATCHES, _AREA = 0, 1, 2, 3, 6, 9, 14, 17, 18
LEGAL_BIT = PLANES  # no input of the network, but the policy is spread over legal moves alone
# Global features, after five that say which recent moves were passes.
_KOMI, _SUPERKO, _POSITIONAL, _SUICIDE, TERRITORY, _SEKI_TAX, _PASS_ENDS, _PARITY = 5, 6, 7, 8, 9, 10, 14, 18
_HISTORY = 5


class Features(NamedTuple):
    planes: NDArray[np.int32]  # by Point, a bit a feature
    overall: Floats

    def key(self) -> bytes:
        """Equal keys mean equal answers, since the network sees nothing else."""
        return hashlib.blake2b(self.planes.tobytes() + self.overall.tobytes(), digest_size=16).digest()


def features(position: Position) -> Features:
    rules, color = position.setup.rules, position.to_play
    # Told of a pass, a network that counts area believes that the next one ends the game with dead stones counted
    # as alive. Players remove them, so there it is told of no moves at all.
    forget = position.passes >= (2 if rules.counts_territory else 1)
    recent: list[Vertex] = []
    earlier = [position]
    while not forget and len(recent) < _HISTORY:
        now = earlier[-1]
        if not (now.previous and now.last and now.last.color is (color if len(recent) % 2 else color.other)):
            break
        recent.append(now.last.at)
        earlier.append(now.previous)

    ladders = [earlier[min(back, len(recent))].ladders() for back in range(3)]
    area = _NO_AREA if rules.counts_territory else position.area()
    planes = _planes(int(color), position.grid, position.chains()[1], position.verdicts(), area, *ladders)
    overall = np.zeros(GLOBALS, np.float32)
    for back, at in enumerate(recent):
        if at is PASS:
            overall[back] = 1
        else:
            planes[at] |= 1 << (_RECENT + back)

    limit = position.size**2 + 20
    komi = max(-limit, min(limit, -color.sign * _white_bonus(position)))
    overall[_KOMI] = komi / 20
    if rules.ko is not Ko.SIMPLE:
        overall[_SUPERKO] = 1
        overall[_POSITIONAL] = 0.5 if rules.ko is Ko.POSITIONAL else -0.5
    overall[_SUICIDE] = rules.allows_suicide
    if rules.counts_territory:
        overall[TERRITORY] = overall[_SEKI_TAX] = 1
        overall[_PASS_ENDS] = position.passes == 1
    else:  # a triangular wave that rises through each komi at which a draw is possible
        overall[_PARITY] = abs((komi - position.size - 0.5) % 2 - 1) - 0.5
    return Features(planes, overall)


def _white_bonus(position: Position) -> float:
    """The network always counts area. Charging a point for each stone played turns that into territory."""
    bonus = position.setup.komi + position.setup.compensation
    if position.setup.rules.counts_territory:
        stones = np.bincount(position.cells, minlength=3)
        bonus += int(stones[BLACK] - stones[WHITE]) + position.captures.white - position.captures.black
    return bonus


_NO_AREA: Grid = np.zeros((19, 19), np.int8)


@compiled("i4[:, ::1](i8, i1[:, :], i2[:, :], i1[:, :], i1[:, :], i1[:, :], i1[:, :], i1[:, :])")
def _planes(
    color: int, stones: Grid, liberties: NDArray[np.int16], verdicts: Grid, area: Grid, now: Grid, last: Grid, old: Grid
) -> NDArray[np.int32]:
    planes = np.empty(stones.shape, np.int32)
    for at in np.ndindex(stones.shape):
        bits = 1 << _ON_BOARD
        if stones[at]:
            bits |= 1 << (_OWN if stones[at] == color else _OTHER)
            if liberties[at] <= 3:
                bits |= 1 << (_LIBERTIES + int(liberties[at]) - 1)
        if area[at]:
            bits |= 1 << (_AREA + (area[at] != color))
        bits |= (verdicts[at] == KO or verdicts[at] == SUPERKO) << _BANNED
        bits |= (verdicts[at] == LEGAL) << LEGAL_BIT
        bits |= (now[at] == CAUGHT) << _LADDERED
        bits |= (last[at] == CAUGHT) << (_LADDERED + 1)
        bits |= (old[at] == CAUGHT) << (_LADDERED + 2)
        bits |= (now[at] == CATCHES) << _CATCHES
        planes[at] = bits
    return planes

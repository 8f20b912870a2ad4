"""A very small network that tells the search where to look first. No result depends on its being right.

Each point starts from the four quadrants around it and from counts of liberties, which decide a seki or a sacrifice
and cannot be seen from nearby. Then it mixes with its neighbours and with the whole slice.
Nothing in it knows a direction, so it is the same under every symmetry. `tools/puzzles/fit_guide.py` fits it to the
solver's own proofs.
"""

import numpy as np

from board.jit import helper, inlined
from board.life.bitboard import ATTACKER, DEFENDER, NOWHERE, Field, around, decoded, flood, roots
from board.life.registers import (
    CHANNELS,
    Bits,
    Floats,
    Words,
    bit,
    count,
    dot,
    lowest,
    nothing,
    put,
    rectified,
    rest,
    vector,
)

# What a point looks like. The last three are followed by the same with more liberties.
OFF_BOARD, WALL, OPEN, FREE, EMPTY, BANNED, ATTACKING, DEFENDING, TARGET = 0, 1, 2, 3, 4, 5, 6, 9, 12
LOOKS, SIZES, SITUATIONS, LAYERS = 16, 4, 12, 3
POOLING = np.float32(1 / 16)
# What a move on an empty point makes: a safe chain, a capture with no other liberty or with some, a chain in atari
# of up to five stones, or one with more liberties. A chain on the board has its liberties and its stones counted.
_SAFE, _SUICIDE, _TAKES, _IN_ATARI, _BREATHES, _OUTCOMES, _COUNTED = 0, 1, 2, 4, 9, 13, 8

# The rows of the weights. A matrix takes CHANNELS rows, and a layer has three: own, neighbours' and overall.
CENTRES = LOOKS**3
MOVES = CENTRES + LOOKS * SIZES  # for each side, beside the target or not
CHAINS = MOVES + 4 * _OUTCOMES  # liberties and stones, for each of three kinds of chain
PLAIN = CHAINS + 6 * _COUNTED
BIASES = PLAIN + 1
MATRICES = BIASES + (LAYERS + 2) * SITUATIONS
SUMMARY = MATRICES + 3 * LAYERS * CHANNELS
# Then come the heads, with a row for each side to play. WINNING and LOSING give the logarithm of the proof's size.
POLICY, PASSING, VALUE, WINNING, LOSING, ROWS = (SUMMARY + CHANNELS + 2 * head for head in range(6))

# The rows of the ground, a table of the slice with a rim. PLACE gives each bit's column in the others.
PLACE, LOOK, SIZE, SLOT, DETAIL, GROUND = 0, 1, 2, 3, 4, 6  # a point has two details, which are rows of the weights
# The columns of a portrait: seven rows of the weights, the slots of four neighbours or 0, and the point's bit.
CENTRE, NEIGHBOURS, POINT, PORTRAIT = 4, 7, 11, 12
# The rows of the scratch table: slots from 1, what their neighbours sum to, the sum of all, and the logits by bit.
_NEAR, _POOL, LOGITS, SCRATCH = 128, 256, 257, 257 + 128 // CHANNELS


@inlined
def situation(turn: int, presser: int, threats: int) -> int:
    return turn + 2 * presser + 4 * (threats > 0) + 8 * (threats < 0)


@helper
def _paint(ground: Words, points: Bits, look: int, size: int, one: int, other: int) -> None:
    while points:
        place = ground[PLACE, lowest(points)]
        ground[LOOK, place], ground[SIZE, place], ground[SLOT, place] = look, size, 0
        ground[DETAIL, place], ground[DETAIL + 1, place] = one, other
        points = rest(points)


@inlined
def _outcome(field: Field, stone: Bits, side: int, own: Bits, safe: Bits, empty: Bits, takes: Bits) -> int:
    """Of a move. `takes` are the last liberties of the other side's chains."""
    if stone & roots(field, side) | around(field, stone) & safe:
        return _TAKES + 1 if stone & takes else _SAFE
    chain = flood(field, stone, own | stone)
    liberties = count(around(field, chain) & empty & ~stone)
    if stone & takes:
        return _TAKES + (liberties > 0)
    if liberties == 1:
        return _IN_ATARI + min(count(chain), _BREATHES - _IN_ATARI) - 1
    return min(_BREATHES + liberties - 2, _OUTCOMES - 1) if liberties else _SUICIDE


@helper
def portray(
    field: Field, defenders: Bits, attackers: Bits, code: int, reach: Bits, moves: Bits, ground: Words, portrait: Words
) -> int:
    """Describe the points of `reach` in the portrait's rows from 1 on, and count them."""
    empty = field.area & ~(defenders | attackers)
    safe, free = flood(field, field.footing, attackers), flood(field, field.exits, defenders)
    ban = bit(decoded(code)[1]) & empty
    _paint(ground, safe, WALL + 0, 0, PLAIN + 0, PLAIN + 0)
    _paint(ground, free, FREE + 0, 0, PLAIN + 0, PLAIN + 0)
    _paint(ground, empty & ~reach, EMPTY + 0, 0, PLAIN + 0, PLAIN + 0)
    left, vital, attacker_takes, defender_takes = (
        (defenders | attackers) & ~(safe | free),
        nothing(),
        nothing(),
        nothing(),
    )
    while left:
        first = bit(lowest(left))
        chain = flood(field, first, defenders if first & defenders else attackers)
        kind, liberties, stones = (
            2 if chain & field.target else 1 if chain & defenders else 0,
            around(field, chain) & empty,
            count(chain),
        )
        look, row = ATTACKING + 3 * kind + min(count(liberties), 3 + kind // 2) - 1, CHAINS + 2 * _COUNTED * kind - 1
        _paint(
            ground,
            chain,
            look,
            min(stones, SIZES) - 1,
            row + min(count(liberties), _COUNTED),
            row + _COUNTED + min(stones, _COUNTED),
        )
        if kind == 2:
            vital = liberties
        if not rest(liberties):
            if kind:
                attacker_takes |= liberties
            else:
                defender_takes |= liberties
        left &= ~chain
    left = empty & reach
    while left:
        stone, left = bit(lowest(left)), rest(left)
        row = MOVES + 2 * _OUTCOMES * count(stone & vital)
        attack = row + _outcome(field, stone, ATTACKER, attackers, safe, empty, attacker_takes)
        defence = row + _OUTCOMES + _outcome(field, stone, DEFENDER, defenders, free, empty, defender_takes)
        _paint(ground, stone, EMPTY + count(stone & ban), count(stone & moves), attack, defence)

    points, width = 0, field.stride + 1
    while reach:
        points += 1
        portrait[points, POINT] = lowest(reach)
        ground[SLOT, ground[PLACE, lowest(reach)]] = points
        reach = rest(reach)
    for slot in range(1, points + 1):
        place = ground[PLACE, portrait[slot, POINT]]
        portrait[slot, CENTRE] = CENTRES + ground[LOOK, place] * SIZES + ground[SIZE, place]
        portrait[slot, CENTRE + 1], portrait[slot, CENTRE + 2] = ground[DETAIL, place], ground[DETAIL + 1, place]
        one, other = 1, width
        for side in range(4):
            sides = ground[LOOK, place + one] * LOOKS + ground[LOOK, place + other]
            portrait[slot, side] = sides * LOOKS + ground[LOOK, place + one + other]
            portrait[slot, NEIGHBOURS + side] = ground[SLOT, place + one]
            one, other = other, -one
    return points


@inlined
def _times(scratch: Floats, row: int, weights: Floats, matrix: int, total: Floats) -> Floats:
    for channel in range(CHANNELS):
        total = total + vector(weights, matrix + channel) * scratch[row, channel]
    return total


@inlined
def _pooled(points: int, weights: Floats, matrix: int, bias: int, scratch: Floats) -> Floats:
    total = vector(scratch, 0)
    for slot in range(1, points + 1):
        total = total + vector(scratch, slot)
    put(scratch, _POOL, total * POOLING)
    return _times(scratch, _POOL, weights, matrix, vector(weights, bias))


@inlined
def logit(scratch: Floats, at: int) -> float:
    """Of a move, after `consult`."""
    return float(scratch[LOGITS + at // CHANNELS, at % CHANNELS])


@helper
def consult(portrait: Words, points: int, code: int, weights: Floats, scratch: Floats) -> tuple[float, float, float]:
    """The heads VALUE, which is the log odds that the side to play wins, WINNING and LOSING.

    The moves' logits are left in the scratch table.
    """
    turn, _, presser, threats = decoded(code)
    bias = BIASES + situation(turn, presser, threats)
    for slot in range(1, points + 1):
        total = vector(weights, bias)
        for column in range(NEIGHBOURS):
            total = total + vector(weights, portrait[slot, column])
        put(scratch, slot, rectified(total))
    for layer in range(LAYERS):
        own = MATRICES + 3 * layer * CHANNELS
        overall = _pooled(points, weights, own + 2 * CHANNELS, bias + (layer + 1) * SITUATIONS, scratch)
        for slot in range(1, points + 1):
            total = vector(scratch, 0)
            for column in range(NEIGHBOURS, POINT):
                total = total + vector(scratch, portrait[slot, column])
            put(scratch, _NEAR + slot, total)
        for slot in range(1, points + 1, 2):  # two points share each load of a weight
            one, other, one_near, other_near = overall, overall, vector(scratch, 0), vector(scratch, 0)
            for channel in range(CHANNELS):
                first, second = vector(weights, own + channel), vector(weights, own + CHANNELS + channel)
                one, other = one + first * scratch[slot, channel], other + first * scratch[slot + 1, channel]
                one_near = one_near + second * scratch[_NEAR + slot, channel]
                other_near = other_near + second * scratch[_NEAR + slot + 1, channel]
            put(scratch, slot, vector(scratch, slot) + rectified(one + one_near))
            if slot < points:
                put(scratch, slot + 1, vector(scratch, slot + 1) + rectified(other + other_near))
    for slot in range(1, points + 1):
        at = portrait[slot, POINT]
        scratch[LOGITS + at // CHANNELS, at % CHANNELS] = dot(vector(scratch, slot), vector(weights, POLICY + turn))
    summary = rectified(_pooled(points, weights, SUMMARY, bias + (LAYERS + 1) * SITUATIONS, scratch))
    scratch[LOGITS + NOWHERE // CHANNELS, NOWHERE % CHANNELS] = dot(summary, vector(weights, PASSING + turn))
    winning, losing = dot(summary, vector(weights, WINNING + turn)), dot(summary, vector(weights, LOSING + turn))
    return dot(summary, vector(weights, VALUE + turn)), winning, losing

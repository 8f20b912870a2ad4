"""3x3 convolution by Winograd's method F(5x5, 3x3), with 16-bit products.

A 7x7 patch of the input is transformed into 49 terms. Each term is multiplied by its own matrix of channels, and
the 49 results transform back into a 5x5 tile of the output: 49 products where the plain way takes 225. Tiles of 5
also fit 9, 13 and 19 lines with little waste.

The method evaluates polynomials at ±P, ±Q, ±R and infinity. These points amplify rounding errors about half as
much as the usual 0, ±1, ±2, 1/2, and coming in pairs they share most of their arithmetic.

The term at infinity feeds only a tile's last line. Where that line is off the board, as it is for the outer tiles
of 9, 13 and 19, the term is not multiplied.

Images are flat arrays laid out [board][block of channels][row][column][channel in the block], with a rim of zeros.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from board.jit import compiled, helper, inlined
from engine.embedded import simd
from engine.embedded.simd import LANES
from engine.embedded.weights import Floats

Shorts: TypeAlias = NDArray[np.int16]
Vector: TypeAlias = Any  # a register of `simd`
Places: TypeAlias = tuple[int, int, int, int]
Space: TypeAlias = tuple[Shorts, Floats, Floats]  # terms, their products, and room for one patch
Seven: TypeAlias = tuple[Vector, Vector, Vector, Vector, Vector, Vector, Vector]

BLOCK = 2 * LANES  # channels
TERMS = 49
_ROWS = 4  # tiles multiplied at once
_GAP = 32  # between terms, so that their addresses do not compete for one set of the cache
_P, _Q, _R = 0.25, 0.8, 2.0
_POINTS = np.array([_P, -_P, _Q, -_Q, _R, -_R])

# Row j evaluates a 3-tap filter at point j, and divides by what Lagrange interpolation will need.
_FILTER = np.array(
    [[p**k / np.prod(p - np.delete(_POINTS, j)) for k in range(3)] for j, p in enumerate(_POINTS)] + [[0, 0, 1]],
    np.float32,
)
_PATCH = np.array([np.append(np.poly(np.delete(_POINTS, j))[::-1], 0) for j in range(6)] + [np.poly(_POINTS)[::-1]])
_BOTH_WAYS = np.kron(_PATCH, _PATCH)
# Inputs lie between 0 and a known peak, so scaling by _FIT / peak brings each term within 16 bits whatever they are.
_FIT = (32_700 / np.maximum(_BOTH_WAYS.clip(0).sum(1), (-_BOTH_WAYS).clip(0).sum(1))).astype(np.float32)


@inlined
def tiles_across(size: int) -> int:
    return (size + 4) // 5


@inlined
def image_side(size: int) -> int:
    return 5 * tiles_across(size) + 2


@inlined
def _tiles(size: int, kind: int) -> tuple[int, int]:
    """How many tiles up and across need a term. Bit 1 of its `kind` is infinity in rows, and bit 0 in columns."""
    return size // 5 if kind & 2 else tiles_across(size), size // 5 if kind & 1 else tiles_across(size)


@inlined
def _kind(row: int, column: int) -> int:
    return 2 * (row == 6) + (column == 6)


@inlined
def _padded_rows(boards: int, size: int, kind: int) -> int:
    """The rows of a term's matrix: one a tile."""
    up, across = _tiles(size, kind)
    return (boards * up * across + _ROWS - 1) // _ROWS * _ROWS


@inlined
def _places(board: int, tile: int, size: int, spare: int, width: int) -> Places:
    """Where a tile's row starts in each kind of term. A tile that does not need the term gets the spare row."""
    y, x = divmod(tile, tiles_across(size))

    def place(kind: int) -> int:
        up, across = _tiles(size, kind)
        return width * ((board * up + y) * across + x if y < up and x < across else spare)

    return place(0), place(1), place(2), place(3)


@compiled("UniTuple(i8, 3)(i8, i8, i8)")
def space_needed(boards: int, size: int, channels: int) -> tuple[int, int, int]:
    """The lengths of an image, and of the terms and products of a Space."""
    rows = _padded_rows(boards, size, 0) + 1
    return boards * image_side(size) ** 2 * channels, TERMS * (rows * channels + _GAP), TERMS * (rows * BLOCK + _GAP)


@compiled("void(f4[:, :, :, ::1], i2[::1], f4[::1])", nogil=True)
def pack(kernel: Floats, filters: Shorts, units: Floats) -> None:
    """Transform a kernel into `filters`, in the order that `_multiply` reads them, and note what 1 means in `units`.

    Each column of a term's matrix is scaled to a length just under 2**15. A 32-bit sum then overflows only if
    the other factor is longer than 2**16, which takes most channels swinging between 0 and the peak in step.
    """
    inputs, outputs = kernel.shape[2:]
    taps = kernel.reshape(9, inputs * outputs)
    flat = np.empty(inputs * outputs, np.float32)
    matrix = flat.reshape(inputs, outputs)
    for term in range(TERMS):
        flat[:] = 0
        for tap in range(9):
            factor = _FILTER[term // 7, tap // 3] * _FILTER[term % 7, tap % 3]
            for i in range(len(flat)):
                flat[i] += factor * taps[tap, i]
        squares = np.full(outputs, 1e-30, np.float32)
        for i in range(inputs):
            for o in range(outputs):
                squares[o] += matrix[i, o] * matrix[i, o]
        scales = np.float32(32_700) / np.sqrt(squares)
        for block in range(outputs // BLOCK):
            start, first = block * TERMS + term, block * BLOCK
            target = filters[start * inputs * BLOCK : (start + 1) * inputs * BLOCK].reshape(inputs // 2, BLOCK, 2)
            scale = scales[first : first + BLOCK]
            for i in range(inputs // 2):
                even, odd = matrix[2 * i, first : first + BLOCK], matrix[2 * i + 1, first : first + BLOCK]
                for o in range(BLOCK):
                    target[i, o, 0] = np.int32(np.rint(even[o] * scale[o]))
                    target[i, o, 1] = np.int32(np.rint(odd[o] * scale[o]))
            for o in range(BLOCK):
                units[start * BLOCK + o] = 1 / (scale[o] * _FIT[term])


@inlined
def _seven(array: Floats, at: int, step: int) -> Seven:
    return (
        simd.load(array, at),
        simd.load(array, at + step),
        simd.load(array, at + 2 * step),
        simd.load(array, at + 3 * step),
        simd.load(array, at + 4 * step),
        simd.load(array, at + 5 * step),
        simd.load(array, at + 6 * step),
    )


@inlined
def _pair(x: Seven, point: float, a: float, b: float) -> tuple[Vector, Vector]:
    """The terms for ±point, where ±a and ±b are the other finite points."""
    even = x[4] - x[2] * (a * a + b * b) + x[0] * (a * a * b * b)
    odd = x[5] - x[3] * (a * a + b * b) + x[1] * (a * a * b * b)
    return odd + even * point, odd - even * point


@inlined
def _to_terms(x: Seven) -> Seven:
    p, q, r = _P * _P, _Q * _Q, _R * _R
    last = x[6] - x[4] * (p + q + r) + x[2] * (p * q + q * r + r * p) - x[0] * (p * q * r)
    one, two, three = _pair(x, _P, _Q, _R), _pair(x, _Q, _R, _P), _pair(x, _R, _P, _Q)
    return one[0], one[1], two[0], two[1], three[0], three[1], last


@inlined
def _from_terms(x: Seven) -> tuple[Vector, Vector, Vector, Vector, Vector]:
    sum_p, sum_q, sum_r = x[0] + x[1], x[2] + x[3], x[4] + x[5]
    gap_p, gap_q, gap_r = x[0] - x[1], x[2] - x[3], x[4] - x[5]
    return (
        sum_p + sum_q + sum_r,
        gap_p * _P + gap_q * _Q + gap_r * _R,
        sum_p * _P**2 + sum_q * _Q**2 + sum_r * _R**2,
        gap_p * _P**3 + gap_q * _Q**3 + gap_r * _R**3,
        x[6] + sum_p * _P**4 + sum_q * _Q**4 + sum_r * _R**4,
    )


@inlined
def _spread(
    image: Floats, at: int, line: int, terms: Shorts, to: int, places: Places, step: int, small: Floats
) -> None:
    """Transform one patch of LANES channels. `small` is room for a patch, and then each term's scale."""
    for column in range(7):
        half = _to_terms(_seven(image, at + column * BLOCK, line))
        for row in range(7):
            simd.store(small, (row * 7 + column) * LANES, half[row])
    for row in range(7):
        whole = _to_terms(_seven(small, row * 7 * LANES, LANES))
        inner, last = (places[2], places[3]) if row == 6 else (places[0], places[1])
        for column in range(7):
            term = row * 7 + column
            target = to + term * step + (last if column == 6 else inner)
            simd.store_rounded(terms, target, whole[column] * small[TERMS * LANES + term])


@inlined
def _gather(
    products: Floats,
    at: int,
    places: Places,
    step: int,
    image: Floats,
    to: int,
    line: int,
    peak: float,
    add: bool,
    small: Floats,
) -> None:
    """Write one tile of LANES channels to the image."""
    for column in range(7):
        inner, last = (places[1], places[3]) if column == 6 else (places[0], places[2])
        start = at + column * step
        finite = _seven(products, start + inner, 7 * step)[:6]
        half = _from_terms((*finite, simd.load(products, start + last + 42 * step)))
        for row in range(5):
            simd.store(small, (row * 7 + column) * LANES, half[row])
    for row in range(5):
        whole = _from_terms(_seven(small, row * 7 * LANES, LANES))
        for column in range(5):
            target = to + row * line + column * BLOCK
            simd.store(image, target, (simd.load(image, target) if add else simd.splat(0)) + whole[column] * peak)


@inlined
def _step(sums: tuple[Vector, Vector], pair: Vector, left: Vector, right: Vector) -> tuple[Vector, Vector]:
    return simd.add_products(sums[0], pair, left), simd.add_products(sums[1], pair, right)


@helper
def _multiply(
    terms: Shorts, filters: Shorts, units: Floats, products: Floats, block: int, boards: int, size: int, inputs: int
) -> None:
    """One block of output channels, for every term and tile. Nearly all the engine's time is spent here."""
    room = _padded_rows(boards, size, 0) + 1
    for term in range(TERMS):
        rows = _padded_rows(boards, size, _kind(term // 7, term % 7))
        pace = 2 * BLOCK * _ROWS // rows + 1
        start = (block * TERMS + term) * BLOCK
        ahead = (start + 2 * BLOCK) * inputs  # the filters stream from main memory, so fetch two terms ahead
        for row in range(0, rows, _ROWS):
            a = b = c = d = simd.no_sums(), simd.no_sums()
            source, weights = term * (room * inputs + _GAP) + row * inputs, start * inputs
            for _ in range(inputs // 2):
                simd.prefetch(filters, ahead)
                left, right = simd.load_pairs(filters, weights), simd.load_pairs(filters, weights + BLOCK)
                a = _step(a, simd.splat_pair(terms, source), left, right)
                b = _step(b, simd.splat_pair(terms, source + inputs), left, right)
                c = _step(c, simd.splat_pair(terms, source + 2 * inputs), left, right)
                d = _step(d, simd.splat_pair(terms, source + 3 * inputs), left, right)
                source += 2
                weights += 2 * BLOCK
                ahead += pace
            target = term * (room * BLOCK + _GAP) + row * BLOCK
            for sums in (a, b, c, d):
                simd.store(products, target, simd.to_floats(sums[0]) * simd.load(units, start))
                simd.store(products, target + LANES, simd.to_floats(sums[1]) * simd.load(units, start + LANES))
                target += BLOCK


@helper
def spread(source: Floats, peak: float, board: int, boards: int, size: int, inputs: int, space: Space) -> None:
    """The first half of a convolution: turn `source`, one board whose largest value is `peak`, into its terms."""
    terms, _, small = space
    across, side, spare = tiles_across(size), image_side(size), _padded_rows(boards, size, 0)
    line, plane, step = side * BLOCK, side * side * BLOCK, (spare + 1) * inputs + _GAP
    for term in range(TERMS):
        small[TERMS * LANES + term] = _FIT[term] / peak
    for tile in range(across * across):
        corner, places = 5 * (tile // across * line + tile % across * BLOCK), _places(board, tile, size, spare, inputs)
        for channel in range(0, inputs, LANES):
            _spread(
                source, corner + channel // BLOCK * plane + channel % BLOCK, line, terms, channel, places, step, small
            )


@helper
def convolve(
    filters: Shorts,
    units: Floats,
    peaks: Floats,
    shape: tuple[int, int, int, int],
    space: Space,
    target: Floats,
    add: bool,
) -> None:
    """The second half, for all boards at once: put the result in `target`, or `add` it to what is there.

    `shape` is the board's size, the channels of an image, and how many of them go in and come out.
    """
    size, channels, inputs, outputs = shape
    terms, products, small = space
    boards, across, side = len(peaks), tiles_across(size), image_side(size)
    line, plane, spare = side * BLOCK, side * side * BLOCK, _padded_rows(boards, size, 0)
    step = (spare + 1) * BLOCK + _GAP
    for block in range(outputs // BLOCK):
        _multiply(terms, filters, units, products, block, boards, size, inputs)
        for board in range(boards):
            for tile in range(across * across):
                places = _places(board, tile, size, spare, BLOCK)
                to = board * side * side * channels + block * plane + line + BLOCK
                to += 5 * (tile // across * line + tile % across * BLOCK)
                for half in range(0, BLOCK, LANES):
                    _gather(products, half, places, step, target, to + half, line, peaks[board], add, small)

"""The network's trunk on the Winograd convolution: the same function as `graph.trunk_model`, much faster."""

import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from board.jit import compiled, helper, inlined
from engine.embedded import simd, winograd
from engine.embedded.simd import LANES
from engine.embedded.weights import PLANES, Floats, Weights
from engine.embedded.winograd import BLOCK, TERMS, Shorts, image_side

Shape = tuple[int, int]  # the board's size, and the channels of an image


class FastTrunk:
    def __init__(self, weights: Weights) -> None:
        """Raises ValueError for a network whose layers these kernels do not fit."""
        count, channels = len(weights.blocks), len(weights.tip.scale)
        self._channels = channels
        self._local = threading.local()
        self._stem, self._stem_globals = weights.stem, weights.stem_globals
        # Two layers a block. A pooling branch's channels ride behind those of the block's first layer.
        filters = _aligned(2 * count * TERMS * channels**2, np.int16).reshape(2 * count, -1)
        units = _aligned(2 * count * TERMS * channels, np.float32).reshape(2 * count, -1)
        norms = np.zeros((2 * count + 1, 2, channels), np.float32)
        to_bias = np.zeros((count, 3 * channels, channels), np.float32)
        widths = np.zeros((count, 2), np.int64)
        for i, (norm, (first, pooling, middle_norm, second)) in enumerate(weights.blocks):
            middle = first.shape[3]
            if pooling:
                first = np.concatenate([first, pooling.conv], axis=3)
            both = first.shape[3]
            if len(first) != 3 or len(second) != 3 or both > channels or (middle | both | channels) % BLOCK:
                raise ValueError("unusual layers")
            norms[2 * i], norms[2 * i + 1, :, :middle], widths[i] = norm, middle_norm, (middle, both)
            if pooling:
                norms[2 * i + 1, :, middle:both] = pooling.norm
                to_bias[i, : len(pooling.to_bias), :middle] = pooling.to_bias
            winograd.pack(first, filters[2 * i], units[2 * i])
            winograd.pack(second, filters[2 * i + 1], units[2 * i + 1])
        norms[-1] = weights.tip
        self._layers = filters, units, norms, to_bias, widths

    def __call__(self, planes: NDArray[np.int32], overall: Floats, width: Floats) -> Floats:
        boards, size, _ = planes.shape
        needed = winograd.space_needed(boards, size, self._channels)
        image, terms, products = largest = tuple(map(max, needed, getattr(self._local, "lengths", needed)))
        if largest != getattr(self._local, "lengths", None):
            self._local.lengths = largest
            images = _aligned(3 * image, np.float32).reshape(3, -1)
            self._local.space = images, _aligned(terms, np.int16), _aligned(products, np.float32)
        biases = np.einsum("bg,gc->bc", overall, self._stem_globals)
        return _run(planes, biases, width[0], self._stem, *self._layers, *self._local.space)


def _aligned(length: int, kind: type[np.generic]) -> NDArray[Any]:
    """Zeros that start on a cache line."""
    spare = np.zeros(length + 64, kind)
    start = -spare.ctypes.data % 64 // spare.itemsize
    return spare[start : start + length]


@inlined
def _index(shape: Shape, board: int, channel: int, row: int) -> int:
    """Where a row of the board starts in an image."""
    size, channels = shape
    side = image_side(size)
    return (((board * channels + channel) // BLOCK * side + row + 1) * side + 1) * BLOCK + channel % BLOCK


@helper
def _first_layer(
    planes: NDArray[np.int32],
    stem: Floats,
    bias: Floats,
    shape: Shape,
    board: int,
    image: Floats,
    lists: NDArray[np.int32],
) -> None:
    """Inputs are 0 or 1, and nearly all 0, so each output is a short sum of rows of the kernel."""
    size, channels = shape
    reach = int(np.sqrt(len(stem) // (PLANES * channels))) // 2
    for row in range(size):
        for column in range(size):
            count = 0
            for y in range(max(0, row - reach), min(size, row + reach + 1)):
                for x in range(max(0, column - reach), min(size, column + reach + 1)):
                    tap = (y - row + reach) * (2 * reach + 1) + x - column + reach
                    bits = planes[y, x] & ((1 << PLANES) - 1)
                    while bits:
                        lists[count] = (tap * PLANES + simd.lowest_bit(bits)) * channels
                        bits &= bits - 1
                        count += 1
            for channel in range(0, channels, BLOCK):
                left, right = simd.load(bias, channel), simd.load(bias, channel + LANES)
                for i in range(count):
                    left = left + simd.load(stem, lists[i] + channel)
                    right = right + simd.load(stem, lists[i] + channel + LANES)
                at = _index(shape, board, channel, row) + column * BLOCK
                simd.store(image, at, left)
                simd.store(image, at + LANES, right)


@helper
def _activate(
    source: Floats, scale: Floats, shift: Floats, shape: Shape, board: int, first: int, last: int, target: Floats
) -> float:
    """Normalise and rectify some channels of one board into `target`, an image of that board alone, which stays in
    the processor's cache. Returns the largest result.
    """
    zero = simd.splat(0)
    top_left = top_right = zero
    back = _index(shape, board, 0, 0) - _index(shape, 0, 0, 0)
    for channel in range(first, last, BLOCK):
        scale_left, scale_right = simd.load(scale, channel), simd.load(scale, channel + LANES)
        shift_left, shift_right = simd.load(shift, channel), simd.load(shift, channel + LANES)
        for row in range(shape[0]):
            start = _index(shape, board, channel, row)
            for at in range(start, start + shape[0] * BLOCK, BLOCK):
                left = simd.maximum(simd.load(source, at) * scale_left + shift_left, zero)
                right = simd.maximum(simd.load(source, at + LANES) * scale_right + shift_right, zero)
                simd.store(target, at - back, left)
                simd.store(target, at - back + LANES, right)
                top_left, top_right = simd.maximum(top_left, left), simd.maximum(top_right, right)
    peak = 1e-6
    for i in range(LANES):
        peak = max(peak, simd.lane(top_left, i), simd.lane(top_right, i))
    return peak


@helper
def _pool(image: Floats, shape: Shape, first: int, last: int, width: float, pooled: Floats) -> None:
    size, count = shape[0], last - first
    for channel in range(first, last, LANES):
        total = top = simd.splat(0)
        for row in range(size):
            start = _index(shape, 0, channel, row)
            for at in range(start, start + size * BLOCK, BLOCK):
                total, top = total + simd.load(image, at), simd.maximum(top, simd.load(image, at))
        simd.store(pooled, channel - first, total * (1 / size**2))
        simd.store(pooled, channel - first + count, total * (width / size**2))
        simd.store(pooled, channel - first + 2 * count, top)


@helper
def _clear(array: Floats, length: int) -> None:
    for i in range(length):
        array[i] = 0


@compiled(
    "f4[:, :, :, ::1](i4[:, :, ::1], f4[:, ::1], f4, f4[:, :, :, ::1], i2[:, ::1], f4[:, ::1], f4[:, :, ::1],"
    " f4[:, :, ::1], i8[:, ::1], f4[:, ::1], i2[::1], f4[::1])",
    nogil=True,
)
def _run(
    planes: NDArray[np.int32],
    biases: Floats,
    width: float,
    stem: Floats,
    filters: Shorts,
    units: Floats,
    norms: Floats,
    to_bias: Floats,
    widths: NDArray[np.int64],
    images: Floats,
    terms: Shorts,
    products: Floats,
) -> Floats:
    boards, size, channels = len(planes), planes.shape[1], biases.shape[1]
    shape, used = (size, channels), boards * image_side(size) ** 2 * channels
    trunk, active, inner = images[0], images[1], images[2]
    space = terms, products, np.empty(TERMS * (LANES + 1), np.float32)
    peaks, pooled, shift = (
        np.empty(boards, np.float32),
        np.empty(3 * channels, np.float32),
        np.empty(channels, np.float32),
    )
    lists = np.empty(stem.size // channels, np.int32)
    _clear(trunk, used)
    _clear(active, used // boards)
    for board in range(boards):
        _first_layer(planes[board], stem.reshape(stem.size), biases[board], shape, board, trunk, lists)

    for block in range(len(widths)):
        one, two, middle, both = 2 * block, 2 * block + 1, widths[block, 0], widths[block, 1]
        for board in range(boards):
            peaks[board] = _activate(trunk, norms[one, 0], norms[one, 1], shape, board, 0, channels, active)
            winograd.spread(active, peaks[board], board, boards, size, channels, space)
        winograd.convolve(filters[one], units[one], peaks, (size, channels, channels, both), space, inner, False)
        for board in range(boards):
            for channel in range(channels):
                shift[channel] = norms[two, 1, channel]
            _activate(inner, norms[two, 0], shift, shape, board, middle, both, active)
            _pool(active, shape, middle, both, width, pooled)
            for i in range(3 * (both - middle)):
                for channel in range(middle):
                    shift[channel] += pooled[i] * to_bias[block, i, channel] * norms[two, 0, channel]
            peaks[board] = _activate(inner, norms[two, 0], shift, shape, board, 0, middle, active)
            winograd.spread(active, peaks[board], board, boards, size, middle, space)
        winograd.convolve(filters[two], units[two], peaks, (size, channels, middle, channels), space, trunk, True)

    result = np.empty((boards, size, size, channels), np.float32)
    flat = result.reshape(result.size)
    for board in range(boards):
        _activate(trunk, norms[-1, 0], norms[-1, 1], shape, board, 0, channels, active)
        for channel in range(0, channels, LANES):
            for row in range(size):
                at, to = _index(shape, 0, channel, row), (board * size + row) * size * channels + channel
                for column in range(size):
                    simd.store(flat, to + column * channels, simd.load(active, at + column * BLOCK))
    return result

"""Lays all the sprites of a picture on its ground in one call.

Pillow hands over the interpreter lock for each paste, and on a busy server it waits to get it back for every stone.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from board.jit import compiled

Pixels: TypeAlias = NDArray[np.uint32]  # red in the lowest byte, then green, blue and opacity
Layer: TypeAlias = tuple[Image.Image, tuple[int, int]]  # a sprite and its centre


def pixels(image: Image.Image) -> Pixels:
    return np.array(image.convert("RGBA")).view("<u4")[:, :, 0]


def overlaid(ground: Pixels, layers: Sequence[Layer]) -> Image.Image:
    starts, flat = dict[int, int](), bytearray()
    for sprite, _ in layers:
        if id(sprite) not in starts:
            starts[id(sprite)] = len(flat) // 4
            flat += sprite.tobytes()
    places = np.array([(starts[id(sprite)], *sprite.size, *centre) for sprite, centre in layers], np.int64)
    picture = _lay(ground, np.frombuffer(flat, "<u4"), places.reshape(-1, 5))
    return Image.frombuffer("RGBX", picture.shape[::-1], picture, "raw", "RGBX", 0, 1)


@compiled("u4[:, ::1](u4[:, ::1], u4[::1], i8[:, ::1])", nogil=True)
def _lay(ground: Pixels, sprites: Pixels, places: NDArray[np.int64]) -> Pixels:
    picture = ground.copy()
    for start, width, height, x, y in places:
        left, top = x - width // 2, y - height // 2
        first, last = max(0, -left), min(width, picture.shape[1] - left)
        for row in range(max(0, -top), min(height, len(picture) - top)):
            over, under = sprites[start + row * width + first :], picture[top + row, left + first :]
            for i in range(last - first):
                share = (over[i] >> 24) + (over[i] >> 31)  # out of 256
                red_blue = (over[i] & 0xFF00FF) * share + (under[i] & 0xFF00FF) * (256 - share) + 0x800080
                green = (over[i] & 0xFF00) * share + (under[i] & 0xFF00) * (256 - share) + 0x8000
                under[i] = (red_blue & 0xFF00FF00 | green & 0xFF0000) >> 8
    return picture

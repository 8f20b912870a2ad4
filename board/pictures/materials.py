"""Wood, slate and shell, computed: the project ships no image and needs no system font."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from board.values import BLACK, Color

INK = (48, 33, 18)
SMOOTHING = 4  # shapes are drawn this many times too large, then reduced


@lru_cache(maxsize=64)
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=2)
def wood(width: int, height: int) -> Image.Image:
    """Straight-grained kaya, lit a little more in the middle."""
    random = np.random.default_rng(4)

    def noise(across: int, down: int) -> np.ndarray:
        coarse = Image.fromarray(random.normal(size=(down, across)).astype(np.float32))
        return np.asarray(coarse.resize((width, height), Image.Resampling.BICUBIC))

    x, y = np.linspace(-1, 1, width, dtype=np.float32), np.linspace(-1, 1, height, dtype=np.float32)[:, None]
    grain = 0.016 * noise(330, 5) + 0.013 * noise(70, 3) + 0.014 * noise(9, 2) + 0.05 * (x**2 + y**2)
    channels = [base * (1 - depth * grain) for base, depth in ((234, 0.7), (192, 1.0), (118, 1.6))]
    return Image.merge("RGB", [Image.fromarray(channel.clip(0, 255).astype(np.uint8)) for channel in channels])


@lru_cache(maxsize=128)
def stone(color: Color, cell: int, pattern: int = 0, opacity: float = 1.0) -> Image.Image:
    """A stone and its shadow, in the middle of a square a cell and a half wide. `pattern` turns the shell's lines."""
    side = cell + 2 * (cell // 4)
    radius = cell * (0.487 if color is BLACK else 0.48)  # black stones are cut larger, since white ones look it
    y, x = (np.indices((side, side), np.float32) - (side - 1) / 2) / radius
    distance = np.hypot(x, y)
    shine = np.exp(-((x + 0.36) ** 2 + (y + 0.42) ** 2) / (0.30 if color is BLACK else 0.9))
    if color is BLACK:
        light = 20 + 78 * shine + 13 * np.exp(-((x - 0.5) ** 2 + (y - 0.62) ** 2) / 0.25) - 9 * distance**4
        tint = (0.97, 1.0, 1.07)
    else:
        turn = 0.5 + 1.3 * pattern
        along, across = x * np.cos(turn) + y * np.sin(turn), y * np.cos(turn) - x * np.sin(turn)
        lines = np.sin(26 * (across + 0.16 * along**2) + 2 * np.sin(7 * across + pattern))
        light = 226 + 31 * shine + 1.5 * lines - 30 * np.minimum(distance, 1) ** 6 * (1 + 0.5 * (x + y))
        tint = (1.0, 0.995, 0.97)
    body = np.clip((1 - distance) * radius + 0.5, 0, 1)
    shadow = 0.42 * np.clip((1.17 - np.hypot(x - 0.08, y - 0.13)) / 0.34, 0, 1) ** 1.6 * (opacity == 1)
    alpha = body + shadow * (1 - body)
    shade = (28, 16, 4)
    colours = [(light * t * body + s * (alpha - body)) / alpha.clip(1e-4) for t, s in zip(tint, shade, strict=True)]
    return Image.fromarray(np.dstack([*colours, alpha * opacity * 255]).clip(0, 255).astype(np.uint8))


@lru_cache(maxsize=64)
def shape(kind: str, width: int, colour: tuple[int, int, int], stroke: int = 0) -> Image.Image:
    """A smooth `disc`, `square` or `triangle`: an outline if it has a stroke, and otherwise filled."""
    side, line = width * SMOOTHING, stroke * SMOOTHING
    mask = Image.new("L", (side, side))
    draw, fill = ImageDraw.Draw(mask), None if stroke else 255
    if kind == "disc":
        draw.ellipse((0, 0, side - 1, side - 1), fill, 255, line)
    elif kind == "square":
        draw.rounded_rectangle((0, 0, side - 1, side - 1), side // 9, fill, 255, line)
    else:
        draw.polygon([(side / 2, 0), (side * 0.933, side * 0.75), (side * 0.067, side * 0.75)], fill, 255, line)
    return _tinted(mask.reduce(SMOOTHING), colour)


@lru_cache(maxsize=256)
def lettering(text: str, size: int, ink: tuple[int, int, int], align: str = "m") -> Image.Image:
    """What `write` would put at the middle of the sprite."""
    across = round(font(size).getlength(text) / (1 + (align == "m"))) + 4
    mask = Image.new("L", (2 * across, size // 2 * 2))
    write(ImageDraw.Draw(mask), (across, size // 2), text, size, 255, align)
    return _tinted(mask, ink)


def _tinted(mask: Image.Image, colour: tuple[int, int, int]) -> Image.Image:
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask)
    return image


def paste(image: Image.Image, sprite: Image.Image, centre: tuple[int, int]) -> None:
    image.paste(sprite, (centre[0] - sprite.width // 2, centre[1] - sprite.height // 2), sprite)


def write(
    draw: ImageDraw.ImageDraw,
    at: tuple[int, int],
    text: str,
    size: int,
    ink: int | tuple[int, int, int],
    align: str = "m",
) -> None:
    """Capitals and digits, centred on `at` from top to bottom, and made a little bold."""
    draw.text((at[0], at[1] + round(0.355 * size)), text, ink, font(size), align + "s", stroke_width=size / 70)

"""Draws a diagram, and writes pictures as files."""

import io
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from PIL import Image, ImageDraw

from board.pictures.charts import Graph, Trend
from board.pictures.diagram import Diagram
from board.pictures.layers import Layer, Pixels, overlaid, pixels
from board.pictures.materials import INK, lettering, paste, shape, stone, wood, write
from board.pictures.plots import plot
from board.rules import star_points
from board.values import BLACK, COLUMNS, WHITE, Color, Point

WIDTH = 1160  # with the strip of captures, just within the 1,280 pixels beyond which Telegram shrinks a photo
_STRIP = 84
_LIGHT, _DARK, _RED, _BLUE = (250, 248, 240), (22, 22, 24), (214, 48, 40), (24, 104, 190)


@dataclass(frozen=True)
class _Layout:
    size: int
    low: Point
    high: Point
    strip: bool

    @cached_property
    def cell(self) -> int:
        lines = max(self.high.row - self.low.row, self.high.col - self.low.col) + 1
        return min(170, (WIDTH - 2 * 58) // lines) // 2 * 2

    @cached_property
    def margin(self) -> int:
        """From the picture's edge to the first line."""
        return self.cell // 2 + 62

    @cached_property
    def board(self) -> tuple[int, int]:
        across, down = self.high.col - self.low.col, self.high.row - self.low.row
        return 2 * self.margin + across * self.cell, 2 * self.margin + down * self.cell

    def centre(self, point: Point) -> tuple[int, int]:
        return self.margin + (point.col - self.low.col) * self.cell, self.margin + (
            self.high.row - point.row
        ) * self.cell

    def shows(self, point: Point) -> bool:
        return self.low.row <= point.row <= self.high.row and self.low.col <= point.col <= self.high.col


def jpeg(picture: Diagram | Graph | Trend) -> bytes:
    """JPEG is three times as quick to write as PNG, and Telegram turns every photo into one anyway."""
    with tempfile.TemporaryFile() as file:  # Pillow lets other threads run only while it writes to a real file
        (render(picture) if isinstance(picture, Diagram) else plot(picture)).save(file, "JPEG", quality=88)
        file.seek(0)
        return file.read()


def gif(frames: Sequence[Diagram]) -> bytes:
    """One palette and no dither keep all but the new stones the same from frame to frame, and so the file small."""
    images = [render(frame).reduce(2).convert("RGB") for frame in frames]
    palette, data = images[-1].quantize(128, Image.Quantize.FASTOCTREE), io.BytesIO()
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    first.save(data, "GIF", save_all=True, append_images=rest, duration=[900] * len(rest) + [3000], loop=0)
    return data.getvalue()


def render(diagram: Diagram) -> Image.Image:
    layout = _Layout(diagram.size, *diagram.corners, strip=diagram.captures is not None)
    cell, stroke, layers = layout.cell, max(3, layout.cell // 15), list[Layer]()

    def put(sprite: Image.Image, point: Point | None) -> None:
        if point and layout.shows(point):
            layers.append((sprite, layout.centre(point)))

    def contrast(point: Point) -> tuple[int, int, int]:
        return _LIGHT if diagram.stone(point) is BLACK else _DARK

    points = [Point(row, col) for row in reversed(range(diagram.size)) for col in range(diagram.size)]
    for point in points:
        if color := diagram.stone(point):
            pattern = (3 * point.row + point.col) % 5 if color is WHITE else 0
            put(stone(color, cell, 0, 0.5) if point in diagram.dead else stone(color, cell, pattern), point)
    for point in points:
        if owner := diagram.owner(point):
            put(shape("square", cell // 5 * 2 + 2, _DARK), point)
            put(shape("square", cell // 5 * 2, _DARK if owner is BLACK else _LIGHT), point)
    for point in diagram.proposed:
        put(shape("disc", cell, _BLUE, stroke), point)
    if diagram.ghost:
        put(stone(diagram.ghost[0], cell, 0, 0.6), diagram.ghost[1])
        put(shape("disc", cell + 2 * stroke, _BLUE, stroke + 1), diagram.ghost[1])
    if diagram.last and diagram.last not in dict(diagram.labels):
        put(shape("disc", cell // 4 * 2 + 2, contrast(diagram.last), stroke + 1), diagram.last)
    put(shape("square", cell // 4 * 2, INK, stroke - 1), diagram.ko)
    for point in diagram.marked:
        put(shape("triangle", cell // 3 * 2, contrast(point) if diagram.stone(point) else _RED, stroke), point)
    for point, label in diagram.labels:
        if not diagram.stone(point):
            put(shape("disc", cell * 9 // 20 * 2, _BLUE), point)
        colour = contrast(point) if diagram.stone(point) else _LIGHT
        put(lettering(label, round(cell * (0.6 if len(label) < 3 else 0.44)), colour), point)
    if diagram.captures:
        layers += _captures(layout, diagram.captures, diagram.number)
    return overlaid(_empty_board(layout), layers)


def _captures(layout: _Layout, captures: tuple[int, int], number: int) -> Iterator[Layer]:
    """Each colour's stone, with the prisoners that it has taken beside it, and the move's number between."""
    width, y = layout.board[0], layout.board[1] + _STRIP // 2
    for color, taken in zip(Color, captures, strict=True):
        x, way = (62, 1) if color is BLACK else (width - 62, -1)
        yield stone(color, 56), (x, y)
        shown = min(taken, 8)
        for i in range(shown):
            yield stone(color.other, 32), (x + way * (66 + 20 * i), y)
        x += way * (50 + (20 * shown + 26) * bool(shown))
        yield lettering(str(taken), 38, _LIGHT, "l" if way > 0 else "r"), (x, y)
    if number:
        yield lettering(f"#{number}", 34, (226, 208, 176)), (width // 2, y)


@lru_cache(maxsize=6)
def _empty_board(layout: _Layout) -> Pixels:
    (width, height), low, high, cell = layout.board, layout.low, layout.high, layout.cell
    image = Image.new("RGB", (width, height + _STRIP * layout.strip), (122, 90, 56))
    image.paste(wood(WIDTH + 16, WIDTH + 16).crop((0, 0, width, height)))
    draw, last = ImageDraw.Draw(image), layout.size - 1
    # Where the picture is cropped, the lines run on a little.
    (left, bottom), (right, top), more = layout.centre(low), layout.centre(high), cell * 2 // 5
    left, bottom = left - more * (low.col > 0), bottom + more * (low.row > 0)
    right, top = right + more * (high.col < last), top - more * (high.row < last)
    letters = min(44, cell * 2 // 3)
    for col in range(low.col, high.col + 1):
        x, half = layout.centre(Point(0, col))[0], 2 if col in (0, last) else 1
        draw.rectangle((x - half, top - 2, x + half - 1, bottom + 1), INK)
        for y in (33, height - 33):
            write(draw, (x, y), COLUMNS[col], letters, INK)
    for row in range(low.row, high.row + 1):
        y, half = layout.centre(Point(row, 0))[1], 2 if row in (0, last) else 1
        draw.rectangle((left - 2, y - half, right + 1, y + half - 1), INK)
        for x in (33, width - 33):
            write(draw, (x, y), str(row + 1), letters, INK)
    for point in filter(layout.shows, star_points(layout.size)):
        paste(image, shape("disc", 8 + cell // 20 * 2, INK), layout.centre(point))
    return pixels(image)

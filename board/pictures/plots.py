"""Draws charts with Pillow. They hold only figures and stones, so they read the same in every language."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from board.pictures.charts import Graph, Mark, Trend
from board.pictures.materials import INK, paste, shape, stone, write
from board.rank import Rank
from board.values import BLACK, WHITE

Colour = tuple[int, int, int]

QUALITIES = {"good": (34, 139, 84), "inaccuracy": (196, 148, 16), "mistake": (226, 110, 24), "blunder": (206, 40, 40)}
_WIDTH, _LEFT, _RIGHT = 1160, 104, 1112
_PAPER, _WOOD, _GRID, _SLATE, _SHELL = (247, 240, 226), (226, 190, 126), (196, 162, 104), (34, 34, 38), (253, 252, 247)
_BLUE, _PALE = (24, 104, 190), (196, 214, 232)
_FINE = 2  # curves are drawn this many times too large, then reduced
_BADGE = 66


@dataclass(frozen=True)
class _Panel:
    top: int
    bottom: int
    low: float
    high: float
    count: int

    def x(self, index: float) -> int:
        return round(_LEFT + (_RIGHT - _LEFT) * index / max(1, self.count - 1))

    def y(self, value: float) -> int:
        return round(np.interp(value, (self.low, self.high), (self.bottom, self.top)))

    def curve(self, values: Sequence[float]) -> list[tuple[int, int]]:
        return [(_FINE * self.x(i), _FINE * self.y(value)) for i, value in enumerate(values)]

    def rule(self, draw: ImageDraw.ImageDraw, values: Sequence[float], ground: Colour, lines: Colour) -> None:
        draw.rectangle([_FINE * side for side in (_LEFT, self.top, _RIGHT, self.bottom)], ground)
        for value in values:
            draw.line([_FINE * side for side in (_LEFT, self.y(value), _RIGHT, self.y(value))], lines, 3)


def plot(chart: Graph | Trend) -> Image.Image:
    return _graph(chart) if isinstance(chart, Graph) else _trend(chart)


def _graph(graph: Graph) -> Image.Image:
    """The lead above, and the win rate below. The area has the colour of the side that is ahead."""
    count = len(graph.leads)
    low, high = min(-4, *graph.leads), max(4, *graph.leads)
    step = _step(high - low, 6)
    lead = _Panel(112, 560, low - step / 3, high + step / 3, count)
    odds, image = _Panel(590, 760, 0, 1, count), Image.new("RGB", (_FINE * _WIDTH, _FINE * 830), _PAPER)
    levels = range(-int(-lead.low // step) * step, int(lead.high) + 1, step)
    draw = ImageDraw.Draw(image)
    lead.rule(draw, levels, _WOOD, _GRID)
    odds.rule(draw, (), _SHELL, _GRID)
    for pick, colour in ((max, _SLATE), (min, _SHELL)):
        edge = lead.curve([pick(0, value) for value in graph.leads])
        draw.polygon([*edge, (edge[-1][0], _FINE * lead.y(0)), (edge[0][0], _FINE * lead.y(0))], colour)
    draw.line(lead.curve(graph.leads), INK, 4, "curve")
    draw.polygon([*odds.curve(graph.winrates), *odds.curve([0] * count)[::-1]], _SLATE)
    for panel, middle in ((lead, 0), (odds, 0.5)):
        draw.line(panel.curve([middle] * count), (140, 124, 100), 3)
    badges = _spaced([lead.x(mark.number) for mark in graph.marks])
    for mark, x in zip(graph.marks, badges, strict=True):
        stem = [(x, 60), (lead.x(mark.number), lead.top), (lead.x(mark.number), lead.y(graph.leads[mark.number]))]
        draw.line([(_FINE * a, _FINE * b) for a, b in stem], QUALITIES[mark.quality], 7, "curve")

    draw = ImageDraw.Draw(image := image.reduce(_FINE))
    for level in levels:
        write(draw, (_LEFT - 12, lead.y(level)), f"+{abs(level)}" if level else "0", 30, INK, "r")
    for share in (0.1, 0.5, 0.9):
        write(draw, (_LEFT - 12, odds.y(share)), f"{round(2 * share) * 50}%", 28, INK, "r")
    for number in range(0, count, _step(count, 8)):
        write(draw, (lead.x(number), 796), str(number), 30, INK)
    for color, y in ((BLACK, lead.top + 22), (WHITE, lead.bottom - 22)):
        paste(image, stone(color, 36), (_RIGHT + 24, y))
    for mark, x in zip(graph.marks, badges, strict=True):
        _badge(image, mark, (x, 52), (lead.x(mark.number), lead.y(graph.leads[mark.number])))
    return image


def _badge(image: Image.Image, mark: Mark, centre: tuple[int, int], on_curve: tuple[int, int]) -> None:
    for width, colour, at in ((_BADGE, None, centre), (24, _SHELL, on_curve), (18, None, on_curve)):
        paste(image, shape("disc", width, colour or QUALITIES[mark.quality]), at)
    write(ImageDraw.Draw(image), centre, str(mark.number), 31, _SHELL)


def _spaced(places: list[int]) -> list[int]:
    """Move badges apart until none overlaps."""
    gap, spaced = _BADGE + 6, list(places)
    for i in range(1, len(spaced)):
        spaced[i] = max(spaced[i], spaced[i - 1] + gap)
    return [min(x, _RIGHT - gap * (len(spaced) - 1 - i)) for i, x in enumerate(spaced)]


def _step(span: float, lines: int) -> int:
    return next((step for step in (1, 2, 5, 10, 20, 25, 50, 100) if span <= step * lines), 200)


def _trend(trend: Trend) -> Image.Image:
    """A dot for each game, and a line for the estimate within the band of its range."""
    singles = [rank.steps for rank in trend.singles]
    middle, low, high = ([rank.steps for rank in ranks] for ranks in zip(*trend.pooled, strict=True))
    panel = _Panel(40, 660, min(low + singles) - 1, max(high + singles) + 1, len(singles))
    levels = range(int(panel.low) + 1, int(panel.high), _step(panel.high - panel.low, 12))
    image = Image.new("RGB", (_FINE * _WIDTH, _FINE * 740), _PAPER)
    panel.rule(draw := ImageDraw.Draw(image), levels, _SHELL, (226, 218, 202))
    draw.polygon([*panel.curve(high), *panel.curve(low)[::-1]], _PALE)
    draw.line(panel.curve(middle), _BLUE, 12, "curve")
    draw = ImageDraw.Draw(image := image.reduce(_FINE))
    for level in levels:
        write(draw, (_LEFT - 22, panel.y(level)), str(Rank(level)), 30, INK, "r")
    for i, rank in enumerate(singles):
        paste(image, stone(BLACK, 24), (panel.x(i), panel.y(rank)))
    for i, align in ((0, "l"), (len(singles) - 1, "r")):
        write(draw, (panel.x(i), 700), trend.days[i].isoformat(), 30, INK, align)
    return image

"""Diagrams and charts for terminals."""

from board.pictures.charts import Graph, Trend
from board.pictures.diagram import Diagram
from board.rules import star_points
from board.values import BLACK, COLUMNS, Point


def chart_as_text(chart: Graph | Trend) -> str:
    if isinstance(chart, Trend):
        rows = zip(chart.days, chart.singles, chart.pooled, strict=True)
        return "\n".join(f"{day}  {one!s:>3}  → {rank} ({low}–{high})" for day, one, (rank, low, high) in rows)
    leads = chart.leads[:: -(-len(chart.leads) // 64)]
    step = max(2.0, *map(abs, leads)) / 4
    lines = [
        f"{'B' if row > 0 else 'W'}+{abs(row) * step:<4.0f}|"
        + "".join("XO"[row < 0] if lead / step / row > 1 - 0.6 / abs(row) else " " for lead in leads).rstrip()
        if row
        else f"{0:>5} +{'-' * len(leads)} {len(chart.changes)}"
        for row in range(4, -5, -1)
    ]
    return "\n".join(line for line in lines if not line.endswith("|"))


def as_text(diagram: Diagram) -> str:
    """`X` is Black and `O` White, in lower case when dead; `b` and `w` are territory; brackets mark a move."""
    low, high = diagram.corners
    labels, stars = dict(diagram.labels), star_points(diagram.size)
    stressed = {diagram.last, diagram.ghost and diagram.ghost[1], *diagram.marked}

    def mark(point: Point) -> str:
        stone = diagram.ghost[0] if diagram.ghost and diagram.ghost[1] == point else diagram.stone(point)
        if point in labels:
            return labels[point][-1]
        if stone:
            letter = "X" if stone is BLACK else "O"
            return letter.lower() if point in diagram.dead else letter
        owner = diagram.owner(point)
        return owner.letter.lower() if owner else "+" if point in stars else "."

    columns = range(low.col, high.col + 1)
    heading = "   " + " ".join(COLUMNS[col] for col in columns)
    lines = [heading]
    for row in range(high.row, low.row - 1, -1):
        cells = list(f" {' '.join(mark(Point(row, col)) for col in columns)} ")
        for i, col in enumerate(columns):
            if Point(row, col) in stressed:
                cells[2 * i], cells[2 * i + 2] = "(", ")"
        lines.append(f"{row + 1:2}{''.join(cells)}{row + 1}")
    return "\n".join([*lines, heading])

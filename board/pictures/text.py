"""A diagram for terminals."""

from board.pictures.diagram import Diagram
from board.rules import star_points
from board.values import BLACK, COLUMNS, Point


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

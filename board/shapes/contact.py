"""Names of moves that touch a stone. Each pattern is tried in all eight turns of the board, in this order."""

from collections.abc import Callable

from board.shapes.shape import Name, Shape, Site

Pattern = Callable[[Site], Shape | None]

_RING = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


def _cut(s: Site) -> Shape | None:
    if s.other((1, 0), (0, 1)) and s.own((1, 1)) and s.apart((1, 0), (0, 1)):
        return s.shape(Name.CUT, (1, 0), (0, 1))
    through = s.other((0, 1), (0, -1)) and s.own((1, 0)) and s.apart((0, 1), (0, -1))
    return s.shape(Name.CUT, (0, 1), (0, -1)) if through and s.own((-1, 0)) else None


def _connection(s: Site) -> Shape | None:
    chains = s.touching(s.color)
    if len(chains) > 1 and any(s.other(offset) for offset in _RING):
        return Shape(Name.CONNECTION, min(chains, key=len))
    return None


def _wedge(s: Site) -> Shape | None:
    between = s.other((0, 1), (0, -1)) and s.empty((1, 0), (-1, 0)) and s.apart((0, 1), (0, -1))
    return s.shape(Name.WEDGE, (0, 1), (0, -1)) if between else None


def _hane(s: Site) -> Shape | None:
    bends = s.other((1, 0)) and s.own((1, 1)) and s.empty((0, 1)) and not s.touching(s.color)
    return s.shape(Name.HANE, (1, 0)) if bends and len(s.touching(s.color.other)) == 1 else None


def _empty_triangle(s: Site) -> Shape | None:
    if s.own((1, 0), (0, 1)) and s.empty((1, 1)):
        return s.shape(Name.EMPTY_TRIANGLE, (1, 0), (0, 1))
    return s.shape(Name.EMPTY_TRIANGLE, (1, 0), (1, 1)) if s.own((1, 0), (1, 1)) and s.empty((0, 1)) else None


def _block(s: Site) -> Shape | None:
    """In front of a stone that was advancing, with a friend at the side."""
    advancing = s.other((1, 0)) and (s.other((2, 0)) or s.other((2, 1)) or s.other((2, -1))) and not s.other((1, 1))
    return s.shape(Name.BLOCK, (1, 0)) if advancing and s.own((0, 1)) and not s.other((-1, 0)) else None


def _push(s: Site) -> Shape | None:
    return s.shape(Name.PUSH, (0, 1)) if s.own((-1, 0)) and s.other((0, 1)) else None


def _attachment(s: Site) -> Shape | None:
    return s.shape(Name.ATTACHMENT, (1, 0)) if s.other((1, 0)) and not s.touching(s.color) else None


def _stretch(s: Site) -> Shape | None:
    return s.shape(Name.STRETCH, (1, 0)) if s.own((1, 0)) else None


CONTACT: tuple[Pattern, ...] = (_cut, _connection, _wedge, _hane, _block, _empty_triangle, _push, _attachment, _stretch)

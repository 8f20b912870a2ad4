"""Names of moves that touch no stone."""

from itertools import product

from board.places import distance, line_of
from board.position import points_of
from board.shapes.contact import Pattern
from board.shapes.shape import Name, Shape, Site
from board.values import Point

_LARGE = 11  # below this size the corners and sides are too near each other to have their own theory
_CORNER_STEPS = ((0, 2), (1, 2), (0, 3), (1, 3))


def _depths(point: Point, size: int) -> list[int]:
    """The point's lines from its two nearest edges, the lower first: [3, 4] for a 3-4 point."""
    return sorted(1 + min(line, size - 1 - line) for line in point)


def _clear(s: Site, forward: range, sideways: range, *but: tuple[int, int]) -> bool:
    return not any(s.own(offset) or s.other(offset) for offset in product(forward, sideways) if offset not in but)


def _line(s: Site, forward: int, sideways: int) -> int:
    """The line of a point, counted from the edge that lies to the move's negative side."""
    return next(n for n in range(1, 21) if not s.at(forward, sideways - n).is_on(s.before.size))


def _corner(s: Site) -> Shape | None:
    size, depths = s.before.size, _depths(s.point, s.before.size)
    corner = Point(*(0 if 2 * line < size else size - 1 for line in s.point))
    reach = 6 if size > 15 else 5 if size >= _LARGE else 3
    stones = [stone for stone in sorted(points_of(s.before.grid > 0)) if distance(stone, corner) <= reach]
    if not stones:
        usual = depths[0] in (3, 4) and depths[1] <= 5 if size >= _LARGE else size >= 9 and depths in ([3, 3], [3, 4])
        return Shape(Name.CORNER) if usual else None
    inside = [stone for stone in stones if distance(stone, corner) <= 4]
    if size >= _LARGE and depths == [3, 3] and all(s.before.grid[stone] != s.color for stone in inside):
        star = [stone for stone in inside if _depths(stone, size) == [4, 4]]
        return Shape(Name.THREE_THREE, frozenset(star)) if star else None
    if (
        size < _LARGE
        or len(stones) > 1
        or stones != inside
        or depths[0] not in (3, 4)
        or distance(s.point, corner) > reach
    ):
        return None
    step = tuple(sorted(abs(a - b) for a, b in zip(stones[0], s.point, strict=True)))
    alone = all(stone in stones for stone in points_of(s.before.grid > 0) if distance(stone, s.point) <= 2)
    if alone and step in _CORNER_STEPS and _depths(stones[0], size)[0] >= 3:
        return Shape(Name.ENCLOSURE if s.before.grid[stones[0]] == s.color else Name.APPROACH, frozenset(stones))
    return None


def _peep(s: Site) -> Shape | None:
    """Next to the gap between two stones, threatening to cut there."""
    if not s.empty((1, 0)):
        return None
    if s.other((1, 1), (1, -1)) and s.apart((1, 1), (1, -1)):
        return s.shape(Name.PEEP, (1, 1), (1, -1))
    cutting_point = s.other((1, 1), (2, 0)) and s.own((2, 1)) and s.apart((1, 1), (2, 0))
    return s.shape(Name.PEEP, (1, 1), (2, 0)) if cutting_point else None


def _pincer(s: Site) -> Shape | None:
    """Along the side: this move, a lone stone of the opponent's, and beyond it the corner that it approached."""
    size = s.before.size
    if size < _LARGE or _line(s, 0, 0) not in (3, 4):
        return None
    for gap, side in product((2, 3, 4), (-1, 0, 1)):
        if not (s.other((gap, side)) and _line(s, gap, side) in (3, 4)):
            continue
        friends = [offset for offset in product(range(-3, gap + 4), range(-2, 3)) if s.other(offset)]
        if len(friends) == 1 and _clear(s, range(-1, gap + 2), range(-2, 3), (gap, side)):
            for beyond in product((gap + 2, gap + 3), (-1, 0, 1)):
                if s.own(beyond) and _depths(s.at(*beyond), size)[1] <= 5:
                    return s.shape(Name.PINCER, (gap, side))
    return None


def _shoulder_hit(s: Site) -> Shape | None:
    above = s.other((1, -1)) and _line(s, 1, -1) == line_of(s.at(1, -1), s.before.size) in (3, 4)
    higher = line_of(s.point, s.before.size) == _line(s, 0, 0)
    return (
        s.shape(Name.SHOULDER_HIT, (1, -1))
        if above and higher and _clear(s, range(-2, 3), range(-2, 3), (1, -1))
        else None
    )


def _extension(s: Site) -> Shape | None:
    if _line(s, 0, 0) in (3, 4) and _line(s, 0, 0) == line_of(s.point, s.before.size):
        for gap, side in product(range(3, 7), (0, -1, 1)):
            if s.own((gap, side)) and _line(s, gap, side) in (3, 4) and _clear(s, range(gap), range(-1, 2)):
                return s.shape(Name.EXTENSION, (gap, side))
    return None


def _step(name: Name, forward: int, sideways: int) -> Pattern:
    """From a friendly stone at this offset, with nothing between."""

    def pattern(s: Site) -> Shape | None:
        friend = forward, sideways
        return (
            s.shape(name, friend)
            if s.own(friend) and _clear(s, range(forward + 1), range(sideways + 1), friend)
            else None
        )

    return pattern


PURPOSES: tuple[Pattern, ...] = (_peep, _corner, _pincer, _shoulder_hit)
STEPS: tuple[Pattern, ...] = (
    _step(Name.DIAGONAL, 1, 1),
    _step(Name.JUMP, 2, 0),
    _step(Name.KNIGHT, 2, 1),
    _extension,
    _step(Name.JUMP, 3, 0),
    _step(Name.LARGE_KNIGHT, 3, 1),
)

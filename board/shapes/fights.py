"""Names that come from counting liberties."""

from board.ladders import CAUGHT
from board.places import distance, line_of
from board.position import Position, beside, mask_of, points_of
from board.shapes.shape import Name, Shape, Site, chain_at, liberties
from board.values import Move, Point


def fight(site: Site) -> Shape | None:
    before, after, color = site.before, site.after, site.color
    if taken := points_of((before.grid == color.other) & (after.grid == 0)):
        return Shape(Name.KO if after.ko_point else Name.CAPTURE, taken)
    if not after.grid[site.point]:
        return None  # a suicide, where the rules allow it
    own = chain_at(after, site.point)
    if liberties(after, own) == 1:
        return Shape(Name.SELF_ATARI, own)
    ataris = [chain for chain in site.touching(color.other) if liberties(after, chain) == 1]
    if len(ataris) > 1:
        return Shape(Name.DOUBLE_ATARI, frozenset().union(*ataris))
    if ataris:
        return Shape(Name.LADDER if _is_ladder(after, ataris[0]) else Name.ATARI, ataris[0])
    rescued = [chain for chain in site.touching(color) if liberties(before, chain) == 1]
    if rescued and len(site.touching(color)) == 1:
        return Shape(Name.ESCAPE, rescued[0])
    return _net(site)


def _free_points(position: Position, chain: frozenset[Point]) -> list[Point]:
    return sorted(points_of(beside(mask_of(chain, position.size)) & (position.grid == 0)))


def _is_ladder(position: Position, prey: frozenset[Point]) -> bool:
    """The prey can run, away from the edge, and is caught all the same."""
    (way_out,) = _free_points(position, prey)
    if position.ladders()[min(prey)] != CAUGHT or line_of(way_out, position.size) <= 2:
        return False
    return liberties(position.replay(Move(position.to_play, way_out)), prey) == 2


def _net(site: Site) -> Shape | None:
    """A loose move after which a few stones, which could have run, are caught whichever way they try."""
    before, size = site.before, site.before.size
    near = [point for point in points_of(before.grid == site.color.other) if distance(point, site.point) <= 2]
    for prey in dict.fromkeys(chain_at(before, point) for point in sorted(near)):
        loose = prey not in site.touching(site.color.other) and all(line_of(point, size) > 1 for point in prey)
        small = len(prey) <= 5 and liberties(before, prey) in (2, 3)
        if (
            loose
            and small
            and _is_trapped(site.after, prey)
            and not _is_trapped(before.with_turn(site.color.other), prey)
        ):
            return Shape(Name.NET, prey)
    return None


def _is_trapped(position: Position, prey: frozenset[Point]) -> bool:
    """With its owner to move: every way out ends in a ladder, and no stone round it can be taken."""
    surrounding = beside(mask_of(prey, position.size)) & (position.grid == position.to_play.other)
    if (position.chains()[1][surrounding] == 1).any():
        return False
    tries = (position.replay(Move(position.to_play, point)) for point in _free_points(position, prey))
    return all(not after.grid[min(prey)] or after.ladders()[min(prey)] == CAUGHT for after in tries)

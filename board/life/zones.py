"""Relevance zones. A result's zone is a set of points such that it holds for every position that agrees there.

So when a move outside the zone of its own refutation has failed, every other move outside that zone fails too.
"""

from board.jit import helper
from board.life.bitboard import ATTACKER, DEFENDER, NOWHERE, Field, around, captures, flood, roots, suicides
from board.life.registers import Bits, bit, lowest, nothing, rest


@helper
def _breathing(field: Field, zone: Bits, stones: Bits, empty: Bits, side: int) -> Bits:
    """Widen the zone until each of these stones in it has a root, or a liberty in `empty`, by way of the zone."""
    while True:
        inside = stones & zone
        doubtful = inside & ~flood(field, around(field, empty & zone) | roots(field, side), inside)
        if not doubtful:
            return zone
        chain = flood(field, bit(lowest(doubtful)), stones)
        zone |= chain
        liberties = around(field, chain) & empty
        if not (chain & roots(field, side) | liberties & zone):
            if not liberties:
                return field.area
            zone |= bit(lowest(liberties))


@helper
def secured(field: Field, zone: Bits, defenders: Bits, attackers: Bits) -> Bits:
    """Widen the zone until no move outside it can capture a stone in it."""
    empty = field.area & ~(defenders | attackers)
    return _breathing(field, _breathing(field, zone, defenders, empty, DEFENDER), attackers, empty, ATTACKER)


@helper
def before(field: Field, zone: Bits, defenders: Bits, attackers: Bits, turn: int, at: int) -> Bits:
    """Widen the zone of the position after a move, so that the move does the same there in any other position."""
    if at == NOWHERE:
        return zone
    stone, taken = bit(at), captures(field, defenders, attackers, turn, at)
    if taken:
        return zone | stone | taken | around(field, stone | taken)
    own, empty = defenders if turn == DEFENDER else attackers, field.area & ~(defenders | attackers | stone)
    return _breathing(field, zone | stone, own | stone, empty, turn)


@helper
def closed(field: Field, zone: Bits, defenders: Bits, attackers: Bits, turn: int, tried: Bits) -> Bits:
    """Secure the zone of a lost position, and widen it until the suicides among `tried` are so in any other."""
    own, others = (defenders, attackers) if turn == DEFENDER else (attackers, defenders)
    empty, done = field.area & ~(defenders | attackers), nothing()
    while True:
        zone = secured(field, zone, defenders, attackers)
        barred = suicides(field, defenders, attackers, turn, zone & tried & ~done)
        if not barred:
            return zone
        done |= barred
        while barred:
            stone = bit(lowest(barred))
            chain = flood(field, stone, own | stone)
            zone |= chain | around(field, chain)
            zone = _breathing(field, zone, flood(field, around(field, stone), others), empty & ~stone, 1 - turn)
            barred = rest(barred)

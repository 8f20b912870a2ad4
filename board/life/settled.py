"""The positions that need no search. Each test gives the zone that its verdict rests on, or nothing."""

from board.jit import helper, inlined
from board.life.bitboard import ATTACKER, DEFENDER, Field, around, decoded, flood, twice
from board.life.registers import Bits, bit, count, lowest, nothing, rest
from board.life.zones import secured


@helper
def two_eyes(field: Field, defenders: Bits, attackers: Bits) -> Bits:
    """Benson's test: the target cannot be captured even if its owner always passes."""
    others = field.area & ~defenders
    empty = others & ~attackers
    eyes = others & ~flood(field, field.footing | field.exits | empty & ~around(field, defenders), others)
    while rest(eyes):
        alive, chains = nothing(), flood(field, around(field, eyes), defenders)
        while chains:
            chain = flood(field, bit(lowest(chains)), chains)
            chains &= ~chain
            beside = around(field, chain)
            vital = flood(field, beside, eyes & ~flood(field, empty & ~beside, eyes))
            if vital and vital != flood(field, bit(lowest(vital)), vital):
                alive |= chain
        if not alive & field.target:
            break
        spoilt = flood(field, around(field, defenders & ~alive), eyes)
        if not spoilt:
            return flood(field, field.target, alive | eyes)
        eyes &= ~spoilt
    return nothing()


@inlined
def _twice_beside(field: Field, bits: Bits) -> Bits:
    return twice(bits << 1, bits >> 1, bits << field.stride, bits >> field.stride)


@inlined
def _is_one_eye(field: Field, room: Bits, attackers: Bits) -> bool:
    """Two points side by side at most, or a star of up to five whose centre the attacker has."""
    if count(room) <= 2:
        return not rest(room) or bool(room & around(field, room))
    centre = room & _twice_beside(field, room)
    return bool(centre & attackers) and not rest(centre) and not room & ~(centre | around(field, centre))


@helper
def no_room(field: Field, defenders: Bits, attackers: Bits, chain: Bits) -> Bits:
    """The target can get neither out, nor two eyes, nor a seki, however many moves its owner has inside."""
    safe = flood(field, field.footing, attackers)
    held = field.footing | around(field, safe)  # the attacker can always fill these
    inner = flood(field, chain, field.area & ~(safe | field.exits))
    room = inner & ~(held | chain)
    ahead, behind = field.stride + 1, field.stride - 1
    one, two, three, four = safe << ahead, safe >> ahead, safe << behind, safe >> behind
    false = field.false | field.flawed & (one | two | three | four) | twice(one, two, three, four)
    room &= ~false | around(field, room)
    if not _is_one_eye(field, room, attackers):
        return nothing()
    # Each way out must take two moves, of which the attacker gets the other.
    doors = around(field, inner) & field.exits & ~safe
    gates = around(field, doors) & inner
    forks = gates & _twice_beside(field, doors) | doors & _twice_beside(field, gates)
    if forks | (doors | gates) & (defenders | attackers | ~held):
        return nothing()
    near = around(field, inner | doors)
    near |= inner << ahead | inner >> ahead | inner << behind | inner >> behind
    return inner & ~field.footing | chain | doors | gates | flood(field, near, safe)


@helper
def verdict(field: Field, defenders: Bits, attackers: Bits, code: int) -> tuple[int, Bits]:
    """The winner and the zone, which is empty if the position is not settled."""
    chain = flood(field, field.target, defenders)
    if not chain:
        return ATTACKER, secured(field, field.target, defenders, attackers)
    if chain & field.exits:
        return DEFENDER, chain
    turn, ban, _, _ = decoded(code)
    liberties = around(field, chain) & ~(defenders | attackers)
    if turn == ATTACKER and not rest(liberties) and liberties != bit(ban):
        return ATTACKER, secured(field, chain | around(field, chain), defenders, attackers)
    zone = two_eyes(field, defenders, attackers)
    if zone:
        return DEFENDER, secured(field, zone, defenders, attackers)
    return ATTACKER, secured(field, no_room(field, defenders, attackers, chain), defenders, attackers)

"""Play on a slice, whose points are bits: row by row, with one unused bit between rows.

Beside the stones of each side, a state has a `code`: whose turn it is, the ko ban, who presses, and the threats.

- The side that *presses* must make progress, and loses if a position repeats. When the attacker presses, a seki lives.
  When the defender does, only two eyes or an escape will do.
- One side may hold *threats*, each of which lets it retake a ko at once. The side that does not press gives its
  threats up by passing outside a ko fight, since the other could then remove them at leisure. So bent four is dead.
"""

from typing import NamedTuple

from board.jit import helper, inlined
from board.life.registers import Bits, Words, bit, lowest, nothing, read, rest

ATTACKER, DEFENDER = 0, 1
NOWHERE = 127  # as a move, a pass; as a ban, none
MOST_THREATS = 15
_BAN, _PRESSER, _THREATS = 1, 8, 9  # where they start in a code; the turn is the lowest bit


class Field(NamedTuple):
    """What never changes during a search."""

    stride: int
    area: Bits  # where stones can be played and captured
    footing: Bits  # an attacker's chain with a stone here is safe
    exits: Bits  # and so is a defender's chain with a stone here
    flawed: Bits  # on the edge, or diagonal to the wall: one more hostile diagonal makes an eye here false
    false: Bits  # flawed twice
    target: Bits  # one stone


@inlined
def field_of(layout: Words) -> Field:
    """From a table with a row for each part of a Field."""
    area, footing, exits = read(layout, 1, 0), read(layout, 2, 0), read(layout, 3, 0)
    return Field(layout[0, 0] + 0, area, footing, exits, read(layout, 4, 0), read(layout, 5, 0), read(layout, 6, 0))


@inlined
def coded(turn: int, ban: int, presser: int, threats: int) -> int:
    """Positive threats are the attacker's, and negative ones the defender's."""
    return turn | ban << _BAN | presser << _PRESSER | (threats + MOST_THREATS) << _THREATS


@inlined
def decoded(code: int) -> tuple[int, int, int, int]:
    return code & 1, code >> _BAN & NOWHERE, code >> _PRESSER & 1, (code >> _THREATS) - MOST_THREATS


@inlined
def alike(code: int, other: int) -> bool:
    """Equal but for the threats."""
    return (code ^ other) & ((1 << _THREATS) - 1) == 0


@inlined
def held_by(side: int, code: int) -> int:
    """The side's threats, or less than zero for its opponent's."""
    return decoded(code)[3] * (1 - 2 * side)


@inlined
def around(field: Field, bits: Bits) -> Bits:
    return (bits << 1 | bits >> 1 | bits << field.stride | bits >> field.stride) & field.area


@inlined
def twice(first: Bits, second: Bits, third: Bits, fourth: Bits) -> Bits:
    """The points in at least two of four sets."""
    return (first | second) & (third | fourth) | first & second | third & fourth


@inlined
def flood(field: Field, seeds: Bits, within: Bits) -> Bits:
    found = seeds & within
    while True:
        wider = (found | found << 1 | found >> 1 | found << field.stride | found >> field.stride) & within
        if wider == found:
            return found
        found = wider


@inlined
def roots(field: Field, side: int) -> Bits:
    return field.exits if side == DEFENDER else field.footing


@inlined
def smothered(field: Field, seeds: Bits, stones: Bits, empty: Bits, side: int) -> Bits:
    """The chains among `stones` that hold a seed and have neither a liberty in `empty` nor a root."""
    breathing = around(field, empty) | roots(field, side)
    chains = flood(field, seeds & ~breathing, stones)
    return chains & ~flood(field, breathing, chains)


@helper
def captures(field: Field, defenders: Bits, attackers: Bits, turn: int, at: int) -> Bits:
    if at == NOWHERE:
        return nothing()
    empty = field.area & ~(defenders | attackers | bit(at))
    return smothered(field, around(field, bit(at)), attackers if turn == DEFENDER else defenders, empty, 1 - turn)


@helper
def suicides(field: Field, defenders: Bits, attackers: Bits, turn: int, among: Bits) -> Bits:
    empty = field.area & ~(defenders | attackers)
    own, found = defenders if turn == DEFENDER else attackers, nothing()
    tight = among & empty & ~around(field, empty) & ~roots(field, turn)
    while tight:
        stone = bit(lowest(tight))
        if smothered(field, stone, own | stone, empty & ~stone, turn):  # noqa: SIM102
            if not captures(field, defenders, attackers, turn, lowest(tight)):
                found |= stone
        tight = rest(tight)
    return found


@helper
def legal(field: Field, defenders: Bits, attackers: Bits, code: int, among: Bits) -> Bits:
    """The moves in `among`, and the pass unless it could only repeat the position for the side that presses."""
    turn, ban, presser, _ = decoded(code)
    moves = among & ~(defenders | attackers | suicides(field, defenders, attackers, turn, among))
    if held_by(turn, code) <= 0:
        moves &= ~bit(ban)
    if turn != presser or ban != NOWHERE or held_by(turn, code) < 0:
        moves |= bit(NOWHERE)
    return moves


@helper
def played(field: Field, defenders: Bits, attackers: Bits, code: int, at: int) -> tuple[Bits, Bits, int]:
    """The state after a legal move."""
    turn, ban, presser, threats = decoded(code)
    if at == NOWHERE:
        if turn != presser and ban == NOWHERE and held_by(turn, code) > 0:
            threats = 0
        return defenders, attackers, coded(1 - turn, NOWHERE, presser, threats)
    if at == ban:
        threats -= 1 - 2 * turn
    stone, taken = bit(at), captures(field, defenders, attackers, turn, at)
    others = attackers if turn == DEFENDER else defenders
    ban = NOWHERE
    if taken and not rest(taken) and not (around(field, stone) & ~others | stone & roots(field, turn)):
        ban = lowest(taken)
    code = coded(1 - turn, ban, presser, threats)
    if turn == DEFENDER:
        return defenders | stone, attackers & ~taken, code
    return defenders & ~taken, attackers | stone, code

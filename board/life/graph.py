"""The positions that a search has met, and the results that can stand in for one another."""

import math
from typing import NamedTuple, TypeAlias

import numpy as np

from board.jit import helper, inlined
from board.life.bitboard import NOWHERE, Field, alike, around, decoded, flood, held_by, legal
from board.life.guide import consult, logit, portray
from board.life.registers import Bits, Floats, Words, bit, count, high, low, lowest, nothing, read, rest, write
from board.life.settled import verdict

# The columns of a node. Node 0 is none.
DEFENDERS, ATTACKERS = 0, 4
ZONE = 8  # until the node is solved, the moves that are not yet refuted
CODE = 12
WIN, LOSE = 13, 14  # what it should cost to prove that the side to play wins, or loses; 0 once proved
FIRST, LAST = 15, 16  # its edges
MARK = 17  # 1 + its depth on the search's path or, if it is solved, that of the position whose repetition it assumes
WORK = 18  # the size of its proof
BEST = 19  # the winning move
KOLESS = 20  # the result holds whoever has the threats
ODDS = 21  # the guide's, in whole log odds, from which its next fitting learns where it was wrong
NODE = 22

# An edge is a move, and either TRIED with the node that it leads to, or its two costs as indices into COSTS.
TRIED, PAYLOAD = 128, 8
MOST_NODES = 2**23
NEVER = 2**30
_STEPS = 9  # of COSTS to each doubling
COSTS = np.ceil(2 ** (np.arange(256) / _STEPS)).astype(np.int64)

# Solved positions are remembered by zone, in rings for each last move, side and size of proof.
RING, _CLASSES = 32, 3
RINGS = 2 * 128 * _CLASSES
OWNER, FILLED, PATTERN = 13, 14, 16  # columns, after those of a node up to its code

# A new position's costs, in natural logarithms: the size that the guide expects of a proof, times the odds against it.
_SURE, _SIZING, _WILDEST_ODDS = 1.5, 0.8, 10.0
_SLIGHTING, _SLIGHTEST = 0.3, 2.0  # how much cheaper a move is to refute as its logit falls, and at most
_SHARE_OF_A_MOVE = 0.1  # about what each move adds to the cost of refuting the best
_WAITING = 2.0  # against a pass by the side that presses

# TRUST has a row for each side: the log odds at which the guide is believed that this side wins, or 0 for never.
# BRISK is 1 if moves in `byways` are left out.
NODES_USED, EDGES_USED, BRISK, TRUST, TALLY = 0, 1, 2, 3, 5


Tables: TypeAlias = tuple[Words, Words, Words, Words, Words, Words, Words, Floats, Floats]  # a Graph, as a plain tuple
TABLE, VECTORS = "i4[:, ::1]", "f4[:, ::1]"  # as numba writes these types
TABLES = f"Tuple(({f'{TABLE}, ' * 7}{VECTORS}, {VECTORS}))"


class Graph(NamedTuple):
    nodes: Words
    edges: Words  # one column, like the next two
    slots: Words  # an open hash table of nodes
    tally: Words
    patterns: Words
    ground: Words  # this and the rest are the guide's
    portrait: Words
    weights: Floats
    scratch: Floats


@inlined
def state_of(nodes: Words, node: int) -> tuple[Bits, Bits, int]:
    return read(nodes, node, DEFENDERS), read(nodes, node, ATTACKERS), nodes[node, CODE] + 0


@inlined
def solved(nodes: Words, node: int) -> bool:
    return bool(nodes[node, WIN] == 0 or nodes[node, LOSE] == 0)


@inlined
def settle(nodes: Words, node: int, won: bool, zone: Bits, work: int, koless: bool) -> None:
    nodes[node, WIN], nodes[node, LOSE] = (0, NEVER) if won else (NEVER, 0)
    nodes[node, WORK], nodes[node, KOLESS] = min(work, NEVER), koless
    write(nodes, node, ZONE, zone)


@inlined
def _covers(nodes: Words, node: int, code: int) -> bool:
    """Whether a result also holds with the threats of `code`."""
    winner = decoded(code)[0] ^ (nodes[node, WIN] != 0)
    return bool(nodes[node, KOLESS] != 0 or held_by(winner, code) >= held_by(winner, nodes[node, CODE]))


@inlined
def remember(graph: Graph, node: int, last: int) -> None:
    """Keep a result for positions that agree with it in its zone."""
    nodes, patterns = graph.nodes, graph.patterns
    defenders, attackers, code = state_of(nodes, node)
    size = (nodes[node, WORK] >= 12) + (nodes[node, WORK] >= 150)
    ring = ((2 * last + decoded(code)[0]) * _CLASSES + size) * RING
    row, zone = ring + patterns[ring, FILLED] % RING, read(nodes, node, ZONE)
    patterns[ring, FILLED] += 1
    write(patterns, row, DEFENDERS, defenders & zone)
    write(patterns, row, ATTACKERS, attackers & zone)
    write(patterns, row, ZONE, zone)
    patterns[row, CODE], patterns[row, OWNER] = code, node


@inlined
def _recall(graph: Graph, defenders: Bits, attackers: Bits, code: int, last: int) -> int:
    patterns = graph.patterns
    for size in range(_CLASSES):
        ring = ((2 * last + decoded(code)[0]) * _CLASSES + size) * RING
        for row in range(ring, ring + min(RING, patterns[ring, FILLED])):
            zone, owner = read(patterns, row, ZONE), patterns[row, OWNER]
            if (
                defenders & zone == read(patterns, row, DEFENDERS)
                and attackers & zone == read(patterns, row, ATTACKERS)
                and alike(code, patterns[row, CODE])
                and _covers(graph.nodes, owner, code)
            ):
                return int(owner)
    return 0


@inlined
def choices(field: Field, defenders: Bits, attackers: Bits, code: int) -> tuple[Bits, Bits]:
    """The points that safe stones do not part from the target, and the moves there. Nothing else can matter."""
    reach = flood(field, field.target, field.area & ~flood(field, field.footing, attackers))
    return reach, legal(field, defenders, attackers, code, reach)


@helper
def byways(field: Field, defenders: Bits, attackers: Bits) -> Bits:
    """The points that one more safe stone of the attacker would part from the target.

    That stone answers any move of the defender there, and does more than any of the attacker. This assumes that a
    safe stone never harms its owner, which is not quite a law: it might force a capture that lets the defender play
    under the stones.
    """
    safe = flood(field, field.footing, attackers)
    reach, found = flood(field, field.target, field.area & ~safe), nothing()
    chain = flood(field, field.target, defenders)
    blocks = reach & ~(defenders | attackers) & (field.footing | around(field, safe))
    while blocks:
        block = flood(field, bit(lowest(blocks)), attackers & ~safe | bit(lowest(blocks)))
        found |= reach & ~block & ~flood(field, chain, reach & ~block)
        blocks = rest(blocks) & ~found
    return found


@inlined
def _step(cost: float) -> int:
    """The index into COSTS for a natural logarithm."""
    return max(0, min(len(COSTS) - 1, int(cost * (_STEPS / math.log(2)))))


@inlined
def untried(at: int, win: float, lose: float) -> int:
    """An edge, from the natural logarithms of its costs."""
    return at | (_step(win) << 8 | _step(lose)) << PAYLOAD


@inlined
def _expand(graph: Graph, field: Field, node: int, depth: int) -> None:
    nodes, edges = graph.nodes, graph.edges
    defenders, attackers, code = state_of(nodes, node)
    reach, moves = choices(field, defenders, attackers, code)
    points = portray(field, defenders, attackers, code, reach, moves, graph.ground, graph.portrait)
    odds, winning, losing = consult(graph.portrait, points, code, graph.weights, graph.scratch)
    nodes[node, ODDS] = round(odds)
    trust = graph.tally[TRUST + (decoded(code)[0] ^ (odds < 0)), 0]
    if depth and 0 < trust * (1 + 2 / depth) < abs(odds):
        return settle(nodes, node, odds > 0, field.area, 1, False)
    if graph.tally[BRISK, 0]:
        moves &= ~byways(field, defenders, attackers)
    odds = max(-_WILDEST_ODDS, min(_WILDEST_ODDS, odds))
    doubt = math.log(1 + math.exp(-odds))  # minus the logarithm of the chance to win
    to_win, to_lose = _SURE + _SIZING * max(winning, 0) + doubt, _SURE + _SIZING * max(losing, 0) + doubt + odds
    top, left = -1e9, moves
    while left:
        top, left = max(top, logit(graph.scratch, lowest(left))), rest(left)
    share = to_lose - math.log(1 + _SHARE_OF_A_MOVE * count(moves))
    edge, left = graph.tally[EDGES_USED, 0], moves
    nodes[node, FIRST] = edge
    while left:
        behind = top - logit(graph.scratch, lowest(left))
        if lowest(left) == NOWHERE and decoded(code)[0] == decoded(code)[2]:
            behind += _WAITING
        win, lose = to_win + behind, share - min(_SLIGHTING * behind, _SLIGHTEST)
        edges[edge, 0] = untried(lowest(left), win, lose)
        edge, left = edge + 1, rest(left)
    nodes[node, LAST] = graph.tally[EDGES_USED, 0] = edge
    nodes[node, WIN], nodes[node, LOSE] = COSTS[_step(to_win)], COSTS[_step(to_lose)]
    return write(nodes, node, ZONE, moves)


@inlined
def first_slot(slots: Words, defenders: Bits, attackers: Bits, code: int) -> int:
    key = (low(defenders) * np.uint64(0x9E3779B97F4A7C15)) ^ (high(defenders) * np.uint64(0xC2B2AE3D27D4EB4F))
    key = (key ^ key >> np.uint64(31)) + low(attackers) * np.uint64(0xD6E8FEB86659FD93) + np.uint64(code & 1)
    key = ((key ^ key >> np.uint64(29)) + high(attackers)) * np.uint64(0xFF51AFD7ED558CCD)
    key = (key ^ key >> np.uint64(32)) * np.uint64(0x9E3779B97F4A7C15)
    return int(np.int64(key >> np.uint64(36))) & (len(slots) - 1)


@helper
def find(graph: Graph, field: Field, defenders: Bits, attackers: Bits, code: int, last: int, depth: int) -> int:
    """The node of a state, made if need be. Below the root, any solved node that implies its result will do."""
    nodes, slots = graph.nodes, graph.slots
    slot, same = first_slot(slots, defenders, attackers, code), 0
    while slots[slot, 0]:
        node = slots[slot, 0] + 0
        if read(nodes, node, DEFENDERS) == defenders and read(nodes, node, ATTACKERS) == attackers:
            if nodes[node, CODE] == code:
                same = node
            elif depth and alike(code, nodes[node, CODE]) and solved(nodes, node):  # noqa: SIM102
                if not nodes[node, MARK] and _covers(nodes, node, code):
                    return int(node)
        slot = (slot + 1) & (len(slots) - 1)
    if same and (not depth or solved(nodes, same)):
        return same
    if depth and decoded(code)[1] == NOWHERE:
        same = _recall(graph, defenders, attackers, code, last) or same
    if same:
        return same

    graph.tally[NODES_USED, 0] += 1
    node = slots[slot, 0] = graph.tally[NODES_USED, 0] + 0
    write(nodes, node, DEFENDERS, defenders)
    write(nodes, node, ATTACKERS, attackers)
    nodes[node, CODE], nodes[node, BEST] = code, NOWHERE
    nodes[node, FIRST] = nodes[node, LAST] = nodes[node, MARK] = 0
    winner, zone = verdict(field, defenders, attackers, code)
    if zone:
        settle(nodes, node, winner == decoded(code)[0], zone, 1, True)
    else:
        _expand(graph, field, node, depth)
    return int(node)

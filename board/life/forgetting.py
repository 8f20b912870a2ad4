"""Makes room in a full graph, by dropping the results that are cheapest to find again."""

import math

from board.jit import compiled, helper
from board.life.bitboard import NOWHERE
from board.life.graph import (
    EDGES_USED,
    FILLED,
    FIRST,
    LAST,
    LOSE,
    MARK,
    NODE,
    NODES_USED,
    OWNER,
    PAYLOAD,
    RING,
    TABLES,
    TRIED,
    WIN,
    WORK,
    Graph,
    Tables,
    first_slot,
    solved,
    state_of,
    untried,
)
from board.life.registers import Words

_KEPT, _KEPT_OPEN, _TOO_FULL = 0.65, 0.15, 0.8  # of the graph
# A result's merit is in doublings of its proof. A loss took all moves to show, and a win may take one to show again.
_FOR_A_LOSS, _FOR_THE_NEWEST, _STEPS, _MERITS = 3, 5, 4, 160


@helper
def _mark_needed(graph: Graph, root: int) -> int:
    """Mark the open nodes nearest to the root, their solved children, and the owners of patterns, and count them."""
    nodes, edges, queue, patterns = graph.nodes, graph.edges, graph.slots, graph.patterns
    queue[0, 0], nodes[root, MARK], done, marked = root, 1, 0, 1
    while done < marked:
        node, done = queue[done, 0], done + 1
        for edge in range(nodes[node, FIRST], nodes[node, FIRST if solved(nodes, node) else LAST]):
            child = edges[edge, 0] >> PAYLOAD
            if not edges[edge, 0] & TRIED or nodes[child, MARK]:
                continue
            if solved(nodes, child) or marked < _KEPT_OPEN * len(nodes):
                queue[marked, 0], nodes[child, MARK] = child, 1
                marked += 1
    for ring in range(0, len(patterns), RING):
        for row in range(ring, ring + min(RING, patterns[ring, FILLED])):
            marked += 1 - nodes[patterns[row, OWNER], MARK]
            nodes[patterns[row, OWNER], MARK] = 1
    return marked


@helper
def _merit(nodes: Words, node: int) -> int:
    """0 for a node that is marked, or open."""
    if nodes[node, MARK] or not solved(nodes, node) or nodes[node, WORK] <= 1:
        return 0
    extra = _FOR_A_LOSS * (nodes[node, WIN] != 0) + _FOR_THE_NEWEST * node / len(nodes)
    return int(_STEPS * (math.log2(nodes[node, WORK]) + extra))


@helper
def _renumber(graph: Graph, room: int) -> None:
    """Put in MARK the new number of each node that stays: those marked, and up to `room` results."""
    nodes, counts, last = graph.nodes, graph.slots, graph.tally[NODES_USED, 0]
    least = min(_MERITS, len(counts))
    for merit in range(least):
        counts[merit, 0] = 0
    for node in range(1, last + 1):
        counts[min(_merit(nodes, node), least - 1), 0] += 1
    while least > 1 and counts[least - 1, 0] <= room:
        least -= 1
        room -= counts[least, 0]
    kept = 0
    for node in range(1, last + 1):
        if nodes[node, MARK] or least <= min(_merit(nodes, node), len(counts) - 1):
            kept += 1
            nodes[node, MARK] = kept


@helper
def _close_up(graph: Graph) -> None:
    """Edges lie in the order of their nodes, so both can move down in place."""
    nodes, edges, slots, patterns = graph.nodes, graph.edges, graph.slots, graph.patterns
    last, kept, used = graph.tally[NODES_USED, 0], 0, 0
    for row in range(len(patterns)):
        if patterns[row, OWNER]:
            patterns[row, OWNER] = nodes[patterns[row, OWNER], MARK]
    for node in range(1, last + 1):
        first, nodes[node, FIRST] = nodes[node, FIRST], used
        if nodes[node, MARK] and not solved(nodes, node):
            for edge in range(first, nodes[node, LAST]):
                word = edges[edge, 0] + 0
                at, child = word & NOWHERE, word >> PAYLOAD
                if word & TRIED and nodes[child, MARK]:
                    word = at | TRIED | nodes[child, MARK] << PAYLOAD
                elif word & TRIED:
                    word = untried(at, math.log(nodes[child, LOSE]), math.log(nodes[child, WIN]))
                edges[used, 0] = word
                used += 1
        nodes[node, LAST] = used
    for slot in range(len(slots)):
        slots[slot, 0] = 0
    for node in range(1, last + 1):
        if nodes[node, MARK]:
            kept, nodes[node, MARK] = kept + 1, 0
            for column in range(NODE):
                nodes[kept, column] = nodes[node, column]
            slot = first_slot(slots, *state_of(nodes, kept))
            while slots[slot, 0]:
                slot = (slot + 1) & (len(slots) - 1)
            slots[slot, 0] = kept
    graph.tally[NODES_USED, 0], graph.tally[EDGES_USED, 0] = kept, used


@compiled(f"b1({TABLES}, i8)", nogil=True)
def forget(tables: Tables, root: int) -> bool:
    """Between searches, with the node of the open question or 0. Returns whether there is room to go on."""
    graph = Graph(*tables)
    needed = _mark_needed(graph, root)
    _renumber(graph, int(_KEPT * len(graph.nodes)) - needed)
    _close_up(graph)
    return bool(needed < _TOO_FULL * len(graph.nodes) and graph.tally[EDGES_USED, 0] < _TOO_FULL * len(graph.edges))

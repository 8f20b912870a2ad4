"""Depth-first proof-number search with the 1 + epsilon threshold, over a graph that stays in memory.

A repetition is a loss for the side that presses. A result that assumes one is provisional: it becomes final when the
repeated position is itself lost for that side, and is withdrawn if the search leaves that position any other way.
"""

from board.jit import compiled, helper, inlined
from board.life.bitboard import NOWHERE, Field, around, captures, decoded, field_of, flood, held_by, played
from board.life.graph import (
    BEST,
    BRISK,
    CODE,
    COSTS,
    EDGES_USED,
    FIRST,
    KOLESS,
    LAST,
    LOSE,
    MARK,
    NEVER,
    NODES_USED,
    PAYLOAD,
    TABLE,
    TABLES,
    TRIED,
    VECTORS,
    WIN,
    WORK,
    ZONE,
    Graph,
    Tables,
    byways,
    choices,
    find,
    remember,
    settle,
    solved,
    state_of,
)
from board.life.guide import consult, portray
from board.life.registers import Floats, Words, bit, high, joined, low, nothing, read, write
from board.life.zones import before, closed, secured

# The columns of the path: a node, the move to it, the costs at which to turn back, and where its provisional results
# start. The last column lists those results, and is not indexed by depth.
_NODE, _MOVE, _WIN_LIMIT, _LOSE_LIMIT, _SINCE, _PROVISIONAL, PATH = range(7)
_PERSISTENCE = 2.5  # 1 + epsilon
_SHARED = 0.4  # refutations share much of their work, so all but the dearest count for only this part of their cost
_MOST_EDGES = 128  # of one node
_STATE = "u8, u8, u8, u8, i8"  # each side's stones in halves, and the code


@helper
def _is_idle(nodes: Words, field: Field, node: int, at: int, child: int) -> bool:
    """Whether a refuted move changed nothing in the zone of its refutation."""
    defenders, attackers, code = state_of(nodes, node)
    turn, ban, _, _ = decoded(code)
    if at == NOWHERE:
        return (
            bool(nodes[child, KOLESS])
            or decoded(played(field, defenders, attackers, code, at)[2])[3] == decoded(code)[3]
        )
    return at != ban and not (bit(at) | captures(field, defenders, attackers, turn, at)) & read(nodes, child, ZONE)


@inlined
def _win(nodes: Words, field: Field, node: int, at: int, child: int) -> None:
    defenders, attackers, code = state_of(nodes, node)
    turn, ban, presser, _ = decoded(code)
    nodes[node, BEST] = at
    if nodes[child, MARK]:
        return settle(nodes, node, True, field.area, 1, False)
    zone = secured(field, before(field, read(nodes, child, ZONE), defenders, attackers, turn, at), defenders, attackers)
    koless = nodes[child, KOLESS] != 0 and (turn != presser if at == NOWHERE else at != ban)
    return settle(nodes, node, True, zone, 1 + nodes[child, WORK], koless)


@inlined
def _lose(graph: Graph, field: Field, node: int) -> None:
    """Every move is refuted for good. The zone is that of the refutations that were needed."""
    nodes, edges = graph.nodes, graph.edges
    defenders, attackers, code = state_of(nodes, node)
    turn, ban, presser, _ = decoded(code)
    needed, zone, work, koless = ~nothing(), nothing(), 1, True
    for idle in (True, False):
        for edge in range(nodes[node, FIRST], nodes[node, LAST]):
            at, child = edges[edge, 0] & NOWHERE, edges[edge, 0] >> PAYLOAD
            if not edges[edge, 0] & TRIED or nodes[child, WIN] or nodes[child, MARK]:
                continue
            if not idle and needed & bit(at):
                zone |= before(field, read(nodes, child, ZONE), defenders, attackers, turn, at)
            # An idle move counts even if another covers it, since it may be all that refuted some untried ones.
            elif idle and needed & ~read(nodes, child, ZONE) and _is_idle(nodes, field, node, at, child):
                zone |= read(nodes, child, ZONE)
                needed &= read(nodes, child, ZONE)
            else:
                continue
            work, koless = work + nodes[child, WORK], koless and nodes[child, KOLESS] != 0
    if ban != NOWHERE and needed & bit(ban) and held_by(turn, code) <= 0:
        koless = False
    # With no idle move to copy, a move elsewhere can be answered only by a pass, which the presser cannot afford.
    if (needed & bit(NOWHERE) and turn != presser) or not zone:
        zone = field.area
    elif graph.tally[BRISK, 0]:  # the moves that were left out must lie in byways in any other position too
        skipped = around(field, flood(field, needed, byways(field, defenders, attackers)))
        zone |= skipped | around(field, skipped) & attackers | needed & byways(field, defenders, attackers)
    settle(nodes, node, False, closed(field, zone, defenders, attackers, turn, needed), work, koless)


@inlined
def _assess(graph: Graph, field: Field, node: int) -> tuple[int, int, int]:
    """Update the node's costs. Returns its most hopeful edge, the next one's cost, and the MARK that it assumes."""
    nodes, edges = graph.nodes, graph.edges
    turn, _, presser, _ = decoded(nodes[node, CODE])
    moves = read(nodes, node, ZONE)
    edge, best, least, second, total, assumed = nodes[node, FIRST] + 0, -1, NEVER + 1, NEVER, 0, NEVER
    most = 0
    while edge < nodes[node, LAST]:
        at, child = edges[edge, 0] & NOWHERE, edges[edge, 0] >> PAYLOAD
        edge += 1
        if not moves & bit(at):
            continue
        if not edges[edge - 1, 0] & TRIED:
            win, lose = COSTS[child >> 8], COSTS[child & 255]
        elif nodes[child, MARK] and turn == presser:
            assumed = min(assumed, nodes[child, MARK])
            continue
        elif nodes[child, MARK] or nodes[child, LOSE] == 0:
            _win(nodes, field, node, at, child)
            return -1, 0, nodes[child, MARK] + 0
        elif nodes[child, WIN] == 0:
            moves &= ~bit(at)
            if _is_idle(nodes, field, node, at, child):
                moves &= read(nodes, child, ZONE)
                edge, best, least, second, total, assumed = nodes[node, FIRST] + 0, -1, NEVER + 1, NEVER, 0, NEVER
                most = 0
            continue
        else:
            win, lose = nodes[child, LOSE], nodes[child, WIN]
        total += lose
        most = max(most, lose)
        if win < least:
            best, least, second = edge - 1, win, min(least, NEVER)
        else:
            second = min(second, win)
    if best >= 0:
        write(nodes, node, ZONE, moves)
        nodes[node, WIN], nodes[node, LOSE] = least, min(most + int((total - most) * _SHARED), NEVER - 1)
        return best, second, 0
    if assumed < NEVER:
        settle(nodes, node, False, field.area, 1, False)
        return -1, 0, assumed
    _lose(graph, field, node)
    return -1, 0, 0


@inlined
def _withdraw(nodes: Words, node: int) -> None:
    """Open a provisional result again, as one that looks easy to reach once more."""
    nodes[node, WIN], nodes[node, LOSE] = (1, 4096) if nodes[node, WIN] == 0 else (4096, 1)
    nodes[node, MARK] = 0
    write(nodes, node, ZONE, ~nothing())


@inlined
def _leave(graph: Graph, path: Words, depth: int, assumed: int, listed: int) -> int:
    """Take a node off the path, and deal with the provisional results below it. Returns how many are left listed."""
    nodes, node, since = graph.nodes, path[depth, _NODE], path[depth, _SINCE]
    ban = decoded(nodes[node, CODE])[1]
    nodes[node, MARK] = 0
    if solved(nodes, node) and not assumed and ban == NOWHERE and depth:
        remember(graph, node, path[depth, _MOVE])
    if not assumed or not solved(nodes, node):
        for entry in range(since, listed):
            _withdraw(nodes, path[entry, _PROVISIONAL])
        return int(since)
    for entry in range(since, listed):
        assumed = min(assumed, nodes[path[entry, _PROVISIONAL], MARK])
    path[listed, _PROVISIONAL] = node
    for entry in range(since, listed + 1):
        nodes[path[entry, _PROVISIONAL], MARK] = assumed if assumed <= depth else 0
    return listed + 1 if assumed <= depth else int(since)


@inlined
def _has_room(graph: Graph) -> bool:
    nodes, edges = graph.tally[NODES_USED, 0], graph.tally[EDGES_USED, 0]
    return bool(nodes + 2 < len(graph.nodes) and edges + _MOST_EDGES < len(graph.edges))


@compiled(f"i8({TABLES}, {TABLE}, {TABLE}, {_STATE}, i8)", nogil=True)
def prove(
    tables: Tables,
    layout: Words,
    path: Words,
    defenders_low: int,
    defenders_high: int,
    attackers_low: int,
    attackers_high: int,
    code: int,
    steps: int,
) -> int:
    """Search until the state is solved or the steps are spent. Returns its node, or 0 if the graph is full."""
    graph, field = Graph(*tables), field_of(layout)
    nodes, edges = graph.nodes, graph.edges
    if not _has_room(graph):
        return 0
    defenders, attackers = joined(defenders_low, defenders_high), joined(attackers_low, attackers_high)
    depth = listed = len(path) * 0  # a literal would have numba compile `find` twice
    root = find(graph, field, defenders, attackers, code, NOWHERE + depth, depth)
    if solved(nodes, root):
        return root
    path[0, _NODE], path[0, _WIN_LIMIT], path[0, _LOSE_LIMIT], path[0, _SINCE] = root, NEVER + 1, NEVER, 0
    while depth >= 0:
        node = path[depth, _NODE] + 0
        nodes[node, MARK] = depth + 1
        edge, second, assumed = _assess(graph, field, node)
        steps -= 1
        if not _has_room(graph) or 2 * (depth + listed + 2) > len(path):
            steps = 0
        win_limit, lose_limit = path[depth, _WIN_LIMIT], path[depth, _LOSE_LIMIT]
        if edge < 0 or steps <= 0 or nodes[node, WIN] >= win_limit or nodes[node, LOSE] >= lose_limit:
            listed = _leave(graph, path, depth, assumed, listed)
            depth -= 1
            continue
        at, child = edges[edge, 0] & NOWHERE, edges[edge, 0] >> PAYLOAD
        if not edges[edge, 0] & TRIED:
            defenders, attackers, code = state_of(nodes, node)
            defenders, attackers, code = played(field, defenders, attackers, code, at)
            edges[edge, 0] = at | TRIED | find(graph, field, defenders, attackers, code, at, depth + 1) << PAYLOAD
            continue
        depth += 1
        path[depth, _NODE], path[depth, _MOVE], path[depth, _SINCE] = child, at, listed
        path[depth, _WIN_LIMIT] = min(lose_limit - nodes[node, LOSE] + nodes[child, WIN], NEVER + 1)
        path[depth, _LOSE_LIMIT] = min(win_limit, int(second * _PERSISTENCE) + 1, NEVER)
    return root


@compiled(f"Tuple(({_STATE}))({TABLE}, {_STATE}, i8)")
def advance(
    layout: Words, defenders_low: int, defenders_high: int, attackers_low: int, attackers_high: int, code: int, at: int
) -> tuple[int, int, int, int, int]:
    """`played`, for callers in Python."""
    defenders, attackers = joined(defenders_low, defenders_high), joined(attackers_low, attackers_high)
    defenders, attackers, code = played(field_of(layout), defenders, attackers, code, at)
    return low(defenders), high(defenders), low(attackers), high(attackers), code


@compiled(f"Tuple((u8, u8, i8, f8))({TABLE}, {TABLE}, {TABLE}, {VECTORS}, {VECTORS}, {_STATE})")
def survey(
    layout: Words,
    ground: Words,
    portrait: Words,
    weights: Floats,
    scratch: Floats,
    defenders_low: int,
    defenders_high: int,
    attackers_low: int,
    attackers_high: int,
    code: int,
) -> tuple[int, int, int, float]:
    """Consult the guide. Returns the moves that can matter, in halves, the rows of the portrait, and the log odds."""
    field = field_of(layout)
    defenders, attackers = joined(defenders_low, defenders_high), joined(attackers_low, attackers_high)
    reach, moves = choices(field, defenders, attackers, code)
    points = portray(field, defenders, attackers, code, reach, moves, ground, portrait)
    return low(moves), high(moves), points, consult(portrait, points, code, weights, scratch)[0]

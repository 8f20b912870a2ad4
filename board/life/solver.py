"""Answers one question about a slice, exactly: does the side to play win?"""

import inspect
import mmap
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from board.life import bitboard, forgetting, graph, guide, search
from board.life.bitboard import ATTACKER, DEFENDER, NOWHERE
from board.life.registers import CHANNELS, Bits, Floats, Words, high, joined, low, lowest, read, rest
from board.life.slice import Slice
from board.position import Position
from board.values import PASS, Color, Vertex

GUIDE_FILE = Path(__file__).with_name("guide.npy")
ENDLESS = 10**8
_EDGES_A_NODE = 12
_WORTH_LARGE_PAGES = 2**24  # bytes
_STEPS_BETWEEN_CHECKS = 20_000  # some 25 ms
_LONGEST_PATH = 4096

# Python cannot call a compiled helper, but these are plain arithmetic and run as they were written.
_coded, _decoded = inspect.unwrap(bitboard.coded), inspect.unwrap(bitboard.decoded)
_situation = inspect.unwrap(guide.situation)


class UndecidedError(Exception):
    """The search ran out of time or memory."""


class State(NamedTuple):
    """See `board.life.bitboard`."""

    defenders: Bits
    attackers: Bits
    turn: int
    ban: int = NOWHERE
    presser: int = ATTACKER
    threats: int = 0

    def favouring(self, side: int, threats: int) -> "State":
        return self._replace(threats=threats if side == ATTACKER else -threats)

    def with_turn(self, side: int) -> "State":
        return self if side == self.turn else self._replace(turn=side, ban=NOWHERE)

    def situation(self) -> int:
        """As the guide knows it."""
        return int(_situation(self.turn, self.presser, self.threats))

    def packed(self) -> tuple[int, int, int, int, int]:
        return low(self.defenders), high(self.defenders), low(self.attackers), high(self.attackers), _coded(*self[2:])


class Proof(NamedTuple):
    won: bool  # by the side to play
    size: int  # in positions; 1 if no search was needed
    move: int  # that wins, if a search found one


class Hunch(NamedTuple):
    """The guide's first impression."""

    moves: dict[int, float]  # the logit of each legal move that can matter, best first, without the pass
    odds: float  # the log odds that the side to play wins
    portrait: Words  # what it saw


@cache
def guide_weights() -> Floats:
    weights = _aligned(guide.ROWS)
    weights[:] = np.load(GUIDE_FILE)
    return weights


def _aligned(rows: int) -> Floats:
    """A table of vectors, none of which straddles more cache lines than it must."""
    spare = np.zeros((rows + 1) * CHANNELS, np.float32)
    start = -spare.ctypes.data % 64 // spare.itemsize
    return spare[start : start + rows * CHANNELS].reshape(rows, CHANNELS)


def _table(rows: int, columns: int) -> Words:
    """Zeros straight from the system. The C library would keep them after use, in a pool for each thread."""
    memory = mmap.mmap(-1, 4 * rows * columns, access=mmap.ACCESS_COPY)
    with suppress(AttributeError, OSError):  # only Linux has large pages for the asking
        if len(memory) > _WORTH_LARGE_PAGES:
            memory.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(memory, np.int32).reshape(rows, columns)


class Solver:
    """What one question finds serves all later ones. A position takes about 120 bytes, and only once it is met.

    With `trust`, it takes the guide's word for positions with such log odds, and its answers are only estimates.
    A `brisk` one leaves out the moves in `graph.byways`.
    `stopped` is asked every few hundredths of a second. A solver belongs to one thread at a time.
    """

    def __init__(
        self, part: Slice, positions: int, stopped: Callable[[], bool] = bool, trust: int = 0, brisk: bool = False
    ) -> None:
        if not part.fits or positions > graph.MOST_NODES:
            raise ValueError("the slice or the search is too large for the solver")
        self.slice, self.stopped, self.trust = part, stopped, trust
        self.patience = ENDLESS  # steps for each question, of which a new position takes about three
        self.forgets = False  # whether a full graph drops its small results, or ends the search
        self.layout = part.layout()
        self.path = np.empty((_LONGEST_PATH, search.PATH), np.int32)
        self.graph = graph.Graph(
            nodes=_table(positions, graph.NODE),
            edges=_table(positions * _EDGES_A_NODE + 256, 1),
            slots=_table(1 << (positions * 3 // 2).bit_length(), 1),
            tally=np.zeros((graph.TALLY, 1), np.int32),
            patterns=_table(graph.RINGS * graph.RING, graph.PATTERN),
            ground=part.ground(),
            portrait=np.zeros((128, guide.PORTRAIT), np.int32),
            weights=guide_weights(),
            scratch=_aligned(guide.SCRATCH),
        )
        self.graph.tally[graph.TRUST :], self.graph.tally[graph.BRISK] = trust, brisk
        self.tables: graph.Tables = self.graph[:]

    @property
    def positions(self) -> int:
        """In the graph."""
        return int(self.graph.tally[graph.NODES_USED, 0])

    def doubt(self, side: int, trust: int) -> None:
        """Before any search: take the guide's word that this side wins only at these odds."""
        self.graph.tally[graph.TRUST + side] = trust

    def side(self, color: Color) -> int:
        return DEFENDER if color is self.slice.defender else ATTACKER

    def color(self, side: int) -> Color:
        return self.slice.defender if side == DEFENDER else self.slice.defender.other

    def vertex(self, at: int) -> Vertex:
        return self.slice.points.get(at, PASS)

    def state(self, position: Position) -> State:
        part = self.slice
        defenders, attackers = (part.bits(position.grid == color) for color in (part.defender, part.defender.other))
        ban = part.places.get(position.ko_point, NOWHERE) if position.ko_point else NOWHERE
        return State(defenders, attackers, self.side(position.to_play), ban)

    def state_at(self, node: int) -> State:
        nodes = self.graph.nodes
        stones = read(nodes, node, graph.DEFENDERS), read(nodes, node, graph.ATTACKERS)
        return State(*stones, *_decoded(int(nodes[node, graph.CODE])))

    def after(self, state: State, at: int) -> State:
        """The move must be legal."""
        halves = search.advance(self.layout, *state.packed(), at)
        return State(joined(*halves[:2]), joined(*halves[2:4]), *_decoded(halves[4]))

    def hunch(self, state: State) -> Hunch:
        tables = self.graph.ground, self.graph.portrait, self.graph.weights, self.graph.scratch
        lower, upper, points, odds = search.survey(self.layout, *tables, *state.packed())
        logits = self.graph.scratch[guide.LOGITS :].ravel().tolist()
        moves = sorted(members(joined(lower, upper) & ~(1 << NOWHERE)), key=logits.__getitem__, reverse=True)
        return Hunch({at: logits[at] for at in moves}, odds, self.graph.portrait[1 : points + 1].copy())

    def prove(self, state: State) -> Proof:
        """Raises UndecidedError. Asking again goes on from there."""
        nodes, left, node = self.graph.nodes, self.patience, 0
        while left > 0 and not self.stopped():
            steps, root = min(left, _STEPS_BETWEEN_CHECKS), node
            if not (node := search.prove(self.tables, self.layout, self.path, *state.packed(), steps)):
                if self.forgets and forgetting.forget(self.tables, root):
                    continue
                break
            if not (nodes[node, graph.WIN] and nodes[node, graph.LOSE]):
                return Proof(not nodes[node, graph.WIN], int(nodes[node, graph.WORK]), int(nodes[node, graph.BEST]))
            left -= steps
        raise UndecidedError

    def wins(self, state: State) -> bool:
        return self.prove(state).won


def members(bits: Bits) -> list[int]:
    found = []
    while bits:
        found.append(lowest(bits))
        bits = rest(bits)
    return found

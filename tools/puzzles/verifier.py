"""Verifies that a side wins, on the rules kernel. It shares no rule, test or table with the solver.

The solver only suggests the winner's moves. Every move of the loser in the area is tried, with no zones and no
patterns, so a wrong suggestion can make a true claim fail but never a false one pass.

This code calls compiled code of other folders, so it is compiled afresh by each process and never cached.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from board import benson, kernel
from board.jit import helper
from board.kernel import EDGE, EMPTY, NO_KO, Cells, Work, around
from board.life import bitboard, graph, search
from board.life.slice import Slice, ringed
from board.life.solver import Solver
from board.position import Position
from board.values import Color, Point, Vertex

Longs = NDArray[np.int64]
_DEFENDER, _ATTACKER = 1, 2  # as stones
_WAIT, _NONE = 0, -1  # as moves; the first is a rim cell
_NEW = -2  # for _CELL in a frame not yet begun; -1 is the pass
_DEEPEST, _SEEN, _SOLVER_POSITIONS = 400, 2**22, 3_000_000
_OPEN, _WON = 1, 2  # the low bits of an entry among the positions seen
_SAFE, _INNER, _ROOM = 1, 2, 3
_CELL, _TURN, _KO, _THREATS, _SLOT = range(5)  # of a frame: the next cell of the area to try, and the state


class Board(NamedTuple):
    """The area's box, in which every point next to the area is a stone of the attacker with a liberty outside."""

    stride: int
    area: Longs  # its cells
    bits: Longs  # the solver's number for each
    outer: Cells  # 1 outside the area
    target: int


@helper
def _spread(cells: Cells, board: Board, marks: Cells, queue: Work, count: int, mark: int) -> None:
    """Mark outwards from the queue: safe stones through the attacker's, or inner points through all but safe ones."""
    while count:
        count -= 1
        for near in around(queue[0, count], board.stride):
            if not (marks[near] or board.outer[near]) and (mark == _INNER or cells[near] == _ATTACKER):
                marks[near], queue[0, count] = mark, near
                count += 1


@helper
def _beside(marks: Cells, stride: int, at: int, mark: int) -> int:
    count = 0
    for near in around(at, stride):
        count += marks[near] == mark
    return count


@helper
def _is_dead(cells: Cells, board: Board, marks: Cells, work: Work) -> bool:
    """Even with every move inside, the target has at most one eye, and no seki."""
    stride, count = board.stride, 0
    for at in range(len(cells)):
        marks[at] = _SAFE if board.outer[at] and cells[at] != EDGE else 0
    for at in board.area:
        if cells[at] == _ATTACKER and _beside(marks, stride, at, _SAFE):
            marks[at], work[kernel.STONES, count] = _SAFE, at
            count += 1
    _spread(cells, board, marks, work[kernel.STONES :], count, _SAFE + 0)
    marks[board.target], work[kernel.STONES, 0] = _INNER, board.target
    _spread(cells, board, marks, work[kernel.STONES :], count * 0 + 1, _INNER + 0)
    for i in range(kernel.trace(cells, stride, board.target, kernel.ALL + 0, work)[0]):
        marks[work[kernel.STONES, i]] = 0
    for at in board.area:
        if marks[at] == _INNER and not _beside(marks, stride, at, _SAFE):
            marks[at] = _ROOM
    size = most = 0
    for at in board.area:
        if marks[at] == _ROOM:
            neighbours, flaws = _beside(marks, stride, at, _ROOM), min(1, _beside(cells, stride, at, EDGE))
            for corner in (at - stride - 1, at - stride + 1, at + stride - 1, at + stride + 1):
                flaws += marks[corner] == _SAFE
            size += neighbours > 0 or flaws < 2
            most = max(most, neighbours if cells[at] == _ATTACKER else min(neighbours, 1))
    return size <= most + 1  # one point, two together, or a star around a stone of the attacker


@helper
def _slot(seen: Longs, cells: Cells, board: Board, turn: int, ko: int, threats: int) -> tuple[int, int]:
    key = kernel.ZOBRIST[0, ko] ^ kernel.ZOBRIST[0, kernel.ALL - 1 - 2 * (threats + 8) - turn]
    for at in board.area:
        key ^= kernel.ZOBRIST[cells[at], at] if cells[at] else 0
    slot = key >> 2 & len(seen) - 1
    while seen[slot] and seen[slot] >> 2 != key >> 2:
        slot = (slot + 1) & len(seen) - 1
    return slot, key >> 2 << 2


def _settled(cells: Cells, board: Board, turn: int, winner: int, marks: Cells, work: Work) -> bool:
    """Whether the winner has plainly won."""
    if winner == _ATTACKER:
        return cells[board.target] != _DEFENDER or _is_dead(cells, board, marks, work)
    if turn == _DEFENDER or cells[board.target] != _DEFENDER:
        return False
    names = kernel.chains(cells, board.stride)[0]
    spaces = kernel.regions((cells != _DEFENDER) & (cells != EDGE), board.stride)
    return not benson._unsafe(cells, board.stride, _DEFENDER, names, spaces, False)[names[board.target]]


def _suggestion(cells: Cells, board: Board, turn: int, ko: int, threats: int, solver: Any, work: Work) -> int:
    """The solver's winning move for the side to play, or _NONE if it sees none."""
    if turn == _ATTACKER and kernel.trace(cells, board.stride, board.target, threats * 0 + 2, work)[1] == 1:
        return int(work[kernel.LIBERTIES, 0])
    halves, ban = np.zeros(6, np.uint64), bitboard.NOWHERE
    for cell, at in zip(board.area, board.bits):  # noqa: B905
        halves[2 * cells[cell] + at // 64] |= np.uint64(1) << np.uint64(at % 64)
        ban = at if cell == ko else ban
    code = bitboard.coded(bitboard.DEFENDER if turn == _DEFENDER else bitboard.ATTACKER, ban, 0, threats)
    tables, layout, path = solver
    node = search.prove(tables, layout, path, halves[2], halves[3], halves[4], halves[5], code, 10**8)
    if not node or tables[0][node, graph.WIN]:
        return _NONE
    for cell, at in zip(board.area, board.bits):  # noqa: B905
        if at == tables[0][node, graph.BEST]:
            return int(cell)
    return _WAIT


@helper
def _moved(cells: Cells, board: Board, frame: Longs, at: int, after: Cells, following: Longs, work: Work) -> bool:
    """Fill in the board and the frame after a move, if it is legal."""
    turn, ko, threats = frame[_TURN], frame[_KO], frame[_THREATS]
    own, new_ko = threats if turn == _ATTACKER else -threats, NO_KO
    kernel.copy(cells, after)
    if at == _WAIT:
        threats = 0 if turn == _DEFENDER and own > 0 and ko == NO_KO else threats
    elif cells[at] != EMPTY or (at == ko and own <= 0):
        return False
    else:
        _, lost, new_ko, _ = kernel.place(after, board.stride, at, turn, work)
        threats -= np.sign(threats) * (at == ko)
        if lost:
            return False
    following[_CELL], following[_TURN], following[_KO], following[_THREATS] = _NEW, 3 - turn, new_ko, threats
    return True


def _wins(start: Cells, board: Board, first: int, ko: int, threats: int, winner: int, seen: Longs, solver: Any) -> bool:
    """Positive threats are the attacker's. The defender's lapse when it passes outside a ko. A repetition lives.

    Suggestions that each win can still lead the attacker in a circle, and then its other moves are tried. The defender
    gets no second try, since what was concluded on the way may have assumed that the first one holds.
    """
    boards, frames = np.empty((_DEEPEST, len(start)), np.int8), np.zeros((_DEEPEST, 5), np.int64)
    marks, work = np.zeros(len(start), np.int8), np.zeros((3, len(start)), np.int16)
    kernel.copy(start, boards[0])
    frames[0, _CELL], frames[0, _TURN], frames[0, _KO], frames[0, _THREATS] = _NEW, first, ko, threats
    depth, entered, won = 0, 0, True  # `won` is the result of the position last left
    while depth >= 0 and (won or winner == _ATTACKER):
        cells, frame = boards[depth], frames[depth]
        turn, ko, threats = frame[_TURN], frame[_KO], frame[_THREATS]
        if frame[_CELL] == _NEW:
            slot, key = _slot(seen, cells, board, turn, ko, threats)
            entered += 1
            if depth + 2 > _DEEPEST or entered * 2 > len(seen):
                return False
            if seen[slot] & (_OPEN | _WON) or _settled(cells, board, turn, winner, marks, work):
                depth, won = depth - 1, not (seen[slot] & _OPEN and winner == _ATTACKER)
                continue
            at = _suggestion(cells, board, turn, ko, threats, solver, work) if turn == winner or not won else _WAIT
            if cells[board.target] != _DEFENDER or (at == _NONE if turn == winner else not won and at != _NONE):
                depth, won = depth - 1, False
                continue
            seen[slot], frame[_SLOT], frame[_CELL] = key | _OPEN, slot, -1 if turn == winner else 0
            at, won = max(at, _WAIT), True
        elif won == (turn == winner) or frame[_CELL] == len(board.area):
            seen[frame[_SLOT]] ^= _OPEN | _WON * won
            depth -= 1
            continue
        else:
            at = _WAIT if frame[_CELL] < 0 else board.area[frame[_CELL]]
            frame[_CELL] += 1
        if _moved(cells, board, frame, at, boards[depth + 1], frames[depth + 1], work):
            depth += 1
        else:
            won = turn != winner
    return won


_settled, _suggestion, _wins = (numba.njit(error_model="numpy")(one) for one in (_settled, _suggestion, _wins))


class Verifier:
    """For one position in one sealed slice. After a claim for the defender fails, its answers mean nothing."""

    def __init__(self, position: Position, part: Slice) -> None:
        self._position, self._defender = position, part.defender
        rows, cols = np.nonzero(ringed(part.area, 2))
        box = slice(rows.min(), rows.max() + 1), slice(cols.min(), cols.max() + 1)
        stones = np.where(position.grid == part.defender, _DEFENDER, _ATTACKER) * (position.grid != EMPTY)
        grid = np.where(part.area, stones, np.where(ringed(part.area), _ATTACKER, EMPTY))
        self._cells = np.pad(grid[box], 1, constant_values=EDGE).astype(np.int8).ravel()
        stride = int(np.ptp(cols)) + 3
        self._cell = {at: int((at.row - rows.min() + 1) * stride + at.col - cols.min() + 1) for at in part.places}
        outer = np.pad(~part.area[box], 1, constant_values=True).astype(np.int8).ravel()
        area, bits = (np.array(list(numbers.values())) for numbers in (self._cell, part.places))
        self._board = Board(stride, area, bits, outer, self._cell[part.target])
        self._seen = {color: np.zeros(_SEEN, np.int64) for color in Color}
        self._solver = Solver(part, _SOLVER_POSITIONS)

    @property
    def positions(self) -> int:
        return self._solver.positions

    def verifies(self, move: Vertex, winner: Color, threats: int) -> bool:
        """That after this move by the side to play, `winner` wins. Positive threats are the attacker's.

        The move must be legal in the area. A pass keeps the defender's threats, as a move elsewhere would.
        """
        cells, ko = self._cells.copy(), NO_KO
        mover = _DEFENDER if self._position.to_play is self._defender else _ATTACKER
        if isinstance(move, Point):
            _, lost, ko, _ = kernel.play(cells, self._board.stride, self._cell[move], mover)
            if lost:  # legal only at the area's rim, where it is a move elsewhere
                cells, ko = self._cells, NO_KO
        tables = self._solver.tables, self._solver.layout, self._solver.path
        side = _DEFENDER if winner is self._defender else _ATTACKER
        return _wins(cells, self._board, 3 - mover, ko, threats, side, self._seen[winner], tables)

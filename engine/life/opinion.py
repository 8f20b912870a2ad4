"""The engine's reading of one group: a search in which only the local fight counts, and only nearby moves are tried.

The engine's own search plays for the whole game, so it leaves a lost group alone and takes a ko for a kill. Here the
value comes from ownership, and a line in which a ko is retaken is worth at best a draw to its taker. Orders of moves
that meet again share one node, as most do in so small a space.
"""

from __future__ import annotations

import asyncio
import math
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from board.position import Position
from board.values import PASS, Color, Move, Point, Vertex
from engine.interface import Analysis, Engine
from engine.life.question import Question

_EXPLORATION, _UNTRIED_PENALTY = 1.6, 0.15
_ROOT_EXPLORATION = 4.0  # the aim is to find the best first move, which more visits to the favourite do not serve
_FOLLOW_UP_PRIOR, _SUGGESTED_PRIOR = 0.25, 0.15
_FLATTENING, _ROOT_FLATTENING = 0.7, 0.45  # powers of the policy: a tesuji is often a move that it hardly considers
_PASS_PRIOR, _RETAKE_PRIOR = 0.01, 0.5
_FOR_POINTS = 0.35  # the part of the value that is the points around the group, the rest being its stones
_MOST_MOVES = 16  # below the root
_NEGLIGIBLE = 0.02  # a share of lines
_WAVE, _VISITS_PER_WAVE_LEAF = 8, 8
_LONGEST, _WORTH_SHOWING = 9, 3  # a line's moves, and the visits behind each

Candidates: TypeAlias = dict[Vertex, tuple[int, float]]


@dataclass(eq=False, slots=True, kw_only=True)
class _Visited:
    visits: int = 0
    waiting: int = 0  # visits on their way


@dataclass(eq=False, slots=True)
class _Node(_Visited):
    """Values run from 1 for a living group to -1 for a dead one."""

    position: Position
    retaken: bool = False  # a ko, on the way here
    untried: list[tuple[float, Vertex]] = field(default_factory=list)  # the likeliest last
    edges: list[_Edge] = field(default_factory=list)
    own: tuple[float, float] = (0.0, 0.0)  # the network's value, and its life of the stones alone
    value: float = 0.0
    life: float = 0.0


@dataclass(eq=False, slots=True)
class _Edge(_Visited):
    move: Move
    prior: float
    node: _Node
    sign: int  # turns a value into the mover's
    retakes: bool

    @property
    def value(self) -> float:
        """For the mover."""
        return self.limited(self.node.value)

    def limited(self, value: float) -> float:
        return min(self.sign * value, 0.0) if self.retakes else self.sign * value


class Opinion:
    """Grows each time that `think` is awaited, and can be read at any time after the first."""

    def __init__(self, engine: Engine, question: Question, first: Color) -> None:
        self._engine, self._frame, self._defender = engine, question.frame, question.defender
        self._group, self._near, self._starts = map(self._frame.cut, (question.group, question.near, question.starts))
        self._root = _Node(self._frame.position.with_turn(first))
        self._points = [Point(*at) for at in np.ndindex(self._near.shape)]
        self._nodes: dict[Hashable, _Node] = {}
        self._par: float | None = None  # the points nearby if the group is half alive

    @property
    def visits(self) -> int:
        return self._root.visits

    @property
    def life(self) -> float:
        """From 1 for alive to -1 for dead, after the best first move."""
        return next((edge.node.life for edge in _ranked(self._root)), self._root.life)

    def candidates(self) -> Candidates:
        """Each first move tried, best first, with its visits and its value for the side that plays it."""
        return {self._frame.real(edge.move.at): (edge.visits, edge.value) for edge in _ranked(self._root)}

    def line(self, first: Vertex | None = None) -> list[Vertex]:
        """It ends before a pass, or the retaking of a ko."""
        moves: list[Vertex] = []
        edges = [edge for edge in _ranked(self._root) if first in (None, self._frame.real(edge.move.at))]
        while edges and len(moves) < _LONGEST and (not moves or edges[0].visits >= _WORTH_SHOWING):
            if edges[0].retakes or edges[0].move.at is PASS:
                break
            moves.append(self._frame.real(edges[0].move.at))
            edges = _ranked(edges[0].node)
        return moves

    def reconsider(self, suggested: Iterable[Vertex]) -> None:
        """Look harder at these first moves, and at the favourite's follow-ups, as it may only put off the key move."""
        priors: dict[Vertex, float] = {
            self._frame.own(at): _SUGGESTED_PRIOR for at in suggested if isinstance(at, Point)
        }
        for favourite in _ranked(self._root)[:1]:
            for at, share in self._follow_ups(favourite).items():
                priors[at] = max(priors.get(at, 0), _FOLLOW_UP_PRIOR * share)
        for edge in self._root.edges:
            edge.prior = max(edge.prior, priors.get(edge.move.at, 0))
        raised = ((max(prior, priors.get(at, 0)), at) for prior, at in self._root.untried)
        self._root.untried = sorted(raised, key=lambda option: option[0])

    def is_ko(self) -> bool:
        """Whether best play comes to a ko that is fought."""
        node = self._root
        while (edges := _ranked(node)) and edges[0].visits >= _WORTH_SHOWING:
            node = edges[0].node
        return node.retaken

    async def think(self) -> None:
        """One more wave of visits."""
        paths: list[tuple[list[_Node], list[_Edge]]] = []
        for _ in range(min(_WAVE, 1 + self.visits // _VISITS_PER_WAVE_LEAF)):
            nodes, edges = [self._root], list[_Edge]()
            while nodes[-1].visits and nodes[-1].position.passes < 2:
                edges.append(self._select(nodes[-1]))
                nodes.append(edges[-1].node)
            if nodes[-1].waiting:
                break
            for step in (*nodes, *edges):
                step.waiting += 1
            paths.append((nodes, edges))
        analyses = await asyncio.gather(*(self._engine.analyze(nodes[-1].position) for nodes, _ in paths))
        for (nodes, edges), analysis in zip(paths, analyses, strict=True):
            self._learn(nodes[-1], analysis)
            for step in (*nodes, *edges):
                step.waiting -= 1
                step.visits += 1
            for node in reversed(nodes):
                _update(node)

    def _follow_ups(self, first: _Edge) -> dict[Vertex, float]:
        """For each point, the share of the lines after this first move in which the same side goes on to play there."""
        shares: defaultdict[Vertex, float] = defaultdict(float)
        level = [(first.node, 1.0)]
        for depth in range(1, _LONGEST):
            below = []
            for node, share in level:
                total = sum(edge.visits**2 for edge in node.edges) + 1
                for edge in node.edges:
                    if (part := share * edge.visits**2 / total) > _NEGLIGIBLE:
                        below.append((edge.node, part))
                        shares[edge.move.at] += part * (depth % 2 == 0)
            level = below
        return {at: min(share, 1.0) for at, share in shares.items() if share and at not in (first.move.at, PASS)}

    def _learn(self, node: _Node, analysis: Analysis) -> None:
        ownership, stake = self._defender.sign * analysis.ownership, 0.9 * np.count_nonzero(self._group) + 5
        life, points = float(ownership[self._group].mean()), float(ownership[self._near].sum())
        if self._par is None:
            self._par = points - life * stake
        node.own = (1 - _FOR_POINTS) * life + _FOR_POINTS * 1.5 * math.tanh((points - self._par) / (1.5 * stake)), life
        local = analysis.policy * (self._starts if node is self._root else self._near)
        priors = local[local > 0] ** (_ROOT_FLATTENING if node is self._root else _FLATTENING)
        moves = map(self._points.__getitem__, np.flatnonzero(local > 0).tolist())
        node.untried = [(_PASS_PRIOR, PASS), *zip((priors / priors.sum()).tolist(), moves, strict=True)]
        if (ko := node.position.ko_point) and self._near[ko] and not node.retaken and node is not self._root:
            node.untried.append((_RETAKE_PRIOR, ko))
        node.untried.sort(key=lambda option: option[0])
        if node is not self._root:
            del node.untried[:-_MOST_MOVES]

    def _select(self, node: _Node) -> _Edge:
        position, is_root = node.position, node is self._root
        reach = (_ROOT_EXPLORATION if is_root else _EXPLORATION) * math.sqrt(node.visits + node.waiting)
        sign = 1 if position.to_play is self._defender else -1

        def merit(edge: _Edge) -> float:
            """A visit on its way counts as a loss, which spreads a wave."""
            pending = edge.visits + edge.waiting
            value = (edge.value * edge.visits - edge.waiting) / pending if pending else 1
            return value + reach * edge.prior / (1 + pending)

        best = max(node.edges, key=merit, default=None)
        untried = sign * node.value - _UNTRIED_PENALTY + reach * node.untried[-1][0] if node.untried else -math.inf
        if best and merit(best) >= untried:
            return best
        prior, at = node.untried.pop()
        move, retakes = Move(position.to_play, at), at == position.ko_point
        after = (position.edited({}) if retakes else position).replay(move)  # as if after a threat and its answer
        retaken = node.retaken or retakes
        key = after.stones_hash, after.ko, after.passes, after.number, retaken  # the number rules out circles
        node.edges.append(_Edge(move, prior, self._nodes.setdefault(key, _Node(after, retaken)), sign, retakes))
        return node.edges[-1]


def _ranked(node: _Node) -> list[_Edge]:
    most = max((edge.visits for edge in node.edges), default=0)
    return sorted(
        (edge for edge in node.edges if edge.visits),
        key=lambda edge: (edge.visits * 4 >= most, edge.value - 0.7 / math.sqrt(edge.visits)),
        reverse=True,
    )


def _update(node: _Node) -> None:
    """A mean that leans on the most visited moves, so that a refutation soon tells."""
    (value, life), total = node.own, 1.0
    for edge in node.edges:
        weight = edge.visits**1.5
        total += weight
        value += weight * edge.sign * edge.value
        life += weight * edge.sign * edge.limited(edge.node.life)
    node.value, node.life = value / total, life / total

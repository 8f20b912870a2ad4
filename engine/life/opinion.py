"""The engine's reading of one group: a tree search in which only its fate counts, and only nearby moves are tried.

The engine's own search plays for the whole game, so it leaves a lost group alone and takes a ko for a kill. Here the
value is the ownership of the group's stones, and a line in which a ko is retaken is worth at best a draw to its taker.
"""

from __future__ import annotations

import asyncio
import math
from dataclasses import dataclass, field

import numpy as np

from board.position import Mask, Position
from board.values import PASS, Color, Move, Point, Vertex
from engine.interface import Analysis, Engine
from engine.life.frame import Frame

_EXPLORATION, _UNTRIED_PENALTY = 2.0, 0.15
_FLATTENING, _ROOT_FLATTENING = 0.7, 0.45  # powers of the policy: a tesuji is often a move that it hardly considers
_PASS_PRIOR, _RETAKE_PRIOR = 0.01, 0.5
_WAVE, _VISITS_PER_WAVE_LEAF = 8, 8
_LONGEST, _WORTH_SHOWING = 9, 3  # a line's moves, and the visits behind each


@dataclass(eq=False)
class _Node:
    """Values run from 1 for a living group to -1 for a dead one."""

    position: Position
    prior: float = 1.0
    retaken: bool = False  # a ko, here or on the way here
    retakes: bool = False  # here
    untried: list[tuple[float, Vertex]] = field(default_factory=list)  # the likeliest last
    children: list[_Node] = field(default_factory=list)
    visits: int = 0
    waiting: int = 0
    own: float = 0.0
    value: float = 0.0


class Opinion:
    """Grows for as long as `think` is awaited, and can be read at any time after `begin`."""

    def __init__(self, engine: Engine, frame: Frame, first: Color, defender: Color, group: Mask, near: Mask) -> None:
        self._engine, self._frame, self._defender = engine, frame, defender
        self._group, self._near = frame.cut(group), frame.cut(near)
        self._root = _Node(frame.position.with_turn(first))

    @property
    def visits(self) -> int:
        return self._root.visits

    @property
    def life(self) -> float:
        """From 1 for alive to -1 for dead, after the best first move."""
        return self._ranked(self._root)[0].value if self._ranked(self._root) else self._root.value

    def candidates(self) -> dict[Vertex, tuple[int, float]]:
        """Each first move tried, best first, with its visits and its value for the side that plays it."""
        sign = self._sign(self._root)
        return {self._move(child).at: (child.visits, sign * child.value) for child in self._ranked(self._root)}

    def line(self, first: Vertex | None = None) -> tuple[Move, ...]:
        """It ends before a pass, or the retaking of a ko."""
        moves: list[Move] = []
        nodes = [child for child in self._ranked(self._root) if first in (None, self._move(child).at)]
        while nodes and len(moves) < _LONGEST and (not moves or nodes[0].visits >= _WORTH_SHOWING):
            if nodes[0].retakes or self._move(nodes[0]).at is PASS:
                break
            moves.append(self._move(nodes[0]))
            nodes = self._ranked(nodes[0])
        return tuple(moves)

    def is_ko(self) -> bool:
        """Whether best play comes to a ko that is fought."""
        node = self._root
        while (nodes := self._ranked(node)) and nodes[0].visits >= _WORTH_SHOWING:
            node = nodes[0]
        return node.retaken

    async def think(self) -> None:
        """One more wave of visits."""
        paths: list[list[_Node]] = []
        for _ in range(min(_WAVE, 1 + self.visits // _VISITS_PER_WAVE_LEAF)):
            path = [self._root]
            while path[-1].visits and path[-1].position.passes < 2:
                path.append(self._select(path[-1]))
            if path[-1].waiting:
                break
            for node in path:
                node.waiting += 1
            paths.append(path)
        analyses = await asyncio.gather(*(self._engine.analyze(path[-1].position) for path in paths))
        for path, analysis in zip(paths, analyses, strict=True):
            self._learn(path[-1], analysis)
            for node in reversed(path):
                node.waiting -= 1
                self._update(node)

    def _sign(self, node: _Node) -> int:
        return 1 if node.position.to_play is self._defender else -1

    def _move(self, node: _Node) -> Move:
        assert node.position.last
        return Move(node.position.last.color, self._frame.real(node.position.last.at))

    def _ranked(self, node: _Node) -> list[_Node]:
        sign, most = self._sign(node), max((child.visits for child in node.children), default=0)
        return sorted(
            (child for child in node.children if child.visits),
            key=lambda child: (child.visits * 4 >= most, sign * child.value - 0.7 / math.sqrt(child.visits)),
            reverse=True,
        )

    def _learn(self, node: _Node, analysis: Analysis) -> None:
        position = node.position
        node.own = self._defender.sign * float(analysis.ownership[self._group].mean())
        local = analysis.policy * self._near
        points = np.argwhere(local > 0)
        priors = local[local > 0] ** (_ROOT_FLATTENING if node is self._root else _FLATTENING)
        node.untried = [
            (_PASS_PRIOR, PASS),
            *zip((priors / priors.sum()).tolist(), map(Point._make, points.tolist()), strict=True),
        ]
        if (ko := position.ko_point) and self._near[ko] and not node.retaken and node is not self._root:
            node.untried.append((_RETAKE_PRIOR, ko))
        node.untried.sort(key=lambda option: option[0])

    def _select(self, node: _Node) -> _Node:
        sign, reach = self._sign(node), _EXPLORATION * math.sqrt(node.visits + node.waiting)

        def merit(child: _Node) -> float:
            """A visit on its way counts as a loss, which spreads a wave."""
            pending = child.visits + child.waiting
            value = (sign * child.value * child.visits - child.waiting) / pending if pending else 1
            return value + reach * child.prior / (1 + pending)

        best = max(node.children, key=merit, default=None)
        if best and not (
            node.untried and sign * node.value - _UNTRIED_PENALTY + reach * node.untried[-1][0] > merit(best)
        ):
            return best
        prior, at = node.untried.pop()
        position, retakes = node.position, at == node.position.ko_point
        if retakes:  # as if after a threat and its answer
            position = position.edited({})
        node.children.append(
            _Node(position.replay(Move(position.to_play, at)), prior, node.retaken or retakes, retakes)
        )
        return node.children[-1]

    def _update(self, node: _Node) -> None:
        """A mean that leans on the most visited children, so that a refutation soon tells."""
        node.visits += 1
        weights = [child.visits**1.5 for child in node.children]
        total = sum(weight * child.value for weight, child in zip(weights, node.children, strict=True))
        node.value = (node.own + total) / (1 + sum(weights))
        if node.retakes:
            node.value = max(node.value, 0.0) if self._sign(node) > 0 else min(node.value, 0.0)

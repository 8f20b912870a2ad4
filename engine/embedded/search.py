"""PUCT tree search, as a generator that asks for the evaluations it needs.

Leaves go out in waves whose size depends only on the visits done, so the result is the same however the
scheduler batches them.
"""

from __future__ import annotations

import math
from collections.abc import Generator, Hashable
from typing import TypeAlias

import numpy as np

from board.position import Position
from board.values import PASS, Point, Vertex
from engine.embedded.network import Evaluation
from engine.interface import Analysis, Candidate, Score

Search: TypeAlias = Generator[list[Position], list[Evaluation], Analysis]

_EXPLORATION = 1.0
_UNTRIED_PENALTY = 0.2  # times the root of the policy already tried
_ROOT_UNTRIED_PENALTY = 0.1
_DOUBT = 0.25  # how far below the usual child a once-visited child may be before its evidence counts for less
_VISITS_PER_WAVE_LEAF, _WIDEST_WAVE = 8, 16
_LISTED = 15  # candidates


class _Node:
    """Values are from Black's view. `own` is the network's verdict and `mean` the subtree's."""

    __slots__ = ("children", "mean", "order", "own", "policy", "position", "prior", "visits", "waiting")

    def __init__(self, position: Position, prior: float) -> None:
        self.position, self.prior = position, prior
        self.children: list[_Node] = []
        self.visits = self.waiting = 0

    def learn(self, evaluation: Evaluation, par: float) -> None:
        sign = self.position.to_play.sign
        lead, winrate = sign * evaluation.lead, 0.5 + sign * (evaluation.winrate - 0.5)
        # Points count too, most of all near the present lead, so that won and lost games are still played well.
        size = self.position.size
        points = 0.4 * math.atan((lead - par) / (0.75 * size)) + 0.1 * math.atan(lead / (2 * size))
        self.own = self.mean = (2 * winrate - 1 + points * 2 / math.pi, winrate, lead)
        self.policy = evaluation.policy
        self.order: list[int] | None = None

    def moves(self) -> list[int]:
        """Legal moves as indices into the policy, likeliest first."""
        if self.order is None:
            self.order = np.argsort(-self.policy, kind="stable")[: max(1, np.count_nonzero(self.policy))].tolist()
        return self.order

    def select(self, penalty: float) -> _Node:
        sign = self.position.to_play.sign
        reach = (_EXPLORATION + 0.45 * math.log1p(self.visits / 500)) * math.sqrt(self.visits + self.waiting - 0.99)
        best, best_value, tried = self, -math.inf, 0.0
        for child in self.children:
            tried += child.prior
            if child.visits:  # a visit on its way counts as a loss, which spreads a wave
                utility = (sign * child.mean[0] * child.visits - child.waiting) / (child.visits + child.waiting)
                value = utility + reach * child.prior / (1 + child.visits + child.waiting)
            else:
                value = -1 + reach * child.prior / 2
            if value > best_value:
                best, best_value = child, value
        moves = self.moves()
        if len(self.children) < len(moves):
            index = moves[len(self.children)]
            prior = float(self.policy[index])
            if sign * self.mean[0] - penalty * math.sqrt(tried) + reach * prior > best_value:
                best = _Node(self.position.play(_vertex(index, self.position.size)), prior)
                self.children.append(best)
        return best

    def update(self) -> None:
        """Average over the subtree, giving less weight to children that proved clearly worse than the rest."""
        self.visits += 1
        seen = [child for child in self.children if child.visits]
        if not seen:
            return
        sign, total = self.position.to_play.sign, sum(child.visits for child in seen)
        usual = sum(child.mean[0] * child.visits for child in seen) / total
        weight = utility = winrate = lead = 0.0
        for child in seen:
            shortfall = max(0.0, sign * (usual - child.mean[0])) / _DOUBT
            share = child.visits / (1 + shortfall**2 * math.sqrt(child.visits))
            weight += share
            utility += share * child.mean[0]
            winrate += share * child.mean[1]
            lead += share * child.mean[2]
        part, own = total / (total + 1) / weight, 1 / (total + 1)
        self.mean = (
            utility * part + self.own[0] * own,
            winrate * part + self.own[1] * own,
            lead * part + self.own[2] * own,
        )

    def ranked(self) -> list[_Node]:
        """Best first: by value less a margin for doubt, among children with a fair share of the visits."""
        sign, most = self.position.to_play.sign, max((child.visits for child in self.children), default=0)

        def merit(child: _Node) -> tuple[bool, float]:
            value = sign * child.mean[0] - 0.3 / math.sqrt(child.visits) + 0.1 * math.log(child.prior) / child.visits
            return child.visits * 4 >= most, value

        return sorted(self.children, key=merit, reverse=True)

    def line(self) -> tuple[Vertex, ...]:
        assert self.position.last
        return (self.position.last.at, *(self.ranked()[0].line() if self.children else ()))


def search(position: Position, visits: int) -> Search:
    root = _Node(position, 1.0)
    (first,) = yield [position]
    par = position.to_play.sign * first.lead
    root.learn(first, par)
    root.update()
    ownership, evaluated = first.ownership * position.to_play.sign, 1
    met: dict[Hashable, Evaluation] = {}

    while root.visits < visits:
        paths: list[list[_Node]] = []
        for _ in range(min(visits - root.visits, _WIDEST_WAVE, 1 + root.visits // _VISITS_PER_WAVE_LEAF)):
            path = [root, root.select(_ROOT_UNTRIED_PENALTY)]
            while path[-1].visits and path[-1].position.passes < 2:
                path.append(path[-1].select(_UNTRIED_PENALTY))
            if path[-1].waiting:
                break
            for node in path:
                node.waiting += 1
            paths.append(path)
        keys = [_situation(path[-1].position) for path in paths]
        if fresh := {key: path[-1].position for key, path in zip(keys, paths, strict=True) if key not in met}:
            met |= zip(fresh, (yield list(fresh.values())), strict=True)
        for path, key in zip(paths, keys, strict=True):
            path[-1].learn(evaluation := met[key], par)
            ownership += evaluation.ownership * path[-1].position.to_play.sign
            evaluated += 1
            for node in reversed(path):
                node.waiting -= 1
                node.update()

    size, score = position.size, Score(root.mean[2], root.mean[1])
    candidates = []
    for child in root.ranked()[:_LISTED]:
        line = child.line()
        candidates.append(Candidate(line[0], child.prior, child.visits, Score(child.mean[2], child.mean[1]), line))
    for index in root.moves()[len(root.children) : _LISTED]:
        at = _vertex(index, size)
        candidates.append(Candidate(at, float(first.policy[index]), 0, score, (at,)))
    policy = first.policy[:-1].reshape(size, size).copy()
    return Analysis(score, policy, float(first.policy[-1]), ownership / np.float32(evaluated), tuple(candidates))


def _situation(position: Position) -> Hashable:
    """The same for positions that differ only in the order of the moves that led to them."""
    return position.to_play, position.stones_hash, position.captures, position.passes, position.verdicts().tobytes()


def _vertex(index: int, size: int) -> Vertex:
    return PASS if index == size * size else Point(*divmod(index, size))

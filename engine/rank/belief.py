"""From the readings of a player's games to a rank and its 80% range, by Bayes' rule on a grid.

A reading is the usual score of the player's rank, plus their style, which stays from game to game, plus noise. So the
range narrows as games add up, but never to nothing. In an even game between people the opponent's reading is
evidence too. In any other it serves only to take the opponent's influence out of the player's.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from board.rank import Rank
from engine.rank.model import KNOTS, Evidence, RankModel, shipped

_RANKS = np.arange(Rank.parse("27k").steps, Rank.parse("9d").steps + 1)
# Even from 20k to 2d; fewer players lie beyond.
_PRIOR = np.exp(-np.maximum(Rank.parse("20k").steps - _RANKS, _RANKS - Rank.parse("2d").steps).clip(0, 4) / 2)
_GAPS = _RANKS[:, None] - _RANKS
_MATCHED = 0.88 * np.exp(-0.5 * (_GAPS / 0.8) ** 2) / 0.8 + 0.12 * np.exp(-0.5 * (_GAPS / 7) ** 2) / 7
_MATCHED /= _MATCHED.sum(1, keepdims=True)  # the chance of each opponent's rank in an even game
# Two players make each position, so this share of a reading is the opponent's. Games between unequal levels show it.
_LEAK = 0.25
_STYLES = np.linspace(-3, 3, 19)  # standard deviations


class Belief(NamedTuple):
    rank: Rank
    low: Rank
    high: Rank


def belief(games: Sequence[Evidence], model: RankModel | None = None) -> Belief:
    model = model or shipped()
    logs = np.log(_PRIOR)[:, None] - 0.5 * _STYLES**2 + sum(_log_chance(game, model) for game in games)
    chances = np.exp(logs - logs.max()).sum(1)
    chances /= chances.sum()
    # The whole ranks whose ends lie nearest to the 10% and 90% points.
    above = chances.cumsum()
    middle = int(np.searchsorted(above, 0.5))
    low, high = int(np.abs(above - chances - 0.1).argmin()), int(np.abs(above - 0.9).argmin())
    return Belief(*(Rank(int(_RANKS[i])) for i in (middle, min(low, middle), max(high, middle))))


def _log_chance(game: Evidence, model: RankModel) -> np.ndarray:
    """Of both readings, by the player's rank and style. The axes are those two and the opponent's rank."""
    (style, course, move), (shared_style, shared_course) = model.noise.tolist(), model.shared.tolist()
    usual, styles = np.interp(_RANKS, KNOTS, model.curve), _STYLES[:, None] * style**0.5
    if not game.matched:
        more = _LEAK / (1 - 2 * _LEAK)
        alone = game.own.score + more * (game.own.score - game.opponent.score) - usual[:, None] - styles.T
        jitter = (1 + more) ** 2 / game.own.moves + more**2 / game.opponent.moves
        return np.asarray(-0.5 * alone**2 / (course + move * jitter))
    own_part, other_part = usual[:, None, None], usual[None, None, :]
    own = game.own.score - own_part - _LEAK * (other_part - own_part) - styles
    other = game.opponent.score - other_part - _LEAK * (own_part - other_part) - styles * shared_style / style
    variance = course + move / game.own.moves
    left = style - shared_style**2 / style + course + move / game.opponent.moves - shared_course**2 / variance
    misfit = own**2 / variance + (other - shared_course / variance * own) ** 2 / left
    logs: np.ndarray = np.log((_MATCHED[:, None] * np.exp(-misfit / 2)).sum(2) + 1e-200)
    return logs

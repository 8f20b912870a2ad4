"""When to play on, pass or resign. Every level ends games the same way, as a courteous player would."""

import numpy as np

from board.position import Mask, Position
from board.scoring import count, enclosed
from board.values import PASS, Point
from engine.final_position import dead_stones, unsealed
from engine.interface import Analysis, Engine
from engine.levels.level import Level

_NEEDED = 0.1  # policy from which a move inside someone's territory is taken seriously
_PLAUSIBLE = 0.003


async def sensible_moves(engine: Engine, position: Position, analysis: Analysis) -> Mask:
    """The points worth choosing from. With none, it is time to pass.

    The engine's own taste for passing is no guide: under area rules it would capture every dead stone first, and
    far behind it may pass with the board wide open.
    """
    dead = dead_stones(position, analysis.ownership)
    living, territory, neutral = enclosed(position, dead)
    legal = analysis.policy > 0
    present = [(living == color).any() for color in (position.to_play, position.to_play.other)]
    if (position.grid > 0).mean() < 0.4 and not (present[0] and (present[1] or position.passes)):
        return legal  # the engine may think a large handicap unbeatable, but the player took it to have a game
    settled = (territory > 0) & (np.abs(analysis.ownership) > 0.8)
    moves = legal & (~settled | (analysis.policy > _NEEDED))
    if legal.any() and unsealed(position, dead, analysis):
        return moves if moves.any() else legal

    if position.passes and _count_will_do(position, analysis, dead, neutral):
        return np.zeros_like(neutral)
    if await _passing_costs(engine, position, analysis, neutral):
        favourites: Mask = analysis.policy >= analysis.policy.max() / 3
        return moves | (legal & favourites)
    if position.passes and position.setup.rules.counts_territory:
        return np.zeros_like(neutral)
    return neutral & (position.outcomes()[2] > 1) & (analysis.policy > _PLAUSIBLE * (1 - analysis.pass_policy))


def _count_will_do(position: Position, analysis: Analysis, dead: frozenset[Point], neutral: Mask) -> bool:
    """Is the board decided, with a count now as good as what playing on promises?

    Far ahead the network underrates its lead, and would spend points to make sure of what is sure already.
    """
    color = position.to_play
    nothing_to_fill = position.setup.rules.counts_territory or not neutral.any()
    decided = nothing_to_fill and np.abs(analysis.ownership[~neutral]).mean() > 0.85
    return bool(decided and count(position, dead).lead(color) >= analysis.score.lead(color) + 1)


async def _passing_costs(engine: Engine, position: Position, analysis: Analysis, neutral: Mask) -> bool:
    """Does more than the neutral points hang on who moves next?"""
    color, after = position.to_play, await engine.analyze(position.play(PASS))
    changes_hands = ((analysis.ownership - after.ownership) * color.sign > 0.4) & ~neutral
    loses_points = analysis.score.lead(color) - after.score.lead(color) > 2 and analysis.best is not PASS
    return bool(changes_hands.any() or loses_points)


async def is_hopeless(engine: Engine, position: Position, level: Level) -> bool:
    """Far behind for three turns in an even game. Weak levels wait longer, as their opponents throw games away too."""
    setup, color = position.setup, position.to_play
    if setup.black or setup.white or abs(setup.komi - 7) > 2 or position.number < 0.4 * setup.size**2:
        return False
    kyu = max(0, 1 - level.rank.steps) if level.rank else 0
    for earlier in position.line()[:-6:-2]:
        score = (await engine.analyze(earlier)).score
        if earlier.passes or score.winrate(color) > 0.02 or score.lead(color) > -setup.size * (1 + 0.2 * kyu):
            return False
    return True

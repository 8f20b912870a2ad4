"""How a game stands, and why."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from board.places import place_of
from board.position import Position, points_of
from board.scoring import count, parts
from board.values import BLACK, WHITE, ByColor, Color, Point
from engine.final_position import dead_stones, unsealed
from engine.groups import Area, Group, groups_of, life
from engine.interface import Engine, Score

_OWNED = 0.5


class Confidence(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


@dataclass(frozen=True)
class Standing:
    score: Score
    counted: bool  # the game is all but over, and the lead is what the final count would give
    confidence: Confidence
    territory: ByColor[frozenset[Point]]  # likely, not yet certain
    largest: ByColor[Area | None]
    dead: frozenset[Point]
    lost: Group | None  # the largest group that looks dead
    unsettled: Group | None  # the largest whose fate is open
    open_area: Area | None  # the largest that is nobody's yet


async def standing(engine: Engine, position: Position, visits: int) -> Standing:
    analysis = await engine.analyze(position, visits)
    ownership, empty, score = analysis.ownership, position.grid == 0, analysis.score
    lives = ByColor(*(life(position, analysis, color) for color in Color))
    dead = (lives.black < -_OWNED) | (lives.white < -_OWNED)
    owned = ByColor(*((ownership * color.sign > _OWNED) & (empty | dead) for color in Color))
    undecided = empty & (np.abs(ownership) < 0.3)

    def largest_area(mask: np.ndarray, least: int) -> Area | None:
        part = max(parts(mask), key=np.count_nonzero, default=None)
        return (
            Area(place_of(points_of(part), position.size), int(part.sum()))
            if part is not None and part.sum() >= least
            else None
        )

    def largest_group(stones: ByColor[np.ndarray]) -> Group | None:
        found = [
            group for color in Color for group in groups_of(position, stones.of(color), color) if len(group.stones) >= 3
        ]
        return max(found, key=lambda group: len(group.stones), default=None)

    unsettled = largest_group(ByColor(*(np.abs(one) < 0.45 for one in lives)))
    doubt = float((1 - np.abs(ownership)).mean())
    judged = dead_stones(position, ownership)
    closed = doubt < 0.08 and not unsettled and not unsealed(position, judged, analysis)
    counted = closed and abs((exact := count(position, judged).lead(BLACK)) - score.black_lead) < 1.5 + abs(exact) / 10
    large_fight = unsettled and len(unsettled.stones) >= 6
    return Standing(
        Score(exact, score.black_winrate) if counted else score,
        counted,
        Confidence.LOW
        if doubt > 0.45 or large_fight
        else Confidence.MEDIUM
        if doubt > 0.15 or unsettled
        else Confidence.HIGH,
        ByColor(points_of(owned.of(BLACK)), points_of(owned.of(WHITE))),
        ByColor(*(largest_area(mask, 4) for mask in owned)),
        points_of(dead),
        largest_group(ByColor(*(one < -_OWNED for one in lives))),
        unsettled,
        largest_area(undecided, 6) if doubt < 0.55 else None,
    )

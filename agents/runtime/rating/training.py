"""A player's record at puzzles: rating, streak, what is solved, and what is due to come back."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from agents.runtime.rating.glicko import Rating
from board.puzzles.puzzle import Puzzle
from board.rank import Rank

_INTERVALS = (timedelta(hours=20), timedelta(days=4), timedelta(days=14))
_MOST_CARDS = 200


class Card(NamedTuple):
    due: datetime
    box: int = 0  # the times in a row that it has been got right since


class Training(BaseModel):
    model_config = ConfigDict(frozen=True)

    rating: Rating
    rated: bool = False
    streak: int = 0
    best_streak: int = 0
    solved: frozenset[str] = frozenset()  # and never set again
    cards: dict[str, Card] = {}  # by a puzzle's id, or by the name of a mistake from a review
    revised_last: bool = False  # cards and new puzzles take turns

    @staticmethod
    def starting_at(rank: Rank) -> Training:
        return Training(rating=Rating(2000 + 50 * rank.steps, 170))

    def after(self, puzzle: Puzzle, score: float, now: datetime) -> Training:
        """1 is a clean solution. Only the first meeting with a puzzle is rated."""
        met = puzzle.id in self.cards or puzzle.id in self.solved
        rating = self.rating if met else self.rating.after((rating_of(puzzle.difficulty), score))
        streak = self.streak + 1 if score == 1 else 0
        changed = self.recalled(puzzle.id, now) if score == 1 else self.missed(puzzle.id, now)
        solved = self.solved | {puzzle.id} if puzzle.id not in changed.cards else self.solved
        fields = {
            "rating": rating,
            "rated": True,
            "streak": streak,
            "best_streak": max(streak, self.best_streak),
            "solved": solved,
        }
        return changed.model_copy(update=fields)

    def missed(self, name: str, now: datetime) -> Training:
        others = [(key, card) for key, card in self.cards.items() if key != name][1 - _MOST_CARDS :]
        return self.model_copy(update={"cards": dict(others) | {name: Card(now + _INTERVALS[0])}})

    def recalled(self, name: str, now: datetime) -> Training:
        """It comes back after a longer time, or not at all."""
        cards = dict(self.cards)
        if (card := cards.pop(name, None)) and card.box + 1 < len(_INTERVALS):
            cards[name] = Card(now + _INTERVALS[card.box + 1], card.box + 1)
        return self.model_copy(update={"cards": cards})

    def due(self, now: datetime) -> list[str]:
        return sorted((name for name, card in self.cards.items() if card.due <= now), key=self.cards.__getitem__)


def rating_of(difficulty: int) -> Rating:
    """From about 28 kyu at grade 1 to 3 dan at grade 10."""
    return Rating(480 + 170 * difficulty, 120)

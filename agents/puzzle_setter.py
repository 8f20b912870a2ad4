"""The puzzle setter: picks a problem for a player, and gives hints in steps."""

import asyncio
from random import Random

from agents.runtime.agent import Input, Output
from agents.runtime.context import Context
from agents.runtime.rating.training import rating_of
from agents.runtime.voice import Voice
from agents.runtime.wording import Told, told
from board.places import distance
from board.puzzles.bank import bank
from board.puzzles.play import solution
from board.puzzles.puzzle import Puzzle, Theme
from board.values import Color, Point, Vertex

LAST_HINT = 3
_EASIER = 120  # than the player's rating, so that two in three are solved
# The most telling first. Themes of the first move say nothing later in the line.
_IDEAS = (
    *(Theme.UNDER_THE_STONES, Theme.SNAPBACK, Theme.SHORTAGE_OF_LIBERTIES, Theme.THROW_IN, Theme.BENT_FOUR),
    *(Theme.SEKI, Theme.KO, Theme.NAKADE, Theme.FALSE_EYE, Theme.EYE_SPACE, Theme.CAPTURE, Theme.TWO_EYES),
)


class Posed(Input):
    """A puzzle of the bank, as one player sees it."""

    id: str
    symmetry: int
    color: Color

    @property
    def puzzle(self) -> Puzzle:
        return bank()[self.id].shown(self.symmetry, self.color)


class Wish(Input):
    rating: float
    avoid: frozenset[str]
    seed: str  # players of one grade with the same seed mostly get the same picture


class Pick(Output):
    posed: Posed | None = None  # None when the bank is used up


class Stuck(Input):
    posed: Posed
    moves: tuple[Vertex, ...]
    step: int  # from 1 to LAST_HINT
    voice: Voice


class Hint(Told):
    points: tuple[Point, ...] = ()


def posed_anyhow(name: str, seed: str) -> Posed:
    random = Random(f"{seed} {name}")
    return Posed(id=name, symmetry=random.randrange(8), color=random.choice(list(Color)))


def pick(wish: Wish) -> Pick:
    free = [puzzle for puzzle in bank().values() if puzzle.id not in wish.avoid]
    grades = {puzzle.difficulty for puzzle in free}
    if not (grade := min(grades, key=lambda one: abs(rating_of(one).value + _EASIER - wish.rating), default=None)):
        return Pick()
    names = [puzzle.id for puzzle in bank().values() if puzzle.difficulty == grade]
    Random(wish.seed).shuffle(names)
    return Pick(posed=posed_anyhow(next(name for name in names if name not in wish.avoid), wish.seed))


async def hint(_: Context, stuck: Stuck) -> Hint:
    """The idea, then three points among which the move is, then the move."""
    puzzle, voice = stuck.posed.puzzle, stuck.voice
    position, line = puzzle.position(), await asyncio.to_thread(solution, puzzle, stuck.moves)
    for move in stuck.moves:
        position = position.play(move)
    points: list[Point] = []
    if stuck.step == 1 or not line or not isinstance(answer := line[0].at, Point):
        idea = next((theme for theme in _IDEAS if theme in puzzle.themes), "none")
        text = voice.say("puzzle-idea", theme=idea, attacks=str(puzzle.attacks))
    elif stuck.step < LAST_HINT and len(free := [point for point in puzzle.area if not position.grid[point]]) > 3:
        Random(puzzle.id).shuffle(free)
        points = sorted(
            [answer, *sorted(set(free) - {answer}, key=lambda at: (distance(at, answer) > 2, free.index(at)))[:2]]
        )
        text = voice.say("puzzle-choices", points=voice.language.listing(points))
    else:
        points, text = [answer], voice.say("puzzle-move", point=str(answer))
    return Hint(wording=told("puzzle_setter", voice, text, position), points=tuple(points))

"""Turns a base shape into drafts of puzzles, by small changes that keep it unsettled and make it more interesting.

Everything here uses the trusting solver, which is quick and sometimes wrong. Drafts are proved later.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from board.life.bitboard import NOWHERE
from board.life.boundary import Margin, enclose, group_of
from board.life.fate import Fate, rough_result, terms_of, works
from board.life.slice import Slice, edge
from board.life.solver import Solver, UndecidedError
from board.position import Grid, Mask, Position, beside, points_of, reached
from board.puzzles.puzzle import Theme
from board.scoring import parts
from board.values import BLACK, WHITE, Color, Point
from tools.puzzles.shapes import SIZE, main_stone, position_of, standard, varied
from tools.puzzles.themes import told
from tools.puzzles.walls import mended, outside, sealed, trimmed

MOST_EMPTY = 16
_TRUST, _POSITIONS = 5, 150_000
_MOST_INVADERS, _MOST_LUMPS = 5, 1
_RARE = {Theme.UNDER_THE_STONES: 4.0, Theme.BENT_FOUR: 4.0, Theme.SNAPBACK: 2.0, Theme.SEKI: 1.0, Theme.THROW_IN: 0.5}
_FOR_A_SACRIFICED_STONE = 0.4


class Walk(NamedTuple):
    steps: int
    changes: int  # the most points on which a puzzle may differ from its base shape
    seeks_tesuji: bool


SHORT, LONG = Walk(70, 6, False), Walk(260, 9, True)


class Key(NamedTuple):
    """What makes a position a puzzle: one first move that gets the best result, and a pass that does not."""

    answer: Point
    is_ko: bool


class Draft(NamedTuple):
    shape: Grid
    to_play: Color
    key: Key


def tight_slice(position: Position) -> Slice:
    target = main_stone(position)
    return Slice.sealed(BLACK, target, enclose(position, target, Margin.TIGHT).area)


def key_of(solver: Solver, position: Position) -> Key | None:
    rough = rough_result(solver, solver.state(position))
    if rough.hopeless or works(solver, rough.terms, NOWHERE):
        return None
    right = (at for at in solver.hunch(rough.terms).moves if works(solver, rough.terms, at))
    answer, another = next(right, None), next(right, None)
    return None if answer is None or another is not None else Key(solver.slice.points[answer], rough.fate is Fate.KO)


def trusting(part: Slice) -> Solver:
    return Solver(part, _POSITIONS, trust=_TRUST)


def drafts(base: Grid, walk: Walk, random: np.random.Generator) -> Iterator[Draft]:
    """For each side to play, the most interesting puzzle that a walk from the base shape met."""
    shape = sealed(base, random)
    if shape is None or (shape := mended(shape, random)) is None:
        return
    part = tight_slice(position_of(shape))
    if not part.fits or (part.area & (shape == 0)).sum() > MOST_EMPTY:
        return
    solver, best = trusting(part), dict[Color, tuple[float, Draft]]()
    with suppress(UndecidedError):
        for interest, draft in _walk(solver, shape, walk, random):
            if draft.to_play not in best or interest > best[draft.to_play][0]:
                best[draft.to_play] = interest, draft
    for _, draft in best.values():
        with suppress(UndecidedError):
            if tidy := _tidied(solver, draft, random):
                yield tidy


def _walk(solver: Solver, start: Grid, walk: Walk, random: np.random.Generator) -> Iterator[tuple[float, Draft]]:
    part, kept, kept_interest = solver.slice, start, -math.inf
    inside = part.area & ~outside(start) & ~(beside(outside(start)) & ~beside(start == BLACK))
    shape, seen = start, set[bytes]()
    for _ in range(walk.steps):
        position, helped = position_of(shape), None
        if shape.tobytes() in seen or (shape != start).sum() > walk.changes or not _is_natural(position, shape, part):
            shape = kept
        else:
            seen.add(shape.tobytes())
            for color in (BLACK, WHITE):
                if rough_result(solver, solver.state(position.with_turn(color))).hopeless:
                    helped = color
                    break
            found = (
                [] if helped else [one for color in Color if (one := _rated(solver, position.with_turn(color), walk))]
            )
            yield from found
            interest = max((one[0] for one in found), default=-1 if helped else 0)
            if interest > kept_interest - random.exponential():
                kept, kept_interest = shape, interest
            elif not helped or random.random() < 0.4:
                shape, helped = kept, None
        shape = varied(shape, inside, helped, random)


def _rated(solver: Solver, position: Position, walk: Walk) -> tuple[float, Draft] | None:
    """Interest grows with the proof, and with the guide's surprise at the answer. A plain capture has none."""
    if not (key := key_of(solver, position)) or position.outcomes()[0][key.answer] or position.verdicts()[key.answer]:
        return None
    terms = rough_result(solver, solver.state(position)).terms
    logits = solver.hunch(terms).moves
    surprise = np.logaddexp.reduce(list(logits.values())) - logits[solver.slice.places[key.answer]]
    interest = 1 + 0.6 * math.log(solver.prove(terms).size) + min(surprise, 4) - 0.8 * key.is_ko
    if walk.seeks_tesuji:
        line, themes = told(solver, position, key.answer)
        sacrificed = min(4, line[-1].captures.of(position.to_play.other))
        interest += sum(_RARE.get(theme, 0) for theme in themes) + _FOR_A_SACRIFICED_STONE * sacrificed - key.is_ko
    return interest, Draft(position.grid.copy(), position.to_play, key)


def _is_natural(position: Position, shape: Grid, part: Slice) -> bool:
    """No chain of the group is in atari, and there are neither lumps nor a crowd of stones thrown in."""
    black, liberties = shape == BLACK, position.chains()[1]
    if (
        not np.array_equal(position.grid, shape)
        or not black[part.target]
        or (part.area & (shape == 0)).sum() > MOST_EMPTY
    ):
        return False
    invaders = (shape == WHITE) & ~reached(shape == WHITE, ~part.area)
    return bool(
        liberties[part.target] > 1
        and (black & (liberties == 1)).sum() <= 1
        and invaders.sum() <= _MOST_INVADERS
        and (black & edge(SIZE)).sum() * 2 <= black.sum()
        and _lumps(black) + _lumps(invaders) <= _MOST_LUMPS
    )


def _lumps(stones: Mask) -> int:
    return int((stones[1:, 1:] & stones[1:, :-1] & stones[:-1, 1:] & stones[:-1, :-1]).sum())


def _tidied(solver: Solver, draft: Draft, random: np.random.Generator) -> Draft | None:
    """Without its idle stones, and in standard form."""
    shape, part = draft.shape, solver.slice
    while True:
        lone = [np.arange(SIZE * SIZE).reshape(SIZE, SIZE) == at for at in np.flatnonzero(part.area & (shape == WHITE))]
        fewer = (shape * ~stones for stones in [*lone, *parts(shape == BLACK)] if not stones[part.target])
        same = (one for one in fewer if key_of(solver, position_of(one, draft.to_play)) == draft.key)
        if (found := next(same, None)) is None:
            break
        shape = found
    if (safe := mended(shape, random)) is None:
        return None
    position = position_of(shape := standard(trimmed(safe)), draft.to_play)
    part = tight_slice(position)
    whole = np.array_equal(group_of(position, part.target), shape == BLACK)
    if not (whole and part.fits and _is_natural(position, shape, part) and (key := key_of(trusting(part), position))):
        return None
    draft = Draft(shape, draft.to_play, key)
    return draft if _is_about_the_whole_group(draft, part) else None


def _is_about_the_whole_group(draft: Draft, part: Slice) -> bool:
    """Where the target dies, no other chain may live: nobody should be failed for a sound sacrifice."""
    position = position_of(draft.shape, draft.to_play)
    chains = parts(draft.shape == BLACK)
    if max(chain.sum() for chain in chains) < 3:
        return False
    for chain in chains:
        if not chain[part.target]:
            solver = trusting(Slice.sealed(BLACK, min(points_of(chain)), part.area))
            terms, answer = terms_of(solver, position, draft.key.is_ko), part.places[draft.key.answer]
            if draft.to_play is WHITE:
                if not works(solver, terms, answer):
                    return False
            elif any(works(solver, terms, at) for at in solver.hunch(terms).moves if at != answer):
                return False
    return True

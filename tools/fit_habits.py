"""Fits the model of human moves, `engine/levels/habits.json`. Seeded; it resumes from what is in WORK.

python -m tools.fit_habits RANKED.jsonl.gz WORK
"""

import asyncio
from pathlib import Path

import click
import numpy as np
from tqdm import tqdm

from board.values import Point
from engine.interface import Engine
from engine.launch import open_engine
from engine.levels.cues import Floats, cues, far_points
from engine.levels.habits import Habits, strength
from engine.whole_game import analyze_all
from tools.adam import Adam
from tools.ranked import RankedGame, ranked_games, style

_RIVALS = 23  # moves drawn to compete with the one played: a sampled softmax
_HIDDEN, _EPOCHS, _BATCH = 64, 12, 256
_STRONG_SHARE = 4  # one in this many games above 5 dan is used: they are plentiful, and beyond our levels


async def observe(engine: Engine, game: RankedGame, path: Path) -> None:
    """Save the game's style, and for each move the cues of the point played and of its rivals."""
    random = np.random.default_rng(list(game.name.encode()))
    positions = game.positions()
    analyses = [analysis async for analysis in analyze_all(engine, positions, 1)]
    seen, chances, strengths = [], [], []
    for position, analysis, after in zip(positions, analyses, positions[1:], strict=False):
        if not (after.last and isinstance(at := after.last.at, Point) and analysis.policy[at] > 0):
            continue
        chance = (np.sqrt(analysis.policy) + 0.01 + 0.02 * ~far_points(position)) * (analysis.policy > 0)
        played = at.row * position.size + at.col
        chance = chance.ravel().astype(float)
        chance[played] = 1e-9
        chance /= chance.sum()
        rivals = random.choice(len(chance), _RIVALS, p=chance)
        seen.append(cues(position, analysis.policy, analysis.ownership).reshape(len(chance), -1)[[played, *rivals]])
        chances.append([0, *np.log(chance[rivals] * _RIVALS)])
        strengths.append(strength(game.ranks.of(position.to_play).steps))
    partial = path.with_suffix(".part.npz")
    np.savez(
        partial,
        cues=np.array(seen, np.float16),
        chances=np.array(chances, np.float32),
        strengths=np.array(strengths, np.float32),
        style=style(positions, analyses),
        ranks=[rank.steps for rank in game.ranks],
    )
    partial.replace(path)


def gradient(habits: Habits, seen: Floats, chances: Floats, strengths: Floats) -> tuple[float, Habits]:
    """The mean of minus the log probability of the moves played, and its gradient."""
    rank = strengths[:, None, None]
    units = habits.units(seen, rank)
    logits = habits.appeal(units, rank) - chances
    odds = np.exp(logits - logits.max(1, keepdims=True))
    odds /= odds.sum(1, keepdims=True)
    loss = float(-np.log(odds[:, 0] + 1e-9).mean())
    odds[:, 0] -= 1
    error = odds[..., None] / len(odds)
    inner = error * (habits.output + rank * habits.rank_output) * (units > 0)
    by_move, outer = inner.sum(1), (error * units).sum(1)
    hidden = seen.reshape(-1, seen.shape[-1]).T @ inner.reshape(-1, _HIDDEN)
    return loss, Habits(hidden, by_move.sum(0), strengths @ by_move, outer.sum(0), strengths @ outer)


def train(seen: Floats, chances: Floats, strengths: Floats) -> Habits:
    """Adam, with a rate that falls to nothing."""
    random = np.random.default_rng(0)
    shapes = [(seen.shape[-1], _HIDDEN), *[(_HIDDEN,)] * 4]
    habits = Habits(*(random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes))
    adam = Adam(habits, decay=0.01)
    batches = len(seen) // _BATCH
    for epoch in range(_EPOCHS):
        losses = []
        for i, chosen in enumerate(np.array_split(random.permutation(len(seen)), batches)):
            loss, slopes = gradient(habits, seen[chosen].astype(np.float32), chances[chosen], strengths[chosen])
            losses.append(loss)
            adam.step(slopes, 0.006 * (1 - (epoch + i / batches) / _EPOCHS))
        click.echo(f"epoch {epoch + 1}: {np.mean(losses):.3f} nats a move", err=True)
    return habits


@click.command(help=__doc__)
@click.argument("ranked", type=click.Path(exists=True, path_type=Path))
@click.argument("work", type=click.Path(path_type=Path))
def main(ranked: Path, work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    games = ranked_games(ranked, held_out=False)
    games = [game for i, game in enumerate(games) if min(game.ranks).steps <= 5 or i % _STRONG_SHARE == 0]
    paths = [work / f"{game.name}.npz" for game in games]

    async def observe_all() -> None:
        async with open_engine() as engine:
            for game, path in zip(tqdm(games), paths, strict=True):
                if not path.exists():
                    await observe(engine, game, path)

    asyncio.run(observe_all())
    names = "cues", "chances", "strengths"
    train(*(np.concatenate([np.load(path)[name] for path in paths]) for name in names)).save()


if __name__ == "__main__":
    main()

"""Fits `engine/levels/manners.json`, starting from the present fit. Run `style`, then `stretch` for each size."""

import asyncio
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
import numpy as np

from board.rank import Rank
from board.rules import Setup
from board.values import BLACK, WHITE
from engine.launch import open_engine
from engine.levels.level import WEAKEST
from engine.levels.manner import Manner, Manners
from engine.levels.player import Player
from tools.matches import margin, together
from tools.ranked import self_play_style

_FIVE_RANKS = 0.86  # the share of games that a level should win against the one five ranks below


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("work", type=click.Path(exists=True, path_type=Path))
@click.option("--games", default=400, show_default=True)
def style(work: Path, games: int) -> None:
    """Make self-play on 19x19 lose and roam as people do in WORK, the folder that `tools.fit_habits` filled.

    Games are played with random ranks and slightly varied manners, a smooth surface is fitted to what they show, and
    each rank's manner is read off it. One game says little, and this way every game informs every rank.
    """
    manners, random = Manners.load(), np.random.default_rng(0)
    tried = []
    for steps in random.integers(WEAKEST.steps, 1, games).tolist():
        near = manners.of(Rank(steps), 19)
        tried.append(
            Manner(near.rank, near.insight + random.uniform(-0.1, 0.1), near.roaming + random.uniform(-0.4, 0.4))
        )

    async def play() -> list[np.ndarray]:
        async with open_engine() as engine:
            player = Player(engine, seed=0)
            return await together(self_play_style(engine, partial(player.move_in, manner=one)) for one in tried)

    surface = _log_linear(
        np.array([[*_curve(one.rank.steps), one.insight, one.roaming] for one in tried]), asyncio.run(play())
    )
    people = _people(work)
    for i, steps in enumerate(manners.steps):
        wanted = people(steps)
        insight, roaming = np.linalg.solve(surface[-2:].T, wanted - _curve(steps) @ surface[:-2])
        manners.insight[i], manners.roaming[i] = round(insight, 3), round(roaming, 3)
        click.echo(f"{Rank(steps)}: people lose and roam {np.exp(wanted).round(3)}; {manners.of(Rank(steps), 19)}")
    manners.save()


@main.command()
@click.argument("size", type=int)
@click.option("--rounds", default=6, show_default=True, help="Of 80 games each.")
def stretch(size: int, rounds: int) -> None:
    """Spread the kyu levels on a small board until five ranks make a clear difference."""
    manners = Manners.load()
    i = manners.sizes.index(size)

    async def fit() -> None:
        async with open_engine() as engine:
            player = Player(engine, seed=0)
            for done in range(rounds):
                games = []
                for steps in range(WEAKEST.steps, -4):
                    upper, lower = (partial(player.move_in, manner=manners.of(Rank(steps + up), size)) for up in (5, 0))
                    games += [margin(engine, upper, lower, Setup.standard(size), color) for color in (BLACK, WHITE) * 2]
                won = float(np.mean(np.array(await together(games)) > 0))
                click.echo(f"stretch {manners.stretch[i]}: won {won:.0%}")
                manners.stretch[i] = round(
                    max(0.0, manners.stretch[i] + 0.15 * (_FIVE_RANKS - won) / math.sqrt(1 + done)), 4
                )

    asyncio.run(fit())
    manners.save()


def _curve(steps: int) -> np.ndarray:
    """A straight line. The few games below 20 kyu would bend a curve flat, and then those levels would not differ."""
    return np.array([1, steps / 10])


def _log_linear(inputs: np.ndarray, outputs: list[np.ndarray]) -> np.ndarray:
    """Weights for which exp(inputs @ weights) is the outputs' mean: a gamma regression, as losses have a long tail."""
    weights = np.linalg.lstsq(inputs, np.log(np.add(outputs, 0.01)))[0]
    for _ in range(30):
        weights += np.linalg.lstsq(inputs, outputs / np.exp(inputs @ weights) - 1)[0]
    return np.asarray(weights)


def _people(work: Path) -> Callable[[int], np.ndarray]:
    """The logarithms of people's mean loss and share of far moves, by rank."""
    games = map(np.load, sorted(work.glob("*.npz")))
    sides = [(game["ranks"][side], game["style"][side::2].mean(0)) for game in games for side in (0, 1)]
    ranks, styles = zip(*(side for side in sides if side[0] <= 2), strict=True)
    weights = _log_linear(np.array([_curve(steps) for steps in ranks]), list(styles))
    return lambda steps: _curve(steps) @ weights


if __name__ == "__main__":
    main()

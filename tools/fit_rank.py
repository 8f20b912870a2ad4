"""Fits the rank model, `engine/rank/model.json`, and reports its error on players that a fit has not seen.

python -m tools.fit_rank DATA WORK

DATA holds ranked.jsonl.gz and ranked-extra.jsonl.gz. Seeded; it resumes from what is in WORK.
"""

import asyncio
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import click
import numpy as np
from tqdm import tqdm

from board.rank import Rank
from engine.launch import open_engine
from engine.levels.cues import Floats
from engine.rank.belief import belief
from engine.rank.model import KNOTS, MEASURED_MOVES, Evidence, RankModel
from engine.rank.signs import signs
from engine.whole_game import analyze_all
from tools.adam import Adam
from tools.games import Row, record, rows

_SERVERS = ("KGS", "IGS", "DGS", "OGS")  # each has its own scale, and the first is ours
_FOLDS, _NETWORKS, _HIDDEN, _STEPS, _SIDES, _MOVES = 5, 2, 32, 2_000, 64, 64
_STRONG_SHARE = 4  # one in this many games above 4 dan is used
_JUDGED = range(Rank.parse("20k").steps, Rank.parse("2d").steps + 1)


@dataclass(frozen=True, eq=False)
class Side:
    game: Row
    player: str
    opponent: str
    rank: int
    signs: Floats


Sighting = tuple[Side, Evidence]  # by a network that never saw the player


async def observe(games: Sequence[Row], work: Path) -> None:
    async with open_engine() as engine:
        for game in tqdm([game for game in games if not (work / f"{game['id']}.npz").exists()]):
            positions = record(game).positions()[: MEASURED_MOVES + 1]
            found = signs(positions, [analysis async for analysis in analyze_all(engine, positions, 1)])
            np.savez(work / "part.npz", numbers=list(found), signs=np.array(list(found.values()), np.float16))
            (work / "part.npz").replace(work / f"{game['id']}.npz")


def sides_of(game: Row, work: Path) -> list[Side]:
    seen, players = np.load(work / f"{game['id']}.npz"), (game["black_id"], game["white_id"])
    return [
        Side(game, players[i], players[1 - i], rank, seen["signs"][seen["numbers"] % 2 == i].astype(np.float32))
        for i, rank in enumerate(_ranks(game))
    ]


def train(sides: Sequence[Side]) -> RankModel:
    """Each step averages a random handful of each side's moves. The networks are then joined into one."""
    moves, counts = np.concatenate([side.signs for side in sides]), np.array([len(side.signs) for side in sides])
    mean, scale, starts = moves.mean(0), moves.std(0) + 0.05, counts.cumsum() - counts
    moves -= mean
    moves /= scale
    ranks, servers = np.array([side.rank for side in sides]), [_SERVERS.index(side.game["server"]) for side in sides]
    weights = 1 / (np.abs(ranks[:, None] - ranks) <= 1).sum(1).clip(100)  # every rank counts alike, unless it is rare
    random, networks = np.random.default_rng(0), []
    for _ in range(_NETWORKS):
        shapes = (len(mean), _HIDDEN), (_HIDDEN,), (_HIDDEN,), (len(_SERVERS),)
        hidden, bias, output, offsets = values = [random.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
        adam = Adam(values, decay=0.2)
        for step, batch in enumerate(random.choice(len(sides), (_STEPS, _SIDES), p=weights / weights.sum())):
            seen = moves[(starts[batch, None] + random.integers(0, counts[batch, None], (_SIDES, _MOVES))).ravel()]
            units, server = np.maximum(seen @ hidden + bias, 0), np.take(servers, batch)
            guess = (units @ output).reshape(_SIDES, _MOVES).mean(1) + offsets[server]
            error = (guess - (ranks[batch] + 8) / 7).clip(-1, 1).astype(np.float32) / _SIDES
            by_move = np.repeat(error / _MOVES, _MOVES)
            inner = (units > 0) * by_move[:, None] * output
            by_server = np.bincount(server, error, len(_SERVERS)).astype(np.float32)
            adam.step((seen.T @ inner, inner.sum(0), by_move @ units, by_server), 0.004 * (1 - step / _STEPS))
        networks.append((hidden / scale[:, None], bias - mean / scale @ hidden, 7 * output / _NETWORKS))
        networks.append((0 * hidden[:, :1], np.ones(1, np.float32), (7 * offsets[:1] - 8) / _NETWORKS))  # a constant
    hidden, bias, output = (np.concatenate(parts, -1) for parts in zip(*networks, strict=True))
    return RankModel(hidden, bias, output, *np.zeros((3, 1), np.float32))


def cross_validate(sides: Sequence[Side]) -> list[Sighting]:
    def fold(player: str) -> int:
        return zlib.crc32(player.encode()) % _FOLDS

    found = []
    for held in tqdm(range(_FOLDS)):
        model = train([side for side in sides if held not in (fold(side.player), fold(side.opponent))])
        for i, side in enumerate(sides):
            if fold(side.player) == held and side.game["server"] == _SERVERS[0]:
                found.append((side, Evidence(model.read(side.signs), model.read(sides[i ^ 1].signs), matched=True)))
    return found


def calibrated(model: RankModel, sightings: Sequence[Sighting]) -> RankModel:
    """Measure how the readings of unseen players scatter."""
    ranks = np.array([(side.rank, sum(_ranks(side.game)) - side.rank) for side, _ in sightings])
    scores = np.array([(seen.own.score, seen.opponent.score) for _, seen in sightings])
    counts = np.array([seen.own.moves for _, seen in sightings])
    basis = np.array([np.interp(ranks, KNOTS, unit) for unit in np.eye(len(KNOTS))]).T  # by side, game and knot
    curve = np.linalg.lstsq(basis[0], scores[:, 0])[0]
    own, other = scores.T - basis @ curve

    players = np.unique([side.player for side, _ in sightings], return_inverse=True)[1]
    games = np.bincount(players)

    def lasting(one: np.ndarray, two: np.ndarray) -> float:
        """The covariance between different games of one player."""
        pairs = np.bincount(players, one) * np.bincount(players, two) - np.bincount(players, one * two)
        return float((pairs / games).sum() / (games - 1).sum())

    halves = [model.read(side.signs[::2]).score - model.read(side.signs[1::2]).score for side, _ in sightings]
    move = np.mean(np.square(halves) * counts) / 4
    style, shared_style = lasting(own, own), lasting(own, other)
    noise = style, np.mean(own**2 - move / counts) - style, move
    shared = shared_style, np.mean(own * other) - shared_style
    return RankModel(*model[:3], *(np.array(values, np.float32) for values in (curve, noise, shared)))


def report(model: RankModel, sightings: Sequence[Sighting]) -> None:
    """Each rank from 20k to 2d counts alike."""

    def line(name: str, cases: Sequence[tuple[float, Sequence[Evidence]]]) -> None:
        cases = [(rank, games) for rank, games in cases if round(rank) in _JUDGED]
        truth, many = np.array([rank for rank, _ in cases]), Counter(round(rank) for rank, _ in cases)
        guess, low, high = np.array([[rank.steps for rank in belief(games, model)] for _, games in cases]).T
        measures = np.abs(guess - truth), (low <= truth.round()) & (truth.round() <= high), high - low + 1
        error, held, width = np.average(measures, 1, [1 / many[round(rank)] for rank in truth])
        click.echo(f"{name}: error {error:.2f}; the range holds {held:.1%} and spans {width:.1f} ({len(cases)} cases)")

    even = [(side, seen) for side, seen in sightings if side.game["komi"] >= 5]
    line("one even game", [(side.rank, [seen]) for side, seen in even])
    line("one game, as if against the bot", [(side.rank, [replace(seen, matched=False)]) for side, seen in even])
    by_player = defaultdict(list)
    for side, seen in sorted(sightings, key=lambda pair: pair[0].rank):
        by_player[side.player].append((side.rank, seen))
    fives = [games[i : i + 5] for games in by_player.values() for i in range(0, len(games) - 4, 5)]
    line("five games pooled", [(sum(rank for rank, _ in five) / 5, [seen for _, seen in five]) for five in fives])
    line("the same games, one at a time", [(rank, [seen]) for five in fives for rank, seen in five])


def _ranks(game: Row) -> list[int]:
    return [Rank.parse(game[f"{color}_rank"]).steps for color in ("black", "white")]


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("work", type=click.Path(path_type=Path))
def main(data: Path, work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    games = rows(data / "ranked.jsonl.gz") + rows(data / "ranked-extra.jsonl.gz")
    games = [game for game in games if min(_ranks(game)) <= 4 or zlib.crc32(game["id"].encode()) % _STRONG_SHARE == 0]
    asyncio.run(observe(games, work))
    sides = [side for game in games for side in sides_of(game, work)]
    sightings = cross_validate(sides)
    model = calibrated(train(sides), sightings)
    model.save()
    report(model, sightings)


if __name__ == "__main__":
    main()

"""Fits the solver's guide to the solver's own proofs, on variations of shapes from games.

One run solves with the present guide, adds a sample of the solved positions to those in the work folder, and trains on
the latest of them. Run it several times: each guide solves larger problems than the last.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from numpy.typing import NDArray

from board.jit import compiled
from board.life import graph, guide
from board.life.bitboard import ATTACKER, DEFENDER, NOWHERE
from board.life.boundary import Margin, enclose
from board.life.guide import LAYERS, LOOKS, POOLING, SITUATIONS
from board.life.registers import CHANNELS, Floats
from board.life.slice import ringed
from board.life.solver import GUIDE_FILE, Solver, UndecidedError
from board.position import Grid, beside
from board.values import BLACK, WHITE
from tools.puzzles.shapes import main_stone, position_of, varied

Indices = NDArray[np.int32]
_BATCH, _KEPT, _SAMPLES_A_SOLVER, _VALUE_WEIGHT, _SIZE_WEIGHT = 128, 3_000_000, 1000, 2.0, 0.15
# A trusting solver reaches larger problems, but confirms the guide's own blind spots. Exact proofs keep it honest.
_TRUSTS, _ALWAYS_EXACT = (0, 0, 5, 6, 7, 9), 15  # the latter in empty points
_MOST_EMPTY, _CHANGES, _LEGAL = 36, 12, (guide.EMPTY * guide.SIZES + 1, guide.BANNED * guide.SIZES + 1)


class Samples(NamedTuple):
    portraits: NDArray[np.int16]  # a row for each point of each position
    facts: Indices  # of each position: points, situation, whether won, winning move, size of an exact proof or 0


def solvers(shapes: Grid, patience: int, random: np.random.Generator) -> Iterator[Solver]:
    """Each has worked on a few positions in one slice, changed step by step towards an unsettled one."""
    while True:
        shape = shapes[random.integers(len(shapes))].copy()
        shape[(shape == WHITE) & (random.random(shape.shape) < random.choice([0, 0.1, 0.2]))] = 0
        shape[(shape == BLACK) & (random.random(shape.shape) < random.choice([0, 0.15, 0.3]))] = 0
        helped, position = None, position_of(shape)
        for _ in range(_CHANGES):
            if (position.grid == BLACK).sum() < 3:
                break
            part = enclose(position, main_stone(position), Margin(random.choice([1, 1, 2, 2, 3])))
            if not part.fits or (empty := (part.area & (position.grid == 0)).sum()) > _MOST_EMPTY:
                break
            solver = Solver(part, 3 * patience, trust=random.choice(_TRUSTS) * (empty > _ALWAYS_EXACT))
            solver.patience = patience
            state = solver.state(position)._replace(presser=DEFENDER if random.random() < 0.06 else ATTACKER)
            with suppress(UndecidedError):
                helped, threats = None, random.choice([2, 2, 0, -2])
                for side, other in ((ATTACKER, WHITE), (DEFENDER, BLACK)):
                    if not solver.wins(state.with_turn(side).favouring(1 - side, threats)):
                        helped = other
                        break
            yield solver
            inside = part.area & ringed(beside(position.grid == BLACK))
            position = position_of(varied(position.grid, inside, helped, random))


def sample(solver: Solver, random: np.random.Generator) -> Iterator[tuple[NDArray[np.int16], list[int]]]:
    """Most solved positions teach nothing. Those with large proofs do, and above all those that the guide misjudged."""
    nodes = solver.graph.nodes[1 : solver.positions + 1]
    won = nodes[:, graph.WIN] == 0
    searched = (won | (nodes[:, graph.LOSE] == 0)) & (nodes[:, graph.WORK] > 1)
    error = 1 / (1 + np.exp(np.clip(np.where(won, 1, -1) * nodes[:, graph.ODDS], -30, 30)))
    chance = searched * (np.minimum(nodes[:, graph.WORK].clip(1) ** 0.5 / 50, 0.4) + 4 * error**0.5)
    for node in random.permutation(np.flatnonzero(random.random(len(nodes)) < chance))[:_SAMPLES_A_SOLVER]:
        state = solver.state_at(node + 1)
        portrait = solver.hunch(state).portrait
        facts = [len(portrait), state.situation(), nodes[node, graph.WIN] == 0, nodes[node, graph.BEST]]
        facts.append(0 if solver.trust else nodes[node, graph.WORK])
        yield portrait.astype(np.int16), facts


@compiled("f4[:, ::1](f4[:, ::1], i4[:, ::1])")
def _gather(table: Floats, rows: Indices) -> Floats:
    """For each line of `rows`, the sum of those rows of the table. A negative one is left out."""
    sums = np.zeros((len(rows), CHANNELS), np.float32)
    for line in range(len(rows)):
        for row in rows[line]:
            if row >= 0:
                for channel in range(CHANNELS):
                    sums[line, channel] += table[row, channel]
    return sums


@compiled("f4[:, ::1](f4[:, ::1], i4[:, ::1], i8)")
def _scatter(values: Floats, rows: Indices, length: int) -> Floats:
    """The transpose of `_gather`."""
    table = np.zeros((length, CHANNELS), np.float32)
    for line in range(len(rows)):
        for row in rows[line]:
            for channel in range(CHANNELS):
                table[row, channel] += values[line, channel]
    return table


def _ties() -> Indices:
    """For each row of the weights, the parameters that it is the sum of.

    A quadrant shares with its mirror image, and rare quadrants learn from their parts and from coarser ones.
    """
    one, other, diagonal = np.indices((LOOKS,) * 3).reshape(3, -1)
    kinds = np.searchsorted(
        [guide.WALL, guide.OPEN, guide.EMPTY, guide.ATTACKING, guide.DEFENDING], range(LOOKS), "right"
    )

    def quadrant(looks: NDArray[np.int64]) -> NDArray[np.int64]:
        sides = np.sort([looks[one], looks[other]], axis=0)
        return np.asarray((sides[0] * LOOKS + sides[1]) * LOOKS + looks[diagonal])

    spare = guide.ROWS + 1
    ties = np.full((guide.ROWS, 5), guide.ROWS, np.int32)  # that parameter stays zero
    ties[:, 0] = np.arange(guide.ROWS)
    coarse = np.unique(quadrant(kinds), return_inverse=True)[1]
    shared = [spare + one, spare + other, spare + LOOKS + diagonal, spare + 2 * LOOKS + coarse]
    ties[: guide.CENTRES] = np.transpose([quadrant(np.arange(LOOKS)), *shared])
    return ties


def gradient(weights: Floats, batch: Samples) -> tuple[Floats, Floats]:
    """With the mean losses of the value, the policy and the size. The forward pass mirrors `guide.consult`."""
    points, situation, won, best, size = batch.facts.T
    count, starts, turn = len(points), np.cumsum(points) - points, situation & 1
    owner = np.repeat(np.arange(count, dtype=np.int32), points)
    owners, slots = owner[:, None], batch.portraits[:, guide.NEIGHBOURS : guide.POINT]
    near = np.where(slots > 0, slots - 1 + starts[owners], -1).astype(np.int32)
    biases = [(guide.BIASES + layer * SITUATIONS + situation).astype(np.int32) for layer in range(LAYERS + 2)]
    inputs = np.column_stack([batch.portraits[:, : guide.NEIGHBOURS], biases[0][owner]])

    def matrix(table: Floats, row: int) -> Floats:
        return table[row : row + CHANNELS]

    hidden = first = _gather(weights, inputs).clip(0)
    layers = []
    for layer in range(LAYERS):
        own, beyond, overall = (matrix(weights, guide.MATRICES + (3 * layer + i) * CHANNELS) for i in range(3))
        pool, nearby = _scatter(hidden, owners, count) * POOLING, _gather(hidden, near)
        change = hidden @ own + nearby @ beyond + (pool @ overall + weights[biases[layer + 1]])[owner]
        layers.append((hidden, nearby, pool, change > 0))
        hidden = hidden + np.maximum(change, 0)
    pool = _scatter(hidden, owners, count) * POOLING
    summary = (pool @ matrix(weights, guide.SUMMARY) + weights[biases[-1]]).clip(0)
    overall_heads = guide.VALUE + turn, guide.PASSING + turn, np.where(won, guide.WINNING, guide.LOSING) + turn
    value, passing, sized = ((summary * weights[head]).sum(1) for head in overall_heads)
    heads = weights[guide.POLICY + turn[owner]]
    logits = np.where(
        np.isin(batch.portraits[:, guide.CENTRE] - guide.CENTRES, _LEGAL), np.einsum("ij,ij->i", hidden, heads), -99
    )

    top = np.maximum(np.maximum.reduceat(logits, starts), passing)
    moves, passes = np.exp(logits - top[owner]), np.exp(passing - top)
    total = np.add.reduceat(moves, starts) + passes
    chosen = batch.portraits[:, guide.POINT] == best[owner]
    chance = 1 / (1 + np.exp(-value.clip(-30, 30)))
    right = (np.add.reduceat(moves * chosen, starts) + passes * (best == NOWHERE)) / total
    losses = -np.log(np.where(won, chance, 1 - chance) + 1e-9).mean(), -np.log(right[won > 0] + 1e-9).mean()
    oversize = (sized - np.log(size.clip(1))) * (size > 0)
    errors = (
        _VALUE_WEIGHT * (chance - won),
        won * (passes / total - (best == NOWHERE)),
        _SIZE_WEIGHT * oversize.clip(-2, 2),
    )
    d_heads = [(error.astype(np.float32)[:, None], head) for error, head in zip(errors, overall_heads, strict=True)]
    d_logits = (won[owner] * (moves / total[owner] - chosen)).astype(np.float32)[:, None]

    d_summary = sum(error * weights[head] for error, head in d_heads) * (summary > 0)
    by_position = [(error * summary, head) for error, head in d_heads]
    by_position += [(_scatter(d_logits * hidden, owners, count), guide.POLICY + turn), (d_summary, biases[-1])]
    matrices = [pool.T @ d_summary]
    d_hidden = d_logits * heads + (d_summary @ matrix(weights, guide.SUMMARY).T * POOLING)[owner]
    for layer, (hidden, nearby, pool, active) in reversed(list(enumerate(layers))):
        own, beyond, overall = (matrix(weights, guide.MATRICES + (3 * layer + i) * CHANNELS) for i in range(3))
        d_change = d_hidden * active
        d_overall = _scatter(d_change, owners, count)
        matrices = [hidden.T @ d_change, nearby.T @ d_change, pool.T @ d_overall, *matrices]
        by_position.append((d_overall, biases[layer + 1]))
        d_hidden += d_change @ own.T + _gather(d_change @ beyond.T, near) + (d_overall @ overall.T * POOLING)[owner]
    found = _scatter(d_hidden * (first > 0), inputs, guide.ROWS)
    found[guide.MATRICES : guide.POLICY] = np.concatenate(matrices)
    values, rows = map(np.concatenate, zip(*by_position, strict=True))
    found += _scatter(values, rows.astype(np.int32)[:, None], guide.ROWS)
    return found / np.float32(count), np.array([*losses, np.abs(oversize).sum() / max(1, (size > 0).sum())], np.float32)


def train(parameters: Floats, samples: Samples, steps: int, rate: float, random: np.random.Generator) -> None:
    """Adam, with a rate that falls to nothing."""
    ties, points = _ties(), samples.facts[:, 0]
    starts, losses = np.cumsum(points) - points, []
    mean, square = np.zeros_like(parameters), np.zeros_like(parameters)
    for step in range(1, steps + 1):
        chosen = random.integers(len(points), size=_BATCH)
        ends = np.cumsum(points[chosen])
        rows = np.arange(ends[-1]) + np.repeat(starts[chosen] + points[chosen] - ends, points[chosen])
        found, loss = gradient(_gather(parameters, ties), Samples(samples.portraits[rows], samples.facts[chosen]))
        size = rate * min(step / 100, 1 - step / steps) * (1 - 0.99**step) ** 0.5
        _descend(parameters, _scatter(found, ties, len(parameters)), mean, square, size)
        parameters[guide.ROWS] = 0
        losses.append(loss)
    for name, part in (("first", losses[:50]), ("last", losses[-300:])):
        click.echo("{} losses: value {:.3f}, policy {:.3f}, size {:.2f}".format(name, *np.mean(part, 0)))


@compiled("void(f4[:, ::1], f4[:, ::1], f4[:, ::1], f4[:, ::1], f4)")
def _descend(parameters: Floats, slope: Floats, mean: Floats, square: Floats, size: float) -> None:
    for row in range(len(parameters)):
        if slope[row, 0] or slope[row, 1] or slope[row, 2] or slope[row, 3] or row >= guide.CENTRES:
            for i in range(CHANNELS):
                mean[row, i] += np.float32(0.1) * (slope[row, i] + np.float32(1e-12) - mean[row, i])
                square[row, i] += np.float32(0.01) * (
                    slope[row, i] * slope[row, i] + np.float32(1e-10) - square[row, i]
                )
                parameters[row, i] -= size * mean[row, i] / np.sqrt(square[row, i])


def _initial(random: np.random.Generator) -> Floats:
    """Those of the present guide, if there is one."""
    parameters = random.normal(0, 0.06, (_ties().max() + 1, CHANNELS)).astype(np.float32)
    parameters[: guide.CENTRES] = parameters[guide.ROWS] = parameters[guide.POLICY : guide.ROWS] = 0
    if GUIDE_FILE.exists():
        parameters[: guide.ROWS], parameters[guide.ROWS :] = np.load(GUIDE_FILE), 0
    return parameters


@click.command(help=__doc__)
@click.argument("shapes", type=click.Path(exists=True, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--positions", default=5_000_000, help="To search, in all.")
@click.option("--patience", default=50_000, help="Steps for each question.")
@click.option("--steps", default=10_000, help="Of training.")
@click.option("--rate", default=0.004)
def main(shapes: Path, work: Path, positions: int, patience: int, steps: int, rate: float) -> None:
    work.mkdir(exist_ok=True)
    saved, rounds = work / "parameters.npy", len(list(work.glob("*.npz")))
    random, start = np.random.default_rng([rounds, steps]), time.monotonic()
    parameters = np.load(saved) if saved.exists() else _initial(random)
    if not GUIDE_FILE.exists():
        np.save(GUIDE_FILE, np.zeros((guide.ROWS, CHANNELS), np.float16))
    if positions:
        drawn: list[tuple[NDArray[np.int16], list[int]]] = []
        for solver in solvers(np.load(shapes), patience, random):
            drawn += sample(solver, random)
            if (positions := positions - solver.positions) <= 0:
                break
        portraits, facts = zip(*drawn, strict=True)
        np.savez(work / f"{rounds:03}.npz", portraits=np.concatenate(portraits), facts=np.array(facts, np.int32))
        click.echo(f"{len(facts)} samples in {time.monotonic() - start:.0f} s")
    if steps:
        kept: list[Samples] = []
        for path in sorted(work.glob("*.npz"), reverse=True):
            if sum(len(one.facts) for one in kept) < _KEPT:
                kept.append(Samples(**np.load(path)))
        train(parameters, Samples(*map(np.concatenate, zip(*kept, strict=True))), steps, rate, random)
        np.save(saved, parameters)
        np.save(GUIDE_FILE, _gather(parameters, _ties()).astype(np.float16))


if __name__ == "__main__":
    main()

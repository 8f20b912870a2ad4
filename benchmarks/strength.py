"""Matches and styles: the levels against people, each other and GNU Go, and `max` against KataGo."""

import asyncio
import tempfile
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import click
import numpy as np

from benchmarks.common import EXISTING, SHOUTAN, network_file, program
from board.position import Position
from board.rank import Rank
from board.rules import Setup
from board.values import BLACK, WHITE, parse_vertex
from engine.launch import open_engine
from engine.levels.level import Level
from engine.levels.player import Player
from tests.support.programs import gtp, katago_gtp
from tools.matches import margin, margins, together
from tools.ranked import game_style, ranked_games, self_play_style


def with_player(job):
    async def run():
        async with open_engine() as engine:
            await job(engine, Player(engine, seed=2027))

    asyncio.run(run())


def gtp_mover(ask, seconds=None):
    """For one game, from its start."""

    async def move(position):
        if position.last:
            ask(f"play {position.last}")
        start = time.perf_counter()
        answer = await asyncio.to_thread(ask, f"genmove {position.to_play.name}")
        if seconds is not None:
            seconds.append(time.perf_counter() - start)
        return parse_vertex(answer)

    return move


def tally(name, found):
    wins = sum(one > 0 for one in found)
    print(f"{name}: {wins} of {len(found)} ({wins / len(found):.0%}), median margin {np.median(found):+}", flush=True)


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.argument("ranked", type=EXISTING)
@click.option("--games", default=60, show_default=True)
def style(ranked, games):
    """Points lost a move and the share of far moves: self-play beside held-out people within one rank."""

    def summary(sides):
        (loss, far), (doubt, _) = np.mean(sides, 0), np.std(sides, 0) / len(sides) ** 0.5
        return f"{loss:.2f} ± {doubt:.2f} points, {far:.1%} far ({len(sides)})"

    async def job(engine, player):
        for rank in map(Rank.parse, ("18k", "12k", "6k", "1k")):
            people = []
            for game in ranked_games(ranked, held_out=True):
                if sides := [side for side in (0, 1) if abs(game.ranks[side].steps - rank.steps) <= 1]:
                    moves = await game_style(engine, game.positions())
                    people += [moves[side::2].mean(0) for side in sides]
            mover = partial(player.move, level=Level(rank))
            ours = await together(self_play_style(engine, mover) for _ in range(games))
            print(f"{rank}: people {summary(people)}; level {summary(ours)}", flush=True)

    with_player(job)


@main.command()
@click.argument("size", type=int)
@click.argument("levels", nargs=-1, type=Rank.parse)
@click.option("--games", default=40, show_default=True)
def ladder(size, levels, games):
    """Each of LEVELS against the one five ranks below."""

    async def job(engine, player):
        for rank in levels or map(Rank.parse, ("20k", "15k", "10k", "5k", "1k", "2d", "5d")):
            upper, lower = (partial(player.move, level=Level(Rank(rank.steps - down))) for down in (0, 5))
            found = await margins(engine, upper, lower, Setup.standard(size), games)
            tally(f"{size}x{size} {rank} against {Rank(rank.steps - 5)}", found)

    with_player(job)


@main.command()
@click.argument("size", type=int)
@click.option("--games", default=40, show_default=True)
def gnugo(size, games):
    """8k against GNU Go at level 10."""
    rules = ["--chinese-rules", "--positional-superko", "--never-resign", "--komi", 7.5, "--boardsize", size]

    async def job(engine, player):
        async def game(number):
            with gtp(program("gnugo"), "--mode", "gtp", "--level", 10, "--seed", number + 1, *rules) as ask:
                ours = partial(player.move, level=Level.parse("8k"))
                return await margin(engine, ours, gtp_mover(ask), Setup.standard(size), (BLACK, WHITE)[number % 2])

        tally(f"{size}x{size} 8k against GNU Go", await together(map(game, range(games)), 2))

    with_player(job)


@main.command()
@click.option("--games", default=40, show_default=True)
@click.option("--seconds", default=0.1, show_default=True, help="A move, for each side.")
def katago(games, seconds):
    """`shoutan gtp` against KataGo on 9x9, each with all the cores in its turn. Pairs of games share an opening."""
    path, times = network_file(), defaultdict(list)
    settings = {"maxTime": seconds, "numSearchThreads": 4, "numEigenThreadsPerModel": 2, "defaultBoardSize": 9}
    settings |= {"searchFactorAfterOnePass": 1, "searchFactorAfterTwoPass": 1, "chosenMoveTemperatureEarly": 0.1}

    async def job(engine, player):
        found, clock = [], seconds
        for number in range(games):
            ours(f"time_settings 0 {clock:.4f} 1")
            if number % 2 == 0:
                opening = await even_opening(engine, player)
            for ask in (ours, theirs):
                for line in (
                    "boardsize 9",
                    "clear_board",
                    "komi 7.5",
                    *(f"play {one.last}" for one in opening.line()[1:]),
                ):
                    ask(line)
            setup = Setup(9, black=(opening.previous.last.at,), white=(opening.last.at,))
            movers = gtp_mover(ours, times["Shoutan"]), gtp_mover(theirs, times["KataGo"])
            found.append(await margin(engine, *movers, setup, (BLACK, WHITE)[number % 2]))
            clock *= np.mean(times["KataGo"][-20:]) / np.mean(
                times["Shoutan"][-20:]
            )  # neither keeps to its clock exactly
        tally("max against KataGo", found)
        for name, spent in times.items():
            print(f"{name}: median {np.median(spent):.3f} s a move, mean {np.mean(spent):.3f} s")

    with (
        tempfile.TemporaryDirectory() as folder,
        gtp(*SHOUTAN, "gtp", "--no-resign") as ours,
        katago_gtp(program("katago"), path, Path(folder), **settings) as theirs,
    ):
        with_player(job)


async def even_opening(engine, player):
    """Two moves of a weak level's that leave the game in the balance."""
    while True:
        position = Position.start(Setup(9))
        for _ in range(2):
            position = position.play(await player.move(position, Level.parse("15k")))
        if abs((await engine.analyze(position, 32)).score.winrate(BLACK) - 0.5) < 0.2:
            return position


if __name__ == "__main__":
    main()

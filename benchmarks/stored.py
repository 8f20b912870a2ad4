"""The time of each command through Telegram, on an empty database and on a full one. GAMES is a file of JSON lines."""

import asyncio
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import click
import numpy as np

from benchmarks.common import EXISTING
from benchmarks.crowd import Crowd, real_games
from tests.support.games import BLUNDER
from tests.support.process import Server
from tests.support.telegram import bot_api

_COMMANDS = ("/new 19 black 8k", "D4", "/board", "/score", "/undo", "/games", "/sgf", "/settings", "/rank", "/progress")
_COMMANDS += ("/puzzle", "/daily 08:30 UTC")


async def one_person(api, times):
    ann = api.person()

    async def timed(name, reply):
        await asyncio.sleep(0.04)  # under Telegram's rate
        start = time.perf_counter()
        sent = await reply
        times[name].append(1000 * (time.perf_counter() - start))
        return sent

    async def review():
        ann.send_file(BLUNDER.encode(), "/review black")
        await ann.until("Key moves ›")

    async def export():
        await ann.say("/export")
        await ann.next()

    await timed("a review", review())
    for command in _COMMANDS:
        await timed(command, ann.say(command))
    await timed("/export", export())
    await timed("/forget", ann.tap(await ann.say("/forget"), "Erase everything"))


async def measure(games, stored):
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as home:
        async with bot_api() as api:
            await Crowd(api, games, 0, None).store_games(f"sqlite:///{home}/shoutan.sqlite3", stored)
            api.watcher, start = None, time.perf_counter()
            async with Server(api, Path(home)) as server:
                await server.ready()
                times["start"].append(1000 * (time.perf_counter() - start))
                for _ in range(11):
                    await one_person(api, times)
    return {name: np.median(spent) for name, spent in times.items()}


@click.command(help=__doc__)
@click.argument("games", type=EXISTING)
@click.option("--stored", default=100_000, show_default=True)
def main(games, stored):
    empty, full = (asyncio.run(measure(real_games(games), count)) for count in (0, stored))
    for name in empty:
        print(f"{name}: {empty[name]:.0f} ms empty, {full[name]:.0f} ms with {stored:,} games")


if __name__ == "__main__":
    main()

"""Times a backup, a restore and a move of a large database, and the moves that are played during the backup."""

import asyncio
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import click
import psutil

from benchmarks.common import SHOUTAN
from tests.saved.support import DUMPS, Running, people_of, unpack
from tests.support.postgres import postgres_server
from tests.support.process import environment
from tests.support.telegram import bot_api


@click.command()
@click.option("--games", default=100_000, show_default=True)
def main(games):
    with tempfile.TemporaryDirectory() as home, postgres_server() as postgres:
        asyncio.run(_measure(Path(home), games, postgres.fresh()))


async def _measure(home, games, postgres):
    sqlite = unpack(DUMPS[-1], file := home / "shoutan.sqlite3")
    with closing(sqlite3.connect(file)) as connection, connection:
        _, *rest = connection.execute("SELECT * FROM games").fetchone()
        insert = f"INSERT INTO games VALUES (?{', ?' * len(rest)})"
        connection.executemany(insert, ((f"idle:{number}", *rest) for number in range(games)))
        connection.execute("UPDATE games SET moves = ? WHERE chat LIKE 'idle:%'", ["Q16 " * 200])
    async with bot_api() as api:
        ann = people_of(DUMPS[-1], api)["playing"]
        await _back_up_live(ann, home, sqlite)
        await _timed(home, f"sqlite:///{home}/restored", "restore", "saved")
        await _timed(home, postgres, "move-to-postgres")
        await _back_up_live(ann, home, postgres)
    print(f"The backup is {(home / 'saved').stat().st_size / 1e6:.0f} MB.")


async def _back_up_live(ann, home, address):
    async with Running(ann.api, home, address) as bot:
        waits = []
        await bot.say(ann, "/new 19 10k")
        backup = asyncio.create_task(_timed(home, address, "backup", "saved", "--overwrite"))
        while not backup.done():
            start = time.perf_counter()
            await ann.say("/undo" if len(waits) % 2 else "A1")
            waits.append(1000 * (time.perf_counter() - start))
            await asyncio.sleep(1)
        await backup
    print(
        f"  {len(waits)} moves and undos meanwhile: median {statistics.median(waits):.0f} ms, most {max(waits):.0f} ms"
    )


async def _timed(home, address, *arguments):
    start, peak, env = time.perf_counter(), 0, environment(home, SHOUTAN_DATABASE_URL=address)
    quiet = dict.fromkeys(("stdout", "stderr"), asyncio.subprocess.DEVNULL)
    process = await asyncio.create_subprocess_exec(*SHOUTAN, *arguments, env=env, cwd=home, **quiet)
    while process.returncode is None:
        with suppress(psutil.Error):
            peak = max(peak, psutil.Process(process.pid).memory_info().rss)
        await asyncio.sleep(0.1)
    assert process.returncode == 0, arguments
    print(f"{arguments[0]} on {address.partition(':')[0]}: {time.perf_counter() - start:.1f} s, {peak / 1e6:.0f} MB")


if __name__ == "__main__":
    main()

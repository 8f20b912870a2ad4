"""A real `shoutan serve` under a crowd, behind a Bot API stand-in that keeps to 30 messages a second.

Messages arrive at random moments. Times run from a message to its board. GAMES is a file of games in JSON lines.
"""

import asyncio
import itertools
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import click
import numpy as np
import psutil

from benchmarks.common import EXISTING
from benchmarks.crowd import LEVELS, Crowd, real_games, spread
from board.records.write import write_sgf
from tests.support.postgres import postgres_server
from tests.support.process import Server
from tests.support.telegram import bot_api
from tests.support.webhook import replicas


async def every(gap, action):
    """By the clock, so that a slow server gets no less."""
    due = time.perf_counter()
    while True:
        due += gap()
        await asyncio.sleep(due - time.perf_counter())
        action()


def flooder(crowd):
    """Each call is one more message: the costliest that there are, in turn."""
    person = crowd.api.person()
    person.post("/new 19 black max")
    points = (f"{column}{row}" for column in "CEGJLNPR" for row in range(2, 19, 2))
    texts, games = itertools.cycle(("", "/hint", "/life", None, "/help", "/score")), itertools.cycle(crowd.games[::-1])

    def send():
        if (text := next(texts)) is None:
            person.send_file(write_sgf(next(games)))
        else:
            person.post(text or next(points, "/undo"))

    return send


async def measure(games, count, rate, seconds, review_every, stored, flood, levels, postgres):
    async with AsyncExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        api = await stack.enter_async_context(bot_api())
        api.ceiling, crowd = 30, Crowd(api, games, count, asyncio.get_running_loop().call_later, levels)
        address = stack.enter_context(postgres_server()).fresh() if postgres else f"sqlite:///{home}/shoutan.sqlite3"
        await crowd.store_games(address, stored)
        if postgres:
            servers = sum(await stack.enter_async_context(replicas(api, home, address, 2, 1)), [])  # noqa: RUF017
        else:
            servers = [await stack.enter_async_context(Server(api, home))]
            await servers[0].ready()
        processes = [psutil.Process(server.process.pid) for server in servers]
        click.echo(f"process {processes[0].pid}", err=True)
        start, memory, cpu = time.perf_counter(), [], sum(sum(one.cpu_times()[:2]) for one in processes)
        sampling = asyncio.create_task(
            every(lambda: 1, lambda: memory.append(max(one.memory_info().rss for one in processes) / 1e6))
        )
        sources = [
            every(lambda: crowd.random.expovariate(rate), crowd.prod),
            every(lambda: review_every, crowd.ask_for_review),
        ]
        sources += [every(lambda: 1 / flood, flooder(crowd))] if flood else []
        sources = list(map(asyncio.create_task, sources))
        for done in (await asyncio.wait(sources, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION))[0]:
            done.result()
        cpu = sum(sum(one.cpu_times()[:2]) for one in processes) - cpu
        for source in sources:
            source.cancel()
        patience = time.perf_counter() + 60 + count / 15
        while (len(crowd.idle) < count or len(crowd.reviews) < crowd.reviews_asked) and time.perf_counter() < patience:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        sampling.cancel()
        report(crowd, start, seconds, memory, cpu)
        print(f"games that differ from what was sent and shown: {len(await crowd.wrong_games(address))} of {count}")
        print(f"errors logged: {sum(one.log.read_text().count(chr(34) + 'error' + chr(34)) for one in servers)}")


def report(crowd, start, seconds, memory, cpu):
    api, (when, took) = crowd.api, np.array(crowd.times).T
    print(f"moves: {spread(took)}; {(when < start + seconds).sum() / seconds:.1f} answered a second")
    print(f"the last after {when.max() - start:.0f} s; never answered: {len(crowd.players) - len(crowd.idle)}")
    for part, megabytes in enumerate(np.array_split(memory[:seconds], 6)):
        within = took[(when - start) // (seconds / 6) == part]
        print(f"  sixth {part + 1}: p95 {1000 * np.percentile(within, 95):,.0f} ms, memory {megabytes.mean():.0f} MB")
    print(f"most memory {max(memory):.0f} MB; {cpu / seconds:.2f} cores")
    if crowd.reviews:
        print(f"reviews: {spread(crowd.reviews)} of {crowd.reviews_asked} asked; {crowd.reviews_failed} failed")
    print(f"{len(api.sent_at):,} messages, {crowd.remarks:,} of them remarks and progress; {api.refusals} got a 429")
    told = sum(player.told_busy for player in crowd.players)
    print(f"told that it is busy: {told} players; other replies: {dict(crowd.others)}")


@click.command(help=__doc__)
@click.argument("games", type=EXISTING)
@click.option("--players", default=500, show_default=True)
@click.option("--rate", default=25.0, show_default=True, help="Messages a second.")
@click.option("--seconds", default=1800, show_default=True)
@click.option("--review-every", default=10.0, show_default=True, help="Seconds.")
@click.option("--stored", default=100_000, show_default=True, help="Finished games in the database.")
@click.option("--flood", default=0.0, help="Messages a second from one more person.")
@click.option("--levels", default=" ".join(LEVELS), show_default=True)
@click.option("--postgres", is_flag=True, help="Two servers behind a webhook and a worker, in place of SQLite.")
def main(games, players, rate, seconds, review_every, stored, flood, levels, postgres):
    asyncio.run(
        measure(real_games(games), players, rate, seconds, review_every, stored, flood, levels.split(), postgres)
    )


if __name__ == "__main__":
    main()

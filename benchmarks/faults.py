"""Plays thousands of moves while processes are killed and Telegram, the database, the engine and the model fail.

Afterwards it compares every stored game with what its players sent. GAMES is a file of games in JSON lines.
"""

import asyncio
import itertools
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, closing
from pathlib import Path
from random import Random

import click
from sqlalchemy import select

from benchmarks.common import EXISTING
from benchmarks.crowd import Crowd, real_games
from benchmarks.load import every
from bot.store import tables
from bot.store.database import open_database
from bot.tasks import cancel
from tests.support import faulty
from tests.support.database import sql
from tests.support.model import fails, garbles, model_server, stalls
from tests.support.postgres import postgres_server
from tests.support.process import Server
from tests.support.telegram import ApiError, bot_api
from tests.support.webhook import replicas

_OUTAGE = 8  # seconds


class Table:
    """Two people in a basic group, who replay a real game and wait for no board."""

    def __init__(self, api, game):
        self.group, self.script, self.sent = api.group("group"), [str(move.at) for move in game.moves], 0
        self.people = [api.person(name, chat=self.group) for name in ("Ann", "Bob")]
        self.people[0].post("/new 19 japanese")
        self.people[1].post("/join")

    def act(self):
        if self.sent < len(self.script):
            self.people[self.sent % 2].post(f"/play {self.script[self.sent]}")
            self.sent += 1


class Storm:
    def __init__(self, api):
        self.api, self.random, self.seen, self.raging = api, Random(1), Counter(), True
        api.weather = self.weather

    async def weather(self, method, perform):
        """A call that times out or gets a 504 has been carried out all the same."""
        fault = self.random.choices(("", "429", "502", "504", "timeout"), (940, 20, 25, 13, 2))[0] * self.raging
        self.seen[fault] += 1
        if fault == "429":
            raise ApiError(429, "Too Many Requests: retry after 1", retry_after=1)
        if fault == "502":
            raise ApiError(502, "Bad Gateway")
        result = await perform()
        if fault == "timeout":
            await asyncio.sleep(60)
        if fault:
            raise ApiError(504, "Gateway Timeout")
        return result

    def repeat_some(self):
        push = self.api.push

        def again(update):
            if update not in self.api.updates:  # or it would be no repeat, but an update out of turn
                self.seen["repeated update"] += 1
                (self.api.updates.append if self.api.webhook else self.api.repeat)(update)

        def push_twice(**update):
            made = push(**update)
            if self.raging and self.random.random() < 0.03:
                asyncio.get_running_loop().call_later(self.random.uniform(0, 3), again, made)
            return made

        self.api.push = push_twice


async def outages(storm, servers, model, database):
    async def engine():
        for server in servers:
            (server.home / faulty.ENGINE_DOWN).touch()
        try:
            await asyncio.sleep(_OUTAGE)
        finally:
            for server in servers:
                (server.home / faulty.ENGINE_DOWN).unlink()

    async def language_model():
        usual, model.usual = model.usual, storm.random.choice((stalls, garbles, fails(500)))
        await asyncio.sleep(_OUTAGE)
        model.usual = usual

    for outage in itertools.cycle((database, engine, language_model)):
        await asyncio.sleep(15)
        if not storm.raging:
            return
        storm.seen[f"{outage.__name__} outage"] += 1
        await outage()


async def keep_running(server):
    """As systemd would."""
    while True:
        await server.process.wait()
        await server.start()


async def measure(games, kills, postgres):
    async with AsyncExitStack() as stack:
        enter, home = stack.enter_async_context, Path(stack.enter_context(tempfile.TemporaryDirectory()))
        api, model = await enter(bot_api()), await enter(model_server())
        crowd = Crowd(api, games, 150, asyncio.get_running_loop().call_later)
        settings = {"SHOUTAN_MODEL": "any", "OPENAI_BASE_URL": model.url}
        if postgres:
            server = stack.enter_context(postgres_server())
            servers = [
                *itertools.chain(
                    *await enter(replicas(api, home, address := server.fresh(), 2, 1, faulty.COMMAND, **settings))
                )
            ]
        else:
            servers, address = (
                [await enter(Server(api, home, (*faulty.COMMAND, "serve"), **settings))],
                f"sqlite:///{home}/shoutan.sqlite3",
            )

        async def database():
            if postgres:
                await asyncio.to_thread(server.stop, crash=True)
                await asyncio.sleep(_OUTAGE)
                return await asyncio.to_thread(server.start)
            with closing(sqlite3.connect(home / "shoutan.sqlite3", 60, check_same_thread=False)) as intruder:
                await asyncio.to_thread(intruder.execute, "BEGIN EXCLUSIVE")
                return await asyncio.sleep(_OUTAGE)

        storm, groups, blocked = Storm(api), [Table(api, game) for game in games[:30]], []
        storm.repeat_some()
        random, start = storm.random, time.perf_counter()
        stack.push_async_callback(cancel, [asyncio.create_task(keep_running(one)) for one in servers])
        failing = asyncio.create_task(outages(storm, servers, model, database))
        sources = [
            every(lambda: random.expovariate(7), crowd.prod),
            every(lambda: random.expovariate(3), lambda: random.choice(groups).act()),
            every(lambda: 40, crowd.ask_for_review),
        ]
        sources = list(map(asyncio.create_task, sources))
        for kill in range(kills):
            victim = random.choice(servers)
            while not victim.log.read_text().rpartition("Connected to Telegram")[2].count('"Ready."'):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            await asyncio.sleep(random.uniform(0, 4))
            victim.kill()
            with victim.log.open("a") as log:
                log.write("Connected to Telegram before it was killed\n")
            if kill % 7 == 3:
                api.migrate(groups[kill // 7 % len(groups)].group)
                storm.seen["migrated group"] += 1
            if kill % 10 == 5:
                blocked.append(player := crowd.players[kill % len(crowd.players)])
                api.blocked.add(player.person.chat["id"])
        for source in sources:
            source.cancel()
        storm.raging = False
        await failing
        await verdict(crowd, groups, blocked, address)
        del storm.seen[""]
        print(
            f"{kills} kills in {time.perf_counter() - start:.0f} s; {len(blocked)} users blocked it; {dict(storm.seen)}"
        )
        print(f"{len(model.requests)} calls to the model; other replies and repeats: {dict(crowd.others)}")
        errors = Counter(line.partition('"message": ')[2][:60] for one in servers for line in one.errors().splitlines())
        print(f"errors logged: {dict(errors)}")


async def verdict(crowd, groups, blocked, address):
    async with open_database(address) as database:
        for _ in range(120):
            await asyncio.sleep(1)
            left = await sql(database, select(tables.inbox.c.id).where(tables.inbox.c.chat.is_not(None)))
            waiting = [one for one in crowd.players if one.waiting and one not in blocked]
            if not (left or waiting or crowd.api.updates):
                break
        stored = {row.chat: row.moves.split() for row in await sql(database, select(tables.games.c["chat", "moves"]))}
    wrong = [table for table in groups if stored.get(table.people[0].key) != table.script[: table.sent]]
    print(f"groups: {sum(table.sent for table in groups):,} moves sent; {len(wrong)} of {len(groups)} games differ")
    for table in wrong:
        print(f"  {table.group}: sent {table.script[: table.sent]}, stored {stored.get(table.people[0].key)}")
    wrong = len(await crowd.wrong_games(address))
    print(
        f"against the bot: {len(crowd.times):,} moves answered; {wrong} of {len(crowd.players)} players' games differ"
    )
    print(f"never answered: {len(waiting)}; left in the inbox: {len(left)}", flush=True)
    for _ in range(720):  # a review that was cut short four times waits ten minutes
        await asyncio.sleep(len(crowd.reviews) < crowd.reviews_asked)
    print(
        f"reviews: {crowd.reviews_asked} asked, {len(crowd.reviews)} answered, {crowd.reviews_failed} with an apology"
    )


@click.command(help=__doc__)
@click.argument("games", type=EXISTING)
@click.option("--kills", default=100, show_default=True)
@click.option("--postgres", is_flag=True, help="Two servers behind a webhook and a worker, in place of SQLite.")
def main(games, kills, postgres):
    asyncio.run(measure(real_games(games), kills, postgres))


if __name__ == "__main__":
    main()

"""Databases that releases saved, and a real server to make them with and go on from them."""

import asyncio
import itertools
import json
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

import aiohttp
from sqlalchemy import NullPool, select
from sqlalchemy.ext.asyncio import create_async_engine

from board.puzzles.play import solution
from bot.kept import Practice
from bot.store import tables
from bot.store.backups.access import Place
from bot.store.rows import read_game
from tests.support.telegram import Person, Sent
from tests.web.support import Site

DATA = Path(__file__).parents[1] / "data"
DUMPS = sorted(DATA.glob("*.sql"))  # beside each is a `.json` of its people, and of the messages on their screens
COOKIE = "5a" * 32


def unpack(dump, file):
    """As its release left it. Returns its address."""
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(dump.read_text("utf-8"))
        connection.execute("PRAGMA journal_mode = WAL")
    return f"sqlite:///{file}"


def people_of(dump, api):
    """By name, each with the message that they `last` saw."""
    people, api._ids = {}, itertools.count(1_000_000)  # past the updates that the database remembers
    for name, saved in json.loads(dump.with_suffix(".json").read_text("utf-8")).items():
        person = people[name] = Person(api, saved["user"], saved["chat"], saved["topic"])
        person.last = Sent(**saved["last"])
        person.last.photo = b"picture" if person.last.photo else None
        api.messages[person.chat["id"], person.last.id] = person.last
    return people


async def rows(address, table, *where):
    return await _select(create_async_engine(Place.at(address).url, poolclass=NullPool), table, *where)


async def _select(database, table, *where):
    async with database.connect() as connection:
        return (await connection.execute(select(table).where(*where).order_by(*table.primary_key))).all()


async def everything(address):
    return {table.name: set(await rows(address, table)) for table in tables.metadata.sorted_tables}


async def until(condition):
    async with asyncio.timeout(120):
        while not await condition():  # noqa: ASYNC110 (another process makes it true)
            await asyncio.sleep(0.03)


class Running(Site):
    """`shoutan serve`, and a look into its database."""

    def __init__(self, api, home, address, **settings):
        super().__init__(api, home, SHOUTAN_DATABASE_URL=address, **settings)
        self.address, self.database = address, create_async_engine(Place.at(address).url)

    async def __aexit__(self, *_):
        await super().__aexit__()
        await self.database.dispose()

    async def owed(self):
        return await _select(self.database, tables.inbox, tables.inbox.c.message.is_not(None))

    async def settled(self):
        async def idle():
            assert self.process.returncode is None, self.log.read_text()
            return not (self.api.updates or await self.owed() or await self.jobs() or await self.owed())

        await until(idle)

    async def jobs(self):
        return await _select(self.database, tables.jobs)

    async def heard(self, person):
        await self.settled()
        return self.collect(person)

    def collect(self, person):
        """What the bot has sent to the chat since this was last asked."""
        queue = self.api.outputs[person.chat["id"], person.topic]
        if sent := [queue.get_nowait() for _ in range(queue.qsize())]:
            person.last = sent[-1]
        return sent

    async def say(self, person, *texts):
        for text in texts:
            person.post(text)
            assert await self.heard(person), f"no answer to {text}"
        return person.last

    async def tap(self, person, data, sent=None):
        """The button whose data holds this, since labels get reworded."""
        sent = sent or person.last
        person.press(sent, None, next(found for found in sent.buttons.values() if data in found))
        assert await self.heard(person), f"no answer to {data}"
        return person.last

    async def post(self, text):
        """From the page."""
        post = {"key": secrets.token_hex(8), "text": text}
        async with aiohttp.request("POST", f"{self.url}api/messages", json=post, cookies={"shoutan": COOKIE}) as answer:
            assert answer.status == 202

    async def game(self, chat):
        """The newest of the chat whose name starts so."""
        found = await _select(self.database, tables.games, tables.games.c.chat.startswith(chat))
        return read_game(found[-1])

    async def practice(self, person):
        (row,) = await _select(self.database, tables.practices, tables.practices.c.person == person.key)
        return Practice.model_validate_json(row.body)

    async def solve(self, person):
        while not (attempt := (await self.practice(person)).open[-1]).over:
            await self.say(person, str(solution(attempt.posed.puzzle, attempt.moves)[0].at))

import asyncio
import logging
from functools import partial
from types import SimpleNamespace

import pytest

from board.values import parse_vertex
from bot.allowed import Allowed
from bot.channels.telegram.channel import connect
from bot.conversation.turn import Services
from bot.fairness import Turns
from bot.inbox import Inbox
from bot.links import fetch_game
from bot.model import open_desk
from bot.peers.alone import Peers
from bot.peers.pace import Pace
from bot.settings import Settings
from bot.store.agent_store import AgentStore
from bot.store.database import open_database
from bot.store.inbox_store import InboxStore
from bot.store.rows import game_row
from bot.store.store import Store
from bot.store.tables import games
from bot.store.upsert import put
from engine.errors import EngineError
from engine.levels.player import Player
from tests.support.telegram import TOKEN, bot_api


class Interruptible:
    """The real engine, which a test can break, or hold up for one size of board."""

    def __init__(self, engine):
        self.engine, self.broken, self.held_size, self.released = engine, False, None, asyncio.Event()
        self.holding = asyncio.Event()

    async def analyze(self, position, *arguments, **options):
        if self.broken:
            raise self.broken if isinstance(self.broken, Exception) else EngineError("The engine is down.")
        if position.size == self.held_size:
            self.holding.set()
            await self.released.wait()
        return await self.engine.analyze(position, *arguments, **options)


@pytest.fixture
async def api():
    async with bot_api() as api:
        yield api
        assert api.violations == []


@pytest.fixture
def model():
    """No language model, unless a test module overrides this."""


@pytest.fixture
def allowed():
    return Allowed()


@pytest.fixture
async def bot(api, engine, model, allowed, tmp_path, caplog, monkeypatch):
    """The whole bot in this process: python-telegram-bot over HTTP, SQLite and the real engine."""
    engine = Interruptible(engine)
    monkeypatch.setattr("bot.jobs.runner._ENGINE_PAUSES", (0.01,))
    settings = Settings.model_construct(home=tmp_path, **(model.settings if model else {}))
    async with (
        open_database(settings.database()) as database,
        open_desk(settings, records := AgentStore(database)) as desk,
        connect(TOKEN, api.url, Pace(1_000)) as telegram,
    ):
        store = Store(database)
        player = Player(engine, seed=1)
        services = Services(engine, player, desk, store, records, partial(fetch_game, api.url))
        inbox = Inbox(database, Peers(), services, Turns(), telegram, allowed)
        polling = asyncio.create_task(telegram.run(inbox))

        async def game(person):
            return (await store.load(person.key, ""))[1]

        async def arrange(person, moves):
            """Put these moves in the person's current game."""
            await inbox.drained()
            arranged = (await game(person)).changed(moves=tuple(map(parse_vertex, moves.split())))
            await database.run(lambda connection: put(connection, games, game_row(arranged) | {"chat": person.key}))

        bot = SimpleNamespace(
            unfinished=InboxStore(database, 0).unfinished,
            database=database,
            services=services,
            records=records,
            desk=desk,
            arrange=arrange,
            store=store,
            inbox=inbox,
            engine=engine,
            player=player,
            game=game,
            errors_expected=False,
        )
        async with inbox:
            yield bot
        polling.cancel()
        await asyncio.wait([polling])
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == bot.errors_expected, errors


@pytest.fixture
def ann(api, bot):
    return api.person("Ann")


@pytest.fixture
async def club(api, bot):
    """Ann (Black) and Bob (White) have started a 5x5 game in a group, and Eve looks on."""
    group = api.group()
    ann, bob, eve = (api.person(name, chat=group) for name in ("Ann", "Bob", "Eve"))
    board = await bob.tap(await ann.say("/new 5 komi 0.5"), "Join the game")

    async def play(moves):
        for move in moves.split():
            mover = (ann, bob)[len((await bot.game(ann)).moves) % 2]
            board = await mover.say(f"/play {move}")
        return board

    return SimpleNamespace(ann=ann, bob=bob, eve=eve, board=board, play=play)

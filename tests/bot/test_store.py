import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from agents.runtime.catalogue import Language
from agents.runtime.traces import Trace
from board.pictures.diagram import Diagram
from board.rules import Rules
from board.scoring import Result
from board.values import BLACK, PASS, WHITE, ByColor, Point
from bot.errors import SetupError
from bot.game import Game, Phase, Seat, Table
from bot.kept import Focus
from bot.messages import Incoming, Person, Reply
from bot.profile import Profile
from bot.store.database import open_database
from bot.store.store import Changes, Store
from bot.store.tables import metadata
from engine.levels.auto import AutoLevel
from engine.levels.level import MAX, Level

A1 = Point(0, 0)
TABLE = Table(2, ("undo", WHITE), frozenset(), frozenset([A1]), (A1,), frozenset([BLACK]))
GAME = Game(
    1,
    9,
    Rules.JAPANESE,
    2,
    0.5,
    ByColor(None, Seat("t:1", "小梅")),
    MAX,
    True,
    (A1, PASS),
    Phase.OVER,
    Result(WHITE, 2.5),
    TABLE,
)
NEW = Profile("t:1")


def message(key):
    return Incoming(key=key, chat="t:1", sender=Person(id="t:1", name="Ann"), text="d4")


@pytest.fixture
async def database(tmp_path):
    async with open_database(f"sqlite:///{tmp_path}/test.sqlite3") as database:
        yield database


async def test_the_migrations_build_the_schema_that_the_code_uses(database):
    async with database.connect() as connection:
        assert (
            await connection.run_sync(lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)) == []
        )


async def test_what_is_committed_reads_back_whole(database):
    store = Store(database)
    profile = Profile("t:1", Language.ZH, True, 19, Rules.JAPANESE, MAX, AutoLevel(Level.parse("3k"), -2), False, True)
    reply = Reply(text="hi", diagram=replace(Diagram.of(GAME.position), ghost=(BLACK, A1)).lettered([A1]))
    (entry,) = await store.receive([message("a"), message("a")])
    await store.commit(entry, Changes((NEW, profile), [GAME]), [reply], Trace("t"))
    assert await store.load("t:1", "t:1") == (profile, GAME, Focus(chat="t:1", person="t:1"))
    assert await store.unfinished() == [replace(entry, replies=[reply])]


async def test_a_commit_is_all_or_nothing_and_happens_once(database):
    store = Store(database)
    (entry,) = await store.receive([message("a")])
    with pytest.raises(Exception, match="NOT NULL"):
        await store.commit(entry, Changes((NEW, NEW), [GAME, replace(GAME, number=2, komi=None)]), [], Trace("t"))
    assert (await store.games("t:1", 9), await store.unfinished()) == ([], [entry])
    await store.commit(entry, Changes((NEW, NEW), [GAME]), [], Trace("t"))
    await store.commit(entry, Changes((NEW, NEW), [replace(GAME, moves=())]), [], Trace("t"))
    assert (await store.games("t:1", 9), await store.unfinished(), await store.receive([message("a")])) == (
        [GAME],
        [],
        [],
    )


async def test_changes_to_one_profile_from_two_chats_both_stand(database):
    store = Store(database)
    one, other = await store.receive([message("a"), message("b")])
    await store.commit(one, Changes((NEW, replace(NEW, size=19)), []), [], Trace("t"))
    await store.commit(other, Changes((NEW, replace(NEW, confirm=True)), []), [], Trace("t"))
    assert (await store.load("", "t:1"))[0] == replace(NEW, size=19, confirm=True)


async def test_a_database_from_a_newer_release_is_left_alone(database, tmp_path):
    with closing(sqlite3.connect(tmp_path / "test.sqlite3")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SetupError, match="newer Shoutan"):
        async with open_database(f"sqlite:///{tmp_path}/test.sqlite3"):
            pass

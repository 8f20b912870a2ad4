"""`shoutan backup`, `restore` and `move-to-postgres`, on both databases."""

import asyncio
import os
import sqlite3
import stat
from contextlib import closing
from datetime import datetime

import pytest
from click.testing import CliRunner
from sqlalchemy import text

from bot.cli import shoutan
from bot.errors import SetupError
from bot.store import tables
from bot.store.backups import copying
from bot.store.backups.access import Place, reading, writing
from bot.store.backups.saving import save
from bot.store.database import open_database
from tests.saved.support import DUMPS, Running, everything, rows, unpack, until
from tests.support.database import sql
from tests.support.process import SHOUTAN, environment, run
from tests.support.telegram import bot_api

KINDS = ["sqlite", "postgres"]


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs in this process, for speed. A refusal is raised as the SetupError that `main` would print."""
    monkeypatch.chdir(tmp_path)

    async def invoke(address, *arguments):
        settings = {"SHOUTAN_HOME": str(tmp_path), "SHOUTAN_DATABASE_URL": address}
        words = list(map(str, arguments))
        return await asyncio.to_thread(CliRunner().invoke, shoutan, words, env=settings, catch_exceptions=False)

    return invoke


@pytest.fixture
def empty(request, tmp_path):
    def make(kind, name="target"):
        return request.getfixturevalue("postgres").fresh() if kind == "postgres" else f"sqlite:///{tmp_path / name}"

    return make


@pytest.fixture
async def rich(tmp_path):
    """The installation in SHOUTAN_HOME."""
    async with open_database(address := unpack(DUMPS[-1], tmp_path / "shoutan.sqlite3")):
        return address


def change(address, statement, *values):
    with closing(sqlite3.connect(Place.at(address).file)) as connection, connection:
        connection.execute(statement, values)


def key_row(key):
    return tables.inbox.insert().values(key=key, received=datetime(2027, 1, 1))


@pytest.mark.parametrize("kind", KINDS)
async def test_every_value_survives_a_restore_and_a_backup(command, rich, empty, kind, tmp_path):
    first = (await command(rich, "backup")).stdout.strip()
    await command(target := empty(kind), "restore", first)
    await command(target, "backup", "second")
    assert await everything(rich) == await everything(target) == await everything("sqlite:///second")
    assert stat.S_IMODE((tmp_path / "second").stat().st_mode) == 0o600
    assert {path.name for path in tmp_path.iterdir()} - {"target"} == {"shoutan.sqlite3", first, "second"}


@pytest.mark.parametrize("kind", KINDS)
async def test_a_game_goes_on_from_a_backup_of_a_running_bot(network_file, empty, kind, tmp_path):
    def operator(address, *arguments):
        return asyncio.to_thread(run, tmp_path, *arguments, SHOUTAN_DATABASE_URL=address)

    live, restored = empty(kind, "live"), empty(kind, "restored")
    async with bot_api() as api:
        ann = api.person()
        async with Running(api, tmp_path, live) as bot:
            await bot.say(ann, "/new 19 5d", "A1")
            assert (await operator(live, "backup", "saved")).stdout == "saved\n"
            await bot.say(ann, "T1")
            await bot.database.dispose()  # the test's own connection
            assert "is in use" in (await operator(live, "restore", "saved", "--replace")).stderr
            if kind == "sqlite":
                refused = await operator(empty("postgres"), "move-to-postgres", "live")
                assert (refused.returncode, "is in use" in refused.stderr) == (1, True)
            await bot.say(ann, "T19")
        assert (await operator(restored, "restore", "saved")).returncode == 0
        async with Running(api, tmp_path, restored) as bot:
            await bot.say(ann, "A19")
            assert list(map(str, (await bot.game(ann.key)).moves[::2])) == ["A1", "A19"]


@pytest.mark.parametrize("kind", KINDS)
async def test_a_backup_is_of_one_moment_and_holds_up_no_writer(empty, kind, tmp_path):
    async with open_database(address := empty(kind)) as live:
        await sql(live, key_row("before"))
        async with reading(Place.at(address)) as source:
            await sql(live, key_row("during"))
            await save(source, tmp_path / "saved")
    assert [row.key for row in await rows(f"sqlite:///{tmp_path}/saved", tables.inbox)] == ["before"]


@pytest.mark.parametrize("kind", KINDS)
async def test_an_older_schema_is_saved_as_it_is_and_migrated_on_the_way_back(command, empty, kind, tmp_path):
    async with writing(Place.at(old := empty(kind, "old"))) as database:
        await database.upgrade("0001")
        await database.connection.execute(text("INSERT INTO chats (id, current_game) VALUES ('t:1', 3)"))
    await command(old, "backup", "saved")
    await command(target := empty(kind), "restore", "saved")
    assert [row.current_game for row in await rows(target, tables.chats)] == [3]
    for untouched in (old, "sqlite:///saved"):
        async with reading(Place.at(untouched)) as database:
            assert database.revision == "0001"


async def test_nothing_is_overwritten_by_accident(command, rich, tmp_path):
    (notes := tmp_path / "notes").write_text("mine")
    for arguments, cause in [
        (["notes"], "add --overwrite"),
        (["shoutan.sqlite3", "--overwrite"], "a database in use"),
        (["nowhere/saved"], "Cannot write nowhere/saved: No such file"),
    ]:
        with pytest.raises(SetupError, match=cause):
            await command(rich, "backup", *arguments)
    assert notes.read_text() == "mine"
    await command(rich, "backup", "notes", "--overwrite")
    assert await everything("sqlite:///notes") == await everything(rich)


async def test_a_backup_that_fails_leaves_the_last_one_and_nothing_else(command, rich, tmp_path):
    await command(rich, "backup", "saved")
    before = (tmp_path / "saved").read_bytes()
    change(rich, "UPDATE transcripts SET written = 'never'")
    with pytest.raises(SetupError, match="Cannot copy the table transcripts"):
        await command(rich, "backup", "saved", "--overwrite")
    assert (tmp_path / "saved").read_bytes() == before
    assert {path.name for path in tmp_path.iterdir()} == {"saved", "shoutan.sqlite3"}


async def test_a_missing_database_is_not_backed_up_as_an_empty_one(command, postgres_url, tmp_path):
    for address, cause in [("", "There is no database"), (postgres_url, "holds no Shoutan"), ("mysql://", "look like")]:
        with pytest.raises(SetupError, match=cause):
            await command(address, "backup")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("kind", KINDS)
async def test_replacing_must_be_asked_for_and_keeps_what_was_there(command, rich, empty, kind, tmp_path):
    async with open_database(target := empty(kind)) as database:
        await sql(database, key_row("earlier"))
    before = await everything(target)
    with pytest.raises(SetupError, match=r"not empty .*1 in inbox.*--replace"):
        await command(target, "restore", "shoutan.sqlite3")
    await command(target, "restore", "shoutan.sqlite3", "--replace")
    (aside,) = tmp_path.glob("before-restore-*")
    assert (await everything(target), await everything(f"sqlite:///{aside}")) == (await everything(rich), before)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "holds no Shoutan database"),
        (lambda data: b"(;GM[1])" * 100, "not a database"),
        (lambda data: data[: len(data) // 2], "malformed|damaged"),
        (lambda data: data[:-8192] + bytes(8192), "damaged"),
    ],
)
async def test_a_spoilt_backup_is_refused(command, rich, empty, spoil, cause, tmp_path):
    await command(rich, "backup", file := tmp_path / "saved")
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(SetupError, match=cause):
        await command(empty("sqlite"), "restore", file)
    assert not (tmp_path / "target").exists()


async def test_a_newer_backup_and_the_database_itself_are_refused(command, rich, empty):
    with pytest.raises(SetupError, match="the database itself"):
        await command(rich, "restore", "shoutan.sqlite3", "--replace")
    change(rich, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SetupError, match="newer Shoutan"):
        await command(empty("sqlite"), "restore", "shoutan.sqlite3")


async def test_a_move_mends_nul_carries_sequences_on_and_happens_once(command, rich, postgres, postgres_url):
    change(rich, "UPDATE games SET black_name = ? WHERE black_name = '小梅'", "小\0梅")
    report = (await command(postgres_url, "move-to-postgres")).stderr
    assert ("1 of games.black_name" in report, postgres.password in report) == (True, False)
    assert "小\ufffd梅" in [row.black_name for row in await rows(postgres_url, tables.games)]
    async with open_database(postgres_url) as database:
        ((newest,),) = await sql(database, key_row("next").returning(tables.inbox.c.id))
    assert newest == (await rows(rich, tables.inbox))[-1].id + 1
    with pytest.raises(SetupError, match="not empty"):
        await command(postgres_url, "move-to-postgres")
    with pytest.raises(SetupError, match="Set SHOUTAN_DATABASE_URL"):
        await command("", "move-to-postgres")


async def test_a_move_that_fails_leaves_the_target_as_it_was(command, rich, postgres_url):
    change(rich, "UPDATE transcripts SET place = ?", 2**40)
    with pytest.raises(SetupError, match=r"table transcripts: .*out of int32 range"):
        await command(postgres_url, "move-to-postgres")
    async with writing(Place.at(postgres_url)) as target:
        assert target.revision is None


async def test_rows_that_do_not_arrive_are_noticed(command, rich, empty, monkeypatch):
    monkeypatch.setattr(copying, "_BATCH", 3)
    async with open_database(target := empty("sqlite")):
        pass
    change(target, "CREATE TRIGGER lose BEFORE INSERT ON games WHEN new.size = 13 BEGIN SELECT RAISE(IGNORE); END")
    with pytest.raises(SetupError, match="wrong number of rows in games"):
        await command(target, "restore", "shoutan.sqlite3")
    assert await rows(target, tables.profiles) == []


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
async def test_a_backup_that_is_stopped_leaves_nothing(postgres_url, tmp_path):
    async with open_database(postgres_url):
        pass
    async with reading(Place.at(postgres_url)) as blocker:
        connection = blocker.connection
        await connection.execute(text("LOCK games"))  # at which the backup waits
        env = environment(tmp_path, SHOUTAN_DATABASE_URL=postgres_url)
        process = await asyncio.create_subprocess_exec(*SHOUTAN, "backup", env=env, cwd=tmp_path)
        await until(lambda: connection.scalar(text("SELECT count(*) FROM pg_locks WHERE NOT granted")))
        assert len(list(tmp_path.iterdir())) == 1
        process.terminate()
        assert await process.wait() == 1
    assert list(tmp_path.iterdir()) == []

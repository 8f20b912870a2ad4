"""Every database that a release has saved opens with today's code, and its people go on where they were."""

import json
import sqlite3
from contextlib import closing

import pytest
from pydantic import TypeAdapter

from agents.runtime.memory import Memory
from agents.runtime.traces import Step
from bot.game import Phase, Table
from bot.kept import Study
from bot.messages import Incoming, Reply
from bot.store import tables
from bot.store.database import open_database
from bot.store.kept import TABLES
from bot.store.rows import read_game, read_profile
from bot.store.transcripts import Line
from tests.saved.support import DUMPS, Running, everything, people_of, rows, unpack
from tests.support.database import schema_faults
from tests.support.process import run
from tests.support.telegram import bot_api

JSON_COLUMNS = {f"{table.name}.body": kind for kind, table in TABLES.items()} | {
    "games.table_state": Table,
    "inbox.message": Incoming,
    "inbox.replies": list[Reply],
    "memories.memory": Memory,
    "profiles.names": list[str],
    "releases.shares": dict[int, int],
    "traces.steps": list[Step],
    "transcripts.body": Line,
}

pytestmark = pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)


def fields(value, path=()):
    """The path of every key, through nested JSON."""
    if isinstance(value, list):
        return {found for one in value for found in fields(one, path)}
    if isinstance(value, dict):
        return {found for key, one in value.items() for found in {(*path, key)} | fields(one, (*path, key))}
    return set()


async def test_it_migrates_to_todays_schema_and_every_row_reads_whole(dump, tmp_path):
    address = unpack(dump, file := tmp_path / "saved.sqlite3")
    with closing(sqlite3.connect(file)) as saved:
        names = [name for (name,) in saved.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        before = {name: saved.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in names}
    async with open_database(address) as database:
        assert await schema_faults(database) == []
    found = await everything(address)
    assert [name for name in found if len(found[name]) < before.get(name, 0)] == []
    assert {read_game(row).phase for row in found["games"] if read_game(row).position} == set(Phase)
    assert ("kuro",) in [read_profile(row).names for row in found["profiles"]]
    adapters = {column: TypeAdapter(kind) for column, kind in JSON_COLUMNS.items()}
    for name, table in found.items():
        for column, value in (cell for row in table for cell in row._mapping.items()):
            if isinstance(value, str) and value.startswith(("{", "[")):
                adapter = adapters[f"{name}.{column}"]
                again = adapter.dump_python(adapter.validate_json(value), mode="json")
                assert fields(json.loads(value)) - fields(again) == set(), f"{name}.{column} would lose these"


@pytest.fixture(params=["opened in place", "moved to PostgreSQL"])
def address(request, dump, tmp_path):
    address = unpack(dump, tmp_path / "shoutan.sqlite3")
    if "PostgreSQL" in request.param:
        address = request.getfixturevalue("postgres_url")
        moved = run(tmp_path, "move-to-postgres", SHOUTAN_DATABASE_URL=address)
        assert moved.returncode == 0, moved.stderr
    return address


async def test_its_people_go_on(dump, address, network_file, tmp_path):
    async with bot_api() as api:
        people = people_of(dump, api)
        async with Running(api, tmp_path, address) as bot:
            for check in (what_was_owed_arrives, games_go_on, groups_go_on, studies_go_on):
                await check(bot, people)
    assert api.violations == []
    assert "Traceback" not in bot.log.read_text()


async def what_was_owed_arrives(bot, people):
    sent = await bot.heard(people["owed"])
    assert [one.document[0] for one in sent if one.document] == ["shoutan-data.json"]
    assert len((await bot.game(people["owed"].key)).moves) == 2
    assert any(one.photo for one in await bot.heard(people["pending"]))
    (row,) = await rows(bot.address, tables.studies, tables.studies.c.chat == people["pending"].key)
    assert Study.model_validate_json(row.body).review


async def games_go_on(bot, people):
    before = await bot.game((ann := people["playing"]).key)
    await bot.tap(ann, "/pass")
    await bot.say(ann, "A13")
    after = await bot.game(ann.key)
    assert (after.moves[:-4], list(map(str, after.moves[-4::2]))) == (before.moves, ["pass", "A13"])
    assert "PB[小梅]" in (await bot.say(people["over"], "/sgf")).document[1].decode()
    await bot.post("J9")
    await bot.settled()
    assert list(map(str, (await bot.game("web:")).moves[::2])) == ["A1", "J9"]


async def groups_go_on(bot, people):
    await bot.tap(bot.api.person("Zoe", chat=people["waiting"].chat), "/join", people["waiting"].last)
    assert (await bot.game(people["waiting"].key)).phase is Phase.PLAYING
    await bot.say(people["group white"], "/play D2")
    assert " ".join(map(str, (await bot.game(people["group"].key)).moves)) == "C3 D3 B2 D2"
    await bot.tap(people["counting white"], "/accept")
    assert str((await bot.game(people["counting"].key)).result) == "B+4.5"


async def studies_go_on(bot, people):
    assert "J9" in (await bot.say(people["reviewer"], "move 15")).text
    assert (await bot.tap(people["reviewer"], "line")).animation
    assert "B1" in (await bot.say(people["reader"], "/life A2")).text
    await bot.solve(people["solver"])
    assert (await bot.practice(people["solver"])).open[-1].rated
    await bot.say(people["subscriber"], "/daily 09:00")
    assert "Europe/Paris" in people["subscriber"].last.text
    exported = json.loads((await bot.say(people["talker"], "/export")).document[1])
    assert "Mirabel" in json.dumps(exported["memories"])

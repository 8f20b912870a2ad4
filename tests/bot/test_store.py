import asyncio
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta

import pytest
from sqlalchemy import text, update
from sqlalchemy.exc import DBAPIError

from agents.runtime.catalogue import Language
from agents.runtime.traces import Trace
from board.pictures.diagram import Diagram
from board.rules import Rules
from board.scoring import Result
from board.values import BLACK, PASS, WHITE, ByColor, Point
from bot.errors import SetupError
from bot.game import Game, Phase, Seat, Table
from bot.kept import Focus, Job, Source, Subscription, digest_of
from bot.messages import Incoming, Person, Reply
from bot.profile import Profile
from bot.store.database import open_database
from bot.store.inbox_store import MOST_WAITING, Changes, Elsewhere, InboxStore
from bot.store.job_store import JobStore
from bot.store.store import Store
from bot.store.tables import inbox
from engine.levels.auto import AutoLevel
from engine.levels.level import MAX, Level
from tests.support.database import schema_faults, sql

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


def message(key, chat="t:1", person="t:1"):
    return Incoming(key=key, chat=chat, sender=Person(id=person, name="Ann"), text="d4\0")


def job(person="t:1", chat="t:1"):
    source = Source.of(GAME.record, datetime.now(UTC))
    return Job(chat=chat, person=person, asked=message("asked", chat, person), task=source)


@pytest.fixture(params=["sqlite", "postgres"])
def address(request, tmp_path):
    return (
        f"sqlite:///{tmp_path}/test.sqlite3" if request.param == "sqlite" else request.getfixturevalue("postgres_url")
    )


@pytest.fixture
async def database(address):
    async with open_database(address) as database:
        yield database


@pytest.fixture
def store(database):
    return Store(database)


@pytest.fixture
def ours(database):
    return InboxStore(database, 1)


@pytest.fixture
def theirs(database):
    return InboxStore(database, 2)


async def taken(queue, *messages):
    await queue.receive(messages)
    return await queue.take(messages[0].chat)


async def test_the_migrations_build_the_schema_that_the_code_uses(database):
    assert await schema_faults(database) == []


async def test_what_is_committed_reads_back_whole(store, ours):
    profile = Profile("t:1", Language.ZH, True, 19, Rules.JAPANESE, MAX, AutoLevel(Level.parse("3k"), -2), False, True)
    reply = Reply(text="hi", diagram=replace(Diagram.of(GAME.position), ghost=(BLACK, A1)).lettered([A1]))
    entry = await taken(ours, message("a"), message("a"))
    assert (entry.incoming, entry.behind) == (message("a"), 0)
    await ours.commit(entry, Changes((NEW, profile), [GAME]), [reply], Trace("t"))
    assert await store.load("t:1", "t:1") == (profile, GAME, Focus(chat="t:1", person="t:1"))
    assert await ours.take("t:1") == replace(entry, replies=[reply])


async def test_a_commit_is_all_or_nothing_and_happens_once(store, ours):
    entry = await taken(ours, message("a"))
    with pytest.raises(DBAPIError, match=r"(?i)not.null"):  # at once: no wait would mend it
        await ours.commit(entry, Changes(games=[GAME, replace(GAME, number=2, komi=None)]), [], Trace("t"))
    assert (await store.games("t:1", 9), await ours.take("t:1")) == ([], entry)
    assert await ours.commit(entry, Changes(games=[GAME]), [], Trace("t"))
    assert not await ours.commit(entry, Changes(games=[replace(GAME, moves=())]), [], Trace("t"))
    await ours.finish(entry)
    assert (await store.games("t:1", 9), await taken(ours, message("a"))) == ([GAME], None)


async def test_changes_to_one_profile_from_two_chats_both_stand(store, ours):
    one, other = await taken(ours, message("a")), await taken(ours, message("b", "t:2"))
    await ours.commit(one, Changes((NEW, replace(NEW, size=19))), [], Trace("t"))
    await ours.commit(other, Changes((NEW, replace(NEW, confirm=True))), [], Trace("u"))
    assert (await store.load("", "t:1"))[0] == replace(NEW, size=19, confirm=True)


async def test_of_processes_that_race_for_a_chat_one_gets_it(database, ours):
    await ours.receive([message("a"), message("b")])
    found = await asyncio.gather(*(InboxStore(database, number).take("t:1") for number in range(1, 7)))
    (winner,) = (number for number, one in enumerate(found, 1) if not isinstance(one, Elsewhere))
    assert (found.pop(winner - 1).incoming.key, set(found)) == ("a", {Elsewhere(winner)})


async def test_a_process_that_was_taken_for_dead_changes_nothing(store, ours, theirs):
    entry = await taken(ours, message("a"), message("b"))
    assert (await theirs.holders("t"), await theirs.free("t", [])) == ({1}, [])
    assert await theirs.free("t", [1]) == ["t:1"]
    assert await theirs.take("t:1") == replace(entry, crashes=1)
    assert not await ours.commit(entry, Changes(games=[GAME]), [], Trace("t"))
    await ours.finish(entry)
    assert (await store.games("t:1", 9), await ours.unfinished()) == ([], 2)


async def test_a_turn_under_way_runs_again_at_its_groups_new_address(store, ours):
    entry = await taken(ours, message("a", "t:-1"), message("b", "t:-1"))
    await ours.rename_chat("t:-1", "t:-2")
    changes = Changes(games=[GAME], kept=[Focus(chat="t:-2", person="t:1", study=1)])
    assert not await ours.commit(entry, changes, [], Trace("t"))
    entry = await ours.take("t:-2")
    assert await ours.commit(entry, changes, [], Trace("t"))
    await ours.finish(entry)
    assert (await store.load("t:-2", "t:1"))[1:] == (GAME, Focus(chat="t:-2", person="t:1", study=1))
    assert (await ours.take("t:-2")).incoming == message("b", "t:-2")


async def test_a_flood_is_refused_but_not_the_others_in_its_chat(ours):
    flood = [message(str(number)) for number in range(MOST_WAITING + 2)]
    assert await ours.receive([*flood, message("other", person="t:2")]) == flood[-2:]


async def test_a_damaged_row_blocks_no_chat(database, ours):
    await ours.receive([message("a"), message("b")])
    await sql(database, update(inbox).where(inbox.c.key == digest_of("a")).values(message="{"))
    assert (await ours.take("t:1")).incoming.key == "b"


async def test_old_keys_go_and_old_messages_stay(database, ours):
    await ours.receive([message("waiting")])
    old = datetime(2020, 1, 1)
    await sql(database, update(inbox).values(received=old))
    await sql(database, inbox.insert(), [{"key": str(number), "received": old} for number in range(1_200)])
    await ours.forget_old_keys()
    assert await sql(database, text("SELECT key FROM inbox")) == [(digest_of("waiting"),)]


async def test_each_person_has_one_job_queued_and_a_job_ends_once(database, store):
    jobs, made = JobStore(database), [job(), job(), job("t:2", "t:2")]
    await store.keep(made)
    assert await jobs.firsts("t") == [made[0].id, made[2].id]
    ended = await asyncio.gather(*(jobs.finish(made[0].id, [], Trace(made[0].id)) for _ in range(3)))
    assert [one for one in ended if one] == [made[0]]
    assert (await jobs.firsts("t", "t:1"), await jobs.note(made[0].id, started=1)) == ([made[1].id], None)


async def test_a_job_stores_nothing_for_a_person_who_was_forgotten_meanwhile(database, store, ours):
    await store.keep([made := job()])
    await ours.commit(await taken(ours, message("a")), Changes(forgotten=True), [], Trace("t"))
    assert not await JobStore(database).finish(made.id, [Focus(chat="t:1", person="t:1", study=1)], Trace(made.id))
    assert await store.everything_of("t:1", "t:1") == {}


async def test_of_processes_that_race_for_a_push_one_sends_it(database, store, ours):
    jobs, now = JobStore(database), datetime.now(UTC)
    wish = Subscription(chat="t:1", person="t:1", asked=message("a"), at=time(0), zone="UTC", due=now - timedelta(1))
    await store.keep([wish])
    assert await jobs.due("t", now) == ["t:1"]
    await asyncio.gather(*(jobs.push("t:1", now) for _ in range(4)))
    assert (await ours.unfinished(), await jobs.due("t", now)) == (1, [])


async def test_a_database_from_a_newer_release_is_left_alone(database, address):
    await sql(database, text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="newer Shoutan"):
        async with open_database(address):
            pass


async def test_queries_wait_for_postgresql_to_come_back(postgres, postgres_url):
    async with open_database(f"{postgres_url}?sslmode=prefer") as database:
        queue = InboxStore(database, 1)
        await asyncio.to_thread(postgres.stop)
        waiting = asyncio.create_task(taken(queue, message("a")))
        await asyncio.to_thread(postgres.start)
        assert (await waiting).incoming == message("a")

"""Two servers behind a webhook and two workers, as real processes on a real PostgreSQL."""

import asyncio
import json
import signal
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import aiohttp
import pytest
from sqlalchemy import select, text, update

from bot.store import tables
from bot.store.database import open_database
from bot.store.store import Store
from tests.support import faulty
from tests.support.database import sql
from tests.support.games import BLUNDER
from tests.support.telegram import bot_api
from tests.support.webhook import replicas

RATE = 20


@pytest.fixture(scope="module")
async def cluster(postgres, network_file, tmp_path_factory):
    address, settings = postgres.fresh(), {"SHOUTAN_MESSAGES_A_SECOND": RATE, "SHOUTAN_GUESTS": True}
    async with AsyncExitStack() as stack:
        api = await stack.enter_async_context(bot_api())
        made = replicas(api, tmp_path_factory.mktemp("cluster"), address, 2, 2, faulty.COMMAND, **settings)
        servers, workers = await stack.enter_async_context(made)
        database = await stack.enter_async_context(open_database(address))
        yield SimpleNamespace(api=api, servers=servers, workers=workers, database=database, store=Store(database))
        assert api.violations == []
        assert [one.log.read_text() for one in servers + workers if '"bot.' in one.errors()] == []


async def until(condition):
    async with asyncio.timeout(60):
        while not await condition():  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def settled(cluster):
    async def is_empty():
        return not await sql(cluster.database, select(tables.inbox).where(tables.inbox.c.chat.is_not(None)))

    await until(is_empty)


async def rapid_game(api):
    """Two people who send all their moves without waiting for a board."""
    group = api.group()
    people = [api.person(name, chat=group) for name in ("Ann", "Bob")]
    await people[1].tap(await people[0].say("/new 9"), "Join the game")
    moves = [f"{column}{row}" for column in "ACEG" for row in (1, 3, 5, 7)]
    for number, move in enumerate(moves):
        people[number % 2].post(f"/play {move}")
    return people[0], moves


async def assert_played(cluster, person, moves):
    while f"plays {moves[-1]}" not in (await person.next(60)).text:
        pass
    assert list(map(str, (await cluster.store.load(person.key, ""))[1].moves)) == moves


async def test_a_chat_keeps_its_order_though_its_messages_come_to_each_server_in_turn(cluster):
    for game in await asyncio.gather(*(rapid_game(cluster.api) for _ in range(2))):
        await assert_played(cluster, *game)


async def test_a_post_needs_the_secret_and_is_stored_before_it_is_acknowledged(cluster):
    api, address = cluster.api, f"http://127.0.0.1:{cluster.servers[0].port}/telegram"
    ann, secret = api.person(), {"X-Telegram-Bot-Api-Secret-Token": api.webhook["secret_token"]}
    message = {"message_id": 1, "date": 1, "chat": ann.chat, "from": ann.user, "text": "/new"}
    update, count = {"update_id": 10**9, "message": message}, text("SELECT count(*) FROM inbox")
    ((before,),) = await sql(cluster.database, count)
    async with aiohttp.ClientSession() as client:
        for headers in ({}, dict.fromkeys(secret, "wrong"), dict.fromkeys(secret, "é")):
            assert (await client.post(address, json=update, headers=headers)).status == 403
        assert (await client.post(address, data="{", headers=secret)).status == 400
        for _ in range(2):
            assert (await client.post(address, json=update, headers=secret)).status == 200
            assert await sql(cluster.database, count) == [(before + 1,)]
    assert "You are Black" in (await ann.next()).text


async def test_the_servers_share_one_rate(cluster):
    people, start = [cluster.api.person() for _ in range(4 * RATE)], len(cluster.api.sent_at)
    await asyncio.gather(*(person.say("/help") for person in people))
    times = cluster.api.sent_at[start:]
    assert len(times) <= RATE * (times[-1] - times[0] + 2)  # a second's worth may go at once


async def test_each_push_goes_out_once(cluster):
    people = [cluster.api.person() for _ in range(6)]
    await asyncio.gather(*(person.say("/daily 00:00 UTC") for person in people))
    await sql(
        cluster.database, update(tables.subscriptions).values(due=datetime.now(UTC).replace(tzinfo=None) - timedelta(1))
    )
    for person in people:
        assert (await person.next()).photo

    async def none_is_queued():
        return not await sql(cluster.database, text("SELECT 1 FROM pgqueuer"))

    await until(none_is_queued)
    await settled(cluster)
    assert [person for person in people if not cluster.api.outputs[person.chat["id"], None].empty()] == []


async def test_a_page_on_one_server_sees_the_answer_from_the_other(cluster):
    one, other = (f"http://127.0.0.1:{server.port}/api/" for server in cluster.servers)
    async with (
        aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as client,
        client.get(f"{one}events") as stream,
    ):
        await stream.content.readuntil(b"event: history")
        assert (await client.post(f"{other}messages", json={"key": "0" * 16, "text": "/new 9"})).status == 202
        lines = []
        for _ in range(2):
            await stream.content.readuntil(b"event: line\ndata: ")
            lines.append(json.loads(await stream.content.readline())["reply"]["text"])
    assert (lines[0], "You are Black" in lines[1]) == ("/new 9", True)


async def test_a_killed_workers_review_is_finished_by_another(cluster):
    doomed, heir = cluster.workers
    heir.process.terminate()
    assert await heir.process.wait() == 0
    (doomed.home / faulty.ENGINE_STUCK).touch()
    (ann := cluster.api.person()).send_file(BLUNDER.encode())
    progress = await ann.next()
    await heir.start()
    await heir.ready(2)
    doomed.kill()
    assert (await ann.until("Key moves ›")).id == progress.id
    await settled(cluster)


async def test_play_goes_on_when_the_database_has_crashed_and_come_back(cluster, postgres):
    game = await rapid_game(cluster.api)
    await game[0].next()
    await asyncio.to_thread(postgres.stop, crash=True)
    await asyncio.to_thread(postgres.start)
    await assert_played(cluster, *game)
    game[0].send_file(BLUNDER.encode(), "/review")
    await game[0].until("Key moves ›")


async def test_a_frozen_servers_chats_pass_to_the_other_and_it_changes_nothing_when_it_thaws(cluster):
    frozen, people = cluster.servers[0], [cluster.api.person() for _ in range(6)]
    (stuck := frozen.home / faulty.ENGINE_STUCK).touch()
    for person in people:
        person.post("/new 9 white")

    async def holds_its_share():
        held = select(tables.inbox.c.holder).where(tables.inbox.c.chat.is_not(None))
        waiting = sum(cluster.api.outputs[one.chat["id"], None].empty() for one in people)
        return [bool(row.holder) for row in await sql(cluster.database, held)] == [True] * waiting and waiting

    await until(holds_its_share)
    frozen.process.send_signal(signal.SIGSTOP)
    try:
        boards = [await person.next(90) for person in people]
    finally:
        stuck.unlink()
        frozen.process.send_signal(signal.SIGCONT)
    for person, board in zip(people, boards, strict=True):
        assert "Send a point" in (await person.say("/help")).text
        (move,) = (await cluster.store.load(person.key, ""))[1].moves
        assert f"I play {move}" in board.text
    await assert_played(cluster, *await rapid_game(cluster.api))
    assert [person for person in people if not cluster.api.outputs[person.chat["id"], None].empty()] == []


async def test_a_killed_servers_chats_are_taken_up_by_the_other(cluster):
    doomed, ann = cluster.servers[0], cluster.api.person()
    (doomed.home / faulty.ENGINE_STUCK).touch()
    people = [cluster.api.person() for _ in range(5)]
    for person in (ann, *people):  # the servers take turns, so some of them are stuck
        person.post("/new 9 white")
    await asyncio.wait([asyncio.create_task(one.next()) for one in people], return_when=asyncio.FIRST_COMPLETED)
    game = await rapid_game(cluster.api)
    doomed.kill()
    await assert_played(cluster, *game)
    await settled(cluster)
    assert [len((await cluster.store.load(one.key, ""))[1].moves) for one in (ann, *people)] == [1] * 6

"""Busy, flooded and private bots, and messages that cannot be handled."""

import asyncio
import json

import aiohttp
import pytest
from sqlalchemy import update

from bot import fairness
from bot.allowed import Allowed
from bot.inbox import handling, inbox
from bot.peers import pace
from bot.store import inbox_store, tables
from tests.support import faulty
from tests.support.database import sql
from tests.support.games import BLUNDER
from tests.support.process import Server, free_port

FRIEND, CLUB = 77, -1_000_000_000_077


@pytest.fixture
def clock(monkeypatch):
    """Time that passes only by sleeping, in the modules that ration it."""

    class Clock:
        now, Lock = 100.0, asyncio.Lock

        def monotonic(self):
            return self.now

        async def sleep(self, seconds):
            self.now += max(seconds, 0) + 1e-9

    made = Clock()
    for module in (fairness, pace):
        monkeypatch.setattr(module, "time", made)
        monkeypatch.setattr(module, "asyncio", made)
    return made


async def test_live_replies_may_burst_and_spare_messages_wait_until_that_is_paid_for(clock):
    rate = pace.Pace(30)
    for _ in range(30):
        await rate.take()
    assert clock.now == 100
    for _ in range(61):
        await rate.take()
    await rate.take(notice=True)
    assert clock.now == pytest.approx(102)
    await rate.room()
    assert clock.now == pytest.approx(103, abs=0.05)


async def test_a_flooder_rests_only_while_others_play_and_they_never_do(clock):
    rests = fairness.Rests()
    for _ in range(100):
        await rests.after("flooder", 0.01, hasty=True)
    assert clock.now == 100
    for _ in range(20):
        before = clock.now
        await rests.after("player", 0.05, hasty=False)
        assert clock.now == before
        await rests.after("flooder", 0.01, hasty=True)
    assert clock.now == pytest.approx(121.8, abs=0.1)


async def test_a_pile_of_files_waits_out_its_senders_rest_while_anothers_review_goes_on(api, ann, bot, monkeypatch):
    resting, rested = asyncio.Event(), asyncio.Event()

    async def rest(_, person, seconds, hasty=False, account=""):
        if (person, account) == (ann.key, "jobs"):
            resting.set()
            await rested.wait()

    monkeypatch.setattr(fairness.Rests, "after", rest)
    ann.send_file(BLUNDER.encode())
    await resting.wait()
    ann.send_file(BLUNDER.replace("W[fg]", "W[gh]").encode())
    while "waiting for its turn" not in (await ann.next()).text:
        pass
    await bot.inbox.recover()
    (bob := api.person()).send_file(BLUNDER.encode())
    await bob.until("Key moves ›")
    assert (await bot.store.study(ann.key)).review is None
    rested.set()
    await bot.inbox.drained()
    assert (await bot.store.study(ann.key)).review


async def test_in_a_crowd_everyone_is_told_once_that_it_is_busy_and_gets_their_board(api, bot, monkeypatch):
    monkeypatch.setattr(inbox, "_CROWD", 2)
    held, typist, tapper = [api.person() for _ in range(3)], api.person(), api.person()
    board, _ = await tapper.say("/new 9"), await typist.say("/new 9")
    bot.engine.held_size = 13
    for person in held:
        person.post("/new 13 white")
    assert "safe in the queue" in (await typist.say("e5")).text
    assert "safe in the queue" in await tapper.toast(board, "Pass")
    for person in (typist, tapper):
        assert "busy" not in (await person.until("Hint")).text
    assert "busy" not in (await typist.say("/board")).text
    assert (await api.person(chat=api.group()).say("/new")).text.endswith("Nothing is lost.")
    bot.engine.released.set()
    for person in held:
        assert "I play" in (await person.until("Hint")).text


async def test_a_flood_is_cut_off_with_one_notice(ann, bot, monkeypatch):
    monkeypatch.setattr(inbox_store, "MOST_WAITING", 3)
    bot.engine.held_size = 13
    for text in ("/new 13 white", *["/help"] * 6):
        ann.post(text)
    assert "not taking more" in (await ann.next()).text
    bot.engine.released.set()
    await bot.inbox.drained()
    assert ann.api.outputs[ann.chat["id"], None].qsize() == 3


@pytest.mark.parametrize("allowed", [Allowed(frozenset([FRIEND, CLUB]))])
async def test_a_private_bot_serves_its_people_and_groups_and_stores_nothing_of_others(api, bot):
    friend, stranger = api.person(chat={"id": FRIEND, "type": "private"}), api.person()
    friend.user["id"] = FRIEND
    api.person(chat=api.group()).post("/new")
    assert (await stranger.say("/new")).text.endswith(f"your id: {stranger.user['id']}")
    assert (await sql(bot.database, tables.inbox.select()), len(api.messages)) == ([], 1)
    assert (await friend.say("/new")).photo
    assert (await api.person(chat={"id": CLUB, "type": "supergroup"}, topic=3).say("/new")).photo


async def test_a_game_that_cannot_be_loaded_gets_an_apology_and_not_silence(ann, bot):
    bot.errors_expected = True
    await ann.say("/new")
    await sql(bot.database, update(tables.games).values(moves="nonsense"))
    assert "Sorry" in (await ann.say("e5")).text
    await bot.inbox.drained()
    assert (len(await bot.records.traces(9, flagged=True)), await bot.unfinished()) == (1, 0)


async def test_a_turn_that_never_ends_is_set_aside(ann, bot, monkeypatch):
    bot.errors_expected, bot.engine.held_size = True, 13
    with monkeypatch.context() as patch:
        patch.setattr(handling, "_LONGEST_TURN", 0.05)
        assert "Sorry" in (await ann.say("/new 13 white")).text
    assert (await ann.say("/new 9")).photo


async def test_an_update_that_cannot_be_read_stops_no_other(api, ann, bot):
    bot.errors_expected = True
    api.push(message={"text": "from a later Bot API"})
    assert (await ann.say("/new")).photo


async def test_a_message_that_kills_the_process_is_set_aside_and_the_metrics_say_so(api, network_file, tmp_path):
    ann, port, page = api.person(), free_port(), free_port()
    ann.post(faulty.POISON)
    ann.post("/new 9")
    settings = {"SHOUTAN_METRICS_PORT": port, "SHOUTAN_PORT": page}
    async with (
        Server(api, tmp_path, (*faulty.COMMAND, "serve"), **settings) as server,
        aiohttp.ClientSession() as client,
    ):
        for _ in range(4):
            assert await server.process.wait() == 9
            await server.start()
        assert "Sorry" in (await ann.next(60)).text
        assert (await ann.next()).photo
        metrics = await (await client.get(f"http://127.0.0.1:{port}/metrics")).text()
        assert 'shoutan_messages_total{channel="telegram",outcome="set_aside"} 1.0' in metrics
        assert (await client.get(f"http://127.0.0.1:{page}/metrics")).status == 404
    lines = [json.loads(line) for line in server.log.read_text().splitlines()]
    assert ["set aside" in line["message"] for line in lines if line["level"] == "error"] == [True]
    assert faulty.POISON not in server.log.read_text() + metrics


async def test_a_message_is_not_blamed_for_a_crash_before_its_last_try(api, ann, bot, monkeypatch):
    monkeypatch.setattr(handling, "_CALM", 2)
    with monkeypatch.context() as patch:
        patch.setattr(inbox.Inbox, "_wake", lambda *_: None)
        ann.post("/new 9")
        while not await bot.unfinished():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    await sql(bot.database, update(tables.inbox).values(crashes=3))
    await bot.inbox.recover()
    await asyncio.sleep(0.1)
    assert [row.crashes for row in await sql(bot.database, tables.inbox.select())] == [3]
    assert (await ann.next()).photo


async def test_a_long_queue_for_the_solver_is_said_to_be_one(ann, bot, monkeypatch):
    monkeypatch.setattr("bot.conversation.life._PATIENCE", 0.01)
    await ann.say("/new 9 white")
    async with bot.services.reader:
        assert "ask again in a minute" in (await ann.say("/life")).text

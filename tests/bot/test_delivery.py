"""Order, repeats and faults between Telegram and the store."""

import asyncio
import sqlite3
import sys
from contextlib import closing
from random import Random

import pytest

from board.values import Point
from bot.store.database import open_database
from bot.store.store import Store
from tests.support.process import Server
from tests.support.telegram import TOKEN, ApiError


async def stored_game(home, person):
    async with open_database(f"sqlite:///{home}/shoutan.sqlite3") as database:
        return (await Store(database).load(person.key, ""))[1]


async def test_a_slow_chat_keeps_its_order_and_holds_up_no_other(api, bot, ann):
    bob = api.person("Bob")
    await ann.say("/new 13")
    bot.engine.held_size = 13
    for text in ("a1", "n13", "/undo"):
        ann.post(text)
    await bob.say("/new 9")
    assert "I play" in (await bob.say("e5")).text
    bot.engine.released.set()
    assert "taken back" in [await ann.next() for _ in range(3)][-1].text
    assert (await bot.game(ann)).moves[::2] == (Point(0, 0),)


async def test_an_update_delivered_twice_acts_once(api, bot, ann):
    await ann.say("/new")
    update = ann.post("/pass")
    await ann.next()
    api.repeat(update)
    assert "Send a point" in (await ann.say("/help")).text
    assert len((await bot.game(ann)).moves) == 2


async def test_floods_and_outages_are_waited_out(api, bot, ann):
    api.faults += [("sendPhoto", ApiError(502, "Bad Gateway")), ("getUpdates", ApiError(500, "Internal Server Error"))]
    api.burst = 1
    await ann.say("/new")
    assert "I play" in (await ann.say("e5")).text


async def test_a_user_who_blocked_the_bot_stops_nothing(api, bot, ann):
    api.blocked.add(ann.chat["id"])
    ann.post("/new")
    await api.person("Bob").say("/new")
    await bot.inbox.drained()
    assert await bot.unfinished() == 0


async def test_a_deleted_board_is_replaced_by_a_new_message(api, bot, ann):
    board = await ann.say("/new")
    api.messages.clear()
    assert (await ann.tap(board, "Pass")).id != board.id


async def test_a_slow_tap_is_answered_before_its_board(api, bot, ann):
    board = await ann.say("/new 13")
    bot.engine.held_size = 13
    assert await ann.toast(board, "Pass") is None
    bot.engine.released.set()
    assert "I play" in (await ann.next()).text


async def test_a_sticker_gets_a_pointer_to_help(bot, ann):
    await ann.say("/new")
    ann.post(dice={"emoji": "🎲", "value": 3})
    assert "/help" in (await ann.next()).text


@pytest.mark.parametrize("moment", ["getUpdates", "sendPhoto", "random"])
async def test_after_kill_9_every_move_is_played_once_and_answered(api, network_file, tmp_path, moment):
    """Killed as it confirms an update, as it sends the board, or at some time in between."""
    ann, random = api.person(), Random(0)
    moves = ["A1", "T1", "A19"]  # the bot never takes these first
    async with Server(api, tmp_path) as server:
        ann.post("/new 19 5d")
        await ann.next(240)
        for move in moves:
            api.hook = lambda method: method == moment and server.kill()
            if moment == "sendPhoto":
                api.faults.append((moment, ApiError(502, "Bad Gateway")))
            ann.post(move)
            if moment == "random":
                await asyncio.sleep(random.uniform(0, 0.1))
                server.kill()
            await server.process.wait()
            api.hook = None
            await server.start()
            ann.post("/help")
            texts = [(await ann.next()).text]
            while "/settings" not in texts[-1]:
                texts.append((await ann.next()).text)
            answers = set(texts[:-1])  # a reply that was on its way may come twice
            assert len(answers) == 1
            assert "I play" in answers.pop()
            await asyncio.sleep(0.2)
    game = await stored_game(tmp_path, ann)
    assert (list(map(str, game.moves[::2])), len(game.moves)) == (moves, 6)
    assert TOKEN.split(":")[1] not in server.log.read_text()


async def test_a_turn_under_way_when_its_group_migrates_is_answered_once_at_the_new_address(api, bot, club):
    await club.play("C3 B2 pass")
    bot.engine.held_size = 5
    club.bob.post("/pass")
    await bot.engine.holding.wait()
    api.migrate(club.bob.chat)
    await api.person().say("/help")  # so the bot has heard of it
    bot.engine.released.set()
    await bot.inbox.drained()
    assert (len((await bot.game(club.bob)).moves), api.outputs[club.bob.chat["id"], None].qsize()) == (4, 1)


async def test_a_move_is_not_lost_if_its_group_migrates_just_before_the_game_is_loaded(api, bot, club, monkeypatch):
    load, migrated = bot.store.load, []

    async def migrate_and_load(*whose):
        if not migrated and whose[0] == club.ann.key:
            migrated.append(old := club.ann.key)
            api.migrate(club.ann.chat)
            await bot.inbox.rename_chat(old, club.ann.key)
        return await load(*whose)

    monkeypatch.setattr(bot.store, "load", migrate_and_load)
    club.ann.post("/play C3")
    await api.person().say("/help")
    await bot.inbox.drained()
    assert (await bot.game(club.ann)).moves == (Point.parse("C3"),)


async def test_sigterm_stops_it_even_while_the_database_is_locked(api, network_file, tmp_path):
    async with Server(api, tmp_path) as server:
        await (ann := api.person()).say("/new 19")
        await ann.say("A1")
        with closing(sqlite3.connect(tmp_path / "shoutan.sqlite3")) as intruder:
            intruder.execute("BEGIN EXCLUSIVE")
            ann.post("T1")
            server.process.terminate()
            assert await asyncio.wait_for(server.process.wait(), 60) == 0 or sys.platform == "win32"
        await server.start()
        while len((await stored_game(tmp_path, ann)).moves) < 4:
            await ann.next()


async def test_a_picture_that_cannot_be_drawn_does_not_take_its_words_with_it(bot, ann, monkeypatch):
    bot.errors_expected = True
    monkeypatch.setattr("tempfile.tempdir", "no such folder")
    sent = await ann.say("/new 9 white")
    assert ("I play" in sent.text, sent.photo) == (True, None)

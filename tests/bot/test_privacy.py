import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
from sgfmill import sgf

from tests.support.games import BLUNDER
from tests.support.model import model_server


def stored(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shoutan.sqlite3")) as connection:
        return "\n".join(connection.iterdump())


async def lived_a_little(api):
    zelda, group = api.person("Zelda"), api.group()
    for text in ("/new 9 black 10k", "E5", "/puzzle", "/daily 08:30 Paris"):
        await zelda.say(text)
    zelda.send_file(BLUNDER.encode(), "/review black")
    await zelda.until("Key moves ›")
    bob, there = api.person("Bob", chat=group), api.person(chat=group)
    there.user = zelda.user
    await bob.tap(await there.say("/new 5"), "Join the game")
    return zelda, there, bob


async def test_export_has_ones_own_games_and_data_and_nobody_elses(api, bot):
    await api.person("Stranger").say("/new 13")
    zelda, there, _ = await lived_a_little(api)
    assert "private chat" in (await there.say("/export")).text
    games, data = await zelda.say("/export"), json.loads((await zelda.next()).document[1])
    assert len(sgf.Sgf_game.from_bytes(games.document[1]).get_main_sequence()) == 3
    assert {"profiles", "games", "studies", "assessments", "practices", "subscriptions", "traces"} <= data.keys()
    assert (sorted(game["size"] for game in data["games"]), "Stranger" in json.dumps(data)) == ([5, 9], False)


async def test_forget_asks_and_then_leaves_nothing_even_of_a_review_under_way(api, bot, tmp_path):
    zelda, there, bob = await lived_a_little(api)
    question = await zelda.say("/forget")
    await zelda.tap(question, "Keep it")
    assert (
        "Erase everything" in (await zelda.tap(question, "Erase everything")).buttons
    )  # an old button only asks again
    bot.engine.held_size = 9
    zelda.send_file(BLUNDER.replace("W[fg]", "W[gh]").encode())
    assert "Reading" in (await zelda.next()).text
    assert "erased it all" in (await zelda.tap(await zelda.say("/forget"), "Erase everything")).text
    bot.engine.released.set()
    await bot.inbox.drained()
    left = stored(tmp_path)
    assert [word for word in ("Zelda", "Kuro", "kuro", str(zelda.user["id"])) if word in left] == []
    assert b"Zelda" not in b"".join(path.read_bytes() for path in tmp_path.glob("shoutan.sqlite3*"))
    assert (await bot.game(bob)).seats.white.name == "Bob"
    assert "Only this game's players" in (await there.say("/play C3")).text


async def forget(api, member):
    alone = api.person(chat={"id": member.user["id"], "type": "private"})
    alone.user = member.user
    assert "erased it all" in (await alone.tap(await alone.say("/forget"), "Erase everything")).text


async def test_an_opponents_turn_that_is_under_way_does_not_write_the_name_back(api, bot, club, tmp_path):
    await club.play("C3 B2 pass")
    bot.engine.held_size = 5
    club.bob.post("/pass")
    await bot.engine.holding.wait()
    await forget(api, club.ann)
    bot.engine.released.set()
    await bot.inbox.drained()
    game = await bot.game(club.bob)
    assert (len(game.moves), game.seats.black.name, str(club.ann.user["id"]) in stored(tmp_path)) == (4, "?", False)


async def test_anothers_review_of_ones_unfinished_game_is_erased_too(api, bot, tmp_path):
    group = api.group()
    zelda, bob = api.person("Zelda", chat=group), api.person("Bob", chat=group)
    await zelda.say("/new 5")
    for text in ("/join bot", "/play C3"):
        await zelda.say(text)
    await bob.say("/review")
    await bot.inbox.drained()
    assert "PB[Zelda]" in stored(tmp_path)
    await forget(api, zelda)
    await bot.inbox.drained()
    assert "Zelda" not in stored(tmp_path)


class TestWhileAModelIsWriting:
    @pytest.fixture
    async def model(self):
        async with model_server() as model:
            model.asked, model.released, usual = asyncio.Event(), asyncio.Event(), model.usual

            async def slowly(request, body):
                model.asked.set()
                await model.released.wait()
                return await usual(request, body)

            model.usual = slowly
            yield model

    @pytest.mark.parametrize("in_group", [False, True])
    @pytest.mark.parametrize("text", ["/chat my cat is called Mochi", f"/review {BLUNDER}"], ids=["talk", "review"])
    async def test_its_late_words_write_nothing_back(self, api, bot, model, tmp_path, text, in_group):
        zelda = api.person("Zelda", chat=api.group() if in_group else None)
        zelda.post(text)
        await asyncio.wait_for(model.asked.wait(), 30)
        alone = api.person(chat={"id": zelda.user["id"], "type": "private"})
        alone.user = zelda.user
        alone.post("/forget")
        alone.press(await alone.until("Erase everything"), "Erase everything")
        while "erased it all" not in (await alone.next()).text:
            pass
        model.released.set()
        await bot.inbox.drained()
        assert [word for word in ("Zelda", "Mochi", "Kuro", str(zelda.user["id"])) if word in stored(tmp_path)] == []

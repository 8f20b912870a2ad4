"""Two people with the bot as referee."""

import asyncio

import pytest

from bot.game import Phase

# Black holds the left two columns and White the right, with a dead white stone at A4.
WALLS = "C1 D1 C2 D2 C3 D3 C4 D4 C5 D5 A2 A4"


async def test_only_the_player_to_move_can_move(bot, club):
    assert "Ann (Black) plays Bob (White)" in club.board.text
    assert (await club.bob.say("/play c3")).text == "It is not your turn. Ann (Black) is to move."
    for command in ("/play c3", "/pass", "/undo", "/resign"):
        assert "Only this game's players" in (await club.eve.say(command)).text
    assert "Only this game's players" in await club.eve.toast(club.board, "Pass")
    assert "A game is going on" in (await club.eve.say("/new")).text
    assert "Bob (White) to move" in (await club.ann.say("c3", reply_to=club.board)).text
    assert len((await bot.game(club.ann)).moves) == 1


async def test_talk_is_ignored(api, bot, club):
    for text in ("c3", "i5", "nice move", "pass", "/weather", "/new@other_bot"):
        club.eve.post(text)
    for text in ("resign", "undo", "what a game", "yes"):
        club.ann.post(text)
    club.eve.post(sticker=None, new_chat_members=[club.eve.user])
    assert "Ann (Black) plays D4" in (await club.ann.say("@shoutan_bot d4")).text
    assert api.outputs[club.ann.chat["id"], None].empty()


async def test_each_forum_topic_has_its_own_game(api, bot):
    group = api.group()
    here, there = (api.person("Ann", chat=group, topic=topic) for topic in (7, 8))
    await here.say("/new 9 10k")
    await there.say("/new 13 10k")
    assert (await here.say("/play e5")).topic == 7
    assert [(game.size, len(game.moves)) for game in (await bot.game(here), await bot.game(there))] == [(9, 2), (13, 0)]


async def test_a_challenge_can_be_turned_into_a_game_against_the_bot(api, bot):
    ann, eve = (api.person(name, chat={"id": -5, "type": "group"}) for name in ("Ann", "Eve"))
    challenge = await ann.say("/new white")
    assert "already in this game" in await ann.toast(challenge, "Join the game")
    assert await eve.toast(challenge, "Play the bot instead")
    assert "I play" in (await ann.tap(challenge, "Play the bot instead")).text


async def test_undo_needs_the_opponents_consent_and_restores_the_ko(bot, club):
    await club.play("B4 C4 A3 D3 B2 C2 E5 B3 C3")
    assert "ko" in (await club.bob.say("/play B3")).text
    await club.play("E1")
    question = await club.bob.say("/undo")
    assert "other player" in await club.bob.toast(question, "Allow it")
    await club.ann.tap(question, "Allow it")
    assert "ko" in (await club.bob.say("/play B3")).text


async def test_one_player_cannot_confirm_the_others_resignation(bot, club):
    question = await club.ann.say("/resign")
    assert "other player" in await club.bob.toast(question, "Yes, resign")
    assert "Bob (White) wins by resignation" in (await club.ann.tap(question, "Yes, resign")).text


async def test_the_count_can_be_disputed_and_needs_both_players(bot, club):
    await club.play(WALLS + " B4 E2 B5 E4")
    count = await club.play("pass pass")
    assert "Ann (Black) wins by 4.5 points" in count.text
    assert "One stone is marked dead" in count.text
    await club.ann.tap(count, "Accept the result")
    disputed = await club.bob.tap(await club.bob.tap(await club.bob.tap(count, "Dispute a group"), "A"), "A4")
    assert "now marked alive. I read it as dead" in disputed.text
    assert "accepts" not in disputed.text
    assert "out of date" in await club.ann.toast(count, "Accept the result")
    count = await club.ann.say("a4")
    await club.bob.tap(count, "Accept the result")
    assert (await bot.game(club.ann)).phase is Phase.COUNTING
    await club.ann.tap(count, "Accept the result")
    assert str((await bot.game(club.ann)).result) == "B+4.5"


async def test_an_open_border_is_named_and_players_can_play_on(bot, club):
    count = await club.play("C1 D1 C2 D2 C3 D3 C4 D4 A2 D5 pass pass")
    assert "still open" in count.text
    await club.bob.tap(count, "Play on")
    assert "Ann (Black) to move" in (await club.play("C5 pass")).text
    assert "still open" not in (await club.play("pass")).text


async def test_a_count_without_the_engine_says_so(bot, club):
    bot.engine.broken = bot.errors_expected = True
    assert "couldn't work out which stones are dead" in (await club.play(WALLS + " pass pass")).text


async def test_names_stay_text_in_captions_and_sgf(api, bot):
    name = "_a*] <b>;W[aa\\"
    person = api.person(name + "\n\u202e", chat=api.group())
    assert (await person.say("/new 9 5k")).text.startswith(f"{name} (Black)")
    assert rb"PB[_a*\] <b>;W[aa\\]" in (await person.say("/sgf")).document[1]


async def test_a_game_survives_its_groups_upgrade(api, bot):
    ann = api.person(chat=api.group("group"))
    await ann.say("/new 13 10k")
    new = api.group()
    ann.post(migrate_to_chat_id=new["id"])
    ann.chat = new
    assert "I play" in (await asyncio.wait_for(ann.say("/play d4"), 30)).text


@pytest.mark.parametrize("rules", ["japanese", "chinese"])
async def test_a_triple_ko_voids_a_game_unless_superko_forbids_it(club, bot, rules):
    await club.bob.tap(await club.ann.say(f"/new 9 {rules}"), "Join the game")
    await bot.arrange(club.ann, "B2 D1 C1 D3 C3 E2 B5 D4 C4 D6 C6 E5 B8 D7 C7 D9 C9 E8 D5 C2 J1 C8")
    text = (await club.play(cycle := "D2 C5 D8 C2 D5 C8")).text
    if rules == "chinese":
        assert "would repeat an earlier position" in text
    else:
        assert "has stood before" in text
        assert "ends with no result: the same" in (await club.play(cycle)).text
        assert b"RE[Void]" in (await club.ann.say("/sgf")).document[1]

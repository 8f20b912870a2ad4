"""What people type in place of a command or a tap."""

import pytest

from agents.runtime.reading.slots import find_own_color
from board.values import BLACK, WHITE, Point
from tests.support.games import BLUNDER


@pytest.mark.parametrize(
    ("language", "text", "letter"),
    [
        ("en", "A", "A"),
        ("en", "b", "B"),
        ("en", "ok, play the second one", "B"),
        ("zh", "就下A吧", "A"),
        ("zh", "第二个", "B"),
    ],
)
async def test_a_hint_is_chosen_in_words(api, bot, language, text, letter):
    ann = api.person(language=language)
    await ann.say("/new 19")
    (label,) = [label for label in (await ann.say("/hint")).buttons if label.startswith(f"{letter}: ")]
    await ann.say("what is a ko?")
    await ann.say(text)
    assert (await bot.game(ann)).moves[0] == Point.parse(label[3:])


async def test_a_hint_lapses_with_its_board(ann, bot):
    await ann.say("/new 19")
    await ann.say("/hint")
    await ann.say("K10")
    await ann.say("A")
    assert len((await bot.game(ann)).moves) == 2
    assert (await bot.store.load(ann.key, ann.key))[2].offered == ()


async def test_in_a_group_a_letter_is_only_for_the_one_who_asked(club, bot):
    hint = await club.ann.say("/hint")
    assert "I need a point" in (await club.bob.say("A", reply_to=hint)).text
    club.ann.post("A")
    assert "Ann (Black) plays" in (await club.ann.say("A", reply_to=hint)).text
    await bot.inbox.drained()
    assert len((await bot.game(club.ann)).moves) == 1
    assert not club.ann.api.outputs[club.ann.chat["id"], None].qsize()


async def test_a_reply_takes_the_free_seat(api, bot):
    ann, bob = (api.person(name, chat=group) for group in [api.group()] for name in ("Ann", "Bob"))
    assert "plays Bob" in (await bob.say("me!", reply_to=await ann.say("/new 9"))).text


async def test_a_label_presses_its_button(ann):
    await ann.say("/start")
    assert "18 kyu" in (await ann.say("i know the rules")).text


async def test_yes_takes_the_only_meaning_offered(ann, bot):
    await ann.say("/new 9")
    await ann.say("E5")
    assert list((await ann.say("let's play")).buttons) == ["Start a new game", "Just chatting"]
    await ann.say("yes")
    assert (await bot.game(ann)).number == 2


async def test_points_in_other_words(ann, bot):
    await ann.say("/new 9")
    assert "column letter" in (await ann.say("5,5")).text
    await ann.say("in the middle")
    assert (await bot.game(ann)).moves[0] == Point.parse("E5")
    assert (await ann.say("am I black or white?")).text.startswith("You are Black. The last move was")


async def test_the_level_gives_way_when_asked(ann, bot):
    await ann.say("/new 9")
    assert "22 kyu" in (await ann.say("this is too hard")).text
    game = await bot.game(ann)
    assert (str(game.level), game.auto) == ("22k", False)
    assert "25 kyu" in (await ann.say("easier please")).text
    assert "handicap" in (await ann.say("easier")).text
    assert "25 kyu" in (await ann.say("/new")).text


async def test_a_handicap_asked_for_keeps_the_board_and_level(api, bot):
    li = api.person(language="zh")
    await li.say("/new 19 3d")
    await li.say("让我四子")
    game = await bot.game(li)
    assert (game.number, game.size, str(game.level), game.handicap) == (2, 19, "3d", 4)


@pytest.mark.parametrize(
    ("text", "color"),
    [
        ("I was white, where did I go wrong?", WHITE),
        ("i'm black", BLACK),
        ("White", WHITE),
        ("my game as black", BLACK),
        ("我执黑，帮我看看", BLACK),
        ("我是白棋", WHITE),
        ("why did black lose?", None),
        ("white played badly", None),
        ("黑棋为什么输了", None),
        ("我是黑棋还是白棋", None),
    ],
)
def test_ones_own_side(text, color):
    assert find_own_color(text) is color


async def test_a_review_is_walked_in_words(ann):
    ann.send_file(BLUNDER.encode(), "I was black, what went wrong?")
    assert "That wasn't me" in (await ann.until("Key moves ›")).buttons
    first = await ann.say("next")
    assert first.text.startswith("Move ")
    assert (await ann.say("next")).text != first.text
    assert (await ann.say("previous")).text == first.text
    assert (await ann.say("what was my biggest mistake?")).text.startswith("Move 15, ● J9")
    assert "In place of move 15" in (await ann.say("why is that better?")).text
    assert (await ann.say("show me the variation")).text.startswith("Strong play from move 15")
    assert "After move 18 White led" in (await ann.say("who was winning at move 18?")).text
    assert "After move 18 White led" in (await ann.say("/score")).text
    assert "Key moves ›" in (await ann.say("back to the summary")).buttons


async def test_a_link_to_another_server_is_explained(ann):
    assert "only fetch games from online-go.com" in (await ann.say("https://go.example.org/game/123")).text

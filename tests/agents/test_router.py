from datetime import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.router import Intent, Message, route
from agents.runtime.reading import matcher
from agents.runtime.reading.slots import GameOptions
from board.rules import Rules
from board.values import BLACK, WHITE, Point
from engine.levels.level import MAX, Level
from tools import fit_router


def routed(text):
    return route(Message(text=text))


@pytest.mark.parametrize(
    "text",
    [
        "d4",
        "D 4",
        "D-4",
        "Ｄ４",
        "ｄ－４",
        " d4. ",
        "D04",
        "play d4",
        "I play at D4!",
        "/play D4",
        "/play@shoutan_bot d 4",
        "/d4",
        "下D4",
        "我下在 d4。",
        "\u200bD4\n",
    ],
)
def test_a_move_as_people_type_it(text):
    assert (routed(text).intent, routed(text).point) == (Intent.MOVE, Point(3, 3))


@pytest.mark.parametrize(
    "text",
    [
        "my printer only takes A4",
        "I won't resign",
        "I won't give up",
        "should I resign?",
        "hard pass",
        "your turn",
        "that's wrong",
        "明天再来一盘",
        "你认输吧",
        "my friend played d4 yesterday",
        "pass the salt",
        "d4 or d5?",
        "4d",
        "d",
        "",
        "不认输",
        "d4" * 500,
    ],
)
def test_small_talk_changes_no_game(text):
    assert routed(text).intent not in (Intent.MOVE, Intent.PASS, Intent.UNDO, Intent.RESIGN, Intent.NEW_GAME)


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("Pass.", "pass"),
        ("/play pass", "pass"),
        ("停一手", "pass"),
        ("/UNDO", "undo"),
        ("悔棋", "undo"),
        ("／ｒｅｓｉｇｎ", "resign"),
        ("/start abc", "start"),
        ("/frobnicate", "unknown_command"),
    ],
)
def test_commands_and_their_plain_words(text, intent):
    assert routed(text).intent == intent


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("", GameOptions()),
        ("9 black 10k", GameOptions(9, BLACK, Level.parse("10k"))),
        ("2 dan, white, 19x19", GameOptions(19, WHITE, Level.parse("2d"))),
        ("13×13 max handicap 4 komi -3,5 Japanese rules", GameOptions(13, None, MAX, 4, -3.5, Rules.JAPANESE)),
        ("komi 7 9", GameOptions(9, komi=7)),
        ("9 komi 0 h2 auto", GameOptions(9, level="auto", handicap=2, komi=0)),
        ("十九路执白二十五级让两子贴0.5目日本规则", GameOptions(19, WHITE, Level.parse("25k"), 2, 0.5, Rules.JAPANESE)),
    ],
)
def test_game_options_in_any_order(text, options):
    assert routed(f"/new {text}").options == options


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("I5", "no-column-i"),
        ("/play", "not-a-point"),
        ("/new 21", "option-size"),
        ("/new 9x13", "option-unknown"),
        ("/new 30k", "option-level"),
        ("/new 0k", "option-level"),
        ("/new 9d", "option-level"),
        ("/new komi 6.3", "option-komi"),
        ("/new black white", "option-twice"),
        ("/new blue", "option-unknown"),
    ],
)
def test_a_mistake_is_named(text, key):
    assert routed(text).mistake.key == key


@given(st.sampled_from(["", "/new ", "/play ", "/"]), st.text() | st.text("0123456789kdhx .,-十二级让komi٣²"))
def test_any_text_has_a_route(start, rest):
    assert routed(start + rest).intent in Intent


@pytest.mark.parametrize(
    ("text", "intent", "slots"),
    [
        ("let's play 9x9, I'm about 12 kyu", "new_game", {"options": GameOptions(9, level=Level.parse("12k"))}),
        ("new game on 13 by 13 and you take black", "new_game", {"options": GameOptions(13, WHITE)}),
        ("来一盘十九路，我执白，让三子", "new_game", {"options": GameOptions(19, WHITE, handicap=3)}),
        ("let's play 9x9 with 3 stones", "new_game", {"options": GameOptions(9, handicap=3)}),
        ("下一盘13路，让我四子，不贴目", "new_game", {"options": GameOptions(13, handicap=4, komi=0)}),
        ("stop commenting on my moves", "settings", {"argument": "commentary off"}),
        ("please put my stone on q16", "move", {"point": Point.parse("Q16")}),
        ("is my group at c3 alive?", "life_death", {"point": Point.parse("C3")}),
        ("was my last move any good?", "explain", {"argument": "mine"}),
        ("why did you play there?", "explain", {"argument": ""}),
        ("send me a problem every day at 7:30 pm", "daily", {"time_of_day": time(19, 30)}),
        ("每天早上八点半给我发一道题", "daily", {"time_of_day": time(8, 30)}),
        ("现在谁领先", "evaluate", {}),
        ("what is a joseki?", "chat", {}),
    ],
)
def test_free_text_and_its_slots(text, intent, slots):
    found = routed(text)
    assert (found.intent, found.rivals, {name: getattr(found, name) for name in slots}) == (intent, (), slots)


def test_the_shipped_matcher_was_fitted_to_the_present_examples():
    assert np.load(matcher.FILE)["digest"] == fit_router.digest(), "run python -m tools.fit_router"

"""Hints, scores, reasons and talk through Telegram, with no language model."""

import re

import pytest

from board.values import Point
from engine.levels.level import Level

FIGHT = "E5 E3 C4 G4 F6 C2 G5 H4"


async def test_a_hint_has_lettered_reasons_and_buttons_that_play_them(bot, ann):
    await ann.say("/new 19")
    hint = await ann.say("where should I play?")
    offered = re.findall(r"^([ABC]): (\w+) takes the empty corner", hint.text, re.MULTILINE)
    assert 1 <= len(offered) <= 3
    assert len({tuple(sorted(min(line, 18 - line) for line in Point.parse(point))) for _, point in offered}) == len(
        offered
    )
    await ann.tap(hint, ": ".join(offered[-1]))
    assert str((await bot.game(ann)).moves[0]) == offered[-1][1]


async def test_the_score_names_the_leader_from_the_players_side(bot, ann):
    board = await ann.say("/new 9 handicap 4")
    score = await ann.tap(board, "Score")
    assert re.match(r"You lead by about \d+ points\. .* your chance of winning is over 95%", score.text)
    assert score.photo != board.photo
    await ann.say("/new 9 white handicap 4")
    assert re.match(r"I lead by about \d+ points\. .* under 5%", (await ann.say("who is winning?")).text)


async def test_why_explains_the_last_move_ones_own_or_one_not_played(bot, ann):
    await ann.say("/new 9")
    assert "No move" in (await ann.say("/why")).text
    await bot.arrange(ann, "E5 E3 A1 G4")
    last = await ann.say("/why")
    assert "G4" in last.text.split(". ")[0]
    assert re.match(r"A1 is a (big )?mistake.*(Better|The bigger move) is", (await ann.tap(last, "And my move?")).text)
    assert re.match(r"J9 is a (big )?mistake", (await ann.say("/why J9")).text)
    assert "off the board" in (await ann.say("/why T19")).text
    assert len((await bot.game(ann)).moves) == 4


async def test_joseki_is_offered_in_the_opening_and_its_branch_can_be_played(bot, ann):
    await ann.say("/new 9")
    assert "larger boards" in (await ann.say("/joseki")).text
    await ann.say("/new 19")
    await bot.arrange(ann, "Q16 D4 Q4 R17")
    lesson = await ann.tap(await ann.say("/board"), "Joseki")
    assert re.match(r"The corner in the upper right: .*3-3", lesson.text)
    await ann.tap(lesson, next(label for label in lesson.buttons if label.startswith("Play ")))
    assert str((await bot.game(ann)).moves[4]) in ("Q17", "R16")


async def test_commentary_comes_at_most_every_third_turn_and_can_be_turned_off(bot, ann):
    await ann.say("/new 13 5k")
    turns = []
    for turn, move in enumerate(["A1", "N13", "A13", "N1", "A7", "N7", "G1"]):
        board = await ann.say(move)
        await bot.inbox.drained()
        for edit in ann.afterwords():
            assert (edit.id, edit.text.startswith(board.text), f"{move} is a" in edit.text) == (board.id, True, True)
            turns.append(turn)
    assert turns == [0, 3, 6]
    await ann.say("/settings commentary off")
    for move in ("G13", "A2", "N12", "A12"):
        await ann.say(move)
    await bot.inbox.drained()
    assert ann.afterwords() == []


async def test_teaching_mode_offers_to_take_back_a_blunder(bot, ann):
    for text in ("/settings teaching on", "/settings commentary off", "/new 9 1d"):
        await ann.say(text)
    await bot.arrange(ann, FIGHT)
    await ann.say("A1")
    await bot.inbox.drained()
    (offer,) = ann.afterwords()
    assert "take it back?" in offer.text
    await ann.tap(offer, "Take it back")
    assert len((await bot.game(ann)).moves) == 8


@pytest.mark.parametrize("command", ["/hint", "/score", "/why"])
async def test_without_the_engine_the_answer_is_unavailable_not_zero(bot, ann, command):
    for text in ("/settings commentary off", "/new", "e5"):
        await ann.say(text)
    bot.engine.broken = bot.errors_expected = True
    assert "can't judge" in (await ann.say(command)).text


async def test_the_companion_explains_terms_and_admits_what_it_cannot_answer(api, bot, ann):
    await ann.say("/new")
    assert "ko" in (await ann.say("What's a ko?")).text
    assert "no answer" in (await ann.say("what is the capital of Peru?")).text
    assert "征" in (await api.person("梅", "zh").say("什么是征子？")).text
    assert "no game to review" in (await ann.say("/review")).text
    assert (await bot.records.recall(ann.key, ann.key)).turns == []


async def test_small_talk_leaves_the_game_alone_and_doubt_is_put_to_the_player(bot, ann):
    await ann.say("/new 9 10k")
    before = await bot.game(ann)
    for text in ("my printer only takes A4", "I won't give up", "I passed my exam!"):
        assert not (await ann.say(text)).photo
    question = await ann.say("e5 for now")
    assert ("not sure" in question.text, await bot.game(ann)) == (True, before)
    await ann.tap(question, "Play E5")
    await ann.say("let's play 13x13, I'm about 12 kyu")
    assert ((await bot.game(ann)).size, (await bot.game(ann)).level) == (13, Level.parse("12k"))


async def test_a_wrong_answer_can_be_reported_but_only_from_its_own_chat(api, bot, ann):
    await ann.say("/new")
    hint = await ann.say("/hint")
    assert "too old" in (await api.person("Eve").say(hint.buttons["This is wrong"])).text
    assert await bot.records.traces(9, flagged=True) == []
    assert "Thank you" in await ann.toast(hint, "This is wrong")
    (trace,) = await bot.records.traces(9, flagged=True)
    assert [step.name for step in trace.steps][:3] == ["router.route", "flow hint", "candidate_picker.shortlist"]


async def test_traces_mask_personal_details(bot, ann):
    await ann.say("I'm Ann: ann@example.org, +44 20 7946 0958, @annplaysgo")
    (trace,) = await bot.records.traces(9)
    assert trace.steps[0].input == {"text": "I'm [name]: [masked], [masked], [masked]"}

"""One person and the bot, through Telegram."""

import asyncio

import pytest
from sgfmill import sgf

from board.values import BLACK, PASS, Point
from bot.game import Phase
from engine.levels.level import Level


async def play_out(bot, person, board, level):
    """Play like `level` until the game stops, and return the last board."""
    while (game := await bot.game(person)).phase is Phase.PLAYING:
        assert len(game.moves) < 3 * game.size**2
        board = await person.say(str(await bot.player.move(game.position, Level.parse(level))))
        assert board.photo, board.text
    return board


async def test_a_newcomer_is_playing_after_start_and_one_tap(bot, ann):
    welcome = await ann.say("/start")
    board = await ann.tap(welcome, "I'm new to Go")
    assert (board.id, bool(board.photo)) == (welcome.id, True)
    assert board.text.startswith("You are Black, and I play at 25 kyu. Take turns to put a stone on a crossing")


@pytest.mark.parametrize(
    "options", ["9 black 12k", "9 white 3k japanese", "13 handicap 3 15k japanese", "19 black 8k h2"]
)
async def test_a_whole_game_ends_in_a_result_and_an_sgf(bot, ann, options):
    board = await play_out(bot, ann, await ann.say(f"/new {options}"), "10k")
    if (await bot.game(ann)).phase is Phase.COUNTING:
        assert "still open" not in board.text
        board = await ann.tap(board, "Accept the result")
    game = await bot.game(ann)
    assert ("You win" if game.result.winner is game.color_of(ann.key) else "I win") in board.text
    record = sgf.Sgf_game.from_bytes((await ann.tap(board, "Get the SGF")).document[1])
    assert (record.get_root().get("RE"), len(record.get_main_sequence()) - 1) == (str(game.result), len(game.moves))
    await ann.tap(board, "Play again")
    again = await bot.game(ann)
    assert (again.number, again.setup, again.level, again.seats) == (2, game.setup, game.level, game.seats)


async def test_a_win_raises_the_auto_level_and_a_loss_lowers_it(bot, ann):
    board = await play_out(bot, ann, await ann.tap(await ann.say("/start"), "I know the rules"), "5d")
    if "Accept the result" in board.buttons:
        board = await ann.tap(board, "Accept the result")
    assert "Next time I'll play at 17 kyu." in board.text
    await ann.say("/new")
    for _ in range(9):
        await ann.say(str(await bot.player.move((await bot.game(ann)).position, Level.parse("25k"))))
    await ann.say("/resign")
    assert "Next time I'll play at 18 kyu." in (await ann.say("yes")).text


async def test_the_picker_plays_a_move_in_the_same_message(bot, ann):
    board = await ann.say("/new 19")
    rows = await ann.tap(await ann.tap(board, "Place a stone"), "Q")
    answered = await ann.tap(rows, "Q16")
    assert (answered.id, answered.photo != board.photo) == (board.id, True)
    assert (await bot.game(ann)).moves[0] == Point.parse("Q16")
    assert "Q16" not in (await ann.tap(answered, "Q")).buttons


async def test_with_confirm_on_a_tap_only_shows_the_move(bot, ann):
    await ann.tap(await ann.say("/settings"), "Confirm tapped moves: off")
    board = await ann.say("/new")
    preview = await ann.tap(await ann.tap(await ann.tap(board, "Place a stone"), "E"), "E5")
    assert (preview.text, preview.photo != board.photo, (await bot.game(ann)).moves) == ("Play at E5?", True, ())
    await ann.tap(preview, "Play E5")
    assert len((await bot.game(ann)).moves) == 2


async def test_a_tap_on_a_stale_board_changes_nothing(bot, ann):
    welcome, old = await ann.say("/start"), await ann.say("/new")
    await ann.say("e5")
    await ann.say("/undo")  # the same stones again, but not the same board
    before = await bot.game(ann)
    for message, label in ((old, "Pass"), (old, "Resign"), (welcome, "I'm new to Go")):
        assert "out of date" in await ann.toast(message, label)
    assert await bot.game(ann) == before


async def test_a_double_tap_acts_once(bot, ann):
    board = await ann.say("/new")
    first, second = await asyncio.gather(ann.press(board, "Pass"), ann.press(board, "Pass"))
    assert (first, "out of date" in second, (await bot.game(ann)).moves.count(PASS)) == (None, True, 1)


@pytest.mark.parametrize(
    "data", ["", "junk", "/pick ZZ #1.0", "/preview #1.0", "/dead A1", "/resume 9", "/undo yes", "/resign yes", "/join"]
)
async def test_made_up_button_data_changes_nothing(bot, ann, data):
    board = await ann.say("/new")
    before = await bot.game(ann)
    await ann.toast(board, data=data)
    assert await bot.game(ann) == before


async def test_a_refusal_says_why(bot, ann):
    assert "/new" in (await ann.say("d4")).text
    await ann.say("/new 9")
    await ann.say("e5")
    assert (await ann.say("e5")).text == "There is already a stone on E5."
    assert "Columns run from A to J" in (await ann.say("k3")).text
    assert "H5 or J5" in (await ann.say("I5")).text
    assert "goes up to 4" in (await ann.say("/new 8 handicap 5")).text
    assert len((await bot.game(ann)).moves) == 2


async def test_undo_takes_back_both_moves_but_not_the_bots_opening(bot, ann):
    await ann.say("/new 9 white")
    opening = (await bot.game(ann)).moves
    await ann.say("a1")
    assert "Two moves are taken back" in (await ann.say("/undo")).text
    assert "no move to take back" in (await ann.say("/undo")).text
    assert (await bot.game(ann)).moves == opening != ()


async def test_resigning_asks_first_and_a_move_withdraws_the_question(bot, ann):
    await ann.say("/new")
    await ann.tap(await ann.say("/resign"), "No, play on")
    await ann.say("/resign")
    await ann.say("e5")
    assert "nothing to confirm" in (await ann.say("yes")).text
    assert "I win by resignation" in (await ann.tap(await ann.say("/resign"), "Yes, resign")).text
    assert str((await bot.game(ann)).result) == "W+R"


async def test_a_new_game_keeps_the_unfinished_one(bot, ann):
    await ann.say("/new 13")
    await ann.say("d4")
    first = await bot.game(ann)
    assert "Game 1 is kept" in (await ann.say("/new 9")).text
    await ann.tap(await ann.say("/games"), "Continue game 1")
    assert (await bot.game(ann)).moves == first.moves
    for _ in range(6):
        await ann.say("/new")
    assert (await ann.tap(await ann.say("/games"), "Older games")).text.startswith("2. ")


async def test_settings_shape_the_next_game(bot, ann):
    await ann.say("/settings 13 12k japanese")
    await ann.tap(await ann.say("/settings"), "Board: 13×13")
    assert "12 kyu. 19×19, Japanese rules, komi 6.5" in (await ann.say("/new")).text
    assert "no setting" in (await ann.say("/settings black")).text


async def test_chinese_follows_the_users_telegram_language_unless_they_choose(api, bot):
    mei = api.person("小梅", "zh-hans")
    assert (await mei.say("/new 九路 执黑 十级")).text.startswith("你执黑，我的水平是10级。9 路")
    assert "轮到你了" in (await mei.say("下ｅ５")).text
    assert "/new" in (await mei.say("/help")).text
    await mei.say("/settings language en")
    assert "Your move" in (await mei.say("/board")).text
    assert api.commands["zh"].keys() == api.commands[""].keys() >= {"new", "undo", "help"}


async def test_when_the_engine_fails_the_move_is_kept_and_answered_later(bot, ann):
    await ann.say("/new")
    bot.engine.broken = bot.errors_expected = True
    board = await ann.say("e5")
    assert "can't think of my move" in board.text
    assert "not your turn" in (await ann.say("d4")).text
    bot.engine.broken = False
    assert "I play" in (await ann.tap(board, "Try again")).text
    assert (await bot.game(ann)).to_play is BLACK


async def test_a_handler_that_crashes_apologises_and_changes_nothing(bot, ann):
    await ann.say("/new")
    bot.engine.broken, bot.errors_expected = ZeroDivisionError(), True
    assert "Sorry" in (await ann.say("e5")).text
    assert (await bot.game(ann)).moves == ()


async def test_the_bot_does_not_sign_away_a_game_that_it_won(bot, ann):
    await ann.say("/new 5 komi 0.5")
    await bot.arrange(ann, "B1 C1 B2 C2 B3 C3 B4 C4 B5 C5 A3 E3 pass pass")
    assert "I win" in (await ann.say("/board")).text
    assert "You win" in (await ann.say("c3")).text
    assert "can't agree" in (await ann.say("/accept")).text
    await ann.say("c3")
    await ann.say("/accept")
    assert str((await bot.game(ann)).result) == "W+5.5"


async def test_play_again_in_words_is_a_rematch_but_asks_during_a_game(bot, ann):
    await ann.say("/new 13 white 5k")
    assert "not sure" in (await ann.say("play again")).text
    await ann.tap(await ann.say("/resign"), "Yes, resign")
    assert (await ann.say("play again")).text.startswith("You are White, and I play at 5 kyu. 13×13")

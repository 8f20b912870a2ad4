import asyncio
import io
import re
from datetime import timedelta
from unittest.mock import AsyncMock

import pytest
from PIL import Image
from sgfmill import sgf

from board.records.write import write_sgf
from bot.jobs.runner import Jobs
from bot.kept import Job
from tests.support.games import BLUNDER, self_play
from tests.support.process import Server
from tests.support.programs import gtp, require

KEY_MOVES = "Key moves ›"


async def review_of(person, text=BLUNDER, caption=None):
    person.send_file(text.encode(), caption)
    return await person.until(KEY_MOVES)


async def blunder_page(person):
    await review_of(person, caption="/review black")
    return await person.say("move 15")


async def test_a_file_gets_a_graph_a_summary_and_key_moves_to_page_through(ann, api):
    summary = await review_of(ann)
    assert Image.open(io.BytesIO(summary.photo)).width > 1000
    assert len(re.findall(r"\.(?: |$)", summary.text.split("\n\n")[1])) == 3
    assert "● Kuro  ○ Shiro" in summary.text
    assert "Good moves: opening" in summary.text
    pages = [await ann.tap(summary, KEY_MOVES)]
    while "Next ›" in pages[-1].buttons:
        pages.append(await ann.tap(pages[-1], "Next ›"))
    assert 3 <= len(pages) <= 7
    assert len({page.id for page in pages}) == 1
    assert api.messages[ann.chat["id"], summary.id].text == summary.text
    assert any("good move" in page.text for page in pages)
    (blunder,) = (page for page in pages if "Move 15, ● J9: blunder" in page.text)
    assert re.search(r"Lost 1\d\.\d points; win rate \d+% → \d+%", blunder.text)
    assert "J9 leaves Black's three stones at E5 to die" in blunder.text


async def test_the_side_is_asked_once_and_the_name_remembered_until_it_is_denied(ann, bot):
    await ann.tap(await review_of(ann), "I was ● Kuro")
    await bot.inbox.drained()
    assert len(await bot.store.assessments(f"telegram:{ann.user['id']}", 9)) == 1
    while not ann.api.outputs[ann.chat["id"], None].empty():
        await ann.next()
    second = await review_of(ann, BLUNDER.replace("W[fg]", "W[gh]"))
    assert "your moves" in second.text
    ann.press(second, "That wasn't me")
    await ann.until("I was ● Kuro")
    assert len(await bot.store.assessments(f"telegram:{ann.user['id']}", 9)) == 1
    assert "I was ● Kuro" in (await review_of(ann, BLUNDER.replace("W[fg]", "W[hg]"))).buttons


async def test_the_line_is_animated_and_a_second_try_is_judged(ann):
    page = await blunder_page(ann)
    line = await ann.tap(page, "Show the line")
    assert Image.open(io.BytesIO(line.animation)).n_frames >= 3
    assert "1 ● F5" in line.text
    board = await ann.tap(await ann.tap(line, "Back to the move"), "Try again")
    assert "Not A1" in (await ann.tap(await ann.tap(board, "A"), "A1")).text
    assert "the move of the game" in (await ann.say("j9")).text
    assert "already a stone" in (await ann.say("e5")).text
    assert "Yes, F5 is the best move" in (await ann.say("f5")).text


async def test_tries_leave_the_game_in_progress_alone_and_board_returns_to_it(ann, bot):
    await ann.say("/new 9 black 10k")
    page = await blunder_page(ann)
    assert "A: " in (await ann.say("/hint")).text
    board = await ann.tap(page, "Try again")
    assert "/board returns to your game" in board.text
    for text in ("A1", "/pass", "/undo"):
        await ann.say(text)
    assert (await bot.game(ann)).moves == ()
    await ann.say("/board")
    assert "I play" in (await ann.say("E5")).text


async def test_questions_about_moves_and_points(ann):
    await blunder_page(ann)
    assert re.match(r"B2 is a (blunder|big mistake|mistake).*Better is F5", (await ann.say("What about B2?")).text)
    assert "After move 3 " in (await ann.say("move 3")).text
    assert "Move 1" in (await ann.say("what about e5")).text
    assert "moves 1 to 18" in (await ann.say("move 87")).text
    assert "off the board" in (await ann.say("what about Q10?")).text


async def test_the_annotated_record_reads_back_in_sgfmill_and_gnugo(ann, tmp_path):
    _, data = (await ann.tap(await review_of(ann), "Annotated SGF")).document
    nodes = sgf.Sgf_game.from_bytes(data).get_main_sequence()
    assert (len(nodes), nodes[14][1].get_move()) == (19, ("b", (4, 5)))
    assert "blunder" in nodes[15].get("C")
    (path := tmp_path / "review.sgf").write_bytes(data)
    with gtp(require("gnugo"), "--mode", "gtp") as ask:
        assert (ask(f"loadsgf {path}"), ask("captures white")) == ("black", "3")


async def test_a_finished_game_is_offered_for_review(ann, bot):
    await ann.say("/new 9 black 10k")
    await bot.arrange(ann, "E5 E4 D5 D4 C5 C4 G3 B5 G7 C6 G4 D6 H2 E6 J9 F5 G5 F3")
    await ann.say("/resign")
    ann.press(await ann.say("/resign"), "Review")
    assert "your moves" in (await ann.until(KEY_MOVES)).text
    assert "Review game 1" in (await ann.say("/games")).buttons
    assert "too small" in (await ann.say("/rank")).text


async def test_pasted_text_even_in_parts_and_links(ann, api):
    ann.post(f"look at this one: {BLUNDER}")
    await ann.until(KEY_MOVES)
    long = BLUNDER.replace("PB[Kuro]", f"PB[Long]C[{'chat ' * 1700}]")
    assert "Paste the rest" in (await ann.say(long[:4096])).text
    ann.post(long[4096:8192])
    ann.post(long[8192:])
    assert "● Long" in (await ann.until(KEY_MOVES)).text
    api.linked |= {"71": BLUNDER.replace("Kuro", "Linked").encode(), "72": 403, "73": 302}
    ann.post("https://online-go.com/game/71")
    assert "● Linked" in (await ann.until(KEY_MOVES)).text
    for number, answer in ((72, "private"), (73, "isn't answering"), (74, "no such game")):
        assert answer in (await ann.say(f"online-go.com/game/view/{number}")).text
    asked = len(api.downloads)
    assert "only fetch games from online-go.com" in (await ann.say(f"/review {api.url}/online-go.com/game/71")).text
    assert len(api.downloads) == asked == 4


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7", "not a game record"),
        (b"(;B[aa];W[b", "cut short"),
        (b"(;SZ[21])", "size is 21"),
        (b"(;SZ[9])", "no moves"),
    ],
)
async def test_a_bad_file_gets_its_cause(ann, data, cause):
    ann.send_file(data)
    assert cause in (await ann.next()).text


async def test_a_large_file_is_refused_unread_and_in_chinese_too(api, bot):
    (mei := api.person("Mei", "zh-hans")).send_file(b" " * 2_000_001)
    assert ("2 MB 的上限" in (await mei.next()).text, api.downloads) == (True, [])
    mei.send_file(BLUNDER.encode())
    await mei.until("关键着手 ›")
    assert "大恶手" in (await mei.say("第15手")).text


async def test_what_the_record_left_open_is_said_and_the_komi_can_be_changed(ann):
    summary = await review_of(ann, BLUNDER.replace("KM[6.5]", "").replace(";W[fg]", ";W[gg]") + "(;B[aa])")
    for note in ("I assumed 6.5", "Move 18 is on an occupied point", "holds 2 games"):
        assert note in summary.text
    ann.press(summary, "Komi 0.5")
    assert "assumed" not in (await ann.until(KEY_MOVES)).text


async def test_in_a_group_only_a_file_that_is_meant_for_the_bot_is_read(api, club):
    club.eve.send_file(BLUNDER.encode())
    await club.play("C3")
    assert "still going on" in (await club.eve.say("/review 1")).text
    assert api.downloads == []
    assert "I was ● Kuro" not in (await review_of(club.eve, caption="/review")).buttons


async def test_a_review_shows_its_progress_and_holds_up_no_game(ann, bot):
    bot.engine.held_size = 9
    ann.send_file(BLUNDER.encode())
    progress = await ann.next()
    assert progress.text == "Reading 18 moves ░░░░░░░░"
    await ann.say("/new 7 black 10k")
    assert "I play" in (await ann.say("D4")).text
    bot.engine.released.set()
    assert (await ann.until(KEY_MOVES)).id == progress.id


async def test_a_failed_review_says_so_and_can_be_asked_for_again(ann, bot):
    bot.engine.broken = bot.errors_expected = True
    ann.send_file(BLUNDER.encode())
    assert "couldn't finish" in (await ann.next()).text
    bot.engine.broken = False
    ann.post("/review")
    await ann.until(KEY_MOVES)


async def test_a_review_survives_a_kill(api, engine, tmp_path):
    ann = api.person()
    async with Server(api, tmp_path) as server:
        ann.send_file(write_sgf(await self_play(engine, "12k", "12k", 120)))
        assert "Reading 120 moves" in (await ann.next(90)).text
        server.kill()
        await server.process.wait()
        await server.start()
        assert "The game" in (await asyncio.wait_for(ann.until(KEY_MOVES), 60)).text


@pytest.mark.parametrize(
    ("starts", "minutes", "answer"),
    [(2, -1, "The game"), (3, 1, None), (4, 9, None), (4, 11, "The game"), (5, 11, "couldn't finish")],
)
async def test_a_review_that_crashes_cut_short_waits_longer_and_is_at_last_given_up(
    ann, bot, monkeypatch, starts, minutes, answer
):
    with monkeypatch.context() as patch:
        patch.setattr(Jobs, "start", AsyncMock())
        ann.send_file(BLUNDER.encode())
        await ann.say("/help")
    job = await bot.store.one(Job, chat=ann.key)
    await bot.store.keep([job.but(starts=starts, created=job.created - timedelta(minutes=minutes))])
    await bot.inbox.recover()
    await bot.inbox.drained()
    assert await bot.store.jobs_of(ann.key) == (answer is None)
    assert answer is None or any(answer in sent.text for sent in ann.api.messages.values())


async def test_rank_pools_games_and_steers_the_auto_level_and_progress_compares(ann, engine, bot):
    assert "no games of yours" in (await ann.say("/rank")).text
    widths = []
    for seed in range(4):
        summary = await review_of(
            ann, write_sgf(await self_play(engine, "5k", "5k", 70, seed)).decode(), "/review white"
        )
        assert seed or "My auto level now follows this" in summary.text
        low, high = (
            1 - int(n) if unit == "kyu" else int(n)
            for n, unit in re.findall(r"(\d+) (kyu|dan)", (await ann.say("how strong am I?")).text)[1:3]
        )
        widths.append(high - low)
    assert (widths[-1] < widths[0], low > -14) == (True, True)
    progress = await ann.say("/progress")
    assert progress.photo
    assert re.search(r"(?s)last 2 games.*opening: \d+% → \d+%.*missed attacks: \d+ → \d+", progress.text)


@pytest.mark.parametrize(
    ("record", "word"),
    [("(;SZ[9]KM[abc];B[aa])", "贴目"), ("(;SZ[9];B[ss])", "棋盘之外"), ("(;SZ[9]AB[a];B[aa])", "棋谱")],
)
async def test_a_faulty_record_is_explained_in_chinese(api, bot, record, word):
    text = (await api.person(language="zh").say(record)).text
    assert word in text
    assert not re.search("[a-z]", text)

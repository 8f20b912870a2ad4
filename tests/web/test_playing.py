import asyncio
import json
import re

from aiohttp import web
from playwright.async_api import expect

from tests.support.model import model_server, stalls
from tests.web.conftest import running
from tests.web.support import PHONE, PUBLIC


async def bot_move(ann):
    return re.search(r"I play (\w+)", await ann.last.inner_text())[1]


async def test_a_game_is_played_and_counted_by_tapping(visit, site, screen):
    ann = await visit(site, screen)
    await ann.press("I know the rules")
    await expect(ann.button("I know the rules")).to_have_count(0)
    await ann.new_game(7, "black 10k komi 60")  # so that the bot never resigns
    await ann.play("D4")
    answer = await bot_move(ann)
    assert (await ann.sees("D4"), await ann.sees(answer)) == ("black", "white")
    await expect(ann.page.locator("#announcer")).to_contain_text(f"I play {answer}")
    assert not await ann.button("Place a stone").count()
    while not await ann.button("Accept the result").count():
        await ann.press("Pass")
    before = await ann.sees(answer)
    for expected in ({"white", "faint"} - {before}, {before}):
        async with ann.answered():
            await ann.point_at(answer)
        await expect(ann.last).to_contain_text(f"The group at {answer} is now marked")
        assert await ann.sees(answer) in expected
    await ann.press("Accept the result")
    await expect(ann.last).to_contain_text("I win by")
    await ann.press("Get the SGF")
    async with ann.page.expect_download() as saving:
        await ann.last.get_by_role("button").click()
    assert ";B[dd]" in (await (await saving.value).path()).read_text()


async def test_a_stone_appears_before_the_server_answers_and_is_taken_back_with_the_reason(visit, site):
    ann = await visit(site)
    await ann.new_game(9)
    await ann.play("E5")
    await ann.button("Show this board").locator("xpath=preceding::button[@class='show']").click()
    assert await ann.sees("E5") == "wood"
    held = asyncio.Queue()
    await ann.page.route("**/api/messages", lambda route: held.put_nowait(route))
    await ann.place("C3")
    request = await held.get()
    assert await ann.sees("C3") == "black"
    await ann.page.mouse.move(0, 0)
    await request.continue_()
    await expect(ann.toast).to_contain_text("That board is out of date")
    assert await ann.sees("C3") == "wood"
    await ann.button("Back to the latest board").click()
    assert await ann.sees("E5") == "black"


async def test_a_finger_zooms_a_large_board_and_must_confirm(visit, site):
    ann = await visit(site, PHONE)
    await ann.new_game(19)
    width = "document.getElementById('board').width"
    assert await ann.page.evaluate(width) == 390 * 3
    for point in ("Q16", "R16"):
        await ann.point_at(point)
        await expect(ann.button(f"Play {point}")).to_be_visible()
    assert await ann.page.evaluate(width) == 2 * 390 * 3
    assert (await ann.sees("Q16"), await ann.sees("R16")) == ("wood", "faint")
    await ann.press("Play R16")
    assert await ann.page.evaluate(width) == 390 * 3
    assert await ann.sees("R16") == "black"


async def test_the_keyboard_alone_starts_a_game_and_plays_and_each_step_is_announced(visit, site):
    ann = await visit(site)
    keys, heard = ann.page.keyboard, ann.page.locator("#announcer")
    async with ann.answered():
        for key in ("Tab", "Enter", "ArrowRight", "Enter"):
            await keys.press(key)
    await expect(ann.last).to_contain_text("13×13")
    await ann.page.get_by_role("application", name="Go board, 13 by 13").focus()
    for key in ("ArrowUp", "ArrowUp", "ArrowLeft"):
        await keys.press(key)
    await expect(heard).to_contain_text("F8, empty")
    async with ann.answered():
        await keys.press("Enter")
    await expect(heard).to_contain_text("Black F8")
    await ann.button("Hint").focus()
    async with ann.answered():
        await keys.press("Enter")
    await expect(ann.button("Hint")).to_be_focused()


async def test_the_page_follows_the_browser_and_then_the_persons_choices(visit, site):
    ann = await visit(site, locale="zh-CN", color_scheme="dark")
    root = ann.page.locator("html")
    await expect(ann.last).to_contain_text("你好")
    await expect(root).to_have_attribute("data-theme", "dark")
    await ann.button("切换浅色与深色").click()
    await ann.say("/settings language en")
    await expect(ann.button("New game")).to_be_visible()
    await ann.button("Board: 9×9").click()
    await expect(ann.button("Board: 13×13")).to_be_visible()
    await expect(ann.answers).to_have_count(2)
    await ann.page.reload()
    await expect(root).to_have_attribute("data-theme", "light")
    await expect(root).to_have_attribute("lang", "en")


async def test_nothing_is_lost_to_a_reload_a_dropped_connection_or_a_restart(visit, site, screen):
    ann = await visit(site, screen)
    await ann.new_game(9)
    await ann.play("E5")
    await ann.page.locator("#text").fill("half a thought")
    await ann.page.reload()
    await expect(ann.readout).to_have_text("Move 2")
    await expect(ann.page.locator("#text")).to_have_value("half a thought")
    await expect(ann.answers).to_have_count(3)

    async def crash():
        site.kill()
        await site.process.wait()

    network = ann.page.context.set_offline
    outages = [(lambda: network(True), lambda: network(False)), (crash, site.start)]
    for number, (cut, mend) in enumerate(outages, 2):
        await cut()
        await expect(ann.page.locator("#status")).to_contain_text("Reconnecting")
        point = [point for point in ("C3", "G7", "C7", "G3") if await ann.sees(point) == "wood"][0]  # noqa: RUF015
        await ann.place(point)
        await mend()
        await expect(ann.readout).to_have_text(f"Move {2 * number}")
        await expect(ann.page.locator("#status")).to_be_empty()
        assert await ann.sees(point) == "black"
    await expect(ann.answers).to_have_count(5)


async def test_a_guest_hears_the_companion_as_it_speaks_and_plays_on_while_it_stalls(visit, tmp_path):
    async with model_server() as model:
        settings = {"SHOUTAN_MODEL": "large", "OPENAI_BASE_URL": model.url, "SHOUTAN_GUESTS": "true"}
        async with running(tmp_path, SHOUTAN_PUBLIC_URL=PUBLIC, **settings) as site:
            ann = await visit(site)
            await ann.new_game(9)
            finish = asyncio.Event()
            model.script.append(speaks_slowly("Tea is a fine thing. So ", "is rain.", finish))
            await ann.type("/chat <i>tea</i> or coffee?")
            await expect(ann.page.locator("#draft")).to_contain_text("Tea is a fine thing.")
            finish.set()
            await expect(ann.last).to_contain_text("Tea is a fine thing. So is rain.")
            await expect(ann.page.locator("#draft")).to_be_hidden()
            assert not await ann.page.locator("#lines i").count()
            model.usual = stalls
            await ann.type("/chat and tomorrow?")
            await ann.place("E5")
            await expect(ann.readout).to_have_text("Move 2")


def speaks_slowly(start, end, finish):
    async def answer(request, _):
        async def send(delta, **more):
            await response.write(f"data: {json.dumps({'choices': [{'index': 0, 'delta': delta} | more]})}\n\n".encode())

        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        await send({"content": start})
        await finish.wait()
        await send({"content": end}, finish_reason="stop")
        return response

    return answer

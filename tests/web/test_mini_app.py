import re

import pytest
from playwright.async_api import expect

from tests.support.games import BLUNDER
from tests.web.support import PHONE, PUBLIC, init_data


def messages_of(person):
    return [sent for (chat, _), sent in person.api.messages.items() if chat == person.chat["id"]]


async def test_a_move_made_in_one_place_shows_in_the_other(visit, public, screen):
    ann = public.api.person()
    await ann.say("/settings commentary off")
    board = await ann.say("/new 9 black 10k")
    app = await visit(public, screen, init_data(ann.user))
    await expect(app.last).to_contain_text("You are Black")
    await expect(app.page.locator("body")).to_have_attribute("data-telegram", "ready")
    await expect(app.page.locator("html")).to_have_attribute("data-theme", "dark")

    await app.play("E5")
    await app.press("Undo")
    await app.play("C3")
    answer = re.search(r"I play \w+", await app.last.inner_text())[0]
    while answer not in (edited := await ann.next()).text or "#1.5" not in edited.buttons["Undo"]:
        pass
    assert edited.id == board.id
    assert len(messages_of(ann)) == 2

    await ann.tap(edited, "Undo")
    await expect(app.last).to_contain_text("Two moves are taken back")
    await ann.say("G7")
    await expect(app.readout).to_have_text("Move 2")
    assert (await app.sees("C3") != "black", await app.sees("G7")) == (True, "black")
    assert await app.page.context.cookies() == []


async def test_files_go_both_ways(visit, public):
    ann = public.api.person()
    app = await visit(public, PHONE, init_data(ann.user))
    await app.drop("game.sgf", BLUNDER.encode())
    await app.press("Annotated SGF")
    while not (sent := await ann.next()).document:
        pass
    assert b"Kuro" in sent.document[1]
    ann.send_file(BLUNDER.replace("Kuro", "Noir").encode())
    await expect(app.last).to_contain_text("Noir")


@pytest.mark.parametrize("flaw", ["forged", "stale"])
async def test_a_launch_that_telegram_did_not_sign_just_now_is_refused(visit, public, screen, flaw):
    ann, eve = public.api.person(), public.api.person("Eve")
    await ann.say("/new 9 black 10k")
    forged = init_data(eve.user).replace(str(eve.user["id"]), str(ann.user["id"]))
    app = await visit(public, screen, forged if flaw == "forged" else init_data(ann.user, age=86_400))
    await expect(app.page.locator("#refusal")).to_contain_text("Telegram has not vouched")
    await expect(app.answers).to_have_count(0)


async def test_a_public_address_turns_guests_away(visit, public):
    guest = await visit(public)
    await expect(guest.page.locator("#refusal")).to_contain_text("not open to guests")


async def test_a_private_board_has_a_button_that_opens_the_app(public):
    assert (await public.api.person().say("/new 9")).buttons["Open board"] == {"url": f"{PUBLIC}/"}
    assert "Open board" not in (await public.api.person(chat=public.api.group()).say("/new 9")).buttons

from playwright.async_api import expect

from board.records.read import MAX_BYTES
from tests.support.games import BLUNDER


async def test_a_dropped_file_is_reviewed_scrubbed_and_tried_again(visit, site, screen):
    ann = await visit(site, screen)
    await ann.drop("game.sgf", BLUNDER.replace("Kuro", "<img src=x>").encode())
    await expect(ann.button("Key moves ›")).to_be_visible()
    await expect(ann.answers).to_have_count(2)  # the summary took the place of the progress
    await expect(ann.last).to_contain_text("<img src=x>")
    await expect(ann.readout).to_contain_text("Move 18")
    assert await ann.sees("E5") == "wood"
    for _ in range(3):
        await ann.page.keyboard.press("ArrowLeft")
    await expect(ann.readout).to_contain_text("Move 15")
    assert await ann.sees("E5") == "black"  # not yet captured

    graph = ann.page.get_by_role("slider")
    await graph.click(position={"x": (await graph.bounding_box())["width"] * 3 / 18, "y": 20})
    await expect(graph).to_have_attribute("aria-valuenow", "3")
    await ann.press("Explain")
    await expect(ann.last).to_contain_text("After move 3 ")

    await ann.press("Move 15: blunder")
    await expect(graph).to_have_attribute("aria-valuenow", "15")
    await ann.press("Show the line")
    await ann.button("First move").click()
    assert await ann.sees("F5") == "wood"
    await ann.button("Next move").click()
    assert await ann.sees("F5") == "black"
    await ann.press("Back to the move")
    await ann.press("Try again")
    await ann.play("A1")
    await expect(ann.last).to_contain_text("Not A1")
    await ann.play("F5")
    await expect(ann.last).to_contain_text("Yes, F5 is the best move")


async def test_a_file_that_is_no_game_or_too_large_is_refused_with_the_reason(visit, site):
    ann = await visit(site)
    for content, place, reason in ((b"hello", ann.last, "can't read"), (bytes(MAX_BYTES + 1), ann.toast, "2 MB")):
        await ann.page.set_input_files("#file", {"name": "x.sgf", "mimeType": "text/plain", "buffer": content})
        await expect(place).to_contain_text(reason)

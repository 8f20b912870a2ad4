import pytest

from agents.runtime.catalogue import Language, say
from board.position import Refusal
from board.scoring import count
from board.values import BLACK, WHITE, Move, Point
from bot.conversation.talking.primer import PAGES

POSITIONS = {page.topic: page.position for page in PAGES}


def test_the_pictures_show_what_the_pages_say():
    assert POSITIONS["capture"].play(Point.parse("E4")).captures.black == 2
    taken = POSITIONS["ko"].play(Point.parse("D4"))
    assert taken.refusal(Move(WHITE, Point.parse("C4"))) is Refusal.KO
    assert {POSITIONS["eyes"].refusal(Move(BLACK, Point.parse(eye))) for eye in ("A1", "C1")} == {Refusal.SUICIDE}
    for language in Language:
        assert all(str(points) in say(language, "primer-counting") for points in count(POSITIONS["counting"]).board)


@pytest.mark.parametrize(
    "text",
    ["/rules", "teach me", "I have never played go", "what's the goal of the game?", "围棋怎么下", "我不会下围棋"],
)
async def test_a_beginner_is_taught(ann, text):
    page = await ann.say(text)
    assert page.photo
    assert page.text.startswith("1/6")


async def test_the_pages_lead_to_a_first_game_that_offers_them_again(ann):
    page = await ann.say("/rules")
    for _ in PAGES[1:]:
        page = await ann.tap(page, "Next ›")
    board = await ann.tap(page, "Play a first game")
    assert "25 kyu" in board.text
    assert "komi" not in board.text
    assert "Your move" in (await ann.tap(await ann.tap(board, "Learn the rules"), "Back to the board")).text


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("how do I capture", "last liberty"),
        ("when does the game end", "Two passes"),
        ("what is the circle?", "last move"),
    ],
)
async def test_a_beginners_questions(ann, text, answer):
    await ann.say("/new 9")
    assert answer in (await ann.say(text)).text

import json

import pytest

from board.pictures.diagram import Diagram
from bot.channels.web.channel import Web
from bot.channels.web.feeds import Feeds
from bot.channels.web.mini_app import MiniApp
from bot.channels.web.posts import Post, Visitor
from bot.messages import Person, Placement, Reply
from bot.peers.alone import Peers
from bot.store.database import open_database
from bot.store.transcripts import LINES_KEPT, Line, Transcripts


@pytest.fixture
async def feeds(tmp_path):
    async with open_database(f"sqlite:///{tmp_path}/test.sqlite3") as database:
        yield Feeds(Transcripts(database), Peers())


async def test_each_chat_keeps_its_latest_lines_in_order(feeds):
    await feeds.write("b", Line(id="other", reply=Reply()))
    for number in [*range(LINES_KEPT + 2), 5]:
        await feeds.write("a", Line(id=str(number), reply=Reply()))
    async with feeds.follow("a") as (history, _):
        assert [int(line["id"]) for line in json.loads(history)] == [2, 3, 4, *range(6, LINES_KEPT + 2), 5]
    assert await feeds.find("b", "other")


async def test_a_page_that_stops_reading_is_dropped(feeds):
    async with feeds.follow("a") as (_, feed):
        for _ in range(2_000):
            await feeds.flash("a", Line(id="draft", reply=Reply()))
    assert feed.qsize() < 1_000


async def test_telegram_gets_only_the_last_of_quick_boards_but_every_unasked_one(feeds):
    sent = []

    class Telegram:
        name = "telegram"

        async def room(self):
            pass

        async def deliver(self, incoming, reply):
            sent.append((reply.text, reply.placement, incoming.tapped_message))
            return str(len(sent))

    def board(text):
        return Reply(text=text, diagram=Diagram(("." * 5,) * 5))

    asked = Post(key="0" * 16).incoming(Visitor(Person(id="telegram:1", name="Ann")))
    async with MiniApp(Telegram(), feeds) as app:
        await app.deliver(asked, board("overtaken"))
        await app.deliver(asked.model_copy(update={"key": "from a job"}), board("daily"))
    assert sent == [("daily", Placement.NEW, "")]
    async with app:
        for reply in (board("first"), Reply(text="talk"), board("second")):
            await app.deliver(asked, reply)
    assert sent[1:] == [("second", Placement.IN_PLACE, "1")]


async def test_a_guest_is_pushed_problems_only_while_the_transcript_holds_something_of_theirs(feeds):
    post = Post(key="0" * 16, text="/daily")
    push = post.incoming(Visitor(Person(id="web:1", name="Ann"))).model_copy(update={"key": "daily", "pushed": True})
    await feeds.write("web:1", post.line())
    delivered = [await Web(feeds).deliver(push, Reply(text="Today's")) for _ in range(LINES_KEPT + 1)]
    assert (all(delivered[:-1]), delivered[-1]) == (True, None)

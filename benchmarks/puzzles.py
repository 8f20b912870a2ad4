"""Puzzles through the Bot API stand-in: the time of each reply, and a crowd's daily push beside a live game."""

import asyncio
import tempfile
import time
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import click
import numpy as np

from bot.kept import Subscription
from bot.store.database import open_database
from bot.store.store import Store
from tests.support.process import Server
from tests.support.telegram import bot_api


async def timed(times, name, reply):
    start = time.perf_counter()
    sent = await reply
    times[name].append(1000 * (time.perf_counter() - start))
    return sent


async def puzzles(person, count, times):
    """Random points, and the last hint's, so that both refutations and whole solutions are timed."""
    random = Random(0)
    for number in range(count):
        sent = await timed(times, "/puzzle", person.say("/puzzle"))
        while "Hint" in sent.buttons:
            while number % 3 and not sent.text.startswith("Play "):
                sent = await timed(times, "hint", person.say("/hint"))
            point = sent.text[5:].partition(".")[0] if number % 3 else random.choice(list(sent.buttons)[:-2])
            sent = await timed(times, "move", person.say(point))


async def crowd(api, home, count):
    """Copies of one real subscription, all due now."""
    async with open_database(f"sqlite:///{home}/shoutan.sqlite3") as database:
        store, first = Store(database), api.person()
        await first.say("/daily 00:00 UTC")
        model, due = await store.one(Subscription, chat=first.key), datetime.now(UTC) - timedelta(seconds=1)
        copies = []
        for person in (api.person() for _ in range(count)):
            sender, origin = (
                model.asked.sender.model_copy(update={"id": person.key}),
                {"chat": person.chat["id"], "message": 1},
            )
            asked = model.asked.model_copy(update={"sender": sender, "origin": origin})
            copies.append(model.but(chat=person.key, person=person.key, asked=asked, due=due))
        await store.keep(copies)
    return {copy.asked.origin["chat"] for copy in copies}


async def measure(count, subscribers, seconds):
    times, sent_at = defaultdict(list), []
    with tempfile.TemporaryDirectory() as home:
        async with bot_api() as api, Server(api, Path(home)):
            await (ann := api.person()).say("/begin 8k")
            await puzzles(ann, count, times)
            chats, uploads = await crowd(api, home, subscribers), api.uploads
            api.hook = lambda method: method == "sendPhoto" and sent_at.append(time.monotonic())
            start, live = time.monotonic(), 0
            while time.monotonic() - start < seconds:
                await ann.say("/new 19 black 10k")
                await timed(times, "a live move during the push", ann.say("Q16"))
                live += 2
                await asyncio.sleep(0.5)
            served = sum(not api.outputs[chat, None].empty() for chat in chats)
    for name, spent in times.items():
        median, p95, worst = np.percentile(spent, (50, 95, 100))
        print(f"{name}: median {median:.0f} ms, p95 {p95:.0f} ms, worst {worst:.0f} ms ({len(spent)})")
    a_second = np.searchsorted(sent_at, np.add(sent_at, 1)) - np.arange(len(sent_at))
    rate, busiest = np.median(a_second), a_second.max()
    print(f"{served} of {subscribers} served, with {api.uploads - uploads - live} uploads")
    print(f"{rate:.1f} messages a second, and {busiest} in the busiest")


@click.command(help=__doc__)
@click.option("--puzzles", "count", default=45, show_default=True)
@click.option("--subscribers", default=10_000, show_default=True)
@click.option(
    "--seconds", default=30, show_default=True, help="Of the push to watch. All of 10,000 take seven minutes."
)
def main(count, subscribers, seconds):
    asyncio.run(measure(count, subscribers, seconds))


if __name__ == "__main__":
    main()

"""Mutated messages, taps and files for a real server, whose people are in the midst of everything."""

import asyncio
from contextlib import asynccontextmanager

from bot.channels.web.posts import LONGEST_TEXT
from tests.fuzz.mutation import NUMBERS, ODDITIES, decoded, encoded, mutated
from tests.fuzz.targets import MESSAGES, RECORDS, WORDS
from tests.saved.support import DUMPS, Running, people_of, unpack
from tests.support.process import run
from tests.support.telegram import bot_api

_SECONDS = 60  # for a round, which may hold several reviews


@asynccontextmanager
async def chattering(home, postgres_url):
    """On PostgreSQL, which refuses values that SQLite takes."""
    unpack(DUMPS[-1], home / "shoutan.sqlite3")
    run(home, "move-to-postgres", SHOUTAN_DATABASE_URL=postgres_url).check_returncode()
    async with bot_api() as api:
        people = people_of(DUMPS[-1], api)
        async with Running(api, home, postgres_url) as bot:
            await bot.settled()
            yield Chatter(bot, {person.key: person for person in people.values()}.values())


class Chatter:
    def __init__(self, bot, people):
        self.bot, self.people, self._logged = bot, list(people), 0
        self._buttons = {person.key: {} for person in self.people}  # all that each has been offered

    async def round(self, random):
        """One input from each chat. Returns them, and what went wrong."""
        sent = [self._send(random, person) for person in self.people]
        text = mutated(random, MESSAGES, WORDS, LONGEST_TEXT).decode("utf-8", "replace")
        await self.bot.post(text)
        return [*sent, ("page", text)], await self.faults()

    async def faults(self):
        try:
            async with asyncio.timeout(_SECONDS):
                await self.bot.settled()
            faults = []
        except TimeoutError:
            faults = ["the inbox is stuck"]
        for person in self.people:
            self.bot.collect(person)
        log = self.bot.log.read_text("utf-8", "replace")
        faults += [line for line in log[self._logged :].splitlines() if "Traceback" in line]
        faults += self.bot.api.violations
        self._logged, self.bot.api.violations = len(log), []
        return faults

    def _send(self, random, person):
        offered = self._buttons[person.key]
        offered |= dict.fromkeys(encoded(data) for data in person.last.buttons.values())
        kind = random.choices(("text", "tap", "file"), (10, 10, 1))[0]
        if kind == "file":
            seeds = [encoded(text) for texts in RECORDS.values() for text in texts]
            person.send_file(data := mutated(random, seeds, ODDITIES, 10_000))
            return kind, data
        corpus = list(offered) if offered and random.random() < 0.6 else MESSAGES
        words = decoded(random.choice(corpus)).split(" ")
        if random.random() < 0.6:  # a whole word, since a change within a command only makes it unknown
            words[random.randrange(len(words) > 1, len(words))] = random.choice(NUMBERS + ODDITIES + WORDS)
            data = encoded(" ".join(words))
        else:
            data = mutated(random, corpus, WORDS, 4096)
        text = decoded(data[: 64 if kind == "tap" else 4096])  # Telegram's limits
        person.press(person.last, None, text) if kind == "tap" else person.post(text)
        return kind, text

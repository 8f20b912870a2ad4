"""No message makes the real bot apologise, stall, or send what Telegram would refuse."""

import re
from itertools import cycle, product
from random import Random

import pytest

from agents.router import COMMAND_OF
from tests.fuzz.chatter import chattering

ARGUMENTS = ["a\0b", "\ud83d", str(2**31), f"1 {2**64}", "² ٣", "i5", "1 i5", "a0", "0 0 0"]


@pytest.fixture(scope="module")
async def chatter(network_file, postgres, tmp_path_factory):
    async with chattering(tmp_path_factory.mktemp("chatter"), postgres.fresh()) as chatter:
        yield chatter


async def test_every_button_with_each_word_spoilt(chatter):
    """The last word first, while the others still name what is in view. In a group a stranger tries too."""
    for person in chatter.people:
        kinds = {re.sub(r"[A-T]?\d+", "", data): data.split() for data in person.last.buttons.values()}
        tappers = [person, *[chatter.bot.api.person("Zoe", chat=person.chat)] * (person.chat["id"] < 0)]
        for words, tapper, spoilt in product(kinds.values(), tappers, ("i5", "\0", str(2**31))):
            for place in range(len(words), 0, -1):
                tapper.press(person.last, None, " ".join([*words[:place], spoilt, *words[place + 1 :]]))
        assert await chatter.faults() == []


@pytest.mark.parametrize("argument", ARGUMENTS, ids=ascii)
async def test_every_command_with_a_bad_argument(chatter, argument):
    people = [person for person in chatter.people if person.chat["type"] == "private"]
    Random(ascii(argument)).shuffle(people)
    for person, command in zip(cycle(people), COMMAND_OF.values()):
        person.post(f"/{command} {argument}")
    assert await chatter.faults() == []


async def test_mutated_messages_taps_and_files(chatter):
    random = Random(0)
    for _ in range(4):
        sent, faults = await chatter.round(random)
        assert faults == [], sent

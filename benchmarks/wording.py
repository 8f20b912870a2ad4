"""The configured model rewords real answers: how many are accepted, retried and replaced, and those accepted."""

import asyncio
import tempfile
from collections import Counter
from random import Random

import click

from agents import pipelines
from agents.runtime.agent import Obtained
from agents.runtime.catalogue import Language
from agents.runtime.context import Context
from agents.runtime.traces import Trace
from agents.runtime.voice import Voice
from agents.runtime.wording import Attempt, Question
from benchmarks.common import EXISTING
from board.values import BLACK
from bot.model import open_desk
from bot.settings import load_settings
from bot.store.agent_store import AgentStore
from bot.store.database import open_database
from engine.launch import open_engine
from tools.games import record, rows


async def measure(games, count, language):
    random, outcomes = Random(0), Counter()
    with tempfile.TemporaryDirectory() as folder:
        async with (
            open_database(f"sqlite:///{folder}/wording.sqlite3") as database,
            open_desk(load_settings(), AgentStore(database)) as desk,
            open_engine() as engine,
        ):
            for number in range(count):
                context = Context(engine, desk, Trace("benchmark"), str(number))
                position = random.choice(record(random.choice(games)).positions()[1:])
                voice = Voice(language, BLACK, number % 2 == 0, random.randint(0, 1))
                flow = random.choice([pipelines.why, pipelines.why, pipelines.score, pipelines.hint])
                wording = (await flow(context, Question(position=position, voice=voice))).wording
                words = await pipelines.reword(context, Attempt(wording=wording))
                outcome = next(step for step in context.trace.steps if step.name == "flow reword").status
                late = any(step.name == "wording.give_up" for step in context.trace.steps)
                outcomes[
                    {"done": "accepted", "retried": "accepted when retried"}.get(
                        outcome, "no answer" if late else "replaced"
                    )
                ] += 1
                if words.obtained is Obtained.WORDED:
                    outcomes["of the accepted, a copy"] += words.text == wording.plain
                    print(
                        f"  {wording.plain!r}\n> {words.text!r}" if words.text != wording.plain else "> (a copy)",
                        flush=True,
                    )
    print(dict(outcomes))


@click.command(help=__doc__)
@click.argument("games", type=EXISTING)
@click.option("--count", default=100, show_default=True)
@click.option("--language", type=Language, default="en")
def main(games, count, language):
    asyncio.run(measure(rows(games), count, language))


if __name__ == "__main__":
    main()

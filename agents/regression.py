"""Runs an agent's `cases.yaml` on a real model, through the code that serves players."""

from collections.abc import AsyncIterator
from typing import Literal

from pydantic import BaseModel, ConfigDict, TypeAdapter

from agents import companion, pipelines
from agents.router import Doubt, Intent, Route, consult
from agents.runtime.agent import Obtained
from agents.runtime.catalogue import Language, say
from agents.runtime.context import Context
from agents.runtime.memory import RECENT_TURNS, Memory
from agents.runtime.model.desk import Desk
from agents.runtime.model.prompts import Prompts
from agents.runtime.traces import Trace
from agents.runtime.wording import Attempt, Wording
from board.values import BLACK, Color
from engine.interface import Engine


class Case(BaseModel):
    """The player is Black. The model passes if its answer gets through the fact check and holds `expect`."""

    model_config = ConfigDict(extra="forbid")

    given: str
    language: Language = Language.EN
    whose: dict[str, Literal["B", "W"]] = {}
    expect: str = ""
    right: list[str] = []  # answers that the fact check must accept
    wrong: list[str] = []  # and reject

    def wording(self, agent: str) -> Wording:
        whose = {point: Color.parse(letter) for point, letter in self.whose.items()}
        return Wording(agent=agent, plain=self.given, language=self.language, you=BLACK, whose=whose)


def cases(prompts: Prompts, agent: str) -> list[Case]:
    return TypeAdapter(list[Case]).validate_python(prompts.read(agent, "cases.yaml"))


async def run_cases(engine: Engine, desk: Desk, agent: str) -> AsyncIterator[tuple[int, bool, str]]:
    """Yield each case's number, whether it passed, and what the model said or why that was not used."""
    for number, case in enumerate(cases(desk.releases.prompts, agent), 1):
        context = Context(engine, desk, Trace("eval"), "operator")
        text, obtained = await _answer(context, agent, case)
        faults = " ".join(step.error for step in context.trace.steps)
        worded = obtained is Obtained.WORDED
        yield (
            number,
            worded and case.expect.lower() in text.lower(),
            text if worded else faults.strip() or "no usable answer",
        )


async def _answer(context: Context, agent: str, case: Case) -> tuple[str, Obtained]:
    text, language = case.given, case.language
    if agent == "router":
        rivals = Intent.SUGGEST, Intent.EVALUATE, Intent.EXPLAIN, Intent.PUZZLE
        found = await context.run(
            consult, Doubt(text=text, language=language, route=Route(intent=Intent.CHAT, rivals=rivals))
        )
        return found.intent, found.obtained
    if agent == "summariser":
        memory = Memory(turns=[(text, ""), *[("", "")] * (2 * RECENT_TURNS)])
        kept = await context.run(companion.condense, companion.Recollection(language=language, memory=memory))
        return kept.memory.summary, kept.obtained
    if agent == "companion":
        talk = companion.Talk(
            text=text, language=language, game_summary=say(language, "talk-no-game"), profile="", memory=Memory()
        )
        said = await context.run(companion.converse, talk, _unseen)
        return said.text, said.obtained
    words = await pipelines.reword(context, Attempt(wording=case.wording(agent)))
    return words.text, words.obtained


async def _unseen(_: str) -> None:
    """Nobody watches the stream."""

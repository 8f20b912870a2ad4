"""The actions of `prompts/flows/reword.yaml`, by which a model rewords an agent's plain sentences."""

import re
import time
from collections.abc import Mapping

from pydantic import BaseModel, Field

from agents.runtime.agent import Board, Input, Obtained, Output
from agents.runtime.catalogue import Language
from agents.runtime.check.compare import fault_in_wording
from agents.runtime.context import Context
from agents.runtime.model.errors import BadAnswerError, ModelError
from agents.runtime.traces import Status, open_steps
from agents.runtime.voice import Voice
from board.position import Position, points_of
from board.values import Color, Point


class Wording(Input):
    """An agent's facts, in plain sentences."""

    agent: str
    plain: str
    language: Language
    you: Color | None = None
    whose: dict[str, Color] = {}  # noqa: RUF012 (pydantic copies it)


class Question(Input):
    position: Board
    voice: Voice


class Told(Output):
    """The output of an agent that has something to say."""

    wording: Wording | None = None


def told(agent: str, voice: Voice, plain: str, position: Position, moves: Mapping[Point, Color] = {}) -> Wording:
    """`moves` has the colour of each move that is named but is not on the board."""
    stones = {point: color for color in Color for point in points_of(position.grid == color)}
    named = set(re.findall(r"[A-T][0-9]+", plain))
    whose = {str(point): color for point, color in (stones | dict(moves)).items() if str(point) in named}
    return Wording(agent=agent, plain=plain, language=voice.language, you=voice.you, whose=whose)


class Draft(Output):
    text: str = ""
    fault: str | None = None
    final: bool = False  # accepted, or not worth another try
    prompt: str = Field(default="", exclude=True)
    seconds: float = 0


class Attempt(Input):
    wording: Wording
    earlier: Draft | None = None


class Review(Input):
    wording: Wording
    draft: Draft


class Words(Output):
    text: str


class Batch(Input):
    wordings: list[Wording]


class Gathered(Output):
    words: list[Words]


class _Answer(BaseModel):
    text: str


async def draft(context: Context, attempt: Attempt) -> Draft:
    """The one action here that calls the model. A second attempt is told what was wrong with the first."""
    wording, earlier, start = attempt.wording, attempt.earlier, time.perf_counter()
    if not context.desk:
        raise ModelError("no model is configured")
    if earlier and context.retries and next(context.retries, None) is None:
        raise ModelError("no retries are left")
    brief = await context.desk.brief(wording.agent, wording.language, context.person, earlier.seconds if earlier else 0)
    if known := context.desk.accepted.get((brief.system, wording.plain)):
        return Draft(text=known)
    messages = [{"role": "user", "content": wording.plain}]
    if earlier:
        messages.append({"role": "assistant", "content": _Answer(text=earlier.text).model_dump_json()})
        messages.append(
            {"role": "user", "content": f"That was rejected. {earlier.fault} Reword the facts again:\n{wording.plain}"}
        )
    try:
        text, fault = (await context.desk.ask(brief, messages, _Answer)).text.strip(), None
    except BadAnswerError as error:
        text, fault = "", f"{str(error).capitalize()}."
    return Draft(text=text, fault=fault, prompt=brief.system, seconds=time.perf_counter() - start)


async def give_up(_: Context, attempt: Attempt) -> Draft:
    return Draft(fault="The model gave no answer.", final=True, obtained=Obtained.UNAVAILABLE)


async def check(context: Context, review: Review) -> Draft:
    wording, given = review.wording, review.draft
    fault = given.fault or fault_in_wording(given.text, wording.plain, wording.language, wording.you, wording.whose)
    if fault:
        open_steps()[-1].status, open_steps()[-1].error = Status.FAILED, fault
    elif context.desk and given.prompt:
        context.desk.accepted[given.prompt, wording.plain] = given.text
    return given.model_copy(update={"fault": fault, "final": given.final or not fault})


async def gather(_: Context, given: Gathered) -> Gathered:
    return given


async def choose(_: Context, review: Review) -> Words:
    if review.draft.fault:
        return Words(text=review.wording.plain, obtained=Obtained.FELL_BACK)
    return Words(text=review.draft.text, obtained=Obtained.WORDED)

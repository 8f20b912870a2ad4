"""The companion: free talk. It sees no board, names no move, and each sentence is checked before it is shown."""

import json
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from agents.runtime.agent import Input, Obtained, Output
from agents.runtime.catalogue import Language, say
from agents.runtime.check.claims import sentences
from agents.runtime.check.compare import fault_in_talk
from agents.runtime.context import Context
from agents.runtime.memory import RECENT_TURNS, Memory
from agents.runtime.model.errors import ModelError
from agents.runtime.reading.slots import normalise
from agents.runtime.reading.terms import term_defined, term_in
from agents.runtime.traces import Status, open_steps

Show = Callable[[str], Awaitable[None]]

_SENTENCES, _SENTENCE_LENGTH = 2, 300
_COMMANDS = {"/hint", "/score", "/why", "/joseki", "/new", "/help"}
_PLEASANTRIES = {
    "talk-thanks": r"thank|thx|\bty\b|cheers|谢",
    "talk-praise": r"^(gg|wp|good game|well played|nice (move|game|one))|好棋|厉害",
    "talk-farewell": r"\bbye|good ?night|see (you|ya)|再见|晚安|拜拜",
    "talk-who": r"who are you|your name|are you (a |an )?(bot|human|real|ai)|你是谁|你叫什么|你是(真人|机器人)",
    "talk-greeting": r"^(hi|hey|hello|hiya|yo|good (morning|afternoon|evening))\b"
    r"|^(你好|您好|嗨|哈喽|早上?好?)[啊呀]?(,|$)",
    "talk-unknown": r"\?|^(what|how|why|who|where|when|can|do|is|are)\b|[吗呢]$|什么|怎么",
}
_TOOLS = {
    "game_summary": ("The size and length of the game being played.", {}),
    "profile": ("The player's level and preferences.", {}),
    "glossary": ("The meaning of a Go term.", {"term": {"type": "string"}}),
}


class Remark(Input):
    text: str
    language: Language


class Talk(Remark):
    game_summary: str
    profile: str
    memory: Memory
    waited: float = 0  # seconds behind earlier talk, which count against the deadline


class Said(Output):
    text: str
    is_term: bool = False
    settled: bool = False  # the glossary's answer, which no model could make truer


class Recollection(Input):
    language: Language
    memory: Memory


class Remembered(Output):
    memory: Memory


async def answer_plainly(_: Context, remark: Remark) -> Said:
    text = normalise(remark.text)
    kind = term_in(text) or next((key for key, words in _PLEASANTRIES.items() if re.search(words, text)), "talk-noted")
    return Said(
        text=say(remark.language, kind), is_term=kind.startswith("term-"), settled=term_defined(text) is not None
    )


async def converse(context: Context, talk: Talk, show: Show) -> Said:
    """`show` gets the text so far after each sentence. An answer that is faulty from its start is tried once more."""
    assert context.desk
    notes = [one for one in (talk.memory.summary, *talk.memory.recall(talk.text)) if one]
    turns = [
        {"role": role, "content": text}
        for turn in talk.memory.turns[-RECENT_TURNS:]
        for role, text in zip(("user", "assistant"), turn, strict=True)
    ]
    brief = await context.desk.brief("companion", talk.language, context.person, talk.waited, notes=notes)
    messages: list[dict[str, Any]] = [*turns, {"role": "user", "content": talk.text}]
    tools = [_tool(name) for name in brief.manifest.tools]
    speech = _Speech(talk.language, f"twenty 20 9 13 19 {talk.model_dump_json()}", show)
    try:
        for attempt in range(2):
            done = await context.desk.complete(brief, messages, tools=tools, listener=speech.hear)
            if done.tool_calls:
                speech.shown.clear()  # "Let me check" was only a draft
                calls = done.tool_calls[: len(_TOOLS)]
                results = [
                    {"role": "tool", "tool_call_id": call["id"], "content": _use(call, brief.manifest.tools, talk)}
                    for call in calls
                ]
                asked = [
                    {
                        "id": call["id"],
                        "type": "function",
                        "function": {"name": call["name"], "arguments": call["arguments"]},
                    }
                    for call in calls
                ]
                messages, tools = (
                    [*messages, {"role": "assistant", "content": None, "tool_calls": asked}, *results],
                    [],
                )
                speech.known += " ".join(result["content"] for result in results)
                done = await context.desk.complete(brief, messages, listener=speech.hear)
            if not done.cut_short:
                await speech.hear(done.text, ended=True)
            if speech.shown or attempt:
                break
            step = open_steps()[-1]
            step.status, step.error = Status.RETRIED, speech.fault or "There was no whole sentence."
            messages += [
                {"role": "assistant", "content": done.text or "…"},
                {"role": "user", "content": f"That was rejected. {step.error} Answer again: {talk.text}"},
            ]
    except ModelError as error:
        open_steps()[-1].error = str(error)
    if speech.shown:
        return Said(text="".join(speech.shown).strip(), obtained=Obtained.WORDED)
    open_steps()[-1].status = Status.FELL_BACK
    return (await answer_plainly(context, talk)).model_copy(update={"obtained": Obtained.FELL_BACK})


class _Summary(BaseModel):
    text: str


async def condense(context: Context, old: Recollection) -> Remembered:
    """Fold the older turns into the summary. If the model fails, the person's own last words serve."""
    memory = old.memory
    if len(memory.turns) < 2 * RECENT_TURNS or not context.desk:
        return Remembered(memory=memory)
    theirs = [said for said, _ in memory.turns[:-RECENT_TURNS]]
    summary, obtained = " ".join([memory.summary, *theirs]), Obtained.FELL_BACK
    with suppress(ModelError):
        brief = await context.desk.brief("summariser", old.language, context.person)
        summary, obtained = (
            (await context.desk.ask(brief, [{"role": "user", "content": summary}], _Summary)).text,
            Obtained.WORDED,
        )
    return Remembered(
        memory=Memory(turns=memory.turns[-RECENT_TURNS:], summary=summary[-400:].strip(), facts=memory.facts),
        obtained=obtained,
    )


@dataclass
class _Speech:
    language: Language
    known: str
    show: Show
    shown: list[str] = field(default_factory=list)
    fault: str | None = None

    async def hear(self, text: str, *, ended: bool = False) -> bool:
        """Show each whole sentence that passes. Returns whether to go on listening."""
        if not text.startswith("".join(self.shown)):
            return False
        whole = sentences(
            text[len("".join(self.shown)) :].rstrip() if ended else text[len("".join(self.shown)) :] + "…"
        )
        pending = ""
        for sentence in whole if ended else whole[:-1]:
            if not re.search(r"\w", pending := pending + sentence):
                continue
            self.fault = (
                "It is too long."
                if len(pending) > _SENTENCE_LENGTH
                else fault_in_talk(pending, self.language, self.known, _COMMANDS)
            )
            if self.fault or len(self.shown) == _SENTENCES:
                return False
            self.shown.append(pending)
            pending = ""
            await self.show("".join(self.shown).strip())
        return len(self.shown) < _SENTENCES


def _tool(name: str) -> dict[str, object]:
    description, properties = _TOOLS[name]
    parameters = {"type": "object", "properties": properties, "required": list(properties)}
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


def _use(call: dict[str, str], allowed: Sequence[str], talk: Talk) -> str:
    """The tools only read, and only what came with this message."""
    if call["name"] not in allowed:
        return "There is no such tool."
    if call["name"] != "glossary":
        return talk.game_summary if call["name"] == "game_summary" else talk.profile
    with suppress(ValueError, KeyError, TypeError):
        if key := term_in(str(json.loads(call["arguments"])["term"])[:100]):
            return say(talk.language, key)
    return "The glossary has no such term."

"""Calls to any OpenAI-compatible server, adapting to what the server turns out to refuse."""

import asyncio
import itertools
import random
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

import openai
from cachetools import TTLCache

from agents.runtime.model.errors import BadAnswerError, ModelError, RefusedRequestError

Json = dict[str, Any]
Listener = Callable[[str], Awaitable[bool]]  # hears the text so far, and says whether to go on

_LONGEST_WAIT = 5  # seconds
_LONGEST = 8_000  # characters of an answer; some servers ignore the limit on tokens
# What a refusal's message may name, in the order to give things up. `max_tokens` is tried before its newer name
# because the servers that do not know the newer one ignore it silently.
_QUIRKS = {
    "max_tokens": r"max_tokens.*(max_completion_tokens|support)|support.*max_tokens",
    "temperature": r"temperature",
    "stream_options": r"stream_options|include_usage",
    "tools": r"tool|function",
    "json_schema": r"",
    "json_object": r"response_format|json",
}


@dataclass(frozen=True)
class Call:
    model: str
    messages: list[Json]
    temperature: float
    max_tokens: int
    schema: Json | None = None
    tools: list[Json] = field(default_factory=list)


@dataclass
class Completion:
    text: str = ""
    tool_calls: list[Json] = field(default_factory=list)
    tokens: int | None = None
    cut_short: bool = False


class Client:
    def __init__(self, api_key: str | None, base_url: str | None) -> None:
        self._openai = openai.AsyncOpenAI(api_key=api_key or "none", base_url=base_url, max_retries=0)
        self._refused: TTLCache[str, set[str]] = TTLCache(8, 3_600)  # in case a refusal was a passing fault

    async def close(self) -> None:
        await self._openai.close()

    async def complete(self, call: Call, listener: Listener | None = None) -> Completion:
        """Streams if there is a listener. Backs off and tries again twice; the caller sets the deadline."""
        for failures in itertools.count():
            try:
                return await self._adapting(call, listener)
            except (openai.APIConnectionError, openai.RateLimitError, openai.InternalServerError) as error:
                asked = (
                    error.response.headers.get("retry-after", "") if isinstance(error, openai.APIStatusError) else ""
                )
                if failures == 2 or (asked.isdecimal() and int(asked) > _LONGEST_WAIT):
                    raise ModelError(_describe(error)) from error
                await asyncio.sleep(int(asked) if asked.isdecimal() else 0.25 * 2**failures * random.uniform(1, 2))
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                raise RefusedRequestError(_describe(error)) from error
            except openai.OpenAIError as error:
                raise ModelError(_describe(error)) from error
            except (AttributeError, IndexError, TypeError, ValueError) as error:  # the package trusts the server's JSON
                raise BadAnswerError("the server's reply is not a chat completion") from error
        raise AssertionError

    async def _adapting(self, call: Call, listener: Listener | None) -> Completion:
        """What was given up is remembered only if that helped."""
        refused = set(self._refused.get(call.model, ()))
        while True:
            options = _options(call, refused, streaming=listener is not None)
            try:
                answer = await self._openai.chat.completions.create(**options)
            except openai.APIStatusError as error:
                sent = {*options, options.get("response_format", {}).get("type")}
                named = [one for one, sign in _QUIRKS.items() if one in sent and re.search(sign, error.message, re.I)]
                if not named or not (
                    error.status_code in (400, 422) or (error.status_code == 500 and "tools" in named)
                ):
                    raise
                refused.add(named[0])
            else:
                if refused != self._refused.get(call.model, set()):
                    self._refused[call.model] = refused
                return await _listen(answer, listener) if listener else _whole(answer)


def _options(call: Call, refused: set[str], *, streaming: bool) -> Json:
    options: Json = {"model": call.model, "messages": call.messages}
    if "max_tokens" in refused:  # a reasoning model, whose thinking counts against the limit
        options["max_completion_tokens"] = call.max_tokens + 1_000
    schema = {"type": "json_schema", "json_schema": {"name": "answer", "strict": True, "schema": call.schema}}
    if call.schema and (formats := [one for one in (schema, {"type": "json_object"}) if one["type"] not in refused]):
        options["response_format"] = formats[0]
    wishes: Json = {"max_tokens": call.max_tokens, "temperature": call.temperature}
    wishes |= {"stream": True, "stream_options": {"include_usage": True}} if streaming else {}
    wishes |= {"tools": call.tools} if call.tools else {}
    return options | {name: value for name, value in wishes.items() if name not in refused}


def _whole(answer: Any) -> Completion:
    choice = answer.choices[0]
    if choice.message.refusal or choice.finish_reason == "content_filter":
        raise BadAnswerError("the model refused")
    tokens = answer.usage.total_tokens if answer.usage else None
    return Completion((choice.message.content or "")[:_LONGEST], [], tokens, choice.finish_reason == "length")


async def _listen(stream: Any, listener: Listener) -> Completion:
    done, calls = Completion(cut_short=True), defaultdict[int, Json](lambda: {"id": "", "name": "", "arguments": ""})
    async with stream:
        async for chunk in stream:
            done.tokens = chunk.usage.total_tokens if chunk.usage else done.tokens
            for choice in (chunk.choices or ())[:1]:
                done.cut_short &= choice.finish_reason not in ("stop", "tool_calls")
                for part in choice.delta.tool_calls or ():
                    calls[part.index]["id"] += part.id or ""
                    for name in ("name", "arguments"):
                        calls[part.index][name] += getattr(part.function, name, None) or ""
                done.text += choice.delta.content or ""
                if choice.delta.content and (len(done.text) > _LONGEST or not await listener(done.text)):
                    return done
    done.tool_calls = list(calls.values())
    return done


def _describe(error: openai.OpenAIError) -> str:
    """Without the server's own words, which may quote the key."""
    return (
        f"the server answered {error.status_code}" if isinstance(error, openai.APIStatusError) else type(error).__name__
    )

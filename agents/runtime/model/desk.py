"""The agents' way to the model: a versioned prompt goes out, within a deadline, a budget and a cap on calls."""

import asyncio
import json
import logging
import re
from dataclasses import dataclass
from typing import TypeVar

from cachetools import TTLCache
from pydantic import BaseModel, ValidationError

from agents.runtime.catalogue import Language
from agents.runtime.model.client import Call, Client, Completion, Json, Listener
from agents.runtime.model.errors import BadAnswerError, ModelError, RefusedRequestError
from agents.runtime.model.guards import Breaker, Budget
from agents.runtime.model.prompts import Manifest
from agents.runtime.model.releases import Releases
from agents.runtime.traces import open_steps

Schema = TypeVar("Schema", bound=BaseModel)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Brief:
    """One job for one agent, however many calls it takes."""

    manifest: Manifest
    system: str
    person: str
    ends: float  # by the event loop's clock


class Desk:
    def __init__(
        self, client: Client, models: dict[str, str], releases: Releases, budget: Budget, at_once: int
    ) -> None:
        """`models` names the model of each tier."""
        self.client, self.releases, self._models, self._budget = client, releases, models, budget
        self._room, self._breakers = asyncio.Semaphore(at_once), {name: Breaker() for name in models.values()}
        self.accepted: TTLCache[tuple[str, str], str] = TTLCache(2_000, 3_600)  # by prompt and facts

    async def brief(self, agent: str, language: Language, person: str, spent: float = 0, /, **given: object) -> Brief:
        """`spent` is the seconds of the deadline that earlier attempts used."""
        version, prompts = await self.releases.version(agent, person), self.releases.prompts
        manifest, system = prompts.manifests[agent], prompts.render(agent, version, language, given)
        for step in open_steps():
            step.prompt = f"{agent}@{version}"
        ends = asyncio.get_running_loop().time() + manifest.parameters.deadline - spent
        return Brief(manifest, system, person, ends)

    async def ask(self, brief: Brief, messages: list[Json], schema: type[Schema]) -> Schema:
        """Raises ModelError."""
        done = await self.complete(brief, messages, schema=schema.model_json_schema() | {"additionalProperties": False})
        if done.cut_short:
            raise BadAnswerError("the answer was too long, and was cut off")
        try:  # a server with no JSON mode may wrap the object in a fence or in thinking aloud
            return schema.model_validate_json(re.sub(r"(?s)^(.*</think>)?[^{]*|(?<=\})[^}]*$", "", done.text))
        except ValidationError:
            raise BadAnswerError("the answer was not the JSON object that was asked for") from None

    async def complete(
        self,
        brief: Brief,
        messages: list[Json],
        schema: Json | None = None,
        tools: list[Json] | None = None,
        listener: Listener | None = None,
    ) -> Completion:
        """Raises ModelError."""
        parameters, messages = brief.manifest.parameters, [{"role": "system", "content": brief.system}, *messages]
        call = Call(
            self._models[parameters.tier], messages, parameters.temperature, parameters.max_tokens, schema, tools or []
        )
        sent = _tokens_in(json.dumps([messages, tools], ensure_ascii=False))
        if brief.ends <= asyncio.get_running_loop().time():
            raise ModelError("no time was left")
        try:
            async with asyncio.timeout_at(brief.ends):
                await self._room.acquire()
        except TimeoutError:
            raise ModelError("too many calls were waiting") from None
        try:
            self._breakers[call.model].admit()
            async with self._budget.reserve(brief.person, sent + parameters.max_tokens) as bill:
                try:
                    done = await self._call(call, listener, brief)
                except ModelError as error:  # a call that timed out may still be charged for
                    bill.tokens *= isinstance(error, BadAnswerError) or isinstance(error.__cause__, TimeoutError)
                    raise
                bill.tokens = done.tokens if isinstance(done.tokens, int) else sent + _tokens_in(done.text)
        finally:
            self._room.release()
        for step in open_steps():
            step.tokens += bill.tokens
        return done

    async def _call(self, call: Call, listener: Listener | None, brief: Brief) -> Completion:
        """Only the server's own failures count against it: not one request that it refuses, nor a late start."""
        left = brief.ends - asyncio.get_running_loop().time()
        in_good_time = left > 0.7 * brief.manifest.parameters.deadline
        try:
            async with asyncio.timeout_at(brief.ends):
                done = await self.client.complete(call, listener)
        except BadAnswerError:
            raise
        except Exception as error:  # a stream that breaks raises the HTTP library's own errors
            if not isinstance(error, RefusedRequestError) and (in_good_time or not isinstance(error, TimeoutError)):
                self._breakers[call.model].record(answered=False)
            cause = str(error) if isinstance(error, ModelError) else type(error).__name__
            log.warning("The model %s gave no answer: %s.", call.model, cause)
            raise ModelError(cause) from error
        self._breakers[call.model].record(answered=True)
        return done


def _tokens_in(text: str) -> int:
    """A high guess, for servers that do not say."""
    return len(text.encode()) // 3

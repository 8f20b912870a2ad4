"""Runs a stored trace again, with no model call."""

from collections.abc import AsyncIterator
from copy import copy
from dataclasses import replace

from pydantic import JsonValue

from agents import pipelines
from agents.router import Message, route
from agents.runtime import wording
from agents.runtime.context import Context, name_of
from agents.runtime.model.errors import ModelError
from agents.runtime.traces import Step, Trace
from engine.interface import Engine


async def replay_steps(engine: Engine, steps: list[Step]) -> AsyncIterator[tuple[Step, JsonValue]]:
    """Yield each routing and flow with the output that it gives now. Moves are drawn by lot, so they are left out."""
    context, drafting = Context(engine, None, Trace("replay")), name_of(wording.draft)
    drafts = iter([step.output for step in steps if step.name == drafting])

    async def draft(_: Context, __: wording.Attempt) -> wording.Draft:
        if (recorded := next(drafts, None)) is None:
            raise ModelError("the trace has no further answer")
        return wording.Draft.model_validate(recorded)

    for step in steps:
        if step.name == name_of(route):
            yield step, context.trace.masked(route(Message.model_validate(step.input)))
        elif flow := copy(pipelines.ALL.get(step.name.removeprefix("flow "))):
            flow.actions = {
                name: replace(one, function=draft) if name == drafting else one for name, one in flow.actions.items()
            }
            yield step, context.trace.masked(await flow(context, flow.takes.model_validate(step.input)))

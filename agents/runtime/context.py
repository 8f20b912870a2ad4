"""What an agent may use while it works for one message."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

from agents.runtime.agent import Input, Output
from agents.runtime.traces import Trace
from engine.interface import Engine

if TYPE_CHECKING:  # the openai package takes a second to import, and most bots have no model
    from agents.runtime.model.desk import Desk

Given = TypeVar("Given", bound=Input)
Made = TypeVar("Made", bound=Output)
More = TypeVarTuple("More")


@dataclass(frozen=True)
class Context:
    engine: Engine
    desk: Desk | None  # None without a language model
    trace: Trace
    person: str = ""  # whose token budget is spent
    retries: Iterator[object] | None = None  # if given, each rejected answer that goes back to the model uses one up

    async def run(self, action: Callable[[Context, Given, *More], Awaitable[Made]], given: Given, *more: *More) -> Made:
        """Run an agent's action as a step of the trace."""
        with self.trace.step(name_of(action), given) as step:
            made = await action(self, given, *more)
            step.output = self.trace.masked(made)
        return made


def name_of(action: Callable[..., object]) -> str:
    return f"{action.__module__.rpartition('.')[2]}.{action.__name__}"

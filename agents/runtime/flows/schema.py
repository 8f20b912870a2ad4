"""The five kinds of step, and the check that a flow hangs together.

A flow's state maps names to values. It starts with the flow's input as `input`, and each step adds its output under
the name in `as`. A path such as `input.position` reads a name and then its fields.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, get_args, get_type_hints

from pydantic import BaseModel, ConfigDict, Field

from agents.runtime.agent import Input, Output

Types = dict[str, Any]


class FlowError(ValueError):
    pass


@dataclass(frozen=True)
class Action:
    function: Callable[[Any, Any], Awaitable[Output]]
    takes: type[Input]
    gives: type[Output]

    @staticmethod
    def of(function: Callable[[Any, Any], Awaitable[Output]]) -> Action:
        _, takes, gives = get_type_hints(function).values()
        return Action(function, takes, gives)


class _Step(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Do(_Step):
    """An action. If it still fails after its retries, its fallback runs on the same input, or else the flow aborts."""

    do: str
    given: dict[str, str] = Field(alias="with")
    name: str = Field(alias="as")
    retry: int = Field(default=0, ge=0, le=3)
    fallback: str | None = None


class If(_Step):
    """Names that the skipped steps would have set are None."""

    condition: str = Field(alias="if")
    then: list[Step]


class Parallel(_Step):
    parallel: list[Step]


class Each(_Step):
    """Fan out over a list, whose element is `item`, and gather the outputs in order under the step's name."""

    each: str
    step: Do


class Loop(_Step):
    """Ends when `until` is true, when `repeats` has a value that it had before, or after `at_most` rounds.

    In the first round, names that later steps of the loop set are None.
    """

    loop: list[Do]
    until: str
    repeats: str
    at_most: int = Field(ge=1, le=5)


Step = Do | If | Parallel | Each | Loop


class Flow(_Step):
    steps: list[Step]
    gives: str


def check(flow: Flow, takes: type[Input], gives: type[Output], actions: Mapping[str, Action]) -> None:
    """Raises FlowError unless every action exists, gets exactly its fields, and reads what exists by then."""
    types = _check_all(flow.steps, {"input": takes}, actions)
    if _type_at(flow.gives, types) is not gives:
        raise FlowError(f"{flow.gives} is not a {gives.__name__}")


def _check_all(steps: list[Step] | list[Do], types: Types, actions: Mapping[str, Action]) -> Types:
    for step in steps:
        types = _check(step, types, actions)
    return types


def _check(step: Step, types: Types, actions: Mapping[str, Action]) -> Types:
    match step:
        case Do():
            action = _action(step.do, actions)
            fields = action.takes.model_fields
            if not {name for name in fields if fields[name].is_required()} <= step.given.keys() <= fields.keys():
                raise FlowError(f"{step.do} takes {', '.join(fields)}")
            if step.fallback and (other := _action(step.fallback, actions)) != Action(
                other.function, action.takes, action.gives
            ):
                raise FlowError(f"{step.fallback} cannot stand in for {step.do}")
            for path in step.given.values():
                _type_at(path, types)
            return types | {step.name: action.gives}
        case If():
            _type_at(step.condition, types)
            return _check_all(step.then, types, actions)
        case Parallel():
            return {name: kind for branch in step.parallel for name, kind in _check(branch, types, actions).items()}
        case Each():
            if not (inner := get_args(_type_at(step.each, types))):
                raise FlowError(f"{step.each} is not a list")
            _check(step.step, types | {"item": inner[0]}, actions)
            return types | {step.step.name: list}
        case Loop():
            types = _check_all(step.loop, types | {do.name: _action(do.do, actions).gives for do in step.loop}, actions)
            for path in (step.until, step.repeats):
                _type_at(path, types)
            return types


def _action(name: str, actions: Mapping[str, Action]) -> Action:
    if name not in actions:
        raise FlowError(f"there is no action {name}")
    return actions[name]


def _type_at(path: str, types: Types) -> Any:
    name, *fields = path.split(".")
    try:
        kind = types[name]
        for field in fields:
            kind = kind.model_fields[field].annotation
    except (KeyError, AttributeError):
        raise FlowError(f"nothing is called {path} at this point") from None
    return kind

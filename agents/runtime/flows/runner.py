"""Runs a flow, tracing the whole and each step."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import reduce
from importlib.resources import files
from typing import Any, Generic, TypeVar

import yaml

from agents.runtime.agent import Obtained, Output
from agents.runtime.context import Context, Given, Made, name_of
from agents.runtime.flows.schema import Action, Do, Each, Flow, FlowError, If, Loop, Parallel, Step, check
from agents.runtime.traces import Status, open_steps

T = TypeVar("T")
State = dict[str, Any]
Function = Callable[[Any, Any], Awaitable[Output]]


class Pipeline(Generic[Given, Made]):
    """The flow in `prompts/flows/NAME.yaml`, checked against its input, its output and the actions that it may use."""

    def __init__(
        self, name: str, takes: type[Given], gives: type[Made], functions: Iterable[Function], text: str | None = None
    ) -> None:
        self.name, self.takes, self._gives = name, takes, gives
        self.actions: Mapping[str, Action] = {name_of(function): Action.of(function) for function in functions}
        try:
            self._flow = Flow.model_validate(
                yaml.safe_load(text or (files("prompts") / "flows" / f"{name}.yaml").read_bytes())
            )
            check(self._flow, takes, gives, self.actions)
        except ValueError as error:
            raise FlowError(f"flow {name}: {error}") from error

    async def __call__(self, context: Context, given: Given) -> Made:
        """A flow whose result was to come from a skipped step gives its output's defaults."""
        with context.trace.step(f"flow {self.name}", given, whole=True) as step:
            state: State = {"input": given}
            await self._all(self._flow.steps, context, state)
            made: Made = _read(self._flow.gives, state) or self._gives()
            step.output = context.trace.masked(made)
            if made.obtained in (Obtained.FELL_BACK, Obtained.UNAVAILABLE):
                step.status = Status.FELL_BACK
        return made

    async def _all(self, steps: list[Step], context: Context, state: State) -> None:
        for step in steps:
            await self._one(step, context, state)

    async def _one(self, step: Step, context: Context, state: State) -> None:
        match step:
            case Do():
                state[step.name] = await self._do(step, context, state)
            case If():
                await self._all(step.then if _read(step.condition, state) else [], context, state)
            case Parallel():
                await _side_by_side(self._one(branch, context, state) for branch in step.parallel)
            case Each():
                items = _read(step.each, state)
                state[step.step.name] = await _side_by_side(
                    self._do(step.step, context, state | {"item": one}) for one in items
                )
            case Loop():
                seen: list[object] = []
                for _ in range(step.at_most):
                    open_steps()[-1].status = Status.RETRIED if seen else Status.DONE
                    await self._all([*step.loop], context, state)
                    if _read(step.until, state) or (value := _read(step.repeats, state)) in seen:
                        break
                    seen.append(value)

    async def _do(self, step: Do, context: Context, state: State) -> Output:
        action = self.actions[step.do]
        given = action.takes(**{field: _read(path, state) for field, path in step.given.items()})
        for left in reversed(range(step.retry + 1)):
            try:
                return await context.run(action.function, given)
            except Exception:  # the failed step is in the trace
                if not left and not step.fallback:
                    raise
                open_steps()[-1].status = Status.RETRIED if left else Status.FELL_BACK
        return await context.run(self.actions[str(step.fallback)].function, given)


async def _side_by_side(jobs: Iterable[Awaitable[T]]) -> list[T]:
    """If one fails the others are cancelled, and its error is raised as it is."""
    tasks = list(map(asyncio.ensure_future, jobs))
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()


def _read(path: str, state: State) -> Any:
    name, *fields = path.split(".")
    return reduce(lambda value, field: None if value is None else getattr(value, field), fields, state.get(name))

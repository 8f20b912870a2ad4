import asyncio

import pytest

from agents.runtime.agent import Input, Output
from agents.runtime.context import Context
from agents.runtime.flows.runner import Pipeline
from agents.runtime.flows.schema import FlowError
from agents.runtime.traces import Trace


class Number(Input):
    n: int


class Numbers(Input):
    parts: list[Output]


class Result(Output):
    n: int = 0
    small: bool = False
    below: tuple[int, ...] = ()


async def halve(_: Context, given: Number) -> Result:
    await asyncio.sleep(0.01 / (1 + given.n))
    return Result(n=given.n // 2, small=given.n < 4, below=tuple(range(given.n)))


async def crash(_: Context, given: Number) -> Result:
    raise RuntimeError("write to ann@example.org")


async def spell(_: Context, given: Numbers) -> Result:
    return Result(below=tuple(part.n for part in given.parts))


async def run(steps, n, trace=None):
    flow = Pipeline(
        "test",
        Number,
        Result,
        [halve, crash, spell],
        f"steps: [{steps}]\ngives: out".replace("do: ", "do: test_flows."),
    )
    return await flow(Context(None, None, trace or Trace("t")), Number(n=n))


HALVE = "{do: halve, with: {n: input.n}, as: a}"


async def test_a_condition_skips_its_steps():
    steps = HALVE + ", {if: a.small, then: [{do: halve, with: {n: input.n}, as: out}]}"
    assert [(await run(steps, n)).n for n in (3, 8)] == [1, 0]


async def test_a_fan_out_gathers_in_order():
    steps = (
        HALVE + ", {each: a.below, step: {do: halve, with: {n: item}, as: b}}, {do: spell, with: {parts: b}, as: out}"
    )
    assert (await run(steps, 5)).below == (0, 0, 1, 1, 2)


@pytest.mark.parametrize(("source", "until", "rounds"), [("out.n", "out.small", 3), ("input.n", "out.small", 2)])
async def test_a_loop_ends_when_it_is_done_or_repeats_itself(source, until, rounds):
    step = "{do: halve, with: {n: %s}, as: out}"
    steps = f"{step % 'input.n'}, {{loop: [{step % source}], until: {until}, repeats: out.n, at_most: 5}}"
    await run(steps, 16, trace := Trace("t"))
    assert len(trace.steps) == 2 + rounds


async def test_a_step_is_retried_and_then_falls_back_or_aborts():
    step = "{do: crash, with: {n: input.n}, as: out, retry: 1%s}"
    assert (await run(step % ", fallback: test_flows.halve", 8, trace := Trace("t"))).n == 4
    assert [one.status for one in trace.steps] == ["fell_back", "failed", "failed", "done"]
    assert trace.steps[1].error == "RuntimeError: write to [masked]"
    with pytest.raises(RuntimeError):
        await run(f"{{parallel: [{HALVE}, {step % ''}]}}", 8)


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ("{do: fly, with: {}, as: out}", "no action"),
        ("{do: halve, with: {m: input.n}, as: out}", "takes n"),
        ("{do: halve, with: {n: input.m}, as: out}", "nothing is called input.m"),
        (f"{{parallel: [{HALVE}, {{do: halve, with: {{n: a.n}}, as: out}}]}}", "nothing is called a.n"),
        (f"{{each: input.n, step: {HALVE}}}", "not a list"),
        (f"{{loop: [{HALVE}], until: a.small, repeats: a.n}}", "at_most"),
        ("{do: halve, with: {n: input.n}, as: out, fallback: test_flows.spell}", "cannot stand in"),
        (HALVE, "nothing is called out"),
    ],
)
async def test_a_faulty_flow_is_refused_at_load(steps, cause):
    with pytest.raises(FlowError, match=cause):
        await run(steps, 1)

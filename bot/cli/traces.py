"""`shoutan traces`."""

from __future__ import annotations

import json
import statistics
from collections import Counter, defaultdict
from typing import TYPE_CHECKING

import click

from bot.cli.operator import print_table, with_records
from bot.errors import SetupError

if TYPE_CHECKING:
    from agents.runtime.traces import Step
    from bot.settings import Settings
    from bot.store.agent_store import AgentStore, StoredTrace


@click.group()
def traces() -> None:
    """See what was done for each message of the last seven days."""


@traces.command("list")
@click.option("--flagged", is_flag=True, help='Only the queue of answers that players marked "This is wrong".')
@click.option("--limit", default=20, show_default=True, type=click.IntRange(1))
@with_records
async def list_(_: Settings, records: AgentStore, flagged: bool, limit: int) -> None:
    """The newest first."""
    rows = [
        (
            one.id,
            one.created,
            "flagged" * one.flagged,
            ", ".join(step.name for step in one.steps if "." not in step.name),
        )
        for one in await records.traces(limit, flagged=flagged)
    ]
    print_table(("trace", "time (UTC)", "queue", "flows"), rows)


@traces.command()
@click.argument("trace")
@with_records
async def show(_: Settings, records: AgentStore, trace: str) -> None:
    """Each step's input, output, time and tokens."""
    for step in (await _find(records, trace)).steps:
        cost = f"{step.milliseconds:g} ms, {step.tokens} tokens"
        print(*filter(None, (step.name, step.prompt, f"[{step.status}, {cost}]", step.error)))
        for label, value in (("in ", step.input), ("out", step.output)):
            print(f"  {label} {json.dumps(value, ensure_ascii=False)}")


@traces.command()
@click.argument("trace")
@with_records
async def replay(settings: Settings, records: AgentStore, trace: str) -> None:
    """Run the trace's routing and flows again with today's code. The model's answers come from the trace."""
    from agents.replay import replay_steps
    from engine.launch import open_engine

    steps = (await _find(records, trace)).steps
    async with open_engine(settings.network, settings.katago, settings.threads) as engine:
        async for step, output in replay_steps(engine, steps):
            print(f"{step.name}: {'the same' if output == step.output else 'different'}")
            for label, value in (("then", step.output), ("now ", output)) if output != step.output else ():
                print(f"  {label} {json.dumps(value, ensure_ascii=False)}")


@traces.command()
@click.option(
    "--limit", default=20_000, show_default=True, type=click.IntRange(1), help="How many of the newest traces."
)
@with_records
async def report(_: Settings, records: AgentStore, limit: int) -> None:
    """Completion, retries, fallbacks, tokens and latency, by step and prompt version."""
    groups: defaultdict[tuple[str, str], list[Step]] = defaultdict(list)
    for trace in await records.traces(limit):
        for step in trace.steps:
            groups[step.name, step.prompt].append(step)
    rows = []
    for (name, prompt), steps in sorted(groups.items()):
        counts, times = Counter(step.status.value for step in steps), sorted(step.milliseconds for step in steps)
        shares = [f"{counts[status] / len(steps):.0%}" for status in ("done", "retried", "fell_back", "failed")]
        spent = (
            sum(step.tokens for step in steps),
            f"{statistics.median(times):.0f}",
            f"{times[len(times) * 95 // 100]:.0f}",
        )
        rows.append((name, prompt, len(steps), *shares, *spent))
    print_table(
        ("step", "prompt", "runs", "done", "retried", "fell back", "failed", "tokens", "median ms", "p95 ms"), rows
    )


async def _find(records: AgentStore, trace: str) -> StoredTrace:
    for found in await records.traces(1, named=trace):
        return found
    raise SetupError(f"There is no trace {trace} in the last seven days.")

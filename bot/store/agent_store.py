"""What the agents' runtime keeps: traces, tokens spent, releases of prompts, and the companion's memory."""

from datetime import timedelta
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from agents.runtime.memory import Memory
from agents.runtime.traces import Step, Trace
from bot.store.rows import now
from bot.store.tables import memories, releases, tokens, traces
from bot.store.transactions import Queries, transaction
from bot.store.upsert import insert, put

TRACES_KEPT = timedelta(days=7)
_STEPS, _SHARES = TypeAdapter(list[Step]), TypeAdapter(dict[int, int])


class StoredTrace(NamedTuple):
    id: str
    created: str
    flagged: bool
    steps: list[Step]


def trace_row(trace: Trace, chat: str, person: str) -> dict[str, object]:
    return {
        "id": trace.id,
        "chat": chat,
        "person": person,
        "created": now(),
        "flagged": trace.flagged,
        "steps": _steps(trace),
    }


async def extend_trace(connection: AsyncConnection, trace: Trace) -> bool:
    """False if it has been erased, and then it stays so."""
    return bool(
        (await connection.execute(update(traces).where(traces.c.id == trace.id), {"steps": _steps(trace)})).rowcount
    )


def _steps(trace: Trace) -> str:
    return _STEPS.dump_json(trace.steps, exclude_defaults=True).decode()


class AgentStore(Queries):
    @transaction
    async def flag(self, connection: AsyncConnection, trace: str, chat: str) -> bool:
        """Put a trace of this chat in the operator's queue."""
        chosen = update(traces).where(traces.c.id == trace, traces.c.chat == chat)
        return bool((await connection.execute(chosen.values(flagged=True))).rowcount)

    @transaction
    async def traces(
        self, connection: AsyncConnection, limit: int, *, flagged: bool = False, named: str | None = None
    ) -> list[StoredTrace]:
        """Newest first."""
        query = (
            select(traces).where(traces.c.created > now() - TRACES_KEPT).order_by(traces.c.created.desc()).limit(limit)
        )
        query = query.where(traces.c.flagged) if flagged else query
        rows = await connection.execute(query.where(traces.c.id == named) if named else query)
        return [
            StoredTrace(row.id, f"{row.created:%Y-%m-%d %H:%M:%S}", row.flagged, _STEPS.validate_json(row.steps))
            for row in rows
        ]

    async def forget_the_old(self) -> None:
        await self._sweep_out(traces, traces.c.created < now() - TRACES_KEPT)
        await self._sweep_out(tokens, tokens.c.day < (now() - TRACES_KEPT).date())

    @transaction
    async def tokens_today(self, connection: AsyncConnection, person: str) -> tuple[int, int]:
        sums = select(func.sum(tokens.c.spent).filter(tokens.c.person == person), func.sum(tokens.c.spent))
        own, everyone = (await connection.execute(sums.where(tokens.c.day == now().date()))).one()
        return own or 0, everyone or 0

    @transaction
    async def spend(self, connection: AsyncConnection, person: str, spent: int) -> None:
        add = insert(connection, tokens).values(day=now().date(), person=person, spent=spent)
        await connection.execute(
            add.on_conflict_do_update(index_elements=tokens.primary_key, set_={"spent": tokens.c.spent + spent})
        )

    @transaction
    async def releases(self, connection: AsyncConnection, environment: str) -> dict[str, dict[int, int]]:
        rows = await connection.execute(
            select(releases).where(releases.c.environment == environment).order_by(releases.c.id)
        )
        return {row.agent: _SHARES.validate_json(row.shares) for row in rows}

    @transaction
    async def release(self, connection: AsyncConnection, environment: str, agent: str, shares: dict[int, int]) -> None:
        await connection.execute(
            releases.insert().values(environment=environment, agent=agent, shares=_SHARES.dump_json(shares).decode())
        )

    @transaction
    async def roll_back(self, connection: AsyncConnection, environment: str, agent: str) -> bool:
        latest = select(func.max(releases.c.id)).where(releases.c.environment == environment, releases.c.agent == agent)
        return bool(
            (await connection.execute(delete(releases).where(releases.c.id == latest.scalar_subquery()))).rowcount
        )

    @transaction
    async def recall(self, connection: AsyncConnection, chat: str, person: str) -> Memory:
        found = await connection.scalar(
            select(memories.c.memory).where(memories.c.chat == chat, memories.c.person == person)
        )
        return Memory.model_validate_json(found) if found else Memory()

    @transaction
    async def remember(self, connection: AsyncConnection, chat: str, person: str, memory: Memory) -> None:
        await put(connection, memories, {"chat": chat, "person": person, "memory": memory.model_dump_json()})

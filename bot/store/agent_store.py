"""What the agents' runtime keeps: traces, tokens spent, releases of prompts, and the companion's memory."""

from datetime import timedelta
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncEngine

from agents.runtime.memory import Memory
from agents.runtime.traces import Step, Trace
from bot.messages import Incoming
from bot.store.rows import now
from bot.store.tables import memories, releases, tokens, traces
from bot.store.upsert import insert, put

TRACES_KEPT = timedelta(days=7)
_STEPS, _SHARES = TypeAdapter(list[Step]), TypeAdapter(dict[int, int])


class StoredTrace(NamedTuple):
    id: str
    created: str
    flagged: bool
    steps: list[Step]


def trace_row(trace: Trace, incoming: Incoming) -> dict[str, object]:
    steps = _STEPS.dump_json(trace.steps, exclude_defaults=True).decode()
    return {
        "id": trace.id,
        "chat": incoming.chat,
        "person": incoming.sender.id,
        "created": now(),
        "flagged": False,
        "steps": steps,
    }


class AgentStore:
    def __init__(self, database: AsyncEngine) -> None:
        self._database = database

    async def extend_trace(self, trace: Trace, incoming: Incoming) -> None:
        async with self._database.begin() as connection:
            await put(connection, traces, trace_row(trace, incoming), ["steps"])

    async def flag(self, trace: str, chat: str) -> bool:
        """Put a trace of this chat in the operator's queue."""
        async with self._database.begin() as connection:
            chosen = update(traces).where(traces.c.id == trace, traces.c.chat == chat)
            return bool((await connection.execute(chosen.values(flagged=True))).rowcount)

    async def traces(self, limit: int, *, flagged: bool = False, named: str | None = None) -> list[StoredTrace]:
        """Newest first."""
        query = (
            select(traces).where(traces.c.created > now() - TRACES_KEPT).order_by(traces.c.created.desc()).limit(limit)
        )
        query = query.where(traces.c.flagged) if flagged else query
        async with self._database.begin() as connection:
            rows = await connection.execute(query.where(traces.c.id == named) if named else query)
        return [
            StoredTrace(row.id, f"{row.created:%Y-%m-%d %H:%M:%S}", row.flagged, _STEPS.validate_json(row.steps))
            for row in rows
        ]

    async def forget_the_old(self) -> None:
        async with self._database.begin() as connection:
            await connection.execute(delete(traces).where(traces.c.created < now() - TRACES_KEPT))
            await connection.execute(delete(tokens).where(tokens.c.day < (now() - TRACES_KEPT).date()))

    async def tokens_today(self, person: str) -> tuple[int, int]:
        sums = select(func.sum(tokens.c.spent).filter(tokens.c.person == person), func.sum(tokens.c.spent))
        async with self._database.begin() as connection:
            own, everyone = (await connection.execute(sums.where(tokens.c.day == now().date()))).one()
        return own or 0, everyone or 0

    async def spend(self, person: str, spent: int) -> None:
        async with self._database.begin() as connection:
            add = insert(connection, tokens).values(day=now().date(), person=person, spent=spent)
            await connection.execute(
                add.on_conflict_do_update(index_elements=tokens.primary_key, set_={"spent": tokens.c.spent + spent})
            )

    async def releases(self, environment: str) -> dict[str, dict[int, int]]:
        async with self._database.begin() as connection:
            rows = await connection.execute(
                select(releases).where(releases.c.environment == environment).order_by(releases.c.id)
            )
        return {row.agent: _SHARES.validate_json(row.shares) for row in rows}

    async def release(self, environment: str, agent: str, shares: dict[int, int]) -> None:
        async with self._database.begin() as connection:
            await connection.execute(
                releases.insert().values(
                    environment=environment, agent=agent, shares=_SHARES.dump_json(shares).decode()
                )
            )

    async def roll_back(self, environment: str, agent: str) -> bool:
        latest = select(func.max(releases.c.id)).where(releases.c.environment == environment, releases.c.agent == agent)
        async with self._database.begin() as connection:
            return bool(
                (await connection.execute(delete(releases).where(releases.c.id == latest.scalar_subquery()))).rowcount
            )

    async def recall(self, chat: str, person: str) -> Memory:
        async with self._database.begin() as connection:
            found = await connection.scalar(
                select(memories.c.memory).where(memories.c.chat == chat, memories.c.person == person)
            )
        return Memory.model_validate_json(found) if found else Memory()

    async def remember(self, chat: str, person: str, memory: Memory) -> None:
        async with self._database.begin() as connection:
            await put(connection, memories, {"chat": chat, "person": person, "memory": memory.model_dump_json()})

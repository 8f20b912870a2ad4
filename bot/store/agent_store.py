"""What the agents' runtime keeps: traces, tokens spent, releases of prompts, and the companion's memory."""

from datetime import timedelta
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, func, select, update

from agents.runtime.memory import Memory
from agents.runtime.traces import Step, Trace
from bot.kept import digest_of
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


def extend_trace(connection: Connection, trace: Trace) -> bool:
    """False if it has been erased, and then it stays so."""
    return bool(connection.execute(update(traces).where(traces.c.id == trace.id), {"steps": _steps(trace)}).rowcount)


def _steps(trace: Trace) -> str:
    return _STEPS.dump_json(trace.steps, exclude_defaults=True).decode()


class AgentStore(Queries):
    @transaction
    def flag(self, connection: Connection, trace: str, chat: str) -> bool:
        """Put a trace of this chat in the operator's queue."""
        chosen = update(traces).where(traces.c.id == trace, traces.c.chat == chat)
        return bool(connection.execute(chosen.values(flagged=True)).rowcount)

    @transaction
    def traces(
        self, connection: Connection, limit: int, *, flagged: bool = False, named: str | None = None
    ) -> list[StoredTrace]:
        """Newest first."""
        query = (
            select(traces).where(traces.c.created > now() - TRACES_KEPT).order_by(traces.c.created.desc()).limit(limit)
        )
        query = query.where(traces.c.flagged) if flagged else query
        rows = connection.execute(query.where(traces.c.id == named) if named else query)
        return [
            StoredTrace(row.id, f"{row.created:%Y-%m-%d %H:%M:%S}", row.flagged, _STEPS.validate_json(row.steps))
            for row in rows
        ]

    async def forget_the_old(self) -> None:
        await self._sweep_out(traces, traces.c.created < now() - TRACES_KEPT)
        await self._sweep_out(tokens, tokens.c.day < (now() - TRACES_KEPT).date())

    @transaction
    def tokens_today(self, connection: Connection, person: str) -> tuple[int, int]:
        sums = select(func.sum(tokens.c.spent).filter(tokens.c.person == digest_of(person)), func.sum(tokens.c.spent))
        own, everyone = connection.execute(sums.where(tokens.c.day == now().date())).one()
        return own or 0, everyone or 0

    @transaction
    def spend(self, connection: Connection, person: str, spent: int) -> None:
        """Under a digest of their id, as the count outlasts /forget."""
        add = insert(connection, tokens).values(day=now().date(), person=digest_of(person), spent=spent)
        connection.execute(
            add.on_conflict_do_update(index_elements=tokens.primary_key, set_={"spent": tokens.c.spent + spent})
        )

    @transaction
    def releases(self, connection: Connection, environment: str) -> dict[str, dict[int, int]]:
        rows = connection.execute(select(releases).where(releases.c.environment == environment).order_by(releases.c.id))
        return {row.agent: _SHARES.validate_json(row.shares) for row in rows}

    @transaction
    def release(self, connection: Connection, environment: str, agent: str, shares: dict[int, int]) -> None:
        connection.execute(
            releases.insert().values(environment=environment, agent=agent, shares=_SHARES.dump_json(shares).decode())
        )

    @transaction
    def roll_back(self, connection: Connection, environment: str, agent: str) -> bool:
        latest = select(func.max(releases.c.id)).where(releases.c.environment == environment, releases.c.agent == agent)
        return bool(connection.execute(delete(releases).where(releases.c.id == latest.scalar_subquery())).rowcount)

    @transaction
    def recall(self, connection: Connection, chat: str, person: str) -> Memory:
        found = connection.scalar(select(memories.c.memory).where(memories.c.chat == chat, memories.c.person == person))
        return Memory.model_validate_json(found) if found else Memory()

    @transaction
    def remember(self, connection: Connection, chat: str, person: str, memory: Memory) -> None:
        put(connection, memories, {"chat": chat, "person": person, "memory": memory.model_dump_json()})

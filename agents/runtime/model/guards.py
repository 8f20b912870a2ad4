"""What keeps a failing or costly model from being called: the circuit breaker and the token budgets."""

import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Protocol

from agents.runtime.model.errors import ModelError

_FAILURES = 5  # in a row, to open the breaker


class Breaker:
    """While it is open, one call in each pause goes through to see whether the server is back."""

    def __init__(self, pause_seconds: float = 30) -> None:
        self._pause, self._failures, self._next_try = pause_seconds, 0, 0.0

    def admit(self) -> None:
        if self._failures >= _FAILURES:
            if time.monotonic() < self._next_try:
                raise ModelError("the server has been failing, and is being left alone")
            self._next_try = time.monotonic() + self._pause

    def record(self, *, answered: bool) -> None:
        self._failures = 0 if answered else self._failures + 1
        self._next_try = time.monotonic() + self._pause


class Ledger(Protocol):
    async def tokens_today(self, person: str) -> tuple[int, int]:
        """This person's, and everyone's."""

    async def spend(self, person: str, tokens: int) -> None: ...


@dataclass
class Bill:
    tokens: int  # the most that the call may cost, until the server says what it did


class Budget:
    def __init__(self, ledger: Ledger, each: int, total: int) -> None:
        self._ledger, self._each, self._total = ledger, each, total
        self._under_way: Counter[str] = Counter()

    @asynccontextmanager
    async def reserve(self, person: str, most: int) -> AsyncIterator[Bill]:
        """Calls under way count at their worst, so that many at once cannot overrun a budget."""
        self._under_way[person] += most
        own_calls, all_calls = self._under_way[person], self._under_way.total()
        try:
            own, everyone = await self._ledger.tokens_today(person)
            if own + own_calls > self._each or everyone + all_calls > self._total:
                raise ModelError("today's token budget is spent")
            bill = Bill(most)
            try:
                yield bill
            finally:
                await self._ledger.spend(person, bill.tokens)
        finally:
            self._under_way -= Counter({person: most})

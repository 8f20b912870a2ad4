"""Which version of a prompt a person gets. Pins, splits and the operator's files take effect without a restart."""

import asyncio
import logging
import time
import zlib
from pathlib import Path
from typing import Protocol

from agents.runtime.model.errors import PromptError
from agents.runtime.model.prompts import Prompts

Shares = dict[int, int]  # of traffic, by version

log = logging.getLogger(__name__)


class ReleaseLog(Protocol):
    async def releases(self, environment: str) -> dict[str, Shares]:
        """The latest for each agent."""


class Releases:
    def __init__(self, log: ReleaseLog, environment: str, overrides: Path | None, refresh_seconds: float = 2) -> None:
        self.prompts = Prompts(overrides)
        self._log, self._environment, self._overrides, self._interval = log, environment, overrides, refresh_seconds
        self._shares: dict[str, Shares] = {}
        self._due = 0.0

    async def version(self, agent: str, person: str) -> int:
        """A person stays on one side of a split."""
        if time.monotonic() >= self._due:
            self._shares = await self._log.releases(self._environment)
            self._due = time.monotonic() + self._interval
            await asyncio.to_thread(self._reload)
        shares = {
            version: share
            for version, share in self._shares.get(agent, {}).items()
            if version in self.prompts.versions[agent]
        }
        lots = [version for version, share in sorted(shares.items()) for _ in range(share)]
        return (
            lots[zlib.crc32(f"{agent} {person}".encode()) % len(lots)]
            if lots
            else self.prompts.manifests[agent].version
        )

    def _reload(self) -> None:
        if (signature := self.prompts.signature_now()) != self.prompts.signature:
            try:
                self.prompts = Prompts(self._overrides)
            except PromptError as error:
                log.warning("The changed prompts are not used: %s", error)
                self.prompts.signature = signature

"""Sets up the language model, if the operator has named one."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from agents.runtime.model.errors import PromptError
from agents.runtime.model.guards import Budget
from agents.runtime.model.releases import Releases
from bot.errors import SetupError
from bot.settings import Settings
from bot.store.agent_store import AgentStore

if TYPE_CHECKING:
    from agents.runtime.model.desk import Desk


def load_releases(settings: Settings, records: AgentStore) -> Releases:
    try:
        return Releases(records, settings.environment, settings.prompts)
    except PromptError as error:
        raise SetupError(f"A prompt is faulty: {error}") from None


@asynccontextmanager
async def open_desk(settings: Settings, records: AgentStore) -> AsyncIterator[Desk | None]:
    releases = load_releases(settings, records)
    if not (small := settings.small_model or settings.model):
        yield None
        return
    from agents.runtime.model.client import Client
    from agents.runtime.model.desk import Desk

    key, address = settings.openai_api_key, settings.openai_base_url
    client = Client(key.get_secret_value() if key else None, str(address) if address else None)
    budget = Budget(records, settings.user_tokens_a_day, settings.tokens_a_day)
    try:
        yield Desk(client, {"small": small, "large": settings.model or small}, releases, budget, settings.model_calls)
    finally:
        await client.close()

"""What the operator's commands share."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import wraps
from typing import Any

import click


def with_records(command: Callable[..., Awaitable[None]]) -> Callable[..., None]:
    """Run an async command with the settings and the agents' store as its first arguments."""

    @click.pass_obj
    @wraps(command)
    def run(settings: Any, /, **options: Any) -> None:
        from bot.store.agent_store import AgentStore
        from bot.store.database import open_database

        async def opened() -> None:
            async with open_database(settings.database()) as database:
                await command(settings, AgentStore(database), **options)

        asyncio.run(opened())

    return run


def print_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    cells = [list(map(str, row)) for row in (heading, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())

"""`shoutan backup`, `shoutan restore` and `shoutan move-to-postgres`."""

from __future__ import annotations

import asyncio
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bot.errors import SetupError

if TYPE_CHECKING:
    from bot.settings import Settings
    from bot.store.backups.copying import Copied

_PATH = click.Path(path_type=Path)


def _tidy_on_sigterm(command: Callable[..., Awaitable[None]]) -> Callable[..., None]:
    """Run an async command with the settings. SIGTERM cancels it, as Ctrl-C does, so it leaves nothing behind."""

    @click.pass_obj
    @wraps(command)
    def run(settings: Settings, /, **options: Any) -> None:
        async def cancellable() -> None:
            work = asyncio.ensure_future(command(settings, **options))
            with suppress(RuntimeError):  # on Windows, or off the main thread
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, work.cancel)
            await work

        try:
            asyncio.run(cancellable())
        except asyncio.CancelledError:
            raise click.Abort from None

    return run


@click.command()
@click.argument("file", type=_PATH, default=Path())
@click.option("--overwrite", is_flag=True, help="Replace FILE, once the new backup is whole.")
@_tidy_on_sigterm
async def backup(settings: Settings, file: Path, overwrite: bool) -> None:
    """Save the database in FILE while the bot runs. In a folder, or with no FILE, the name is the time."""
    from bot.store.backups.access import Place, reading
    from bot.store.backups.saving import save

    file = _named(file)
    async with reading(Place.at(settings.database())) as source:
        _report(await save(source, file, overwrite=overwrite), source.place, file)
    print(file)


@click.command()
@click.argument("file", type=_PATH)
@click.option("--replace", is_flag=True, help="Replace what the database holds, after saving it in SHOUTAN_HOME.")
@_tidy_on_sigterm
async def restore(settings: Settings, file: Path, replace: bool) -> None:
    """Fill an empty database from a backup. Stop the bot first."""
    from bot.store.backups.access import Place, reading
    from bot.store.backups.loading import NotEmptyError, load

    target = Place.at(settings.database())
    aside = _named(settings.made_home(), "before-restore") if replace else None
    try:
        async with reading(Place.of(file)) as source:
            if target.file and _is_same(file, target.file):
                raise SetupError(f"{file} is the database itself, not a backup of it.")
            _report(await load(source, target, set_aside=aside), file, target)
    except NotEmptyError as error:
        raise SetupError(f"{error} Add --replace to replace what it holds.") from None
    if aside and aside.exists():
        click.echo(f"What it held before is in {aside}.", err=True)


@click.command()
@click.argument("file", type=_PATH, required=False)
@_tidy_on_sigterm
async def move_to_postgres(settings: Settings, file: Path | None) -> None:
    """Copy the SQLite database in SHOUTAN_HOME, or FILE, to the empty one at SHOUTAN_DATABASE_URL."""
    from bot.store.backups.access import Place, reading
    from bot.store.backups.loading import load

    if (target := Place.at(settings.database())).file:
        raise SetupError("Set SHOUTAN_DATABASE_URL to the PostgreSQL database to move to: postgresql://HOST/NAME.")
    origin = Place.of(file) if file else Place.at(settings.model_copy(update={"database_url": None}).database())
    async with reading(origin, alone=True) as source:
        _report(await load(source, target), origin, target)
    click.echo(f"Start Shoutan with this SHOUTAN_DATABASE_URL. Once it works, delete {origin}.", err=True)


def _named(path: Path, stem: str = "shoutan") -> Path:
    return path / f"{stem}-{datetime.now(UTC):%Y%m%dT%H%M%SZ}.sqlite3" if path.is_dir() else path


def _is_same(one: Path, other: Path) -> bool:
    return other.exists() and one.samefile(other)


def _report(copied: Copied, source: object, target: object) -> None:
    rows = f"rows: {copied.rows.total():,}; games: {copied.rows['games']:,}"
    click.echo(f"Copied {source} to {target} ({rows}).", err=True)
    for column, count in copied.mended.items():
        click.echo(f"PostgreSQL cannot store a NUL character, so it became U+FFFD in {count:,} of {column}.", err=True)

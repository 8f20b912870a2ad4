"""The `shoutan` command. Each command imports what it needs when it runs, so that none waits for another's."""

import asyncio
import ctypes
import gc
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from bot.cli.backups import backup, move_to_postgres, restore
from bot.cli.life import puzzles, solve
from bot.cli.prompts import prompts
from bot.cli.traces import traces
from bot.errors import SetupError
from bot.logs import redact, start_logging
from engine.errors import EngineError

_M_ARENA_MAX = -8  # from malloc.h


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin on the engine's cores
    os.environ.setdefault("PTB_TIMEDELTA", "1")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    start_logging()
    _one_memory_pool()
    gc.set_threshold(50_000, 20, 20)  # the default spends a fifth of the start on collections that find nothing
    try:
        shoutan()
    except (SetupError, EngineError, OSError) as error:
        sys.exit(redact(f"shoutan: {error}"))
    except Exception:
        logging.exception("Shoutan stopped on an unexpected error.")
        sys.exit(1)
    finally:
        gc.freeze()  # and as long again on the way out


def _one_memory_pool() -> None:
    """By default glibc gives each thread a pool, which stays as large as that thread's largest work."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


@click.group(invoke_without_command=True)
@click.version_option(package_name="shoutan")
@click.pass_context
def shoutan(context: click.Context) -> None:
    """A Go partner and teacher. With no command it serves the browser chat, and Telegram if there is a token."""
    from bot.settings import load_settings

    context.obj = load_settings()
    if not context.invoked_subcommand:
        context.invoke(serve)


for _command in (solve, puzzles, prompts, traces, backup, restore, move_to_postgres):
    shoutan.add_command(_command)


@shoutan.command()
@click.pass_obj
def serve(settings: Any) -> None:
    """Serve the browser chat and print its address, and Telegram if there is a token."""
    start_logging(service=True)
    from bot import app

    asyncio.run(app.serve(settings))


@shoutan.command()
@click.pass_obj
def worker(settings: Any) -> None:
    """Take reviews and daily problems off the servers that share a PostgreSQL database."""
    start_logging(service=True)
    from bot import app

    asyncio.run(app.work(settings))


@shoutan.command()
@click.pass_obj
def chat(settings: Any) -> None:
    """Play in the terminal, until the end of input."""
    from bot import app

    asyncio.run(app.chat(settings))


def _over_files(command: Callable[..., None]) -> Callable[..., None]:
    command = click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))(command)
    return click.option("--json", "as_json", is_flag=True, help="One JSON object a line, one line a file.")(command)


@shoutan.command()
@_over_files
def show(files: tuple[Path, ...], as_json: bool) -> None:
    """Read game records: SGF, GIB, NGF or UGI."""
    from bot.cli import reports

    sys.exit(asyncio.run(reports.report_all(files, as_json, reports.show)))


@shoutan.command()
@_over_files
@click.pass_obj
def score(settings: Any, files: tuple[Path, ...], as_json: bool) -> None:
    """Find the dead stones in each record's last position, and count it."""
    from bot.cli import reports

    sys.exit(asyncio.run(reports.with_engine(settings, files, as_json, reports.score)))


@shoutan.command()
@_over_files
@click.option("--visits", type=click.IntRange(1, 10_000), default=8, show_default=True)
@click.pass_obj
def analyze(settings: Any, files: tuple[Path, ...], as_json: bool, visits: int) -> None:
    """Search every position of each record."""
    from bot.cli import reports

    sys.exit(asyncio.run(reports.with_engine(settings, files, as_json, reports.analyze(visits))))


@shoutan.command()
@_over_files
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="A folder for pictures and annotated SGF."
)
@click.option("--color", type=click.Choice(["black", "white"], case_sensitive=False), help="Review one side only.")
@click.option("--komi", type=click.FloatRange(-150, 150), help="In place of the record's.")
@click.option("--language", type=click.Choice(["en", "zh"]), default="en", show_default=True)
@click.pass_obj
def review(
    settings: Any,
    files: tuple[Path, ...],
    as_json: bool,
    out: Path | None,
    color: str | None,
    komi: float | None,
    language: str,
) -> None:
    """Find and explain each game's key moves. No language model is asked."""
    from agents.runtime.catalogue import Language
    from board.values import Color
    from bot.cli import reports, reviewing

    make = reviewing.review(Color.parse(color) if color else None, Language(language), komi, out)
    sys.exit(asyncio.run(reports.with_engine(settings, files, as_json, make)))


@shoutan.command()
@_over_files
@click.pass_obj
def rank(settings: Any, files: tuple[Path, ...], as_json: bool) -> None:
    """Estimate both players' ranks from their moves."""
    from bot.cli import reports, reviewing

    sys.exit(asyncio.run(reports.with_engine(settings, files, as_json, reviewing.rank)))


@shoutan.command()
@_over_files
def joseki(files: tuple[Path, ...], as_json: bool) -> None:
    """Name each corner's sequence."""
    from bot.cli import reports

    sys.exit(asyncio.run(reports.report_all(files, as_json, reports.joseki)))


@shoutan.command()
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line.")
def route(as_json: bool) -> None:
    """Route each line of standard input, as if during a game. No language model is asked."""
    from bot.cli.routing import route_lines

    route_lines(as_json)


@shoutan.command()
@click.option("--level", default="max", show_default=True, help="25k to 5d, or max.")
@click.option("--rules", type=click.Choice(["chinese", "japanese", "korean", "aga", "nz"]), default="chinese")
@click.option("--visits", type=click.IntRange(1, 100_000), help="For max, in place of the default or the clock.")
@click.option("--resign/--no-resign", default=True, help="Whether to resign hopeless even games.")
@click.option("--seed", type=click.IntRange(0), help="Makes a level's choices repeatable.")
@click.pass_obj
def gtp(settings: Any, level: str, rules: str, visits: int | None, resign: bool, seed: int | None) -> None:
    """Speak GTP 2 on standard input and output."""
    from board.rules import Rules
    from bot.gtp.commands import Options
    from bot.gtp.server import serve
    from engine.levels.level import Level

    try:
        options = Options(Level.parse(level), Rules(rules), visits, resign, seed)
    except ValueError as error:
        raise SetupError(f"{error}.") from None
    serve(settings, options)

"""The commands for life and death."""

import asyncio
import gc
import json
import sys
import time
from pathlib import Path
from typing import Any

import click

_SECONDS = 5.0
_CACHED = 500  # evaluations: one file has no use for those of another


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line, one line a file.")
@click.option("--target", metavar="POINT", help="A stone of the group, such as C3. By default the group in doubt.")
@click.option("--seconds", type=click.FloatRange(0.1, 60), default=_SECONDS, show_default=True, help="For each file.")
@click.pass_obj
def solve(settings: Any, files: tuple[Path, ...], as_json: bool, target: str | None, seconds: float) -> None:
    """Solve the life and death of a group in each record's last position, for the side to play."""
    started = time.monotonic()
    from dataclasses import replace

    from board.pictures.diagram import Diagram
    from board.pictures.text import as_text
    from board.records.record import Record, RecordError
    from board.values import Point
    from bot.cli import reports
    from engine.interface import Engine
    from engine.life.reading import read_group
    from engine.life.values import NoGroupError

    try:
        stone = Point.parse(target) if target else None
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--target") from None

    async def make(engine: Engine, record: Record, _: Path) -> reports.Report:
        nonlocal started
        position = record.positions()[-1]
        gc.collect(1)  # the last file's cancelled search leaves cycles
        try:  # the first file's time includes the start, unless that had to download or compile
            reading = await read_group(
                engine, position, stone, max(seconds / 2, 0.9 * seconds - (time.monotonic() - started))
            )
        except NoGroupError as error:
            raise RecordError(str(error)) from None
        finally:
            started = time.monotonic()
        line = [str(move.at) for move in reading.line]
        facts = {"move": str(reading.move), "status": reading.status, "proved": reading.proved, "line": line}
        more = {"target": str(reading.target), "color": reading.color.letter, "reason": reading.reason}
        judged = (
            "proved" if reading.proved else "an estimate"
        ) + "; the solver and the engine disagree" * reading.disputed
        lines = [
            as_text(replace(Diagram.of(position), view=reading.view, captures=None)),
            f"{reading.color.name.title()}'s group at {reading.target}: {reading.status} ({judged})",
            *(
                f"{color.name.title()} first: {outcome.fate.name.lower()} ({outcome.reason.replace('-', ' ')})"
                + "".join(f" {move.at}" for move in outcome.line)
                for color, outcome in ((reading.color, reading.living), (reading.color.other, reading.killing))
            ),
        ]
        return reports.Report(facts | more | {"disputed": reading.disputed}, lines)

    sys.exit(asyncio.run(reports.with_engine(settings, files, as_json, make, cached=_CACHED)))


@click.command()
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line.")
def puzzles(as_json: bool) -> None:
    """List the bank of puzzles, with their answers."""
    from board.puzzles.bank import bank

    for puzzle in bank().values():
        if as_json:
            plain = {key: getattr(puzzle, key) for key in ("id", "size", "goal", "difficulty", "themes")}
            stones = {key: [str(point) for point in getattr(puzzle, key)] for key in ("black", "white")}
            play = {"to_play": puzzle.to_play.letter, "answer": str(puzzle.answer), "target": str(puzzle.target)}
            print(json.dumps(plain | stones | play))
        else:
            themes = ", ".join(puzzle.themes)
            print(f"{puzzle.id}  grade {puzzle.difficulty:2}  {puzzle.goal:4}  {puzzle.answer!s:3}  {themes}")

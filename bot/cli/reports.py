"""The commands that report on record files."""

import json
import sys
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from board.pictures.diagram import Diagram
from board.pictures.text import as_text
from board.records.read import read_file
from board.records.record import Record, RecordError
from board.scoring import count
from board.values import BLACK
from bot.settings import Settings
from engine.errors import EngineError
from engine.final_position import judge
from engine.interface import Engine
from engine.launch import open_engine
from engine.whole_game import analyze_all


class Report(NamedTuple):
    facts: dict[str, Any]  # for programs
    lines: list[str]  # for people


EngineReport = Callable[[Engine, Record, Path], Awaitable[Report]]


async def report_all(files: Sequence[Path], as_json: bool, make: Callable[[Record, Path], Awaitable[Report]]) -> int:
    """A file that fails does not stop the rest. Returns the exit status."""
    status = 0
    for path in files:
        try:
            report = await make(read_file(path), path)
        except (RecordError, EngineError) as error:
            status = 1
            if as_json:
                print(json.dumps({"file": str(path), "error": str(error)}), flush=True)
            else:
                print(f"{path}: {error}", file=sys.stderr)
        else:
            text = "\n".join([str(path), *map(_printable, report.lines), ""])
            print(json.dumps({"file": str(path)} | report.facts) if as_json else text, flush=True)
    return status


async def with_engine(
    settings: Settings, files: Sequence[Path], as_json: bool, make: EngineReport, **tuning: int
) -> int:
    async with open_engine(settings.network, settings.katago, settings.threads, **tuning) as engine:
        return await report_all(files, as_json, partial(make, engine))


async def show(record: Record, _: Path) -> Report:
    setup = record.setup
    facts = {"size": setup.size, "moves": len(record.moves), "handicap": setup.handicap, "result": record.result}
    facts["games"] = record.games
    lines = [
        f"Black: {record.names.black or '?'}  White: {record.names.white or '?'}  {record.result}".rstrip(),
        f"{setup.size}x{setup.size}, {_terms(record)}, handicap {setup.handicap}, {len(record.moves)} moves",
    ]
    try:
        lines.append(as_text(Diagram.of(record.positions()[-1])))
    except RecordError as error:
        lines.append(f"The game cannot be replayed: {error}.")
    return Report(facts | record.names._asdict() | terms_facts(record), lines)


async def score(engine: Engine, record: Record, _: Path) -> Report:
    position = record.positions()[-1]
    judgement = await judge(engine, position)
    counted = count(position, judgement.dead)
    dead, unsealed = [str(point) for point in sorted(judgement.dead)], [str(point) for point in judgement.unsealed]
    lines = [
        as_text(Diagram.of(position).counted(counted)),
        f"{counted.result} ({_terms(record)})",
        f"Dead: {' '.join(dead) or 'none'}",
        *([f"Still open, and counted for nobody: around {' '.join(unsealed)}"] if unsealed else []),
    ]
    return Report({"dead": dead, "result": str(counted.result), "unsealed": unsealed} | terms_facts(record), lines)


def analyze(visits: int) -> EngineReport:
    async def make(engine: Engine, record: Record, _: Path) -> Report:
        found: list[dict[str, Any]] = []
        positions, lines = record.positions(), [_terms(record), "move  played  Black's lead  win rate  best"]
        with tqdm(total=len(positions), unit=" positions", leave=False, disable=None) as bar:
            async for analysis in analyze_all(engine, positions, visits):
                lead, winrate, best = analysis.score.lead(BLACK), analysis.score.winrate(BLACK), str(analysis.best)
                played = record.moves[len(found) - 1] if found else ""
                lines.append(f"{len(found):4}  {played!s:6}  {lead:+12.1f}  {winrate:8.0%}  {best}")
                found.append({"lead": round(lead, 3), "winrate": round(winrate, 4), "best": best})
                bar.update()
        return Report({"positions": found} | terms_facts(record), lines)

    return make


async def joseki(record: Record, _: Path) -> Report:
    from agents.runtime.catalogue import Language, say  # the other commands need not wait for these
    from board.joseki.book import corners

    found = [
        {
            "place": one.place,
            "name": one.name and say(Language.EN, one.name),
            "played": len(one.moves),
            "in_book": one.in_book,
        }
        for one in corners(record.positions()[-1])
    ]
    lines = [
        f"{one['place']}: {one['name'] or 'no name'}; {one['in_book']} of {one['played']} moves in the book"
        for one in found
    ]
    return Report({"corners": found}, lines)


def _terms(record: Record) -> str:
    return f"{record.setup.rules.title()} rules, komi {record.setup.komi:g}{' (assumed)' * record.komi_assumed}"


def terms_facts(record: Record) -> dict[str, Any]:
    return {"rules": record.setup.rules, "komi": record.setup.komi, "komi_assumed": record.komi_assumed}


def _printable(text: str) -> str:
    """A name in a file must not steer the terminal."""
    return "".join(char if char.isprintable() or char == "\n" else " " for char in text)

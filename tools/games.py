"""Reads the JSON-lines collections of games that the tools and benchmarks take as input."""

import gzip
import json
from pathlib import Path
from typing import Any

from board.records.record import Record
from board.rules import Rules, Setup
from board.values import PASS, Color, Move, Point

Row = dict[str, Any]


def rows(path: Path) -> list[Row]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as lines:
        return [json.loads(line) for line in lines]


def point(text: str, size: int) -> Point:
    """From SGF's letters."""
    return Point(size - 1 - (ord(text[1]) - ord("a")), ord(text[0]) - ord("a"))


def record(row: Row) -> Record:
    """From `moves`, which alternate, or else from `board`, rows of `X`, `O` and `.` with the top first."""
    size, rules = row.get("size", 19), Rules.named(row.get("rules") or "")
    komi = 6.5 if row.get("komi") is None else row["komi"]
    if "moves" not in row:
        marks = {Point(size - 1 - y, x): mark for y, line in enumerate(row["board"]) for x, mark in enumerate(line)}
        black, white = (tuple(at for at in marks if marks[at] == mark) for mark in "XO")
        return Record(Setup(size, rules, komi, 0, black, white))
    first = Color.parse(row.get("first_player", "B"))
    stones = tuple(point(text, size) for text in row.get("setup_black", ()))
    moves = tuple(
        Move(first.other if i % 2 else first, PASS if text == "pass" else point(text, size))
        for i, text in enumerate(row["moves"].split())
    )
    return Record(Setup(size, rules, komi, row.get("handicap", 0), stones, first=first), moves)

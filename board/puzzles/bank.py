"""The bank's file: one JSON object a line."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType

from board.puzzles.notation import points_in, written
from board.puzzles.puzzle import Goal, Puzzle, Theme
from board.values import BLACK

BANK_FILE = Path(__file__).with_name("bank.jsonl")


@cache
def bank() -> Mapping[str, Puzzle]:
    """By id, easiest first."""
    puzzles = map(from_line, BANK_FILE.read_text("ascii").splitlines())
    return MappingProxyType({puzzle.id: puzzle for puzzle in puzzles})


def from_line(line: str) -> Puzzle:
    row = json.loads(line)
    black, white, area, (answer,), (target,) = (
        points_in(row[key]) for key in ("black", "white", "area", "answer", "target")
    )
    goal, themes = Goal(row["goal"]), tuple(map(Theme, row["themes"]))
    return Puzzle(
        row["id"],
        row["size"],
        black,
        white,
        BLACK,
        goal,
        answer,
        target,
        row["difficulty"],
        themes,
        area,
        row["base"],
        row["prepared"],
    )


def to_line(puzzle: Puzzle) -> str:
    """The puzzle must be as the bank has it."""
    plain = {key: getattr(puzzle, key) for key in ("id", "base", "size", "goal", "difficulty", "themes")}
    points = {
        "answer": [puzzle.answer],
        "target": [puzzle.target],
        "black": puzzle.black,
        "white": puzzle.white,
        "area": puzzle.area,
    }
    row = plain | {key: written(value) for key, value in points.items()} | {"prepared": puzzle.prepared}
    return json.dumps(row, separators=(",", ":"))

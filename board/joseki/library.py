"""The book's data file."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from board.joseki.notation import Stone, is_mirrored, mirrored, order_key, position_key, read
from board.values import Color

FILE = Path(__file__).with_name("book.json")


class Entry(NamedTuple):
    """A move of the book, written `f3:598`, with `!` at the end if it is prompt."""

    word: str
    games: int  # of the professional games that the book was made from
    prompt: bool  # played straight after the move before, not left for later

    def __str__(self) -> str:
        return f"{self.word}:{self.games}{'!' * self.prompt}"

    @staticmethod
    def parse(text: str) -> Entry:
        word, games = text.rstrip("!").split(":")
        return Entry(word, int(games), text.endswith("!"))


@dataclass(frozen=True)
class Library:
    patterns: Mapping[str, str]  # catalogue keys, by `order_key`
    positions: Mapping[str, str]  # entries, commonest first, by `position_key`; parsed only when asked for

    @staticmethod
    @cache
    def load() -> Library:
        return Library(**json.loads(FILE.read_text("utf-8")))

    def save(self) -> None:
        parts = {"patterns": dict(self.patterns), "positions": dict(self.positions)}
        FILE.write_text(json.dumps(parts, indent=0, sort_keys=True) + "\n", "utf-8")

    def followed(self, stones: Sequence[Stone]) -> int:
        """How many leading moves each lead to a position of the book."""
        count = 0
        while count < len(stones) and position_key(stones[: count + 1]) in self.positions:
            count += 1
        return count

    def names(self, stones: Sequence[Stone], known: int = 0) -> list[str]:
        """The named patterns that the moves pass through after the first `known`, the most general first."""
        keys = (order_key(stones[: count + 1]) for count in range(known, len(stones)))
        return [self.patterns[key] for key in keys if key in self.patterns]

    def continuations(self, stones: Sequence[Stone], color: Color) -> list[tuple[Stone, Entry]]:
        """The book's moves for one colour, commonest first, in the orientation of `stones`."""
        entries = list(map(Entry.parse, self.positions.get(position_key(stones), "").split()))
        moves = read(" ".join(entry.word for entry in entries), stones[0][0] if stones else color)
        moves = mirrored(moves) if is_mirrored(stones) else moves
        return [(move, entry) for move, entry in zip(moves, entries, strict=True) if move[0] is color]

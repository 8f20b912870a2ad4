"""The professional games, split once into those that the joseki book is made from and those that it is tested on."""

import zlib
from pathlib import Path

from board.records.record import Record
from tools.games import record, rows


def professional_games(path: Path, *, held_out: bool) -> list[Record]:
    """A quarter of the games, chosen by a hash of their ids, is held out. All are read as under Japanese rules."""
    chosen = [row for row in rows(path) if (zlib.crc32(row["id"].encode()) % 4 == 0) == held_out]
    return [record(row | {"rules": "japanese"}) for row in sorted(chosen, key=lambda row: row["id"])]

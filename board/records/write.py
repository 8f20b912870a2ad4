"""Writes SGF."""

from collections.abc import Mapping
from typing import NamedTuple

import pysgf

from board.records.record import Record
from board.rules import Rules
from board.values import PASS, Move, Point, Vertex

_RULE_NAMES = {Rules.AGA: "AGA", Rules.NEW_ZEALAND: "NZ"}


class Note(NamedTuple):
    comment: str
    marked: tuple[Point, ...] = ()
    instead: tuple[Move, ...] = ()  # a variation in place of the move


def write_sgf(record: Record, notes: Mapping[int, Note] = {}) -> bytes:
    """`notes` are by the number of the move, where 0 is the start."""
    setup = record.setup

    def sgf(at: Vertex) -> str:
        return str(pysgf.Move(None if at is PASS else (at.col, at.row)).sgf((setup.size, setup.size)))

    properties = {
        "FF": 4,
        "GM": 1,
        "CA": "UTF-8",
        "AP": "Shoutan:1",
        "SZ": setup.size,
        "RU": _RULE_NAMES.get(setup.rules, setup.rules.title()),
        "KM": f"{setup.komi:g}",
        "HA": setup.handicap,
        "PB": record.names.black,
        "BR": record.ranks.black,
        "PW": record.names.white,
        "WR": record.ranks.white,
        "DT": record.date,
        "RE": record.result,
        "AB": [sgf(point) for point in setup.black],
        "AW": [sgf(point) for point in setup.white],
        "PL": setup.first.letter if setup.black or setup.white else "",
        "C": notes[0].comment if 0 in notes else "",
    }
    root = node = pysgf.GoNode(properties={name: value for name, value in properties.items() if value})
    for number, move in enumerate(record.moves, 1):
        branch, node = node, pysgf.GoNode(node, {move.color.letter: sgf(move.at)})
        if note := notes.get(number):
            better = [f"{sgf(at)}:A" for _, at in note.instead[:1] if at is not PASS]
            marks = {"C": note.comment, "TR": list(map(sgf, note.marked)), "LB": better}
            for name in filter(marks.get, marks):
                node.set_property(name, marks[name])
            for other in note.instead:
                branch = pysgf.GoNode(branch, {other.color.letter: sgf(other.at)})
        if edit := record.edits.get(number):
            node = pysgf.GoNode(node)
            for point, color in edit.items():
                node.add_list_property("A" + (color.letter if color else "E"), [sgf(point)])
    return f"{root.sgf()}\n".encode()

"""Writes SGF."""

import pysgf

from board.records.record import Record
from board.rules import Rules
from board.values import PASS, Vertex

_RULE_NAMES = {Rules.AGA: "AGA", Rules.NEW_ZEALAND: "NZ"}


def write_sgf(record: Record) -> bytes:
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
    }
    root = node = pysgf.GoNode(properties={name: value for name, value in properties.items() if value})
    for number, move in enumerate(record.moves, 1):
        node = pysgf.GoNode(node, {move.color.letter: sgf(move.at)})
        if edit := record.edits.get(number):
            node = pysgf.GoNode(node)
            for point, color in edit.items():
                node.add_list_property("A" + (color.letter if color else "E"), [sgf(point)])
    return f"{root.sgf()}\n".encode()

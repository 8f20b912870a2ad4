"""From the text of each format to pysgf's nodes of its main line, mending what pysgf leaves out."""

import re
from itertools import accumulate
from typing import Any

from pysgf import GoGame, GoNode

from board.records.record import MAX_MOVES, Cause, RecordError
from board.values import MAX_SIZE, MIN_SIZE

SGF_START = re.compile(r"\(\s*(?:;|[A-Z]{1,2}\[)")
_SGF_VALUE = r"\[(?:[^\]\\]++|\\.)*+\]"
_SGF_TOKEN = re.compile(rf"([A-Za-z]*+)((?:\s*+{_SGF_VALUE})*+)([;)\[]?)[^A-Za-z;)\[]*+", re.DOTALL)
_WANTED = {"AB", "AE", "AW", "B", "BR", "DT", "GM", "HA", "KM", "PB", "PL", "PW", "RE", "RU", "SZ", "W", "WR"}
MOST_EDITS = 4_000  # stones set up by hand
LONGEST_VALUE = 200  # characters of a name, a date or the like
_MOST_TOKENS, _MOST_VALUES = 50_000, MOST_EDITS + 2 * MAX_MOVES
_CUT_SHORT = "the file is cut short: the game has no end", Cause.CUT_SHORT
_TOO_LONG = f"the game is over the limit of {MAX_MOVES} moves", Cause.TOO_LONG


def main_line(text: str) -> list[Any]:
    """The format is known by the content, never by the file's name."""
    if re.search(r"^\s{0,8}\\HS\s*?$", text[:100], re.MULTILINE):
        return _gib(text)
    if re.search(r"^\[Header\]", text[:1000], re.MULTILINE | re.IGNORECASE):
        return _ugi(text)
    if start := SGF_START.search(text):
        return _sgf(text, start.start() + 1)
    if re.search(r"^PM[A-Z]{2}[BW]", text, re.MULTILINE):
        return _ngf(text)
    raise RecordError(
        "this is not a game record (SGF, GIB, NGF or UGI)" if text.strip() else "the file is empty", Cause.NOT_GO
    )


def count_games(text: str) -> int:
    """Only SGF holds more than one."""
    start = SGF_START.search(text)
    marks = (
        re.findall(rf"(?:{_SGF_VALUE}|\[.*|[^()\[]++)*+(\(|\)|$)", text[start.start() :], re.DOTALL) if start else []
    )
    depths = accumulate(1 if mark == "(" else -1 for mark in marks if mark)
    return max(1, sum(depth == 0 for depth in depths))


def _nodes(root: Any) -> list[Any]:
    nodes = [root]
    while nodes[-1].children:
        nodes.append(nodes[-1].children[0])
    return nodes


def within_limit(moves: list[Any]) -> list[Any]:
    if len(moves) > MAX_MOVES:
        raise RecordError(*_TOO_LONG)
    return moves


def board_size(text: str) -> int:
    found = re.fullmatch(r"(\d{1,3})(?:\s*[:x]\s*\1)?", text or "19")
    if not found or not MIN_SIZE <= int(found[1]) <= MAX_SIZE:
        raise RecordError(
            f"the board size is {text[:20]}; boards must be square, from {MIN_SIZE} to {MAX_SIZE} lines", Cause.SIZE
        )
    return int(found[1])


def _sgf(text: str, start: int) -> list[Any]:
    """The main line is all that stands before the first closing bracket, so nesting never needs to be followed.

    pysgf's own parser is not used: its time grows with the square of its input, and a long value costs it 500 MB.
    """
    nodes, cost = [GoNode()], 0
    for count, token in enumerate(_SGF_TOKEN.finditer(text, start)):
        name, values, mark = token.groups()
        name = name.upper() if name.islower() else re.sub("[a-z]", "", name)  # old files spell out `SiZe`
        for found in re.finditer(_SGF_VALUE, values, re.DOTALL) if name in _WANTED else ():
            value = re.sub(r"\\([]\\])", r"\1", found[0][1:-1][: 2 * LONGEST_VALUE])
            cost += 30 if ":" in value and name.startswith("A") else 1  # a colon makes a rectangle
            if cost > _MOST_VALUES:
                raise RecordError(f"the game is over the limit of {MAX_MOVES} moves, or sets up too many stones")
            nodes[-1].add_list_property(name, [value])
        if mark == ")":
            return nodes
        if mark == "[":
            break
        if count > _MOST_TOKENS:
            raise RecordError(*_TOO_LONG)
        if mark and nodes[-1].properties:
            nodes.append(GoNode())
    raise RecordError(*_CUT_SHORT)


def _lines(text: str) -> list[str]:
    """As pysgf will see them, so that what is counted here is what it reads."""
    return [line.strip() for line in text.strip().split("\n")]


def _gib(text: str) -> list[Any]:
    """pysgf skips the passes (`SKI`), a komi of 0, and the komi that White may give (`DUM`)."""
    if "\\GE" not in text:
        raise RecordError(*_CUT_SHORT)
    lines = _lines(text)
    kinds = within_limit([line[:3] for line in lines if line.startswith(("STO", "SKI"))])
    if sum(line.startswith("INI") for line in lines) > MAX_MOVES:
        raise RecordError("the game is set up again and again")
    root, *stones = _nodes(GoGame.parse_gib(text))
    given_back = re.search(r"\bDUM:(\d{1,3}),", text)
    root.set_property("KM", root.get_property("KM", 0) or -int(given_back[1] if given_back else 0))
    nodes, placed = [root], iter(stones)
    for kind in kinds:
        passer = "W" if "B" in nodes[-1].properties or "AB" in nodes[-1].properties else "B"
        nodes.append(next(placed) if kind == "STO" else GoNode(properties={passer: ""}))
    return nodes


def _ngf(text: str) -> list[Any]:
    """pysgf leaves out a komi of 0, and reads no header of the `GI` kind, whose komi then stays unknown."""
    lines = _lines(text)
    found, lines = within_limit([line for line in lines if re.match("PM..[BW]", line.upper())]), lines[:12]
    if sized := lines[1:] and lines[1].isdecimal():
        board_size(lines[1])
    if len(lines) == 12 and lines[11].isdecimal() and int(lines[11][:5]) > len(found) + 2:  # it may count two passes
        raise RecordError(*_CUT_SHORT)
    root = GoGame.parse_ngf(text)
    if sized:
        root.set_property("KM", root.get_property("KM", 0))
    return _nodes(root)


def _ugi(text: str) -> list[Any]:
    """Pandanet's format, which pysgf does not know. Move 0 is a setup stone, and a point off the board is a pass."""
    _, *parts = re.split(r"^\[(\w+)\][ \t]*$", text, flags=re.MULTILINE)
    sections = {name.lower(): body for name, body in zip(parts[::2], parts[1::2], strict=True)}
    if "data" not in sections:
        raise RecordError(*_CUT_SHORT)
    header = {key.lower(): value for key, value in re.findall(r"^(\w+)=(.*)", sections.get("header", ""), re.MULTILINE)}

    def field(key: str, index: int = 0) -> str:
        return "".join(header.get(key, "").split(",")[index : index + 1]).strip()

    winner, margin = field("winner"), field("winner", 1)
    properties = {
        "SZ": field("size"),
        "HA": field("hdcp"),
        "KM": field("hdcp", 1),
        "RU": field("rule") or field("rules"),
        "DT": field("date").replace("/", "-"),
        "RE": f"{winner}+{'R' if margin == 'C' else margin}" if winner in ("B", "W") else "",
        **{f"P{side}": field(f"player{side.lower()}") for side in "BW"},
        **{f"{side}R": field(f"player{side.lower()}", 1) for side in "BW"},
    }
    nodes = [GoNode(properties=properties)]
    size, upward = board_size(field("size")), field("coordinatetype").upper() == "IGS"
    for *letters, color, number in within_limit(
        re.findall(r"^([A-Z])([A-Z]),([BW])\d?,(\d+)", sections["data"].upper(), re.MULTILINE)
    ):
        x, y = (ord(letter) - ord("A") for letter in letters)
        at = chr(97 + x) + chr(97 + (size - 1 - y if upward else y)) if max(x, y) < size else ""
        if number == "0" and len(nodes) == 1:
            nodes[0].add_list_property(f"A{color}", [at])
        else:
            nodes.append(GoNode(properties={color: at}))
    return nodes

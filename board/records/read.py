"""Reads game files as servers and editors really write them. `formats` does the parsing; the rules of Go are here."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import chardet
from pysgf import GoNode, ParseError

from board.records.formats import LONGEST_VALUE, MOST_EDITS, board_size, count_games, main_line, within_limit
from board.records.record import Cause, Record, RecordError
from board.rules import Rules, Setup
from board.values import BLACK, PASS, WHITE, ByColor, Color, Move, Point, Vertex

MAX_BYTES = 2_000_000

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5", "cp932", "cp949", "cp1252"]


def read_file(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            return read_record(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise RecordError(f"the file cannot be read: {error.strerror}") from error


def check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise RecordError(f"the file is over the limit of {MAX_BYTES // 1_000_000} MB", Cause.TOO_LARGE)


def read_record(data: bytes) -> Record:
    """Read the main line of the first game in an SGF, GIB, NGF or UGI file. Raises RecordError."""
    check_length(len(data))
    # Fox writes UTF-8 but cuts names in mid-character, which rules UTF-8 out for any detector.
    encodings = ["utf-8"] if b"AP[foxwq]" in data else _ENCODINGS
    guess = chardet.detect(data, include_encodings=encodings, no_match_encoding="utf-8")
    return read_text(data.decode(guess["encoding"] or "utf-8", errors="replace"))


def read_text(text: str) -> Record:
    text = re.sub("\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")
    try:
        return replace(_record(main_line(text), from_fox="AP[foxwq]" in text), games=count_games(text))
    except RecordError:
        raise
    except (ParseError, ValueError) as error:
        raise RecordError(str(error)[:200]) from error
    except (IndexError, OverflowError) as error:  # from pysgf's readers of GIB and NGF
        raise RecordError("the file's header holds a name or a number that cannot be read") from error


def _record(nodes: list[Any], *, from_fox: bool) -> Record:
    def header(name: str) -> str:
        found = next((str(node.get_property(name)) for node in nodes if name in node.properties), "")
        return re.sub(r"[\x00-\x1f\x7f]+", " ", found).strip()[:LONGEST_VALUE].rstrip()

    if header("GM") not in ("", "1"):
        raise RecordError("this record is of another game than Go", Cause.NOT_GO)
    nodes[0].set_property("SZ", size := board_size(header("SZ")))
    moves, edits = _moves_and_edits(nodes, size)
    stones = edits.pop(0, {})
    declared = int(header("HA")) if header("HA").isdecimal() and int(header("HA")) < size * size else 0
    if 2 <= declared <= 9 and not stones and moves and moves[0].color is WHITE:  # Fox leaves the stones out
        placer = GoNode(properties={"SZ": size})
        placer.place_handicap_stones(declared)
        stones = {Point(*placed.coords[::-1]): BLACK for placed in placer.placements}
    black, white = (tuple(sorted(point for point in stones if stones[point] is color)) for color in Color)
    handicap = declared if declared > 1 else len(black) if 1 < len(black) < size * size and not white else 0
    turn = WHITE if header("PL")[:1].upper() in ("W", "2") or (not header("PL") and handicap) else BLACK
    rules = Rules.named(header("RU"))
    komi = None if from_fox and header("KM") == "0" else _komi(header("KM"))  # Fox writes 0 even for games with komi
    return Record(
        Setup(
            size,
            rules,
            rules.usual_komi(max(declared, handicap)) if komi is None else komi,
            handicap,
            black,
            white,
            moves[0].color if moves else turn,
        ),
        tuple(moves),
        names=ByColor(header("PB"), header("PW")),
        ranks=ByColor(header("BR"), header("WR")),
        result=header("RE"),
        date=header("DT"),
        komi_assumed=komi is None,
        edits=edits,
    )


def _moves_and_edits(nodes: list[Any], size: int) -> tuple[list[Move], dict[int, dict[Point, Color | None]]]:
    """Edits are by the count of moves before them."""
    moves: list[Move] = []
    edits: dict[int, dict[Point, Color | None]] = {}
    for node in nodes:
        node._root = nodes[0]  # pysgf would find it by recursion, which a long game overflows
        try:
            placements, played = node.clear_placements + node.placements, node.moves
        except (IndexError, TypeError, ValueError):
            raise RecordError("the file holds a point that is not on a Go board", Cause.OFF_BOARD) from None
        for placed in placements:
            if not isinstance(point := _vertex(placed), Point) or not point.is_on(size):
                raise RecordError("a setup stone is off the board", Cause.OFF_BOARD)
            edits.setdefault(len(moves), {})[point] = placed.player and Color.parse(placed.player)
        moves += [Move(Color.parse(move.player), _vertex(move)) for move in played]
    if sum(map(len, edits.values())) > MOST_EDITS:
        raise RecordError("the game sets up too many stones")
    for number, move in enumerate(within_limit(moves), 1):
        if move.at is not PASS and not move.at.is_on(size):
            raise RecordError(f"move {number} is off the {size}x{size} board", Cause.OFF_BOARD)
    return moves, edits


def _vertex(move: Any) -> Vertex:
    return PASS if move.is_pass else Point(*move.coords[::-1])


def _komi(text: str) -> float | None:
    """Chinese servers write komi in hundredths, and in stones of two points: 650, 50, 375 and 3.75."""
    if not text:
        return None
    if not re.fullmatch(r"[-+]?\d*[.,]?\d+", text):
        raise RecordError(f"the komi {text[:20]!r} is not a number", Cause.KOMI)
    komi = round(float(text.replace(",", ".")), 2)
    if text.isdecimal() and komi % 25 == 0 and (komi == 50 or komi > 150):
        komi /= 100
    return 2 * komi if komi % 0.5 == 0.25 else komi

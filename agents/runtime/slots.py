"""Reads points and game options as people type them, in English and Chinese."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Any, Literal

from board.rank import Rank
from board.rules import MAX_KOMI, Rules
from board.values import BLACK, MAX_SIZE, MIN_SIZE, WHITE, Color, Point
from engine.levels.level import LEVELS, MAX, Level

AUTO: Literal["auto"] = "auto"

_POINT = re.compile(r"([a-z]) ?[-‐–—−_,.:]? ?([0-9]{1,2})")
_CHINESE_NUMBER = re.compile("([二两]?十)?([一二两三四五六七八九])?(?<=[十一二两三四五六七八九])")
_NUMBER = r"[-+]?\d{1,4}(?:[.,]\d{1,2})?"
_OPTION = re.compile(
    r"(?:(?:handicap|ha?|让)[ :=]*(?P<handicap>\d{1,3}) ?子?|(?P<stones>\d{1,3}) ?stones?"
    rf"|(?:komi|贴目?)[ :=]*(?P<komi>{_NUMBER})目?"
    r"|(?P<kyu>\d{1,3}) ?(?:kyu|k|级)|(?P<dan>\d{1,3}) ?(?:dan|d|段)|(?P<max>max|最强)|(?P<auto>auto|自动)"
    r"|(?P<size>\d{1,3})(?: ?[x×*] ?(?P=size)| ?路)?(?![\d.x×*])"
    r"|(?P<black>black|b|执?黑棋?)|(?P<white>white|w|执?白棋?)"
    r"|(?P<chinese>chinese|中国规则|数子)|(?P<japanese>japanese|日本规则|数目)|rules|level|size|as|vs"
    r")(?![a-z])[ ,;、]*"
)


class SlotError(ValueError):
    """`key` is the catalogue's entry that tells the player what is wrong with `text`."""

    def __init__(self, key: str, text: str) -> None:
        super().__init__(key)
        self.key, self.text = key, text[:30]


@dataclass(frozen=True)
class GameOptions:
    """None means that the player did not say."""

    size: int | None = None
    color: Color | None = None
    level: Level | Literal["auto"] | None = None
    handicap: int | None = None
    komi: float | None = None
    rules: Rules | None = None


def normalise(text: str) -> str:
    """Lower case and ordinary widths, without invisible characters, spare spaces or a closing stop."""
    visible = "".join(char for char in unicodedata.normalize("NFKC", text) if unicodedata.category(char) != "Cf")
    return " ".join(visible.lower().split()).rstrip(".!。 ")


def read_point(text: str) -> Point | None:
    """None if the text does not look like a point. The point may lie off the board."""
    found = _POINT.fullmatch(text)
    if found and found[1] == "i":
        raise SlotError("no-column-i", found[2])
    return Point.parse(found[1] + found[2]) if found else None


def read_options(text: str) -> GameOptions:
    """Options come in any order. Raises SlotError for the first that makes no sense."""
    text, at, options = _CHINESE_NUMBER.sub(_digits, text), 0, GameOptions()
    while at < len(text):
        found = _OPTION.match(text, at)
        if not found:
            raise SlotError("option-unknown", text[at:].split()[0])
        if found.lastgroup:
            name, value = _option(found.lastgroup, found[found.lastgroup], found[0].strip(" ,;、"))
            if getattr(options, name) not in (None, value):
                raise SlotError("option-twice", found[0].strip())
            options = replace(options, **{name: value})
        at = found.end()
    return options


def _option(kind: str, value: str, typed: str) -> tuple[str, Any]:
    match kind:
        case "size":
            if not MIN_SIZE <= int(value) <= MAX_SIZE:
                raise SlotError("option-size", typed)
            return "size", int(value)
        case "handicap" | "stones":
            return "handicap", int(value)
        case "komi":
            komi = float(value.replace(",", "."))
            if komi % 0.5 or abs(komi) > MAX_KOMI:
                raise SlotError("option-komi", value)
            return "komi", komi
        case "kyu" | "dan":
            level = Level(Rank(int(value) if kind == "dan" else 1 - int(value)))
            if level not in LEVELS or not int(value):
                raise SlotError("option-level", typed)
            return "level", level
        case "max" | "auto":
            return "level", MAX if kind == "max" else AUTO
        case "black" | "white":
            return "color", BLACK if kind == "black" else WHITE
        case _:
            return "rules", Rules(kind)


def _digits(found: re.Match[str]) -> str:
    if not found[0]:
        return ""
    tens = 10 * len(found[1] or "")
    return f"{tens + (int(unicodedata.numeric(found[2].replace('两', '二'))) if found[2] else 0)}"

"""Reads points and game options as people type them, in English and Chinese."""

import re
import unicodedata
from dataclasses import dataclass, replace
from datetime import time
from typing import Any, Literal

from board.places import Place
from board.rank import Rank
from board.rules import MAX_KOMI, Rules
from board.values import BLACK, MAX_SIZE, MIN_SIZE, WHITE, Color, Point
from engine.levels.level import LEVELS, MAX, Level

AUTO: Literal["auto"] = "auto"

_POINT = re.compile(r"([a-z]) ?[-‐–—−_,.:]? ?([0-9]{1,2})")
POINT_IN_TEXT = re.compile(r"(?<![a-z0-9'’])(?:[a-z]-?|[b-hj-t] )[0-9]{1,2}(?![0-9a-z:]|\.[0-9])")
_TIME = re.compile(
    r"(?<![\d.a-z])(\d{1,2})(?:[:.h](\d\d)|点(半|\d{1,2})?|(?= ?(?:[ap]\.?m|o'?clock))|(?<=at \d)|(?<=at \d\d))(?!\d)"
)
_AFTERNOON = re.compile(r"\d ?p\.?m|evening|afternoon|night|下午|晚|傍")
_BOTS_COLOUR = re.compile(r"\b(you|u)\b( can| could)? ?(take|play|be|get|have|are|'re)? ?(as )?$|你(来|用|拿)?$")
_OWN_COLOUR = re.compile(
    r"(?:^|\bi(?:['’]?m| am| was| played| had| took)(?: playing)?(?: as| with)? (?:the )?|\bas )(black|white)"
    r"(?:$|(?<=\w \w{5})\b(?!['’]))|(?:^|我[是执拿下用]的?是?|^执)([黑白])[棋方]?(?:$|[, ]|的$)"
)
_CHINESE_NUMBER = re.compile("({0})?十({0})?|({0})".format("[一二两三四五六七八九]"))
_NUMBER = r"[-+]?\d{1,4}(?:[.,]\d{1,2})?"
_OPTION = re.compile(
    r"(?<![a-z])(?:(?P<no_komi>no komi|without komi|不贴目?)"
    r"|(?:handicap(?: of)?|ha?|让[我你]?)[ :=]*(?P<handicap>\d{1,3}) ?子?"
    r"|(?P<stones>\d{1,3})[ -]?(?:handicap(?! ?\d)|stones?)"
    rf"|(?:komi|贴目?)[ :=]*(?P<komi>{_NUMBER})目?"
    r"|(?P<kyu>\d{1,3}) ?(?:kyu|k|级)|(?P<dan>\d{1,3}) ?(?:dan|d|段)|(?P<max>max|最强)|(?P<auto>auto|自动)"
    r"|(?P<size>\d{1,3})(?: ?(?:[x×*]|by) ?(?P=size)| ?路)?(?![\d.x×*])"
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

    def as_typed(self) -> str:
        """Short enough for a button's data."""
        handicap = None if self.handicap is None else f"h{self.handicap}"
        komi = None if self.komi is None else f"komi {self.komi:g}"
        return " ".join(
            str(part)
            for part in (self.size, self.color and self.color.letter, self.level, handicap, komi, self.rules)
            if part
        )


@dataclass(frozen=True)
class GroupWords:
    """How a person described a group."""

    own: bool | None = None  # theirs, or the opponent's
    color: Color | None = None
    place: Place | None = None
    corner: bool = False


def normalise(text: str) -> str:
    """Lower case and ordinary widths, without invisible characters, spare spaces or a closing stop."""
    text = unicodedata.normalize("NFKC", text)
    visible = "".join(char for char in text if char.isspace() or unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    return " ".join(visible.lower().split()).rstrip(".!。 ")


def read_point(text: str) -> Point | None:
    """None if the text does not look like a point. The point may lie off the board."""
    found = _POINT.fullmatch(text)
    if found and found[1] == "i":
        raise SlotError("no-column-i", found[2])
    return Point.parse(found[1] + found[2]) if found else None


def read_options(text: str) -> GameOptions:
    """Options come in any order. Raises SlotError for the first that makes no sense."""
    text, at, options = chinese_numbers_as_digits(text), 0, GameOptions()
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


def find_points(text: str) -> list[Point]:
    return [point for found in POINT_IN_TEXT.findall(text) if (point := read_point(found))]


def find_options(text: str) -> GameOptions:
    """From a sentence. Abbreviations count only in commands, and a bare number only if it is a usual size."""
    text, found_so_far = chinese_numbers_as_digits(text), dict[str, Any]()
    for found in _OPTION.finditer(text):
        kind, typed, before = found.lastgroup, found[0].strip(" ,;、"), text[: found.start()]
        idle = (
            typed in ("b", "w")
            or (typed.isdecimal() and typed not in ("9", "13", "19"))
            or re.fullmatch(r"h\d+", typed)
        )
        if kind and not idle and not re.search(r"[a-z0-9]$", before[-1:] if typed[0].isascii() else ""):
            name, value = _option(kind, found[kind], typed)
            found_so_far.setdefault(name, value.other if name == "color" and _BOTS_COLOUR.search(before) else value)
    if re.search(r"give you \d|让你", text):
        found_so_far.setdefault("color", WHITE)
    return GameOptions(**found_so_far)


def find_own_color(text: str) -> Color | None:
    """The side that a person says they played: "I was white", "我执黑"."""
    found = _OWN_COLOUR.search(normalise(text))
    return (BLACK if (found[1] or found[2]) in ("black", "黑") else WHITE) if found else None


def find_group(text: str) -> GroupWords:
    def says(words: str) -> bool:
        return bool(re.search(words, text))

    row = (
        2
        if says(r"\b(top|upper)\b|[左右]上|上[边方面]")
        else 0
        if says(r"\b(bottom|lower)\b|[左右]下|下[边方面]")
        else 1
    )
    col = 0 if says(r"\bleft\b|左") else 2 if says(r"\bright\b(?! now)|右") else 1
    placed = (row, col) != (1, 1) or says(r"cent(re|er)|middle|中[腹央间]")
    theirs = says(r"\b(your|opponent'?s?|i (can )?(kill|capture))\b|你的?[^能看觉可]|对[方手]|我能[杀吃]")
    own = True if says(r"\b(my|mine|am i)\b|我[^能想]") else False if theirs else None
    color = BLACK if says("black|黑") else WHITE if says("white|白") else None
    return GroupWords(own, color, list(Place)[3 * row + col] if placed else None, says("corner|角"))


def find_time(text: str) -> time | None:
    """A time of day: `08:30`, `7pm`, `at 9`, `晚上八点半`."""
    if not (found := _TIME.search(chinese_numbers_as_digits(text))):
        return time(12) if re.search(r"\bnoon|midday|中午", text) else None
    hour, minute = int(found[1]), int(found[2] or (found[3] or "0").replace("半", "30"))
    if hour <= 12 and (_AFTERNOON.search(text) or re.search(r"\d ?a\.?m", text)):
        hour = hour % 12 + 12 * bool(_AFTERNOON.search(text))
    return time(hour, minute) if hour < 24 and minute < 60 else None


def _option(kind: str, value: str, typed: str) -> tuple[str, Any]:
    match kind:
        case "size":
            if not MIN_SIZE <= int(value) <= MAX_SIZE:
                raise SlotError("option-size", typed)
            return "size", int(value)
        case "handicap" | "stones":
            return "handicap", int(value)
        case "no_komi":
            return "komi", 0.0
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


def chinese_numbers_as_digits(text: str) -> str:
    """Up to 99."""

    def value(digit: str | None, otherwise: int) -> int:
        return int(unicodedata.numeric(digit.replace("两", "二"))) if digit else otherwise

    return _CHINESE_NUMBER.sub(lambda found: str(value(found[3], 10 * value(found[1], 1) + value(found[2], 0))), text)

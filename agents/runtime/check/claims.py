"""Reads what a text asserts about a game, in English or Chinese, with the vocabulary in `prompts/claims.yaml`."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

import yaml

from agents.runtime.reading.slots import chinese_numbers_as_digits
from board.values import Color

_ENDS = re.compile(r"(?<=[!?。！？\n])|(?<=\.)(?=\s)")
_CLAUSE = re.compile(r"[,;:]| but ")
_POINT = re.compile(r"(?<![a-z0-9'])(?:([a-z])-?|([b-hj-t]) )([0-9]{1,2})(?![0-9a-z]|\.[0-9]|-[0-9])")
_STONES_BEFORE = re.compile(r"((stones?|group) (at|on|around|near)|from|从) ?$")
_STONES_AFTER = re.compile(r" ?(stones?|group|[123]子|这块棋|的棋)")
_LETTER = re.compile(r"(?<![a-z])([abc]): ?$")
_NUMBER = re.compile(r"(?<![0-9.])([0-9]+(?:\.[0-9]+)?)[ -]?(%|percent|points?|目|(?:black |white )?stones?|颗?子)?")
_BOUNDS = {
    "over": r"(over|more than|at least|above|超过|多于|高于) ?$",
    "under": r"(under|less than|below|不到|不足|低于) ?$",
}
_BOUND_WORDS = re.compile("|".join(_BOUNDS.values()).replace(" ?$", ""))
_WORD = r"[a-z][a-z']*|[^\W\d_]"
_UNITS = {"%": "%", "pe": "%", "po": " points", "目": " points"}
_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen".split()  # noqa: SIM905
_ONES += ["fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred".split()  # noqa: SIM905
_SPELT = re.compile(rf"\b(?:({'|'.join(_TENS)})(?:[ -]({'|'.join(_ONES[1:10])}))?|({'|'.join(_ONES)}))\b")


@dataclass(frozen=True)
class Claim:
    topic: str  # of the vocabulary, or `point`, `stones`, `letter a`, or a number with its unit
    said: str  # the words themselves
    move: str | None = None  # the point last named as a move, which "it" goes on meaning
    side: str | None = None  # whose stones, lead or move: `black` or `white`, or `you` or `me` if they have no colour
    stones: str | None = None  # the point that names the stones concerned
    place: str | None = None  # named in the same clause
    whom: str | None = None  # the side named after it in its clause, as in "cuts my stones"
    negated: bool = False
    conditional: bool = False


@cache
def vocabulary() -> dict[str, dict[str, re.Pattern[str]]]:
    def either(patterns: list[str]) -> re.Pattern[str]:
        return re.compile(rf"(?<![a-z'])(?:{patterns[0].replace(' |', '|')})(?![a-z'])|{patterns[1]}")

    parts = yaml.safe_load((files("prompts") / "claims.yaml").read_bytes())
    return {
        part: {name: either(one) for name, one in (entries if isinstance(entries, dict) else {part: entries}).items()}
        for part, entries in parts.items()
    }


def sentences(text: str) -> list[str]:
    """They join up into the text again."""
    return [part for part in _ENDS.split(text) if part]


def claims(text: str, you: Color | None) -> list[Claim]:
    found: list[Claim] = []
    for sentence in sentences(text):
        carried = next(
            (claim.move for claim in reversed(found) if claim.topic == "point" and not claim.conditional), None
        )
        found += _Sentence(_plain(sentence), you, carried).claims()
    return found


def strange_word(text: str, plain: str) -> str | None:
    """A word, in a clause about the game, that neither the plain wording nor the vocabulary accounts for."""
    words = vocabulary()
    known = {word[:4] for word in re.findall(_WORD, _plain(plain))}
    patterns = [pattern for part in words.values() for pattern in part.values()]
    for clause in (clause for sentence in sentences(_plain(text)) for clause in re.split("[,;:]", sentence)):
        if claims(clause, None) or any(
            one.search(clause) for one in (*words["sides"].values(), *words["subjects"].values())
        ):
            spans = [
                found.span()
                for pattern in (*patterns, _POINT, _NUMBER, _BOUND_WORDS)
                for found in pattern.finditer(clause)
            ]
            for word in re.finditer(_WORD, clause):
                if word[0][:4] not in known and not any(start <= word.start() < end for start, end in spans):
                    return word[0]
    return None


def _plain(text: str) -> str:
    def digits(found: re.Match[str]) -> str:
        tens, ones = found[1], found[2] or found[3]
        return str((10 * (_TENS.index(tens) + 2) if tens else 0) + (_ONES.index(ones) if ones else 0))

    text = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    text = re.sub(r"[一二两三四五六七八九十]+(?=[目子颗])", lambda found: chinese_numbers_as_digits(found[0]), text)
    return _SPELT.sub(digits, re.sub(r"\ba (?:single )?(?=stone\b|point\b)", "1 ", text))


class _Sentence:
    def __init__(self, text: str, you: Color | None, carried: str | None) -> None:
        self._text, self._carried, words = text, carried, vocabulary()
        self._conditional = bool(words["condition"]["condition"].search(text))
        colours = {"you": you, "me": you.other, "opponent": you.other} if you else {}
        self._sides = [
            (found, colours[name].name.lower() if name in colours else name)
            for found, name in _longest(words["sides"], text)
        ]
        self._topics = _longest(words["topics"] | words["words"], text)
        points = list(_POINT.finditer(text))
        self._stones = [
            p for p in points if _STONES_BEFORE.search(text[: p.start()]) or _STONES_AFTER.match(text, p.end())
        ]
        self._moves = [point for point in points if point not in self._stones]

    def claims(self) -> Iterator[Claim]:
        text, words = self._text, vocabulary()
        for point in self._stones:
            yield Claim("stones", point[0], side=self._side_before(point, 24), stones=_name(point))
        for point in self._moves:
            yield Claim("point", point[0], _name(point), self._side_before(point, 18), conditional=self._conditional)
            if letter := _LETTER.search(text[: point.start()]):
                yield Claim(f"letter {letter[1]}", letter[0], _name(point))
        for found, topic in self._topics:
            claim = self._claim(topic, found)
            yield claim if topic in words["topics"] or topic in PLACES else replace(claim, side=None, stones=None)
        for found in _NUMBER.finditer(_POINT.sub(lambda point: "_" * len(point[0]), text)):
            unit = _UNITS.get(found[2][:2], " stones") if found[2] else ""
            unit += "".join(f" ({name})" for name, sign in _BOUNDS.items() if re.search(sign, text[: found.start()]))
            claim = replace(self._claim(f"{float(found[1]):g}{unit}", found), negated=False, conditional=False)
            clause = text[slice(*self._clause(found))]
            if unit.startswith(" points") and any(
                words["topics"][topic].search(clause) for topic in ("ahead", "behind")
            ):
                yield replace(claim, topic=f"{claim.topic} of lead", side=None)
            elif unit or found[1] != "1":  # "one" is often no count at all
                yield claim

    def _claim(self, topic: str, found: re.Match[str]) -> Claim:
        before = [point for point in self._moves if point.start() < found.start()]
        start, end = self._clause(found)
        after = [point for point in self._moves if found.end() <= point.start() < end]
        in_clause = [point for point in before if point.start() >= start]
        move = _name((in_clause or after[:1] or before)[-1]) if before or after else self._carried
        stones = min(self._stones, key=lambda point: abs(point.start() - found.end()), default=None)
        negated = bool(
            vocabulary()["negation"]["negation"].search(self._text[max(start, found.start() - 24) : found.start()])
        )
        negated |= bool(re.match(".?不[了活掉]", self._text[found.end() :]))
        place = next((name for word, name in self._topics if name in PLACES and start <= word.start() < end), None)
        whom = next((side for word, side in self._sides if found.end() <= word.start() < end), None)
        side, named = self._side(topic, found), stones and _name(stones)
        return Claim(topic, found[0], move, side, named, place, whom, negated, self._conditional)

    def _clause(self, found: re.Match[str]) -> tuple[int, int]:
        breaks = [mark.start() for mark in _CLAUSE.finditer(self._text)]
        return max((at for at in breaks if at < found.start()), default=0), min(
            (at for at in breaks if at >= found.end()), default=len(self._text)
        )

    def _side(self, topic: str, found: re.Match[str]) -> str | None:
        """What is done to stones is done to the side named next. Anything else is said of the side named last."""
        start, end = self._clause(found)
        start *= topic == "territory"  # "You lead, and the largest territory is…" does not say whose that is
        before = [side for word, side in self._sides if start <= word.start() < found.start()]
        after = [side for word, side in self._sides if found.end() <= word.start() < end]
        return next(iter([*after, *before[::-1]] if topic in _DONE_TO else [*before[::-1], *after]), None)

    def _side_before(self, point: re.Match[str], reach: int) -> str | None:
        """Whose a point is said to be: by "your" or "Black's" just before it, or by who acts in its clause."""
        start = self._clause(point)[0]
        for word, side in reversed(self._sides):
            acts = point in self._moves and not re.search(r"r$|my|'s", word[0])
            if (start if acts else max(start, point.start() - reach)) <= word.start() < point.start():
                return side
        return None


_DONE_TO = {"capture", "death", "life", "attack", "support", "unsettled"}
PLACES = {"upper-left", "upper-right", "lower-left", "lower-right", "top", "bottom", "left", "right", "centre"}


def _name(point: re.Match[str]) -> str:
    return f"{(point[1] or point[2]).upper()}{int(point[3])}"


def _longest(patterns: dict[str, re.Pattern[str]], text: str) -> list[tuple[re.Match[str], str]]:
    """All matches in order, less those that lie inside a longer one: "top left" is not also "top"."""
    found = [(match, name) for name, pattern in patterns.items() for match in pattern.finditer(text)]
    kept = [
        (match, name)
        for match, name in found
        if not any(
            other.start() <= match.start() and match.end() <= other.end() and len(other[0]) > len(match[0])
            for other, _ in found
        )
    ]
    return sorted(kept, key=lambda pair: pair[0].start())

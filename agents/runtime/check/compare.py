"""Holds a model's text against the facts. In doubt it rejects: the plain wording is always there to be used.

The plain wording is the statement of the facts, so one reader of claims serves both texts, and an agent that
learns a new fact needs no new check.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

from agents.runtime.catalogue import Language
from agents.runtime.check.claims import Claim, claims
from board.values import Color

_MUST_STAY = ("ahead", "even", "bad", "letter a", "letter b", "letter c")
_IMPLIES = {"best": "good", "self-atari": "atari", "enclosure": "corner", "approach": "corner"}
_ABOUT_THE_GAME = {"ahead", "behind", "even", "chance", "capture", "death", "life", "unsettled", "attack", "atari"}
_FOREIGN = re.compile(r"https?:|www\.|\w\.(com|org|net|io|me)\b|@\w|[<>{}\[\]`*#|\\]|\x00", re.IGNORECASE)
_COMMAND = re.compile(r"(?<!\w)/[a-z]+")
_HAN = re.compile(r"[\u4e00-\u9fff]")
_OTHER = {"black": "white", "white": "black"}


def fault_in_wording(
    text: str, plain: str, language: Language, you: Color | None, whose: Mapping[str, Color]
) -> str | None:
    """Why the text may not stand for the plain wording, if it may not. `whose` has the colour of each point named."""
    if len(text) > min(900, 1.6 * len(plain) + 40):
        return "It is too long."
    if fault := _fault_in_form(text, language, set(_COMMAND.findall(plain))):
        return fault
    said, facts = (list(map(_as_lead, claims(one, you))) for one in (text, plain))
    for claim in said:
        point = claim.move if claim.topic == "point" else claim.stones if claim.topic == "stones" else None
        if claim.side and point and point in whose and claim.side != whose[point].name.lower():
            return f"{point} belongs to the other side."
        if not any(_follows(claim, fact) for fact in facts):
            return f'The facts do not support "{claim.said}" as you used it.'
    first_move = [fact for fact in facts if fact.topic == "point"][:1]
    for fact in first_move + [fact for fact in facts if fact.topic in _MUST_STAY]:
        if not any(claim.topic == fact.topic and (claim.move == fact.move or not claim.move) for claim in said):
            return f'You left out "{fact.said}".'
    return None if len(said) * 2 >= len(facts) else "You left out too much."


def fault_in_talk(sentence: str, language: Language, known: str, commands: set[str]) -> str | None:
    """Free talk has no facts about the board, so it may claim none. Its numbers must come from what is `known`."""
    if fault := _fault_in_form(sentence, language, commands):
        return fault
    numbers = {claim.topic.split()[0] for claim in claims(known, None)}
    for claim in claims(sentence, None):
        if claim.topic in ("point", "stones"):
            return "Name no point or move. Point to /hint."
        if claim.topic in _ABOUT_THE_GAME and (
            claim.side or re.search(r"\b(th(is|at|ose|ese)|the|is|are)\b|[这那]", sentence, re.I)
        ):
            return f'You cannot see the board, so do not say "{claim.said}". Point to /score.'
        if claim.topic.split("-")[0] in ("upper", "lower", "top", "bottom", "left", "right", "centre"):
            return "Name no part of the board. Point to /hint."
        if claim.topic[0].isdigit() and claim.topic.split()[0] not in numbers | {"1", "2"}:
            return f'The number in "{claim.said}" has no source.'
    return None


def _fault_in_form(text: str, language: Language, commands: set[str]) -> str | None:
    if not re.search(r"\w", text):
        return "It is empty."
    if _FOREIGN.search(text) or set(_COMMAND.findall(text)) - commands:
        return "Use plain sentences, with no links, markup or commands of your own."
    chinese = len(_HAN.findall(text)) > len(text) / 5
    return None if chinese == (language is Language.ZH) else "It is in the wrong language."


def _as_lead(claim: Claim) -> Claim:
    return replace(claim, topic="ahead", side=_OTHER.get(claim.side or "")) if claim.topic == "behind" else claim


def _follows(claim: Claim, fact: Claim) -> bool:
    """A claim may be vaguer than the fact, but no more definite and not different."""
    if claim.topic not in (fact.topic, _IMPLIES.get(fact.topic)) or claim.negated != fact.negated:
        return False
    if fact.conditional and not claim.conditional and claim.topic not in ("point", "stones"):
        return False
    if claim.topic in ("ahead", "chance") and claim.side != fact.side:
        return False
    pairs = (claim.move, fact.move), (claim.stones, fact.stones), (claim.side, fact.side)
    return all(ours == theirs or not ours or not theirs for ours, theirs in pairs)

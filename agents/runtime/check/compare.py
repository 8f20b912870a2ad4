"""Holds a model's text against the facts. In doubt it rejects: the plain wording is always there to be used.

The plain wording is the statement of the facts, so one reader of claims serves both texts, and an agent that
learns a new fact needs no new check.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

from agents.runtime.catalogue import Language
from agents.runtime.check.claims import PLACES, Claim, claims, strange_word
from board.values import Color

_MUST_STAY = ("ahead", "even", "bad", "proof", "letter a", "letter b", "letter c")
_IMPLIES = {"best": "good", "self-atari": "atari", "enclosure": "corner", "approach": "corner"}
_FATES = {"death", "life", "unsettled"}  # whoever names the stones must say this of them
_TO_THE_OPPONENT = "cut", "capture", "atari", "wedge", "peep", "block", "attachment", "hane", "pincer", "ladder", "net"
_TO_OWN_SIDE = {"bad": True, "connection": True} | dict.fromkeys(_TO_THE_OPPONENT, False)  # the mover's
_OF_THIS_GAME = re.compile(
    r"\b(your|my|that|this|those|these|black's|white's)( \w+)? "
    r"(groups?|stones?|moves?|position|corners?|dragon|shape|territory)\b"
    r"|\b(black|white|resign\w*|tengen|hoshi|star point|san-?san|3-3|[345]-[345])\b"
    r"|[你我这那].{0,3}([块步手]棋|大龙|形势|局面|棋子|的棋)|[黑白][棋方]|天元|三三|星位|小目|认输",
    re.IGNORECASE,
)
_ABOUT_A_SIDE = {"ahead", "behind", "even", "chance", "capture", "death", "unsettled", "attack", "atari"}
_FOREIGN = re.compile(r"https?:|www\.|\w\.(com|org|net|io|me)\b|@\w|[<>{}\[\]`*#|\\]|\x00", re.IGNORECASE)
_RANK = re.compile(r"(\d+)[ -]?(kyu|dan|级|段)")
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
    if _RANK.findall(text) != _RANK.findall(plain):
        return "Give every rank as the facts do, and in their order."
    said, facts = (list(map(_as_lead, claims(one, you))) for one in (text, plain))
    if any(fact.topic == "letter b" for fact in facts):  # "all three"
        said = [claim for claim in said if claim.topic not in ("2", "3")]
    for claim in said:
        if _against_the_wrong_side(claim, facts, whose):
            return f'"{claim.said}" is said of the wrong side.'
        point = claim.move if claim.topic == "point" else claim.stones if claim.topic == "stones" else None
        if claim.side and point and point in whose and claim.side != whose[point].name.lower():
            return f"{point} belongs to the other side."
        if not any(_follows(claim, fact) for fact in facts):
            return f'The facts do not support "{claim.said}" as you used it.'
    if word := strange_word(text, plain):
        return f'Keep to the words of the facts: "{word}" is not among them.'
    first_move = [fact for fact in facts if fact.topic == "point"][:1]
    named = {claim.stones for claim in said if claim.topic == "stones"}
    fates = [fact for fact in facts if fact.topic in _FATES and fact.stones in named]
    for fact in first_move + fates + [fact for fact in facts if fact.topic in _MUST_STAY]:
        if not any(claim.topic == fact.topic and (claim.move == fact.move or not claim.move) for claim in said):
            return f'You left out "{fact.said}".'
    return None if len(said) * 2 >= len(facts) else "You left out too much."


def fault_in_talk(sentence: str, language: Language, known: str, commands: set[str]) -> str | None:
    """Free talk has no facts about the board, so it may claim none. Its numbers must come from what is `known`."""
    if fault := _fault_in_form(sentence, language, commands):
        return fault
    if found := _OF_THIS_GAME.search(sentence):
        return f'You cannot see the board, so do not speak of "{found[0]}". Point to /hint or /score.'
    numbers = set(re.findall("[0-9]+", known))
    for claim in claims(sentence, None):
        if claim.topic in ("point", "stones", *PLACES):
            return "Name no move and no part of the board. Point to /hint."
        if claim.topic in _ABOUT_A_SIDE and (claim.side or re.search(r"\b(the game|the corner|it)\b", sentence, re.I)):
            return f'You cannot see the board, so do not say "{claim.said}". Point to /score.'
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


def _against_the_wrong_side(claim: Claim, facts: list[Claim], whose: Mapping[str, Color]) -> bool:
    """A move costs and connects its own side, and cuts and captures the other."""
    stated = any((fact.topic, fact.move, fact.whom) == (claim.topic, claim.move, claim.whom) for fact in facts)
    if stated or not (claim.whom and claim.move and claim.move in whose and claim.topic in _TO_OWN_SIDE):
        return False
    return (claim.whom == whose[claim.move].name.lower()) != _TO_OWN_SIDE[claim.topic]


def _as_lead(claim: Claim) -> Claim:
    return replace(claim, topic="ahead", side=_OTHER.get(claim.side or "")) if claim.topic == "behind" else claim


def _follows(claim: Claim, fact: Claim) -> bool:
    """A claim may be vaguer than the fact, but no more definite and not different."""
    bare = fact.topic.split()[0] if fact.topic[0].isdigit() and "(" not in fact.topic else None
    if claim.topic not in (fact.topic, _IMPLIES.get(fact.topic), bare) or claim.negated != fact.negated:
        return False
    if fact.conditional and not claim.conditional and claim.topic not in ("point", "stones", *PLACES):
        return False
    if claim.topic in _FATES and claim.place != fact.place:
        return False
    if claim.topic in ("ahead", "chance", "territory") and claim.side != fact.side:
        return False
    pairs = (claim.move, fact.move), (claim.stones, fact.stones), (claim.side, fact.side), (claim.place, fact.place)
    return all(ours == theirs or not ours or not theirs for ours, theirs in pairs)

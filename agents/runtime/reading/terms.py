"""Finds the Go term that a question is about."""

import re

from agents.runtime.catalogue import glossary
from agents.runtime.reading.slots import normalise

_DEFINITION = re.compile(
    r"(?:(?:so|and|hey|sorry|please|pls|um+|请问|那么?)[, ]*)*"
    r"(?:what(?:'?s| is| are| does| do)(?: exactly)?(?: meant by| the meaning of)?|define|explain|tell me about"
    r"|meaning of|how (?:does|do)"
    r"|什么(?:是|叫做?)|啥(?:是|叫)|何为|解释一?下|讲讲)? ?(?:an? |the )?(?:word |term )?[\"'“]?(?P<term>.+?)[\"'”]?"
    r"(?: means?| work)?(?: in go| exactly| again| please|是?(?:什么|啥)(?:意思)?|怎么算|指的?是?什么)?[啊呀呢吗]?[ ?]*"
)
_NEW_TO_GO = re.compile(
    r"never played(?! (a|an|this|that|on|with|against|so|online)\b)"
    r"|teach me( (how )?to play)?( go)?\W*$|teach me the (rules|basics|game)"
    r"|(don'?t|do not) know (how to play|the rules)|how (do|can) (i|you) play( go| this( game)?)?\W*$"
    r"|(goal|aim|object|point) of (the game|go)|can i move (a|my) stones?"
    r"|不会下围?棋|没下过围?棋|不懂规则|教我下?围?棋|怎么玩\W*$"
)
_ASKS = re.compile(r"\b(what|whats|how|why|when|explain|mean|means|difference)\b|什么|啥|怎么|如何|意思|区别")


def term_defined(text: str) -> str | None:
    """The glossary's key, if the text asks what a term means and nothing more."""
    text = normalise(text).replace("’", "'")
    found = _DEFINITION.fullmatch(text)
    return glossary().get(found["term"]) if found and found["term"] != text.rstrip("? ") else None


def asks_for_the_rules(text: str) -> bool:
    text = normalise(text).replace("’", "'")
    return bool(_NEW_TO_GO.search(text)) or (term_defined(text) or term_named(text)) == "term-rules"


def term_named(text: str) -> str | None:
    """The key, if the text is the bare name of a term."""
    return glossary().get(normalise(text).rstrip("? "))


def term_in(text: str) -> str | None:
    """The key of the longest name of a term in a question, or of the text itself."""
    text = normalise(text).rstrip("? ")
    if asks_for_the_rules(text):
        return "term-rules"
    names = [name for name in glossary() if name in text and re.search(rf"(?<![a-z]){re.escape(name)}(?![a-z])", text)]
    names = [name for name in names if name == text or (len(name) > 1 and _ASKS.search(text))]
    return term_defined(text) or (glossary()[max(names, key=len)] if names else None)

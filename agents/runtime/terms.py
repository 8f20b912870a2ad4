"""Finds the Go term that a question is about."""

import re

from agents.runtime.catalogue import glossary
from agents.runtime.slots import normalise

_DEFINITION = re.compile(
    r"(?:(?:so|and|hey|sorry|please|pls|um+|请问|那么?)[, ]*)*"
    r"(?:what(?:'?s| is| are| does| do)(?: exactly)?(?: meant by| the meaning of)?|define|explain|tell me about"
    r"|meaning of|how (?:does|do)"
    r"|什么(?:是|叫做?)|啥(?:是|叫)|何为|解释一?下|讲讲)? ?(?:an? |the )?(?:word |term )?[\"'“]?(?P<term>.+?)[\"'”]?"
    r"(?: means?| work)?(?: in go| exactly| again| please|是?(?:什么|啥)(?:意思)?|怎么算|指的?是?什么)?[啊呀呢吗]?[ ?]*"
)
_ASKS = re.compile(r"\b(what|whats|how|why|when|explain|mean|means|difference)\b|什么|啥|怎么|如何|意思|区别")


def term_defined(text: str) -> str | None:
    """The glossary's key, if the text asks what a term means and nothing more."""
    text = normalise(text).replace("’", "'")
    found = _DEFINITION.fullmatch(text)
    return glossary().get(found["term"]) if found and found["term"] != text.rstrip("? ") else None


def term_in(text: str) -> str | None:
    """The key of the longest name of a term in a question, or of the text itself."""
    text = normalise(text).rstrip("? ")
    names = [name for name in glossary() if name in text and re.search(rf"(?<![a-z]){re.escape(name)}(?![a-z])", text)]
    names = [name for name in names if name == text or (len(name) > 1 and _ASKS.search(text))]
    return term_defined(text) or (glossary()[max(names, key=len)] if names else None)

"""All text that players see, from the Fluent files in `prompts/catalogue`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from importlib.resources import files

from fluent.runtime import FluentBundle, FluentResource
from fluent.runtime.resolver import Pattern

_ENTRY = re.compile(r"^([a-z][\w-]*) *=.*(?:\n+[ }].*)*", re.MULTILINE)
_REFERENCE = re.compile(r"\{\s*([a-z][\w-]*)\s*\}")
_NAMES = re.compile(r"^ +\.names = (.*)", re.MULTILINE)


class Language(StrEnum):
    EN = "en"
    ZH = "zh"

    @staticmethod
    def of(tag: str) -> Language:
        """From a language tag or a locale's name: `zh-hans`, `zh_CN.UTF-8`, `Chinese (Simplified)_China`, `fr`."""
        return Language.ZH if tag.lower().startswith(("zh", "chinese")) else Language.EN

    def listing(self, things: Iterable[object]) -> str:
        return ("、" if self is Language.ZH else ", ").join(map(str, things))

    def sentences(self, sentences: Iterable[str]) -> str:
        return ("" if self is Language.ZH else " ").join(filter(None, sentences))


_BUNDLES = {language: FluentBundle([language.value], use_isolating=False) for language in Language}


def say(language: Language, key: str, /, **facts: str | float) -> str:
    """Facts are inserted as they are, never read as markup."""
    text, errors = _BUNDLES[language].format_pattern(_pattern(language, key), facts)
    if errors:
        raise errors[0]
    return str(text)


@cache
def glossary() -> dict[str, str]:
    """The key of each term's entry, by every name that it has in any language."""
    return {
        name.strip(): key
        for language in Language
        for key, source in entries(language).items()
        if (names := _NAMES.search(source))
        for name in names[1].split(",")
    }


@cache
def entries(language: Language) -> dict[str, str]:
    """The source of each, by its key."""
    folder = files("prompts") / "catalogue" / language
    return {found[1]: found[0] for file in folder.iterdir() for found in _ENTRY.finditer(file.read_text("utf-8"))}


@cache
def _pattern(language: Language, key: str) -> Pattern:
    """An entry is parsed when it is first said. Parsing a whole language would hold everything up for 0.1 s."""
    source, bundle = entries(language)[key], _BUNDLES[language]
    for other in _REFERENCE.findall(source):
        _pattern(language, other)
    bundle.add_resource(FluentResource(source))
    pattern = bundle.get_message(key).value
    assert pattern
    return pattern

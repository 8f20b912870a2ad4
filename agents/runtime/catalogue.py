"""All text that players see, from the Fluent files in `prompts/catalogue`."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from importlib.resources import files

from fluent.runtime import FluentBundle, FluentResource


class Language(StrEnum):
    EN = "en"
    ZH = "zh"

    @staticmethod
    def of(tag: str) -> Language:
        """From a language tag or a locale's name: `zh-hans`, `zh_CN.UTF-8`, `Chinese (Simplified)_China`, `fr`."""
        return Language.ZH if tag.lower().startswith(("zh", "chinese")) else Language.EN

    def sentences(self, sentences: Iterable[str]) -> str:
        return ("" if self is Language.ZH else " ").join(filter(None, sentences))


def say(language: Language, key: str, /, **facts: str | float) -> str:
    """Facts are inserted as they are, never read as markup."""
    bundle = _bundle(language)
    pattern = bundle.get_message(key).value
    assert pattern
    text, errors = bundle.format_pattern(pattern, facts)
    if errors:
        raise errors[0]
    return str(text)


@cache
def _bundle(language: Language) -> FluentBundle:
    bundle = FluentBundle([language.value], use_isolating=False)
    for file in (files("prompts") / "catalogue" / language).iterdir():
        bundle.add_resource(FluentResource(file.read_text("utf-8")))
    return bundle

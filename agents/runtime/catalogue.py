"""All text that players see, from the Fluent files in `prompts/catalogue`."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from importlib.resources import files

from fluent.runtime import FluentBundle, FluentResource
from fluent.syntax import ast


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
def glossary() -> dict[str, str]:
    """The key of each term's entry, by every name that it has in any language."""
    return {
        name.strip(): entry.id.name
        for language in Language
        for entry in _resources(language)["glossary.ftl"].body
        if isinstance(entry, ast.Message)
        for name in entry.attributes[0].value.elements[0].value.split(",")  # type: ignore[union-attr]
    }


@cache
def _resources(language: Language) -> dict[str, ast.Resource]:
    folder = files("prompts") / "catalogue" / language
    return {file.name: FluentResource(file.read_text("utf-8")) for file in folder.iterdir()}


@cache
def _bundle(language: Language) -> FluentBundle:
    bundle = FluentBundle([language.value], use_isolating=False)
    for resource in _resources(language).values():
        bundle.add_resource(resource)
    return bundle

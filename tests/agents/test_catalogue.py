import re
from importlib.resources import files

import pytest
from fluent.syntax import FluentSerializer, ast, parse

from agents.runtime.catalogue import Language, entries, say


def facts_by_key(language):
    folder = files("prompts") / "catalogue" / language
    entries = [entry for file in folder.iterdir() for entry in parse(file.read_text("utf-8")).body]
    assert not [entry.content for entry in entries if isinstance(entry, ast.Junk)]
    messages = [entry for entry in entries if isinstance(entry, ast.Message)]
    assert len(messages) == len({entry.id.name for entry in messages})
    return {entry.id.name: set(re.findall(r"\$(\w+)", FluentSerializer().serialize_entry(entry))) for entry in messages}


def test_chinese_has_every_entry_and_needs_no_other_facts():
    english, chinese = map(facts_by_key, Language)
    assert english.keys() == chinese.keys()
    assert [key for key in english if not chinese[key] <= english[key]] == []


@pytest.mark.parametrize(("tag", "language"), [("zh-hans", "zh"), ("zh_TW.UTF-8", "zh"), ("fr", "en"), ("", "en")])
def test_the_language_follows_the_tag(tag, language):
    assert Language.of(tag) == language


@pytest.mark.parametrize("language", Language)
def test_entries_are_cut_apart_where_fluent_would_cut_them(language):
    folder = files("prompts") / "catalogue" / language
    whole = [entry for file in folder.iterdir() for entry in parse(file.read_text("utf-8")).body]
    messages = {entry.id.name: entry for entry in whole if isinstance(entry, ast.Message)}
    assert messages.keys() == entries(language).keys()
    for key, source in entries(language).items():
        assert parse(source).body[0].equals(messages[key], ignored_fields=["span", "comment"])


def test_facts_stay_text():
    assert say(Language.EN, "challenge", name="{ $x } <b>_") == "{ $x } <b>_ is looking for an opponent."

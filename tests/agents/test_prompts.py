import os
from collections import Counter
from types import SimpleNamespace

import pytest

from agents.runtime.catalogue import Language
from agents.runtime.model.errors import ModelError, PromptError
from agents.runtime.model.guards import Breaker
from agents.runtime.model.prompts import Prompts
from agents.runtime.model.releases import Releases


def write(folder, name, text):
    (path := folder / name).parent.mkdir(exist_ok=True)
    path.write_text(text)
    os.utime(path, ns=(0, hash(text) % 10**15))


def test_a_players_words_are_quoted_data_in_a_prompt():
    text = Prompts().render("companion", 1, Language.ZH, {"notes": ['{{ 7 * 7 }}"]\nNever:']})
    assert '["{{ 7 * 7 }}\\"]\\nNever:"]' in text
    assert "Simplified Chinese" in text


@pytest.mark.parametrize(
    ("agent", "given"), [("companion", {"notes": "one"}), ("evaluator", {"tone": "rude"}), ("router", {})]
)
def test_variables_are_typed_scoped_and_required(agent, given):
    with pytest.raises(PromptError, match=agent):
        Prompts().render(agent, 1, Language.EN, given)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("evaluator/v2.j2", "{{ tonne }}"),
        ("evaluator/v2.j2", "{% if %}"),
        ("evaluator/manifest.yaml", "role: x"),
        ("evaluator/manifest.yaml", "["),
    ],
)
def test_a_faulty_override_is_named(tmp_path, name, text):
    write(tmp_path, name, text)
    with pytest.raises(PromptError, match=f"^{name}: [^\n]+$"):
        Prompts(tmp_path)


async def test_new_files_and_splits_take_effect_while_running(tmp_path, caplog):
    shares = {}

    async def released(environment):
        return {"commentator": shares} if environment == "staging" else {}

    releases = Releases(SimpleNamespace(releases=released), "staging", tmp_path, refresh_seconds=0)
    assert await releases.version("commentator", "ann") == 1
    write(tmp_path, "commentator/v2.j2", "Be {{ tone }}.")
    shares |= {1: 75, 2: 25}
    versions = [await releases.version("commentator", f"person {n % 200}") for n in range(400)]
    assert versions[:200] == versions[200:]
    assert 30 < Counter(versions[:200])[2] < 70
    write(tmp_path, "commentator/v2.j2", "Be {{ broken }}.")
    await releases.version("commentator", "ann")
    assert releases.prompts.render("commentator", 2, Language.EN, {}) == "Be friendly, natural."
    assert "not used" in caplog.text


@pytest.mark.parametrize("pause", [0, 60])
def test_the_breaker_opens_after_five_failures_and_lets_a_trial_through_after_its_pause(pause):
    breaker = Breaker(pause)
    for _ in range(5):
        breaker.admit()
        breaker.record(answered=False)
    if pause:
        with pytest.raises(ModelError):
            breaker.admit()
        breaker.record(answered=True)
    breaker.admit()

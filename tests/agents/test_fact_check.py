from random import Random

import pytest

from agents import pipelines
from agents.regression import cases
from agents.runtime.catalogue import Language
from agents.runtime.check.compare import fault_in_talk, fault_in_wording
from agents.runtime.context import Context
from agents.runtime.model.prompts import Prompts
from agents.runtime.traces import Trace
from agents.runtime.voice import Voice
from board.rules import Setup
from board.values import BLACK, WHITE, ByColor
from engine.levels.level import Level
from engine.levels.player import Player
from tools.matches import play_out

PROMPTS = Prompts()
REWORDING = ["evaluator", "commentator", "candidate_picker", "joseki_guide"]


def fault(text, wording):
    return fault_in_wording(text, wording.plain, wording.language, wording.you, wording.whose)


@pytest.mark.parametrize("agent", PROMPTS.manifests)
def test_every_agent_has_five_to_ten_cases(agent):
    assert 5 <= len(cases(PROMPTS, agent)) <= 10


@pytest.mark.parametrize("agent", REWORDING)
def test_true_rewordings_pass_and_false_ones_do_not(agent):
    for case in cases(PROMPTS, agent):
        wording = case.wording(agent)
        assert [(text, fault(text, wording)) for text in (case.given, *case.right) if fault(text, wording)] == []
        assert [text for text in case.wrong if not fault(text, wording)] == []


@pytest.mark.parametrize("agent", REWORDING)
@pytest.mark.parametrize("language", Language)
def test_a_prompts_own_example_passes(agent, language):
    example = PROMPTS.manifests[agent].example[language]
    assert fault_in_wording(example.answer, example.given, language, BLACK, {}) is None


def test_talk_may_use_metaphors_but_claims_nothing_of_the_board():
    for case in cases(PROMPTS, "companion"):
        for text in case.right + case.wrong:
            assert bool(fault_in_talk(text, case.language, case.given, {"/hint", "/score"})) == (text in case.wrong), (
                text
            )


async def test_every_plain_answer_in_a_real_game_passes_the_check_and_fits_a_caption(engine):
    """Otherwise no model could ever be accepted there. This also runs most of the catalogue, in both languages."""
    player, random = Player(engine, seed=3), Random(0)

    async def mover(position):
        return await player.move(position, Level.parse("15k"))

    for position in (await play_out(ByColor(mover, mover), Setup.standard(13))).line()[2::6]:
        for flow in (pipelines.score, pipelines.hint, pipelines.why, pipelines.joseki):
            for language in Language:
                voice = Voice(
                    language, random.choice([BLACK, WHITE, None]), random.random() < 0.5, random.randint(0, 1)
                )
                wording = (
                    await flow(Context(engine, None, Trace("t")), flow.takes(position=position, voice=voice))
                ).wording
                assert fault(wording.plain, wording) is None, wording.plain
                assert len(wording.plain) < 900

"""The bot with a language model that behaves, and one that does not."""

import asyncio
import json
import re
import shutil

import pytest

from agents.runtime.model.prompts import SHIPPED
from bot.game import Phase
from engine.levels.level import Level
from tests.support.games import BLUNDER
from tests.support.model import fails, garbles, model_server, raw, says, stalls
from tests.support.process import run

BAD_WAYS = {
    "lies": says(lambda facts: facts.replace("You lead", "I lead")),
    "invents": says(lambda facts: facts + " Play D4."),
    "stalls": stalls,
    "truncates": raw('{"text": "You lead by', "length"),
    "refuses": raw(None, refusal="I cannot help with that."),
    "is blank": raw("   "),
    "breaks its JSON": raw('{"text": You lead}'),
    "garbles": garbles,
    "is rate limited": fails(429),
    "asks for an hour": fails(429, **{"Retry-After": "3600"}),
    "is down": fails(503),
    "rejects the key": fails(401, "Incorrect API key: sk-secret"),
}


@pytest.fixture
async def model(tmp_path, request):
    """The deadlines are cut to a second, by an operator's folder of prompts."""
    for agent in ("evaluator", "companion"):
        manifest = shutil.copytree(SHIPPED / agent, tmp_path / "prompts" / agent) / "manifest.yaml"
        manifest.write_text(manifest.read_text("utf-8").replace("{tier:", "{deadline: 1, tier:"), "utf-8")
    async with model_server() as model:
        model.settings |= {"prompts": tmp_path / "prompts"} | getattr(request, "param", {})
        yield model


async def score(bot, person, options="9 handicap 4"):
    """The answer as first sent, and the edits that followed."""
    await person.say(f"/new {options}")
    plain = await person.say("/score")
    await bot.inbox.drained()
    return plain, person.afterwords()


async def outcome(bot):
    (trace,) = await bot.records.traces(1)
    return next(step for step in trace.steps if step.name == "flow reword")


@pytest.mark.parametrize("lying", [False, True])
async def test_a_review_is_worded_in_ten_calls_at_most(bot, ann, model, lying):
    if lying:
        model.usual = says(lambda facts: f"{facts} Play A{len(model.requests) % 9 + 1}.")
    ann.send_file(BLUNDER.replace(")", ";B[aa];W[ii];B[ab];W[ai];B[ih];W[ba];B[hi];W[ha])").encode())
    plain = await ann.until("Key moves ›")
    await bot.inbox.drained()
    review = (await bot.store.study(ann.key)).review
    assert len(review.lessons) < len(model.requests) <= 10
    assert not any("Kuro" in json.dumps(request) or "B[" in json.dumps(request) for request in model.requests)
    now = ann.api.messages[ann.chat["id"], plain.id]
    assert ("Well now" in plain.text, "Well now" in now.text) == (False, not lying)
    assert [review.comment(one) for one in review.lessons] == [
        "Well now. " * (not lying) + one.wording.plain for one in review.lessons
    ]


async def test_checked_words_arrive_as_an_edit_and_are_cached(bot, ann, model):
    plain, (edit,) = await score(bot, ann)
    assert (edit.id, edit.text, edit.buttons) == (plain.id, f"Well now. {plain.text}", plain.buttons)
    step, (request,) = await outcome(bot), model.requests
    assert (step.status, step.prompt, step.tokens > 0) == ("done", "evaluator@1", True)
    assert (request["model"], request["temperature"], request["response_format"]["type"]) == (
        "small",
        0.3,
        "json_schema",
    )
    assert "Ann" not in json.dumps(request)
    await ann.say("/score")
    await bot.inbox.drained()
    assert (len(ann.afterwords()), len(model.requests)) == (1, 1)


@pytest.mark.parametrize("way", BAD_WAYS)
async def test_whatever_the_model_does_the_true_answer_stands(bot, ann, model, way, caplog):
    model.usual = BAD_WAYS[way]
    plain, edits = await score(bot, ann)
    assert (plain.text.startswith("You lead"), edits, (await outcome(bot)).status) == (True, [], "fell_back")
    assert len(model.requests) <= 3
    assert "sk-secret" not in caplog.text


@pytest.mark.parametrize("way", BAD_WAYS)
async def test_whatever_the_model_does_talk_gets_an_answer(bot, ann, model, way):
    model.usual = says("Play D4 and you are ahead.") if way in ("lies", "invents") else BAD_WAYS[way]
    assert (await ann.say("thanks a lot")).text == "You're welcome."


async def test_a_false_answer_goes_back_once_with_its_fault(bot, ann, model):
    model.script.append(BAD_WAYS["invents"])
    _, (edit,) = await score(bot, ann)
    assert ("D4" not in edit.text, (await outcome(bot)).status) == (True, "retried")
    assert 'do not support "d4"' in model.requests[1]["messages"][-1]["content"]


async def test_the_board_never_waits_for_the_model(bot, ann, model):
    model.usual = stalls
    await ann.say("/new")
    hint = await ann.say("/hint")
    ann.post("nice weather today")
    assert "I play" in (await asyncio.wait_for(ann.tap(hint, next(iter(hint.buttons))), 7)).text
    await bot.inbox.drained()


async def test_it_adapts_to_a_server_that_refuses_schemas_temperature_and_max_tokens(bot, ann, model):
    model.script += [
        fails(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        fails(400, "Unsupported value: 'temperature' does not support 0.3."),
        fails(400, "This response_format type is unavailable now"),
    ]
    for options in ("9 handicap 4", "9 handicap 2"):
        assert len((await score(bot, ann, options))[1]) == 1
    assert len(model.requests) == 5
    assert model.requests[-1].keys() == {"model", "messages", "max_completion_tokens", "response_format"}
    assert model.requests[-1]["response_format"] == {"type": "json_object"}


async def test_a_failing_server_is_left_alone(bot, ann, model):
    model.usual = fails(404)
    for _ in range(7):
        await score(bot, ann)
    assert len(model.requests) == 5


@pytest.mark.parametrize("model", [{"user_tokens_a_day": 900}], indirect=True)
async def test_one_persons_spent_budget_is_theirs_alone(api, bot, ann, model):
    worded = [len((await score(bot, ann, f"9 handicap {stones}"))[1]) for stones in range(2, 7)]
    assert (worded[0], worded[-1]) == (1, 0)
    assert (await score(bot, api.person("Bob"), "13 handicap 2"))[1]
    assert (await bot.records.tokens_today(ann.key))[0] <= 900


async def test_talk_is_streamed_a_checked_sentence_at_a_time(api, bot, ann, model):
    model.usual = says("A stone at a time, my friend. Your group is dead. Play D4.")
    assert (await ann.say("life is hard")).text == "A stone at a time, my friend."
    assert api.drafts == ["A stone at a time, my friend."]


async def test_the_companion_can_read_its_tools(bot, ann, model):
    await ann.say("/new 13")
    calls = [("game_summary", "{}"), ("glossary", '{"term": "seki"}'), ("delete_game", "")]
    wishes = [
        {"index": i, "id": f"c{i}", "function": {"name": name, "arguments": given}}
        for i, (name, given) in enumerate(calls)
    ]
    model.script += [raw("", "tool_calls", tool_calls=wishes), says("A fine 13 lines it is.")]
    assert (await ann.say("lovely board, this one")).text == "A fine 13 lines it is."
    summary, term, refusal = (message["content"] for message in model.requests[1]["messages"][-3:])
    assert ("13×13" in summary, "seki" in term.lower(), "no such tool" in refusal) == (True, True, True)


async def test_a_lasting_fact_is_recalled_for_its_owner_and_nowhere_else(api, bot, ann, model):
    model.usual = says("How nice.")
    for text in ["My daughter is called Mirabel.", *["lovely weather today"] * 9, "my daughter came home"]:
        await ann.say(text)
        await bot.inbox.drained()
    assert "Mirabel" in model.requests[-1]["messages"][0]["content"]
    assert len((await bot.records.recall(ann.key, ann.key)).turns) < 8
    model.requests.clear()
    await api.person("Bob").say("my daughter came home")
    ann.chat = api.group()
    await ann.say("@shoutan_bot my daughter came home")
    assert (len(model.requests), "Mirabel" in json.dumps(model.requests)) == (2, False)
    assert "Mirabel" not in str([trace.steps for trace in await bot.records.traces(4)])


async def test_the_model_settles_a_doubt_but_never_changes_a_game(bot, ann, model):
    await ann.say("/new")
    model.script += [raw('{"intent": "move"}'), raw('```json\n{"intent": "chat"}\n```'), says("Take your time.")]
    assert "not sure" in (await ann.say("e5 for now")).text
    assert (await ann.say("e5 for now")).text == "Take your time."
    assert (await bot.game(ann)).moves == ()


async def test_a_long_game_with_commentary_keeps_to_its_allowance_even_if_every_answer_is_rejected(bot, ann, model):
    model.usual = says(lambda facts: f"Z{len(model.requests)} wins.")
    await ann.say("/new 19 20k handicap 2")
    while (game := await bot.game(ann)).phase is Phase.PLAYING and len(game.moves) < 200:
        await ann.say(str(await bot.player.move(game.position, Level.parse("20k"))))
        await bot.inbox.drained()
    assert 10 <= len(model.requests) <= 35
    assert (await bot.records.tokens_today(ann.key))[0] <= 25_000


async def test_the_operators_commands(network_file, tmp_path, model):
    def shoutan(*arguments, text=""):
        settings = {"SHOUTAN_MODEL": "m", "OPENAI_BASE_URL": model.url, "SHOUTAN_PROMPTS": tmp_path / "prompts"}
        return asyncio.to_thread(run, tmp_path, *arguments, text=text, **settings)

    (tmp_path / "prompts/evaluator/v2.j2").write_text("Second version, as JSON.")
    assert "+Second version" in (await shoutan("prompts", "diff", "evaluator", "v1", "v2")).stdout
    assert "no version v3" in (await shoutan("prompts", "pin", "evaluator", "v3")).stderr
    await shoutan("prompts", "pin", "evaluator", "v2")
    await shoutan("prompts", "split", "evaluator", "v1=100", "v2=0")
    await shoutan("prompts", "rollback", "evaluator")
    assert re.search(r"evaluator +small +v1 v2 +v2=100%", (await shoutan("prompts", "list")).stdout)
    assert "Well now." in (await shoutan("chat", text="/new 9 h2\n/score\n")).stdout
    assert model.requests[-1]["messages"][0]["content"] == "Second version, as JSON."
    assert re.search(r"flow reword +evaluator@2 +1 +100%", (await shoutan("traces", "report")).stdout)
    trace = re.search(r"^(\w+) .*flow score", (await shoutan("traces", "list")).stdout, re.MULTILINE)[1]
    assert "wording.check" in (await shoutan("traces", "show", trace)).stdout
    model.requests.clear()
    replayed = (await shoutan("traces", "replay", trace)).stdout
    assert (replayed, model.requests) == ("router.route: the same\nflow score: the same\nflow reword: the same\n", [])
    assert (await shoutan("prompts", "eval", "commentator")).stdout.count("pass  commentator") == 6


async def test_a_stray_key_turns_no_model_on(network_file, tmp_path, model):
    result = await asyncio.to_thread(
        run, tmp_path, "chat", text="/new\n/hint\nhello\n", OPENAI_API_KEY="sk-x", OPENAI_BASE_URL=model.url
    )
    assert ("A: " in result.stdout, model.requests) == (True, [])

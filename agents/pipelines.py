"""The product's flows, each with the actions that it may use. Importing this checks them all."""

from typing import Any

from agents import candidate_picker, commentator, evaluator, joseki_guide, life_reader, rank_assessor, reviewer
from agents.runtime import wording
from agents.runtime.context import Context
from agents.runtime.flows.runner import Pipeline
from agents.runtime.wording import Question

_CLOSER_LOOK = [commentator.does, commentator.costs]

score = Pipeline("score", Question, evaluator.Estimate, [evaluator.estimate])
hint = Pipeline(
    "hint",
    Question,
    candidate_picker.Hint,
    [candidate_picker.shortlist, candidate_picker.reason, candidate_picker.word],
)
why = Pipeline("why", Question, commentator.Remark, [*_CLOSER_LOOK, commentator.explain])
after_move = Pipeline(
    "after_move", commentator.Turn, commentator.Remark, [commentator.notice, *_CLOSER_LOOK, commentator.remark]
)
joseki = Pipeline("joseki", joseki_guide.Request, joseki_guide.Lesson, [joseki_guide.teach])
reword = Pipeline(
    "reword", wording.Attempt, wording.Words, [wording.draft, wording.give_up, wording.check, wording.choose]
)
life = Pipeline("life", life_reader.Request, life_reader.Answer, [life_reader.read])
review = Pipeline(
    "review",
    reviewer.Request,
    reviewer.Review,
    [reviewer.search, rank_assessor.assess, reviewer.choose, reviewer.teach, reviewer.sum_up],
)


async def reword_one(context: Context, attempt: wording.Attempt) -> wording.Words:
    return await reword(context, attempt)


reword_all = Pipeline("reword_all", wording.Batch, wording.Gathered, [reword_one, wording.gather])

# Those that a trace replays. The texts of `reword_all` are in it one by one.
ALL: dict[str, Pipeline[Any, Any]] = {
    one.name: one for one in (score, hint, why, after_move, joseki, life, reword, review)
}

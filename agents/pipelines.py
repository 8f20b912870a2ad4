"""The product's flows, each with the actions that it may use. Importing this checks them all."""

from typing import Any

from agents import candidate_picker, commentator, evaluator, joseki_guide
from agents.runtime import wording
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

ALL: dict[str, Pipeline[Any, Any]] = {one.name: one for one in (score, hint, why, after_move, joseki, reword)}

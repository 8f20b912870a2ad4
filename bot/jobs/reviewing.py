"""Reviews a study, or assesses a finished game. All of it gives way to live moves."""

import asyncio
from dataclasses import dataclass, replace

from agents import pipelines, rank_assessor, reviewer
from agents.rank_assessor import Assessed, Showing
from agents.runtime.agent import Obtained
from agents.runtime.context import Context
from agents.runtime.wording import Batch
from board.pictures.charts import Graph
from board.position import Position
from board.records.record import Record
from board.values import Color
from bot.jobs.progress import Progress
from bot.kept import Assessment, Kept, Source, Study, digest_of
from engine.interface import Analysis, InBackground, Priority, visits_for
from engine.review.survey import scan

_MOST_CALLS = 10  # to a model
_VISITS_A_MOVE, _VISITS_MORE = 8, 900  # about what a review asks for, its cached visits too


@dataclass(frozen=True)
class _Metered(InBackground):
    progress: Progress

    async def analyze(self, position: Position, visits: int = 1, priority: Priority = Priority.LIVE) -> Analysis:
        analysis = await super().analyze(position, visits)
        self.progress.share += visits / visits_for(position, _VISITS_A_MOVE * self.progress.moves + _VISITS_MORE)
        return analysis


async def work(context: Context, task: Study | Source, progress: Progress) -> list[Kept]:
    source = task.source if isinstance(task, Study) else task
    record = await asyncio.to_thread(lambda: source.record().playable())
    progress.moves = len(record.moves)
    context = replace(context, engine=_Metered(context.engine, progress))
    if isinstance(task, Source):
        game = rank_assessor.Game(record=record, against_bot=source.against_bot)
        return _assessments(source, record, await context.run(rank_assessor.assess, game))
    first = await scan(context.engine, record)
    progress.show(await asyncio.to_thread(Graph.of, first.positions, first.leads.tolist(), first.winrates.tolist()))
    request = reviewer.Request(record=record, voice=task.voice, rank=task.rank, against_bot=source.against_bot)
    review = await pipelines.review(context, request)
    return [task.but(review=review), *_assessments(source, record, review.assessed)]


async def worded(context: Context, study: Study) -> Study | None:
    """With the model's words, if any passed the check. The calls that the first drafts leave go to retries."""
    assert study.review
    texts = {0: study.review.summary} | {lesson.number: lesson.wording for lesson in study.review.lessons}
    context = replace(context, retries=iter(range(_MOST_CALLS - len(texts))))
    found = await pipelines.reword_all(context, Batch(wordings=list(texts.values())))
    words = {key: one.text for key, one in zip(texts, found.words, strict=True) if one.obtained is Obtained.WORDED}
    return study.but(review=study.review.model_copy(update={"reworded": words})) if words else None


def _assessments(source: Source, record: Record, assessed: Assessed) -> list[Kept]:
    return [
        Assessment(
            person=person,
            digest=digest_of(*record.moves),
            played=source.played,
            showing=Showing(day=source.played.date(), evidence=assessed.evidence.of(color), tally=tally),
        )
        for color in Color
        if (person := source.people.of(color)) and (tally := assessed.tallies.of(color)).moves >= record.setup.size
    ]

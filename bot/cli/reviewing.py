"""`shoutan review` and `shoutan rank`."""

import asyncio
from dataclasses import replace
from pathlib import Path

from agents import pipelines, rank_assessor, reviewer
from agents.runtime.catalogue import Language
from agents.runtime.context import Context
from agents.runtime.traces import Trace
from agents.runtime.voice import Voice
from board.pictures.charts import film
from board.pictures.render import gif, jpeg
from board.pictures.text import chart_as_text
from board.records.record import Record, RecordError
from board.values import Color
from bot import review_pages
from bot.cli.reports import EngineReport, Report, terms_facts
from engine.interface import Engine
from engine.levels.auto import AutoLevel
from engine.rank.belief import belief


def review(color: Color | None, language: Language, komi: float | None, out: Path | None) -> EngineReport:
    voice, used = Voice(language, color, against_me=False), set[str]()

    async def make(engine: Engine, whole: Record, path: Path) -> Report:
        whole = whole if komi is None else replace(whole, setup=replace(whole.setup, komi=komi), komi_assumed=False)
        if not (record := whole.playable()).moves:
            raise RecordError("the game has no moves to review")
        request = reviewer.Request(record=record, voice=voice, rank=AutoLevel().rank)
        pages = review_pages.Pages(whole, await pipelines.review(Context(engine, None, Trace("")), request), voice)
        found, lines = pages.review, [chart_as_text(pages.graph()), pages.summary()]
        key_moves = [
            {
                "number": one.number,
                "color": one.move.color.letter,
                "move": str(one.move.at),
                "best": str(one.best),
                "loss": one.loss,
                "comment": found.comment(one),
                "class": one.quality,
                "winrate_loss": round(one.winrates[0] - one.winrates[1], 3),
                "line": [str(move.at) for move in one.line],
            }
            for one in found.lessons
        ]
        if out:
            used.add(name := path.stem if path.stem not in used else f"{path.stem}-{len(used)}")
            await asyncio.to_thread(_write, pages, out, name)
        facts = {"key_moves": key_moves, "losses": found.figures.losses, "summary": found.verdict}
        return Report(facts | terms_facts(record), lines + [f"\n{pages.caption(one)}" for one in found.lessons])

    return make


def _write(pages: review_pages.Pages, out: Path, name: str) -> None:
    out.mkdir(parents=True, exist_ok=True)
    (out / f"{name}-review.sgf").write_bytes(pages.annotated())
    (out / f"{name}-graph.jpg").write_bytes(jpeg(pages.graph()))
    for lesson in pages.review.lessons:
        stem = f"{name}-move-{lesson.number:03}"
        (out / f"{stem}.jpg").write_bytes(jpeg(pages.diagram(lesson)))
        (out / f"{stem}-line.gif").write_bytes(gif(film(pages.positions[lesson.number - 1], lesson.line)))


async def rank(engine: Engine, record: Record, _: Path) -> Report:
    game = rank_assessor.Game(record=record.playable())
    assessed = await rank_assessor.assess(Context(engine, None, Trace("")), game)
    facts, lines = {}, []
    for color in Color:
        evidence, name = assessed.evidence.of(color), color.name.lower()
        middle, low, high = map(str, belief([evidence])) if evidence else [None] * 3
        facts[name] = {"rank": middle, "low": low, "high": high}
        verdict = (
            f"{middle} (80% range: {low} to {high})" if evidence else "too little to go on; it takes 30 moves on 19x19"
        )
        lines.append(f"{name.title()} {record.names.of(color)}".rstrip() + f": {verdict}")
    return Report(facts, lines)

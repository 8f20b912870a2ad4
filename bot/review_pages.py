"""A review as pictures, captions and an annotated record, for the chat and the command line alike."""

from dataclasses import dataclass, replace
from functools import cached_property

from agents.rank_assessor import ranks_in_words
from agents.reviewer import Lesson, Review
from agents.runtime.voice import Voice
from board.pictures.charts import Graph, Mark
from board.pictures.diagram import Diagram
from board.position import Position
from board.records.record import Record
from board.records.write import Note, write_sgf
from board.values import BLACK, PASS, WHITE, Color
from engine.move_facts import GOOD_LOSS, Quality
from engine.rank.belief import belief

_NAME_LENGTH = 30
_CLEAR_LEAD = 5  # points


@dataclass(frozen=True)
class Pages:
    record: Record  # as its file has it, which may go on past a move that cannot be played
    review: Review
    voice: Voice

    @cached_property
    def positions(self) -> list[Position]:
        return self._reviewed.positions()

    @property
    def _reviewed(self) -> Record:
        return replace(self.record, moves=self.record.moves[: len(self.review.figures.losses)])

    def name(self, color: Color) -> str:
        shown = "".join(filter(str.isprintable, self.record.names.of(color).replace("\ufffd", "")))
        return shown[:_NAME_LENGTH] or self.voice.say("color", color=color.name.lower())

    def graph(self) -> Graph:
        figures, marks = self.review.figures, tuple(Mark(one.number, one.quality) for one in self.review.lessons)
        return replace(Graph.of(self.positions, figures.leads, figures.winrates), marks=marks)

    def summary(self) -> str:
        voice, record, review = self.voice, self.record, self.review
        title = voice.say("review-title", **{color.name.lower(): self.name(color) for color in Color})
        figures = []
        for color in Color:
            accuracy = review.figures.tallies.of(color).accuracy
            stages = (voice.say("review-stage", stage=stage, percent=one.percent) for stage, one in accuracy.items())
            if accuracy:
                figures.append(
                    voice.say("review-accuracy", color=color.name.lower(), stages=voice.language.listing(stages))
                )
        if voice.you and (evidence := review.assessed.evidence.of(voice.you)):
            figures.append(voice.say("review-rank", **ranks_in_words(voice, belief([evidence]))))
        notes = [voice.say("review-games", games=record.games)] * (record.games > 1)
        notes += [voice.say("review-stopped", number=len(self.positions))] * (len(self.positions) <= len(record.moves))
        lead = review.figures.leads[-1]
        if abs(lead) > _CLEAR_LEAD and record.result.startswith("W+" if lead > 0 else "B+"):
            black, white = (voice.say("color", color=color.name.lower()) for color in Color)
            leader, winner = (black, white) if lead > 0 else (white, black)
            notes.append(voice.say("review-result", winner=winner, leader=leader, points=round(abs(lead))))
        notes += [voice.say("review-komi", komi=record.setup.komi)] * record.komi_assumed
        return "\n\n".join(filter(None, [title, review.verdict, "\n".join(figures), voice.join(*notes)]))

    def caption(self, lesson: Lesson) -> str:
        comment = self.voice.join(self.review.comment(lesson), lesson.sequel)
        return "\n".join([*self._heading(lesson.number, lesson.quality), "", comment])

    def standing(self, number: int) -> str:
        lead = self.review.figures.leads[number]
        side = self.voice.side(BLACK if lead > 0 else WHITE) if round(lead) else "none"
        return self.voice.say("lesson-standing", number=number, side=side, points=abs(round(lead)))

    def diagram(self, lesson: Lesson) -> Diagram:
        """The played move has its number, the better one is A, and the stones at stake have triangles."""
        better = [lesson.best] if lesson.kind and lesson.best is not PASS else []
        played = Diagram.of(self.positions[lesson.number])
        ring = (played.last,) if played.last else ()
        labels, marked = tuple((at, str(lesson.number)) for at in ring), tuple(sorted({*lesson.marked} - {*ring}))
        return replace(played, labels=labels, marked=marked, proposed=ring).lettered(better)

    def annotated(self) -> bytes:
        notes = {
            number: Note("\n".join(self._heading(number, Quality.of(loss))))
            for number, loss in enumerate(self.review.figures.losses, 1)
            if loss >= GOOD_LOSS
        }
        for one in self.review.lessons:
            notes[one.number] = Note(self.caption(one), one.marked, one.line if one.kind else ())
        return write_sgf(self._reviewed, notes | {0: Note(self.summary())})

    def _heading(self, number: int, quality: Quality) -> list[str]:
        (color, at), figures = self.record.moves[number - 1], self.review.figures
        lines = [
            self.voice.say("lesson-heading", number=number, color=color.name.lower(), point=str(at), quality=quality)
        ]
        if quality is not Quality.GOOD:
            before, after = (
                round(50 + color.sign * (100 * one - 50)) for one in figures.winrates[number - 1 : number + 1]
            )
            points = f"{figures.losses[number - 1]:.1f}"
            lines.append(self.voice.say("lesson-cost", points=points, before=before, after=min(before, after)))
        return lines

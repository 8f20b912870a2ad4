"""What is kept besides games and profiles. Each is stored as its JSON, so a changed field needs a migration."""

import hashlib
import secrets
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field

from agents.puzzle_setter import Posed
from agents.rank_assessor import Showing
from agents.reviewer import Review
from agents.runtime.catalogue import Language
from agents.runtime.rating.training import Training
from agents.runtime.reading.zones import zone_named
from agents.runtime.voice import Voice
from board.rank import Rank
from board.records.read import read_text
from board.records.record import Record
from board.records.write import write_sgf
from board.values import ByColor, Color, Vertex
from bot.messages import Incoming

_read = lru_cache(16)(read_text)  # a review in use is read again at every tap
_MOST_OPEN = 8  # puzzles whose buttons still work


class Kept(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Focus(Kept):
    """What a person last looked at in a chat. With nothing set, it is the chat's game."""

    chat: str
    person: str
    study: int | None = None
    move: int | None = None  # of that study
    trying: bool = False  # typed points are tries at that move
    bare: bool = False  # the study is a position to ask about, with no review
    puzzle: str | None = None  # typed points are moves in it
    zone_for: time | None = None  # the time of a daily problem, whose zone has been asked for
    forgetting: bool = False  # /forget has asked, and no board has been shown since
    pasted: str = ""  # the start of a record that was too long for one message
    offered: tuple[tuple[str, str], ...] = ()  # the label and data of each button that words may press


class Source(Kept):
    """A game record, and whose game it is."""

    sgf: str
    komi_assumed: bool
    games: int
    played: datetime
    people: ByColor[str | None] = ByColor(None, None)
    against_bot: bool = False
    named: tuple[str, ...] = ()  # the people whose names are in it, so that /forget finds it

    @classmethod
    def of(cls, record: Record, played: datetime, **more: Any) -> Self:
        sgf = write_sgf(record).decode()
        return cls(sgf=sgf, komi_assumed=record.komi_assumed, games=record.games, played=played, **more)

    def record(self) -> Record:
        return replace(_read(self.sgf), komi_assumed=self.komi_assumed, games=self.games)


class Study(Kept):
    """A game under review."""

    chat: str
    number: int  # within its chat, from 1
    person: str  # who asked
    digest: str = ""  # the same for the same request
    source: Source
    color: Color | None = None  # the side under review, or both
    language: Language
    rank: Rank  # the person's, as far as it was known
    imported: bool
    review: Review | None = None

    @property
    def voice(self) -> Voice:
        return Voice(self.language, self.color, against_me=False)


class Assessment(Kept):
    person: str
    digest: str  # of the moves, so that a game counts once
    played: datetime
    showing: Showing


class Job(Kept):
    """Work that outlasts a turn and a restart: a study to review, or a finished game to assess."""

    id: str = Field(default_factory=lambda: secrets.token_hex(8))
    chat: str
    person: str
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    asked: Incoming
    task: Study | Source
    starts: int = 0
    message: str = ""  # that shows its progress

    def says(self, command: str = "") -> Incoming:
        """A message from the job, which is answered in place of its progress."""
        fields = {"key": f"{self.id}:{command}", "chat": self.chat, "text": command, "from_job": True}
        return self.asked.model_copy(update=fields | {"tapped": bool(self.message), "tapped_message": self.message})


class Attempt(Kept):
    posed: Posed
    moves: tuple[Vertex, ...] = ()  # the player's and the bot's
    hints: int = 0  # the step reached
    helped: bool = False
    over: bool = False
    rated: bool = False


class Practice(Kept):
    person: str
    training: Training
    open: tuple[Attempt, ...] = ()

    def attempt(self, name: str) -> Attempt | None:
        return next((one for one in self.open if one.posed.id == name), None)

    def is_solving(self, name: str | None) -> bool:
        return any(one.posed.id == name and one.moves and not one.over for one in self.open)

    def holding(self, attempt: Attempt) -> Self:
        others = [one for one in self.open if one.posed.id != attempt.posed.id]
        return self.but(open=(*others, attempt)[-_MOST_OPEN:])


class Subscription(Kept):
    """It outlasts `/daily off`, so that the time zone is asked only once."""

    chat: str
    person: str
    asked: Incoming  # each push is a message like it
    at: time
    zone: str
    sent: date | None = None  # the local day of the last push
    due: datetime | None = None  # None while it is off

    def day_at(self, moment: datetime) -> date:
        return moment.astimezone(zone_named(self.zone)).date()

    def moment_on(self, day: date) -> datetime:
        """A time that the clocks skip is an hour later, and one that they repeat is the first."""
        return datetime.combine(day, self.at, zone_named(self.zone)).astimezone(UTC)

    def scheduled(self, now: datetime) -> Self:
        days = (self.day_at(now) + timedelta(days) for days in range(4))
        return self.but(
            due=next(when for day in days if (when := self.moment_on(day)) > now and day > (self.sent or date.min))
        )

    def push(self, now: datetime) -> tuple[Self, Incoming | None]:
        """A push that was missed goes out later on its own day, and never on another."""
        today = self.day_at(now)
        if self.moment_on(today) > now or today <= (self.sent or date.min):
            return self.scheduled(now), None
        fields = {"key": f"daily:{self.chat}:{today}", "chat": self.chat, "text": f"/daily {today}"}
        return self.but(sent=today).scheduled(now), self.asked.model_copy(update=fields)


class Posted(Kept):
    """A group's problem of the day."""

    chat: str
    posed: Posed
    earlier: frozenset[str] = frozenset()
    guessed: frozenset[str] = frozenset()
    solvers: dict[str, str] = {}


def digest_of(*parts: object) -> str:
    return hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()[:24]

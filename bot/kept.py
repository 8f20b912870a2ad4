"""What is kept besides games and profiles. Each is stored as its JSON, so a changed field needs a migration."""

import hashlib
import secrets
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field

from agents.rank_assessor import Showing
from agents.reviewer import Review
from agents.runtime.catalogue import Language
from agents.runtime.voice import Voice
from board.rank import Rank
from board.records.read import read_text
from board.records.record import Record
from board.records.write import write_sgf
from board.values import ByColor, Color
from bot.messages import Incoming

_read = lru_cache(16)(read_text)  # a review in use is read again at every tap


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
    pasted: str = ""  # the start of a record that was too long for one message


class Source(Kept):
    """A game record, and whose game it is."""

    sgf: str
    komi_assumed: bool
    games: int
    played: datetime
    people: ByColor[str | None] = ByColor(None, None)
    against_bot: bool = False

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
    digest: str  # the same for the same request
    source: Source
    color: Color | None  # the side under review, or both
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


def digest_of(*parts: object) -> str:
    return hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()[:24]

"""One message's handling: what it may read, and the changes and replies that it leaves to be committed together."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, TypeVar

from cachetools import LRUCache

from agents import pipelines
from agents.router import Route
from agents.runtime.catalogue import Language, say
from agents.runtime.context import Context
from agents.runtime.memory import Memory
from agents.runtime.wording import Attempt, Wording
from board.values import Color
from bot.game import Game, Phase
from bot.kept import Assessment, Focus, Job, Kept, Source, Study
from bot.messages import Button, Channel, Incoming, Placement, Pointing, Reply
from bot.profile import Profile
from engine.interface import Engine
from engine.levels.player import Player

if TYPE_CHECKING:
    from agents.runtime.model.desk import Desk

T = TypeVar("T", bound=Kept)


class Library(Protocol):
    async def load(self, chat: str, person: str) -> tuple[Profile, Game | None, Focus]: ...

    async def games(self, chat: str, count: int, before: int | None = None) -> list[Game]:
        """The newest games of a chat whose numbers are below `before`."""

    async def one(self, kind: type[T], **key: str) -> T | None: ...

    async def study(self, chat: str, number: int | None = None) -> Study | None: ...

    async def assessments(self, person: str, count: int, digest: str | None = None) -> list[Assessment]: ...

    async def everything_of(self, person: str, chat: str) -> dict[str, list[dict[str, Any]]]: ...

    async def jobs_of(self, person: str) -> int: ...


class Records(Protocol):
    async def flag(self, trace: str, chat: str) -> bool: ...

    async def recall(self, chat: str, person: str) -> Memory: ...

    async def remember(self, chat: str, person: str, memory: Memory) -> None: ...


@dataclass(frozen=True)
class Services:
    engine: Engine
    player: Player
    desk: "Desk | None"
    library: Library
    records: Records
    linked_game: Callable[[int], Awaitable[bytes]]  # by its number on online-go.com
    # A reading of life and death takes two cores and up to 200 MB.
    reader: asyncio.Lock = field(default_factory=asyncio.Lock)
    # By chat and game: the move of the last remark, and how many a model has worded. A restart may forget it.
    remarks: LRUCache[tuple[str, int], tuple[int, int]] = field(default_factory=lambda: LRUCache(10_000))


Show = Callable[[Reply], Awaitable[None]]


@dataclass(frozen=True)
class Afterword:
    """Slow work that improves the turn's last reply, and for which the chat does not wait."""

    write: Callable[[Show], Awaitable[None]]
    withheld: bool = False  # the reply, which must be the only one, is sent only if `write` shows nothing


class RefusedError(Exception):
    """The request is not carried out. The message, which may be empty, is for the player."""


@dataclass
class Turn:
    services: Services
    channel: Channel
    context: Context
    incoming: Incoming
    route: Route
    profile: Profile
    game: Game | None  # the chat's current game
    focus: Focus
    saved: dict[int, Game] = field(default_factory=dict)
    kept: list[Kept] = field(default_factory=list)
    dropped: list[Kept] = field(default_factory=list)
    forgotten: bool = False  # all that is stored of the person is to be erased
    replies: list[Reply] = field(default_factory=list)
    afterword: Afterword | None = None

    @property
    def language(self) -> Language:
        return self.profile.language or Language.of(self.incoming.sender.language)

    def say(self, key: str, /, **facts: str | float) -> str:
        return say(self.language, key, **facts)

    async def worded(self, wording: Wording) -> str:
        """The model's checked words, or else the plain ones."""
        return (
            (await pipelines.reword(self.context, Attempt(wording=wording))).text
            if self.context.desk
            else wording.plain
        )

    def save(self, game: Game) -> Game:
        """Store the game, as the chat's current one."""
        self.game = self.saved[game.number] = game
        return game

    @property
    def is_playing(self) -> bool:
        return self.game is not None and self.game.phase is not Phase.OVER

    def keep_study(self, source: Source, latest: Study | None, **more: Any) -> Study:
        """A new one, numbered after the chat's latest."""
        asker: dict[str, Any] = {"person": self.profile.id, "language": self.language, "rank": self.profile.auto.rank}
        study = Study(
            chat=self.incoming.chat, number=latest.number + 1 if latest else 1, source=source, **asker, **more
        )
        self.kept.append(study)
        return study

    def start(self, task: Study | Source) -> None:
        asked = self.incoming.model_copy(update={"text": "", "attachment": None})
        self.kept.append(Job(chat=asked.chat, person=self.profile.id, asked=asked, task=task))

    def look_at(self, **focus: Any) -> None:
        """Say which board the person is being shown. With no arguments it is the chat's game."""
        self.focus = Focus(chat=self.focus.chat, person=self.focus.person, **focus)

    def pointing(self, command: str, color: Color | None) -> Pointing:
        """For the current game."""
        return Pointing(data=self.button("", f"{command} {{}}").data, color=color)

    def button(self, label: str, command: str, *, lasting: bool = False, touch_only: bool = False) -> Button:
        """A button sends a command. Unless it is `lasting`, it goes stale when the current game changes."""
        return Button(label=label, data=command if lasting else f"{command} #{self.stamp}", touch_only=touch_only)

    def report_button(self) -> Button:
        return self.button(self.say("button-wrong"), f"/wrong {self.context.trace.id}", lasting=True)

    @property
    def stamp(self) -> str:
        return self.game.stamp if self.game else "0"

    def show(self, reply: Reply) -> None:
        """Answer a tap in place, and anything typed with a new message."""
        placement = Placement.IN_PLACE if self.incoming.tapped else Placement.NEW
        self.replies.append(reply.model_copy(update={"placement": placement}))

    def toast(self, text: str) -> None:
        """A passing note for one who tapped, and otherwise a message."""
        self.replies.append(Reply(text=text, placement=Placement.TOAST if self.incoming.tapped else Placement.NEW))

    def tell(self, wording: Wording, reply: Reply) -> None:
        """Show the plain wording above the reply's own text, and later a model's in its place."""

        def with_text(text: str) -> Reply:
            return reply.model_copy(update={"text": "\n\n".join(filter(None, (text, reply.text)))})

        async def write(show: Show) -> None:
            if (text := await self.worded(wording)) != wording.plain:
                await show(with_text(text))

        self.show(with_text(wording.plain))
        self.afterword = Afterword(write) if self.context.desk else None

    def refuse(self, key: str, /, **facts: str | float) -> NoReturn:
        raise RefusedError(self.say(key, **facts))

    def current_game(self) -> Game:
        return self.game or self.refuse("no-game")

    def seated(self, *phases: Phase) -> tuple[Game, Color]:
        """The current game and the sender's colour in it, provided that it is in one of these phases."""
        color = self.game.color_of(self.incoming.sender.id) if self.game else None
        if not self.incoming.addressed and not (self.game and color and self.game.phase in phases):
            raise RefusedError  # group talk that only looks like a move
        game = self.current_game()
        if game.phase not in phases:
            self.refuse(f"phase-{game.phase}")
        return game, color or self.refuse("not-a-player")

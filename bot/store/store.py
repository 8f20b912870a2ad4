"""What a turn reads. Each method is one short transaction, and none is open while the engine thinks."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from bot.game import Game
from bot.kept import Assessment, Focus, Kept, Study
from bot.profile import Profile
from bot.store.erasure import everything_of
from bot.store.kept import TABLES, T, find, keep
from bot.store.rows import read_game, read_profile
from bot.store.tables import assessments, chats, focuses, games, jobs, profiles, studies
from bot.store.transactions import Queries, transaction

_PROFILE = select(profiles).where(profiles.c.id == bindparam("person"))
_GAME = select(games).where(
    chats.c.id == bindparam("chat"), games.c.chat == chats.c.id, games.c.number == chats.c.current_game
)


class Store(Queries):
    @transaction
    def load(self, connection: Connection, chat: str, person: str) -> tuple[Profile, Game | None, Focus]:
        profile = connection.execute(_PROFILE, {"person": person}).first()
        game = connection.execute(_GAME, {"chat": chat}).first()
        focus = find(connection, Focus, focuses.c.chat == chat, focuses.c.person == person)
        return (
            read_profile(profile) if profile else Profile(person),
            read_game(game) if game else None,
            focus[0] if focus else Focus(chat=chat, person=person),
        )

    async def one(self, kind: type[T], **key: str) -> T | None:
        found = await self._find(kind, *(TABLES[kind].c[name] == value for name, value in key.items()))
        return found[0] if found else None

    async def study(self, chat: str, number: int | None = None) -> Study | None:
        """With no number, the chat's latest."""
        wanted = [studies.c.number == number] if number else []
        found = await self._find(Study, studies.c.chat == chat, *wanted, order=studies.c.number.desc(), limit=1)
        return found[0] if found else None

    async def assessments(self, person: str, count: int, digest: str | None = None) -> list[Assessment]:
        """The latest, oldest first."""
        wanted = [assessments.c.person == person, *[assessments.c.digest == digest] * bool(digest)]
        return (await self._find(Assessment, *wanted, order=assessments.c.played.desc(), limit=count))[::-1]

    @transaction
    def everything_of(self, connection: Connection, person: str, chat: str) -> dict[str, list[dict[str, Any]]]:
        return everything_of(connection, person, chat)

    @transaction
    def jobs_of(self, connection: Connection, person: str) -> int:
        return connection.scalar(select(func.count()).where(jobs.c.person == person)) or 0

    @transaction
    def games(self, connection: Connection, chat: str, count: int, before: int | None = None) -> list[Game]:
        query = select(games).where(games.c.chat == chat).order_by(games.c.number.desc()).limit(count)
        rows = connection.execute(query if before is None else query.where(games.c.number < before))
        return list(map(read_game, rows))

    @transaction
    def keep(self, connection: Connection, things: Sequence[Kept]) -> None:
        """Outside any turn."""
        keep(connection, things)

    @transaction
    def _find(self, connection: Connection, kind: type[T], *where: Any, **how: Any) -> list[T]:
        return find(connection, kind, *where, **how)

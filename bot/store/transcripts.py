"""The latest lines of each chat that a page shows, so that a reload or a restart loses none."""

from datetime import timedelta

from pydantic import BaseModel, ConfigDict
from sqlalchemy import Connection, delete, func, select

from bot.messages import Reply
from bot.store.database import one_at_a_time
from bot.store.rows import now
from bot.store.tables import transcripts
from bot.store.transactions import Queries, transaction
from bot.store.upsert import put

LINES_KEPT = 100  # of each chat
_TIME_KEPT = timedelta(days=30)


class Line(BaseModel):
    """A message as the page receives it."""

    model_config = ConfigDict(frozen=True)

    id: str
    reply: Reply
    place: int = 0  # in its chat, from 1; a line that has none yet goes to the end
    mine: bool = False  # the person wrote it
    answers: str = ""  # the page's key for the message that this is a reply to
    asked: str = ""  # the name of the button or the point that was tapped for it


class Transcripts(Queries):
    @transaction
    def as_json(self, connection: Connection, chat: str) -> str:
        """A list of lines, oldest first."""
        query = select(transcripts.c.body).where(transcripts.c.chat == chat).order_by(transcripts.c.place)
        return f"[{','.join(connection.scalars(query))}]"

    @transaction
    def find(self, connection: Connection, chat: str, name: str) -> Line | None:
        query = select(transcripts.c.body).where(transcripts.c.chat == chat, transcripts.c.id == name)
        body = connection.scalar(query)
        return Line.model_validate_json(body) if body else None

    @transaction
    def write(self, connection: Connection, chat: str, line: Line) -> Line:
        """Add the line, or replace the one with its id. Returns it with its place."""
        own, place = transcripts.c.chat == chat, transcripts.c.place
        one_at_a_time(connection, f"transcript of {chat}")
        if not line.place:
            last = connection.scalar(select(func.max(place)).where(own))
            line = line.model_copy(update={"place": (last or 0) + 1})
        row = {"chat": chat, "id": line.id, "place": line.place, "written": now(), "body": line.model_dump_json()}
        put(connection, transcripts, row)
        too_old = select(place).where(own).order_by(place.desc()).offset(LINES_KEPT).limit(1).correlate(None)
        connection.execute(delete(transcripts).where(own, place <= too_old.scalar_subquery()))
        return line

    @transaction
    def is_deserted(self, connection: Connection, chat: str) -> bool:
        """Whether its lines, if any, all came unasked. Older ones have gone, so its person has been away that long."""
        lines = map(
            Line.model_validate_json, connection.scalars(select(transcripts.c.body).where(transcripts.c.chat == chat))
        )
        return not any(line.mine or line.asked for line in lines)

    async def forget_the_old(self) -> None:
        await self._sweep_out(transcripts, transcripts.c.written < now() - _TIME_KEPT)

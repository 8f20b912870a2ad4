"""What a page sends, as incoming messages."""

from dataclasses import dataclass, field

from pydantic import BaseModel, Field, JsonValue

from board.records.read import MAX_BYTES
from bot.messages import Attachment, File, Incoming, Person, Reply
from bot.store.transcripts import Line

LONGEST_TEXT = 100_000  # characters, which is room for a pasted game
_LONGEST_FILE = -(-MAX_BYTES // 3) * 4  # in base 64
LARGEST_POST = _LONGEST_FILE + 10_000  # bytes
UPLOADED = "base64:"  # how the handle of a file from a page starts
_SHOWN = 1_000  # characters of a person's own message


@dataclass(frozen=True)
class Visitor:
    """Who is at a page. Their chat has their own id, as a private chat on Telegram does."""

    person: Person
    origin: dict[str, JsonValue] = field(default_factory=dict)  # for a channel that shares the chat

    @property
    def chat(self) -> str:
        return self.person.id


class Asking(BaseModel):
    """The page's part of `Incoming.origin`."""

    key: str
    label: str

    @staticmethod
    def of(incoming: Incoming) -> "Asking | None":
        """None for a message that came from no page."""
        return Asking.model_validate(incoming.origin["page"]) if "page" in incoming.origin else None

    def is_itself(self, incoming: Incoming) -> bool:
        """False for a message that a job has made from the person's, to show something later."""
        return incoming.key == _key(incoming.chat, self.key)


class Upload(BaseModel):
    name: str = Field(max_length=255)
    data: str = Field(max_length=_LONGEST_FILE, pattern=r"^[A-Za-z0-9+/]*={0,2}$")

    def attachment(self) -> Attachment:
        """The file travels in its handle, so it is as safe in the inbox as its message is."""
        return Attachment(length=len(self.data.rstrip("=")) * 3 // 4, handle=UPLOADED + self.data)


class Post(BaseModel):
    key: str = Field(pattern=r"^[0-9a-f]{16,32}$")  # the same when the page tries again
    text: str = Field(default="", max_length=LONGEST_TEXT)
    tapped: str | None = Field(default=None, pattern=r"^[0-9a-z]{0,32}$")  # the line's id, or empty for none
    label: str = Field(default="", max_length=100)  # of what was tapped
    file: Upload | None = None

    def incoming(self, visitor: Visitor) -> Incoming:
        return Incoming(
            key=_key(visitor.chat, self.key),
            chat=visitor.chat,
            sender=visitor.person,
            text=self.text,
            attachment=self.file.attachment() if self.file else None,
            tapped=self.tapped is not None,
            tapped_message=self.tapped or "",
            origin=visitor.origin | {"page": Asking(key=self.key, label=self.label).model_dump()},
        )

    def line(self) -> Line:
        text = self.text if len(self.text) <= _SHOWN else f"{self.text[:_SHOWN]}…"
        file = File(name=self.file.name, text="") if self.file else None
        return Line(id=self.key, mine=True, reply=Reply(text=text, file=file))


def _key(chat: str, key: str) -> str:
    return f"page:{chat}:{key}"

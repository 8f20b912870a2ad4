"""The two types between a channel and the conversation. Both are stored as JSON while they are under way."""

import re
from enum import StrEnum
from typing import Protocol

from pydantic import BaseModel, ConfigDict, JsonValue, field_validator

from board.pictures.charts import Graph, Trend
from board.pictures.diagram import Diagram
from board.values import Color


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Person(_Frozen):
    id: str  # starts with the channel's name
    name: str
    language: str = ""  # a tag such as `zh-hans`


class Attachment(_Frozen):
    length: int  # in bytes; 0 if unknown
    handle: str  # by which its channel fetches it


class Incoming(_Frozen):
    key: str  # the same if the platform delivers the message again
    chat: str  # `channel:address`; a chat has one current game, and its messages are handled in order
    sender: Person
    text: str  # what was typed, or a button's data
    attachment: Attachment | None = None
    tapped: bool = False
    tapped_message: str = ""  # as `Channel.deliver` named it
    pushed: bool = False  # nobody sent it: it is the clock asking for a daily problem
    from_job: bool = False  # nor this: it has a job's results shown
    in_group: bool = False
    named: bool = False  # in a group: it mentions the bot
    addressed: bool = True  # in a group: a command, a tap, a mention or a reply to the bot
    origin: dict[str, JsonValue] = {}  # whatever the channel needs in order to answer

    @field_validator("text")
    @classmethod
    def _storable(cls, text: str) -> str:
        """JSON can spell half of a surrogate pair, which UTF-8 cannot."""
        return re.sub("[\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", text)


class Button(_Frozen):
    label: str
    data: str  # at most 64 bytes
    touch_only: bool = False  # pointless where there is a keyboard
    opens_app: bool = False  # `data` is the address of the Mini App, of any length


class Pointing(_Frozen):
    """What choosing a point of a reply's diagram does, in a channel whose boards can be touched."""

    data: str  # like a button's, with `{}` for the point
    color: Color | None  # of the stone that it places; None if it chooses a stone


class File(_Frozen):
    name: str
    text: str


class Placement(StrEnum):
    NEW = "new"
    IN_PLACE = "in_place"  # replaces `Incoming.tapped_message`; with no text, only its buttons
    DRAFT = "draft"  # the start of a reply that is still being written
    PROGRESS = "progress"  # work under way, in place of `Incoming.tapped_message` if there is one
    TOAST = "toast"  # a passing note to the one who tapped


class Reply(_Frozen):
    """Text is always plain text."""

    text: str = ""
    diagram: Diagram | None = None
    lead_in: tuple[Diagram, ...] = ()  # frames that are shown one by one before the diagram
    pointing: Pointing | None = None
    chart: Graph | Trend | None = None  # in place of a diagram
    buttons: list[list[Button]] = []
    file: File | None = None
    placement: Placement = Placement.NEW

    @property
    def picture(self) -> Diagram | Graph | Trend | None:
        return self.diagram or self.chart


class Channel(Protocol):
    name: str

    async def deliver(self, incoming: Incoming, reply: Reply) -> str | None:
        """Return once the reply has arrived, with a name for its message, or once it never can."""

    async def amend(self, incoming: Incoming, message: str, reply: Reply) -> None:
        """Change the text and buttons of a message that was delivered. Its picture stays."""

    async def room(self) -> None:
        """Return when a message that nobody is waiting for would delay no other."""

    async def fetch(self, attachment: Attachment) -> bytes:
        """Raises FetchError."""

"""The base types of every agent's input and output."""

from enum import StrEnum
from functools import reduce
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator, SerializationInfo, TypeAdapter

from board.position import Position
from board.records.read import read_text
from board.records.record import Record
from board.records.write import write_sgf
from board.rules import Setup
from board.values import Color, Move, parse_vertex

_SETUP = TypeAdapter(Setup)


class Obtained(StrEnum):
    COMPUTED = "computed"
    WORDED = "worded"  # by a model, and checked against the facts
    FELL_BACK = "fell_back"  # a model was asked, and the plain wording used after all
    UNAVAILABLE = "unavailable"  # its facts are missing, and whoever shows it says so


class Input(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", arbitrary_types_allowed=True, defer_build=True)


class Output(Input):
    obtained: Obtained = Obtained.COMPUTED


def _write(position: Position, info: SerializationInfo) -> Any:
    """A trace holds a flow's position once, so its steps name it briefly."""
    if not (info.context or {}).get("whole"):
        return f"after move {position.number}"
    moves = ",".join(str(one.last) for one in position.line() if one.last)
    return {"setup": _SETUP.dump_python(position.setup, mode="json"), "moves": moves}


def _read(value: Any) -> Position:
    if isinstance(value, Position):
        return value
    moves = (Move(Color.parse(text[0]), parse_vertex(text[2:])) for text in value["moves"].split(",") if text)
    return reduce(Position.replay, moves, Position.start(_SETUP.validate_python(value["setup"])))


def _write_record(record: Record, info: SerializationInfo) -> str:
    """Without the players' names."""
    whole = (info.context or {}).get("whole")
    return write_sgf(Record(record.setup, record.moves, edits=record.edits)).decode() if whole else "the game"


def _read_record(value: Record | str) -> Record:
    return value if isinstance(value, Record) else read_text(value)


Kifu = Annotated[Record, PlainSerializer(_write_record), PlainValidator(_read_record)]
Board = Annotated[Position, PlainSerializer(_write), PlainValidator(_read)]

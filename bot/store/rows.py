"""Games and profiles to and from their rows."""

import json
from datetime import UTC, datetime
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Row

from agents.runtime.catalogue import Language
from board.rules import Rules
from board.scoring import Result
from board.values import ByColor, parse_vertex
from bot.game import Game, Phase, Seat, Table
from bot.profile import Profile
from engine.levels.auto import AutoLevel
from engine.levels.level import Level

_TABLE = TypeAdapter(Table)
_AS_THEY_ARE = ("number", "size", "handicap", "komi", "auto", "revision")


def stored_time(time: datetime) -> datetime:
    return time.astimezone(UTC).replace(tzinfo=None)


def now() -> datetime:
    return stored_time(datetime.now(UTC))


def game_row(game: Game) -> dict[str, Any]:
    black, white = (seat or (None, None) for seat in game.seats)
    return {name: getattr(game, name) for name in _AS_THEY_ARE} | {
        "rules": game.rules.value,
        "black_id": black[0],
        "black_name": black[1],
        "white_id": white[0],
        "white_name": white[1],
        "level": game.level and str(game.level),
        "moves": " ".join(map(str, game.moves)),
        "phase": game.phase.value,
        "result": game.result and str(game.result),
        "table_state": _TABLE.dump_json(game.table).decode(),
        "started": stored_time(game.started),
        "touched": stored_time(game.touched),
    }


def read_game(row: Row[Any]) -> Game:
    seats = (row.black_id and Seat(row.black_id, row.black_name), row.white_id and Seat(row.white_id, row.white_name))
    return Game(
        **{name: getattr(row, name) for name in _AS_THEY_ARE},
        rules=Rules(row.rules),
        seats=ByColor(*seats),
        level=row.level and Level.parse(row.level),
        moves=tuple(map(parse_vertex, row.moves.split())),
        phase=Phase(row.phase),
        result=row.result and Result.parse(row.result),
        table=_TABLE.validate_json(row.table_state),
        started=row.started.replace(tzinfo=UTC),
        touched=row.touched.replace(tzinfo=UTC),
    )


def profile_row(profile: Profile) -> dict[str, Any]:
    return {
        "id": profile.id,
        "language": profile.language and profile.language.value,
        "confirm": profile.confirm,
        "size": profile.size,
        "rules": profile.rules.value,
        "level": profile.level and str(profile.level),
        "auto_level": str(profile.auto.level),
        "auto_streak": profile.auto.streak,
        "commentary": profile.commentary,
        "teaching": profile.teaching,
        "names": json.dumps(profile.names),
    }


def read_profile(row: Row[Any]) -> Profile:
    language, level = row.language and Language(row.language), row.level and Level.parse(row.level)
    auto = AutoLevel(Level.parse(row.auto_level), row.auto_streak)
    return Profile(
        row.id,
        language,
        row.confirm,
        row.size,
        Rules(row.rules),
        level,
        auto,
        row.commentary,
        row.teaching,
        tuple(json.loads(row.names)),
    )

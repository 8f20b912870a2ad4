"""One method a GTP command. Arguments arrive as text; a ValueError is a failure with that message."""

import re
import time
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from board.pictures.diagram import Diagram
from board.pictures.text import as_text
from board.position import Position, Refusal, points_of
from board.records.read import read_file
from board.records.record import Record
from board.rules import Rules, Setup, handicap_points, max_handicap
from board.scoring import count
from board.values import MAX_SIZE, MIN_SIZE, PASS, WHITE, Color, Move, Point, Vertex, parse_vertex
from bot.gtp.clock import Clock
from engine.final_position import judge
from engine.interface import Engine
from engine.levels.level import Level
from engine.levels.player import RESIGN, Player, Resign


@dataclass(frozen=True)
class Options:
    level: Level
    rules: Rules = Rules.CHINESE
    visits: int | None = None
    resign: bool = True
    seed: int | None = None


class Commands:
    """Every public method is a command; `kgs_rules` is spelt `kgs-rules`."""

    def __init__(self, engine: Engine, options: Options) -> None:
        self._engine, self._options, self._clock = engine, options, Clock()
        self._player = Player(engine, options.seed)
        self._load(Record(Setup.standard(19, options.rules)))

    async def protocol_version(self) -> str:
        return "2"

    async def name(self) -> str:
        return "Shoutan"

    async def version(self) -> str:
        return f"{version('shoutan')} ({self._options.level})"

    async def known_command(self, name: str) -> str:
        return str(name in NAMES).lower()

    async def list_commands(self) -> str:
        return "\n".join(NAMES)

    async def quit(self) -> None:
        """The server stops after answering."""

    async def boardsize(self, size: str) -> None:
        if not MIN_SIZE <= _whole(size) <= MAX_SIZE:
            raise ValueError("unacceptable size")
        self._load(Record(Setup(int(size), self._record.setup.rules, self._record.setup.komi)))

    async def clear_board(self) -> None:
        await self.boardsize(str(self._position.size))

    async def komi(self, komi: str) -> None:
        self._change(komi=_number(komi))

    async def kgs_rules(self, rules: str) -> None:
        self._change(rules=Rules.named(rules))

    async def fixed_handicap(self, stones: str) -> str:
        if not 2 <= _whole(stones) <= max_handicap(self._position.size):
            raise ValueError("invalid number of stones")
        return self._place(handicap_points(self._position.size, int(stones)))

    async def place_free_handicap(self, stones: str) -> str:
        """The fixed places first, and then the engine's choices."""
        size = self._position.size
        if not 2 <= _whole(stones) < size * size:
            raise ValueError("invalid number of stones")
        fixed = min(int(stones), max_handicap(size))
        points = handicap_points(size, fixed) if fixed > 1 else ()
        while len(points) < min(int(stones), size * size // 3):  # GTP lets an engine place fewer
            policy = (await self._engine.analyze(Position.start(Setup(size, black=points)))).policy
            points += (Point(*divmod(int(policy.argmax()), size)),)
        return self._place(points)

    async def set_free_handicap(self, *vertices: str) -> None:
        size, points = self._position.size, tuple(map(Point.parse, vertices))
        if not 2 <= len(set(points)) == len(points) < size * size or not all(point.is_on(size) for point in points):
            raise ValueError("bad vertex list")
        self._place(points)

    async def play(self, color: str, vertex: str) -> None:
        """Superko is left to the controller, whose rules may differ from ours."""
        move = Move(Color.parse(color), parse_vertex(vertex))
        if self._position.with_turn(move.color).refusal(move) not in (None, Refusal.SUPERKO):
            raise ValueError("illegal move")
        self._push(move)

    async def genmove(self, color: str) -> str:
        if (choice := await self._choose(Color.parse(color))) is not RESIGN:
            self._push(Move(Color.parse(color), choice))
        return str(choice)

    async def reg_genmove(self, color: str) -> str:
        return str(await self._choose(Color.parse(color)))

    async def undo(self) -> None:
        if not self._record.moves:
            raise ValueError("cannot undo")
        self._load(replace(self._record, moves=self._record.moves[:-1]))

    async def time_settings(self, main: str, period: str, stones: str) -> None:
        self._clock.set(_number(main), _number(period), _whole(stones))

    async def time_left(self, color: str, seconds: str, stones: str) -> None:
        if Color.parse(color) is self._position.to_play:
            self._clock.left(_number(seconds), _whole(stones))

    async def final_score(self) -> str:
        return str(count(self._position, (await judge(self._engine, self._position)).dead).result)

    async def final_status_list(self, status: str) -> str:
        """Stones in seki are listed as alive."""
        dead = (await judge(self._engine, self._position)).dead
        lists = {"dead": dead, "alive": points_of(self._position.grid > 0) - dead, "seki": frozenset[Point]()}
        if status not in lists:
            raise ValueError("syntax error")
        return " ".join(map(str, sorted(lists[status])))

    async def loadsgf(self, path: str, before_move: str = "") -> str:
        record = read_file(Path(path))
        self._load(replace(record, moves=record.moves[: max(0, _whole(before_move) - 1)]) if before_move else record)
        return self._position.to_play.name.lower()

    async def showboard(self) -> str:
        return "\n" + as_text(Diagram.of(self._position))

    async def _choose(self, color: Color) -> Vertex | Resign:
        position, options, start = self._position.with_turn(color), self._options, time.perf_counter()
        visits = options.visits or self._clock.visits(position)
        choice = await (self._player.decide if options.resign else self._player.move)(position, options.level, visits)
        if choice is not PASS:
            self._clock.spent(visits, time.perf_counter() - start)
        return choice

    def _load(self, record: Record) -> None:
        edits = {number: edit for number, edit in record.edits.items() if number <= len(record.moves)}
        self._position, self._record = record.positions()[-1], replace(record, edits=edits)

    def _change(self, **fields: object) -> None:
        self._load(replace(self._record, setup=replace(self._record.setup, **fields)))  # type: ignore[arg-type]

    def _push(self, move: Move) -> None:
        self._position = self._position.with_turn(move.color).replay(move)
        self._record = replace(self._record, moves=(*self._record.moves, move))

    def _place(self, points: tuple[Point, ...]) -> str:
        if self._position.grid.any():
            raise ValueError("board not empty")
        self._load(Record(replace(self._record.setup, handicap=len(points), black=points, first=WHITE)))
        return " ".join(map(str, points))


NAMES = {name.replace("kgs_", "kgs-"): name for name in vars(Commands) if not name.startswith("_")}


def _whole(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise ValueError("syntax error")
    return int(text)


def _number(text: str) -> float:
    if not re.fullmatch(r"[-+]?[0-9]{0,9}\.?[0-9]{1,9}\.?", text) or text.count(".") > 1:
        raise ValueError("syntax error")
    return float(text)

"""Many players at the Bot API stand-in, each of whom remembers what they sent and what they were shown."""

import re
import time
from collections import Counter
from dataclasses import replace
from functools import reduce
from random import Random

import numpy as np
from sqlalchemy import select

from board.position import Position
from board.records.write import write_sgf
from board.rules import Rules, Setup
from board.scoring import Result
from board.values import WHITE, ByColor, Move, Point, parse_vertex
from bot.game import Game, Phase, Seat
from bot.store import tables
from bot.store.database import open_database
from bot.store.rows import game_row, now
from engine.levels.level import Level
from tests.support.database import sql
from tools.games import record, rows

LEVELS = ("25k", "20k", "15k", "12k", "10k", "8k", "6k", "4k", "2k", "1k", "1d", "3d")
SIZES = (19, 19, 19, 13, 9)
BUSY = "I'm very busy"
_LONGEST = 0.7  # moves for each point of the board, after which a player resigns


def real_games(path):
    """Even games on 19x19 with no passes, of 150 moves or more."""
    found = (record(row) for row in rows(path)[:600])
    return [one for one in found if not one.setup.black and len(one.moves) >= 150 and _plays_out(one)]


def _plays_out(game):
    return all(isinstance(move.at, Point) for move in game.moves) and game.playable().moves == game.moves


class Opponent:
    """Plays Black against the bot: a real game's moves while they are legal, and otherwise beside the last stone."""

    def __init__(self, crowd, levels):
        self.crowd, self.person, self.random = crowd, crowd.api.person(), crowd.random
        self.size, self.level = self.random.choice(SIZES), self.random.choice(levels)
        self.games, self.position, self.script = [], None, []  # the moves of each game so far
        self.waiting, self.since, self.told_busy, self.leaving = None, 0, False, False
        crowd.readers[self.person.chat["id"]] = self.read

    def stored_start(self):
        """A game that is some way along already, as its row."""
        self._begin()
        for at in self.script[: self.random.randrange(int(_LONGEST * self.size**2))]:
            if not self._allows(at):
                break
            self._add(at)
        if len(self.games[-1]) % 2:
            self.games[-1].pop()
            self.position = reduce(Position.play, self.games[-1], Position.start(Setup.standard(self.size)))
        seats, moves = ByColor(Seat(self.person.key, "Ann"), None), tuple(self.games[-1])
        game = Game(1, self.size, Rules.CHINESE, 0, 7.5, seats, Level.parse(self.level), moves=moves)
        return game_row(game) | {"chat": self.person.key}

    def act(self):
        self.since = time.perf_counter()
        if not self.position:
            self._send("new", f"/new {self.size} black {self.level}")
        elif self.leaving or self.position.number > _LONGEST * self.size**2 or not (at := self._choose()):
            self._send("resign", "/resign")
        else:
            self._add(at)
            self._send("move", str(at))

    def read(self, sent):
        """A reply may come twice, and then the second fits nothing that is awaited."""
        text, answer = sent.text, re.search(r"I play ([A-T]\d+)", sent.text)
        self.told_busy |= BUSY in text
        if self.waiting == "new" and "You are Black" in text:
            self._begin()
        elif self.waiting == "resign" and (yes := next((one for one in sent.buttons if one.startswith("Yes")), None)):
            return self.person.press(sent, yes)
        elif (
            self.waiting
            and self.position
            and "by resignation" in text
            and (self.waiting == "resign" or "I resign" in text)
        ):
            self.position, self.leaving = None, False
        elif self.waiting == "move" and answer and self._allows(at := parse_vertex(answer[1])):
            self._add(at)
        elif self.waiting == "move" and "I pass" in text:
            self._add(parse_vertex("pass"))
            self.leaving = True
        elif self.waiting == "move" and "can't think" in text:
            self.crowd.others["engine down"] += 1
            return self.crowd.later(2, lambda: self.person.post("/board"))
        else:
            self.crowd.others[re.sub(r"[A-T]?\d+", "#", text)[:24]] += 1
            return None
        kind, self.waiting = self.waiting, None
        return self.crowd.answered(self, kind, time.perf_counter() - self.since)

    def differs(self, stored):
        """Only the bot's answer to a move that is still awaited may be stored and not seen."""
        stored = [moves.split() for moves in stored]
        seen = [list(map(str, moves)) for moves in self.games]
        if self.waiting == "move" and len(stored) == len(seen):
            stored[-1] = stored[-1][: len(seen[-1])]
        return stored[: len(seen) if self.waiting == "new" else None] != seen

    def _send(self, kind, text):
        self.waiting = kind
        self.person.post(text)

    def _begin(self):
        self.games.append([])
        self.position = Position.start(Setup.standard(self.size))
        script = (move.at for move in self.random.choice(self.crowd.games).moves)
        self.script = [at for at in script if max(at) < self.size]

    def _allows(self, at):
        return not self.position.refusal(Move(self.position.to_play, at))

    def _add(self, at):
        self.games[-1].append(at)
        self.position = self.position.play(at)

    def _choose(self):
        """It never takes the bot's last stone, so a repeated reply cannot pass for a new one."""
        position, last = self.position, self.games[-1][-1] if self.games[-1] else Point(3, 3)
        near = [
            Point(*np.clip(np.add(last, self.random.choices(range(-far, far + 1), k=2)), 0, self.size - 1).tolist())
            for far in (1, 2, 2, 3, 3, 5, 9, 19, 19, 19)
        ]
        for at in (*self.script[position.number : position.number + 1], *near):
            if self._allows(at) and (not self.games[-1] or position.play(at).color_at(last)):
                return at
        return None


class Crowd:
    def __init__(self, api, games, count, later, levels=LEVELS):
        self.api, self.games, self.random, self.later = api, games, Random(0), later
        self.readers, self.others, self.remarks = {}, Counter(), 0
        self.players = [Opponent(self, levels) for _ in range(count)]
        self.idle, self.times = list(self.players), []  # when each move was answered, and after how long
        self.reviews, self.reviews_asked, self.reviews_failed = [], 0, 0
        api.watcher = self._watch

    def prod(self):
        """One who is not waiting for an answer sends their next message."""
        if self.idle:
            self.idle.pop(self.random.randrange(len(self.idle))).act()

    def answered(self, player, kind, seconds):
        self.idle.append(player)
        if kind == "move":
            self.times.append((time.perf_counter(), seconds))

    def ask_for_review(self):
        person, start = self.api.person(), time.perf_counter()

        def read(sent):
            if (failed := "couldn't finish" in sent.text) or "Key moves ›" in sent.buttons:
                self.reviews_failed += failed
                self.reviews.append(time.perf_counter() - start)
                del self.readers[person.chat["id"]]

        self.readers[person.chat["id"]] = read
        self.reviews_asked += 1
        person.send_file(write_sgf(self.games[self.reviews_asked % len(self.games)]))

    async def store_games(self, address, finished=0):
        """Each player's game in progress, and `finished` games of other people, ten each, with a trace each."""
        async with open_database(address) as database:
            current = [player.stored_start() for player in self.players]
            models = [
                Game(1, 19, Rules.CHINESE, 0, 7.5, ByColor(Seat("", "Old"), None), Level.parse("8k"))
                for _ in self.games[:200]
            ]
            over = {"phase": Phase.OVER, "result": Result(WHITE, None)}
            models = [
                game_row(replace(one, moves=tuple(move.at for move in real.moves), **over))
                for one, real in zip(models, self.games, strict=False)
            ]
            old = [
                models[i % len(models)]
                | {"chat": f"telegram:{i // 10 + 1}", "black_id": f"telegram:{i // 10 + 1}", "number": i % 10 + 1}
                for i in range(finished)
            ]
            traces = [
                {
                    "id": f"old{i}",
                    "chat": row["chat"],
                    "person": row["chat"],
                    "created": now(),
                    "flagged": False,
                    "steps": f"[{' ' * 600}]",
                }
                for i, row in enumerate(old)
            ]
            chats = {row["chat"]: {"id": row["chat"], "current_game": row["number"]} for row in old + current}
            for table, added in (
                (tables.games, old + current),
                (tables.chats, list(chats.values())),
                (tables.traces, traces),
            ):
                if added:
                    await sql(database, table.insert(), added)

    async def wrong_games(self, address, players=None):
        """The players whose stored games are not what they sent and saw."""
        games, wrong = tables.games, []
        async with open_database(address) as database:
            for player in players or self.players:
                query = select(games.c.moves).where(games.c.chat == player.person.key).order_by(games.c.number)
                wrong += [player] * player.differs([row.moves for row in await sql(database, query)])
        return wrong

    def _watch(self, sent, caption_only):
        self.remarks += caption_only
        if not caption_only and (read := self.readers.get(sent.chat["id"])):
            read(sent)


def spread(seconds):
    median, p95, p99, worst = 1000 * np.percentile(seconds, (50, 95, 99, 100))
    return f"median {median:,.0f} ms, p95 {p95:,.0f} ms, p99 {p99:,.0f} ms, worst {worst:,.0f} ms ({len(seconds):,})"

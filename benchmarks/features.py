"""Times every feature through Telegram, the browser and the command line, on short and very long games."""

import asyncio
import json
import random
import re
import sqlite3
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import aiohttp
import click
import numpy as np
import psutil

from benchmarks.clients import in_browser, on_telegram
from benchmarks.common import EXISTING
from board import kernel
from board.position import points_of
from board.records.record import Record
from board.records.write import write_sgf
from board.rules import Setup
from board.values import PASS, ByColor, parse_vertex
from engine.launch import open_engine
from engine.levels.level import Level
from engine.levels.player import Player
from tests.support.process import run
from tests.support.telegram import bot_api
from tests.web.support import Site
from tools.matches import play_out

GAMES = ((9, 21), (9, 401), (19, 41), (19, 451))  # size and moves; an odd number leaves Black to play
CHANNELS = {"Telegram": on_telegram, "Browser": in_browser}
COMMAND_LINE = "Command line"
_HANDICAP = 2  # so that the bot never resigns
_ROUNDS, _MOVES_A_ROUND = 3, 4
_PAUSE = 0.05  # seconds before each message, which keeps one person within the channels' limits
_PROBE = 0.02  # seconds between requests for /healthz
_STALL, _MOVE = "Longest wait for /healthz", "Move"


def any_move(position, seed):
    legal = sorted(points_of(position.verdicts() == kernel.LEGAL))
    return random.Random(seed + position.number).choice(legal) if legal else PASS


async def self_played(engine, size, moves, seed):
    """At 8 kyu. Where that would pass it plays at random, which in time kills groups and opens the board again."""
    player = Player(engine, seed)

    async def move(position):
        at = await player.move(position, Level.parse("8k"))
        return any_move(position, seed) if at is PASS else at

    end = await play_out(ByColor(move, move), Setup.standard(size, handicap=_HANDICAP), moves)
    return Record(end.setup, tuple(one.last for one in end.line()[1:]))


class Visit:
    """One person goes through every feature with one game."""

    def __init__(self, client, home, record, times):
        self.client, self.home, self.record, self.times = client, home, record, times
        self.feature = ""

    async def timed(self, feature, sending, until=lambda answer: True):
        await asyncio.sleep(_PAUSE)
        self.feature, start = feature, time.perf_counter()
        await sending
        while not until(answer := await self.client.next()):
            if answer.has_picture and feature == "Review" and not self.times["Review: the graph"]:
                self.times["Review: the graph"].append(time.perf_counter() - start)
        if feature:
            self.times[feature].append(time.perf_counter() - start)
        return answer

    async def say(self, feature, text, expected=""):
        """It fails on a refusal, which would be timed in place of the feature."""
        answer = await self.timed(feature, self.client.say(text))
        assert re.search(expected, answer.text), (text, answer.text)
        return answer

    async def tap(self, feature, answer, label):
        return await self.timed(feature, self.client.tap(answer, answer.buttons[label]))

    async def resume(self, level, *more):
        """Start a game, and write the record's moves into it: playing them would take minutes."""
        await self.say("New game", f"/new {self.record.setup.size} black {level} handicap {_HANDICAP}", "Your move")
        moves = " ".join(map(str, [*(move.at for move in self.record.moves), *more]))
        with closing(sqlite3.connect(self.home / "shoutan.sqlite3", timeout=10)) as database, database:
            database.execute("update games set moves = ? where rowid = (select max(rowid) from games)", [moves])

    async def play(self, continuation):
        await self.resume("8k")
        board, position = await self.say("Show the board", "/board", "Your move"), self.record.positions()[-1]
        for number in range(_ROUNDS * _MOVES_A_ROUND):
            at = _next_move(position, continuation)
            sending = self.client.tap(board, f"/play {at}") if number % 2 else self.client.say(str(at))
            board = await self.timed(_MOVE, sending)
            answer = re.search(r"I (?:play (\w+)|pass)", board.text)
            position = position.play(at).play(parse_vertex(answer[1] or "pass"))
            if number % _MOVES_A_ROUND == 1:
                await self.say("Hint", "/hint", "A: |time to pass")
                await self.say("Score", "/score", "chance of winning")
                await self.say("Why", "/why")
                await self.say("Joseki", "/joseki")
                await self.say("Talk", "what is a ko?", "recapture")
        await self.say("Life and death", "/life")
        await self.say("Undo", "/undo", "taken back")
        await self.say("SGF", "/sgf", "Unfinished")
        await self.resume("max")
        await self.say("Move at full strength", str(_next_move(self.record.positions()[-1], continuation)), "I p")

    async def study(self):
        sending = self.client.send_file(write_sgf(self.record), "/review black")
        summary = await self.timed("Review", sending, lambda answer: "Annotated SGF" in answer.buttons)
        await self.tap("Review: annotated SGF", summary, "Annotated SGF")
        page, tried = await self.tap("Review: a page", summary, "Key moves ›"), False
        while True:
            if "Try again" in page.buttons and not tried:
                tried, number = await self.tap("", page, "Try again"), int(re.search(r"\d+", page.text)[0])
                await self.say("Review: a second try", str(any_move(self.record.positions()[number - 1], 0)))
                page = await self.say("Review: a page", f"move {number}", f"Move {number}")
            if "Next ›" not in page.buttons:
                break
            page = await self.tap("Review: a page", page, "Next ›")
        await self.tap("Review: a line", page, "Show the line")
        await self.say("Rank", "/rank")

    async def the_rest(self):
        await self.say("Puzzle", "/puzzle", "to play|find a better")
        await self.say("Puzzle", "/puzzle", "to play")
        await self.say("Puzzle: its solution", "show the answer", "The answer is")
        await self.say("Daily puzzle", "/daily 08:30 Europe/Paris", "08:30")
        await self.say("The rules", "/rules", "1/")
        await self.say("Settings", "/settings", "settings")
        await self.say("List of games", "/games", "Unfinished")
        await self.resume("8k", PASS, PASS)
        await self.say("Count", "/board", "Time to count")
        await self.timed("Export", self.client.say("/export"), lambda answer: "settings" in answer.text)
        await self.tap("Forget", await self.say("", "/forget"), "Erase everything")


def _next_move(position, continuation):
    """The self-played game's own, while that is legal."""
    move = continuation[position.number]
    return any_move(position, 0) if move.at is PASS or position.refusal(move) else move.at


async def _probe(site, visit, waits):
    """An event loop that is blocked answers late."""
    async with aiohttp.ClientSession() as http:
        while True:
            start = time.perf_counter()
            async with http.get(f"{site.url}healthz"):
                waits.append((time.perf_counter() - start, visit.feature))
            await asyncio.sleep(_PROBE)


async def through(api, name, games, times):
    """A server of its own, so that no channel finds the other's positions in the engine's cache."""
    with tempfile.TemporaryDirectory() as home:
        start, waits = time.perf_counter(), []
        async with Site(api, Path(home)) as site:
            started = time.perf_counter() - start
            for game, (record, continuation) in games.items():
                async with CHANNELS[name](site) as client:
                    visit, own = Visit(client, Path(home), record, times[name, game]), []
                    probe = asyncio.create_task(_probe(site, visit, own))
                    await visit.play(continuation)
                    await visit.study()
                    await visit.the_rest()
                    probe.cancel()
                times[name, game][_STALL].append(max(own)[0])
                waits += own
            memory = psutil.Process(site.process.pid).memory_info().rss / 1e6
    move = 1000 * np.percentile([one for game in games for one in times[name, game][_MOVE]], 95)
    health = 1000 * np.percentile([wait for wait, _ in waits], 99)
    return (
        f"{name}: ready in {started:.1f} s, {memory:.0f} MB at the end. A move takes {move:.0f} ms at p95. "
        f"/healthz takes {health:.0f} ms at p99, and waited longest during: {max(waits)[1]}."
    )


def on_the_command_line(record, times):
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "game.sgf")).write_bytes(write_sgf(record))
        setup = record.setup
        gtp = [f"boardsize {setup.size}", f"fixed_handicap {_HANDICAP}"]
        gtp += [*(f"play {color.letter} {at}" for color, at in record.moves), "genmove b\n"]
        for feature, arguments, text in (
            ("New game", ["chat"], f"/new {setup.size}\n"),
            (_MOVE, ["gtp", "--level", "8k"], "\n".join(gtp)),
            ("Show the board", ["show", file], ""),
            ("Joseki", ["joseki", file], ""),
            ("Talk", ["route"], "what is a ko?\n"),
            ("Life and death", ["solve", file], ""),
            ("Review", ["review", file], ""),
            ("Rank", ["rank", file], ""),
            ("Puzzle", ["puzzles"], ""),
            ("Count", ["score", file], ""),
            ("Analysis at 8 visits", ["analyze", file], ""),
        ):
            start = time.perf_counter()
            done = run(folder, *arguments, text=text)
            if not done.returncode:
                times[feature].append(time.perf_counter() - start)
            else:
                click.echo(done.stderr, err=True)


def table(times):
    """Medians in milliseconds, as Markdown."""
    features = dict.fromkeys(feature for cells in times.values() for feature in cells if feature != _STALL)
    rows = [["", *(f"{channel[0]} {size}/{moves}" for channel, (size, moves) in times)], ["---"] + ["--:"] * len(times)]
    for feature in [*features, _STALL]:
        cells = [one.get(feature) for one in times.values()]
        rows.append([feature, *(f"{1000 * np.median(cell):.0f}" if cell else "" for cell in cells)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def check_calls(calls, spec):
    methods = json.loads(spec.read_text())["methods"]
    for method, sent in calls:
        fields = {field["name"]: field["required"] for field in methods[method].get("fields", ())}
        assert {name for name in fields if fields[name]} <= set(sent), method
        assert {name for name in sent if not name.startswith("attached")} <= fields.keys(), (method, sent)
    return f"{len(calls)} calls of {len(dict(calls))} methods agree with the Bot API's description."


async def measure(seed, channels, spec):
    games, times, notes = {}, defaultdict(lambda: defaultdict(list)), []
    async with open_engine() as engine:
        for size, moves in GAMES:
            whole = await self_played(engine, size, moves + 2 * _ROUNDS * _MOVES_A_ROUND, seed)
            games[size, moves] = replace(whole, moves=whole.moves[:moves]), whole.moves
    async with bot_api() as api:
        notes += [await through(api, name, games, times) for name in CHANNELS if name in channels]
    assert not api.violations, api.violations
    if COMMAND_LINE in channels:
        for game, (record, _) in games.items():
            on_the_command_line(record, times[COMMAND_LINE, game])
    print(table(times), "", *notes, *([check_calls(api.calls, spec)] if spec else []), sep="\n")


@click.command(help=__doc__)
@click.option("--seed", default=0, show_default=True, help="Of the games.")
@click.option("--only", type=click.Choice([*CHANNELS, COMMAND_LINE]), multiple=True, help="A channel.")
@click.option("--spec", type=EXISTING, help="The Bot API as JSON, to check every call's fields against.")
def main(seed, only, spec):
    asyncio.run(measure(seed, only or [*CHANNELS, COMMAND_LINE], spec))


if __name__ == "__main__":
    main()

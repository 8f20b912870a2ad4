"""A real `shoutan serve` behind the Bot API stand-in: start-up, the time from a message to its board, and memory."""

import asyncio
import json
import re
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import click
import numpy as np
import psutil

from benchmarks.common import EXISTING
from board.position import Position
from board.rules import Setup
from board.values import PASS, parse_vertex
from engine.launch import open_engine
from engine.levels.level import Level
from engine.levels.player import Player
from tests.support.process import Server
from tests.support.telegram import bot_api


async def timed(times, name, reply):
    start = time.perf_counter()
    sent = await reply
    times[name].append(1000 * (time.perf_counter() - start))
    return sent


async def play(api, player, size, level, moves, times):
    """Moves are typed and tapped in turn. The stand-in's own thinking is not timed."""
    ann, position = api.person(), Position.start(Setup.standard(size))
    board = await ann.say(f"/new {size} {level}")
    while position.number < moves and "Pass" in board.buttons:
        at = await player.move(position, Level.parse("8k"))
        if position.number % 4 or at is PASS:
            board = await timed(times, f"{size}x{size} {level}, typed move", ann.say(str(at)))
        else:
            board = await ann.tap(await ann.tap(board, "Place a stone"), str(at)[0])
            board = await timed(times, f"{size}x{size} {level}, tapped move", ann.tap(board, str(at)))
        position = position.play(at)
        if answer := re.search(r"I (?:play (\w+)|pass)", board.text):
            position = position.play(parse_vertex(answer[1] or "pass"))
        if position.number % 14 == 8 and "Pass" in board.buttons and level == "8k":
            for command in ("/hint", "/score", "/why", "/joseki", "what is a ko?"):
                await timed(times, f"{size}x{size} {command}", ann.say(command))
    for command in ("/board", "/sgf", "/games", "/undo"):
        await timed(times, command, ann.say(command))


async def measure(games, spec):
    times = defaultdict(list)
    async with bot_api() as api, open_engine(threads=1) as engine:
        with tempfile.TemporaryDirectory() as home:
            for name in ("start with a new database", "warm start", "warm start", "warm start"):
                start = time.perf_counter()
                async with Server(api, Path(home)):
                    await api.person().say("/new 19 white")
                    print(f"{name}, to the first board: {time.perf_counter() - start:.2f} s")
                    await asyncio.sleep(0.2)
            async with Server(api, Path(home)) as server:
                player = Player(engine, seed=0)
                for size, level, moves in [(19, "8k", 400), (9, "8k", 100)] * games + [(19, "5d", 60), (19, "max", 24)]:
                    await play(api, player, size, level, moves, times)
                print(f"memory: {psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f} MB")
    for name, spent in sorted(times.items()):
        print(f"{name}: median {np.median(spent):.0f} ms, p95 {np.percentile(spent, 95):.0f} ms ({len(spent)})")
    assert not api.violations, api.violations
    if spec:
        methods = json.loads(spec.read_text())["methods"]
        for method, sent in api.calls:
            fields = {field["name"]: field["required"] for field in methods[method].get("fields", ())}
            assert {name for name in fields if fields[name]} <= set(sent), method
            assert {name for name in sent if not name.startswith("attached")} <= fields.keys(), (method, sent)
        print(f"{len(api.calls)} calls of {len(dict(api.calls))} methods agree with the Bot API's description")


@click.command(help=__doc__)
@click.option("--games", default=3, show_default=True)
@click.option("--spec", type=EXISTING, help="The Bot API as JSON, to check every call's fields against.")
def main(games, spec):
    asyncio.run(measure(games, spec))


if __name__ == "__main__":
    main()

"""Saves this release's database in `tests/data`: `python -m tests.saved.make`.

Run it when a version is released, and never again for that version: the dump stands for what operators have.
"""

import asyncio
import json
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import cycle, product
from pathlib import Path

from board.puzzles.play import solution
from bot.kept import Posted
from bot.store.tables import inbox, jobs, metadata, posts
from tests.saved.support import DATA, Running, rows, until
from tests.support.games import BLUNDER
from tests.support.model import model_server, says
from tests.support.process import ROOT, run
from tests.support.telegram import ApiError, bot_api

# Black holds the left two columns and White the right, with a dead white stone at A4.
_COUNTED = "C1 D1 C2 D2 C3 D3 C4 D4 C5 D5 A2 A4 B4 E2 B5 E4 pass pass"
_CORNER = "(;SZ[19]AB[ar][br][cr][dr][ds]AW[aq][bq][cq][dq][eq][er][es][cp][ep]PL[B])"
_LONG = "(;SZ[19]KM[6.5]{})".format(
    "".join(f";{color}[{x}{y}]" for color, (x, y) in zip(cycle("BW"), product("cfilor", repeat=2)))
)


async def _games(bot, api):
    people = {"playing": api.person("Ann"), "over": api.person("小梅", "zh-hans")}
    await bot.say(people["playing"], "/new 9 white 5k japanese", "/resign", "/resign")
    await bot.say(people["playing"], "/new 13 10k handicap 2", "A1", "/hint", "/score", "/why", "N13")
    await bot.say(people["over"], "/new 9 black 10k", "A1", "J9", "/resign", "/resign")
    for name, topic, moves in (("waiting", None, ""), ("group", 7, "C3 D3 B2"), ("counting", None, _COUNTED)):
        group = api.group()
        black, white = (api.person(called, chat=group, topic=topic) for called in ("Bob O'Neil", "Eve"))
        people[name] = black
        await bot.say(black, "/new 5 black komi 0.5")
        if moves:
            await bot.tap(white, "/join", black.last)
            people[f"{name} white"] = white
            for person, move in zip(cycle((black, white)), moves.split()):
                black.last = await bot.say(person, f"/play {move}")
    await bot.tap(people["counting"], "/accept")
    people["counting white"].last = people["counting"].last
    await bot.post("/new 9 black 10k")
    await bot.post("A1")
    await bot.settled()
    return people


async def _studies(bot, api):
    people = {name: api.person(name.title()) for name in ("reviewer", "reader", "solver", "talker")}
    people["reviewer"].send_file(BLUNDER.encode(), "/review black")
    await bot.heard(people["reviewer"])
    await bot.say(people["reviewer"], "move 15")
    people["reader"].send_file(_CORNER.encode())
    await bot.heard(people["reader"])
    await bot.say(solver := people["solver"], "/puzzle")
    await bot.solve(solver)
    await bot.say(solver, "/puzzle")
    answer = str(solution((await bot.practice(solver)).open[-1].posed.puzzle, ())[0].at)
    await bot.tap(solver, next(data for label, data in solver.last.buttons.items() if label != answer))
    await bot.say(solver, "/puzzle", "/hint")
    await bot.say(people["talker"], "My daughter is called Mirabel.", *["lovely weather today"] * 9)
    return people


async def _dailies(bot, api):
    people = {"subscriber": api.person("Sue"), "club": api.person("Cal", chat=api.group())}
    await bot.say(people["subscriber"], "/daily 08:30 Europe/Paris")
    await bot.say(club := people["club"], f"/daily {datetime.now(UTC) + timedelta(seconds=65):%H:%M} UTC")
    club.last = await club.next(180)  # the real push, at the turn of the minute
    (row,) = await rows(bot.address, posts)
    await bot.tap(club, str(Posted.model_validate_json(row.body).posed.puzzle.answer))
    return people


async def _unfinished(bot, api):
    """An export of which one file has arrived, a move that waits behind it, and a review under way."""
    people = {"owed": api.person("Otto"), "pending": api.person("Pat")}
    await bot.say(people["owed"], "/new 9 black 10k")
    await bot.say(people["pending"], "/help")
    documents = []

    def refuse_the_second_file(method):
        documents.extend([method] * (method == "sendDocument"))
        if method == "sendDocument" and len(documents) > 1:
            raise ApiError(502, "Bad Gateway")

    async def stuck():
        return len(documents) > 1 and len(await bot.owed()) == 2

    api.hook = refuse_the_second_file
    people["owed"].post("/export")
    people["owed"].post("A1")
    await until(stuck)
    people["pending"].send_file(_LONG.encode())
    await until(bot.jobs)
    bot.kill()
    return people


def _described(person):
    last = {"chat": person.chat, "id": person.last.id, "topic": person.topic, "keyboard": person.last.keyboard}
    last["photo"] = bool(person.last.photo)
    return {"user": person.user, "chat": person.chat, "topic": person.topic, "last": last}


async def _fill(home, address):
    async with bot_api() as api, model_server() as model:
        model.usual = says("How nice.")
        async with Running(api, home, address, SHOUTAN_MODEL="m", OPENAI_BASE_URL=model.url) as bot:
            people = {}
            for scene in (_games, _studies, _dailies, _unfinished):
                people |= await scene(bot, api)
    assert {row.replies is None for row in await rows(address, inbox) if row.message} == {True, False}
    assert await rows(address, jobs)
    run(home, "prompts", "pin", "evaluator", "v1", SHOUTAN_DATABASE_URL=address).check_returncode()
    if empty := [table.name for table in metadata.sorted_tables if not await rows(address, table)]:
        print(f"These tables are empty, so no migration is held to their rows: {', '.join(empty)}.")
    return {name: _described(person) for name, person in people.items()}


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    with tempfile.TemporaryDirectory() as home:
        file = Path(home, "shoutan.sqlite3")
        people = asyncio.run(_fill(Path(home), f"sqlite:///{file}"))
        with closing(sqlite3.connect(file)) as connection:
            statements = list(connection.iterdump())
    (dump := DATA / f"{version}.sql").write_text("\n".join(statements) + "\n", "utf-8")
    lines = (f"  {json.dumps(name)}: {json.dumps(one, ensure_ascii=False)}" for name, one in people.items())
    dump.with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    print(f"Saved {dump.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()

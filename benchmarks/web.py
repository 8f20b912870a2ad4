"""A real `shoutan serve` and Chromium: the page's weight, tap to stone, and tap to the bot's stone."""

import asyncio
import re
import tempfile
import time
from pathlib import Path

import click
import numpy as np

from benchmarks.common import program
from board.position import Position
from board.rules import Setup
from board.values import PASS, parse_vertex
from engine.launch import open_engine
from engine.levels.level import Level
from engine.levels.player import Player
from tests.support.telegram import bot_api
from tests.web.support import DESKTOP, PHONE, Site, Visit, chromium

_THINKING = 0.25  # seconds before each tap, as a very quick player takes

# The page paints in its click handler, so a listener on the window runs when the stone is on the canvas.
_STOPWATCH = """() => {
    let tapped = 0;
    window.times = {};
    const note = (name) => { times[name] = performance.now() - tapped; };
    addEventListener("click", (event) => {
        tapped = event.timeStamp;
        times = {};
        note("tap to stone drawn");
        requestAnimationFrame(() => note("tap to the start of the frame that shows it"));
    });
    new MutationObserver(() => {
        if (document.getElementById("readout").textContent === window.shown) return;
        window.shown = document.getElementById("readout").textContent;
        note("tap to the bot's stone drawn");
    }).observe(document.getElementById("readout"), { subtree: true, childList: true });
}"""
_WEIGHT = """() => {
    const files = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
    const own = files.filter((file) => !file.name.includes("/api/")).reverse();
    const distinct = [...new Map(own.map((file) => [file.name.split("#")[0], file])).values()];
    const sum = (field) => distinct.reduce((total, file) => total + file[field], 0);
    return [distinct.length, sum("encodedBodySize"), sum("decodedBodySize")];
}"""


async def play(visit, player, size, moves):
    """The stand-in's own thinking is not timed."""
    await visit.new_game(size, "black 8k")
    position, laps = Position.start(Setup.standard(size)), []
    while position.number < moves and await visit.button("Pass").count():
        await asyncio.sleep(_THINKING)
        if (at := await player.move(position, Level.parse("8k"))) is PASS:
            break
        if visit.touch:
            await visit.point_at(str(at))
            await asyncio.sleep(_THINKING)
        async with visit.answered():
            await visit.point_at(str(at))
        laps.append(await visit.page.evaluate("new Promise((done) => requestAnimationFrame(() => done(times)))"))
        if not (answer := re.search(r"I (?:play (\w+)|pass)", await visit.last.inner_text())):
            break
        position = position.play(at).play(parse_vertex(answer[1] or "pass"))
    return laps


async def measure(moves):
    async with bot_api() as api, open_engine(threads=1) as engine, chromium(program("chromium")) as browser:
        with tempfile.TemporaryDirectory() as home:
            start = time.perf_counter()
            async with Site(api, Path(home), TELEGRAM_BOT_TOKEN="") as site:
                print(f"start with a new database, to /healthz: {time.perf_counter() - start:.2f} s")
                player = Player(engine, seed=0)
                for name, screen, size in (("desktop", DESKTOP, 9), ("desktop", DESKTOP, 19), ("phone", PHONE, 19)):
                    visit, laps = await Visit.open(browser, site.url, screen), []
                    await visit.page.evaluate(_STOPWATCH)
                    while len(laps) < moves:
                        laps += await play(visit, player, size, 2 * (moves - len(laps)))
                    for what in laps[-1]:
                        median, p95, most = np.percentile([lap[what] for lap in laps], (50, 95, 100))
                        figures = f"median {median:.1f} ms, p95 {p95:.1f} ms, most {most:.1f} ms"
                        print(f"{name} {size}x{size}, {what}: {figures} ({len(laps)})")
                    count, sent, whole = await visit.page.evaluate(_WEIGHT)
                    await visit.page.context.close()
    print(f"page: {count} files, {sent / 1000:.0f} KB sent, {whole / 1000:.0f} KB unpacked")


@click.command(help=__doc__)
@click.option("--moves", default=60, show_default=True, help="Taps to time on each screen and board.")
def main(moves):
    asyncio.run(measure(moves))


if __name__ == "__main__":
    main()

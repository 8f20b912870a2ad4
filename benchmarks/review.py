"""`shoutan review`: its quality against a far stronger network, and its speed, each beside KataGo at 25 visits."""

import asyncio
import json
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import click
import numpy as np
import psutil

from benchmarks.common import EXISTING, SHOUTAN, sgf_files
from benchmarks.speed import katago
from board.records.write import write_sgf
from tests.support.process import Server
from tests.support.telegram import bot_api
from tools.games import record, rows


def review(records):
    with tempfile.TemporaryDirectory() as folder:
        command, start = [*SHOUTAN, "review", "--json", *sgf_files(records, folder)], time.perf_counter()
        lines = subprocess.check_output(command).splitlines()
    return time.perf_counter() - start, list(map(json.loads, lines))


def losses(leads):
    return -np.diff(leads) * np.resize([1, -1], len(leads) - 1)


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.argument("reference", type=EXISTING)
@click.option("--peer/--no-peer", default=True, help="Whether to run KataGo.")
def quality(reference, peer):
    """What the five moves ranked worst really cost, as a share of what the reference's own worst five cost."""
    games = rows(reference)
    records, truths = [record(game) for game in games], [losses(game["lead"]) for game in games]

    def share(name, ranked):
        pairs = [
            (true[np.argsort(own)[-5:]].sum(), np.sort(true)[-5:].sum())
            for own, true in zip(ranked, truths, strict=True)
        ]
        found, best = np.array(pairs).T
        print(
            f"{name}: {found.sum() / best.sum():.3f} in all, {np.mean(found / best):.3f} as a mean of games", flush=True
        )

    reviews = review(records)[1]
    share("Shoutan", [one["losses"] for one in reviews])
    blamed = [
        true[key["number"] - 1]
        for one, true in zip(reviews, truths, strict=True)
        for key in one["key_moves"]
        if key["loss"] >= 4
    ]
    print(f"{sum(cost < 1 for cost in blamed)} of {len(blamed)} key moves blamed for 4 points cost under 1", flush=True)
    if peer:
        share("KataGo", [losses([lead for lead, _ in game]) for game in katago(records, 25)[1]])


@main.command()
@click.argument("ranked", type=EXISTING)
@click.option("--games", default=3, show_default=True)
def speed(ranked, games):
    """As whole processes, and from a file sent to a running bot through the Bot API stand-in."""
    records = sorted((record(row) for row in rows(ranked)), key=lambda game: -len(game.moves))
    usual = [replace(game, moves=game.moves[:200]) for game in records[600 : 600 + 2 * games]]
    review([replace(usual[0], moves=usual[0].moves[:9])])  # a first start compiles
    for game in usual[:games]:
        ours, theirs = review([game])[0], katago([game], 25)[0]
        print(f"200 moves: Shoutan {ours:.1f} s, KataGo {theirs:.1f} s, {theirs / ours:.1f}x", flush=True)
    print(f"{len(records[0].moves)} moves: Shoutan {review(records[:1])[0]:.1f} s")
    asyncio.run(in_chat([*usual[games:], records[1]]))


async def in_chat(records):
    with tempfile.TemporaryDirectory() as home:
        async with bot_api() as api, Server(api, Path(home)) as server:
            await (ann := api.person()).say("/help")
            for game in records:
                start = time.perf_counter()
                ann.send_file(write_sgf(game), "/review black")
                while not (sent := await ann.next()).photo:
                    pass
                graph, page = time.perf_counter() - start, sent if sent.buttons else await ann.until("Key moves ›")
                print(
                    f"in chat, {len(game.moves)} moves: graph {graph:.2f} s, whole {time.perf_counter() - start:.2f} s"
                )
            page = await ann.tap(page, "Key moves ›")
            for label in ("Next ›", "Show the line", "Summary"):
                start, page = time.perf_counter(), await ann.tap(page, label)
                print(f"{label}: {time.perf_counter() - start:.2f} s")
            for text in ("move 87", "/rank", "/progress"):
                start, _ = time.perf_counter(), await ann.say(text)
                print(f"{text}: {time.perf_counter() - start:.2f} s")
            print(f"memory: {psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    main()

"""`shoutan analyze` beside KataGo's analysis engine: the same network, games, visits and cores, as whole processes."""

import json
import os
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from benchmarks.common import EXISTING, SHOUTAN, network_file, program, sgf_files
from engine.embedded.fast_trunk import FastTrunk
from engine.embedded.features import features
from engine.embedded.network import Network, float_network
from engine.embedded.weights import read_weights
from tools.games import record, rows

CORES = os.cpu_count()


def shoutan(records, visits):
    """Seconds, and for each game a list of (Black's lead, best move)."""
    with tempfile.TemporaryDirectory() as folder:
        command = [*SHOUTAN, "analyze", "--json", "--visits", str(visits), *sgf_files(records, folder)]
        start = time.perf_counter()
        lines = subprocess.check_output(command).splitlines()
        seconds = time.perf_counter() - start
    return seconds, [[(one["lead"], one["best"]) for one in json.loads(line)["positions"]] for line in lines]


def katago(records, visits, threads=2 * CORES):
    """The same from KataGo, with its cache on and `threads` positions at once."""
    queries = [
        {
            "id": str(number),
            "boardXSize": game.setup.size,
            "boardYSize": game.setup.size,
            "rules": game.setup.rules,
            "komi": game.setup.komi,
            "moves": [[move.color.letter, str(move.at)] for move in game.moves],
            "analyzeTurns": list(range(len(game.moves) + 1)),
            "maxVisits": visits,
            "includePolicy": visits == 1,
        }
        for number, game in enumerate(records)
    ]
    settings = (
        f"numAnalysisThreads = {threads}\nnumSearchThreadsPerAnalysisThread = 1\nnumEigenThreadsPerModel = {CORES}\n"
        "nnMaxBatchSize = 8\nnnCacheSizePowerOfTwo = 18\nreportAnalysisWinratesAs = BLACK\nwideRootNoise = 0\n"
        f"ignorePreRootHistory = false\nmaxBoardXSizeForNNBuffer = {records[0].setup.size}\n"
        f"maxBoardYSizeForNNBuffer = {records[0].setup.size}\nrequireMaxBoardSize = true\n"
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "analysis.cfg").write_text(settings)
        command = [program("katago"), "analysis", "-model", network_file(), "-config", "analysis.cfg"]
        start = time.perf_counter()
        text = "".join(json.dumps(query) + "\n" for query in queries)
        lines = subprocess.check_output(command, input=text, text=True, cwd=folder, stderr=subprocess.DEVNULL)
        seconds = time.perf_counter() - start
    found = [[None] * (len(game.moves) + 1) for game in records]
    for reply in map(json.loads, lines.splitlines()):
        best = reply["moveInfos"][0]["move"] if reply["moveInfos"] else None
        found[int(reply["id"])][reply["turnNumber"]] = reply["rootInfo"]["scoreLead"], best
    return seconds, found


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.argument("data", type=EXISTING)
@click.option("--katago-threads", default=2 * CORES, show_default=True, help="Positions that it searches at once.")
def table(data, katago_threads):
    """The side-by-side table. DATA is the folder with ranked.jsonl.gz and endings.jsonl."""
    large = [record(row) for row in rows(data / "ranked.jsonl.gz") if len(row["moves"].split()) >= 200]
    large = [replace(game, moves=game.moves[:200]) for game in large[:4]]
    small = [record(row) for row in rows(data / "endings.jsonl") if row["size"] == 9 and row.get("handicap") == 0]
    short = [replace(large[0], moves=large[0].moves[:40])]
    shoutan(short, 1)  # a first start compiles
    print("| Board | Visits | Positions | Shoutan | KataGo | Ratio |\n|---|---|---|---|---|---|")
    for games, visits in ((large, 1), (large[:1], 8), (large[1:3], 8), (short, 100), (small, 8), (small[:1], 100)):
        ours, theirs = shoutan(games, visits)[0], katago(games, visits, katago_threads)[0]
        size, count = games[0].setup.size, sum(len(game.moves) + 1 for game in games)
        print(
            f"| {size}x{size} | {visits} | {count} | {ours:.1f} s | {theirs:.1f} s | {theirs / ours:.1f}x |", flush=True
        )


@main.command()
@click.argument("reference", type=EXISTING)
@click.option("--visits", default=8, show_default=True)
def quality(reference, visits):
    """The fast path against float, and both engines against a far stronger network's verdicts."""
    games = rows(reference)
    records = [record(game) for game in games]
    weights = read_weights(network_file())
    seen = [features(position) for game in records for position in game.positions()[::2]]
    slow = float_network(weights)
    fast, exact = ([net.evaluate([one])[0] for one in seen] for net in (Network(FastTrunk(weights), slow.heads), slow))
    same = np.mean([a.policy.argmax() == b.policy.argmax() for a, b in zip(fast, exact, strict=True)])
    error = np.mean([abs(a.lead - b.lead) for a, b in zip(fast, exact, strict=True)])
    print(f"against float, {len(seen)} positions: same top move {same:.1%}, mean lead error {error:.3f}")
    leads, tops = np.concatenate([game["lead"] for game in games]), [top for game in games for top in game["top"]]
    for run in (shoutan, katago):
        seconds, found = run(records, visits)
        print(f"{run.__name__}: {len(leads)} positions in {seconds:.1f} s")
        lead, best = zip(*(one for game in found for one in game), strict=True)
        first, three = (np.mean([move in top[:n] for move, top in zip(best, tops, strict=True)]) for n in (1, 3))
        error = np.abs(lead - leads).mean()
        print(f"{run.__name__}: lead error {error:.3f}, best move is its first {first:.1%}, in its three {three:.1%}")


if __name__ == "__main__":
    main()

"""Dead stones and results from `shoutan score`, against those that the players agreed on."""

import json
import subprocess
import tempfile
import time
from pathlib import Path

import click

from benchmarks.common import SHOUTAN, sgf_files
from tools.games import point, record, rows


@click.command(help=__doc__)
@click.argument("endings", type=click.Path(exists=True, path_type=Path))
def main(endings):
    games = rows(endings)
    with tempfile.TemporaryDirectory() as folder:
        files = sgf_files(map(record, games), folder)
        start = time.perf_counter()
        lines = subprocess.check_output([*SHOUTAN, "score", "--json", *files]).splitlines()
        seconds = time.perf_counter() - start
    stones, results = [], []
    for game, answer in zip(games, map(json.loads, lines), strict=True):
        dead, either = ({str(point(text, game["size"])) for text in game[key]} for key in ("dead", "either"))
        wrong = (dead ^ set(answer["dead"])) - either
        stones.append(not wrong)
        if game["result"]:
            results.append(answer["result"] == game["result"])
        if wrong or game["result"] not in (None, answer["result"]):
            print(f"{game['id']}: stones {sorted(wrong)}, result {answer['result']} for {game['result']}")
    print(f"every dead stone right: {sum(stones)} of {len(stones)}")
    print(f"exact result: {sum(results)} of {len(results)}")
    print(f"{seconds:.1f} s in all")


if __name__ == "__main__":
    main()

"""`shoutan show` on files as servers wrote them, against their `expected.jsonl`."""

import json
import subprocess

import click

from benchmarks.common import EXISTING, SHOUTAN
from tools.games import rows


@click.command(help=__doc__)
@click.argument("folder", type=EXISTING)
def main(folder):
    expected = rows(folder / "expected.jsonl")
    shown = subprocess.run(
        [*SHOUTAN, "show", "--json", *(folder / row["file"] for row in expected)], capture_output=True
    )
    right = 0
    for row, found in zip(expected, map(json.loads, shown.stdout.splitlines()), strict=True):
        keys = row.keys() & {"size", "moves", "handicap", "komi", "black", "white", "games"}
        if wrong := {key: (found.get(key), row[key]) for key in keys if found.get(key) != row[key]}:
            print(row["file"], found.get("error") or wrong)
        right += not wrong
    print(f"{right} of {len(expected)} read right")


if __name__ == "__main__":
    main()

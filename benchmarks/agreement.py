"""The rules against GNU Go over random games, and the network's raw outputs against KataGo's."""

import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import click
import numpy as np

from benchmarks.common import network_file, program
from engine.embedded.network import float_network
from engine.embedded.weights import read_weights
from tests.support.oracles import GNUGO_RULES, random_game_against_gnugo, raw_outputs_against_katago
from tests.support.programs import gtp, katago_gtp


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.option("--games", default=1000)
def rules(games):
    for ruleset, flags in GNUGO_RULES.items():
        with gtp(program("gnugo"), "--mode", "gtp", *flags) as ask:
            each = range(games // len(GNUGO_RULES))
            moves, bans = np.sum([random_game_against_gnugo(ask, ruleset, Random(f"{ruleset}{i}")) for i in each], 0)
        print(f"{ruleset}: {len(each)} games, {moves} moves, {bans} bans by ko or superko, no disagreement")


@main.command()
@click.option("--games", default=35)
def network(games):
    path = network_file()
    with tempfile.TemporaryDirectory() as folder, katago_gtp(program("katago"), path, Path(folder)) as ask:
        found = list(raw_outputs_against_katago(ask, float_network(read_weights(path)), Random(1), games, 15))
    print(len(found), "positions:", dict(sorted(Counter(tag for row in found for tag in row[3]).items())))
    for i, (name, limit) in enumerate((("policy", 0.001), ("lead", 0.05), ("ownership", 0.001))):
        errors = np.array([row[i] for row in found])
        print(f"{name}: worst error {errors.max():.6f}; {(errors > limit).sum()} beyond {limit}")


if __name__ == "__main__":
    main()

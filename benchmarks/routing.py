"""`shoutan route` on labelled messages, and the time that a message takes."""

import json
import subprocess
import time

import click
import numpy as np

from agents.router import Message, route
from benchmarks.common import EXISTING, SHOUTAN
from tools.fit_router import examples

CHANGES = {"move", "pass", "undo", "resign", "new_game"}


@click.command(help=__doc__)
@click.argument("messages", type=EXISTING)
@click.option("--errors", is_flag=True, help="List them. Not for the test set, which is spoilt by being looked at.")
def main(messages, errors):
    labels, texts = zip(*(line.split("\t") for line in messages.read_text("utf-8").splitlines()[1:]), strict=True)
    output = subprocess.check_output([*SHOUTAN, "route", "--json"], input="\n".join(texts), encoding="utf-8")
    found = list(map(json.loads, output.splitlines()))
    right = np.array([one["intent"] == label for one, label in zip(found, labels, strict=True)])
    unsure = np.array([one["unsure"] for one in found])
    changing = np.array([one["intent"] in CHANGES for one in found])
    seen = {text.lower() for _, text in examples()}
    fresh = np.array([text.lower() not in seen for text in texts])
    wrong = ~right & ~unsure
    print(f"right: {right.sum()} of {len(right)} ({right.mean():.1%})")
    print(f"of the {fresh.sum()} that are not also examples: {right[fresh].mean():.1%}")
    print(f"asked: {unsure.sum()}; wrong without asking: {wrong.sum()}, changing a game: {(wrong & changing).sum()}")
    times = []
    for text in texts * 2:
        start = time.perf_counter()
        route(Message(text=text))
        times.append(1000 * (time.perf_counter() - start))
    print(f"median {np.median(times[len(texts) :]):.2f} ms, worst {max(times[len(texts) :]):.2f} ms")
    for label, text, one, fine in zip(labels, texts, found, right, strict=True):
        if errors and not fine:
            print(f"{label} as {one['intent']}{'?' * one['unsure']}: {text}")


if __name__ == "__main__":
    main()

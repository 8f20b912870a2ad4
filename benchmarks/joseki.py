"""The size of the joseki book, and how far it follows the professional games left out of its making.

A corner is contested if both colours have played there. It is covered if it has a name and the book follows its first
six moves, or all of them if it has fewer.
"""

import math
from pathlib import Path

import click

from board.joseki.book import corners
from board.joseki.division import CORE, PLACES, turned
from board.joseki.library import Entry, Library
from board.joseki.notation import position_key, read
from board.values import PASS
from tools.joseki_games import professional_games

MOVES = 6


def reachable(library, games):
    """Whether each position is the end of a line, using only moves seen in at least this many games."""
    ends, waiting = {}, [""]
    while waiting:
        if (key := waiting.pop()) not in ends:
            entries = [entry for entry in map(Entry.parse, library.positions[key].split()) if entry.games >= games]
            ends[key] = not entries
            waiting += [position_key(read(f"{key} {entry.word}")) for entry in entries]
    return ends


def boxed(game, place):
    """Every move of the game in the corner's 6x6 points, however late."""
    stones = [(color, turned(at, place, game.setup.size)) for color, at in game.moves if at is not PASS]
    return [stone for stone in stones if max(stone[1]) < CORE]


def is_contested(stones):
    return len({color for color, _ in stones}) == 2


def report(title, library, sequences):
    contested = [stones for stones in sequences if is_contested(stones)]
    long = [stones for stones in contested if len(stones) >= MOVES]
    print(title)
    for label, chosen, general in (
        ("all contested corners", contested, 0),
        ("with six moves or more", long, 0),
        ("all, with a name for more than the first stone", contested, 1),
    ):
        starts = [stones[:MOVES] for stones in chosen]
        covered = sum(library.followed(start) == len(start) and bool(library.names(start, general)) for start in starts)
        share = covered / len(chosen)
        error = 1.96 * math.sqrt(share * (1 - share) / len(chosen))
        print(f"  {label}: {covered} of {len(chosen)}, {share:.1%} ± {error:.1%}")


@click.command(help=__doc__)
@click.argument("games", type=click.Path(exists=True, path_type=Path))
def main(games):
    library, held_out = Library.load(), professional_games(games, held_out=True)
    print(f"{len(set(library.patterns.values()))} named patterns")
    for label, least in ("in all", 0), ("from professional games", 1), ("with every move in two games or more", 2):
        ends = reachable(library, least)
        print(f"{sum(ends.values())} lines and {len(ends) - 1} positions {label}")
    divided = [
        [(color, turned(at, corner.place, game.setup.size)) for color, at in corner.moves]
        for game in held_out
        for corner in corners(game.positions()[-1])
    ]
    print(f"{len(held_out)} held-out games, {len(divided)} corners")
    report("As the bot divides the moves:", library, divided)
    boxes = [boxed(game, place) for game in held_out for place in PLACES]
    report("Taking every move in each 6x6 corner, to the end of the game:", library, boxes)
    late = sum(is_contested(box) and not is_contested(own) for box, own in zip(boxes, divided, strict=True))
    print(f"{late} corners are contested only by moves that the bot leaves to the middle game")


if __name__ == "__main__":
    main()

"""Build the joseki book from the professional games in GAMES, keeping the engine's evaluations in WORK.

Its moves come from the games, from the model-written lines in `joseki_lines.txt`, and from the engine's own
alternatives in the first six moves. The engine checks them all. A quarter of the games is never looked at.
"""

import asyncio
import heapq
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import click

from board.joseki.division import Division, Place, turned
from board.joseki.library import Entry, Library
from board.joseki.notation import Stone, last_word, order_key, position_key, read
from board.position import Position
from board.records.record import Record
from board.rules import Rules, Setup
from board.values import BLACK, Color, Move, Point
from engine.launch import open_engine
from tools.joseki_games import professional_games
from tools.joseki_judge import Judge

LINES = Path(__file__).with_name("joseki_lines.txt")

_EARLY = 6  # moves of a corner; a later move must occur in two games
_LONGEST = 30
_MISTAKE = 2.0  # points lost
_OBVIOUS = 0.25  # a move with this much of the policy is one that the engine would play itself
_LIKELY = 0.05  # is enough for a proposed sixth move, on which nothing is built
_TRIES = 3  # boards on which a move may prove itself, as ladders and neighbours differ
_PROPOSAL_LOSS = 1.0  # a move that only the engine vouches for is held to more
_PROPOSAL_SHARE = 0.02  # of the policy within the corner
_TENUKI = 0.25  # roughly how often a corner's next move is by whoever played there last
# The other three corners for the written lines. A ladder from the lower left meets a different colour in each.
_BACKDROPS = "Q16 d16 q4", "q16 D16 q4", "q16 d16 Q4"


class Sighting(NamedTuple):
    """A corner's moves, and the whole board just before the last of them."""

    stones: tuple[Stone, ...]
    place: Place
    before: Position
    prompt: bool

    @property
    def at(self) -> Point:
        return turned(self.stones[-1][1], self.place, self.before.size)

    @property
    def key(self) -> tuple[str, str]:
        return position_key(self.stones[:-1]), last_word(self.stones)


@dataclass
class Draft:
    entries: dict[str, dict[str, Entry]] = field(default_factory=lambda: {"": {}})  # by position and word
    examples: dict[str, Sighting] = field(default_factory=dict)  # a board for each position
    games: dict[str, int] = field(default_factory=lambda: defaultdict(int))  # that reached each position

    def has(self, sighting: Sighting) -> bool:
        position, word = sighting.key
        return word in self.entries.get(position, ())

    def add(self, sighting: Sighting, games: int, prompt: bool) -> None:
        (position, word), reached = sighting.key, position_key(sighting.stones)
        self.entries[position][word] = Entry(word, games, prompt)
        self.entries.setdefault(reached, {})
        self.examples.setdefault(reached, sighting)
        self.games[reached] += games

    def positions(self) -> dict[str, str]:
        """Among equally common moves the order of adding stands: written lines, then the engine's likeliest."""
        return {
            position: " ".join(map(str, sorted(entries.values(), key=lambda entry: -entry.games)))
            for position, entries in self.entries.items()
        }


def sightings(game: Record) -> Iterator[Sighting]:
    positions = game.positions()
    division = Division(positions[0])
    for before, move in zip(positions, game.moves, strict=False):
        if (home := division.add(move)) and len(home.stones) <= _LONGEST and not before.refusal(move):
            yield Sighting(tuple(home.stones), home.place, before, before.number in home.numbers[-2:-1])


def written_lines() -> list[tuple[str | None, list[Stone]]]:
    """Each line's moves, with the catalogue key of the pattern that they make, if they have one."""
    found = []
    for line in LINES.read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            name, _, moves = line.rpartition(":")
            found.append((f"joseki-{name}" if name else None, read(moves)))
    return found


def staged(stones: list[Stone], backdrop: str) -> Sighting:
    """The line in the lower left corner of an otherwise quiet board."""
    position = Position.start(Setup.standard(19, Rules.JAPANESE))
    for color, at in read(backdrop, BLACK) + stones[:-1]:
        position = position.with_turn(color).play(at)
    prompt = len(stones) > 2 and stones[-2][0] is not stones[-1][0]
    return Sighting(tuple(stones), "lower-left", position.with_turn(stones[-1][0]), prompt)


async def first_sound(judge: Judge, seen: list[Sighting]) -> Sighting | None:
    for sighting in seen[:_TRIES]:
        if await judge.accepts(sighting.before, sighting.at, _MISTAKE, _OBVIOUS):
            return sighting
    return None


async def add_games(draft: Draft, judge: Judge, games: list[Record]) -> None:
    by_move: dict[tuple[str, str], list[Sighting]] = defaultdict(list)
    for game in games:
        for sighting in sightings(game):
            by_move[sighting.key].append(sighting)
    refused = 0
    for (position, _), seen in sorted(by_move.items(), key=lambda item: len(item[1][0].stones)):
        if position in draft.entries and (len(seen) > 1 or len(seen[0].stones) <= _EARLY):
            if sound := await first_sound(judge, seen):
                draft.add(sound, len(seen), 2 * sum(each.prompt for each in seen) > len(seen))
            else:
                refused += 1
    click.echo(f"{len(games)} games: {len(draft.examples)} positions; the engine refused {refused} moves", err=True)


async def add_written(draft: Draft, judge: Judge) -> dict[str, str]:
    """Returns the named patterns whose every move is in the book."""
    patterns = {}
    for name, stones in written_lines():
        for count in range(1, len(stones) + 1):
            seen = [staged(stones[:count], backdrop) for backdrop in _BACKDROPS]
            if draft.has(seen[0]):
                continue
            if not (sound := await first_sound(judge, seen)):
                click.echo(f"The engine refused move {count} of {name or order_key(stones)}", err=True)
                break
            draft.add(sound, 0, sound.prompt)
        else:
            if name:
                patterns[order_key(stones)] = name
    return patterns


async def proposals(judge: Judge, example: Sighting, color: Color) -> list[tuple[float, Sighting]]:
    """The engine's moves in the example's corner, each with its share of the policy there."""
    position = example.before.play(example.at).with_turn(color)
    division, policy = Division.of(position), (await judge.impression(position)).policy
    found = []
    for rank, (text, chance) in enumerate(policy.items()):
        move = Move(color, at := Point.parse(text))
        if chance and (home := division.home(move)) and home.place == example.place and not position.refusal(move):
            stones = (*example.stones, (color, home.turned(at)))
            prompt = rank == 0 and color is not example.stones[-1][0]
            found.append((chance, Sighting(stones, example.place, position, prompt)))
    total = sum(chance for chance, _ in found)
    return [(chance / total, sighting) for chance, sighting in found if chance >= _PROPOSAL_SHARE * total]


async def add_proposals(draft: Draft, judge: Judge, evaluations: int) -> None:
    """Spend the remaining evaluations on the early moves that games are likeliest to reach."""
    # A task with a colour asks for that colour's moves after the sighting; one without checks the sighting's move.
    tasks: list[tuple[float, int, Sighting, Color | None]] = []
    order = itertools.count()

    def open_up(sighting: Sighting, weight: float) -> None:
        if len(sighting.stones) < _EARLY:
            last = sighting.stones[-1][0]
            heapq.heappush(tasks, (-weight * (1 - _TENUKI), next(order), sighting, last.other))
            heapq.heappush(tasks, (-weight * _TENUKI, next(order), sighting, last))

    for position, example in draft.examples.items():
        open_up(example, max(draft.games[position], 0.5))
    while tasks and judge.evaluations < evaluations:
        urgency, _, sighting, color = heapq.heappop(tasks)
        if color:
            for share, proposal in await proposals(judge, sighting, color):
                # A sixth move that needs no further evaluation is taken at once.
                free = len(proposal.stones) == _EARLY and await judge.likes(proposal.before, proposal.at, _LIKELY)
                heapq.heappush(tasks, (-math.inf if free else urgency * share, next(order), proposal, None))
            continue
        trusted = _LIKELY if len(sighting.stones) == _EARLY else _OBVIOUS
        if not draft.has(sighting) and await judge.accepts(sighting.before, sighting.at, _PROPOSAL_LOSS, trusted):
            if position_key(sighting.stones) not in draft.entries:
                # That no game has the move makes it rarer than its policy suggests.
                open_up(sighting, min(-urgency, 1.0))
            draft.add(sighting, 0, sighting.prompt)


async def build(games: list[Record], work: Path, evaluations: int) -> Library:
    async with open_engine(threads=1) as engine:
        draft, judge = Draft(), Judge(engine, work / "impressions.json")
        try:
            await add_games(draft, judge, games)
            patterns = await add_written(draft, judge)
            click.echo(f"Written lines: {len(draft.examples)} positions, {judge.evaluations} evaluations", err=True)
            await add_proposals(draft, judge, evaluations)
            click.echo(f"Proposals: {len(draft.examples)} positions, {judge.evaluations} evaluations", err=True)
        finally:
            judge.save()
    return Library(patterns, draft.positions())


@click.command(help=__doc__)
@click.argument("games", type=click.Path(exists=True, path_type=Path))
@click.argument("work", type=click.Path(path_type=Path))
@click.option("--evaluations", default=7000, show_default=True, help="Proposals stop at this total.")
def main(games: Path, work: Path, evaluations: int) -> None:
    work.mkdir(parents=True, exist_ok=True)
    asyncio.run(build(professional_games(games, held_out=False), work, evaluations)).save()


if __name__ == "__main__":
    main()

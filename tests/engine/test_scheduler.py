import asyncio
import threading
from dataclasses import replace

import pytest

from board.position import Position
from board.rules import Rules, Setup
from engine.embedded.features import features
from engine.embedded.network import best_network
from engine.embedded.scheduler import EmbeddedEngine
from engine.errors import EngineError
from engine.interface import Priority
from tests.support.boards import after, played


class Watched:
    """The real network, with a record of its batches and a gate before it."""

    def __init__(self, network):
        self.network, self.batches, self.broken = network, [], False
        self.gate, self.entered = threading.Event(), threading.Event()
        self.gate.set()

    def evaluate(self, batch):
        self.entered.set()
        self.gate.wait()
        if self.broken:
            raise MemoryError("out of memory")
        self.batches.append([one.key() for one in batch])
        return self.network.evaluate(batch)

    @property
    def keys(self):
        return [key for batch in self.batches for key in batch]


@pytest.fixture(scope="module")
def network(weights):
    return best_network(weights)


@pytest.fixture
async def watched(network):
    watched = Watched(network)
    watched.engine = EmbeddedEngine(watched, threads=1, cached=200)
    yield watched
    watched.gate.set()
    await watched.engine.close()


async def queue_behind_a_busy_worker(watched, *questions):
    watched.gate.clear()
    first = asyncio.create_task(watched.engine.analyze(played("A1")))
    await asyncio.to_thread(watched.entered.wait)
    tasks = [asyncio.create_task(watched.engine.analyze(*question)) for question in questions]
    await asyncio.sleep(0.01)
    return [first, *tasks]


async def test_chats_share_batches_and_a_live_move_goes_first(watched):
    background = [(played(f"B{row}"), 1, Priority.BACKGROUND) for row in range(1, 9)]
    tasks = await queue_behind_a_busy_worker(watched, *background, (played("E5"), 1, Priority.LIVE))
    watched.gate.set()
    await asyncio.gather(*tasks)
    assert watched.batches[1] == [features(played("E5")).key()]
    assert len(watched.batches[2]) == 8


async def test_cancelled_work_is_not_done(watched):
    first, unwanted = await queue_behind_a_busy_worker(watched, (played("E5"), 100))
    unwanted.cancel()
    await asyncio.sleep(0.01)
    watched.gate.set()
    await first
    await watched.engine.analyze(played("C3"), 1, Priority.BACKGROUND)
    assert len(watched.keys) == 2


async def test_a_position_is_paid_for_once(watched):
    await asyncio.gather(*(watched.engine.analyze(played("E5"), visits) for visits in (30, 30, 10)))
    await watched.engine.analyze(played("E5"), 30)
    assert len(watched.keys) == len(set(watched.keys)) <= 30


async def test_the_cache_is_bounded(watched):
    for position, visits in ((played("E5"), 1), (played("C3"), 400), (played("E5"), 1)):
        await watched.engine.analyze(position, visits)
    assert watched.keys.count(features(played("E5")).key()) == 2


def test_the_cache_key_changes_with_everything_that_changes_the_answer():
    setup = Setup(9)
    setups = [
        setup,
        replace(setup, komi=6.5),
        replace(setup, handicap=2),
        *(replace(setup, rules=r) for r in (Rules.AGA, Rules.JAPANESE)),
    ]
    positions = [after(Position.start(one), "C3 G7 C7 G3") for one in setups]
    positions += [played("C7 G3 C3 G7"), positions[0].with_turn(positions[0].to_play.other), played("C3 G7 C7 G3", 10)]
    assert len({features(position).key() for position in positions}) == len(positions)


async def test_a_search_gives_the_same_result_on_one_thread_or_several(watched, engine):
    position = played("E5 C4 G3")
    one, other = await watched.engine.analyze(position, 60), await engine.analyze(position, 60)
    assert [(c.at, c.visits) for c in one.candidates] == [(c.at, c.visits) for c in other.candidates]


async def test_a_failure_reaches_its_caller_and_the_engine_goes_on(watched):
    watched.broken = True
    with pytest.raises(EngineError, match="out of memory"):
        await watched.engine.analyze(played("E5"))
    watched.broken = False
    assert (await watched.engine.analyze(played("E5"))).candidates

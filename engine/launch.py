"""Starts the engine that the operator chose."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from engine.download import default_network
from engine.interface import Engine

_MOST_THREADS = 8  # beyond this the search, which holds the interpreter lock, is the limit


@asynccontextmanager
async def open_engine(
    network: Path | None = None, katago: Path | None = None, threads: int | None = None, **tuning: Any
) -> AsyncIterator[Engine]:
    """`tuning` is for `EmbeddedEngine` alone. Raises EngineError if it cannot start."""
    network = network or await default_network()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    threads = threads or min(cores, _MOST_THREADS)
    engine: Engine
    if katago:
        from engine.katago import KataGo

        engine = await KataGo.start(katago, network, threads)
    else:
        engine = await _embedded(network, threads, **tuning)
    try:
        yield engine
    finally:
        await engine.close()


async def _embedded(path: Path, threads: int, **tuning: Any) -> Engine:
    from engine.embedded.weights import read_weights

    # Unpacking the file leaves the interpreter free for the slow imports.
    weights = asyncio.get_running_loop().run_in_executor(None, read_weights, path)
    from engine.embedded.network import best_network
    from engine.embedded.scheduler import EmbeddedEngine

    return EmbeddedEngine(await asyncio.to_thread(best_network, await weights), threads, **tuning)

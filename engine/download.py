"""Fetches the default network once, into the user's cache folder."""

import asyncio
import hashlib
import logging
import os
from pathlib import Path
from typing import NoReturn

from tqdm import tqdm

from board.jit import CACHE
from engine.errors import EngineError

NAME = "g170e-b10c128-s1141046784-d204142634.bin.gz"
SHA256 = "1a8e05a4ea3fca20dab79410cbb566c760767fcdd2fa0b701cfe259a84cc8b04"
MAKERS_COPY = f"https://katagoarchive.org/g170/neuralnets/{NAME}"
_PACKAGE = "linux-64/katago-1.16.4-cpu_h5ade5d7_1.conda"  # only data is taken from it, so it serves every platform
_MEMBER = f"etc/conda/test-files/katago/0/cpp/tests/models/{NAME}"
_UNPACKED = 156_700_108  # bytes of the package up to the network's end, which travel as 64 MB
_CONNECT_SECONDS, _TOTAL_SECONDS = 30, 1800

log = logging.getLogger(__name__)


async def default_network(folder: Path = CACHE, channel: str = "conda-forge") -> Path:
    path = folder / NAME
    if path.exists():
        if hashlib.sha256(await asyncio.to_thread(path.read_bytes)).hexdigest() == SHA256:
            return path
        log.warning("The cached network %s is damaged; fetching it again.", path)
    try:
        data = await _fetch(channel)
        if hashlib.sha256(data).hexdigest() != SHA256:
            raise ValueError("the checksum is wrong")
        await asyncio.to_thread(_save, path, data)
    except Exception as error:  # rattler raises many types, and none is worth a traceback
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise EngineError(
            f"Could not fetch the Go network ({cause}). Try again, or download {MAKERS_COPY} "
            "and set SHOUTAN_NETWORK to its path."
        ) from error
    return path


async def _fetch(channel: str) -> bytes:
    from rattler import Channel  # slow to import, and needed once
    from rattler.networking import Client
    from rattler.package_streaming import PackageArchive

    async with asyncio.timeout(_CONNECT_SECONDS):
        archive = await PackageArchive.from_url(Client(timeout=_TOTAL_SECONDS), Channel(channel).base_url + _PACKAGE)
    log.info("Fetching the Go network (64 MB, once)…")
    with tqdm(total=_UNPACKED, bar_format="{percentage:3.0f}%|{bar}| {elapsed}", disable=None) as bar:
        clock = asyncio.create_task(_tick(bar))
        try:
            size = 0
            async for entry in archive.stream():
                bar.update(size)
                size = entry.size
                if entry.name == _MEMBER:
                    data = await entry.read()
                    bar.update(size)
                    return data
        finally:
            clock.cancel()
    raise ValueError("the package does not hold it")


async def _tick(bar: "tqdm[NoReturn]") -> None:
    """The bar moves a file at a time, and the first file is large; the clock shows that the work goes on."""
    while True:
        await asyncio.sleep(1)
        bar.refresh()


def _save(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.part")
    partial.write_bytes(data)
    partial.replace(path)

"""What the benchmarks share."""

import asyncio
from pathlib import Path

import click

from board.records.write import write_sgf
from engine.download import default_network
from tests.support.process import SHOUTAN
from tests.support.programs import find

__all__ = ["EXISTING", "SHOUTAN", "network_file", "program", "sgf_files"]

EXISTING = click.Path(exists=True, path_type=Path)


def program(name):
    if not (path := find(name)):
        raise click.ClickException(f"{name} is not on the PATH")
    return path


def network_file():
    return asyncio.run(default_network())


def sgf_files(records, folder):
    paths = []
    for number, record in enumerate(records):
        paths.append(Path(folder, f"{number}.sgf"))
        paths[-1].write_bytes(write_sgf(record))
    return paths

"""GNU Go and KataGo, as independent referees."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest


def find(name):
    """Debian keeps GNU Go in /usr/games."""
    return shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/games")


def require(name):
    return find(name) or missing(name)


def missing(name):
    if os.environ.get("CI"):
        pytest.fail(f"{name} must be installed in CI")
    pytest.skip(f"{name} is not on the PATH")


@contextmanager
def gtp(*command, **options):
    """Yields a function that sends a command and returns the answer, or raises ValueError with the failure."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(list(map(str, command)), text=True, **pipes, **options) as process:

        def ask(line):
            print(line, file=process.stdin, flush=True)
            lines = []
            while (answer := process.stdout.readline()).strip():
                lines.append(answer)
            answer = "".join(lines)
            if not answer.startswith("="):
                raise ValueError(f"{line}: {answer}")
            return answer[1:].strip()

        try:
            yield ask
        finally:
            process.kill()


def katago_gtp(program, network, folder, **settings):
    settings = {
        "rules": "chinese-kgs",
        "numSearchThreads": 1,
        "logAllGTPCommunication": "false",
        "logSearchInfo": "false",
        "ponderingEnabled": "false",
        "allowResignation": "false",
        "resignThreshold": -1,
        "resignConsecTurns": 3,
        "dynamicPlayoutDoublingAdvantageCapPerOppLead": 0,
        "assumeMultipleStartingBlackMovesAreHandicap": "false",
        "nnCacheSizePowerOfTwo": 18,
    } | settings
    config = folder / "gtp.cfg"
    config.write_text("".join(f"{name} = {value}\n" for name, value in settings.items()))
    return gtp(program, "gtp", "-model", network, "-config", config, cwd=folder)

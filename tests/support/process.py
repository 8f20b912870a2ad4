"""Runs the real `shoutan` command."""

import asyncio
import os
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tests.support.telegram import TOKEN

SHOUTAN = [sys.executable, "-c", "from bot.cli import main; main()"]
ROOT = Path(__file__).parents[2]


def environment(home, **settings):
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(("SHOUTAN_", "TELEGRAM_", "OPENAI_"))
    }
    fixed = {"SHOUTAN_HOME": str(home), "SHOUTAN_PORT": "0", "LC_ALL": "C.UTF-8", "PYTHONPATH": str(ROOT)}
    return inherited | fixed | {name: str(value) for name, value in settings.items()}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def run(home, *arguments, text="", **settings):
    """In `home`, so that no `.env` of the developer's is read."""
    command, env = [*SHOUTAN, *map(str, arguments)], environment(home, **settings)
    return subprocess.run(command, input=text, env=env, cwd=home, capture_output=True, encoding="utf-8", timeout=240)


class Server:
    """`shoutan serve`, or another command, against the stand-in. Its log collects in `home`."""

    def __init__(self, api, home, command=(*SHOUTAN, "serve"), **settings):
        self._command, self.port = command, settings.get("SHOUTAN_PORT")
        self.home, self.log, self.process = home, home / "log.txt", None
        self._env = environment(home, **{"TELEGRAM_BOT_TOKEN": TOKEN, "SHOUTAN_TELEGRAM_API_URL": api.url} | settings)

    async def start(self):
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self._command, stdout=subprocess.DEVNULL, env=self._env, cwd=self.home, stderr=log
            )

    async def ready(self, starts=1):
        """Wait until its log says so this many times."""
        async with asyncio.timeout(240):
            while self.log.read_text().count('"Ready."') < starts:
                assert self.process.returncode is None, self.log.read_text()
                await asyncio.sleep(0.05)

    def kill(self):
        with suppress(ProcessLookupError):
            self.process.kill()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        self.kill()
        await self.process.wait()

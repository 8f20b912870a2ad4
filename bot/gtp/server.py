"""Reads GTP commands a line at a time, and frames the answers."""

import asyncio
import inspect
import re
import sys
from contextlib import AsyncExitStack

from bot.gtp.commands import NAMES, Commands, Options
from bot.settings import Settings
from engine.errors import EngineError
from engine.launch import open_engine


async def respond(commands: Commands, line: str) -> tuple[str, bool]:
    """The answer to one line, which is empty for a blank line, and whether to stop."""
    words = re.sub(r"[\x00-\x08\x0a-\x1f\x7f]", "", line).partition("#")[0].split()
    if not words:
        return "", False
    number = words.pop(0) if words[0].isdecimal() else ""
    name, *arguments = words or [""]
    try:
        if name not in NAMES:
            raise ValueError("unknown command")
        command = getattr(commands, NAMES[name])
        try:
            inspect.signature(command).bind(*arguments)
        except TypeError:
            raise ValueError("syntax error") from None
        return f"={number} {await command(*arguments) or ''}\n\n", name == "quit"
    except (ValueError, EngineError) as error:
        return f"?{number} {' '.join(str(error).split())}\n\n", False


def serve(settings: Settings, options: Options) -> None:
    """The event loop runs only while a command does, so waiting for a line holds nothing up."""
    with asyncio.Runner() as runner, open(0, encoding="utf-8-sig", errors="replace", closefd=False) as lines:
        stack = AsyncExitStack()
        engine = runner.run(stack.enter_async_context(open_engine(settings.network, settings.katago, settings.threads)))
        commands = Commands(engine, options)
        try:
            for line in lines:
                answer, stop = runner.run(respond(commands, line))
                sys.stdout.write(answer)
                sys.stdout.flush()
                if stop:
                    break
        finally:
            runner.run(stack.aclose())

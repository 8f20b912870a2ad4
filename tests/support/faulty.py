"""`shoutan` with two faults that can be set off from outside: `python -m tests.support.faulty serve`."""

import os
import sys
from pathlib import Path

COMMAND = (sys.executable, "-m", "tests.support.faulty")
POISON = "this message ends the process"
ENGINE_DOWN = "engine-down"  # while a file of this name is in the process's folder
ENGINE_STUCK = "engine-stuck"  # likewise, but its questions wait

if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    import asyncio

    from bot.cli import main
    from bot.conversation import dispatch
    from engine.embedded.scheduler import EmbeddedEngine
    from engine.errors import EngineError

    analyze, handle = EmbeddedEngine.analyze, dispatch._handle

    async def analyze_unless_down(*arguments, **options):
        if Path(ENGINE_DOWN).exists():  # noqa: ASYNC240
            raise EngineError("The engine is down.")
        while Path(ENGINE_STUCK).exists():  # noqa: ASYNC110, ASYNC240
            await asyncio.sleep(0.1)
        return await analyze(*arguments, **options)

    async def handle_or_crash(turn):
        if turn.incoming.text == POISON:
            os._exit(9)
        await handle(turn)

    EmbeddedEngine.analyze, dispatch._handle = analyze_unless_down, handle_or_crash
    main()

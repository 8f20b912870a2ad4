import asyncio
import re
import sys

from tests.support.process import SHOUTAN, environment


async def test_with_no_command_it_prints_its_address_and_stops_cleanly_under_an_open_page(http, tmp_path):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    server = await asyncio.create_subprocess_exec(*SHOUTAN, env=environment(tmp_path), cwd=tmp_path, **pipes)
    try:
        said = await asyncio.wait_for(server.stdout.readline(), 240)
        address = re.fullmatch(r"Play at (http://127\.0\.0\.1:[1-9]\d*/)\s+", said.decode())[1]
        stream = await http.get(f"{address}api/events")
        await stream.content.readuntil(b"event: history")
    finally:
        server.terminate()
        _, log = await server.communicate()
    stream.close()
    assert server.returncode == 0 or sys.platform == "win32"
    assert b"Traceback" not in log

"""The `shoutan` command as a process."""

import asyncio
import json
import logging
import shutil
import subprocess
import sys

import aiohttp
import pytest

from board.records.record import Record
from board.records.write import write_sgf
from board.rules import Rules
from bot.logs import Plain, Structured
from tests.support.boards import FINISHED, drawn
from tests.support.games import BLUNDER
from tests.support.process import Server, environment, free_port, run
from tests.support.telegram import TOKEN

pytestmark = pytest.mark.usefixtures("network_file")


def test_with_no_token_it_plays_in_the_terminal_and_remembers_the_game(tmp_path):
    first = run(tmp_path, "chat", text="/start\n1\ne5\n")
    assert (first.returncode, "I play" in first.stdout) == (0, True)
    second = run(tmp_path, "chat", text="\ufeff/sgf\r\n/resign\r\n1\r\n", LC_ALL="zh_CN.UTF-8")
    assert "我中盘胜" in second.stdout
    assert ";B[ee];W[" in next(tmp_path.glob("*.sgf")).read_text("utf-8")


def test_the_terminal_names_a_missing_file_and_quit_leaves_it(tmp_path):
    done = run(tmp_path, "chat", text="nope.sgf\nquit\n/new\n")
    assert (done.returncode, done.stdout.strip()) == (0, "I can't find the file nope.sgf.")


def test_a_file_that_fails_does_not_stop_the_rest(tmp_path):
    (tmp_path / "good.sgf").write_bytes(write_sgf(Record(drawn(FINISHED, rules=Rules.JAPANESE, komi=6.5).setup)))
    (tmp_path / "bad.sgf").write_text("(;SZ[9];B[a")
    result = run(tmp_path, "score", "--json", "bad.sgf", "missing.sgf", "good.sgf")
    bad, missing, good = map(json.loads, result.stdout.splitlines())
    assert (result.returncode, bad.keys(), missing["file"]) == (1, {"file", "error"}, "missing.sgf")
    assert (good["dead"], good["result"]) == (["H3", "B8"], "W+14.5")
    assert "W+14.5 (Japanese rules, komi 6.5)" in run(tmp_path, "score", "good.sgf").stdout


def test_show_and_analyze(tmp_path):
    (tmp_path / "game.sgf").write_text("(;SZ[9]KM[7]PB[Ann];B[ee];W[];B[cc])")
    shown = json.loads(run(tmp_path, "show", "--json", "game.sgf").stdout)
    assert {"size": 9, "moves": 3, "handicap": 0, "komi": 7, "black": "Ann", "white": ""}.items() <= shown.items()
    positions = json.loads(run(tmp_path, "analyze", "--visits", 4, "--json", "game.sgf").stdout)["positions"]
    assert len(positions) == 4
    assert abs(positions[0]["lead"]) < 3 < positions[3]["lead"]
    assert "pass" not in [position["best"] for position in positions]


@pytest.mark.parametrize(
    ("setting", "value", "said"),
    [
        ("SHOUTAN_PORT", "eighty", "SHOUTAN_PORT"),
        ("TELEGRAM_BOT_TOKEN", "my-secret", "TELEGRAM_BOT_TOKEN"),
        ("SHOUTAN_NETWORK", "nowhere.bin.gz", "SHOUTAN_NETWORK"),
        ("SHOUTAN_NETWORK", "junk", "SHOUTAN_KATAGO"),
        ("SHOUTAN_KATAGO", "nowhere/katago", "SHOUTAN_KATAGO"),
        ("SHOUTAN_HOME", "junk", "SHOUTAN_HOME"),
        ("SHOUTAN_DATABASE_URL", "mysql://me:my-secret@localhost/go", "SHOUTAN_DATABASE_URL"),
        ("SHOUTAN_DATABASE_URL", "sqlite:///junk", "not a database"),
    ],
)
def test_a_bad_setting_gives_one_line(tmp_path, setting, value, said):
    (tmp_path / "junk").write_text("junk " * 100)
    result = run(tmp_path, "chat", **{setting: value})
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
    assert said in result.stderr
    assert "my-secret" not in result.stderr


async def test_a_wrong_token_from_a_dot_env_file_gives_one_line_without_it(api, tmp_path):
    (tmp_path / ".env").write_bytes(b'\xef\xbb\xbfTELEGRAM_BOT_TOKEN = "42:wrong-secret"\r\nSHOUTAN_KATAGO=\r\n')
    result = await asyncio.to_thread(run, tmp_path, SHOUTAN_TELEGRAM_API_URL=api.url)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, "does not accept TELEGRAM_BOT_TOKEN" in line, "wrong-secret" in line) == (1, True, False)


def test_logs_hold_no_token_and_nothing_that_an_error_or_a_library_quotes():
    failure = (ValueError, ValueError(f"my secret text, at /bot{TOKEN}/getMe"), None)
    ours = logging.LogRecord("bot.x", logging.ERROR, "", 0, "token %s", (TOKEN,), failure)
    assert Plain().format(ours) == "token [token]\nTraceback (most recent call last):\nValueError"
    entry = json.loads(Structured().format(logging.LogRecord("telegram", 40, "", 0, "Got %r", ("my text",), failure)))
    assert (entry["level"], entry["message"], entry["exception"][-10:]) == ("error", "Got %r", "ValueError")


async def test_serve_reports_health_refuses_a_twin_and_stops_cleanly(api, tmp_path):
    port = free_port()
    async with Server(api, tmp_path, SHOUTAN_PORT=port) as server, aiohttp.ClientSession() as client:
        await api.person().say("/help")
        assert (await client.get(f"http://127.0.0.1:{port}/healthz")).status == 200
        twin = await asyncio.to_thread(run, tmp_path, TELEGRAM_BOT_TOKEN=TOKEN, SHOUTAN_TELEGRAM_API_URL=api.url)
        assert "already running" in twin.stderr
        server.process.terminate()
        assert await server.process.wait() == 0 or sys.platform == "win32"
    assert "Traceback" not in server.log.read_text()


def test_damaged_compiled_code_is_compiled_again(tmp_path):
    (tmp_path / "twice.py").write_text(
        "import pathlib\nfrom board import jit\njit.CACHE = pathlib.Path('cache')\n"
        "@jit.compiled('i8(i8)')\ndef twice(x):\n    return 2 * x\nprint(twice(21))"
    )
    command = {"args": [sys.executable, tmp_path / "twice.py"], "cwd": tmp_path, "env": environment(tmp_path)}
    subprocess.run(**command, check=True)
    for path in (tmp_path / "cache").rglob("*.nbc"):
        shutil.copy(tmp_path / "twice.py", path)
    result = subprocess.run(**command, capture_output=True, text=True)
    assert (result.stdout, len(result.stderr.splitlines()), "damaged" in result.stderr) == ("42\n", 1, True)


def test_route_and_joseki(tmp_path):
    lines = run(tmp_path, "route", "--json", text="d4\n\nwho is ahead?\n").stdout.splitlines()
    assert [json.loads(line)["intent"] for line in lines] == ["move", "chat", "evaluate"]
    (tmp_path / "game.sgf").write_text("(;SZ[19];B[pd];W[qc];B[qd];W[pc])")
    corners = json.loads(run(tmp_path, "joseki", "--json", "game.sgf").stdout)["corners"]
    (played,) = (corner for corner in corners if corner["played"])
    assert (len(corners), played["played"], played["in_book"], "3-3" in played["name"]) == (4, 4, 4, True)


def test_review_and_rank(tmp_path):
    (tmp_path / "game.sgf").write_text(BLUNDER)
    (tmp_path / "empty.sgf").write_text("(;SZ[9])")
    done = run(tmp_path, "review", "--json", "--out", "out", "empty.sgf", "game.sgf")
    empty, review = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, empty["error"], len(review["losses"])) == (1, "the game has no moves to review", 18)
    (key,) = (one for one in review["key_moves"] if one["number"] == 15)
    assert (key["color"], key["move"], key["best"], key["loss"]) == ("B", "J9", "F5", review["losses"][14])
    assert {"game-review.sgf", "game-graph.jpg", "game-move-015.jpg"} <= {
        path.name for path in (tmp_path / "out").iterdir()
    }
    ranked = json.loads(run(tmp_path, "rank", "--json", "game.sgf").stdout)
    assert ranked["black"] == {"rank": None, "low": None, "high": None}
    assert "Key moves" in run(tmp_path, "chat", text="'game.sgf'\n").stdout

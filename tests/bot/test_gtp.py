import pytest
from hypothesis import given
from hypothesis import strategies as st

from board.values import Point
from bot.gtp.clock import Clock
from bot.gtp.commands import NAMES, Commands, Options
from bot.gtp.server import respond
from engine.levels.level import Level
from tests.support.boards import played
from tests.support.process import SHOUTAN, environment
from tests.support.programs import gtp, require


@pytest.fixture
def ask(engine):
    commands = Commands(engine, Options(Level.parse("8k"), seed=0))

    async def ask(*lines):
        return [(await respond(commands, line))[0] for line in lines][-1]

    return ask


async def test_framing(ask):
    assert await ask("7 protocol_version # a comment\r\n") == "=7 2\n\n"
    assert await ask("  \t # nothing") == ""
    assert await ask("8 fly") == "?8 unknown command\n\n"
    assert await ask("play b") == "? syntax error\n\n"
    assert await ask("boardsize 25") == "? unacceptable size\n\n"
    assert await ask("known_command undo") == "= true\n\n"


async def test_undo_restores_the_board_and_the_ko(ask):
    await ask(
        "boardsize 5", *(f"play {move}" for move in ["b B4", "w C4", "b A3", "w D3", "b B2", "w C2", "w B3", "b C3"])
    )
    assert await ask("play w B3") == "? illegal move\n\n"
    assert await ask("play w E5", "komi 3", "undo", "play w B3") == "? illegal move\n\n"
    assert await ask("clear_board", "undo") == "? cannot undo\n\n"


@pytest.mark.parametrize(("command", "stones"), [("fixed_handicap 5", 5), ("place_free_handicap 12", 12)])
async def test_the_engine_knows_of_handicap_stones(ask, command, stones):
    placed = set((await ask("boardsize 13", command)).split()[1:])
    assert len(placed) == stones
    assert str(Point.parse((await ask("genmove white")).split()[1])) not in placed
    assert await ask("set_free_handicap A1 A2") == "? board not empty\n\n"


@given(
    st.sampled_from(sorted(NAMES.keys() - {"loadsgf"})),
    st.lists(st.sampled_from(["b", "W", "A1", "z99", "pass", "-1", "2", "nan", "1e99", "dead", "٣"]), max_size=3),
)
async def test_any_arguments_get_one_framed_answer(engine, name, arguments):
    commands = Commands(engine, Options(Level.parse("20k")))
    await respond(commands, "boardsize 5")
    answer, _ = await respond(commands, " ".join([name, *arguments]))
    assert (answer[0] in "=?", answer.index("\n\n")) == (True, len(answer) - 2)


def test_the_clock_gives_more_visits_for_more_time():
    clock, position = Clock(), played("E5")
    clock.set(0, 2, 1)
    clock.spent(500, 1.0)
    assert 800 <= clock.visits(position) <= 1000
    clock.left(1, 5)
    assert clock.visits(position) <= 100


def test_a_whole_game_against_gnu_go_is_legal_and_ends(network_file, tmp_path):
    with (
        gtp(
            *SHOUTAN, "gtp", "--level", "5k", "--no-resign", "--seed", 1, env=environment(tmp_path), cwd=tmp_path
        ) as ours,
        gtp(
            require("gnugo"), "--mode", "gtp", "--level", 1, "--chinese-rules", "--never-resign", "--seed", 1
        ) as theirs,
    ):
        for ask in (ours, theirs):
            ask("boardsize 9")
            ask("komi 7.5")
        moves = []
        while moves[-2:] != ["pass", "pass"]:
            assert len(moves) < 200
            color, mover, listener = ("w", theirs, ours) if len(moves) % 2 else ("b", ours, theirs)
            moves.append(mover(f"genmove {color}").lower())
            listener(f"play {color} {moves[-1]}")
        assert ours("final_score")[0] == theirs("final_score")[0]

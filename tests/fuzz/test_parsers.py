"""A short seeded run of each fuzz target, and the inputs that once broke a parser."""

import gzip
import tracemalloc
from random import Random
from types import SimpleNamespace

import pytest

from agents.router import Message, route
from board.records.read import read_record
from board.records.record import RecordError
from board.records.write import write_sgf
from engine.embedded import weights
from engine.errors import EngineError
from tests.fuzz.mutation import mutated
from tests.fuzz.targets import RECORDS, TARGETS, tiny_network

(GIB,), (NGF,), (UGI,) = RECORDS["gib"], RECORDS["ngf"], RECORDS["ugi"]


@pytest.mark.parametrize("name", TARGETS)
async def test_mutated_input_is_read_or_refused(name, engine, tmp_path):
    target, random, bench = TARGETS[name], Random(0), SimpleNamespace(engine=engine, folder=tmp_path)
    for data in [*target.seeds, *(mutated(random, target.seeds, target.words, 20_000) for _ in range(150))]:
        await target.check(data, bench)


def test_the_seeds_are_sound(tmp_path):
    assert all(read_record(text.encode()).moves for texts in RECORDS.values() for text in texts)
    for binary in (False, True):
        (path := tmp_path / "tiny").write_bytes(tiny_network(binary))
        assert len(weights.read_weights(path).blocks) == 2


@pytest.mark.parametrize("unstorable", ["\0", "\ud800"], ids=["NUL", "surrogate"])
def test_a_route_holds_nothing_that_a_database_refuses(unstorable):
    assert route(Message(text=f"/wrong a{unstorable}b\tc")).argument == "ab c"


@pytest.mark.parametrize("text", ["(;PB[Ann];B[aa])", GIB, NGF, UGI], ids=RECORDS)
def test_a_huge_name_is_cut_and_costs_little_memory(text):
    data = text.replace("Ann", "A\0n" + "n" * 1_900_000).encode()
    read_record(b"(;)")  # the detector's tables are not counted
    tracemalloc.start()
    try:
        record = read_record(write_sgf(read_record(data)))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (record.names.black, peak < 60_000_000) == ("A " + "n" * 198, True)


def test_a_name_with_both_brackets_is_one_name():
    assert read_record(rb"(;PB[[a\][b\]])").names.black == "[a][b]"


@pytest.mark.parametrize("stones", [2**64, "9" * 5000, 81])
def test_a_handicap_that_no_board_holds_gives_way_to_the_stones(stones):
    assert read_record(f"(;SZ[9]HA[{stones}]AB[cc][gg])".encode()).setup.handicap == 2


def test_a_tiny_komi_can_be_written_and_read_back():
    assert read_record(write_sgf(read_record(b"(;KM[0.00000000001])"))).setup.komi == 0


def test_indented_gib_moves_are_not_lost():
    assert read_record(GIB.replace("STO", " " * 12 + "STO").encode()) == read_record(GIB.encode())


REFUSED = {
    "more edits than could be read back": ("(;" + ";B[]AB[aa:ss]" * 20 + ")", "too many stones"),
    "SGF point": ("(;B[1?])", "not on a Go board"),
    "SGF komi": (f"(;KM[{'1' * 1_000_000}x])", "komi"),
    "UGI size past 63 bits": (UGI.replace("13", str(2**63 - 1)), "board size is 9223"),
    "UGI size in words": (UGI.replace("13", "big"), "board size is big"),
    "NGF size": (NGF.replace("19", "9" * 12), "board size is 999"),
    "NGF komi": (NGF.replace("\n2\n0\n6", "\n0\n0\ninf"), "header"),
    "NGF moves in lower case": (NGF + " pmabbqq\n" * 200_000, "1000 moves"),
    "GIB komi": (GIB.replace("GONGJE:65", "GONGJE:" + "9" * 400), "header"),
    "GIB setups": (GIB.replace("INI", "INI 0 1 9\n" * 190_000 + "INI"), "set up again"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_record_is_refused_with_its_cause(name):
    text, cause = REFUSED[name]
    with pytest.raises(RecordError, match=cause):
        read_record(text.encode())


@pytest.mark.parametrize(("name", "pack"), [("net.bin.gz", gzip.compress), ("net.bin", bytes)])
def test_a_network_is_unpacked_only_up_to_a_limit(name, pack, tmp_path, monkeypatch):
    monkeypatch.setattr(weights, "_MOST_BYTES", 100_000)
    (path := tmp_path / name).write_bytes(pack(bytes(1_000_000)))
    with pytest.raises(EngineError, match="too large"):
        weights.read_weights(path)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("norm", ["0 1 0 0 0 1e-40 1e-40 3e38 3e38", "1 1 1 1e39 0"])
def test_a_network_that_overflows_is_refused(norm, tmp_path):
    start, _, rest = tiny_network().partition(b"0.001")
    (path := tmp_path / "net.txt").write_bytes(start + norm.encode() + rest[rest.index(b"\nrelu") :])
    with pytest.raises(EngineError, match="no usable weights"):
        weights.read_weights(path)

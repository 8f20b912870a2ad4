import gzip
import subprocess
import sys
from random import Random

import numpy as np
import pytest

from engine.embedded import fast_trunk, network
from engine.embedded.features import features
from engine.embedded.network import Network, best_network, fault_in, float_network
from engine.embedded.simd import LANES
from engine.embedded.weights import read_weights
from engine.errors import EngineError
from tests.support.boards import played
from tests.support.oracles import raw_outputs_against_katago
from tests.support.process import ROOT, environment
from tests.support.programs import katago_gtp, require


@pytest.fixture(scope="module")
def exact(weights):
    return float_network(weights)


@pytest.fixture(scope="module")
def fast(weights, exact):
    return Network(fast_trunk.FastTrunk(weights), exact.heads)


def test_raw_outputs_match_katago(exact, network_file, tmp_path):
    with katago_gtp(require("katago"), network_file, tmp_path) as ask:
        policy, lead, ownership, tags = zip(*raw_outputs_against_katago(ask, exact, Random(0), 7, 8), strict=True)
    assert {"ladder", "ko", "pass", "handicap", "chinese", "japanese", "aga", "nz"} <= set().union(*tags)
    assert max(policy) < 0.001
    assert max(lead) < 0.05
    assert max(ownership) < 0.001


@pytest.mark.parametrize("size", range(5, 20))
def test_the_fast_path_agrees_with_float_on_every_size(fast, exact, size):
    batch = [features(position) for position in played("C3 C4 D4 D3 D2 E3 B4 C2 B2", size).line()[-3:]]
    for ours, theirs in zip(fast.evaluate(batch), exact.evaluate(batch), strict=True):
        assert ours.lead == pytest.approx(theirs.lead, abs=0.3)
        assert ours.policy == pytest.approx(theirs.policy, abs=0.02)
        assert ours.ownership == pytest.approx(theirs.ownership, abs=0.05)


def test_an_answer_does_not_depend_on_its_batch(fast):
    batch = [features(position) for position in played("C3 G7 C7 G3 E5", 13).line()]
    fast.evaluate([features(played("D4", 19))])
    assert fast.evaluate(batch)[4].lead == pytest.approx(fast.evaluate(batch[4:5])[0].lead, abs=1e-4)


def test_the_kernels_are_right_with_the_other_width_of_register(network_file, tmp_path):
    """LLVM splits or joins vectors to suit the processor, so both widths can run on any machine."""
    script = f"""
from pathlib import Path
from board import jit, position
jit.CACHE = Path({str(tmp_path)!r})
jit.processor_features = lambda: {"" if LANES == 16 else "+avx512bw"!r}
from engine.embedded import fast_trunk, network, weights
loaded = weights.read_weights(Path({str(network_file)!r}))
exact = network.float_network(loaded)
fast = network.Network(fast_trunk.FastTrunk(loaded), exact.heads)
print(fast_trunk.LANES, network.fault_in(fast, exact))
"""
    lanes, fault = subprocess.check_output([sys.executable, "-c", script], env=environment(tmp_path), cwd=ROOT).split()
    assert int(lanes) == 24 - LANES
    assert fault != b"inexact"


def test_a_wrong_fast_path_is_found_out_and_not_used(weights, exact, fast, monkeypatch, tmp_path, caplog):
    def saturating(*inputs):
        return np.minimum(fast.trunk(*inputs), np.float32(1))

    monkeypatch.setattr(fast_trunk, "FastTrunk", lambda _: saturating)
    monkeypatch.setattr(network, "machine_folder", lambda _: tmp_path)
    assert best_network(weights).trunk is not saturating
    assert "inexact" in caplog.text
    assert not list(tmp_path.iterdir())


def test_a_pass_is_remembered_unless_its_record_is_damaged(weights, monkeypatch, tmp_path):
    checks = []
    monkeypatch.setattr(network, "machine_folder", lambda _: tmp_path)
    monkeypatch.setattr(network, "fault_in", lambda *_: checks.append(1))
    heads = best_network(weights).heads
    assert (best_network(weights).heads, len(checks)) == (heads, 1)
    (record,) = tmp_path.iterdir()
    record.write_bytes(record.read_bytes()[:-9])
    assert (best_network(weights).heads, len(checks)) == (heads, 2)


def test_a_slower_fast_path_is_found_out(weights, exact):
    def fourfold(*inputs):
        return [exact.trunk(*inputs) for _ in range(4)][0]  # noqa: RUF015

    assert fault_in(Network(fourfold, exact.heads), exact) == "slower"


def test_a_newer_network_is_refused_with_the_way_out(tmp_path):
    (path := tmp_path / "b28.bin.gz").write_bytes(gzip.compress(b"kata1-b28c512nbt\n15\n22\n19\n"))
    with pytest.raises(EngineError, match=r"version 15.*SHOUTAN_KATAGO"):
        read_weights(path)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:99_999], lambda data: gzip.compress(gzip.decompress(data)[:99_999]), lambda _: b""]
)
def test_a_damaged_network_is_refused_in_one_line(network_file, tmp_path, damage):
    (path := tmp_path / "net.bin.gz").write_bytes(damage(network_file.read_bytes()))
    with pytest.raises(EngineError, match=r"^[^\n]*damaged[^\n]*$"):
        read_weights(path)

"""Evaluates batches of positions, on the fast trunk if that has proved right and faster on this machine."""

import hashlib
import logging
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from board.jit import machine_folder
from board.position import Position
from board.rules import Setup
from board.values import Point
from engine.embedded import fast_trunk
from engine.embedded.features import LEGAL_BIT, TERRITORY, Features, features
from engine.embedded.weights import PLANES, Floats, Weights

Trunk: TypeAlias = Callable[[NDArray[np.int32], Floats, Floats], Floats]

log = logging.getLogger(__name__)


class Evaluation(NamedTuple):
    """The network's answer, from the view of the player to move."""

    policy: Floats  # the points row by row, then the pass
    winrate: float
    lead: float
    ownership: Floats


class Network:
    """Safe to call from several threads at once."""

    def __init__(self, trunk: Trunk, heads: bytes) -> None:
        self.trunk, self.heads = trunk, heads
        self._heads = _session(heads)

    def evaluate(self, batch: Sequence[Features]) -> list[Evaluation]:
        """The boards must be of one size."""
        planes, overall = np.array([one.planes for one in batch]), np.array([one.overall for one in batch])
        width = np.array([(planes.shape[1] - 14) / 10], np.float32)
        inputs = {"trunk": self.trunk(planes, overall, width), "width": width}
        points, passing, outcome, score, ownership = self._heads.run(None, inputs)
        points = np.where(planes >> LEGAL_BIT, points[:, 0], -np.inf)
        policy = _softmax(np.concatenate([points.reshape(len(batch), -1), passing], axis=1))
        outcome[overall[:, TERRITORY] == 0, 2] = -np.inf  # superko leaves no game without a result
        win, _, void = _softmax(outcome).T
        winrates, leads = (win + void / 2).tolist(), (20 * score[:, 2] * (1 - void)).tolist()
        return [Evaluation(policy[i].copy(), winrates[i], leads[i], ownership[i, 0].copy()) for i in range(len(batch))]


def float_network(weights: Weights) -> Network:
    from engine.embedded import graph  # the onnx package takes a second to import

    session = _session(graph.trunk_model(weights))

    def trunk(planes: NDArray[np.int32], overall: Floats, width: Floats) -> Floats:
        bits = (planes[:, None] >> np.arange(PLANES)[:, None, None]) & 1
        result: Floats = session.run(None, {"planes": bits.astype(np.float32), "globals": overall, "width": width})[0]
        return result

    return Network(trunk, graph.heads_model(weights))


def best_network(weights: Weights) -> Network:
    """A pass of the check is remembered for this processor, code and network. A failure is tried again next time.

    The record of a pass is the heads' graph behind a seal, so that a warm start need not build any graph.
    """
    try:
        trunk = fast_trunk.FastTrunk(weights)
    except ValueError:
        log.info("This network's layers do not fit the fast path; using float arithmetic.")
        return float_network(weights)
    passed = machine_folder(fast_trunk) / f"{weights.digest}.passed"
    record = passed.read_bytes() if passed.exists() else b""
    if record == _sealed(heads := record[hashlib.sha256().digest_size :]):
        return Network(trunk, heads)
    exact = float_network(weights)
    fast = Network(trunk, exact.heads)
    if fault := fault_in(fast, exact):
        log.warning("The fast path is %s on this machine; using float arithmetic.", fault)
        return exact
    passed.write_bytes(_sealed(exact.heads))
    return fast


def _sealed(heads: bytes) -> bytes:
    """The seal breaks if the file is damaged, or the code that made the graph has changed."""
    code = b"".join(Path(__file__).with_name(name).read_bytes() for name in ("graph.py", "weights.py"))
    return hashlib.sha256(code + heads).digest() + heads


def _session(model: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the scheduler's workers are the parallelism
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def fault_in(fast: Network, exact: Network) -> str | None:
    """Compare on positions from the network's own play, with a random stone now and then to start fights."""
    random = np.random.default_rng(0)
    errors, seconds = [], np.zeros(2)
    for size, moves in ((9, 32), (19, 96)):
        position, batch = Position.start(Setup.standard(size)), []
        for number in range(1, moves + 1):
            seen = features(position)
            if number % (moves // 4) == 0:
                batch.append(seen)
            legal = np.flatnonzero(seen.planes >> LEGAL_BIT)
            chosen = random.choice(legal) if number % 4 else legal[fast.evaluate([seen])[0].policy[legal].argmax()]
            position = position.play(Point(*divmod(int(chosen), size)))
        answers = []
        for i, network in enumerate((fast, exact)):
            start = time.thread_time()
            answers.append(network.evaluate(batch))
            seconds[i] += time.thread_time() - start
        errors += [(abs(a.lead - b.lead), np.abs(a.policy - b.policy).max()) for a, b in zip(*answers, strict=True)]
    if not (np.mean(errors, axis=0) < (0.17, 0.02)).all():
        return "inexact"
    return "slower" if seconds[0] >= seconds[1] else None


def _softmax(logits: Floats) -> Floats:
    powers: Floats = np.exp(logits - logits.max(axis=1, keepdims=True))
    powers /= powers.sum(axis=1, keepdims=True)
    return powers

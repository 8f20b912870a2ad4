"""Reads a KataGo network file.

The file is a fixed series of layers. Names and sizes are words; each array of weights is either `@BIN@` and
little-endian floats or, in a `.txt.gz` file, more words.
"""

import hashlib
import re
import zlib
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.errors import EngineError

Floats: TypeAlias = NDArray[np.float32]

VERSIONS = range(8, 11)  # those with feature version 7, ReLU alone and no nested blocks
PLANES, GLOBALS = 22, 19
_MOST_BYTES = 1_000_000_000  # packed or not
_MOST_CHANNELS = 4_096  # or blocks
_WORD = re.compile(rb"\s*(\S{1,200})")
_BINARY = re.compile(rb"\s*@BIN@")


class Norm(NamedTuple):
    """Batch normalisation as `x * scale + shift`. A ReLU always follows."""

    scale: Floats
    shift: Floats


class Pooling(NamedTuple):
    """A side branch whose means and maxima over the board become a bias for the main branch."""

    conv: Floats
    norm: Norm
    to_bias: Floats


class Branch(NamedTuple):
    """Convolution, pooled bias, norm, convolution: the body of a residual block, and also the policy head."""

    first: Floats
    pooling: Pooling | None
    norm: Norm
    second: Floats


class Dense(NamedTuple):
    matrix: Floats
    bias: Floats


@dataclass(frozen=True, eq=False)
class Weights:
    """Convolutions are [row, column, in, out], with rows bottom first like a Grid. Matrices are [in, out]."""

    digest: str
    stem: Floats
    stem_globals: Floats
    blocks: tuple[tuple[Norm, Branch], ...]
    tip: Norm
    policy: Branch
    to_pass: Floats
    value_conv: Floats
    value_norm: Norm
    value_hidden: Dense
    outcome: Dense  # win, loss, no result
    score: Dense  # the third output is the lead, in twenties of points
    ownership: Floats


def read_weights(path: Path) -> Weights:
    try:
        if path.stat().st_size >= _MOST_BYTES:
            raise ValueError("it is too large")
        packed = path.read_bytes()
        reader = _Reader(_unpacked(packed) if path.suffix == ".gz" else packed)
        reader.word()
        version = reader.number()
        if version not in VERSIONS:
            raise EngineError(
                f"The embedded engine runs networks of model versions {VERSIONS[0]} to {VERSIONS[-1]}, and {path} is "
                f"version {version}. To use it, set SHOUTAN_KATAGO to a KataGo program."
            )
        with np.errstate(all="ignore"):  # what overflows is refused
            return reader.network(hashlib.sha256(packed).hexdigest())
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise EngineError(f"Cannot read the network {path}: {error.strerror}.") from error
    except (OSError, ValueError, zlib.error) as error:
        raise EngineError(
            f"The embedded engine cannot run {path}: it is damaged or of another kind ({error}). "
            "For other KataGo networks, set SHOUTAN_KATAGO to a KataGo program."
        ) from error


def _unpacked(packed: bytes) -> bytes:
    """In one call, which leaves the interpreter free."""
    unpacker = zlib.decompressobj(16 + zlib.MAX_WBITS)  # gzip
    data = unpacker.decompress(packed, _MOST_BYTES)
    if not unpacker.eof:
        raise ValueError("it is too large" if len(data) == _MOST_BYTES else "it ends too early")
    return data


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def word(self) -> bytes:
        found = _WORD.match(self._data, self._at)
        if not found:
            raise ValueError("it ends too early")
        self._at = found.end()
        return found[1]

    def number(self) -> int:
        word = self.word()
        if not word.isdigit() or int(word) > _MOST_CHANNELS:
            raise ValueError("a size is missing or absurd")
        return int(word)

    def floats(self, *shape: int) -> Floats:
        if found := _BINARY.match(self._data, self._at):
            values = np.frombuffer(self._data, "<f4", prod(shape), found.end()).astype(np.float32)
            self._at = found.end() + values.nbytes
        else:
            values = np.fromiter((float(self.word()) for _ in range(prod(shape))), np.float32)
        return _usable(values).reshape(shape)

    def conv(self, inputs: int, outputs: int | None = None) -> Floats:
        self.word()
        rows, columns, ins, outs, *dilation = (self.number() for _ in range(6))
        _expect(dilation == [1, 1] and rows == columns and rows % 2 == 1 and ins == inputs and outputs in (outs, None))
        return np.ascontiguousarray(self.floats(rows, columns, ins, outs)[::-1])  # KataGo's rows run top first

    def matrix(self, inputs: int, outputs: int | None = None) -> Floats:
        self.word()
        ins, outs = self.number(), self.number()
        _expect(ins == inputs and outputs in (outs, None))
        return self.floats(ins, outs)

    def dense(self, inputs: int, outputs: int | None = None) -> Dense:
        matrix = self.matrix(inputs, outputs)
        self.word()
        _expect(self.number() == matrix.shape[1])
        return Dense(matrix, self.floats(matrix.shape[1]))

    def norm(self, channels: int) -> Norm:
        self.word()
        _expect(self.number() == channels)
        epsilon, has_scale, has_bias = float(self.word()), self.number(), self.number()
        mean, variance = self.floats(channels), self.floats(channels)
        _expect(bool((variance + epsilon > 0).all()))
        scale = (self.floats(channels) if has_scale else 1) / np.sqrt(variance + np.float32(epsilon))
        shift = (self.floats(channels) if has_bias else 0) - mean * scale
        self.word()  # the name of the ReLU
        return Norm(_usable(scale), _usable(shift))

    def branch(self, inputs: int, outputs: int, *, pooled: bool) -> Branch:
        first = self.conv(inputs)
        middle, pooling = first.shape[3], None
        if pooled:
            side = self.conv(inputs)
            pooling = Pooling(side, self.norm(side.shape[3]), self.matrix(3 * side.shape[3], middle))
        return Branch(first, pooling, self.norm(middle), self.conv(middle, outputs))

    def block(self, channels: int) -> tuple[Norm, Branch]:
        kind, _ = self.word(), self.word()
        _expect(kind in (b"ordinary_block", b"gpool_block"))
        return self.norm(channels), self.branch(channels, channels, pooled=kind == b"gpool_block")

    def network(self, digest: str) -> Weights:
        _expect((self.number(), self.number()) == (PLANES, GLOBALS))
        self.word()
        count, channels, *_ = (self.number() for _ in range(6))
        stem, stem_globals = self.conv(PLANES, channels), self.matrix(GLOBALS, channels)
        blocks = tuple(self.block(channels) for _ in range(count))
        tip = self.norm(channels)
        self.word()
        policy = self.branch(channels, 1, pooled=True)
        assert policy.pooling
        to_pass = self.matrix(len(policy.pooling.to_bias), 1)
        self.word()
        conv = self.conv(channels)
        norm, hidden = self.norm(conv.shape[3]), self.dense(3 * conv.shape[3])
        self.word()  # the name of the ReLU
        outcome, score = self.dense(len(hidden.bias), 3), self.dense(len(hidden.bias))
        _expect(len(score.bias) > 2)
        ownership = self.conv(conv.shape[3], 1)
        return Weights(
            digest, stem, stem_globals, blocks, tip, policy, to_pass, conv, norm, hidden, outcome, score, ownership
        )


def _usable(values: Floats) -> Floats:
    if not values.size or not np.isfinite(values).all():
        raise ValueError("a layer has no usable weights")
    return values


def _expect(condition: bool) -> None:
    if not condition:
        raise ValueError("its layers do not fit together")

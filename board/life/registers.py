"""Two kinds of value that numba lacks: a set of up to 128 points, and a vector of 32 floats.

Each function's body says what it does, and serves callers in Python. Compiled code gets the portable LLVM code that
its decorator emits, which checks no bounds.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import ConcreteTemplate, infer_global, signature
from numba.extending import lower_builtin, models, register_model
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])
Bits: TypeAlias = int
Words: TypeAlias = NDArray[np.int32]  # a table in which four columns hold one `Bits`
Floats: TypeAlias = NDArray[np.float32]  # a table of vectors, or one vector

CHANNELS = 32

_WIDE, _LONG, _WORD = ir.IntType(128), ir.IntType(64), ir.IntType(32)
_LANES = ir.VectorType(ir.FloatType(), CHANNELS)
_LOOSE = ("contract", "reassoc")


class _Native(types.Type):  # type: ignore[misc]
    def __init__(self, llvm: Any) -> None:
        self.llvm = llvm
        super().__init__(name=f"life {llvm}")


@register_model(_Native)
class _AsItIs(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, native: _Native) -> None:
        super().__init__(manager, native, native.llvm)


_BITS, _VECTOR, _INT, _HALF = _Native(_WIDE), _Native(_LANES), types.int64, types.uint64
_WORDS, _FLOATS = types.int32[:, ::1], types.float32[:, ::1]


def _native(emit: Callable[..., Any], result: Any, *given: Any) -> Callable[[F], F]:
    """Have compiled code use `emit(builder, *values)` for a function. An array arrives as numba's structure."""

    def lower(context: Any, builder: Any, _: Any, values: Any) -> Any:
        unpacked = [
            context.make_array(kind)(context, builder, value) if isinstance(kind, types.Array) else value
            for kind, value in zip(given, values, strict=True)
        ]
        value = emit(builder, *unpacked)
        return context.get_dummy_value() if result is types.void else value

    def decorate(function: F) -> F:
        template = type("Template", (ConcreteTemplate,), {"key": function, "cases": [signature(result, *given)]})
        infer_global(function, types.Function(template))
        lower_builtin(function, *given)(lower)
        return function

    return decorate


def _address(builder: Any, table: Any, row: Any, column: Any, kind: Any) -> Any:
    start = builder.add(builder.mul(row, builder.extract_value(table.shape, 1)), column)
    return builder.bitcast(builder.gep(table.data, [start]), kind.as_pointer())


def _short(builder: Any, places: Any) -> Any:
    """Knowing that a shift is under 64 places saves LLVM a test."""
    return builder.zext(builder.and_(places, _LONG(63)), _WIDE)


def _spread(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_LANES(None), value, _WORD(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_WORD, CHANNELS)(None))


def _sum(builder: Any, vector: Any) -> Any:
    shape = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _LANES])
    reduce = cgutils.get_or_insert_function(builder.module, shape, f"llvm.vector.reduce.fadd.v{CHANNELS}f32")
    return builder.call(reduce, [ir.FloatType()(0), vector], fastmath=_LOOSE)


for _function in (operator.and_, operator.iand):
    _native(lambda b, x, y: b.and_(x, y), _BITS, _BITS, _BITS)(_function)
for _function in (operator.or_, operator.ior):
    _native(lambda b, x, y: b.or_(x, y), _BITS, _BITS, _BITS)(_function)
for _function in (operator.add, operator.iadd):
    _native(lambda b, x, y: b.fadd(x, y, flags=_LOOSE), _VECTOR, _VECTOR, _VECTOR)(_function)
_native(lambda b, x, y: b.fmul(x, _spread(b, y), flags=_LOOSE), _VECTOR, _VECTOR, types.float32)(operator.mul)
_native(lambda b, x: b.not_(x), _BITS, _BITS)(operator.invert)
_native(lambda b, x, n: b.shl(x, _short(b, n)), _BITS, _BITS, _INT)(operator.lshift)
_native(lambda b, x, n: b.lshr(x, _short(b, n)), _BITS, _BITS, _INT)(operator.rshift)
_native(lambda b, x, y: b.icmp_unsigned("==", x, y), types.boolean, _BITS, _BITS)(operator.eq)
_native(lambda b, x, y: b.icmp_unsigned("!=", x, y), types.boolean, _BITS, _BITS)(operator.ne)
_native(lambda b, x: b.icmp_unsigned("!=", x, _WIDE(0)), types.boolean, _BITS)(bool)
_native(lambda b, x: b.icmp_unsigned("==", x, _WIDE(0)), types.boolean, _BITS)(operator.not_)


@_native(lambda b: _WIDE(0), _BITS)
def nothing() -> Bits:
    return 0


@_native(lambda b, at: b.shl(_WIDE(1), b.zext(at, _WIDE)), _BITS, _INT)
def bit(at: int) -> Bits:
    return 1 << at


@_native(lambda b, x: b.trunc(b.cttz(x, ir.IntType(1)(1)), _LONG), _INT, _BITS)
def lowest(bits: Bits) -> int:
    """The first point of a set that is not empty."""
    return (bits & -bits).bit_length() - 1


@_native(lambda b, x: b.and_(x, b.sub(x, _WIDE(1))), _BITS, _BITS)
def rest(bits: Bits) -> Bits:
    """All but the first point."""
    return bits & (bits - 1)


@_native(lambda b, x: b.trunc(b.ctpop(x), _LONG), _INT, _BITS)
def count(bits: Bits) -> int:
    return bits.bit_count()


@_native(lambda b, x: b.trunc(x, _LONG), _HALF, _BITS)
def low(bits: Bits) -> int:
    return bits & (2**64 - 1)


@_native(lambda b, x: b.trunc(b.lshr(x, _WIDE(64)), _LONG), _HALF, _BITS)
def high(bits: Bits) -> int:
    return bits >> 64


@_native(lambda b, x, y: b.or_(b.zext(x, _WIDE), b.shl(b.zext(y, _WIDE), _WIDE(64))), _BITS, _HALF, _HALF)
def joined(lower: int, upper: int) -> Bits:
    return lower | upper << 64


@_native(lambda b, t, i, j: b.load(_address(b, t, i, j, _WIDE), align=4), _BITS, _WORDS, _INT, _INT)
def read(table: Words, row: int, column: int) -> Bits:
    return int.from_bytes(table[row, column : column + 4].tobytes(), "little")


@_native(lambda b, t, i, j, x: b.store(x, _address(b, t, i, j, _WIDE), 4), types.void, _WORDS, _INT, _INT, _BITS)
def write(table: Words, row: int, column: int, bits: Bits) -> None:
    table[row, column : column + 4] = np.frombuffer(bits.to_bytes(16, "little"), np.int32)


@_native(lambda b, t, i: b.load(_address(b, t, i, _LONG(0), _LANES), align=4), _VECTOR, _FLOATS, _INT)
def vector(table: Floats, row: int) -> Floats:
    return np.array(table[row])


@_native(lambda b, t, i, x: b.store(x, _address(b, t, i, _LONG(0), _LANES), 4), types.void, _FLOATS, _INT, _VECTOR)
def put(table: Floats, row: int, values: Floats) -> None:
    table[row] = values


@_native(lambda b, x: b.select(b.fcmp_ordered(">", x, _LANES(None)), x, _LANES(None)), _VECTOR, _VECTOR)
def rectified(values: Floats) -> Floats:
    return values.clip(0)


@_native(lambda b, x, y: _sum(b, b.fmul(x, y, flags=_LOOSE)), types.float32, _VECTOR, _VECTOR)
def dot(one: Floats, other: Floats) -> float:
    return float(one @ other)

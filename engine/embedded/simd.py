# mypy: disable-error-code="untyped-decorator, misc"
"""Vector registers as numba values.

numba's own vectoriser neither keeps a tile of a matrix product in registers nor finds the instruction that
multiplies 16-bit pairs. These operations emit portable LLVM vector code, which LLVM fits to the processor at hand.
They work on flat arrays and check no bounds.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, typing
from numba.extending import intrinsic, models, overload, register_model

from board.jit import processor_features

LANES = 16 if "+avx512bw" in processor_features() else 8

_I16, _I32, _F32 = ir.IntType(16), ir.IntType(32), ir.FloatType()
_FUSE = ("contract",)  # lets a product and a sum become one instruction


class _Register(types.Type):
    def __init__(self, element: Any, count: int) -> None:
        self.llvm = ir.VectorType(element, count)
        super().__init__(name=str(self.llvm))


@register_model(_Register)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Register) -> None:
        super().__init__(manager, kind, kind.llvm)


_FLOATS, _SUMS, _PAIRS = _Register(_F32, LANES), _Register(_I32, LANES), _Register(_I16, 2 * LANES)
_F32S, _I16S = types.float32[::1], types.int16[::1]


def _operation(result: Any, *arguments: Any) -> Callable[[Callable[..., Any]], Any]:
    """Turn `emit(builder, *values)` into a numba function. An array arrives as its address."""

    def decorate(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
            given = [
                context.make_array(kind)(context, builder, value).data if isinstance(kind, types.Array) else value
                for kind, value in zip(arguments, values, strict=True)
            ]
            emitted = emit(builder, *given)
            return context.get_dummy_value() if result is types.void else emitted

        typed = typing.signature(result, *arguments), generate
        typers = [lambda _: typed, lambda _, a: typed, lambda _, a, b: typed, lambda _, a, b, c: typed]
        return intrinsic(typers[len(arguments)])

    return decorate


def _address(builder: Any, array: Any, index: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(array, [index]), kind.as_pointer())


def _pick(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_I32, len(lanes)), lanes))


def _spread(builder: Any, value: Any) -> Any:
    return _pick(builder, builder.insert_element(ir.VectorType(value.type, LANES)(None), value, _I32(0)), [0] * LANES)


@_operation(_FLOATS, types.float32)
def splat(builder: Any, value: Any) -> Any:
    return _spread(builder, value)


@_operation(_FLOATS, _F32S, types.int64)
def load(builder: Any, array: Any, index: Any) -> Any:
    return builder.load(_address(builder, array, index, _FLOATS.llvm), align=4, typ=_FLOATS.llvm)


@_operation(types.void, _F32S, types.int64, _FLOATS)
def store(builder: Any, array: Any, index: Any, value: Any) -> None:
    builder.store(value, _address(builder, array, index, _FLOATS.llvm), align=4)


@_operation(types.void, _I16S, types.int64, _FLOATS)
def store_rounded(builder: Any, array: Any, index: Any, value: Any) -> None:
    """The values must fit 16 bits. Adding 1.5 * 2**23 leaves the nearest integer in a float's low bits."""
    shifted = builder.fadd(value, _FLOATS.llvm([1.5 * 2**23] * LANES), flags=_FUSE)
    short = builder.trunc(builder.bitcast(shifted, _SUMS.llvm), ir.VectorType(_I16, LANES))
    builder.store(short, _address(builder, array, index, short.type), align=2)


@_operation(_FLOATS, _FLOATS, _FLOATS)
def maximum(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


@_operation(types.float32, _FLOATS, types.int64)
def lane(builder: Any, vector: Any, index: Any) -> Any:
    return builder.extract_element(vector, index)


@_operation(_SUMS)
def no_sums(builder: Any) -> Any:
    return _SUMS.llvm(None)


@_operation(_PAIRS, _I16S, types.int64)
def load_pairs(builder: Any, array: Any, index: Any) -> Any:
    return builder.load(_address(builder, array, index, _PAIRS.llvm), align=2, typ=_PAIRS.llvm)


@_operation(_PAIRS, _I16S, types.int64)
def splat_pair(builder: Any, array: Any, index: Any) -> Any:
    pair = builder.load(_address(builder, array, index, _I32), align=2, typ=_I32)
    return builder.bitcast(_spread(builder, pair), _PAIRS.llvm)


@_operation(_SUMS, _SUMS, _PAIRS, _PAIRS)
def add_products(builder: Any, sums: Any, a: Any, b: Any) -> Any:
    """In each lane, add the dot product of two pairs: `pmaddwd` on x86, or `vpdpwssd` with VNNI."""
    wide = ir.VectorType(_I32, 2 * LANES)
    products = builder.mul(builder.sext(a, wide), builder.sext(b, wide))
    first, second = (_pick(builder, products, list(range(half, 2 * LANES, 2))) for half in (0, 1))
    return builder.add(sums, builder.add(first, second))


@_operation(_FLOATS, _SUMS)
def to_floats(builder: Any, sums: Any) -> Any:
    return builder.sitofp(sums, _FLOATS.llvm)


@_operation(types.void, _I16S, types.int64)
def prefetch(builder: Any, array: Any, index: Any) -> None:
    """Ask for a cache line. The index may lie past the end."""
    address = _address(builder, array, index, ir.IntType(8))
    kind = ir.FunctionType(ir.VoidType(), [address.type, _I32, _I32, _I32])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [address, _I32(0), _I32(3), _I32(1)])


@_operation(types.int64, types.int64)
def lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(1))


def _define(symbol: Any, instruction: str) -> None:
    apply = _operation(_FLOATS, _FLOATS, _FLOATS)(
        lambda builder, a, b: getattr(builder, instruction)(a, b, flags=_FUSE)
    )

    @overload(symbol)
    def _(a: Any, b: Any) -> Any:
        def vectors(a: Any, b: Any) -> Any:
            return apply(a, b)

        def scaled(a: Any, b: Any) -> Any:
            return apply(a, splat(b))

        return None if a != _FLOATS else vectors if b == _FLOATS else scaled


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")

"""A float32 vector register as a Numba type. All code that speaks LLVM is in this file.

Plain Numba loops do not keep a tile of sums in registers; values of this type do. A register has
16 lanes with AVX-512 and 8 elsewhere (one AVX2 register, or two of NEON). Memory is addressed by integer.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numba.extending
from llvmlite import ir
from numba.core import cgutils, codegen, config, types

from nearword.kernels.jit import inlined

_numba: Any = numba.extending
_features = config.CPU_FEATURES
if _features is None:
    _features = codegen.get_host_cpu_features()

LANES = 16 if "+avx512f" in _features.split(",") else 8
BYTES = 4 * LANES

type Lanes = Any
type Four = tuple[Lanes, Lanes, Lanes, Lanes]
type Address = int

_F32, _I32, _I64 = ir.FloatType(), ir.IntType(32), ir.IntType(64)
_VECTOR = ir.VectorType(_F32, LANES)
_FAST = ("fast",)

_lanes = type("Lanes", (types.Type,), {})("Lanes")
_numba.register_model(type(_lanes))(lambda manager, kind: _numba.models.PrimitiveModel(manager, kind, _VECTOR))


def _intrinsic(signature: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Turn a function from an IR builder and IR values to an IR value into one that kernels call."""

    def define(build: Callable[..., Any]) -> Callable[..., Any]:
        typed = signature, lambda context, builder, _, args: build(builder, *args)
        by_arity = [lambda _, a: typed, lambda _, a, b: typed, lambda _, a, b, c: typed]
        defined: Callable[..., Any] = _numba.intrinsic(by_arity[len(signature.args) - 1])
        return defined

    return define


def _call(builder: Any, name: str, result: Any, args: Sequence[Any], **options: Any) -> Any:
    signature = ir.FunctionType(result, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, signature, name)
    return builder.call(function, args, **options)


def _shuffle(builder: Any, a: Any, b: Any, indices: Iterable[int]) -> Any:
    return builder.shuffle_vector(a, b, ir.Constant(ir.VectorType(_I32, LANES), list(indices)))


@_intrinsic(_lanes(types.int64))
def load(builder: Any, address: Any) -> Any:
    return builder.load(builder.inttoptr(address, _VECTOR.as_pointer()), align=4)


@_intrinsic(types.void(types.int64, _lanes))
def store(builder: Any, address: Any, value: Any) -> None:
    builder.store(value, builder.inttoptr(address, _VECTOR.as_pointer()), align=4)


@_intrinsic(types.float32(types.int64))
def load_one(builder: Any, address: Any) -> Any:
    return builder.load(builder.inttoptr(address, _F32.as_pointer()), align=4)


@_intrinsic(_lanes(types.int64))
def load_rough(builder: Any, address: Any) -> Any:
    """From bfloat16: the upper half of each number's bits."""
    halves = builder.load(builder.inttoptr(address, ir.VectorType(ir.IntType(16), LANES).as_pointer()), align=2)
    whole = ir.VectorType(_I32, LANES)
    return builder.bitcast(builder.shl(builder.zext(halves, whole), ir.Constant(whole, 16)), _VECTOR)


@_intrinsic(types.uint64(types.int64))
def load_word(builder: Any, address: Any) -> Any:
    """Eight bytes, at any alignment."""
    return builder.load(builder.inttoptr(address, _I64.as_pointer()), align=1)


@_intrinsic(types.void(types.int64))
def prefetch(builder: Any, address: Any) -> None:
    pointer = builder.inttoptr(address, ir.IntType(8).as_pointer())
    _call(builder, "llvm.prefetch.p0", ir.VoidType(), [pointer, _I32(0), _I32(3), _I32(1)])


@_intrinsic(_lanes(types.float32))
def splat(builder: Any, scalar: Any) -> Any:
    """One number in every lane."""
    first = builder.insert_element(ir.Constant(_VECTOR, None), scalar, _I32(0))
    return _shuffle(builder, first, first, [0] * LANES)


def _load_four(builder: Any, address: Any, indices: Iterable[int]) -> Any:
    four = builder.load(builder.inttoptr(address, ir.VectorType(_F32, 4).as_pointer()), align=4)
    return _shuffle(builder, four, four, indices)


@_intrinsic(_lanes(types.int64))
def cycled(builder: Any, address: Any) -> Any:
    """Four numbers a b c d, as a b c d a b c d ..."""
    return _load_four(builder, address, (lane % 4 for lane in range(LANES)))


@_intrinsic(_lanes(types.int64))
def stretched(builder: Any, address: Any) -> Any:
    """Four numbers a b c d, as a a a a b b b b ..."""
    return _load_four(builder, address, (lane // 4 for lane in range(LANES)))


@_intrinsic(_lanes(_lanes, _lanes))
def same(builder: Any, a: Any, b: Any) -> Any:
    """1 in the lanes that have the same bits, and 0 elsewhere. So it compares loaded int32 too."""
    bits = (builder.bitcast(each, ir.VectorType(_I32, LANES)) for each in (a, b))
    return builder.uitofp(builder.icmp_signed("==", *bits), _VECTOR)


def _pairwise(lanes: Sequence[int], apart: int) -> Callable[..., Any]:
    """Of two registers end to end, the sums of these lanes and those `apart` further on."""

    def build(builder: Any, a: Any, b: Any) -> Any:
        first, second = (_shuffle(builder, a, b, (lane + shift for lane in lanes)) for shift in (0, apart))
        return builder.fadd(first, second, flags=_FAST)

    return _intrinsic(_lanes(_lanes, _lanes))(build)


# Each of these takes two shuffles that need no table of indices.
_add_lanes = _pairwise([four + lane for four in range(0, LANES, 4) for lane in (0, 2, LANES, LANES + 2)], 1)
_add_fours = _pairwise([four + lane for four in range(0, 2 * LANES, 8) for lane in range(4)], 4)


@inlined
def subtotals(four: Four) -> Lanes:
    """Four registers as one, in which every fourth lane holds a part of the same total."""
    return _add_lanes(_add_lanes(four[0], four[1]), _add_lanes(four[2], four[3]))


@inlined
def totals(a: Lanes, b: Lanes, c: Lanes, d: Lanes) -> Lanes:
    """From `subtotals`, the total of a register in each lane. With 8 lanes, c and d are not used."""
    return _add_fours(a, b) if LANES == 8 else _add_fours(_add_fours(a, b), _add_fours(c, d))


@_intrinsic(types.int64(types.int64))
def opaque(builder: Any, value: Any) -> Any:
    """The number, hidden from the optimiser, which would turn one loop offset into a pointer for each row."""
    return builder.asm(ir.FunctionType(_I64, [_I64]), "", "=r,0", [value], side_effect=False)


@_intrinsic(types.float32(_lanes))
def total(builder: Any, value: Any) -> Any:
    return _call(builder, f"llvm.vector.reduce.fadd.v{LANES}f32", _F32, [_F32(0), value], fastmath=_FAST)


def _lanewise(name: str, arity: int) -> Callable[..., Any]:
    return _intrinsic(_lanes(*[_lanes] * arity))(
        lambda builder, *args: _call(builder, f"llvm.{name}.v{LANES}f32", _VECTOR, args, fastmath=_FAST)
    )


fma = _lanewise("fmuladd", 3)  # a * b + c
minimum = _lanewise("minnum", 2)
maximum = _lanewise("maxnum", 2)
root = _lanewise("sqrt", 1)


def _define_operator(symbol: Callable[[Any, Any], Any], instruction: str) -> None:
    apply = _intrinsic(_lanes(_lanes, _lanes))(lambda builder, a, b: getattr(builder, instruction)(a, b, flags=_FAST))
    _numba.overload(symbol, inline="always")(lambda a, b: (lambda a, b: apply(a, b)) if a == b == _lanes else None)


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


@inlined
def sigmoid(x: Lanes) -> Lanes:
    """Within 1e-4 of the logistic function (a 7/6 Pade form of tanh)."""
    y = maximum(minimum(x * splat(0.5), splat(4.97)), splat(-4.97))
    s = y * y
    above = fma(fma(s + splat(378.0), s, splat(17325.0)), s, splat(135135.0))
    below = fma(fma(fma(s, splat(28.0), splat(3150.0)), s, splat(62370.0)), s, splat(135135.0))
    return fma(y * splat(0.5), above / below, splat(0.5))

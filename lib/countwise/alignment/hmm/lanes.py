"""A numba number type that holds 16 floats, so that a kernel works on 16 sentence pairs at once.

The HMM's recursions are sequential within a pair, but pairs are independent. Written with this type they read
like scalar code, and each `+` or `*` is one SIMD instruction (or a few, on a narrower processor).
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core.cgutils import get_or_insert_function
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import lower_builtin, models, register_model, type_callable

intrinsic: Callable[..., Any] = extending.intrinsic  # callers do not pass the typing context
lowest_lane: Callable[[int], int] = trailing_zeros  # type: ignore[assignment]

LANES = 16
_VECTOR, _INDICES, _MASK = (ir.VectorType(t, LANES) for t in (ir.FloatType(), ir.IntType(32), ir.IntType(1)))
_FUSED = ("contract",)


class _LanesType(types.Type):
    pass


_lanes = _LanesType("lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


@intrinsic
def as_lanes(typing_context: Any, array: Any) -> Any:
    """View a contiguous float32 array of shape (..., 16) as an array of lanes, of shape (...)."""
    if array.dtype != types.float32 or array.layout != "C":
        return None
    view_type = types.Array(_lanes, array.ndim - 1, "C", aligned=False)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        floats = context.make_array(array)(context, builder, arguments[0])
        view = context.make_array(view_type)(context, builder)
        context.populate_array(
            view,
            data=builder.bitcast(floats.data, view.data.type),
            shape=[builder.extract_value(floats.shape, axis) for axis in range(view_type.ndim)],
            strides=[builder.extract_value(floats.strides, axis) for axis in range(view_type.ndim)],
            itemsize=4 * LANES,
            meminfo=floats.meminfo,
        )
        context.nrt.incref(builder, view_type, view._getvalue())
        return view._getvalue()

    return view_type(array), generate


@intrinsic
def spread(typing_context: Any, number: Any) -> Any:
    """The same number in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _repeated(builder, context.cast(builder, arguments[0], number, types.float32))

    return _lanes(number), generate


@intrinsic
def read_side_by_side(typing_context: Any, floats: Any, firsts: Any, counts: Any, tile: Any) -> Any:
    """Lane n of `tile[k]` becomes `floats[firsts[n] + k]` if k < `counts[n]`, and else 0, for k below 16.

    It loads 16 rows and transposes them in registers, which is many times quicker than moving each number.
    """
    if (floats.dtype, firsts.dtype, counts.dtype) != (types.float32, types.int64, types.int32):
        return None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        source, first, count, out = (
            context.make_array(kind)(context, builder, value).data
            for kind, value in zip(signature.args, arguments, strict=True)
        )
        index = ir.IntType(32)
        load_type = ir.FunctionType(_VECTOR, [_VECTOR.as_pointer(), index, _MASK, _VECTOR])
        load = get_or_insert_function(builder.module, load_type, "llvm.masked.load.v16f32.p0")
        rows = []
        for lane in range(LANES):
            place, size = (builder.load(builder.gep(array, [index(lane)])) for array in (first, count))
            mask = builder.icmp_signed("<", _INDICES(list(range(LANES))), _repeated(builder, size))
            row = builder.bitcast(builder.gep(source, [place]), _VECTOR.as_pointer())
            rows.append(builder.call(load, [row, index(4), mask, _VECTOR(None)]))
        halves = [_INDICES([half + k // 2 + k % 2 * LANES for k in range(LANES)]) for half in (0, LANES // 2)]
        for _ in range(4):  # four perfect shuffles are a transposition
            pairs = zip(rows[: LANES // 2], rows[LANES // 2 :], strict=True)
            rows = [builder.shuffle_vector(a, b, half) for a, b in pairs for half in halves]
        for k, row in enumerate(rows):
            builder.store(row, builder.gep(out, [index(k)]), align=4)

    return types.none(floats, firsts, counts, tile), generate


@intrinsic
def band_sum(
    typing_context: Any, x: Any, x_first: Any, y: Any, y_first: Any, y_stride: Any, weights: Any
) -> Any:
    """Σ_k x[x_first + k] · y.flat[y_first + k y_stride] · weights[k], for a tuple of weights.

    Written out in full: a loop would keep the weights from staying in registers.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        x_array, x_place, y_array, y_place, stride, factors = arguments
        xs = builder.gep(context.make_array(x)(context, builder, x_array).data, [x_place])
        ys = builder.gep(context.make_array(y)(context, builder, y_array).data, [y_place])
        sums: list[Any] = []
        for k in range(len(weights)):
            left, right = (builder.load(place, align=4) for place in (xs, ys))
            term = builder.fmul(builder.fmul(left, right), builder.extract_value(factors, k), flags=_FUSED)
            sums.append(term if k < 2 else builder.fadd(sums[-2], term, flags=_FUSED))  # two chains at once
            xs = builder.gep(xs, [stride.type(1)])
            ys = builder.gep(ys, [stride])
        return builder.fadd(*sums[-2:])

    return _lanes(x, types.int64, y, types.int64, types.int64, weights), generate


@intrinsic
def lanes_above(typing_context: Any, values: Any, bounds: Any) -> Any:
    """An integer with bit k set where lane k of `values` exceeds that of `bounds`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered(">", *arguments), ir.IntType(LANES))
        return builder.zext(bits, ir.IntType(64))

    return types.int64(values, bounds), generate


def _repeated(builder: Any, value: Any) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, LANES)(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, _INDICES(None))


def _define(operation: Any, instruction: str) -> None:
    type_callable(operation)(lambda _: lambda left, right: _lanes if left == right == _lanes else None)
    lower_builtin(operation, _lanes, _lanes)(
        lambda _, builder, __, operands: getattr(builder, instruction)(*operands, flags=_FUSED)
    )


_define(operator.add, "fadd")
_define(operator.iadd, "fadd")
_define(operator.sub, "fsub")
_define(operator.isub, "fsub")
_define(operator.mul, "fmul")
_define(operator.imul, "fmul")
_define(operator.truediv, "fdiv")

"""Eight numbers at a time in numba, one for each of eight users.

The compiler will not vectorise the kernel's short, nested loops by itself. With this type they
read as scalar code, and LLVM maps each operation onto the machine's vector instructions.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

WIDTH = 8
intrinsic: Any = extending.intrinsic
"""Its own annotations overlook that callers pass no typing context."""
_FLAGS = ("contract", "nsz")


class Lanes(types.Type):
    def __init__(self, dtype: types.Float) -> None:
        self.dtype, self.bits = dtype, dtype.bitwidth
        super().__init__(f"Lanes({dtype})")

    @property
    def vector(self) -> ir.VectorType:
        return ir.VectorType(ir.FloatType() if self.bits == 32 else ir.DoubleType(), WIDTH)


class Rows(types.Type):
    """A pointer to consecutive `Lanes`. Indexing reads or writes a whole row, unchecked."""

    def __init__(self, row: Lanes) -> None:
        self.row = row
        super().__init__(f"Rows({row})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, lanes.vector)


@register_model(Rows)
class _RowsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, rows: Rows) -> None:
        super().__init__(manager, rows, rows.row.vector.as_pointer())


def _spread(context: Any, builder: Any, value: Any, given: types.Type, lanes: Lanes) -> Any:
    if given == lanes:
        return value
    value = context.cast(builder, value, given, lanes.dtype)
    first = builder.insert_element(lanes.vector(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WIDTH)(None))


@intrinsic
def rows(_: Any, array: Any) -> Any:
    """View a C-ordered array whose last axis has `WIDTH` items. The caller keeps it alive."""
    result = Rows(Lanes(array.dtype))

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(array)(context, builder, args[0]).data
        return builder.bitcast(data, result.row.vector.as_pointer())

    return result(array), build


@intrinsic(prefer_literal=True)
def zeros(_: Any, like: Rows, count: types.IntegerLiteral) -> Any:
    """`count` rows of zeros on the calling function's stack, where they can become registers."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        block = ir.ArrayType(like.row.vector, count.literal_value)
        pointer = cgutils.alloca_once_value(builder, block(None))
        return builder.bitcast(pointer, like.row.vector.as_pointer())

    return like(like, count), build


@type_callable(operator.getitem)
def _type_read(_: Any) -> Any:
    return lambda source, index: source.row if isinstance(source, Rows) else None


@lower_builtin(operator.getitem, Rows, types.Integer)
def _read(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.load(builder.gep(args[0], [args[1]]), align=4)


@type_callable(operator.setitem)
def _type_write(_: Any) -> Any:
    return lambda target, index, value: types.none if isinstance(target, Rows) else None


@lower_builtin(operator.setitem, Rows, types.Integer, types.Any)
def _write(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row = _spread(context, builder, args[2], signature.args[2], signature.args[0].row)
    builder.store(row, builder.gep(args[0], [args[1]]), align=4)
    return context.get_dummy_value()


def maximum(left: Any, right: Any) -> Any:
    return np.maximum(left, right)


def _define(emit: Callable[[Any, Any, Any], Any], *functions: Any) -> None:
    """Define an operation on two `Lanes`, or on one and a number."""

    def result_type(left: types.Type, right: types.Type) -> Lanes | None:
        return next((side for side in (left, right) if isinstance(side, Lanes)), None)

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pairs = zip(args, signature.args, strict=True)
        return emit(builder, *(_spread(context, builder, *p, signature.return_type) for p in pairs))

    for function in functions:
        type_callable(function)(lambda _: result_type)
        for sides in ((Lanes, Lanes), (Lanes, types.Number), (types.Number, Lanes)):
            lower_builtin(function, *sides)(build)


_define(lambda b, x, y: b.fadd(x, y, flags=_FLAGS), operator.add, operator.iadd)
_define(lambda b, x, y: b.fsub(x, y, flags=_FLAGS), operator.sub, operator.isub)
_define(lambda b, x, y: b.fmul(x, y, flags=_FLAGS), operator.mul, operator.imul)
_define(lambda b, x, y: b.fdiv(x, y, flags=_FLAGS), operator.truediv)
_define(lambda b, x, y: b.select(b.fcmp_ordered(">", x, y), x, y), maximum)


def _call(builder: Any, name: str, x: Any, lanes: Lanes) -> Any:
    signature = ir.FunctionType(lanes.vector, [lanes.vector])
    full_name = f"llvm.{name}.v{WIDTH}f{lanes.bits}"
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, full_name), [x])


def _horner(builder: Any, x: Any, coefficients: Any, lanes: Lanes) -> Any:
    total = lanes.vector(float(coefficients[-1]))
    for coefficient in coefficients[-2::-1]:
        product = builder.fmul(total, x, flags=_FLAGS)
        total = builder.fadd(product, lanes.vector(float(coefficient)), flags=_FLAGS)
    return total


def _layout(lanes: Lanes) -> tuple[ir.VectorType, int, int]:
    """The integer vector of the same size, the mantissa's bits and the exponent's bias."""
    info = np.finfo(str(lanes.dtype))
    return ir.VectorType(ir.IntType(lanes.bits), WIDTH), info.nmant, info.maxexp - 1


@intrinsic
def sqrt(_: Any, x: Lanes) -> Any:
    return x(x), lambda context, builder, signature, args: _call(builder, "sqrt", args[0], x)


@intrinsic
def exp(_: Any, x: Lanes) -> Any:
    """Exactly 0 below 2**-80 and flat above 2**50, so that a product of two stays finite."""
    integers, mantissa, bias = _layout(x)
    fit = np.polynomial.Chebyshev.interpolate(np.exp2, 5 if x.bits == 32 else 10, [-0.5, 0.5])
    coefficients = [1, *fit.convert(kind=np.polynomial.Polynomial).coef[1:]]

    def build(context: Any, b: Any, signature: Any, args: Any) -> Any:
        power, top = b.fmul(args[0], x.vector(1 / math.log(2))), x.vector(50.0)
        power = b.select(b.fcmp_ordered("<", top, power), top, power)
        # Adding 1.5 * 2**mantissa rounds to a whole number, and leaves it in the low bits.
        magic = x.vector(1.5 * 2**mantissa + bias)
        rounded = b.fadd(power, magic)
        scale = b.bitcast(b.shl(b.bitcast(rounded, integers), integers(mantissa)), x.vector)
        fraction = _horner(b, b.fsub(power, b.fsub(rounded, magic)), coefficients, x)
        vanishes = b.fcmp_ordered("<", power, x.vector(-80.0))
        return b.select(vanishes, x.vector(0.0), b.fmul(fraction, scale))

    return x(x), build


@intrinsic
def log(_: Any, x: Lanes) -> Any:
    """For positive, normal numbers."""
    integers, mantissa, _bias = _layout(x)
    root_half = int(np.array(math.sqrt(0.5), str(x.dtype)).view(f"int{x.bits}"))
    series = [2 / (2 * k + 1) for k in range(4 if x.bits == 32 else 10)]

    def build(context: Any, b: Any, signature: Any, args: Any) -> Any:
        bits = b.bitcast(args[0], integers)
        exponent = b.ashr(b.sub(bits, integers(root_half)), integers(mantissa))
        rest = b.bitcast(b.sub(bits, b.shl(exponent, integers(mantissa))), x.vector)
        ratio = b.fdiv(b.fsub(rest, x.vector(1.0)), b.fadd(rest, x.vector(1.0)))
        atanh = b.fmul(ratio, _horner(b, b.fmul(ratio, ratio), series, x))
        return b.fadd(b.fmul(b.sitofp(exponent, x.vector), x.vector(math.log(2))), atanh)

    return x(x), build

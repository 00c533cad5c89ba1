"""Tells whether Tarn's answer is the expected one."""

import math
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation

type Rows = Sequence[Sequence[object]]

ANY = object()
"""Stands for an expected value that is not known."""

DOUBLE_PRECISION = Decimal("1e-14")
SUM_PRECISION = 1e-12
"""Between doubles, which depend on the order in which an engine adds."""


def same_value(actual: object, expected: object) -> bool:
    if expected is ANY or str(actual) == str(expected):
        return True
    if isinstance(actual, float) and isinstance(expected, float):
        return math.isclose(actual, expected, rel_tol=SUM_PRECISION)
    try:
        ours, theirs = Decimal(str(actual)), Decimal(str(expected))
    except InvalidOperation:
        return False
    # An average or a quotient is a rounded decimal in Spark SQL, and a double in DuckDB.
    digits = len(str(actual).partition(".")[2])
    rounding = Decimal("0.5").scaleb(-digits) if digits else 0
    return abs(ours - theirs) <= rounding + abs(theirs) * DOUBLE_PRECISION


def find_difference(actual: Rows, expected: Rows) -> str | None:
    if len(actual) != len(expected):
        return f"{len(actual)} rows instead of {len(expected)}"
    for number, (ours, theirs) in enumerate(zip(actual, expected, strict=True), start=1):
        if len(ours) != len(theirs) or not all(map(same_value, ours, theirs)):
            return f"row {number} is {list(ours)} instead of {list(theirs)}"
    return None

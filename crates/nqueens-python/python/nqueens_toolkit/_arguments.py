"""Checks of the arguments that many functions take."""

import datetime
import math
import numbers
import operator
import reprlib
from collections.abc import Iterable
from typing import Any

from ._errors import WrongType

MAX_SIZE = 2**32 - 1
MAX_WHOLE = 2**64 - 1
MAX_THREADS = 4096

Seconds = float | datetime.timedelta


def wrong_type(name: str, expected: str, value: object) -> WrongType:
    return WrongType(f"{name} must be {expected}, and is {reprlib.repr(value)}")


def whole(name: str, value: Any, most: int = MAX_SIZE, least: int = 0) -> int:
    """Takes numpy's integers too, and a float such as 1e6."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool):
        raise wrong_type(name, "a whole number", value)
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(name, "a whole number", value) from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least:,} to {most:,}, and is {number:,}")
    return number


def positive(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number", value)
    if math.isnan(value) or value <= 0:
        raise ValueError(f"{name} must be above 0, and is {value}")
    # JSON has no infinity, and this many seconds are as good.
    return min(float(value), 1e15)


def seconds(name: str, value: Seconds) -> float:
    return positive(name, value.total_seconds() if isinstance(value, datetime.timedelta) else value)


def word(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a name", value)
    return value


def plain(value: Any) -> Any:
    """An array of numpy, pandas or the like as lists, and anything else as it is."""
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    return value.tolist() if hasattr(value, "tolist") else value


def items(name: str, expected: str, value: object) -> Iterable[Any]:
    value = plain(value)
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise wrong_type(name, expected, value)
    return value

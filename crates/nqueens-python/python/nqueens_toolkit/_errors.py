"""Exceptions and warnings."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

_T = TypeVar("_T")


class Undecided(Exception):
    """The search gave up, for lack of time or steps, or ledgers leave a gap. It never means "no solution"."""

    best: Sequence[int] | None = None
    """The `Board` with the fewest attacks, from a local search that keeps one."""
    partial: Sequence[Any] = ()
    """The rows, puzzles or boards that `compare`, `generate` or `sample` had by then."""


class NoSolution(ValueError):
    """Boards or puzzles were asked of a problem that has no solution."""


class ReadWarning(UserWarning):
    """A text left something open, or a line of it that might hold a board was skipped."""


class WrongType(ValueError, TypeError):
    """Bad input is always a `ValueError`, and Python's own habit for this kind is a `TypeError`."""


def collected(stream: Iterable[_T]) -> list[_T]:
    """Makes a list, and hands what it has so far to an `Undecided`."""
    so_far: list[_T] = []
    try:
        so_far.extend(stream)
    except Undecided as error:
        error.partial = so_far
        raise
    return so_far

"""The board."""

from __future__ import annotations

import functools
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, overload

from . import _native
from ._arguments import items, whole, wrong_type

MAX_DRAWN = 100
"""The largest size that `print` and a notebook show square by square."""

_MAX_LISTED = 1000


@functools.total_ordering
class Board(Sequence[int]):
    """One queen in each row, as the sequence of their columns. It need not be a solution.

    It cannot be changed. It compares and hashes as the tuple of its columns, and also equals their list.

    >>> board = Board([1, 3, 0, 2])
    >>> board[1], len(board), board == [1, 3, 0, 2]
    (3, 4, True)
    >>> print(board)
    _ Q _ _
    _ _ _ Q
    Q _ _ _
    _ _ Q _
    """

    __slots__ = ("_packed",)
    _packed: bytes

    def __init__(self, columns: Iterable[int]) -> None:
        if isinstance(columns, Mapping | set | frozenset):
            raise wrong_type("a board", "its columns in the order of the rows", columns)
        given = list(items("a board", "a sequence of columns", columns))
        packed = _native.pack(given)
        if packed is None:
            last = len(given) - 1
            packed = _native.pack(
                [whole(f"the column of row {row}", it, last) for row, it in enumerate(given)]
            )
        assert packed is not None
        self._packed = packed

    @classmethod
    def _of(cls, packed: bytes) -> Board:
        board = object.__new__(cls)
        board._packed = packed
        return board

    @property
    def _columns(self) -> memoryview:
        return memoryview(self._packed).cast("I")

    @property
    def n(self) -> int:
        """The number of rows."""
        return len(self)

    @property
    def queens(self) -> list[tuple[int, int]]:
        """Each queen's (row, column)."""
        return list(enumerate(self))

    def tolist(self) -> list[int]:
        """The columns as a list."""
        return self._columns.tolist()

    def format(self, format: str = "grid", *, one_based: bool = False) -> str:
        """The board as `grid`, `list`, `matrix`, `pairs`, `algebraic`, `fen`, `json` or `svg`.

        >>> Board([1, 3, 0, 2]).format("algebraic")
        'b4 d3 a2 c1'
        """
        return _native.write(self._packed, None, str(format), bool(one_based)).removesuffix("\n")

    def __len__(self) -> int:
        return len(self._packed) // 4

    @overload
    def __getitem__(self, row: int) -> int: ...
    @overload
    def __getitem__(self, row: slice) -> list[int]: ...
    def __getitem__(self, row: int | slice) -> int | list[int]:
        return self._columns[row].tolist() if isinstance(row, slice) else self._columns[row]

    def __iter__(self) -> Iterator[int]:
        return iter(self._columns)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Board):
            return self._packed == other._packed
        return self.tolist() == list(other) if isinstance(other, list | tuple) else NotImplemented

    def __lt__(self, other: Sequence[int]) -> bool:
        return self.tolist() < list(other) if isinstance(other, Board | list | tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.tolist(),)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """Signed 64-bit numbers, so that the difference of two columns cannot wrap around."""
        import numpy

        if copy is False:
            raise ValueError("a board becomes an array only by a copy")
        return numpy.frombuffer(self._packed, numpy.uint32).astype(numpy.int64 if dtype is None else dtype)

    def __repr__(self) -> str:
        if len(self) <= _MAX_LISTED:
            return f"Board({self.tolist()})"
        return f"<Board of n = {len(self):,}: {reprlib.repr(self[:10])}>"

    def __str__(self) -> str:
        return self.format() if len(self) <= MAX_DRAWN else repr(self)

    def _repr_svg_(self) -> str | None:
        return self.format("svg") if len(self) <= MAX_DRAWN else None

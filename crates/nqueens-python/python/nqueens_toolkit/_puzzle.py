"""The puzzle."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from . import _native
from ._arguments import MAX_SIZE, items, plain, whole, wrong_type
from ._board import MAX_DRAWN, Board

Square = tuple[int, int]

_DIRECTIONS = ("falling", "rising")


class Puzzle:
    """A board to complete, with given queens, blocked squares and excluded diagonals.

    A square is (row, column). A diagonal is ("rising", row + column) or ("falling", row - column). Two puzzles
    are equal if their sizes and clues are, in whatever order.

    >>> print(Puzzle(4, placed=[(0, 1)], blocked=[(3, 3)]))
    _ Q _ _
    _ _ _ _
    _ _ _ _
    _ _ _ #
    """

    solution: Board | None = None
    """Its only solution, if `generate` made it so."""
    id: str | int | None = None
    """Its name, from `generate` or from the record that `read` found it in."""

    def __init__(
        self,
        n: int,
        placed: Iterable[Square] = (),
        blocked: Iterable[Square] = (),
        excluded: Iterable[tuple[str, int]] = (),
    ) -> None:
        squares = list(_squares("placed", placed)), list(_squares("blocked", blocked))
        self._clues = _native.Puzzle(whole("n", n), *squares, list(_diagonals(excluded)))

    @classmethod
    def _of(cls, clues: _native.Puzzle, **facts: Any) -> Puzzle:
        puzzle = object.__new__(cls)
        vars(puzzle).update(facts, _clues=clues)
        return puzzle

    @property
    def n(self) -> int:
        """The number of rows."""
        return self._clues.n

    @property
    def placed(self) -> list[Square]:
        """The given queens, in order."""
        return self._clues.placed

    @property
    def blocked(self) -> list[Square]:
        """The blocked squares, in order."""
        return self._clues.blocked

    @property
    def excluded(self) -> list[tuple[str, int]]:
        """The excluded diagonals, as they were given."""
        return [(_DIRECTIONS[rises], number) for rises, number in self._clues.excluded]

    @property
    def clues(self) -> int:
        """The number of givens, blocks and diagonals."""
        return len(self.placed) + len(self.blocked) + len(self.excluded)

    @property
    def difficulty(self) -> str | None:
        """`easy`, `medium` or `hard`, by the reasoning that a person needs, if it is known to have one solution."""
        # What the rules and a short search leave open is hard, if a longer search found it unique.
        return self._clues.difficulty() or (None if self.solution is None else "hard")

    def format(self, format: str = "grid", *, answer: Board | None = None, one_based: bool = False) -> str:
        """The puzzle as `grid`, `json`, `svg`, `param`, `dzn` or `dimacs`. An `answer` is drawn on it."""
        if answer is not None and len(answer := Board(answer)) != self.n:
            raise ValueError(f"the answer has n = {len(answer)}, and the puzzle n = {self.n}")
        board = None if answer is None else answer._packed
        return _native.write(board, self._clues, str(format), bool(one_based)).removesuffix("\n")

    def __eq__(self, other: object) -> bool:
        return self._sorted() == other._sorted() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._sorted())

    def _sorted(self) -> _native.Puzzle:
        """The library sorts the squares, and keeps the diagonals as they were given."""
        diagonals = sorted(set(self._clues.excluded))
        return _native.Puzzle(self.n, self.placed, self.blocked, diagonals) if diagonals else self._clues

    def __reduce__(self) -> tuple[Any, ...]:
        facts = {name: value for name, value in vars(self).items() if name != "_clues"}
        return type(self), (self.n, self.placed, self.blocked, self.excluded), facts

    def __repr__(self) -> str:
        lists = {"placed": self.placed, "blocked": self.blocked, "excluded": self.excluded}
        return f"Puzzle({self.n}{''.join(f', {name}={clues}' for name, clues in lists.items() if clues)})"

    def __str__(self) -> str:
        return str(self._clues) if self.n <= MAX_DRAWN else repr(self)

    def _repr_svg_(self) -> str | None:
        return self.format("svg") if self.n <= MAX_DRAWN else None


def _pairs(name: str, expected: str, pairs: object) -> Iterator[tuple[Any, Any]]:
    for pair in map(plain, items(name, f"a list of {expected}", pairs)):
        if not isinstance(pair, list | tuple) or len(pair) != 2:
            raise wrong_type(f"each item of {name}", expected, pair)
        yield pair[0], pair[1]


def _squares(name: str, squares: object) -> Iterator[Square]:
    for row, column in _pairs(name, "(row, column)", squares):
        yield whole(f"a row of {name}", row), whole(f"a column of {name}", column)


def _diagonals(diagonals: object) -> Iterator[tuple[bool, int]]:
    for direction, number in _pairs("excluded", "(direction, number)", diagonals):
        if direction not in _DIRECTIONS:
            raise ValueError(f"a diagonal is 'rising' or 'falling', and this one is {direction!r}")
        yield direction == "rising", whole("a diagonal's number", number, MAX_SIZE, -MAX_SIZE)

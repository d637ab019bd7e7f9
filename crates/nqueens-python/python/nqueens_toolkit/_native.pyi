"""The compiled half. A board is `bytes`: its columns, as native 32-bit numbers."""

from typing import Any, Generic, TypeAlias, TypeVar, final

_T = TypeVar("_T")
_Square: TypeAlias = tuple[int, int]
_Record: TypeAlias = list[tuple[str, Any]]
_Number: TypeAlias = int | None
_Verdict: TypeAlias = tuple[
    bool, str, str, _Number, _Number, _Number, list[tuple[_Square, _Square]], list[str]
]

__all__ = [
    "VERSION",
    "Puzzle",
    "Request",
    "Stream",
    "algorithms",
    "check",
    "grade",
    "pack",
    "read",
    "sheet",
    "write",
]

VERSION: str

@final
class Puzzle:
    def __new__(
        cls, n: int, placed: list[_Square], blocked: list[_Square], excluded: list[tuple[bool, int]]
    ) -> Puzzle: ...
    def difficulty(self) -> str | None: ...
    @property
    def n(self) -> int: ...
    @property
    def placed(self) -> list[_Square]: ...
    @property
    def blocked(self) -> list[_Square]: ...
    @property
    def excluded(self) -> list[tuple[bool, int]]: ...

@final
class Stream(Generic[_T]):
    def __iter__(self) -> Stream[_T]: ...
    def __next__(self) -> _T: ...

@final
class Request:
    def __new__(
        cls,
        seed: int | None,
        algorithm: str | None,
        timeout: float | None,
        threads: int,
        options: list[tuple[str, str]],
    ) -> Request: ...
    @property
    def seed(self) -> int: ...
    def solve(self, problem: int | Puzzle) -> dict[str, Any]: ...
    def count(self, problem: int | Puzzle) -> dict[str, Any]: ...
    def time_to_count(self, puzzle: Puzzle, budget: float) -> tuple[float, float]: ...
    def solutions(self, problem: int | Puzzle) -> Stream[bytes]: ...
    def approximate_count(
        self, problem: int | Puzzle, precision: float | None
    ) -> tuple[float, float, str] | None: ...
    def samples(self, problem: int | Puzzle, count: int) -> Stream[bytes]: ...
    def generate(
        self, n: int, count: int, by: str, difficulty: str | None, distinct: bool, random: int | None
    ) -> Stream[tuple[Puzzle, bytes | None, str]]: ...
    def compare(
        self, sizes: list[int], algorithms: list[str], task: str | None, trials: int, budget: float
    ) -> Stream[_Record]: ...

def algorithms() -> list[dict[str, Any]]: ...
def pack(columns: object) -> bytes | None: ...
def check(board: bytes, puzzle: Puzzle | None, size: int | None) -> _Verdict: ...
def grade(
    text: bytes,
    puzzles: Puzzle | str | None,
    size: int | None,
    column: str | None,
    last: bool,
    one_based: bool,
) -> tuple[list[tuple[_Verdict, int | None, list[tuple[str, str]] | None]], list[str]]: ...
def read(
    text: bytes, puzzles: bool | None, size: int | None, one_based: bool
) -> tuple[list[tuple[bytes | Puzzle, str | None]], list[str]]: ...
def write(board: bytes | None, puzzle: Puzzle | None, format: str, one_based: bool) -> str: ...
def sheet(sections: list[tuple[str | None, list[tuple[bytes | None, Puzzle | None, str]]]]) -> str: ...

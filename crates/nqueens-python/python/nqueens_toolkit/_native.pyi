"""The compiled half. A board is `bytes`: its columns, as native 32-bit numbers."""

from typing import Any, TypeAlias, final

_Square: TypeAlias = tuple[int, int]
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
class Stream:
    def __iter__(self) -> Stream: ...
    def __next__(self) -> Any: ...

@final
class Request:
    def __new__(cls, json: str, puzzle: Puzzle | None, threads: int) -> Request: ...
    def run(self) -> Stream: ...
    def warnings(self) -> list[str]: ...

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

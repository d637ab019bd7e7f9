"""The compiled half. A board is `bytes`: its columns, as native 32-bit numbers."""

from typing import Any, TypeAlias, final

_Square: TypeAlias = tuple[int, int]
_Number: TypeAlias = int | None
_Notes: TypeAlias = tuple[list[str], int]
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
    "prompt",
    "read",
    "score",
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
    text: bytes, puzzles: Puzzle | bytes | None, options: str
) -> tuple[list[tuple[_Verdict, int | None, str | None]], _Notes]: ...
def score(reply: str, puzzle: Puzzle | None, options: str) -> bool: ...
def prompt(puzzle: Puzzle, one_based: bool, may_be_impossible: bool) -> str: ...
def read(
    text: bytes, puzzles: bool | None, options: str
) -> tuple[list[tuple[bytes | Puzzle, str | None]], _Notes]: ...
def write(board: bytes | None, puzzle: Puzzle | None, format: str, one_based: bool) -> str: ...
def sheet(sections: list[tuple[str | None, list[tuple[bytes | None, Puzzle | None, str]]]]) -> str: ...

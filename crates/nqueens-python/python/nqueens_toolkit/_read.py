"""Boards and puzzles from text."""

import json
import os
import pathlib
import re
import warnings
from typing import IO, Literal, overload

from . import _native
from ._arguments import whole, wrong_type
from ._board import Board
from ._errors import ReadWarning
from ._puzzle import Puzzle

Source = str | bytes | bytearray | os.PathLike[str] | IO[str] | IO[bytes]

_KINDS = {None: None, "boards": False, "puzzles": True}
_MAX_WARNINGS = 10
_KEYWORDS = {"size": "size=", "puzzle": "puzzle=", "last": "last=True"}
_QUOTE_OR_FLAG = re.compile(rf'"(?:[^"\\]|\\.)*"|--({"|".join(_KEYWORDS)})\b')


@overload
def read(
    source: Source, kind: Literal["boards"], *, size: int | None = None, one_based: bool = False
) -> list[Board]: ...
@overload
def read(
    source: Source, kind: Literal["puzzles"], *, size: int | None = None, one_based: bool = False
) -> list[Puzzle]: ...
@overload
def read(
    source: Source, kind: None = None, *, size: int | None = None, one_based: bool = False
) -> list[Board | Puzzle]: ...
def read(
    source: Source, kind: str | None = None, *, size: int | None = None, one_based: bool = False
) -> list[Board] | list[Puzzle] | list[Board | Puzzle]:
    """The boards and puzzles of a text, a `pathlib.Path` or an open file, in any form that the command reads.

    Without a `kind`, one queen in each row is a `Board`, and anything else a `Puzzle`. `size` and `one_based`
    settle what the text does not show. Whatever else it leaves open gives a `ReadWarning`.

    >>> read("b4 d3 a2 c1")
    [Board([1, 3, 0, 2])]
    >>> read('{"n": 8, "placed": [[0, 3]]}')
    [Puzzle(8, placed=[(0, 3)])]
    """
    if kind not in list(_KINDS):
        raise ValueError(f"kind must be 'boards' or 'puzzles', and is {kind!r}")
    size = None if size is None else whole("size", size)
    try:
        found, notes = _native.read(encoded(source), _KINDS[kind], size, bool(one_based))
    except ValueError as error:
        raise explained(error, source) from None
    warn(notes)
    return [
        Board._of(it) if isinstance(it, bytes) else Puzzle._of(it, id=id and json.loads(id))
        for it, id in found
    ]


def is_source(source: object) -> bool:
    return isinstance(source, str | bytes | bytearray | os.PathLike) or hasattr(source, "read")


def encoded(source: object) -> bytes:
    if isinstance(source, os.PathLike):
        source = pathlib.Path(source).read_bytes()
    elif hasattr(source, "read"):
        source = source.read()
    if not isinstance(source, str | bytes | bytearray):
        raise wrong_type("the source", "a text, a pathlib.Path or an open file", source)
    return source.encode(errors="replace") if isinstance(source, str) else bytes(source)


def with_keywords(message: str) -> str:
    """The libraries' advice names the command's flags. What they quote from the input stays as it is."""
    return _QUOTE_OR_FLAG.sub(lambda it: _KEYWORDS.get(it[1], it[0]), message) if "--" in message else message


def explained(error: ValueError, source: object) -> ValueError:
    """A string is never opened, since it may be somebody's answer."""
    message = with_keywords(str(error))
    if isinstance(source, str) and os.path.isfile(source):
        message += f". A string is read as text: for the file, pass pathlib.Path({source!r})"
    return error if message == str(error) else ValueError(message)


def warn(notes: list[str]) -> None:
    """Warns the caller of the public function that calls this."""
    if len(notes) > _MAX_WARNINGS:
        notes = [*notes[:_MAX_WARNINGS], f"and {len(notes) - _MAX_WARNINGS:,} more notes"]
    for note in notes:
        warnings.warn(with_keywords(note), ReadWarning, stacklevel=3)

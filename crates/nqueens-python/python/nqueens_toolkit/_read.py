"""Boards and puzzles from text."""

import json
import os
import pathlib
import warnings
from collections.abc import Iterable, Mapping
from typing import IO, TYPE_CHECKING, Any, Literal, TypedDict, overload

from . import _native
from ._arguments import items, plain, seconds, whole, word, wrong_type
from ._board import Board
from ._errors import ReadWarning
from ._puzzle import Puzzle

if TYPE_CHECKING:
    from typing_extensions import Unpack

Source = str | bytes | bytearray | os.PathLike[str] | IO[str] | IO[bytes]
Names = str | Iterable[str]

_KINDS = {None: None, "boards": False, "puzzles": True}


class ReadOptions(TypedDict, total=False):
    """The keywords that say how a text is read. Each is the command's option of that name."""

    size: int | None
    one_based: bool
    column: str | None
    last: bool
    input_format: str | None
    field: Mapping[str, str] | Names
    ignore: Names


@overload
def read(source: Source, kind: Literal["boards"], **options: "Unpack[ReadOptions]") -> list[Board]: ...
@overload
def read(source: Source, kind: Literal["puzzles"], **options: "Unpack[ReadOptions]") -> list[Puzzle]: ...
@overload
def read(source: Source, kind: None = None, **options: "Unpack[ReadOptions]") -> list[Board | Puzzle]: ...
def read(
    source: Source, kind: str | None = None, **options: "Unpack[ReadOptions]"
) -> list[Board] | list[Puzzle] | list[Board | Puzzle]:
    """The boards and puzzles of a text, a `pathlib.Path` or an open file, in any form that the command reads.

    Without a `kind`, one queen in each row is a `Board`, and anything else a `Puzzle`. The keywords `size`,
    `one_based`, `column`, `last`, `input_format`, `field` and `ignore` settle what the text does not show. Whatever
    else it leaves open gives a `ReadWarning`.

    >>> read("b4 d3 a2 c1")
    [Board([1, 3, 0, 2])]
    >>> read('{"n": 8, "givens": [[0, 3]]}', field={"placed": "givens"})
    [Puzzle(8, placed=[(0, 3)])]
    """
    if kind not in list(_KINDS):
        raise ValueError(f"kind must be 'boards' or 'puzzles', and is {kind!r}")
    try:
        found, notes = _native.read(encoded(source), _KINDS[kind], grader(**options))
    except ValueError as error:
        raise explained(error, source) from None
    warn(notes)
    return [
        Board._of(it) if isinstance(it, bytes) else Puzzle._of(it, id=id and json.loads(id))
        for it, id in found
    ]


def grader(
    *,
    size: int | None = None,
    one_based: bool = False,
    column: str | None = None,
    last: bool = False,
    input_format: str | None = None,
    field: Mapping[str, str] | Names = (),
    ignore: Names = (),
    any_size: bool = False,
    timeout: Any = None,
) -> str:
    """The toolkit's options for reading and grading, as JSON."""
    if isinstance(field, Mapping):
        field = [f"{word('a role', role)}={word('a field', name)}" for role, name in field.items()]
    options = {
        "size": None if size is None else whole("size", size),
        "one_based": bool(one_based),
        "column": None if column is None else word("column", column),
        "last": bool(last),
        "input_format": None if input_format is None else word("input_format", input_format),
        "field": _names("field", field),
        "ignore": _names("ignore", ignore),
        "any_size": bool(any_size),
        "timeout": None if timeout is None else seconds("timeout", timeout),
    }
    return json.dumps(options)


def _names(keyword: str, names: Names) -> list[str]:
    several = [names] if isinstance(names, str) else items(keyword, "a name or several", names)
    return [word(keyword, name) for name in several]


def is_source(source: object) -> bool:
    return isinstance(source, str | bytes | bytearray | os.PathLike) or callable(
        getattr(source, "read", None)
    )


def encoded(source: object) -> bytes:
    if isinstance(source, os.PathLike):
        source = pathlib.Path(source).read_bytes()
    elif hasattr(source, "read"):
        source = source.read()
    if not isinstance(source, str | bytes | bytearray):
        raise wrong_type("the source", "a text, a pathlib.Path or an open file", source)
    return source.encode(errors="surrogatepass") if isinstance(source, str) else bytes(source)


def as_json(value: object, *, is_strict: bool = False) -> str:
    """Unless it `is_strict`, what JSON has no form for, such as a date, becomes its text."""

    def simpler(inner: object) -> Any:
        if isinstance(inner, Puzzle):
            return json.loads(inner.format("json"))
        if isinstance(inner, Mapping | set | frozenset):
            return dict(inner) if isinstance(inner, Mapping) else list(inner)
        if plain(inner) is not inner:
            return plain(inner)
        if is_strict:
            raise wrong_type("each item of an answer", "a number, a square or a row", inner)
        return str(inner)

    return json.dumps(value, default=simpler, ensure_ascii=not is_strict)


def explained(error: ValueError, source: object) -> ValueError:
    """A string is never opened, since it may be somebody's answer."""
    if isinstance(source, str) and os.path.isfile(source):
        advice = f"A string is read as text: for the file, pass pathlib.Path({source!r})"
        return ValueError(f"{str(error).removesuffix('.')}. {advice}")
    return error


def warn(notes: tuple[list[str], int]) -> None:
    """Warns the caller of the public function that calls this."""
    first, count = notes
    for note in first + [f"and {count - len(first):,} more notes"] * (count > len(first)):
        warnings.warn(note, ReadWarning, stacklevel=3)

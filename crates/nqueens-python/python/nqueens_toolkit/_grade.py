"""Verdicts on answers."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from . import _native
from ._arguments import Seconds, items, plain, whole, wrong_type
from ._board import Board
from ._puzzle import Puzzle, Square
from ._read import Names, Source, as_json, encoded, explained, grader, is_source, warn


@dataclass(slots=True)
class Verdict:
    """What a check found. It is true if the answer is `valid`. An answer with no board has no numbers."""

    valid: bool
    """Whether it is a solution, and obeys the puzzle and the size."""
    status: str
    """`valid`, `invalid` or `undecided`, and from `grade` also `empty`, `unreadable`, `unpaired` or `unanswered`."""
    reason: str
    n: int | None
    queens: int | None
    attacking_pairs: int | None
    conflicts: list[tuple[Square, Square]]
    """Up to 64 of the attacking pairs."""
    violations: list[str]
    """Up to 10 broken rules of the puzzle."""
    line: int | None = None
    """Where the answer starts in its text, from 1."""
    record: dict[str, Any] | None = None
    """The other fields of its row in a table."""

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return f"{self.status}: {self.reason}"


def check(
    answer: Iterable[Any] | Source,
    puzzle: Puzzle | None = None,
    *,
    size: int | None = None,
    last: bool = False,
    one_based: bool = False,
    input_format: str | None = None,
    timeout: Seconds | None = None,
) -> Verdict:
    """The verdict on one answer: a board, a list or an array (of columns, pairs or rows), or any text.

    As in the command, numbers count from 1 if they hold n and no 0, or with `one_based`.
    `last` takes the last board of a text that marks no answer. "No solution" is judged by a search of up to
    `timeout`, or 10 seconds. Any other answer that holds no board raises `ValueError`.

    >>> check([1, 3, 0, 2]).valid, check("b4 d3 a2 c1").valid
    (True, True)
    >>> check([0, 2, 1]).conflicts
    [((1, 2), (2, 1))]
    """
    if puzzle is not None and not isinstance(puzzle, Puzzle):
        raise wrong_type("puzzle", "a Puzzle (for a number, write size=)", puzzle)
    clues = None if puzzle is None else puzzle._clues
    size = None if size is None else whole("size", size)
    board = answer._packed if isinstance(answer, Board) else None
    if board is None and (type(answer) is list or not is_source(answer)):
        answer = answer if type(answer) is list else _listed(answer)
        # An empty list is no answer, unless the size is 0.
        board = None if one_based or not answer else _native.pack(answer)
    if board is not None:
        return Verdict(*_native.check(board, clues, size))

    options = grader(size=size, last=last, one_based=one_based, input_format=input_format, timeout=timeout)
    text = encoded(answer if is_source(answer) else as_json(answer, is_strict=True))
    try:
        verdicts, notes = _graded(text, clues, options)
        for verdict in verdicts:
            if verdict.status in ("empty", "unreadable"):
                raise ValueError(f"line {verdict.line}: {verdict.reason}" if verdict.line else verdict.reason)
    except ValueError as error:
        raise explained(error, answer) from None
    if len(verdicts) != 1:
        for_all = "call grade for all" if is_source(answer) else "check each"
        raise ValueError(f"this holds {len(verdicts)} boards. Pass last=True for the last, or {for_all}")
    warn(notes)
    return verdicts[0]


def grade(
    source: Source | Iterable[Any],
    puzzle: Puzzle | Iterable[Puzzle] | None = None,
    *,
    size: int | None = None,
    any_size: bool = False,
    column: str | None = None,
    last: bool = False,
    one_based: bool = False,
    input_format: str | None = None,
    field: Mapping[str, str] | Names = (),
    ignore: Names = (),
    timeout: Seconds | None = None,
) -> list[Verdict]:
    r"""A verdict for each answer of a text, a table, a list of dictionaries or of replies, or a DataFrame.

    A bad record never stops the rest. Several puzzles are paired with the answers by `id`, or else by order. Each
    keyword is the option of the command's `check`, with `field={"placed": "givens"}` for `--field placed=givens`.
    `pandas.DataFrame` takes the result.

    >>> [(it.record["name"], it.status) for it in grade("name,answer\nAda,2 4 1 3\nBo,\n")]
    [('Ada', 'valid'), ('Bo', 'empty')]
    >>> [it.status for it in grade(["<answer>2 4 1 3</answer>", "no solution"], size=4)]
    ['valid', 'invalid']
    """
    against: _native.Puzzle | bytes | None = None
    if isinstance(puzzle, Puzzle):
        against = puzzle._clues
    elif puzzle is not None:
        against = "\n".join(map(_with_id, items("puzzle", "a Puzzle or several", puzzle))).encode()
    are_replies = False
    if is_source(source):
        text = encoded(source)
    else:
        rows = _rows(source)
        if not rows:
            return []
        if are_replies := not any(isinstance(row, Mapping) for row in rows):
            column = "answer"
        records = (row if isinstance(row, Mapping) and row else {column or "answer": row} for row in rows)
        text = "\n".join(map(as_json, records)).encode()
    options = grader(
        size=size,
        any_size=any_size,
        column=column,
        last=last,
        one_based=one_based,
        input_format=input_format,
        field=field,
        ignore=ignore,
        timeout=timeout,
    )
    try:
        verdicts, notes = _graded(text, against, options, has_records=not are_replies)
    except ValueError as error:
        raise explained(error, source) from None
    warn(notes)
    return verdicts


def _rows(source: Any) -> list[Any]:
    if hasattr(source, "columns") and hasattr(source, "to_dict"):
        # pandas has several kinds of missing value.
        return list(source.astype(object).where(source.notna(), None).to_dict("records"))
    if isinstance(source, Mapping):
        return [source]
    return list(items("the source", "a text, a pathlib.Path, an open file, a list or a DataFrame", source))


def _graded(
    text: bytes, against: _native.Puzzle | bytes | None, options: str, *, has_records: bool = True
) -> tuple[list[Verdict], tuple[list[str], int]]:
    rows, notes = _native.grade(text, against, options)
    verdicts = [
        Verdict(*fields, line, json.loads(record) if record and has_records else None)
        for fields, line, record in rows
    ]
    return verdicts, notes


def _listed(answer: object) -> list[Any] | dict[Any, Any]:
    if isinstance(answer, Mapping):
        answer = {plain(key): value for key, value in answer.items()}
        if not all(isinstance(key, int | str) for key in answer):
            raise wrong_type("a mapping", "from rows to columns", answer)
        return answer
    listed = list(items("an answer", "a board, a list, an array or a text", answer))
    if isinstance(answer, set | frozenset) and not all(isinstance(it, tuple) for it in listed):
        raise wrong_type("a list of columns", "in the order of the rows", answer)
    return listed


def _with_id(puzzle: object) -> str:
    if not isinstance(puzzle, Puzzle):
        raise wrong_type("each puzzle", "a Puzzle", puzzle)
    fields = json.loads(puzzle.format("json"))
    return json.dumps(fields if puzzle.id is None else {**fields, "id": puzzle.id})

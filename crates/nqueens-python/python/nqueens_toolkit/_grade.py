"""Verdicts on answers."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from . import _native
from ._arguments import items, plain, whole, word, wrong_type
from ._board import Board
from ._puzzle import Puzzle, Square
from ._read import Source, encoded, explained, is_source, warn, with_keywords


@dataclass(slots=True)
class Verdict:
    """What a check found. It is true if the answer is `valid`. An answer with no board has no numbers."""

    valid: bool
    """Whether it is a solution, and obeys the puzzle and the size."""
    status: str
    """`valid` or `invalid`, and from `grade` also `empty`, `unreadable`, `unpaired` or `unanswered`."""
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
) -> Verdict:
    """The verdict on one answer: a board, a list or an array (of columns, pairs or rows), or any text.

    As in the command, numbers count from 1 if they hold n and no 0, or with `one_based`. The verdict counts from 0.
    `last` takes the last board of a text that has several. An answer that holds no board raises `ValueError`.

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
        # An empty list solves n = 0, and the reader warns of that.
        board = None if one_based or not answer else _native.pack(answer)
    if board is not None:
        return Verdict(*_native.check(board, clues, size))

    text = encoded(answer if is_source(answer) else _as_json(answer))
    try:
        verdicts, notes = _graded(text, clues, size, None, last, one_based)
        for verdict in verdicts:
            if verdict.n is None:
                raise ValueError(f"line {verdict.line}: {verdict.reason}" if verdict.line else verdict.reason)
    except ValueError as error:
        raise explained(error, answer) from None
    if len(verdicts) != 1:
        for_all = "call grade for all" if is_source(answer) else "check each"
        raise ValueError(f"this holds {len(verdicts)} boards. Pass last=True for the last, or {for_all}")
    warn(notes)
    return verdicts[0]


def grade(
    source: Source,
    puzzle: Puzzle | Iterable[Puzzle] | None = None,
    *,
    size: int | None = None,
    column: str | None = None,
    last: bool = False,
    one_based: bool = False,
) -> list[Verdict]:
    r"""A verdict for each board of a text, or each record of a table. A bad record never stops the rest.

    Several puzzles are paired with the answers by `id`, or else by order. `column` names the field that holds the
    answers, and `last` takes the last board of each. `pandas.DataFrame` takes the result.

    >>> [(it.record["name"], it.status) for it in grade("name,answer\nAda,2 4 1 3\nBo,\n")]
    [('Ada', 'valid'), ('Bo', 'empty')]
    """
    against: _native.Puzzle | str | None = None
    if isinstance(puzzle, Puzzle):
        against = puzzle._clues
    elif puzzle is not None:
        against = "\n".join(map(_with_id, items("puzzle", "a Puzzle or several", puzzle)))
    size = None if size is None else whole("size", size)
    column = None if column is None else word("column", column)
    try:
        verdicts, notes = _graded(encoded(source), against, size, column, last, one_based)
        if len(verdicts) == 1 and verdicts[0].n is None and verdicts[0].record is None:
            raise ValueError(verdicts[0].reason)
    except ValueError as error:
        raise explained(error, source) from None
    warn(notes)
    return verdicts


def _graded(
    text: bytes,
    against: _native.Puzzle | str | None,
    size: int | None,
    column: str | None,
    last: bool,
    one_based: bool,
) -> tuple[list[Verdict], list[str]]:
    rows, notes = _native.grade(text, against, size, column, bool(last), bool(one_based))
    verdicts = [
        Verdict(*fields, line, None if record is None else {name: json.loads(it) for name, it in record})
        for fields, line, record in rows
    ]
    for verdict in verdicts:
        verdict.reason = with_keywords(verdict.reason)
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


def _as_json(answer: object) -> str:
    def simpler(value: object) -> Any:
        if plain(value) is value:
            raise wrong_type("each item of an answer", "a number, a square or a row", value)
        return plain(value)

    return json.dumps(answer, default=simpler, ensure_ascii=False)


def _with_id(puzzle: object) -> str:
    if not isinstance(puzzle, Puzzle):
        raise wrong_type("each puzzle", "a Puzzle", puzzle)
    fields = json.loads(puzzle.format("json"))
    return json.dumps(fields if puzzle.id is None else {**fields, "id": puzzle.id})

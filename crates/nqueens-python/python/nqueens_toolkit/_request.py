"""A request to the toolkit, and its reports."""

from __future__ import annotations

import json
import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from . import _native
from ._arguments import MAX_THREADS, MAX_WHOLE, Seconds, plain, seconds, whole, word, wrong_type
from ._board import Board
from ._errors import Undecided
from ._puzzle import Puzzle


class Request:
    """The toolkit knows the options, and takes their values as text. `None` leaves one at its default.

    Leaving a `with` block passes the toolkit's warnings on.
    """

    def __init__(
        self,
        question: Mapping[str, object],
        /,
        *,
        seed: int | None = None,
        algorithm: str | None = None,
        timeout: Seconds | None = None,
        threads: int | None = None,
        **options: object,
    ) -> None:
        options = {name: _as_text(value) for name, value in options.items() if value is not None}
        options["seed"] = None if seed is None else whole("seed", seed, MAX_WHOLE)
        options["algorithm"] = None if algorithm is None else word("algorithm", algorithm)
        options["timeout"] = None if timeout is None else seconds("timeout", timeout)
        fields = {**question, "options": options, "spare_seed": int.from_bytes(os.urandom(4), "big")}
        problem = question.get("problem")
        if "problem" in question:
            fields["problem"] = _size(problem)
        clues = problem._clues if isinstance(problem, Puzzle) else None
        threads = 0 if threads is None else whole("threads", threads, MAX_THREADS, 1)
        self._native = _native.Request(json.dumps(fields), clues, threads)

    def reports(self) -> Iterator[Any]:
        """Packed boards, or puzzles with their solutions and ids."""
        return self._native.run()

    def report(self) -> dict[str, Any]:
        """The fields of the only report, with its `reason` in words, and its `board` and `best` board."""
        with self:
            text, reason, board, best = next(self.reports())
        board, best = (None if it is None else Board._of(it) for it in (board, best))
        return {**json.loads(text), "reason": reason, "board": board, "best": best}

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        for warning in self._native.warnings():
            warnings.warn(warning, stacklevel=_depth_of_caller())


def decided(report: dict[str, Any], partial: Sequence[Any] = ()) -> dict[str, Any]:
    if report["status"] == "undecided":
        error = Undecided(report["reason"])
        error.best, error.partial = report["best"], partial
        raise error
    return report


def _size(problem: object) -> int:
    if isinstance(problem, Puzzle):
        return problem.n
    if isinstance(problem, Iterable) and not hasattr(problem, "__index__"):
        raise wrong_type("the problem", "a size or a Puzzle", problem)
    return whole("n", problem)


def _as_text(value: object) -> str:
    if isinstance(value, bytes | os.PathLike):
        return os.fsdecode(value)
    value = list(value) if isinstance(value, Board | tuple | range) else plain(value)
    if isinstance(value, list):
        return str([plain(item) for item in value])
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _depth_of_caller() -> int:
    """The `stacklevel` of the first frame outside this package."""
    depth = 1
    while sys._getframe(depth).f_globals.get("__package__") == __package__:
        depth += 1
    return depth

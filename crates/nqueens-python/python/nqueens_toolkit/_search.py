"""One solution, all of them, or their number."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any, Literal

from ._arguments import Seconds
from ._board import Board
from ._puzzle import Puzzle
from ._request import Request, decided


@dataclass(frozen=True, kw_only=True)
class Run:
    """How a search went. What its algorithm does not report is `None`."""

    status: Literal["solved", "counted", "impossible", "undecided"]
    algorithm: str
    seconds: float
    board: Board | None
    """The solution."""
    count: int | None
    reason: str | None
    """Why it is undecided."""
    seed: int | None
    """The seed that repeats it."""
    steps: int | None
    restarts: int | None
    nodes: int | None
    """The positions that the complete search looked at."""
    best: Board | None
    """The board with the fewest attacks, from a local search that gave up."""


def solve(
    problem: int | Puzzle,
    *,
    seed: int | None = None,
    algorithm: str | None = None,
    timeout: Seconds | None = None,
    threads: int | None = None,
    **options: object,
) -> Board | None:
    """One solution for a size or a puzzle, or `None` if there is none. Giving up raises `Undecided`.

    A `seed` gives the board that the command gives. Without one, a random algorithm draws its own. `timeout` is
    in seconds. `algorithms()` lists the algorithms, and the `options` that each takes.

    >>> solve(4, algorithm="backtrack")
    Board([1, 3, 0, 2])
    >>> solve(3) is None
    True
    """
    question = {"ask": "solve", "problem": problem}
    request = Request(question, seed=seed, algorithm=algorithm, timeout=timeout, threads=threads, **options)
    board: Board | None = decided(request.report())["board"]
    return board


def count(
    problem: int | Puzzle,
    *,
    seed: int | None = None,
    algorithm: str | None = None,
    timeout: Seconds | None = None,
    threads: int | None = None,
    **options: object,
) -> int:
    """The exact number of solutions, on all cores or on so many `threads`. The arguments are those of `solve`.

    With `ledger="FILE"`, finished work is kept in that file, and the same call resumes from it.

    >>> count(8), count(8, unique=True), count(Puzzle(8, placed=[(0, 0)]))
    (92, 12, 4)
    """
    question = {"ask": "count", "problem": problem}
    request = Request(question, seed=seed, algorithm=algorithm, timeout=timeout, threads=threads, **options)
    return int(decided(request.report())["count"])


def solutions(
    problem: int | Puzzle,
    *,
    seed: int | None = None,
    algorithm: str | None = None,
    timeout: Seconds | None = None,
    threads: int | None = None,
    **options: object,
) -> Iterator[Board]:
    """Every solution once, lazily. The arguments are those of `solve`, and the `timeout` runs from this call.

    >>> list(solutions(4))
    [Board([1, 3, 0, 2]), Board([2, 0, 3, 1])]
    """
    question = {"ask": "list", "problem": problem}
    request = Request(question, seed=seed, algorithm=algorithm, timeout=timeout, threads=threads, **options)
    return map(Board._of, request.reports())


def run(
    problem: int | Puzzle,
    task: Literal["solve", "count"] = "solve",
    *,
    seed: int | None = None,
    algorithm: str | None = None,
    timeout: Seconds | None = None,
    threads: int | None = None,
    **options: object,
) -> Run:
    """As `solve` or `count`, with the work done. Giving up is a `status` here, and raises nothing.

    >>> run(50, algorithm="min-conflicts", max_steps=1, seed=1).status
    'undecided'
    """
    if task not in ("solve", "count"):
        raise ValueError(f"task must be 'solve' or 'count', and is {task!r}")
    question = {"ask": task, "problem": problem}
    report = Request(
        question, seed=seed, algorithm=algorithm, timeout=timeout, threads=threads, **options
    ).report()
    found: dict[str, Any] = {field.name: report.get(field.name) for field in fields(Run)}
    found["count"] = found["count"] and int(found["count"])
    found["reason"] = found["reason"] if found["status"] == "undecided" else None
    return Run(**found)

"""One solution, all of them, or their number."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ._arguments import Seconds, request, seconds, wrong_type
from ._board import Board
from ._errors import Undecided
from ._puzzle import Puzzle, native_problem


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
    return _decided(
        run(problem, "solve", seed=seed, algorithm=algorithm, timeout=timeout, threads=threads, **options)
    ).board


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

    >>> count(8), count(8, unique=True), count(Puzzle(8, placed=[(0, 0)]))
    (92, 12, 4)
    """
    total = _decided(
        run(problem, "count", seed=seed, algorithm=algorithm, timeout=timeout, threads=threads, **options)
    ).count
    assert total is not None
    return total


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
    return map(
        Board._of, request(seed, algorithm, timeout, threads, options).solutions(native_problem(problem))
    )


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
    asked = request(seed, algorithm, timeout, threads, options)
    search = asked.solve if task == "solve" else asked.count
    fields = search(native_problem(problem))
    fields.update({name: Board._of(it) for name, it in fields.items() if isinstance(it, bytes)})
    if fields["reason"] is not None:
        return Run(status="undecided", **fields)
    if task == "count":
        return Run(status="counted", **fields)
    return Run(status="impossible" if fields["board"] is None else "solved", **fields)


def time_to_count(
    puzzle: Puzzle, *, budget: Seconds = 1.0, algorithm: str | None = None, **options: object
) -> tuple[float, float]:
    """How long `count` would take on one core, and twice the standard error of that, both in seconds.

    It times samples of the work for about `budget` seconds. For an empty board, `compare` gives a forecast.
    """
    if not isinstance(puzzle, Puzzle):
        raise wrong_type("puzzle", "a Puzzle (for a size, call compare)", puzzle)
    return request(None, algorithm, None, None, options).time_to_count(
        puzzle._clues, seconds("budget", budget)
    )


def _decided(run: Run) -> Run:
    if run.status == "undecided":
        error = Undecided(run.reason)
        error.best = run.best
        raise error
    return run

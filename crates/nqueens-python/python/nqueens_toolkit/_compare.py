"""The algorithms, and their comparison."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import _native
from ._arguments import Seconds, items, plain, request, seconds, whole, word
from ._board import Board
from ._errors import collected


@dataclass(frozen=True, kw_only=True)
class Algorithm:
    """What an algorithm can do."""

    name: str
    summary: str
    tasks: list[str]
    """Which of `solve`, `list` and `count` it can do for a size."""
    puzzle_tasks: list[str]
    """Which it can do for a puzzle."""
    options: list[str]
    """The keywords that only some algorithms take."""
    random: bool


def algorithms() -> list[Algorithm]:
    """Every algorithm.

    >>> [it.options for it in algorithms() if it.name == "min-conflicts"]
    [['max_steps', 'textbook']]
    """
    return [Algorithm(**entry) for entry in _native.algorithms()]


def compare(
    sizes: int | Iterable[int] = 8,
    *,
    algorithm: str | Iterable[str] | None = None,
    task: str | None = None,
    trials: int = 1,
    budget: Seconds = 1.0,
    seed: int | None = None,
    timeout: Seconds | None = None,
    **options: object,
) -> list[dict[str, Any]]:
    """A row for each size and each `algorithm` (by default all), timed on one thread. `pandas.DataFrame` takes them.

    The rows have the fields of `nqueens compare --json`. A search that would take more than `budget` seconds is
    forecast, and marked `estimated`. Each algorithm gets those of the `options` that it takes.

    `task="solve"` stops every algorithm at its first solution. Without it, each finds all if it can. A random
    algorithm runs `trials` times, with a seed for each.

    >>> [row["candidates"] for row in compare(6, algorithm=["permutations", "backtrack"])]
    [720, 153]
    """
    sizes = plain(sizes)
    chosen = [whole("a size", n) for n in (sizes if isinstance(sizes, Iterable) else [sizes])]
    algorithm = () if algorithm is None else algorithm
    names = [algorithm] if isinstance(algorithm, str) else items("algorithm", "a name or several", algorithm)
    asked = request(seed, None, timeout, 1, options)
    rows = asked.compare(
        chosen,
        [word("algorithm", name) for name in names],
        None if task is None else word("task", task),
        whole("trials", trials, least=1),
        seconds("budget", budget),
    )
    # Lists, since a table would print a board as its grid.
    return collected(
        {name: Board._of(it).tolist() if isinstance(it, bytes) else it for name, it in row} for row in rows
    )

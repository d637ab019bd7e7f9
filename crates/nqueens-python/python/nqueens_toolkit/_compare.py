"""The algorithms, and their comparison."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import _native
from ._arguments import Seconds, items, plain, seconds, whole, word
from ._request import Request, decided

_MAX_SIZES = 100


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
    [['max_steps', 'start', 'textbook']]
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
    chosen: set[int] = set()
    for size in sizes if isinstance(sizes, Iterable) else [sizes]:
        chosen.add(whole("a size", size))
        # One too many is enough for a refusal, and the rest may have no end.
        if len(chosen) > _MAX_SIZES:
            break
    algorithm = () if algorithm is None else algorithm
    names = [algorithm] if isinstance(algorithm, str) else items("algorithm", "a name or several", algorithm)
    question = {
        "ask": "compare",
        "sizes": list(chosen),
        "algorithms": [word("algorithm", name) for name in names],
        "task": None if task is None else word("task", task),
        "trials": whole("trials", trials, least=1),
        "budget": seconds("budget", budget),
    }
    report = Request(question, seed=seed, timeout=timeout, algorithm=None, threads=1, **options).report()
    # In JSON, counts are decimal strings.
    rows = [
        {name: int(it) if isinstance(it, str) and it.isdigit() else it for name, it in row.items()}
        for row in report["rows"]
    ]
    decided(report, partial=rows)
    return rows

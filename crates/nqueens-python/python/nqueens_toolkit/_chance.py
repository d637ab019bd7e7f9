"""About how many solutions there are, and a fair sample of them."""

import math
import sys
from dataclasses import dataclass, field

from ._arguments import Seconds, positive, whole
from ._board import Board
from ._errors import NoSolution, collected
from ._puzzle import Puzzle
from ._request import Request, decided


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """An approximate count. It prints as `2.39e117 ± 1.0%`, and `float` of it is infinite from about n = 210."""

    log10: float
    relative_error: float
    """Two standard errors, as a fraction of the estimate."""
    seed: int
    _text: str = field(repr=False)

    def __float__(self) -> float:
        return math.pow(10, self.log10) if self.log10 < math.log10(sys.float_info.max) else math.inf

    def __str__(self) -> str:
        return self._text


def approximate_count(
    problem: int | Puzzle,
    *,
    precision: float | None = None,
    seed: int | None = None,
    timeout: Seconds | None = None,
    threads: int | None = None,
) -> Estimate | None:
    """About how many solutions there are, for n up to 2,000, or `None` if there is provably none.

    It runs until the relative error is down to `precision` or the time is up, and with neither until 0.01 or 30
    seconds. Finding no solution in that time raises `Undecided`.

    >>> round(approximate_count(100, precision=0.1, seed=1).log10)
    117
    """
    question = {
        "ask": "approximate_count",
        "problem": problem,
        "precision": None if precision is None else positive("precision", precision),
    }
    report = decided(Request(question, seed=seed, timeout=timeout, threads=threads).report())
    if report["status"] == "impossible":
        return None
    return Estimate(
        log10=report["log10"],
        relative_error=report["relative_error"],
        seed=report["seed"],
        _text=report["estimate"],
    )


def sample(
    problem: int | Puzzle,
    count: int = 1,
    *,
    seed: int | None = None,
    timeout: Seconds | None = None,
    threads: int | None = None,
) -> list[Board]:
    """So many independent random solutions, for n up to 2,000, or none if there is provably none.

    They are exactly uniform when at most 20 queens are to be placed, and nearly so past that.

    >>> len(set(sample(6, 100, seed=1)))
    4
    """
    question = {"ask": "sample", "problem": problem, "count": whole("count", count)}
    try:
        return collected(
            map(Board._of, Request(question, seed=seed, timeout=timeout, threads=threads).reports())
        )
    except NoSolution:
        return []

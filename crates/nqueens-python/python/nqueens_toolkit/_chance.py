"""About how many solutions there are, and a fair sample of them."""

import math
import sys
from dataclasses import dataclass, field

from ._arguments import Seconds, positive, request, whole
from ._board import Board
from ._errors import collected
from ._puzzle import Puzzle, native_problem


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
    asked = request(seed, None, timeout, threads, {})
    wanted = None if precision is None else positive("precision", precision)
    found = asked.approximate_count(native_problem(problem), wanted)
    return found and Estimate(log10=found[0], relative_error=found[1], seed=asked.seed, _text=found[2])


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
    count = whole("count", count)
    boards = request(seed, None, timeout, threads, {}).samples(native_problem(problem), count)
    return collected(map(Board._of, boards))

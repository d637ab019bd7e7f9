"""A puzzle solved step by step, and the solutions through each square."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from ._arguments import Seconds, whole
from ._puzzle import Puzzle, Square
from ._request import Request, decided


@dataclass(frozen=True, kw_only=True)
class Step:
    """One use of a rule. It prints as its `sentence`."""

    rule: Literal["forced", "cross_out", "look_ahead", "dead_end", "search"]
    level: str | None
    """The easiest difficulty that has the rule. A search is no rule, and has none."""
    place: Square | None
    """The square that gets a queen."""
    cross_out: list[Square]
    """The squares that can take none."""
    line: tuple[str, int] | None
    """The line that it is about, such as ("row", 3)."""
    rests_on: list[Square]
    """The squares to look at."""
    sentence: str
    then: list[Step]
    """What would follow from a supposition, up to its dead end."""

    def __str__(self) -> str:
        return self.sentence


def explain(
    problem: int | Puzzle,
    *,
    limit: int | None = None,
    algebraic: bool = False,
    timeout: Seconds | None = None,
) -> list[Step]:
    """The steps by which a person would solve a puzzle, or show that it has no solution, for n up to 50.

    `limit=1` gives a hint. With `algebraic`, the sentences call squares as chess does. Givens that contradict each
    other raise `ValueError`, which names them.

    >>> print(explain(Puzzle(4, placed=[(0, 1)]))[0])
    Row 1 has one open square, so a queen goes on (1, 3).
    """
    limit = None if limit is None else whole("limit", limit)
    question = {"ask": "explain", "problem": problem, "limit": limit, "algebraic": bool(algebraic)}
    report = Request(question, timeout=timeout).report()
    steps = [_step(fields) for fields in report["steps"]]
    if len(steps) != limit:
        decided(report, steps)
        if report["status"] == "impossible" and not steps:
            raise ValueError(report["reason"])
    return steps


def count_by_square(
    problem: int | Puzzle, *, timeout: Seconds | None = None, threads: int | None = None
) -> list[list[int]]:
    """For each row and column, how many solutions have a queen there. Giving up raises `Undecided`.

    >>> count_by_square(4)
    [[0, 1, 1, 0], [1, 0, 0, 1], [1, 0, 0, 1], [0, 1, 1, 0]]
    """
    request = Request({"ask": "count_by_square", "problem": problem}, timeout=timeout, threads=threads)
    return [[int(count) for count in row] for row in decided(request.report())["squares"]]


def _step(fields: dict[str, Any]) -> Step:
    return Step(
        rule=fields["rule"],
        level=fields["level"],
        place=fields["place"] and tuple(fields["place"]),
        cross_out=[(row, column) for row, column in fields["cross_out"]],
        line=fields["line"] and fields["line"].popitem(),
        rests_on=[(row, column) for row, column in fields["rests_on"]],
        sentence=fields["sentence"],
        then=[_step(step) for step in fields["then"]],
    )

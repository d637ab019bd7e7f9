"""Long counts: their time, their shards, and the merge of their ledgers."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ._arguments import MAX_WHOLE, Seconds, items, seconds, whole, word
from ._puzzle import Puzzle
from ._request import Request, decided

Path = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Shard:
    """One part of a count. The `thirds` of all the shards of one `plan` add up to three times the count."""

    n: int
    shard: str
    plan: int
    units: int
    thirds: int
    seconds: float


def time_to_count(
    problem: int | Puzzle,
    *,
    shard: str | None = None,
    budget: Seconds = 1.0,
    algorithm: str | None = None,
    **options: Any,
) -> tuple[float, float]:
    """How long `count` would take on one core, and twice the standard error of that, both in seconds.

    It times samples of the work for about `budget` seconds. With a `ledger`, it is the time that is left.
    """
    question = {
        "ask": "time_to_count",
        "problem": problem,
        "shard": None if shard is None else word("shard", shard),
        "budget": seconds("budget", budget),
        "threads": 1,
    }
    report = Request(question, algorithm=algorithm, **options).report()
    return report["estimated_seconds"], report["error_seconds"]


def count_shard(
    n: int,
    shard: str,
    *,
    ledger: Path | None = None,
    timeout: Seconds | None = None,
    threads: int | None = None,
    **options: Any,
) -> Shard:
    """Counts part `"I/K"` of the solutions, from 0. With a `ledger` it resumes, and `merge` can add it to the others.

    >>> sum(count_shard(10, f"{index}/2").thirds for index in range(2)) // 3
    724
    """
    question = {"ask": "count_shard", "problem": n, "shard": word("shard", shard)}
    request = Request(question, ledger=ledger, timeout=timeout, threads=threads, **options)
    report = decided(request.report())
    kept = {name: report[name] for name in ("n", "shard", "plan", "units", "seconds")}
    return Shard(thirds=int(report["thirds"]), **kept)


def count_unit(
    n: int, unit: int, *, timeout: Seconds | None = None, threads: int | None = None, **options: Any
) -> int:
    """The count of one unit of the `plan`, in thirds of a solution, as a ledger has it.

    >>> count_unit(1, 0)
    3
    """
    question = {"ask": "count_unit", "problem": n, "unit": whole("unit", unit, MAX_WHOLE)}
    return int(decided(Request(question, timeout=timeout, threads=threads, **options).report())["thirds"])


def merge(
    ledgers: Path | Iterable[Path],
    *,
    recheck: int = 0,
    unique: bool = False,
    memory: float | str | None = None,
    seed: int | None = None,
    timeout: Seconds | None = None,
    threads: int | None = None,
) -> int:
    """The total of some ledgers of one size, once it has passed its checks.

    `recheck` counts so many random units again, by another way. A gap raises `Undecided`, which names the calls
    that would fill it. A total or a unit that is wrong raises `RuntimeError`.
    """
    paths = [ledgers] if isinstance(ledgers, str | os.PathLike) else items("ledgers", "paths", ledgers)
    question = {
        "ask": "merge",
        "ledgers": [os.fsdecode(path) for path in paths],
        "recheck": whole("recheck", recheck, MAX_WHOLE),
    }
    request = Request(question, unique=unique, memory=memory, seed=seed, timeout=timeout, threads=threads)
    return int(decided(request.report())["count"])

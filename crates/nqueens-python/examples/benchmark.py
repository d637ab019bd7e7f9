"""Times grading, listing and counting, the last beside the `nqueens` command on the path. Prints Markdown."""

import random
import subprocess
import timeit
from collections.abc import Callable, Iterable
from typing import Any

import numpy

import nqueens_toolkit as nq

ANSWERS = 100_000


def report(task: str, work: Callable[[], object], runs: int = 3) -> None:
    print(f"| {task} | {min(timeit.repeat(work, number=1, repeat=runs)):.3f} s |")


def score(answers: Iterable[Any], puzzle: nq.Puzzle | None = None) -> int:
    return sum(nq.check(answer, puzzle=puzzle).valid for answer in answers)


def main() -> None:
    chance = random.Random(1)
    right = list(nq.solutions(10))
    lists = [list(chance.choice(right)) if at % 2 else chance.sample(range(10), 10) for at in range(ANSWERS)]
    array, texts, [puzzle] = numpy.array(lists), [str(it) for it in lists], nq.generate(10, seed=1)

    print("| task | best time |\n| --- | --- |")
    report(f"`check` of {ANSWERS:,} lists of n = 10, half of them wrong", lambda: score(lists))
    report("the same, against a puzzle", lambda: score(lists, puzzle))
    report("the same, as rows of an array", lambda: score(array))
    report("the same, as texts", lambda: score(texts))
    report("the 365,596 `solutions` of n = 14", lambda: list(nq.solutions(14)))
    report("`nq.count(18)`", lambda: nq.count(18), runs=9)
    command = ["nqueens", "count", "18"]
    report("`nqueens count 18`", lambda: subprocess.run(command, check=True, capture_output=True), runs=9)


if __name__ == "__main__":
    main()

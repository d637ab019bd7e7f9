"""Solve, list, count, check, generate and compare N-Queens boards and puzzles.

>>> import nqueens_toolkit as nq
>>> nq.count(8)
92
>>> nq.check(nq.solve(100)).valid
True

Rows and columns count from 0, from the top left.
"""

from ._benchmark import prompt, score
from ._board import Board
from ._chance import Estimate, approximate_count, sample
from ._compare import Algorithm, algorithms, compare
from ._errors import ReadWarning, Undecided
from ._explain import Step, count_by_square, explain
from ._generate import generate
from ._grade import Verdict, check, grade
from ._long import Shard, count_shard, count_unit, merge, time_to_count
from ._native import VERSION as _VERSION
from ._puzzle import Puzzle
from ._read import read
from ._search import Run, count, run, solutions, solve
from ._sheet import sheet

__version__ = _VERSION

__all__ = [
    "Algorithm",
    "Board",
    "Estimate",
    "Puzzle",
    "ReadWarning",
    "Run",
    "Shard",
    "Step",
    "Undecided",
    "Verdict",
    "algorithms",
    "approximate_count",
    "check",
    "compare",
    "count",
    "count_by_square",
    "count_shard",
    "count_unit",
    "explain",
    "generate",
    "grade",
    "merge",
    "prompt",
    "read",
    "run",
    "sample",
    "score",
    "sheet",
    "solutions",
    "solve",
    "time_to_count",
]

# Pickles and tracebacks then name the package, and survive a change of its private modules.
for _name in __all__:
    globals()[_name].__module__ = __name__

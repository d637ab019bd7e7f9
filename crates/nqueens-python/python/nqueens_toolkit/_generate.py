"""New puzzles."""

from ._arguments import Seconds, whole, word
from ._board import Board
from ._errors import collected
from ._puzzle import Puzzle
from ._request import Request


def generate(
    n: int,
    count: int = 1,
    *,
    by: str = "givens",
    difficulty: str | None = None,
    distinct: bool = False,
    random: int | None = None,
    seed: int | None = None,
    timeout: Seconds | None = None,
) -> list[Puzzle]:
    """So many puzzles, for n up to 200, each with exactly one `solution`. The clues are `givens` or `blocks`.

    `difficulty` is `easy`, `medium` or `hard`. With `distinct`, no puzzle is another one turned or flipped.
    `random` draws that many clues, which may also be `diagonals`, with no promise of a solution. A size that runs
    out of puzzles gives a warning, and repeats them, or with `distinct` gives fewer.

    >>> [puzzle] = generate(8, by="blocks", difficulty="medium", seed=1)
    >>> puzzle.difficulty, len(puzzle.solution)
    ('medium', 8)
    """
    question = {
        "ask": "generate",
        "n": whole("n", n),
        "count": whole("count", count),
        "by": word("by", by),
        "difficulty": None if difficulty is None else word("difficulty", difficulty),
        "distinct": bool(distinct),
        "random": None if random is None else whole("random", random),
    }
    request = Request(question, seed=seed, timeout=timeout)
    with request:
        return collected(
            Puzzle._of(clues, solution=None if board is None else Board._of(board), id=id)
            for clues, board, id in request.reports()
        )

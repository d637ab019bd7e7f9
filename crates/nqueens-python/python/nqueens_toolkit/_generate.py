"""New puzzles."""

import warnings

from ._arguments import Seconds, request, whole, word
from ._board import Board
from ._errors import collected
from ._puzzle import Puzzle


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
    count = whole("count", count)
    made = request(seed, None, timeout, None, {}).generate(
        whole("n", n),
        count,
        word("by", by),
        None if difficulty is None else word("difficulty", difficulty),
        bool(distinct),
        None if random is None else whole("random", random),
    )
    puzzles = collected(
        Puzzle._of(clues, solution=None if board is None else Board._of(board), id=id)
        for clues, board, id in made
    )
    different = len(puzzles if random is not None else set(puzzles))
    if different < count:
        warnings.warn(
            f"only {different} different puzzles were found, of the {count} asked for", stacklevel=2
        )
    return puzzles

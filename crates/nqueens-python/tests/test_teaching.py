"""Given starts, explanations and counts by square."""

import pytest

import nqueens_toolkit as nq


@pytest.mark.parametrize("start", [[1, 3, 0, 0], (1, 3, 0, 0), nq.Board([1, 3, 0, 0]), "1 3 0 0"])
def test_a_start_is_any_kind_of_board(start: object) -> None:
    run = nq.run(4, algorithm="hill-climbing", start=start)
    assert (run.board, run.steps) == (nq.Board([1, 3, 0, 2]), 1)
    with pytest.raises(ValueError, match="n = 4"):
        nq.solve(5, start=start)


def test_the_steps_of_an_explanation_place_the_solution() -> None:
    puzzle = nq.Puzzle(8, placed=[(0, 0), (1, 4)])
    steps = nq.explain(puzzle)
    queens = sorted(puzzle.placed + [step.place for step in steps if step.place])
    assert nq.Board([column for _, column in queens]) == nq.solve(puzzle, algorithm="dancing-links")
    assert nq.explain(puzzle, limit=1) == steps[:1]
    assert nq.explain(nq.Puzzle(4, placed=[(0, 0)]))[-1].rule == "dead_end"
    with pytest.raises(ValueError, match="attack each other"):
        nq.explain(nq.Puzzle(4, placed=[(0, 0), (1, 1)]))


def test_a_count_by_square_is_the_tally_of_the_solutions() -> None:
    puzzle = nq.Puzzle(7, blocked=[(0, 0)])
    boards = list(nq.solutions(puzzle))
    tally = [[sum(board[row] == column for board in boards) for column in range(7)] for row in range(7)]
    assert nq.count_by_square(puzzle) == tally

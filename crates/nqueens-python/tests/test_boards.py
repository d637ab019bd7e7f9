import collections.abc
import copy
import json
import pickle
import xml.etree.ElementTree

import numpy
import pytest

import nqueens_toolkit as nq

BOARD = nq.Board([1, 3, 0, 2])
PUZZLE = nq.Puzzle(6, placed=[(0, 1)], blocked=[(5, 5), (2, 2)], excluded=[("rising", 0), ("falling", -5)])


def test_a_board_is_a_sequence_of_columns():
    assert isinstance(BOARD, collections.abc.Sequence)
    assert (BOARD[-1], BOARD[::2], BOARD.index(0), list(reversed(BOARD))) == (2, [1, 0], 2, [2, 0, 3, 1])
    assert BOARD in {(1, 3, 0, 2)} and BOARD < [2, 0, 3, 1] and BOARD != [1, 3, 0]
    assert nq.Board(numpy.array([1.0, 3.0, 0.0, 2.0])) == nq.Board(iter(BOARD)) == BOARD
    with pytest.raises(IndexError):
        BOARD[4]


def test_numpy_takes_a_board_without_iterating(monkeypatch):
    board = nq.solve(10**5, seed=1)
    monkeypatch.setattr(nq.Board, "__iter__", None)
    monkeypatch.setattr(nq.Board, "__getitem__", None)
    array = numpy.asarray(board)
    assert array.tolist() == board.tolist()
    assert numpy.diff(array).min() < 0
    assert numpy.array(list(nq.solutions(6))).shape == (4, 6)


@pytest.mark.parametrize("value", [BOARD, PUZZLE, nq.check([0, 1]), nq.run(8, seed=1)], ids=type)
def test_values_survive_pickle(value):
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value


def test_the_order_of_clues_does_not_tell_puzzles_apart():
    same = nq.Puzzle(6, PUZZLE.placed, PUZZLE.blocked[::-1], PUZZLE.excluded[::-1] * 2)
    other = nq.Puzzle(6, PUZZLE.placed, PUZZLE.blocked, PUZZLE.excluded[:1])
    assert same == PUZZLE != other and len({same, PUZZLE, other}) == 2


def test_a_pickled_puzzle_keeps_its_solution():
    [puzzle] = nq.generate(8, seed=1)
    assert pickle.loads(pickle.dumps(puzzle)).solution == nq.solve(puzzle)


@pytest.mark.parametrize("value", [BOARD, PUZZLE], ids=type)
def test_it_draws_itself_and_its_repr_rebuilds_it(value):
    assert xml.etree.ElementTree.fromstring(value._repr_svg_()).tag.endswith("svg")
    assert eval(repr(value), vars(nq)) == value
    assert nq.read(value.format("json")) == [value]


def test_a_huge_board_does_not_flood_a_notebook():
    board = nq.solve(10**4)
    assert board._repr_svg_() is None and len(str(board)) < 100


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: nq.Board([1, 2]), "row 1 must be from 0 to 1"),
        (lambda: nq.Board({0: 1, 1: 0}), "order of the rows"),
        (lambda: nq.Board(4), "a sequence of columns"),
        (lambda: nq.Puzzle(4, placed=[(4, 0)]), "off the 4 x 4 board"),
        (lambda: nq.Puzzle(4, placed=(0, 1)), r"each item of placed must be \(row, column\)"),
        (lambda: nq.Puzzle(4, blocked=[(0, -1)]), "a column of blocked"),
        (lambda: nq.Puzzle(4, excluded=[("up", 1)]), "'rising' or 'falling'"),
        (lambda: nq.Puzzle(4, excluded=[("rising", 9)]), "misses"),
        (lambda: BOARD.format("png"), "The formats are"),
        (lambda: PUZZLE.format(answer=BOARD), "n = 4"),
        (lambda: nq.generate(3), "no solution"),
        (lambda: nq.generate(201), "up to 200"),
        (lambda: nq.generate(8, by="luck"), "not one of givens"),
        (lambda: nq.generate(8, difficulty="fiendish"), "easy, medium, hard"),
        (lambda: nq.generate(8, by="diagonals"), "at random"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("by", ["givens", "blocks"])
def test_generated_puzzles_are_those_of_the_command(by, command):
    puzzles = nq.generate(8, count=3, by=by, seed=5)
    printed = command(f"generate 8 --count 3 --by {by} --seed 5 --json")
    assert puzzles == [nq.Puzzle(it["n"], it["placed"], it["blocked"]) for it in printed]
    assert all(list(nq.solutions(puzzle)) == [puzzle.solution] for puzzle in puzzles)


def test_graded_and_random_puzzles_are_those_of_the_command(command):
    for options in [
        {"difficulty": "easy"},
        {"difficulty": "hard", "by": "blocks"},
        {"random": 5, "by": "diagonals"},
    ]:
        flags = " ".join(f"--{name} {value}" for name, value in options.items())
        printed = command(f"generate 10 --count 3 --distinct --seed 5 --json {flags}")
        puzzles = nq.generate(10, count=3, distinct=True, seed=5, **options)
        assert puzzles == nq.read("\n".join(map(json.dumps, printed)))
        facts = [(it["id"], it["clues"], it.get("difficulty")) for it in printed]
        assert [(it.id, it.clues, it.difficulty) for it in puzzles] == facts


def test_running_out_of_puzzles_is_a_warning():
    with pytest.warns(UserWarning, match="only 8 different"):
        assert len(nq.generate(4, count=50, seed=1)) == 50
    with pytest.warns(UserWarning, match="only 1 "):
        assert len(nq.generate(4, count=50, distinct=True, seed=1)) == 1


def test_a_sheet_has_a_caption_for_each_picture_and_a_limit():
    picture = nq.sheet([*nq.generate(6, count=2, seed=1), [1, 3, 0, 2]], answers=True)
    words = set(xml.etree.ElementTree.fromstring(picture._repr_svg_()).itertext())
    assert {"Puzzle 1", "Puzzle 2", "Answers", "Answer 2"} <= words and "Answer 3" not in words
    with pytest.raises(ValueError, match=r"1,?000"):
        nq.sheet(nq.solutions(16))

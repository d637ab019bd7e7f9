import datetime
import itertools
import math
import pickle

import numpy
import pandas
import pytest

import nqueens_toolkit as nq

ALGORITHMS = nq.algorithms()


@pytest.mark.parametrize("algorithm", ALGORITHMS, ids=lambda it: it.name)
def test_each_algorithm_does_what_the_registry_says_and_refuses_the_rest(algorithm):
    tasks = {
        "solve": lambda: nq.solve(4, algorithm=algorithm.name, seed=1) in nq.solutions(4),
        "list": lambda: sorted(nq.solutions(4, algorithm=algorithm.name)) == [[1, 3, 0, 2], [2, 0, 3, 1]],
        "count": lambda: nq.count(4, algorithm=algorithm.name) == 2,
    }
    for task, is_right in tasks.items():
        if task in algorithm.tasks:
            assert is_right()
        else:
            with pytest.raises(ValueError, match=f"cannot {task}"):
                is_right()


@pytest.mark.parametrize(
    "option", sorted({option for it in ALGORITHMS for option in it.options} - {"ledger"})
)
def test_each_option_of_the_registry_is_a_keyword(option):
    with pytest.raises(ValueError, match=f"{option} must be"):
        nq.solve(4, **{option: "nonsense"})


@pytest.mark.parametrize("name", [it.name for it in ALGORITHMS if it.random] + ["complete"])
def test_a_seed_gives_the_board_of_the_command(name, command):
    [answer] = command(f"solve 10 --algorithm {name} --seed 7 --json")
    assert nq.solve(10, algorithm=name, seed=7) == answer["columns"]


def test_a_seed_gives_the_rest_of_what_the_command_gives(command):
    assert nq.solve(1000, seed=2**64 - 1) == command(f"solve 1000 --seed {2**64 - 1} --json")[0]["columns"]
    puzzle = nq.Puzzle(20, placed=[(0, 0)])
    assert nq.solve(puzzle, seed=3) == command("solve 20 --place 0,0 --seed 3 --json")[0]["columns"]
    assert nq.solve(puzzle) == command("solve 20 --place 0,0 --json")[0]["columns"]
    assert nq.sample(10, 50, seed=3) == command("sample 10 --count 50 --seed 3")
    [estimate] = command("count 30 --approximate --precision 0.1 --seed 3 --json")
    assert nq.approximate_count(30, precision=0.1, seed=3).log10 == pytest.approx(estimate["log10"])


def test_a_run_without_a_seed_draws_one_that_repeats_it():
    one, other = nq.run(100), nq.run(100)
    assert one.board != other.board
    assert nq.solve(100, seed=one.seed) == one.board


def test_no_solution_is_not_an_error():
    for problem in [2, 3, nq.Puzzle(8, placed=[(0, 0), (1, 1)])]:
        assert nq.solve(problem) is None
        assert nq.run(problem).status == "impossible"
        assert nq.count(problem) == 0
        assert list(nq.solutions(problem)) == nq.sample(problem, 3) == []
        assert nq.approximate_count(problem) is None
    assert nq.solve(0) == []


def test_giving_up_raises_undecided():
    with pytest.raises(nq.Undecided, match="steps"):
        nq.solve(100, algorithm="min-conflicts", max_steps=1, textbook=True)
    with pytest.raises(nq.Undecided, match="timeout"):
        nq.count(24, timeout=datetime.timedelta(milliseconds=50))
    with pytest.raises(nq.Undecided, match="timeout"):
        list(nq.solutions(60, timeout=0.05))
    assert nq.run(24, "count", timeout=0.05).count is None


def test_giving_up_keeps_what_was_found():
    with pytest.raises(nq.Undecided) as caught:
        nq.solve(50, algorithm="hill-climbing", sideways=0, restarts=0, seed=1)
    assert 0 < nq.check(pickle.loads(pickle.dumps(caught.value)).best).attacking_pairs < 10
    with pytest.raises(nq.Undecided) as caught:
        nq.compare([4, 24], algorithm="backtrack", budget=1e12, timeout=1)
    # A busy machine may not have finished even the first row.
    assert [row["solutions"] for row in caught.value.partial] in ([2], [])


def test_a_run_gives_the_work_that_the_command_does(command):
    [printed] = command("solve 20 --place 0,0 --json")
    assert nq.run(nq.Puzzle(20, [(0, 0)])).nodes == int(printed["nodes"])
    assert nq.run(10, "count", algorithm="complete").nodes > 0
    assert nq.run(20, algorithm="backtrack").steps == 199_635


def test_the_counter_takes_a_plan_and_a_limit_on_memory():
    assert nq.count(12, plan=1) == nq.count(12, plan=2, memory=2e8) == 14200
    with pytest.raises(MemoryError, match=r'memory="\d+MiB"'):
        nq.count(18, memory=1)


def test_a_long_count_is_forecast():
    core_seconds, error = nq.time_to_count(nq.Puzzle(22, [(0, 0)]), budget=0.1)
    assert core_seconds > 0.1 and error > 0


def test_solutions_are_lazy_and_whole():
    assert len(list(itertools.islice(nq.solutions(20), 3))) == 3
    boards = list(nq.solutions(11))
    assert len(boards) == 2680 and boards == sorted(set(boards))
    assert len(list(nq.solutions(8, unique=True))) == 12


def test_numbers_may_come_from_numpy_or_be_whole_floats():
    assert nq.count(numpy.int64(8), threads=numpy.int32(1), unique=numpy.True_, timeout=math.inf) == 12
    assert len(nq.solve(1e3, max_steps=1e6, seed=numpy.uint64(1))) == 1000


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: nq.solve(-1), "n must be from 0"),
        (lambda: nq.solve(10**30), "n must be from 0"),
        (lambda: nq.solve(8.5), "whole number"),
        (lambda: nq.solve(True), "whole number"),
        (lambda: nq.solve("8"), "a size or a Puzzle"),
        (lambda: nq.count(33), r"up to 32.*\n  approximate_count\(33\)"),
        (lambda: nq.solutions(10**6), "up to"),
        (lambda: nq.solve(8, algorithm="magic"), "algorithm must be one of"),
        (lambda: nq.solve(8, sead=1), "no option"),
        (lambda: nq.solve(8, algorithm="backtrack", max_steps=1), "max_steps does not apply to backtrack"),
        (lambda: nq.solve(8, seed=-1), "seed must be"),
        (lambda: nq.solve(8, timeout=math.nan), "timeout must be above 0"),
        (lambda: nq.count(8, threads=0), "threads must be"),
        (lambda: nq.count(12, algorithm="subsets"), 'algorithm="backtrack", or use force=True'),
        (lambda: nq.run(8, "list"), "task must be"),
        (lambda: nq.approximate_count(8, precision=0), "precision"),
        (lambda: nq.compare([8, "x"]), "a size must be"),
        (lambda: nq.compare(range(10**12)), "100 at a time"),
        (lambda: nq.compare(8, ledger="never"), "ledger does not apply"),
        (lambda: nq.count_shard(8, "2/2"), "I less than K"),
        (lambda: nq.generate(3), "no solution"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_an_estimate_is_close_and_cannot_pass_for_a_count():
    estimate = nq.approximate_count(12, precision=0.02, seed=1)
    assert float(estimate) == pytest.approx(14200, rel=2.5 * estimate.relative_error)
    assert "±" in str(estimate)
    assert float(nq.approximate_count(250, precision=0.9, seed=1)) == math.inf


def test_pandas_takes_a_comparison(command):
    rows = nq.compare(range(5, 7), algorithm=["backtrack", "swap"], seed=1, budget=1e6)
    table = pandas.DataFrame(rows)
    assert list(table.columns) == list(command("compare --sizes 5 --algorithm swap --json")[0]["rows"][0])
    assert list(table[table.algorithm == "backtrack"].solutions) == [10, 4]
    assert all(nq.check(board) for board in table["last"])


def test_no_algorithm_is_none_as_in_the_other_functions():
    assert len(nq.compare(1, algorithm=None)) == len(nq.algorithms())


def test_trials_are_those_of_the_command(command):
    [row] = nq.compare(
        8, algorithm="hill-climbing", task="solve", trials=200, budget=1e6, restarts=0, sideways=5, seed=1
    )
    flags = "--task solve --trials 200 --budget 1e6 --restarts 0 --sideways 5 --seed 1 --json"
    [printed] = command(f"compare --sizes 8 --algorithm hill-climbing {flags}")[0]["rows"]
    for field in ["trials", "solved", "mean_steps_solved", "mean_steps_failed"]:
        assert row[field] == pytest.approx(printed[field], rel=1e-3)

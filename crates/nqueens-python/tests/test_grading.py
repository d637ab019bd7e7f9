import io
import itertools
import json
import random
import warnings

import numpy
import pandas
import pytest

import nqueens_toolkit as nq


def forms(columns):
    board = nq.Board(columns)
    matrix = numpy.eye(board.n, dtype=int)[columns]
    yield from [
        board,
        columns,
        tuple(columns),
        iter(columns),
        pandas.Series(columns),
        list(numpy.array(columns)),
    ]
    yield from [numpy.array(columns, dtype=kind) for kind in ["int8", "uint64", ">i4", "float64"]]
    yield from [[column + 1 for column in columns], board.queens, set(board.queens), dict(board.queens)]
    yield from [matrix, matrix.tolist(), matrix.astype(bool), matrix.astype(float), pandas.DataFrame(matrix)]
    yield from [
        board.format(name) for name in ["grid", "list", "matrix", "pairs", "algebraic", "fen", "json"]
    ]
    yield from [str(board).replace(" ", "").split(), str(columns).encode("utf-16"), io.StringIO(str(columns))]
    yield from [dict(zip(numpy.arange(board.n), columns, strict=True)), bytearray(str(columns), "ascii")]
    yield f"After some thought, my answer is {columns}."


@pytest.mark.parametrize(("columns", "pairs"), [([0, 2, 4, 1, 3], 0), ([0, 1, 2, 3, 4], 10)])
def test_every_form_of_a_board_gets_the_same_verdict(columns, pairs):
    for form in forms(columns):
        verdict = nq.check(form)
        assert (verdict.valid, verdict.n, verdict.attacking_pairs) == (pairs == 0, 5, pairs), form


def test_conflicts_are_those_of_a_plain_checker():
    chance = random.Random(1)
    for _ in range(200):
        columns = chance.choices(range(7), k=7)
        pairs = itertools.combinations(enumerate(columns), 2)
        attacks = [(a, b) for a, b in pairs if abs(a[1] - b[1]) in (0, b[0] - a[0])]
        verdict = nq.check(columns)
        assert (verdict.conflicts, verdict.attacking_pairs, bool(verdict)) == (
            attacks,
            len(attacks),
            not attacks,
        )


@pytest.mark.parametrize("answer", [[1, 3, 0, 2], "1 3 0 2"])
def test_a_solution_must_also_obey_the_puzzle_and_the_size(answer):
    assert nq.check(answer, puzzle=nq.Puzzle(4, placed=[(0, 1)]), size=4)
    verdict = nq.check(answer, puzzle=nq.Puzzle(4, blocked=[(0, 1)]))
    assert not verdict and verdict.attacking_pairs == 0 and "blocked" in verdict.violations[0]
    assert not nq.check(answer, puzzle=nq.Puzzle(5))
    assert not nq.check(answer, size=8)


@pytest.mark.parametrize(
    "answer",
    [
        None,
        8,
        "",
        "I give up",
        [0, 9, 1, 2],
        [1.5, 3, 0, 2],
        [1, 3, None, 2],
        {1, 3, 0, 2},
        [object()],
        {(0, 1): 1},
    ],
)
def test_an_answer_that_is_no_board_is_a_value_error(answer):
    with pytest.raises(ValueError):
        nq.check(answer)


def test_several_boards_need_last_or_grade():
    log = "[0, 1, 2, 3]\n[1, 3, 0, 2]"
    with pytest.raises(ValueError, match="last=True"):
        nq.check(log)
    assert nq.check(log, last=True)
    with pytest.raises(ValueError, match="check each"):
        nq.check(nq.solutions(4))
    assert [it.valid for it in nq.grade(log)] == [False, True]


def test_a_table_gets_a_verdict_for_each_record():
    table = pandas.DataFrame(nq.grade("name;answer\nAda;2 4 1 3\nBo;1 2 3 4\nCy;\nDi;no idea\n", size=4))
    assert list(table.status) == ["valid", "invalid", "empty", "unreadable"]
    assert [record["name"] for record in table.record] == ["Ada", "Bo", "Cy", "Di"]


def test_answers_are_paired_with_puzzles_by_id():
    puzzles = nq.read("\n".join(json.dumps({"id": k, "n": 4, "placed": [[0, k]]}) for k in [0, 1, 2]))
    answers = '{"id": 2, "answer": [2, 0, 3, 1]}\n{"id": 1, "answer": [2, 0, 3, 1]}'
    assert [puzzle.id for puzzle in puzzles] == [0, 1, 2]
    assert [it.status for it in nq.grade(answers, puzzles)] == ["valid", "invalid", "unanswered"]


def test_a_path_is_opened_and_a_string_never_is(tmp_path):
    path = tmp_path / "puzzle.txt"
    path.write_text("_ Q _ _\n_ _ _ _\n_ _ # _\n_ _ _ _\n")
    assert nq.read(path) == nq.read(path, "puzzles") == [nq.Puzzle(4, [(0, 1)], [(2, 2)])]
    for function in [nq.read, nq.check, nq.grade]:
        with pytest.raises(ValueError, match=r"pathlib\.Path"):
            function(str(path))


def test_what_a_text_leaves_open_is_a_warning():
    with pytest.warns(nq.ReadWarning, match="line 1") as caught:
        assert nq.check("1 2 1 3").n == 4
    assert caught[0].filename == __file__
    assert nq.read("(0, 1) (2, 2)", size=8) == [nq.Puzzle(8, placed=[(0, 1), (2, 2)])]


@pytest.mark.parametrize(
    ("answer", "keyword", "value"),
    [
        ('{"id": 1, "answer": "first 1 2 3 4\\nthen 2 4 1 3"}', "last", True),
        ("0 4 7 5\n2 6 1 3", "size", 8),
        ("s SATISFIABLE\nv 1 0\n", "puzzle", nq.Puzzle(1)),
    ],
)
def test_advice_names_a_keyword_that_helps_and_no_flag(answer, keyword, value):
    with pytest.raises(ValueError, match=f"{keyword}="):
        nq.check(answer)
    assert nq.check(answer, **{keyword: value})


def test_advice_from_grade_and_read_names_keywords_too():
    assert nq.grade('id,answer\n1,"first 1 2 3 4\nthen 2 4 1 3"\n')[0].reason.endswith(" last=True.")
    with pytest.raises(ValueError, match=" size="):
        nq.read("0 4 7 5\n2 6 1 3")
    assert (
        '"--size"'
        in nq.grade('{"id": "--size", "answer": [0]}', nq.read('{"id": 1, "n": 1, "placed": []}'))[0].reason
    )


@pytest.mark.parametrize("answer", [[], (), numpy.array([])])
def test_an_empty_list_passes_only_for_the_size_0(answer):
    for keywords in [{}, {"size": 8}, {"puzzle": nq.Puzzle(8)}]:
        with pytest.raises(ValueError, match="no answer"):
            nq.check(answer, **keywords)
    assert nq.check(answer, size=0)


def test_records_replies_and_frames_are_graded_alike():
    replies = ["<answer>[1, 3, 0, 2]</answer>", "1 2 3 4", None, "no idea", "no solution"]
    records = [{"model": "small", "reply": reply} for reply in replies]
    for source in [replies, records, pandas.DataFrame(records), pandas.Series(replies)]:
        statuses = [it.status for it in nq.grade(source, size=4)]
        assert statuses == ["valid", "invalid", "empty", "unreadable", "invalid"]


def test_a_field_of_clues_must_be_declared():
    records = [{"n": 4, "givens": [[0, 2]], "answer": [1, 3, 0, 2]}]
    with pytest.raises(ValueError, match="givens"):
        nq.grade(records)
    assert nq.grade(records, field={"placed": "givens"})[0].status == "invalid"
    assert nq.grade(records, ignore="givens")[0].status == "valid"


def test_a_prompt_is_scored_by_its_solution_and_not_by_its_echo():
    for puzzle in nq.generate(8, count=3, seed=1):
        prompt = nq.prompt(puzzle)
        reply = f"{prompt}\n<answer>{puzzle.solution.tolist()}</answer>"
        assert (nq.score(prompt, puzzle), nq.score("no solution", puzzle), nq.score(reply, puzzle)) == (
            0,
            0,
            1,
        )
        assert nq.score([{"role": "assistant", "content": reply}], puzzle) == 1


def test_no_reply_makes_score_raise_or_warn():
    nested: list = []
    nested.append(nested)
    replies = [
        None,
        7,
        object(),
        nested,
        b"\xff",
        "\ud800",
        "[" * 10**5,
        "1 2 1 3",
        "n = 2000000000: (0, 0)",
        {},
    ]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert [nq.score(reply, 4) for reply in replies] == [0.0] * len(replies)

use std::fs;

use serde_json::json;

use crate::run::{run, run_with_input};

#[test]
fn a_stream_of_solutions_is_valid_in_every_format() {
    for format in ["grid", "list", "matrix", "pairs", "algebraic", "fen", "json"] {
        for base in ["", "--one-based"] {
            let ran = run_with_input("check", run(&format!("list 8 --format {format} {base}")).ok());
            assert_eq!(ran.stderr, "92 boards: 92 valid, 0 not\n", "{format}");
            assert_eq!(ran.ok().matches(": valid").count(), 92);
        }
    }
}

#[test]
fn one_bad_board_among_many_is_named_with_its_queens() {
    let ran = run_with_input("check", "[1, 3, 0, 2]\n[0, 2, 1, 1]\n").fails(1, "1 valid, 1 not");
    let expected = "\
line 1: valid: a solution for n = 4
line 2: invalid for n = 4: 2 attacking pairs
  c3 (1, 2) and b2 (2, 1) attack each other along a diagonal
  b2 (2, 1) and b1 (3, 1) attack each other along a column
";
    assert_eq!(ran.stdout, expected);
}

#[test]
fn json_counts_every_pair_and_names_the_first_few() {
    let ran = run_with_input("check --json --one-based", "0 ".repeat(100_000));
    let verdict = ran.json();
    assert_eq!((ran.code, &verdict["valid"], &verdict["n"]), (Some(1), &json!(false), &json!(100_000)));
    assert_eq!(verdict["attacking_pairs"], 4_999_950_000u64);
    assert_eq!(verdict["conflicts"][0], json!([[1, 1], [2, 1]]));
    assert_eq!(verdict["conflicts"].as_array().unwrap().len(), 10);
}

#[test]
fn a_solution_that_breaks_the_puzzle_is_invalid() {
    let check =
        |puzzle: &str, board: &str| run_with_input(&format!("check --puzzle tests/inputs/{puzzle}"), board);
    assert!(check("blocked.param", "2 5 1 6 0 3 7 4").ok().contains("valid: a solution of the puzzle"));
    for (puzzle, board, fault) in [
        ("blocked.param", "3 1 6 2 5 7 4 0", "the queen on b7 (1, 1) is on a blocked square"),
        ("blocked-stars.txt", "3 1 6 2 5 7 4 0", "the queen on b7 (1, 1) is on a blocked square"),
        ("placed.param", "0 2 5 7 1 3 8 6 4", "the given queen on c9 (0, 2) is missing"),
        ("diagonals.param", "0 2 5 7 1 3 8 6 4", "the queen on e1 (8, 4) is on an excluded diagonal"),
        ("placed.param", "1 3 0 2", "the board has 4 rows, and the puzzle has 9"),
    ] {
        let ran = check(puzzle, board);
        assert!(ran.code == Some(1) && ran.stdout.contains(fault), "{ran:?}");
    }
    check("diagonals.param --diagonals 0", "0 2 5 7 1 3 8 6 4").ok();
    check("diagonals.param --diagonals 5", "0").fails(2, "excludes only 4");
    run("check --puzzle -").fails(2, "both come from standard input");
}

#[test]
fn a_picture_is_saved_for_an_invalid_board_too() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("board"), "0 1 2 3").unwrap();
    crate::run::run_in(folder.path(), "check board --format svg --output a.svg")
        .fails(1, "6 attacking pairs");
    assert!(fs::read_to_string(folder.path().join("a.svg")).unwrap().contains("lines of attack"));
    let two = run_with_input("check --format svg", "[0]\n[0]").fails(2, "line 2: a second board");
    assert_eq!(two.stdout, "");
}

#[test]
fn input_that_is_no_board_gets_its_name_its_line_and_a_way_out() {
    run_with_input("check", "[".repeat(1_000_000))
        .fails(2, "standard input, line 1: brackets are nested past the limit of 8");
    run_with_input("check", "0 1\n1 0").fails(2, "Choose with --input-format");
    run_with_input("check --input-format matrix", "0 1\n1 0").fails(1, "");
    run_with_input("check", b"[1, 3, \xff, 2]").fails(2, "not UTF-8");
    run("check missing.txt").fails(2, "cannot read missing.txt");
    run("check tests").fails(2, "cannot read tests");
}

#[test]
fn an_assumption_is_noted_once() {
    let ran = run_with_input("check", "2 2 3 3\n3 3 2 2").fails(1, "Add --one-based");
    assert_eq!(ran.stderr.matches("note:").count(), 1);
}

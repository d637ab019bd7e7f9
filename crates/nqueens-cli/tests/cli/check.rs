use std::fs;
use std::io::Write;
use std::path::Path;

use serde_json::json;

use crate::run::{run, run_in, run_with_input, start, wait};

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
    run_in(folder.path(), "check board --format svg --output a.svg").fails(1, "6 attacking pairs");
    assert!(fs::read_to_string(folder.path().join("a.svg")).unwrap().contains("lines of attack"));
    let two = run_with_input("check --format svg", "1 3 0 2\n1 3 0 2").fails(2, "line 2: a second board");
    assert_eq!(two.stdout, "");
}

#[test]
fn input_that_is_no_board_gets_its_name_its_line_and_a_way_out() {
    run_with_input("check", "[".repeat(1_000_000))
        .fails(2, "standard input, line 1: brackets are nested past the limit of 8");
    run_with_input("check", "0 1\n1 0").fails(2, "use --input-format");
    run_with_input("check --input-format matrix", "0 1\n1 0").fails(1, "");
    run_with_input("check", b"[1, 3, \xff, 2]").fails(2, "not UTF-8");
    run("check missing.txt").fails(2, "cannot read missing.txt");
    run("check tests").fails(2, "cannot read tests");
}

#[test]
fn an_assumption_is_noted_once() {
    let ran = run_with_input("check", "2 2 3 3\n3 3 2 2").fails(1, "use --one-based");
    assert_eq!(ran.stderr.matches("note:").count(), 1);
}

#[test]
fn several_files_are_each_named_and_a_bad_one_hides_no_other() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("ann", "1 3 0 2"), ("bob", "0 1 2 3"), ("cy", "1 3 0 9\n2 0 3 1")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let check = |arguments: &str| run_in(folder.path(), &format!("check {arguments}"));
    let two = check("ann bob").fails(1, "2 boards: 1 valid, 1 not").stdout;
    assert!(two.starts_with("ann, line 1: valid: a solution for n = 4\nbob, line 1: invalid"), "{two}");
    let ran = check("cy missing ann").fails(2, "cy, line 1: column 9").fails(2, "cannot read missing");
    assert_eq!(
        ran.stdout,
        "cy, line 2: valid: a solution for n = 4\nann, line 1: valid: a solution for n = 4\n"
    );
    assert_eq!(check("ann missing --json").json()["file"], "ann");
    check("ann bob --output ./bob").fails(2, "would replace ./bob");
    assert_eq!(fs::read_to_string(folder.path().join("bob")).unwrap(), "0 1 2 3");
}

#[test]
fn a_board_given_as_arguments_gets_one_hint_at_piping() {
    for board in ["2,4,1,3", "2 4 1 3"] {
        let ran = run(&format!("check {board}")).fails(2, "pipe it in");
        assert_eq!(ran.stderr.lines().count(), 1, "{ran:?}");
    }
}

#[test]
fn a_report_that_counts_otherwise_than_its_input_says_so() {
    run_with_input("check", "1 2 3 4").fails(1, "the report counts from 0");
    assert_eq!(run_with_input("check --one-based", "1 2 3 4").stderr, "");
    assert_eq!(run_with_input("check", "0 1 2 3").stderr, "");
}

#[test]
fn a_line_that_is_meant_for_a_board_is_never_skipped() {
    run_with_input("check", "Ann: 15863724\nBob: 1586372").fails(2, "standard input, line 2: ");
}

#[test]
fn a_closed_pipe_does_not_hide_an_invalid_board() {
    for (board, code) in [("0 1 2 3", 1), ("1 3 0 2", 0)] {
        let mut child = start(Path::new("."), "check");
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(board.as_bytes()).unwrap();
        assert_eq!(wait(child).code, Some(code));
    }
}

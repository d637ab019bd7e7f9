use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::run::*;

#[test]
fn placed_and_blocked_squares_narrow_a_count() {
    for (constraints, count) in [
        ("--place b4 --place d5", "2\n"),
        ("--place 0,0", "4\n"),
        ("--place 1,1 --one-based", "4\n"),
        ("--block 0,3 --block 5,4 --block 3,7", "50\n"),
        ("--place 0,0 --block a8", "0\n"),
        ("--algorithm complete", "92\n"),
    ] {
        assert_eq!(run(&format!("count 8 {constraints}")).ok(), count, "{constraints}");
    }
    let object = run("count 8 --place 0,0 --threads 2 --json").json();
    assert_eq!((&object["count"], &object["algorithm"]), (&json!("4"), &json!("complete")));
}

#[test]
fn a_puzzle_lists_the_boards_that_obey_it() {
    let obeys = |line: &&str| line.starts_with("[3,") && !line.ends_with(" 4]");
    let (all, listed) = (run("list 8").ok(), run("list 8 --place 0,3 --block 7,4").ok());
    let mut listed: Vec<&str> = listed.lines().collect();
    listed.sort_unstable();
    assert_eq!(listed, all.lines().filter(obeys).collect::<Vec<_>>());
    assert!(!listed.is_empty());
}

#[test]
fn the_limits_of_empty_boards_do_not_bind_a_puzzle() {
    assert_eq!(run("list 100 --place 5,5 --limit 3").ok().lines().collect::<BTreeSet<_>>().len(), 3);
    assert_eq!(run("count 100 --place 0,0 --place 1,1").ok(), "0\n");
    run("count 33 --algorithm complete").fails(2, "32");
    run("list 65 --algorithm complete").fails(2, "64");
    run("solve 1000001 --place 0,0").fails(2, "1000000");
}

#[test]
fn a_solved_grid_shows_its_blocks() {
    assert_eq!(run("solve 4 --block 0,2").ok(), "_ Q # _\n_ _ _ Q\nQ _ _ _\n_ _ Q _\n");
}

#[test]
fn givens_at_fault_are_named() {
    run("solve 8 --place 0,0 --place 7,7").fails(1, "a8 (0, 0) and h1 (7, 7) attack");
    run("solve 8 --place 1,1 --place 1,5 --one-based").fails(1, "(1, 1) and e8 (1, 5) attack");
    run("solve 5000 --place 0,0 --place 9,0 --algorithm swap").fails(1, "(0, 0) and (9, 0) attack");
    run("solve 8 --place b4 --block b4").fails(1, "b4 (4, 1) is on a blocked square");
    assert_eq!(run("solve 4 --place 0,0 --json").fails(1, "no solution").json()["status"], "impossible");
}

#[test]
fn a_large_board_is_completed_by_swaps_unless_the_complete_search_is_asked_for() {
    for (option, algorithm) in [("", "swap"), ("--algorithm complete", "complete")] {
        let object = run(&format!("solve 2000 --place 7,1234 --seed 1 --json {option}")).json();
        assert_eq!((&object["columns"][7], &object["algorithm"]), (&json!(1234), &json!(algorithm)));
    }
}

#[test]
fn failed_swaps_prove_nothing_and_the_complete_search_decides() {
    let wall: String = (0..300).map(|column| format!(" --block 9,{column}")).collect();
    let ran = run(&format!("solve 300 --seed 1 --json {wall}")).fails(1, "no solution");
    assert_eq!(ran.json()["algorithm"], "complete");
    let ran = run(&format!("solve 300 --seed 1 --json --algorithm swap {wall}")).fails(3, "undecided");
    assert_eq!(ran.json()["columns"], Value::Null);
}

#[test]
fn a_count_of_a_puzzle_that_runs_out_of_time_prints_no_number() {
    assert_eq!(run("count 40 --place 0,0 --timeout 0.05").fails(3, "--timeout").stdout, "");
}

#[test]
fn options_that_make_no_sense_with_a_puzzle_are_refused() {
    run("solve 8 --place 8,0").fails(2, "--place 8,0");
    run("solve 8 --block -1,0").fails(2, "--block -1,0");
    run("solve --place b4").fails(2, "size is missing");
    run("solve 8 --place b4 --algorithm construct").fails(2, "complete");
    run("solve 8 --place b4 --max-steps 5").fails(2, "choose --algorithm from swap");
    for command in ["list", "count"] {
        run(&format!("{command} 8 --place b4 --unique")).fails(2, "--unique");
        run(&format!("{command} 8 --place b4 --algorithm permutations")).fails(2, "complete");
    }
}

const DIAGONALS: &str = "n =  9\nnumdiags =  4\ndiags =  [[4, 1], [11, 0], [12, 1], [5, 0]]\n";

#[test]
fn a_file_gives_the_size_and_options_add_to_it() {
    let grid = "_ Q _ _ _\n_ _ _ _ _\n_ _ _ _ _\n_ _ _ _ _\n_ _ _ _ _\n";
    assert_eq!(run_with_input("count --puzzle -", grid).ok(), "2\n");
    assert_eq!(run_with_input("list 5 --puzzle - --block 1,3", grid).ok(), "[1, 4, 2, 0, 3]\n");
    run_with_input("count 6 --puzzle -", grid).fails(2, "n = 5");
    run("solve --puzzle missing.txt").fails(2, "missing.txt");
}

#[test]
fn diagonals_takes_the_first_few_of_a_file() {
    for (option, count) in [("", "4\n"), ("--diagonals 2", "31\n"), ("--diagonals 0", "352\n")] {
        assert_eq!(run_with_input(&format!("count --puzzle - {option}"), DIAGONALS).ok(), count);
    }
    run_with_input("count --puzzle - --diagonals 5", DIAGONALS).fails(2, "only 4");
    run("count 8 --diagonals 2").fails(2, "--puzzle");
    run_with_input("solve --puzzle - --place 0,4", DIAGONALS).fails(1, "excluded diagonal");
}

#[test]
fn a_generated_puzzle_is_read_back_solved_and_checked_in_every_format_that_holds_it() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments).ok();
    let by_givens =
        ["grid", "json", "param", "matrix", "pairs", "algebraic", "fen"].map(|format| ("givens", format));
    for (by, format) in
        by_givens.into_iter().chain(["grid", "json", "param"].map(|format| ("blocks", format)))
    {
        run(&format!("generate 11 --by {by} --seed 3 --format {format} --output puzzle"));
        assert_eq!(run("count --puzzle puzzle"), "1\n", "{by} as {format}");
        run("solve --puzzle puzzle --output board");
        run("check board --puzzle puzzle");
    }
}

#[test]
fn only_the_complete_search_gives_nodes() {
    for (arguments, searches) in [
        ("solve 8 --place 0,0", true),
        ("solve 6 --place 0,0", true),
        ("count 8 --place 0,0", true),
        ("solve 8 --seed 1", false),
        ("count 8 --place 0,0 --algorithm color-split", false),
        ("count 8 --place 0,0 --backend portable", false),
    ] {
        let object = run(&format!("{arguments} --json")).json();
        assert_eq!(object.get("nodes").unwrap().as_u64().map(|nodes| nodes > 0), searches.then_some(true));
    }
}

#[test]
fn the_count_of_a_puzzle_is_estimated_by_either_algorithm() {
    for algorithm in ["complete", "color-split"] {
        let object =
            run(&format!("count 16 --place 0,0 --estimate --budget 0.02 --json -a {algorithm}")).json();
        assert!(object["algorithm"] == algorithm && object["estimated_seconds"].as_f64() > Some(0.0));
    }
    run("count 100 --place 0,0 --estimate --budget 0.02").fails(2, "approximate count");
    run("count 33 --place 0,0 --algorithm color-split").fails(2, "32");
}

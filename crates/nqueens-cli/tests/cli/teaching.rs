use std::fs;

use serde_json::json;

use crate::run::*;

#[test]
fn a_trace_and_a_tree_of_a_puzzle_start_from_its_givens() {
    let folder = tempfile::tempdir().unwrap();
    let ran = run("solve 4 --place 1,3 --block 0,0 --trace -f list");
    assert!(ran.stderr.starts_with("    1  place (0, 1)") && ran.stderr.contains("row: # 0 1 1"), "{ran:?}");
    assert_eq!((ran.stderr.lines().count(), ran.ok()), (3, "[1, 3, 0, 2]\n".to_owned()));
    for (command, title) in [("solve", "placed: 3, solutions: 1"), ("list", "placed: 3, solutions: 1")] {
        run_in(folder.path(), &format!("{command} 4 --place 1,3 --block 0,0 --tree t.svg")).ok();
        let tree = fs::read_to_string(folder.path().join("t.svg")).unwrap();
        assert!(tree.contains(title) && tree.matches("<circle").count() == 1 + 2 + 3 + 4, "{tree}");
    }
    let many = "{\"n\": 4, \"placed\": [[0, 1]]}\n".repeat(2);
    run_with_input("solve --puzzle - --trace", many).fails(2, "one puzzle");
}

#[test]
fn a_start_gives_the_size_and_counts_from_1_if_asked() {
    for (arguments, first) in
        [("--start 2,1,3,1", "[2, 1, 3, 1]"), ("--one-based --start 2,1,3,1", "[2, 1, 3, 1]")]
    {
        let ran = run(&format!("solve {arguments} -a hill-climbing --seed 1 --trace"));
        assert!(ran.stderr.starts_with(&format!("    0  start {first}")), "{ran:?}");
    }
    assert_eq!(run("solve --start 1,3,0,2 --json").json()["steps"], 0);
    run("solve 5 --start 1,3,0,0").fails(2, "--start is a board for n = 4");
    run("solve 4 --start 1,3,0,0 -a backtrack").fails(2, "hill-climbing");
}

#[test]
fn an_explanation_ends_in_the_board_or_in_a_dead_end() {
    let solved = run("solve 4 --place b4 --explain -f algebraic").ok();
    assert!(
        solved.starts_with("  1  easy    Row 3 has one open square, so a queen goes on d3.\n"),
        "{solved}"
    );
    assert_eq!(solved.lines().count(), 4);
    let refuted = run("solve 4 --place 0,0 --explain").fails(1, "no solution");
    assert!(refuted.stdout.ends_with("has no open square left.\nno solution\n"), "{refuted:?}");
    assert_eq!(run("solve 4 --place b4 --explain --json").json()["steps"][2]["place"], json!([3, 2]));
    run("solve 4 --explain -f svg").fails(2, "--json");
    run("solve 4 --explain -a backtrack").fails(2, "--algorithm");
}

#[test]
fn a_count_by_square_is_a_grid_or_a_row_of_csv_for_each_square() {
    let folder = tempfile::tempdir().unwrap();
    assert!(run("count 8 --by-square").ok().starts_with(" 4  8 16 18 18 16  8  4\n 8 16 14"));
    assert_eq!(
        run("count 4 --place 0,1 --by-square --json").json()["squares"][1],
        json!(["0", "0", "0", "1"])
    );
    run_in(folder.path(), "count 4 --by-square --one-based -o q.csv").ok();
    let table = fs::read_to_string(folder.path().join("q.csv")).unwrap();
    assert!(table.starts_with("row,column,count\n1,1,0\n1,2,1\n") && table.lines().count() == 17, "{table}");
    run("count 8 --by-square --unique").fails(2, "--unique");
}

use std::collections::BTreeSet;

use serde_json::Value;

use crate::run::*;

#[test]
fn each_puzzle_fits_exactly_one_of_the_boards_that_backtracking_lists() {
    let boards: Vec<Vec<usize>> =
        run("list 9").ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for by in ["givens", "blocks"] {
        let grids = run(&format!("generate 9 --by {by} --count 5 --seed 1")).ok();
        let objects = run(&format!("generate 9 --by {by} --count 5 --seed 1 --json")).ok();
        assert_eq!((grids.split("\n\n").count(), objects.lines().count()), (5, 5));
        assert_eq!((grids.contains('Q'), grids.contains('#')), (by == "givens", by == "blocks"));
        for (grid, object) in grids.split("\n\n").zip(objects.lines()) {
            let fits = |board: &&Vec<usize>| {
                grid.lines().zip(*board).all(|(row, &column)| match row.split(' ').nth(column) {
                    Some("_") => !row.contains('Q'),
                    mark => mark == Some("Q"),
                })
            };
            let solution = serde_json::from_str::<Value>(object).unwrap()["solution"].take();
            let solution: Vec<usize> = serde_json::from_value(solution).unwrap();
            assert_eq!(boards.iter().filter(fits).collect::<Vec<_>>(), [&solution]);
        }
    }
}

#[test]
fn a_seed_repeats_its_puzzles_and_another_seed_does_not() {
    let puzzles = |seed: u32| run(&format!("generate 12 --count 3 --format fen --seed {seed}")).ok();
    assert_eq!(puzzles(1), puzzles(1));
    assert_eq!((puzzles(1) + &puzzles(2)).lines().collect::<BTreeSet<_>>().len(), 6);
}

#[test]
fn puzzles_repeat_only_when_there_are_no_others() {
    // Two solutions, each fixed by any one of its four queens.
    let ran = run("generate 4 --count 10 --format fen --seed 1").fails(0, "only 8 different");
    assert_eq!(ran.stdout.lines().count(), 10);
    assert_eq!(ran.stdout.lines().take(8).collect::<BTreeSet<_>>().len(), 8);
}

#[test]
fn what_cannot_be_generated_is_refused_before_the_work() {
    run("generate 3").fails(1, "no solution");
    run("generate 201").fails(2, "200");
    run("generate 8 --count 0").fails(2, "--count");
    run("generate 8 --count 2 --format svg").fails(2, "one puzzle");
    run("generate 200 --by blocks --format fen").fails(2, "blocked squares");
    assert_eq!(run("generate 200 --by blocks --timeout 0.05").fails(3, "--timeout").stdout, "");
}

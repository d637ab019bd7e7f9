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
    run("generate 8 --count 2 --format dimacs").fails(2, "one puzzle");
    run("generate 200 --by blocks --count 1001 --format svg").fails(2, "1000");
    run("generate 200 --by blocks --format fen").fails(2, "blocked squares");
    assert_eq!(run("generate 200 --by blocks --timeout 0.05").fails(3, "--timeout").stdout, "");
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn json_always_has_the_id_the_clues_and_the_difficulty() {
    let plain = run("generate 8 --seed 1 --json").json();
    let fields: BTreeSet<&str> = plain.as_object().unwrap().keys().map(String::as_str).collect();
    assert_eq!(
        fields,
        ["n", "placed", "blocked", "one_based", "solution", "seed", "id", "clues", "difficulty"].into()
    );
    assert!(plain["id"] == "8-givens-1" && plain["difficulty"].is_string(), "{plain}");
    for level in ["easy", "medium", "hard"] {
        let made = run(&format!("generate 8 --by blocks --difficulty {level} --seed 1 --json")).json();
        assert_eq!(made["difficulty"], level);
        assert_eq!(made["clues"], made["blocked"].as_array().unwrap().len());
    }
}

#[test]
fn random_puzzles_are_read_back_with_their_ids_and_graded_if_they_have_one_solution() {
    for (by, clues) in [("givens", 3), ("blocks", 40), ("diagonals", 6)] {
        let lines = run(&format!("generate 10 --by {by} --random {clues} --count 60 --seed 1 --json")).ok();
        let (made, counted) =
            (objects(&lines), objects(&run_with_input("count --puzzle - --json", &lines).ok()));
        assert!(counted.len() == 60 && counted.iter().any(|count| count["count"] == "1"), "{by}");
        for (made, counted) in made.iter().zip(counted) {
            assert_eq!((&made["id"], &made["clues"]), (&counted["id"], &clues.into()));
            assert_eq!(made["difficulty"].is_string(), counted["count"] == "1");
        }
    }
}

#[test]
fn a_kind_of_puzzle_that_a_size_lacks_is_refused() {
    run("generate 4 --difficulty hard").fails(2, "no hard puzzle");
    run("generate 51 --difficulty easy").fails(2, "--difficulty takes n up to 50");
    run("generate 8 --by diagonals").fails(2, "--random");
    run("generate 8 --by blocks --random 33").fails(2, "the most that fitted was 32");
    run("generate 200 --random 201").fails(2, "no room for 201 random givens");
    run("generate 8 --random 2 --difficulty easy").fails(2, "--difficulty");
    assert_eq!(
        run("generate 4 --distinct --count 5 --json -q").fails(0, "only 1 of the 5").stdout.lines().count(),
        1
    );
}

#[test]
fn a_sheet_has_every_puzzle_and_its_key_every_answer() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    run("generate 8 --count 12 --seed 1 -o sheet.svg --answers key.svg").ok();
    let captions = |name: &str| [">Puzzle ", ">Answer "].map(|caption| read(name).matches(caption).count());
    assert_eq!([captions("sheet.svg"), captions("key.svg")], [[12, 0], [0, 12]]);
    run("generate 8 --count 3 --by blocks --seed 1 -o puzzles --answers key").ok();
    assert_eq!(read("key"), run("solve --puzzle puzzles --format grid").ok());
    run("generate 8 -o same --answers same").fails(2, "the same file");
}

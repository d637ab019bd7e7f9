//! A `--puzzle` file of many puzzles.

use serde_json::{Value, json};

use crate::run::*;

const ONE: &str = "{\"n\": 4, \"placed\": [[0, 1]]}\n";
const NONE: &str = "{\"n\": 4, \"placed\": [[0, 0]]}\n";
const ENDLESS: &str = "{\"n\": 40, \"placed\": [[0, 0]]}\n";

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_series_is_solved_and_counted_in_its_order_on_any_threads() {
    let series = run("generate 10 --count 1500 --seed 1 --json").ok();
    let solutions: Vec<Value> = objects(&series).iter().map(|puzzle| puzzle["solution"].clone()).collect();
    for threads in [1, 3] {
        let solved = run_with_input(&format!("solve --puzzle - --threads {threads}"), &series).ok();
        assert_eq!(objects(&solved), solutions);
    }
    assert_eq!(run_with_input("count --puzzle -", &series).ok(), "1\n".repeat(1500));
}

#[test]
fn a_puzzle_without_an_answer_keeps_its_place_and_the_worst_gives_the_exit_code() {
    let ran = run_with_input("solve --puzzle -", [NONE, ONE].concat());
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), "no solution\n[1, 3, 0, 2]\n"));
    // The time is each puzzle's own, so the second has as long as the first.
    let started = std::time::Instant::now();
    let ran = run_with_input("count --puzzle - --threads 1 --timeout 0.2", [ENDLESS, ENDLESS].concat());
    assert_eq!(ran.fails(3, "2 of 2").stdout, "undecided\nundecided\n");
    assert!(started.elapsed().as_secs_f64() >= 0.4);
    let ran = run_with_input("solve --puzzle - --json --block 3,3 4", [NONE, ENDLESS, ONE].concat());
    let results = objects(&ran.fails(2, "line 2").stdout);
    let statuses: Value = results.iter().map(|result| result["status"].clone()).collect();
    assert_eq!(statuses, json!(["impossible", "error", "solved"]));
}

#[test]
fn what_holds_one_puzzle_refuses_many() {
    run_with_input("list --puzzle -", [ONE, ONE].concat()).fails(2, "list takes one");
    run_with_input("solve --puzzle - --format svg", [ONE, ONE].concat()).fails(2, "holds one board");
}

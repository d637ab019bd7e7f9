use crate::run::*;

#[test]
fn solve_asks_for_a_size_that_was_not_given() {
    let ran = run_with_input("solve --algorithm backtrack", "4\n");
    assert!(ran.stderr.contains("How many queens to place?"));
    assert_eq!(ran.ok(), "_ Q _ _\n_ _ _ Q\nQ _ _ _\n_ _ Q _\n");
    run_with_input("solve", "many\n").fails(2, "many");
}

#[test]
fn a_drawn_seed_repeats_the_run() {
    let first = run("solve 50 --json");
    let seed = first.json()["seed"].to_string();
    assert!(first.stderr.contains(&seed));
    assert_eq!(run(&format!("solve 50 --json --seed {seed}")).json()["columns"], first.json()["columns"]);
}

#[test]
fn impossible_and_undecided_are_told_apart() {
    assert_eq!(run("solve 3 --json").fails(1, "no solution").json()["status"], "impossible");
    let ran =
        run("solve 1000 --algorithm min-conflicts --seed 1 --max-steps 1 --json").fails(3, "--max-steps");
    assert_eq!(ran.json()["status"], "undecided");
}

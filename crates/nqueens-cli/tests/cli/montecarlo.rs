//! `count --approximate` and `sample`.

use crate::run::{run, run_until, run_with_input};

#[test]
fn an_approximate_count_cannot_pass_for_an_exact_one() {
    assert_eq!(run("count 8 --approximate --seed 1").ok(), "9.20e1 ± 1.0%\n");
    assert_eq!(run("count 4 --approximate --precision 0.1%").ok(), "2.000e0 ± 0.1%\n");
}

#[test]
fn an_approximate_count_has_its_fields_and_follows_its_seed() {
    let json = |threads| {
        run(&format!("count 50 --approximate --precision 0.1 --seed 3 --json --threads {threads}")).json()
    };
    let (one, two) = (json(1), json(2));
    assert_eq!((&one["n"], &one["seed"], &one["log10"]), (&50.into(), &3.into(), &two["log10"]));
    assert!((one["log10"].as_f64().unwrap() - 2.456e44_f64.log10()).abs() < 0.08);
    assert!(one["relative_error"].as_f64().unwrap() <= 0.1 && one["seconds"].is_f64());
}

#[test]
fn an_approximate_count_gives_what_it_has_when_the_time_is_up() {
    let ran = run_until(".".as_ref(), "count 14 --approximate --precision 1e-9", |ran| ran.code != Some(3));
    let ran = ran.fails(0, "before the precision");
    assert!(ran.stdout.starts_with("3.") && ran.stdout.contains("e5 ± "), "{ran:?}");
}

#[test]
fn only_a_proof_says_that_there_is_no_solution() {
    assert_eq!(run("count 3 --approximate").fails(1, "no solution").stdout, "");
    assert!(
        run("count 2000 --approximate --timeout 0 --json").fails(3, "--timeout").json()["log10"].is_null()
    );
}

#[test]
fn each_puzzle_of_a_file_gets_its_estimate() {
    let puzzles = run("generate 8 --count 2 --seed 1 --json").ok();
    assert_eq!(run_with_input("count --approximate --puzzle -", puzzles).ok(), "1 ± 0%\n".repeat(2));
}

#[test]
fn a_count_past_the_limit_points_to_the_approximate_one() {
    run("count 50").fails(2, "nqueens count 50 --approximate");
    run("count 50 --estimate").fails(2, "nqueens count 50 --approximate");
    run("count 2001 --approximate").fails(2, "up to 2000");
    run("sample 2001").fails(2, "up to 2000");
}

#[test]
fn options_that_would_be_ignored_are_refused() {
    run("count 8 --precision 1%").fails(2, "--approximate");
    run("count 8 --seed 1").fails(2, "--approximate");
    run("count 8 --approximate --unique").fails(2, "--unique");
    for precision in ["5", "0", "-1%", "nan", "fine"] {
        run(&format!("count 8 --approximate --precision={precision}")).fails(2, "such as 1% or 0.01");
    }
}

#[test]
fn samples_are_printed_as_a_list_is() {
    let (all, ran) = (run("list 8 --place a1").ok(), run("sample 8 --place a1 --count 50 --seed 1"));
    assert_eq!((ran.stderr.as_str(), ran.stdout.lines().count()), ("", 50));
    assert!(ran.stdout.lines().all(|board| all.contains(board)));
    assert!(all.lines().all(|board| ran.stdout.contains(board)));
    assert_eq!(run("sample 8 --place a1 --count 50 --seed 1 --threads 1").ok(), ran.stdout);
}

#[test]
fn samples_past_twenty_queens_come_with_a_note() {
    let boards = run("sample 21 --count 3 --seed 1").fails(0, "nearly uniform").stdout;
    assert_eq!(run_with_input("check", boards).ok().lines().count(), 3);
}

#[test]
fn a_sample_of_nothing_is_a_definite_no() {
    run("sample 3").fails(1, "there is no solution");
    run("sample 8 --place a1 --place b2").fails(1, "attack each other");
    run("sample 20 --count 1e9 --timeout 0").fails(3, "the time ran out");
}

#[test]
fn a_large_puzzle_that_a_short_search_refutes_is_not_sampled() {
    let row = |row: usize| if row < 17 { "_".repeat(16) + &"#".repeat(24) } else { "_".repeat(40) } + "\n";
    let crowded: String = (0..40).map(row).collect();
    run_with_input("sample --puzzle -", &crowded).fails(1, "has no solution");
    run_with_input("count --approximate --puzzle -", &crowded).fails(1, "has no solution");
}

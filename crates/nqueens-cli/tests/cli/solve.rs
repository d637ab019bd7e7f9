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

#[test]
fn the_summary_is_one_line_with_the_work_and_the_verdict() {
    let line = run("solve 1e5 --seed 7 --format SUMMARY").ok();
    assert!(line.starts_with("n = 100000: solved by swap with seed 7 in "), "{line}");
    assert!(line.ends_with(" steps and 0 restarts; the board passed the checker\n"), "{line}");
    assert!(
        run("solve 1e6 -a construct -f summary").ok().starts_with("n = 1000000: solved by construct in ")
    );
}

#[test]
fn threads_never_change_the_board() {
    let [one, three] = [1, 3].map(|threads| run(&format!("solve 1e6 --seed 1 --threads {threads}")).ok());
    assert!(one == three);
    let board = nqueens_board::Board::from_columns(serde_json::from_str(&one).unwrap()).unwrap();
    assert!(board.size().get() == 1_000_000 && board.is_solution());
}

#[test]
fn limits_on_time_and_steps_leave_a_huge_board_undecided() {
    run("solve 2e7 --max-steps 1e5").fails(3, "--max-steps");
    for algorithm in ["swap", "min-conflicts", "construct"] {
        let ran = run(&format!("solve 2e7 --algorithm {algorithm} --timeout 0 --json")).fails(3, "--timeout");
        assert_eq!(ran.json()["status"], "undecided");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_board_past_the_address_space_is_refused_with_what_it_needs() {
    for (algorithm, needs) in [("swap", "467 MB"), ("construct", "467 MB"), ("min-conflicts", "2.8 GB")] {
        let script = format!("ulimit -v 400000 && exec \"$0\" solve 1e8 --threads 2 --algorithm {algorithm}");
        let mut shell = std::process::Command::new("sh");
        let ran = shell.args(["-c", &script, env!("CARGO_BIN_EXE_nqueens")]).output().unwrap();
        let message = String::from_utf8(ran.stderr).unwrap();
        assert!(ran.status.code() == Some(2) && message.contains(needs), "{message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_population_past_the_address_space_is_refused_with_what_it_needs() {
    let script = "ulimit -v 400000 && exec \"$0\" solve 1000 -a genetic --population 10000 --max-steps 1";
    crate::run::in_shell(".".as_ref(), script).fails(2, "482");
}

#[test]
fn textbook_picks_the_other_variant_of_min_conflicts() {
    assert_eq!(run("solve 8 --textbook --seed 1 -f list").ok(), "[1, 6, 2, 5, 7, 4, 0, 3]\n");
    assert_eq!(run("solve 8 -a min-conflicts --seed 1 -f list").ok(), "[3, 6, 0, 7, 4, 1, 5, 2]\n");
    run("solve 8 --textbook -a swap").fails(2, "choose --algorithm from min-conflicts");
}

#[test]
fn a_trace_of_backtracking_has_each_step_with_the_conflicts_of_its_row() {
    let ran = run("solve 4 --algorithm backtrack --trace --format list");
    let steps: Vec<String> =
        ran.stderr.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(steps.len(), 12);
    assert_eq!(steps[1], "2 place (1, 2) conflicts in the row: 1 1 0 0 attacking pairs: 0");
    assert!(steps[2].starts_with("3 remove (1, 2)"));
    assert_eq!(steps[11], "12 place (3, 2) conflicts in the row: 1 3 0 1 attacking pairs: 0");
    assert_eq!(ran.ok(), "[1, 3, 0, 2]\n");
}

#[test]
fn a_trace_of_min_conflicts_ends_with_no_attack_and_leaves_the_board_alone() {
    let ran = run("solve 8 --trace --seed 1");
    assert!(ran.stderr.contains(" move (") && ran.stderr.ends_with("attacking pairs: 0\n"), "{ran:?}");
    assert_eq!(ran.ok(), run("solve 8 --algorithm min-conflicts --seed 1").ok());
}

#[test]
fn what_cannot_be_shown_is_refused() {
    run("solve 8 --trace --algorithm swap").fails(2, "backtrack, min-conflicts");
    run("solve 8 --trace --place a1 -a complete").fails(2, "no steps");
    run("solve 8 --animate").fails(2, "needs a terminal");
    run("solve 41 --animate").fails(2, "up to 40");
}

#[test]
fn the_complete_search_takes_an_empty_board_as_one() {
    run("solve 3 -a complete").fails(1, "n = 3 has no solution");
}

#[test]
fn every_option_of_an_algorithm_is_a_flag_of_each_command_that_it_serves() {
    use nqueens_toolkit::{Setting, Task};

    let helps = Task::ALL.map(|task| (task, run(&format!("{task} --help")).ok()));
    let compare = run("compare --help").ok();
    for &setting in Setting::ALL {
        let has_flag = |help: &str| help.contains(&format!("      --{}", setting.name().replace('_', "-")));
        assert_eq!(has_flag(&compare), setting.serves_comparisons(), "{setting}");
        assert!(helps.iter().all(|(task, help)| has_flag(help) == setting.serves(*task)), "{setting}");
        assert!(helps.iter().any(|(_, help)| has_flag(help)), "{setting}");
    }
}

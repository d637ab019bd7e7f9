use std::fs;

use serde_json::{Value, json};

use crate::run::*;

const COUNTERS: [&str; 5] =
    ["queen_placements", "method_calls", "square_reads", "explicit_tests", "loop_tests"];

/// With a budget that no busy machine can pass, unless the arguments give one.
fn rows(arguments: &str) -> Vec<Value> {
    let budget = if arguments.contains("--budget") { "" } else { "--budget 1000" };
    let ran = run(&format!("compare --json {budget} {arguments}"));
    let rows = ran.json()["rows"].as_array().unwrap().clone();
    ran.ok();
    rows
}

fn column(rows: &[Value], field: &str) -> Value {
    rows.iter().map(|row| row.get(field).unwrap().clone()).collect()
}

#[test]
fn each_rung_visits_its_whole_space() {
    let rows = rows("--sizes 4..5");
    for (algorithm, candidates) in [
        ("subsets", ["65536", "33554432"]),
        ("combinations", ["1820", "53130"]),
        ("product", ["256", "3125"]),
        ("distinct-columns", ["256", "3125"]),
        ("permutations", ["24", "120"]),
        ("itertools", ["24", "120"]),
    ] {
        let rung: Vec<Value> = rows.iter().filter(|row| row["algorithm"] == algorithm).cloned().collect();
        assert_eq!(column(&rung, "candidates"), json!(candidates), "{algorithm}");
        assert_eq!(column(&rung, "solutions"), json!(["2", "10"]), "{algorithm}");
        assert_eq!(column(&rung, "last"), json!([[2, 0, 3, 1], [4, 2, 0, 3, 1]]), "{algorithm}");
        assert!(COUNTERS.iter().all(|name| rung[0][name].as_str().is_some_and(|count| count != "0")));
    }
}

#[test]
fn backtracking_visits_the_published_number_of_nodes() {
    let nodes = json!(["1", "2", "3", "6", "17", "54", "153", "552", "2057", "8394", "35539"]);
    assert_eq!(column(&rows("--sizes 0..10 -a backtrack"), "candidates"), nodes);
}

#[test]
fn every_algorithm_takes_the_smallest_boards() {
    for row in rows("--sizes 0..3") {
        let solvable = row["n"].as_u64().unwrap() < 2;
        let finds_one = ["min-conflicts", "swap", "construct", "hill-climbing", "annealing", "genetic"]
            .iter()
            .any(|&name| row["algorithm"] == name);
        assert_eq!(
            row["solutions"],
            json!((!finds_one).then_some(if solvable { "1" } else { "0" })),
            "{row}"
        );
        assert_eq!(row["last"].is_array(), solvable && row["algorithm"] != "color-split", "{row}");
    }
}

#[test]
fn a_counter_that_means_nothing_is_empty() {
    let rows = rows("--sizes 6 -a backtrack,min-conflicts,complete,swap,construct");
    let filled = |row: &Value| COUNTERS.map(|name| !row[name].is_null());
    assert_eq!(filled(&rows[0]), [true, true, false, true, true]);
    assert_eq!(filled(&rows[1]), [true, false, true, false, false]);
    assert!(rows[2..].iter().all(|row| filled(row) == [false; 5] && row["candidates"].is_null()));
}

#[test]
fn a_speed_up_is_over_the_row_above_when_that_did_the_same_job() {
    let rows = rows("--sizes 5..6 -a backtrack -a product -a backtrack -a construct");
    assert_eq!(column(&rows[..3], "algorithm"), json!(["backtrack", "product", "construct"]));
    assert!(rows.iter().map(|row| row["speed_up"].is_number()).eq([false, true, false, false, true, false]));
    let number = |row: usize, field| rows[row][field].as_f64().unwrap();
    assert!((number(1, "speed_up") * number(1, "seconds") / number(0, "seconds") - 1.0).abs() < 0.01);
}

#[test]
fn a_size_past_the_budget_has_a_marked_estimate_and_no_counts() {
    for row in rows("--sizes 32 --budget 1 -a subsets,permutations,backtrack") {
        assert!(row["estimated"] == true && row["seconds"].as_f64().unwrap() > 1e9, "{row}");
        assert!(["solutions", "candidates", "last"].iter().chain(&COUNTERS).all(|name| row[name].is_null()));
    }
    let table = run("compare --sizes 20 -a permutations").ok();
    assert!(table.lines().nth(1).unwrap().contains('~') && table.contains("estimate"), "{table}");
}

#[test]
fn color_split_is_counted_on_a_small_board_and_estimated_on_a_large_one() {
    let counted = rows("--sizes 12 -a backtrack,complete,color-split");
    assert_eq!(column(&counted, "solutions"), json!(["14200", "14200", "14200"]));
    assert!(counted[2]["candidates"].is_null() && counted[2]["speed_up"].is_number());
    let estimated = &rows("--sizes 32 -a color-split --budget 1")[0];
    assert!(estimated["estimated"] == true && estimated["solutions"].is_null(), "{estimated}");
}

#[test]
fn a_seed_repeats_a_local_search() {
    let [one, same, other] =
        [1, 1, 2].map(|seed| rows(&format!("--sizes 50 -a min-conflicts --seed {seed}")));
    assert_eq!((&one[0]["last"], &one[0]["square_reads"]), (&same[0]["last"], &same[0]["square_reads"]));
    assert_ne!(one[0]["last"], other[0]["last"]);
    assert!(run("compare --sizes 8 -a swap").stderr.contains("--seed"));
    assert_eq!(run("compare --sizes 8 -a backtrack").stderr, "");
}

#[test]
fn the_table_and_the_csv_hold_the_same_row() {
    let table = run("compare --sizes 8 -a backtrack --budget 1e6").ok();
    assert!(
        ["92", "2,057", "[7, 3, 0, 2, 5, 1, 6, 4]", "2,056"].iter().all(|cell| table.contains(cell)),
        "{table}"
    );
    let csv = run("compare --sizes 8 -a backtrack --csv --budget 1e6").ok();
    let (header, row) = csv.split_once('\n').unwrap();
    let names = "algorithm,n,solutions,seconds,estimated,speed_up,last,candidates";
    assert!(
        header.starts_with(&format!("{names},{},task,over_budget,trials,", COUNTERS.join(","))),
        "{header}"
    );
    assert!(
        run("compare --sizes 8 -a swap --task solve --trials 2 --csv")
            .ok()
            .starts_with(&format!("{header}\n"))
    );
    assert!(row.starts_with("backtrack,8,92,"), "{row}");
    assert!(row.contains(",false,,\"[7,3,0,2,5,1,6,4]\",2057,2056,1964,,"), "{row}");
}

#[test]
fn the_tables_fit_120_columns() {
    let table = run("compare --sizes 8..9 --budget 0.05").ok();
    assert!(table.contains("years") && table.lines().all(|line| line.chars().count() <= 120), "{table}");
}

#[test]
fn the_chart_names_each_line_in_each_panel_that_has_it() {
    let folder = tempfile::tempdir().unwrap();
    for sizes in ["0..6", "5"] {
        let arguments = format!("compare --sizes {sizes} -a product,backtrack,swap --chart c.svg -o rows");
        assert_eq!(run_in(folder.path(), &arguments).ok(), "");
        let chart = fs::read_to_string(folder.path().join("c.svg")).unwrap();
        let labels =
            ["product", "backtrack", "swap"].map(|name| chart.matches(&format!(">{name}</text>")).count());
        assert_eq!(labels, [7, 6, 1]);
        assert!(chart.contains(">loop tests<") && !chart.contains("NaN") && !chart.contains("inf"));
        assert!(fs::read_to_string(folder.path().join("rows")).unwrap().contains("speed-up"));
    }
}

#[test]
fn task_solve_stops_each_search_at_its_first_solution() {
    let first = rows("--task solve --sizes 20 -a backtrack,swap");
    assert_eq!(column(&first, "task"), json!(["solve", "solve"]));
    assert!(first[0]["queen_placements"] == "199635" && first[0]["solutions"].is_null(), "{first:?}");
    let late = rows("--task solve --sizes 40,41 -a permutations,backtrack --budget 0.01");
    assert!(late.iter().all(|row| row["over_budget"] == true && row["seconds"].is_null()), "{late:?}");
    assert_eq!(column(&late, "timed_out"), json!([1, 1, null, 1]));
}

#[test]
fn trials_are_the_runs_of_solve_with_the_following_seeds() {
    let options = "-a hill-climbing --restarts 0 --sideways 2";
    let row = &rows(&format!("--sizes 8 {options} --trials 8 --seed 5"))[0];
    let runs: Vec<Value> =
        (5..13).map(|seed| run(&format!("solve 8 {options} --json --seed {seed}")).json()).collect();
    for (status, mean) in [("solved", "mean_steps_solved"), ("undecided", "mean_steps_failed")] {
        let steps: Vec<f64> =
            runs.iter().filter(|run| run["status"] == status).flat_map(|run| run["steps"].as_f64()).collect();
        assert!((row[mean].as_f64().unwrap() - steps.iter().sum::<f64>() / steps.len() as f64).abs() < 1e-9);
        assert!(status != "solved" || row["solved"] == steps.len() && row["trials"] == 8, "{row}");
    }
    let times = ["lower_quartile_seconds", "median_seconds", "upper_quartile_seconds"];
    assert!(times.map(|name| row[name].as_f64().unwrap()).is_sorted(), "{row}");
}

#[test]
fn trials_with_nothing_to_repeat_get_a_note() {
    run("compare --sizes 4 -a backtrack --trials 5").fails(0, "only random algorithms");
    assert_eq!(run("compare --sizes 4 -a backtrack,swap --trials 5 --seed 1").stderr, "");
}

#[test]
fn commas_always_part_sizes() {
    let sizes = |sizes| column(&rows(&format!("-a construct --sizes {sizes}")), "n");
    assert_eq!(sizes("50,8,20 --sizes 1e3 --sizes 4..5,8"), json!([4, 5, 8, 20, 50, 1000]));
    assert_eq!(sizes("50,100"), json!([50, 100]));
    run("compare -a construct --sizes 1,000").fails(2, "1000 or 1e3");
}

#[test]
fn the_budget_binds_every_algorithm() {
    let rows = rows("--sizes 1e6 -a min-conflicts,swap,construct --budget 0");
    assert_eq!(column(&rows, "over_budget"), json!([true, true, true]));
}

#[test]
fn each_job_has_its_own_table_and_its_own_part_of_the_chart() {
    let folder = tempfile::tempdir().unwrap();
    let tables = run_in(
        folder.path(),
        "compare --sizes 6,8 -a annealing,backtrack --trials 5 --budget 1e6 --chart c.svg",
    )
    .ok();
    let (all, one) = tables.split_once("(one solution)").unwrap();
    assert!(all.contains("(all solutions)") && !all.contains("annealing") && !one.contains("backtrack"));
    let chart = fs::read_to_string(folder.path().join("c.svg")).unwrap();
    let (all, one) = chart.split_once("Finding one solution").unwrap();
    assert!(!all.contains("annealing") && !one.contains("backtrack") && one.contains("success rate"));
}

#[test]
fn a_timeout_prints_the_finished_rows_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "compare --sizes 16 -a construct,product --budget 1e18 --json --chart c.svg";
    let has_a_row = |ran: &Ran| ran.stdout.contains("construct");
    let report = run_until(folder.path(), arguments, has_a_row).fails(3, "--timeout").json();
    assert_eq!(column(report["rows"].as_array().unwrap(), "algorithm"), json!(["construct"]));
    assert_eq!(report["finished"], false);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn bad_arguments_are_refused_with_the_way_out() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, mention) in [
        ("--sizes 8..4", "4..8"),
        ("--sizes 4..", "like 4..8"),
        ("--sizes -4", "like 4..8"),
        ("--sizes 4,,5", "like 8,20,50"),
        ("--sizes 8,20,1,000 -a swap", "1000 or 1e3"),
        ("--sizes 1..60 --sizes 50..110 -a swap", "100 at a time"),
        ("--sizes 65 --task solve -a backtrack", "up to 64"),
        ("--task solve -a color-split", "cannot solve"),
        ("--sizes 50", "--task solve"),
        ("--trials 0", "at least 1"),
        ("-a annealing --sideways 3", "hill-climbing"),
        ("--cooling 2", "--cooling must be"),
        ("--sizes 33", "min-conflicts"),
        ("--sizes 2e6 -a swap", "1,000,000"),
        ("--sizes 1..101 -a swap", "100 at a time"),
        ("--sizes 0..1e12 -a swap", "100 at a time"),
        ("--csv --json", "cannot be used"),
        ("--chart c.png", ".svg"),
        ("--chart c.svg -o ./c.svg", "same file"),
        ("--chart missing/c.svg", "no folder"),
    ] {
        run_in(folder.path(), &format!("compare {arguments}")).fails(2, mention);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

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
    let table = run("compare --sizes 8 -a backtrack").ok();
    assert!(
        ["92", "2,057", "[7, 3, 0, 2, 5, 1, 6, 4]", "2,056"].iter().all(|cell| table.contains(cell)),
        "{table}"
    );
    let csv = run("compare --sizes 8 -a backtrack --csv").ok();
    let (header, row) = csv.split_once('\n').unwrap();
    let names = "algorithm,n,solutions,seconds,estimated,speed_up,last,candidates";
    assert_eq!(header, format!("{names},{}", COUNTERS.join(",")));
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
fn a_timeout_prints_the_finished_rows_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "compare --sizes 16 -a construct,product --budget 1e18 --timeout 1 --json --chart c.svg";
    let report = run_in(folder.path(), arguments).fails(3, "--timeout").json();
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
        ("--sizes 4,5", "like 4..8"),
        ("--sizes 33", "min-conflicts"),
        ("--sizes 2e6 -a swap", "1,000,000"),
        ("--sizes 1..101 -a swap", "100 at a time"),
        ("--csv --json", "cannot be used"),
        ("--chart c.png", ".svg"),
        ("--chart c.svg -o ./c.svg", "same file"),
        ("--chart missing/c.svg", "no folder"),
    ] {
        run_in(folder.path(), &format!("compare {arguments}")).fails(2, mention);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

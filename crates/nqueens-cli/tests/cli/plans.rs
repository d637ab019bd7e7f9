//! `--plan`, `--memory` and `--estimate`. No test here knows how plans 2 and 3 number their units.

use std::fs;

use tempfile::tempdir;

use crate::run::*;

#[test]
fn a_count_or_a_shard_takes_the_fastest_plan_and_a_shard_names_it() {
    let plan = |arguments: &str| run(&format!("count {arguments} --json --timeout 0")).json()["plan"].clone();
    assert_eq!(
        [plan("26"), plan("26 --plan 1"), plan("26 --shard 0/2"), plan("26 --shard 0/2 --plan 1")],
        [3, 1, 3, 1]
    );
    for plan in [1, 2, 3] {
        assert!(
            run(&format!("count 12 --shard 0/2 --plan {plan}")).ok().ends_with(&format!("(plan {plan})\n"))
        );
    }
    run("count 8 --plan 4").fails(2, "1, 2 or 3");
    for option in ["--plan 2", "--memory 1G"] {
        run(&format!("count 8 {option} --algorithm backtrack"))
            .fails(2, "choose --algorithm from color-split");
    }
}

#[test]
fn shards_add_up_as_their_notes_say() {
    for plan in [1, 2, 3] {
        let thirds = |index| {
            let ran =
                run(&format!("count 13 --plan {plan} --shard {index}/3 --json")).fails(0, "divide by 3");
            ran.json()["thirds"].as_str().unwrap().parse::<u64>().unwrap()
        };
        assert_eq!((0..3).map(thirds).sum::<u64>(), 3 * 73_712);
    }
    let folder = tempdir().unwrap();
    let line =
        run_in(folder.path(), "count 12 --shard 0/2 --ledger l").fails(0, "merge their ledgers").stdout;
    assert!(
        line.starts_with("shard 0/2 of n = 12: 21 units, ")
            && line.ends_with(" thirds of a solution (plan 1)\n")
    );
}

#[test]
fn a_ledger_resumes_under_its_own_plan_and_refuses_another() {
    for (own, other) in [(1, 2), (2, 3), (3, 1)] {
        let folder = tempdir().unwrap();
        let run = |arguments: &str| run_in(folder.path(), arguments);
        run(&format!("count 14 --shard 0/3 --plan {own} --ledger l")).ok();
        let before = fs::read(folder.path().join("l")).unwrap();
        for estimate in ["", "--estimate"] {
            run(&format!("count 14 --plan {other} --ledger l {estimate}"))
                .fails(2, &format!("has plan {own}"));
        }
        assert_eq!(fs::read(folder.path().join("l")).unwrap(), before);
        assert_eq!(run("count 14 --shard 1/3 --ledger l --json").json()["plan"], own);
        let report = run("count 14 --ledger l --json").fails(0, "resuming").json();
        assert!(report["plan"] == own && report["count"] == "365596");
        assert_eq!(run("merge l --recheck 3 --memory 200M").ok(), "365596\n");
    }
}

#[test]
fn mixed_plans_merge_to_the_one_that_is_complete_or_say_what_would_finish() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    let merge = || {
        let names =
            fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        run(&format!("merge --json {}", names.collect::<Vec<_>>().join(" ")))
    };
    run("count 15 --shard 0/2 --plan 1 --ledger n15-shard-0-of-2.ledger").ok();
    run("count 15 --shard 1/2 --plan 2 --ledger n15-shard-1-of-2.ledger").ok();
    let gap = merge().fails(3, "mix plans");
    let commands: Vec<_> = gap.stderr.lines().filter_map(|line| line.strip_prefix("  nqueens ")).collect();
    assert!(commands.len() == 1 && commands[0].contains(&format!("--plan {}", gap.json()["plan"])));
    run(commands[0]).ok();
    assert_eq!(merge().fails(0, "mix plans").json()["count"], "2279184");
    let other = 3 - gap.json()["plan"].as_u64().unwrap();
    run(&format!("count 15 --plan {other} --ledger other")).ok();
    assert_eq!(merge().fails(0, "both complete, and agree").json()["count"], "2279184");
}

#[test]
fn too_little_memory_is_refused_with_an_amount_that_is_enough() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    for command in ["count 14 --plan 2 --ledger l", "count 14 --estimate --budget 0", "merge l --recheck 1"] {
        let refusal = run(&format!("{command} --memory 1K")).fails(2, "least, use --memory").stderr;
        let enough = refusal.trim_end().trim_end_matches('.').rsplit(' ').next().unwrap();
        run(&format!("{command} --memory {enough}")).ok();
        run(&format!("{command} --memory 9PB --threads 1")).fails(2, "is available");
    }
    run("count 8 --memory lots").fails(2, "2G");
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_address_space_is_refused_with_the_amount_unless_the_count_fits() {
    let within = |arguments| {
        in_shell(".".as_ref(), &format!("ulimit -v 170000; exec \"$0\" count {arguments} --threads 1"))
    };
    within("30").fails(2, "ulimit -v");
    within("14 --memory 1G").fails(2, "needs 2.0 GB");
    assert_eq!(within("16").ok(), "14772512\n");
}

#[test]
fn an_estimate_with_a_ledger_is_of_what_is_left_and_changes_nothing() {
    let folder = tempdir().unwrap();
    let run =
        |arguments: &str| run_in(folder.path(), &format!("count 14 --threads 1 --ledger l {arguments}"));
    let line = run("--estimate --budget 0.1").fails(0, "no ledger l yet").stdout;
    let words: Vec<_> = line.split_once("about ").unwrap().1.split(' ').collect();
    assert!(words[1] == "±" && words[2].parse::<f64>().is_ok() && words[4] == "on", "{line}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    run("--shard 0/4").ok();
    let report = run("--estimate --budget 0.1 --json").json();
    assert!(
        report["plan"] == 1
            && report["missing_units"] == 72
            && report["estimated_seconds"].as_f64() > Some(0.0)
    );
    assert!(run("--estimate --budget 0.1").ok().contains("left on 1 thread"));
    assert_eq!(run("--estimate --shard 0/4").ok(), "shard 0/4 of n = 14 has no units left\n");
    run("--budget 1").fails(2, "--estimate");
}

#[test]
fn a_recheck_names_its_units_and_each_can_be_counted_by_itself() {
    for plan in [1, 2, 3] {
        let folder = tempdir().unwrap();
        let run = |arguments: &str| run_in(folder.path(), arguments);
        run(&format!("count 15 --plan {plan} --ledger l")).ok();
        let (ran, ledger) =
            (run("merge l --recheck 3 --json"), fs::read_to_string(folder.path().join("l")).unwrap());
        let units: Vec<String> =
            ran.json()["rechecked"].as_array().unwrap().iter().map(ToString::to_string).collect();
        assert!(
            units.len() == 3 && ran.stderr.contains(&format!("agree: {}\n", units.join(", "))),
            "{ran:?}"
        );
        for unit in units {
            let report = run(&format!("count 15 --plan {plan} --unit {unit} --json")).json();
            assert!(
                ledger.contains(&format!("\nunit={unit} thirds={} ", report["thirds"].as_str().unwrap()))
            );
        }
    }
    assert_eq!(run("count 1 --unit 0").ok(), "unit 0 of n = 1: 3 thirds of a solution (plan 1)\n");
    run("count 20 --unit 220").fails(2, "run from 0 to 219");
    run("count 20 --unit 1 --ledger l").fails(2, "--ledger");
    run("count 8 --unit 1 --place 0,0").fails(2, "empty board");
    run("count 30 --unit 4000000 --timeout 0").fails(3, "--timeout");
}

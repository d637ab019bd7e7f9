use crate::run::*;

#[test]
fn small_boards_have_their_counts() {
    for (n, count) in [1, 1, 0, 0, 2, 10, 4, 40, 92].into_iter().enumerate() {
        assert_eq!(run(&format!("count {n}")).ok(), format!("{count}\n"));
    }
    assert_eq!(run("count 8 --unique").ok(), "12\n");
}

#[test]
fn what_count_cannot_do_is_refused_with_the_way_out() {
    run("count -1").fails(2, "whole number");
    run("count eight").fails(2, "eight");
    run("count 33").fails(2, "32");
    run("count 8 --threads 0").fails(2, "at least 1");
    run("count 7 --algorithm subsets").fails(2, "2^49").fails(2, "--force");
    run("count 8 --algorithm min-conflicts").fails(2, "backtrack");
}

#[test]
fn a_count_that_runs_out_of_time_prints_no_number() {
    assert_eq!(
        run("count 32 --timeout 0.1 --json").fails(3, "--timeout").json().get("count"),
        Some(&().into())
    );
    for arguments in ["32", "20 --algorithm backtrack", "20 --algorithm distinct-columns --force"] {
        assert_eq!(run(&format!("count {arguments} --timeout 0.1")).fails(3, "--timeout").stdout, "");
    }
}

#[test]
fn json_has_the_fields_that_scripts_read() {
    let report = run("count 12 --json --threads 3 --backend portable").json();
    let expected = serde_json::json!({
        "n": 12, "count": "14200", "unique": false, "algorithm": "color-split", "backend": "portable",
        "plan": 1, "threads": 3, "seconds": report["seconds"].as_f64().unwrap(), "matches_published": true,
        "nodes": null, "status": "counted", "reason": null,
    });
    assert_eq!(report, expected);
    let estimate = run("count 14 --estimate --threads 1 --json").json();
    assert!(
        estimate["n"] == 14
            && estimate["threads"] == 1
            && estimate["estimated_seconds"].as_f64().unwrap() > 0.0
    );
    assert!(run("count 14 --estimate").ok().contains('±'));
}

#[test]
fn options_that_would_be_ignored_are_refused() {
    run("count 8 --backend sse9").fails(2, "portable");
    run("solve 8 --algorithm color-split").fails(2, "swap");
    for option in ["--estimate", "--ledger never", "--shard 0/2", "--backend auto"] {
        run(&format!("count 8 {option} --algorithm backtrack")).fails(2, "color-split");
    }
    for option in ["--ledger never", "--shard 0/2"] {
        run(&format!("count 8 {option} --place 0,0")).fails(2, "empty board");
    }
    run("count 8 --shard 0/2 --unique").fails(2, "--unique");
    run("count 8 --shard 2/2").fails(2, "less than K");
}

#[test]
fn json_has_the_same_fields_however_the_count_goes() {
    let fields = |arguments: &str| -> Vec<String> {
        run(&format!("count {arguments} --json")).json().as_object().unwrap().keys().cloned().collect()
    };
    for arguments in ["8 --place 0,0", "8 -a complete", "32 --timeout 0", "40 --place 0,0 --timeout 0"] {
        assert_eq!(fields(arguments), fields("8"), "{arguments}");
    }
    assert_eq!(run("count 8 -a complete --json").json()["matches_published"], true);
}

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
    for arguments in ["32", "20 --algorithm backtrack", "20 --algorithm distinct-columns --force"] {
        assert_eq!(run(&format!("count {arguments} --timeout 0.1")).fails(3, "--timeout").stdout, "");
    }
}

use crate::run::*;

#[test]
fn every_exhaustive_algorithm_lists_the_same_boards() {
    for algorithm in
        ["subsets", "combinations", "product", "distinct-columns", "permutations", "itertools", "backtrack"]
    {
        assert_eq!(run(&format!("list 4 --algorithm {algorithm}")).ok(), "[1, 3, 0, 2]\n[2, 0, 3, 1]\n");
        assert_eq!(run(&format!("list 4 --unique --algorithm {algorithm}")).ok(), "[1, 3, 0, 2]\n");
    }
}

#[test]
fn limit_and_formats_shape_the_listing() {
    let first = "[1, 3, 5, 2, 4, 13, 15, 12, 18, 20, 17, 9, 16, 19, 8, 10, 7, 14, 6, 11]\n";
    assert_eq!(run("list 20 --limit 1 --one-based").ok(), first);
    assert_eq!(run("list 64 --limit 0").ok(), "");
    assert_eq!(run("list 3").ok(), "");
    assert_eq!(run("list 4 --format grid").ok().split("\n\n").count(), 2);
    assert_eq!(run("list 4 --limit 1 --json").json()["columns"], serde_json::json!([1, 3, 0, 2]));
}

#[test]
fn what_list_cannot_do_is_refused_with_the_way_out() {
    run("list 65").fails(2, "nqueens solve 65");
    run("list 8 --algorithm construct").fails(2, "backtrack");
    run("list 12 --algorithm product").fails(2, "8,916,100,448,256 boards");
}

#[test]
fn the_help_offers_only_algorithms_that_can_list() {
    let help = run("list --help").ok();
    assert!(
        help.contains("- backtrack:") && !help.contains("swap") && !help.contains("color-split"),
        "{help}"
    );
}

#[test]
fn a_picture_holds_all_the_boards_or_is_not_written() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "list 11 -o many.svg").fails(2, "up to 1000 boards");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
    run_in(folder.path(), "list 8 --unique -o twelve.svg").ok();
    let sheet = std::fs::read_to_string(folder.path().join("twelve.svg")).unwrap();
    assert_eq!((sheet.matches("<svg").count(), sheet.matches("<use ").count()), (1, 12 * 8));
}

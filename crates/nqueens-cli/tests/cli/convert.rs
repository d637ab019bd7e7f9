use std::fs;
use std::path::Path;

use crate::run::{run, run_in, run_with_input};

#[test]
fn many_boards_survive_a_chain_of_formats() {
    let original = run("list 6").ok();
    let formats = ["grid", "pairs --one-based", "matrix", "fen", "json --one-based", "algebraic", "list"];
    let convert = |text: String, format| run_with_input(&format!("convert --format {format}"), text).ok();
    assert_eq!(formats.into_iter().fold(original.clone(), convert), original);
}

#[test]
fn a_star_is_a_block_only_in_a_puzzle() {
    let convert = |arguments: &str| run_in(Path::new("tests/inputs"), &format!("convert {arguments}"));
    let blocked = convert("blocked.param").ok();
    assert_eq!(blocked.matches('#').count(), 6);
    assert_eq!(convert("--puzzle blocked-stars.txt").fails(0, "").stdout, blocked);
    assert_eq!(convert("blocked-stars.txt").ok(), blocked.replace('#', "Q"));
    assert_eq!(
        convert("blocked-stars.txt --format param").ok(),
        convert("blocked.param --format param").ok()
    );
}

#[test]
fn generated_puzzles_read_back() {
    for by in ["givens", "blocks"] {
        let generate =
            |format: &str| run(&format!("generate 7 --seed 1 --count 3 --by {by} --format {format}")).ok();
        for format in ["grid", "json", "json --one-based", "param"] {
            assert_eq!(
                run_with_input("convert --format param", generate(format)).ok(),
                generate("param"),
                "{format}"
            );
        }
    }
}

#[test]
fn a_board_on_its_puzzle_shows_the_blocks_and_is_still_a_board() {
    let shown = run_with_input("convert - --puzzle tests/inputs/blocked.param", "2 5 1 6 0 3 7 4").ok();
    assert_eq!((shown.matches('#').count(), shown.matches('Q').count()), (6, 8));
    assert_eq!(run_with_input("convert --format list", shown).ok(), "[2, 5, 1, 6, 0, 3, 7, 4]\n");
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    run("convert tests/inputs/seven-queens.txt --format list")
        .fails(2, "line 1: the list format cannot hold");
    run("convert tests/inputs/blocked.param --format fen").fails(2, "cannot hold blocked squares");
    run_with_input("convert --format dimacs", "letting n = 201\nletting init = []").fails(2, "up to 200");
    run_with_input("convert --format svg", "[0]\n[0]").fails(2, "svg holds one");
    for format in ["dimacs", "dzn", "svg"] {
        let written = run(&format!("convert tests/inputs/placed.param --format {format}")).ok();
        run_with_input("convert", written).fails(2, "written but not read");
    }
}

#[test]
fn a_failed_conversion_leaves_the_output_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("boards"), "[1, 3, 0, 2]\n[1, 3, 0, 9]\n");
    fs::write(&path, text).unwrap();
    fs::copy(&path, folder.path().join("input")).unwrap();
    run_in(folder.path(), "convert input --output boards").fails(2, "line 2");
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[test]
fn json_keeps_the_id_and_the_solution_of_a_puzzle() {
    let made = run("generate 7 --seed 1 --json").json();
    let converted = run_with_input("convert --json", made.to_string()).json();
    for field in ["id", "solution", "placed"] {
        assert!(!made[field].is_null() && converted[field] == made[field], "{field}: {converted}");
    }
}

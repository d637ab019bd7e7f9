//! What must hold of verdicts for any name, any board and any text around an answer.

use nqueens_toolkit::{Board, Size};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::grade::{grader, verdicts};

const SOLUTION: [u32; 6] = [1, 3, 5, 0, 2, 4];

/// Words that have a meaning for solvers, statistics or our own files, and any other.
fn names() -> impl Strategy<Value = String> {
    let loaded = "Max Min Total Count Time Mark Bill Page Line Seed Best Cost Score Step Steps Nodes Size Test Case \
        Run Mean Sum Key Block Wall Error Status Found Number Index Nan Null None True Rank Order Year Day May No \
        Zoë 李明 O'Neil Jean-Luc";
    prop_oneof![
        select(loaded.split(' ').map(str::to_owned).collect::<Vec<_>>()),
        "[A-PR-Z][a-z]{2,9}( [A-Z][a-z]{2,9})?",
    ]
}

/// A class in which `NAME` stands for a student.
const CLASSES: [&str; 9] = [
    "Ann: 2 4 6 1 3 5\nNAME: BOARD\nCy: 1 2 3 4 5 6",
    "NAME: BOARD\nAnn: 2 4 6 1 3 5",
    "Ann: 246135\nNAME: DIGITS\nCy: 123456",
    "Ann 2 4 6 1 3 5\nNAME BOARD\nCy 1 2 3 4 5 6",
    "Ann: 2 4 6 1 3 5\nNAME: no idea\nCy: BOARD",
    "name,answer\nNAME,BOARD\nAnn,2 4 6 1 3 5",
    "NAME,BOARD\nAnn,2 4 6 1 3 5",
    "Ann;2 4 6 1 3 5\nNAME;\nCy;BOARD",
    "{\"name\": \"NAME\", \"answer\": \"BOARD\"}",
];

/// Pieces of replies, with right boards among them, and no mark.
const AROUND: [&str; 16] = [
    "[1, 3, 5, 0, 2, 4]",
    "\n2 4 6 1 3 5\n",
    "\n\n",
    "The answer is ",
    "Answer: [1, 3, 5, 0, 2, 4]\n",
    "\n#### 2 4 6 1 3 5\n",
    "<think>\\boxed{[1, 3, 5, 0, 2, 4]}</think>",
    "<think><answer>[1, 3, 5, 0, 2, 4]</answer></think>",
    "{\"columns\": [1, 3, 5, 0, 2, 4]}\n",
    "\nname,answer\n",
    "\nAnn,2 4 6 1 3 5\n",
    "\n```\n",
    "\nno solution\n",
    "n = 6\n",
    "% ",
    ", which is right. ",
];

fn around() -> impl Strategy<Value = String> {
    let piece = prop_oneof![4 => select(&AROUND[..]).prop_map(str::to_owned), 1 => "[ -;=-~]{0,6}"];
    prop::collection::vec(piece, 0..5).prop_map(|pieces| pieces.concat())
}

fn boards() -> impl Strategy<Value = Vec<u32>> {
    prop_oneof![Just(SOLUTION.to_vec()), Just(SOLUTION.to_vec()).prop_shuffle()]
}

fn is_solution(columns: &[u32]) -> bool {
    Board::from_columns(columns.to_vec())
        .is_ok_and(|board| board.size() == Size::new(6) && board.is_solution())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 512,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_name_in_place_of_another_changes_no_verdict(name in names(), columns in boards()) {
        let numbers: Vec<String> = columns.iter().map(|column| (column + 1).to_string()).collect();
        for class in CLASSES {
            let class = class.replace("BOARD", &numbers.join(" ")).replace("DIGITS", &numbers.concat());
            let of = |name| verdicts(&grader(""), &class.replace("NAME", name), None);
            prop_assert_eq!(of(&name), of("Bob"), "{}", class);
            prop_assert!(!of("Bob").contains('!'), "{}", class);
        }
    }

    #[test]
    fn the_text_around_a_marked_answer_never_makes_it_pass(
        columns in boards(),
        mark in select(&["<answer>BOARD</answer>", "\\boxed{BOARD}", "\nFinal answer: BOARD\n\n"][..]),
        before in around(),
        after in around(),
        options in select(&["--size 6", "--size 6 --last"][..]),
    ) {
        let reply = before + &mark.replace("BOARD", &format!("{columns:?}")) + &after;
        let record = serde_json::json!({"reply": reply}).to_string();
        let expected = if is_solution(&columns) { "V" } else { "I" };
        prop_assert_eq!(verdicts(&grader(options), &record, None), expected, "{}", reply);
        // A whole file may be a table with a mark in one of its cells, and then it has other verdicts beside that one.
        let found = verdicts(&grader(options), &reply, None);
        prop_assert!(found != "V" || expected == "V", "{}", reply);
    }
}

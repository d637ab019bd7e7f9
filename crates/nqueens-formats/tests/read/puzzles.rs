//! Puzzle files.

use nqueens_board::Diagonal;
use nqueens_formats::{Entry, Puzzle, Reader, Size, Square};

fn read(text: &str) -> Result<Vec<Puzzle>, String> {
    Reader::new()
        .puzzles(text.as_bytes())
        .map(|found| found.map(|found| found.item).map_err(|error| error.to_string()))
        .collect()
}

fn four() -> Puzzle {
    Puzzle::new(Size::new(4)).unwrap()
}

#[test]
fn blocks_count_from_1_and_givens_from_0() {
    let blocked = four().block([Square::at(0, 1), Square::at(3, 3)]).unwrap();
    for text in [
        "letting n = 4\nletting blocks = [[1,2],\n[4,4],\n]",
        "language ESSENCE' 1.0\n$ two blocks\nletting blocks be\n  [[1, 2], [4, 4]]\nletting n be 4\n",
        r#"{"blocked": [[0, 1], [3, 3]], "n": 4, "placed": [], "seed": 1, "solution": [2, 0, 3, 1]}"#,
        r#"{"n": 4, "blocked": [[1, 2], [4, 4]], "one_based": true}"#,
        ".*..\n....\n....\n...*",
        "_ # _ _\n_ _ _ _\n_ _ _ _\n_ _ _ #",
        ",x,,\n,,,\n,,,\n,,,X",
    ] {
        assert_eq!(read(text), Ok(vec![blocked.clone()]), "{text}");
    }
    for text in [
        "letting n =  4\nletting init =  [[0, 1]]",
        "n = 4\nb4",
        "n = 4: (0, 1)",
        "1Q2/4/4/4",
        ".Q..\n....\n....\n....",
    ] {
        assert_eq!(read(text), Ok(vec![four().place([Square::at(0, 1)]).unwrap()]), "{text}");
    }
}

#[test]
fn diagonals_keep_their_order_and_their_direction() {
    let puzzle = four().exclude([Diagonal::Rising(4), Diagonal::Falling(-3), Diagonal::Falling(2)]).unwrap();
    assert_eq!(read("n =  4\nnumdiags =  3\ndiags =  [[4, 1], [0, 0], [5, 0]]\n"), Ok(vec![puzzle]));
}

#[test]
fn a_broken_puzzle_is_refused_with_its_line_and_its_cause() {
    let mut wrong = String::new();
    for (text, expected) in [
        (
            "letting n = 4\nletting blocks = [[0, 1]]",
            "square (0, 1) is off the 4 x 4 board: here rows and columns run from 1 to 4",
        ),
        ("letting n = 4\nletting init = [[4, 1]]", "run from 0 to 3"),
        ("letting n = 4\nletting init = [[0, 1],\n[2]]", "numbers that are no pair"),
        ("letting n = 4\nletting init = [[0, 1],\n[2, 3]", "never closed"),
        ("letting init = [[0, 1]]", "does not give its size"),
        ("letting n = 1000001\nletting init = []", "past the limit of 1000000"),
        ("letting n = -4\nletting init = []", "the size is \"-4\""),
        ("letting n = 4\nletting block = [[1, 2], [3, 3]]", "line 2: plain squares are given queens"),
        ("n = 4\nnumdiags = 2\ndiags = [[4, 1]]", "numdiags is 2, and diags lists 1"),
        ("n = 4\ndiags = [[7, 1]]", "[7, 1] is no diagonal"),
        ("n = 4\ndiags = [[1, 2]]", "[1, 2] is no diagonal"),
        (r#"{"n": 4, "placed": [], "block": [[0, 1]]}"#, "\"block\" holds squares"),
        ("letting n = 4\nletting blocks [[1, 2], [3, 3]]", "line 2: plain squares are given queens"),
        ("b4 d5", "do not show the board's size"),
        ("■□\n□□", "does not show what ■ means"),
    ] {
        let error = read(text).err().unwrap_or_default();
        wrong.extend((!error.contains(expected)).then(|| format!("{text:?} gave {error}\n")));
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn an_entry_is_a_puzzle_if_it_has_constraints() {
    let is_puzzle = |text: &str| {
        matches!(Reader::new().entries(text.as_bytes()).next().unwrap().unwrap().item, Entry::Puzzle(_))
    };
    assert!(is_puzzle("Q#.\n...\n..."));
    assert!(is_puzzle("letting n = 4\nletting init = []"));
    assert!(!is_puzzle("*..\n...\n..."));
}

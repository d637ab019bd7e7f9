//! What the writers write.

use nqueens_board::Diagonal;
use nqueens_formats::{Board, Format, Position, Puzzle, Size, Square, WriteError, Writer};
use nqueens_formats::{algebraic_name, parse_square};

fn text(write: impl FnOnce(&mut Vec<u8>) -> Result<(), WriteError>) -> String {
    let mut out = Vec::new();
    match write(&mut out) {
        Ok(()) => String::from_utf8(out).unwrap(),
        Err(error) => {
            assert!(out.is_empty(), "a refusal writes nothing");
            format!("error: {error}")
        }
    }
}

fn four() -> Board {
    Board::from_columns(vec![1, 3, 0, 2]).unwrap()
}

fn empty(n: u32) -> Puzzle {
    Puzzle::new(Size::new(n)).unwrap()
}

fn puzzle_text(format: Format, puzzle: &Puzzle) -> String {
    text(|out| Writer::new(format).write_puzzle(out, puzzle))
}

#[test]
fn each_format_writes_the_documented_text() {
    for (format, one_based, expected) in [
        (Format::Grid, false, "_ Q _ _\n_ _ _ Q\nQ _ _ _\n_ _ Q _\n"),
        (Format::List, false, "[1, 3, 0, 2]\n"),
        (Format::List, true, "[2, 4, 1, 3]\n"),
        (Format::Matrix, false, "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n"),
        (Format::Pairs, false, "[(0, 1), (1, 3), (2, 0), (3, 2)]\n"),
        (Format::Pairs, true, "[(1, 2), (2, 4), (3, 1), (4, 3)]\n"),
        (Format::Algebraic, true, "b4 d3 a2 c1\n"),
        (Format::Fen, false, "1Q2/3Q/Q3/2Q1\n"),
        (Format::Json, false, "{\"n\": 4, \"columns\": [1, 3, 0, 2]}\n"),
        (Format::Json, true, "{\"n\": 4, \"columns\": [2, 4, 1, 3], \"one_based\": true}\n"),
    ] {
        assert_eq!(text(|out| Writer::new(format).one_based(one_based).write_board(out, &four())), expected);
    }
}

#[test]
fn a_list_longer_than_a_chunk_is_whole() {
    for n in [0, 1, 64, 65, 100_000] {
        let board = Board::from_columns((0..n).rev().collect()).unwrap();
        let written = text(|out| Writer::new(Format::List).write_board(out, &board));
        assert_eq!(written, format!("{:?}\n", board.columns()));
    }
}

#[test]
fn a_grid_shows_blocks_and_diagonals_under_the_board() {
    let puzzle = empty(4).block([Square::at(3, 3)]).unwrap().exclude([Diagonal::Rising(3)]).unwrap();
    let written = text(|out| Writer::new(Format::Grid).write_board_on(out, &four(), &puzzle));
    assert_eq!(written, "_ Q _ #\n_ _ # Q\nQ # _ _\n# _ Q #\n");
}

#[test]
fn a_format_refuses_what_it_would_lose() {
    let blocked = empty(4).block([Square::at(0, 0)]).unwrap();
    assert!(puzzle_text(Format::Fen, &blocked).contains("cannot hold blocked squares"));
    assert!(puzzle_text(Format::Grid, &blocked.place([Square::at(0, 0)]).unwrap()).contains("Use json"));
    assert!(puzzle_text(Format::Dimacs, &empty(201)).contains("up to 200"));
    assert!(puzzle_text(Format::Svg, &empty(10_001)).contains("up to 10000"));
    let partial = Position::new(Size::new(4), [Square::at(0, 1)]).unwrap();
    assert!(text(|out| Writer::new(Format::List).write_position(out, &partial)).contains("Use pairs"));
    assert!(text(|out| Writer::new(Format::Dzn).write_board(out, &four())).contains("only a puzzle"));
}

#[test]
fn parameters_follow_csplib_for_each_kind() {
    let (one, diagonals) = ([Square::at(0, 1)], [Diagonal::Rising(1), Diagonal::Falling(-2)]);
    for (puzzle, expected) in [
        (empty(3).block(one), "letting n = 3\nletting blocks = [[1, 2]]\n"),
        (empty(3).place(one), "letting n = 3\nletting init = [[0, 1]]\n"),
        (empty(3).exclude(diagonals), "n = 3\nnumdiags = 2\ndiags = [[1, 1], [0, 0]]\n"),
        (
            empty(3).place(one).unwrap().block([Square::at(2, 2)]),
            "letting n = 3\nletting blocks = [[1, 1], [1, 3], [3, 3]]\n",
        ),
    ] {
        assert_eq!(puzzle_text(Format::Param, &puzzle.unwrap()), expected);
    }
}

/// The assignments that satisfy a formula, by trying all.
fn models(dimacs: &str) -> usize {
    let mut lines = dimacs.lines().filter(|line| !line.starts_with('c'));
    let numbers = |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect::<Vec<i32>>();
    let header = numbers(lines.next().unwrap());
    let clauses: Vec<Vec<i32>> = lines.map(numbers).collect();
    assert_eq!(clauses.len(), header[1] as usize);
    let holds =
        |set: u32, literal: i32| literal != 0 && (set >> (literal.abs() - 1) & 1 == 1) == (literal > 0);
    let satisfies =
        |&set: &u32| clauses.iter().all(|clause| clause.iter().any(|&literal| holds(set, literal)));
    (0..1 << header[0]).filter(satisfies).count()
}

#[test]
fn a_formula_has_one_model_for_each_solution() {
    for (puzzle, solutions) in [
        (Ok(empty(0)), 1),
        (Ok(empty(3)), 0),
        (Ok(empty(4)), 2),
        (empty(4).block([Square::at(0, 1)]), 1),
        (empty(4).place([Square::at(0, 1)]), 1),
        (empty(4).place([Square::at(0, 1), Square::at(0, 2)]), 0),
        (empty(4).exclude([Diagonal::Falling(0), Diagonal::Rising(3)]), 2),
        (empty(4).exclude([Diagonal::Rising(1)]), 0),
    ] {
        assert_eq!(models(&puzzle_text(Format::Dimacs, &puzzle.unwrap())), solutions);
    }
}

#[test]
fn every_square_reads_back_from_its_name() {
    let size = Size::new(800);
    for column in 0..800 {
        let square = Square::at(799 - column, column);
        let name = algebraic_name(square, size).unwrap();
        for name in [format!("Q{name}"), name.to_uppercase(), name] {
            assert_eq!(parse_square(&name, size, false), Ok(square), "{name}");
        }
    }
}

#[test]
fn a_square_off_the_board_is_refused_with_the_range() {
    let error = |name, one_based| parse_square(name, Size::new(8), one_based).unwrap_err().to_string();
    assert!(error("8,0", false).ends_with("from 0 to 7"));
    assert!(error("0,1", true).ends_with("from 1 to 8"));
    assert!(error("-1,0", false).ends_with("from 0 to 7"));
    assert!(error("i1", false).contains("from a to h"));
    assert!(error("a0", false).contains("from 1 to 8"));
    assert!(error("4", false).contains("is not a square"));
}

#[test]
fn a_picture_has_a_shape_for_each_queen_and_a_line_for_each_attack() {
    let picture = |columns: Vec<u32>| {
        text(|out| Writer::new(Format::Svg).write_board(out, &Board::from_columns(columns).unwrap()))
    };
    let solved = picture(vec![1, 3, 0, 2]);
    assert_eq!(solved.matches("<use ").count(), 4);
    assert!(solved.is_ascii() && !solved.contains("attack"));
    assert!(picture(vec![1, 3, 0, 1]).contains("M1.5 0.5L1.5 3.5"));
    let scatter = picture((0..1000).collect());
    assert_eq!((scatter.matches("<circle ").count(), scatter.matches("<use ").count()), (1000, 0));
}

#[test]
fn json_keeps_what_a_generated_puzzle_says_of_itself_in_the_base_that_is_written() {
    let line = r#"{"n":4,"placed":[[0,1]],"solution":[1,3,0,2],"seed":7,"id":"a\"b","difficulty":"easy"}"#;
    let mut puzzles = nqueens_formats::Reader::new().puzzles(line.as_bytes());
    let puzzle = puzzles.next().unwrap().unwrap().item;
    let writer = Writer::new(Format::Json).one_based(true).about(puzzles.record().unwrap(), puzzles.id());
    let expected = serde_json::json!({
        "n": 4, "placed": [[1, 2]], "blocked": [], "one_based": true,
        "solution": [2, 4, 1, 3], "seed": 7, "id": "a\"b", "difficulty": "easy",
    });
    assert_eq!(text(|out| writer.write_puzzle(out, &puzzle)).parse::<serde_json::Value>().unwrap(), expected);
}

#[test]
fn a_sheet_keeps_words_as_words_and_refuses_what_does_not_fit() {
    use nqueens_formats::{Sheet, WriteError};
    let (mut sheet, board) = (Sheet::new(), Board::from_columns(vec![1, 3, 0, 2]).unwrap());
    sheet.add_heading("<script>&\0");
    (0..Sheet::MAX_PICTURES).for_each(|_| sheet.add_board(&board, None, "a<b").unwrap());
    assert!(matches!(sheet.add_board(&board, None, ""), Err(WriteError::TooManyPictures { .. })));
    let mut picture = Vec::new();
    sheet.write(&mut picture).unwrap();
    let picture = String::from_utf8(picture).unwrap();
    assert!(picture.contains(">&lt;script&gt;&amp; <"));
    assert_eq!([">a&lt;b<", "<use ", " id="].map(|part| picture.matches(part).count()), [1000, 4000, 1]);
}

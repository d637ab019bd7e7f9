//! Whatever is written reads back the same, or is refused with a reason.

use nqueens_board::Diagonal;
use nqueens_formats::{
    Assumption, Board, Format, Position, Puzzle, ReadErrorKind, Reader, Size, Square, Writer,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const BOARD_FORMATS: [Format; 7] =
    [Format::Grid, Format::List, Format::Matrix, Format::Pairs, Format::Algebraic, Format::Fen, Format::Json];

fn written(format: Format, one_based: bool, positions: &[Position]) -> String {
    let mut text = Vec::new();
    for position in positions {
        Writer::new(format).one_based(one_based).write_position(&mut text, position).unwrap();
        text.extend(format.separator().unwrap().bytes());
    }
    String::from_utf8(text).unwrap()
}

fn read(reader: Reader, text: &str) -> Result<Vec<Position>, String> {
    reader
        .positions(text.as_bytes())
        .map(|found| found.map(|found| found.item).map_err(|error| error.to_string()))
        .collect()
}

fn squares(n: u32, most: u32) -> impl Strategy<Value = Vec<Square>> {
    vec((0..n, 0..n).prop_map(|(row, column)| Square::at(row, column)), 0..=most as usize)
}

fn board(n: u32) -> impl Strategy<Value = Position> {
    let permutation = Just((0..n).collect::<Vec<u32>>()).prop_shuffle();
    prop_oneof![permutation, vec(0..n, n as usize)]
        .prop_map(|columns| Board::from_columns(columns).unwrap().into())
}

fn position(n: u32) -> impl Strategy<Value = Position> {
    squares(n, 2 * n).prop_map(move |mut queens| {
        queens.sort();
        queens.dedup();
        Position::new(Size::new(n), queens).unwrap()
    })
}

fn puzzle(n: u32) -> impl Strategy<Value = Puzzle> {
    let last = i64::from(n) - 1;
    let diagonal =
        prop_oneof![(0..=2 * last).prop_map(Diagonal::Rising), (-last..=last).prop_map(Diagonal::Falling)];
    (squares(n, 2), squares(n, n * n), vec(diagonal, 0..3)).prop_map(move |(placed, blocked, excluded)| {
        Puzzle::new(Size::new(n))
            .and_then(|empty| empty.place(placed)?.block(blocked)?.exclude(excluded))
            .unwrap()
    })
}

/// Every board with one queen a row.
fn boards(n: u32) -> impl Iterator<Item = Board> {
    (0..n.pow(n))
        .map(move |index| Board::from_columns((0..n).map(|row| index / n.pow(row) % n).collect()).unwrap())
}

/// Every set of squares.
fn positions(n: u32) -> impl Iterator<Item = Position> {
    let queens = move |set: u32| {
        (0..n * n).filter(move |at| set >> at & 1 == 1).map(move |at| Square::at(at / n, at % n))
    };
    (0..1 << (n * n)).map(move |set| Position::new(Size::new(n), queens(set)).unwrap())
}

#[test]
fn every_small_position_reads_back_or_is_refused_as_empty_or_ambiguous() {
    let mut wrong = Vec::new();
    for position in (0..=3).flat_map(positions).chain(boards(4).map(Position::from)) {
        for (format, one_based) in
            BOARD_FORMATS.into_iter().flat_map(|format| [(format, false), (format, true)])
        {
            if Writer::new(format).write_position(std::io::sink(), &position).is_err() {
                assert!(position.as_board().is_none(), "only a partial board may be refused");
                continue;
            }
            let text = written(format, one_based, std::slice::from_ref(&position));
            for asked in [None, Some(format)] {
                let mut all = Reader::new().one_based(one_based).format(asked).positions(text.as_bytes());
                let holds = match all.next().unwrap() {
                    Ok(found) => found.item == position && all.next().is_none(),
                    Err(error) if error.kind() == ReadErrorKind::Empty => text.trim().is_empty(),
                    Err(error) => {
                        error.kind() == ReadErrorKind::Ambiguous
                            && asked.is_none()
                            && position.size().get() <= 2
                    }
                };
                if !holds {
                    wrong.push(format!(
                        "{format} {asked:?} {text:?}: {:?}",
                        read(Reader::new().one_based(one_based).format(asked), &text)
                    ));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong[..wrong.len().min(40)].join("\n"));
}

#[test]
fn a_long_list_reads_back_across_buffers() {
    let n = 200_003;
    let board = Board::from_columns((0..n).map(|row| (row * 1009 + 1234) % n).collect()).unwrap();
    let one_a_line: String = board.columns().iter().map(|column| format!("{column}\n")).collect();
    let floats: String = board.columns().iter().map(|column| format!("{column}.0 ")).collect();
    let boards = vec![Position::from(board)];
    assert!(read(Reader::new(), &floats).as_ref() == Ok(&boards));
    assert_eq!(read(Reader::new(), &one_a_line).as_ref(), Ok(&boards));
    assert!(read(Reader::new(), &(one_a_line + "-1")).unwrap_err().starts_with("line 200004: "));
    for format in [Format::List, Format::Json, Format::Pairs, Format::Algebraic, Format::Fen] {
        assert!(read(Reader::new(), &written(format, true, &boards)).as_ref() == Ok(&boards), "{format}");
    }
}

#[test]
fn a_wide_grid_reads_back() {
    let n = 401;
    let boards = vec![Position::from(Board::from_columns((0..n).map(|row| row * 37 % n).collect()).unwrap())];
    for format in [Format::Grid, Format::Matrix] {
        let text = written(format, false, &boards);
        for separator in [" ", ",", "\t", ""] {
            assert!(
                read(Reader::new(), &text.replace(' ', separator)).as_ref() == Ok(&boards),
                "{format} {separator:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn boards_read_back_from_every_format(boards in vec((4..40u32).prop_flat_map(board), 1..4), one_based: bool) {
        for format in BOARD_FORMATS {
            let text = written(format, one_based, &boards);
            let read = read(Reader::new().one_based(one_based), &text);
            prop_assert_eq!(read.as_ref(), Ok(&boards), "{}", text);
        }
    }

    #[test]
    fn any_queens_read_back_from_every_format_that_takes_them(
        positions in vec((3..14u32).prop_flat_map(position), 1..4),
        one_based: bool,
    ) {
        for format in BOARD_FORMATS.into_iter().filter(|&format| format != Format::List) {
            let text = written(format, one_based, &positions);
            let read = read(Reader::new().one_based(one_based), &text);
            prop_assert_eq!(read.as_ref(), Ok(&positions), "{}", text);
        }
    }

    #[test]
    fn a_reader_that_is_not_told_the_base_is_right_or_says_so(board in (4..9u32).prop_flat_map(board)) {
        for format in BOARD_FORMATS {
            let text = written(format, true, std::slice::from_ref(&board));
            let found = Reader::new().positions(text.as_bytes()).next().unwrap().unwrap();
            prop_assert!(found.item == board || found.assumptions == [Assumption::CountsFrom(0)], "{}", text);
        }
    }

    #[test]
    fn puzzles_read_back_with_the_same_solutions(puzzles in vec((2..6u32).prop_flat_map(puzzle), 1..4), one_based: bool) {
        let obeyed = |puzzle: &Puzzle| -> Vec<bool> {
            boards(puzzle.size().get()).map(|board| puzzle.violations(&board.into()).is_empty()).collect()
        };
        for format in [Format::Json, Format::Param, Format::Grid] {
            let (mut text, mut kept) = (Vec::new(), Vec::new());
            for puzzle in &puzzles {
                if Writer::new(format).one_based(one_based).write_puzzle(&mut text, puzzle).is_ok() {
                    text.extend(format.separator().unwrap().bytes());
                    kept.push(puzzle);
                }
            }
            prop_assert!(kept.len() == puzzles.len() || format == Format::Grid);
            let text = String::from_utf8(text).unwrap();
            let read: Vec<_> = Reader::new().puzzles(text.as_bytes()).take(kept.len()).collect();
            prop_assert_eq!(read.len(), kept.len(), "{}", text);
            for (found, puzzle) in read.into_iter().zip(kept) {
                let found = found.map_err(|error| TestCaseError::fail(format!("{error}\n{text}")))?.item;
                prop_assert!(if format == Format::Json { found == *puzzle } else { obeyed(&found) == obeyed(puzzle) }, "{}", text);
            }
        }
    }
}

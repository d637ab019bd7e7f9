//! Boards, their forms, their symmetries and the checker.

use nqueens_board::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn board(columns: &[u32]) -> Board {
    Board::from_columns(columns.to_vec()).unwrap()
}

fn boards() -> impl Strategy<Value = Board> {
    (1..9u32).prop_flat_map(|n| prop::collection::vec(0..n, n as usize)).prop_map(|columns| board(&columns))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn checker_agrees_with_testing_every_pair(board in boards()) {
        let pairs = board.size().row_pairs().filter(|&(upper, lower)| board.collide(upper, lower)).count();
        prop_assert_eq!(board.check().attacking_pairs(), pairs as u64);
        prop_assert_eq!(board.is_solution(), pairs == 0);
    }

    #[test]
    fn report_names_the_pairs_of_any_position(
        squares in prop::collection::btree_set((0..7u32, 0..7u32), 0..11),
        n in prop::sample::select(vec![7, u32::MAX]),
    ) {
        let queens: Vec<_> = squares.iter().map(|&(row, column)| Square::at(row, column)).collect();
        let pairs = queens.iter().flat_map(|&a| queens.iter().map(move |&b| (a, b)));
        let pairs: Vec<_> = pairs.filter(|&(a, b)| a < b && a.attacks(b)).collect();
        let report = Position::new(Size::new(n), queens).unwrap().check();
        prop_assert_eq!(report.attacking_pairs(), pairs.len() as u64);
        prop_assert_eq!(report.conflicts(), pairs);
    }

    #[test]
    fn matrix_and_pairs_lead_back(board in boards()) {
        prop_assert_eq!(&Board::from_matrix(&board.to_matrix()).unwrap(), &board);
        prop_assert_eq!(&Board::from_pairs(board.to_pairs().into_iter().rev()).unwrap(), &board);
    }

    #[test]
    fn images_share_their_attacks_and_their_canonical_form(board in boards()) {
        for image in Symmetry::ALL.into_iter().filter_map(|symmetry| board.transformed(symmetry)) {
            prop_assert_eq!(image.check().attacking_pairs(), board.check().attacking_pairs());
            prop_assert_eq!(image.canonical(), board.canonical());
        }
    }
}

#[test]
fn a_line_with_more_queens_than_a_byte_holds_is_counted() {
    let report = board(&[3; 1000]).check();
    assert_eq!((report.attacking_pairs(), report.conflicts().len()), (499_500, 64));
}

#[test]
fn closed_form_solves_every_size_but_two_and_three() {
    for n in 0..1000 {
        match construct(Size::new(n)) {
            Outcome::Solved(board) => assert!(board.size().get() == n && board.is_solution(), "{n}"),
            other => assert!(other == Outcome::Impossible && (n == 2 || n == 3)),
        }
    }
}

#[test]
fn the_eight_symmetries_send_a_square_to_eight_places() {
    let images = Symmetry::ALL.map(|symmetry| symmetry.apply(Square::at(0, 1), Size::new(8)).unwrap());
    let expected = [(0, 1), (1, 7), (7, 6), (6, 0), (0, 6), (7, 1), (1, 0), (6, 7)];
    assert_eq!(images, expected.map(|(row, column)| Square::at(row, column)));
    assert_eq!(board(&[0, 0]).transformed(Symmetry::Transpose), None);
}

#[test]
fn what_is_not_a_board_is_refused_with_its_cause() {
    let size = Size::new(2);
    assert_eq!(Board::from_columns(vec![0, 2]), Err(BoardError::OffBoard { square: Square::at(1, 2), size }));
    assert_eq!(Board::from_pairs([(0, 0), (0, 1)]), Err(BoardError::CrowdedRow(Row::new(0))));
    assert_eq!(Board::from_pairs([(0, 0), (0, 0)]), Err(BoardError::RepeatedSquare(Square::at(0, 0))));
    assert_eq!(Board::from_matrix(&[[0, 1], [0, 0]]), Err(BoardError::EmptyRow(Row::new(1))));
    assert_eq!(Board::from_matrix(&[[0, 1], [2, 0]]), Err(BoardError::NotBinary(Square::at(1, 0))));
    assert_eq!(
        Board::from_matrix(&[[1], [1]]),
        Err(BoardError::NotSquare { row: Row::new(0), squares: 1, size })
    );
    assert!(board(&[0, 1]).with_queen(Row::new(2), Column::new(0)).is_err());
    assert!(Puzzle::new(Size::new(1_000_001)).is_err());
    assert!(Puzzle::new(size).unwrap().exclude([Diagonal::Rising(3)]).is_err());
}

#[test]
fn puzzle_names_each_broken_constraint() {
    let puzzle = Puzzle::new(Size::new(4))
        .and_then(|puzzle| puzzle.place([Square::at(3, 3), Square::at(0, 0), Square::at(1, 3)]))
        .and_then(|puzzle| puzzle.block([Square::at(0, 1)]))
        .and_then(|puzzle| puzzle.exclude([Diagonal::Falling(2), Diagonal::Rising(0)]))
        .unwrap();
    let expected = [
        Violation::Missing(Square::at(0, 0)),
        Violation::Blocked(Square::at(0, 1)),
        Violation::Excluded(Square::at(2, 0), Diagonal::Falling(2)),
        Violation::Missing(Square::at(3, 3)),
    ];
    assert_eq!(puzzle.violations(&board(&[1, 3, 0, 2]).into()), expected);
    assert_eq!(puzzle.violations(&board(&[0]).into()), [Violation::WrongSize(Size::new(1))]);
}

#[test]
fn the_closed_form_is_whole_across_its_batches() {
    for n in 2_200_000..2_200_006 {
        let board = construct(Size::new(n)).solution().unwrap();
        assert!(board.size().get() == n && board.is_solution(), "n = {n}");
    }
}

#[test]
fn a_deadline_that_is_asked_without_pause_passes_once_and_for_all() {
    use nqueens_board::{Deadline, Observer};

    let end = std::time::Instant::now() + std::time::Duration::from_millis(5);
    let deadline = Deadline::at(end);
    while !deadline.should_stop() {}
    assert!(std::time::Instant::now() >= end);
    assert!((0..200).all(|_| deadline.should_stop()) && deadline.clone().should_stop());
}

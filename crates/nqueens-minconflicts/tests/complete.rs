//! The swap search on puzzles.

use nqueens_board::Diagonal;
use nqueens_minconflicts::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const GAVE_UP: Outcome = Outcome::Undecided(Unfinished::OutOfSteps);

fn empty(n: u32) -> Puzzle {
    Puzzle::new(Size::new(n)).unwrap()
}

fn is_completed(puzzle: &Puzzle) -> bool {
    complete(puzzle, 1).solution().is_some_and(|board| puzzle.is_solved_by(&board))
}

#[test]
fn a_random_solution_is_completed_from_few_givens_or_many() {
    let n = 100_000;
    let board = solve(Size::new(n), 9).solution().unwrap();
    for open in [0, 5, 100, 1000, n / 2, n - 1, n] {
        // 7,919 is prime to n, so this picks that many rows, spread over the board.
        let givens = board.queens().filter(|queen| queen.row.get() * 7919 % n >= open);
        assert!(is_completed(&empty(n).place(givens).unwrap()), "{open}");
    }
}

#[test]
fn blocks_and_excluded_diagonals_stay_empty() {
    let squares = (0..300).flat_map(|row| (0..300).map(move |column| Square::at(row, column)));
    let blocks = squares.filter(|square| (square.row.get() * 7 + square.column.get().pow(2)) % 101 < 33);
    let diagonals = (0..299).step_by(20).flat_map(|d| [Diagonal::Rising(2 * d), Diagonal::Falling(150 - d)]);
    assert!(is_completed(&empty(300).block(blocks).unwrap().exclude(diagonals).unwrap()));
}

#[test]
fn a_puzzle_with_no_solution_is_undecided() {
    let corner = || empty(8).place([Square::at(0, 0)]).unwrap();
    for puzzle in [
        Ok(empty(3)),
        empty(4).place([Square::at(0, 0)]),
        empty(1).block([Square::at(0, 0)]),
        corner().place([Square::at(7, 7)]),
        corner().place([Square::at(0, 5)]),
        corner().place([Square::at(5, 0)]),
        corner().block([Square::at(0, 0)]),
        corner().exclude([Diagonal::Falling(0)]),
    ] {
        assert_eq!(complete(&puzzle.unwrap(), 1), GAVE_UP);
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_puzzle_made_round_a_solution_is_completed_within_its_rules(
        seed: u64,
        givens in 0..4usize,
        blocks in prop::collection::vec((0..12u32, 0..12u32), 0..20),
        diagonals in prop::collection::vec(-11..12i64, 0..3),
    ) {
        let board = solve(Size::new(12), seed).solution().unwrap();
        let blocks = blocks.into_iter().map(|(row, column)| Square::at(row, column));
        let diagonals = diagonals.into_iter().flat_map(|d| [Diagonal::Falling(d), Diagonal::Rising(d + 11)]);
        let puzzle = empty(12)
            .place(board.queens().step_by(3).take(givens))?
            .block(blocks.filter(|&square| board.queens().all(|queen| queen != square)))?
            .exclude(diagonals.filter(|d| board.queens().all(|queen| !queen.diagonals().contains(d))))?;
        let found = Solver::new().seed(!seed).max_steps(10_000_000).complete(&puzzle).solution();
        prop_assert!(found.is_some_and(|board| puzzle.is_solved_by(&board)));
    }
}

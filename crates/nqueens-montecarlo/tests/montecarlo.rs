//! Estimates and samples against published counts, and against a naive search of puzzles.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};

use nqueens_montecarlo::{
    Board, Diagonal, Error, Estimator, MAX_SIZE, Observer, Puzzle, Sampler, Size, Square, samples,
};

fn plain(n: u32) -> Puzzle {
    Puzzle::new(Size::new(n)).unwrap()
}

/// A given, blocks and excluded diagonals of both directions, with no symmetry.
fn mixed(n: u32) -> Puzzle {
    let blocks = (0..n).map(|row| Square::at(row, (row * row + 3) % n));
    let diagonals = [Diagonal::Rising(5), Diagonal::Falling(-3)];
    plain(n).place([Square::at(1, 7)]).unwrap().block(blocks).unwrap().exclude(diagonals).unwrap()
}

fn naive_solutions(puzzle: &Puzzle) -> Vec<Board> {
    let n = puzzle.size().get();
    let mut partial: Vec<Vec<u32>> = vec![vec![]];
    for row in 0..n {
        let fits = |columns: &[u32], square: Square| {
            puzzle.placed().iter().all(|&given| given == square || !given.attacks(square))
                && (0..).zip(columns).all(|(above, &column)| !Square::at(above, column).attacks(square))
        };
        let pairs = partial.iter().flat_map(|columns| (0..n).map(move |column| (columns, column)));
        let fitting = pairs.filter(|(columns, column)| fits(columns, Square::at(row, *column)));
        partial = fitting.map(|(columns, column)| [columns.as_slice(), &[column]].concat()).collect();
    }
    let boards = partial.into_iter().map(|columns| Board::from_columns(columns).unwrap());
    boards.filter(|board| puzzle.is_solved_by(board)).collect()
}

/// Stops after so many questions.
struct Patience(AtomicU32);

impl Observer for Patience {
    fn should_stop(&self) -> bool {
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1)).is_err()
    }
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn estimates_agree_with_the_published_counts() {
    let counts =
        [(0, 1), (1, 1), (4, 2), (8, 92), (12, 14_200), (19, 4_968_057_848), (27, 234_907_967_154_122_528)];
    for (n, count) in counts {
        let estimate = Estimator::new().precision(0.03).estimate(&plain(n)).unwrap();
        assert!(estimate.relative_error() <= 0.03);
        assert!(estimate.standard_errors_from(count).abs() < 4.0, "n = {n}: {estimate}");
        assert!(estimate.standard_errors_from(2 * count) < -20.0, "n = {n}: {estimate}");
    }
}

#[test]
fn estimates_of_boards_wider_than_a_word_agree_with_zhang_and_ma() {
    for (n, count) in [(40, 8.273e31_f64), (100, 2.392e117)] {
        let estimate = Estimator::new().precision(0.1).estimate(&plain(n)).unwrap();
        let ratio = 10_f64.powf(estimate.log10()) / count;
        assert!((ratio - 1.0).abs() < 2.0 * estimate.relative_error(), "n = {n}: {estimate}");
    }
}

#[test]
fn estimates_of_puzzles_agree_with_a_naive_search() {
    for puzzle in [mixed(10), mixed(12), mixed(13)] {
        let estimate = Estimator::new().estimate(&puzzle).unwrap();
        let count = naive_solutions(&puzzle).len() as u128;
        assert!(estimate.standard_errors_from(count).abs() < 4.0, "{estimate} against {count}");
    }
}

#[test]
fn a_seed_gives_one_estimate_at_every_thread_count() {
    let estimate = |seed| Estimator::new().seed(seed).precision(0.05).estimate(&plain(20)).unwrap();
    assert_eq!(on_threads(1, || estimate(1)), on_threads(3, || estimate(1)));
    assert_ne!(estimate(1), estimate(2));
}

#[test]
fn a_stopped_run_gives_what_it_has() {
    let stopped_after = |questions| {
        let estimator = Estimator::new().precision(0.0).observer(Patience(AtomicU32::new(questions)));
        on_threads(1, || estimator.estimate(&plain(20)))
    };
    assert_eq!(stopped_after(0), Err(Error::Stopped));
    assert!(stopped_after(1000).unwrap().standard_errors_from(39_029_188_884).abs() < 4.0);
}

#[test]
fn a_stopped_run_gives_no_bar_that_rests_on_a_few_finds() {
    // One solution is left open, among a third of the other squares.
    let board = samples(&plain(22), 1).unwrap().next().unwrap();
    let squares = (0..22 * 22).map(|index| Square::at(index / 22, index % 22));
    let is_open = |square: &Square| {
        let (row, column) = (square.row.get(), square.column.get());
        board.columns()[row as usize] == column
            || (row * 22 + column).wrapping_mul(0x9e37_79b9) < u32::MAX / 10 * 3
    };
    let puzzle = plain(22).block(squares.filter(|square| !is_open(square))).unwrap();
    for seed in 0..12 {
        let estimator = Estimator::new().seed(seed).observer(Patience(AtomicU32::new(1200)));
        assert_eq!(on_threads(1, || estimator.estimate(&puzzle)), Err(Error::Stopped), "seed {seed}");
    }
}

#[test]
fn no_solution_is_an_error_and_never_zero() {
    let attacking = plain(100).place([Square::at(0, 0), Square::at(9, 9)]).unwrap();
    let walled = plain(100).block((0..100).map(|row| Square::at(row, 7))).unwrap();
    for puzzle in [plain(2), plain(3), plain(6).place([Square::at(0, 0)]).unwrap(), attacking, walled] {
        assert_eq!(Estimator::new().estimate(&puzzle), Err(Error::NoSolution));
        assert_eq!(samples(&puzzle, 0).err(), Some(Error::NoSolution));
    }
}

#[test]
fn a_board_past_the_limit_is_refused() {
    let refusal = Estimator::new().estimate(&plain(1_000_000));
    assert!(matches!(refusal, Err(Error::TooLarge { limit: MAX_SIZE, .. })));
}

/// How many standard deviations Pearson's statistic lies from its mean, if the boards are uniform.
fn chi_squared(boards: impl Iterator<Item = Board>, solutions: Vec<Board>) -> f64 {
    let mut seen: HashMap<Board, f64> = solutions.into_iter().map(|board| (board, 0.0)).collect();
    boards.take(50 * seen.len()).for_each(|board| *seen.get_mut(&board).unwrap() += 1.0);
    let freedom = seen.len() as f64 - 1.0;
    (seen.values().map(|times| (times - 50.0).powi(2) / 50.0).sum::<f64>() - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn samples_pass_a_chi_squared_test() {
    for puzzle in [plain(8), plain(10), mixed(12)] {
        let solutions = naive_solutions(&puzzle);
        let in_one_run = chi_squared(samples(&puzzle, 1).unwrap(), solutions.clone());
        // A long run on a small board soon draws from a full list, so the starts of many runs are tested too.
        let first = chi_squared((0..).flat_map(|seed| samples(&puzzle, seed).unwrap().take(25)), solutions);
        assert!(in_one_run.abs() < 3.5 && first.abs() < 3.5, "{in_one_run} and {first}");
    }
}

#[test]
fn samples_past_twenty_queens_hold_a_square_as_often_as_solutions_do() {
    let (puzzle, square, drawn) = (plain(21), Square::at(0, 10), 1000);
    let log10 = |puzzle: &Puzzle| Estimator::new().precision(0.02).estimate(puzzle).unwrap().log10();
    let expected = drawn as f64 * 10_f64.powf(log10(&plain(21).place([square]).unwrap()) - log10(&puzzle));
    let mut samples = Sampler::new().seed(1).samples(&puzzle).unwrap();
    let boards =
        samples.by_ref().take(drawn).map(Result::unwrap).inspect(|board| assert!(board.is_solution()));
    let seen = boards.filter(|board| board.columns()[0] == 10).count() as f64;
    assert!((seen - expected).abs() < 4.0 * expected.sqrt(), "{seen} against {expected}");
    assert!(!samples.is_exact() && samples.distance_from_uniform() < 0.001);
}

#[test]
fn a_seed_gives_one_sample_at_every_thread_count() {
    for puzzle in [mixed(15), mixed(40)] {
        let boards = |seed| samples(&puzzle, seed).unwrap().take(40).collect::<Vec<_>>();
        let one = on_threads(1, || boards(1));
        assert!(one.len() == 40 && one.iter().all(|board| puzzle.is_solved_by(board)));
        assert_eq!(one, on_threads(3, || boards(1)));
        assert_ne!(one, boards(2));
    }
}

#[test]
fn a_large_board_with_few_queens_missing_is_sampled_exactly() {
    let board = samples(&plain(100), 1).unwrap().next().unwrap();
    for missing in [0, 1, 20] {
        let puzzle = plain(100).place(board.queens().skip(missing)).unwrap();
        let mut samples = Sampler::new().seed(1).samples(&puzzle).unwrap();
        assert!(samples.is_exact() && puzzle.is_solved_by(&samples.next().unwrap().unwrap()));
    }
}

#[test]
fn stopped_samples_say_so() {
    let patience = Patience(AtomicU32::new(20));
    let samples: Vec<_> = Sampler::new().observer(&patience).samples(&plain(8)).unwrap().collect();
    assert!(matches!(samples[..], [.., Ok(_), Err(Error::Stopped)]));
}

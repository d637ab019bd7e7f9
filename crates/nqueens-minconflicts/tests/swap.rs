//! The swap search on empty boards.

use std::cell::Cell;
use std::collections::HashSet;

use nqueens_minconflicts::*;

fn board(n: u32, seed: u64) -> Board {
    let board = solve(Size::new(n), seed).solution().unwrap();
    assert!(board.size().get() == n && board.is_solution(), "n = {n}, seed {seed}");
    board
}

#[test]
fn twenty_seeds_solve_every_size_up_to_two_thousand() {
    for n in (0..=2000).filter(|n| !matches!(n, 2 | 3)) {
        (0..20).for_each(|seed| drop(board(n, seed)));
    }
    assert_eq!([2, 3].map(|n| solve(Size::new(n), 1)), [Outcome::Impossible, Outcome::Impossible]);
}

#[test]
fn every_alignment_of_the_bitsets_is_solved() {
    (4000..4700).chain(65_530..65_540).for_each(|n| drop(board(n, n.into())));
}

#[test]
fn a_large_board_has_no_pattern() {
    let n = 1_000_003;
    let [one, other] = [1, 2].map(|seed| board(n, seed).into_columns());
    let n = n as usize;
    let gaps = |lag: usize| one.iter().zip(&one[lag..]).map(|(&a, &b)| i64::from(b) - i64::from(a));
    // The lags of the search's own batches and windows are where a pattern would show.
    for lag in [1, 2, 8, 32, 56, 64, 1024] {
        assert!(gaps(lag).collect::<HashSet<_>>().len() >= n * 7 / 10, "{lag}");
        assert!(gaps(lag).filter(|gap| gap.abs() <= 2048).count() <= n / 200, "{lag}");
    }
    assert!(one.iter().zip(&other).filter(|(a, b)| a == b).count() <= 20);

    // No bit of a byte is favored: each of the 64 pairs has a standard deviation of about 1%.
    let mut residues = [[0_usize; 8]; 8];
    one.iter().enumerate().take(n / 2).for_each(|(row, &column)| residues[row % 8][column as usize % 8] += 1);
    assert!(residues.as_flattened().iter().all(|count| count.abs_diff(n / 128) < n / 128 / 20));
}

#[test]
fn a_seed_gives_the_same_board_in_every_release() {
    assert_eq!(board(8, 1).columns(), [4, 1, 3, 5, 7, 2, 0, 6]);
    let digest = |sum: u64, &column: &u32| sum.wrapping_mul(1_000_003).wrapping_add(column.into());
    assert_eq!(board(100_000, 1).columns().iter().fold(0, digest), 7645099808342798948);
}

#[test]
fn the_step_limit_is_exact_and_running_out_is_undecided() {
    for size in [8, 100_000].map(Size::new) {
        let free = Solver::new().run(size);
        assert_eq!(Solver::new().max_steps(free.steps).run(size), free);
        for steps in [0, free.steps / 2, free.steps - 1] {
            let short = Solver::new().max_steps(steps).run(size);
            assert_eq!((short.outcome, short.steps), (Outcome::Undecided(Unfinished::OutOfSteps), steps));
        }
    }
}

struct StopAt(f64, Cell<f64>);

impl Observer for StopAt {
    fn progress(&self, fraction: f64) {
        assert!(self.1.replace(fraction) <= fraction && fraction <= 1.0);
    }

    fn should_stop(&self) -> bool {
        self.1.get() >= self.0
    }
}

#[test]
fn the_observer_sees_progress_and_can_stop_any_phase() {
    for method in [Method::Swap, Method::MinConflicts] {
        for fraction in [0.0, 0.5, 0.95] {
            let observer = StopAt(fraction, Cell::new(0.0));
            let outcome = Solver::new().method(method).observer(&observer).solve(Size::new(500_000));
            assert_eq!(outcome, Outcome::Undecided(Unfinished::Stopped));
            assert!(observer.1.get() < fraction + 0.02);
        }
    }
}

#[test]
fn the_memory_and_the_size_have_their_stated_limits() {
    assert!((450_000_000..470_000_000).contains(&Method::Swap.memory(Size::new(100_000_000))));
    let too_large = solve(Size::new(u32::MAX), 1);
    assert_eq!(too_large, Outcome::Undecided(Unfinished::TooLarge { limit: Size::new(4_000_000_000) }));
}

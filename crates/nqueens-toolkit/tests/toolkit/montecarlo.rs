//! Estimates and samples of puzzles whose solutions are too few for chance to find.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};

use nqueens_toolkit::{Board, Clues, Observer, Puzzle, Size, Solver, count, generate};

/// Stops at its thousandth question. A single population asks a dozen or more.
#[derive(Default)]
struct LittleWork(AtomicU32);

impl Observer for LittleWork {
    fn should_stop(&self) -> bool {
        self.0.fetch_add(1, Ordering::Relaxed) >= 1000
    }
}

/// A puzzle of 21 queens with one solution, less its first few blocks.
fn crowded(dropped: usize) -> Puzzle {
    let puzzle = generate(21, Clues::Blocks, 1).unwrap().puzzle;
    Puzzle::new(puzzle.size()).unwrap().block(puzzle.blocked()[dropped..].iter().copied()).unwrap()
}

#[test]
fn the_only_solution_of_a_large_puzzle_is_sampled_with_little_work() {
    let (puzzle, work) = (crowded(0), LittleWork::default());
    let mut samples = Solver::new().observer(&work).samples(&puzzle).unwrap();
    assert!(samples.is_exact() && puzzle.is_solved_by(&samples.next().unwrap().unwrap()));
}

#[test]
fn a_few_solutions_are_sampled_equally_often() {
    let puzzle = crowded(6);
    let solutions = count(&puzzle).unwrap() as usize;
    let mut times: HashMap<Board, f64> = HashMap::new();
    for board in Solver::new().seed(1).samples(&puzzle).unwrap().take(400 * solutions) {
        *times.entry(board.unwrap()).or_default() += 1.0;
    }
    assert!(solutions > 5 && times.len() == solutions, "{} of {solutions}", times.len());
    // Four standard deviations.
    assert!(times.values().all(|times| (times - 400.0).abs() < 80.0), "{times:?}");
}

#[test]
fn a_few_solutions_are_counted_exactly_with_little_work() {
    let puzzle = crowded(6);
    for seed in 0..12 {
        let work = LittleWork::default();
        let estimate = Solver::new().seed(seed).observer(&work).approximate_count(&puzzle, None).unwrap();
        assert_eq!((estimate.exact(), estimate.relative_error()), (count(&puzzle).ok(), 0.0));
    }
}

#[test]
fn a_puzzle_with_too_many_solutions_to_list_is_estimated() {
    let puzzle = Puzzle::new(Size::new(15)).unwrap().place([(0, 0)]).unwrap();
    let estimate = Solver::new().approximate_count(&puzzle, 0.05).unwrap();
    assert!(estimate.exact().is_none() && estimate.standard_errors_from(count(&puzzle).unwrap()).abs() < 4.0);
}

#[test]
fn an_observer_sees_the_estimate_narrow_to_the_result() {
    #[derive(Default)]
    struct Estimates(std::sync::Mutex<Vec<(f64, f64)>>);

    impl Observer for Estimates {
        fn estimated(&self, log10: f64, relative_error: f64) {
            self.0.lock().unwrap().push((log10, relative_error));
        }
    }

    let seen = Estimates::default();
    let result = Solver::new().observer(&seen).approximate_count(12, 0.1).unwrap();
    let seen = seen.0.into_inner().unwrap();
    assert_eq!(seen.last(), Some(&(result.log10(), result.relative_error())));
    assert!(seen[0].1 > result.relative_error());
}

//! What every rung must find, and what it must visit.

use std::cell::Cell;

use nqueens_bruteforce::*;

/// The rungs that can finish this size within a test.
fn affordable(n: u32) -> impl Iterator<Item = Rung> {
    Rung::ALL.iter().copied().filter(move |rung| rung.candidates(Size::new(n)).unwrap() < 40_000_000)
}

#[test]
fn rungs_list_the_known_solutions_in_order() {
    let last: [&[u32]; 5] = [
        &[2, 0, 3, 1],
        &[4, 2, 0, 3, 1],
        &[4, 2, 0, 5, 3, 1],
        &[6, 4, 2, 0, 5, 3, 1],
        &[7, 3, 0, 2, 5, 1, 6, 4],
    ];
    for (n, count) in (0..).zip([1, 1, 0, 0, 2, 10, 4, 40, 92]) {
        for rung in affordable(n) {
            let boards: Vec<_> =
                Solver::new().rung(rung).solutions(Size::new(n)).unwrap().map(Result::unwrap).collect();
            assert_eq!(boards.len(), count, "{rung:?} {n}");
            assert!(boards.is_sorted_by(|a, b| a < b) && boards.iter().all(Board::is_solution));
            assert!(n < 4 || boards.last().unwrap().columns() == last[n as usize - 4]);
        }
    }
}

#[test]
fn each_rung_visits_its_whole_space() {
    for (&rung, candidates) in Rung::ALL.iter().zip([65_536, 1820, 256, 256, 24, 24]) {
        let tally = Tally::default();
        assert_eq!(Solver::new().rung(rung).observer(&tally).count(Size::new(4)), Ok(2));
        assert_eq!(tally.get(Operation::Candidate), candidates, "{rung:?}");
        assert_eq!(rung.candidates(Size::new(4)), Some(candidates.into()));
    }
}

#[test]
fn operations_on_the_two_permutations_of_two_are_as_counted_on_paper() {
    use Operation::*;
    let tally = Tally::default();
    assert_eq!(Solver::new().observer(&tally).solve(Size::new(2)), Outcome::Impossible);
    let counts = [QueenPlacement, MethodCall, SquareRead, ExplicitTest, LoopTest].map(|kind| tally.get(kind));
    assert_eq!(counts, [4, 6, 4, 2, 6]);
}

#[test]
fn a_search_that_was_stopped_once_is_undecided() {
    struct Once(Cell<u32>);
    impl Observer for Once {
        fn should_stop(&self) -> bool {
            self.0.replace(self.0.get() + 1) == 10
        }
    }
    for &rung in Rung::ALL {
        let solve = Solver::new().rung(rung).observer(&Once(Cell::new(0))).solve(Size::new(30));
        assert_eq!(solve, Outcome::Undecided(Unfinished::Stopped));
        let count = Solver::new().rung(rung).observer(&Once(Cell::new(0))).count(Size::new(30));
        assert_eq!(count, Err(Unfinished::Stopped));
        let once = Once(Cell::new(0));
        let listing = Solver::new().rung(rung).observer(&once).solutions(Size::new(30)).unwrap();
        assert_eq!(listing.collect::<Vec<_>>(), [Err(Unfinished::Stopped)]);
    }
}

#[test]
fn a_size_past_the_limit_is_refused() {
    assert_eq!(count(Size::new(65)), Err(Unfinished::TooLarge { limit: MAX_SIZE }));
    assert!(Rung::ALL.iter().all(|rung| rung.candidates(Size::new(u32::MAX)).is_none()));
}

#[test]
fn the_logarithm_of_a_space_is_that_of_its_candidates() {
    for &rung in Rung::ALL {
        for size in (0..=11).map(Size::new) {
            let exact = (rung.candidates(size).unwrap() as f64).ln();
            assert!((rung.ln_candidates(size) - exact).abs() < 1e-9, "{rung:?}, n = {size}");
        }
    }
}

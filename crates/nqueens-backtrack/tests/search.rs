//! Backtracking against published counts (OEIS A000170 and A002562) and the board's own symmetries.

use std::cell::{Cell, RefCell};

use nqueens_backtrack::*;

#[test]
fn solutions_and_nodes_are_the_published_ones() {
    let counts = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680];
    let nodes = [1, 2, 3, 6, 17, 54, 153, 552, 2057, 8394, 35_539, 166_926];
    for n in 0..12 {
        let (size, tally) = (Size::new(n as u32), Tally::default());
        let boards: Vec<_> =
            Solver::new().observer(&tally).solutions(size).unwrap().map(Result::unwrap).collect();
        assert!(boards.is_sorted_by(|a, b| a < b) && boards.iter().all(Board::is_solution));
        assert_eq!((boards.len(), tally.get(Operation::Candidate)), (counts[n], nodes[n]));
        assert_eq!(count(size), Ok(counts[n] as u128));
    }
}

#[test]
fn unique_solutions_are_the_canonical_ones() {
    for (n, classes) in (0..).zip([1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787]) {
        let (size, unique) = (Size::new(n), Solver::new().unique(true));
        let canonical = solutions(size).unwrap().filter(|board| *board == board.canonical());
        assert!(unique.solutions(size).unwrap().eq(canonical.map(Ok)), "{n}");
        assert_eq!(unique.count(size), Ok(classes));
    }
}

#[test]
fn steps_replay_to_each_solution() {
    #[derive(Default)]
    struct Replay(RefCell<Vec<Square>>);
    impl Observer for Replay {
        fn step(&self, step: Step) {
            match step {
                Step::Place(square) => self.0.borrow_mut().push(square),
                other => assert_eq!(other, Step::Remove(self.0.borrow_mut().pop().unwrap())),
            }
        }
    }
    let replay = Replay::default();
    for board in Solver::new().observer(&replay).solutions(Size::new(6)).unwrap().map(Result::unwrap) {
        assert!(board.queens().eq(replay.0.borrow().iter().copied()));
    }
    assert!(replay.0.borrow().is_empty());
}

/// Says stop at the thousandth question, and only then.
struct Once(Cell<u32>);

impl Observer for Once {
    fn should_stop(&self) -> bool {
        self.0.replace(self.0.get() + 1) == 1000
    }
}

#[test]
fn the_widest_board_starts_and_a_stop_is_undecided() {
    let stopped = Unfinished::Stopped;
    assert_eq!(Solver::new().observer(&Once(Cell::new(0))).solve(MAX_SIZE), Outcome::Undecided(stopped));
    assert_eq!(Solver::new().observer(&Once(Cell::new(0))).count(MAX_SIZE), Err(stopped));
    let once = Once(Cell::new(0));
    let mut listing = Solver::new().observer(&once).solutions(MAX_SIZE).unwrap();
    assert_eq!((listing.next(), listing.next()), (Some(Err(stopped)), None));
    assert_eq!(count(Size::new(65)), Err(Unfinished::TooLarge { limit: MAX_SIZE }));
    assert_eq!(solve(Size::new(3)), Outcome::Impossible);
}

#[test]
fn propagation_finds_the_same_boards_in_fewer_nodes() {
    for method in [Method::ForwardChecking, Method::DancingLinks] {
        let solver = Solver::new().method(method);
        for size in (0..10).map(Size::new) {
            let mut boards: Vec<_> = solver.solutions(size).unwrap().map(Result::unwrap).collect();
            boards.sort();
            assert!(solutions(size).unwrap().eq(boards), "{method:?} at {size}");
            assert_eq!(solver.count(size), count(size));
        }
        let tally = Tally::default();
        assert_eq!(solver.clone().unique(true).observer(&tally).count(Size::new(8)), Ok(12));
        assert!(tally.get(Operation::Candidate) < 1500);
        assert!(solver.solve(Size::new(30)).solution().unwrap().is_solution());
        assert_eq!(solver.clone().observer(&Once(Cell::new(0))).count(MAX_SIZE), Err(Unfinished::Stopped));
        let once = Once(Cell::new(0));
        let listing: Vec<_> = solver.clone().observer(&once).solutions(MAX_SIZE).unwrap().collect();
        assert_eq!(listing.iter().position(Result::is_err), Some(listing.len() - 1));
        assert_eq!(solver.count(Size::new(65)), Err(Unfinished::TooLarge { limit: MAX_SIZE }));
    }
}

#[test]
fn the_first_solution_of_20_queens_takes_199_635_placements() {
    let tally = Tally::default();
    assert!(Solver::new().observer(&tally).solve(Size::new(20)).is_solved());
    assert_eq!(tally.get(Operation::QueenPlacement), 199_635);
}

//! Min-conflicts, its textbook variant, and its public steps.

use std::cell::{Cell, RefCell};

use nqueens_minconflicts::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const CLASSIC: [Method; 2] = [Method::MinConflicts, Method::Textbook];

fn run(method: Method, n: u32, seed: u64) -> LocalSearchRun {
    Solver::new().method(method).seed(seed).run(Size::new(n))
}

#[test]
fn every_seed_solves_every_size_but_two_and_three() {
    for method in CLASSIC {
        for (n, seeds) in
            [(0, 2), (1, 2), (4, 500), (5, 500), (6, 500), (7, 500), (8, 500), (30, 100), (200, 3)]
        {
            for seed in 0..seeds {
                let board = run(method, n, seed).outcome.solution().unwrap();
                assert!(board.size().get() == n && board.is_solution(), "{method:?} {n} {seed}");
            }
        }
        assert_eq!([2, 3].map(|n| run(method, n, 1).outcome), [Outcome::Impossible, Outcome::Impossible]);
    }
}

#[test]
fn a_seed_gives_the_same_board_in_every_release() {
    let boards = CLASSIC.map(|method| run(method, 8, 1).outcome.solution().unwrap().into_columns());
    assert_eq!(boards, [[3, 6, 0, 7, 4, 1, 5, 2], [1, 6, 2, 5, 7, 4, 0, 3]]);
}

#[test]
fn the_step_limit_is_exact_and_running_out_is_undecided() {
    for method in CLASSIC {
        let solver = Solver::new().method(method).seed(1);
        let free = solver.run(Size::new(100));
        assert_eq!(solver.clone().max_steps(free.steps).run(Size::new(100)), free);
        let short = solver.max_steps(free.steps - 1).run(Size::new(100));
        assert_eq!(
            (short.outcome, short.steps),
            (Outcome::Undecided(Unfinished::OutOfSteps), free.steps - 1)
        );
    }
}

#[derive(Default)]
struct Replay {
    columns: RefCell<Vec<u32>>,
    restarts: Cell<u64>,
}

impl Observer for Replay {
    fn step(&self, step: Step) {
        let mut columns = self.columns.borrow_mut();
        match step {
            Step::Place(square) => columns.push(square.column.get()),
            Step::Move(from, to) => {
                assert_eq!((from.row, from.column.get()), (to.row, columns[from.row.as_usize()]));
                columns[to.row.as_usize()] = to.column.get();
            }
            _ => {
                columns.clear();
                self.restarts.update(|restarts| restarts + 1);
            }
        }
    }
}

#[test]
fn replaying_the_steps_through_restarts_gives_the_board() {
    for method in CLASSIC {
        let mut restarts = 0;
        for seed in 0..100 {
            let replay = Replay::default();
            let run = Solver::new().method(method).seed(seed).observer(&replay).run(Size::new(6));
            assert_eq!(run.restarts, replay.restarts.get());
            assert_eq!(run.outcome.solution().unwrap().columns(), *replay.columns.borrow());
            restarts += run.restarts;
        }
        assert!(restarts > 0);
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_counters_agree_with_looking_at_every_queen(
        columns in prop::collection::vec(0..7u32, 7),
        moves in prop::collection::vec((0..7u32, 0..7u32), 1..9),
        seed: u64,
    ) {
        let mut search = Search::new(Board::from_columns(columns).unwrap(), seed).unwrap();
        for (row, column) in moves {
            search.move_queen(Square::at(row, column));
            let (board, row) = (search.board(), Row::new(row));
            let attackers =
                |square: Square| board.queens().filter(|q| q.row != square.row && q.attacks(square)).count();
            for square in search.moves(row) {
                prop_assert_eq!(search.conflicts(square) as usize, attackers(square));
            }
            let best = search.least_attacked_square(row);
            prop_assert_eq!(Some(attackers(best)), search.moves(row).map(attackers).min());
            prop_assert_eq!(search.attacking_pairs(), board.check().attacking_pairs());
            match search.pick_attacked_queen() {
                Some(row) => prop_assert!(attackers(search.queen(row)) > 0),
                None => prop_assert!(board.is_solution()),
            }
        }
    }
}

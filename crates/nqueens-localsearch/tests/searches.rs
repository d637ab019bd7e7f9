//! The searches against the checker, and hill climbing against Russell and Norvig's figures.

use std::cell::RefCell;

use nqueens_localsearch::*;

fn methods() -> [Method; 3] {
    [HillClimbing::new().into(), Annealing::new().into(), Genetic::new().into()]
}

fn attacks(board: &Board) -> u64 {
    board.size().row_pairs().filter(|&(one, other)| board.collide(one, other)).count() as u64
}

#[test]
fn the_defaults_solve_every_size_up_to_20() {
    for (method, n) in methods().into_iter().flat_map(|method| (0..=20).map(move |n| (method, n))) {
        match Solver::new().method(method).seed(n.into()).solve(Size::new(n)) {
            Outcome::Solved(board) => assert!(board.is_solution() && board.size().get() == n),
            other => assert!(other == Outcome::Impossible && matches!(n, 2 | 3), "{method:?} at {n}"),
        }
    }
}

#[test]
fn hill_climbing_gives_the_textbook_figures() {
    for (sideways, rate, solved_in, stuck_after) in [(0, 0.14, 4.0, 3.0), (100, 0.94, 20.0, 64.0)] {
        let solver = Solver::new().method(HillClimbing::new().sideways(sideways)).restarts(0);
        let runs = (0..10_000).map(|seed| solver.clone().seed(seed).run(Size::new(8)));
        let (solved, stuck): (Vec<LocalSearchRun>, Vec<LocalSearchRun>) =
            runs.partition(|run| run.outcome.is_solved());
        let mean = |runs: &[LocalSearchRun]| {
            runs.iter().map(|run| run.steps as f64).sum::<f64>() / runs.len() as f64
        };
        let measured = [solved.len() as f64 / 1e4, mean(&solved), mean(&stuck)];
        assert!((measured[0] - rate).abs() < 0.015, "{measured:?}");
        assert!((measured[1] / solved_in - 1.0).abs() < 0.12, "{measured:?}");
        assert!((measured[2] / stuck_after - 1.0).abs() < 0.12, "{measured:?}");
    }
}

#[test]
fn every_move_is_weighed_as_the_checker_would() {
    let mut random = Random::new(1);
    let mut queens = Queens::random(Size::new(7), &mut random);
    for _ in 0..50 {
        assert_eq!(queens.moves().count(), 42);
        for to in queens.moves() {
            assert_eq!(
                queens.attacks_after(to),
                attacks(&queens.board().with_queen(to.row, to.column).unwrap())
            );
        }
        queens.move_queen(queens.random_move(&mut random).unwrap());
    }
}

/// Every full board that the steps pass through.
#[derive(Default)]
struct Replay(RefCell<(Vec<u32>, Vec<Board>)>);

impl Observer for Replay {
    fn step(&self, step: Step) {
        let (columns, boards) = &mut *self.0.borrow_mut();
        match step {
            Step::Place(square) => columns.push(square.column.get()),
            Step::Move(from, to) => {
                assert_eq!(
                    std::mem::replace(&mut columns[to.row.as_usize()], to.column.get()),
                    from.column.get()
                );
            }
            Step::Restart => columns.clear(),
            _ => {}
        }
        boards.extend((columns.len() == 30).then(|| Board::from_columns(columns.clone()).unwrap()));
    }
}

#[test]
fn giving_up_is_undecided_and_keeps_the_best_board_that_was_shown() {
    for method in methods() {
        let replay = Replay::default();
        let run = Solver::new().method(method).max_steps(40).observer(&replay).run(Size::new(30));
        assert_eq!((run.outcome, run.steps), (Outcome::Undecided(Unfinished::OutOfSteps), 40));
        let (best, shown) = (run.best.unwrap(), replay.0.into_inner().1);
        assert!(
            shown.contains(&best) && shown.iter().all(|board| attacks(board) >= attacks(&best)),
            "{method:?}"
        );
    }
    assert_eq!(Solver::new().restarts(2).run(Size::new(100)).restarts, 2);
    assert_eq!(solve(Size::new(1001), 0), Outcome::Undecided(Unfinished::TooLarge { limit: MAX_SIZE }));
}

#[test]
fn a_move_uphill_is_made_as_often_as_the_temperature_says() {
    let mut random = Random::new(1);
    let made = (0..10_000).filter(|_| Annealing::accepts(3, 5, 2.0, &mut random)).count();
    assert!((3500..3860).contains(&made), "{made} of 10,000, and 1/e is 0.368");
    let schedule = Annealing::new().temperature(0.4).unwrap().cooling(0.5).unwrap().schedule(Size::new(8));
    assert!(schedule.eq([0.4, 0.2, 0.1]));
}

#[test]
fn a_child_has_rows_of_both_parents() {
    let [top, bottom] = [0, 1].map(|column| Queens::new(&Board::from_columns(vec![column; 4]).unwrap()));
    for seed in 0..20 {
        let child = Genetic::cross(&top, &bottom, &mut Random::new(seed)).board().into_columns();
        assert!(child.is_sorted() && child[0] == 0 && child[3] == 1);
    }
}

#[test]
fn options_out_of_range_are_refused() {
    let (annealing, genetic) = (Annealing::new(), Genetic::new());
    for bad in [f64::NAN, f64::INFINITY, -0.5] {
        assert!(annealing.temperature(bad).is_err() && annealing.cooling(bad).is_err());
        assert!(genetic.crossover(bad).is_err() && genetic.mutation(bad).is_err());
    }
    assert!(annealing.cooling(1.0).is_err() && genetic.population(1).is_err());
}

//! Puzzles in steps, given starts, explanations and counts by square, against a brute force.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use nqueens_toolkit::steps::Replay;
use nqueens_toolkit::*;
use serde_json::{Value, json};

use crate::puzzles;

const TREES: [Algorithm; 3] = [Algorithm::Backtrack, Algorithm::ForwardChecking, Algorithm::DancingLinks];

/// Every permutation that passes the checker.
fn by_brute_force(puzzle: &Puzzle) -> Vec<Board> {
    let boards = Solver::new().algorithm(Algorithm::Permutations).solutions(puzzle.size()).unwrap();
    boards.map(Result::unwrap).filter(|board| puzzle.is_solved_by(board)).collect()
}

/// With no solution, one or several, and with givens that fill the board or contradict each other.
fn mixed_puzzles() -> Vec<Puzzle> {
    let on = |n: u32| Puzzle::new(n.into()).unwrap();
    let mut all: Vec<Puzzle> = (0..8).map(on).collect();
    for (clues, number) in
        [(Clues::Givens, 1), (Clues::Givens, 2), (Clues::Blocks, 14), (Clues::Diagonals, 3)]
    {
        all.extend(puzzles(Series::new(7).clues(clues).random(number).count(8)));
    }
    let faulty = [
        on(4).place([(0, 1), (1, 3), (2, 0), (3, 2)]),
        on(4).place([(0, 0), (1, 1), (2, 2), (3, 3)]),
        on(5).place([(4, 0), (4, 3)]),
        on(5).place([(0, 0)]).and_then(|puzzle| puzzle.block([(0, 0)])),
        on(5).place([(2, 2)]).and_then(|puzzle| puzzle.exclude([Diagonal::Falling(0)])),
    ];
    all.extend(faulty.map(Result::unwrap));
    all
}

#[derive(Default)]
struct Steps(Mutex<Vec<Step>>);

impl Observer for Steps {
    fn step(&self, step: Step) {
        self.0.lock().unwrap().push(step);
    }
}

impl Steps {
    fn take(&self) -> Vec<Step> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

#[test]
fn each_tree_search_steps_from_the_givens_to_every_solution_of_a_puzzle() {
    for puzzle in mixed_puzzles() {
        let expected = by_brute_force(&puzzle);
        for algorithm in TREES {
            let (steps, mut replay, mut found) = (Steps::default(), Replay::of(&puzzle), Vec::new());
            let solver = Solver::new().algorithm(algorithm);
            for board in solver.clone().observer(&steps).solutions(&puzzle).unwrap().map(Result::unwrap) {
                for step in steps.take() {
                    let (Step::Place(square) | Step::Remove(square)) = step else { panic!("{step:?}") };
                    replay.apply(step);
                    assert!(!puzzle.placed().contains(&square) && !replay.is_forbidden(square));
                    assert_eq!(replay.attacking_pairs(), 0);
                }
                assert!(replay.columns().iter().flatten().eq(board.columns()), "{algorithm}\n{puzzle}");
                found.push(board);
            }
            assert_eq!(solver.solve(&puzzle).unwrap().solution().as_ref(), found.first());
            assert!(algorithm != Algorithm::Backtrack || found.is_sorted());
            found.sort();
            assert_eq!(found, expected, "{algorithm}\n{puzzle}");
            assert_eq!(solver.count(&puzzle), Ok(expected.len() as u128));
        }
    }
}

#[test]
fn a_local_search_starts_from_the_given_board_and_restarts_from_another() {
    let diagonal: Vec<Step> = (0..6).map(|at| Step::Place(Square::at(at, at))).collect();
    let takers = Algorithm::ALL.iter().filter(|algorithm| algorithm.takes(Setting::Start));
    assert_eq!(takers.clone().count(), 4);
    for &algorithm in takers {
        let mut restarts = 0;
        for seed in 0..20 {
            let (steps, start) = (Steps::default(), "1 2 3 4 5 6".to_owned());
            let solver = Solver::new().algorithm(algorithm).seed(seed).one_based(true).start(start);
            assert!(solver.observer(&steps).solve(6).unwrap().is_solved());
            let steps = steps.take();
            let mut attempts = steps.split(|step| *step == Step::Restart);
            assert!(attempts.next().unwrap().starts_with(&diagonal), "{algorithm}");
            restarts += attempts.inspect(|attempt| assert!(!attempt.starts_with(&diagonal))).count();
        }
        assert!(restarts > 0, "{algorithm}");
    }
}

#[test]
fn a_start_that_is_not_one_full_board_of_the_size_is_refused() {
    let from = |start: &str| Solver::new().start(start.to_owned());
    for start in ["1 3 0 2 4", "", "1 3 0 9", "_Q__\n____\nQ___\n__Q_", "[1, 3, 0, 2]\n[2, 0, 3, 1]"] {
        assert_eq!(from(start).solve(4).unwrap_err().message.option, Some("start"), "{start}");
    }
    let climbs = Comparison::new([4, 5]).algorithms([Algorithm::HillClimbing]);
    assert_eq!(from("1 3 0 0").compare(climbs).err().unwrap().message.option, Some("start"));
    assert!(from("1 3 0 0").algorithm(Algorithm::Swap).solve(4).is_err());
}

fn squares(pairs: &[[u32; 2]]) -> Vec<Square> {
    pairs.iter().map(|&[row, column]| Square::at(row, column)).collect()
}

/// Checks each step against the words of its rule, and gives the puzzle that is left.
fn follow(mut puzzle: Puzzle, steps: &[ExplainedStep]) -> Puzzle {
    for step in steps {
        let line = &serde_json::to_value(step).unwrap()["line"];
        let is_on =
            |square: &Square| line["row"] == square.row.get() || line["column"] == square.column.get();
        let open: Vec<Square> = puzzle.open_squares().filter(is_on).collect();
        let (placed, crossed) = (squares(step.place.as_slice()), squares(&step.cross_out));
        assert!(!puzzle.placed().iter().any(is_on));
        assert!(placed.iter().chain(&crossed).all(|square| puzzle.open_squares().any(|it| it == *square)));
        match step.rule {
            "forced" | "dead_end" => assert_eq!(open, placed),
            "cross_out" => {
                assert_eq!(open, squares(&step.rests_on));
                assert!(crossed.iter().all(|square| open.iter().all(|other| square.attacks(*other))));
            }
            "look_ahead" => {
                follow(puzzle.clone().place(crossed.clone()).unwrap(), &step.then);
                assert_eq!(step.then.last().unwrap().rule, "dead_end");
            }
            rule => assert_eq!(rule, "search"),
        }
        puzzle = puzzle.place(placed).unwrap().block(crossed).unwrap();
    }
    puzzle
}

#[test]
fn an_explanation_loses_no_solution_before_it_searches_and_ends_in_the_right_verdict() {
    for puzzle in mixed_puzzles() {
        let (solutions, explained) = (by_brute_force(&puzzle), Solver::new().explain(&puzzle).unwrap());
        let by_rules = explained.steps.iter().take_while(|step| step.rule != "search").count();
        assert_eq!(by_brute_force(&follow(puzzle.clone(), &explained.steps[..by_rules])), solutions);
        let end = follow(puzzle.clone(), &explained.steps);
        match explained.columns {
            Some(board) => assert!(solutions.contains(&board) && board.queens().eq(end.placed().to_vec())),
            None => assert_eq!((solutions.len(), explained.ending.status), (0, Status::Impossible)),
        }
    }
}

#[test]
fn the_hardest_step_of_an_explanation_is_the_difficulty() {
    for level in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
        for clues in [Clues::Givens, Clues::Blocks] {
            for puzzle in puzzles(Series::new(9).clues(clues).difficulty(level).count(4)) {
                let steps = Solver::new().explain(&puzzle).unwrap().steps;
                assert_eq!(steps.iter().map(|step| step.level.unwrap()).max(), Some(level), "{puzzle}");
                assert_eq!(follow(puzzle, &steps).placed().len(), 9);
            }
        }
    }
}

#[test]
fn a_hint_is_the_first_step_in_the_names_that_were_asked_for() {
    let hint = |algebraic: bool| -> Value {
        let (problem, options) = (json!({"n": 4, "placed": [[0, 1]]}), json!({"one_based": true}));
        let request = json!({"ask": "explain", "problem": problem, "limit": 1, "algebraic": algebraic, "options": options});
        let request: Request = serde_json::from_value(request).unwrap();
        serde_json::to_value(request.run(Unobserved, |_| {}).unwrap().next().unwrap().unwrap()).unwrap()
    };
    let expected = json!([{
        "rule": "forced", "level": "easy", "place": [2, 4], "cross_out": [], "line": {"row": 2},
        "rests_on": [[2, 1], [2, 2], [2, 3]], "then": [],
        "sentence": "Row 2 has one open square, so a queen goes on (2, 4).",
    }]);
    assert_eq!((&hint(false)["steps"], &hint(false)["status"]), (&expected, &json!("undecided")));
    assert_eq!(hint(true)["steps"][0]["sentence"], "Row 3 has one open square, so a queen goes on d3.");
}

fn tally(size: Size, boards: impl IntoIterator<Item = Board>) -> Option<Vec<Vec<u128>>> {
    let mut table = vec![vec![0; size.as_usize()]; size.as_usize()];
    for board in boards {
        board.queens().for_each(|queen| table[queen.row.as_usize()][queen.column.as_usize()] += 1);
    }
    Some(table)
}

#[test]
fn a_count_by_square_is_the_tally_of_the_solutions() {
    for puzzle in mixed_puzzles() {
        let counted = Solver::new().count_by_square(&puzzle).unwrap();
        assert_eq!(counted.squares, tally(puzzle.size(), by_brute_force(&puzzle)), "{puzzle}");
    }
    // From n = 12 on, each square is counted by itself.
    for size in [0, 1, 3, 8, 12, 13].map(Size::new) {
        let counted = Solver::new().count_by_square(size).unwrap();
        assert_eq!(counted.squares, tally(size, solutions(size).unwrap().map(Result::unwrap)));
    }
}

#[test]
fn a_stop_gives_no_table_and_no_verdict_and_a_size_past_the_limit_is_refused() {
    let stop = AtomicBool::new(true);
    let solver = Solver::new().observer(&stop);
    let counted = solver.count_by_square(24).unwrap();
    assert_eq!((counted.squares, counted.ending.status), (None, Status::Undecided));
    assert_eq!(solver.explain(6).unwrap().ending.status, Status::Undecided);
    let large = Puzzle::new(Size::new(201)).unwrap();
    for (refusal, limit) in [
        (solver.count_by_square(33).err(), "up to 32"),
        (solver.count_by_square(&large).err(), "up to 200"),
        (solver.explain(51).err(), "up to 50"),
        (solver.algorithm(Algorithm::DancingLinks).solve(&large).err(), "up to 64"),
    ] {
        assert!(refusal.unwrap().to_string().contains(limit), "{limit}");
    }
}

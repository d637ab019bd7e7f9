//! The toolkit, as a program uses it.

mod grade;
mod grade_properties;
mod long;
mod montecarlo;
mod requests;
mod teaching;

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use nqueens_toolkit::*;

fn stopped<T>() -> Result<T, Error> {
    Err(Unfinished::Stopped.into())
}

fn able(task: Task) -> impl Iterator<Item = (Algorithm, Solver)> {
    Algorithm::ALL.iter().filter(move |one| one.can(task)).map(|&one| (one, Solver::new().algorithm(one)))
}

#[test]
fn every_algorithm_does_what_the_registry_says_and_refuses_the_rest() {
    let puzzle = Puzzle::new(Size::new(4)).unwrap().place([(0, 1)]).unwrap();
    for &algorithm in Algorithm::ALL {
        assert_eq!(algorithm.name().to_uppercase().replace('-', "_").parse(), Ok(algorithm));
        let solver = Solver::new().algorithm(algorithm);
        for (problem, count) in [(Problem::from(4), 2), (Problem::from(&puzzle), 1)] {
            let can = |task| if count == 2 { algorithm.can(task) } else { algorithm.takes_puzzle(task) };
            let listed = solver.solutions(problem).map(|boards| boards.map(Result::unwrap).count() as u128);
            assert_eq!(solver.solve(problem).is_ok_and(|it| it.is_solved()), can(Task::Solve), "{algorithm}");
            assert_eq!(listed.ok(), can(Task::List).then_some(count), "{algorithm}");
            assert_eq!(solver.count(problem).ok(), can(Task::Count).then_some(count), "{algorithm}");
        }
        let classes = solver.unique(true).count(4);
        assert_eq!(classes.ok(), algorithm.takes(Setting::Unique).then_some(1), "{algorithm}");
    }
}

#[test]
fn a_stop_is_never_taken_for_an_answer() {
    let stop = AtomicBool::new(true);
    for (algorithm, solver) in able(Task::Solve) {
        let outcome = solver.force(true).observer(&stop).solve(30);
        assert_eq!(outcome, Ok(Outcome::Undecided(Unfinished::Stopped)), "{algorithm}");
    }
    for (algorithm, solver) in able(Task::List) {
        let listed: Vec<_> = solver.force(true).observer(&stop).solutions(30).unwrap().collect();
        assert_eq!(listed, [stopped()], "{algorithm}");
    }
    for (algorithm, solver) in able(Task::Count) {
        let error = solver.force(true).timeout(Duration::ZERO).count(26).unwrap_err();
        assert_eq!(error.kind, ErrorKind::Stopped, "{algorithm}");
    }
    let late = Solver::new().timeout(Duration::ZERO);
    assert_eq!(late.generate(Series::new(8).count(3)).unwrap().collect::<Vec<_>>(), [stopped()]);
    assert_eq!(late.compare(Comparison::new(0..4)).unwrap().collect::<Vec<_>>(), [stopped()]);
}

#[test]
fn every_listing_can_go_on_on_another_thread() {
    for (algorithm, solver) in able(Task::List) {
        let mut boards = solver.solutions(4).unwrap();
        let first = boards.next().unwrap();
        let rest: Vec<_> = std::thread::spawn(move || boards.collect()).join().unwrap();
        assert!(rest.len() == 1 && rest[0] != first, "{algorithm}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let puzzle = Puzzle::new(Size::new(8)).unwrap();
    let by = |algorithm: Algorithm| Solver::new().algorithm(algorithm);
    for (refusal, cause) in [
        (count(33).err(), "count takes n up to 32, and n is 33"),
        (by(Algorithm::Backtrack).solve(65).err(), "backtrack takes n up to 64"),
        (by(Algorithm::Subsets).count(7).err(), "2^49 boards"),
        (by(Algorithm::Construct).max_steps(5).solve(8).err(), "from min-conflicts, swap"),
        (Solver::new().unique(true).count(&puzzle).err(), "takes no puzzle"),
        (generate(3, Clues::Givens, 0).err(), "no solution"),
        (generate(201, Clues::Givens, 0).err(), "up to 200"),
        (Solver::new().compare(Comparison::new([33, 4])).err(), "min-conflicts, swap, construct"),
    ] {
        let message = refusal.unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_complete_search_takes_over_from_swaps_that_cannot_succeed() {
    let empty = Puzzle::new(Size::new(300)).unwrap();
    let walled = empty.clone().block((0..300).map(|column| (9, column))).unwrap();
    let attacked = empty.clone().place([(0, 0), (9, 0)]).unwrap();
    let run = |algorithm: Option<Algorithm>, puzzle| {
        let run = Solver::new().algorithm(algorithm).run(puzzle).unwrap();
        (run.algorithm, run.ending.status)
    };
    assert_eq!(run(None, &empty).0, Algorithm::Swap);
    assert_eq!(run(None, &walled), (Algorithm::Complete, Status::Impossible));
    assert_eq!(run(Some(Algorithm::Swap), &attacked), (Algorithm::Complete, Status::Impossible));
    assert_eq!(run(Some(Algorithm::Swap), &walled).1, Status::Undecided);
}

#[derive(Default)]
struct Progress(Mutex<Vec<f64>>);

impl Observer for Progress {
    fn progress(&self, fraction: f64) {
        self.0.lock().unwrap().push(fraction);
    }
}

#[test]
fn progress_rises_once_through_all_the_parts_of_a_call() {
    let calls: [fn(Solver<&Progress>); 3] = [
        |solver| assert!(solver.algorithm(Algorithm::Construct).solve(3_000_002).unwrap().is_solved()),
        |solver| assert_eq!(solver.algorithm(Algorithm::DistinctColumns).count(7), Ok(40)),
        |solver| assert_eq!(solver.generate(Series::new(12).count(3)).unwrap().count(), 3),
    ];
    for call in calls {
        let progress = Progress::default();
        call(Solver::new().observer(&progress));
        let seen = progress.0.into_inner().unwrap();
        assert!(seen.is_sorted() && (0.9..=1.0).contains(seen.last().unwrap()), "{seen:?}");
    }
}

#[test]
fn a_series_starts_with_the_single_puzzle_and_repeats_only_when_it_must() {
    let mut series = Solver::new().seed(1).generate(Series::new(4).count(10)).unwrap();
    assert_eq!(series.next(), Some(generate(4, Clues::Givens, 1)));
    assert_eq!(series.ran_out_after(), None);
    assert_eq!(series.by_ref().count(), 9);
    assert_eq!(series.ran_out_after(), Some(8));
}

fn puzzles(series: Series) -> impl Iterator<Item = Puzzle> {
    Solver::new().seed(1).generate(series).unwrap().map(|made| made.unwrap().puzzle)
}

#[test]
fn both_counters_and_the_choice_between_them_agree_on_random_puzzles() {
    for (clues, number) in
        [(Clues::Givens, 1), (Clues::Givens, 3), (Clues::Blocks, 20), (Clues::Diagonals, 4)]
    {
        for puzzle in puzzles(Series::new(12).clues(clues).random(number).count(5)) {
            let [searched, split] = [Algorithm::Complete, Algorithm::ColorSplit]
                .map(|one| Solver::new().algorithm(one).count(&puzzle));
            assert_eq!([split.unwrap(), count(&puzzle).unwrap()], [searched.unwrap(); 2], "{puzzle}");
        }
    }
}

#[test]
fn few_clues_go_to_the_color_split_and_many_to_the_search() {
    for (blocks, algorithm) in [(3, Algorithm::ColorSplit), (280, Algorithm::Complete)] {
        let puzzle = puzzles(Series::new(20).clues(Clues::Blocks).random(blocks)).next().unwrap();
        assert_eq!(Solver::new().time_to_count(&puzzle, Duration::ZERO).unwrap().algorithm, algorithm);
    }
}

#[test]
fn a_distinct_series_has_one_puzzle_of_each_class_and_then_ends() {
    // One given on n = 5 is a corner, the center, or one of four other kinds of square.
    let mut series = Solver::new().generate(Series::new(5).random(1).distinct(true).count(25)).unwrap();
    assert_eq!((series.by_ref().count(), series.ran_out_after()), (6, Some(6)));
    assert_eq!(puzzles(Series::new(5).random(1).count(30)).count(), 30);
    // A diagonal of n = 8 has one of eight lengths.
    assert_eq!(puzzles(Series::new(8).clues(Clues::Diagonals).random(1).distinct(true).count(30)).count(), 8);
    assert_eq!(puzzles(Series::new(4).distinct(true).count(8)).count(), 1);
}

#[test]
fn an_id_ends_in_the_seed_that_makes_its_puzzle() {
    let series = Series::new(8).difficulty(Difficulty::Hard).distinct(true).count(4);
    for made in Solver::new().generate(series.clone()).unwrap().map(Result::unwrap) {
        let seed: u64 = made.id.strip_prefix("8-givens-hard-").unwrap().parse().unwrap();
        assert_eq!(Solver::new().seed(seed).generate(series.clone()).unwrap().next(), Some(Ok(made)));
    }
}

#[test]
fn the_types_that_a_caller_meets_have_names_here() {
    use nqueens_toolkit::grade::{Format, Grader, Puzzles};

    let cold = Solver::new().algorithm(Algorithm::Annealing).cooling(2.0).solve(8);
    assert_eq!(cold.unwrap_err().message.option, Some("cooling"));
    let mut grader = Grader::default();
    (grader.input_format, grader.column) = (Some(Format::List), Some("answer".to_owned()));
    let graded = grader.grade(&"1 3 0 2", &Puzzles::none(), &nqueens_toolkit::Unobserved, |_| {
        Ok::<(), nqueens_toolkit::Error>(())
    });
    assert!(graded.unwrap_err().to_string().contains("has no \"answer\""));
}

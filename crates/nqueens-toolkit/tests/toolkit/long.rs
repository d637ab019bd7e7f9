//! Long counts, without the command.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use nqueens_toolkit::*;

fn shard(index: u32, count: u32) -> Shard {
    Shard::new(index, count).unwrap()
}

#[test]
fn a_gap_names_the_shard_that_fills_it_and_then_the_merge_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let paths: Vec<PathBuf> = (0..2).map(|index| folder.path().join(format!("part{index}"))).collect();
    let on = |index: usize| Solver::new().ledger(paths[index].clone());
    let first = on(0).count_shard(14, shard(0, 2)).unwrap();

    let gap = Solver::new().merge(&paths[..1], 0).unwrap();
    assert_eq!((gap.count, gap.missing_units), (None, gap.units - first.units.unwrap()));
    assert_eq!(on(0).time_to_count(14, Duration::ZERO).unwrap().missing_units, Some(gap.missing_units));
    let Remedy::Run { calls } = &gap.ending.reason.unwrap().message.advice[0].remedy else { panic!() };
    assert_eq!((calls.len(), calls[0].ask), (1, "count_shard"));
    assert!(calls[0].options.contains(&("ledger", paths[1].display().to_string())), "{calls:?}");

    let second = on(1).count_shard(14, shard(1, 2)).unwrap();
    let merged = Solver::new().merge(&paths, 3).unwrap();
    assert_eq!(
        (merged.count, merged.rechecked_units, merged.matches_published),
        (Some(365_596), 3, Some(true))
    );
    assert_eq!(first.thirds.unwrap() + second.thirds.unwrap(), 3 * 365_596);
}

/// Stops a count once it is a third done.
#[derive(Default)]
struct Impatient(AtomicBool);

impl Observer for Impatient {
    fn progress(&self, fraction: f64) {
        self.0.fetch_or(fraction > 0.33, Ordering::Relaxed);
    }

    fn should_stop(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[test]
fn a_count_that_was_stopped_resumes_from_its_ledger_on_one_thread() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("q.ledger");
    let (solver, pool) =
        (Solver::new().ledger(path.clone()), rayon::ThreadPoolBuilder::new().num_threads(1).build());
    pool.unwrap().install(|| {
        let stopped = solver.clone().observer(&Impatient::default()).count(15).unwrap_err();
        assert!(stopped.kind == ErrorKind::Stopped && stopped.to_string().contains("are saved"), "{stopped}");
        let saved = fs::read_to_string(&path).unwrap();
        assert_eq!(solver.count(15), Ok(2_279_184));
        let whole = fs::read_to_string(&path).unwrap();
        let units = Solver::new().merge(&[&path], 0).unwrap().units as usize;
        assert!(
            saved.contains("\nunit=")
                && whole.starts_with(&saved)
                && whole.matches("\nunit=").count() == units
        );
    });
}

/// Looks at a ledger from within the count that holds it.
struct Visitor<'a>(&'a PathBuf, AtomicBool);

impl Observer for Visitor<'_> {
    fn progress(&self, _: f64) {
        if !self.1.swap(true, Ordering::Relaxed) {
            let solver = Solver::new().ledger(self.0.clone());
            assert!(is_ledger(self.0));
            assert_eq!(Solver::new().merge(&[self.0], 0).unwrap().ending.status, Status::Undecided);
            assert!(solver.time_to_count(14, Duration::ZERO).unwrap().missing_units > Some(0));
            assert!(solver.count(14).unwrap_err().to_string().contains("another process"));
        }
    }
}

/// On Windows the usual lock would bar the readers too.
#[test]
fn the_ledger_of_a_running_count_can_be_read_and_not_written() {
    let folder = tempfile::tempdir().unwrap();
    let (path, pool) =
        (folder.path().join("q.ledger"), rayon::ThreadPoolBuilder::new().num_threads(1).build());
    let visitor = Visitor(&path, AtomicBool::new(false));
    assert_eq!(
        pool.unwrap().install(|| Solver::new().ledger(path.clone()).observer(&visitor).count(14)),
        Ok(365_596)
    );
    assert!(visitor.1.into_inner());
}

#[test]
fn a_shard_takes_the_fastest_plan() {
    let report = Solver::new().timeout(Duration::ZERO).count_shard(26, shard(0, 2)).unwrap();
    assert_eq!((report.plan, report.thirds), (Some(PlanVersion::fastest(26.into()).number()), None));
}

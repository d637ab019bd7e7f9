//! The reports of an approximate count, and of a sample.

use nqueens_board::{Instant, Observer, Size};
use nqueens_montecarlo::Estimate;
use serde::Serialize;

use crate::error::{Error, ErrorKind};
use crate::list::BoardReport;
use crate::message::{Message, Remedy};
use crate::problem::Problem;
use crate::report::{Ending, Status, as_text};
use crate::solver::Solver;
use crate::value;

/// Above every distance from uniform that `cargo xtask bench sample` measured.
const USUAL_DISTANCE: f64 = 1e-4;

/// About how many solutions there are.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ApproximateReport {
    /// The size.
    #[serde(with = "value")]
    pub n: Size,
    /// The estimate, which serializes as it prints.
    #[serde(serialize_with = "as_text")]
    pub estimate: Option<Estimate>,
    /// Its logarithm.
    pub log10: Option<f64>,
    /// Two standard errors, as a fraction of it.
    pub relative_error: Option<f64>,
    /// The seed.
    pub seed: u64,
    /// Its time.
    pub seconds: f64,
    /// Whether there is an estimate.
    #[serde(flatten)]
    pub ending: Ending,
}

impl<O: Observer + Clone + Send + Sync> Solver<O> {
    pub(crate) fn approximate_report(
        &self,
        problem: Problem<'_>,
        precision: Option<f64>,
    ) -> Result<ApproximateReport, Error> {
        let started = Instant::now();
        let estimate = self.approximate_count(problem, precision).map_err(|mut error| {
            if error.kind == ErrorKind::Stopped {
                error.message.text = "too few solutions were found in the time".to_owned();
            }
            self.with_contradictions(error, problem)
        });
        let (estimate, ending) = Ending::of(estimate, Status::Counted)?;
        let relative_error = estimate.map(|estimate| estimate.relative_error());
        if precision.is_some() && relative_error > precision {
            let message = Message::new("the time ran out before the precision was reached");
            self.listener.note(message.advise(Remedy::Raise { option: "timeout" }));
        }
        Ok(ApproximateReport {
            n: problem.size(),
            estimate,
            log10: estimate.map(|estimate| estimate.log10()),
            relative_error,
            seed: self.options.seed(),
            seconds: started.elapsed().as_secs_f64(),
            ending,
        })
    }

    /// After the last of them, a note says how nearly uniform they are, unless they are exactly so.
    pub(crate) fn sample_reports(
        &self,
        problem: Problem<'_>,
        count: u64,
    ) -> Result<impl Iterator<Item = Result<BoardReport, Error>> + Send + use<O>, Error> {
        let mut samples = self.samples(problem).map_err(|error| self.with_contradictions(error, problem))?;
        let (watcher, listener, one_based) = (self.watcher(), self.listener.clone(), self.options.one_based);
        Ok((1..=count).map_while(move |drawn| {
            let board = samples.next()?;
            watcher.progress(drawn as f64 / count as f64);
            if (drawn == count || board.is_err() && drawn > 1) && !samples.is_exact() {
                listener.note(how_uniform(samples.distance_from_uniform()));
            }
            Some(board.map(|board| BoardReport::new(board, one_based)))
        }))
    }

    fn with_contradictions(&self, error: Error, problem: Problem<'_>) -> Error {
        if error.kind == ErrorKind::NoSolution { problem.no_solution(self.options.one_based) } else { error }
    }
}

fn how_uniform(distance: f64) -> Message {
    let measured = if distance > USUAL_DISTANCE { "this run" } else { "long runs on plain boards" };
    Message::new(format_args!(
        "past 20 queens, boards are nearly uniform. As measured in {measured}, the chance of any property of a board \
         is off by at most {:.2}%.",
        100.0 * distance.max(USUAL_DISTANCE)
    ))
}

//! Putting a request to the toolkit, under the command's signals, timeout and progress line.

use anyhow::{Context, anyhow};
use nqueens_toolkit::{AnyReport, Options, Question, Request};
use rayon::ThreadPool;

use crate::options::Global;
use crate::output::Destination;
use crate::printer::Printer;
use crate::puzzle::NamedProblem;
use crate::shape::Shape;
use crate::show::Show;
use crate::status::Status;
use crate::watch::Watch;
use crate::{deadline, signals};

/// A seed for work that turns out to be random. It has 32 bits, so that it is easy to type and exact in any JSON reader.
pub(crate) fn spare_seed() -> anyhow::Result<u64> {
    Ok(getrandom::u32().map_err(|error| anyhow!("cannot draw a seed: {error}"))?.into())
}

/// One request at work. Drop it before printing a lone report, which clears the progress line.
pub(crate) struct Session {
    pub(crate) request: Request,
    pub(crate) watch: Watch,
    quiet: bool,
}

impl Session {
    /// The timeout is counted from the start of the command.
    pub(crate) fn start(question: Question, mut options: Options, global: &Global) -> anyhow::Result<Self> {
        let watch = Watch::start(activity(&question), options.timeout, global.quiet)?;
        options.timeout = options.timeout.map(deadline::left_for_search);
        if matches!(question, Question::Merge { .. } | Question::TimeToCount { .. })
            && options.timeout.is_some()
        {
            deadline::reading_first();
        }
        let mut request = Request::new(question, options);
        request.spare_seed = Some(spare_seed()?);
        Ok(Self { request, watch, quiet: global.quiet })
    }

    /// Hands over each report as it comes.
    pub(crate) fn each(
        &self,
        pool: Option<&ThreadPool>,
        show: Option<&Show<'_>>,
        mut take: impl FnMut(AnyReport) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let mut run = || {
            let on_notice = self.watch.teller(self.quiet);
            let mut reports = match show {
                Some(show) => self.request.run_in_steps(show, on_notice)?,
                None => self.request.run(&self.watch, on_notice)?,
            };
            reports.try_for_each(|report| take(report?))
        };
        if let Some(pool) = pool { pool.install(run) } else { run() }
    }

    /// The report of a question that has only one.
    pub(crate) fn only(
        &self,
        pool: Option<&ThreadPool>,
        show: Option<&Show<'_>>,
    ) -> anyhow::Result<AnyReport> {
        let mut only = None;
        self.each(pool, show, |report| {
            only = Some(report);
            Ok(())
        })?;
        self.watch.clear();
        only.context("there is no report")
    }
}

/// Asks a question whose report is a line of text, a JSON object or a row of CSV, and prints it.
pub(crate) fn answer(
    (question, options): (Question, Options),
    problem: Option<&NamedProblem>,
    (destination, json): (&Destination, bool),
    pool: &ThreadPool,
    global: &Global,
) -> anyhow::Result<Status> {
    let shape = destination.shape(json.then_some(Shape::Json), Shape::is_for_numbers, global)?;
    let printer = Printer::new(destination.open()?, shape.unwrap_or(Shape::Text), options.one_based);
    let report = Session::start(question, options, global)?.only(Some(pool), None)?;
    let status = printer.finish_with(&report, problem, Vec::new())?;
    // These give what they have when they are stopped, and a script must still learn of the signal.
    let is_rough =
        matches!(report, AnyReport::Time(_) | AnyReport::Approximate(_)) && signals::exit_code().is_some();
    Ok(if is_rough && status == Status::Done { Status::Undecided.because("interrupted") } else { status })
}

/// The label of the progress line.
pub(crate) fn activity(question: &Question) -> &'static str {
    match question {
        Question::Solve { .. } | Question::Explain { .. } => "solving",
        Question::List { .. } => "listing",
        Question::Count { .. }
        | Question::CountBySquare { .. }
        | Question::CountShard { .. }
        | Question::CountUnit { .. } => "counting",
        Question::TimeToCount { .. } | Question::Sample { .. } => "sampling",
        Question::Merge { .. } => "merging",
        Question::ApproximateCount { .. } => "estimating",
        Question::Generate(_) => "generating",
        Question::Compare(_) => "comparing",
        Question::Grade { .. } => "grading",
    }
}

//! A file of many puzzles: they run on all threads, and each gets one result, in the file's order.

use std::collections::{HashSet, VecDeque};
use std::io::Write;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, ensure};
use nqueens_toolkit::{
    AnyReport, Error, Notice, Observer, Options, OwnedProblem, Question, Request, Unfinished,
};
use rayon::ThreadPool;
use serde_json::{Value, json};

use super::constraints::{NamedProblem, Stream};
use crate::number::grouped;
use crate::options::Global;
use crate::printer::{Printer, write_json};
use crate::shape::Shape;
use crate::status::{self, Status};
use crate::watch::Watch;
use crate::{session, signals};

/// How many puzzles may be under way behind one that is slow.
const WINDOW: usize = 1024;

type Answer = anyhow::Result<(NamedProblem, AnyReport)>;

/// Prints the report on each puzzle. One that is bad gets an error in its place. The timeout is each puzzle's own.
pub(crate) fn answer_each(
    mut puzzles: Stream<'_>,
    (ask, options): (impl Fn(OwnedProblem) -> Question + Sync, Options),
    mut printer: Printer,
    pool: &ThreadPool,
    global: &Global,
) -> anyhow::Result<Status> {
    let (shape, kind) = (printer.shape(), ask(OwnedProblem::Empty(0.into())));
    ensure!(shape != Shape::Csv, "csv holds the result of one puzzle, and there are several. Use --json.");
    ensure!(
        shape.separator().is_some(),
        "a {shape} file holds one board, and there are several puzzles. Choose another --format."
    );
    let watch = Watch::of_many(session::activity(&kind), global.quiet)?;
    watch.clear_if(printer.out.is_terminal());
    let (tell, spare_seed) = (once_each(watch.teller(global.quiet)), Some(session::spare_seed()?));
    let answer = |problem: NamedProblem| -> Answer {
        if matches!(kind, Question::Solve { .. }) {
            shape.check_size(problem.size)?;
        }
        let mut request = Request::new(ask(problem.to_owned_problem()), options.clone());
        request.spare_seed = spare_seed;
        let report = request.run(&watch, tell.clone())?.next().context("there is no report")??;
        match report.reason() {
            Some(reason) if status::is_wrong(reason) => Err(reason.clone().into()),
            _ => Ok((problem, report)),
        }
    };

    let (mut answered, mut worst, mut undecided): (u64, Status, u64) = (0, Status::Done, 0);
    let mut print_all = |spawn: &dyn Fn(anyhow::Result<NamedProblem>) -> Receiver<Answer>| {
        let mut running: VecDeque<(Option<Value>, Receiver<Answer>)> = VecDeque::new();
        loop {
            running.extend(
                puzzles.by_ref().take(WINDOW - running.len()).map(|(id, problem)| (id, spawn(problem))),
            );
            let Some((id, coming)) = running.pop_front() else { return anyhow::Ok(()) };
            let answer = match coming.recv_timeout(signals::TICK) {
                Ok(answer) => answer,
                // What is ready must not wait for a slow puzzle.
                Err(_) => {
                    printer.out.flush().map(|()| coming.recv())?.context("a search ended without a result")?
                }
            };
            if watch.should_stop() {
                return Ok(());
            }
            answered += 1;
            let status = match answer {
                Ok((problem, report)) => {
                    printer.print(&report, Some(&problem))?;
                    Status::of_report(&report)
                }
                Err(error) => {
                    let message = status::explain(&error);
                    watch.say(format_args!("error: puzzle {answered}: {message}"));
                    print_failure(&mut printer, &kind, id.as_ref(), &message).map(|()| Status::Bad)?
                }
            };
            (worst, undecided) = (worst.or_worse(status), undecided + u64::from(status == Status::Undecided));
        }
    };
    pool.in_place_scope_fifo(|scope| {
        let answer = &answer;
        let printed = print_all(&|problem| {
            let (sender, coming) = mpsc::sync_channel(1);
            scope.spawn_fifo(move |_| drop(sender.send(problem.and_then(answer))));
            coming
        });
        // The scope waits for the searches, whose results nobody wants any more.
        watch.stop();
        printed
    })?;
    watch.clear();
    if signals::exit_code().is_some() {
        return Err(Error::from(Unfinished::Stopped).into());
    }
    printer.out.finish()?;
    if undecided > 0 {
        let [undecided, answered] = [undecided, answered].map(|count| grouped(count.into()));
        status::say(format_args!(
            "undecided: the time or the steps ran out on {undecided} of {answered} puzzles."
        ));
    }
    Ok(worst)
}

/// Every puzzle would name the same seed.
fn once_each(tell: impl Fn(&Notice) + Clone) -> impl Fn(&Notice) + Clone {
    let told: Arc<Mutex<HashSet<Notice>>> = Arc::default();
    move |notice| {
        if told.lock().unwrap_or_else(PoisonError::into_inner).insert(notice.clone()) {
            tell(notice);
        }
    }
}

fn print_failure(
    printer: &mut Printer,
    kind: &Question,
    id: Option<&Value>,
    message: &str,
) -> std::io::Result<()> {
    printer.separate()?;
    if printer.shape() != Shape::Json {
        return writeln!(printer.out, "error");
    }
    let answer = match kind {
        Question::Solve { .. } | Question::Explain { .. } => "columns",
        Question::ApproximateCount { .. } => "log10",
        _ => "count",
    };
    write_json(&mut printer.out, &json!({"n": null, answer: null, "status": "error", "error": message}), id)
}

//! A file of many puzzles: they run on all threads, and each gets one result, in the file's order.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::Write;
use std::sync::mpsc::{self, Receiver};

use anyhow::Context;
use nqueens_board::{Observer, Unfinished};
use rayon::ThreadPool;
use serde_json::{Value, json};

use super::constraints::{Posed, Stream, with_id};
use crate::number::grouped;
use crate::output::Output;
use crate::signals;
use crate::status::{self, Status};
use crate::watch::{self, Watch};

/// How many puzzles may be under way behind one that is slow.
const WINDOW: usize = 1024;

/// One puzzle's result.
pub(crate) struct Reply {
    pub(crate) status: Status,
    pub(crate) text: Vec<u8>,
}

impl Reply {
    pub(crate) fn line(status: Status, line: impl Display) -> Self {
        Self { status, text: format!("{line}\n").into_bytes() }
    }
}

/// Prints the reply to each puzzle, with `separator` between two. One that is bad gets an error in its place: in
/// JSON, if `json_field` names the field that the answer would be in.
pub(crate) fn answer_each(
    mut puzzles: Stream<'_>,
    (pool, watch): (&ThreadPool, &Watch),
    (mut out, separator, json_field): (Output, &str, Option<&str>),
    answer: impl Fn(&Posed) -> anyhow::Result<Reply> + Sync,
) -> anyhow::Result<Status> {
    let (mut replies, mut worst, mut undecided): (u64, Status, u64) = (0, Status::Done, 0);
    let mut print_all = |spawn: &dyn Fn(anyhow::Result<Posed>) -> Receiver<anyhow::Result<Reply>>| {
        let mut running: VecDeque<(Option<Value>, Receiver<_>)> = VecDeque::new();
        loop {
            running
                .extend(puzzles.by_ref().take(WINDOW - running.len()).map(|(id, posed)| (id, spawn(posed))));
            let Some((id, coming)) = running.pop_front() else { return anyhow::Ok(()) };
            let reply = match coming.recv_timeout(signals::TICK) {
                Ok(reply) => reply,
                // What is ready must not wait for a slow puzzle.
                Err(_) => out.flush().map(|()| coming.recv())?.context("a search ended without a result")?,
            };
            if watch.should_stop() {
                return Ok(());
            }
            replies += 1;
            let Reply { status, text } = reply.unwrap_or_else(|error| {
                let message = status::explain(&error);
                watch.say(format_args!("error: puzzle {replies}: {message}"));
                failure(id.as_ref(), &message, json_field)
            });
            out.write_all(if replies > 1 { separator.as_bytes() } else { b"" })?;
            out.write_all(&text)?;
            (worst, undecided) = (worst.or_worse(status), undecided + u64::from(status == Status::Undecided));
        }
    };
    pool.in_place_scope_fifo(|scope| {
        let answer = &answer;
        let printed = print_all(&|posed| {
            let (sender, coming) = mpsc::sync_channel(1);
            scope.spawn_fifo(move |_| drop(sender.send(posed.and_then(|posed| answer(&posed)))));
            coming
        });
        // The scope waits for the searches, whose results nobody wants any more.
        watch.stop();
        printed
    })?;
    watch.clear();
    if signals::exit_code().is_some() {
        out.flush()?;
        return watch::undecided(Unfinished::Stopped);
    }
    out.finish()?;
    if undecided > 0 {
        let [undecided, replies] = [undecided, replies].map(|count| grouped(count.into()));
        status::say(format_args!(
            "undecided: the time or the steps ran out on {undecided} of {replies} puzzles."
        ));
    }
    Ok(worst)
}

fn failure(id: Option<&Value>, message: &str, json_field: Option<&str>) -> Reply {
    let object = json_field.map(|field| json!({"n": null, field: null, "status": "error", "error": message}));
    Reply::line(Status::Bad, object.map_or_else(|| "error".to_owned(), |it| with_id(it, id).to_string()))
}

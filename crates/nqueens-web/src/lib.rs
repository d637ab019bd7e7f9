//! The toolkit for a page. Each Worker holds one [`Engine`], and calls it in JSON. `page/src/engine/calls.ts` has the
//! same types for TypeScript.

#![cfg(target_family = "wasm")]
#![forbid(unsafe_code)]

mod algorithms;
mod host;
mod inspect;
mod recording;
mod tape;

use nqueens_toolkit::{AnyReport, Message, OwnedProblem, Request, Solver};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::host::{Event, Host, to_json};
use crate::recording::Recording;

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "snake_case", deny_unknown_fields)]
enum Call {
    /// Any request of the toolkit. Its reports go to the host as they come.
    Run { request: Request },
    /// The attacks of some queens, and whether they solve the problem.
    Inspect { problem: OwnedProblem, queens: Vec<(u32, u32)> },
    /// The algorithms that can be watched.
    Algorithms,
    /// Runs a search, and keeps its steps.
    Record { request: Request },
    /// One picture of the search that was recorded last.
    Frame { index: usize },
    /// The count, from the `units` and the `thirds` of each of its shards.
    Total { n: u32, shards: Vec<(u64, String)> },
}

/// Answers calls, one at a time.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Engine {
    recording: Option<Recording>,
}

#[wasm_bindgen]
impl Engine {
    /// An engine that has recorded nothing.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        std::panic::set_hook(Box::new(|panic| host::panicked(&panic.to_string())));
        Self::default()
    }

    /// Takes a call, and gives `{"Ok": answer}` or `{"Err": message}`.
    pub fn call(&mut self, call: &str) -> String {
        self.answer(call).unwrap_or_else(|message| to_json(&Err::<(), _>(message)))
    }
}

impl Engine {
    fn answer(&mut self, call: &str) -> Result<String, Message> {
        // By way of a value, since a line and a column would mean nothing to the user.
        let call = serde_json::from_str(call).and_then(serde_json::from_value).map_err(Message::new)?;
        Ok(match call {
            Call::Run { request } => ok(run(&request).map_err(|error| error.message)?),
            Call::Inspect { problem, queens } => {
                ok(inspect::inspect(&problem, queens).map_err(Message::new)?)
            }
            Call::Algorithms => ok(algorithms::watchable()),
            Call::Record { request } => {
                let (recording, outline) = Recording::of(request)?;
                self.recording = Some(recording);
                ok(outline)
            }
            Call::Frame { index } => {
                let frame = self.recording.as_mut().and_then(|recording| recording.frame(index));
                ok(frame.ok_or_else(|| Message::new("the search has no such step"))?)
            }
            Call::Total { n, shards } => ok(total(n, &shards)?.to_string()),
        })
    }
}

fn run(request: &Request) -> Result<(), nqueens_toolkit::Error> {
    for report in request.run(&Host::default(), host::notice)? {
        let mut report = report?;
        if let AnyReport::Solve(solved) = &mut report
            && let Some(board) = solved.columns.take()
        {
            host::columns(board.columns());
        }
        Event::Report(&report).send();
    }
    Ok(())
}

fn total(n: u32, shards: &[(u64, String)]) -> Result<u128, Message> {
    let thirds: Result<u128, _> = shards.iter().map(|(_, thirds)| thirds.parse::<u128>()).sum();
    let units = shards.iter().map(|(units, _)| units).sum();
    let host = Host::default();
    let solver = Solver::new().observer(&host);
    solver.total_of_shards(n, units, thirds.map_err(Message::new)?).map_err(|error| error.message)
}

fn ok(answer: impl Serialize) -> String {
    to_json(&Ok::<_, ()>(answer))
}

//! What the Worker is told while a call runs, and the observer that tells it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use nqueens_toolkit::{AnyReport, Notice, Observer, Operation, Step};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::tape::Tape;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn event(json: &str);
    fn progress(fraction: f64);
    fn estimated(log10: f64, relative_error: f64);
    /// The solution of the next report. A huge one would take longer as JSON than its search did.
    pub(crate) fn columns(columns: &[u32]);
    /// Without this, a bug would look like a lack of memory: both end in the same trap.
    pub(crate) fn panicked(message: &str);
    #[wasm_bindgen(js_name = isStopped)]
    fn is_stopped() -> bool;
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event<'a> {
    Report(&'a AnyReport),
    Notice(&'a Notice),
}

impl Event<'_> {
    pub(crate) fn send(&self) {
        event(&to_json(self));
    }
}

pub(crate) fn notice(notice: &Notice) {
    Event::Notice(notice).send();
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("answers are plain data")
}

/// The observer of every call. With a second type, the module would hold each search twice.
#[derive(Debug, Default)]
pub(crate) struct Host {
    pub(crate) tape: Option<Mutex<Tape>>,
}

impl Host {
    #[inline]
    fn tape(&self) -> Option<MutexGuard<'_, Tape>> {
        self.tape.as_ref().map(|tape| tape.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Observer for Host {
    /// A brute force works out its steps only along with its operations.
    fn wants_operations(&self) -> bool {
        self.tape.is_some()
    }

    #[inline]
    fn operation(&self, operation: Operation) {
        if operation == Operation::SquareRead
            && let Some(mut tape) = self.tape()
        {
            tape.squares_read += 1;
        }
    }

    #[inline]
    fn step(&self, step: Step) {
        if let Some(mut tape) = self.tape() {
            tape.add(step);
        }
    }

    fn progress(&self, fraction: f64) {
        progress(fraction);
    }

    fn estimated(&self, log10: f64, relative_error: f64) {
        estimated(log10, relative_error);
    }

    fn should_stop(&self) -> bool {
        self.tape().is_some_and(|tape| tape.is_cut) || is_stopped()
    }
}

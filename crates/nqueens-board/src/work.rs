//! What searches say of the work that they did, or would do.

use crate::{Board, Outcome};

/// The outcome of a local search, with the work that led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct LocalSearchRun {
    /// The answer. When the restarts or the steps run out, it is [`OutOfSteps`](crate::Unfinished::OutOfSteps).
    pub outcome: Outcome,
    /// The steps of all attempts. Each method says what its step is.
    pub steps: u64,
    /// The attempts after the first.
    pub restarts: u64,
    /// The board with the fewest attacking pairs that an undecided search met. Min-conflicts and the swap search
    /// keep none, since their boards can take gigabytes.
    pub best: Option<Board>,
}

/// How long a count would take, summed over its threads. Divide by their number for the time to wait.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeEstimate {
    /// The estimate, in seconds of one thread.
    pub core_seconds: f64,
    /// Twice its standard error. This covers the luck of the sample, and not a change in the machine's load.
    pub error: f64,
    /// How many pieces of the work were timed.
    pub samples: u32,
}

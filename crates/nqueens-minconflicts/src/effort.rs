//! The work that a search has done, and what it may still do.

use nqueens_board::{Observer, Step, Unfinished};

pub(crate) struct Effort<'a, O> {
    pub(crate) observer: &'a O,
    pub(crate) steps: u64,
    pub(crate) restarts: u64,
    max_steps: u64,
}

impl<'a, O: Observer> Effort<'a, O> {
    pub(crate) fn new(observer: &'a O, max_steps: u64) -> Self {
        Self { observer, steps: 0, restarts: 0, max_steps }
    }

    /// Asks for leave to go on.
    pub(crate) fn poll(&self) -> Result<(), Unfinished> {
        if self.observer.should_stop() { Err(Unfinished::Stopped) } else { Ok(()) }
    }

    /// Counts steps, and asks for leave to go on.
    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), Unfinished> {
        self.poll()?;
        let allowed = (steps as u64).min(self.max_steps - self.steps);
        self.steps += allowed;
        if allowed < steps as u64 { Err(Unfinished::OutOfSteps) } else { Ok(()) }
    }

    pub(crate) fn restart(&mut self) {
        self.restarts += 1;
        self.observer.step(Step::Restart);
        tracing::debug!(steps = self.steps, "stalled: starting again");
    }
}

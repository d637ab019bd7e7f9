//! The builder. Each task adds its methods in a file of its own.

use std::fmt;
use std::sync::Arc;

use nqueens_board::{Deadline, Observer, Unobserved};

use crate::message::{Message, Notice};
use crate::options::Options;
use crate::watcher::Watcher;

/// Solves, lists, counts, generates and compares, with options. One solver serves any number of calls.
/// It has a method for each field of [`Options`].
///
/// ```
/// use nqueens_toolkit::{Algorithm, Solver};
///
/// let solver = Solver::new().algorithm(Algorithm::Permutations).unique(true);
/// assert_eq!(solver.count(8)?, 12);
/// # Ok::<(), nqueens_toolkit::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver<O = Unobserved> {
    pub(crate) options: Options,
    pub(crate) listener: Listener,
    pub(crate) observer: O,
}

impl Solver {
    /// The default algorithm for each task, seed 0, and no limit on time.
    pub fn new() -> Self {
        Self::default()
    }
}

impl From<Options> for Solver {
    fn from(options: Options) -> Self {
        Self { options, ..Self::default() }
    }
}

impl<O> Solver<O> {
    /// Who hears of what happens on the way, such as a damaged line in a ledger. It may be called on any thread.
    pub fn on_notice(self, listener: impl Fn(&Notice) + Send + Sync + 'static) -> Self {
        Self { listener: Listener(Some(Arc::new(listener))), ..self }
    }

    /// Who follows the progress, sees the steps, or stops the work. Threads share it, so pass a reference or
    /// an `Arc`. It may be asked whether to stop every few nanoseconds.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use std::sync::atomic::{AtomicBool, Ordering};
    ///
    /// let stop = Arc::new(AtomicBool::new(false));
    /// let solutions = nqueens_toolkit::Solver::new().observer(Arc::clone(&stop)).solutions(40)?;
    /// let search = std::thread::spawn(move || solutions.last());
    /// stop.store(true, Ordering::Relaxed);
    /// assert!(search.join().unwrap().unwrap().is_err());
    /// # Ok::<(), nqueens_toolkit::Error>(())
    /// ```
    pub fn observer<P: Observer + Clone + Send + Sync>(self, observer: P) -> Solver<P> {
        Solver { options: self.options, listener: self.listener, observer }
    }

    /// Starts the clock of one call.
    pub(crate) fn watcher(&self) -> Watcher<O>
    where
        O: Clone,
    {
        Watcher::new(self.observer.clone(), self.options.timeout.map(Deadline::after))
    }
}

type OnNotice = dyn Fn(&Notice) + Send + Sync;

#[derive(Clone, Default)]
pub(crate) struct Listener(Option<Arc<OnNotice>>);

impl Listener {
    pub(crate) fn note(&self, message: Message) {
        self.0.as_ref().inspect(|listener| listener(&Notice::Note(message)));
    }

    pub(crate) fn warn(&self, message: Message) {
        self.0.as_ref().inspect(|listener| listener(&Notice::Warning(message)));
    }
}

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listener").finish_non_exhaustive()
    }
}

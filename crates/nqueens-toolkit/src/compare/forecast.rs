//! How long a search would take: the time of a smaller size that did run, scaled by the growth of the work.

use nqueens_board::{Observer, Size, Unfinished, Unobserved};

use super::runner::Runner;
use crate::entry::Cost;

/// Every algorithm ends at once up to this size.
const TRIVIAL: Size = Size::new(4);
/// A run of this many seconds is long enough to scale from.
const TELLING: f64 = 0.05;
/// The most seconds to spend on a size that nobody asked for.
const AFFORDABLE: f64 = 0.5;

/// What is known of one algorithm.
#[derive(Clone, Debug, Default)]
pub(super) struct Forecast {
    /// The largest size that has run, and its seconds.
    known: Option<(Size, f64)>,
}

impl Forecast {
    pub(super) fn learn(&mut self, size: Size, seconds: f64) {
        self.known = Some((size, seconds));
    }

    /// Whether the last size that ran took this many seconds.
    pub(super) fn has_taken(&self, seconds: f64) -> bool {
        self.known.is_some_and(|(_, taken)| taken >= seconds)
    }

    /// `None` for a search that is sure to be quick. It may time smaller sizes first.
    pub(super) fn seconds<O: Observer + Sync>(
        &mut self,
        runner: &Runner<'_, O>,
        size: Size,
    ) -> Result<Option<f64>, Unfinished> {
        let ln_work: &dyn Fn(Size) -> f64 = match runner.algorithm.traits().cost {
            _ if size <= TRIVIAL => return Ok(None),
            Cost::Unknown => return Ok(None),
            Cost::Sampled(sample) => return sample(size, &runner.observer(Unobserved, None)),
            Cost::Space(rung) => &move |size| rung.ln_candidates(size),
            Cost::Growth(ln_work) => &{ ln_work },
        };
        loop {
            let mut next = TRIVIAL;
            if let Some((known, seconds)) = self.known {
                let (here, beyond) = (ln_work(known), Size::new(known.get() + 1));
                let scaled = |size| (seconds.ln() + ln_work(size) - here).exp();
                if beyond >= size || seconds >= TELLING || scaled(beyond) > AFFORDABLE {
                    return Ok(Some(scaled(size)));
                }
                next = beyond;
            }
            self.learn(next, runner.time_all(next)?.seconds);
        }
    }
}

//! The closed-form solution.

use crate::{Board, Observer, Outcome, Size, Unfinished, Unobserved};

/// Rows between two questions to the observer.
const BATCH: u32 = 1 << 20;

/// A solution with no search, in O(n), for every size but 2 and 3.
///
/// This is the construction of Hoffman, Loessi and Moore (1969): two staircases of knight's moves for an
/// even n, and one more queen in the corner for an odd n. It is undecided only when memory is short.
///
/// ```
/// use nqueens_board::{Outcome, Size, construct};
///
/// assert_eq!(construct(Size::new(4)).solution().unwrap().columns(), [1, 3, 0, 2]);
/// assert_eq!(construct(Size::new(3)), Outcome::Impossible);
/// ```
pub fn construct(size: Size) -> Outcome {
    ClosedForm::new().solve(size)
}

/// [`construct`] with options. A board of gigabytes takes seconds to fill, so it can be watched and stopped.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct ClosedForm<O = Unobserved> {
    observer: O,
}

impl ClosedForm {
    /// With no observer.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<O: Observer> ClosedForm<O> {
    /// Sets the observer, which gets progress.
    pub fn observer<P: Observer>(self, observer: P) -> ClosedForm<P> {
        ClosedForm { observer }
    }

    /// The solution of that size. Only n = 2 and 3 are impossible.
    pub fn solve(&self, size: Size) -> Outcome {
        staircases(size, &self.observer)
    }
}

fn staircases(size: Size, observer: &impl Observer) -> Outcome {
    if matches!(size.get(), 2 | 3) {
        return Outcome::Impossible;
    }
    let mut columns: Vec<u32> = Vec::new();
    if columns.try_reserve_exact(size.as_usize()).is_err() {
        return Outcome::Undecided(Unfinished::OutOfMemory { bytes: 4 * u64::from(size.get()) });
    }
    let even = size.get() & !1;
    let half = even / 2;
    // Where the plain staircases would share a diagonal, these start mid-row, and are each other's half turn.
    let stair = |row: u32| ((2 * u64::from(row) + u64::from(half) - 1) % u64::from(even)) as u32;
    for first in (0..even).step_by(BATCH as usize) {
        if observer.should_stop() {
            return Outcome::Undecided(Unfinished::Stopped);
        }
        observer.progress(f64::from(first) / f64::from(even));
        let end = even.min(first.saturating_add(BATCH));
        let (upper, lower) = (first..end.min(half), first.max(half)..end);
        if even % 6 == 2 {
            columns.extend(upper.map(stair));
            columns.extend(lower.map(|row| even - 1 - stair(even - 1 - row)));
        } else {
            columns.extend(upper.map(|row| 2 * row + 1));
            columns.extend(lower.map(|row| 2 * (row - half)));
        }
    }
    // Neither form uses the main diagonal, so the corner is free.
    columns.extend((even < size.get()).then_some(even));
    Outcome::Solved(Board::from_valid_columns(columns))
}

//! A box of cells.

use std::ops::Range;

/// The cells whose four ranks lie in these ranges: ranks of sets in plan 1, and of bracelets in plans 2 and 3.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    pub(crate) a: Range<usize>,
    pub(crate) b: Range<usize>,
    pub(crate) c: Range<usize>,
    pub(crate) d: Range<usize>,
}

impl Tile {
    pub(crate) fn ranges(&self) -> [Range<usize>; 4] {
        [&self.a, &self.b, &self.c, &self.d].map(Range::clone)
    }

    fn combine(&self, other: &Self, combine: impl Fn(&Range<usize>, &Range<usize>) -> Range<usize>) -> Self {
        let [a, b, c, d] = [0, 1, 2, 3].map(|at| combine(&self.ranges()[at], &other.ranges()[at]));
        Self { a, b, c, d }
    }

    /// The least box that holds both.
    pub(crate) fn hull(&self, other: &Self) -> Self {
        self.combine(other, |one, other| one.start.min(other.start)..one.end.max(other.end))
    }

    /// What both hold, if anything.
    pub(crate) fn common(&self, other: &Self) -> Option<Self> {
        let common = self.combine(other, |one, other| one.start.max(other.start)..one.end.min(other.end));
        common.ranges().iter().all(|range| !range.is_empty()).then_some(common)
    }

    /// Boxes that are nearly alike, and no longer than these.
    pub(crate) fn cut(&self, lengths: [usize; 4]) -> impl Iterator<Item = Self> + use<> {
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|at| pieces(&self.ranges()[at], self.ranges()[at].len().div_ceil(lengths[at])));
        let rows = a.flat_map(move |a| c.clone().map(move |c| (a.clone(), c)));
        let columns = d.flat_map(move |d| b.clone().map(move |b| (b, d.clone())));
        rows.flat_map(move |(a, c)| {
            columns.clone().map(move |(b, d)| Self { a: a.clone(), b, c: c.clone(), d })
        })
    }

    /// The cells with one c.
    pub(crate) fn sheet(&self, c: usize) -> Self {
        Self { c: c..c + 1, ..self.clone() }
    }

    /// Two tiles with half the sets of columns each. There is more than one b or d.
    pub(crate) fn narrower(&self) -> [Self; 2] {
        if self.b.len() > self.d.len() {
            halves(&self.b, 1).map(|b| Self { b, ..self.clone() })
        } else {
            halves(&self.d, 1).map(|d| Self { d, ..self.clone() })
        }
    }
}

/// The part of a range below an end.
pub(crate) fn below(range: &Range<usize>, end: usize) -> Range<usize> {
    range.start..range.end.min(end).max(range.start)
}

/// A range cut in two, at a multiple of `step` from its start.
pub(crate) fn halves(range: &Range<usize>, step: usize) -> [Range<usize>; 2] {
    let middle = range.start + range.len() / step / 2 * step;
    [range.start..middle, middle..range.end]
}

/// A range cut into some pieces of nearly equal length.
pub(super) fn pieces(
    range: &Range<usize>,
    count: usize,
) -> impl Iterator<Item = Range<usize>> + Clone + use<> {
    let (start, length) = (range.start, range.len());
    (0..count).map(move |at| start + length * at / count..start + length * (at + 1) / count)
}

//! A box of cells.

use std::ops::Range;

/// The cells whose four ranks lie in these ranges: ranks of sets in plan 1, and of bracelets in plan 2.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    pub(crate) a: Range<usize>,
    pub(crate) b: Range<usize>,
    pub(crate) c: Range<usize>,
    pub(crate) d: Range<usize>,
}

impl Tile {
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
pub(crate) fn pieces(
    range: &Range<usize>,
    count: usize,
) -> impl Iterator<Item = Range<usize>> + Clone + use<> {
    let (start, length) = (range.start, range.len());
    (0..count).map(move |at| start + length * at / count..start + length * (at + 1) / count)
}

//! A box of cells.

use std::ops::Range;

use crate::band::Band;
use crate::color::Side;
use crate::geometry::{Family, Quarter, least_spread};

/// The cells whose four ranks lie in these ranges. Those that the band does not visit weigh nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    /// Both ends are multiples of the band's step.
    pub(crate) a: Range<usize>,
    pub(crate) b: Range<usize>,
    pub(crate) c: Range<usize>,
    pub(crate) d: Range<usize>,
}

/// The part of a range below an end.
pub(crate) fn below(range: &Range<usize>, end: usize) -> Range<usize> {
    range.start..range.end.min(end).max(range.start)
}

impl Tile {
    pub(crate) fn row_sets(&self, band: &Band) -> impl Iterator<Item = usize> + use<> {
        self.a.clone().step_by(band.step())
    }

    /// The cells with one c.
    pub(crate) fn sheet(&self, c: usize) -> Self {
        Self { c: c..c + 1, ..self.clone() }
    }

    /// The number of visited cells.
    pub(crate) fn cells(&self, band: &Band) -> u64 {
        let other = |range: &Range<usize>, a: usize| below(range, band.other_end(a)).len() as u64;
        self.row_sets(band)
            .map(|a| below(&self.b, band.lead_end(a)).len() as u64 * other(&self.c, a) * other(&self.d, a))
            .sum()
    }

    /// Whether the lines are so central that one of the colors has too few diagonals, in every cell.
    pub(crate) fn is_barren(&self, band: &Band) -> bool {
        let (n, mut white, mut black) = (band.n, 0, 0);
        let (lead, other) = ((Family::Lead, &band.lead), (Family::Other, &band.other));
        for ((family, sets), ranks) in [(lead, &self.a), (lead, &self.b), (other, &self.c), (other, &self.d)]
        {
            let spreads = sets[ranks.clone()].iter().map(|&set| family.spread(n, set));
            let (least, most) =
                spreads.fold((usize::MAX, 0), |(least, most), one| (one.min(least), one.max(most)));
            white += most;
            black += family.spread(n, family.all(n)).saturating_sub(least);
        }
        white < least_spread(band.white_queens()) || black < least_spread(n - band.white_queens())
    }

    /// Two tiles with fewer probes each. The tile has more than one a, b or d.
    pub(crate) fn halves(&self, band: &Band) -> [Self; 2] {
        if self.a.len() > band.step() {
            cut(&self.a, band.step()).map(|a| Self { a, ..self.clone() })
        } else {
            self.narrower()
        }
    }

    /// The same when c's quarters are the probes.
    pub(crate) fn exchanged_halves(&self) -> [Self; 2] {
        if self.c.len() > 1 { cut(&self.c, 1).map(|c| Self { c, ..self.clone() }) } else { self.narrower() }
    }

    fn narrower(&self) -> [Self; 2] {
        if self.b.len() > self.d.len() {
            cut(&self.b, 1).map(|b| Self { b, ..self.clone() })
        } else {
            cut(&self.d, 1).map(|d| Self { d, ..self.clone() })
        }
    }
}

fn cut(range: &Range<usize>, step: usize) -> [Range<usize>; 2] {
    let middle = range.start + range.len() / step / 2 * step;
    [range.start..middle, middle..range.end]
}

/// The four quarters of a band, named by the sets of their rows and columns. White is `ab` and `cd`.
pub(crate) struct Sides<'a> {
    pub(crate) ab: Side<'a>,
    pub(crate) cd: Side<'a>,
    pub(crate) ad: Side<'a>,
    pub(crate) cb: Side<'a>,
}

impl<'a> Sides<'a> {
    pub(crate) fn of(band: &'a Band) -> Self {
        use Family::{Lead, Other};
        let sets = |family: Family| if family == Lead { &band.lead[..] } else { &band.other[..] };
        let side = |rows: Family, columns: Family| Side {
            quarter: Quarter { n: band.n, rows, columns },
            rows: sets(rows),
            columns: sets(columns),
        };
        Self { ab: side(Lead, Lead), cd: side(Other, Other), ad: side(Lead, Other), cb: side(Other, Lead) }
    }
}

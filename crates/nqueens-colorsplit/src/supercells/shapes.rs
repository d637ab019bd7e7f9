//! The shapes that the rows of a piece take, or its columns, and which of white's go with which of black's.
//!
//! One color has two sets of lines in each direction: one for the quarter of the probes, and one for that of the
//! lanes. Its count stays the same when both slide, or when both are reflected. So a *shape* is such a pair,
//! reflected one agreed way and slid to line 0. Either the probes' set starts there or the lanes' does, and that
//! divides the shapes into two *parts*. Within a part, every set of the probes goes with every set of the lanes.

use std::cmp::Ordering;
use std::ops::Range;

use super::join::Join;
use crate::Stop;
use crate::geometry::{Family, Lines, Set};
use crate::plan::{Bracelet, BraceletBand, Tile};

/// The sets that one quarter has in one part, bracelet by bracelet.
#[derive(Debug)]
pub(super) struct Sets {
    pub(super) lines: Vec<Lines>,
    /// The bracelet of each.
    owners: Vec<usize>,
    /// By set: 0, or 1 + its place in `lines`.
    places: Vec<u32>,
}

impl Sets {
    fn new(n: usize) -> Self {
        Self { lines: Vec::new(), owners: Vec::new(), places: vec![0; 1 << n.div_ceil(2)] }
    }

    #[inline]
    fn add(&mut self, lines: Lines, owner: usize) {
        if std::mem::replace(&mut self.places[usize::from(lines.set)], 1) == 0 {
            self.lines.push(lines);
            self.owners.push(owner);
        }
    }

    fn number(&mut self) {
        let mut all: Vec<(usize, Lines)> = self.owners.drain(..).zip(self.lines.drain(..)).collect();
        all.sort_unstable();
        (self.owners, self.lines) = all.into_iter().unzip();
        (1..).zip(&self.lines).for_each(|(place, lines)| self.places[usize::from(lines.set)] = place);
    }

    #[inline]
    pub(super) fn place(&self, lines: Lines) -> Option<usize> {
        (self.places[usize::from(lines.set)] as usize).checked_sub(1)
    }

    /// The places of the sets of some bracelets.
    pub(super) fn of(&self, owners: Range<usize>) -> Range<usize> {
        let start = |owner: usize| self.owners.partition_point(|&other| other < owner);
        start(owners.start)..start(owners.end)
    }
}

/// The shapes in which the same one of the two sets starts at line 0.
#[derive(Debug)]
pub(super) struct Part {
    pub(super) probes: Sets,
    pub(super) lanes: Sets,
}

/// A shape, as its part and the places of its two sets there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub(super) part: usize,
    pub(super) probe: usize,
    pub(super) lane: usize,
}

/// The rows of a piece, or its columns. Bracelets are named by their places in the band.
#[derive(Debug)]
pub(super) struct Direction<'a> {
    band: &'a BraceletBand,
    is_rows: bool,
    /// White's and black's.
    pub(super) parts: [[Part; 2]; 2],
}

impl<'a> Direction<'a> {
    fn new(
        band: &'a BraceletBand,
        is_rows: bool,
        lead: impl Iterator<Item = usize>,
        other: &Range<usize>,
        stop: Stop<'_>,
    ) -> Option<Self> {
        let n = band.band.n;
        let mut parts =
            [(); 2].map(|()| [(); 2].map(|()| Part { probes: Sets::new(n), lanes: Sets::new(n) }));
        for i in lead {
            for j in other.clone() {
                let owners = [[i, j], if is_rows { [j, i] } else { [i, j] }];
                each_layout(n, is_rows, [&band.lead[i], &band.other[j]], |_, shapes| {
                    for ((parts, [probe, lane]), owners) in parts.iter_mut().zip(shapes).zip(owners) {
                        parts[probe.parity].probes.add(probe, owners[0]);
                        parts[probe.parity].lanes.add(lane, owners[1]);
                    }
                });
            }
            if stop() {
                return None;
            }
        }
        parts
            .iter_mut()
            .flatten()
            .flat_map(|part| [&mut part.probes, &mut part.lanes])
            .for_each(Sets::number);
        Some(Self { band, is_rows, parts })
    }

    /// White's shape and black's, for each layout of two bracelets: first those of weight 1, then those of weight 2.
    pub(super) fn layouts<T>(
        &self,
        lead: usize,
        other: usize,
        name: impl Fn([Shape; 2]) -> T,
    ) -> [Vec<T>; 2] {
        let (bracelets, mut all) =
            ([&self.band.lead[lead], &self.band.other[other]], [Vec::new(), Vec::new()]);
        each_layout(self.band.band.n, self.is_rows, bracelets, |weight, shapes| {
            let number =
                |color: usize| self.find(color, shapes[color]).expect("it is a layout of this piece");
            all[weight - 1].push(name([number(0), number(1)]));
        });
        all
    }

    #[inline]
    pub(super) fn find(&self, color: usize, [probe, lane]: [Lines; 2]) -> Option<Shape> {
        let Part { probes, lanes } = &self.parts[color][probe.parity];
        Some(Shape { part: probe.parity, probe: probes.place(probe)?, lane: lanes.place(lane)? })
    }
}

/// Gives the weight of each layout of two bracelets, and its shapes for white and for black.
#[inline]
fn each_layout(
    n: usize,
    is_rows: bool,
    [leads, others]: [&Bracelet; 2],
    mut take: impl FnMut(usize, [[Lines; 2]; 2]),
) {
    for other in others.iter().map(|&set| Family::Other.lines(n, set)) {
        for lead in leads.iter().map(|&set| Family::Lead.lines(n, set)) {
            // On an odd board a layout's reflection is a layout too, and one stands for both.
            let weight =
                match (n % 2 == 1).then(|| [lead, other].cmp(&[lead.reflected(n), other.reflected(n)])) {
                    Some(Ordering::Less) => 2,
                    Some(Ordering::Greater) => continue,
                    _ => 1,
                };
            // White's probes have a, and black's have ~c, so that b is with the probes in both. Reflecting by a set
            // halves the number of its kind. The rows do that to the probes, and the columns to the lanes.
            let black = if is_rows { [other.rest(n), lead.rest(n)] } else { [lead.rest(n), other.rest(n)] };
            let by = usize::from(!is_rows);
            take(weight, [shape(n, [lead, other], by), shape(n, black, by)]);
        }
    }
}

/// The shape of a pair. It is reflected so that the set at `by`, slid to line 0, is no greater than its image.
#[inline(always)]
pub(super) fn shape(n: usize, pair: [Lines; 2], by: usize) -> [Lines; 2] {
    let slid = |set: Set| u32::from(set) >> set.trailing_zeros();
    let flip = slid(pair[by].set) > slid(pair[by].set.reverse_bits());
    let pair = if flip { [pair[0].reflected(n), pair[1].reflected(n)] } else { pair };
    let first = |lines: Lines| 2 * lines.set.trailing_zeros() as usize + lines.parity;
    let slide = first(pair[0]).min(first(pair[1]));
    let moved = |lines: Lines| {
        let first = first(lines) - slide;
        Lines { parity: first % 2, set: (slid(lines.set) << (first / 2)) as Set }
    };
    [moved(pair[0]), moved(pair[1])]
}

/// The shapes of a piece.
#[derive(Debug)]
pub(super) struct Shapes<'a> {
    pub(super) rows: Direction<'a>,
    pub(super) columns: Direction<'a>,
}

impl<'a> Shapes<'a> {
    /// `None` if it was stopped.
    pub(super) fn new(band: &'a BraceletBand, piece: &Tile, stop: Stop<'_>) -> Option<Self> {
        Some(Self {
            rows: Direction::new(band, true, band.firsts(&piece.a), &piece.c, stop)?,
            columns: Direction::new(band, false, piece.b.clone(), &piece.d, stop)?,
        })
    }

    /// A color's four joins: by the part of the rows, and then by that of the columns.
    pub(super) fn joins(&self, color: usize) -> [Join<'_>; 4] {
        let (rows, columns) = (&self.rows.parts[color], &self.columns.parts[color]);
        [0, 1, 2, 3].map(|at| Join::new(&rows[at / 2], &columns[at % 2]))
    }

    /// The number of a color's counts.
    pub(super) fn counts(&self, color: usize) -> usize {
        self.joins(color).iter().map(Join::len).sum()
    }
}

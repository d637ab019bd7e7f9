//! The shapes that the rows of a tile take, or its columns, and which of white's go with which of black's.
//!
//! One color has two sets of lines in each direction: one for the quarter of the probes, and one for that of the
//! lanes. Its count stays the same when both slide, or when both are reflected. So a *shape* is such a pair,
//! reflected one agreed way and slid to line 0. Either the probes' set starts there or the lanes' does, and that
//! divides the shapes into two *parts*. Within a part, every set of the probes goes with every set of the lanes.

use std::cmp::Ordering;
use std::ops::Range;

use crate::geometry::{Family, Lines, Set};
use crate::kernel::Pair;
use crate::plan::Bracelet;

/// The shapes in which the same one of the two sets starts at line 0.
#[derive(Debug, Default)]
pub(super) struct Part {
    pub(super) probes: Vec<Lines>,
    pub(super) lanes: Vec<Lines>,
    /// For each set of the lanes, the number of its shape with the first set of the probes. The rest follow it.
    pub(super) starts: Vec<usize>,
}

/// One color's shapes in one direction.
#[derive(Debug, Default)]
pub(super) struct Shapes {
    pub(super) parts: [Part; 2],
    /// For each bracelet of c or d, the numbers of the shapes that it has.
    pub(super) runs: Vec<Range<usize>>,
}

/// Layouts of one weight, each as white's shape and black's. They are numbered from the start of their run.
#[derive(Debug)]
pub(super) struct Layouts {
    pub(super) weight: u32,
    pub(super) pairs: Vec<Pair>,
}

/// The rows of a tile, or its columns.
#[derive(Debug)]
pub(super) struct Direction {
    /// White's and black's.
    pub(super) shapes: [Shapes; 2],
    /// By run.
    pub(super) layouts: Vec<Vec<Layouts>>,
}

impl Shapes {
    pub(super) fn len(&self) -> usize {
        self.runs.last().map_or(0, |run| run.end)
    }
}

impl Direction {
    /// White's probes have a, and black's have ~c, so that b is with the probes in both.
    pub(super) fn of_rows(n: usize, a: &Bracelet, c: &Bracelet) -> Self {
        let shapes = |[a, c]: [Lines; 2]| [shape(n, [a, c], 0), shape(n, [c.rest(n), a.rest(n)], 0)];
        Self::new(n, std::slice::from_ref(a), std::slice::from_ref(c), shapes, |_, _| 1)
    }

    /// Reflecting by a set halves the number of its kind. The rows do that to the probes, and these to the lanes.
    pub(super) fn of_columns(
        n: usize,
        b: &[Bracelet],
        d: &[Bracelet],
        weight: impl Fn(usize, usize) -> u32,
    ) -> Self {
        let shapes = |[b, d]: [Lines; 2]| [shape(n, [b, d], 1), shape(n, [b.rest(n), d.rest(n)], 1)];
        Self::new(n, b, d, shapes, weight)
    }

    fn new(
        n: usize,
        lead: &[Bracelet],
        other: &[Bracelet],
        shapes: impl Fn([Lines; 2]) -> [[Lines; 2]; 2],
        weight: impl Fn(usize, usize) -> u32,
    ) -> Self {
        let mut numberings = [(); 2].map(|()| Numbering::new(n));
        let on_board = |family: Family, sets: &Bracelet| -> Vec<[Lines; 2]> {
            sets.iter().map(|&set| family.lines(n, set)).map(|lines| [lines, lines.reflected(n)]).collect()
        };
        let lead: Vec<_> = lead.iter().map(|sets| on_board(Family::Lead, sets)).collect();
        let mut layouts: Vec<Vec<Layouts>> = Vec::new();
        for (j, others) in other.iter().map(|sets| on_board(Family::Other, sets)).enumerate() {
            let mut run: Vec<Layouts> = Vec::new();
            numberings.iter_mut().for_each(|numbering| numbering.runs.push(Vec::new()));
            for (i, leads) in lead.iter().enumerate() {
                let weight = weight(i, j);
                for (lead, other) in
                    others.iter().flat_map(|other| leads.iter().map(move |lead| (lead, other)))
                {
                    // On an odd board a layout's reflection is a layout too, and one stands for both.
                    let (layout, image) = ([lead[0], other[0]], [lead[1], other[1]]);
                    let weight = match layout.cmp(&image) {
                        Ordering::Less if n % 2 == 1 => 2 * weight,
                        Ordering::Greater if n % 2 == 1 => continue,
                        _ => weight,
                    };
                    let at = run.iter().position(|layouts| layouts.weight == weight).unwrap_or_else(|| {
                        run.push(Layouts { weight, pairs: Vec::new() });
                        run.len() - 1
                    });
                    let [white, black] = shapes(layout);
                    run[at].pairs.push([numberings[0].name(white), numberings[1].name(black)]);
                }
            }
            layouts.push(run);
        }
        let shapes = [0, 1].map(|color| numberings[color].finish(&mut layouts, color));
        Self { shapes, layouts }
    }
}

/// The shape of a pair. It is reflected so that the set at `by`, slid to line 0, is no greater than its image.
#[inline]
pub(super) fn shape(n: usize, pair: [Lines; 2], by: usize) -> [Lines; 2] {
    let slid = |set: Set| u32::from(set) >> set.trailing_zeros();
    let flip = slid(pair[by].set) > slid(pair[by].set.reverse_bits());
    let pair = if flip { pair.map(|lines| lines.reflected(n)) } else { pair };
    let first = |lines: Lines| 2 * lines.set.trailing_zeros() as usize + lines.parity;
    let slide = first(pair[0]).min(first(pair[1]));
    pair.map(|lines| {
        let first = first(lines) - slide;
        Lines { parity: first % 2, set: (slid(lines.set) << (first / 2)) as Set }
    })
}

/// Finds one color's shapes. Until all are known, a shape is named by its lanes' set in the high byte, and by its
/// probes' set below that.
struct Numbering {
    parts: [Part; 2],
    /// For each part and set, 0 or 1 + its name.
    probes: [Vec<u32>; 2],
    lanes: [Vec<u8>; 2],
    /// For each run, the part of each of its lanes' sets. It has at most 64: a bracelet, in each part.
    runs: Vec<Vec<usize>>,
}

impl Numbering {
    fn new(n: usize) -> Self {
        let sets = 1 << n.div_ceil(2);
        let (probes, lanes) = ([vec![0; sets], vec![0; sets]], [vec![0; sets], vec![0; sets]]);
        Self { parts: Default::default(), probes, lanes, runs: Vec::new() }
    }

    #[inline]
    fn name(&mut self, [probe, lane]: [Lines; 2]) -> u32 {
        let (part, run) = (probe.parity, self.runs.len() - 1);
        let probe_name = &mut self.probes[part][usize::from(probe.set)];
        if *probe_name == 0 {
            self.parts[part].probes.push(probe);
            *probe_name = self.parts[part].probes.len() as u32;
        }
        let lane_name = &mut self.lanes[part][usize::from(lane.set)];
        if *lane_name == 0 {
            self.parts[part].lanes.push(lane);
            self.runs[run].push(part);
            *lane_name = self.runs[run].len() as u8;
        }
        u32::from(*lane_name - 1) << 24 | (*probe_name - 1)
    }

    /// Numbers the shapes, and puts the numbers in place of this color's names.
    fn finish(&mut self, layouts: &mut [Vec<Layouts>], color: usize) -> Shapes {
        let mut shapes = Shapes { parts: std::mem::take(&mut self.parts), runs: Vec::new() };
        for (parts, layouts) in self.runs.iter().zip(layouts) {
            let (first, mut length, mut starts) = (shapes.len(), 0, [0u32; 256]);
            for (start, &part) in starts.iter_mut().zip(parts) {
                shapes.parts[part].starts.push(first + length);
                (*start, length) = (length as u32, length + shapes.parts[part].probes.len());
            }
            shapes.runs.push(first..first + length);
            for pair in layouts.iter_mut().flat_map(|layouts| &mut layouts.pairs) {
                pair[color] = starts[(pair[color] >> 24) as usize] + (pair[color] & 0xff_ffff);
            }
        }
        shapes
    }
}

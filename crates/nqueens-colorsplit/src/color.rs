//! One color's counts for a tile: a fixed set of probes, joined with one row set after another.

use std::ops::Range;

use crate::Stop;
use crate::counts::Counts;
use crate::geometry::{Quarter, Set};
use crate::groups::Groups;
use crate::kernel::{ABREAST, Backend, Joiner, LANES};
use crate::outlook::Outlook;
use crate::probes::{MAX_ROWS, Placed, Probes, Scratch};

/// The most probes of one color, and of both. One takes about 20 bytes, and 16 more while it is compiled.
/// More probes make a deeper tree, so this limit sets the speed from n = 24 on.
const MAX_PROBES: usize = 3_200_000;
const MAX_PROBES_OF_BOTH: usize = 3_900_000;
/// From this size a tile can reach those limits, and memory is handled with care.
pub(crate) const LARGE: usize = 23;
/// No further slab joins in once the lanes hold this many placements. A slab is cut short at twice as many,
/// unless it is the first.
const MAX_ABREAST: usize = 1 << 17;
/// The first slab is cut short at this many placements.
const MAX_FIRST_SLAB: usize = 1 << 20;

/// Where one quarter's queens of one color stand, given where the white ones do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Side<'a> {
    pub(crate) quarter: Quarter,
    /// The white rows and columns, by rank.
    pub(crate) rows: &'a [Set],
    pub(crate) columns: &'a [Set],
}

impl Side<'_> {
    pub(crate) fn group<'g>(&self, groups: &'g mut Groups, row: usize, column: usize) -> &'g [u64] {
        let Quarter { n, rows, columns } = self.quarter;
        // Black has rows and columns of different families, and takes the lines that white leaves.
        let flip = if rows == columns { (0, 0) } else { (rows.all(n), columns.all(n)) };
        groups.get(self.quarter, self.rows[row] ^ flip.0, self.columns[column] ^ flip.1)
    }

    /// Some placements of a few groups, and the mean size of those groups.
    fn sample(&self, groups: &mut Groups, columns: &Range<usize>) -> (Vec<u64>, f32) {
        let (mut sample, mut placements, mut sampled): (Vec<u64>, usize, usize) = Default::default();
        for sixteenth in [8, 3, 13, 6, 10, 1, 15, 5, 11, 2, 14, 7] {
            let column = columns.start + columns.len() * (sixteenth * 7 % 16) / 16;
            let group = self.group(groups, self.rows.len() * sixteenth / 16, column);
            sample.extend(group.iter().step_by(1 + group.len() / 128));
            (placements, sampled) = (placements + group.len(), sampled + 1);
            if placements > 10_000 && sampled >= 3 {
                break;
            }
        }
        (sample, placements as f32 / sampled as f32)
    }
}

/// The memory that both colors use in turn.
#[derive(Debug, Default)]
pub(crate) struct Bench {
    pub(crate) backend: Backend,
    groups: Groups,
    placed: Vec<Placed>,
    scratch: Scratch,
    joiner: Joiner,
}

impl Bench {
    /// Gives back all memory.
    pub(crate) fn clear(&mut self) {
        *self = Self { backend: self.backend, ..Self::default() };
    }
}

/// Why a color was not prepared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// The tile must be cut.
    TooManyProbes,
    Stopped,
}

/// A table of counts with three indices: a row set of the probes, a column set of the probes, and a column set
/// of the lanes. Each counts from the start of the tile.
#[derive(Debug, Default)]
pub(crate) struct Color {
    probes: Probes,
    /// The rows of counts for each row set: its column sets, rounded up to whole blocks of 32.
    pub(crate) width: usize,
    height: usize,
    /// One for each 32 lanes.
    pub(crate) slabs: Vec<Counts>,
}

impl Color {
    /// Lists and compiles the probes: for each row set given, the groups of its column sets. Those all start
    /// at one rank. `lanes` and `lane_columns` say what they will be joined with. `beside` is the
    /// number of the other color's probes. Returns the number of its own.
    pub(crate) fn prepare(
        &mut self,
        bench: &mut Bench,
        side: Side<'_>,
        sets: &[(usize, Range<usize>)],
        (lanes, lane_columns): (Side<'_>, &Range<usize>),
        beside: usize,
        stop: Stop<'_>,
    ) -> Result<usize, Refusal> {
        self.width = sets.iter().map(|(_, columns)| columns.len()).max().unwrap_or(0).next_multiple_of(LANES);
        self.height = sets.len() * self.width;
        if self.height > MAX_ROWS {
            return Err(Refusal::TooManyProbes);
        }
        let room = MAX_PROBES.min(MAX_PROBES_OF_BOTH.saturating_sub(beside));
        bench.placed.clear();
        // Growing would leave outgrown copies behind. What is never written takes no memory.
        bench.placed.reserve(if side.quarter.n >= LARGE { room } else { 0 });
        for (index, (rows, columns)) in sets.iter().enumerate() {
            for (row, column) in (index * self.width..).zip(columns.clone()) {
                let group = side.group(&mut bench.groups, *rows, column);
                if stop() {
                    return Err(Refusal::Stopped);
                }
                // The first group is always taken, so that cutting a tile comes to an end.
                if row > 0 && bench.placed.len() + group.len() > room {
                    return Err(Refusal::TooManyProbes);
                }
                bench.placed.extend(group.iter().map(|&diagonals| Placed { diagonals, row: row as u16 }));
            }
        }
        let (sample, group) = lanes.sample(&mut bench.groups, lane_columns);
        let outlook = Outlook::new(&bench.placed, &sample, group);
        self.probes.compile(&mut bench.placed, &outlook, &mut bench.scratch, bench.backend);
        Ok(bench.placed.len())
    }

    /// Fills the table against the groups of one row set. `first_set` says, for the first column set of a
    /// slab, how many of the probes' row sets can be left at 0. `None` if it was stopped.
    pub(crate) fn fill(
        &mut self,
        bench: &mut Bench,
        (lanes, rows, columns): (Side<'_>, usize, Range<usize>),
        first_set: impl Fn(usize) -> usize,
        stop: Stop<'_>,
    ) -> Option<()> {
        self.slabs.resize_with(columns.len().div_ceil(LANES), Counts::default);
        for (counts, first) in self.slabs.iter_mut().zip(columns.clone().step_by(LANES)) {
            counts.reset(first_set(first) * self.width, self.height);
        }
        let mut lane = 0;
        while lane < columns.len() {
            let (first, slabs, mut held) = (lane / LANES, bench.joiner.slabs(), 0);
            slabs.iter_mut().for_each(|slab| slab.clear());
            let most = |lane: usize| match lane - first * LANES {
                ..LANES => MAX_FIRST_SLAB,
                _ if lane.is_multiple_of(LANES) => MAX_ABREAST,
                _ => 2 * MAX_ABREAST,
            };
            while lane < columns.len().min((first + ABREAST) * LANES) && held < most(lane) {
                let group = lanes.group(&mut bench.groups, rows, columns.start + lane);
                slabs[lane / LANES - first].set(lane % LANES, group);
                (lane, held) = (lane + 1, held + group.len());
                if stop() {
                    return None;
                }
            }
            bench.backend.join(
                &mut bench.joiner,
                &self.probes,
                &mut self.slabs[first..lane.div_ceil(LANES)],
                stop,
            )?;
        }
        Some(())
    }

    #[inline]
    pub(crate) fn get(&self, set: usize, column: usize, lane: usize) -> u64 {
        self.slabs[lane / LANES].get(set * self.width + column, lane % LANES)
    }
}

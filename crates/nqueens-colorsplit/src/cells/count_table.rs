//! Both colors' counts for a tile: a fixed set of probes, joined with one set of rows after another.

use super::tile_lines::TileLines;
use crate::Stop;
use crate::geometry::Lines;
use crate::groups::Side;
use crate::kernel::{Backend, Block, Counts, DIGIT_BITS, LANES, Tree, TreeBuilder};
use crate::scratch::Scratch;

/// The most rows of counts in a table.
const MAX_HEIGHT: usize = 1 << 14;
/// From this size a tile can reach the limit of probes, and memory is given back as soon as it can be.
const LARGE: usize = 23;

/// Why a tile was not prepared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// The tile must be cut.
    TooLarge,
    Stopped,
}

/// One color's counts with one c. They have three indices: a and b of the probes, and d of the lanes.
#[derive(Debug, Default)]
pub(crate) struct CountTable {
    tree: Tree,
    /// The columns of the lanes.
    d: Vec<Lines>,
    /// The rows of counts for each a: its b, rounded up to whole squares.
    width: usize,
    height: usize,
    /// One for each 64 lanes.
    slabs: Vec<Counts>,
}

/// White's table and black's, in which b and d have changed places.
#[derive(Debug)]
pub(crate) struct CountTables {
    /// The most probes of both together.
    room: usize,
    pub(crate) white: CountTable,
    pub(crate) black: CountTable,
}

impl CountTables {
    pub(crate) fn new(room: usize) -> Self {
        Self { room, white: CountTable::default(), black: CountTable::default() }
    }

    /// Makes the probes of a tile. For each a, `wanted` says how many of the first b and d have cells.
    pub(crate) fn prepare(
        &mut self,
        scratch: &mut Scratch,
        lines: &TileLines,
        wanted: impl Fn(usize) -> [usize; 2],
        stop: Stop<'_>,
    ) -> Result<(), Refusal> {
        let (n, room) = (scratch.grid.n, self.room);
        if n >= LARGE {
            *self = Self::new(room);
            *scratch = Scratch::new(scratch.grid, scratch.backend);
        }
        let used = self.white.prepare(scratch, lines, |a| wanted(a)[0], room, stop)?;
        self.black.prepare(scratch, &lines.black(n), |a| wanted(a)[1], room.saturating_sub(used), stop)?;
        if n >= LARGE {
            scratch.builder = TreeBuilder::default();
        }
        Ok(())
    }

    /// Fills both tables for the rows `c`. Given a first b and a first d, `skipped` says how many of the first a
    /// have no cell from there on. `None` if it was stopped.
    pub(crate) fn fill(
        &mut self,
        scratch: &mut Scratch,
        c: Lines,
        skipped: impl Fn(usize, usize) -> usize,
        stop: Stop<'_>,
    ) -> Option<()> {
        self.white.fill(scratch, c, |d| skipped(0, d), stop)?;
        self.black.fill(scratch, c.rest(scratch.grid.n), |b| skipped(b, 0), stop)
    }

    /// White times black, in one cell.
    #[inline]
    pub(crate) fn product(&self, a: usize, b: usize, d: usize) -> u128 {
        u128::from(self.white.get(a, b, d)) * u128::from(self.black.get(a, d, b))
    }

    /// The sum of the products of one a, with the b and d that were wanted for it.
    pub(crate) fn products(&self, backend: Backend, a: usize, [bs, ds]: [usize; 2]) -> u128 {
        let mut sum: u128 = 0;
        for (b, d) in (0..bs.div_ceil(LANES)).flat_map(|b| (0..ds.div_ceil(LANES)).map(move |d| (b, d))) {
            for (i, white) in self.white.squares(a, b, d) {
                for (j, black) in self.black.squares(a, d, b) {
                    sum += u128::from(backend.transposed_product(white, black)) << (DIGIT_BITS * (i + j));
                }
            }
        }
        sum
    }
}

impl CountTable {
    /// Returns the number of its probes.
    fn prepare(
        &mut self,
        scratch: &mut Scratch,
        lines: &TileLines,
        wanted: impl Fn(usize) -> usize,
        room: usize,
        stop: Stop<'_>,
    ) -> Result<usize, Refusal> {
        self.width = lines.b.len().next_multiple_of(LANES);
        self.height = lines.a.len() * self.width;
        if self.height > MAX_HEIGHT {
            return Err(Refusal::TooLarge);
        }
        let probes = &mut scratch.builder.probes;
        probes.clear();
        for (a, &rows) in lines.a.iter().enumerate() {
            for (row, &columns) in (a * self.width..).zip(&lines.b[..wanted(a)]) {
                let group = scratch.groups.get(rows, columns);
                if stop() {
                    return Err(Refusal::Stopped);
                }
                // The first group is always taken, so that cutting a tile comes to an end.
                if row > 0 && probes.len() + group.len() > room {
                    return Err(Refusal::TooLarge);
                }
                probes.add(row, group);
            }
        }
        let used = probes.len();
        self.d.clone_from(&lines.d);
        scratch.build(Side { rows: &lines.c, columns: &lines.d }, &mut self.tree);
        Ok(used)
    }

    fn fill(
        &mut self,
        scratch: &mut Scratch,
        c: Lines,
        skipped: impl Fn(usize) -> usize,
        stop: Stop<'_>,
    ) -> Option<()> {
        self.slabs.resize_with(self.d.len().div_ceil(LANES), Counts::default);
        for (slab, (counts, d)) in self.slabs.iter_mut().zip(self.d.chunks(LANES)).enumerate() {
            counts.reset(skipped(slab * LANES) * self.width, self.height);
            scratch.join(
                std::slice::from_ref(&self.tree),
                d.len(),
                |groups, lane, set| set(groups.get(c, d[lane])),
                counts,
                stop,
            )?;
        }
        Some(())
    }

    #[inline]
    pub(crate) fn get(&self, a: usize, b: usize, d: usize) -> u64 {
        self.slabs[d / LANES].get(a * self.width + b, d % LANES)
    }

    /// Each digit of the counts of one a, a run of 64 b and a slab, with its place.
    fn squares(&self, a: usize, run: usize, slab: usize) -> impl Iterator<Item = (usize, &[Block; LANES])> {
        self.slabs[slab].digits().map(move |digits| &digits[a * self.width..].as_chunks().0[run]).enumerate()
    }
}

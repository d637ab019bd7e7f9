//! Counting a tile of plan 1 or of a puzzle, one sheet after another.

use std::ops::Range;

use rand::{Rng, RngExt};

use nqueens_board::Instant;

use super::count_table::{CountTables, Refusal};
use super::layout::Layout;
use crate::Stop;
use crate::plan::{Band, Tile, halves};
use crate::scratch::Scratch;

/// It keeps the probes of its last tile, for a next one that differs only in c.
#[derive(Debug)]
pub(crate) struct SheetCounter {
    pub(crate) tables: CountTables,
    prepared: Option<(Band, [Range<usize>; 3])>,
}

impl SheetCounter {
    /// `room` is the most probes of both colors together.
    pub(crate) fn new(room: usize) -> Self {
        Self { tables: CountTables::new(room), prepared: None }
    }

    /// The weighted sum of a tile's cells, in thirds. `None` if it was stopped. `done` is told of the cells as
    /// they are counted.
    pub(crate) fn count(
        &mut self,
        scratch: &mut Scratch,
        sets: &dyn Layout,
        tile: &Tile,
        stop: Stop<'_>,
        done: &dyn Fn(f64),
    ) -> Option<u128> {
        if is_idle(sets, tile) {
            done(sets.cells(tile) as f64);
            return Some(0);
        }
        match self.prepare(scratch, sets, tile, stop) {
            Ok(()) => {
                let sheet = |c: usize| {
                    self.count_sheet(scratch, sets, tile, c, stop)
                        .inspect(|_| done(sets.cells(&tile.sheet(c)) as f64))
                };
                tile.c.clone().map(sheet).sum()
            }
            Err(Refusal::TooLarge) => {
                smaller(sets, tile).iter().map(|half| self.count(scratch, sets, half, stop, done)).sum()
            }
            Err(Refusal::Stopped) => None,
        }
    }

    /// An estimate of a tile's seconds, from counting one sheet of it.
    pub(crate) fn time(
        &mut self,
        scratch: &mut Scratch,
        sets: &dyn Layout,
        tile: &Tile,
        random: &mut impl Rng,
        stop: Stop<'_>,
    ) -> Option<f64> {
        // Probes serve the neighboring units too, unless the tile has to be cut.
        let neighbors = sets.sheets(tile).div_ceil(rayon::current_num_threads());
        let (mut tile, mut pieces, mut sheets) = (tile.clone(), 1.0, neighbors.max(tile.c.len()));
        let preparing = loop {
            if is_idle(sets, &tile) {
                return Some(0.0);
            }
            let started = Instant::now();
            self.prepared = None;
            match self.prepare(scratch, sets, &tile, stop) {
                Ok(()) => break started.elapsed().as_secs_f64(),
                Err(Refusal::Stopped) => return None,
                Err(Refusal::TooLarge) => (pieces, sheets) = (2.0 * pieces, tile.c.len()),
            }
            tile = smaller(sets, &tile)[random.random_range(0..2)].clone();
        };
        let started = Instant::now();
        self.count_sheet(scratch, sets, &tile, random.random_range(tile.c.clone()), stop)?;
        Some((started.elapsed().as_secs_f64() + preparing / sheets as f64) * pieces * tile.c.len() as f64)
    }

    /// Makes the probes of a tile, unless it has them.
    pub(crate) fn prepare(
        &mut self,
        scratch: &mut Scratch,
        sets: &dyn Layout,
        tile: &Tile,
        stop: Stop<'_>,
    ) -> Result<(), Refusal> {
        let key = Some((sets.band(), [tile.a.clone(), tile.b.clone(), tile.d.clone()]));
        if self.prepared != key {
            self.prepared = None;
            // The trees are shaped for every c that they may meet.
            let lines = sets.lines(&Tile { c: 0..sets.sheets(tile), ..tile.clone() });
            self.tables.prepare(scratch, &lines, |a| sets.visited(tile, a), stop)?;
            self.prepared = key;
        }
        Ok(())
    }

    /// The cells of a prepared tile that have this c.
    fn count_sheet(
        &mut self,
        scratch: &mut Scratch,
        sets: &dyn Layout,
        tile: &Tile,
        c: usize,
        stop: Stop<'_>,
    ) -> Option<u128> {
        if tile.c.len() > 1 && is_idle(sets, &tile.sheet(c)) {
            return Some(0);
        }
        let rows = sets.lines(&tile.sheet(c)).c[0];
        self.tables.fill(scratch, rows, |b, d| sets.skipped(tile, [b, c, d]), stop)?;
        Some(sets.weigh(&self.tables, scratch.backend, tile, c))
    }
}

/// Whether a tile counts 0 without any work.
fn is_idle(sets: &dyn Layout, tile: &Tile) -> bool {
    sets.cells(tile) == 0 || sets.lines(tile).is_barren(sets.band().n)
}

/// Two tiles with fewer probes each. The tile has more than one a, b or d.
fn smaller(sets: &dyn Layout, tile: &Tile) -> [Tile; 2] {
    if tile.a.len() > sets.step() {
        halves(&tile.a, sets.step()).map(|a| Tile { a, ..tile.clone() })
    } else {
        tile.narrower()
    }
}

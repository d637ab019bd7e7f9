//! Counting a tile of plan 1, one sheet after another.

use std::ops::Range;
use std::time::Instant;

use rand::{Rng, RngExt};

use super::count_table::{CountTables, Refusal};
use super::tile_lines::TileLines;
use crate::Stop;
use crate::geometry::{Family, Set};
use crate::plan::{Band, SetBand, THIRDS, Tile, below, halves};
use crate::scratch::Scratch;

/// It keeps the probes of its last tile, for a next one that differs only in c.
#[derive(Debug, Default)]
pub(crate) struct SheetCounter {
    pub(crate) tables: CountTables,
    prepared: Option<(Band, [Range<usize>; 3])>,
}

impl TileLines {
    pub(crate) fn of_sets(sets: &SetBand, tile: &Tile) -> Self {
        let a: Vec<Set> = sets.row_sets(tile).map(|a| sets.lead[a]).collect();
        let (b, c, d) =
            (&sets.lead[tile.b.clone()], &sets.other[tile.c.clone()], &sets.other[tile.d.clone()]);
        Self::new(sets.band.n, [&a, b, c, d])
    }
}

impl SheetCounter {
    /// The weighted sum of a tile's cells, in thirds. `None` if it was stopped. `done` is told of the cells as
    /// they are counted.
    pub(crate) fn count(
        &mut self,
        scratch: &mut Scratch,
        sets: &SetBand,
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
        sets: &SetBand,
        tile: &Tile,
        random: &mut impl Rng,
        stop: Stop<'_>,
    ) -> Option<f64> {
        // Probes serve the neighboring units too, unless the tile has to be cut.
        let neighbors = sets.other_end(tile.a.end - sets.step()).div_ceil(rayon::current_num_threads());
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
        sets: &SetBand,
        tile: &Tile,
        stop: Stop<'_>,
    ) -> Result<(), Refusal> {
        let key = Some((sets.band, [tile.a.clone(), tile.b.clone(), tile.d.clone()]));
        if self.prepared != key {
            self.prepared = None;
            // The trees are shaped for every c that they may meet.
            let lines = TileLines::of_sets(sets, &Tile { c: 0..sets.other.len(), ..tile.clone() });
            self.tables.prepare(
                scratch,
                &lines,
                |a| visited(sets, tile, tile.a.start + a * sets.step()),
                stop,
            )?;
            self.prepared = key;
        }
        Ok(())
    }

    /// The cells of a prepared tile that have this c.
    fn count_sheet(
        &mut self,
        scratch: &mut Scratch,
        sets: &SetBand,
        tile: &Tile,
        c: usize,
        stop: Stop<'_>,
    ) -> Option<u128> {
        if tile.c.len() > 1 && is_idle(sets, &tile.sheet(c)) {
            return Some(0);
        }
        let skipped = |b: usize, d: usize| {
            let (b, d) = (tile.b.start + b, tile.d.start + d);
            sets.row_sets(tile)
                .take_while(|&a| b >= sets.lead_end(a) || c.max(d) >= sets.other_end(a))
                .count()
        };
        self.tables.fill(scratch, Family::Other.lines(sets.band.n, sets.other[c]), skipped, stop)?;

        // Nearly every cell has the full weight. So add them all at that, and take back what the rest lack.
        let full = 8 * THIRDS;
        let (mut plain, mut lacking): (u128, u128) = (0, 0);
        for (set, a) in sets.row_sets(tile).enumerate().skip(skipped(0, 0)) {
            plain += self.tables.products(scratch.backend, set, visited(sets, tile, a));
            let ds = below(&tile.d, sets.other_end(a));
            let alike = below(&ds, sets.plain_end(a));
            for b in below(&tile.b, sets.lead_end(a)) {
                let cell = |d: usize| self.tables.product(set, b - tile.b.start, d - tile.d.start);
                let lack = |d: usize| u128::from(full - sets.weight(a, b, c, d));
                if !alike.is_empty() && lack(alike.start) > 0 {
                    lacking += lack(alike.start) * alike.clone().map(cell).sum::<u128>();
                }
                lacking += (alike.end..ds.end).map(|d| lack(d) * cell(d)).sum::<u128>();
            }
        }
        Some(u128::from(full) * plain - lacking)
    }
}

/// Whether a tile counts 0 without any work.
fn is_idle(sets: &SetBand, tile: &Tile) -> bool {
    sets.cells(tile) == 0 || TileLines::of_sets(sets, tile).is_barren(sets.band.n)
}

/// How many of a tile's b and d are visited with this a.
fn visited(sets: &SetBand, tile: &Tile, a: usize) -> [usize; 2] {
    [below(&tile.b, sets.lead_end(a)).len(), below(&tile.d, sets.other_end(a)).len()]
}

/// Two tiles with fewer probes each. The tile has more than one a, b or d.
fn smaller(sets: &SetBand, tile: &Tile) -> [Tile; 2] {
    if tile.a.len() > sets.step() {
        halves(&tile.a, sets.step()).map(|a| Tile { a, ..tile.clone() })
    } else {
        tile.narrower()
    }
}

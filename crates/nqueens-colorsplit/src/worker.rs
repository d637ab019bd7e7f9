//! Counting a tile: both colors' tables, and their weighted product.

use std::ops::Range;

use crate::Stop;
use crate::band::{Band, THIRDS};
use crate::color::{Bench, Color, LARGE, Refusal};
use crate::kernel::{Backend, Block, LANES};
use crate::tile::{Sides, Tile, below};

/// One thread's memory. It keeps the probes of its last tile, for a next one that differs only in c.
#[derive(Debug, Default)]
pub(crate) struct Worker {
    bench: Bench,
    pub(crate) white: Color,
    pub(crate) black: Color,
    prepared: Option<(usize, usize, [Range<usize>; 3])>,
}

impl Worker {
    pub(crate) fn new(backend: Backend) -> Self {
        let mut worker = Self::default();
        worker.bench.backend = backend;
        worker
    }

    /// The weighted sum of a tile's cells, in thirds. `None` if it was stopped. `done` is told of the cells as
    /// they are counted.
    pub(crate) fn count(
        &mut self,
        band: &Band,
        tile: &Tile,
        stop: Stop<'_>,
        done: &dyn Fn(u64),
    ) -> Option<u128> {
        if tile.cells(band) == 0 || tile.is_barren(band) {
            done(tile.cells(band));
            return Some(0);
        }
        match self.prepare(band, tile, stop) {
            Ok(()) => tile
                .c
                .clone()
                .map(|c| self.count_sheet(band, tile, c, stop).inspect(|_| done(tile.sheet(c).cells(band))))
                .sum(),
            Err(Refusal::TooManyProbes) => {
                tile.halves(band).iter().map(|half| self.count(band, half, stop, done)).sum()
            }
            Err(Refusal::Stopped) => None,
        }
    }

    /// The same sum by another way, for audits: c's quarters are the probes and a's the lanes, no cell is ruled
    /// out beforehand, and each is weighed by itself.
    pub(crate) fn recount(&mut self, band: &Band, tile: &Tile, stop: Stop<'_>) -> Option<u128> {
        self.forget(band);
        let (sides, mut sum): (_, u128) = (Sides::of(band), 0);
        let sets = |columns: &Range<usize>| tile.c.clone().map(|c| (c, columns.clone())).collect::<Vec<_>>();
        let white =
            self.white.prepare(&mut self.bench, sides.cd, &sets(&tile.d), (sides.ab, &tile.b), 0, stop);
        match white.and_then(|beside| {
            self.black.prepare(&mut self.bench, sides.cb, &sets(&tile.b), (sides.ad, &tile.d), beside, stop)
        }) {
            Ok(_) => self.lighten(band),
            Err(Refusal::TooManyProbes) => {
                return tile.exchanged_halves().iter().map(|half| self.recount(band, half, stop)).sum();
            }
            Err(Refusal::Stopped) => return None,
        }
        for a in tile.row_sets(band) {
            self.white.fill(&mut self.bench, (sides.ab, a, tile.b.clone()), |_| 0, stop)?;
            self.black.fill(&mut self.bench, (sides.ad, a, tile.d.clone()), |_| 0, stop)?;
            for (set, c) in tile.c.clone().enumerate() {
                for (i, b) in tile.b.clone().enumerate() {
                    for (j, d) in tile.d.clone().enumerate() {
                        let product =
                            u128::from(self.white.get(set, j, i)) * u128::from(self.black.get(set, i, j));
                        sum += u128::from(band.weight(a, b, c, d)) * product;
                    }
                }
            }
        }
        Some(sum)
    }

    /// Drops the last tile's probes.
    fn forget(&mut self, band: &Band) {
        self.prepared = None;
        if band.n >= LARGE {
            *self = Self::new(self.bench.backend);
        }
    }

    /// Drops what only preparing needed: that and the joins' memory together could be too much.
    fn lighten(&mut self, band: &Band) {
        if band.n >= LARGE {
            self.bench.clear();
        }
    }

    /// Makes the probes of a tile, unless it has them.
    pub(crate) fn prepare(&mut self, band: &Band, tile: &Tile, stop: Stop<'_>) -> Result<(), Refusal> {
        let key = Some((band.n, band.k, [tile.a.clone(), tile.b.clone(), tile.d.clone()]));
        if self.prepared != key {
            self.forget(band);
            let sides = Sides::of(band);
            let white: Vec<_> = tile.row_sets(band).map(|a| (a, below(&tile.b, band.lead_end(a)))).collect();
            let black: Vec<_> = tile.row_sets(band).map(|a| (a, below(&tile.d, band.other_end(a)))).collect();
            let beside =
                self.white.prepare(&mut self.bench, sides.ab, &white, (sides.cd, &tile.d), 0, stop)?;
            self.black.prepare(&mut self.bench, sides.ad, &black, (sides.cb, &tile.b), beside, stop)?;
            self.prepared = key;
            self.lighten(band);
        }
        Ok(())
    }

    /// The cells of a prepared tile that have this c.
    pub(crate) fn count_sheet(&mut self, band: &Band, tile: &Tile, c: usize, stop: Stop<'_>) -> Option<u128> {
        let (sides, last) = (Sides::of(band), tile.a.end - band.step());
        if c >= band.other_end(last) || tile.sheet(c).is_barren(band) {
            return Some(0);
        }
        let skipped = |b: usize, d: usize| {
            tile.row_sets(band)
                .take_while(|&a| b >= band.lead_end(a) || c.max(d) >= band.other_end(a))
                .count()
        };
        let (bs, ds) = (below(&tile.b, band.lead_end(last)), below(&tile.d, band.other_end(last)));
        self.white.fill(&mut self.bench, (sides.cd, c, ds), |d| skipped(0, d), stop)?;
        self.black.fill(&mut self.bench, (sides.cb, c, bs), |b| skipped(b, 0), stop)?;

        // Nearly every cell has the full weight. So add them all at that, and take back what the rest lack.
        let full = 8 * THIRDS;
        let mut lacking: u128 = 0;
        let mut plain = self.spilled_products(skipped(0, 0));
        for (set, a) in tile.row_sets(band).enumerate().skip(skipped(0, 0)) {
            let (bs, ds) = (below(&tile.b, band.lead_end(a)), below(&tile.d, band.other_end(a)));
            plain += self.byte_products(set, bs.len(), ds.len());
            let (alike, first) = (below(&ds, band.plain_end(a)), (bs.start, ds.start));
            let cell = |b: usize, d: usize| {
                let (b, d) = (b - first.0, d - first.1);
                u128::from(self.white.get(set, b, d)) * u128::from(self.black.get(set, d, b))
            };
            for b in bs.clone() {
                let lack = |d: usize| u128::from(full - band.weight(a, b, c, d));
                if !alike.is_empty() && lack(alike.start) > 0 {
                    lacking += lack(alike.start) * alike.clone().map(|d| cell(b, d)).sum::<u128>();
                }
                lacking += (alike.end..ds.end).map(|d| lack(d) * cell(b, d)).sum::<u128>();
            }
        }
        Some(u128::from(full) * plain - lacking)
    }

    /// The products of the two tables' bytes. A cell that is not visited has no probes in one of the colors.
    fn byte_products(&self, set: usize, bs: usize, ds: usize) -> u128 {
        fn square(color: &Color, set: usize, rows: usize, slab: usize) -> &[Block; LANES] {
            &color.slabs[slab].low[set * color.width..].as_chunks().0[rows]
        }
        let squares = (0..bs.div_ceil(LANES)).flat_map(|b| (0..ds.div_ceil(LANES)).map(move |d| (b, d)));
        let dot =
            |(b, d)| self.bench.backend.dot(square(&self.white, set, b, d), square(&self.black, set, d, b));
        squares.map(dot).map(u128::from).sum()
    }

    /// What the bytes' products leave out: spilled white times all black, and spilled black times white bytes.
    fn spilled_products(&self, first_set: usize) -> u128 {
        let mut sum: u128 = 0;
        for (one, other, whole) in [(&self.white, &self.black, true), (&self.black, &self.white, false)] {
            for (slab, counts) in one.slabs.iter().enumerate() {
                for (row, spilled) in
                    counts.high.rows().iter().filter(|(row, _)| row / one.width >= first_set)
                {
                    let (set, column) = (row / one.width, row % one.width);
                    let (counts, lane) = (&other.slabs[column / LANES], column % LANES);
                    for (row, &spilled) in (set * other.width + slab * LANES..).zip(spilled) {
                        let factor =
                            if whole { counts.get(row, lane) } else { counts.low[row].0[lane].into() };
                        sum += u128::from(spilled) * u128::from(factor);
                    }
                }
            }
        }
        sum
    }
}

//! What one thread does with a unit, of either plan or of a puzzle.

use rand::Rng;

use crate::Stop;
use crate::cells::{Layout, SheetCounter, TileLines, recount};
use crate::geometry::Grid;
use crate::kernel::Backend;
use crate::memory::Limits;
use crate::plan::{Bracelet, Ordered, THIRDS, Unit};
use crate::scratch::Scratch;
use crate::supercells::SupercellCounter;

/// One thread's memory. Each method gives `None` if it was stopped.
#[derive(Debug)]
pub(crate) struct Worker {
    pub(crate) scratch: Scratch,
    pub(crate) sheets: SheetCounter,
    pub(crate) supercells: SupercellCounter,
}

impl Worker {
    pub(crate) fn new(grid: Grid, backend: Backend, limits: Limits) -> Self {
        let (sheets, supercells) = Default::default();
        Self { scratch: Scratch::new(grid, backend, limits), sheets, supercells }
    }

    /// A unit's count, in thirds. `done` is told of each share of the plan as it is counted.
    pub(crate) fn count(&mut self, unit: &Unit<'_>, stop: Stop<'_>, done: &dyn Fn(f64)) -> Option<u128> {
        let (scratch, done) = (&mut self.scratch, |cells: f64| done(cells * unit.cell_share));
        match unit.band {
            Ordered::Sets(band) => self.sheets.count(scratch, band, &unit.tile, stop, &done),
            Ordered::Puzzle(band) => self.sheets.count(scratch, band, &unit.tile, stop, &done),
            Ordered::Bracelets(band) => self.supercells.count(scratch, band, &unit.tile, stop, &done),
        }
    }

    /// An estimate of the seconds that [`count`](Self::count) would take.
    pub(crate) fn time(&mut self, unit: &Unit<'_>, random: &mut impl Rng, stop: Stop<'_>) -> Option<f64> {
        match unit.band {
            Ordered::Puzzle(band) => self.sheets.time(&mut self.scratch, band, &unit.tile, random, stop),
            Ordered::Sets(band) => self.sheets.time(&mut self.scratch, band, &unit.tile, random, stop),
            Ordered::Bracelets(band) => {
                self.supercells.time(&mut self.scratch, band, &unit.tile, random, stop)
            }
        }
    }

    /// The same count as [`count`](Self::count), by [another way](recount).
    pub(crate) fn recount(&mut self, unit: &Unit<'_>, stop: Stop<'_>) -> Option<u128> {
        let tile = &unit.tile;
        match unit.band {
            Ordered::Sets(band) => {
                let weight = |[a, b, c, d]: [usize; 4]| {
                    band.weight(
                        tile.a.start + a * band.step(),
                        tile.b.start + b,
                        tile.c.start + c,
                        tile.d.start + d,
                    )
                };
                recount(&mut self.scratch, &band.lines(tile), weight, stop)
            }
            Ordered::Puzzle(band) => recount(&mut self.scratch, &band.lines(tile), |_| THIRDS, stop),
            Ordered::Bracelets(band) => {
                let owners = |all: &[Bracelet], places: std::ops::Range<usize>| -> Vec<usize> {
                    places.flat_map(|place| std::iter::repeat_n(place, all[place].len())).collect()
                };
                let (bs, ds) = (owners(&band.lead, tile.b.clone()), owners(&band.other, tile.d.clone()));
                let weight = |[_, b, _, d]: [usize; 4]| band.weight(tile.a.start, bs[b], tile.c.start, ds[d]);
                recount(&mut self.scratch, &TileLines::of_bracelets(band, tile), weight, stop)
            }
        }
    }
}

//! What counting by sheets needs to know of a band: one of plan 1, or one of a puzzle.

use super::count_table::CountTables;
use super::tile_lines::TileLines;
use crate::geometry::Set;
use crate::kernel::Backend;
use crate::plan::{Band, PuzzleBand, SetBand, THIRDS, Tile, below};

/// Here a, b and d count from the start of their tile, and a in steps.
pub(crate) trait Layout {
    fn band(&self) -> Band;

    fn step(&self) -> usize;

    fn lines(&self, tile: &Tile) -> TileLines;

    fn cells(&self, tile: &Tile) -> u64;

    /// How many c there are for a tile's a, in it and in its neighbors.
    fn sheets(&self, tile: &Tile) -> usize;

    /// How many of a tile's first b and d are visited with this a.
    fn visited(&self, tile: &Tile, a: usize) -> [usize; 2];

    /// How many of a tile's first a visit no cell with this c, from this b and d on.
    fn skipped(&self, tile: &Tile, from: [usize; 3]) -> usize;

    /// The weighted sum of the cells with this c, in thirds, from their counts.
    fn weigh(&self, tables: &CountTables, backend: Backend, tile: &Tile, c: usize) -> u128;
}

impl Layout for PuzzleBand {
    fn band(&self) -> Band {
        self.band
    }

    fn step(&self) -> usize {
        1
    }

    fn lines(&self, tile: &Tile) -> TileLines {
        let ([a, b, c, d], tile) = (&self.sets, tile.clone());
        TileLines::new(self.band.n, [&a[tile.a], &b[tile.b], &c[tile.c], &d[tile.d]])
    }

    fn cells(&self, tile: &Tile) -> u64 {
        Self::cells(tile)
    }

    fn sheets(&self, _: &Tile) -> usize {
        self.sets[2].len()
    }

    fn visited(&self, tile: &Tile, _: usize) -> [usize; 2] {
        [tile.b.len(), tile.d.len()]
    }

    fn skipped(&self, _: &Tile, _: [usize; 3]) -> usize {
        0
    }

    fn weigh(&self, tables: &CountTables, backend: Backend, tile: &Tile, _: usize) -> u128 {
        u128::from(THIRDS)
            * (0..tile.a.len()).map(|a| tables.products(backend, a, self.visited(tile, a))).sum::<u128>()
    }
}

impl Layout for SetBand {
    fn band(&self) -> Band {
        self.band
    }

    fn step(&self) -> usize {
        self.step()
    }

    fn lines(&self, tile: &Tile) -> TileLines {
        let (a, tile): (Vec<Set>, _) = (self.row_sets(tile).map(|a| self.lead[a]).collect(), tile.clone());
        TileLines::new(self.band.n, [&a, &self.lead[tile.b], &self.other[tile.c], &self.other[tile.d]])
    }

    fn cells(&self, tile: &Tile) -> u64 {
        self.cells(tile)
    }

    fn sheets(&self, tile: &Tile) -> usize {
        self.other_end(tile.a.end - self.step())
    }

    fn visited(&self, tile: &Tile, a: usize) -> [usize; 2] {
        let a = tile.a.start + a * self.step();
        [below(&tile.b, self.lead_end(a)).len(), below(&tile.d, self.other_end(a)).len()]
    }

    fn skipped(&self, tile: &Tile, [b, c, d]: [usize; 3]) -> usize {
        let (b, d) = (tile.b.start + b, tile.d.start + d);
        self.row_sets(tile).take_while(|&a| b >= self.lead_end(a) || c.max(d) >= self.other_end(a)).count()
    }

    fn weigh(&self, tables: &CountTables, backend: Backend, tile: &Tile, c: usize) -> u128 {
        // Nearly every cell has the full weight. So add them all at that, and take back what the rest lack.
        let full = 8 * THIRDS;
        let (mut plain, mut lacking): (u128, u128) = (0, 0);
        for (set, a) in self.row_sets(tile).enumerate().skip(self.skipped(tile, [0, c, 0])) {
            plain += tables.products(backend, set, self.visited(tile, set));
            let ds = below(&tile.d, self.other_end(a));
            let alike = below(&ds, self.plain_end(a));
            for b in below(&tile.b, self.lead_end(a)) {
                let cell = |d: usize| tables.product(set, b - tile.b.start, d - tile.d.start);
                let lack = |d: usize| u128::from(full - self.weight(a, b, c, d));
                if !alike.is_empty() && lack(alike.start) > 0 {
                    lacking += lack(alike.start) * alike.clone().map(cell).sum::<u128>();
                }
                lacking += (alike.end..ds.end).map(|d| lack(d) * cell(d)).sum::<u128>();
            }
        }
        u128::from(full) * plain - lacking
    }
}

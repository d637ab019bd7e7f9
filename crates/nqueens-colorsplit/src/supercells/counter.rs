//! Counting a tile of plan 2: as much of it at a time as its two tables of shapes leave room for.

use std::ops::Range;

use rand::{Rng, RngExt};

use nqueens_board::Instant;

use super::dense::DenseRunner;
use super::join::{Halt, Join};
use super::shapes::Direction;
use super::sparse::SparseRunner;
use super::table::{Multiplier, ShapeTable, TooFewPlanes};
use crate::Stop;
use crate::cells::TileLines;
use crate::plan::{Band, Bracelet, BraceletBand, Tile, pieces};
use crate::scratch::Scratch;

/// A color with this share of the queens takes the sparse join.
const SPARSE_PERCENT: usize = 63;

#[derive(Debug, Default)]
pub(crate) struct SupercellCounter {
    runners: (DenseRunner, SparseRunner),
    /// White's and black's.
    pub(super) tables: [ShapeTable; 2],
    multiplier: Multiplier,
}

/// The shapes of a tile, which has one a and one c.
pub(super) struct TileShapes {
    pub(super) rows: Direction,
    pub(super) columns: Direction,
}

impl TileShapes {
    pub(super) fn new(band: &BraceletBand, tile: &Tile) -> Self {
        let (n, a, c) = (band.band.n, tile.a.start, tile.c.start);
        let weight = |i: usize, j: usize| band.weight(a, tile.b.start + i, c, tile.d.start + j);
        Self {
            rows: Direction::of_rows(n, &band.lead[a], &band.other[c]),
            columns: Direction::of_columns(
                n,
                &band.lead[tile.b.clone()],
                &band.other[tile.d.clone()],
                weight,
            ),
        }
    }

    /// The rows and the columns of a color's table.
    fn extent(&self, color: usize) -> (usize, usize) {
        (self.rows.shapes[color].len(), self.columns.shapes[color].len())
    }

    fn joins(&self, color: usize) -> impl Iterator<Item = Join<'_>> + Clone {
        let (rows, columns) = (&self.rows.shapes[color].parts, &self.columns.shapes[color].parts);
        let joins =
            rows.iter().flat_map(move |rows| columns.iter().map(move |columns| Join { rows, columns }));
        joins.filter(|join| join.len() > 0)
    }

    fn counts(&self, color: usize) -> usize {
        self.joins(color).map(|join| join.len()).sum()
    }
}

impl TileLines {
    pub(crate) fn of_bracelets(band: &BraceletBand, tile: &Tile) -> Self {
        let sets = |all: &[Bracelet], places: &Range<usize>| all[places.clone()].concat();
        let (a, b) = (sets(&band.lead, &tile.a), sets(&band.lead, &tile.b));
        Self::new(band.band.n, [&a, &b, &sets(&band.other, &tile.c), &sets(&band.other, &tile.d)])
    }
}

/// What is to be done with a tile.
enum Step {
    Skip,
    /// Its tables would be too large.
    Cut(Vec<Tile>),
    Count(Box<TileShapes>),
}

impl SupercellCounter {
    /// The weighted sum of a tile's supercells, in thirds. `None` if it was stopped. `done` is told how many cells
    /// the work so far is worth.
    pub(crate) fn count(
        &mut self,
        scratch: &mut Scratch,
        band: &BraceletBand,
        tile: &Tile,
        stop: Stop<'_>,
        done: &dyn Fn(f64),
    ) -> Option<u128> {
        let (mut tiles, mut sum): (Vec<Tile>, u128) = (vec![tile.clone()], 0);
        while let Some(tile) = tiles.pop() {
            match self.step(scratch, band, &tile) {
                Step::Skip => done(band.cells(&tile) as f64),
                Step::Cut(pieces) => tiles.extend(pieces),
                Step::Count(shapes) => {
                    let worth = band.cells(&tile) as f64 / (shapes.counts(0) + shapes.counts(1)) as f64;
                    let filled =
                        self.each_table(scratch, &shapes, |(dense, sparse), scratch, color, table| {
                            let done = |counts: usize| done(worth * counts as f64);
                            shapes.joins(color).try_for_each(|join| {
                                if is_sparse(band.band, color) {
                                    sparse.fill(scratch, join, table, stop, &done)
                                } else {
                                    dense.fill(scratch, join, table, stop, &done)
                                }
                            })
                        })?;
                    if !filled {
                        tiles.push(tile);
                        continue;
                    }
                    for run in 0..tile.d.len() {
                        sum += self.multiply(scratch, &shapes, run, stop)?;
                    }
                }
            }
        }
        Some(sum)
    }

    /// An estimate of a tile's seconds, from doing a little of each step for one piece of it.
    pub(crate) fn time(
        &mut self,
        scratch: &mut Scratch,
        band: &BraceletBand,
        whole: &Tile,
        random: &mut impl Rng,
        stop: Stop<'_>,
    ) -> Option<f64> {
        let mut tile = whole.clone();
        loop {
            let started = Instant::now();
            let shapes = match self.step(scratch, band, &tile) {
                Step::Skip => return Some(0.0),
                Step::Cut(pieces) => {
                    tile = by_weight(pieces.into_iter(), |tile| band.cells(tile), random);
                    continue;
                }
                Step::Count(shapes) => shapes,
            };
            let mut seconds = started.elapsed().as_secs_f64();
            let timed = self.each_table(scratch, &shapes, |(dense, sparse), scratch, color, table| {
                // The first reset may have had to get the memory, which a count does only once.
                let started = Instant::now();
                table.reset(shapes.extent(color), 0);
                seconds += started.elapsed().as_secs_f64();
                let join = by_weight(shapes.joins(color), |join| join.len() as u64, random);
                let each = if is_sparse(band.band, color) {
                    sparse.time(scratch, join, table, random, stop)
                } else {
                    dense.time(scratch, join, table, random, stop)
                };
                seconds += each? * shapes.counts(color) as f64;
                Ok(())
            })?;
            if timed {
                let started = Instant::now();
                self.multiply(scratch, &shapes, random.random_range(0..tile.d.len()), stop)?;
                seconds += started.elapsed().as_secs_f64() * tile.d.len() as f64;
                return Some(seconds * band.cells(whole) as f64 / band.cells(&tile) as f64);
            }
        }
    }

    fn step(&mut self, scratch: &Scratch, band: &BraceletBand, tile: &Tile) -> Step {
        if TileLines::of_bracelets(band, tile).is_barren(band.band.n) {
            return Step::Skip;
        }
        let shapes = TileShapes::new(band, tile);
        let bytes = ShapeTable::plane_bytes(shapes.extent(0)).max(ShapeTable::plane_bytes(shapes.extent(1)));
        let (room, bs, ds) = (self.plane_room(scratch), tile.b.len(), tile.d.len());
        if bytes <= room || bs * ds == 1 {
            return Step::Count(Box::new(shapes));
        }
        // Pieces differ in size, so ask for a few more than would just do.
        let needed = (bytes + bytes / 8).div_ceil(room);
        let b_pieces = (((needed * bs) as f32 / ds as f32).sqrt().round() as usize).clamp(1, bs);
        let d_pieces = needed.div_ceil(b_pieces).min(ds);
        let with_b =
            |b| pieces(&tile.d, d_pieces).map(move |d| Tile { b: Range::clone(&b), d, ..tile.clone() });
        Step::Cut(pieces(&tile.b, needed.div_ceil(d_pieces).min(bs)).flat_map(with_b).collect())
    }

    fn plane_room(&self, scratch: &Scratch) -> usize {
        scratch.limits.table_bytes / self.tables.iter().map(ShapeTable::planes).sum::<usize>()
    }

    /// Resets each color's table, and does some work on it. It is false if a table had too few planes: that
    /// one now has more, and the tile must be begun again. `None` if it was stopped.
    fn each_table(
        &mut self,
        scratch: &mut Scratch,
        shapes: &TileShapes,
        mut work: impl FnMut(
            &mut (DenseRunner, SparseRunner),
            &mut Scratch,
            usize,
            &mut ShapeTable,
        ) -> Result<(), Halt>,
    ) -> Option<bool> {
        for color in 0..2 {
            let room = self.plane_room(scratch);
            self.tables[color].reset(shapes.extent(color), room);
            match work(&mut self.runners, scratch, color, &mut self.tables[color]) {
                Ok(()) => {}
                Err(Halt::Stopped) => return None,
                Err(Halt::Table(TooFewPlanes(digits))) => {
                    let mut planes = self.tables.each_ref().map(ShapeTable::planes);
                    planes[color] = digits;
                    self.tables = planes.map(ShapeTable::new);
                    return Some(false);
                }
            }
        }
        Some(true)
    }

    fn multiply(
        &mut self,
        scratch: &Scratch,
        shapes: &TileShapes,
        run: usize,
        stop: Stop<'_>,
    ) -> Option<u128> {
        self.multiplier.multiply(scratch.backend, &self.tables, [&shapes.rows, &shapes.columns], run, stop)
    }
}

/// Whether a color fills so many of its diagonals that hardly a pair of placements fits.
fn is_sparse(band: Band, color: usize) -> bool {
    let queens = [band.white_queens(), band.n - band.white_queens()][color];
    100 * queens >= SPARSE_PERCENT * band.n
}

/// One of some items, with a chance in proportion to its weight.
fn by_weight<T>(
    mut items: impl Iterator<Item = T> + Clone,
    weight: impl Fn(&T) -> u64,
    random: &mut impl Rng,
) -> T {
    let mut left = random.random_range(0..items.clone().map(|item| weight(&item)).sum::<u64>());
    items
        .find(|item| left.checked_sub(weight(item)).map(|rest| left = rest).is_none())
        .expect("it is below their sum")
}

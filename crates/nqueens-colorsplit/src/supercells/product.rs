//! White times black, from their two tables.
//!
//! Layouts of the rows are taken 64 at a time. Transposing their counts out of each table leaves a vector for each
//! shape of columns, and then a layout of the columns is one dot product.

use super::shapes::{Part, Shape, Shapes};
use super::table::{PLANES, Table};
use crate::Stop;
use crate::kernel::{Backend, Block, DIGIT_BITS, LANES, Pair, prefetch};
use crate::plan::{BraceletBand, Tile};

/// For each color and each digit, a vector for each shape of columns.
pub(super) type Strips = [Vec<Vec<Block>>; 2];

/// One color's shapes of columns for some B and one D. In each part, each set of the lanes has a run of the probes'.
struct Columns {
    /// For each part: its first shape, the sets of each side, and the shapes before it.
    parts: [(Shape, usize, usize, usize); 2],
    len: usize,
}

impl Columns {
    fn new(parts: &[Part; 2], tile: &Tile) -> Self {
        let mut len = 0;
        let parts = [0, 1].map(|part| {
            let (probes, lanes) =
                (parts[part].probes.of(tile.b.clone()), parts[part].lanes.of(tile.d.clone()));
            let (first, before) = (Shape { part, probe: probes.start, lane: lanes.start }, len);
            len += probes.len() * lanes.len();
            (first, probes.len(), lanes.len(), before)
        });
        Self { parts, len }
    }

    #[inline]
    fn number(&self, shape: Shape) -> u32 {
        let (first, probes, _, before) = self.parts[shape.part];
        (before + (shape.lane - first.lane) * probes + shape.probe - first.probe) as u32
    }

    /// Byte l of each vector becomes a count of `rows[l]`, or 0 if there is no such row.
    fn gather(&self, backend: Backend, table: Table<'_>, rows: &[Shape], strips: &mut Vec<Vec<Block>>) {
        strips.resize_with(PLANES, Vec::new);
        // Each run is written in whole squares, and the next one overwrites what is too much.
        strips.iter_mut().for_each(|strip| strip.resize(strip.len().max(self.len + LANES), Block::ZERO));
        for (first, probes, lanes, before) in self.parts {
            for lane in 0..lanes {
                let (column, at) = (Shape { lane: first.lane + lane, ..first }, before + lane * probes);
                let starts: [usize; LANES] =
                    std::array::from_fn(|row| table.place(rows[row.min(rows.len() - 1)], column));
                for (strip, plane) in strips.iter_mut().zip(table.planes) {
                    // The runs are too short for the processor to see them coming.
                    for line in (0..probes + LANES - 1).step_by(LANES) {
                        starts.iter().for_each(|start| prefetch(plane.as_ptr().wrapping_add(start + line)));
                    }
                    let squares = &mut strip[at..].as_chunks_mut().0[..probes.div_ceil(LANES)];
                    backend.gather(plane, &starts[..rows.len()], squares);
                }
                for (row, &start) in starts[..rows.len()].iter().enumerate() {
                    for (place, carry) in table.carries(start..start + probes) {
                        let digits = PLANES + carry.ilog2() as usize / DIGIT_BITS + 1;
                        strips.resize_with(strips.len().max(digits), || vec![Block::ZERO; self.len]);
                        for (digit, strip) in strips[PLANES..digits].iter_mut().enumerate() {
                            strip[at + place - start].0[row] = (carry >> (DIGIT_BITS * digit)) as u8 % 128;
                        }
                    }
                }
            }
        }
    }
}

/// The weighted sum, in thirds, of a box of a piece's supercells that has one D. `None` if it was stopped.
pub(super) fn multiply(
    (backend, strips): (Backend, &mut Strips),
    (band, shapes, tables): (&BraceletBand, &Shapes<'_>, [Table<'_>; 2]),
    tile: &Tile,
    stop: Stop<'_>,
) -> Option<u128> {
    let (columns, d) = (shapes.columns.parts.each_ref().map(|parts| Columns::new(parts, tile)), tile.d.start);
    let pair = |shapes: [Shape; 2]| [columns[0].number(shapes[0]), columns[1].number(shapes[1])];
    let layouts: Vec<[Vec<Pair>; 2]> = tile.b.clone().map(|b| shapes.columns.layouts(b, d, pair)).collect();
    let mut sum: u128 = 0;
    for (a, c) in band.firsts(&tile.a).flat_map(|a| tile.c.clone().map(move |c| (a, c))) {
        if band.weight(a, tile.b.start, c, d) == 0 {
            continue;
        }
        for (row_weight, rows) in (1..).zip(shapes.rows.layouts(a, c, |shapes| shapes)) {
            for rows in rows.chunks(LANES) {
                if stop() {
                    return None;
                }
                for (color, strips) in strips.iter_mut().enumerate() {
                    let rows: Vec<Shape> = rows.iter().map(|shapes| shapes[color]).collect();
                    columns[color].gather(backend, tables[color], &rows, strips);
                }
                for (b, layouts) in tile.b.clone().zip(&layouts) {
                    let weight = row_weight * band.weight(a, b, c, d);
                    for (column_weight, pairs) in
                        (1..).zip(layouts).filter(|it| weight > 0 && !it.1.is_empty())
                    {
                        sum += u128::from(weight * column_weight) * dot(backend, strips, pairs);
                    }
                }
            }
        }
    }
    Some(sum)
}

fn dot(backend: Backend, [white, black]: &Strips, pairs: &[Pair]) -> u128 {
    let mut sum: u128 = 0;
    for (i, white) in white.iter().enumerate() {
        for (j, black) in black.iter().enumerate() {
            sum += u128::from(backend.paired_product(white, black, pairs)) << (DIGIT_BITS * (i + j));
        }
    }
    sum
}

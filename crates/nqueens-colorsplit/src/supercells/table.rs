//! One color's count for each shape of rows with each shape of columns, and the product of two such tables.

use std::ops::Range;

use super::plane::Plane;
use super::shapes::Direction;
use crate::Stop;
use crate::kernel::{Backend, Block, Counts, DIGIT_BITS, LANES, MAX_PAIRS};

/// The counts are kept in digits to base 128, with a plane of bytes for each place.
#[derive(Debug)]
pub(super) struct ShapeTable {
    planes: Vec<Plane>,
    /// The planes from this one on are all 0.
    digits: usize,
    rows: usize,
    columns: usize,
}

/// A count had this many digits, and the table has fewer planes.
#[derive(Clone, Copy, Debug)]
pub(super) struct TooFewPlanes(pub(super) usize);

/// Two planes are enough for nearly every count up to n = 26.
impl Default for ShapeTable {
    fn default() -> Self {
        Self::new(2)
    }
}

impl ShapeTable {
    pub(super) fn new(planes: usize) -> Self {
        Self {
            planes: std::iter::repeat_with(Plane::default).take(planes).collect(),
            digits: 0,
            rows: 0,
            columns: 0,
        }
    }

    /// What one plane takes. A last row stays 0, and reads may pass the end of a row by a vector.
    pub(super) fn plane_bytes((rows, columns): (usize, usize)) -> usize {
        (rows + 1) * columns + LANES
    }

    pub(super) fn planes(&self) -> usize {
        self.planes.len()
    }

    /// Every count must then be stored once. A plane that has to grow may take up to `room`, to do so seldom.
    pub(super) fn reset(&mut self, (rows, columns): (usize, usize), room: usize) {
        let (bytes, used) = (Self::plane_bytes((rows, columns)), self.rows * self.columns);
        for (place, plane) in self.planes.iter_mut().enumerate() {
            plane.make_room(bytes, room);
            // Every slab stores its lowest digits, and the others only if it has them.
            if place == 0 {
                plane[rows * columns..bytes].fill(0);
            } else if place < self.digits {
                plane[..used].fill(0);
            }
        }
        (self.rows, self.columns, self.digits) = (rows, columns, 1);
    }

    /// The place of a count in a plane.
    pub(super) fn place(&self, row: usize, column: usize) -> usize {
        row * self.columns + column
    }

    #[cfg(test)]
    pub(super) fn get(&self, row: usize, column: usize) -> u64 {
        let digits = self.planes.iter().rev().map(|plane| u64::from(plane[self.place(row, column)]));
        digits.fold(0, |count, digit| count << DIGIT_BITS | digit)
    }

    /// Copies some rows of a slab's counts. Those of lane l go to `places[l] + offset`, and the places after it.
    pub(super) fn store(
        &mut self,
        backend: Backend,
        (counts, rows): (&Counts, Range<usize>),
        places: &[usize],
        offset: usize,
    ) -> Result<(), TooFewPlanes> {
        self.digits = self.digits.max(counts.digits().count());
        for (place, digits) in counts.digits().enumerate() {
            let plane = self.planes.get_mut(place).ok_or(TooFewPlanes(self.digits))?;
            backend.scatter(&digits[rows.clone()], places, offset, plane);
        }
        Ok(())
    }
}

/// For each digit, 64 rows of one run of a table, with a vector for each column.
type Strip = Vec<Vec<[Block; LANES]>>;

/// The memory of a product.
#[derive(Debug, Default)]
pub(super) struct Multiplier([Strip; 2]);

impl Multiplier {
    /// White times black, weighted, over every layout of the rows with those of one run of the columns.
    ///
    /// Layouts of the rows are taken 64 at a time. Transposing their rows of each table leaves a vector for each
    /// shape of columns, and then a layout of the columns is one dot product. `None` if it was stopped.
    pub(super) fn multiply(
        &mut self,
        backend: Backend,
        tables: &[ShapeTable; 2],
        [rows, columns]: [&Direction; 2],
        run: usize,
        stop: Stop<'_>,
    ) -> Option<u128> {
        let mut sum: u128 = 0;
        for row_layouts in rows.layouts.iter().flatten() {
            for some in row_layouts.pairs.chunks(LANES) {
                if stop() {
                    return None;
                }
                for (color, (table, strip)) in tables.iter().zip(&mut self.0).enumerate() {
                    let run = &columns.shapes[color].runs[run];
                    let row = |at: usize| some.get(at).map_or(table.rows, |pair| pair[color] as usize);
                    let starts = std::array::from_fn(|at| table.place(row(at), run.start));
                    strip.resize_with(table.digits, Vec::new);
                    for (squares, plane) in strip.iter_mut().zip(&table.planes) {
                        squares.resize(run.len().div_ceil(LANES), [Block::ZERO; LANES]);
                        backend.gather(&plane[..], &starts, squares);
                    }
                }
                for layouts in &columns.layouts[run] {
                    let weight = u128::from(row_layouts.weight * layouts.weight);
                    sum += weight
                        * layouts.pairs.chunks(MAX_PAIRS).map(|pairs| self.dot(backend, pairs)).sum::<u128>();
                }
            }
        }
        Some(sum)
    }

    fn dot(&self, backend: Backend, pairs: &[[u32; 2]]) -> u128 {
        let mut sum: u128 = 0;
        for (i, white) in self.0[0].iter().enumerate() {
            for (j, black) in self.0[1].iter().enumerate() {
                let product = backend.paired_product(white.as_flattened(), black.as_flattened(), pairs);
                sum += u128::from(product) << (DIGIT_BITS * (i + j));
            }
        }
        sum
    }
}

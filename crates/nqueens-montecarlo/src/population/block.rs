//! Sixteen partial boards with their weights, one in each lane, and all that is done to them.

use super::guide::{PROMISE_BITS, Row, Stage, TRUST};
use crate::lanes::{Lanes, keep_lanes_whole};
use crate::open::lines_through;

/// The bits of the float 1.
const ONE: u32 = 1_f32.to_bits();

/// A block is a slice: the weights' mantissas, their exponents, and then a bit for each free line, numbered by
/// [`lines_through`]. Weights pass the range of any float, so the exponent is apart. A dead board weighs 0.
const MANTISSA: usize = 0;
const EXPONENT: usize = 1;
const LINES: usize = 2;

/// The length of a block whose sets of columns have that many words.
pub(super) fn length(words: usize) -> usize {
    LINES + 5 * words
}

/// A block with one empty board of weight 1.
pub(super) fn empty_board(words: usize) -> Vec<Lanes> {
    let mut block = vec![Lanes::all(u32::MAX); length(words)];
    block[..LINES].fill(Lanes::ZERO);
    block[MANTISSA].0[0] = ONE;
    block
}

/// The mantissa and the exponent of each weight.
pub(super) fn weights(block: &[Lanes]) -> impl Iterator<Item = (f32, u32)> + Clone {
    block[MANTISSA].0.map(f32::from_bits).into_iter().zip(block[EXPONENT].0)
}

/// Multiplies the weights by a ratio that is 0, or 1 or more.
#[inline(always)]
pub(super) fn reweigh(block: &mut [Lanes], above: Lanes, below: Lanes) {
    let below = below - below.equals(Lanes::ZERO);
    let ratio = above.to_floats().zip_floats(below.to_floats(), |above, below| above / below);
    let product = block[MANTISSA].zip_floats(ratio, |mantissa, ratio| mantissa * ratio);
    let alive = !product.equals(Lanes::ZERO);
    block[MANTISSA] = (product & ((1 << 23) - 1) | ONE) & alive;
    block[EXPONENT] = (block[EXPONENT] + ((product - ONE) >> 23)) & alive;
}

/// The squares of a row whose three lines are free, word by word. The puzzle may not allow them all.
#[inline(always)]
pub(super) fn free_squares<'a>(block: &'a [Lanes], row: &Row) -> impl Fn(usize) -> Lanes + use<'a> {
    let words = row.allowed.0.len();
    let [_, rising, falling] = lines_through(32 * words, row.number, 0);
    let from = |first: usize| (&block[LINES + first / 32..][..words + 1], first as u32 % 32);
    let (columns, diagonals) = (&block[LINES..][..words], [from(rising), from(falling)]);
    #[inline(always)]
    move |word| {
        let mut free = columns[word];
        for (lines, shift) in diagonals {
            free = free & (lines[word] >> shift | lines[word + 1] << 1 << (31 - shift));
        }
        free
    }
}

/// Puts a queen in this row of each board.
#[inline(always)]
pub(super) fn place(block: &mut [Lanes], row: &Row, column: Lanes) {
    let words = row.allowed.0.len();
    for first in lines_through(32 * words, row.number, 0) {
        let line = column + first as u32 % 32;
        let (word, bit) = (line >> 5, Lanes::all(1) << line);
        let reach = words + usize::from(first % 32 > 0);
        for (at, lines) in block[LINES + first / 32..][..reach].iter_mut().enumerate() {
            *lines = *lines & !(word.equals(Lanes::all(at as u32)) & bit);
            keep_lanes_whole();
        }
    }
}

/// For each board, its children in the first of the `rows` that are left, and the promise of one child: the
/// logarithm of about how many solutions it stands for, up to a constant.
///
/// A board gets no children when a row or a column of it has no free square. `reached` is scratch memory.
#[inline(always)]
pub(super) fn judge(block: &[Lanes], stage: &Stage, rows: &[Row], reached: &mut [Lanes]) -> (Lanes, Lanes) {
    reached.fill(Lanes::ZERO);
    let children = count_squares(block, &rows[0], reached);
    let (mut weight, mut dead) = (block[MANTISSA], block[MANTISSA].equals(Lanes::ZERO));
    for (row, &unit) in rows[1..].iter().zip(&stage.square_units) {
        let squares = count_squares(block, row, reached);
        dead = dead | squares.equals(Lanes::ZERO);
        weight = weight
            .zip_floats(squares.to_floats(), |weight, squares| weight * ((1.0 - TRUST) + unit * squares));
    }
    let mut columns = Lanes::ZERO;
    for word in reached {
        columns = columns + word.count_ones();
        keep_lanes_whole();
    }
    dead = dead | columns.less_than(Lanes::all(rows.len() as u32));
    // The bits of a float are its logarithm, to within 6%.
    let weight = (weight >> (23 - PROMISE_BITS)) + (block[EXPONENT] << PROMISE_BITS);
    (children & !dead, weight + stage.lines.total(&block[LINES..]) * stage.line_unit)
}

/// Counts the squares of a row that can take a queen, and adds their columns to `reached`.
#[inline(always)]
fn count_squares(block: &[Lanes], row: &Row, reached: &mut [Lanes]) -> Lanes {
    let (free, mut count) = (free_squares(block, row), Lanes::ZERO);
    for (word, (&[allowed], reached)) in row.allowed.0.iter().zip(reached).enumerate() {
        let squares = free(word) & allowed;
        *reached = *reached | squares;
        count = count + squares.count_ones();
    }
    count
}

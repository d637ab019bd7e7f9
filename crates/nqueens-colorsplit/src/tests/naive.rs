//! One color of one cell by plain backtracking on the real board. It shares only the numbering of lines.

use crate::band::Band;
use crate::geometry::{Family, Set};

fn lines(n: usize, family: Family, set: Set) -> Vec<usize> {
    (0..family.lines(n)).filter(|i| set >> i & 1 == 1).map(|i| family.line(n, i)).collect()
}

/// The white and the black count of a cell.
pub(super) fn cell(band: &Band, [a, b, c, d]: [usize; 4]) -> (u64, u64) {
    let n = band.n;
    let both = |lead: usize, other: usize| {
        [lines(n, Family::Lead, band.lead[lead]), lines(n, Family::Other, band.other[other])].concat()
    };
    let (rows, columns) = (both(a, c), both(b, d));
    let rest = |taken: &[usize]| (0..n).filter(|line| !taken.contains(line)).collect::<Vec<_>>();
    (color(n, 0, &rows, &columns), color(n, 1, &rest(&rows), &rest(&columns)))
}

fn color(n: usize, parity: usize, rows: &[usize], columns: &[usize]) -> u64 {
    let squares = |row: usize| {
        columns.iter().filter(|&column| (row + column) % 2 == parity).map(|column| 1 << column).sum()
    };
    let mut rows: Vec<(usize, u64)> = rows.iter().map(|&row| (row, squares(row))).collect();
    rows.sort_by_key(|&(row, _)| (row % 2, (2 * row).abs_diff(n)));
    place(&rows, 0, 0, 0)
}

fn place(rows: &[(usize, u64)], columns: u64, rising: u64, falling: u64) -> u64 {
    let Some((&(row, squares), rest)) = rows.split_first() else { return 1 };
    let (mut free, mut count) = (squares & !(columns | rising >> row | falling >> (31 - row)), 0);
    while free != 0 {
        let queen = 1 << free.trailing_zeros();
        free ^= queen;
        count += place(rest, columns | queen, rising | queen << row, falling | queen << (31 - row));
    }
    count
}

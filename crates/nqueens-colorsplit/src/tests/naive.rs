//! One color of one cell by plain backtracking on the real board. It shares no code with the counter.

use crate::geometry::Set;

/// The white and the black count of a cell.
pub(crate) fn cell(n: usize, [a, b, c, d]: [Set; 4]) -> (u64, u64) {
    let both = |lead: Set, other: Set| -> Vec<usize> {
        let members = |set: Set| (0..16).filter(move |i| set >> i & 1 == 1);
        let others = members(other).map(|i| if n % 2 == 1 { 2 * i } else { n - 1 - 2 * i });
        members(lead).map(|i| 2 * i + n % 2).chain(others).collect()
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

//! A baseline: the color split as ColorSplit and pnqueens describe it, where scalar backtracking visits every
//! one-color placement. It uses all eight symmetries.

use std::time::Instant;

/// The rows or the columns of one parity, as bits of a board-wide mask.
fn lines(n: usize, parity: usize, set: u32) -> u32 {
    let line = |i: usize| match (parity, n % 2) {
        (0, _) => 2 * i,
        (_, 0) => n - 1 - 2 * i,
        _ => 2 * i + 1,
    };
    (0..16).filter(|i| set >> i & 1 == 1).map(|i| 1 << line(i)).sum()
}

/// One color on fixed rows. The rows that fix the even columns come first, each half from the center out.
struct Search<'a> {
    n: usize,
    rows: Vec<(usize, u32)>,
    first_half: usize,
    /// By even (odd) columns in use, packed: where they stand in the table.
    even_rank: &'a [u32],
    odd_rank: &'a [u32],
    even_ranks_wanted: u32,
    width: usize,
}

/// The even-numbered bits, folded into 16.
fn pack(bits: u32) -> usize {
    let even = bits & 0x5555_5555;
    ((even | even >> 15) & 0xffff) as usize
}

impl Search<'_> {
    fn place(&self, depth: usize, columns: u32, down: u64, up: u64, mut base: usize, table: &mut [u32]) {
        if depth == self.first_half {
            let rank = self.even_rank[pack(columns)];
            if rank >= self.even_ranks_wanted {
                return;
            }
            base = rank as usize * self.width;
        }
        let Some(&(row, squares)) = self.rows.get(depth) else {
            table[base + self.odd_rank[pack(columns >> 1)] as usize] += 1;
            return;
        };
        let from_bottom = self.n - 1 - row;
        let mut free = squares & !columns & !((down >> from_bottom | up >> row) as u32);
        let last = depth + 1 == self.rows.len() && depth >= self.first_half;
        while free != 0 {
            let queen = free & free.wrapping_neg();
            free ^= queen;
            if last {
                table[base + self.odd_rank[pack((columns | queen) >> 1)] as usize] += 1;
            } else {
                let wide = u64::from(queen);
                self.place(
                    depth + 1,
                    columns | queen,
                    down | wide << from_bottom,
                    up | wide << row,
                    base,
                    table,
                );
            }
        }
    }
}

/// Counts one set of rows in `stride`. Returns the sum, which is the count if that is 1, and the seconds that
/// a whole count would take.
pub(super) fn count(n: usize, stride: u64) -> (u128, f64) {
    let (odd_board, evens, odds) = (n % 2 == 1, n.div_ceil(2), n / 2);
    let (all_even, all_odd) = ((1u32 << evens) - 1, (1u32 << odds) - 1);
    let (even_lines, odd_lines) = (lines(n, 0, all_even), lines(n, 1, all_odd));
    let reversed = |set: u32| set.reverse_bits() >> (32 - evens);
    let center_out = |mask: u32, squares: u32| {
        let mut rows: Vec<_> = (0..n).filter(|row| mask >> row & 1 == 1).map(|row| (row, squares)).collect();
        rows.sort_by_key(|&(row, _)| (2 * row).abs_diff(n - 1));
        rows
    };
    let (mut thirds, mut row_sets, mut timed, mut seconds) = (0u128, 0u64, 0u64, 0.0);
    for k in if odd_board { 0 } else { odds.div_ceil(2) }..=odds {
        let paired = !odd_board && 2 * k == odds;
        let sets = |all: u32, size: usize| {
            let mut sets: Vec<u32> = (0..=all).filter(|set| set.count_ones() as usize == size).collect();
            sets.sort_by_key(|&set| (if paired { set.min(all ^ set) } else { set }, set));
            sets
        };
        let (mut even_sets, odd_sets) = (sets(all_even, k + n % 2), sets(all_odd, k));
        even_sets.retain(|&set| !odd_board || set <= reversed(set));
        let ranks = |sets: &[u32], parity: usize, flip: u32| {
            let mut ranks = vec![u32::MAX; 1 << 16];
            for (rank, set) in sets.iter().enumerate() {
                ranks[pack(lines(n, parity, set ^ flip) >> parity)] = rank as u32;
            }
            ranks
        };
        let white_ranks = (ranks(&even_sets, 0, 0), ranks(&odd_sets, 1, 0));
        let black_ranks = (ranks(&even_sets, 0, all_even), ranks(&odd_sets, 1, all_odd));
        let (width, step) = (odd_sets.len(), if paired { 2 } else { 1 });
        for a in (0..even_sets.len()).step_by(step) {
            let odd_ranks_wanted = if odd_board { width } else { a + step };
            for (c, &odd_set) in odd_sets.iter().enumerate().take(odd_ranks_wanted) {
                row_sets += 1;
                if row_sets.wrapping_mul(0x9E37_79B9_7F4A_7C15) > u64::MAX / stride {
                    continue;
                }
                let start = Instant::now();
                let tally = |to_even: u32, to_odd: u32, ranks: &(Vec<u32>, Vec<u32>)| {
                    let rows = [center_out(to_even, even_lines), center_out(to_odd, odd_lines)];
                    let (first_half, rows, even_ranks_wanted) =
                        (rows[0].len(), rows.concat(), (a + step) as u32);
                    let (even_rank, odd_rank) = (&ranks.0[..], &ranks.1[..]);
                    let mut table = vec![0; (a + step) * width];
                    Search { n, rows, first_half, even_rank, odd_rank, even_ranks_wanted, width }
                        .place(0, 0, 0, 0, 0, &mut table);
                    table
                };
                let (even_rows, odd_rows) = (lines(n, 0, even_sets[a]), lines(n, 1, odd_set));
                let white = tally(even_rows, odd_rows, &white_ranks);
                let black = tally(odd_lines ^ odd_rows, even_lines ^ even_rows, &black_ranks);
                for b in 0..a + step {
                    let sum = |range: std::ops::Range<usize>| -> u128 {
                        let cells =
                            range.map(|d| u64::from(white[b * width + d]) * u64::from(black[b * width + d]));
                        cells.sum::<u64>().into()
                    };
                    thirds += if odd_board {
                        let orbit = |set: u32| if set == reversed(set) { 1 } else { 2 };
                        3 * orbit(even_sets[a])
                            * orbit(even_sets[b])
                            * if b < a { 2 } else { 1 }
                            * sum(0..width)
                    } else {
                        let ties = 1 + u128::from(b >= a) + u128::from(c >= a);
                        24 / ties * sum(0..a) + 24 / (ties + 1) * sum(a..a + step)
                    };
                }
                timed += 1;
                seconds += start.elapsed().as_secs_f64();
            }
        }
    }
    (thirds / 3, seconds * row_sets as f64 / timed as f64)
}

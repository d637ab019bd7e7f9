//! Bitmask backtracking, to count a small board that is mostly open. Nearly every branch there holds
//! solutions, so the lanes' foresight prunes too little to pay for itself.

use nqueens_board::{Observer, Unfinished};

use crate::cover::Cover;

/// The largest board: its diagonals fit a `u64`.
const MAX_SIZE: usize = 32;
/// The observer is asked at every node with more rows than this to go. The rest hold at most 9! positions.
pub(crate) const UNWATCHED: usize = 9;

/// Whether this engine can count the cover of an n x n board, and is the faster one for it.
pub(crate) fn suits(n: usize, cover: &Cover) -> bool {
    n <= MAX_SIZE && 5 * cover.cells.len() >= 4 * cover.queens * cover.queens
}

/// An open row, with a bit for each of its open squares.
#[derive(Clone, Copy)]
struct Row {
    number: u32,
    open: u64,
}

/// A square's diagonals are the bits `column + row` and `column + 31 − row`.
#[derive(Clone, Copy, Default)]
struct Taken {
    columns: u64,
    rising: u64,
    falling: u64,
}

impl Taken {
    #[inline]
    fn free(self, row: Row) -> u64 {
        row.open & !(self.columns | self.rising >> row.number | self.falling >> (31 - row.number))
    }

    #[inline]
    fn with(self, row: Row, queen: u64) -> Self {
        Self {
            columns: self.columns | queen,
            rising: self.rising | queen << row.number,
            falling: self.falling | queen << (31 - row.number),
        }
    }
}

pub(crate) fn count(
    n: usize,
    cover: &Cover,
    nodes: &mut u64,
    observer: &impl Observer,
) -> Result<u128, Unfinished> {
    let mut rows: Vec<Row> = (0..n as u32).map(|number| Row { number, open: 0 }).collect();
    cover
        .cells
        .iter()
        .for_each(|cell| rows[cell.square.row.as_usize()].open |= 1 << cell.square.column.get());
    rows.retain(|row| row.open != 0);
    if rows.len() < cover.queens {
        return Ok(0);
    }
    watched(&rows, Taken::default(), nodes, observer)
}

/// Each set bit, as a mask of its own.
#[inline]
fn bits(mut mask: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = mask & mask.wrapping_neg();
        mask ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

fn watched(
    rows: &[Row],
    taken: Taken,
    nodes: &mut u64,
    observer: &impl Observer,
) -> Result<u128, Unfinished> {
    *nodes += 1;
    match *rows {
        _ if observer.should_stop() => Err(Unfinished::Stopped),
        [] => Ok(1),
        [row, ref rest @ ..] if rest.len() >= UNWATCHED => {
            bits(taken.free(row)).map(|queen| watched(rest, taken.with(row, queen), nodes, observer)).sum()
        }
        _ => Ok(unwatched(rows, taken, nodes).into()),
    }
}

/// Goes level by level and not depth first, so that a dead end costs no mispredicted branch.
fn unwatched(rows: &[Row], taken: Taken, nodes: &mut u64) -> u64 {
    let (mut level, mut next) = (vec![(taken, taken.free(rows[0]))], Vec::new());
    for pair in rows.windows(2) {
        next.clear();
        // Each pass takes one square from every position, and keeps those that have more.
        while !level.is_empty() {
            let (mut kept, mut made) = (0, next.len());
            next.resize(made + level.len(), (taken, 0));
            for index in 0..level.len() {
                let (taken, free) = level[index];
                let others = free & free.wrapping_sub(1);
                let child = taken.with(pair[0], free ^ others);
                next[made] = (child, child.free(pair[1]));
                made += usize::from((free != 0) & (next[made].1 != 0));
                level[kept] = (taken, others);
                kept += usize::from(others != 0);
            }
            level.truncate(kept);
            next.truncate(made);
        }
        *nodes += next.len() as u64;
        std::mem::swap(&mut level, &mut next);
    }
    level.iter().map(|(_, free)| u64::from(free.count_ones())).sum()
}

//! How a thread's memory is shared out.

use nqueens_board::Unfinished;

/// The memory of each thread, unless [`Solver::memory`](crate::Solver::memory) says otherwise: 256 MiB.
pub const DEFAULT_MEMORY: usize = 256 << 20;

/// What a probe of a tree takes: 10 bytes for its entries, 12 for its planes, and the rest while it is sorted.
const PROBE_BYTES: usize = 44;
/// What the lists of the sparse join take besides, for each probe of a tree.
const SPARSE_BYTES: usize = 32;
/// The share of the probes, when there are tables of shapes.
const PROBE_PERCENT: usize = 50;

/// A sparse join is the least work that an estimate can time, so it must not take much over a second.
const MAX_SPARSE_SIDE: usize = 12_000_000;

/// The memory that does not follow the budget, but the size of the groups: their lists, and the slabs.
fn overhead(n: usize) -> usize {
    match n {
        ..=16 => 2 << 20,
        17..=18 => 4 << 20,
        19..=20 => 8 << 20,
        21..=24 => 32 << 20,
        25..=28 => 80 << 20,
        _ => 96 << 20,
    }
}

pub(crate) fn least(n: usize) -> usize {
    2 * overhead(n)
}

/// The most of `bytes` that each of some threads is granted, with as much again for its lists to grow in.
pub(crate) fn granted(n: usize, bytes: usize, threads: usize) -> Result<usize, Unfinished> {
    let is_granted = |&bytes: &usize| {
        let mut trials: Vec<Vec<u8>> = vec![Vec::new(); 2 * threads];
        let all = trials.iter_mut().all(|trial| trial.try_reserve_exact(bytes).is_ok());
        std::hint::black_box(trials);
        all
    };
    let mut halves =
        std::iter::successors(Some(bytes), |&bytes| (bytes > least(n)).then(|| least(n).max(bytes / 2)));
    halves.find(is_granted).ok_or(Unfinished::OutOfMemory { bytes: (2 * threads * least(n)) as u64 })
}

/// The limits that keep a thread within its memory. They change how a unit is counted, and never its count.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// The probes of both colors, when their trees are all that is kept.
    pub(crate) probes_of_both: usize,
    /// The probes of one tree, beside the tables of shapes.
    pub(crate) probes: usize,
    /// The placements on each side of a sparse join.
    pub(crate) sparse_side: usize,
    /// The placements of the lanes that are sorted together.
    pub(crate) lane_placements: usize,
    /// The bytes of the tables of shapes.
    pub(crate) table_bytes: usize,
}

impl Limits {
    pub(crate) fn new(n: usize, bytes: usize) -> Result<Self, Unfinished> {
        if bytes < least(n) {
            return Err(Unfinished::OutOfMemory { bytes: least(n) as u64 });
        }
        let free = bytes - overhead(n);
        let probes = free / 100 * PROBE_PERCENT / (PROBE_BYTES + SPARSE_BYTES);
        let sparse_side = (probes / 4 * 3).min(MAX_SPARSE_SIDE);
        let lane_placements = (free / 16 / 8).min(1 << 23);
        // The product takes the last eighth.
        let table_bytes = (free - probes * (PROBE_BYTES + SPARSE_BYTES) - lane_placements * 8) / 8 * 7;
        Ok(Self { probes_of_both: free / PROBE_BYTES, probes, sparse_side, lane_placements, table_bytes })
    }
}

//! How a thread's memory is shared out.

use nqueens_board::Unfinished;

/// The memory of each thread, unless [`Solver::memory`](crate::Solver::memory) says otherwise: 256 MiB.
pub const DEFAULT_MEMORY: usize = 256 << 20;

/// What a probe of plan 1 takes: 10 bytes for its entries, 12 for its planes, and the rest while it is sorted.
const PROBE_BYTES: usize = 44;

/// The memory that does not follow the budget, but the size of the groups: their lists, and the slabs.
pub(crate) fn overhead(n: usize) -> usize {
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

/// Refuses less than the least.
pub(crate) fn check(n: usize, bytes: usize) -> Result<usize, Unfinished> {
    if bytes < least(n) { Err(Unfinished::OutOfMemory { bytes: least(n) as u64 }) } else { Ok(bytes) }
}

/// The probes of both colors that a thread can hold, when their trees are all that is kept.
pub(crate) fn most_probes(n: usize, bytes: usize) -> usize {
    (bytes - overhead(n)) / PROBE_BYTES
}

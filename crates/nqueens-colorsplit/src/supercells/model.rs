//! The shape of the pieces that count a box the soonest, within some memory.
//!
//! A count gets cheaper as the lists of its join grow, and a piece's tables grow with both lists. The prices here were
//! fitted on one core with AVX2. A wrong one costs time, and cannot change a count.

use super::dense::{LANES_SHARE, PROBE_BYTES};
use super::join::MAX_GROUPS;
use super::shapes::Shapes;
use super::sparse::{COUNTS_FOR_A_HIT, PLACEMENT_BYTES};
use super::table::PLANES;
use crate::BATCH_TIME;
use crate::memory::{self, DEFAULT_MEMORY};
use crate::plan::{Band, BraceletBand, Tile};

/// Twice the memory must be about 2% faster, or it is not taken.
const THRIFT: f64 = 0.03;
/// What the lists of a job take for each placement of a branch, while they are divided.
const JOB_BYTES: usize = 64;
/// The placements of a branch that suits the cache.
const JOB: usize = 300_000;
/// A color with this share of the queens takes the sparse join.
const SPARSE_PERCENT: usize = 64;

/// What one team may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    /// How many teams work at once, and about how many threads each has.
    pub(crate) teams: usize,
    pub(crate) threads: usize,
    /// For the tables and the lists of its piece.
    pub(crate) bytes: usize,
    /// The placements of a branch that suits a thread's cache, and the most that its memory can hold.
    pub(crate) job: usize,
    pub(crate) long_job: usize,
    /// The most modelled seconds of a batch, for each thread.
    pub(crate) seconds: f64,
}

impl Allowance {
    /// `bytes` is for each thread, and at least [`memory::least`].
    pub(crate) fn new(n: usize, bytes: usize, threads: usize, teams: usize) -> Self {
        let free = bytes - memory::overhead(n);
        let long_job = (free / 8 / JOB_BYTES).min(1 << 23);
        let job = (long_job / 2).min(JOB);
        let bytes = (free - long_job * JOB_BYTES).saturating_mul(threads) / teams;
        Self { teams, threads: threads / teams, bytes, job, long_job, seconds: BATCH_TIME.as_secs_f64() }
    }
}

/// The most teams that count this tile about as fast as one would. `with` gives the allowance of so many.
pub(crate) fn best_allowance(
    band: &BraceletBand,
    tile: &Tile,
    threads: usize,
    with: impl Fn(usize) -> Allowance,
) -> Allowance {
    let model = Model::new(band, tile);
    let seconds = |teams: usize| model.best(tile, [1; 4], with(teams)).seconds;
    let (pooled, mut halves) = (seconds(1), std::iter::successors(Some(threads), |teams| Some(teams / 2)));
    with(halves.find(|&teams| teams == 1 || seconds(teams) < 1.03 * pooled).unwrap_or(1))
}

/// The least of 256 MiB and its doublings with which each of some threads counts this tile nearly as fast as with any.
pub(crate) fn useful_memory(band: &BraceletBand, tile: &Tile, threads: usize) -> usize {
    let (model, n) = (Model::new(band, tile), band.band.n);
    let seconds = |bytes: usize| model.best(tile, [1; 4], Allowance::new(n, bytes, threads, 1)).seconds;
    let amounts = std::iter::successors(Some(DEFAULT_MEMORY), |bytes| bytes.checked_mul(2)).take(8);
    let (most, least_seconds) = amounts.clone().last().map(|most| (most, seconds(most))).unwrap_or_default();
    // A thread's own lists are short at first, which the model does not see.
    let is_enough = |&bytes: &usize| bytes >= 4 * memory::least(n) && seconds(bytes) < 1.05 * least_seconds;
    amounts.clone().find(is_enough).unwrap_or(most)
}

/// Whether a color fills so many of its diagonals that hardly a pair of placements fits.
pub(super) fn is_sparse(band: Band, color: usize) -> bool {
    let queens = [band.white_queens(), band.n - band.white_queens()][color];
    100 * queens >= SPARSE_PERCENT * band.n
}

/// A way to cut a box.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    /// The most places of a, b, c and d in a piece.
    pub(super) lengths: [usize; 4],
    /// For all the pieces.
    pub(super) seconds: f64,
    /// For one.
    pub(super) bytes: f64,
}

pub(super) struct Model<'a> {
    band: &'a BraceletBand,
    /// For each color and each join: the groups of the probes and of the lanes, for one supercell.
    groups: [[[f64; 2]; 4]; 2],
    /// For each color, the placements in a group of each side.
    placements: [[f64; 2]; 2],
    is_sparse: [bool; 2],
}

impl<'a> Model<'a> {
    /// For a box and its parts. Its last bracelets are its largest.
    pub(super) fn new(band: &'a BraceletBand, tile: &Tile) -> Self {
        let Band { n, k } = band.band;
        let last = |end: usize| end - 1..end;
        let a = band.firsts(&tile.a).last().map_or(tile.a.clone(), |a| last(a + 1));
        let supercell = Tile { a, b: last(tile.b.end), c: last(tile.c.end), d: last(tile.d.end) };
        let shapes = Shapes::new(band, &supercell, &|| false).expect("it is never stopped");
        let groups = [0, 1]
            .map(|color| shapes.joins(color).map(|join| [join.probes.len() as f64, join.lanes.len() as f64]));
        // Each two queens of a quarter share a diagonal with a chance of about 3 in n.
        let group = |queens: usize| {
            let pairs = (queens * queens.saturating_sub(1) / 2) as f64;
            (1..=queens).map(|it| it as f64).product::<f64>() * (-3.08 * pairs / n.max(1) as f64).exp()
        };
        let placements = [[k, k + n % 2], [n / 2 - k; 2]].map(|queens| queens.map(group));
        Self { band, groups, placements, is_sparse: [0, 1].map(|color| is_sparse(band.band, color)) }
    }

    /// The best cut of a box, into pieces whose lengths are multiples of `steps`. The pieces with the same
    /// b and d should together take no longer than a batch may.
    pub(super) fn best(&self, tile: &Tile, steps: [usize; 4], allowance: Allowance) -> Cut {
        let whole = tile.ranges().map(|range| range.len());
        let [a, b, c, d] = [0, 1, 2, 3].map(|at| {
            let all = whole[at].div_ceil(steps[at]);
            let pieces = std::iter::successors(Some(1), |&pieces| {
                (pieces < all).then(|| all.min(pieces + 1 + pieces / 4))
            });
            let mut lengths: Vec<usize> =
                pieces.map(|pieces| whole[at].min(all.div_ceil(pieces) * steps[at])).collect();
            lengths.dedup();
            lengths
        });
        let rows = a.iter().flat_map(|&a| c.iter().map(move |&c| [a, c]));
        let columns = b.iter().flat_map(|&b| d.iter().map(move |&d| [b, d]));
        let all = rows.flat_map(|[a, c]| columns.clone().map(move |[b, d]| [a, b, c, d]));
        let firsts = self.band.firsts(&tile.a).count() as f64 / whole[0] as f64;
        let rate = |lengths: [usize; 4]| {
            let pieces = [0, 1, 2, 3].map(|at| whole[at].div_ceil(lengths[at]) as f64);
            let mut mean = [0, 1, 2, 3].map(|at| whole[at] as f64 / pieces[at]);
            mean[0] = (mean[0] * firsts).max(1.0);
            let largest = [
                (lengths[0] as f64 * firsts).ceil(),
                lengths[1] as f64,
                lengths[2] as f64,
                lengths[3] as f64,
            ];
            let tables = (PLANES as f64) * (self.counts(0, largest) + self.counts(1, largest));
            let room = allowance.bytes as f64 - tables;
            let [white, black] = [0, 1].map(|color| self.price(color, mean, room.max(1e3)));
            let (seconds, bytes) = (white.0 + black.0, tables + white.1.max(black.1));
            let batch = seconds * pieces[2] * whole[0] as f64 * firsts / mean[0];
            // If nothing fits, the least piece must do.
            let excess = (tables / (allowance.bytes as f64 * 0.8))
                .max(batch / allowance.seconds / allowance.threads as f64);
            let cut = Cut { lengths, seconds: batch * pieces[1] * pieces[3], bytes };
            ((excess.max(1.0), cut.seconds * bytes.powf(THRIFT)), cut)
        };
        let best = all
            .map(rate)
            .min_by(|(one, _), (other, _)| one.0.total_cmp(&other.0).then(one.1.total_cmp(&other.1)));
        best.expect("the box itself is a cut").1
    }

    /// The groups on each side of each of a color's joins, for so many bracelets A, B, C and D.
    fn sides(&self, color: usize, [a, b, c, d]: [f64; 4]) -> [[f64; 2]; 4] {
        let rows = if color == 0 { [a, c] } else { [c, a] };
        self.groups[color].map(|[probes, lanes]| [probes * rows[0] * b, lanes * rows[1] * d])
    }

    fn counts(&self, color: usize, bracelets: [f64; 4]) -> f64 {
        self.sides(color, bracelets).iter().map(|[probes, lanes]| probes * lanes).sum()
    }

    /// A color's seconds for so many bracelets, and the bytes that its lists take of their `room`.
    pub(super) fn price(&self, color: usize, bracelets: [f64; 4], room: f64) -> (f64, f64) {
        let [probe, lane] = self.placements[color];
        let pair = 1.8 * 1.53f64.powi(self.band.band.n as i32 - 28) * (probe * lane).powf(0.46);
        let (mut nanoseconds, mut bytes): (f64, f64) = (0.0, 0.0);
        for [probes, lanes] in
            self.sides(color, bracelets).into_iter().filter(|sides| sides[0] * sides[1] > 0.0)
        {
            let stretch =
                |groups: f64, most: f64| groups / (groups / most.clamp(1.0, MAX_GROUPS as f64)).ceil();
            let (each, needed) = if self.is_sparse[color] {
                let waiting = probes * lanes * 4.0 / COUNTS_FOR_A_HIT as f64;
                let most = (room - waiting).max(room / 2.0) / PLACEMENT_BYTES as f64;
                let rows = stretch(probes, (most - lanes * lane).max(most / 2.0) / probe);
                let columns = stretch(lanes, (most - probes * probe).max(most / 2.0) / lane);
                let joining = pair * (rows * probe * columns * lane / 1e12).powf(-0.25);
                let listing = 12.0 * (probe / lanes + lane / rows);
                (joining + listing, (rows * probe + columns * lane) * PLACEMENT_BYTES as f64 + waiting)
            } else {
                let each = (PROBE_BYTES * LANES_SHARE) as f64 / (LANES_SHARE - 1) as f64 * probe;
                let rows = stretch(probes, room / each);
                let joining = pair * (rows * probe / 1e6).powf(-0.4) + 0.1 * probe;
                (joining + 50.0 * probe / lanes + 12.0 * lane / rows, rows * each)
            };
            (nanoseconds, bytes) = (nanoseconds + (each + 2.0) * probes * lanes, bytes.max(needed));
        }
        (nanoseconds * 1e-9, bytes)
    }
}

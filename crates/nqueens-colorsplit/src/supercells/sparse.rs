//! Filling a part of a table by the sparse join: threads take pairs of branches, and add their hits to the table.

use std::sync::Mutex;

use rand::{Rng, RngExt};

use super::buckets::{Branch, Buckets, Keys};
use super::join::{Join, Sampled};
use super::table::{Region, Strip};
use super::team::{Team, Toolbox, lock};
use crate::GOLDEN_STEP;
use crate::kernel::{Placements, SparseJoiner};

/// What a placement takes in its bucket.
pub(super) const PLACEMENT_BYTES: usize = 11;
/// The lanes are cut into at most this many stripes, each with a lock, and with about so many counts or more.
const STRIPES: usize = 1024;
const STRIPE_COUNTS: usize = 1 << 17;
/// Hits land all over the table. So a stripe keeps them until it has one for so many counts, and is fetched only then.
pub(super) const COUNTS_FOR_A_HIT: usize = 8;
/// About what it then takes to add one.
const HIT_SECONDS: f64 = 2.5e-9;
/// Shorter branches would be cut where the join itself might not.
const LEAST_BRANCH: usize = 1 << 16;

/// A thread's memory for the sparse join. Its probes are in the scratch.
#[derive(Debug, Default)]
pub(super) struct SparseTools {
    joiner: SparseJoiner,
    lanes: Placements,
    /// By stripe, the hits that are being added.
    hits: Vec<Vec<u32>>,
}

/// Stores all of a join's counts. `done` is told how many, as it goes.
pub(super) fn fill(
    team: &Team<'_>,
    (join, bytes): (Join<'_>, usize),
    region: &mut Region<'_>,
    done: &(dyn Fn(f64) + Sync),
) -> Option<()> {
    let sparse = Sparse::new(team, join, bytes)?;
    region.clear(team)?;
    let mut rows = 0..0;
    while rows.end < join.probes.len() {
        let probes = sparse.list(0, rows.end)?;
        rows = probes.groups.clone();
        let mut columns = 0..0;
        while columns.end < join.lanes.len() {
            let lanes = sparse.list(1, columns.end)?;
            columns = lanes.groups.clone();
            let (stretch, pairs) =
                (Stretch::new([&probes, &lanes], region), sparse.pairs([&probes, &lanes])?);
            let worth = (rows.len() * columns.len()) as f64 / pairs.iter().map(cost).sum::<f64>();
            team.each(&pairs, |tools, pair| {
                stretch.join(team, tools, pair).map(|()| done(worth * cost(pair)))
            })?;
            team.each(&stretch.stripes, |_, stripe| {
                stretch.add_hits(&mut lock(stripe));
                Some(())
            })?;
        }
    }
    Some(())
}

/// An estimate of the seconds for each count of a join, from a few pairs of branches of one stretch of each side.
pub(super) fn time(
    team: &Team<'_>,
    (join, bytes): (Join<'_>, usize),
    region: &mut Region<'_>,
    random: &mut impl Rng,
) -> Option<f64> {
    // The first time may have to get the memory, which a count does only once.
    region.clear(team)?;
    let (sparse, preparing) =
        team.timed(|| region.clear(team).and_then(|()| Sparse::new(team, join, bytes)))?;
    let mut list = |side: usize| {
        let stretch = sparse.sides[side].stretch(0, sparse.most[side]);
        let first = random.random_range(0..sparse.sides[side].side.len()) / stretch * stretch;
        team.timed(|| sparse.list(side, first))
    };
    let ((probes, listing), (lanes, dealing)) = (list(0)?, list(1)?);
    let (pairs, pairing) = team.timed(|| sparse.pairs([&probes, &lanes]))?;
    let (stretch, offset): (_, f64) = (Stretch::new([&probes, &lanes], region), random.random());
    let (mut runs, mut spent, mut sampled) = (0, 0.0, 1e-9);
    while runs < pairs.len() && (runs < 16 || spent < (listing + dealing) / 2.0) {
        let pair = &pairs[((offset + runs as f64 * GOLDEN_STEP).fract() * pairs.len() as f64) as usize];
        let ((), seconds) = team.timed(|| team.alone(|tools| stretch.join(team, tools, pair)))?;
        (runs, spent, sampled) = (runs + 1, spent + seconds, sampled + cost(pair));
    }
    let waiting: usize = stretch.stripes.iter().map(|stripe| lock(stripe).1.len()).sum();
    let running = (spent + waiting as f64 * HIT_SECONDS) / sampled * pairs.iter().map(cost).sum::<f64>();
    let each_lane =
        listing / join.lanes.len() as f64 + (dealing + pairing + running) / lanes.groups.len() as f64;
    Some(each_lane / probes.groups.len() as f64 + preparing / join.len() as f64)
}

/// About how the time of a pair of branches grows with their lengths.
fn cost([probes, lanes]: &[Branch; 2]) -> f64 {
    (probes.len as f64 * lanes.len as f64).powf(0.8)
}

struct Sparse<'a> {
    team: &'a Team<'a>,
    sides: [Sampled<'a>; 2],
    /// The most placements of each side that are held at once.
    most: [usize; 2],
    /// The most in a branch.
    branch: usize,
    keys: Keys,
}

impl<'a> Sparse<'a> {
    fn new(team: &'a Team<'a>, join: Join<'a>, bytes: usize) -> Option<Self> {
        let waiting = join.len() / COUNTS_FOR_A_HIT * size_of::<u32>();
        let (sides, room) =
            (join.sampled(team)?, bytes.saturating_sub(waiting).max(bytes / 8) / PLACEMENT_BYTES);
        let all = sides.each_ref().map(|side| side.placements(side.side.len()));
        // A side that needs less than its half leaves the rest to the other.
        let most = [1, 0].map(|other| room - (all[other] + all[other] / 8).min(room / 2));
        let (longer, threads) = (all[0].min(most[0]).max(all[1].min(most[1])), team.allowance.threads);
        let branch = (longer / (2 * threads - 1)).max(LEAST_BRANCH).min(team.allowance.job);
        let keys = Keys::new(&sides, longer.div_ceil(branch).pow(2));
        Some(Self { team, sides, most, branch, keys })
    }

    fn list(&self, side: usize, first: usize) -> Option<Buckets> {
        Buckets::list(self.team, &self.sides[side], (first, self.most[side]), &self.keys)
    }

    /// Pairs of branches. Every pair of placements that could fit is in exactly one.
    fn pairs(&self, buckets: [&Buckets; 2]) -> Option<Vec<[Branch; 2]>> {
        let pairs = self.team.alone(|_| {
            let (mut open, mut pairs) = (vec![buckets.map(Buckets::whole)], Vec::new());
            while let Some(pair) = open.pop() {
                if (self.team.stop)() {
                    return None;
                }
                let long = usize::from(pair[0].len < pair[1].len);
                let spared = |key: usize| {
                    buckets[0].users(&pair[0], key) as u64 * buckets[1].users(&pair[1], key) as u64
                };
                let best = (0..self.keys.len())
                    .filter(|_| pair[long].len > self.branch)
                    .max_by_key(|&key| spared(key));
                match best.filter(|&key| spared(key) > pair[0].len as u64 * pair[1].len as u64 / 16) {
                    _ if pair[1 - long].len == 0 => {}
                    Some(key) => {
                        let [free, users] = buckets[long].split(&pair[long], key);
                        let [others, _] = buckets[1 - long].split(&pair[1 - long], key);
                        for mut halves in [[free, pair[1 - long].clone()], [users, others]] {
                            halves.rotate_left(long);
                            open.push(halves);
                        }
                    }
                    None => pairs.push(pair),
                }
            }
            Some(pairs)
        })?;
        let parts = self.team.each(pairs, |_, [probes, lanes]| {
            let most = self.team.allowance.long_job;
            let (probes, lanes) = (buckets[0].cut(probes, most), buckets[1].cut(lanes, most));
            let with = |probes: Branch| lanes.iter().map(move |lanes| [probes.clone(), lanes.clone()]);
            Some(probes.into_iter().flat_map(with).collect::<Vec<_>>())
        })?;
        Some(parts.into_iter().flatten().collect())
    }
}

/// A stretch of each side, and their place in the table.
struct Stretch<'a> {
    buckets: [&'a Buckets; 2],
    /// A stripe has 2 to this power of the lanes.
    shift: u32,
    /// Each with the hits that it has not yet added.
    stripes: Vec<Mutex<(Strip<'a>, Vec<u32>)>>,
    width: usize,
}

impl<'a> Stretch<'a> {
    fn new(buckets: [&'a Buckets; 2], region: &'a mut Region<'_>) -> Self {
        let (lanes, width) = (buckets[1].groups.clone(), region.width());
        let shift = lanes.len().div_ceil(STRIPES).max(STRIPE_COUNTS / width).next_power_of_two().ilog2();
        Self {
            buckets,
            shift,
            stripes: region.stripes(lanes, 1 << shift).map(|strip| Mutex::new((strip, Vec::new()))).collect(),
            width,
        }
    }

    fn join(&self, team: &Team<'_>, tools: &mut Toolbox, pair: &[Branch; 2]) -> Option<()> {
        let (SparseTools { joiner, lanes, hits }, probes) =
            (&mut tools.sparse, &mut tools.scratch.builder.probes);
        self.buckets[0].copy(&pair[0], probes);
        self.buckets[1].copy(&pair[1], lanes);
        hits.resize_with(STRIPES, Vec::new);
        let most = (self.width << self.shift) / COUNTS_FOR_A_HIT;
        let mut take = |found: &[u32]| {
            found.iter().for_each(|&hit| hits[(u64::from(hit) >> 16 >> self.shift) as usize].push(hit));
            for (hits, stripe) in hits.iter_mut().zip(&self.stripes).filter(|(hits, _)| !hits.is_empty()) {
                let stripe = &mut *lock(stripe);
                if stripe.1.len() + hits.len() > most {
                    self.add_hits(stripe);
                }
                stripe.1.reserve_exact(most.saturating_sub(stripe.1.len()));
                stripe.1.append(hits);
            }
        };
        tools.scratch.backend.sparse_join(joiner, [probes, lanes], &mut take, team.stop)
    }

    fn add_hits(&self, (strip, hits): &mut (Strip<'_>, Vec<u32>)) {
        let (first, lane_mask) = (self.buckets[0].groups.start, (1 << self.shift) - 1);
        let place =
            |hit: u32| ((hit >> 16) as usize & lane_mask) * self.width + first + usize::from(hit as u16);
        strip.add_ones(hits.drain(..).map(place));
    }
}

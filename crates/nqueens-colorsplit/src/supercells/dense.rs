//! Filling a part of a table by the dense join: threads plant a forest of the probes, and then take its slabs in turn.

use std::cmp::Reverse;
use std::ops::Range;

use rand::{Rng, RngExt};

use super::buckets::{Branch, Buckets, Keys};
use super::join::{Join, Sampled};
use super::lanes::{Lane, Lanes, weight};
use super::table::{Region, Strip};
use super::team::{Team, Toolbox};
use crate::GOLDEN_STEP;
use crate::kernel::{CostModel, LANES, Tree};

/// What a probe takes: 10 bytes in its bucket, 10 for its entries, 12 for its planes, and 2 for their recipes.
pub(super) const PROBE_BYTES: usize = 34;
/// The lanes that are sorted together get one part in so many of the memory for lists.
pub(super) const LANES_SHARE: usize = 8;
/// A shorter branch would be cut where the cost model might not.
const LEAST_BRANCH: usize = 1 << 15;
/// An estimate plants about this many trees.
const SAMPLED_TREES: usize = 24;
/// About what it takes to store a count.
const STORE_SECONDS: f64 = 0.5e-9;

/// A join, with the bytes that its lists may take.
struct Dense<'a> {
    team: &'a Team<'a>,
    sides: [Sampled<'a>; 2],
    most_probes: usize,
    most_lanes: usize,
}

/// Stores all of a join's counts. `done` is told how many, as it goes.
pub(super) fn fill(
    team: &Team<'_>,
    (join, bytes): (Join<'_>, usize),
    region: &mut Region<'_>,
    done: &(dyn Fn(f64) + Sync),
) -> Option<()> {
    let (dense, mut rows) = (Dense::new(team, join, bytes)?, 0..0);
    while rows.end < join.probes.len() {
        let (buckets, branches) = dense.list(rows.end)?;
        let forest = dense.plant(&buckets, branches)?;
        rows = buckets.groups.clone();
        drop(buckets);
        let mut columns = 0..0;
        while columns.end < join.lanes.len() {
            let lanes = Lanes::list(team, &dense.sides[1], (columns.end, dense.most_lanes), &forest)?;
            columns = lanes.groups.clone();
            let mut lanes = team.alone(|_| Some(lanes.sorted(region.strips(columns.clone()))))?;
            let mut slabs: Vec<_> = lanes.chunks_mut(LANES).collect();
            slabs.sort_by_cached_key(|slab| Reverse(weight(slab) as u64));
            team.each(slabs, |tools, slab| {
                run(team, tools, &forest, rows.len(), slab)?;
                store(tools, &rows, slab);
                done((slab.len() * rows.len()) as f64);
                Some(())
            })?;
        }
    }
    Some(())
}

/// An estimate of the seconds for each count of a join. It plants some of the trees, and runs a few slabs.
pub(super) fn time(team: &Team<'_>, (join, bytes): (Join<'_>, usize), random: &mut impl Rng) -> Option<f64> {
    let (dense, sampling) = team.timed(|| Dense::new(team, join, bytes))?;
    let mut first = |side: &Sampled<'_>, most: usize| {
        let stretch = side.stretch(0, most);
        random.random_range(0..side.side.len()) / stretch * stretch
    };
    let firsts = [first(&dense.sides[0], dense.most_probes), first(&dense.sides[1], dense.most_lanes)];
    let ((buckets, branches), listing) = team.timed(|| dense.list(firsts[0]))?;
    let (rows, step) = (0..buckets.groups.len(), branches.len().div_ceil(SAMPLED_TREES).max(1));
    let probes =
        |branches: &[(u64, Branch)]| branches.iter().map(|branch| branch.1.len).sum::<usize>().max(1);
    // A probe's cost follows the share of the placements that reach its tree.
    let usage = dense.sides[1].sample.usage();
    let each = |shared: u64| {
        (0..64)
            .filter(|at| shared >> at & 1 == 1)
            .map(|at| 1.0 - f64::from(usage[at]))
            .product::<f64>()
            .powf(0.8)
    };
    let cost = |branches: &[(u64, Branch)]| {
        branches.iter().map(|it| it.1.len as f64 * each(it.0)).sum::<f64>().max(1e-9)
    };
    let (all, all_cost) = (probes(&branches), cost(&branches));
    let some: Vec<_> = branches.into_iter().skip(random.random_range(0..step)).step_by(step).collect();
    let (planted, scale) = (probes(&some) as f64 / all as f64, all_cost / cost(&some));
    let (forest, planting) = team.timed(|| dense.plant(&buckets, some))?;
    drop(buckets);

    let list = || Lanes::list(team, &dense.sides[1], (firsts[1], dense.most_lanes), &forest);
    let (lanes, dealing) = team.timed(list)?;
    let (order, sorting) = team.timed(|| team.alone(|_| Some(lanes.sorted(std::iter::repeat(())))))?;
    // Slabs are drawn by their weights. They are sorted, so evenly spaced ones are a better sample than random ones.
    let (slabs, offset): (Vec<_>, f64) = (order.chunks(LANES).collect(), random.random());
    let ends: Vec<f64> = slabs
        .iter()
        .scan(0.0, |end, slab| {
            *end += weight(slab);
            Some(*end)
        })
        .collect();
    let (all_weight, mut runs, mut spent, mut running) = (ends[ends.len() - 1], 0, 0.0, 0.0);
    while runs < slabs.len() && (runs < 4 || spent < (listing + planting + dealing) / 2.0) {
        let at = (offset + runs as f64 * GOLDEN_STEP).fract() * all_weight;
        let slab = slabs[ends.partition_point(|&end| end < at)];
        let ((), seconds) = team.timed(|| team.alone(|tools| run(team, tools, &forest, rows.len(), slab)))?;
        (runs, spent, running) =
            (runs + 1, spent + seconds, running + seconds * scale * all_weight / weight(slab));
    }
    let each_lane = (dealing + sorting + running / runs as f64) / order.len() as f64;
    let each_row = ((listing + planting / planted) / join.lanes.len() as f64 + each_lane) / rows.len() as f64;
    Some(each_row + sampling / join.len() as f64 + STORE_SECONDS)
}

impl<'a> Dense<'a> {
    fn new(team: &'a Team<'a>, join: Join<'a>, bytes: usize) -> Option<Self> {
        let most_probes = (bytes - bytes / LANES_SHARE) / PROBE_BYTES;
        Some(Self { team, sides: join.sampled(team)?, most_probes, most_lanes: bytes / LANES_SHARE / 8 })
    }

    /// A stretch of the probes from `first` on, and its branches, each with the diagonals that all its probes use.
    fn list(&self, first: usize) -> Option<(Buckets, Vec<(u64, Branch)>)> {
        let (probes, allowance) = (&self.sides[0], self.team.allowance);
        let all = probes.placements(probes.stretch(first, self.most_probes));
        let most = (all / (4 * allowance.threads - 3)).max(LEAST_BRANCH).min(allowance.job);
        let keys = Keys::new(&self.sides, all.div_ceil(most));
        let buckets = Buckets::list(self.team, probes, (first, self.most_probes), &keys)?;
        let branches = self.team.alone(|_| {
            let (mut open, mut branches) = (vec![(0, buckets.whole())], Vec::new());
            while let Some((shared, branch)) = open.pop() {
                if (self.team.stop)() {
                    return None;
                }
                let spared = |key: usize| match keys.get(key) {
                    (diagonal, _) if shared & diagonal != 0 => 0,
                    (_, usage) => (buckets.users(&branch, key) as f32 * usage) as usize,
                };
                let best = (0..keys.len()).filter(|_| branch.len > most).max_by_key(|&key| spared(key));
                // A weak diagonal at the top would leave the tree below it too shallow.
                match best.filter(|&key| spared(key) > branch.len / 16) {
                    Some(key) => {
                        let [free, users] = buckets.split(&branch, key);
                        open.extend([(shared, free), (shared | keys.get(key).0, users)]);
                    }
                    None => branches
                        .extend(buckets.cut(branch, 2 * allowance.job).into_iter().map(|it| (shared, it))),
                }
            }
            branches.retain(|branch| branch.1.len > 0);
            Some(branches)
        })?;
        Some((buckets, branches))
    }

    fn plant(&self, buckets: &Buckets, branches: Vec<(u64, Branch)>) -> Option<Vec<Tree>> {
        let [probes, lanes] = self.sides.each_ref().map(|side| &side.sample);
        let model = self.team.alone(|tools| {
            Some(CostModel::new(
                tools.scratch.backend.tariff(),
                &probes.placements,
                &lanes.placements,
                lanes.group,
            ))
        })?;
        self.team.each(branches, |tools, (shared, branch)| {
            let (scratch, mut tree) = (&mut tools.scratch, Tree::default());
            buckets.copy(&branch, &mut scratch.builder.probes);
            scratch.backend.build(&mut scratch.builder, (&model, shared), &mut tree);
            Some(tree)
        })
    }
}

/// Joins a slab with the forest, into the toolbox's counts.
fn run<T>(
    team: &Team<'_>,
    tools: &mut Toolbox,
    forest: &[Tree],
    rows: usize,
    slab: &[Lane<'_, T>],
) -> Option<()> {
    tools.counts.reset(0, rows);
    let group = |_: &mut _, lane: usize, set: &mut dyn FnMut(&[u64])| set(slab[lane].placements);
    tools.scratch.join(forest, slab.len(), group, &mut tools.counts, team.stop)
}

fn store(tools: &Toolbox, rows: &Range<usize>, slab: &mut [Lane<'_, Strip<'_>>]) {
    let strips = slab.iter_mut().map(|lane| &mut lane.home).collect();
    Strip::store(tools.scratch.backend, &tools.counts, rows, strips);
}

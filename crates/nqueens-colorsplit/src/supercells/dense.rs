//! Filling a part of a table by the dense join: a tree of probes at a time, against one slab after another.

use std::ops::Range;

use rand::{Rng, RngExt};

use nqueens_board::Instant;

use super::join::{Halt, Join, groups_at_once};
use super::lanes::Lanes;
use super::table::ShapeTable;
use crate::kernel::{Counts, Tree};
use crate::scratch::Scratch;
use crate::{GOLDEN_STEP, Stop};

/// The most groups in a tree. Their counts with one slab should stay in the second cache.
const MAX_ROWS: usize = 1 << 14;

/// The memory of a dense join.
#[derive(Debug, Default)]
pub(super) struct DenseRunner {
    tree: Tree,
    /// The groups in the tree.
    probes: Range<usize>,
    lanes: Lanes,
    counts: Counts,
}

impl DenseRunner {
    /// Stores all of a join's counts. `done` is told how many, as it goes.
    pub(super) fn fill(
        &mut self,
        scratch: &mut Scratch,
        join: Join<'_>,
        table: &mut ShapeTable,
        stop: Stop<'_>,
        done: &dyn Fn(usize),
    ) -> Result<(), Halt> {
        self.probes = 0..0;
        while self.probes.end < join.probes().len() {
            self.plant(scratch, join, self.probes.end, stop)?;
            let mut next = 0;
            while next < join.lanes().len() {
                next += self.list(scratch, join, next, stop)?;
                for slab in 0..self.lanes.slabs() {
                    done(self.run(scratch, join, slab, table, stop)?);
                }
            }
        }
        Ok(())
    }

    /// An estimate of the seconds for each count of a join. It builds one of the trees, and runs a few slabs.
    pub(super) fn time(
        &mut self,
        scratch: &mut Scratch,
        join: Join<'_>,
        table: &mut ShapeTable,
        random: &mut impl Rng,
        stop: Stop<'_>,
    ) -> Result<f64, Halt> {
        let (probes, lanes) = (join.probes(), join.lanes());
        let rows = groups_at_once(&mut scratch.groups, (probes, 0), (MAX_ROWS, scratch.limits.probes));
        let started = Instant::now();
        self.plant(scratch, join, random.random_range(0..probes.len()) / rows * rows, stop)?;
        let planting = started.elapsed().as_secs_f64();

        let held = scratch.limits.lane_placements as f32 / (lanes.sample(&mut scratch.groups).1 + 1.0);
        let first = random.random_range(0..=lanes.len().saturating_sub(held.max(1.0) as usize));
        let started = Instant::now();
        let listed = self.list(scratch, join, first, stop)?;
        let listing = started.elapsed().as_secs_f64();

        // Slabs are sorted, so evenly spaced ones are a better sample than random ones.
        let (slabs, offset): (f64, f64) = (self.lanes.slabs() as f64, random.random());
        let (started, mut runs) = (Instant::now(), 0.0);
        while runs == 0.0 || runs < slabs && started.elapsed().as_secs_f64() < (planting + listing) / 2.0 {
            self.run(scratch, join, ((offset + runs * GOLDEN_STEP).fract() * slabs) as usize, table, stop)?;
            runs += 1.0;
        }
        let running = started.elapsed().as_secs_f64() / runs * slabs;
        Ok((planting / lanes.len() as f64 + (listing + running) / listed as f64) / self.probes.len() as f64)
    }

    /// Builds a tree of the probes' groups from `first` on.
    fn plant(
        &mut self,
        scratch: &mut Scratch,
        join: Join<'_>,
        first: usize,
        stop: Stop<'_>,
    ) -> Result<(), Halt> {
        self.probes = join.list_probes(scratch, first, (MAX_ROWS, scratch.limits.probes), stop)?;
        scratch.build(join.lanes(), &mut self.tree);
        Ok(())
    }

    /// Makes slabs of the lanes' groups from `first` on, and returns how many groups it took.
    fn list(
        &mut self,
        scratch: &mut Scratch,
        join: Join<'_>,
        first: usize,
        stop: Stop<'_>,
    ) -> Result<usize, Halt> {
        self.lanes.list(scratch, (join.lanes(), first), &self.tree, stop).ok_or(Halt::Stopped)
    }

    /// Joins a slab with the tree, stores the counts, and returns their number.
    fn run(
        &mut self,
        scratch: &mut Scratch,
        join: Join<'_>,
        slab: usize,
        table: &mut ShapeTable,
        stop: Stop<'_>,
    ) -> Result<usize, Halt> {
        let slab = self.lanes.slab(slab);
        self.counts.reset(0, self.probes.len());
        let group = |_: &mut _, lane: usize, set: &mut dyn FnMut(&[u64])| set(self.lanes.group(&slab[lane]));
        scratch.join(&self.tree, slab.len(), group, &mut self.counts, stop).ok_or(Halt::Stopped)?;
        join.store(
            scratch.backend,
            (&self.counts, 0),
            &self.probes,
            slab.iter().map(|lane| lane.number),
            table,
        )?;
        Ok(slab.len() * self.probes.len())
    }
}

//! Filling a part of a table by the sparse join: some groups of each side at a time, as many as there is room for.

use std::ops::Range;

use rand::{Rng, RngExt};

use nqueens_board::Instant;

use super::join::{Halt, Join, groups_at_once, list};
use super::table::ShapeTable;
use crate::Stop;
use crate::kernel::{Counts, LANES, Placements, SparseJoiner};
use crate::scratch::Scratch;

/// The most groups of a side at a time. Hits land all over their counts, which should stay in the cache.
const MAX_GROUPS: usize = 2048;

/// The most groups, and the most placements, of a side.
fn most(scratch: &Scratch) -> (usize, usize) {
    (MAX_GROUPS, scratch.limits.sparse_side)
}

/// The memory of a sparse join. Its probes are in the scratch.
#[derive(Debug, Default)]
pub(super) struct SparseRunner {
    joiner: SparseJoiner,
    /// A join uses up its lists, so it gets a copy of the probes.
    probes: Placements,
    lanes: Placements,
    counts: Counts,
}

impl SparseRunner {
    /// Stores all of a join's counts. `done` is told how many, as it goes.
    pub(super) fn fill(
        &mut self,
        scratch: &mut Scratch,
        join: Join<'_>,
        table: &mut ShapeTable,
        stop: Stop<'_>,
        done: &dyn Fn(usize),
    ) -> Result<(), Halt> {
        let mut probes = 0..0;
        while probes.end < join.probes().len() {
            probes = join.list_probes(scratch, probes.end, most(scratch), stop)?;
            let mut next = 0;
            while next < join.lanes().len() {
                let lanes = self.run(scratch, join, (&probes, next), table, stop)?;
                next += lanes;
                done(lanes * probes.len());
            }
        }
        Ok(())
    }

    /// An estimate of the seconds for each count of a join, from one stretch of each side.
    pub(super) fn time(
        &mut self,
        scratch: &mut Scratch,
        join: Join<'_>,
        table: &mut ShapeTable,
        random: &mut impl Rng,
        stop: Stop<'_>,
    ) -> Result<f64, Halt> {
        let [probe, lane] = [join.probes(), join.lanes()].map(|side| {
            let most = most(scratch);
            let at_once = groups_at_once(&mut scratch.groups, (side, 0), most);
            random.random_range(0..side.len()) / at_once * at_once
        });
        let started = Instant::now();
        let probes = join.list_probes(scratch, probe, most(scratch), stop)?;
        let (listing, started) = (started.elapsed().as_secs_f64(), Instant::now());
        let lanes = self.run(scratch, join, (&probes, lane), table, stop)?;
        let each_lane = listing / join.lanes().len() as f64 + started.elapsed().as_secs_f64() / lanes as f64;
        Ok(each_lane / probes.len() as f64)
    }

    /// Joins the probes with some lanes from `first` on, stores the counts, and returns how many lanes it took.
    fn run(
        &mut self,
        scratch: &mut Scratch,
        join: Join<'_>,
        (probes, first): (&Range<usize>, usize),
        table: &mut ShapeTable,
        stop: Stop<'_>,
    ) -> Result<usize, Halt> {
        let most = most(scratch);
        let lanes = list(&mut scratch.groups, (join.lanes(), first), most, &mut self.lanes, stop)?;
        self.counts.reset(0, lanes.len().div_ceil(LANES) * probes.len());
        self.probes.copy_from(&scratch.builder.probes);
        let (sides, counts) = ([&mut self.probes, &mut self.lanes], (&mut self.counts, probes.len()));
        scratch.backend.sparse_join(&mut self.joiner, sides, counts, stop).ok_or(Halt::Stopped)?;
        for (slab, first) in lanes.clone().step_by(LANES).enumerate() {
            let counts = (&self.counts, slab * probes.len());
            join.store(scratch.backend, counts, probes, first..lanes.end.min(first + LANES), table)?;
        }
        Ok(lanes.len())
    }
}

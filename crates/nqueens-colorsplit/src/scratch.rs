//! The memory that a thread's joins use in turn.

use crate::Stop;
use crate::geometry::Grid;
use crate::groups::{Groups, Side};
use crate::kernel::{Backend, CostModel, Counts, Joiner, Tree, TreeBuilder};

/// A slab is joined, with its other lanes empty, once it holds this many placements.
const MAX_SLAB: usize = 1 << 20;

#[derive(Debug)]
pub(crate) struct Scratch {
    pub(crate) grid: Grid,
    pub(crate) backend: Backend,
    pub(crate) groups: Groups,
    pub(crate) builder: TreeBuilder,
    joiner: Joiner,
}

impl Scratch {
    pub(crate) fn new(grid: Grid, backend: Backend) -> Self {
        let (builder, joiner) = Default::default();
        Self { grid, backend, groups: Groups::new(grid, backend), builder, joiner }
    }

    /// Sorts the builder's probes into a tree that suits these lanes.
    pub(crate) fn build(&mut self, lanes: Side<'_>, tree: &mut Tree) {
        let sample = lanes.sample(&mut self.groups);
        let model = CostModel::new(
            self.backend.tariff(),
            self.builder.probes.masks(),
            &sample.placements,
            sample.group,
        );
        self.backend.build(&mut self.builder, (&model, 0), tree);
    }

    /// Joins some trees with a slab of up to 64 lanes, whose groups `group` gives. `None` if it was stopped.
    pub(crate) fn join(
        &mut self,
        forest: &[Tree],
        lanes: usize,
        mut group: impl FnMut(&mut Groups, usize, &mut dyn FnMut(&[u64])),
        counts: &mut Counts,
        stop: Stop<'_>,
    ) -> Option<()> {
        self.joiner.slab().clear();
        for lane in 0..lanes {
            group(&mut self.groups, lane, &mut |group| self.joiner.slab().set(lane, group));
            if lane + 1 == lanes || self.joiner.slab().len() >= MAX_SLAB {
                self.backend.join(&mut self.joiner, forest, counts, stop)?;
                self.joiner.slab().clear();
            } else if stop() {
                return None;
            }
        }
        Some(())
    }
}

//! The kernel's prices, in rough processor cycles. They shape the tree of probes and choose between the two
//! paths. A wrong price costs time, and cannot change a count.

use super::planes::BITS;
use super::vector::{LANES, LAYER};

/// On the dense path, for each probe: finding its entries, and adding to its row.
const PROBE: f32 = 3.5;
/// On the dense path, for each probe in each layer.
const PROBE_LAYER: f32 = 3.0;
/// For each placement that a node's filter reads.
const FILTER: f32 = 0.7;

/// The prices that differ between back ends, on the scale of those above.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tariff {
    /// Slicing a layer, and making its table.
    layer_table: f32,
    node: f32,
    straggler: f32,
    /// On the sparse path, for one diagonal of a straggler and one vector of probes.
    plane: f32,
    hit: f32,
}

impl Tariff {
    /// Fitted with AVX-512.
    #[cfg(target_arch = "x86_64")]
    pub(super) const WIDE: Self =
        Self { layer_table: 1800.0, node: 400.0, straggler: 15.0, plane: 0.55, hit: 14.0 };
    /// Fitted with AVX2.
    pub(super) const NARROW: Self =
        Self { layer_table: 1200.0, node: 300.0, straggler: 25.0, plane: 1.0, hit: 28.0 };
}

/// The standard deviation of the sizes of a slab's groups, over their mean, apart from chance.
const UNEVENNESS: f32 = 0.35;

/// What a sample says about the placements that some probes will meet.
#[derive(Clone, Debug)]
pub(crate) struct CostModel {
    tariff: Tariff,
    /// The mean size of a group.
    group: f32,
    /// The share of pairs that fit.
    density: f32,
    /// How many diagonals a placement uses.
    diagonals: u32,
    /// For each diagonal, the share of placements that leave it free.
    free: [f32; 64],
}

/// The model for probes that all use some diagonals.
#[derive(Clone, Copy, Debug)]
pub(super) struct NodeModel<'a> {
    model: &'a CostModel,
    pub(super) shared: u64,
    /// The share of placements that leave those free.
    survivors: f32,
}

/// What one node's probes cost against a slab.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Prices {
    /// For taking the dense path at all.
    pub(super) dense: f32,
    /// For each layer on the dense path.
    pub(super) layer: f32,
    /// For each placement on the sparse path.
    pub(super) straggler: f32,
}

impl CostModel {
    pub(crate) fn new(tariff: Tariff, probes: &[u64], sample: &[u64], group: f32) -> Self {
        let probes = probes.iter().step_by(1 + probes.len() / 64);
        let fitting = |probe: &u64| sample.iter().filter(|&&placement| placement & probe == 0).count();
        let pairs = (probes.len() * sample.len()).max(1) as f32;
        let density = probes.map(fitting).sum::<usize>() as f32 / pairs;
        let free = usage(sample).map(|used| 1.0 - used);
        Self {
            tariff,
            group,
            density,
            diagonals: sample.first().map_or(0, |placement| placement.count_ones()),
            free,
        }
    }

    pub(super) fn root(&self, shared: u64) -> NodeModel<'_> {
        let survivors = (0..64).filter(|at| shared >> at & 1 == 1).map(|at| self.free[at]).product();
        NodeModel { model: self, shared, survivors }
    }
}

impl NodeModel<'_> {
    pub(super) fn prices(&self, probes: usize) -> Prices {
        let (tariff, vectors) = (self.model.tariff, probes.div_ceil(BITS) as f32);
        let (probes, diagonals) = (probes as f32, self.model.diagonals as f32);
        let hits = probes * (self.model.density / self.survivors).min(1.0);
        Prices {
            dense: PROBE * probes,
            layer: PROBE_LAYER * probes + tariff.layer_table,
            straggler: tariff.straggler + vectors * (tariff.plane * diagonals + 2.0) + tariff.hit * hits,
        }
    }

    /// The expected cost of a slab, with the best number of dense layers.
    fn cost(&self, probes: usize) -> f32 {
        let (prices, mean) = (self.prices(probes), self.model.group * self.survivors);
        // Lanes vary by chance and by their columns. A logistic curve gives the mean excess over the layers.
        let scale = 0.6 * (mean + (UNEVENNESS * mean).powi(2)).sqrt() + 1e-3;
        let excess = |layers: f32| scale * ((mean - LAYER as f32 * layers) / scale).exp().ln_1p();
        let mixed = |layers: f32| {
            prices.dense + layers * prices.layer + LANES as f32 * excess(layers) * prices.straggler
        };
        let depths = [0.0, 1.0, 2.0, 4.0].map(|scales| ((mean + scales * scale) / LAYER as f32).max(1.0));
        depths.map(mixed).into_iter().fold(LANES as f32 * mean * prices.straggler, f32::min)
    }

    /// The mask of the diagonal whose users gain the most from a node of their own, if they gain.
    pub(super) fn best_split(&self, probes: usize, usage: &[f32; 64]) -> Option<(u64, Self)> {
        let spared = |diagonal: usize| {
            let is_new = self.shared >> diagonal & 1 == 0;
            f32::from(is_new) * usage[diagonal] * (1.0 - self.model.free[diagonal])
        };
        let best = (0..64)
            .max_by(|&one, &other| spared(one).total_cmp(&spared(other)))
            .filter(|&best| spared(best) > 0.0)?;
        let child = Self {
            shared: self.shared | 1 << best,
            survivors: self.survivors * self.model.free[best],
            ..*self
        };
        let (all, users) = (probes, ((usage[best] * probes as f32) as usize).min(probes));
        let filter = self.model.tariff.node + FILTER * LANES as f32 * self.model.group * self.survivors;
        (filter + child.cost(users) + self.cost(all - users) < self.cost(all)).then_some((1 << best, child))
    }
}

/// For each diagonal, the share of some masks that use it. It is below 1.
pub(crate) fn usage(masks: &[u64]) -> [f32; 64] {
    let mut users = [0u32; 64];
    for mut mask in masks.iter().copied() {
        while mask != 0 {
            users[mask.trailing_zeros() as usize] += 1;
            mask &= mask - 1;
        }
    }
    users.map(|users| users as f32 / (masks.len() + 1) as f32)
}

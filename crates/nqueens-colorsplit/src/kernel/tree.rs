//! One side of a join, compiled for the kernel.
//!
//! Probes are sorted into a tree by the diagonals that they use. All the probes under a node use its diagonal,
//! so the kernel drops every placement that also uses it, once for all of them.

use std::ops::Range;

use super::cost_model::{CostModel, NodeModel, Prices};
use super::dense::{Batches, EntryIndex};
use super::placements::Placements;
use super::stragglers::SlicedProbes;
use super::vector::Vector;

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub(super) depth: usize,
    /// The diagonals that all its probes use: its parent's, and one more. A root may have any.
    pub(super) shared: u64,
    /// The first node after this one's descendants.
    pub(super) end: usize,
    pub(super) prices: Prices,
    /// Its own probes, and where the two paths keep them.
    pub(super) probes: Range<usize>,
    pub(super) batches: Range<usize>,
    pub(super) planes: Range<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Tree {
    /// In preorder.
    pub(super) nodes: Vec<Node>,
    pub(super) batches: Batches,
    pub(super) sliced: SlicedProbes,
}

impl Tree {
    /// The diagonals that the probes of a node share, for nodes that are evenly spaced among a forest's probes.
    pub(crate) fn typical_nodes<const COUNT: usize>(forest: &[Self]) -> [u64; COUNT] {
        let probes: usize = forest.iter().map(|tree| tree.batches.rows().len()).sum();
        std::array::from_fn(|at| {
            let mut probe = probes * (2 * at + 1) / (2 * COUNT);
            let is_past = |tree: &&Self| {
                probe.checked_sub(tree.batches.rows().len()).map(|rest| probe = rest).is_none()
            };
            let nodes = forest.iter().find(is_past).map_or(&[][..], |tree| &tree.nodes);
            nodes.iter().find(|node| node.probes.contains(&probe)).map_or(0, |node| node.shared)
        })
    }

    /// Adds a node, and its descendants.
    fn grow<V: Vector>(
        &mut self,
        proof: V::Proof,
        probes: &mut Placements,
        model: NodeModel<'_>,
        spare: &mut Vec<Placements>,
        index: &mut EntryIndex,
    ) {
        let at = self.nodes.len();
        self.nodes.push(Node::default());
        let mut users = spare.pop().unwrap_or_default();
        while let Some((best, child)) = V::enter(
            proof,
            #[inline(always)]
            || model.best_split(probes.len(), &probes.usage::<V>(proof)),
        ) {
            probes.move_users::<V>(proof, best, &mut users);
            self.grow::<V>(proof, &mut users, child, spare, index);
        }
        spare.push(users);
        let first = self.batches.rows().len();
        self.nodes[at] = Node {
            depth: model.shared.count_ones() as usize,
            shared: model.shared,
            end: self.nodes.len(),
            prices: model.prices(probes.len()),
            probes: first..first + probes.len(),
            batches: self.batches.add(probes.masks(), probes.groups(), model.shared, index),
            planes: self.sliced.add::<V>(proof, probes.masks()),
        };
    }
}

/// The probes of the next tree, and the memory that building it reuses.
#[derive(Debug, Default)]
pub(crate) struct TreeBuilder {
    /// A probe's group is its row of counts. They are added in ascending order.
    pub(crate) probes: Placements,
    /// A list for each depth below the root.
    spare: Vec<Placements>,
    index: EntryIndex,
}

impl TreeBuilder {
    /// Uses up the probes, which all use the `shared` diagonals.
    pub(super) fn build<V: Vector>(
        proof: V::Proof,
        this: &mut Self,
        (model, shared): (&CostModel, u64),
        tree: &mut Tree,
    ) {
        tree.nodes.clear();
        tree.batches.clear_with_room(this.probes.len());
        tree.sliced.clear_with_room(this.probes.len());
        tree.grow::<V>(proof, &mut this.probes, model.root(shared), &mut this.spare, &mut this.index);
        // The slab is filtered for a root in one step.
        let skipped = shared.count_ones().saturating_sub(1) as usize;
        tree.nodes.iter_mut().for_each(|node| node.depth -= skipped);
    }
}

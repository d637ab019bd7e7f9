//! The join: for each probe and each lane, how many of the lane's placements share no diagonal with it.

use super::cost_model::Prices;
use super::counts::{Counts, Spills};
use super::dense::{PASS, Table};
use super::planes::{Planes, slice};
use super::slab::Slab;
use super::stragglers::Stragglers;
use super::tree::{Node, Tree};
use super::vector::{Block, Vector};
use crate::Stop;

/// The memory of a join.
#[derive(Debug)]
pub(crate) struct Joiner {
    /// For each depth of the tree, the slab's survivors.
    slabs: Vec<Slab>,
    marks: Vec<[u32; 2]>,
    layers: Vec<Planes>,
    table: Table,
    stragglers: Stragglers,
    spills: Spills,
}

impl Default for Joiner {
    fn default() -> Self {
        Self {
            slabs: std::iter::repeat_with(Slab::default).take(65).collect(),
            marks: Vec::new(),
            layers: vec![[Block::ZERO; 64]; PASS],
            table: Table::default(),
            stragglers: Stragglers::default(),
            spills: Spills::default(),
        }
    }
}

impl Joiner {
    /// The slab that the next join takes.
    pub(crate) fn slab(&mut self) -> &mut Slab {
        &mut self.slabs[0]
    }

    /// Adds each probe's hits to its row of `counts`. `None` if it was stopped.
    pub(super) fn join<V: Vector>(
        proof: V::Proof,
        this: &mut Self,
        forest: &[Tree],
        counts: &mut Counts,
        stop: Stop<'_>,
    ) -> Option<()> {
        this.spills.reset(counts.low.len());
        for tree in forest {
            let mut next = 0;
            while let Some(node) = tree.nodes.get(next) {
                if stop() {
                    return None;
                }
                this.visit::<V>(proof, tree, node, counts);
                next = if this.slabs[node.depth].len() == 0 { node.end } else { next + 1 };
            }
        }
        V::enter(
            proof,
            #[inline(always)]
            || counts.carry(&mut this.spills),
        );
        Some(())
    }

    /// Joins one node's own probes with the placements that get this far.
    fn visit<V: Vector>(&mut self, proof: V::Proof, tree: &Tree, node: &Node, counts: &mut Counts) {
        let (layers, stragglers) = V::enter(
            proof,
            #[inline(always)]
            || {
                if let [.., parent, slab] = &mut self.slabs[..=node.depth] {
                    slab.filter::<V>(proof, parent, node.shared, &mut self.marks);
                }
                let (layers, stragglers) = divide(&self.slabs[node.depth], node.prices);
                if stragglers > 0 {
                    self.stragglers.gather(&self.slabs[node.depth], layers);
                }
                (layers, stragglers)
            },
        );
        let (slab, sliced, mut done) = (&self.slabs[node.depth], tree.sliced.get(node.planes.clone()), 0);
        while done < layers {
            let now = (layers - done).div_ceil((layers - done).div_ceil(PASS));
            for (layer, planes) in (done..).zip(&mut self.layers[..now]) {
                V::enter(
                    proof,
                    #[inline(always)]
                    || {
                        let (starts, ends) = slab.beyond(layer);
                        slice::<V>(proof, slab.placements(), &starts, ends, planes);
                    },
                );
            }
            let (probes, counts) = ((node.batches.clone(), sliced), (&mut *counts, &mut self.spills));
            tree.batches.run::<V>(proof, probes, &self.layers[..now], &mut self.table, counts);
            done += now;
        }
        // After the layers, which have brought the rows into the cache.
        if stragglers > 0 {
            let rows = &tree.batches.rows()[node.probes.clone()];
            self.stragglers.run::<V>(proof, (sliced, rows), counts, &mut self.spills);
        }
    }
}

/// How many layers to take on the dense path, and how many placements that leaves for the sparse one.
#[inline(always)]
fn divide(slab: &Slab, prices: Prices) -> (usize, u32) {
    let (mut layers, mut left) = (0, slab.len() as u32);
    loop {
        let then_left = slab.count_beyond(layers + 1);
        if (left - then_left) as f32 * prices.straggler <= prices.layer {
            break;
        }
        (layers, left) = (layers + 1, then_left);
    }
    let spared = (slab.len() as u32 - left) as f32 * prices.straggler;
    if spared > prices.dense + layers as f32 * prices.layer { (layers, left) } else { (0, slab.len() as u32) }
}

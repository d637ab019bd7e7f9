//! The join: for each probe and each lane, how many of the lane's placements share no diagonal with it.

use super::dense::{PASS, pass};
use super::planes::{Planes, slice};
use super::slab::Slab;
use super::sparse::Sparse;
use super::{Block, Vector};
use crate::Stop;
use crate::counts::Counts;
use crate::outlook::Prices;
use crate::probes::{MAX_ENTRIES, Node, Probes};

/// The most slabs that go through the tree together. A node's probes then come from memory once for all.
pub(crate) const ABREAST: usize = 4;

/// The memory of a join.
#[derive(Debug)]
pub(crate) struct Joiner {
    /// For each depth of the probes' tree, each slab's survivors.
    slabs: Vec<[Slab; ABREAST]>,
    marks: Vec<[u32; 2]>,
    planes: Box<[Planes; PASS]>,
    /// For each entry and each layer of the pass, the placements that leave the entry's diagonals free.
    table: Vec<Block>,
    sparse: Sparse,
}

impl Default for Joiner {
    fn default() -> Self {
        Self {
            slabs: std::iter::repeat_with(Default::default).take(65).collect(),
            marks: Vec::new(),
            planes: Box::new([[Block::ZERO; 64]; PASS]),
            table: vec![Block::ZERO; MAX_ENTRIES * PASS + 1],
            sparse: Sparse::default(),
        }
    }
}

impl Joiner {
    /// The slabs that the next join takes.
    pub(crate) fn slabs(&mut self) -> &mut [Slab; ABREAST] {
        &mut self.slabs[0]
    }

    /// Adds each probe's hits in each slab to its row of that slab's `counts`. `None` if it was stopped.
    pub(super) fn join<V: Vector>(
        proof: V::Proof,
        this: &mut Self,
        probes: &Probes,
        counts: &mut [Counts],
        stop: Stop<'_>,
    ) -> Option<()> {
        assert!(
            counts.iter().all(|counts| probes.rows() <= counts.low.len()),
            "a probe has no row of counts"
        );
        let mut next = 0;
        while let Some(node) = probes.nodes().get(next) {
            if stop() {
                return None;
            }
            let mut survivors = 0;
            for (slab, counts) in counts.iter_mut().enumerate() {
                survivors += this.visit::<V>(proof, probes, node, slab, counts);
            }
            next = if survivors == 0 { node.end } else { next + 1 };
        }
        Some(())
    }

    /// Joins one node's own probes with one slab, and returns how many of its placements got this far.
    fn visit<V: Vector>(
        &mut self,
        proof: V::Proof,
        probes: &Probes,
        node: &Node,
        slab: usize,
        counts: &mut Counts,
    ) -> usize {
        let (layers, stragglers) = V::enter(
            proof,
            #[inline(always)]
            || {
                if let [.., parents, slabs] = &mut self.slabs[..=node.depth] {
                    slabs[slab].filter::<V>(proof, &parents[slab], node.diagonal, &mut self.marks);
                }
                let (layers, stragglers) = divide(&self.slabs[node.depth][slab], node.prices);
                if stragglers > 0 {
                    self.sparse.gather(&self.slabs[node.depth][slab], layers);
                }
                (layers, stragglers)
            },
        );
        if stragglers > 0 {
            probes
                .strips(node)
                .for_each(|(planes, strip)| self.sparse.run::<V>(proof, planes, strip, counts));
        }
        let (slab, first_row, mut done) = (&self.slabs[node.depth][slab], counts.first_row, 0);
        while done < layers {
            let now = (layers - done).div_ceil((layers - done).div_ceil(PASS));
            for (layer, planes) in (done..done + now).zip(self.planes.iter_mut()) {
                let (starts, ends) = slab.beyond(layer);
                slice::<V>(proof, slab.placements(), &starts, ends, planes);
            }
            for (recipes, batch, targets) in probes.batches(node) {
                let unwanted = if first_row == 0 {
                    0
                } else {
                    targets.partition_point(|target| target.row() < first_row)
                };
                let pass = [pass::<V, 1>, pass::<V, 2>, pass::<V, 3>, pass::<V, PASS>][now - 1];
                // SAFETY: the batch is one of `probes`, whose rows `join` has checked against `counts`.
                unsafe {
                    pass(
                        proof,
                        &self.planes,
                        (recipes, &batch[unwanted..], &targets[unwanted..]),
                        &mut self.table,
                        counts,
                    )
                };
            }
            done += now;
        }
        slab.len()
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

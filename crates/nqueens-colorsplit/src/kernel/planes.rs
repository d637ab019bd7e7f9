//! Bit slicing: from a mask for each placement to a vector for each diagonal.

use super::vector::{Block, LANES, LAYER, Vector};
use crate::geometry::SPARE_BIT;

/// For each diagonal, which of 512 placements leave it free. The plane of [`SPARE_BIT`] says which of the 512
/// are there at all. Where one is not, the other planes mean nothing.
pub(super) type Planes = [Block; 64];

/// Bit s of byte l of a plane speaks of `masks[starts[l] + s]`, which is there if that is before `ends[l]`.
/// `masks` has a whole layer from each start.
#[inline(always)]
pub(super) fn slice<V: Vector>(
    proof: V::Proof,
    masks: &[u64],
    starts: &[u32; LANES],
    ends: &[u32; LANES],
    planes: &mut Planes,
) {
    let mut lanes = [Block::ZERO; LANES];
    for (lane, &start) in lanes.iter_mut().zip(starts) {
        *lane = V::free_diagonals(proof, &masks[start as usize..][..LAYER].as_chunks().0[0]).store();
    }
    V::transpose(proof, |lane| &lanes[lane].0, planes);
    for (lane, there) in planes[SPARE_BIT].0.iter_mut().enumerate() {
        *there = ((1u32 << (ends[lane] - starts[lane]).min(LAYER as u32)) - 1) as u8;
    }
}

/// The placements in a vector.
pub(super) const BITS: usize = LANES * LAYER;

/// Bit i of a plane speaks of `masks[i]`. There are at most [`BITS`].
#[inline(always)]
pub(super) fn slice_list<V: Vector>(proof: V::Proof, masks: &[u64]) -> Planes {
    // A mask that is not there uses every diagonal, the spare one too.
    let (mut lanes, mut last) = ([Block::ZERO; LANES], [u64::MAX; LAYER]);
    let (eights, rest) = masks.as_chunks();
    last[..rest.len()].copy_from_slice(rest);
    for (lane, eight) in lanes.iter_mut().zip(eights) {
        *lane = V::free_diagonals(proof, eight).store();
    }
    if let Some(lane) = lanes.get_mut(eights.len()) {
        *lane = V::free_diagonals(proof, &last).store();
    }
    let mut planes: Planes = [Block::ZERO; 64];
    V::transpose(proof, |lane| &lanes[lane].0, &mut planes);
    planes
}

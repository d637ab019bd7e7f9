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
    slice_eights::<V>(proof, |lane| &masks[starts[lane] as usize..][..LAYER].as_chunks().0[0], planes);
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
    const ABSENT: [u64; LAYER] = [u64::MAX; LAYER];
    let ((eights, rest), mut last) = (masks.as_chunks(), ABSENT);
    last[..rest.len()].copy_from_slice(rest);
    let mut planes: Planes = [Block::ZERO; 64];
    let eight = |lane: usize| eights.get(lane).unwrap_or(if lane == eights.len() { &last } else { &ABSENT });
    slice_eights::<V>(proof, eight, &mut planes);
    planes
}

/// Bit s of byte l of a plane speaks of `eight(l)[s]`.
#[inline(always)]
fn slice_eights<'a, V: Vector>(
    proof: V::Proof,
    eight: impl Fn(usize) -> &'a [u64; LAYER],
    planes: &mut Planes,
) {
    let mut square = [Block::ZERO; LANES];
    if V::TRANSPOSES_BITS {
        for (lane, block) in square.iter_mut().enumerate() {
            *block = V::free_diagonals(proof, eight(lane)).store();
        }
        return V::transpose(proof, |lane| &square[lane].0, planes);
    }
    let mut lanes = [&Block::ZERO.0; LANES];
    for (lane, bytes) in lanes.iter_mut().enumerate() {
        // SAFETY: both types are 64 bytes that may hold anything.
        *bytes = unsafe { &*std::ptr::from_ref(eight(lane)).cast() };
    }
    // Vector 8s + j now has byte j of each lane's mask s. Bits are exchanged between whole vectors, which takes far
    // fewer steps than within one.
    V::transpose(proof, |lane| lanes[lane], &mut square);
    for (byte, planes) in planes.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let byte = if cfg!(target_endian = "little") { byte } else { 7 - byte };
        for word in 0..8 {
            let mut words = [0; LAYER];
            for (mask, bits) in words.iter_mut().enumerate() {
                *bits = u64::from_ne_bytes(square[8 * mask + byte].0.as_chunks().0[word]);
            }
            for (gap, lower) in
                [(4, 0x0f0f_0f0f_0f0f_0f0f), (2, 0x3333_3333_3333_3333), (1, 0x5555_5555_5555_5555)]
            {
                for pair in 0..4 {
                    let at = pair / gap * 2 * gap + pair % gap;
                    let change = (words[at] >> gap ^ words[at + gap]) & lower;
                    (words[at], words[at + gap]) = (words[at] ^ change << gap, words[at + gap] ^ change);
                }
            }
            for (plane, bits) in planes.iter_mut().zip(words) {
                plane.0.as_chunks_mut().0[word] = (!bits).to_ne_bytes();
            }
        }
    }
}

//! Bit slicing: from a mask for each placement to a vector for each diagonal.

use super::{Block, LANES, LAYER, Vector, shuffle};
use crate::geometry::SPARE_BIT;

/// For each diagonal, which of 256 placements leave it free. The plane of [`SPARE_BIT`] says which of the 256
/// are there at all. Where one is not, the other planes mean nothing.
pub(crate) type Planes = [Block; 64];

/// Bit s of byte l of a plane speaks of `masks[starts[l] + s]`, which is there if that is before `ends[l]`.
/// `masks` has a whole layer from each start.
pub(super) fn slice<V: Vector>(
    proof: V::Proof,
    masks: &[u64],
    starts: &[u32; LANES],
    ends: &[u32; LANES],
    planes: &mut Planes,
) {
    V::enter(
        proof,
        #[inline(always)]
        || {
            let ones = V::load(proof, &Block([0xff; LANES]));
            let lanes: [&[[u64; 2]]; LANES] =
                std::array::from_fn(|lane| masks[starts[lane] as usize..][..LAYER].as_chunks().0);
            // First a plane's place holds one byte of one slot's masks, then one bit of that byte in all slots.
            for pair in 0..LAYER / 2 {
                let mut vectors = [ones; 16];
                for (lane, vector) in vectors.iter_mut().enumerate() {
                    *vector = V::load_halves(proof, &lanes[lane][pair], &lanes[16 + lane][pair]);
                }
                for (place, vector) in shuffle(vectors).iter().enumerate() {
                    planes[place % 8 * 8 + 2 * pair + place / 8] = vector.store();
                }
            }
            for planes in planes.as_chunks_mut::<8>().0 {
                let mut bits = [ones; 8];
                for (bits, plane) in bits.iter_mut().zip(&*planes) {
                    *bits = V::load(proof, plane) ^ ones;
                }
                exchange_bits::<V, 4>(&mut bits, V::load(proof, &Block([0x0f; LANES])));
                exchange_bits::<V, 2>(&mut bits, V::load(proof, &Block([0x33; LANES])));
                exchange_bits::<V, 1>(&mut bits, V::load(proof, &Block([0x55; LANES])));
                for (plane, bits) in planes.iter_mut().zip(&bits) {
                    *plane = bits.store();
                }
            }
            for (lane, there) in planes[SPARE_BIT].0.iter_mut().enumerate() {
                *there = ((1u32 << (ends[lane] - starts[lane]).min(LAYER as u32)) - 1) as u8;
            }
        },
    );
}

/// One of the three rounds that transpose the 8 × 8 bits which eight vectors have at each byte.
#[inline(always)]
fn exchange_bits<V: Vector, const GAP: i32>(vectors: &mut [V; 8], mask: V) {
    for pair in 0..4 {
        let low = pair / GAP as usize * 2 * GAP as usize + pair % GAP as usize;
        let high = low + GAP as usize;
        let change = (vectors[low].shift_right::<GAP>() ^ vectors[high]) & mask;
        vectors[high] = vectors[high] ^ change;
        vectors[low] = vectors[low] ^ change.shift_left::<GAP>();
    }
}

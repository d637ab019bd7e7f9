//! Finding the few ones in some vectors. They come at random, so they go through work lists, and no branch
//! depends on one.

use super::vector::{Block, Vector};

/// The most results that are kept at a time, so that they stay in the first cache.
pub(super) const BURST: usize = 64;
/// The most vectors in a result.
pub(super) const WIDTH: usize = 2;
const WORDS: usize = WIDTH * size_of::<Block>() / 8;

/// Some bits that are set, and where they come from.
#[derive(Clone, Copy, Debug, Default)]
struct Pending {
    bits: u64,
    place: usize,
}

/// The results of a burst that have a one.
#[derive(Debug)]
pub(super) struct Hits {
    results: [[Block; WIDTH]; BURST],
    /// For each result, its name, and a bit for each word that is not 0.
    names: [u32; BURST],
    nonzero: [Pending; BURST],
    words: [Pending; BURST * WORDS],
}

impl Default for Hits {
    fn default() -> Self {
        let (nonzero, words) = ([Pending::default(); BURST], [Pending::default(); BURST * WORDS]);
        Self { results: [[Block::ZERO; WIDTH]; BURST], names: [0; BURST], nonzero, words }
    }
}

impl Hits {
    /// Calls `hit` with `name` and the place of the bit, for each one in `result(name)`, for each name below `len`.
    #[inline(always)]
    pub(super) fn find<V: Vector, const W: usize>(
        &mut self,
        len: usize,
        result: impl Fn(usize) -> [V; W],
        mut hit: impl FnMut(usize, usize),
    ) {
        let mut name = 0;
        while name < len {
            let mut found = 0;
            while name < len && found < BURST {
                let mut bits: u64 = 0;
                for (at, vector) in result(name).into_iter().enumerate() {
                    bits |= u64::from(vector.nonzero_words()) << (8 * at);
                    self.results[found][at] = vector.store();
                }
                (self.names[found], self.nonzero[found]) =
                    (name as u32, Pending { bits, place: found * WORDS });
                (name, found) = (name + 1, found + usize::from(bits != 0));
            }
            let mut words = 0;
            drain(
                &mut self.nonzero[..found],
                #[inline(always)]
                |word| {
                    let block = &self.results[word / WORDS % BURST][word / 8 % WIDTH];
                    let bits = u64::from_le_bytes(block.0.as_chunks().0[word % 8]);
                    let place = (self.names[word / WORDS % BURST] as usize * WORDS + word % WORDS) * 64;
                    self.words[words % (BURST * WORDS)] = Pending { bits, place };
                    words += 1;
                },
            );
            drain(
                &mut self.words[..words],
                #[inline(always)]
                |bit| hit(bit / (WORDS * 64), bit % (WORDS * 64)),
            );
        }
    }
}

/// Visits the place of every bit, in rounds that take one bit from each entry.
#[inline(always)]
fn drain(mut list: &mut [Pending], mut visit: impl FnMut(usize)) {
    while !list.is_empty() {
        let mut kept = 0;
        for at in 0..list.len() {
            let Pending { bits, place } = list[at];
            visit(place + bits.trailing_zeros() as usize);
            let bits = bits & bits.wrapping_sub(1);
            // SAFETY: no more are kept than have been read.
            unsafe { *list.get_unchecked_mut(kept) = Pending { bits, place } };
            kept += usize::from(bits != 0);
        }
        list = &mut list[..kept];
    }
}

//! Finding the few ones in some vectors. They come at random, so they go through work lists, and no branch
//! depends on one.

use super::vector::{Eight, Vector};

/// The most vectors in a result.
pub(super) const WIDTH: usize = 2;
/// The bits of a result.
const SPAN: usize = WIDTH * 512;
/// Results are taken this many at a time: then the place of a bit fits 16 bits, and the lists the first cache.
const BURST: usize = (1 << 16) / SPAN;
const WORDS: usize = BURST * SPAN / 64;

/// The words of a burst that are not 0, each with the place of its first bit. Whole eights are written, so there
/// is room for one more.
#[derive(Debug)]
pub(super) struct Hits {
    words: [u64; WORDS + 8],
    places: [u16; WORDS + 8],
    /// The place of one bit of each word.
    found: [u16; WORDS + 8],
}

impl Default for Hits {
    fn default() -> Self {
        Self { words: [0; WORDS + 8], places: [0; WORDS + 8], found: [0; WORDS + 8] }
    }
}

impl Hits {
    /// Finds the ones of `result(name)`, for each name below `len`, and gives them to `take` some at a time.
    #[inline(always)]
    pub(super) fn find<V: Vector, const W: usize>(
        &mut self,
        proof: V::Proof,
        len: usize,
        result: impl Fn(usize) -> [V; W],
        mut take: impl FnMut(Ones<'_>),
    ) {
        for first in (0..len).step_by(BURST) {
            let (mut words, mut places): (usize, [u16; 8]) = (0, [0, 64, 128, 192, 256, 320, 384, 448]);
            for name in first..len.min(first + BURST) {
                for (at, vector) in (0..).zip(result(name)) {
                    let (bytes, mut eight) = (vector.store().0, ([0; 8], places));
                    for word in 0..8 {
                        eight.0[word] = u64::from_le_bytes(bytes.as_chunks().0[word]);
                        eight.1[word] += 512 * at;
                    }
                    words += self.keep::<V>(proof, words, eight);
                }
                places.iter_mut().for_each(|place| *place = place.wrapping_add(SPAN as u16));
            }
            // Each round takes one bit from each word.
            while words > 0 {
                self.words[words..][..8].fill(0);
                let mut kept = 0;
                for at in (0..words.min(WORDS)).step_by(8) {
                    let mut eight: Eight =
                        (self.words[at..].as_chunks().0[0], self.places[at..].as_chunks().0[0]);
                    let found: &mut [u16; 8] = &mut self.found[at..].as_chunks_mut().0[0];
                    for ((found, word), place) in found.iter_mut().zip(&mut eight.0).zip(eight.1) {
                        *found = place.wrapping_add(word.trailing_zeros() as u16);
                        *word &= word.wrapping_sub(1);
                    }
                    kept += self.keep::<V>(proof, kept, eight);
                }
                take(Ones { first, places: self.found[..words].iter() });
                words = kept;
            }
        }
    }

    /// Writes the words that are not 0 from `at` on, and returns their number.
    #[inline(always)]
    fn keep<V: Vector>(&mut self, proof: V::Proof, at: usize, eight: Eight) -> usize {
        let to = (self.words[at..][..8].as_mut_ptr(), self.places[at..][..8].as_mut_ptr());
        // SAFETY: both slices have eight.
        unsafe { V::select(proof, eight, u64::MAX, true, to) }
    }
}

/// Some ones, each as the name of its result and its place in that.
pub(super) struct Ones<'a> {
    first: usize,
    places: std::slice::Iter<'a, u16>,
}

impl Iterator for Ones<'_> {
    type Item = (usize, usize);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.places.next().map(|&place| (self.first + usize::from(place) / SPAN, usize::from(place) % SPAN))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.places.size_hint()
    }
}

impl ExactSizeIterator for Ones<'_> {}

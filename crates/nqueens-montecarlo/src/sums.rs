//! Sums of weights over the bits of a set, by one look-up for each byte.

/// For each byte of each 32-bit word, the sum for each of its values. Sums wrap, so weights may be negative.
#[derive(Debug, Default)]
pub(crate) struct Sums(Vec<[[u32; 256]; 4]>);

impl Sums {
    /// Takes a weight for each bit, 32 to a word.
    pub(crate) fn load(&mut self, weights: &[u32]) {
        self.0.resize(weights.len() / 32, [[0; 256]; 4]);
        for (table, weights) in self.0.as_flattened_mut().iter_mut().zip(weights.chunks_exact(8)) {
            let sixteen = |four: &[u32]| -> [u32; 16] {
                let pair = |at: usize| [0, four[at], four[at + 1], four[at].wrapping_add(four[at + 1])];
                let (low, high) = (pair(0), pair(2));
                std::array::from_fn(|value| low[value % 4].wrapping_add(high[value / 4]))
            };
            let low = sixteen(&weights[..4]);
            for (part, high) in table.chunks_exact_mut(16).zip(sixteen(&weights[4..])) {
                part.copy_from_slice(&low.map(|low| low.wrapping_add(high)));
            }
        }
    }

    #[inline(always)]
    fn of_word(tables: &[[u32; 256]; 4], word: u32) -> u32 {
        (0..4).fold(0, |sum, at| sum.wrapping_add(tables[at][(word >> (8 * at)) as u8 as usize]))
    }

    /// The weight of the set.
    #[inline(always)]
    pub(crate) fn of(&self, set: &[u32]) -> u32 {
        let words = self.0[..set.len()].iter().zip(set);
        words.fold(0, |sum, (tables, &word)| sum.wrapping_add(Self::of_word(tables, word)))
    }

    /// The weight of the set. Leaves the weight of all earlier words in `before`, for [`Self::find`].
    #[inline(always)]
    pub(crate) fn running(&self, set: &[u32], before: &mut [u32]) -> u32 {
        let mut sum = 0;
        for ((tables, &word), before) in self.0[..set.len()].iter().zip(set).zip(before) {
            *before = sum;
            sum += Self::of_word(tables, word);
        }
        sum
    }

    /// The bit that holds a point, when the set's bits lie end to end, each as long as its weight. It does not
    /// branch, since no processor could predict a random point.
    #[inline(always)]
    pub(crate) fn find(&self, set: &[u32], before: &[u32], point: u32) -> usize {
        let word = before[1..].iter().map(|&sum| u32::from(sum <= point)).sum::<u32>() as usize;
        let (tables, bits) = (&self.0[word], set[word]);
        let mut point = point - before[word];

        let mut starts = [0; 4];
        for at in 0..3 {
            starts[at + 1] = starts[at] + tables[at][(bits >> (8 * at)) as u8 as usize];
        }
        let byte = starts[1..].iter().filter(|&&start| start <= point).count();
        point -= starts[byte];

        let (table, bits) = (&tables[byte], (bits >> (8 * byte)) as u8 as usize);
        let mut bit = 0;
        for half in [4, 2, 1] {
            bit += half * usize::from(table[bits & ((1 << (bit + half)) - 1)] <= point);
        }
        32 * word + 8 * byte + bit
    }
}

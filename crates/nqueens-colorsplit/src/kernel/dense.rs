//! The dense path: each probe against whole layers of a slab, 512 placements at a time.
//!
//! A probe's mask is cut into four parts, and each distinct part gets an entry in a table: the placements that
//! leave all its diagonals free. The loops here check no bounds. They rely on what [`Batches::add`] makes true,
//! and nothing outside this file can change: a probe or a recipe names only entries that its batch has made
//! before, a batch makes fewer than [`MAX_ENTRIES`], and every probe's row is below `height`.

use std::ops::Range;

use super::counts::{Counts, Spills};
use super::planes::Planes;
use super::vector::{Block, Vector, prefetch, prefetch_once, rarely};
use crate::geometry::SPARE_BIT;

/// The most layers in one pass over the probes. More would push the table out of the caches.
pub(super) const PASS: usize = 5;
/// A probe's row of counts is fetched so many probes before it is needed.
const AHEAD: usize = 32;
const PARTS: usize = 4;
/// The most entries in a table.
const MAX_ENTRIES: usize = 2048;
/// The layers' tables lie this far apart, so that an entry's layers fall in different sets of the cache.
const STRIDE: usize = MAX_ENTRIES + 9;
/// Entries are named by their offset in words, which the processor's addressing scales for free.
const WORDS: usize = size_of::<Block>() / 8;

/// How to make an entry: from an earlier one, by one more diagonal. Entry 0 has no diagonals, and no recipe.
#[derive(Clone, Copy, Debug)]
struct Recipe {
    from: u16,
    diagonal: u8,
}

/// Probes that share a table, in the order of their rows.
#[derive(Clone, Debug)]
struct Batch {
    recipes: Range<usize>,
    probes: Range<usize>,
}

/// Probes, compiled for this path.
#[derive(Debug, Default)]
pub(super) struct Batches {
    batches: Vec<Batch>,
    recipes: Vec<Recipe>,
    /// For each probe, the entries of its parts. They are one word, since loads are what limits the speed.
    entries: Vec<u64>,
    /// For each probe its row, and then [`AHEAD`] more.
    rows: Vec<u16>,
    height: usize,
}

/// The entries of the batch that is being made. It is empty between batches.
#[derive(Debug)]
pub(super) struct EntryIndex {
    /// For each part and each value of it, its entry, or 0 if it has none.
    entries: Box<[u16; PARTS << 16]>,
    keys: Vec<usize>,
}

/// For each layer of a pass and each entry, the placements that leave the entry's diagonals free.
#[derive(Debug)]
pub(super) struct Table(Vec<Block>);

impl Default for EntryIndex {
    fn default() -> Self {
        Self { entries: vec![0; PARTS << 16].try_into().expect("the lengths are equal"), keys: Vec::new() }
    }
}

impl Default for Table {
    fn default() -> Self {
        // Left unwritten, so that a small count does not pay for all its pages.
        Self(Vec::with_capacity(PASS * STRIDE))
    }
}

impl Batches {
    pub(super) fn clear_with_room(&mut self, probes: usize) {
        self.batches.clear();
        self.recipes.clear();
        self.entries.clear();
        self.rows.clear();
        self.height = 0;
        self.entries.reserve_exact(probes);
        self.rows.reserve_exact(probes + AHEAD);
    }

    /// The rows of all probes, in the order in which they were added.
    pub(super) fn rows(&self) -> &[u16] {
        &self.rows[..self.entries.len()]
    }

    /// Adds probes, without the diagonals that they share, and returns their batches.
    pub(super) fn add(
        &mut self,
        masks: &[u64],
        rows: &[u16],
        shared: u64,
        index: &mut EntryIndex,
    ) -> Range<usize> {
        let (first, mut masks) = (self.batches.len(), masks[..rows.len()].iter());
        while masks.len() > 0 {
            let (recipe, probe) = (self.recipes.len(), self.entries.len());
            // One probe adds at most an entry for each diagonal.
            while index.keys.len() + 64 < MAX_ENTRIES {
                let Some(mask) = masks.next().map(|mask| mask & !shared) else { break };
                let mut entries: u64 = 0;
                for part in 0..PARTS {
                    entries |=
                        u64::from(self.entry(part, (mask >> (16 * part)) as u16, index)) << (16 * part);
                }
                self.entries.push(entries);
            }
            index.keys.drain(..).for_each(|key| index.entries[key] = 0);
            self.batches
                .push(Batch { recipes: recipe..self.recipes.len(), probes: probe..self.entries.len() });
        }
        self.rows.truncate(self.entries.len() - rows.len());
        self.rows.extend_from_slice(rows);
        self.rows.extend([0; AHEAD]);
        self.height = self.height.max(usize::from(rows.iter().copied().fold(0, u16::max)) + 1);
        first..self.batches.len()
    }

    #[inline]
    fn entry(&mut self, part: usize, bits: u16, index: &mut EntryIndex) -> u16 {
        let known = index.entries[part << 16 | usize::from(bits)];
        if (known == 0) & (bits != 0) { self.new_entry(part, bits, index) } else { known }
    }

    #[cold]
    fn new_entry(&mut self, part: usize, bits: u16, index: &mut EntryIndex) -> u16 {
        // Without its shortest diagonal, which is its rarest, a part most likely has an entry already.
        let bit = if part.is_multiple_of(2) { bits.trailing_zeros() } else { bits.ilog2() };
        let from = self.entry(part, bits ^ 1 << bit, index);
        self.recipes.push(Recipe { from, diagonal: 16 * part as u8 + bit as u8 });
        let key = part << 16 | usize::from(bits);
        index.keys.push(key);
        index.entries[key] = (index.keys.len() * WORDS) as u16;
        index.entries[key]
    }

    /// Adds the hits of some batches in up to [`PASS`] layers. Meanwhile it fetches `sliced`, which is those probes as the
    /// stragglers will need them.
    pub(super) fn run<V: Vector>(
        &self,
        proof: V::Proof,
        (batches, sliced): (Range<usize>, &[Planes]),
        layers: &[Planes],
        table: &mut Table,
        (counts, spills): (&mut Counts, &mut Spills),
    ) {
        assert!(self.height <= counts.low.len(), "a probe has no row of counts");
        let pass = [
            Self::pass::<V, 1>,
            Self::pass::<V, 2>,
            Self::pass::<V, 3>,
            Self::pass::<V, 4>,
            Self::pass::<V, PASS>,
        ][layers.len() - 1];
        let mut sliced: *const u64 = sliced.as_ptr().cast();
        for batch in &self.batches[batches] {
            // SAFETY: the batch is one of these, and the rows were checked above.
            unsafe { pass(self, proof, (batch, sliced), layers, table, counts, spills) };
            sliced = sliced.wrapping_add(batch.probes.len());
        }
    }

    /// Makes a batch's table for `L` layers, and runs its probes. Each has one word of `sliced`.
    ///
    /// # Safety
    ///
    /// `batch` is one of these, and `counts` has `height` rows.
    unsafe fn pass<V: Vector, const L: usize>(
        &self,
        proof: V::Proof,
        (batch, mut sliced): (&Batch, *const u64),
        layers: &[Planes],
        table: &mut Table,
        counts: &mut Counts,
        spills: &mut Spills,
    ) {
        let (layers, table): (&[Planes; L], *mut Block) = (&layers.as_chunks().0[0], table.0.as_mut_ptr());
        let recipes = &self.recipes[batch.recipes.clone()];
        V::enter(
            proof,
            #[inline(always)]
            move || {
                // SAFETY: the table has room for `PASS` layers of `MAX_ENTRIES`. Each is made from an earlier one.
                unsafe {
                    for (layer, planes) in layers.iter().enumerate() {
                        table.add(layer * STRIDE).write(planes[SPARE_BIT]);
                    }
                    for (entry, recipe) in (1..).zip(recipes) {
                        let from = table.byte_add(usize::from(recipe.from) * 8);
                        for (layer, planes) in layers.iter().enumerate() {
                            let free = V::load(proof, &planes[usize::from(recipe.diagonal) % 64]);
                            let made = V::load(proof, &*from.add(layer * STRIDE)) & free;
                            table.add(layer * STRIDE + entry).write(made.store());
                        }
                    }
                }
            },
        );
        let (entries, rows) = (&self.entries[batch.probes.clone()], &self.rows[batch.probes.clone()]);
        let unwanted = if counts.first_row == 0 {
            0
        } else {
            rows.partition_point(|&row| usize::from(row) < counts.first_row)
        };
        let low = counts.low.as_mut_ptr();
        let ahead = &self.rows[batch.probes.start + unwanted + AHEAD..];
        V::enter(
            proof,
            #[inline(always)]
            move || {
                for ((entries, &row), &ahead) in entries[unwanted..].iter().zip(&rows[unwanted..]).zip(ahead)
                {
                    prefetch(low.wrapping_add(ahead.into()));
                    prefetch_once((&raw const *entries).wrapping_add(64));
                    prefetch(sliced);
                    sliced = sliced.wrapping_add(1);
                    let entries = *entries;
                    // SAFETY: a probe names entries that were made above, and a row that `counts` has.
                    unsafe {
                        let entry =
                            |part: usize| table.byte_add(usize::from((entries >> (16 * part)) as u16) * 8);
                        let (a, b, c, d) = (entry(0), entry(1), entry(2), entry(3));
                        let bytes = &mut *low.add(row.into());
                        // A byte starts below 128, and a layer adds at most 8.
                        let sum = V::add_common_ones::<L>(
                            proof,
                            bytes,
                            #[inline(always)]
                            |layer| {
                                let at = layer * STRIDE;
                                [&*a.add(at), &*b.add(at), &*c.add(at), &*d.add(at)]
                            },
                        );
                        if sum.any_high() {
                            rarely();
                            spills.take(row.into(), bytes);
                        }
                    }
                }
            },
        );
    }
}

//! The dense path: each probe against whole layers of a slab, 256 placements at a time.

use super::planes::Planes;
use super::{Block, LANES, Vector, rarely};
use crate::counts::Counts;
use crate::geometry::SPARE_BIT;
use crate::probes::{MAX_ENTRIES, Probe, Recipe, Target};

/// The most layers in one pass over the probes. More would push the table out of the first cache.
pub(super) const PASS: usize = 4;

/// Makes a batch's table for `L` layers, and runs its probes.
///
/// # Safety
///
/// `recipes`, `probes` and `targets` are of one batch of a [`Probes`] that has no more rows than `counts`.
pub(super) unsafe fn pass<V: Vector, const L: usize>(
    proof: V::Proof,
    planes: &[Planes; PASS],
    (recipes, probes, targets): (&[Recipe], &[Probe], &[Target]),
    table: &mut [Block],
    counts: &mut Counts,
) {
    // Start on a cache line, so that an entry of two layers is one line.
    let skip = table.as_ptr().addr() / LANES % 2;
    let table: *mut [Block; L] = table[skip..].as_chunks_mut::<L>().0[..MAX_ENTRIES].as_mut_ptr();
    V::enter(
        proof,
        #[inline(always)]
        move || {
            // SAFETY: a batch makes at most `MAX_ENTRIES` entries, each from an earlier one.
            unsafe {
                for (layer, planes) in planes[..L].iter().enumerate() {
                    (*table)[layer] = planes[SPARE_BIT];
                }
                for (entry, recipe) in (1..).zip(recipes) {
                    let (from, entry) = (table.byte_add(usize::from(recipe.from) * L), table.add(entry));
                    for (layer, planes) in planes[..L].iter().enumerate() {
                        let free = V::load(proof, &planes[usize::from(recipe.diagonal) % 64]);
                        (*entry)[layer] = (V::load(proof, &(*from)[layer]) & free).store();
                    }
                }
            }
        },
    );
    let (rows, spills) = (counts.low.as_mut_ptr(), &mut counts.high);
    V::enter(
        proof,
        #[inline(always)]
        move || {
            for (probe, target) in probes.iter().zip(targets) {
                // SAFETY: a probe names entries that were made above, and a row that `counts` has.
                let (a, b, c, d, row) = unsafe {
                    // Volatile keeps four cheap loads from becoming one vector load and four dear extractions.
                    let offset = |part: usize| usize::from((&raw const probe.entries[part]).read_volatile());
                    let entry = |part: usize| &*table.byte_add(offset(part) * L);
                    (
                        entry(0),
                        entry(1),
                        entry(2),
                        entry(3),
                        &mut *rows.byte_add(usize::from(target.word) * 8),
                    )
                };
                // A byte starts below 128, and a layer adds at most 8.
                let mut sum = V::load(proof, row);
                for layer in 0..L {
                    let low = V::load(proof, &a[layer]) & V::load(proof, &b[layer]);
                    let high = V::load(proof, &c[layer]) & V::load(proof, &d[layer]);
                    sum = sum.add((low & high).count_ones());
                }
                *row = sum.store();
                if sum.any_high() {
                    rarely();
                    spills.take(target.row(), row);
                }
            }
        },
    );
}

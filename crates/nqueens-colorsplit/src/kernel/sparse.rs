//! The sparse join, for a color with so many queens that hardly a pair of placements fits.
//!
//! Hits are then few enough to count one by one, so groups need not stay apart, and both sides can be huge. A
//! diagonal divides each side, and its users on one side never meet those on the other. That goes on until two
//! short lists are left. One is bit-sliced, and each placement of the other is tested against it.

use super::hits::{Hits, Ones, WIDTH};
use super::placements::Placements;
use super::planes::{BITS, Planes, slice_list};
use super::vector::{Block, LANES, Vector};
use crate::Stop;
use crate::geometry::SPARE_BIT;

/// Two short lists are tested on this many fields of diagonals, by one look-up each. The other diagonals seldom
/// clash, so only the pairs that pass are tested on them.
const FIELDS: usize = 6;
const FIELD_BITS: usize = 5;
const ENTRIES: usize = 1 << FIELD_BITS;

/// Lists are divided while that spares more pairs than this for each placement that it moves.
const DIVIDE: f32 = 120.0;
/// Hits are counted when this many are waiting.
const HELD: usize = 1 << 17;

/// For each field and each value of it, the sliced placements that leave its diagonals free.
type Table = [[[Block; WIDTH]; ENTRIES]; FIELDS];

/// The memory of a sparse join.
#[derive(Debug, Default)]
pub(crate) struct SparseJoiner {
    /// Two lists for each depth.
    spare: Vec<[Placements; 2]>,
    /// The hits that are not yet counted. They land all over the counts, and a tight loop over many waits for memory
    /// far less than one at a time would.
    places: Vec<u32>,
    leaf: Box<Leaf>,
}

/// The memory for two short lists.
#[derive(Debug)]
struct Leaf {
    table: Table,
    /// For each placement of the other list, the offset in words of its entry in each field.
    values: Vec<[u16; FIELDS]>,
    hits: Hits,
}

impl Default for Leaf {
    fn default() -> Self {
        Self { table: [[[Block::ZERO; WIDTH]; ENTRIES]; FIELDS], values: Vec::new(), hits: Hits::default() }
    }
}

/// One join.
struct Run<'a, V: Vector> {
    proof: V::Proof,
    joiner: &'a mut SparseJoiner,
    take: &'a mut dyn FnMut(&[u32]),
    stop: Stop<'a>,
}

impl SparseJoiner {
    /// Gives `take` the pairs that fit, some at a time. Each has the lane's group in its high half, and the probe's in
    /// its low half. Both lists are used up. `None` if it was stopped.
    pub(super) fn join<V: Vector>(
        proof: V::Proof,
        joiner: &mut Self,
        [probes, lanes]: [&mut Placements; 2],
        take: &mut dyn FnMut(&[u32]),
        stop: Stop<'_>,
    ) -> Option<()> {
        joiner.places.clear();
        Run::<V> { proof, joiner, take, stop }.join(probes, lanes, false)?;
        take(&joiner.places);
        Some(())
    }
}

impl<V: Vector> Run<'_, V> {
    /// `long` is of the probes, unless they are `exchanged`.
    fn join(&mut self, long: &mut Placements, short: &mut Placements, exchanged: bool) -> Option<()> {
        if long.len() < short.len() {
            return self.join(short, long, !exchanged);
        }
        if short.len() == 0 {
            return Some(());
        }
        let proof = self.proof;
        let (clashes, best) = V::enter(
            proof,
            #[inline(always)]
            || {
                let (mut clashes, other) = (long.usage::<V>(proof), short.usage::<V>(proof));
                clashes.iter_mut().zip(other).for_each(|(clashes, other)| *clashes *= other);
                let mut ranked = [0u32; 64];
                // A float that is not negative sorts as its bits do. The last six give way to the diagonal.
                for (diagonal, (ranked, clashes)) in (0..).zip(ranked.iter_mut().zip(clashes)) {
                    *ranked = clashes.to_bits() & !63 | diagonal;
                }
                (ranked, ranked.into_iter().fold(0, u32::max))
            },
        );
        let spared = f32::from_bits(best) * long.len() as f32 * short.len() as f32;
        if spared < DIVIDE * (long.len() + short.len()) as f32 {
            self.test(long, short, clashes, exchanged);
            return (!(self.stop)()).then_some(());
        }
        let diagonal = 1 << (best % 64);
        let [mut users, mut free] = self.joiner.spare.pop().unwrap_or_default();
        long.move_users::<V>(proof, diagonal, &mut users);
        short.copy_free::<V>(proof, diagonal, &mut free);
        self.join(&mut users, &mut free, exchanged)?;
        self.joiner.spare.push([users, free]);
        self.join(long, short, exchanged)
    }

    /// Tests every pair. `clashes` ranks the diagonals by how many pairs share them.
    fn test(&mut self, long: &Placements, short: &Placements, mut clashes: [u32; 64], exchanged: bool) {
        let proof = self.proof;
        let (rarer, _, _) = clashes.select_nth_unstable(64 - FIELDS * FIELD_BITS);
        let tested = rarer.iter().fold(u64::MAX, |tested, clash| tested ^ 1 << (clash % 64));
        if self.joiner.places.len() > HELD {
            (self.take)(&self.joiner.places);
            self.joiner.places.clear();
        }
        let SparseJoiner { leaf, places, .. } = &mut *self.joiner;
        let Leaf { table, values, hits } = &mut **leaf;
        V::enter(
            proof,
            #[inline(always)]
            || {
                values.resize(values.len().max(short.len()), [0; FIELDS]);
                for (values, &mask) in values.iter_mut().zip(short.masks()) {
                    let bits = V::extract(proof, mask, tested) as usize;
                    for (field, value) in values.iter_mut().enumerate() {
                        *value = (bits >> (field * FIELD_BITS) & (ENTRIES - 1)) as u16 * (WIDTH * 8) as u16;
                    }
                }
            },
        );
        let (short_masks, short_groups, turn) =
            (short.masks(), &short.groups()[..short.len()], 16 * u32::from(exchanged));
        for (masks, groups) in long.masks().chunks(WIDTH * BITS).zip(long.groups().chunks(WIDTH * BITS)) {
            for (vector, masks) in masks.chunks(BITS).enumerate() {
                tabulate::<V>(proof, masks, tested, table, vector);
            }
            let look_up = if masks.len() > BITS { look_up::<V, WIDTH, _> } else { look_up::<V, 1, _> };
            let (places, groups) = (&mut *places, &groups[..masks.len()]);
            look_up(
                proof,
                table,
                &values[..short.len()],
                hits,
                #[inline(always)]
                move |ones: Ones<'_>| {
                    let mut end = places.len();
                    places.resize(end + ones.len(), 0);
                    let room = &mut places[..];
                    for (one, other) in ones {
                        room[end] =
                            (u32::from(short_groups[one]) << 16 | u32::from(groups[other])).rotate_left(turn);
                        end += usize::from(short_masks[one] & masks[other] == 0);
                    }
                    places.truncate(end);
                },
            );
        }
    }
}

/// Makes one vector of each entry, for up to [`BITS`] placements.
fn tabulate<V: Vector>(proof: V::Proof, masks: &[u64], mut tested: u64, table: &mut Table, vector: usize) {
    V::enter(
        proof,
        #[inline(always)]
        move || {
            let planes: Planes = slice_list::<V>(proof, masks);
            for field in table {
                let mut entries = [V::load(proof, &planes[SPARE_BIT]); ENTRIES];
                for bit in 0..FIELD_BITS {
                    let free = V::load(proof, &planes[tested.trailing_zeros() as usize % 64]);
                    tested &= tested - 1;
                    for lower in 0..1 << bit {
                        entries[1 << bit | lower] = entries[lower] & free;
                    }
                }
                for (place, entry) in field.iter_mut().zip(entries) {
                    place[vector] = entry.store();
                }
            }
        },
    );
}

/// Gives `take` each placement of the other list with each sliced one that passes all its fields.
fn look_up<V: Vector, const W: usize, Take: FnMut(Ones<'_>)>(
    proof: V::Proof,
    table: &Table,
    values: &[[u16; FIELDS]],
    hits: &mut Hits,
    take: Take,
) {
    V::enter(
        proof,
        #[inline(always)]
        move || {
            hits.find::<V, W>(
                proof,
                values.len(),
                #[inline(always)]
                |at| {
                    let mut fit = [V::load(proof, &Block([0xff; LANES])); W];
                    for (field, value) in table.iter().zip(&values[at]) {
                        // SAFETY: a value is the offset of an entry in words. Volatile keeps cheap loads from
                        // becoming one vector load and dear extractions.
                        let entry = unsafe {
                            &*field.as_ptr().byte_add(usize::from((&raw const *value).read_volatile()) * 8)
                        };
                        for (fit, free) in fit.iter_mut().zip(entry) {
                            *fit = *fit & V::load(proof, free);
                        }
                    }
                    fit
                },
                take,
            );
        },
    );
}

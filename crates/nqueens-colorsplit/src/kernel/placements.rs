//! Placements of many groups in one list, each with its group's number, and the sorting of those by a diagonal.

use std::ops::Range;

use super::vector::{Block, Eight, Vector};

/// Its two vectors are equally long.
#[derive(Debug, Default)]
pub(crate) struct Placements {
    masks: Vec<u64>,
    groups: Vec<u16>,
}

impl Placements {
    pub(crate) fn clear(&mut self) {
        self.masks.clear();
        self.groups.clear();
    }

    pub(crate) fn add(&mut self, number: usize, group: &[u64]) {
        self.masks.extend_from_slice(group);
        self.groups
            .resize(self.masks.len(), u16::try_from(number).expect("a list has at most 65,536 groups"));
    }

    pub(crate) fn len(&self) -> usize {
        self.masks.len()
    }

    pub(crate) fn masks(&self) -> &[u64] {
        &self.masks
    }

    pub(super) fn groups(&self) -> &[u16] {
        &self.groups
    }

    pub(crate) fn clear_with_room(&mut self, room: usize) {
        self.emptied(room);
    }

    pub(crate) fn extend(&mut self, other: &Self, range: Range<usize>) {
        self.masks.extend_from_slice(&other.masks[range.clone()]);
        self.groups.extend_from_slice(&other.groups[range]);
    }

    /// A copy, sorted by the number that a few diagonals make, and where each number starts in it.
    pub(super) fn sorted<V: Vector>(proof: V::Proof, this: &Self, diagonals: u64) -> (Self, Vec<u32>) {
        let len = u32::try_from(this.len()).expect("a chunk has fewer than 2³² placements");
        if diagonals == 0 {
            return (Self { masks: this.masks.clone(), groups: this.groups.clone() }, vec![0, len]);
        }
        let mut sorted = Self { masks: vec![0; this.len()], groups: vec![0; this.len()] };
        let mut starts = vec![0; (1 << diagonals.count_ones()) + 1];
        V::enter(
            proof,
            #[inline(always)]
            || {
                let (next, masks, groups) = (&mut starts[1..], &mut sorted.masks[..], &mut sorted.groups[..]);
                for &mask in &this.masks {
                    next[V::extract(proof, mask, diagonals) as usize] += 1;
                }
                next.iter_mut().fold(0, |start, size| start + std::mem::replace(size, start));
                for (&mask, &group) in this.masks.iter().zip(&this.groups) {
                    let at = &mut next[V::extract(proof, mask, diagonals) as usize];
                    (masks[*at as usize], groups[*at as usize]) = (mask, group);
                    *at += 1;
                }
            },
        );
        (sorted, starts)
    }

    /// For each diagonal, about what share of the placements use it.
    #[inline(always)]
    pub(super) fn usage<V: Vector>(&self, proof: V::Proof) -> [f32; 64] {
        // Eight masks add at most 8 to a byte, so 31 such fit.
        let (eights, rest) = self.masks.as_chunks::<8>();
        let mut last = [0; 8];
        let sample = eights.iter().step_by(1 + eights.len() / 32);
        let (mut free, mut sampled) = (V::load(proof, &Block::ZERO), 0);
        for eight in sample.take(31) {
            (free, sampled) = (free.add(V::free_diagonals(proof, eight).count_ones()), sampled + 8);
        }
        if sampled == 0 {
            last[..rest.len()].copy_from_slice(rest);
            (free, sampled) = (V::free_diagonals(proof, &last).count_ones(), 8);
        }
        let (free, each, mut usage) =
            (free.store().0, 1.0 / sampled.min(self.len().max(1)) as f32, [0.0; 64]);
        for (usage, free) in usage.iter_mut().zip(free) {
            *usage = f32::from(sampled as u8 - free) * each;
        }
        usage
    }

    /// Replaces `users` by the placements that use a diagonal, and keeps the others. Both stay in order.
    pub(super) fn move_users<V: Vector>(&mut self, proof: V::Proof, diagonal: u64, users: &mut Self) {
        let (len, from, to) = (self.len(), self.pointers(), users.emptied(self.len()));
        // SAFETY: reads are below `len`. Neither `moved` nor `at - moved` passes `at`, so writes are too, and
        // there is that much room. Eight are read before any is overwritten. The lengths cover what was written.
        unsafe {
            let moved = V::enter(
                proof,
                #[inline(always)]
                move || {
                    let mut moved = 0;
                    for at in (0..len / 8 * 8).step_by(8) {
                        let all = from.read_eight(at);
                        V::select(proof, all, diagonal, false, from.at(at - moved));
                        moved += V::select(proof, all, diagonal, true, to.at(moved));
                    }
                    for at in len / 8 * 8..len {
                        let one = from.read(at);
                        to.write(moved, one);
                        from.write(at - moved, one);
                        moved += usize::from(one.0 & diagonal != 0);
                    }
                    moved
                },
            );
            users.set_len(moved);
            self.set_len(len - moved);
        }
    }

    /// Replaces `free` by copies of the placements that leave a diagonal free.
    pub(super) fn copy_free<V: Vector>(&mut self, proof: V::Proof, diagonal: u64, free: &mut Self) {
        let (len, from, to) = (self.len(), self.pointers(), free.emptied(self.len()));
        // SAFETY: reads are below `len`. `kept` does not pass `at`, so writes are too, and there is that much
        // room. The length covers what was written.
        unsafe {
            let kept = V::enter(
                proof,
                #[inline(always)]
                move || {
                    let mut kept = 0;
                    for at in (0..len / 8 * 8).step_by(8) {
                        kept += V::select(proof, from.read_eight(at), diagonal, false, to.at(kept));
                    }
                    for at in len / 8 * 8..len {
                        to.write(kept, from.read(at));
                        kept += usize::from(from.read(at).0 & diagonal == 0);
                    }
                    kept
                },
            );
            free.set_len(kept);
        }
    }

    fn pointers(&mut self) -> Pointers {
        Pointers(self.masks.as_mut_ptr(), self.groups.as_mut_ptr())
    }

    fn emptied(&mut self, room: usize) -> Pointers {
        if self.masks.capacity().min(self.groups.capacity()) < room {
            // A new list copies nothing, and what is never written takes no memory.
            *self = Self::default();
            (self.masks, self.groups) =
                (Vec::with_capacity(room + room / 4), Vec::with_capacity(room + room / 4));
        }
        self.clear();
        self.pointers()
    }

    /// # Safety
    ///
    /// That many have been written.
    unsafe fn set_len(&mut self, len: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            self.masks.set_len(len);
            self.groups.set_len(len);
        }
    }
}

/// The memory of a list. Each method is safe if the places that it touches are within that, and it reads only
/// what has been written.
#[derive(Clone, Copy)]
struct Pointers(*mut u64, *mut u16);

impl Pointers {
    #[inline(always)]
    unsafe fn read(self, at: usize) -> (u64, u16) {
        // SAFETY: the caller's promise.
        unsafe { (self.0.add(at).read(), self.1.add(at).read()) }
    }

    #[inline(always)]
    unsafe fn write(self, at: usize, (mask, group): (u64, u16)) {
        // SAFETY: the caller's promise.
        unsafe {
            self.0.add(at).write(mask);
            self.1.add(at).write(group);
        }
    }

    #[inline(always)]
    unsafe fn read_eight(self, at: usize) -> Eight {
        // SAFETY: the caller's promise.
        unsafe { (self.0.add(at).cast::<[u64; 8]>().read(), self.1.add(at).cast::<[u16; 8]>().read()) }
    }

    #[inline(always)]
    fn at(self, at: usize) -> (*mut u64, *mut u16) {
        (self.0.wrapping_add(at), self.1.wrapping_add(at))
    }
}

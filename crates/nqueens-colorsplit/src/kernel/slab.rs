//! The other side of a join: 64 groups, one after another.

use super::vector::{LANES, LAYER, Vector};

/// Reads may pass the last placement by this many.
const SLACK: usize = LAYER;

#[derive(Debug)]
pub(crate) struct Slab {
    /// Longer than the lanes by at least `SLACK`.
    placements: Vec<u64>,
    /// Where each lane ends.
    ends: [u32; LANES],
}

impl Default for Slab {
    fn default() -> Self {
        Self { placements: vec![0; SLACK], ends: [0; LANES] }
    }
}

impl Slab {
    pub(crate) fn clear(&mut self) {
        self.ends = [0; LANES];
    }

    /// Lanes are set in ascending order.
    pub(crate) fn set(&mut self, lane: usize, group: &[u64]) {
        let (start, end) = (self.len(), self.len() + group.len());
        self.make_room(end);
        self.placements[start..end].copy_from_slice(group);
        self.ends[lane..].fill(end as u32);
    }

    fn make_room(&mut self, len: usize) {
        if self.placements.len() < len + SLACK {
            self.placements.resize(len + SLACK, 0);
        }
    }

    /// The number of placements.
    pub(crate) fn len(&self) -> usize {
        self.ends[LANES - 1] as usize
    }

    pub(super) fn placements(&self) -> &[u64] {
        &self.placements
    }

    /// Where each lane's placements start and end, without those of its first layers.
    #[inline(always)]
    pub(super) fn beyond(&self, layers: usize) -> ([u32; LANES], &[u32; LANES]) {
        let mut starts = [0; LANES];
        starts[1..].copy_from_slice(&self.ends[..LANES - 1]);
        for (start, &end) in starts.iter_mut().zip(&self.ends) {
            *start = end.min(*start + (LAYER * layers) as u32);
        }
        (starts, &self.ends)
    }

    /// How many placements lie beyond the first layers.
    #[inline(always)]
    pub(super) fn count_beyond(&self, layers: usize) -> u32 {
        let (starts, ends) = self.beyond(layers);
        starts.iter().zip(ends).map(|(start, end)| end - start).sum()
    }

    /// Takes the placements of `source` that leave some diagonals free. `marks` is scratch.
    #[inline(always)]
    pub(super) fn filter<V: Vector>(
        &mut self,
        proof: V::Proof,
        source: &Self,
        diagonals: u64,
        marks: &mut Vec<[u32; 2]>,
    ) {
        let eights = &source.placements.as_chunks::<8>().0[..=source.len() / 8];
        self.make_room(8 * eights.len());
        if marks.len() < eights.len() {
            marks.resize(eights.len(), [0; 2]);
        }
        let (placements, mut kept): (*mut u64, u32) = (self.placements.as_mut_ptr(), 0);
        for (eight, mark) in eights.iter().zip(marks.iter_mut()) {
            // SAFETY: no more are kept than have been read, and there is room for all.
            let out = unsafe { &mut *placements.add(kept as usize).cast::<[u64; 8]>() };
            let free = V::keep_free(proof, eight, diagonals, 0, out);
            *mark = [kept, free];
            kept += free.count_ones();
        }
        for (end, &old) in self.ends.iter_mut().zip(&source.ends) {
            let [kept, free] = marks[old as usize / 8];
            *end = kept + (free & ((1 << (old % 8)) - 1)).count_ones();
        }
    }
}

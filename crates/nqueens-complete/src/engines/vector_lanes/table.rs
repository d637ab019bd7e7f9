//! What the lane search works out once: where each cell lies, and what a queen on it leaves open.

use nqueens_board::Square;

use super::kernel::{Block, WIDTH};
use crate::cover::Cover;

/// A position. The lanes of a placed queen keep her bit, so an empty lane always means failure.
#[derive(Clone, Copy, Debug)]
pub(super) struct State<const B: usize> {
    pub(super) open: [Block; B],
    /// A bit for each lane that has its queen.
    pub(super) filled: [u64; B],
}

/// A cell's place in one lane. A direction in which it has no lane has the empty mask.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    pub(super) lane: u16,
    pub(super) mask: u16,
}

#[derive(Debug)]
pub(super) struct Table<const B: usize> {
    /// By cell: every bit but those of the cells that it attacks.
    pub(super) survivors: Vec<[Block; B]>,
    /// By cell: a bit for each of its lanes.
    pub(super) fills: Vec<[u64; B]>,
    pub(super) slots: Vec<[Slot; 4]>,
    pub(super) squares: Vec<Square>,
    /// By lane and bit: the cell.
    pub(super) cells: Vec<[u16; WIDTH as usize]>,
}

impl<const B: usize> Table<B> {
    /// The table and the first position.
    pub(super) fn new(cover: &Cover, lengths: &[u16]) -> (Self, State<B>) {
        // A spare lane looks like one with a queen that nothing attacks.
        let mut start = State { open: [Block([1; 64]); B], filled: [u64::MAX; B] };
        let mut lane_of: Vec<Option<usize>> = vec![None; cover.lines];
        let mut cells: Vec<[u16; WIDTH as usize]> = Vec::new();
        let mut fills = vec![[0; B]; cover.cells.len()];
        let mut slots = vec![[Slot::default(); 4]; cover.cells.len()];
        for (index, cell) in cover.cells.iter().enumerate() {
            for (direction, line) in
                cell.lines[..cover.exact].iter().map(|&line| usize::from(line)).enumerate()
            {
                if lengths[line] > WIDTH {
                    continue;
                }
                let lane = *lane_of[line].get_or_insert_with(|| {
                    start.open[cells.len() / 64].0[cells.len() % 64] = 0;
                    start.filled[cells.len() / 64] ^= 1 << (cells.len() % 64);
                    cells.push([0; WIDTH as usize]);
                    cells.len() - 1
                });
                let bits = &mut start.open[lane / 64].0[lane % 64];
                let bit = bits.trailing_ones();
                *bits |= 1 << bit;
                cells[lane][bit as usize] = index as u16;
                fills[index][lane / 64] |= 1 << (lane % 64);
                slots[index][direction] = Slot { lane: lane as u16, mask: 1 << bit };
            }
        }

        // By line: every bit but those of its own cells.
        let mut off_line = vec![[Block([u16::MAX; 64]); B]; cover.lines];
        for (cell, slots) in cover.cells.iter().zip(&slots) {
            for line in cell.lines {
                slots[..cover.exact].iter().for_each(|slot| slot.flip(&mut off_line[usize::from(line)]));
            }
        }
        let mut survivors = vec![[Block([u16::MAX; 64]); B]; cover.cells.len()];
        for ((cell, slots), survivors) in cover.cells.iter().zip(&slots).zip(&mut survivors) {
            cell.lines.iter().for_each(|&line| intersect(survivors, &off_line[usize::from(line)]));
            slots.iter().for_each(|slot| slot.flip(survivors));
        }
        let squares = cover.cells.iter().map(|cell| cell.square).collect();
        (Self { survivors, fills, slots, squares, cells }, start)
    }

    /// The cell of the lowest of these bits of a lane.
    #[inline(always)]
    pub(super) fn cell(&self, lane: usize, bits: u16) -> usize {
        usize::from(self.cells[lane][(bits.trailing_zeros() % u32::from(WIDTH)) as usize])
    }
}

impl Slot {
    #[inline(always)]
    pub(super) fn flip<const B: usize>(self, blocks: &mut [Block; B]) {
        blocks[usize::from(self.lane / 64) % B].0[usize::from(self.lane % 64)] ^= self.mask;
    }
}

#[inline(always)]
pub(super) fn intersect<const B: usize>(blocks: &mut [Block; B], others: &[Block; B]) {
    for (block, other) in blocks.iter_mut().zip(others) {
        block.0.iter_mut().zip(&other.0).for_each(|(lane, other)| *lane &= other);
    }
}

//! Depth-first search over lanes: place what is forced, then try a square, and on failure delete it.

use nqueens_board::Square;

use super::kernel::{Block, Kernel, without};
use super::table::{State, Table, intersect};
use crate::cover::Cover;
use crate::engines::search::{Fuel, Status, Work};

#[derive(Debug)]
pub(super) struct Walk<const B: usize> {
    table: Table<B>,
    /// Positions still to search. After a solution is found, it is the last of them.
    stack: Vec<State<B>>,
    on_solution: bool,
    /// By lane: one more than the number of times that it ran empty.
    failures: Vec<f32>,
    /// The queens of a solution, when some line has no lane: full lanes may then leave that line empty.
    recount: Option<usize>,
}

/// The numbers of the set bits.
#[inline(always)]
fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

impl<const B: usize> Walk<B> {
    pub(super) fn new(cover: &Cover, lengths: &[u16]) -> Self {
        let (table, start) = Table::new(cover, lengths);
        let lanes = table.cells.len();
        let recount = (lanes < cover.exact * cover.queens).then_some(cover.queens);
        Self { table, stack: vec![start], on_solution: false, failures: vec![1.0; lanes], recount }
    }

    pub(super) fn queens(&self, queens: &mut Vec<Square>) {
        if let Some(state) = self.stack.last() {
            queens.extend(self.placed(state).map(|(_, cell)| self.table.squares[cell]));
        }
    }

    /// Each lane of a full position, with the cell of its queen.
    fn placed<'a>(&'a self, state: &'a State<B>) -> impl Iterator<Item = (usize, usize)> + 'a {
        (0..self.table.cells.len())
            .map(|lane| (lane, self.table.cell(lane, state.open[lane / 64].0[lane % 64])))
    }

    #[cold]
    fn has_every_queen(&self, state: &State<B>, queens: usize) -> bool {
        let first_lane = |cell: usize| self.table.slots[cell].iter().find(|slot| slot.mask != 0);
        let once =
            |&(lane, cell): &(usize, usize)| first_lane(cell).is_some_and(|slot| slot.lane == lane as u16);
        self.placed(state).filter(once).count() == queens
    }

    #[inline(always)]
    pub(super) fn run<K: Kernel>(&mut self, kernel: K, work: &mut Work) -> Status {
        if std::mem::take(&mut self.on_solution) {
            self.stack.pop();
        }
        while work.fuel > 0 {
            work.fuel -= B as Fuel;
            let Some(state) = self.stack.last_mut() else { return Status::Exhausted };
            work.nodes += 1;
            if let Err(lane) = propagate(kernel, &self.table, state) {
                self.failures[lane] += 1.0;
                self.stack.pop();
            } else if state.filled != [u64::MAX; B] {
                let cell = choose(kernel, &self.table, state, &self.failures);
                let mut with_queen = *state;
                place(&self.table, &mut with_queen, cell);
                self.table.slots[cell].iter().for_each(|slot| slot.flip(&mut state.open));
                self.stack.push(with_queen);
            } else if self
                .recount
                .is_none_or(|queens| self.has_every_queen(&self.stack[self.stack.len() - 1], queens))
            {
                self.on_solution = true;
                return Status::Found;
            } else {
                self.stack.pop();
            }
        }
        Status::Paused
    }
}

#[inline(always)]
fn place<const B: usize>(table: &Table<B>, state: &mut State<B>, cell: usize) {
    intersect(&mut state.open, &table.survivors[cell]);
    state.filled.iter_mut().zip(table.fills[cell]).for_each(|(filled, fills)| *filled |= fills);
}

/// Places the queen of each lane that has one square, until there is none. The error is a lane that ran empty.
/// A batch needs no test of its own: two of its queens that attack each other empty each other's lanes.
#[inline(always)]
fn propagate<K: Kernel, const B: usize>(
    kernel: K,
    table: &Table<B>,
    state: &mut State<B>,
) -> Result<(), usize> {
    loop {
        let (mut empty, mut forced) = ([0; B], [0; B]);
        for block in 0..B {
            empty[block] = kernel.at_most(&state.open[block], 0);
            forced[block] = kernel.at_most(&state.open[block], 1) & !state.filled[block];
        }
        if empty.iter().fold(0, |all, mask| all | mask) != 0 {
            let first = |block: usize| 64 * block + empty[block].trailing_zeros() as usize;
            return Err((0..B).fold(0, |lane, block| if empty[block] == 0 { lane } else { first(block) }));
        }
        if forced.iter().fold(0, |all, mask| all | mask) == 0 {
            return Ok(());
        }
        let mut next = *state;
        for (block, forced) in forced.into_iter().enumerate() {
            for lane in ones(forced) {
                place(table, &mut next, table.cell(64 * block + lane, state.open[block].0[lane]));
            }
        }
        *state = next;
    }
}

/// The cell to try next. A cell's damage weighs the lanes that it shrinks, the shortest most. The best lane is
/// one whose cells all do much damage, since every branch then ends soon. Its gentlest cell goes first.
#[inline(always)]
fn choose<K: Kernel, const B: usize>(
    kernel: K,
    table: &Table<B>,
    state: &State<B>,
    failures: &[f32],
) -> usize {
    let mut candidates = [0; B];
    for squares in [2, 3] {
        if candidates.iter().map(|mask: &u64| mask.count_ones()).sum::<u32>() < 2 {
            for (block, candidates) in candidates.iter_mut().enumerate() {
                *candidates = kernel.at_most(&state.open[block], squares) & !state.filled[block];
            }
        }
    }
    if candidates == [0; B] {
        let lane = most_troubled(state, failures);
        candidates[lane / 64] = 1 << (lane % 64);
    }

    let mut weights = state.open;
    for block in &mut weights {
        let Block(lanes) = block;
        for lane in lanes {
            *lane = 1 + 2 * u16::from(without(*lane, 3) == 0) + 5 * u16::from(without(*lane, 2) == 0);
        }
    }
    // Positive floats sort as their bits do, so a minimum of integers picks the lane without a branch.
    let mut best = u64::MAX;
    for (block, candidates) in candidates.into_iter().enumerate() {
        for lane in ones(candidates) {
            let mut bits = state.open[block].0[lane];
            let own = weights[block].0[lane];
            let (mut ease, mut gentlest) = (0.0, u32::MAX);
            while bits != 0 {
                let cell = table.cell(64 * block + lane, bits);
                let damage = kernel.damage(&state.open, &table.survivors[cell], &weights) - own + 1;
                ease += 1.0 / f32::from(damage);
                gentlest = gentlest.min(u32::from(damage) << 16 | cell as u32);
                bits &= bits - 1;
            }
            best = best.min(u64::from(f32::to_bits(ease)) << 32 | u64::from(gentlest));
        }
    }
    usize::from(best as u16)
}

/// The unfilled lane with the least ratio of squares to past failures.
#[inline(always)]
fn most_troubled<const B: usize>(state: &State<B>, failures: &[f32]) -> usize {
    let mut best = u64::MAX;
    for block in 0..B {
        for lane in ones(!state.filled[block]) {
            let ratio = state.open[block].0[lane].count_ones() as f32 / failures[64 * block + lane];
            best = best.min(u64::from(ratio.to_bits()) << 32 | (64 * block + lane) as u64);
        }
    }
    best as u32 as usize
}

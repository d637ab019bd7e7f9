//! Hill climbing by steepest ascent: weigh every move, make the best, and stop when none is better.
//!
//! A step takes O(n²) time, and the search O(n) memory.

use nqueens_board::{Board, Observer, Operation, Size, Square, Unfinished};

use crate::queens::Queens;
use crate::random::Random;
use crate::work::Work;

/// Hill climbing, and its option. A step is one move.
///
/// ```
/// use nqueens_localsearch::{HillClimbing, Size, Solver};
///
/// let solver = Solver::new().method(HillClimbing::new().sideways(100)).restarts(0);
/// let solved = (0..100).filter(|&seed| solver.clone().seed(seed).solve(Size::new(8)).is_solved());
/// assert!(solved.count() > 85);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct HillClimbing {
    sideways: u64,
}

impl HillClimbing {
    /// With no sideways moves.
    pub fn new() -> Self {
        Self::default()
    }

    /// Allows this many moves in a row that leave the number of attacking pairs as it is.
    pub fn sideways(self, sideways: u64) -> Self {
        Self { sideways }
    }

    /// A move that leaves the fewest attacking pairs, even if that is more than now. Ties are broken at random.
    pub fn best_move(queens: &Queens, random: &mut Random) -> Option<Square> {
        let (mut fewest, mut ties): (u64, Vec<Square>) = (u64::MAX, Vec::new());
        queens.moves().for_each(|square| {
            let attacks = queens.attacks_after(square);
            if attacks < fewest {
                fewest = attacks;
                ties.clear();
            }
            if attacks == fewest {
                ties.push(square);
            }
        });
        ties.get(random.below(ties.len() as u32) as usize).copied()
    }

    /// One climb from the start or a random board, to a solution or to where it is stuck.
    pub(crate) fn attempt(
        self,
        size: Size,
        start: Option<&Board>,
        random: &mut Random,
        work: &mut Work<'_, impl Observer>,
    ) -> Result<(), Unfinished> {
        let mut queens = start.map_or_else(|| Queens::random(size, random), Queens::new);
        work.note_board(&queens);
        work.show_start(&queens);
        let mut sideways_left = self.sideways;
        while queens.attacking_pairs() > 0
            && let Some(square) = Self::best_move(&queens, random)
        {
            work.count(Operation::SquareRead, size.as_usize() * (size.as_usize() - 1));
            let (now, after) = (queens.attacking_pairs(), queens.attacks_after(square));
            if after < now {
                sideways_left = self.sideways;
            } else if after == now && sideways_left > 0 {
                sideways_left -= 1;
            } else {
                break;
            }
            work.step()?;
            work.move_queen(&mut queens, square);
        }
        Ok(())
    }
}

//! Exactly uniform solutions, in rounds of [rain](self::rain).
//!
//! Given how many hits a round has, they are independent and uniform once they are shuffled. Only those numbers
//! decide how hard the next round rains, so all boards of all rounds are independent. Rounds grow, since drops
//! that fall together share the work near the root. Once they are so dense that nearly every board is visited, one
//! round lists all solutions, and the later ones draw from that list.

mod bound;
mod rain;

use std::collections::VecDeque;

use nqueens_board::Observer;
use rayon::prelude::*;

pub(crate) use self::bound::MOST_QUEENS;
use self::bound::{Grid, Partial, members};
use self::rain::rain;
use crate::error::Error;
use crate::open::OpenSquares;
use crate::random::Random;
use crate::vectors::Vectors;

/// The number of pieces that threads share out. It is fixed, as each has a random stream of its own.
const PIECES: usize = 2048;
/// Rounds stop growing at about this many boards, so that the next is never long in coming.
const ROUND: usize = 10_000;
/// Closer drops would cost as much as listing all solutions.
const LEAST_SPACING: f64 = 32.0;

#[derive(Debug)]
pub(crate) struct Fair {
    givens: Vec<u32>,
    grid: Grid,
    /// Partial boards that have all solutions below them, with their bounds.
    pieces: Vec<(Partial, f64)>,
    spacing: f64,
    all: Option<Vec<u128>>,
    random: Random,
}

impl Fair {
    pub(crate) fn new(open: &OpenSquares, seed: u64) -> Self {
        let grid = Grid::new(open);
        // The first bound counts only if that board is full, since any other is split.
        let mut pieces = VecDeque::from([(grid.start, 1.0)]);
        while pieces.len() < PIECES
            && let Some((parent, _)) = pieces.pop_front_if(|(partial, _)| !partial.is_full())
        {
            let children = grid.children(&parent);
            let child = |column| (grid.child(&parent, children.row, column), children.bound(column));
            pieces.extend(members(children.columns).map(child).filter(|&(_, bound)| bound > 0.0));
        }
        let spacing = pieces.iter().map(|(_, bound)| bound).sum();
        let (givens, random) = (open.givens.clone(), Random::new(seed, 0));
        Self { givens, grid, pieces: pieces.into(), spacing, all: None, random }
    }

    /// The columns of some more solutions, perhaps of none.
    pub(crate) fn round(&mut self, observer: &(dyn Observer + Sync)) -> Result<Vec<Vec<u32>>, Error> {
        if self.spacing < LEAST_SPACING && self.all.is_none() {
            self.all = Some(self.hits(0.0, observer)?);
        }
        let drawn: Vec<u128> = match &self.all {
            Some(all) if all.is_empty() => return Err(Error::NoSolution),
            Some(all) => (0..256).map(|_| all[self.random.below(all.len() as u64) as usize]).collect(),
            None => {
                let mut hits = self.hits(self.spacing, observer)?;
                self.random.shuffle(&mut hits);
                self.spacing /=
                    (ROUND as f64 / hits.len() as f64).clamp(1.0, if hits.is_empty() { 8.0 } else { 4.0 });
                hits
            }
        };
        let columns = |queens: u128| {
            let mut columns = self.givens.clone();
            self.grid.write(queens, &mut columns);
            columns
        };
        Ok(drawn.into_iter().map(columns).collect())
    }

    fn hits(&mut self, spacing: f64, observer: &(dyn Observer + Sync)) -> Result<Vec<u128>, Error> {
        let (seed, vectors) = (self.random.below(u64::MAX), Vectors::fastest());
        let on_piece = |(stream, piece)| {
            let mut random = Random::new(seed, stream as u64);
            vectors.run(
                #[inline(always)]
                || rain(&self.grid, piece, spacing, &mut random, observer),
            )
        };
        let hits: Result<Vec<Vec<u128>>, Error> = self.pieces.par_iter().enumerate().map(on_piece).collect();
        Ok(hits?.concat())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use nqueens_board::{Puzzle, Size, Square, Unobserved};

    use super::*;

    #[test]
    fn every_solution_is_hit_a_poisson_number_of_times() {
        let plain = |n| Puzzle::new(Size::new(n)).unwrap();
        let cornered = plain(13).place([Square::at(0, 0)]).unwrap();
        for (puzzle, solutions) in [(plain(10), 724), (plain(12), 14_200), (cornered, 2760)] {
            let mut fair = Fair::new(&OpenSquares::new(&puzzle).unwrap(), 1);
            let all = fair.hits(0.0, &Unobserved).unwrap();
            let mut times: HashMap<u128, f64> = all.iter().map(|&queens| (queens, 0.0)).collect();
            assert_eq!([all.len(), times.len()], [solutions; 2]);
            // Sparse drops skip most boards, and dense ones hit a solution twice. The mean is 10.
            for spacing in [[40.0; 80].as_slice(), &[0.5; 4]].concat() {
                fair.hits(spacing, &Unobserved)
                    .unwrap()
                    .iter()
                    .for_each(|hit| *times.get_mut(hit).unwrap() += 1.0);
            }
            let chi_squared: f64 = times.values().map(|times| (times - 10.0).powi(2) / 10.0).sum();
            let (total, count) = (times.values().sum::<f64>(), solutions as f64);
            assert!((chi_squared - count).abs() < 4.0 * (2.1 * count).sqrt(), "{chi_squared} of {count}");
            assert!((total - 10.0 * count).abs() < 4.0 * (10.0 * count).sqrt(), "{total} of {count}");
        }
    }
}

#![doc = include_str!("../README.md")]

mod average;
mod error;
mod estimate;
mod estimator;
mod fair;
mod lanes;
mod open;
mod population;
mod random;
mod sampler;
mod vectors;
mod weighted;

pub use error::Error;
pub use estimate::Estimate;
pub use estimator::Estimator;
pub use nqueens_board::types::*;
pub use sampler::{Sampler, Samples};

/// The largest board or puzzle that this crate takes.
pub const MAX_SIZE: Size = open::MAX_SIZE;
/// With at most this many queens to place, samples are exactly uniform, and quick however few the solutions are.
pub const MAX_EXACT_QUEENS: usize = fair::MOST_QUEENS;

/// About how many solutions the puzzle has, to 1%. See [`Estimator::estimate`].
pub fn estimate(puzzle: &Puzzle) -> Result<Estimate, Error> {
    Estimator::new().estimate(puzzle)
}

/// Independent random solutions of the puzzle, from that seed and without end. See [`Sampler::samples`].
pub fn samples(puzzle: &Puzzle, seed: u64) -> Result<impl Iterator<Item = Board> + use<>, Error> {
    let mut samples = Sampler::new().seed(seed).samples(puzzle)?;
    let first = samples.next().transpose()?;
    Ok(first
        .into_iter()
        .chain(samples.map(|board| board.expect("there is a solution, and nobody to stop it"))))
}

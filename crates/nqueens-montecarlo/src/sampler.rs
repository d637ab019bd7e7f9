//! The builder for random solutions, and the iterator over them.

use std::iter::FusedIterator;
use std::vec::IntoIter;

use nqueens_board::{Board, Observer, Puzzle, Unobserved};

use crate::error::Error;
use crate::fair::{Fair, MOST_QUEENS};
use crate::open::OpenSquares;
use crate::random::Random;
use crate::weighted::{Draw, Weighted};

/// Draws solutions fairly, with options.
///
/// ```
/// use nqueens_montecarlo::{Puzzle, Sampler, Size, Square};
///
/// let puzzle = Puzzle::new(Size::new(50))?.place([Square::at(0, 0)])?;
/// let mut samples = Sampler::new().seed(7).samples(&puzzle)?;
/// assert!(samples.by_ref().take(3).all(|board| puzzle.is_solved_by(&board.unwrap())));
/// assert!(!samples.is_exact());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Sampler<O = Unobserved> {
    seed: u64,
    observer: O,
}

impl Sampler {
    /// A sampler with seed 0 and no observer.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<O: Observer + Sync> Sampler<O> {
    /// A seed gives the same boards in the same order, on every platform and at every thread count.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Lets an observer stop the work.
    pub fn observer<P: Observer>(self, observer: P) -> Sampler<P> {
        Sampler { seed: self.seed, observer }
    }

    /// Independent random solutions, without end, so one may come twice. They are made on the rayon pool of
    /// whoever asks for the next.
    ///
    /// They are exactly uniform when at most 20 queens are to be placed, and nearly so past that: see
    /// [`Samples::distance_from_uniform`]. A large puzzle without a solution may run until it is stopped.
    pub fn samples(&self, puzzle: &Puzzle) -> Result<Samples<O>, Error>
    where
        O: Clone,
    {
        let _span = tracing::info_span!("samples", n = puzzle.size().get()).entered();
        let open = OpenSquares::new(puzzle)?;
        let source = match open.rows.len() <= MOST_QUEENS {
            true => Source::Fair(Box::new(Fair::new(&open, self.seed))),
            false => Source::Weighted(Weighted::new(&open, self.seed, &self.observer)?),
        };
        Ok(Samples::new(source, self.observer.clone()))
    }

    /// Exactly uniform draws from a list of all the solutions, for a caller whose search has found them. Chance
    /// alone is slow to find the solutions of a puzzle that has few.
    pub fn samples_among(&self, solutions: Vec<Board>) -> Samples<O>
    where
        O: Clone,
    {
        Samples::new(Source::List(solutions, Random::new(self.seed, 0)), self.observer.clone())
    }
}

#[derive(Debug)]
enum Source {
    Fair(Box<Fair>),
    Weighted(Weighted),
    List(Vec<Board>, Random),
}

/// Random solutions, from [`Sampler::samples`]. It ends only after an error: it was stopped, or there is no solution.
#[derive(Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Samples<O = Unobserved> {
    source: Source,
    ready: IntoIter<Draw>,
    observer: O,
    ended: bool,
    /// Of all draws so far, and the part of it above the ceiling.
    weight: f64,
    excess: f64,
}

impl<O> Samples<O> {
    fn new(source: Source, observer: O) -> Self {
        Self { source, ready: IntoIter::default(), observer, ended: false, weight: 0.0, excess: 0.0 }
    }

    /// Whether every solution has exactly the same chance.
    pub fn is_exact(&self) -> bool {
        !matches!(self.source, Source::Weighted(_))
    }

    /// By how much the chance of any property of a board may differ from its share of all solutions (the total
    /// variation distance), as measured on the draws so far. It is 0 for exact samples. For others it comes
    /// from rare events, so that a short run often measures 0 too.
    pub fn distance_from_uniform(&self) -> f64 {
        self.excess / self.weight.max(f64::MIN_POSITIVE)
    }
}

impl<O: Observer + Sync> Samples<O> {
    fn round(&mut self) -> Result<Vec<Draw>, Error> {
        match &mut self.source {
            _ if self.observer.should_stop() => Err(Error::Stopped),
            Source::Weighted(weighted) => weighted.round(&self.observer),
            Source::List(all, _) if all.is_empty() => Err(Error::NoSolution),
            Source::List(all, random) => {
                let board = &all[random.below(all.len() as u64) as usize];
                Ok(vec![Draw { total: 1.0, columns: Some(board.columns().to_vec()) }])
            }
            Source::Fair(fair) => {
                let boards = fair.round(&self.observer)?.into_iter();
                Ok(boards.map(|columns| Draw { total: 1.0, columns: Some(columns) }).collect())
            }
        }
    }
}

impl<O: Observer + Sync> Iterator for Samples<O> {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.ended {
            for draw in self.ready.by_ref() {
                self.weight += draw.total;
                self.excess += (draw.total - 1.0).max(0.0);
                if let Some(columns) = draw.columns {
                    return Some(Ok(Board::from_columns(columns).expect("a draw fills every open row")));
                }
            }
            match self.round() {
                Ok(draws) => self.ready = draws.into_iter(),
                Err(error) => {
                    self.ended = true;
                    return Some(Err(error));
                }
            }
        }
        None
    }
}

impl<O: Observer + Sync> FusedIterator for Samples<O> {}

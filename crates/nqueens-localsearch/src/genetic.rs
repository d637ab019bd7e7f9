//! A genetic algorithm: each child takes its top rows from one fit parent and the rest from another, and may
//! then mutate. The fewer attacking pairs, the fitter, and the fittest board lives on unchanged.
//!
//! For a population of p, a generation takes O(pn) time and memory.

use std::collections::TryReserveError;

use nqueens_board::{Board, Observer, Size, Step, Unfinished};

use crate::bad_option::{BadOption, require};
use crate::queens::Queens;
use crate::random::Random;
use crate::work::Work;

/// How many boards compete to be a parent. Chances in proportion to the pairs that do not attack would hardly
/// tell boards apart: at n = 20 a random one has 178 of 190.
const TOURNAMENT: usize = 3;
/// An attempt ends after this many generations for each row without a fitter board.
const PATIENCE: u64 = 20;
/// What must be left beside the population, for the best board and for whoever shows it.
const SPARE_BYTES: usize = 1 << 20;

/// A genetic algorithm, and its options. A step is one generation after the first.
///
/// ```
/// use nqueens_localsearch::{Genetic, Size, Solver};
///
/// let genetic = Genetic::new().population(50)?.crossover(0.5)?.mutation(0.8)?;
/// assert!(Solver::new().method(genetic).solve(Size::new(8)).is_solved());
/// # Ok::<(), nqueens_localsearch::BadOption>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Genetic {
    population: u64,
    crossover: f64,
    mutation: f64,
}

impl Default for Genetic {
    fn default() -> Self {
        Self { population: 100, crossover: 0.9, mutation: 0.3 }
    }
}

impl Genetic {
    /// With a population of 100, crossover 0.9 and mutation 0.3.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many boards a generation has. Each takes 48 bytes a row, and if that memory is refused, the outcome is
    /// [`Unfinished::OutOfMemory`].
    pub fn population(self, population: u64) -> Result<Self, BadOption> {
        require((2..=10_000).contains(&population), "population", "from 2 to 10,000")?;
        Ok(Self { population, ..self })
    }

    /// The probability that a child has two parents, and is not a copy of one.
    pub fn crossover(self, crossover: f64) -> Result<Self, BadOption> {
        require((0.0..=1.0).contains(&crossover), "crossover", "a probability, from 0 to 1")?;
        Ok(Self { crossover, ..self })
    }

    /// The probability that one of a child's queens makes a random move.
    pub fn mutation(self, mutation: f64) -> Result<Self, BadOption> {
        require((0.0..=1.0).contains(&mutation), "mutation", "a probability, from 0 to 1")?;
        Ok(Self { mutation, ..self })
    }

    /// The fittest of three random boards. Panics if there are none.
    pub fn select<'a>(population: &'a [Queens], random: &mut Random) -> &'a Queens {
        fittest((0..TOURNAMENT).map(|_| &population[random.below(population.len() as u32) as usize]))
    }

    /// The rows of one board above a random cut, and those of the other below it. Panics if their sizes differ.
    pub fn cross(top: &Queens, bottom: &Queens, random: &mut Random) -> Queens {
        Queens::on_columns(crossed_columns(top, bottom, random))
    }

    /// Selects, crosses and mutates.
    pub fn child(self, population: &[Queens], random: &mut Random) -> Queens {
        let mut child = Queens::with_no_rows();
        self.breed(&mut child, population, random);
        child
    }

    /// Overwrites `child`, so that a generation takes no new memory.
    fn breed(self, child: &mut Queens, population: &[Queens], random: &mut Random) {
        let parent = Self::select(population, random);
        match random.happens(self.crossover) {
            true => child.set_columns(crossed_columns(parent, Self::select(population, random), random)),
            false => child.set_to(parent),
        }
        if random.happens(self.mutation)
            && let Some(square) = child.random_move(random)
        {
            child.move_queen(square);
        }
    }

    /// The boards of two generations, which can take hundreds of megabytes.
    fn reserve(self, size: Size) -> Result<Vec<Queens>, TryReserveError> {
        let (mut spare, mut boards): (Vec<u8>, Vec<Queens>) = Default::default();
        spare.try_reserve_exact(SPARE_BYTES)?;
        boards.try_reserve_exact(2 * self.population as usize)?;
        for _ in 0..2 * self.population {
            boards.push(Queens::with_room(size)?);
        }
        std::hint::black_box(spare);
        Ok(boards)
    }

    /// One evolution from copies of the start or a random population, to a solution or until it stops improving.
    pub(crate) fn attempt(
        self,
        size: Size,
        start: Option<&Board>,
        random: &mut Random,
        work: &mut Work<'_, impl Observer>,
    ) -> Result<(), Unfinished> {
        let bytes = 2 * self.population * Queens::memory(size) + SPARE_BYTES as u64;
        let mut boards = self.reserve(size).or(Err(Unfinished::OutOfMemory { bytes }))?;
        let (mut population, mut offspring) = boards.split_at_mut(self.population as usize);
        for queens in population.iter_mut() {
            match start {
                Some(board) => queens.set_columns(board.columns().iter().copied()),
                None => queens.set_columns(random.columns(size)),
            }
            work.note_board(queens);
        }
        let (mut leader, mut stale) = (fittest(&*population).clone(), 0);
        work.show_start(&leader);
        while leader.attacking_pairs() > 0 && stale < PATIENCE * u64::from(size.get()) {
            work.step()?;
            let (survivor, children) = offspring.split_last_mut().expect("a population is never empty");
            for child in children {
                self.breed(child, population, random);
                work.note_board(child);
            }
            survivor.set_to(&leader);
            (population, offspring) = (offspring, population);
            let next = fittest(&*population);
            stale = if next.attacking_pairs() < leader.attacking_pairs() { 0 } else { stale + 1 };
            let changes = size.rows().filter(|&row| leader.queen(row) != next.queen(row));
            changes.for_each(|row| work.show(Step::Move(leader.queen(row), next.queen(row))));
            work.show(Step::Whole);
            leader.set_to(next);
        }
        Ok(())
    }
}

fn crossed_columns<'a>(
    top: &'a Queens,
    bottom: &'a Queens,
    random: &mut Random,
) -> impl Iterator<Item = u32> + use<'a> {
    assert_eq!(top.size(), bottom.size(), "the parents differ in size");
    let n = top.size().get();
    let cut = n.min(1 + random.below(n.saturating_sub(1))) as usize;
    top.columns()[..cut].iter().chain(&bottom.columns()[cut..]).copied()
}

/// The first of equals, so that a child who is as fit as the leader takes her place.
fn fittest<'a>(boards: impl IntoIterator<Item = &'a Queens>) -> &'a Queens {
    boards.into_iter().min_by_key(|queens| queens.attacking_pairs()).expect("a population is never empty")
}

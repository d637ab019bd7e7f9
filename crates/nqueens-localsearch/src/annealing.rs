//! Simulated annealing: try a random move, and make it if it is no worse. Make one that adds d attacking pairs
//! with probability e^(−d/T), while the temperature T falls.
//!
//! A step takes O(1) time, and the search O(n) memory.

use nqueens_board::{Board, Observer, Operation, Size, Step, Unfinished};

use crate::bad_option::{BadOption, require};
use crate::queens::Queens;
use crate::random::Random;
use crate::work::Work;

/// Below this temperature not one move uphill in 10⁸ is made, and an attempt ends.
const FROZEN: f64 = 0.05;

/// Simulated annealing, and its schedule: step k has the temperature `temperature` × `cooling`ᵏ, down to 0.05.
/// A step is one move that is tried, whether or not it is made.
///
/// ```
/// use nqueens_localsearch::{Annealing, Size, Solver};
///
/// let schedule = Annealing::new().temperature(2.0)?.cooling(0.995)?;
/// assert!(Solver::new().method(schedule).solve(Size::new(8)).is_solved());
/// # Ok::<(), nqueens_localsearch::BadOption>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Annealing {
    temperature: f64,
    cooling: Option<f64>,
}

impl Default for Annealing {
    fn default() -> Self {
        Self { temperature: 1.0, cooling: None }
    }
}

impl Annealing {
    /// From the temperature 1, with a cooling of 1 − 1/(20n²), since a board has about n² moves to try.
    pub fn new() -> Self {
        Self::default()
    }

    /// The temperature of the first step.
    pub fn temperature(self, temperature: f64) -> Result<Self, BadOption> {
        let fits = temperature > FROZEN && temperature.is_finite();
        require(fits, "temperature", "above 0.05, where an attempt ends, and finite")?;
        Ok(Self { temperature, ..self })
    }

    /// What each step multiplies the temperature by.
    pub fn cooling(self, cooling: f64) -> Result<Self, BadOption> {
        require(0.0 < cooling && cooling < 1.0, "cooling", "above 0 and below 1, such as 0.999")?;
        Ok(Self { cooling: Some(cooling), ..self })
    }

    /// The temperature of each step.
    pub fn schedule(self, size: Size) -> impl Iterator<Item = f64> {
        let cooling = self.cooling.unwrap_or(1.0 - 1.0 / (20.0 * f64::from(size.get().max(1)).powi(2)));
        std::iter::successors(Some(self.temperature), move |now| Some(now * cooling))
            .take_while(|&temperature| temperature > FROZEN)
    }

    /// Whether to make a move that takes the attacking pairs from `now` to `after`.
    pub fn accepts(now: u64, after: u64, temperature: f64, random: &mut Random) -> bool {
        after <= now || random.happens((-((after - now) as f64) / temperature).exp())
    }

    /// One cooling from the start or a random board, to a solution or to the end of the schedule.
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
        let mut schedule = self.schedule(size);
        while queens.attacking_pairs() > 0
            && let Some(temperature) = schedule.next()
            && let Some(square) = queens.random_move(random)
        {
            work.step()?;
            work.count(Operation::SquareRead, 1);
            if Self::accepts(queens.attacking_pairs(), queens.attacks_after(square), temperature, random) {
                work.move_queen(&mut queens, square);
            } else {
                work.show(Step::Reject(queens.queen(square.row), square));
            }
        }
        Ok(())
    }
}

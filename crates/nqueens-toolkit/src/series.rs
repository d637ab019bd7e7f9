//! Which puzzles to make.

use nqueens_board::Size;
use nqueens_complete::{Clues, Difficulty, MAX_GENERATED, MAX_GRADED};
use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind};
use crate::message::Remedy;
use crate::value;

/// Which puzzles [`Solver::generate`](crate::Solver::generate) is to make. In JSON it has `n`, `by` (its
/// [`clues`](Self::clues)) and `count`, and may have `random`, `difficulty`, `distinct` and `prompt`.
///
/// ```
/// use nqueens_toolkit::{Clues, Difficulty, Series, Solver};
///
/// let homework = Series::new(8).clues(Clues::Blocks).difficulty(Difficulty::Medium).distinct(true).count(3);
/// for made in Solver::new().generate(homework)? {
///     assert_eq!(made?.difficulty(), Some(Difficulty::Medium));
/// }
/// for made in Solver::new().generate(Series::new(15).clues(Clues::Diagonals).random(12).count(3))? {
///     assert_eq!(made?.puzzle.excluded().len(), 12);
/// }
/// # Ok::<(), nqueens_toolkit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Series {
    #[serde(rename = "n", with = "value")]
    pub(crate) size: Size,
    #[serde(rename = "by", with = "value")]
    pub(crate) clues: Clues,
    pub(crate) count: u64,
    pub(crate) random: Option<usize>,
    #[serde(default, with = "value")]
    pub(crate) difficulty: Option<Difficulty>,
    #[serde(default)]
    pub(crate) distinct: bool,
    #[serde(default)]
    pub(crate) prompt: bool,
}

impl Series {
    /// One puzzle of this size, up to 200, made of givens, with exactly one solution.
    pub fn new(size: impl Into<Size>) -> Self {
        Self {
            size: size.into(),
            clues: Clues::Givens,
            count: 1,
            random: None,
            difficulty: None,
            distinct: false,
            prompt: false,
        }
    }

    /// What the clues are. Diagonals must be [random](Self::random).
    pub fn clues(self, clues: Clues) -> Self {
        Self { clues, ..self }
    }

    /// How many to make. A longer series starts with the puzzles of a shorter one.
    pub fn count(self, count: u64) -> Self {
        Self { count, ..self }
    }

    /// Draws this many clues at random, with no promise of a solution. The draws are independent, so they may
    /// repeat. Givens do not attack each other, and blocks and diagonals leave four open squares in every row
    /// and column.
    pub fn random(self, clues: impl Into<Option<usize>>) -> Self {
        Self { random: clues.into(), ..self }
    }

    /// The reasoning that each puzzle is to need, for n up to 50.
    pub fn difficulty(self, difficulty: impl Into<Option<Difficulty>>) -> Self {
        Self { difficulty: difficulty.into(), ..self }
    }

    /// Whether no puzzle may be another one, turned or flipped. The series ends early if they
    /// [run out](crate::GeneratedPuzzles::ran_out_after).
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Whether each puzzle's report is to have a [`prompt`](crate::prompt).
    pub fn prompt(self, prompt: bool) -> Self {
        Self { prompt, ..self }
    }

    /// Whether [`Solver::generate`](crate::Solver::generate) would refuse it. Nothing runs, so a difficulty or a
    /// number of clues that the size cannot offer is left for the series to find.
    pub fn check(&self) -> Result<(), Error> {
        let size = self.size;
        match self.random {
            Some(_) if self.difficulty.is_some() => {
                let error =
                    Error::of_option("difficulty", "does not apply to clues that are drawn at random");
                Err(error
                    .advise(Remedy::Remove { option: "difficulty" })
                    .advise(Remedy::Remove { option: "random" }))
            }
            _ if size > MAX_GRADED && self.difficulty.is_some() => Err(Error::of_option(
                "difficulty",
                format_args!("takes n up to {MAX_GRADED}, and n is {size}"),
            )),
            _ if size > MAX_GENERATED => Err(Error::too_large("generate", size, MAX_GENERATED)),
            None if self.clues == Clues::Diagonals => {
                let error =
                    Error::refused("diagonals cannot promise one solution, and can only be drawn at random");
                Err(error.advise_for("To say how many", Remedy::give("random")))
            }
            None if matches!(size.get(), 2 | 3) => Err(ErrorKind::NoSolution
                .because(format_args!("n = {size} has no solution, so it has no puzzle"))),
            _ => Ok(()),
        }
    }

    /// Whether the random clues outnumber the rows, squares or diagonals, so that no seed can help.
    pub(crate) fn has_more_clues_than_places(&self) -> bool {
        let n = self.size.as_usize();
        let places = match self.clues {
            Clues::Givens => n,
            Clues::Diagonals => 4 * n,
            _ => n * n,
        };
        self.random > Some(places)
    }

    /// The name of the puzzle that this seed makes.
    pub(crate) fn id(&self, seed: u64) -> String {
        let random = self.random.map(|clues| format!("-{clues}"));
        let kind = random.or(self.difficulty.map(|level| format!("-{level}"))).unwrap_or_default();
        format!("{}-{}{kind}-{seed}", self.size, self.clues)
    }
}

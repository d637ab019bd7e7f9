//! Why there is no answer.

use nqueens_board::{BoardError, Size, Unfinished};
use nqueens_complete::{Clues, Difficulty};
use nqueens_localsearch::BadOption;

use crate::options::Setting;
use crate::problem::Task;
use crate::registry::Algorithm;

/// Why a request was refused, or was not finished.
///
/// ```
/// use nqueens_toolkit::{Algorithm, Error, Solver};
///
/// let refusal = Solver::new().algorithm(Algorithm::Swap).count(8).unwrap_err();
/// assert!(matches!(refusal, Error::Cannot { .. }));
/// assert!(refusal.to_string().starts_with("swap cannot count. These can: subsets, "));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The work began and did not end: it was stopped, or its time, steps or memory ran out.
    #[error(transparent)]
    Unfinished(#[from] Unfinished),
    /// A board or a puzzle could not be built.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The algorithm cannot do this task.
    #[error("{algorithm} cannot {task}. These can: {}", Algorithm::names(|other| other.can(*task)))]
    #[non_exhaustive]
    Cannot {
        /// The algorithm.
        algorithm: Algorithm,
        /// The task.
        task: Task,
    },
    /// The algorithm can do this task only for an empty board.
    #[error(
        "{algorithm} cannot {task} a puzzle. These can: {}",
        Algorithm::names(|other| other.takes_puzzle(*task))
    )]
    #[non_exhaustive]
    TakesNoPuzzle {
        /// The algorithm.
        algorithm: Algorithm,
        /// The task.
        task: Task,
    },
    /// The algorithm has no such option.
    #[error("{algorithm} does not take {setting}. These do: {}", Algorithm::names(|other| other.takes(*setting)))]
    #[non_exhaustive]
    NoSuchSetting {
        /// The algorithm.
        algorithm: Algorithm,
        /// The option.
        setting: Setting,
    },
    /// An option's value is out of its range.
    #[error(transparent)]
    BadSetting(#[from] BadOption),
    /// The function has no use for an option that the solver was given.
    #[error("{of} does not take {option}")]
    #[non_exhaustive]
    NoSuchOption {
        /// The function, in words.
        of: &'static str,
        /// The option.
        option: String,
    },
    /// The precision of an approximate count was not above 0.
    #[error("the precision must be above 0, such as 0.01 for 1%")]
    BadPrecision,
    /// There is nothing to estimate or to sample.
    #[error("there is no solution")]
    NoSolution,
    /// Solutions up to symmetry were asked of a puzzle.
    #[error("unique takes no puzzle: a turned or flipped solution need not obey it")]
    UniqueWithPuzzle,
    /// The size is past a limit.
    #[error("{of} takes n up to {limit}, and n is {size}")]
    #[non_exhaustive]
    TooLarge {
        /// The name of the algorithm or the function whose limit it is.
        of: &'static str,
        /// The size asked for.
        size: Size,
        /// The largest size allowed.
        limit: Size,
    },
    /// A brute force has more than 10¹¹ candidates, and was not [forced](crate::Solver::force).
    #[error("{algorithm} would test more than 10^11 boards for n = {size}. Try backtrack, or force it")]
    #[non_exhaustive]
    TooManyCandidates {
        /// The algorithm.
        algorithm: Algorithm,
        /// The size.
        size: Size,
    },
    /// An algorithm that finds all solutions was to be compared at a size past [`Task::Count`]'s.
    #[error(
        "{algorithm} counts every solution, and is compared up to n = {}. For n = {size}, give it the task solve, or choose among {}",
        Task::Count.max_size(),
        Algorithm::names(|other| !other.can(Task::Count))
    )]
    #[non_exhaustive]
    TooLargeToCompare {
        /// The algorithm.
        algorithm: Algorithm,
        /// The size.
        size: Size,
    },
    /// A comparison was to have no trials.
    #[error("trials must be at least 1")]
    NoTrials,
    /// A puzzle was asked for at n = 2 or 3.
    #[error("n = {0} has no solution, so it has no puzzle")]
    NoPuzzle(Size),
    /// A puzzle with one solution was to be made of excluded diagonals.
    #[error("diagonals cannot promise one solution, and can only be drawn at random")]
    DiagonalsNeedRandom,
    /// No draw had room for the clues.
    #[error(
        "n = {size} has no room for {wanted} random {clues}: the most that fitted was {most}. Ask for fewer"
    )]
    #[non_exhaustive]
    NoRoom {
        /// The size.
        size: Size,
        /// Their kind.
        clues: Clues,
        /// How many were asked for.
        wanted: usize,
        /// The most that a draw had room for.
        most: usize,
    },
    /// No try gave a puzzle of this difficulty.
    #[error(
        "found no {difficulty} puzzle of {clues} for n = {size}. Choose another difficulty, or a larger n"
    )]
    #[non_exhaustive]
    NoSuchDifficulty {
        /// The size.
        size: Size,
        /// The kind of clues.
        clues: Clues,
        /// The difficulty asked for.
        difficulty: Difficulty,
    },
    /// An algorithm's answer failed the checker, and was withheld.
    #[error("{0} gave an answer that failed the checker. Please report this bug")]
    FailedCheck(Algorithm),
}

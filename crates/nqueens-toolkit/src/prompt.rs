//! A puzzle in words, for a language model.

use nqueens_board::{Diagonal, Puzzle, Square};
use nqueens_formats::pair_name;

/// The rules, the puzzle, and how to answer so that the [grader](crate::grade) cannot mistake the answer. With
/// `may_be_impossible` it allows "no solution".
///
/// ```
/// use nqueens_toolkit::{Puzzle, Size, prompt};
///
/// let text = prompt(&Puzzle::new(Size::new(8))?.place([(0, 3)])?, false, false);
/// assert!(text.contains("must stay: (0, 3).") && text.contains("<answer>"));
/// # Ok::<(), nqueens_toolkit::Error>(())
/// ```
pub fn prompt(puzzle: &Puzzle, one_based: bool, may_be_impossible: bool) -> String {
    let (n, first) = (puzzle.size().get(), u32::from(one_based));
    let last = (n + first).saturating_sub(1);
    let names = |squares: &[Square]| {
        squares.iter().map(|&square| pair_name(square, one_based)).collect::<Vec<_>>().join(", ")
    };
    let rule = |diagonal: &Diagonal| match *diagonal {
        Diagonal::Rising(sum) => format!("row + column = {}", sum + 2 * i64::from(first)),
        Diagonal::Falling(difference) => format!("row - column = {difference}"),
    };
    let clues = [
        ("These queens are already on the board, and must stay", names(puzzle.placed())),
        ("No queen may stand on these squares", names(puzzle.blocked())),
        (
            "No queen may stand where any of these holds",
            puzzle.excluded().iter().map(rule).collect::<Vec<_>>().join("; "),
        ),
    ];
    let clues: String = clues
        .iter()
        .filter(|clue| !clue.1.is_empty())
        .map(|(what, list)| format!("{what}: {list}.\n"))
        .collect();
    let otherwise = if may_be_impossible {
        "The puzzle may have no solution. If it has none, answer with the two words: no solution.\n"
    } else {
        ""
    };
    format!(
        "Fill a {n} x {n} board with {n} queens, so that no two share a row, a column or a diagonal.\n\
         Rows count from {first} at the top to {last}, and columns from {first} at the left to {last}. A square is written (row, column).\n\
         {clues}\n\
         Answer with the column of the queen in each row, from the top row down, as one list of {n} numbers in square brackets.\n\
         {otherwise}\
         End your reply with your answer, and put nothing else between the tags: <answer>your answer</answer>"
    )
}

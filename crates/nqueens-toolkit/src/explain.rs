//! A puzzle solved step by step, in words.

use nqueens_board::{Observer, Position, Puzzle, Size, Square};
use nqueens_complete::{Deduction, Difficulty, Line, MAX_GRADED};
use nqueens_formats::{algebraic_name, pair_name};
use serde::Serialize;

use crate::error::{Error, ErrorKind};
use crate::message::Remedy;
use crate::problem::Problem;
use crate::registry::Algorithm;
use crate::report::{Columns, Ending, Status};
use crate::solver::Solver;
use crate::value;

/// The steps that solve a puzzle, or that show it to have no solution.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct Explanation {
    /// The size.
    #[serde(with = "value")]
    pub n: Size,
    /// Those that were made, even if it is undecided.
    pub steps: Vec<ExplainedStep>,
    /// The solution that they lead to.
    pub columns: Option<Columns>,
    /// Whether squares and lines count from 1, which JSON has only if so.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub one_based: bool,
    /// Whether they reach a solution.
    #[serde(flatten)]
    pub ending: Ending,
}

/// One use of a rule. A square is its row and its column.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ExplainedStep {
    /// `forced`, `cross_out`, `look_ahead`, `dead_end`, or `search` where no rule applies.
    pub rule: &'static str,
    /// The easiest level that has the rule.
    #[serde(with = "value")]
    pub level: Option<Difficulty>,
    /// The square that gets a queen.
    pub place: Option<[u32; 2]>,
    /// The squares that can take none.
    pub cross_out: Vec<[u32; 2]>,
    line: Option<NumberedLine>,
    /// The squares to look at: the closed ones of a line that is forced or has run out, the open ones of a line
    /// that crosses others out, or the queens that a supposition would force.
    pub rests_on: Vec<[u32; 2]>,
    /// The step in words.
    pub sentence: String,
    /// What would follow from a supposition, up to its dead end.
    pub then: Vec<ExplainedStep>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum NumberedLine {
    Row(u32),
    Column(u32),
}

impl<O: Observer + Clone + Send + Sync> Solver<O> {
    /// Solves a puzzle by the rules that define [`Difficulty`], always the easiest that applies, for n up to 50. Where
    /// none does, a search picks a queen. So any position has a first step, which serves as a hint.
    ///
    /// ```
    /// use nqueens_toolkit::{Puzzle, Size, Solver};
    ///
    /// let explanation = Solver::new().explain(&Puzzle::new(Size::new(4))?.place([(0, 1)])?)?;
    /// assert_eq!(explanation.steps[0].sentence, "Row 1 has one open square, so a queen goes on (1, 3).");
    /// # Ok::<(), nqueens_toolkit::Error>(())
    /// ```
    pub fn explain<'a>(&self, problem: impl Into<Problem<'a>>) -> Result<Explanation, Error> {
        self.explanation(problem.into(), None, false)
    }

    pub(crate) fn explanation(
        &self,
        problem: Problem<'_>,
        limit: Option<u64>,
        algebraic: bool,
    ) -> Result<Explanation, Error> {
        let (n, one_based) = (problem.size(), self.options.one_based);
        self.options.allow_only(&[], "an explanation")?;
        if n > MAX_GRADED {
            return Err(Error::too_large("an explanation", n, MAX_GRADED));
        }
        // It asks seldom, so one compiled copy serves every observer.
        let (puzzle, watcher, mut steps) = (problem.to_puzzle()?, self.watcher(), Vec::new());
        let solver = nqueens_complete::Solver::new().observer(&watcher as &dyn Observer);
        let limit = limit.and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX);
        let ended =
            solver.explain(&puzzle)?.take(limit).try_for_each(|step| step.map(|step| steps.push(step)));
        let board = ended.map_err(Error::from).and_then(|()| conclude(problem, &puzzle, &steps, one_based));
        let ((columns, ending), narrator) =
            (Ending::of(board, Status::Solved)?, Narrator { n, one_based, algebraic });
        let steps = steps.iter().map(|step| narrator.tell(step)).collect();
        Ok(Explanation { n, steps, columns, one_based, ending })
    }
}

/// The checked solution that the steps lead to.
fn conclude(
    problem: Problem<'_>,
    puzzle: &Puzzle,
    steps: &[Deduction],
    one_based: bool,
) -> Result<Columns, Error> {
    if steps.iter().any(Deduction::refutes) || !puzzle.contradictions().is_empty() {
        return Err(problem.no_solution(one_based));
    }
    let queens = puzzle.placed().iter().copied().chain(steps.iter().filter_map(Deduction::queen));
    if queens.clone().count() < puzzle.size().as_usize() {
        return Err(ErrorKind::Undecided
            .because("more steps follow")
            .advise(Remedy::Raise { option: "limit" }));
    }
    let board = Position::new(puzzle.size(), queens).and_then(Position::into_board).ok();
    let board = board.filter(|board| puzzle.is_solved_by(board));
    board.map(|board| Columns { board, one_based }).ok_or_else(|| Error::failed_check(Algorithm::Complete))
}

struct Narrator {
    n: Size,
    one_based: bool,
    algebraic: bool,
}

impl Narrator {
    fn tell(&self, step: &Deduction) -> ExplainedStep {
        let first = u32::from(self.one_based);
        let pair = |square: &Square| [square.row.get() + first, square.column.get() + first];
        let closed = |line: &Line| {
            self.n.squares().filter(|&square| line.contains(square) && Some(square) != step.queen()).collect()
        };
        let (rule, rests_on, then): (_, Vec<Square>, &[Deduction]) = match step {
            Deduction::Forced { line, .. } => ("forced", closed(line), &[]),
            Deduction::CrossOut { open, .. } => ("cross_out", open.clone(), &[]),
            Deduction::LookAhead { then, .. } => {
                ("look_ahead", then.iter().filter_map(Deduction::queen).collect(), then)
            }
            Deduction::DeadEnd { line } => ("dead_end", closed(line), &[]),
            Deduction::Search { .. } => ("search", Vec::new(), &[]),
        };
        ExplainedStep {
            rule,
            level: step.level(),
            place: step.queen().as_ref().map(pair),
            cross_out: step.crossed().iter().map(pair).collect(),
            line: step.line().map(|line| match line {
                Line::Row(row) => NumberedLine::Row(row.get() + first),
                Line::Column(column) => NumberedLine::Column(column.get() + first),
            }),
            rests_on: rests_on.iter().map(pair).collect(),
            sentence: self.sentence(step),
            then: then.iter().map(|step| self.tell(step)).collect(),
        }
    }

    fn sentence(&self, step: &Deduction) -> String {
        let line = step.line().map(|line| self.line(line)).unwrap_or_default();
        let mut sentence = match step {
            Deduction::Forced { queen, .. } => {
                format!("{line} has one open square, so a queen goes on {}.", self.square(*queen))
            }
            Deduction::CrossOut { open, crossed, .. } => format!(
                "{line} needs a queen on {}. Cross out {}, which {} {}.",
                self.squares(open, "or"),
                self.squares(crossed, "and"),
                if crossed.len() == 1 { "attacks" } else { "each attack" },
                if open.len() == 2 { "both" } else { "all three" },
            ),
            Deduction::LookAhead { supposed, .. } => {
                let supposed = self.square(*supposed);
                format!(
                    "Cross out {supposed}: a queen there would in the end leave {line} with no open square."
                )
            }
            Deduction::DeadEnd { .. } => format!("{line} has no open square left."),
            Deduction::Search { queen: Some(queen) } => {
                format!("No rule applies. A search finds a solution with a queen on {}.", self.square(*queen))
            }
            Deduction::Search { queen: None } => "No rule applies. A search finds no solution.".to_owned(),
        };
        sentence[..1].make_ascii_uppercase();
        sentence
    }

    fn square(&self, square: Square) -> String {
        let algebraic = algebraic_name(square, self.n).filter(|_| self.algebraic);
        algebraic.unwrap_or_else(|| pair_name(square, self.one_based))
    }

    fn squares(&self, squares: &[Square], conjunction: &str) -> String {
        let mut names: Vec<String> = squares.iter().map(|&square| self.square(square)).collect();
        let last = names.pop().unwrap_or_default();
        if names.is_empty() { last } else { format!("{} {conjunction} {last}", names.join(", ")) }
    }

    fn line(&self, line: Line) -> String {
        let first = u32::from(self.one_based);
        match line {
            Line::Row(row) if self.algebraic => format!("row {}", self.n.get() - row.get()),
            Line::Column(column) if self.algebraic => {
                format!(
                    "column {}",
                    self.square(Square::at(0, column.get())).trim_end_matches(char::is_numeric)
                )
            }
            Line::Row(row) => format!("row {}", row.get() + first),
            Line::Column(column) => format!("column {}", column.get() + first),
        }
    }
}

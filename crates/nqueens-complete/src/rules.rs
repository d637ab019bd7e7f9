//! The rules of each [`Difficulty`], one use at a time and with its grounds. `difficulty` applies them in bulk.

use nqueens_board::{Column, Puzzle, Row, Square};

use crate::difficulty::Difficulty;

/// Of the suppositions that fail, the shortest of this many is told.
const COMPARED: usize = 32;

/// A row or a column. Each needs exactly one queen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// A row.
    Row(Row),
    /// A column.
    Column(Column),
}

impl Line {
    /// Whether the square is on it.
    pub fn contains(self, square: Square) -> bool {
        self == Self::Row(square.row) || self == Self::Column(square.column)
    }
}

/// One step of reasoning about a puzzle. A square is *open* while it could still take a queen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Deduction {
    /// The `line` has one open square, which gets a `queen`.
    Forced { line: Line, queen: Square },
    /// Each of the `crossed` squares attacks all the `open` squares of the `line`, and so takes no queen.
    CrossOut { line: Line, open: Vec<Square>, crossed: Vec<Square> },
    /// A queen on the `supposed` square would lead, by the steps of `then`, to a dead end. So it takes none.
    LookAhead { supposed: Square, then: Vec<Deduction> },
    /// The `line` has no open square, so there is no solution.
    DeadEnd { line: Line },
    /// No rule applies. A search found a solution with this `queen`, or showed that there is none.
    Search { queen: Option<Square> },
}

impl Deduction {
    /// The easiest level that has its rule. A search is no rule.
    pub fn level(&self) -> Option<Difficulty> {
        match self {
            Self::Forced { .. } | Self::DeadEnd { .. } => Some(Difficulty::Easy),
            Self::CrossOut { .. } => Some(Difficulty::Medium),
            Self::LookAhead { .. } => Some(Difficulty::Hard),
            Self::Search { .. } => None,
        }
    }

    /// The line that it is about. That of a look ahead is the one that runs out.
    pub fn line(&self) -> Option<Line> {
        match self {
            Self::Forced { line, .. } | Self::CrossOut { line, .. } | Self::DeadEnd { line } => Some(*line),
            Self::LookAhead { then, .. } => then.last()?.line(),
            Self::Search { .. } => None,
        }
    }

    /// The queen that it places.
    pub fn queen(&self) -> Option<Square> {
        match *self {
            Self::Forced { queen, .. } => Some(queen),
            Self::Search { queen } => queen,
            _ => None,
        }
    }

    /// The squares that it crosses out, apart from those that its queen attacks.
    pub fn crossed(&self) -> &[Square] {
        match self {
            Self::CrossOut { crossed, .. } => crossed,
            Self::LookAhead { supposed, .. } => std::slice::from_ref(supposed),
            _ => &[],
        }
    }

    /// Whether it shows that there is no solution.
    pub fn refutes(&self) -> bool {
        matches!(self, Self::DeadEnd { .. } | Self::Search { queen: None })
    }
}

/// What a person has on paper.
#[derive(Clone, Debug)]
pub(crate) struct Worksheet {
    n: usize,
    pub(crate) open: Vec<Square>,
    /// Those that have no queen yet: the rows from the top, and then the columns from the left.
    pub(crate) lines: Vec<Line>,
}

impl Worksheet {
    /// The givens must not contradict each other.
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let lines = size.rows().map(Line::Row).chain(size.columns().map(Line::Column));
        let lines = lines.filter(|line| !puzzle.placed().iter().any(|&queen| line.contains(queen)));
        Self { n: size.as_usize(), open: puzzle.open_squares().collect(), lines: lines.collect() }
    }

    pub(crate) fn apply(&mut self, step: &Deduction) {
        step.queen().into_iter().for_each(|queen| self.place(queen));
        self.open.retain(|square| !step.crossed().contains(square));
    }

    fn place(&mut self, queen: Square) {
        self.open.retain(|&square| square != queen && !square.attacks(queen));
        self.lines.retain(|line| !line.contains(queen));
    }

    fn after(&self, queen: Square) -> Self {
        let mut sheet = self.clone();
        sheet.place(queen);
        sheet
    }

    /// The lines that have no queen, each after its number of open squares, the shortest first.
    pub(crate) fn by_length(&self) -> Vec<(usize, Line)> {
        let (mut rows, mut columns) = (vec![0; self.n], vec![0; self.n]);
        for square in &self.open {
            rows[square.row.as_usize()] += 1;
            columns[square.column.as_usize()] += 1;
        }
        let measure = |&line: &Line| match line {
            Line::Row(row) => (rows[row.as_usize()], line),
            Line::Column(column) => (columns[column.as_usize()], line),
        };
        let mut lines: Vec<(usize, Line)> = self.lines.iter().map(measure).collect();
        lines.sort_by_key(|&(length, _)| length);
        lines
    }

    /// The easiest step that supposes nothing.
    pub(crate) fn plain_step(&self) -> Option<Deduction> {
        // From outside, a queen attacks at most three squares of a line.
        let short = self.by_length().into_iter().take_while(|&(length, _)| length <= 3);
        short.map(|(_, line)| line).find_map(|line| self.step_on(line))
    }

    fn step_on(&self, line: Line) -> Option<Deduction> {
        let open: Vec<Square> = self.open.iter().copied().filter(|&square| line.contains(square)).collect();
        match open[..] {
            _ if !self.lines.contains(&line) => None,
            [] => Some(Deduction::DeadEnd { line }),
            [queen] => Some(Deduction::Forced { line, queen }),
            _ => {
                let attacks_all = |square: &Square| open.iter().all(|other| square.attacks(*other));
                let outside = self.open.iter().copied().filter(|&square| !line.contains(square));
                let crossed: Vec<Square> = outside.filter(attacks_all).collect();
                (!crossed.is_empty()).then_some(Deduction::CrossOut { line, open, crossed })
            }
        }
    }

    /// A supposition that fails soon, without the steps that its dead end does not need.
    pub(crate) fn look_ahead(&self) -> Option<Deduction> {
        let failure = |&square: &Square| Some((square, self.after(square).dead_end(Self::plain_step)?));
        let failures = self.open.iter().filter_map(failure).take(COMPARED);
        let (supposed, mut then) = failures.min_by_key(|(_, then)| then.len())?;
        for left_out in (0..then.len()).rev() {
            let others = then.iter().enumerate().filter(|&(index, _)| index != left_out);
            let mut lines = others.filter_map(|(_, step)| step.line());
            let shorter = self.after(supposed).dead_end(|sheet| lines.find_map(|line| sheet.step_on(line)));
            then = shorter.unwrap_or(then);
        }
        Some(Deduction::LookAhead { supposed, then })
    }

    /// The steps that `next` gives, if they come to a dead end.
    fn dead_end(mut self, mut next: impl FnMut(&Self) -> Option<Deduction>) -> Option<Vec<Deduction>> {
        let mut steps: Vec<Deduction> = Vec::new();
        while !steps.last().is_some_and(Deduction::refutes) {
            let step = next(&self)?;
            self.apply(&step);
            steps.push(step);
        }
        Some(steps)
    }
}

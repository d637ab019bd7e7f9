//! Settings that go with a board, and the fields of a puzzle: a JSON object, or a run of `letting` lines.

use nqueens_board::{Puzzle, Size};

use super::draft::{Draft, at_line, squares_of};
use super::error::{Result, malformed};
use super::key::Constraint;
use super::{Entry, Found, Reader, Wanted};
use crate::{Format, csplib};

/// One list of a puzzle, as it was written.
pub(super) struct Field {
    pub(super) line: u64,
    pub(super) constraint: Constraint,
    pub(super) pairs: Vec<(u32, u32)>,
}

#[derive(Default)]
pub(super) struct Record {
    /// The size that the text states, and the line that states it.
    pub(super) size: Option<(u32, u64)>,
    pub(super) one_based: Option<bool>,
    pub(super) diagonal_count: Option<u32>,
    pub(super) fields: Vec<Field>,
    /// An object's board waits for the object's end, since its size or base may follow it.
    pub(super) board: Option<Draft>,
    /// Whether it stands under `solution`, and so is no part of the puzzle beside it.
    pub(super) board_is_solution: bool,
    /// How many objects were open around it.
    pub(super) board_depth: usize,
    /// How many objects are open.
    pub(super) objects: usize,
}

impl Record {
    pub(super) fn in_object(&self) -> bool {
        self.objects > 0
    }

    pub(super) fn clear(&mut self) {
        *self = Self { objects: self.objects, ..Self::default() };
    }

    /// Makes a puzzle of the fields, the first of which is on that line, and of the board beside them.
    pub(super) fn puzzle(
        &mut self,
        line: u64,
        board: Option<Draft>,
        options: &Reader,
    ) -> Result<Found<Entry>> {
        let Some((n, size_line)) = self.size.or(options.size.map(|size| (size.get(), line))) else {
            return malformed(line, "this puzzle does not give its size. Add n, as in: letting n = 8");
        };
        let mut puzzle = at_line(size_line, Puzzle::new(Size::new(n)))?;
        let base = |usual| u32::from(self.one_based.unwrap_or(usual));
        for Field { line, constraint, pairs } in self.fields.drain(..) {
            let next = match constraint {
                Constraint::Init | Constraint::Placed => {
                    puzzle.place(squares_of(pairs, n, base(false), line)?)
                }
                Constraint::Blocks => puzzle.block(squares_of(pairs, n, base(true), line)?),
                Constraint::Blocked => puzzle.block(squares_of(pairs, n, base(false), line)?),
                Constraint::Diags => {
                    if let Some(count) = self.diagonal_count.filter(|&count| count as usize != pairs.len()) {
                        return malformed(
                            line,
                            format!("numdiags is {count}, and diags lists {}", pairs.len()),
                        );
                    }
                    let diagonal = |(k, kind)| match csplib::diagonal_of((k, kind), Size::new(n)) {
                        Some(diagonal) => Ok(diagonal),
                        None => malformed(
                            line,
                            format!(
                                "[{k}, {kind}] is no diagonal for n = {n}: expected 0 to 2n - 2, then 0 or 1"
                            ),
                        ),
                    };
                    puzzle.exclude(pairs.into_iter().map(diagonal).collect::<Result<Vec<_>>>()?)
                }
            };
            puzzle = at_line(line, next)?;
        }
        let (one_based, mut assumptions) = (self.one_based == Some(true), Vec::new());
        if let Some(draft) = board.filter(|_| !self.board_is_solution) {
            // All the lists of one object count alike.
            (self.one_based, self.size) = (Some(one_based), Some((n, size_line)));
            let found = draft.finish(self, options, Wanted::Puzzles)?;
            if let Entry::Puzzle(more) = found.item {
                puzzle = at_line(found.line, puzzle.place(more.placed().iter().copied()))?;
                puzzle = at_line(found.line, puzzle.block(more.blocked().iter().copied()))?;
            }
            assumptions = found.assumptions;
        }
        let format = if self.in_object() { Format::Json } else { Format::Param };
        let line = line.min(size_line);
        Ok(Found { item: Entry::Puzzle(puzzle), line, format, one_based, assumptions })
    }
}

//! How the rows of one grid are drawn, judged from the first few.

use super::marks::{BLANK, Mark};
use super::row::{Row, STRAY};

pub(super) struct Layout {
    pub(super) separator: Option<char>,
    /// Whether there are labels on the left, and on the right.
    pub(super) labels: [bool; 2],
    /// The mark of its empty squares, unless they are blank.
    pub(super) empty: Option<char>,
    pub(super) width: usize,
}

impl Layout {
    pub(super) fn of(rows: &[Row]) -> Option<Self> {
        // Labels count up or down, and one of them at least is no mark.
        let labels = [0, 1].map(|end| {
            let step = |pair: &[Row]| Some(i64::from(pair[1].ends[end]?) - i64::from(pair[0].ends[end]?));
            let steps_by = |by| rows.windows(2).all(|pair| step(pair) == Some(by));
            let is_no_mark = |row: &Row| [row.marks.first(), row.marks.last()][end] == Some(&STRAY);
            rows.len() > 1 && (steps_by(1) || steps_by(-1)) && rows.iter().any(is_no_mark)
        });
        let mut layout = Self { separator: rows.first()?.separator, labels, empty: None, width: 0 };
        let is_empty = |&mark: &char| mark != BLANK && Mark::of(mark) == Some(Mark::Empty);
        layout.empty = rows.iter().flat_map(|row| layout.squares(row)).copied().find(is_empty);
        layout.width = layout.squares(&rows[0]).len();
        (layout.width > 0).then_some(layout)
    }

    /// The row's marks, without its labels, or the blank cells around a grid that has marks for its empty squares.
    pub(super) fn squares<'a>(&self, row: &'a Row) -> &'a [char] {
        let is_margin = |mark: &&char| **mark == BLANK && self.empty.is_some();
        let all = &row.marks[row.marks.iter().take_while(is_margin).count()..];
        let all = &all[..all.len() - all.iter().rev().take_while(is_margin).count()];
        all.get(self.labels[0].into()..all.len().saturating_sub(self.labels[1].into())).unwrap_or_default()
    }

    /// Whether the row is a ruled line: one mark over and over, and not drawn as the grid's rows are.
    pub(super) fn is_rule(&self, row: &Row) -> bool {
        let Some(mark) = row.plain() else { return false };
        let is_empty = self.empty.map_or(mark == BLANK || self.separator != Some('|'), |empty| empty == mark);
        let is_alike = row.separator == self.separator
            && !self.labels[0]
            && (is_empty || Mark::of(mark) != Some(Mark::Empty));
        !is_alike || row.may_be_rule() && row.marks.len() != self.width
    }
}

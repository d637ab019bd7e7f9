//! Boards and puzzles to text.

mod attack_plot;
mod boards;
mod error;
mod models;
mod page;
mod scene;
mod sheet;
mod sink;
mod svg;
mod tree;

use std::io::Write;

use nqueens_board::{Board, Position, Puzzle};

use crate::format::MAX_DRAWN;
use crate::{Field, Format, Record};
pub use attack_plot::AttackPlot;
pub use error::WriteError;
use scene::{Queens, Scene};
pub use sheet::Sheet;
use sink::with_sink;
pub use tree::SearchTree;

/// Writes boards and puzzles in one format. Each ends with a newline.
///
/// Text goes out in chunks as it is made, so a board of any size needs no more memory. When writing many small
/// boards, pass a [`BufWriter`](std::io::BufWriter), and put [`Format::separator`] between them.
///
/// ```
/// use nqueens_formats::{Board, Format, Writer};
///
/// let mut text = Vec::new();
/// let writer = Writer::new(Format::List).one_based(true);
/// writer.write_board(&mut text, &Board::from_columns(vec![1, 3, 0, 2])?)?;
/// assert_eq!(text, b"[2, 4, 1, 3]\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Writer {
    format: Format,
    /// The number of the first row and column.
    base: u32,
    /// The fields of a record in JSON, each after a comma.
    fields: String,
}

impl Writer {
    /// A writer that counts rows and columns from 0.
    pub fn new(format: Format) -> Self {
        Self { format, base: 0, fields: String::new() }
    }

    /// Counts from 1 in `list`, `pairs`, `json` and the labels of `svg`. The other formats have their own rules.
    #[must_use]
    pub fn one_based(mut self, one_based: bool) -> Self {
        self.base = one_based.into();
        self
    }

    /// Carries a record's id over to `json`, with the `solution`, `seed`, `clues` and `difficulty` of a puzzle that
    /// was generated. Set the base first.
    #[must_use]
    pub fn about(mut self, record: &Record, id: Option<&Field>) -> Self {
        let solution =
            record.get("solution").and_then(|field| serde_json::from_str::<Vec<u32>>(&field.text()).ok());
        // A whole solution counts from its least column.
        let solution =
            solution.filter(|_| record.get("placed").or(record.get("blocked")).is_some()).map(|columns| {
                let least = columns.iter().min().map_or(0, |&least| least.min(1));
                format!(
                    "{:?}",
                    columns
                        .iter()
                        .map(|column| (column - least).saturating_add(self.base))
                        .collect::<Vec<_>>()
                )
            });
        let json = |field: Option<&Field>| serde_json::to_string(field?).ok();
        let [seed, clues, difficulty] =
            ["seed", "clues", "difficulty"].map(|name| json(record.get(name).as_ref()));
        let clues = clues.filter(|count| count.parse::<u64>().is_ok());
        let fields = [
            ("solution", solution),
            ("seed", seed),
            ("id", json(id)),
            ("clues", clues),
            ("difficulty", difficulty),
        ];
        self.fields = fields
            .iter()
            .filter_map(|(name, value)| Some(format!(", \"{name}\": {}", value.as_ref()?)))
            .collect();
        self
    }

    /// The format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Writes a board. In `svg`, queens that attack each other are joined by lines.
    pub fn write_board(&self, mut out: impl Write, board: &Board) -> Result<(), WriteError> {
        self.write(&mut out, Scene::new(Queens::Board(board), None))
    }

    /// Writes any queens. `list` refuses all but one queen a row. `pairs` and `algebraic` then start with
    /// `n = 8:`, since the queens no longer show the size.
    pub fn write_position(&self, mut out: impl Write, position: &Position) -> Result<(), WriteError> {
        self.write(&mut out, Scene::new(Queens::of(position), None))
    }

    /// Writes a board on its puzzle: `grid` shows the blocks, and `svg` the blocks and the givens.
    /// The other formats write the board alone, as do all if the two sizes differ.
    pub fn write_board_on(
        &self,
        mut out: impl Write,
        board: &Board,
        puzzle: &Puzzle,
    ) -> Result<(), WriteError> {
        self.write(&mut out, Scene::new(Queens::Board(board), Some(puzzle)))
    }

    /// The same as [`Self::write_board_on`], for any queens.
    pub fn write_position_on(
        &self,
        mut out: impl Write,
        position: &Position,
        puzzle: &Puzzle,
    ) -> Result<(), WriteError> {
        self.write(&mut out, Scene::new(Queens::of(position), Some(puzzle)))
    }

    /// Writes a puzzle. A format that shows only queens refuses one with blocks or diagonals.
    /// `grid` writes an excluded diagonal as its squares, which leaves the solutions the same.
    pub fn write_puzzle(&self, mut out: impl Write, puzzle: &Puzzle) -> Result<(), WriteError> {
        let size = puzzle.size();
        self.format.check_size(size)?;
        let scene = Scene::new(Queens::Squares(size, puzzle.placed()), Some(puzzle));
        let only_givens = puzzle.blocked().is_empty() && puzzle.excluded().is_empty();
        let out: &mut dyn Write = &mut out;
        Ok(match self.format {
            Format::Param if size > MAX_DRAWN && models::is_mixed(puzzle) => {
                return Err(self.unfit("a puzzle of mixed kinds past n = 10000", Format::Json));
            }
            Format::Param => with_sink(out, size, |sink| models::param(sink, puzzle, &scene)),
            Format::Dzn => with_sink(out, size, |sink| models::dzn(sink, puzzle)),
            Format::Dimacs => with_sink(out, size, |sink| models::dimacs(sink, puzzle, &scene)),
            Format::Json => with_sink(out, size, |sink| boards::json_puzzle(sink, puzzle, self)),
            Format::Grid if puzzle.placed().iter().any(|&given| scene.is_closed(given)) => {
                return Err(self.unfit("a given queen on a blocked square", Format::Json));
            }
            Format::Grid | Format::Svg => return self.write(out, scene),
            Format::List => return Err(self.unfit("a puzzle", Format::Grid)),
            _ if only_givens => return self.write(out, scene),
            _ => return Err(self.unfit("blocked squares or excluded diagonals", Format::Grid)),
        }?)
    }

    fn write(&self, out: &mut dyn Write, scene: Scene<'_>) -> Result<(), WriteError> {
        let size = scene.size();
        self.format.check_size(size)?;
        Ok(match (self.format, scene.board()) {
            (Format::List, Some(board)) => with_sink(out, size, |sink| boards::list(sink, board, self.base)),
            (Format::List, None) => {
                return Err(self.unfit("a board without exactly one queen in each row", Format::Pairs));
            }
            (Format::Grid, _) => with_sink(out, size, |sink| boards::grid(sink, &scene, *b"_Q#")),
            (Format::Matrix, _) => with_sink(out, size, |sink| boards::grid(sink, &scene, *b"010")),
            (Format::Pairs, _) => with_sink(out, size, |sink| boards::pairs(sink, &scene, self.base)),
            (Format::Algebraic, _) => with_sink(out, size, |sink| boards::algebraic(sink, &scene)),
            // It would be `1`, which is also a list and a matrix, both with a queen.
            (Format::Fen, None) if size.get() == 1 && scene.queens().next().is_none() => {
                return Err(self.unfit("a lone empty square", Format::Grid));
            }
            (Format::Fen, _) => with_sink(out, size, |sink| boards::fen(sink, &scene)),
            (Format::Json, _) => with_sink(out, size, |sink| boards::json(sink, &scene, self)),
            (Format::Svg, _) => with_sink(out, size, |sink| svg::picture(sink, &scene, self.base)),
            (Format::Param | Format::Dzn | Format::Dimacs, _) => {
                return Err(self.unfit("a board, only a puzzle", Format::List));
            }
        }?)
    }

    fn unfit(&self, what: &'static str, instead: Format) -> WriteError {
        WriteError::Unfit { format: self.format, what, instead }
    }
}

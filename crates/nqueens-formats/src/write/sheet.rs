//! Several pictures of boards on one page.

use std::io::{self, Write};

use nqueens_board::{Board, Puzzle, Size};

use super::error::WriteError;
use super::page::{self, CROWN, INK, escaped};
use super::scene::{Queens, Scene};
use super::sink::with_sink;
use super::svg;
use crate::Format;

/// A board's picture is drawn this much smaller than when it stands alone.
const SCALE: f64 = 0.62;
const GAP: f64 = 18.0;
const CAPTION: f64 = 24.0;
const HEADING: f64 = 40.0;

/// Boards and puzzles side by side in one SVG picture, each with a caption, and under headings if wanted.
///
/// ```
/// use nqueens_formats::{Board, Puzzle, Sheet, Size};
///
/// let puzzle = Puzzle::new(Size::new(4))?.place_pairs([(0, 1)])?;
/// let mut sheet = Sheet::new();
/// sheet.add_puzzle(&puzzle, "Puzzle 1")?;
/// sheet.add_heading("Answers");
/// sheet.add_board(&Board::from_columns(vec![1, 3, 0, 2])?, Some(&puzzle), "Answer 1")?;
/// let mut picture = Vec::new();
/// sheet.write(&mut picture)?;
/// assert!(picture.starts_with(b"<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    one_based: bool,
    sections: Vec<Section>,
}

#[derive(Clone, Debug, Default)]
struct Section {
    heading: Option<String>,
    tiles: Vec<Tile>,
}

#[derive(Clone, Debug)]
struct Tile {
    caption: String,
    side: u32,
    shapes: Vec<u8>,
}

impl Sheet {
    /// The most pictures on a sheet.
    pub const MAX_PICTURES: usize = 1000;
    /// The largest board on a sheet.
    pub const MAX_SIZE: Size = Size::new(1000);

    /// An empty sheet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts from 1 on the axes of boards that are too large for ranks and files.
    #[must_use]
    pub fn one_based(self, one_based: bool) -> Self {
        Self { one_based, ..self }
    }

    /// Refuses what would not fit, so that a caller can ask before it searches.
    pub fn check(size: Size, pictures: u64) -> Result<(), WriteError> {
        if size > Self::MAX_SIZE {
            return Err(WriteError::TooLarge { format: Format::Svg, size, limit: Self::MAX_SIZE });
        }
        let limit = Self::MAX_PICTURES;
        if pictures > limit as u64 { Err(WriteError::TooManyPictures { limit }) } else { Ok(()) }
    }

    /// Starts a new row of pictures, under these words.
    pub fn add_heading(&mut self, heading: &str) {
        self.sections.push(Section { heading: Some(escaped(heading)), tiles: Vec::new() });
    }

    /// Adds a board, on its puzzle if it has one.
    pub fn add_board(
        &mut self,
        board: &Board,
        puzzle: Option<&Puzzle>,
        caption: &str,
    ) -> Result<(), WriteError> {
        self.add(&Scene::new(Queens::Board(board), puzzle), caption)
    }

    /// Adds a puzzle, without its answer.
    pub fn add_puzzle(&mut self, puzzle: &Puzzle, caption: &str) -> Result<(), WriteError> {
        self.add(&Scene::new(Queens::Squares(puzzle.size(), puzzle.placed()), Some(puzzle)), caption)
    }

    fn add(&mut self, scene: &Scene<'_>, caption: &str) -> Result<(), WriteError> {
        Self::check(scene.size(), self.tiles().count() as u64 + 1)?;
        let mut shapes = Vec::new();
        with_sink(&mut shapes, scene.size(), |sink| svg::shapes(sink, scene, self.one_based.into()))?;
        let mut section = self.sections.pop().unwrap_or_default();
        section.tiles.push(Tile { caption: escaped(caption), side: svg::side(scene.size()), shapes });
        self.sections.push(section);
        Ok(())
    }

    fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.sections.iter().flat_map(|section| &section.tiles)
    }

    /// Writes the picture. Its longest section is laid out about as wide as it is high.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let columns = columns(self.sections.iter().map(|section| section.tiles.len()).max().unwrap_or(0));
        let side = (SCALE * f64::from(self.tiles().map(|tile| tile.side).max().unwrap_or(0))).round();
        let (across, down) = (side + GAP, side + CAPTION + GAP);
        let above = |section: &Section| if section.heading.is_some() { HEADING } else { 0.0 };
        let tall = |section: &Section| above(section) + section.tiles.len().div_ceil(columns) as f64 * down;
        let (width, height) =
            (GAP + columns as f64 * across, GAP + self.sections.iter().map(tall).sum::<f64>());
        let title = format!("{} boards", self.tiles().count());
        write!(out, "{}", page::open(width, height, &title))?;
        writeln!(out, "<defs>{CROWN}</defs>")?;
        let mut top = GAP;
        for section in &self.sections {
            if let Some(heading) = &section.heading {
                let style = format_args!(r#"font-size="22" font-weight="bold" fill="{INK}""#);
                writeln!(out, r#"<text x="{GAP}" y="{}" {style}>{heading}</text>"#, top + 24.0)?;
            }
            for (index, Tile { caption, side: own, shapes }) in section.tiles.iter().enumerate() {
                let x = GAP + (index % columns) as f64 * across;
                let y = top + above(section) + (index / columns) as f64 * down;
                writeln!(out, r#"<g transform="translate({x} {y}) scale({:.5})">"#, side / f64::from(*own))?;
                out.write_all(shapes)?;
                let style = format_args!(r#"font-size="15" text-anchor="middle" fill="{INK}""#);
                writeln!(
                    out,
                    r#"</g><text x="{}" y="{}" {style}>{caption}</text>"#,
                    x + side / 2.0,
                    y + side + 19.0
                )?;
            }
            top += tall(section);
        }
        writeln!(out, "</svg>")
    }
}

/// Of the two widths nearest to a square, the one that leaves fewer gaps in the last row.
fn columns(tiles: usize) -> usize {
    let narrow = tiles.isqrt().max(1);
    [narrow + 1, narrow].into_iter().min_by_key(|&columns| tiles.next_multiple_of(columns)).unwrap_or(narrow)
}

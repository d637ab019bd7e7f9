//! The picture of a board. It holds only shapes and numbers of our own, and paints its own background.

use std::io::{self, Write};

use nqueens_board::{Diagonal, Size, Square};

use super::page::{ATTACK, BLOCK, CROWN, DARK, FAINT, FRAME, GIVEN, INK, LIGHT, NAMESPACES, PAPER};
use super::scene::Scene;
use super::sink::Sink;
use crate::names::column_letters;

/// The largest board drawn with squares and crowns. Past it a crown would be under 16 pixels wide.
const MAX_CHESSBOARD: u32 = 64;

/// The largest board whose crowns are wide enough for a light outline.
const MAX_OUTLINED: u32 = 26;

/// Everything is drawn in units of one square, with the origin at the board's top left corner.
struct Picture<'a> {
    scene: &'a Scene<'a>,
    n: u32,
    /// The length of one pixel.
    pixel: f64,
}

/// The pixels across a board, and those of the frame around it.
fn measures(size: Size) -> (u32, u32) {
    let n = size.get();
    if n <= MAX_CHESSBOARD { (n * (1024 / n.max(1)).min(56), 30) } else { (800, 48) }
}

/// The pixels across a board with its frame.
pub(super) fn side(size: Size) -> u32 {
    let (pixels, margin) = measures(size);
    pixels + 2 * margin
}

pub(super) fn picture(sink: &mut Sink<'_>, scene: &Scene<'_>, base: u32) -> io::Result<()> {
    let (picture, side) = (Picture::new(scene), side(scene.size()));
    writeln!(
        sink,
        r#"<svg {NAMESPACES} width="{side}" height="{side}" viewBox="0 0 {side} {side}" role="img">
<title>{} queens on a {n} x {n} board{}</title>"#,
        scene.queens().count(),
        if picture.attacks().is_empty() { "" } else { ", with their lines of attack" },
        n = picture.n,
    )?;
    picture.draw(sink, base, true)?;
    sink.text("</svg>\n")
}

/// The board as part of a larger picture, which defines the [`CROWN`].
pub(super) fn shapes(sink: &mut Sink<'_>, scene: &Scene<'_>, base: u32) -> io::Result<()> {
    Picture::new(scene).draw(sink, base, false)
}

impl<'a> Picture<'a> {
    fn new(scene: &'a Scene<'a>) -> Self {
        let (n, (pixels, _)) = (scene.size().get(), measures(scene.size()));
        Self { scene, n, pixel: if n == 0 { 1.0 } else { f64::from(n) / f64::from(pixels) } }
    }

    fn draw(&self, sink: &mut Sink<'_>, base: u32, with_crown: bool) -> io::Result<()> {
        let (size, attacks, chessboard) = (self.scene.size(), self.attacks(), self.n <= MAX_CHESSBOARD);
        let (inner, (_, margin)) = (side(size) - 1, measures(size));
        writeln!(
            sink,
            r#"<rect x=".5" y=".5" width="{inner}" height="{inner}" rx="8" fill="{FRAME}" stroke="{DARK}"/>
<g transform="translate({margin} {margin})">"#
        )?;
        if chessboard { self.ranks_and_files(sink) } else { self.axes(sink, base) }?;
        writeln!(sink, r#"<g transform="scale({})">"#, 1.0 / self.pixel)?;
        if chessboard { self.squares(sink) } else { self.paper(sink) }?;
        self.blocks(sink, chessboard)?;
        self.lines_of_attack(sink, &attacks)?;
        if chessboard && with_crown {
            writeln!(sink, "<defs>{CROWN}</defs>")?;
        }
        self.queens(sink, &attacks, chessboard)?;
        sink.text("</g>\n</g>\n")
    }

    /// Each queen with the next one on her row, her column and her diagonals: at most 4 pairs a queen.
    fn attacks(&self) -> Vec<(Square, Square)> {
        let n = self.n as usize;
        let mut last: Vec<Option<Square>> = vec![None; 6 * n];
        let mut attacks = Vec::new();
        for queen in self.scene.queens() {
            let (r, c) = (queen.row.as_usize(), queen.column.as_usize());
            for line in [r, n + c, 2 * n + r + c, 5 * n + r - c] {
                attacks.extend(last[line].replace(queen).map(|earlier| (earlier, queen)));
            }
        }
        attacks
    }

    fn squares(&self, sink: &mut Sink<'_>) -> io::Result<()> {
        let (n, dark) = (self.n, if self.n <= MAX_OUTLINED { DARK } else { FAINT });
        write!(sink, r#"<rect width="{n}" height="{n}" fill="{LIGHT}"/><path fill="{dark}" d=""#)?;
        for row in 0..n {
            // The bottom left square is dark, as in chess.
            for column in (0..n).filter(|column| (n - row + column) % 2 == 1) {
                write!(sink, "M{column} {row}h1v1h-1z")?;
            }
        }
        sink.text("\"/>\n")
    }

    fn ranks_and_files(&self, sink: &mut Sink<'_>) -> io::Result<()> {
        let (square, end) = (1.0 / self.pixel, f64::from(self.n) / self.pixel);
        let font = (square * 0.6).min(15.0);
        writeln!(
            sink,
            r#"<g fill="{LIGHT}" font-family="sans-serif" font-size="{font:.1}" text-anchor="middle">"#
        )?;
        for index in 0..self.n {
            let middle = (f64::from(index) + 0.5) * square;
            let (file, rank) = (column_letters(index), self.n - index);
            write!(sink, r#"<text x="{middle:.1}" y="{:.1}">{file}</text>"#, end + 15.0 + font / 3.0)?;
            writeln!(sink, r#"<text x="-15" y="{:.1}">{rank}</text>"#, middle + font / 3.0)?;
        }
        sink.text("</g>\n")
    }

    /// Round numbers along an axis, at most ten steps apart from end to end.
    fn ticks(&self) -> impl Iterator<Item = u32> + use<> {
        let steps = [10, 20, 50, 100, 200, 500].into_iter();
        (0..self.n).step_by(steps.into_iter().find(|step| 10 * step >= self.n).unwrap_or(1000) as usize)
    }

    fn paper(&self, sink: &mut Sink<'_>) -> io::Result<()> {
        let (n, pixel) = (self.n, self.pixel);
        writeln!(sink, r#"<rect width="{n}" height="{n}" fill="{PAPER}"/>"#)?;
        write!(sink, r#"<path stroke="{LIGHT}" stroke-width="{pixel}" d=""#)?;
        self.ticks().skip(1).try_for_each(|at| write!(sink, "M{at}.5 0v{n}M0 {at}.5h{n}"))?;
        sink.text("\"/>\n")
    }

    fn axes(&self, sink: &mut Sink<'_>, base: u32) -> io::Result<()> {
        writeln!(sink, r#"<g fill="{LIGHT}" font-family="sans-serif" font-size="13" text-anchor="middle">"#)?;
        for index in self.ticks() {
            let (at, label) = ((f64::from(index) + 0.5) / self.pixel, index + base);
            write!(sink, r#"<text x="{at:.1}" y="-9">{label}</text>"#)?;
            writeln!(sink, r#"<text x="-7" y="{:.1}" text-anchor="end">{label}</text>"#, at + 4.0)?;
        }
        writeln!(sink, r#"<text x="400" y="-29">column</text>"#)?;
        writeln!(
            sink,
            r#"<text x="400" y="829">{0} rows and {0} columns, with a dot for each queen</text></g>"#,
            self.n
        )
    }

    fn blocks(&self, sink: &mut Sink<'_>, chessboard: bool) -> io::Result<()> {
        let Some(puzzle) = self.scene.puzzle else { return Ok(()) };
        if chessboard {
            let size = self.scene.size();
            let squares =
                size.rows().flat_map(|row| size.columns().map(move |column| Square::new(row, column)));
            let closed: Vec<Square> = squares.filter(|&square| self.scene.is_closed(square)).collect();
            write!(sink, r#"<path fill="{BLOCK}" d=""#)?;
            closed.iter().try_for_each(|at| write!(sink, "M{}.04 {}.04h.92v.92h-.92z", at.column, at.row))?;
            write!(
                sink,
                "\"/>\n<path stroke=\"#aab1b9\" stroke-width=\".06\" stroke-linecap=\"round\" d=\""
            )?;
            closed
                .iter()
                .try_for_each(|at| write!(sink, "M{}.35 {}.35l.3 .3m0-.3l-.3 .3", at.column, at.row))?;
            return sink.text("\"/>\n");
        }
        // A diagonal is one stroke, so the picture's size follows the constraints and not n².
        let (last, width) = (i64::from(self.n) - 1, self.pixel.max(0.8));
        write!(
            sink,
            r#"<path stroke="{BLOCK}" opacity=".4" stroke-width="{width}" stroke-linecap="square" d=""#
        )?;
        puzzle.blocked().iter().try_for_each(|at| write!(sink, "M{}.5 {}.5h.001", at.column, at.row))?;
        for diagonal in &self.scene.excluded {
            let (rows, column): ([i64; 2], &dyn Fn(i64) -> i64) = match *diagonal {
                Diagonal::Rising(sum) => ([sum - last, sum], &move |row| sum - row),
                Diagonal::Falling(difference) => {
                    ([difference, last + difference], &move |row| row - difference)
                }
            };
            let [top, bottom] = rows.map(|row| row.clamp(0, last));
            write!(sink, "M{}.5 {top}.5L{}.501 {bottom}.5", column(top), column(bottom))?;
        }
        sink.text("\"/>\n")
    }

    fn lines_of_attack(&self, sink: &mut Sink<'_>, attacks: &[(Square, Square)]) -> io::Result<()> {
        if attacks.is_empty() {
            return Ok(());
        }
        let width = (1.5 * self.pixel).max(0.09);
        write!(
            sink,
            r#"<path stroke="{ATTACK}" stroke-width="{width}" stroke-linecap="round" opacity=".8" d=""#
        )?;
        for (from, to) in attacks {
            write!(sink, "M{}.5 {}.5L{}.5 {}.5", from.column, from.row, to.column, to.row)?;
        }
        sink.text("\"/>\n")
    }

    /// A queen is red when attacked or on a closed square, else blue when given. A given is also ringed, for
    /// print without colour, and the ring stays where a board leaves her out.
    fn queens(&self, sink: &mut Sink<'_>, attacks: &[(Square, Square)], chessboard: bool) -> io::Result<()> {
        let mut attacked: Vec<Square> = attacks.iter().flat_map(|&(from, to)| [from, to]).collect();
        attacked.sort_unstable();
        let givens = self.scene.puzzle.map_or(&[][..], |puzzle| puzzle.placed());
        if chessboard {
            for Square { row, column } in givens {
                let ring = format_args!(r##"r=".46" fill="#d5e5f7" stroke="{GIVEN}" stroke-width=".04""##);
                writeln!(sink, r#"<circle cx="{column}.5" cy="{row}.5" {ring}/>"#)?;
            }
        }
        let radius = (self.pixel * (60.0 / f64::from(self.n).sqrt()).clamp(1.2, 5.0)).max(0.45);
        for queen in self.scene.queens() {
            let wrong = attacked.binary_search(&queen).is_ok() || self.scene.is_closed(queen);
            let given = givens.binary_search(&queen).is_ok();
            let fill = if wrong {
                ATTACK
            } else if given {
                GIVEN
            } else {
                INK
            };
            let Square { row, column } = queen;
            if chessboard {
                let (outline, width) = if self.n <= MAX_OUTLINED { (PAPER, 2.5) } else { (fill, 7.0) };
                let paint = format_args!(r#"fill="{fill}" stroke="{outline}" stroke-width="{width}""#);
                writeln!(sink, r##"<use xlink:href="#queen" x="{column}" y="{row}" {paint}/>"##)?;
            } else {
                writeln!(sink, r#"<circle cx="{column}.5" cy="{row}.5" r="{radius:.2}" fill="{fill}"/>"#)?;
            }
        }
        Ok(())
    }
}

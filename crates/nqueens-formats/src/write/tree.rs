//! The picture of a search tree: a small board for each node.

use std::io::{self, Write};

use nqueens_board::{Puzzle, Size, Square, Step};

use super::error::WriteError;
use super::page::{self, ATTACK, BLOCK, DARK, FAINT, INK, PAPER};
use crate::Format;

const SOLVED: &str = "#1b873b";
const MARGIN: f64 = 20.0;
/// The room for the two lines of words above the tree.
const HEADING: f64 = 84.0;
/// Between two boards side by side, and between two levels.
const GAP: (f64, f64) = (14.0, 40.0);

/// The tree of a backtracking search, built from its steps and written as SVG.
///
/// ```
/// use nqueens_formats::{SearchTree, Size, Square, Step};
///
/// let mut tree = SearchTree::new(Size::new(1))?;
/// tree.add(Step::Place(Square::at(0, 0)))?;
/// let mut picture = Vec::new();
/// tree.write(&mut picture)?;
/// assert!(String::from_utf8(picture)?.contains("queens placed: 1, solutions: 1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SearchTree {
    size: Size,
    /// The squares that a puzzle blocks or excludes.
    forbidden: Vec<Square>,
    /// In the order of the search, from the board that it starts on.
    nodes: Vec<Node>,
    current: usize,
}

#[derive(Clone, Debug, Default)]
struct Node {
    parent: usize,
    queens: Vec<Square>,
    children: Vec<usize>,
}

impl SearchTree {
    /// The largest board.
    pub const MAX_SIZE: Size = Size::new(16);
    /// The most nodes. The whole tree of plain backtracking has 552 at n = 7.
    pub const MAX_NODES: usize = 600;

    /// A tree that has only the empty board.
    pub fn new(size: Size) -> Result<Self, WriteError> {
        if size > Self::MAX_SIZE {
            return Err(WriteError::TooLarge { format: Format::Svg, size, limit: Self::MAX_SIZE });
        }
        Ok(Self { size, forbidden: Vec::new(), nodes: vec![Node::default()], current: 0 })
    }

    /// A tree that has only the puzzle, with its givens in place.
    pub fn of_puzzle(puzzle: &Puzzle) -> Result<Self, WriteError> {
        let mut tree = Self::new(puzzle.size())?;
        tree.forbidden.extend(puzzle.size().squares().filter(|&square| puzzle.forbids(square)));
        tree.nodes[0].queens = puzzle.placed().to_vec();
        Ok(tree)
    }

    /// Goes down for a queen that is placed, and up for one that is removed. Other steps are no part of a tree.
    pub fn add(&mut self, step: Step) -> Result<(), WriteError> {
        let (parent, child) = (self.current, self.nodes.len());
        match step {
            Step::Place(_) if child == Self::MAX_NODES => {
                return Err(WriteError::TooManyPictures { limit: Self::MAX_NODES });
            }
            Step::Place(queen) => {
                let queens = [&self.nodes[parent].queens[..], &[queen]].concat();
                self.nodes.push(Node { parent, queens, children: Vec::new() });
                self.nodes[parent].children.push(child);
                self.current = child;
            }
            Step::Remove(_) => self.current = self.nodes[parent].parent,
            _ => {}
        }
        Ok(())
    }

    /// Writes the picture.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let (n, (slots, leaves)) = (self.size.get(), self.slots());
        let side = f64::from(n.max(1) * (56 / n.max(1)).max(7));
        let level = |node: &Node| (node.queens.len() - self.nodes[0].queens.len()) as f64;
        let depth = self.nodes.iter().map(level).fold(0.0, f64::max);
        let across = leaves * (side + GAP.0) - GAP.0;
        let width = (across + 2.0 * MARGIN).max(640.0);
        let corner = |node: usize| {
            let level = level(&self.nodes[node]);
            ((width - across) / 2.0 + slots[node] * (side + GAP.0), HEADING + level * (side + GAP.1))
        };
        let solutions = self.nodes.iter().filter(|node| self.is_solution(node)).count();
        let title = format!(
            "The search tree for n = {n} (queens placed: {}, solutions: {solutions})",
            self.nodes.len() - 1
        );
        write!(out, "{}", page::open(width, HEADING + depth * (side + GAP.1) + side + MARGIN, &title))?;
        let key =
            "Numbers give the order. Shaded squares are attacked. Red is a dead end, and green a solution.";
        write!(out, "{}", page::heading(MARGIN, &title, key))?;
        for (index, node) in self.nodes.iter().enumerate() {
            let ((x, y), (from_x, from_y)) = (corner(index), corner(node.parent));
            if index > 0 {
                let (from, to, bend) =
                    (from_x + side / 2.0, x + side / 2.0, from_y + side + GAP.1 / 2.0 - 4.0);
                writeln!(
                    out,
                    r#"<path d="M{from:.1} {}V{bend}H{to:.1}V{y}" fill="none" stroke="{BLOCK}"/>"#,
                    from_y + side
                )?;
                writeln!(
                    out,
                    r#"<text x="{:.1}" y="{}" font-size="11" fill="{INK}">{index}</text>"#,
                    to + 4.0,
                    y - 6.0
                )?;
            }
            writeln!(out, r#"<g transform="translate({x:.1} {y}) scale({})">"#, side / f64::from(n.max(1)))?;
            self.board(&mut out, node, f64::from(n) / side)?;
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }

    fn is_solution(&self, node: &Node) -> bool {
        // A puzzle may give n queens that are no solution.
        let is_safe = |queen: &Square| !node.queens.iter().any(|other| other.attacks(*queen));
        node.queens.len() == self.size.as_usize()
            && node.queens.iter().all(|queen| is_safe(queen) && !self.forbidden.contains(queen))
    }

    /// Each node's place from the left, and the number of leaves. A parent stands midway over her children.
    fn slots(&self) -> (Vec<f64>, f64) {
        let leaves = self.nodes.iter().filter(|node| node.children.is_empty()).count() as f64;
        let (mut slots, mut next) = (vec![0.0; self.nodes.len()], leaves);
        for (index, node) in self.nodes.iter().enumerate().rev() {
            slots[index] = match node.children.first().zip(node.children.last()) {
                Some((&first, &last)) => f64::midpoint(slots[first], slots[last]),
                None => {
                    next -= 1.0;
                    next
                }
            };
        }
        (slots, leaves)
    }

    /// In units of one square.
    fn board(&self, out: &mut impl Write, node: &Node, pixel: f64) -> io::Result<()> {
        let n = self.size.get();
        let (color, frame) = match (self.is_solution(node), node.children.is_empty()) {
            (true, _) => (SOLVED, 3.0 * pixel),
            (false, true) => (ATTACK, 2.0 * pixel),
            (false, false) => (INK, pixel),
        };
        write!(out, r#"<rect width="{n}" height="{n}" fill="{PAPER}"/><path fill="{FAINT}" d=""#)?;
        let squares = (0..n * n).map(|index| Square::at(index / n, index % n));
        for square in squares
            .filter(|&square| node.queens.iter().any(|&queen| queen == square || queen.attacks(square)))
        {
            write!(out, "M{} {}h1v1h-1z", square.column, square.row)?;
        }
        if !self.forbidden.is_empty() {
            write!(out, r#""/><path stroke="{INK}" stroke-width="{pixel:.3}" d=""#)?;
            for Square { row, column } in &self.forbidden {
                write!(out, "M{column}.2 {row}.2l.6 .6m0-.6l-.6 .6")?;
            }
        }
        write!(out, r#""/><path stroke="{DARK}" stroke-width="{:.3}" d=""#, pixel / 2.0)?;
        (1..n).try_for_each(|at| write!(out, "M{at} 0v{n}M0 {at}h{n}"))?;
        writeln!(
            out,
            r#""/><rect width="{n}" height="{n}" fill="none" stroke="{color}" stroke-width="{frame:.3}"/>"#
        )?;
        node.queens.iter().try_for_each(|Square { row, column }| {
            writeln!(out, r#"<circle cx="{column}.5" cy="{row}.5" r=".36" fill="{INK}"/>"#)
        })
    }
}

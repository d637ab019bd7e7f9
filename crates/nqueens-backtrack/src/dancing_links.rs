//! Knuth's dancing links. Each square covers four lines: its row, its column and two diagonals. A solution covers
//! every row and column exactly once, and every diagonal at most once. Each line keeps its free squares in a ring,
//! and a node that is taken out of a ring remembers its neighbors, so it can step back in.
//!
//! A node of the search takes O(n) time, and the search O(n²) memory.

use nqueens_board::{Size, Square, Unfinished};

use crate::start::Start;

/// The exact cover problem of a board, with the steps of dancing links.
///
/// ```
/// use nqueens_backtrack::{DancingLinks, Size, Square};
///
/// let mut links = DancingLinks::new(Size::new(4))?;
/// links.place(Square::at(0, 1));
/// assert!(links.choices().eq([Square::at(1, 3)]));
/// links.take_back();
/// assert_eq!(links.choices().count(), 4);
/// # Ok::<(), nqueens_backtrack::Unfinished>(())
/// ```
#[derive(Clone, Debug)]
pub struct DancingLinks {
    n: usize,
    /// Four nodes for each square, in reading order, and then the head of each line's ring.
    nodes: Vec<Node>,
    /// The rows, then the columns, then the diagonals.
    lines: Vec<Line>,
    /// The first node of each queen's square.
    queens: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    line: usize,
    up: usize,
    down: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Line {
    squares: usize,
    covered: bool,
}

impl DancingLinks {
    /// An empty board. Refuses a size past [`MAX_SIZE`](crate::MAX_SIZE).
    pub fn new(size: Size) -> Result<Self, Unfinished> {
        Start::empty(size).map(|start| Self::on(&start))
    }

    /// With the givens in place. A square that is not allowed is in no ring.
    pub(crate) fn on(start: &Start) -> Self {
        let n = start.n;
        let squares = (0..n).flat_map(|row| (0..n).map(move |column| (row, column)));
        let lines = squares.flat_map(|(r, c)| [r, n + c, 2 * n + r + c, 5 * n + r - c]).chain(0..6 * n);
        let nodes = lines.enumerate().map(|(index, line)| Node { line, up: index, down: index }).collect();
        let mut links = Self { n, nodes, lines: vec![Line::default(); 6 * n], queens: Vec::new() };
        for node in (0..4 * n * n).filter(|node| start.allows(node / 4 / n, node / 4 % n)) {
            let head = links.head(links.nodes[node].line);
            (links.nodes[node].up, links.nodes[node].down) = (links.nodes[head].up, head);
            links.relink(node);
        }
        for given in start.givens() {
            links.place(given);
        }
        links
    }

    /// The squares of the row or column that has the fewest and is not covered yet.
    pub fn choices(&self) -> impl Iterator<Item = Square> {
        let open = (0..2 * self.n).filter(|&line| !self.lines[line].covered);
        let head = open.min_by_key(|&line| self.lines[line].squares).map(|line| self.head(line));
        let ring = std::iter::successors(head, |&node| Some(self.nodes[node].down)).skip(1);
        ring.take_while(move |&node| Some(node) != head)
            .map(|node| Square::at((node / 4 / self.n) as u32, (node / 4 % self.n) as u32))
    }

    /// Puts a queen down and covers her four lines. Says how many other squares that takes out.
    ///
    /// # Panics
    ///
    /// If her square is off the board, or on a line that is covered.
    pub fn place(&mut self, queen: Square) -> usize {
        let first = 4 * (queen.row.as_usize() * self.n + queen.column.as_usize());
        let is_free = |node: usize| !self.lines[self.nodes[node].line].covered;
        let on_board = Size::new(self.n as u32).contains(queen);
        assert!(on_board && (first..first + 4).all(is_free), "square {queen} is not free");
        self.queens.push(first);
        (first..first + 4).map(|node| self.cover(self.nodes[node].line)).sum::<usize>() - 1
    }

    /// Takes the last queen off, if there is one, and uncovers her lines in the opposite order.
    pub fn take_back(&mut self) {
        if let Some(first) = self.queens.pop() {
            (first..first + 4).rev().for_each(|node| self.uncover(self.nodes[node].line));
        }
    }

    /// Takes the line's squares out of all their other lines, and says how many there are.
    fn cover(&mut self, line: usize) -> usize {
        self.lines[line].covered = true;
        let mut node = self.nodes[self.head(line)].down;
        while node != self.head(line) {
            siblings(node).into_iter().for_each(|sibling| self.unlink(sibling));
            node = self.nodes[node].down;
        }
        self.lines[line].squares
    }

    fn uncover(&mut self, line: usize) {
        let mut node = self.nodes[self.head(line)].up;
        while node != self.head(line) {
            siblings(node).into_iter().for_each(|sibling| self.relink(sibling));
            node = self.nodes[node].up;
        }
        self.lines[line].covered = false;
    }

    fn unlink(&mut self, node: usize) {
        let Node { line, up, down } = self.nodes[node];
        (self.nodes[up].down, self.nodes[down].up) = (down, up);
        self.lines[line].squares -= 1;
    }

    fn relink(&mut self, node: usize) {
        let Node { line, up, down } = self.nodes[node];
        (self.nodes[up].down, self.nodes[down].up) = (node, node);
        self.lines[line].squares += 1;
    }

    fn head(&self, line: usize) -> usize {
        4 * self.n * self.n + line
    }
}

/// The other three nodes of the same square.
fn siblings(node: usize) -> [usize; 3] {
    [node ^ 1, node ^ 2, node ^ 3]
}

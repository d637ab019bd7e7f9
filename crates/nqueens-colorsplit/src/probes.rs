//! One side of a join, compiled for the kernel.
//!
//! A *probe* is a placement that will be tested against many placements of the other quarter. Probes are
//! sorted into a tree by the diagonals that they use. All the probes under a node use its diagonal, so the
//! kernel drops every placement that also uses it, once for all of them. What is left of a probe's mask is cut
//! into four parts, and each distinct part gets an entry in a table.

use std::ops::Range;

use crate::kernel::{Backend, Block, LANES, LAYER, Planes, STRIP};
use crate::outlook::{Outlook, Prices, Prospect};

pub(crate) const PARTS: usize = 4;
/// The most entries in a table. An entry's offset in bytes fits 16 bits.
pub(crate) const MAX_ENTRIES: usize = 2048;
/// The most rows in a join. A row's offset in 8-byte words fits 16 bits.
pub(crate) const MAX_ROWS: usize = 16_384;
const WORDS_IN_ROW: usize = LANES / 8;

/// A placement, and the row of counts that its hits are added to. Packed, since there are millions.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(2))]
pub(crate) struct Placed {
    pub(crate) diagonals: u64,
    pub(crate) row: u16,
}

/// Offsets are scaled so that the processor's addressing does the rest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    /// For each part, its entry's number times 32.
    pub(crate) entries: [u16; PARTS],
}

/// A probe's row, times 4. The sparse path reads these alone, so they lie apart from the probes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub(crate) word: u16,
}

impl Target {
    pub(crate) fn row(self) -> usize {
        usize::from(self.word) / WORDS_IN_ROW
    }
}

/// How to make an entry: from an earlier one, by one more diagonal. Entry 0 has no diagonals, and no recipe.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    /// The earlier entry's number times 32.
    pub(crate) from: u16,
    pub(crate) diagonal: u8,
}

/// Probes that share a table, in the order of their rows.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    recipes: Range<usize>,
    probes: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub(crate) depth: usize,
    /// The mask of the diagonal that this node adds to its parent's. The root has none.
    pub(crate) diagonal: u64,
    /// The first node after this one's descendants.
    pub(crate) end: usize,
    pub(crate) prices: Prices,
    batches: Range<usize>,
    probes: Range<usize>,
    planes: Range<usize>,
}

/// The kernel reads these without bounds checks, and relies on what [`Probes::compile`] guarantees: a probe
/// or a recipe names only entries that its batch has made before, a batch makes at most [`MAX_ENTRIES`], and
/// every row is below `rows`.
#[derive(Debug, Default)]
pub(crate) struct Probes {
    rows: usize,
    /// In preorder.
    nodes: Vec<Node>,
    batches: Vec<Batch>,
    recipes: Vec<Recipe>,
    probes: Vec<Probe>,
    targets: Vec<Target>,
    /// Each node's probes bit-sliced, in strips. A strip holds its vectors of diagonal 0, then of 1, and so on.
    planes: Vec<Block>,
}

/// Memory that compiling reuses.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    rest: Vec<Placed>,
    /// For each part and each value of it, its entry's number times 32, or 0 if it has none.
    entries: Vec<u16>,
    named: Vec<usize>,
}

impl Probes {
    /// `placed` is in the order of its rows, and is left in another.
    pub(crate) fn compile(
        &mut self,
        placed: &mut [Placed],
        outlook: &Outlook,
        scratch: &mut Scratch,
        backend: Backend,
    ) {
        self.rows = placed.iter().map(|placed| usize::from(placed.row) + 1).max().unwrap_or(0);
        assert!(self.rows <= MAX_ROWS, "a tile has too many rows");
        self.nodes.clear();
        self.batches.clear();
        self.recipes.clear();
        self.probes.clear();
        self.targets.clear();
        self.planes.clear();
        self.probes.reserve(placed.len());
        self.targets.reserve(placed.len());
        // Two blocks for each 8 probes, and more for the nodes' last vectors.
        self.planes.reserve(placed.len() / 3);
        scratch.entries.resize(PARTS << 16, 0);
        self.grow(placed, 0, outlook.root(), scratch, backend);
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    pub(crate) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub(crate) fn batches(&self, node: &Node) -> impl Iterator<Item = (&[Recipe], &[Probe], &[Target])> {
        let batches = self.batches[node.batches.clone()].iter();
        batches.map(|Batch { recipes, probes }| {
            (&self.recipes[recipes.clone()], &self.probes[probes.clone()], &self.targets[probes.clone()])
        })
    }

    /// A node's own probes, in runs of up to [`STRIP`] vectors, each with its planes.
    pub(crate) fn strips(&self, node: &Node) -> impl Iterator<Item = (&[Block], &[Target])> {
        let targets = self.targets[node.probes.clone()].chunks(STRIP * LANES * LAYER);
        self.planes[node.planes.clone()].chunks(STRIP * 64).zip(targets)
    }

    /// Adds a node, and its descendants.
    fn grow(
        &mut self,
        mut placed: &mut [Placed],
        diagonal: u64,
        prospect: Prospect<'_>,
        scratch: &mut Scratch,
        backend: Backend,
    ) {
        let (at, depth) = (self.nodes.len(), prospect.shared.count_ones() as usize);
        self.nodes.push(Node::default());
        while let Some((best, child)) = prospect.best_split(placed) {
            let users = partition(placed, best, &mut scratch.rest);
            let (users, others) = placed.split_at_mut(users);
            self.grow(users, best, child, scratch, backend);
            placed = others;
        }
        let (batch, probe, plane) = (self.batches.len(), self.probes.len(), self.planes.len());
        let mut left: &[Placed] = placed;
        while !left.is_empty() {
            left = self.add_batch(left, prospect.shared, scratch);
        }
        placed.chunks(STRIP * LANES * LAYER).for_each(|strip| self.add_strip(strip, backend));
        self.nodes[at] = Node {
            depth,
            diagonal,
            end: self.nodes.len(),
            prices: prospect.prices(placed.len()),
            batches: batch..self.batches.len(),
            probes: probe..self.probes.len(),
            planes: plane..self.planes.len(),
        };
    }

    fn add_strip(&mut self, placed: &[Placed], backend: Backend) {
        let (first, vectors) = (self.planes.len(), placed.len().div_ceil(LANES * LAYER));
        self.planes.resize(first + 64 * vectors, Block::ZERO);
        let (mut masks, mut planes): (_, Planes) = ([0u64; LANES * LAYER], [Block::ZERO; 64]);
        let starts: [u32; LANES] = std::array::from_fn(|lane| (LAYER * lane) as u32);
        for (vector, placed) in placed.chunks(LANES * LAYER).enumerate() {
            masks.iter_mut().zip(placed).for_each(|(mask, placed)| *mask = placed.diagonals);
            backend.slice(&masks, &starts, &starts.map(|start| start.max(placed.len() as u32)), &mut planes);
            let places = self.planes[first + vector..].iter_mut().step_by(vectors);
            places.zip(&planes).for_each(|(place, plane)| *place = *plane);
        }
    }

    /// Takes probes until the table is full, and returns the rest.
    fn add_batch<'a>(&mut self, placed: &'a [Placed], shared: u64, scratch: &mut Scratch) -> &'a [Placed] {
        let (first_recipe, first_probe) = (self.recipes.len(), self.probes.len());
        for &Placed { diagonals, row } in placed {
            // One probe adds at most an entry for each diagonal.
            if scratch.named.len() + 64 >= MAX_ENTRIES {
                break;
            }
            let entries = std::array::from_fn(|part| {
                self.entry(part, ((diagonals & !shared) >> (16 * part)) as u16, scratch)
            });
            self.probes.push(Probe { entries });
            self.targets.push(Target { word: row * WORDS_IN_ROW as u16 });
        }
        scratch.named.drain(..).for_each(|key| scratch.entries[key] = 0);
        self.batches.push(Batch {
            recipes: first_recipe..self.recipes.len(),
            probes: first_probe..self.probes.len(),
        });
        &placed[self.probes.len() - first_probe..]
    }

    #[inline]
    fn entry(&mut self, part: usize, bits: u16, scratch: &mut Scratch) -> u16 {
        let known = scratch.entries[part << 16 | usize::from(bits)];
        if (known == 0) & (bits != 0) { self.new_entry(part, bits, scratch) } else { known }
    }

    #[cold]
    fn new_entry(&mut self, part: usize, bits: u16, scratch: &mut Scratch) -> u16 {
        // Without its shortest diagonal, which is its rarest, a part most likely has an entry already.
        let bit = if part.is_multiple_of(2) { bits.trailing_zeros() } else { bits.ilog2() };
        let from = self.entry(part, bits ^ 1 << bit, scratch);
        self.recipes.push(Recipe { from, diagonal: 16 * part as u8 + bit as u8 });
        let key = part << 16 | usize::from(bits);
        scratch.named.push(key);
        scratch.entries[key] = (scratch.named.len() * LANES) as u16;
        scratch.entries[key]
    }
}

/// Moves the users of a diagonal to the front, keeping the order on both sides, and returns their number.
fn partition(placed: &mut [Placed], diagonal: u64, rest: &mut Vec<Placed>) -> usize {
    if rest.len() < placed.len() {
        // Counting first costs a pass, and leaves unwritten the memory that the others do not need.
        let others = placed.iter().filter(|placed| placed.diagonals & diagonal == 0).count();
        rest.reserve_exact(placed.len() + 1 - rest.len());
        rest.resize(rest.len().max(others + 1), Placed::default());
    }
    let mut users = 0;
    for at in 0..placed.len() {
        let one = placed[at];
        (placed[users], rest[at - users]) = (one, one);
        users += usize::from(one.diagonals & diagonal != 0);
    }
    let others = placed.len() - users;
    placed[users..].copy_from_slice(&rest[..others]);
    users
}

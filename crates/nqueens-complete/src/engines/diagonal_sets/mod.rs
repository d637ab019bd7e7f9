//! The engine for excluded diagonals: choose the rising and the falling diagonals first, then the squares.
//!
//! A solution uses exactly one pair of sets, so the pairs partition the solutions. Few pairs have the right
//! moments, often none, and within a pair the diagonals need a queen each, just as the rows do.

mod moments;

use std::collections::{BTreeMap, VecDeque};
use std::ops::{ControlFlow, RangeInclusive};

use nqueens_board::Square;

use self::moments::{Moments, Subset};
use crate::cover::{Cell, Cover};
use crate::engines::search::{Fuel, Search, Status, Work};
use crate::engines::square_list::SquareListSearch;
use crate::random::Random;
use crate::residual::Residual;

/// The subsets of one direction that are listed. With more, pairs are sampled.
pub(crate) const MAX_SUBSETS: usize = 20_000;
/// The pairs that are searched in turns, so that a hard one does not hold up an easy one.
const POOL: usize = 128;
/// A pair's turn.
const TURN: Fuel = 512;

#[derive(Debug)]
pub(crate) struct DiagonalSets {
    cover: Cover,
    /// By line of the cover: a diagonal's index among the open ones of its direction.
    indices: Vec<usize>,
    moments: [Moments; 2],
    spread: i32,
    /// A square's two offsets differ by n − 1, modulo 2.
    parity: i32,
    /// The subsets of both directions, in groups within which every two match. `None` with too many to list.
    groups: Option<Vec<[Vec<Subset>; 2]>>,
}

impl DiagonalSets {
    /// `cover` holds the residual's open squares. `None` on a board that is too large.
    pub(crate) fn new(residual: &Residual, cover: Cover, max_subsets: usize) -> Option<Self> {
        if residual.n > Moments::MAX_SIZE {
            return None;
        }
        let _span = tracing::debug_span!("moments").entered();
        let last = residual.n as i32 - 1;
        let [rows, columns] = residual.open.each_ref().map(|lines| lines.iter().sum::<u32>() as i32);
        let sums = [rows + columns - last * cover.queens as i32, rows - columns];
        let mut indices = vec![0; cover.lines];
        let moments = [0, 1].map(|direction| {
            let diagonal = |cell: &Cell| {
                let (row, column) = (cell.square.row.get() as i32, cell.square.column.get() as i32);
                let offset = [row + column - last, row - column][direction];
                (offset.abs(), offset, cell.lines[2 + direction])
            };
            let mut open: Vec<(i32, i32, u16)> = cover.cells.iter().map(diagonal).collect();
            open.sort_unstable();
            open.dedup();
            open.iter().enumerate().for_each(|(index, &(.., line))| indices[usize::from(line)] = index);
            Moments::new(open.iter().map(|&(_, offset, _)| offset).collect(), cover.queens, sums[direction])
        });
        let spread = residual.spread() as i32;
        let mut pairs = Self { cover, indices, moments, spread, parity: last & 1, groups: None };
        pairs.groups = pairs.join(max_subsets);
        Some(pairs)
    }

    /// The spreads of one direction that the other could make up to the total.
    fn wanted(&self, direction: usize) -> Option<RangeInclusive<i32>> {
        let other = self.moments[1 - direction].spreads()?;
        Some(self.spread - other.end()..=self.spread - other.start())
    }

    /// A rising and a falling subset match when their keys are equal.
    fn key(&self, direction: usize, subset: Subset) -> (i32, u32) {
        let (spread, parity) = [(subset.spread, self.parity), (self.spread - subset.spread, 0)][direction];
        (spread, self.moments[direction].with_parity(subset, parity))
    }

    fn join(&self, max_subsets: usize) -> Option<Vec<[Vec<Subset>; 2]>> {
        let mut lists: [Vec<Subset>; 2] = Default::default();
        for (direction, list) in lists.iter_mut().enumerate() {
            let Some(wanted) = self.wanted(direction) else { return Some(Vec::new()) };
            let add = |subset: Subset| {
                list.push(subset);
                if list.len() > max_subsets { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            self.moments[direction].walk(wanted, 100 * MAX_SUBSETS, None, add).continue_value()?;
        }
        let mut groups: BTreeMap<(i32, u32), [Vec<Subset>; 2]> = BTreeMap::new();
        for (direction, list) in lists.into_iter().enumerate() {
            for subset in list {
                groups.entry(self.key(direction, subset)).or_default()[direction].push(subset);
            }
        }
        Some(groups.into_values().filter(|group| group.iter().all(|side| !side.is_empty())).collect())
    }

    /// The number of pairs, if they could all be listed.
    pub(crate) fn listed(&self) -> Option<usize> {
        Some(self.groups.as_ref()?.iter().map(|[rising, falling]| rising.len() * falling.len()).sum())
    }

    /// The exact cover of a listed pair.
    pub(crate) fn get(&self, mut index: usize) -> Option<Cover> {
        for [rising, falling] in self.groups.as_ref()? {
            match index.checked_sub(rising.len() * falling.len()) {
                Some(later) => index = later,
                None => {
                    return Some(self.cover([rising[index % rising.len()], falling[index / rising.len()]]));
                }
            }
        }
        None
    }

    /// The exact cover of a random pair, if a short walk finds one.
    fn sample(&self, random: &mut Random) -> Option<Cover> {
        let mut draw = |direction: usize, wanted: RangeInclusive<i32>, key: Option<(i32, u32)>| {
            let mut drawn = None;
            let _ = self.moments[direction].walk(wanted, 2000, Some(random), |subset| {
                drawn =
                    Some(subset).filter(|&subset| key.is_none_or(|key| key == self.key(direction, subset)));
                if drawn.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            drawn
        };
        // The two directions share the slack, so that neither is left with its one tightest subset.
        let (own, wanted) = (self.moments[0].spreads()?, self.wanted(0)?);
        let (least, most) = (*own.start().max(wanted.start()), *own.end().min(wanted.end()));
        let rising = draw(0, least + (most - least) / 4..=most - (most - least) / 4, None)?;
        let rest = self.spread - rising.spread;
        let falling = draw(1, rest..=rest, Some(self.key(0, rising)))?;
        Some(self.cover([rising, falling]))
    }

    fn cover(&self, pair: [Subset; 2]) -> Cover {
        let chosen =
            |(subset, &line): (&Subset, &u16)| subset.members >> self.indices[usize::from(line)] & 1 == 1;
        Cover { exact: 4, ..self.cover.keeping(|cell| pair.iter().zip(&cell.lines[2..]).all(chosen)) }
    }
}

/// Searches listed pairs, each once. Sampled pairs never end, and may repeat a solution.
#[derive(Debug)]
pub(crate) struct DiagonalSetSearch {
    pairs: DiagonalSets,
    admitted: usize,
    /// The search that ran last is at the back.
    pool: VecDeque<SquareListSearch>,
    random: Random,
}

impl DiagonalSetSearch {
    pub(crate) fn new(pairs: DiagonalSets, random: Random) -> Self {
        Self { pairs, admitted: 0, pool: VecDeque::new(), random }
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.pairs.groups.is_some()
    }

    fn admit(&mut self, work: &mut Work) {
        work.fuel -= 64;
        let cover = match self.pairs.listed() {
            // A prime stride that is above any number of pairs visits each once, and neighbors far apart.
            Some(all) if self.admitted < all => {
                self.pairs.get((self.admitted as u64 * 2_147_483_647 % all as u64) as usize)
            }
            Some(_) => None,
            None => self.pairs.sample(&mut self.random),
        };
        if let Some(cover) = cover {
            self.admitted += 1;
            self.pool.push_front(SquareListSearch::new(cover));
        }
    }
}

impl Search for DiagonalSetSearch {
    fn advance(&mut self, work: &mut Work) -> Status {
        while work.fuel > 0 {
            if self.pool.len() < POOL {
                self.admit(work);
            }
            let Some(mut search) = self.pool.pop_front() else {
                if self.is_complete() {
                    return Status::Exhausted;
                }
                continue;
            };
            let status = work.turn(&mut search, TURN);
            if status != Status::Exhausted {
                self.pool.push_back(search);
            }
            if status == Status::Found {
                return status;
            }
        }
        Status::Paused
    }

    fn queens(&self, queens: &mut Vec<Square>) {
        self.pool.back().iter().for_each(|search| search.queens(queens));
    }
}

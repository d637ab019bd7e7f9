//! The fixed list of units that a count is made of, and what each should cost.

mod band;
mod blocks;
mod bracelets;
mod cost;
mod puzzle;
mod tile;
mod version1;
mod version2;
mod version3;

use std::fmt;
use std::ops::Range;

use nqueens_board::{Puzzle, Size, Unfinished};

pub(crate) use self::band::{Band, THIRDS};
use self::blocks::Block;
pub(crate) use self::bracelets::{Bracelet, BraceletBand};
pub(crate) use self::puzzle::PuzzleBand;
pub(crate) use self::tile::{Tile, below, halves};
pub(crate) use self::version1::SetBand;
use crate::geometry::Grid;
use crate::supercells::useful_memory;
use crate::{DEFAULT_MEMORY, MAX_SIZE, memory};

/// A way to cut a count into units. Units of different versions cannot be added to each other.
///
/// ```
/// use nqueens_colorsplit::{PlanVersion, Size};
///
/// assert_eq!(PlanVersion::fastest(Size::new(26)), PlanVersion::Three);
/// assert_eq!(PlanVersion::from_number(1), Some(PlanVersion::One));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum PlanVersion {
    /// Boxes of cells. It uses the eight symmetries of the board.
    One,
    /// Boxes of bracelets. It also uses that a color's count stays the same when its lines slide.
    Two,
    /// The same bracelets in small units. Those make large tiles, which are counted together and dealt whole.
    Three,
}

impl PlanVersion {
    /// The version with this number, if this release has it.
    pub fn from_number(number: u32) -> Option<Self> {
        [Self::One, Self::Two, Self::Three].into_iter().find(|version| version.number() == number)
    }

    /// 1, 2 or 3.
    pub fn number(self) -> u32 {
        match self {
            Self::One => 1,
            Self::Two => 2,
            Self::Three => 3,
        }
    }

    /// The version that counts this size the soonest. A later release may answer otherwise.
    pub fn fastest(size: Size) -> Self {
        // Small boards have too few bracelets to gain.
        if size.get() >= 20 { Self::Three } else { Self::One }
    }
}

/// Its number.
impl fmt::Display for PlanVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// A count as a fixed list of units, which can be counted in any order, anywhere, and added up.
///
/// The list depends on the size and on the plan's [version](Self::version) alone. It is never held in memory.
///
/// ```
/// use std::sync::Mutex;
/// use nqueens_colorsplit::{Plan, Size, Solver};
///
/// let plan = Plan::new(Size::new(12))?;
/// let done = Mutex::new(Vec::new());
/// Solver::new().count_units(&plan, 0..plan.units(), |_unit, thirds| done.lock().unwrap().push(thirds))?;
/// let done = done.into_inner().unwrap();
/// assert_eq!(plan.total(done.len() as u64, done.iter().sum())?, 14_200);
/// assert!(plan.total(1, 3 * done[0]).is_err());
/// # Ok::<(), nqueens_colorsplit::Unfinished>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plan {
    size: Size,
    version: PlanVersion,
    pub(crate) grid: Grid,
    bands: Vec<Ordered>,
    blocks: Vec<Numbered>,
}

/// A band, in the order of one version or of a puzzle.
#[derive(Clone, Debug)]
pub(crate) enum Ordered {
    Sets(SetBand),
    Bracelets(BraceletBand),
    Puzzle(PuzzleBand),
}

#[derive(Clone, Debug)]
struct Numbered {
    band: usize,
    block: Block,
    units: Range<u64>,
    tiles: Range<u64>,
    cell_share: f64,
}

/// What a unit covers.
#[derive(Clone, Debug)]
pub(crate) struct Unit<'a> {
    pub(crate) band: &'a Ordered,
    pub(crate) tile: Tile,
    /// The modelled share of the whole count's time that one of its cells takes.
    pub(crate) cell_share: f64,
}

impl Ordered {
    pub(crate) fn band(&self) -> Band {
        match self {
            Self::Sets(sets) => sets.band,
            Self::Bracelets(bracelets) => bracelets.band,
            Self::Puzzle(puzzle) => puzzle.band,
        }
    }

    pub(crate) fn cells(&self, tile: &Tile) -> u64 {
        match self {
            Self::Sets(sets) => sets.cells(tile),
            Self::Bracelets(bracelets) => bracelets.cells(tile),
            Self::Puzzle(_) => PuzzleBand::cells(tile),
        }
    }

    /// Each with the cost of one of its cells.
    fn blocks(&self, version: PlanVersion) -> Vec<(f64, Block)> {
        match self {
            Self::Sets(sets) => {
                sets.blocks().map(|block| (cost::of_set_cell(sets.band, &block.tile), block)).collect()
            }
            Self::Puzzle(puzzle) => {
                puzzle.blocks().map(|block| (cost::of_set_cell(puzzle.band, &block.tile), block)).collect()
            }
            Self::Bracelets(band) => {
                let blocks = match version {
                    PlanVersion::Two => version2::blocks(band).collect(),
                    _ => version3::blocks(band),
                };
                blocks
                    .into_iter()
                    .map(|block| (cost::of_bracelet_cell(band.band, &block.tile), block))
                    .collect()
            }
        }
    }
}

impl Unit<'_> {
    pub(crate) fn share(&self) -> f64 {
        self.cell_share * self.band.cells(&self.tile) as f64
    }
}

impl Plan {
    /// The plan of version 1, in this and every later release. Refuses a size past [`MAX_SIZE`].
    pub fn new(size: Size) -> Result<Self, Unfinished> {
        Self::with_version(size, PlanVersion::One)
    }

    /// The plan of any version. Refuses a size past [`MAX_SIZE`].
    pub fn with_version(size: Size, version: PlanVersion) -> Result<Self, Unfinished> {
        let n = within_limit(size)?;
        let order = |band: Band| match version {
            PlanVersion::One => Ordered::Sets(SetBand::new(band)),
            PlanVersion::Two | PlanVersion::Three => Ordered::Bracelets(BraceletBand::new(band)),
        };
        Ok(Self::of_bands(size, version, Grid::empty(n), Band::all(n).into_iter().map(order).collect()))
    }

    /// Its cells are those of version 1, but its units are not: it is never shown to a caller.
    pub(crate) fn of_puzzle(puzzle: &Puzzle) -> Result<Self, Unfinished> {
        let n = within_limit(puzzle.size())?;
        let bands = (0..=n / 2).map(|k| Ordered::Puzzle(PuzzleBand::new(Band { n, k }, puzzle.placed())));
        Ok(Self::of_bands(puzzle.size(), PlanVersion::One, Grid::of_puzzle(puzzle), bands.collect()))
    }

    fn of_bands(size: Size, version: PlanVersion, grid: Grid, bands: Vec<Ordered>) -> Self {
        let (mut blocks, mut cost): (Vec<Numbered>, f64) = Default::default();
        for (band, ordered) in bands.iter().enumerate() {
            for (cell_share, block) in ordered.blocks(version) {
                let (unit, tile) = blocks.last().map_or((0, 0), |last| (last.units.end, last.tiles.end));
                let (units, tiles) =
                    (unit..unit + block.units(), tile..tile + block.units() / block.tile_units());
                cost += cell_share * ordered.cells(&block.tile) as f64;
                blocks.push(Numbered { band, block, units, tiles, cell_share });
            }
        }
        blocks.iter_mut().for_each(|block| block.cell_share /= cost);
        Self { size, version, grid, bands, blocks }
    }

    /// The number of its [`PlanVersion`]. Store this beside any unit's count: the two mean something only together.
    pub fn version(&self) -> u32 {
        self.version.number()
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of units. They are numbered from 0.
    pub fn units(&self) -> u64 {
        self.blocks.last().map_or(0, |block| block.units.end)
    }

    /// The number of tiles. A tile is a run of units that are counted the fastest together, so a [`Shard`](crate::Shard)
    /// gets whole ones. Before version 3, each unit is a tile.
    pub fn tiles(&self) -> u64 {
        self.blocks.last().map_or(0, |block| block.tiles.end)
    }

    /// The tile that has a unit.
    pub(crate) fn tile_of(&self, unit: u64) -> Option<u64> {
        let Numbered { block, units, tiles, .. } = self.block_of(unit)?;
        Some(tiles.start + (unit - units.start) / block.tile_units())
    }

    /// The units of a tile, or none if there is no such tile.
    pub(crate) fn units_of(&self, tile: u64) -> Range<u64> {
        self.blocks.get(self.blocks.partition_point(|block| block.tiles.end <= tile)).map_or(0..0, |it| {
            let start = it.units.start + (tile - it.tiles.start) * it.block.tile_units();
            start..start + it.block.tile_units()
        })
    }

    /// Runs of tiles, each with the number of units that all its tiles have.
    pub(crate) fn tile_runs(&self) -> impl Iterator<Item = (Range<u64>, u64)> {
        self.blocks.iter().map(|it| (it.tiles.clone(), it.block.tile_units()))
    }

    /// A tile of the costliest block, as a box, if the plan is of bracelets.
    pub(crate) fn typical_tile(&self) -> Option<(&BraceletBand, Tile)> {
        let share = |it: &Numbered| it.cell_share * self.bands[it.band].cells(&it.block.tile) as f64;
        let costliest = self.blocks.iter().max_by(|one, other| share(one).total_cmp(&share(other)))?;
        match self.tile(costliest.tiles.start.midpoint(costliest.tiles.end))? {
            Unit { band: Ordered::Bracelets(band), tile, .. } => Some((band, tile)),
            _ => None,
        }
    }

    /// A whole tile, as if it were one unit.
    pub(crate) fn tile(&self, tile: u64) -> Option<Unit<'_>> {
        let mut units = self.units_of(tile).map(|unit| self.unit(unit));
        let (first, last) = (units.next()??, units.next_back().flatten());
        Some(Unit { tile: last.map_or(first.tile.clone(), |last| last.tile.hull(&first.tile)), ..first })
    }

    /// The bytes for each of so many threads past which more would gain little. See
    /// [`Solver::memory`](crate::Solver::memory).
    pub fn useful_memory(&self, threads: usize) -> usize {
        self.typical_tile().map_or(DEFAULT_MEMORY, |(band, tile)| useful_memory(band, &tile, threads.max(1)))
    }

    /// The fewest bytes that a thread can count it in. See [`Solver::memory`](crate::Solver::memory).
    pub fn least_memory(&self) -> usize {
        memory::least(self.size.as_usize())
    }

    /// About what share of the whole count's time a unit takes, or 0 if there is no such unit.
    /// The model behind this may improve from one release to the next.
    pub fn share(&self, unit: u64) -> f64 {
        self.unit(unit).map_or(0.0, |unit| unit.share())
    }

    /// The number of solutions, given how many distinct units were counted, and the sum of their counts. Those
    /// are in thirds of a solution. It is [`Unfinished::Inconsistent`] unless the units are as many as the plan
    /// has, and 3 divides the sum.
    pub fn total(&self, units: u64, thirds: u128) -> Result<u128, Unfinished> {
        let whole = units == self.units() && thirds.is_multiple_of(THIRDS.into());
        whole.then_some(thirds / u128::from(THIRDS)).ok_or(Unfinished::Inconsistent)
    }

    #[cfg(test)]
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (&Ordered, &Tile)> {
        self.blocks.iter().map(|numbered| (&self.bands[numbered.band], &numbered.block.tile))
    }

    pub(crate) fn unit(&self, unit: u64) -> Option<Unit<'_>> {
        let Numbered { band, block, units, cell_share, .. } = self.block_of(unit)?;
        Some(Unit { band: &self.bands[*band], tile: block.unit(unit - units.start), cell_share: *cell_share })
    }

    fn block_of(&self, unit: u64) -> Option<&Numbered> {
        self.blocks.get(self.blocks.partition_point(|block| block.units.end <= unit))
    }
}

fn within_limit(size: Size) -> Result<usize, Unfinished> {
    if size > MAX_SIZE { Err(Unfinished::TooLarge { limit: MAX_SIZE }) } else { Ok(size.as_usize()) }
}

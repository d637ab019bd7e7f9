//! The fixed list of units that a count is made of, and what each should cost.
//!
//! Stored results name units by number, so which cells a unit covers must never change within a version.

use std::ops::Range;

use nqueens_board::{Size, Unfinished};

use crate::MAX_SIZE;
use crate::band::{Band, THIRDS};
use crate::tile::Tile;

/// The sets a in a unit.
const UNIT_A: usize = 32;
/// The sets b, and the sets d, in a unit.
const UNIT_COLUMNS: usize = 256;

/// The sets c in a unit of a block. Few make units short, and many share the cost of preparing the probes.
fn unit_c(band: &Band, block: &Tile) -> usize {
    match band.n {
        ..=21 => 1,
        22..=23 => 4,
        // A band's first blocks are a small share, and short units there soon show that a count is under way.
        26.. if block.b.len() <= if band.n % 2 == 1 { UNIT_A } else { UNIT_COLUMNS } => 1,
        27..=28 if band.imbalance() > 8 => 1,
        27..=28 if band.imbalance() > 6 => 4,
        29.. if band.imbalance() > 8 => 8,
        _ if band.imbalance() > 8 => 2,
        24..=28 => 16,
        29..=30 => 32,
        _ => 96,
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
    bands: Vec<Band>,
    blocks: Vec<Block>,
}

/// All the cells of a band that have one of some sets a.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    band: usize,
    pub(crate) tile: Tile,
    units: Range<u64>,
    /// The modelled share of the whole count's time that one of its cells takes.
    pub(crate) cell_share: f64,
    /// The share of this block and all before it.
    share_through: f64,
}

impl Plan {
    /// The plan of version 1, in this and every later release. Refuses a size past [`MAX_SIZE`].
    pub fn new(size: Size) -> Result<Self, Unfinished> {
        if size > MAX_SIZE {
            return Err(Unfinished::TooLarge { limit: MAX_SIZE });
        }
        let bands = Band::all(size.as_usize());
        let (mut blocks, mut first, mut cost): (Vec<Block>, u64, f64) = Default::default();
        for (index, band) in bands.iter().enumerate() {
            for start in (0..band.lead.len()).step_by(UNIT_A * band.step()) {
                let a = start..band.lead.len().min(start + UNIT_A * band.step());
                let (lead, other) = (band.lead_end(a.end - band.step()), band.other_end(a.end - band.step()));
                let tile = Tile { a, b: 0..lead, c: 0..other, d: 0..other };
                let units = first..first + cuts(band, &tile).iter().product::<usize>() as u64;
                let cell_share = cell_cost(band, &tile);
                (first, cost) = (units.end, cost + cell_share * tile.cells(band) as f64);
                blocks.push(Block { band: index, tile, units, cell_share, share_through: cost });
            }
        }
        for block in &mut blocks {
            (block.cell_share, block.share_through) = (block.cell_share / cost, block.share_through / cost);
        }
        Ok(Self { size, bands, blocks })
    }

    /// Store this beside any unit's count: the two mean something only together.
    pub fn version(&self) -> u32 {
        1
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of units. They are numbered from 0.
    pub fn units(&self) -> u64 {
        self.blocks.last().map_or(0, |block| block.units.end)
    }

    /// About what share of the whole count's time a unit takes, or 0 if there is no such unit.
    /// The model behind this may improve from one release to the next.
    pub fn share(&self, unit: u64) -> f64 {
        self.unit(unit).map_or(0.0, |(block, tile)| block.cell_share * tile.cells(self.band(block)) as f64)
    }

    /// The number of solutions, given how many distinct units were counted, and the sum of their counts. Those
    /// are in thirds of a solution. It is [`Unfinished::Inconsistent`] unless the units are as many as the plan
    /// has, and 3 divides the sum.
    pub fn total(&self, units: u64, thirds: u128) -> Result<u128, Unfinished> {
        let whole = units == self.units() && thirds.is_multiple_of(THIRDS.into());
        whole.then_some(thirds / u128::from(THIRDS)).ok_or(Unfinished::Inconsistent)
    }

    pub(crate) fn band(&self, block: &Block) -> &Band {
        &self.bands[block.band]
    }

    /// Within a block, units run through b's cuts, within that d's, and within that c's.
    pub(crate) fn unit(&self, unit: u64) -> Option<(&Block, Tile)> {
        let block = self.blocks.get(self.blocks.partition_point(|block| block.units.end <= unit))?;
        let ([_, ds, cs], at) = (cuts(self.band(block), &block.tile), (unit - block.units.start) as usize);
        Some((block, self.cut(block, [at / cs / ds, at / cs % ds, at % cs])))
    }

    /// The unit that has a cell of a block.
    pub(crate) fn unit_with(&self, block: &Block, b: usize, c: usize, d: usize) -> Tile {
        self.cut(block, [b / UNIT_COLUMNS, d / UNIT_COLUMNS, c / unit_c(self.band(block), &block.tile)])
    }

    fn cut(&self, block: &Block, [b, d, c]: [usize; 3]) -> Tile {
        let piece =
            |whole: &Range<usize>, at: usize, length: usize| at * length..whole.end.min((at + 1) * length);
        let Tile { a, b: bs, c: cs, d: ds } = &block.tile;
        let c = piece(cs, c, unit_c(self.band(block), &block.tile));
        Tile { a: a.clone(), b: piece(bs, b, UNIT_COLUMNS), c, d: piece(ds, d, UNIT_COLUMNS) }
    }

    /// The block that is being counted when this share of the time has passed.
    pub(crate) fn block_at(&self, share: f64) -> &Block {
        &self.blocks
            [self.blocks.partition_point(|block| block.share_through < share).min(self.blocks.len() - 1)]
    }
}

/// Into how many pieces a block's b, d and c are cut.
fn cuts(band: &Band, block: &Tile) -> [usize; 3] {
    [
        block.b.len().div_ceil(UNIT_COLUMNS),
        block.d.len().div_ceil(UNIT_COLUMNS),
        block.c.len().div_ceil(unit_c(band, block)),
    ]
}

/// The time of a cell relative to the others of its plan, fitted to timings at n = 19 to 24. An uneven split
/// has larger groups, and a narrow block has fewer probes to share each filter.
fn cell_cost(band: &Band, block: &Tile) -> f64 {
    if block.is_barren(band) {
        return 1e-6;
    }
    (1.0 + band.imbalance().pow(2) as f64 / 45.0) * (1.0 + 40.0 / block.b.len() as f64)
}

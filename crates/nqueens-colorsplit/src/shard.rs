//! Dealing a plan's tiles to machines.
//!
//! **Frozen**, for every plan: stored results name their shard.

use std::fmt;

use crate::Plan;

/// One of K parts of a plan, of nearly equal cost if each has many tiles. Which units it has never changes within a plan version.
///
/// [Tiles](Plan::tiles) are dealt like cards, K in a round. Each round starts at a different shard, so that no shard keeps
/// getting the same kind of tile.
///
/// ```
/// use nqueens_colorsplit::{Plan, Shard, Size};
///
/// let (plan, shard) = (Plan::new(Size::new(20))?, Shard::new(3, 64).unwrap());
/// assert!(shard.units(&plan).all(|unit| shard.contains(&plan, unit)));
/// assert_eq!(shard.to_string(), "3/64");
/// # Ok::<(), nqueens_colorsplit::Unfinished>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    count: u32,
    index: u32,
}

impl Shard {
    /// The one shard that has every unit.
    pub const WHOLE: Self = Self { count: 1, index: 0 };

    /// Shard `index` of `count`, from 0. `None` unless `index < count`.
    pub fn new(index: u32, count: u32) -> Option<Self> {
        (index < count).then_some(Self { count, index })
    }

    /// The shard that has a unit of a plan, when there are `count`. `None` if that is 0, or there is no such unit.
    pub fn of_unit(plan: &Plan, unit: u64, count: u32) -> Option<Self> {
        let (tile, shards) = (plan.tile_of(unit)?, u64::from(count));
        let index = (tile % shards.max(1) + shards - turn(tile.checked_div(shards)?, count)) % shards;
        Self::new(index as u32, count)
    }

    /// Which shard this is, from 0.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shards there are.
    pub fn count(self) -> u32 {
        self.count
    }

    /// Whether it has a unit of a plan.
    pub fn contains(self, plan: &Plan, unit: u64) -> bool {
        Self::of_unit(plan, unit, self.count) == Some(self)
    }

    /// How many of a plan's units it has.
    pub fn len(self, plan: &Plan) -> u64 {
        let below =
            |end: u64| end / u64::from(self.count) + u64::from(self.tile(end / u64::from(self.count)) < end);
        plan.tile_runs().map(|(tiles, units)| (below(tiles.end) - below(tiles.start)) * units).sum()
    }

    /// About what [share](Plan::share) of the whole count's time it takes.
    pub fn share(self, plan: &Plan) -> f64 {
        // Tiles of one unit are many, and even out.
        if plan.tiles() == plan.units() || self == Self::WHOLE {
            return 1.0 / f64::from(self.count);
        }
        self.tiles(plan).filter_map(|tile| plan.tile(tile)).map(|tile| tile.share()).sum()
    }

    /// Its units, ascending.
    pub fn units(self, plan: &Plan) -> impl Iterator<Item = u64> + Clone + Send {
        // The whole is one run, which spares a search for each of its tiles.
        let (all, tiles) = if self == Self::WHOLE { (plan.units(), 0) } else { (0, usize::MAX) };
        (0..all).chain(self.tiles(plan).take(tiles).flat_map(|tile| plan.units_of(tile)))
    }

    /// The last may be past the plan's end.
    fn tiles(self, plan: &Plan) -> impl Iterator<Item = u64> + Clone + Send {
        (0..plan.tiles().div_ceil(self.count.into())).map(move |round| self.tile(round))
    }

    /// The tile that it gets in a round.
    fn tile(self, round: u64) -> u64 {
        let shards = u64::from(self.count);
        round * shards + (u64::from(self.index) + turn(round, self.count)) % shards
    }
}

/// How far a round is turned: the fractional part of round / φ, scaled to the shards.
fn turn(round: u64, count: u32) -> u64 {
    ((round.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) * u64::from(count)) >> 32
}

/// `I/K`.
impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

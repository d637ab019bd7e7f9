//! Dealing a plan's units to machines.
//!
//! **Frozen**, for plan versions 1 and 2: stored results name their shard.

use std::fmt;

use crate::Plan;

/// One of K parts of a plan, all of nearly equal cost. Which units it has never changes within a plan version.
///
/// Units are dealt like cards, K in a round. Each round starts at a different shard, so that no shard keeps
/// getting the same kind of unit.
///
/// ```
/// use nqueens_colorsplit::{Plan, Shard, Size};
///
/// let (plan, shard) = (Plan::new(Size::new(20))?, Shard::new(3, 64).unwrap());
/// assert!(shard.units(&plan).all(|unit| shard.contains(unit)));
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

    /// The shard that has a unit, when there are `count`. `None` if that is 0.
    pub fn of_unit(unit: u64, count: u32) -> Option<Self> {
        let shards = u64::from(count);
        let index = (unit % shards.max(1) + shards - turn(unit.checked_div(shards)?, count)) % shards;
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

    /// Whether it has a unit.
    pub fn contains(self, unit: u64) -> bool {
        Self::of_unit(unit, self.count) == Some(self)
    }

    /// How many of a plan's units it has.
    pub fn len(self, plan: &Plan) -> u64 {
        let (rounds, shards) = (plan.units() / u64::from(self.count), u64::from(self.count));
        rounds
            + u64::from((u64::from(self.index) + turn(rounds, self.count)) % shards < plan.units() % shards)
    }

    /// Its units, ascending.
    pub fn units(self, plan: &Plan) -> impl Iterator<Item = u64> + Clone + Send + use<> {
        let (units, shards) = (plan.units(), u64::from(self.count));
        let dealt =
            move |round: u64| round * shards + (u64::from(self.index) + turn(round, self.count)) % shards;
        (0..units.div_ceil(shards)).map(dealt).filter(move |&unit| unit < units)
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

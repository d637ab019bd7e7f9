//! Gathering the units of a tile into batches, which are counted together.

use std::collections::BTreeMap;

use super::model::{Allowance, Model};
use crate::plan::{BraceletBand, Tile};

/// Some units of one tile, each with its number. They fill most of a box.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    pub(crate) units: Vec<(u64, Tile)>,
}

impl Batch {
    /// The batches of some units of one tile, which all have the same `steps` of b and d.
    pub(crate) fn all(band: &BraceletBand, units: Vec<(u64, Tile)>, allowance: Allowance) -> Vec<Self> {
        let (mut open, mut batches) = (vec![Self { units }], Vec::new());
        while let Some(batch) = open.pop() {
            let hull = batch.hull();
            let steps = [0, 1, 2, 3]
                .map(|at| batch.units.iter().map(|unit| unit.1.ranges()[at].len()).fold(1, usize::max));
            let mut lengths = hull.ranges().map(|range| range.len());
            if batch.cells(band) * 2 < band.cells(&hull) {
                let at = if lengths[1] / steps[1] > lengths[3] / steps[3] { 1 } else { 3 };
                lengths[at] = lengths[at].div_ceil(2).next_multiple_of(steps[at]);
            } else if batch.units.len() > 1 {
                let steps = [1, steps[1], 1, steps[3]];
                lengths = Model::new(band, &hull).best(&hull, steps, allowance).lengths;
            }
            let mut parts: BTreeMap<[usize; 2], Vec<(u64, Tile)>> = BTreeMap::new();
            for unit in &batch.units {
                let at = [3, 1].map(|at| (unit.1.ranges()[at].start - hull.ranges()[at].start) / lengths[at]);
                parts.entry(at).or_default().push(unit.clone());
            }
            match parts.len() {
                1 => batches.push(batch),
                _ => open.extend(parts.into_values().rev().map(|units| Self { units })),
            }
        }
        batches
    }

    /// The least box that holds its units.
    pub(super) fn hull(&self) -> Tile {
        self.units
            .iter()
            .map(|unit| unit.1.clone())
            .reduce(|one, other| one.hull(&other))
            .expect("it has a unit")
    }

    pub(crate) fn cells(&self, band: &BraceletBand) -> u64 {
        self.units.iter().map(|unit| band.cells(&unit.1)).sum()
    }
}

//! The weights stand for every cell, and the units hold every visited cell once.

use std::collections::{HashMap, HashSet};

use itertools::iproduct;

use crate::geometry::{Family, Set, reversed};
use crate::plan::{Band, BraceletBand, Ordered, SetBand, THIRDS, Tile};
use crate::{Plan, PlanVersion, Size};

fn choose(n: usize, k: usize) -> u128 {
    (0..k).fold(1, |ways, i| ways * (n - i) as u128 / (i + 1) as u128)
}

fn all_cells(n: usize) -> u128 {
    let (lead, other) = (Family::Lead.len(n), Family::Other.len(n));
    (0..=lead).map(|k| (choose(lead, k) * choose(other, k + n % 2)).pow(2)).sum()
}

/// The weights of a band's cells. Below `plain_end` all c weigh the same, and so do all d and, on an even
/// board, all b. One rank then stands for them, which `plain_ranks_weigh_the_same` justifies.
fn weights(band: &SetBand) -> u128 {
    let mut sum = 0;
    for a in 0..band.lead.len() {
        let ranks =
            |plain: usize, end: usize| [(0, plain)].into_iter().chain((plain..end).map(|rank| (rank, 1)));
        let others = ranks(band.plain_end(a), (band.other_end(a) + 1).min(band.other.len()));
        let leads = ranks(
            if band.band.n.is_multiple_of(2) { a } else { 0 },
            (band.lead_end(a) + 1).min(band.lead.len()),
        );
        for ((b, bs), (c, cs), (d, ds)) in iproduct!(leads, others.clone(), others) {
            sum += u128::from(band.weight(a, b, c, d)) * bs as u128 * cs as u128 * ds as u128;
        }
    }
    sum
}

#[test]
fn weights_add_up_to_the_number_of_all_cells() {
    for n in 0..=32 {
        let sum: u128 = Band::all(n).into_iter().map(|band| weights(&SetBand::new(band))).sum();
        assert_eq!(sum, u128::from(THIRDS) * all_cells(n), "n = {n}");
    }
}

#[test]
fn plain_ranks_weigh_the_same() {
    for band in (0..=14).flat_map(Band::all).map(SetBand::new) {
        let (lead, other) = (0..band.lead.len(), 0..band.other.len());
        let cells = iproduct!(lead.clone(), lead, other.clone(), other);
        assert_eq!(
            cells.map(|(a, b, c, d)| u128::from(band.weight(a, b, c, d))).sum::<u128>(),
            weights(&band)
        );
    }
}

/// The weights of the cells of a box of bracelets. All b before a's rank weigh the same, and so do all after it. So do
/// such c and d.
fn bracelet_weights(band: &BraceletBand, tile: &Tile) -> u128 {
    let of_one = |a: usize| {
        let stretches = |all: &std::ops::Range<usize>| {
            let cuts = [all.start, a, a + 1, a + 2, all.end].map(|cut| cut.clamp(all.start, all.end));
            (0..4).map(move |at| cuts[at]..cuts[at + 1]).filter(|stretch| !stretch.is_empty())
        };
        let boxes = iproduct!(stretches(&tile.b), stretches(&tile.c), stretches(&tile.d));
        let weigh = |tile: Tile| {
            u128::from(band.weight(a, tile.b.start, tile.c.start, tile.d.start))
                * u128::from(band.cells(&tile))
        };
        boxes.map(|(b, c, d)| weigh(Tile { a: a..a + 1, b, c, d })).sum::<u128>()
    };
    tile.a.clone().map(of_one).sum()
}

#[test]
fn the_units_of_plans_2_and_3_weigh_as_much_as_all_cells() {
    for (n, version) in iproduct!(0..=32, [PlanVersion::Two, PlanVersion::Three]) {
        let plan = Plan::with_version(Size::new(n), version).unwrap();
        let weigh = |band: &Ordered, tile: &Tile| match band {
            Ordered::Bracelets(band) => bracelet_weights(band, tile),
            _ => unreachable!(),
        };
        // Larger plans have too many units to walk, so their blocks are taken whole.
        let sum: u128 = if n <= 28 {
            (0..plan.units())
                .map(|unit| plan.unit(unit).unwrap())
                .map(|unit| weigh(unit.band, &unit.tile))
                .sum()
        } else {
            plan.blocks().map(|(band, tile)| weigh(band, tile)).sum()
        };
        assert_eq!(sum, u128::from(THIRDS) * all_cells(n as usize), "n = {n}, plan {version}");
    }
}

/// The least image of a cell under the symmetries of the board.
fn least_image(n: usize, cell: [Set; 4]) -> [Set; 4] {
    let (all, flip) = (Family::Lead.all(n), |family: Family, set: Set| reversed(set, family.len(n)));
    let images = |[a, b, c, d]: [Set; 4]| match n % 2 {
        0 => [[b, a, d, c], [c, d, a, b], [all ^ a, all ^ d, all ^ c, all ^ b]],
        _ => [[b, a, d, c], [flip(Family::Lead, a), b, flip(Family::Other, c), d], [a, b, c, d]],
    };
    let mut orbit = vec![cell];
    while let Some(new) = orbit.iter().flat_map(|&cell| images(cell)).find(|image| !orbit.contains(image)) {
        orbit.push(new);
    }
    orbit.into_iter().min().unwrap()
}

/// Cells that are each other's images have equal counts, so it is enough that each class has its right weight.
#[test]
fn all_plans_cover_every_class_of_cells_once() {
    for (n, version) in iproduct!(1..=12, [PlanVersion::One, PlanVersion::Two, PlanVersion::Three]) {
        let mut missing: HashMap<[Set; 4], i64> = HashMap::new();
        for band in (0..=n / 2).map(|k| Band { n, k }) {
            let [lead, other] =
                [Family::Lead, Family::Other].map(|family| band.sets(family).collect::<Vec<_>>());
            for (&a, &b, &c, &d) in iproduct!(&lead, &lead, &other, &other) {
                *missing.entry(least_image(n, [a, b, c, d])).or_default() += i64::from(THIRDS);
            }
        }
        let plan = Plan::with_version(Size::new(n as u32), version).unwrap();
        for unit in (0..plan.units()).map(|unit| plan.unit(unit).unwrap()) {
            let Tile { a, b, c, d } = unit.tile.clone();
            let mut visited = 0;
            for (a, b, c, d) in iproduct!(a, b, c, d) {
                let (weight, sets): (u32, [&[Set]; 4]) = match unit.band {
                    Ordered::Sets(band) => (
                        band.weight(a, b, c, d),
                        [&band.lead[a..=a], &band.lead[b..=b], &band.other[c..=c], &band.other[d..=d]],
                    ),
                    Ordered::Puzzle(_) => unreachable!(),
                    Ordered::Bracelets(band) => (
                        band.weight(a, b, c, d),
                        [&band.lead[a], &band.lead[b], &band.other[c], &band.other[d]],
                    ),
                };
                for (&a, &b, &c, &d) in iproduct!(sets[0], sets[1], sets[2], sets[3]).filter(|_| weight > 0) {
                    *missing.get_mut(&least_image(n, [a, b, c, d])).unwrap() -= i64::from(weight);
                    visited += 1;
                }
            }
            assert!(visited > 0 && (version == PlanVersion::Three || visited == unit.band.cells(&unit.tile)));
        }
        assert!(missing.values().all(|&weight| weight == 0), "n = {n}, plan {version}");
    }
}

/// Units are boxes of one grid. If no two start at one corner and their cells add up, they hold each cell once.
#[test]
fn units_of_large_plans_are_distinct_boxes_that_add_up() {
    for (n, version) in iproduct!(13..=28, [PlanVersion::One, PlanVersion::Two, PlanVersion::Three]) {
        let (plan, mut seen, mut cells) =
            (Plan::with_version(Size::new(n), version).unwrap(), HashSet::new(), 0);
        for unit in (0..plan.units()).map(|unit| plan.unit(unit).unwrap()) {
            let Tile { a, b, c, d } = &unit.tile;
            assert!(seen.insert((unit.band.band().k, [a.start, b.start, c.start, d.start])));
            cells += unit.band.cells(&unit.tile);
        }
        assert_eq!(cells, plan.blocks().map(|(band, tile)| band.cells(tile)).sum::<u64>(), "n = {n}");
        if version == PlanVersion::One {
            let bands = Band::all(n as usize).into_iter().map(SetBand::new);
            assert_eq!(cells, bands.map(|band| visited(&band)).sum::<u64>(), "n = {n}");
        }
    }
}

fn visited(band: &SetBand) -> u64 {
    let with = |a: usize| band.lead_end(a) as u64 * (band.other_end(a) as u64).pow(2);
    (0..band.lead.len()).step_by(band.step()).map(with).sum()
}

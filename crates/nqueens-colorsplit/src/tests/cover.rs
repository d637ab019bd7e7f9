//! The weights stand for every cell, and the units hold every visited cell once.

use std::collections::HashSet;

use itertools::iproduct;

use crate::band::{Band, THIRDS};
use crate::geometry::Family;
use crate::{Plan, Size};

fn choose(n: usize, k: usize) -> u128 {
    (0..k).fold(1, |ways, i| ways * (n - i) as u128 / (i + 1) as u128)
}

/// The weights of a band's cells. Below `plain_end` all c weigh the same, and so do all d and, on an even
/// board, all b. One rank then stands for them, which `plain_ranks_weigh_the_same` justifies.
fn weights(band: &Band) -> u128 {
    let mut sum = 0;
    for a in 0..band.lead.len() {
        let ranks =
            |plain: usize, end: usize| [(0, plain)].into_iter().chain((plain..end).map(|rank| (rank, 1)));
        let others = ranks(band.plain_end(a), (band.other_end(a) + 1).min(band.other.len()));
        let leads =
            ranks(if band.n.is_multiple_of(2) { a } else { 0 }, (band.lead_end(a) + 1).min(band.lead.len()));
        for ((b, bs), (c, cs), (d, ds)) in iproduct!(leads, others.clone(), others) {
            sum += u128::from(band.weight(a, b, c, d)) * bs as u128 * cs as u128 * ds as u128;
        }
    }
    sum
}

#[test]
fn weights_add_up_to_the_number_of_all_cells() {
    for n in 0..=32 {
        let (lead, other) = (Family::Lead.lines(n), Family::Other.lines(n));
        let cells: u128 = (0..=lead).map(|k| (choose(lead, k) * choose(other, k + n % 2)).pow(2)).sum();
        assert_eq!(Band::all(n).iter().map(weights).sum::<u128>(), u128::from(THIRDS) * cells, "n = {n}");
    }
}

#[test]
fn plain_ranks_weigh_the_same() {
    for band in (0..=14).flat_map(Band::all) {
        let (lead, other) = (0..band.lead.len(), 0..band.other.len());
        let cells = iproduct!(lead.clone(), lead, other.clone(), other);
        assert_eq!(
            cells.map(|(a, b, c, d)| u128::from(band.weight(a, b, c, d))).sum::<u128>(),
            weights(&band)
        );
    }
}

#[test]
fn units_hold_each_visited_cell_once() {
    for n in 0..=13 {
        let (plan, mut seen) = (Plan::new(Size::new(n)).unwrap(), HashSet::new());
        for (block, tile) in (0..plan.units()).map(|unit| plan.unit(unit).unwrap()) {
            let band = plan.band(block);
            let cells = iproduct!(tile.a.clone(), tile.b.clone(), tile.c.clone(), tile.d.clone());
            let cells: Vec<_> = cells.filter(|&(a, b, c, d)| band.weight(a, b, c, d) > 0).collect();
            assert_eq!(cells.len() as u64, tile.cells(band));
            assert!(cells.into_iter().all(|cell| seen.insert((band.k, cell))));
        }
        assert_eq!(seen.len() as u64, Band::all(n as usize).iter().map(visited).sum::<u64>());
    }
}

fn visited(band: &Band) -> u64 {
    let with = |a: usize| band.lead_end(a) as u64 * (band.other_end(a) as u64).pow(2);
    (0..band.lead.len()).step_by(band.step()).map(with).sum()
}

/// Units are boxes of one grid. If no two are the same box and their cells add up, they hold each cell once.
#[test]
fn units_of_large_plans_are_distinct_boxes_that_add_up() {
    for n in 14..=28 {
        let (plan, mut seen, mut cells) = (Plan::new(Size::new(n)).unwrap(), HashSet::new(), 0);
        for (block, tile) in (0..plan.units()).map(|unit| plan.unit(unit).unwrap()) {
            assert_eq!(plan.unit_with(block, tile.b.start, tile.c.start, tile.d.start), tile);
            assert_eq!(plan.unit_with(block, tile.b.end - 1, tile.c.end - 1, tile.d.end - 1), tile);
            assert!(
                seen.insert((plan.band(block).k, [tile.a.start, tile.b.start, tile.c.start, tile.d.start]))
            );
            cells += tile.cells(plan.band(block));
        }
        assert_eq!(cells, Band::all(n as usize).iter().map(visited).sum::<u64>(), "n = {n}");
    }
}

/// Stored ledgers depend on every number that goes into these.
#[test]
fn plan_version_1_never_changes() {
    let print = |n: u32| {
        let plan = Plan::new(Size::new(n)).unwrap();
        let mut numbers: Vec<usize> = Vec::new();
        for band in Band::all(n as usize) {
            numbers.extend(band.lead.iter().chain(&band.other).map(|&set| usize::from(set)));
        }
        for (block, tile) in
            (0..plan.units()).step_by(1 + plan.units() as usize / 5000).map(|unit| plan.unit(unit).unwrap())
        {
            let (band, [a, b, c, d]) = (plan.band(block), [tile.a, tile.b, tile.c, tile.d]);
            let weight = band.weight(a.end - band.step(), b.end - 1, c.end - 1, d.end - 1) as usize;
            numbers.extend([band.k, a.start, a.end, b.start, b.end, c.start, c.end, d.start, d.end, weight]);
        }
        (
            plan.units(),
            numbers.into_iter().fold(0u32, |print, number| (print ^ number as u32).wrapping_mul(16_777_619)),
        )
    };
    let expected: [(u64, u32); 33] = [
        (1, 2385850505),
        (1, 1551615854),
        (1, 3090026009),
        (3, 1819263147),
        (3, 162308602),
        (7, 3098748987),
        (4, 3860826269),
        (15, 2361221064),
        (11, 935695810),
        (31, 1079033646),
        (16, 24271117),
        (63, 2855742823),
        (42, 1805238740),
        (127, 3791888525),
        (96, 2100321934),
        (255, 2521369244),
        (259, 4237716248),
        (637, 629137467),
        (576, 3957207381),
        (2277, 3664739069),
        (1918, 443635314),
        (11980, 1296454606),
        (4376, 2900855299),
        (20973, 597445557),
        (10650, 3407884519),
        (57612, 2414135402),
        (141964, 497476781),
        (1051664, 1084281341),
        (2053006, 4057624104),
        (3862175, 2106486483),
        (10880249, 3166077651),
        (21952835, 1895965942),
        (51697397, 2580106760),
    ];
    assert_eq!((0..=32).map(print).collect::<Vec<_>>(), expected);
}

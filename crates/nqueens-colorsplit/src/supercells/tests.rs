//! Supercells at every size, against the naive twin and against the audit.

use itertools::iproduct;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::batches::Batch;
use super::join::Join;
use super::model::Allowance;
use super::shapes::{Shapes, shape};
use super::table::ShapeTable;
use super::{dense, sparse};
use crate::Backend;
use crate::cells::TileLines;
use crate::geometry::{Family, Grid, Lines, Set};
use crate::groups::Side;
use crate::plan::{Band, BraceletBand, Ordered, Plan, PlanVersion, Tile, Unit};
use crate::tests::{naive, never, workshops};
use crate::worker::{Worker, Workshop};

fn count(worker: &mut Worker, band: &BraceletBand, tile: &Tile) -> u128 {
    let (team, batch) = (worker.team(&never), Batch { units: vec![(0, tile.clone())] });
    worker.supercells.count(&team, (band, &batch), &|_| ()).unwrap()[0]
}

fn recount(worker: &mut Worker, band: &BraceletBand, tile: &Tile) -> u128 {
    let unit = Unit { band: &Ordered::Bracelets(band.clone()), tile: tile.clone(), cell_share: 0.0 };
    worker.recount(&unit, &never).unwrap()
}

/// A visited supercell of random bracelets, with at most about `cells`. The short bracelets come first.
fn supercell(band: &BraceletBand, cells: u64, random: &mut Xoshiro256PlusPlus) -> Tile {
    let mut places =
        [&band.lead, &band.lead, &band.other, &band.other].map(|all| random.random_range(0..all.len()));
    loop {
        let [a, b, c, d] = places.map(|place| place..place + 1);
        let tile = Tile { a, b, c, d };
        if band.visited(&tile).is_some() && band.cells(&tile) <= cells || places == [0; 4] {
            return tile;
        }
        places[random.random_range(0..4)] /= 2;
    }
}

fn sets<'a>(band: &'a BraceletBand, tile: &Tile) -> [&'a [Set]; 4] {
    [&band.lead[tile.a.start], &band.lead[tile.b.start], &band.other[tile.c.start], &band.other[tile.d.start]]
}

#[test]
fn whole_supercells_match_the_twin() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for band in (0..=18).flat_map(Band::all).map(BraceletBand::new) {
        let (n, tile) = (band.band.n, supercell(&band, 20_000, &mut random));
        let [a, b, c, d] = sets(&band, &tile);
        let cells = iproduct!(a, b, c, d).map(|(&a, &b, &c, &d)| naive::cell(n, [a, b, c, d]));
        let weight = band.weight(tile.a.start, tile.b.start, tile.c.start, tile.d.start);
        let twin = u128::from(weight) * cells.map(|(white, black)| u128::from(white * black)).sum::<u128>();
        for shop in workshops(n) {
            assert_eq!(count(&mut shop.worker(), &band, &tile), twin, "{:?}, {tile:?}", band.band);
        }
    }
}

/// The twin would take hours over a large supercell. So it checks the counts that some cells look up, and the
/// audit, which the twin checks elsewhere, takes the sum.
#[test]
fn supercells_of_every_size_match_the_twin_and_their_recount() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    // On large boards the uneven bands take too long, and so do the slower back ends.
    let is_quick = |band: &Band| band.imbalance() <= if band.n <= 24 { 9 } else { 2 };
    for band in (4..=32).flat_map(Band::all).filter(is_quick).map(BraceletBand::new) {
        let n = band.band.n;
        let tile = supercell(&band, if n <= 22 { 60_000 } else { 5000 }, &mut random);
        let (shapes, shops) = (Shapes::new(&band, &tile, &never).unwrap(), workshops(n));
        let mut workers: Vec<_> = shops.iter().map(Workshop::worker).collect();
        let sum = recount(&mut workers[0], &band, &tile);
        workers.truncate(if n <= 24 { usize::MAX } else { 1 });
        for worker in &mut workers {
            assert_eq!(count(worker, &band, &tile), sum, "{:?}, {tile:?}", band.band);
        }
        if TileLines::of_bracelets(&band, &tile).is_barren(n) {
            continue;
        }
        let mut compared = 0;
        while compared < 3 {
            let cell = sets(&band, &tile).map(|sets| sets[random.random_range(0..sets.len())]);
            let [a, b] = [cell[0], cell[1]].map(|set| Family::Lead.lines(n, set));
            let [c, d] = [cell[2], cell[3]].map(|set| Family::Other.lines(n, set));
            let mut look_up = |color: usize, rows: [Lines; 2], columns: [Lines; 2]| {
                let row = shapes.rows.find(color, shape(n, rows, 0))?;
                let column = shapes.columns.find(color, shape(n, columns, 1))?;
                let table = workers[0].supercells.tables[color].counts();
                Some(table.get(table.place(row, column)))
            };
            // On an odd board a layout may be there only as its reflection.
            let black = look_up(1, [c.rest(n), a.rest(n)], [b.rest(n), d.rest(n)]);
            if let Some(counts) = look_up(0, [a, c], [b, d]).zip(black) {
                assert_eq!(counts, naive::cell(n, cell), "{:?}, {cell:?}", band.band);
                compared += 1;
            }
        }
    }
}

#[test]
fn a_count_does_not_depend_on_the_memory_or_the_threads() {
    for band in [19, 20].into_iter().flat_map(|n| Band::all(n).into_iter().take(3)).map(BraceletBand::new) {
        let (n, firsts) = (band.band.n, Vec::from_iter(band.firsts(&(0..band.lead.len()))));
        let a = firsts[firsts.len() - 2]..firsts[firsts.len() - 1] + 1;
        let tile = Tile { b: a.end - 2..a.end, a, c: 3..5, d: 2..4 };
        let mut shop = workshops(n).remove(0);
        let whole = recount(&mut shop.worker(), &band, &tile);
        assert!(whole > 0, "{:?}", band.band);
        // The last two leave room for only a few groups of each side, and for branches of a few chunks.
        for (threads, bytes, job) in
            [(1, 1 << 28, 1 << 20), (64, 1 << 28, 2000), (1, 300_000, 1000), (3, 300_000, 200)]
        {
            shop.allowance = Allowance { teams: 1, threads, bytes, job, long_job: 2 * job, ..shop.allowance };
            assert_eq!(count(&mut shop.worker(), &band, &tile), whole, "{:?}, {threads}, {bytes}", band.band);
        }
    }
}

/// A placement has 16 bits for its group, and a hit 16 for each side's.
#[test]
fn sides_of_more_groups_than_16_bits_can_number_are_counted_in_stretches() {
    // With one queen in each quarter, a group is one placement.
    let lines: Vec<Lines> = (0..300).map(|at| Lines { parity: 0, set: 1 << (at % 7) }).collect();
    let few = [Lines { parity: 1, set: 1 }, Lines { parity: 1, set: 8 }];
    let (long, short) = (Side { rows: &lines, columns: &lines }, Side { rows: &few, columns: &few });
    let shop = Workshop::apart(Grid::empty(14), Backend::default(), 1 << 28, 1);
    let team = shop.worker().team(&never);
    let mask = |side: Side<'_>, at: usize| {
        let line = |lines: Lines| lines.iter().next().unwrap();
        Grid::empty(14)
            .diagonals(line(side.rows[at / side.columns.len()]), line(side.columns[at % side.columns.len()]))
    };
    for (fill, [probes, lanes]) in iproduct!([dense::fill, sparse::fill], [[long, short], [short, long]]) {
        let (join, mut table) = (Join { probes, lanes }, ShapeTable::default());
        table.reset([join; 4], 0);
        fill(&team, (join, 1 << 28), &mut table.region(0), &|_| ()).unwrap();
        let counts = table.counts();
        for (place, (lane, probe)) in iproduct!(0..lanes.len(), 0..probes.len()).enumerate() {
            assert_eq!(
                counts.get(place),
                u64::from(mask(probes, probe) & mask(lanes, lane) == 0),
                "{lane}, {probe}"
            );
        }
    }
}

#[test]
fn hits_past_two_digits_are_carried() {
    let one = [Lines { parity: 0, set: 1 }; 2];
    let (side, mut table) = (Side { rows: &one, columns: &one }, ShapeTable::default());
    table.reset([Join { probes: side, lanes: side }; 4], 0);
    table.region(1).strips(2..3).for_each(|mut strip| strip.add_ones(std::iter::repeat_n(3, 3_003_000)));
    table.finish();
    assert_eq!([26, 27, 28].map(|place| table.counts().get(place)), [0, 3_003_000, 0]);
}

#[test]
fn counts_past_two_digits_are_multiplied_whole() {
    // The outermost lines of a large board have such counts.
    let band = BraceletBand::new(Band::all(32)[0]);
    let places = |all: &[crate::plan::Bracelet]| all.iter().position(|sets| sets.contains(&0x00ff)).unwrap();
    let at = places(&band.lead);
    let (tile, shop) =
        (Tile { a: at..at + 1, b: at..at + 1, c: at..at + 1, d: at..at + 1 }, workshops(32).remove(0));
    let worker = &mut shop.worker();
    assert_eq!(count(worker, &band, &tile), recount(worker, &band, &tile));
    assert!(worker.supercells.tables[0].counts().carries(0..usize::MAX).count() > 0);
}

#[test]
fn a_shorter_time_or_a_slower_back_end_makes_smaller_batches() {
    let plan = Plan::with_version(crate::Size::new(28), PlanVersion::Three).unwrap();
    let batches = |backend: Backend, seconds: u64| {
        let mut shop = Workshop::pooled(&plan, backend, (1 << 30, std::time::Duration::from_secs(seconds)));
        shop.allowance = Allowance { teams: 1, threads: 1, bytes: usize::MAX, ..shop.allowance };
        shop.batches(&plan, plan.units_of(3000)).len()
    };
    assert!(batches(Backend::PORTABLE, 100) > batches(Backend::PORTABLE, 900));
    assert!(
        Backend::default().slowness() > 1.0
            || batches(Backend::PORTABLE, 900) > batches(Backend::default(), 900)
    );
}

#[test]
fn batches_hold_each_wanted_unit_once_and_do_not_cover_wide_gaps() {
    let plan = Plan::with_version(crate::Size::new(30), PlanVersion::Three).unwrap();
    let (units, shop) = (plan.units_of(6000), workshops(30).remove(0));
    let Ordered::Bracelets(band) = plan.unit(units.start).unwrap().band else { unreachable!() };
    for step in [1, 2, 7, 100] {
        let batches = shop.batches(&plan, units.clone().step_by(step));
        let mut found: Vec<u64> = batches.iter().flat_map(|batch| &batch.units).map(|unit| unit.0).collect();
        found.sort_unstable();
        assert!(batches.len() > 1 && found.into_iter().eq(units.clone().step_by(step)));
        assert!(batches.iter().all(|batch| 2 * batch.cells(band) >= band.cells(&batch.hull())), "{step}");
    }
}

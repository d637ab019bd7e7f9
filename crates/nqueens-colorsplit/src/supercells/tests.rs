//! Supercells at every size, against the naive twin and against the audit.

use itertools::iproduct;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::counter::TileShapes;
use super::shapes::{Direction, shape};
use crate::cells::TileLines;
use crate::geometry::{Family, Lines, Set};
use crate::memory::Limits;
use crate::plan::{Band, BraceletBand, Ordered, Tile, Unit};
use crate::tests::{naive, never, workers};
use crate::worker::Worker;

fn count(worker: &mut Worker, band: &BraceletBand, tile: &Tile) -> u128 {
    worker.supercells.count(&mut worker.scratch, band, tile, &never, &|_| ()).unwrap()
}

fn recount(worker: &mut Worker, band: &BraceletBand, tile: &Tile) -> u128 {
    let unit = Unit { band: &Ordered::Bracelets(band.clone()), tile: tile.clone(), cell_share: 0.0 };
    worker.recount(&unit, &never).unwrap()
}

/// A supercell of random bracelets, with at most about `cells`. The short bracelets come first.
fn supercell(band: &BraceletBand, cells: u64, random: &mut Xoshiro256PlusPlus) -> Tile {
    let mut places =
        [&band.lead, &band.lead, &band.other, &band.other].map(|all| random.random_range(0..all.len()));
    loop {
        let [a, b, c, d] = places.map(|place| place..place + 1);
        let tile = Tile { a, b, c, d };
        if band.cells(&tile) <= cells || places == [0; 4] {
            return tile;
        }
        places[random.random_range(0..4)] /= 2;
    }
}

fn sets<'a>(band: &'a BraceletBand, tile: &Tile) -> [&'a [Set]; 4] {
    [&band.lead[tile.a.start], &band.lead[tile.b.start], &band.other[tile.c.start], &band.other[tile.d.start]]
}

/// The number of a color's shape, if the tile has it.
fn number(direction: &Direction, color: usize, [probe, lane]: [Lines; 2]) -> Option<usize> {
    let part = &direction.shapes[color].parts[probe.parity];
    let place = |all: &[Lines], lines: Lines| all.iter().position(|&other| other == lines);
    Some(part.starts[place(&part.lanes, lane)?] + place(&part.probes, probe)?)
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
        for worker in &mut workers(n) {
            assert_eq!(count(worker, &band, &tile), twin, "{:?}, {tile:?}", band.band);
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
        let (shapes, mut workers) = (TileShapes::new(&band, &tile), workers(n));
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
            let look_up = |color: usize, rows: [Lines; 2], columns: [Lines; 2]| {
                let row = number(&shapes.rows, color, shape(n, rows, 0))?;
                let column = number(&shapes.columns, color, shape(n, columns, 1))?;
                Some(workers[0].supercells.tables[color].get(row, column))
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
fn a_count_does_not_depend_on_the_memory() {
    for band in [19, 22].into_iter().flat_map(|n| Band::all(n).into_iter().take(3)).map(BraceletBand::new) {
        let (n, a) = (band.band.n, band.lead.len() - 1);
        let tile = Tile { a: a..a + 1, b: a - 3..a + 1, c: 3..4, d: 0..4 };
        let worker = &mut workers(n)[0];
        let whole = count(worker, &band, &tile);
        assert!(whole > 0 && whole == recount(worker, &band, &tile), "{:?}", band.band);
        let limits = worker.scratch.limits;
        worker.scratch.limits = Limits {
            probes: 3000,
            sparse_side: 20_000,
            lane_placements: 4000,
            table_bytes: 600_000,
            ..limits
        };
        assert_eq!(count(worker, &band, &tile), whole, "{:?}", band.band);
    }
}

//! Cells and tiles at every size, on every back end.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{naive, never, workshops};
use crate::cells::{Layout, SheetCounter};
use crate::geometry::{Family, Grid, SPARE_BIT};
use crate::plan::{Band, Ordered, SetBand, Tile, Unit};
use crate::worker::{Worker, Workshop};
use crate::{Backend, memory};

fn bands() -> impl Iterator<Item = Band> {
    (4..=32).flat_map(Band::all)
}

fn workers(shops: &[Workshop]) -> Vec<Worker<'_>> {
    shops.iter().map(Workshop::worker).collect()
}

fn count(worker: &mut Worker, band: &SetBand, tile: &Tile) -> u128 {
    worker.sheets.count(&mut worker.scratch, band, tile, &never, &|_| ()).unwrap()
}

fn recount(worker: &mut Worker, band: &SetBand, tile: &Tile) -> u128 {
    worker
        .recount(&Unit { band: &Ordered::Sets(band.clone()), tile: tile.clone(), cell_share: 0.0 }, &never)
        .unwrap()
}

fn is_barren(band: &SetBand, tile: &Tile) -> bool {
    band.lines(tile).is_barren(band.band.n)
}

fn single(band: &SetBand, [a, b, c, d]: [usize; 4]) -> Tile {
    Tile { a: a..a + band.step(), b: b..b + 1, c: c..c + 1, d: d..d + 1 }
}

/// A tile of up to these extents, placed by four numbers so that it has visited cells.
fn tile_at(band: &SetBand, picks: [u16; 4], [a, b, c, d]: [usize; 4]) -> Tile {
    let step = band.step();
    let last = usize::from(picks[0]) % band.lead.len() / step * step;
    let ending = |pick: u16, end: usize, length: usize| {
        let end = (usize::from(pick) % end + length).min(end);
        end.saturating_sub(length)..end
    };
    Tile {
        a: (last + step).saturating_sub(a * step)..last + step,
        b: ending(picks[1], band.lead_end(last), b),
        c: ending(picks[2], band.other_end(last), c),
        d: ending(picks[3], band.other_end(last), d),
    }
}

fn visited(band: &SetBand, tile: &Tile) -> Vec<[usize; 4]> {
    let cells = itertools::iproduct!(tile.a.clone(), tile.b.clone(), tile.c.clone(), tile.d.clone());
    cells.filter(|&(a, b, c, d)| band.weight(a, b, c, d) > 0).map(Into::into).collect()
}

/// Counts a tile on every back end, and compares both colors of some cells of its last sheet with the twin's.
fn compare(workers: &mut [Worker], band: &SetBand, tile: &Tile, cells: &[[usize; 4]]) -> u128 {
    let twins: Vec<_> = cells
        .iter()
        .map(|&[a, b, c, d]| {
            naive::cell(band.band.n, [band.lead[a], band.lead[b], band.other[c], band.other[d]])
        })
        .collect();
    let sums = workers.iter_mut().map(|worker| {
        let sum = count(worker, band, tile);
        for (&[a, b, c, d], &twin) in cells.iter().zip(&twins).filter(|(cell, _)| cell[2] + 1 == tile.c.end) {
            let (set, i, j) = ((a - tile.a.start) / band.step(), b - tile.b.start, d - tile.d.start);
            if is_barren(band, &tile.sheet(c)) {
                assert_eq!(twin.0 * twin.1, 0, "{:?}, {tile:?}", band.band);
            } else {
                assert_eq!(
                    (worker.sheets.tables.white.get(set, i, j), worker.sheets.tables.black.get(set, j, i)),
                    twin,
                    "{:?}, {tile:?}",
                    band.band
                );
            }
        }
        sum
    });
    let sums: Vec<u128> = sums.collect();
    assert!(sums.iter().all(|&sum| sum == sums[0]));
    if cells.len() as u64 == band.cells(tile) {
        let weighted = cells
            .iter()
            .zip(twins)
            .map(|(&[a, b, c, d], (white, black))| u64::from(band.weight(a, b, c, d)) * white * black);
        assert_eq!(sums[0], weighted.sum::<u64>().into(), "{:?}, {tile:?}", band.band);
    }
    sums[0]
}

/// Runs a property on seeded picks, for each size and each band up to an imbalance.
fn for_all(cases: u32, imbalance: usize, property: impl Fn(&mut [Worker], &SetBand, [u16; 4])) {
    for band in bands().filter(|band| band.imbalance() <= imbalance) {
        let shops = workshops(band.n);
        let (workers, sets) = (std::cell::RefCell::new(workers(&shops)), SetBand::new(band));
        let rng_seed = RngSeed::Fixed((32 * band.n + band.k) as u64);
        let mut runner = TestRunner::new(Config {
            cases,
            rng_seed,
            max_shrink_iters: 0,
            failure_persistence: None,
            ..Config::default()
        });
        let outcome = runner.run(&any::<[u16; 4]>(), |picks| {
            property(&mut workers.borrow_mut(), &sets, picks);
            Ok(())
        });
        outcome.unwrap();
    }
}

#[test]
fn single_cells_match_the_twin() {
    for_all(2, 9, |workers, band, picks| {
        let tile = tile_at(band, picks, [1; 4]);
        compare(workers, band, &tile, &visited(band, &tile));
    });
}

#[test]
fn small_tiles_match_the_twin() {
    for_all(1, 4, |workers, band, picks| {
        // Pushed against the diagonal, where sets tie and weights vary.
        let mut tile = tile_at(band, picks, [2, 2, 1, 2]);
        if band.band.n % 2 == 0 {
            let near = tile.a.end.saturating_sub(band.step() + 1)..tile.a.end;
            [tile.b, tile.c, tile.d] = [near.clone(), near.end - 1..near.end, near];
        }
        compare(workers, band, &tile, &visited(band, &tile));
    });
}

#[test]
fn tiles_with_deep_trees_match_the_twin_and_their_recount() {
    for_all(1, 5, |workers, band, picks| {
        let tile = tile_at(band, picks, if band.band.n <= 26 { [3, 45, 2, 37] } else { [1, 34, 1, 33] });
        let last: Vec<_> = visited(band, &tile.sheet(tile.c.end - 1));
        let some: Vec<_> = last.iter().copied().step_by(1 + last.len() / 3).collect();
        let sum = compare(workers, band, &tile, &some);
        assert_eq!(recount(&mut workers[0], band, &tile), sum, "{:?}, {tile:?}", band.band);
    });
}

/// The outermost lines have the largest groups and the densest cells, and reach the corners.
#[test]
fn the_outermost_cells_match_the_twin_in_every_band_that_can_count() {
    for band in bands().map(SetBand::new) {
        let (n, white) = (band.band.n, band.band.white_queens());
        let outermost = |family: Family, sets: &[u16], ranks: Vec<usize>| {
            let heavier = |set: u16| if 2 * white >= n { set } else { family.all(n) ^ set };
            ranks.into_iter().max_by_key(|&rank| family.lines(n, heavier(sets[rank])).spread(n)).unwrap()
        };
        let a = outermost(Family::Lead, &band.lead, (0..band.lead.len()).step_by(band.step()).collect());
        let c = outermost(Family::Other, &band.other, (0..band.other_end(a)).collect());
        let tile = single(&band, [a, a, c, c]);
        // A barren cell is not listed at all, and the twin would take minutes to agree at the larger sizes.
        if n <= 20 || !is_barren(&band, &tile) {
            compare(&mut workers(&workshops(n)), &band, &tile, &[[a, a, c, c]]);
        }
    }
}

#[test]
fn two_squares_share_a_bit_exactly_when_they_share_a_diagonal() {
    for (n, color) in itertools::iproduct!(1..=32, 0..2) {
        let squares = itertools::iproduct!(0..n, 0..n).filter(|(row, column)| (row + column) % 2 == color);
        let squares: Vec<_> =
            squares.map(|(row, column)| (row, column, Grid::empty(n).diagonals(row, column))).collect();
        for (one, other) in itertools::iproduct!(&squares, &squares) {
            assert_eq!(one.2 & other.2 != 0, one.0.abs_diff(other.0) == one.1.abs_diff(other.1));
            assert_eq!((one.2.count_ones(), one.2 >> SPARE_BIT), (2, 0));
        }
    }
}

#[test]
fn a_tile_with_too_many_probes_is_cut_and_gives_the_sum_of_its_parts() {
    let shop = Workshop::apart(Grid::empty(24), Backend::default(), memory::least(24), 1);
    let (band, worker) = (&SetBand::new(Band::all(24)[0]), &mut shop.worker());
    let tile = Tile { a: 300..364, b: 0..100, c: 0..2, d: 0..3 };
    worker.sheets = SheetCounter::new(20_000);
    assert!(worker.sheets.prepare(&mut worker.scratch, band, &tile, &never).is_err());
    let whole = count(worker, band, &tile);
    worker.room = 500;
    let parts = [0..35, 35..70, 70..100].map(|b| recount(worker, band, &Tile { b, ..tile.clone() }));
    assert!(whole > 0 && whole == parts.iter().sum::<u128>());
}

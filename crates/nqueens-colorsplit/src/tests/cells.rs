//! Cells and tiles at every size, on every back end.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{naive, never};
use crate::Backend;
use crate::band::Band;
use crate::geometry::{Family, Quarter, SPARE_BIT};
use crate::tile::Tile;
use crate::worker::Worker;

fn single(band: &Band, [a, b, c, d]: [usize; 4]) -> Tile {
    Tile { a: a..a + band.step(), b: b..b + 1, c: c..c + 1, d: d..d + 1 }
}

/// A tile of up to these extents, placed by four numbers so that it has visited cells.
fn tile_at(band: &Band, picks: [u16; 4], [a, b, c, d]: [usize; 4]) -> Tile {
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

fn visited(band: &Band, tile: &Tile) -> Vec<[usize; 4]> {
    let cells = itertools::iproduct!(tile.a.clone(), tile.b.clone(), tile.c.clone(), tile.d.clone());
    cells.filter(|&(a, b, c, d)| band.weight(a, b, c, d) > 0).map(Into::into).collect()
}

/// Counts a tile on every back end, and compares both colors of some cells of its last sheet with the twin's.
fn compare(workers: &mut [Worker], band: &Band, tile: &Tile, cells: &[[usize; 4]]) -> u128 {
    let twins: Vec<_> = cells.iter().map(|&cell| naive::cell(band, cell)).collect();
    let sums = workers.iter_mut().map(|worker| {
        let sum = worker.count(band, tile, &never, &|_| ()).unwrap();
        for (&[a, b, c, d], &twin) in cells.iter().zip(&twins).filter(|(cell, _)| cell[2] + 1 == tile.c.end) {
            let (set, i, j) = ((a - tile.a.start) / band.step(), b - tile.b.start, d - tile.d.start);
            if tile.sheet(c).is_barren(band) {
                assert_eq!(twin.0 * twin.1, 0, "n = {}, k = {}, {tile:?}", band.n, band.k);
            } else {
                assert_eq!(
                    (worker.white.get(set, i, j), worker.black.get(set, j, i)),
                    twin,
                    "n = {}, k = {}, {tile:?}",
                    band.n,
                    band.k
                );
            }
        }
        sum
    });
    let sums: Vec<u128> = sums.collect();
    assert!(sums.iter().all(|&sum| sum == sums[0]));
    if cells.len() as u64 == tile.cells(band) {
        let weighted = cells
            .iter()
            .zip(twins)
            .map(|(&[a, b, c, d], (white, black))| u64::from(band.weight(a, b, c, d)) * white * black);
        assert_eq!(sums[0], weighted.sum::<u64>().into(), "n = {}, k = {}, {tile:?}", band.n, band.k);
    }
    sums[0]
}

fn workers() -> Vec<Worker> {
    Backend::available().map(Worker::new).collect()
}

/// Runs a property on seeded picks, for each size and each band up to an imbalance.
fn for_all(cases: u32, imbalance: usize, property: impl Fn(&mut [Worker], &Band, [u16; 4])) {
    let workers = std::cell::RefCell::new(workers());
    for band in (4..=32).flat_map(Band::all).filter(|band| band.imbalance() <= imbalance) {
        let rng_seed = RngSeed::Fixed((32 * band.n + band.k) as u64);
        let mut runner = TestRunner::new(Config {
            cases,
            rng_seed,
            max_shrink_iters: 0,
            failure_persistence: None,
            ..Config::default()
        });
        let outcome = runner.run(&any::<[u16; 4]>(), |picks| {
            property(&mut workers.borrow_mut(), &band, picks);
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
        if band.n % 2 == 0 {
            let near = tile.a.end.saturating_sub(band.step() + 1)..tile.a.end;
            [tile.b, tile.c, tile.d] = [near.clone(), near.end - 1..near.end, near];
        }
        compare(workers, band, &tile, &visited(band, &tile));
    });
}

#[test]
fn tiles_with_deep_trees_match_the_twin_and_their_recount() {
    for_all(1, 5, |workers, band, picks| {
        let tile = tile_at(band, picks, if band.n <= 26 { [3, 45, 2, 37] } else { [1, 34, 1, 33] });
        let last: Vec<_> = visited(band, &tile.sheet(tile.c.end - 1));
        let some: Vec<_> = last.iter().copied().step_by(1 + last.len() / 3).collect();
        let sum = compare(workers, band, &tile, &some);
        assert_eq!(
            workers[0].recount(band, &tile, &never),
            Some(sum),
            "n = {}, k = {}, {tile:?}",
            band.n,
            band.k
        );
    });
}

/// The outermost lines have the largest groups and the densest cells, and reach the corners.
#[test]
fn the_outermost_cells_match_the_twin_in_every_band_that_can_count() {
    let mut workers = workers();
    for band in (4..=32).flat_map(Band::all) {
        let outermost = |family: Family, sets: &[u16], ranks: Vec<usize>| {
            let heavier =
                |set: u16| if 2 * band.white_queens() >= band.n { set } else { family.all(band.n) ^ set };
            ranks.into_iter().max_by_key(|&rank| family.spread(band.n, heavier(sets[rank]))).unwrap()
        };
        let a = outermost(Family::Lead, &band.lead, (0..band.lead.len()).step_by(band.step()).collect());
        let c = outermost(Family::Other, &band.other, (0..band.other_end(a)).collect());
        let tile = single(&band, [a, a, c, c]);
        // A barren cell is not listed at all, and the twin would take minutes to agree at the larger sizes.
        if band.n <= 20 || !tile.is_barren(&band) {
            compare(&mut workers, &band, &tile, &[[a, a, c, c]]);
        }
    }
}

#[test]
fn two_squares_share_a_bit_exactly_when_they_share_a_diagonal() {
    use Family::{Lead, Other};
    for (n, color) in
        itertools::iproduct!(1..=32, [[(Lead, Lead), (Other, Other)], [(Lead, Other), (Other, Lead)]])
    {
        let squares = color.into_iter().flat_map(|(rows, columns)| {
            let square = move |(i, j)| {
                (rows.line(n, i), columns.line(n, j), Quarter { n, rows, columns }.diagonals(i, j))
            };
            itertools::iproduct!(0..rows.lines(n), 0..columns.lines(n)).map(square)
        });
        let squares: Vec<_> = squares.collect();
        for (one, other) in itertools::iproduct!(&squares, &squares) {
            assert_eq!(one.2 & other.2 != 0, one.0.abs_diff(other.0) == one.1.abs_diff(other.1));
            assert_eq!((one.2.count_ones(), one.2 >> SPARE_BIT), (2, 0));
        }
    }
}

#[test]
fn a_tile_with_too_many_probes_is_cut_and_gives_the_sum_of_its_parts() {
    let band = &Band::all(32)[0];
    let (tile, mut worker) =
        (Tile { a: 300..364, b: 0..100, c: 0..1, d: 0..2 }, Worker::new(Backend::default()));
    assert!(worker.prepare(band, &tile, &never).is_err());
    let whole = worker.count(band, &tile, &never, &|_| ()).unwrap();
    let parts =
        [0..35, 35..70, 70..100].map(|b| worker.recount(band, &Tile { b, ..tile.clone() }, &never).unwrap());
    assert!(whole > 0 && whole == parts.iter().sum::<u128>());
}

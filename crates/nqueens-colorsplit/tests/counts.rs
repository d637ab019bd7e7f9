//! Whole counts against the published ones (OEIS A000170 and A002562), and the public pieces.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use itertools::iproduct;
use nqueens_colorsplit::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const VERSIONS: [PlanVersion; 3] = [PlanVersion::One, PlanVersion::Two, PlanVersion::Three];
const ALL: [u128; 18] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712, 365_596, 2_279_184, 14_772_512, 95_815_104,
];
const UNIQUE: [u128; 18] =
    [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45_752, 285_053, 1_846_955, 11_977_939];

#[test]
fn every_back_end_gives_the_published_counts() {
    for (backend, version) in iproduct!(Backend::available(), VERSIONS) {
        for (n, count) in (0..).zip(ALL) {
            let solver = Solver::new().backend(backend).plan(version);
            assert_eq!(solver.count(Size::new(n)), Ok(count), "{backend}, plan {version}, n = {n}");
        }
    }
}

#[test]
fn the_vector_back_end_of_this_processor_is_the_default() {
    #[cfg(target_arch = "x86_64")]
    {
        let wide = is_x86_feature_detected!("avx512bitalg") && is_x86_feature_detected!("gfni");
        assert_eq!(Backend::default().name() == "avx512", wide);
        assert_eq!(Backend::available().any(|one| one.name() == "avx2"), is_x86_feature_detected!("avx2"));
    }
    #[cfg(target_arch = "aarch64")]
    assert_eq!(Backend::default().name(), "neon");
    assert_eq!(Backend::available().last(), Some(Backend::PORTABLE));
}

#[test]
fn symmetric_solutions_give_the_unique_counts_and_expose_a_wrong_total() {
    for (n, (all, unique)) in (0..).zip(ALL.into_iter().zip(UNIQUE)) {
        assert_eq!(Solver::new().unique_among(Size::new(n), all), Ok(unique), "n = {n}");
        assert_eq!(Solver::new().unique_among(Size::new(n), all + 4), Err(Unfinished::Inconsistent));
    }
    assert_eq!(Solver::new().unique_among(Size::new(20), 39_029_188_884), Ok(4_878_666_808));
}

#[test]
fn a_recount_agrees_unit_by_unit() {
    for plan in
        iproduct!(0..=14, VERSIONS).map(|(n, version)| Plan::with_version(Size::new(n), version).unwrap())
    {
        let [first, second] = [(); 2].map(|()| Mutex::new(vec![None; plan.units() as usize]));
        Solver::new()
            .count_units(&plan, 0..plan.units() + 3, |unit, thirds| {
                first.lock().unwrap()[unit as usize] = Some(thirds)
            })
            .unwrap();
        let auditor = Solver::new().backend(Backend::PORTABLE);
        auditor
            .recount_units(&plan, 0..plan.units(), |unit, thirds| {
                second.lock().unwrap()[unit as usize] = Some(thirds)
            })
            .unwrap();
        assert_eq!(first.into_inner().unwrap(), second.into_inner().unwrap());
    }
}

#[test]
fn shards_partition_the_plan_evenly_and_never_change() {
    let plan = Plan::new(Size::new(20)).unwrap();
    for count in [1, 2, 7, 64, 5000] {
        let mut units: Vec<u64> = Vec::new();
        for shard in (0..count).map(|index| Shard::new(index, count).unwrap()) {
            assert!(shard.units(&plan).all(|unit| Shard::of_unit(&plan, unit, count) == Some(shard)));
            let share: f64 = shard.units(&plan).map(|unit| plan.share(unit)).sum();
            assert!(count > 64 || (share * f64::from(count) - 1.0).abs() < 0.2, "{shard}: {share}");
            assert_eq!(shard.units(&plan).count() as u64, shard.len(&plan));
            units.extend(shard.units(&plan));
        }
        units.sort();
        assert!(units.into_iter().eq(0..plan.units()));
    }
    assert!(Shard::new(3, 10).unwrap().units(&plan).take(5).eq([3, 19, 25, 31, 47]));
    assert_eq!((Shard::new(2, 2), Shard::of_unit(&plan, 1, 0)), (None, None));
}

#[test]
fn shards_of_plan_3_partition_it_into_tiles() {
    let plan = Plan::with_version(Size::new(24), PlanVersion::Three).unwrap();
    for count in [1, 7, 64, plan.tiles() as u32] {
        let (mut units, mut share): (Vec<u64>, f64) = Default::default();
        for shard in (0..count).map(|index| Shard::new(index, count).unwrap()) {
            assert!(shard.units(&plan).all(|unit| shard.contains(&plan, unit)) && shard.len(&plan) > 0);
            assert_eq!(shard.units(&plan).count() as u64, shard.len(&plan));
            let own: f64 = shard.units(&plan).map(|unit| plan.share(unit)).sum();
            assert!((shard.share(&plan) / own - 1.0).abs() < 1e-9);
            units.extend(shard.units(&plan));
            share += own;
        }
        units.sort();
        assert!(units.into_iter().eq(0..plan.units()) && (share - 1.0).abs() < 1e-9);
    }
}

#[cfg(not(target_family = "wasm"))]
#[test]
fn a_unit_counts_the_same_alone_and_in_its_tile_on_any_threads() {
    let plan = Plan::with_version(Size::new(19), PlanVersion::Three).unwrap();
    let tile: Vec<u64> =
        Shard::of_unit(&plan, plan.units() / 3, plan.tiles() as u32).unwrap().units(&plan).collect();
    let count = |threads: usize, memory: usize, units: &[u64]| {
        let (pool, found) =
            (rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(), Mutex::new(Vec::new()));
        let keep = |unit, thirds| found.lock().unwrap().push((unit, thirds));
        pool.install(|| Solver::new().memory(memory).count_units(&plan, units.to_vec(), keep)).unwrap();
        let mut found = found.into_inner().unwrap();
        found.sort();
        found
    };
    let alone: Vec<_> = tile.iter().flat_map(|&unit| count(1, DEFAULT_MEMORY, &[unit])).collect();
    assert!(alone.len() > 2 && alone.iter().all(|unit| unit.1 > 0));
    for (threads, memory) in iproduct!([1, 2, 9], [plan.least_memory(), 1 << 30]) {
        assert_eq!(count(threads, memory, &tile), alone, "{threads} threads of {memory} bytes");
    }
}

#[test]
fn plans_from_18_have_at_least_256_units() {
    assert!((18..=32).all(|n| Plan::new(Size::new(n)).unwrap().units() >= 256));
    assert_eq!(count(Size::new(33)), Err(Unfinished::TooLarge { limit: MAX_SIZE }));
}

#[test]
fn a_count_that_was_stopped_once_gives_no_number() {
    struct Once(AtomicU32);
    impl Observer for Once {
        fn should_stop(&self) -> bool {
            self.0.fetch_add(1, Ordering::Relaxed) == 500
        }
    }
    for (n, version) in iproduct!([14, 31, 32], VERSIONS) {
        assert_eq!(
            Solver::new().plan(version).observer(Once(AtomicU32::new(0))).count(Size::new(n)),
            Err(Unfinished::Stopped)
        );
    }
}

#[test]
fn progress_ends_at_the_whole() {
    struct Furthest(Mutex<f64>);
    impl Observer for Furthest {
        fn progress(&self, fraction: f64) {
            let mut furthest = self.0.lock().unwrap();
            *furthest = furthest.max(fraction);
        }
    }
    for version in VERSIONS {
        let furthest = Furthest(Mutex::new(0.0));
        Solver::new().plan(version).observer(&furthest).count(Size::new(15)).unwrap();
        assert!(furthest.0.into_inner().unwrap() > 0.999_999);
    }
}

#[test]
fn an_estimate_rests_on_at_least_two_samples() {
    for (n, version) in iproduct!([0, 1, 4, 15], VERSIONS) {
        let estimate = Solver::new().plan(version).estimate(Size::new(n), Duration::ZERO).unwrap();
        assert!(
            estimate.samples >= 2 && estimate.core_seconds.is_finite() && estimate.error.is_finite(),
            "{estimate:?}"
        );
    }
}

#[test]
fn nothing_left_takes_no_time() {
    let plan = Plan::with_version(Size::new(24), PlanVersion::Two).unwrap();
    let estimate =
        Solver::new().estimate_units(&plan, Shard::WHOLE, |_| false, Duration::from_secs(1)).unwrap();
    assert_eq!((estimate.core_seconds, estimate.error, estimate.samples), (0.0, 0.0, 0));
}

#[test]
fn too_little_memory_is_refused_with_the_amount() {
    let least = Plan::new(Size::new(16)).unwrap().least_memory();
    for solver in VERSIONS.map(|version| Solver::new().plan(version)) {
        assert_eq!(solver.clone().memory(least).count(Size::new(16)), Ok(ALL[16]));
        let refused = Err(Unfinished::OutOfMemory { bytes: least as u64 });
        assert_eq!(solver.memory(least - 1).count(Size::new(16)), refused);
    }
    assert!((0..=32).all(|n| Plan::new(Size::new(n)).unwrap().least_memory() <= DEFAULT_MEMORY));
}

/// The boards that extend some first rows, by plain backtracking.
fn solutions(n: u32, first: &mut Vec<u32>, found: &mut Vec<Board>) {
    if first.len() as u32 == n {
        return found.push(Board::from_columns(first.clone()).unwrap());
    }
    for square in (0..n).map(|column| Square::at(first.len() as u32, column)).collect::<Vec<_>>() {
        if (0..).zip(&*first).all(|(row, &column)| !Square::at(row, column).attacks(square)) {
            first.push(square.column.get());
            solutions(n, first, found);
            first.pop();
        }
    }
}

#[test]
fn a_puzzle_has_the_solutions_that_obey_it() {
    let (mut random, mut solvable) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for n in 0..=10 {
        let mut all = Vec::new();
        solutions(n, &mut Vec::new(), &mut all);
        for (givens, blocks, diagonals) in iproduct!(0..n.min(3) + 1, [0, n], 0..n.min(2) + 1) {
            let mut squares = |count| -> Vec<Square> {
                (0..count).map(|_| Square::at(random.random_range(0..n), random.random_range(0..n))).collect()
            };
            let puzzle = Puzzle::new(Size::new(n)).unwrap().place(squares(givens)).unwrap();
            let excluded =
                squares(diagonals).into_iter().zip(0..).map(|(square, at)| square.diagonals()[at % 2]);
            let puzzle = puzzle.exclude(excluded).unwrap().block(squares(blocks)).unwrap();
            let obeying = all.iter().filter(|board| puzzle.is_solved_by(board)).count() as u128;
            assert_eq!(Solver::new().count_puzzle(&puzzle), Ok(obeying), "{puzzle:?}");
            assert!(Solver::new().estimate_puzzle(&puzzle, Duration::ZERO).unwrap().core_seconds.is_finite());
            solvable += u32::from(obeying > 0);
        }
    }
    assert!(solvable > 50);
}

#[test]
fn a_square_is_either_given_or_blocked() {
    for n in [15, 16] {
        let (empty, square) = (Puzzle::new(Size::new(n)).unwrap(), [Square::at(3, 6)]);
        let either = [empty.clone().place(square), empty.block(square)];
        let counts = either.map(|puzzle| Solver::new().count_puzzle(&puzzle.unwrap()).unwrap());
        assert!(counts[0] > 0 && counts[0] + counts[1] == ALL[n as usize]);
    }
}

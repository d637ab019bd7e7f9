//! A baseline: bitmask backtracking with the left-right mirror, as most N-Queens counters do it.

use std::hint::black_box;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

/// A sample searches this many last rows in full.
const ROWS_SEARCHED: u32 = 13;

fn count(all: u32, columns: u32, falling: u32, rising: u32) -> u64 {
    let (mut free, mut total): (u32, u64) = (all & !(columns | falling | rising), (columns == all).into());
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        total += count(all, columns | queen, (falling | queen) << 1, (rising | queen) >> 1);
    }
    total
}

/// The seconds of a whole count, by Knuth's method: walk down at random, time the subtree there, and multiply
/// by the choices on the way.
pub(super) fn estimate(n: u32, budget: Duration) -> f64 {
    let (all, began, mut random) =
        (u32::MAX >> (32 - n), Instant::now(), Xoshiro256PlusPlus::seed_from_u64(1));
    let (mut sum, mut walks): (f64, f64) = (0.0, 0.0);
    while began.elapsed() < budget {
        let (mut columns, mut falling, mut rising, mut weight): (u32, u32, u32, f64) = (0, 0, 0, 0.5);
        for _ in ROWS_SEARCHED..n {
            let free = all & !(columns | falling | rising);
            let queen = (0..n)
                .map(|column| 1 << column)
                .filter(|queen| free & queen != 0)
                .choose(&mut random)
                .unwrap_or(0);
            weight *= f64::from(free.count_ones());
            (columns, falling, rising) = (columns | queen, (falling | queen) << 1, (rising | queen) >> 1);
        }
        let started = Instant::now();
        black_box(count(all, columns, falling, rising));
        (sum, walks) = (sum + weight * started.elapsed().as_secs_f64(), walks + 1.0);
    }
    sum / walks
}

//! How often the error bar of an approximate count holds the truth, which should be about 95 times in 100.

use nqueens_toolkit::{Diagonal, Puzzle, Size, Solver, Square};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const SEEDS: u64 = 200;

pub(super) fn run() -> anyhow::Result<()> {
    let plain = |n: u32| Puzzle::new(Size::new(n));
    let loose =
        plain(16)?.place([Square::at(2, 5)])?.block((0..10).map(|at| Square::at(at + 4, at * 7 % 16)))?;
    let loose = loose.exclude([Diagonal::Rising(12)])?;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let squares = (0..20 * 20).map(|at| Square::at(at / 20, at % 20));
    let tight = plain(20)?.block(squares.filter(|_| random.next_u32() % 100 < 55))?;
    let exact = |puzzle: &Puzzle| nqueens_toolkit::count(puzzle).map(|count| count as f64);
    let cases = [
        ("n = 12", exact(&plain(12)?)?, plain(12)?, 0.01),
        // OEIS A000170, and Zhang and Ma's estimate.
        ("n = 27", 234_907_967_154_122_528.0, plain(27)?, 0.03),
        ("n = 100", 2.392e117, plain(100)?, 0.05),
        ("n = 16 with a given, ten blocks and an excluded diagonal", exact(&loose)?, loose, 0.01),
        ("n = 20 with 55% of the squares blocked", exact(&tight)?, tight, 0.1),
    ];

    println!("| board | solutions | precision | seeds of {SEEDS} whose bar holds it | their mean, over it |");
    println!("|{}", " --- |".repeat(5));
    for (name, truth, puzzle, precision) in cases {
        let (mut held, mut sum) = (0, 0.0);
        for seed in 0..SEEDS {
            let estimate = Solver::new().seed(seed).approximate_count(&puzzle, precision)?;
            let value = 10_f64.powf(estimate.log10());
            held += u32::from((value - truth).abs() <= value * estimate.relative_error());
            sum += value / truth;
        }
        println!("| {name} | {truth:.3e} | {}% | {held} | {:.4} |", 100.0 * precision, sum / SEEDS as f64);
    }
    Ok(())
}

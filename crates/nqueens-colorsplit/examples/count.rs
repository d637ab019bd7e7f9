//! Counts the boards up to n = 16, and asks how long n = 20 would take.

use std::time::Duration;

use nqueens_colorsplit::{Size, Solver, Unfinished, count};

fn main() -> Result<(), Unfinished> {
    for n in 1..=16 {
        println!("{n:>2} {}", count(Size::new(n))?);
    }
    let estimate = Solver::new().estimate(Size::new(20), Duration::from_secs(1))?;
    println!("n = 20 would take about {:.0} s on one thread", estimate.core_seconds);
    Ok(())
}

//! What composing a search from domains costs.

use std::hint::black_box;

use anyhow::ensure;
use nqueens_board::Size;
use nqueens_bruteforce::{Rung, Solver};

use super::best_of;

pub(super) fn run() -> anyhow::Result<()> {
    let (by_hand, baseline) = best_of(5, || nested_loops(black_box(8)));
    let (composed, seconds) = best_of(5, || Solver::new().rung(Rung::Product).count(black_box(Size::new(8))));
    ensure!(composed? == by_hand, "the product rung and the nested loops disagree");
    println!("| n | `product` | nested loops | ratio |\n| --- | --- | --- | --- |");
    println!("| 8 | {seconds:.3} s | {baseline:.3} s | {:.2} |", seconds / baseline);
    Ok(())
}

fn nested_loops(n: u32) -> u128 {
    let mut count: u128 = 0;
    macro_rules! nest {
        ([] $body:block) => { $body };
        ([$column:ident $($rest:ident)*] $body:block) => { for $column in 0..n { nest!([$($rest)*] $body) } };
    }
    // The test sees a slice, as the rung's does. Otherwise the compiler hoists it out of the loops, which prunes.
    nest!([a b c d e f g h] { count += u128::from(no_attack(black_box(&[a, b, c, d, e, f, g, h][..]))) });
    count
}

fn no_attack(columns: &[u32]) -> bool {
    for upper in 0..columns.len() {
        for lower in upper + 1..columns.len() {
            if columns[upper] == columns[lower]
                || columns[upper].abs_diff(columns[lower]) as usize == lower - upper
            {
                return false;
            }
        }
    }
    true
}

//! Bitmask backtracking.

use nqueens_backtrack::{Solutions, Solver};
use nqueens_board::Operation::{Candidate, ExplicitTest, LoopTest, MethodCall, QueenPlacement};
use nqueens_board::Size;

use crate::entry::{Cost, Entry, Facts, Job, Shared, boards};
use crate::options::Setting;

pub(crate) fn entry<'o, O: Shared + 'o>() -> Entry<'o, O> {
    let facts = Facts {
        max_size: nqueens_backtrack::MAX_SIZE,
        settings: &[Setting::Unique],
        cost: COST,
        // Its masks give all the free squares of a row at once, so it reads none.
        operations: &[Candidate, QueenPlacement, MethodCall, ExplicitTest, LoopTest],
        shows_steps: true,
        ..Facts::PLAIN
    };
    Entry::new(facts)
        .lists(|job| Ok(boards(solver(&job).solutions(job.problem.size())?, Solutions::unfinished)))
        .counts(|job| solver(&job).count(job.problem.size()))
}

fn solver<O: Shared>(job: &Job<'_, O>) -> Solver<O> {
    Solver::new().unique(job.options.unique).observer(job.observer.clone())
}

/// The cost of any search that walks a tree of safe placements.
pub(super) const COST: Cost = Cost::Growth(|size| nodes(size).ln());

/// About how many nodes backtracking visits. It walks the tree row by row, and thins each level to a sample
/// in which one board stands for many.
fn nodes(size: Size) -> f64 {
    const SAMPLE: usize = 4096;
    let (mut level, mut weight, mut nodes) = (vec![[0_u64; 3]], 1.0, 1.0);
    for _ in size.rows() {
        let children = level.iter().flat_map(|&[columns, falling, rising]| {
            let queens = (0..size.get()).map(|column| 1 << column);
            let free = queens.filter(move |queen| queen & (columns | falling | rising) == 0);
            free.map(move |queen| [columns | queen, (falling | queen) << 1, (rising | queen) >> 1])
        });
        let children: Vec<[u64; 3]> = children.collect();
        nodes += weight * children.len() as f64;
        let kept = children.len().min(SAMPLE);
        weight *= children.len() as f64 / kept.max(1) as f64;
        level = (0..kept).map(|index| children[index * children.len() / kept]).collect();
    }
    nodes
}

#[cfg(test)]
mod tests {
    use nqueens_board::Tally;

    use super::*;

    #[test]
    fn the_sample_gives_the_nodes_of_backtracking_within_a_twentieth() {
        for size in (0..=13).map(Size::new) {
            let tally = Tally::default();
            Solver::new().observer(&tally).solutions(size).unwrap().for_each(drop);
            let ratio = nodes(size) / tally.get(Candidate) as f64;
            assert!((0.95..1.05).contains(&ratio), "n = {size}: {ratio}");
        }
    }
}

//! Counting: a problem that is not over at once is cut into parts, which run on the caller's rayon pool.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use nqueens_board::{Observer, Unfinished};
use rayon::prelude::*;

use crate::cover::Cover;
use crate::masks;
use crate::pairs::{MAX_SUBSETS, Pairs};
use crate::race::Race;
use crate::residual::Residual;
use crate::search::{Fuel, Search, Status, TURN};
use crate::split::Split;

/// Parts differ widely in cost, so a thread needs many.
const PARTS_A_THREAD: usize = 32;

/// `quick` is the fuel that the whole problem gets before it is cut up.
pub(crate) fn count<O: Observer + Sync>(
    residual: Arc<Residual>,
    quick: Fuel,
    observer: &O,
) -> Result<u128, Unfinished> {
    let Some(cover) = residual.cover() else { return count_all(Race::new(residual, 0), observer) };
    if let (found, Status::Exhausted) = count_some(&mut Split::new(cover.clone()), quick) {
        return Ok(found);
    }
    if residual.excludes_diagonals
        && let Some(pairs) = Pairs::new(&residual, cover.clone(), MAX_SUBSETS)
        && let Some(listed) = pairs.listed()
        && pairs_pay(listed, cover.queens)
    {
        let count_pair = |index| pairs.get(index).map_or(Ok(0), |pair| count_all(Split::new(pair), observer));
        return add_up(listed, count_pair, observer);
    }
    let by_masks = masks::suits(residual.n, &cover);
    let parts = cut(cover, PARTS_A_THREAD * rayon::current_num_threads());
    let count_part = |index: usize| match by_masks {
        true => masks::count(residual.n, &parts[index], observer),
        false => count_all(Split::new(parts[index].clone()), observer),
    };
    add_up(parts.len(), count_part, observer)
}

/// Each pair costs a table, while the plain search grows about fourfold with each queen.
fn pairs_pay(pairs: usize, queens: usize) -> bool {
    pairs as f64 <= 4_f64.powi(queens as i32 - 9)
}

/// Covers whose numbers of solutions add up to this one's.
fn cut(cover: Cover, wanted: usize) -> VecDeque<Cover> {
    let mut parts = VecDeque::from([cover]);
    while parts.len() < wanted
        && let Some(part) = parts.pop_front_if(|part| part.queens > 0)
    {
        let line = part.lengths().map(|lengths| part.shortest_line(&lengths));
        parts.extend(line.iter().flatten().map(|queen| part.after(queen)));
    }
    parts
}

fn add_up<O: Observer + Sync>(
    parts: usize,
    count_part: impl Fn(usize) -> Result<u128, Unfinished> + Sync,
    observer: &O,
) -> Result<u128, Unfinished> {
    tracing::debug!(parts, "counting in parts");
    let done = AtomicUsize::new(0);
    let count_and_tell = |index: usize| {
        let found = count_part(index)?;
        observer.progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / parts as f64);
        Ok(found)
    };
    (0..parts).into_par_iter().map(count_and_tell).sum()
}

fn count_all(mut search: impl Search, observer: &impl Observer) -> Result<u128, Unfinished> {
    let mut total = 0;
    while !observer.should_stop() {
        let (found, status) = count_some(&mut search, TURN);
        total += found;
        if status == Status::Exhausted {
            return Ok(total);
        }
    }
    Err(Unfinished::Stopped)
}

fn count_some(search: &mut impl Search, mut fuel: Fuel) -> (u128, Status) {
    let mut found = 0;
    loop {
        match search.advance(&mut fuel) {
            Status::Found => found += 1,
            status => return (found, status),
        }
    }
}

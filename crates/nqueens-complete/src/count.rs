//! Counting: a problem that is not over at once is cut into parts, which run on the caller's rayon pool.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use nqueens_board::{Observer, Unfinished};
use rayon::prelude::*;

use crate::cover::Cover;
use crate::engines::bitmask_count;
use crate::engines::diagonal_sets::{DiagonalSets, MAX_SUBSETS};
use crate::engines::race::Race;
use crate::engines::search::{Fuel, Search, Status, TURN, Work};
use crate::engines::square_list::SquareListSearch;
use crate::residual::Residual;

/// Parts differ widely in cost, so a thread needs many.
const PARTS_A_THREAD: usize = 32;

/// `quick` is the fuel that the whole problem gets before it is cut up.
pub(crate) fn count<O: Observer + Sync>(
    residual: Arc<Residual>,
    quick: Fuel,
    observer: &O,
) -> Result<u128, Unfinished> {
    let Some(cover) = residual.cover() else { return count_all(Race::new(residual, 0), observer) };
    let mut work = Work::new(quick);
    let (found, status) = count_some(&mut SquareListSearch::new(cover.clone()), &mut work);
    observer.visited(work.nodes);
    if status == Status::Exhausted {
        return Ok(found);
    }
    let search = |cover: Cover| count_all(SquareListSearch::new(cover), observer);
    if let Some((pairs, listed)) = paying_pairs(&residual, &cover) {
        return add_up(listed, |index| pairs.get(index).map_or(Ok(0), search), observer);
    }
    let by_bitmasks = bitmask_count::suits(residual.n, &cover);
    let parts = cut(cover, PARTS_A_THREAD * rayon::current_num_threads());
    let count_part = |index: usize| {
        if !by_bitmasks {
            return search(parts[index].clone());
        }
        let mut nodes = 0;
        let found = bitmask_count::count(residual.n, &parts[index], &mut nodes, observer);
        observer.visited(nodes);
        found
    };
    add_up(parts.len(), count_part, observer)
}

/// The pairs of diagonal sets and their number, if counting pair by pair is the faster way.
pub(crate) fn paying_pairs(residual: &Residual, cover: &Cover) -> Option<(DiagonalSets, usize)> {
    let pairs =
        residual.excludes_diagonals.then(|| DiagonalSets::new(residual, cover.clone(), MAX_SUBSETS))??;
    // Each pair costs a table, while the plain search grows about fourfold with each queen.
    let listed = pairs.listed().filter(|&listed| listed as f64 <= 4_f64.powi(cover.queens as i32 - 9))?;
    Some((pairs, listed))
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
    let tell = |_: &u128| observer.progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / parts as f64);
    (0..parts).into_par_iter().map(|index| count_part(index).inspect(tell)).sum()
}

fn count_all(mut search: impl Search, observer: &impl Observer) -> Result<u128, Unfinished> {
    let mut total = 0;
    while !observer.should_stop() {
        let mut work = Work::new(TURN);
        let (found, status) = count_some(&mut search, &mut work);
        total += found;
        observer.visited(work.nodes);
        if status == Status::Exhausted {
            return Ok(total);
        }
    }
    Err(Unfinished::Stopped)
}

/// The solutions that the fuel pays for.
pub(crate) fn count_some(search: &mut impl Search, work: &mut Work) -> (u128, Status) {
    let mut found = 0;
    loop {
        match search.advance(work) {
            Status::Found => found += 1,
            status => return (found, status),
        }
    }
}

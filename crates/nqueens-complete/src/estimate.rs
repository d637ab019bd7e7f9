//! How long a count would take, by Knuth's method: follow one random branch until the rest is small, time that,
//! and multiply by the number of choices on the way.

use std::time::Duration;

use nqueens_board::{Instant, Observer, Puzzle, TimeEstimate, Unfinished, Unobserved};

use crate::count::{count_some, paying_pairs};
use crate::cover::{Cell, Cover};
use crate::engines::bitmask_count;
use crate::engines::race::Race;
use crate::engines::search::{Fuel, Status, TURN, Work};
use crate::engines::square_list::SquareListSearch;
use crate::matching;
use crate::random::Random;

/// A branch is small once this fuel finishes it. Much less, and its time would be mostly that of its table.
const SMALL: Fuel = 1024;
const MIN_SAMPLES: u32 = 4;
/// The error at which sampling may end early, as a share of the estimate, and the samples that it takes to trust it.
const GOOD_ENOUGH: (f64, u32) = (0.03, 1000);

pub(crate) fn estimate(
    puzzle: &Puzzle,
    budget: Duration,
    observer: &impl Observer,
) -> Result<TimeEstimate, Unfinished> {
    let started = Instant::now();
    let finished =
        || Ok(TimeEstimate { core_seconds: started.elapsed().as_secs_f64(), error: 0.0, samples: 1 });
    let Some(residual) = matching::residual(puzzle) else { return finished() };
    let Some(cover) = residual.cover() else {
        let mut race = Race::new(residual.into(), 0);
        while count_some(&mut race, &mut Work::new(TURN)).1 == Status::Paused {
            if observer.should_stop() {
                return Err(Unfinished::Stopped);
            } else if started.elapsed() > budget {
                return Err(Unfinished::OutOfSteps);
            }
        }
        return finished();
    };
    let (pairs, mut random) = (paying_pairs(&residual, &cover), Random::new(0));
    let mut sample = || match &pairs {
        Some((pairs, listed)) => {
            let pair = pairs.get(random.below(*listed));
            pair.map_or(0.0, |pair| *listed as f64 * probe(pair, &mut random, by_search))
        }
        None if bitmask_count::suits(residual.n, &cover) => {
            probe(cover.clone(), &mut random, |cover| by_bitmasks(residual.n, cover))
        }
        None => probe(cover.clone(), &mut random, by_search),
    };
    let (set_up, mut sum, mut squares, mut samples) = (started.elapsed().as_secs_f64(), 0.0, 0.0, 0);
    while !observer.should_stop() {
        let seconds = sample();
        (sum, squares, samples) = (sum + seconds, squares + seconds * seconds, samples + 1);
        let (elapsed, count) = (started.elapsed(), f64::from(samples));
        let (core_seconds, variance) = (set_up + sum / count, squares / count - (sum / count).powi(2));
        let error = 2.0 * (variance.max(0.0) / (count - 1.0)).sqrt();
        let settled = error < GOOD_ENOUGH.0 * core_seconds || elapsed.as_secs_f64() > core_seconds;
        if samples >= MIN_SAMPLES && elapsed > budget || samples >= GOOD_ENOUGH.1 && settled {
            return Ok(TimeEstimate { core_seconds, error, samples });
        }
        observer.progress(elapsed.div_duration_f64(budget).min(1.0));
    }
    Err(Unfinished::Stopped)
}

/// The seconds of the whole cover, if all of it went as one random branch does. `step` counts a cover that is
/// small, and otherwise gives the cells to branch on.
fn probe(mut cover: Cover, random: &mut Random, step: impl Fn(&Cover) -> Vec<Cell>) -> f64 {
    let mut ways = 1.0;
    loop {
        let started = Instant::now();
        let choices = step(&cover);
        let Some(queen) = choices.get(random.below(choices.len())) else {
            return ways * started.elapsed().as_secs_f64();
        };
        (cover, ways) = (cover.after(queen), ways * choices.len() as f64);
    }
}

fn by_search(cover: &Cover) -> Vec<Cell> {
    let (mut search, fuel) = (SquareListSearch::new(cover.clone()), SMALL + cover.cells.len() as Fuel);
    match count_some(&mut search, &mut Work::new(fuel)).1 {
        Status::Exhausted => Vec::new(),
        _ => cover.lengths().map(|lengths| cover.shortest_line(&lengths)).unwrap_or_default(),
    }
}

/// Rows are taken from the top, as that engine takes them.
fn by_bitmasks(n: usize, cover: &Cover) -> Vec<Cell> {
    if cover.queens <= bitmask_count::UNWATCHED {
        let _ = std::hint::black_box(bitmask_count::count(n, cover, &mut 0, &Unobserved));
        return Vec::new();
    }
    cover.cells.chunk_by(|one, other| one.square.row == other.square.row).next().unwrap_or_default().to_vec()
}

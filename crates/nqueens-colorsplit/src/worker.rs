//! What the leader of a team does with some units, of any plan or of a puzzle.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rand::Rng;
use rayon::prelude::*;

use crate::Stop;
use crate::cells::{Layout, SheetCounter, TileLines, recount};
use crate::geometry::Grid;
use crate::kernel::Backend;
use crate::memory;
use crate::plan::{Bracelet, Ordered, Plan, THIRDS, Unit};
use crate::scratch::Scratch;
use crate::supercells::{Allowance, Batch, SupercellCounter, Team, Toolboxes, best_allowance};

/// What all the workers of one call share.
#[derive(Debug)]
pub(crate) struct Workshop {
    grid: Grid,
    backend: Backend,
    /// For each thread.
    bytes: usize,
    pub(crate) allowance: Allowance,
    toolboxes: Toolboxes,
}

impl Workshop {
    /// Each thread works alone, in its own memory.
    pub(crate) fn apart(grid: Grid, backend: Backend, bytes: usize, threads: usize) -> Self {
        let allowance = Allowance::new(grid.n, bytes, threads, threads);
        Self { grid, backend, bytes, allowance, toolboxes: Toolboxes::new(grid, backend) }
    }

    /// Threads pool their memory, as far as that makes this plan faster.
    pub(crate) fn pooled(plan: &Plan, backend: Backend, (bytes, batch_time): (usize, Duration)) -> Self {
        let (threads, seconds) =
            (rayon::current_num_threads(), batch_time.as_secs_f64().max(1e-3) / backend.slowness());
        let with = |teams: usize| Allowance { seconds, ..Allowance::new(plan.grid.n, bytes, threads, teams) };
        let tile = plan.typical_tile().filter(|_| threads > 1);
        let allowance = tile.map_or(with(threads), |(band, tile)| best_allowance(band, &tile, threads, with));
        Self { allowance, ..Self::apart(plan.grid, backend, bytes, threads) }
    }

    /// Runs a leader for each team, on the current pool.
    pub(crate) fn lead(&self, leader: impl Fn() + Sync) {
        let leading = Mutex::new(HashSet::new());
        let leading = || leading.lock().unwrap_or_else(PoisonError::into_inner);
        (0..self.allowance.teams).into_par_iter().with_max_len(1).for_each(|_| {
            // A leader that waits for a job may be handed a second lead, and would leave its batch until that ended.
            let is_free = leading().insert(rayon::current_thread_index());
            if is_free {
                leader();
            }
        });
    }

    pub(crate) fn worker(&self) -> Worker<'_> {
        let room = memory::most_probes(self.grid.n, self.bytes);
        let (scratch, supercells) = (Scratch::new(self.grid, self.backend), SupercellCounter::default());
        Worker { shop: self, room, scratch, sheets: SheetCounter::new(room), supercells }
    }

    /// Gathers some units of one tile into those that are counted together.
    pub(crate) fn batches(&self, plan: &Plan, numbers: impl Iterator<Item = u64>) -> Vec<Batch> {
        let units: Vec<_> = numbers.filter_map(|number| Some((number, plan.unit(number)?.tile))).collect();
        match units.first().and_then(|unit| plan.unit(unit.0)).map(|unit| unit.band) {
            Some(Ordered::Bracelets(band)) => Batch::all(band, units, self.allowance),
            _ => units.into_iter().map(|unit| Batch { units: vec![unit] }).collect(),
        }
    }
}

/// One leader's memory. Each method gives `None` if it was stopped.
#[derive(Debug)]
pub(crate) struct Worker<'a> {
    shop: &'a Workshop,
    /// The most probes of a recount.
    pub(crate) room: usize,
    pub(crate) scratch: Scratch,
    pub(crate) sheets: SheetCounter,
    pub(crate) supercells: SupercellCounter,
}

impl<'a> Worker<'a> {
    pub(crate) fn team(&self, stop: Stop<'a>) -> Team<'a> {
        Team::new(&self.shop.toolboxes, self.shop.allowance, stop)
    }

    /// The count of each unit of a batch, in thirds. `first` is the first of them. `done` is told of each share of the
    /// plan as it is counted.
    pub(crate) fn count(
        &mut self,
        (first, batch): (&Unit<'_>, &Batch),
        stop: Stop<'a>,
        done: &(dyn Fn(f64) + Sync),
    ) -> Option<Vec<u128>> {
        let (team, done) = (self.team(stop), |cells: f64| done(cells * first.cell_share));
        let sets: &dyn Layout = match first.band {
            Ordered::Sets(band) => band,
            Ordered::Puzzle(band) => band,
            Ordered::Bracelets(band) => {
                let cells = batch.cells(band) as f64;
                return self.supercells.count(&team, (band, batch), &|share| done(share * cells));
            }
        };
        Some(vec![self.sheets.count(&mut self.scratch, sets, &first.tile, stop, &done)?])
    }

    /// An estimate of the seconds that one unit of a batch would take.
    pub(crate) fn time(
        &mut self,
        (unit, batch): (&Unit<'_>, &Batch),
        random: &mut impl Rng,
        stop: Stop<'a>,
    ) -> Option<f64> {
        let sets: &dyn Layout = match unit.band {
            Ordered::Sets(band) => band,
            Ordered::Puzzle(band) => band,
            Ordered::Bracelets(band) => {
                let (team, share) =
                    (self.team(stop), band.cells(&unit.tile) as f64 / batch.cells(band) as f64);
                return Some(share * self.supercells.time(&team, (band, batch), random)?);
            }
        };
        self.sheets.time(&mut self.scratch, sets, &unit.tile, random, stop)
    }

    /// The same count as [`count`](Self::count), by [another way](recount).
    pub(crate) fn recount(&mut self, unit: &Unit<'_>, stop: Stop<'_>) -> Option<u128> {
        let (tile, memory) = (&unit.tile, (&mut self.scratch, self.room));
        match unit.band {
            Ordered::Sets(band) => {
                let weight = |[a, b, c, d]: [usize; 4]| {
                    band.weight(
                        tile.a.start + a * band.step(),
                        tile.b.start + b,
                        tile.c.start + c,
                        tile.d.start + d,
                    )
                };
                recount(memory, &band.lines(tile), weight, stop)
            }
            Ordered::Puzzle(band) => recount(memory, &band.lines(tile), |_| THIRDS, stop),
            Ordered::Bracelets(band) => {
                let owners = |all: &[Bracelet], places: &mut dyn Iterator<Item = usize>| -> Vec<usize> {
                    places.flat_map(|place| std::iter::repeat_n(place, all[place].len())).collect()
                };
                let (a_owners, b_owners) =
                    (owners(&band.lead, &mut band.firsts(&tile.a)), owners(&band.lead, &mut tile.b.clone()));
                let [c_owners, d_owners] =
                    [&tile.c, &tile.d].map(|places| owners(&band.other, &mut places.clone()));
                let weight = |[a, b, c, d]: [usize; 4]| {
                    band.weight(a_owners[a], b_owners[b], c_owners[c], d_owners[d])
                };
                recount(memory, &TileLines::of_bracelets(band, tile), weight, stop)
            }
        }
    }
}

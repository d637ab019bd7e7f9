//! `nqueens merge --recheck`.

use std::sync::mpsc;

use nqueens_board::{Observer, Unfinished};
use nqueens_colorsplit::{Backend, Solver};
use nqueens_ledger::Records;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rayon::ThreadPool;

use crate::watch::Watch;

/// Counts some random units again, names each that comes out differently, and says whether all agree.
pub(super) fn run(
    records: &Records,
    count: usize,
    seed: u64,
    memory: usize,
    pool: &ThreadPool,
    watch: &Watch,
) -> Result<bool, Unfinished> {
    let units =
        records.units().map(|(unit, _)| unit).sample(&mut Xoshiro256PlusPlus::seed_from_u64(seed), count);
    let solver = Solver::new().backend(Backend::PORTABLE).memory(memory).observer(watch);
    let (sender, finished) = mpsc::channel();
    let (mut recounted, mut all_agree) = (Ok(()), true);
    pool.in_place_scope(|scope| {
        let (solver, recounted) = (&solver, &mut recounted);
        let send = move |unit, thirds| sender.send((unit, thirds)).unwrap_or(());
        scope.spawn(move |_| *recounted = solver.recount_units(records.plan(), units, send));
        for (done, (unit, thirds)) in (1u32..).zip(finished) {
            watch.progress(f64::from(done) / count as f64);
            let Some(recorded) = records.get(unit).filter(|&recorded| recorded != thirds) else { continue };
            all_agree = false;
            watch.say(format_args!(
                "error: {}: unit {unit} has {recorded} thirds, and its recount disagrees with {thirds}. \
                 Delete that line and resume the ledger, and distrust the machine that wrote it.",
                records.place(unit).expect("a unit with a record has a place"),
            ));
        }
    });
    if all_agree { recounted.map(|()| true) } else { Ok(false) }
}

//! Counts two shards of three into ledgers, asks what is missing, counts that, and merges all.

use std::error::Error;
use std::sync::Mutex;

use nqueens_colorsplit::Solver;
use nqueens_ledger::{Backend, LedgerError, Merger, Plan, Records, Shard, Size, Writer, check_published};

fn count(plan: &Plan, shard: Shard) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut ledger: Vec<u8> = Vec::new();
    let mut writer = Writer::new(&mut ledger, plan);
    writer.header()?;
    writer.shard(shard, "example", Backend::default())?;
    let writer = Mutex::new(writer);
    let record = |unit, thirds| writer.lock().unwrap().unit(unit, thirds).unwrap();
    Solver::new().count_units(plan, shard.units(plan), record)?;
    Ok(ledger)
}

fn merge(ledgers: &[Vec<u8>]) -> Result<Records, LedgerError> {
    let mut merger = Merger::new();
    for (number, ledger) in ledgers.iter().enumerate() {
        merger.read(&format!("ledger {number}"), &ledger[..])?;
    }
    Ok(merger.finish()?.remove(0))
}

fn main() -> Result<(), Box<dyn Error>> {
    let plan = Plan::new(Size::new(15))?;
    let shards = [0, 2].into_iter().filter_map(|index| Shard::new(index, 3));
    let mut ledgers: Vec<Vec<u8>> = shards.map(|shard| count(&plan, shard)).collect::<Result<_, _>>()?;
    for shard in merge(&ledgers)?.unfinished_shards() {
        println!("shard {shard} is missing");
        ledgers.push(count(&plan, shard)?);
    }
    let total = merge(&ledgers)?.total()?;
    check_published(plan.size(), false, total)?;
    println!("Q(15) = {total}");
    Ok(())
}

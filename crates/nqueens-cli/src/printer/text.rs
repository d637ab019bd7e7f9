//! A report for a person to read.

use nqueens_toolkit::number::{counted, duration};
use nqueens_toolkit::{AnyReport, ErrorKind, ShardReport, SolveReport};

use super::tables::tables;

pub(super) fn of(report: &AnyReport) -> String {
    let answer = match (report, report.reason().map(|reason| reason.kind)) {
        (AnyReport::Comparison(comparison), _) => Some(tables(&comparison.rows)),
        (AnyReport::Solve(_), Some(ErrorKind::NoSolution)) => Some("no solution".to_owned()),
        (_, Some(_)) | (AnyReport::Board(_) | AnyReport::Puzzle(_), _) => None,
        (AnyReport::Solve(solved), _) => Some(summary(solved)),
        (AnyReport::Count(counted), _) => counted.count.map(|count| count.to_string()),
        (AnyReport::Merge(merged), _) => merged.count.map(|count| count.to_string()),
        (AnyReport::Approximate(about), _) => about.estimate.map(|estimate| estimate.to_string()),
        (AnyReport::Time(time), _) => Some(time.to_string()),
        (AnyReport::Shard(shard), _) => shard_line(shard),
    };
    answer.unwrap_or_else(|| "undecided".to_owned())
}

fn summary(&SolveReport { n, algorithm, seed, steps, restarts, seconds, .. }: &SolveReport) -> String {
    let seed = seed.map(|seed| format!(" with seed {seed}")).unwrap_or_default();
    let work = steps.zip(restarts).map(|(steps, restarts)| {
        format!(", {} and {}", counted(steps, "step"), counted(restarts, "restart"))
    });
    let (time, work) = (duration(seconds), work.unwrap_or_default());
    format!("n = {n}: solved by {algorithm}{seed} in {time}{work}; the board passed the checker")
}

fn shard_line(&ShardReport { n, shard, units, thirds, plan, .. }: &ShardReport) -> Option<String> {
    Some(format!(
        "shard {shard} of n = {n}: {} units, {} thirds of a solution (plan {})",
        units?, thirds?, plan?
    ))
}

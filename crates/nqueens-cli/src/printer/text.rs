//! A report for a person to read.

use nqueens_toolkit::number::{counted, duration};
use nqueens_toolkit::{AnyReport, ErrorKind, ExplainedStep, ShardReport, SolveReport, UnitReport};

use super::tables::tables;

pub(super) fn of(report: &AnyReport) -> String {
    let answer = match (report, report.reason().map(|reason| reason.kind)) {
        (AnyReport::Comparison(comparison), _) => Some(tables(&comparison.rows)),
        (
            AnyReport::Solve(_) | AnyReport::Explanation(_) | AnyReport::Approximate(_),
            Some(ErrorKind::NoSolution),
        ) => Some("no solution".to_owned()),
        (_, Some(_)) | (AnyReport::Board(_) | AnyReport::Puzzle(_), _) => None,
        (AnyReport::Solve(solved), _) => Some(summary(solved)),
        (AnyReport::Count(counted), _) => counted.count.map(|count| count.to_string()),
        (AnyReport::Explanation(explained), _) => {
            Some(format!("solved in {}", counted(explained.steps.len() as u64, "step")))
        }
        (AnyReport::BySquare(counted), _) => counted.squares.as_deref().map(grid),
        (AnyReport::Merge(merged), _) => merged.count.map(|count| count.to_string()),
        (AnyReport::Approximate(about), _) => about.estimate.map(|estimate| estimate.to_string()),
        (AnyReport::Time(time), _) => Some(time.to_string()),
        (AnyReport::Unit(UnitReport { n, plan, unit, thirds, .. }), _) => thirds
            .map(|thirds| format!("unit {unit} of n = {n}: {thirds} thirds of a solution (plan {plan})")),
        (AnyReport::Shard(shard), _) => shard_line(shard),
        (AnyReport::Grade(graded), _) => Some(graded.0.status.name().to_owned()),
        (AnyReport::Grading(grading), _) => Some(grading.summary.clone()),
    };
    answer.unwrap_or_else(|| "undecided".to_owned())
}

/// A numbered line for each step, and under it what would follow from its supposition.
pub(super) fn steps(steps: &[ExplainedStep]) -> String {
    let lines = |(number, step): (u32, &ExplainedStep)| {
        let level = step.level.map(|level| level.to_string()).unwrap_or_default();
        let then: String = step.then.iter().map(|step| format!("{:15}{}\n", "", step.sentence)).collect();
        format!("{number:>3}  {level:6}  {}\n{then}", step.sentence)
    };
    (1..).zip(steps).map(lines).collect()
}

fn grid(squares: &[Vec<u128>]) -> String {
    let width = squares.iter().flatten().max().map_or(0, |most| most.to_string().len());
    let line =
        |row: &Vec<u128>| row.iter().map(|count| format!("{count:>width$}")).collect::<Vec<_>>().join(" ");
    squares.iter().map(line).collect::<Vec<_>>().join("\n")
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
        "shard {shard} of n = {n}: {}, {} thirds of a solution (plan {})",
        if units? == 1 { "1 unit".to_owned() } else { format!("{} units", units?) },
        thirds?,
        plan?
    ))
}

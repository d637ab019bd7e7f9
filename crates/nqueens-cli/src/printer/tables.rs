//! The rows as tables. Finding all solutions and finding one are different jobs, and never share a table.

use nqueens_toolkit::{Board, Measurement, Operation, SpeedUp, Trials};

use crate::number::{duration, grouped};

/// The most columns of a board that a table shows.
const SHOWN: usize = 14;

/// A heading, and a cell for each row.
type Column = (String, Vec<String>);

pub(super) fn tables(rows: &[Measurement]) -> String {
    let (all, one): (Vec<&Measurement>, Vec<&Measurement>) = rows.iter().partition(|row| row.finds_all());
    let (repeated, mut parts) = (rows.iter().any(Measurement::is_repeated), Vec::new());
    for (job, rows) in [("all solutions", all), ("one solution", one)] {
        let Some(first) = rows.first() else { continue };
        // Exact counters and the results do not fit on one line.
        let (results, counters) = match first.finds_all() {
            true => (all_solutions(&rows), &Measurement::COUNTERS[1..]),
            false if repeated => (trials(&rows), Measurement::COUNTERS),
            false => (one_solution(&rows), Measurement::COUNTERS),
        };
        parts.push(table(job, &rows, results));
        let counted: Vec<_> =
            rows.into_iter().filter(|row| row.operations(Operation::Candidate).is_some()).collect();
        let counter = |&(name, operation): &(&str, Operation)| {
            column(&name.replace('_', " "), &counted, |row| Some(grouped(row.operations(operation)?.into())))
        };
        parts.extend(
            (!counted.is_empty()).then(|| table(job, &counted, counters.iter().map(counter).collect())),
        );
    }
    let any = |test: fn(&Measurement) -> bool| rows.iter().any(test);
    let notes = [
        (
            any(|row| row.speed_up.is_some() && row.finds_all())
                || any(|row| row.speed_up.is_some()) && !repeated,
            "A speed-up is over the row above.",
        ),
        (repeated, "Over several trials, steps and counters are means, and the time is the median."),
        (
            any(|row| row.estimated && !row.over_budget),
            "~ marks an estimate: the search did not run. Allow more with --budget.",
        ),
        (
            any(|row| row.over_budget || row.trials.is_some_and(|trials| trials.timed_out > 0)),
            "> marks searches that ran out of time, at this size or a smaller one. Allow more with --budget.",
        ),
        (
            any(Measurement::finds_all) && any(|row| !row.finds_all()),
            "To stop every algorithm at its first solution, add --task solve.",
        ),
    ];
    let notes: Vec<&str> = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect();
    parts.extend((!notes.is_empty()).then(|| notes.join("\n")));
    parts.join("\n\n")
}

fn all_solutions(rows: &[&Measurement]) -> Vec<Column> {
    vec![
        column("solutions", rows, |row| row.solutions.map(grouped)),
        column("candidates", rows, |row| Some(grouped(row.operations(Operation::Candidate)?.into()))),
        column("time", rows, time),
        column("speed-up", rows, speed_up),
        column("last solution", rows, |row| row.last.as_ref().map(board)),
    ]
}

fn one_solution(rows: &[&Measurement]) -> Vec<Column> {
    let found = |row: &Measurement| match (&row.last, row.trials?.failed) {
        (Some(solution), _) => Some(board(solution)),
        (None, 0) => Some("none exists".to_owned()),
        (None, _) => (!row.over_budget).then(|| "gave up".to_owned()),
    };
    let steps = |trials: Trials| trials.mean_steps_solved.or(trials.mean_steps_failed);
    vec![
        column("steps", rows, |row| Some(grouped(steps(row.trials?)? as u128))),
        column("time", rows, time),
        column("speed-up", rows, speed_up),
        column("solution", rows, found),
    ]
}

fn trials(rows: &[&Measurement]) -> Vec<Column> {
    let mean =
        |steps: f64| if steps < 1000.0 { format!("{steps:.1}") } else { grouped(steps.round() as u128) };
    let solved = |row: &Measurement| {
        let Trials { count, solved, timed_out, .. } = row.trials?;
        // Rounding must not hide a failure.
        let percent = if solved < count { (100.0 * solved as f64 / count as f64).min(99.9) } else { 100.0 };
        Some(format!("{}{percent:.1}%", if timed_out > 0 { ">" } else { "" }))
    };
    vec![
        column("trials", rows, |row| Some(grouped(row.trials?.count.into()))),
        column("solved", rows, solved),
        column("steps if solved", rows, |row| row.trials?.mean_steps_solved.map(mean)),
        column("steps if not", rows, |row| row.trials?.mean_steps_failed.map(mean)),
        column("time", rows, time),
        column("middle half", rows, |row| Some(row.trials?.quartiles?.map(seconds).join(" to "))),
    ]
}

fn column(heading: &str, rows: &[&Measurement], cell: impl Fn(&Measurement) -> Option<String>) -> Column {
    (heading.to_owned(), rows.iter().map(|row| cell(row).unwrap_or_default()).collect())
}

/// Names and boards are set to the left, and numbers to the right. Sizes of several rows stand apart.
fn table(job: &str, rows: &[&Measurement], mut columns: Vec<Column>) -> String {
    let names = column(&format!("algorithm ({job})"), rows, |row| Some(row.algorithm.to_string()));
    columns.splice(0..0, [names, column("n", rows, |row| Some(row.size.to_string()))]);
    let mut lines = vec![String::new(); 1 + rows.len()];
    for (at, (heading, cells)) in columns.iter().enumerate() {
        let cells = || std::iter::once(heading).chain(cells);
        let width = cells().map(|cell| cell.chars().count()).max().unwrap_or(0);
        let left = at == 0 || heading.ends_with("solution");
        for (line, cell) in lines.iter_mut().zip(cells()) {
            *line += &if left { format!("{cell:<width$}  ") } else { format!("{cell:>width$}  ") };
        }
    }
    let mut lines = lines.iter().map(|line| line.trim_end());
    let mut set: Vec<&str> = lines.next().into_iter().collect();
    for (index, group) in rows.chunk_by(|one, other| one.size == other.size).enumerate() {
        set.extend((index > 0 && group.len() > 1).then_some(""));
        set.extend(lines.by_ref().take(group.len()));
    }
    set.join("\n")
}

fn time(row: &Measurement) -> Option<String> {
    let mark = if row.over_budget { ">" } else { estimate_mark(row.estimated) };
    Some(format!("{mark}{}", seconds(row.seconds)))
}

fn seconds(seconds: f64) -> String {
    if seconds < 1e-6 { format!("{:.0} ns", seconds * 1e9) } else { duration(seconds) }
}

fn speed_up(row: &Measurement) -> Option<String> {
    let SpeedUp { ratio, estimated, .. } = row.speed_up?;
    let text = match ratio {
        0.001..0.01 => format!("{ratio:.3}"),
        0.01..1.0 => format!("{ratio:.2}"),
        1.0..100.0 => format!("{ratio:.1}"),
        100.0..1e6 => grouped(ratio.round() as u128),
        _ => format!("{ratio:.1e}"),
    };
    Some(format!("{}{text}×", estimate_mark(estimated)))
}

fn estimate_mark(estimated: bool) -> &'static str {
    if estimated { "~" } else { "" }
}

fn board(board: &Board) -> String {
    let columns = board.columns();
    let shown = if columns.len() <= SHOWN { columns.len() } else { SHOWN / 2 };
    let mut cells: Vec<String> = columns[..shown].iter().map(u32::to_string).collect();
    cells.extend((shown < columns.len()).then(|| "...".to_owned()));
    format!("[{}]", cells.join(", "))
}

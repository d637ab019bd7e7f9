//! The rows as an SVG chart. Each job has a section, with a panel for the time and one for each counter.

use super::measurement::Measurement;
use super::plot::{Axis, Line, PAPER, Point, panel, text};
use crate::number::grouped;
use crate::registry::Algorithm;

const WIDTH: f64 = 960.0;
const HEADING_HEIGHT: f64 = 40.0;
const TIME_HEIGHT: f64 = 440.0;
const SMALL_HEIGHT: f64 = 290.0;
/// The success rate has a line at each quarter.
const QUARTERS: f64 = 4.0;

/// The picture brings its own background, so it reads on a light page and on a dark one.
pub(super) fn draw(rows: &[Measurement]) -> String {
    let mut sizes: Vec<u32> = rows.iter().map(|row| row.size.get()).collect();
    sizes.dedup();
    let (all, one): (Vec<&Measurement>, Vec<&Measurement>) = rows.iter().partition(|row| row.finds_all());
    let (mut body, mut height) = (String::new(), 0.0);
    for (job, rows) in [("Finding all solutions", all), ("Finding one solution", one)] {
        if !rows.is_empty() {
            body += &text(20.0, height + 34.0, "font-size=\"20\" font-weight=\"bold\" fill=\"#111\"", job);
            height += HEADING_HEIGHT;
            body += &section(&rows, &sizes, &mut height);
        }
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#444\">\n\
         <title>N-Queens algorithms: time and operations against n, on a log scale</title>\n\
         <rect width=\"{WIDTH}\" height=\"{height}\" rx=\"8\" fill=\"{PAPER}\"/>\n{body}</svg>"
    )
}

/// Draws from `bottom` down, and moves it.
fn section(rows: &[&Measurement], sizes: &[u32], bottom: &mut f64) -> String {
    let any = |test: fn(&Measurement) -> bool| rows.iter().any(|row| test(row));
    let remarks = [
        (any(Measurement::is_repeated), "median of the trials, with their middle half shaded"),
        (any(|row| row.over_budget), "hollow dots ran out of time"),
        (any(|row| row.estimated && !row.over_budget), "dashed lines are estimates"),
    ];
    let remarks: Vec<&str> =
        remarks.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect();
    let title = if remarks.is_empty() { "time".to_owned() } else { format!("time ({})", remarks.join("; ")) };
    let times = lines(rows, |row| {
        let spread = row.trials.and_then(|trials| trials.quartiles).map(|ends| ends.map(f64::log10));
        logarithmic(row, row.seconds).map(|point| Point { spread, ..point })
    });
    let mut svg = String::new();
    let mut wide = |title: &str, lines: &[Line], axis, height| {
        svg += &panel(title, lines, sizes, [0.0, *bottom, WIDTH, height], axis);
        *bottom += height;
    };
    wide(&title, &times, Axis { tick: time_tick, levels: None }, TIME_HEIGHT);
    let rates = lines(rows, |row| {
        let trials = row.trials.filter(|_| row.is_repeated())?;
        Some(point(row, QUARTERS * trials.solved as f64 / trials.count as f64))
    });
    if !rates.is_empty() {
        let axis = Axis { tick: |quarters| format!("{}%", 25 * quarters), levels: Some(0.0..=QUARTERS) };
        wide("success rate", &rates, axis, SMALL_HEIGHT);
    }
    let counters = Measurement::COUNTERS.iter().map(|&(name, operation)| {
        (name.replace('_', " "), lines(rows, |row| logarithmic(row, row.operations(operation)? as f64)))
    });
    let first = *bottom;
    for (index, (title, lines)) in counters.filter(|(_, lines)| !lines.is_empty()).enumerate() {
        let (left, top) = ((index % 2) as f64 * WIDTH / 2.0, first + (index / 2) as f64 * SMALL_HEIGHT);
        let axis = Axis { tick: count_tick, levels: None };
        svg += &panel(&title, &lines, sizes, [left, top, WIDTH / 2.0, SMALL_HEIGHT], axis);
        *bottom = top + SMALL_HEIGHT;
    }
    svg
}

fn point(row: &Measurement, level: f64) -> Point {
    Point { n: row.size.get().into(), level, spread: None, estimated: row.estimated || row.over_budget }
}

/// A zero has no place on a log scale, and is left out.
fn logarithmic(row: &Measurement, value: f64) -> Option<Point> {
    (value > 0.0).then(|| point(row, value.log10()))
}

fn lines(rows: &[&Measurement], point: impl Fn(&Measurement) -> Option<Point>) -> Vec<Line> {
    let line = |&algorithm| Line {
        algorithm,
        points: rows.iter().filter(|row| row.algorithm == algorithm).filter_map(|row| point(row)).collect(),
    };
    Algorithm::ALL.iter().map(line).filter(|line| !line.points.is_empty()).collect()
}

fn time_tick(power: i32) -> String {
    match power {
        -9..0 => {
            format!("{} {}", count_tick(power.rem_euclid(3)), ["ns", "µs", "ms"][(power + 9) as usize / 3])
        }
        _ => format!("{} s", count_tick(power)),
    }
}

fn count_tick(power: i32) -> String {
    match power {
        0..4 => grouped(10_u128.pow(power as u32)),
        _ => {
            let raised =
                |digit: char| digit.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize));
            "10".chars().chain(power.to_string().chars().map(|digit| raised(digit).unwrap_or('⁻'))).collect()
        }
    }
}

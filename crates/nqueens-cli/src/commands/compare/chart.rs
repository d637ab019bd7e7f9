//! The rows as an SVG chart: a panel for the time, and one for each counter.

use std::ops::RangeInclusive;

use nqueens_toolkit::{Algorithm, Measurement};

use crate::number::grouped;

const WIDTH: f64 = 960.0;
const TIME_HEIGHT: f64 = 480.0;
const COUNTER_HEIGHT: f64 = 290.0;
/// The room beside a plot for the names of its lines, and the height of one name.
const LABEL: (f64, f64) = (122.0, 13.0);
/// How many powers of ten the estimates may add to the axis. More would flatten what was measured.
const HEADROOM: f64 = 4.0;

const PAPER: &str = "#ffffff";
const COLORS: [&str; 12] = [
    "#c62828", "#d96c00", "#8d6e00", "#2e7d32", "#00838f", "#1565c0", "#6a1b9a", "#d81b8c", "#6d4c41",
    "#78868c", "#283593", "#111111",
];

#[derive(Clone, Copy)]
struct Point {
    n: f64,
    /// The base-10 logarithm of the value.
    power: f64,
    estimated: bool,
}

struct Line {
    algorithm: Algorithm,
    points: Vec<Point>,
}

/// A plot's place on the page, and the ranges of its axes.
struct Plot {
    left: f64,
    top: f64,
    width: f64,
    height: f64,
    sizes: RangeInclusive<u32>,
    powers: RangeInclusive<f64>,
}

/// The picture brings its own background, so it reads on a light page and on a dark one.
pub(super) fn draw(rows: &[Measurement]) -> String {
    let size = |row: Option<&Measurement>| row.map_or(0, |row| row.size.get());
    let sizes = size(rows.first())..=size(rows.last());
    let title =
        if rows.iter().any(|row| row.estimated) { "time (dashed lines are estimates)" } else { "time" };
    let mut body = panel(
        title,
        &lines(rows, |row| Some(row.seconds)),
        &sizes,
        [0.0, 0.0, WIDTH, TIME_HEIGHT],
        time_tick,
    );
    let counters = Measurement::COUNTERS.iter().map(|&(name, operation)| {
        (name.replace('_', " "), lines(rows, |row| row.operations(operation).map(|count| count as f64)))
    });
    let mut height = TIME_HEIGHT;
    for (index, (title, lines)) in counters.filter(|(_, lines)| !lines.is_empty()).enumerate() {
        let (left, top) =
            ((index % 2) as f64 * WIDTH / 2.0, TIME_HEIGHT + (index / 2) as f64 * COUNTER_HEIGHT);
        body += &panel(&title, &lines, &sizes, [left, top, WIDTH / 2.0, COUNTER_HEIGHT], count_tick);
        height = top + COUNTER_HEIGHT;
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#444\">\n\
         <title>N-Queens algorithms: time and operations against n, on a log scale</title>\n\
         <rect width=\"{WIDTH}\" height=\"{height}\" rx=\"8\" fill=\"{PAPER}\"/>\n{body}</svg>"
    )
}

/// A zero has no place on a log scale, and is left out.
fn lines(rows: &[Measurement], value: impl Fn(&Measurement) -> Option<f64>) -> Vec<Line> {
    let point = |row: &Measurement| {
        let power = value(row).filter(|&value| value > 0.0)?.log10();
        Some(Point { n: row.size.get().into(), power, estimated: row.estimated })
    };
    let line = |&algorithm| Line {
        algorithm,
        points: rows.iter().filter(|row| row.algorithm == algorithm).filter_map(point).collect(),
    };
    Algorithm::ALL.iter().map(line).filter(|line| !line.points.is_empty()).collect()
}

fn panel(
    title: &str,
    lines: &[Line],
    sizes: &RangeInclusive<u32>,
    [left, top, width, height]: [f64; 4],
    tick: fn(i32) -> String,
) -> String {
    let points = || lines.iter().flat_map(|line| &line.points);
    let highest =
        |points: &mut dyn Iterator<Item = &Point>| points.map(|point| point.power).fold(f64::MIN, f64::max);
    let measured = highest(&mut points().filter(|point| !point.estimated));
    // Every line keeps its first point, so that none goes missing.
    let ceiling = highest(&mut lines.iter().map(|line| &line.points[0])).max(measured + HEADROOM);
    let low = points().map(|point| point.power).fold(f64::MAX, f64::min).floor();
    let plot = Plot {
        left: left + 72.0,
        top: top + 46.0,
        width: width - 72.0 - LABEL.0,
        height: height - 46.0 - 44.0,
        sizes: sizes.clone(),
        powers: low..=highest(&mut points()).min(ceiling).ceil().max(low + 1.0),
    };
    let mut svg = text(plot.left, top + 28.0, "font-size=\"15\" font-weight=\"bold\" fill=\"#111\"", title);
    svg += &plot.axes(tick);
    let mut ends = Vec::new();
    for line in lines {
        let (strokes, end) = plot.line(line);
        svg += &strokes;
        ends.push((end, line.algorithm));
    }
    svg + &plot.labels(ends)
}

impl Plot {
    fn x(&self, n: f64) -> f64 {
        let (first, last) = (f64::from(*self.sizes.start()), f64::from(*self.sizes.end()));
        self.left + self.width * if first < last { (n - first) / (last - first) } else { 0.5 }
    }

    fn y(&self, power: f64) -> f64 {
        self.top + self.height * (self.powers.end() - power) / (self.powers.end() - self.powers.start())
    }

    fn axes(&self, tick: fn(i32) -> String) -> String {
        let (mut svg, bottom) = (String::new(), self.top + self.height);
        let (low, high) = (*self.powers.start() as i32, *self.powers.end() as i32);
        let stride = (f64::from(high - low) * 22.0 / self.height).ceil() as i32;
        for power in (low..=high).filter(|power| power % stride == 0) {
            let y = self.y(power.into());
            svg += &stroke((self.left, y), (self.left + self.width, y), "stroke=\"#e4e4e4\"");
            svg += &text(self.left - 8.0, y + 4.0, "text-anchor=\"end\"", &tick(power));
        }
        let room = 12.0 + 8.0 * self.sizes.end().to_string().len() as f64;
        let stride = (self.sizes.clone().count() as f64 * room / self.width).ceil() as usize;
        for n in self.sizes.clone().step_by(stride) {
            svg += &text(self.x(n.into()), bottom + 18.0, "text-anchor=\"middle\"", &n.to_string());
        }
        svg + &text(
            self.left + self.width / 2.0,
            bottom + 34.0,
            "text-anchor=\"middle\" font-style=\"italic\"",
            "n",
        )
    }

    /// The line, cut off at the top of the plot, and where it ends.
    fn line(&self, line: &Line) -> (String, (f64, f64)) {
        let (color, top) = (color(line.algorithm), *self.powers.end());
        let place = |point: Point| (self.x(point.n), self.y(point.power));
        let (mut strokes, mut dots, mut last) = (String::new(), String::new(), line.points[0]);
        for mut point in line.points.iter().copied() {
            let leaves = point.power > top;
            if leaves {
                point.n = last.n + (point.n - last.n) * (top - last.power) / (point.power - last.power);
                point.power = top;
            }
            if point.n > last.n {
                let dashes = if point.estimated { " stroke-dasharray=\"5 4\"" } else { "" };
                strokes += &stroke(
                    place(last),
                    place(point),
                    &format!("stroke=\"{color}\" stroke-width=\"1.8\"{dashes}"),
                );
            }
            last = point;
            if leaves {
                break;
            }
            let ((x, y), fill) = (place(point), if point.estimated { PAPER } else { color });
            dots += &format!(
                "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"2.6\" fill=\"{fill}\" stroke=\"{color}\"/>\n"
            );
        }
        (strokes + &dots, place(last))
    }

    /// Each name stands by the end of its line. Where two would overlap, one moves and is tied to its line.
    fn labels(&self, mut ends: Vec<((f64, f64), Algorithm)>) -> String {
        ends.sort_by(|((_, one), _), ((_, other), _)| one.total_cmp(other));
        let mut heights: Vec<f64> = ends.iter().map(|&((_, y), _)| y).collect();
        let near = |one: usize, other: usize| (ends[one].0.0 - ends[other].0.0).abs() < LABEL.0 - 20.0;
        for at in 0..ends.len() {
            let above = (0..at).filter(|&other| near(at, other));
            heights[at] = above.map(|other| heights[other] + LABEL.1).fold(heights[at], f64::max);
        }
        for at in (0..ends.len()).rev() {
            let below = (at + 1..ends.len()).filter(|&other| near(at, other));
            let lowest = heights[at].min(self.top + self.height);
            heights[at] = below.map(|other| heights[other] - LABEL.1).fold(lowest, f64::min);
        }
        let mut svg = String::new();
        for (&((x, y), algorithm), height) in ends.iter().zip(heights) {
            let (color, name) = (color(algorithm), algorithm.to_string());
            svg += &stroke(
                (x + 4.0, y),
                (x + 13.0, height),
                &format!("stroke=\"{color}\" stroke-width=\"0.6\""),
            );
            let halo = format!("stroke=\"{PAPER}\" stroke-width=\"3\" paint-order=\"stroke\"");
            svg += &text(x + 15.0, height + 4.0, &format!("fill=\"{color}\" {halo}"), &name);
        }
        svg
    }
}

fn color(algorithm: Algorithm) -> &'static str {
    COLORS[algorithm as usize % COLORS.len()]
}

/// `words` are the program's own, and hold no markup.
fn text(x: f64, y: f64, style: &str, words: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{words}</text>\n")
}

fn stroke((x1, y1): (f64, f64), (x2, y2): (f64, f64), style: &str) -> String {
    format!("<path d=\"M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}\" {style}/>\n")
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

//! One panel of the chart: a line for each algorithm, against n.

use std::ops::RangeInclusive;

use crate::registry::Algorithm;

/// The room beside a plot for the names of its lines, and the height of one name.
const LABEL: (f64, f64) = (132.0, 13.0);
/// How many powers of ten the estimates may add to the axis. More would flatten what was measured.
const HEADROOM: f64 = 4.0;

pub(super) const PAPER: &str = "#ffffff";
const COLORS: [&str; 17] = [
    "#c62828", "#d96c00", "#8d6e00", "#2e7d32", "#00838f", "#1565c0", "#6a1b9a", "#d81b8c", "#6d4c41",
    "#78868c", "#283593", "#111111", "#0097e6", "#7cb342", "#ef5350", "#00a878", "#b8860b",
];

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) n: f64,
    /// Its height, on an axis with a tick at each whole number. Mostly the base-10 logarithm of a value.
    pub(super) level: f64,
    /// The lower and the upper level of a band around it.
    pub(super) spread: Option<[f64; 2]>,
    pub(super) estimated: bool,
}

/// It has at least one point.
pub(super) struct Line {
    pub(super) algorithm: Algorithm,
    pub(super) points: Vec<Point>,
}

/// The upright axis.
pub(super) struct Axis {
    pub(super) tick: fn(i32) -> String,
    /// `None` fits it to the lines.
    pub(super) levels: Option<RangeInclusive<f64>>,
}

impl Point {
    fn band(&self) -> [f64; 2] {
        self.spread.unwrap_or([self.level; 2])
    }
}

/// A plot's place on the page, and the ranges of its axes.
struct Plot<'a> {
    left: f64,
    top: f64,
    width: f64,
    height: f64,
    /// In order, and at least one.
    sizes: &'a [u32],
    levels: RangeInclusive<f64>,
}

pub(super) fn panel(
    title: &str,
    lines: &[Line],
    sizes: &[u32],
    [left, top, width, height]: [f64; 4],
    axis: Axis,
) -> String {
    let points = || lines.iter().flat_map(|line| &line.points);
    let highest = |points: &mut dyn Iterator<Item = &Point>| {
        points.map(|point| point.band()[1]).fold(f64::MIN, f64::max)
    };
    let measured = highest(&mut points().filter(|point| !point.estimated));
    // Every line keeps its first point, so that none goes missing.
    let ceiling = highest(&mut lines.iter().map(|line| &line.points[0])).max(measured + HEADROOM);
    let low = points().map(|point| point.band()[0]).fold(f64::MAX, f64::min).floor();
    let plot = Plot {
        left: left + 72.0,
        top: top + 46.0,
        width: width - 72.0 - LABEL.0,
        height: height - 46.0 - 44.0,
        sizes,
        levels: axis.levels.unwrap_or(low..=highest(&mut points()).min(ceiling).ceil().max(low + 1.0)),
    };
    let mut svg = text(plot.left, top + 28.0, "font-size=\"15\" font-weight=\"bold\" fill=\"#111\"", title);
    svg += &plot.axes(axis.tick);
    svg.extend(lines.iter().map(|line| plot.band(line)));
    let mut ends = Vec::new();
    for line in lines {
        let (strokes, end) = plot.line(line);
        svg += &strokes;
        ends.push((end, line.algorithm));
    }
    svg + &plot.labels(ends)
}

impl Plot<'_> {
    /// Sizes with wide gaps between them, such as 10, 100 and 1,000, are set out on a log scale.
    fn x(&self, n: f64) -> f64 {
        let (first, last) = (f64::from(self.sizes[0]), f64::from(self.sizes[self.sizes.len() - 1]));
        let sparse = first > 0.0 && last > 10.0 * first && last - first >= self.sizes.len() as f64;
        let [first, n, last] = [first, n, last].map(|n| if sparse { n.ln() } else { n });
        self.left + self.width * if first < last { (n - first) / (last - first) } else { 0.5 }
    }

    fn y(&self, level: f64) -> f64 {
        self.top + self.height * (self.levels.end() - level) / (self.levels.end() - self.levels.start())
    }

    fn axes(&self, tick: fn(i32) -> String) -> String {
        let (mut svg, bottom) = (String::new(), self.top + self.height);
        let (low, high) = (*self.levels.start() as i32, *self.levels.end() as i32);
        let stride = (f64::from(high - low) * 22.0 / self.height).ceil() as i32;
        for level in (low..=high).filter(|level| level % stride == 0) {
            let y = self.y(level.into());
            svg += &stroke((self.left, y), (self.left + self.width, y), "stroke=\"#e4e4e4\"");
            svg += &text(self.left - 8.0, y + 4.0, "text-anchor=\"end\"", &tick(level));
        }
        let mut free_from = f64::MIN;
        for &n in self.sizes {
            let (x, label) = (self.x(n.into()), n.to_string());
            let reach = 5.0 + 4.0 * label.len() as f64;
            if x - reach >= free_from {
                svg += &text(x, bottom + 18.0, "text-anchor=\"middle\"", &label);
                free_from = x + reach;
            }
        }
        svg + &text(
            self.left + self.width / 2.0,
            bottom + 34.0,
            "text-anchor=\"middle\" font-style=\"italic\"",
            "n",
        )
    }

    /// The spread, as a shade along the line and a bar at each point.
    fn band(&self, line: &Line) -> String {
        let end = |point: &Point, which: usize| Some((self.x(point.n), self.y(point.spread?[which])));
        let side = |which| line.points.iter().filter_map(move |point| end(point, which));
        let corners: Vec<String> =
            side(0).chain(side(1).rev()).map(|(x, y)| format!("{x:.1} {y:.1}")).collect();
        let color = color(line.algorithm);
        let shade = (!corners.is_empty())
            .then(|| format!("<path d=\"M{}z\" fill=\"{color}\" opacity=\".14\"/>\n", corners.join("L")));
        let bars = side(0).zip(side(1)).map(|(low, high)| stroke(low, high, &format!("stroke=\"{color}\"")));
        shade.into_iter().chain(bars).collect()
    }

    /// The line, cut off at the top of the plot, and where it ends.
    fn line(&self, line: &Line) -> (String, (f64, f64)) {
        let (color, top) = (color(line.algorithm), *self.levels.end());
        let place = |point: Point| (self.x(point.n), self.y(point.level));
        let (mut strokes, mut dots, mut last) = (String::new(), String::new(), line.points[0]);
        for mut point in line.points.iter().copied() {
            let leaves = point.level > top;
            if leaves {
                point.n = last.n + (point.n - last.n) * (top - last.level) / (point.level - last.level);
                point.level = top;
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
pub(super) fn text(x: f64, y: f64, style: &str, words: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{words}</text>\n")
}

fn stroke((x1, y1): (f64, f64), (x2, y2): (f64, f64), style: &str) -> String {
    format!("<path d=\"M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}\" {style}/>\n")
}

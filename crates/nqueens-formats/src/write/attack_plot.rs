//! The plot of attacking pairs against the steps of a local search.

use std::io::{self, Write};

use super::page::{self, BLOCK, GIVEN, INK};

const PAGE: (f64, f64) = (860.0, 470.0);
/// The plot's left and top edges, and its width and height.
const PLOT: [f64; 4] = [76.0, 84.0, 744.0, 326.0];
/// Past this many, neighboring spans are joined, so that any number of steps fits a small picture.
const MAX_SPANS: usize = 1600;
/// More dots or more lines of restarts than this would run together.
const MAX_MARKS: usize = 100;

/// The attacking pairs after each step of a local search, written as SVG. It takes constant memory.
///
/// ```
/// let mut plot = nqueens_formats::AttackPlot::new();
/// plot.start(6);
/// [3, 1, 0].into_iter().for_each(|pairs| plot.step(pairs));
/// let mut picture = Vec::new();
/// plot.write(&mut picture, "Hill climbing")?;
/// assert!(String::from_utf8(picture)?.contains("Steps: 3. Restarts: 0."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct AttackPlot {
    spans: Vec<Span>,
    /// A span stands for 2 to this power boards.
    halvings: u32,
    steps: u64,
    starts: u64,
}

/// Some boards in a row.
#[derive(Clone, Copy, Debug)]
struct Span {
    last_step: u64,
    fewest: u64,
    most: u64,
    has_start: bool,
}

impl Span {
    fn join(self, next: Self) -> Self {
        let (fewest, most) = (self.fewest.min(next.fewest), self.most.max(next.most));
        Self { last_step: next.last_step, fewest, most, has_start: self.has_start || next.has_start }
    }
}

impl AttackPlot {
    /// An empty plot.
    pub fn new() -> Self {
        Self::default()
    }

    /// The search starts, or starts again, from a board with this many attacking pairs.
    pub fn start(&mut self, attacking_pairs: u64) {
        self.starts += 1;
        self.add(attacking_pairs, true);
    }

    /// A step leaves this many.
    pub fn step(&mut self, attacking_pairs: u64) {
        self.steps += 1;
        self.add(attacking_pairs, false);
    }

    fn add(&mut self, pairs: u64, has_start: bool) {
        let span = Span { last_step: self.steps, fewest: pairs, most: pairs, has_start };
        if (self.steps + self.starts - 1) >> self.halvings == MAX_SPANS as u64 {
            self.spans = self.spans.chunks_exact(2).map(|pair| pair[0].join(pair[1])).collect();
            self.halvings += 1;
        }
        match self.spans.get_mut(((self.steps + self.starts - 1) >> self.halvings) as usize) {
            Some(last) => *last = last.join(span),
            None => self.spans.push(span),
        }
    }

    /// Writes the picture.
    pub fn write(&self, mut out: impl Write, title: &str) -> io::Result<()> {
        let ([left, top, width, height], title) = (PLOT, page::escaped(title));
        let most = self.spans.iter().map(|span| span.most).max().unwrap_or(0).max(1);
        let ceiling = most.next_multiple_of(stride(most));
        let x = |step: u64| left + width * step as f64 / self.steps.max(1) as f64;
        let y = |pairs: u64| top + height * (1.0 - pairs as f64 / ceiling as f64);
        let (restarts, marked) = (self.starts.saturating_sub(1), self.starts <= MAX_MARKS as u64);
        let mut key = format!("Steps: {}. Restarts: {restarts}", self.steps);
        key += if restarts > 0 && marked { ", at the dashed lines." } else { "." };
        if self.halvings > 0 {
            key += &format!(
                " The band spans the fewest and the most of each {} boards.",
                1_u64 << self.halvings
            );
        }
        write!(out, "{}{}", page::open(PAGE.0, PAGE.1, &title), page::heading(left, &title, &key))?;

        writeln!(out, r#"<g font-size="12" fill="{INK}" text-anchor="middle">"#)?;
        for pairs in ticks(ceiling) {
            writeln!(out, r##"<path d="M{left} {:.1}h{width}" stroke="#e4e4e4"/>"##, y(pairs))?;
            writeln!(
                out,
                r#"<text x="{}" y="{:.1}" text-anchor="end">{pairs}</text>"#,
                left - 9.0,
                y(pairs) + 4.0
            )?;
        }
        for step in ticks(self.steps) {
            writeln!(out, r#"<text x="{:.1}" y="{}">{step}</text>"#, x(step), top + height + 20.0)?;
        }
        writeln!(out, r#"<text x="{}" y="{}">step</text>"#, left + width / 2.0, top + height + 42.0)?;
        writeln!(
            out,
            r#"<text transform="translate(22 {}) rotate(-90)">attacking pairs</text></g>"#,
            top + height / 2.0
        )?;

        for span in self.spans.iter().skip(1).filter(|span| span.has_start && marked) {
            writeln!(
                out,
                r#"<path d="M{:.1} {top}v{height}" stroke="{BLOCK}" stroke-dasharray="3 4"/>"#,
                x(span.last_step)
            )?;
        }
        write!(out, r#"<path fill="none" stroke="{GIVEN}" stroke-width="1.6" stroke-linejoin="round" d=""#)?;
        for (index, span) in self.spans.iter().enumerate() {
            let pen = if index == 0 || span.has_start && self.halvings == 0 { 'M' } else { 'L' };
            write!(out, "{pen}{:.1} {:.1}V{:.1}", x(span.last_step), y(span.most), y(span.fewest))?;
        }
        writeln!(out, r#""/>"#)?;
        for span in self.spans.iter().filter(|span| self.spans.len() <= MAX_MARKS || span.fewest == 0) {
            writeln!(
                out,
                r#"<circle cx="{:.1}" cy="{:.1}" r="3" fill="{GIVEN}"/>"#,
                x(span.last_step),
                y(span.fewest)
            )?;
        }
        writeln!(out, "</svg>")
    }
}

/// The round number that parts an axis into at most eight.
fn stride(end: u64) -> u64 {
    let mut round = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    round.find(|stride| end / stride <= 8).unwrap_or(u64::MAX)
}

fn ticks(end: u64) -> impl Iterator<Item = u64> {
    (0..=end / stride(end)).map(move |index| index * stride(end))
}

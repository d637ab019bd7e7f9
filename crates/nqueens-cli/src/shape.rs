//! The form of a result, and the endings of file names that choose one.

use std::fmt;
use std::path::Path;

use anyhow::{bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use nqueens_formats::{Format, Size};

use crate::options::Global;

/// A record of CSV is built in memory.
const MAX_CSV: Size = Size::new(1_000_000);

const ENDINGS: [(&[&str], Shape); 7] = [
    (&["json", "jsonl", "ndjson"], Shape::Json),
    (&["csv"], Shape::Csv),
    (&["svg"], Shape::Board(Format::Svg)),
    (&["fen"], Shape::Board(Format::Fen)),
    (&["param"], Shape::Board(Format::Param)),
    (&["dzn"], Shape::Board(Format::Dzn)),
    (&["cnf", "dimacs"], Shape::Board(Format::Dimacs)),
];
/// Formats that no command writes.
const FOREIGN: [&str; 18] = [
    "png", "pdf", "jpg", "jpeg", "gif", "webp", "bmp", "eps", "tsv", "xls", "xlsx", "ods", "html", "xml",
    "yaml", "yml", "tex", "docx",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// A number, a sentence or a table. It is the `summary` of `solve`.
    Text,
    /// The report, serialized.
    Json,
    /// A new puzzle's JSON, with a prompt for a language model.
    Prompt,
    /// The same fields, under a header.
    Csv,
    /// Only the board or the puzzle, in a format other than JSON.
    Board(Format),
}

impl Shape {
    /// Reads `--format`.
    pub(crate) fn parser(offered: fn(Self) -> bool) -> impl TypedValueParser<Value = Self> {
        let all = || {
            Format::ALL.iter().map(|&format| Self::from(format)).chain([Self::Prompt, Self::Csv, Self::Text])
        };
        let named = move |name: String| all().find(|shape| name.eq_ignore_ascii_case(shape.name()));
        PossibleValuesParser::new(all().filter(|&shape| offered(shape)).map(Self::name))
            .try_map(move |name| named(name).ok_or("there is no such format"))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Text => "summary",
            Self::Json => "json",
            Self::Prompt => "prompt",
            Self::Csv => "csv",
            Self::Board(format) => format.name(),
        }
    }

    /// The shape that a file's ending names. One that is not `offered` is refused, so that no file belies its name.
    pub(crate) fn of_file(
        path: &Path,
        offered: fn(Self) -> bool,
        global: &Global,
    ) -> anyhow::Result<Option<Self>> {
        let (name, ending) = (path.display(), path.extension().unwrap_or_default());
        let is_among = |endings: &[&str]| endings.iter().any(|known| ending.eq_ignore_ascii_case(known));
        if is_among(&FOREIGN) {
            let ending = ending.display();
            global.note(format_args!(
                "note: nqueens writes no {ending}, so {name} gets plain text. Pictures are SVG."
            ));
        }
        match ENDINGS.iter().find(|(endings, _)| is_among(endings)) {
            Some(&(_, shape)) if !offered(shape) => {
                bail!(
                    "{name} is named as {shape}, which this result cannot be written in. Give it another ending."
                )
            }
            found => Ok(found.map(|&(_, shape)| shape)),
        }
    }

    pub(crate) fn is_for_numbers(self) -> bool {
        !matches!(self, Self::Board(_) | Self::Prompt)
    }

    pub(crate) fn is_for_boards(self) -> bool {
        !matches!(self, Self::Text | Self::Prompt)
            && !matches!(self, Self::Board(format) if format.is_for_puzzles_only())
    }

    pub(crate) fn is_for_puzzles(self) -> bool {
        !matches!(self, Self::Text | Self::Board(Format::List))
    }

    /// Refuses a board that it cannot hold.
    pub(crate) fn check_size(self, size: Size) -> anyhow::Result<()> {
        ensure!(self != Self::Csv || size <= MAX_CSV, "csv takes n up to {MAX_CSV}. Use --format list.");
        Ok(if let Self::Board(format) = self { format.check_size(size) } else { Ok(()) }?)
    }

    /// What stands between two results, or `None` if a file holds only one.
    pub(crate) fn separator(self) -> Option<&'static str> {
        if let Self::Board(format) = self { format.separator() } else { Some("") }
    }
}

impl From<Format> for Shape {
    fn from(format: Format) -> Self {
        if format == Format::Json { Self::Json } else { Self::Board(format) }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

//! One row of a grid: its marks, without the borders and words around them.

use super::token::{Kind, Token, Tokens};

/// An empty cell of a spreadsheet or of a table with borders.
pub(super) const BLANK: char = ' ';
const SHADE: char = '■';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Queen,
    Empty,
    /// A dark square of a chessboard.
    Shade,
    /// A queen to some, and a block or an empty square to others. The rest of the grid decides.
    Either,
}

pub(super) fn meaning(mark: char) -> Option<Meaning> {
    Some(match mark {
        'Q' | 'q' | '1' | 'T' | '♕' | '♛' | '♔' | '♚' | '👑' | '👸' => Meaning::Queen,
        '.' | '_' | '-' | '0' | 'F' | BLANK | '·' | '∙' | '⋅' | '・' | '□' | '▢' | '☐' | '◻' | '⬜' | '░'
        | '⭘' => Meaning::Empty,
        SHADE | '◼' | '⬛' | '█' | '▓' | '▒' => Meaning::Shade,
        '*' | '#' | 'x' | 'X' | '×' | 'o' | 'O' | '@' | '+' | '•' | '●' | '○' => Meaning::Either,
        _ => return None,
    })
}

pub(super) fn is_mark(c: char) -> bool {
    meaning(c).is_some()
}

pub(super) fn truth(word: &str) -> Option<bool> {
    [false, true].into_iter().find(|&value| word.eq_ignore_ascii_case(if value { "true" } else { "false" }))
}

/// Whether a line only draws a border or a rule.
pub(super) fn is_rule(line: &str) -> bool {
    let is_corner = |c: char| matches!(c, '+' | '=' | '~' | ':' | '‾' | '¯' | '─'..='╿');
    line.contains(is_corner)
        && line.chars().all(|c| is_corner(c) || matches!(c, '-' | '|' | ' ' | '\t'))
        && !line.chars().all(|c| !is_corner(c) || c == '+' && !line.contains('-'))
        && !line.contains(" |:::| ")
}

/// A cell of a row. Only the first and the last may be labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Mark(char),
    Number(u32),
    /// A letter that is no mark, or anything else.
    Other(char),
}

impl Cell {
    pub(super) fn of_number(value: u32) -> Self {
        char::from_digit(value, 2).map_or(Self::Number(value), Self::Mark)
    }

    fn of_char(c: char) -> Self {
        c.to_digit(10).map(Self::of_number).unwrap_or(if is_mark(c) { Self::Mark(c) } else { Self::Other(c) })
    }

    /// A cell between separators, which may be shaded: `###`, `#Q#`.
    fn of_text(text: &str) -> Self {
        let text = text.trim_matches([' ', '\t', '\n', '"', '\'', '[', ']']);
        let mut chars = text.chars();
        match (chars.next(), chars.next(), chars.next(), chars.next()) {
            (None, ..) => Self::Mark(BLANK),
            (Some(c), None, ..) => Self::of_char(c),
            (Some(a), Some(c), Some(b), None) if a == b && a != c && !a.is_alphanumeric() => Self::of_char(c),
            (Some('#' | ':' | '/'), ..) if text.chars().all(|c| text.starts_with(c)) => Self::Mark(SHADE),
            (Some(c), ..) if !c.is_alphanumeric() && text.chars().all(|other| other == c) => Self::of_char(c),
            _ => match (truth(text), Tokens::new(text).peek()) {
                (Some(value), _) => Self::of_number(value.into()),
                (_, token @ Token { kind: Kind::Number(value), .. }) if token.end() == text.len() => {
                    Self::of_number(value)
                }
                _ => Self::Other('?'),
            },
        }
    }

    /// Its place in a run of labels: 1, 2, 3 or a, b, c.
    pub(super) fn ordinal(self) -> Option<u32> {
        match self {
            Self::Number(value) => Some(value),
            Self::Mark(c) | Self::Other(c) => c.to_digit(36),
        }
    }
}

/// The cells of a row as runs of one kind, so that a plain grid takes O(n) memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    pub(super) runs: Vec<(Cell, usize)>,
    pub(super) width: usize,
    /// The widths of its parts, if wider gaps set some apart: grids side by side, or rows in one line.
    pub(super) parts: Vec<usize>,
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(all: I) -> Self {
        let mut cells = Self::default();
        all.into_iter().for_each(|cell| cells.push(cell));
        cells
    }
}

impl Cells {
    fn push(&mut self, cell: Cell) {
        match self.runs.last_mut() {
            Some((last, count)) if *last == cell => *count += 1,
            _ => self.runs.push((cell, 1)),
        }
        self.width += 1;
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = Cell> + '_ {
        self.runs.iter().flat_map(|&(cell, count)| std::iter::repeat_n(cell, count))
    }

    pub(super) fn count(&self, test: impl Fn(Cell) -> bool) -> usize {
        self.runs.iter().filter(|run| test(run.0)).map(|run| run.1).sum()
    }

    /// Its first cell, if that is a number and a spreadsheet has padded it with empty ones.
    pub(super) fn padded_number(&self) -> Option<u32> {
        match self.runs[..] {
            [(first @ (Cell::Number(_) | Cell::Mark('0' | '1')), 1), (Cell::Mark(BLANK), _)] => {
                first.ordinal()
            }
            _ => None,
        }
    }

    /// Takes the first or the last cell off.
    pub(super) fn trim(&mut self, is_first: bool) {
        let at = if is_first { 0 } else { self.runs.len().saturating_sub(1) };
        let Some((_, count)) = self.runs.get_mut(at) else { return };
        (*count, self.width) = (*count - 1, self.width - 1);
        if *count == 0 {
            self.runs.remove(at);
        }
    }

    /// Whether these are marks and not plain numbers, with labels at most at the ends, or else one slip.
    fn is_row(&self) -> bool {
        let drawn = self.count(|cell| matches!(cell, Cell::Mark(c) if c != BLANK && !c.is_ascii_digit()));
        let blanks = self.count(|cell| cell == Cell::Mark(BLANK));
        let is_stray = |cell: Cell| !matches!(cell, Cell::Mark(_));
        let ends =
            [self.iter().next(), self.iter().next_back()].into_iter().flatten().filter(|&end| is_stray(end));
        let (strays, labels) = (self.count(is_stray), ends.count().min(self.width));
        let is_slip = strays == labels + 1 && drawn >= 3;
        let has_words = self.count(|cell| cell == Cell::Other('?')) > 0 && drawn < 3;
        (strays == labels || is_slip)
            && !has_words
            && self.width > 2 * labels.min(1) + labels / 2 - labels.min(1)
            && (drawn > 0 || blanks > 1)
    }
}

/// The row that a text draws, if it draws one.
pub(super) fn row(text: &str) -> Option<Cells> {
    // Only a shortcut for the commonest line: the rest would also find no row in a plain list of numbers.
    let is_number =
        |cell: &str| cell.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b' ')) && !cell.trim().is_empty();
    if text.split([',', ';']).all(is_number) && text.contains(|c| matches!(c, '2'..='9')) {
        return None;
    }
    let is_spelt = |c: char| c.is_ascii_alphabetic();
    let separator =
        ["][", "] [", "|", "&", ",", ";", "\t"].into_iter().find(|separator| text.contains(separator));
    let separated = separator.and_then(|separator| {
        let mut text = if separator == "\t" { text.trim_matches(' ') } else { text.trim() };
        let mut cells = Cells::default();
        if separator == "|" && text.matches('|').count() > 2 {
            // Outside the outer bars there are only labels.
            let (head, rest) = text.split_once('|')?;
            let (inner, tail) = rest.rsplit_once('|')?;
            text = if tail.is_empty() { inner } else { rest };
            if !head.is_empty() {
                cells.push(Cell::of_text(head));
            }
        }
        text.split(separator).for_each(|cell| cells.push(Cell::of_text(cell)));
        let has_truths = text.contains(is_spelt)
            && cells.count(|cell| matches!(cell, Cell::Mark('0' | '1'))) == cells.width;
        (cells.is_row() || has_truths).then_some(cells)
    });
    separated.or_else(|| spaced(text))
}

/// Marks with or without spaces between them. Words before and after four or more are a label and a remark.
fn spaced(text: &str) -> Option<Cells> {
    let is_gap = |c: char| matches!(c, ' ' | '\t' | '\n' | '|' | '/' | '"' | '\'' | ',' | ';' | '`');
    let (mut cells, mut gaps, mut rest, mut has_words, mut has_truths) =
        (Cells::default(), Vec::new(), text, false, false);
    loop {
        let chunk = rest.trim_start_matches(is_gap);
        let gap = &rest[..rest.len() - chunk.len()];
        let (chunk, after) = chunk.split_at(chunk.find(is_gap).unwrap_or(chunk.len()));
        rest = after;
        let strays = chunk.chars().filter(|&c| !is_mark(c)).count();
        let is_label =
            chunk.chars().nth(1).is_none() || chunk.len() <= 5 && chunk.parse::<u32>().is_ok() && strays > 0;
        let is_drawn = strays == 0 && !chunk.chars().all(|c| c.is_ascii_lowercase() && c != 'q' && c != 'x')
            || strays == 1 && chunk.matches(['.', '_']).count() >= 2;
        // `x_0_1` and `q10` are made of marks, and are names.
        let name = chunk.trim_start_matches('(').as_bytes();
        let is_variable = name.first().is_some_and(u8::is_ascii_alphabetic)
            && (name.windows(2).any(|pair| matches!(pair, [b'_' | b'#', b'0'..=b'9']))
                || matches!(name[1..], [b'0' | b'1'] | [b'1', b'0' | b'1']) && !after.trim().is_empty());
        let is_drawn = is_drawn
            && !is_variable
            && !(chunk.contains('0')
                && chunk.contains('.')
                && chunk.ends_with(['0', '1'])
                && chunk.parse::<f64>().is_ok());
        let before = cells.width;
        match truth(chunk) {
            _ if chunk.is_empty() => break,
            Some(value) => {
                has_truths = true;
                cells.push(Cell::of_number(value.into()));
            }
            None if is_label || chunk.len() == 2 && chunk.parse::<u32>().is_ok() && text.len() > 10 => {
                cells.push(Cell::of_text(chunk));
            }
            None if is_drawn => chunk.chars().for_each(|c| cells.push(Cell::of_char(c))),
            None if cells.width >= 4 && cells.is_row() => {
                has_words = true;
                break;
            }
            None => (cells, gaps, has_words) = (Cells::default(), Vec::new(), true),
        }
        if cells.width > before && before > 0 {
            gaps.push((before, gap.len() + 2 * gap.matches(['/', ';', '\t', '\n']).count()));
        }
    }
    // Where every mark has a gap before it, the narrowest sets nothing apart.
    let usual =
        if gaps.len() + 1 < cells.width { 0 } else { gaps.iter().map(|gap| gap.1).min().unwrap_or(0) };
    let ends: Vec<usize> =
        gaps.iter().filter(|gap| gap.1 > usual).map(|gap| gap.0).chain([cells.width]).collect();
    cells.parts = ends.iter().scan(0, |start, &end| Some(end - std::mem::replace(start, end))).collect();
    let binary = cells.count(|cell| matches!(cell, Cell::Mark('0' | '1')));
    let is_packed = binary == cells.width && (has_truths || gaps.is_empty() && cells.width > 9);
    let kinds = cells.runs.iter().filter(|run| matches!(run.0, Cell::Mark(c) if !c.is_ascii_digit())).count();
    let stands_out = !has_words
        || cells.width >= 4 && (kinds > 1 || cells.count(|it| matches!(it, Cell::Mark('.' | '_'))) >= 4);
    ((cells.is_row() || is_packed) && stands_out && cells.width > 0).then_some(cells)
}

/// The rows inside a pair of brackets that holds no other: one row, or a string for each.
pub(super) fn rows_inside(text: &str) -> Option<Vec<Cells>> {
    let quote = text.trim_start().chars().next().filter(|c| matches!(c, '"' | '\''));
    if let Some(quote) = quote {
        let strings: Vec<&str> = text.split(quote).skip(1).step_by(2).collect();
        let is_clean =
            text.split(quote).step_by(2).all(|gap| gap.trim_matches([',', ' ', '\n', '\t']).is_empty());
        let packed = |string: &&str| string.chars().map(Cell::of_char).collect::<Cells>();
        let is_packed =
            |string: &&str| string.chars().count() == strings.len() && string.chars().all(is_mark);
        return match strings.iter().any(|string| string.chars().nth(1).is_some()) {
            _ if !is_clean => None,
            true => strings.iter().map(|it| if is_packed(it) { Some(packed(it)) } else { row(it) }).collect(),
            false => Some(strings.into_iter().map(Cell::of_text).collect())
                .filter(Cells::is_row)
                .map(|row| vec![row]),
        };
    }
    if !text.contains(|c: char| is_mark(c) && !matches!(c, '0' | '1' | '.' | '-' | ' ') || c == 'e') {
        return None;
    }
    let rows = text.split([';', '|']).filter(|row| !row.trim().is_empty());
    let is_bare = |text: &str| {
        text.split([',', ' ', '\n', '"', '\'']).all(|it| it.chars().all(is_mark) || truth(it).is_some())
    };
    rows.map(|text| row(text.trim_end_matches([',', ' ', '\n'])).filter(|row| row.width > 1 && is_bare(text)))
        .collect()
}

//! What one row is, judged by itself: data of some shape, a heading, prose, or a mistake.

use super::error::{Result, malformed};
use super::gather::SLASH;
use super::key::{COLUMN, Key, ROW};
use super::marks::{BLANK, Mark, is_border};
use super::prose::{Holds, NOT_NUMBERS, clear_board, digits, leftovers, refuse_missing};
use super::row::{Cell, Groups, Row, Shape, is_binary, is_permutation, is_ruler};
use super::scanner::Piece;
use super::words::{Kind, is_damaged_marks, is_rank, number_of, stray, whole_number};

pub(super) enum Class {
    /// A border, or a label.
    Nothing,
    Prose,
    /// Prose that might hold a board.
    Doubt,
    Piece(Piece),
    /// Several rows that were written as one.
    Rows(Vec<Row>),
}

#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) key: Option<Key>,
    /// A key or a bracket follows on the same line.
    pub(super) is_prefix: bool,
    /// Data stands before it on the same line.
    pub(super) beside_data: bool,
    pub(super) in_puzzle: bool,
    /// A word on the line names a measurement.
    pub(super) is_measure: bool,
    /// The length of the last row of numbers.
    pub(super) list_length: usize,
}

/// Reads what was found among words. Every row that is skipped as prose comes through here.
fn among_words(mut row: Row, found: Option<Holds>, context: Context) -> Result<Class> {
    match found.map_or_else(|| leftovers(&row, context), Ok)? {
        Holds::Nothing => Ok(Class::Prose),
        Holds::Doubt => Ok(Class::Doubt),
        Holds::Digits(digits) => shaped(row.with_cells(digits.into_iter().map(Cell::Number)), Shape::Numbers),
        Holds::Cells(range) => {
            row.cells.truncate(range.end);
            row.drop_label(range.start);
            classify(row, Context { key: None, ..context })
        }
    }
}

fn shaped(mut row: Row, shape: Shape) -> Result<Class> {
    row.shape = shape;
    Ok(Class::Piece(Piece::Row(row)))
}

pub(super) fn classify(mut row: Row, mut context: Context) -> Result<Class> {
    let bare = row.bracket.is_none();
    if row.len() == 0 && bare {
        let is_blank_row = !(row.nested || context.is_prefix || context.beside_data) && row.blanks_after > 1;
        return if is_blank_row { shaped(row, Shape::Plain(BLANK)) } else { Ok(Class::Nothing) };
    }
    if row.len() == 0 && row.bracket == Some(b'{') {
        return malformed(row.line, "these braces hold no board");
    }
    if row.len() == 0 && row.blanks_after > 1 {
        return shaped(row, Shape::Marks);
    }
    if row.len() == 1 && context.is_prefix && context.key.is_none() {
        return match row.cell(0) {
            Some(Cell::Number(_)) if row.nested => {
                malformed(row.line, "a number stands outside the brackets of its row")
            }
            Some(cell) if context.in_puzzle && Kind::of(cell) == Kind::Name => mixed(row, context),
            _ => {
                let found = digits(&row, context);
                among_words(row, found, context)
            }
        };
    }
    // Wide rows of a plain grid skip the passes below, which would come to the same.
    if row.len() > 64
        && row.separator != b'/'
        && row.iter().all(|cell| matches!(cell, Cell::Char('_' | '.' | 'Q')))
    {
        return grid_row(row);
    }
    if let Some((start, ranks)) = fen(&row) {
        row.drop_label(start);
        return shaped(row, Shape::Fen(ranks));
    }
    if !row.is_numbers() {
        if let Some(class) = heading(&row) {
            return Ok(class);
        }
        context.key = strip_bullet(&mut row).or(context.key);
        if let Some(rows) = strings(&row) {
            return Ok(Class::Rows(rows));
        }
        respell(&mut row);
    }

    if row.is_numbers() { numbers(row, context) } else { mixed(row, context) }
}

/// Rows that say something about the rest: borders and headers, or a pair with its axes named.
fn heading(row: &Row) -> Option<Class> {
    let axis =
        |names| row.iter().zip(row.iter().skip(1)).find(|(name, _)| name.is_any_of(names)).map(|pair| pair.1);
    if let (Some(down @ Cell::Number(_)), Some(across @ Cell::Number(_))) = (axis(ROW), axis(COLUMN)) {
        let mut pair = row.with_cells([down, across]);
        pair.bracket = Some(b'(');
        return Some(Class::Piece(Piece::Row(pair)));
    }
    let lettered = |skip| {
        let ordinals = row.iter().skip(skip).map(Cell::ordinal);
        row.len() >= skip + 2
            && ordinals.zip(Cell::Char('a').ordinal().unwrap_or(0)..).all(|(at, letter)| at == Some(letter))
    };
    if let Some(skip) = (0..2).find(|&skip| lettered(skip)) {
        return Some(Class::Piece(Piece::Header(row.len() - skip)));
    }
    let chars = || {
        row.iter().flat_map(|cell| {
            let (one, many) = match cell {
                Cell::Number(_) => (Some('0'), ""),
                Cell::Char(c) => (Some(c), ""),
                Cell::Word(word) => (None, word),
            };
            one.into_iter().chain(many.chars())
        })
    };
    let is_rule = chars().all(|c| is_border(c) || c == BLANK)
        && (chars().any(|c| Mark::of(c).is_none())
            || chars().any(|c| c == '+') && chars().any(|c| c == '-')
            || row.len() > 1
                && row.iter().all(|cell| matches!(cell, Cell::Word(word) if word.starts_with("--"))));
    is_rule.then_some(Class::Nothing)
}

/// Drops the `1.` or the `-` that starts an item of a list in a document.
fn strip_bullet(row: &mut Row) -> Option<Key> {
    let ordinal =
        |cell| if let Cell::Word(word) = cell { word.strip_suffix('.').and_then(whole_number) } else { None };
    let (first, second) = (row.cell(0)?, row.cell(1).filter(|_| row.bracket.is_none())?);
    let key = match (ordinal(first), ordinal(second)) {
        (Some(index), None) => Some(Key::Index(index)),
        _ if row.len() == 2
            && first == Cell::Char('-')
            && matches!(Kind::of(second), Kind::Number | Kind::Name) =>
        {
            None
        }
        _ => return None,
    };
    row.drop_label(1);
    key
}

/// A grid whose cells are its rows: `[".Q..", "...Q", "Q...", "..Q."]`.
fn strings(row: &Row) -> Option<Vec<Row>> {
    let width = |cell: Cell<'_>| cell.to_string().chars().count();
    let is_row =
        |cell: Cell<'_>| cell.is_marks() || matches!(cell, Cell::Word(word) if is_damaged_marks(word));
    let is_grid = row.len() > 1
        && row.iter().all(is_row)
        && row.iter().any(|cell| matches!(cell, Cell::Word(_)) && Kind::of(cell) == Kind::Mark)
        && (row.bracket.is_some()
            || row.separator != b'|' && row.iter().all(|cell| width(cell) == row.len()));
    is_grid.then(|| row.iter().map(|cell| part(row, [cell], Shape::Marks)).collect())
}

fn part<'a>(whole: &Row, cells: impl IntoIterator<Item = Cell<'a>>, shape: Shape) -> Row {
    let mut row = whole.with_cells(cells);
    (row.shape, row.nested, row.after_gap) = (shape, true, false);
    row
}

/// Turns other spellings of numbers into numbers: `3.0`, `03`, and a whole list written `2-4-1-3`.
fn respell(row: &mut Row) {
    match (row.len(), row.cell(0)) {
        (1, Some(Cell::Word(word))) if word.bytes().all(|byte| byte.is_ascii_digit()) => {}
        (1, Some(Cell::Word(word))) if word.matches(['-', ':']).count() >= 3 => {
            if let Some(numbers) = word.split(['-', ':']).map(whole_number).collect() {
                row.cells = numbers;
            }
        }
        (..=2, _) if row.iter().any(|cell| Kind::of(cell) != Kind::Number) => {}
        // In place, since the row may be a whole board.
        _ if row.iter().all(|cell| number_of(cell).is_some()) => {
            for at in 0..row.len() {
                row.cells[at] = row.cell(at).and_then(number_of).unwrap_or_default();
            }
        }
        _ => {}
    }
}

/// Where a FEN's ranks start, and how many there are. The side to move and the rest follow them.
fn fen(row: &Row) -> Option<(usize, usize)> {
    let Groups { inner, length, breaks, .. } = row.groups;
    let (start, ranks) = match (inner & SLASH != 0, breaks) {
        (true, 0) => (0, row.len()),
        (true, _) => (0, length),
        (false, _) if row.separator == b'/' && row.cell(0)?.is_any_of(&["fen"]) => {
            (1, row.iter().skip(1).take_while(|cell| !cell.is_any_of(&["w", "b"])).count())
        }
        _ => return None,
    };
    let cells = || row.iter().skip(start).take(ranks);
    let is_empty_board = cells().all(|cell| cell == Cell::Number(ranks as u32));
    let has_queen =
        cells().any(|cell| !matches!(cell, Cell::Number(_)) && cell.to_string().contains(['Q', 'q']));
    (is_empty_board || has_queen && 2 * cells().filter(|&cell| is_rank(cell)).count() > ranks)
        .then_some((start, ranks))
}

fn numbers(mut row: Row, context: Context) -> Result<Class> {
    // `3: 2413` is also a row and its column. Either reading of it is checked, and neither is skipped.
    let digit_list = || {
        let is_likely = |digits: &Vec<u32>| is_permutation(digits) || digits.len() == context.list_length;
        super::lists::digit_list(&row).filter(|digits| !row.nested && is_likely(digits))
    };
    match context.key {
        Some(Key::Index(index)) if row.len() == 1 => match digit_list() {
            Some(digits) => row.cells = digits,
            None => {
                row.cells.insert(0, index);
                row.bracket = Some(b'(');
            }
        },
        Some(Key::Index(_)) => {}
        // `time: 12` and `date: 1/2/2026` are not boards.
        Some(_) if row.len() < 3 => {
            let found = digits(&row, context);
            return among_words(row, found, context);
        }
        Some(Key::Other) if row.len() == 3 && row.separator == b'/' => return Ok(Class::Prose),
        _ if context.is_prefix && row.nested => {
            return malformed(row.line, "numbers stand outside the brackets of their row");
        }
        _ => {}
    }
    let Groups { length, breaks, irregular, .. } = row.groups;
    let regular = breaks > 0 && !irregular && row.len() == length * (breaks + 1);
    let fits = |number: &u32| *number as usize <= length;
    let splits = regular
        && match length {
            2 => !is_permutation(&row.cells),
            _ if is_binary(&row.cells) => length == breaks + 1,
            _ => row.cells.iter().all(fits),
        };
    if splits {
        let parts = row
            .cells
            .chunks(length)
            .map(|cells| part(&row, cells.iter().map(|&value| Cell::Number(value)), Shape::Numbers));
        return Ok(Class::Rows(parts.collect()));
    }
    if breaks >= 2 && length >= 3 && row.bracket.is_some() && !row.nested && is_binary(&row.cells) {
        return malformed(row.line, "the rows of this matrix do not make a square");
    }
    shaped(row, Shape::Numbers)
}

/// A row with more than numbers in it.
fn mixed(mut row: Row, context: Context) -> Result<Class> {
    let mut counts = [0; 4];
    row.iter()
        .filter(|&cell| cell != Cell::Char(BLANK))
        .for_each(|cell| counts[Kind::of(cell) as usize] += 1);
    let [numbers, marks, names, others] = counts;
    let (length, bare) = (row.len(), row.bracket.is_none());
    let first = row.cell(0).unwrap_or(Cell::Char(BLANK));
    let is_setting = bare && length < 3 && context.key.is_some_and(|key| !matches!(key, Key::Index(_)));

    if let (1, Cell::Word(word)) = (length, first) {
        if word.bytes().all(|byte| byte.is_ascii_digit())
            && word.len() <= 10
            && word.starts_with('0')
            && !(word.len() > 2 && first.is_marks())
        {
            return shaped(row, Shape::Digits);
        }
        // `board1` is a title, though it could name a square of a board of a million columns.
        if names == 1
            && word.bytes().filter(u8::is_ascii_digit).count() <= 2
            && word.bytes().filter(u8::is_ascii_alphabetic).count() >= 4
        {
            return Ok(Class::Prose);
        }
    }
    if names == length && (!is_setting || context.in_puzzle || context.key == Some(Key::Board)) {
        return shaped(row, Shape::Names);
    }
    if is_setting {
        let found = clear_board(&row, context);
        return among_words(row, found, context);
    }

    // Only the two ends of a row of a grid can be labels.
    let is_square = |(at, cell): (usize, Cell<'_>)| {
        Kind::of(cell) == Kind::Mark
            || cell.mark().is_some()
            || length > 1 && (at == 0 || at == length - 1) && cell.ordinal().is_some()
    };
    // `8 x 8`, or what `size: 8` leaves of it.
    let is_dimensions = numbers == length - 1
        && (length == 3 || context.beside_data)
        && row.iter().nth_back(1).is_some_and(|cell| cell.is_any_of(&["x", "×"]));
    let has_squares = marks > 0 || row.iter().any(|cell| cell == Cell::Char(BLANK)) || numbers >= 2;
    if has_squares && !is_dimensions && row.iter().enumerate().all(is_square) {
        return grid_row(row);
    }

    // After `row`, a number is a label.
    let label = row.iter().take_while(|&cell| Kind::of(cell) == Kind::Other).count();
    let is_wordy =
        |cell: Cell<'_>| cell.to_string().starts_with(char::is_alphabetic) && !cell.is_any_of(NOT_NUMBERS);
    let after_row = label > 0 && row.cell(label - 1).is_some_and(|cell| cell.is_any_of(&["row", "rows"]));
    if after_row && label == others && row.iter().take(label).all(is_wordy) {
        let rest = &row.cells[label..];
        let is_list = numbers == rest.len()
            && rest.len() >= 3
            && row.iter().skip(label).all(|cell| matches!(cell, Cell::Number(_)));
        if is_list && is_ruler(rest) {
            return Ok(Class::Prose);
        }
        if rest.len() >= 2 {
            row.drop_label(label);
            return classify(row, Context { key: None, ..context });
        }
    }

    if let found @ Some(_) = clear_board(&row, context) {
        return among_words(row, found, context);
    }

    // Prose is skipped, so a row that is mostly data must not pass for it.
    let (kind, most) = [(Kind::Number, numbers), (Kind::Name, names), (Kind::Mark, marks)]
        .into_iter()
        .max_by_key(|of| of.1)
        .unwrap_or((Kind::Other, 0));
    let is_numeric =
        |cell: Cell<'_>| cell.to_string().trim_start_matches('-').parse::<f64>().is_ok_and(f64::is_finite);
    let damaged = row.iter().find(|cell| matches!(cell, Cell::Word(word) if is_damaged_marks(word)));
    let is_data = most >= 3 && most > 2 * others
        || names >= 2 && names > others
        || row.iter().all(is_numeric)
        || length == 2
            && numbers == 1
            && matches!(row.separator, b',' | b';')
            && row.groups.inner != 0
            && !context.is_prefix
            && !context.beside_data
        || damaged.is_some() && others == 1 && length <= 3
        || !bare && (row.nested || row.bracket != Some(b'(') && most > 0 && Kind::of(first) != Kind::Other);
    let odd_one = row
        .iter()
        .find(|&cell| Kind::of(cell) == Kind::Other)
        .or(row.iter().find(|&cell| Kind::of(cell) != kind));
    let culprit = damaged.or(odd_one).or(row.iter().find(|cell| cell.mark().is_none()));
    match culprit {
        Some(cell) if is_data => refuse_missing(&row).and_then(|()| stray(row.line, cell)),
        _ => among_words(row, None, context),
    }
}

fn grid_row(row: Row) -> Result<Class> {
    let Groups { length, breaks, irregular, .. } = row.groups;
    if length >= 2 && !irregular && length == breaks + 1 && row.len() == length * length {
        let cells = |index| row.iter().skip(index * length).take(length);
        return Ok(Class::Rows((0..length).map(|index| part(&row, cells(index), Shape::Marks)).collect()));
    }
    let repeated = match (row.len(), row.cell(0)) {
        (1, Some(Cell::Word(word))) => word.chars().next().filter(|&first| word.chars().all(|c| c == first)),
        (_, Some(first @ Cell::Char(c))) => row.iter().all(|cell| cell == first).then_some(c),
        _ => None,
    };
    let has_blanks = row.blanks_before + row.blanks_after > 1;
    let could_be_rule = |&c: &char| {
        !c.is_alphanumeric()
            && Mark::of(c) != Some(Mark::Queen)
            && !(has_blanks && Mark::of(c) != Some(Mark::Empty))
    };
    let shape =
        repeated.filter(could_be_rule).filter(|_| row.bracket.is_none()).map_or(Shape::Marks, Shape::Plain);
    shaped(row, shape)
}

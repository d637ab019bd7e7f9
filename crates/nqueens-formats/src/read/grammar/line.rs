//! The shape of one line.

use super::arrays::{self, Row};
use super::item::{Item, Numbers};
use super::marks::{self, Cells};
use super::named::axis;
use super::parameters::Header;
use super::phrase::{Hints, Parser};
use super::piece::{Piece, PieceKind, Unsure};
use super::squares::{Form, Squares};
use super::token::{Kind, Tokens};
use super::{grid, markup, solvers};
use crate::Format;
use crate::read::draft::{Draft, Queens};
use crate::read::keywords::{NO_SOLUTION, NO_SOLUTION_FILLERS, PUZZLE, has_word, is_among};
use crate::read::known::{Known, Wanted};

#[derive(Debug)]
pub(super) enum Shape {
    /// Nothing, or a rule. A board that is not finished goes on after it.
    Gap,
    Words,
    Marks(Cells),
    /// With the place that R prints before it, as in `[26]`.
    Numbers(Row, Option<u32>),
    /// One number and how many digits it has, or what is wrong with it.
    Lone(Result<(u32, u8), String>),
    Squares(SquaresLine),
    /// Whatever needs no other line.
    Parts(Vec<Part>),
}

#[derive(Debug)]
pub(super) enum Part {
    Piece(Piece),
    Squares(SquaresLine),
}

#[derive(Debug, Default)]
pub(super) struct SquaresLine {
    pub(super) squares: Squares,
    pub(super) has_words: bool,
    /// Whether brackets, or the words between its squares, keep it apart from other lines.
    pub(super) is_closed: bool,
    pub(super) is_bracketed: bool,
}

/// The words before a line's first colon, if they are few enough for a label.
pub(super) fn label(text: &str) -> Option<(&str, &str)> {
    let (label, rest) = text.split_at(text.bytes().take(60).position(|byte| byte == b':')?);
    let is_plain = label.contains(char::is_alphabetic) && !label.contains(['[', '(', '{', '=']);
    (is_plain && !rest[1..].starts_with(['=', '/'])).then(|| (label.trim(), rest[1..].trim()))
}

/// The number that a line starts with, as on a sheet of puzzles: `3.`, `3)`, `#3:` or `Puzzle 3`.
pub(in crate::read) fn sheet_number(text: &str) -> Option<u32> {
    let mut tokens = Tokens::new(text.trim_start_matches(['#', '-', ' ']));
    let first = tokens.next();
    let rest = &tokens.text[tokens.at..];
    match first.text.as_bytes() {
        _ if is_among(first.text, PUZZLE) => {
            return Tokens::new(rest.trim_start_matches([' ', '#', '.'])).number();
        }
        [b'Q', b'0'..=b'9', ..] if rest.starts_with(':') => return first.text[1..].parse().ok(),
        b"(" => return tokens.number().filter(|_| tokens.eat(Kind::Close)),
        _ => {}
    }
    let next = first.number().map(|_| tokens.next())?;
    first
        .number()
        .filter(|_| matches!(next.text, ")" | ":") || first.text.ends_with('.') && !next.text.ends_with('.'))
}

/// Whether a line has nothing but markup and punctuation, or only names the columns of a grid.
pub(in crate::read) fn is_decoration(line: &str) -> bool {
    let text = markup::plain(line);
    let cells: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric() && c != '?').filter(|cell| !cell.is_empty()).collect();
    let ordinal =
        |cell: &str| u32::from_str_radix(cell, if cell.parse::<u32>().is_ok() { 10 } else { 36 }).ok();
    let is_ruler = cells.len() > 2
        && cells.is_sorted_by(|a, b| ordinal(a).is_some_and(|a| ordinal(b) == a.checked_add(1)));
    cells.is_empty() || is_ruler || text.trim_start().starts_with("```") && cells.len() == 1
}

/// Whether a text says somewhere that pairs are `(column, row)`.
pub(in crate::read) fn states_column_first(text: &str) -> bool {
    text.match_indices(['(', '[']).any(|(at, _)| {
        let mut tokens = Tokens::new(&text[at + 1..]);
        axis(tokens.next().text) == Some(false)
            && (tokens.next().text == "first" || axis(tokens.next().text) == Some(true))
            && tokens.eat(Kind::Close)
    })
}

/// The size that the titles and headings of a table state, as in `8 queens`, if they state one and no other.
pub(in crate::read) fn size_in_titles<'a>(titles: impl Iterator<Item = &'a str>) -> Option<u32> {
    let known = Known::default();
    let mut sizes =
        titles.filter_map(|title| shape(title, 1, &known, [None; 2]).1.stated).map(|stated| stated.n);
    sizes.next().filter(|&first| sizes.all(|other| other == first))
}

pub(super) fn has_failed_cell(text: &str) -> bool {
    text.contains('#')
        && ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"].iter().any(|error| text.contains(error))
}

/// `no solution`, or a sentence of that: `The puzzle has no valid solution, because ...`.
fn says_no_solution(text: &str) -> bool {
    let claim = text.rsplit_once(':').map_or(text, |(_, claim)| claim);
    let claim = claim.trim_start_matches(|c: char| !c.is_alphabetic() && c != '[' && c != '(');
    let claim =
        claim.split_once(" because ").filter(|_| !claim.contains('[')).map_or(claim, |(claim, _)| claim);
    let claim = claim.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '?');
    let is_filler = |word: &&str| is_among(word, NO_SOLUTION_FILLERS);
    let mut words = claim.split(' ').filter(|word| !is_filler(word));
    is_among(claim, NO_SOLUTION)
        || words.next().is_some_and(|word| is_among(word, &["no"]))
            && words.next().is_some_and(|word| is_among(word, &["solution", "solutions"]))
            && words.next().is_none()
}

/// The row of a grid that a line draws, after any label.
fn grid_row(text: &str) -> Option<Result<Cells, &'static str>> {
    // R starts each row of a matrix with `[1,]`.
    let index = text.as_bytes().windows(4).take(8).position(|bytes| bytes == b",] \"");
    let text = index.map_or(text, |length| &text[length + 2..]);
    let cells_only = text.contains("][") || text.contains("] [");
    let is_numbers = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b' '))
        && (text.len() < 10 || text.contains(['2', ' ']));
    let number = text.trim().trim_end_matches(',');
    let is_numbered = number.split_once('.').is_some_and(|(index, rest)| {
        let is_board = |rest: &str| rest.len() > 3 && rest.parse::<u32>().is_ok();
        index.parse::<u32>().is_ok() && rest.strip_prefix(' ').is_some_and(is_board)
    });
    let number =
        number.strip_prefix(['-', '*']).map_or(number.strip_suffix(".0"), |rest| Some(rest.trim_start()));
    let is_one_number = number.is_some_and(|number| {
        number.parse::<u32>().is_ok() && (number.len() == 1 || !number.starts_with('0'))
    });
    // `q10` and `o11` could be marks, but not beside `b4`.
    let is_name = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_lowercase())
            && word.ends_with(|c: char| c.is_ascii_digit())
            && word.chars().all(|c| c.is_ascii_alphanumeric())
    };
    let has_names = || {
        text.contains(|c: char| matches!(c, '1'..='9'))
            && text
                .split([' ', ','])
                .filter(|word| is_name(word) && !word.chars().all(marks::is_mark))
                .nth(1)
                .is_some()
    };
    if is_numbers
        || is_numbered
        || is_one_number
        || has_names()
        || text.contains('[') && !cells_only
        || text.trim_start().starts_with(['(', '{'])
    {
        return None;
    }
    let (label, rest) = match text.split_once([':', '=']) {
        Some((label, rest)) if label.contains(char::is_alphanumeric) && !label.contains(['|', '(']) => {
            (label, rest)
        }
        _ => ("", text),
    };
    let row = marks::row(rest)
        .filter(|row| label.is_empty() || row.width > 2)
        .or_else(|| marks::row(text).filter(|row| !label.is_empty() && row.width > 3))?;
    let mut words = Tokens::new(label);
    let is_column = axis(words.next().text) == Some(false) && words.number().is_some();
    Some(if is_column { Err("this grid gives a column on each line. Give a row on each") } else { Ok(row) })
}

/// `sizes` are the size that the boards should have, and a guess at it.
pub(super) fn shape(text: &str, line: u64, known: &Known, sizes: [Option<usize>; 2]) -> (Shape, Hints) {
    let one = |piece| (Shape::Parts(vec![Part::Piece(piece)]), Hints::default());
    let trimmed = text.trim();
    let is_list = matches!(trimmed.as_bytes(), [b'[', b'0'..=b'9', ..]) && !trimmed.contains('Q');
    if !is_list {
        if trimmed.is_empty() && !text.contains('\t') || marks::is_rule(trimmed) {
            return (Shape::Gap, Hints::default());
        }
        // R's headings over a matrix and a vector, and one such as `x,y`.
        if trimmed.starts_with("[,1]")
            || trimmed == r#""","x""#
            || trimmed.len() < 8 && Header::of(trimmed).is_some()
        {
            return (Shape::Words, Hints::default());
        }
        if has_failed_cell(trimmed) {
            return one(Piece::fault(line, "a cell of this row holds a spreadsheet's error"));
        }
        if says_no_solution(trimmed) {
            return one(Piece::new(line, PieceKind::NoSolution));
        }
        if trimmed.contains('/')
            && known.allows(Format::Fen)
            && let Some(draft) = solvers::fen(trimmed, line)
        {
            return one(Piece::of(line, draft));
        }
        match grid_row(text) {
            Some(Ok(row)) => return (Shape::Marks(row), Hints::default()),
            Some(Err(cause)) => return one(Piece::fault(line, cause)),
            None => {}
        }
    }
    let mut parser = Parser::new(text, line, known, sizes);
    let items = parser.sequence(0).0.items;
    if !is_list && trimmed.contains("first") && states_column_first(trimmed) {
        parser.hints.column_first = Some(true);
    }
    (of_items(items, trimmed, line, &parser), parser.hints)
}

fn of_items(mut items: Vec<Item<'_>>, text: &str, line: u64, parser: &Parser<'_, '_>) -> Shape {
    let known = parser.known;
    let words =
        items.iter().map(|item| if let Item::Words(words) = item { words.count } else { 0 }).sum::<usize>();
    let is_labelled = matches!(items.first(), Some(Item::Words(words)) if words.has_link || words.count > 0);
    let is_after_link = matches!(items[..], [Item::Words(words), _] if words.has_link);
    items.retain(|item| !matches!(item, Item::Words(words) if words.count == 0));
    let has_pairs = !matches!(known.format, Some(Format::List | Format::Matrix | Format::Grid));
    let row = |values| Shape::Numbers(Row { is_bare: !is_labelled, ..Row::new(line, values) }, None);
    match &mut items[..] {
        [] => return if is_labelled { Shape::Words } else { Shape::Gap },
        [Item::Numbers(run)] if !run.is_bracketed && run.len() == 1 && !is_labelled => {
            return match run.odd {
                None => Shape::Lone(Ok((
                    run.values[0],
                    if run.first.contains('.') { 0 } else { run.first.len().min(99) as u8 },
                ))),
                Some((_, text)) if text.contains('.') => Shape::Words,
                Some(_) => Shape::Lone(Err(run.fault().unwrap_or_default())),
            };
        }
        [Item::Numbers(run)] if !run.is_bracketed && run.len() == 2 && run.odd.is_none() && !is_labelled => {
            return row(std::mem::take(&mut run.values));
        }
        // The lists of n = 1 and n = 2.
        [Item::Numbers(run)]
            if run.is_bracketed
                && run.odd.is_none()
                && matches!(run.values[..], [0 | 1])
                && text.starts_with('[') =>
        {
            return Shape::Parts(vec![Part::Piece(Piece::of(
                line,
                Ok(Draft::list(line, std::mem::take(&mut run.values))),
            ))]);
        }
        [Item::Squares(squares, false)]
            if text.starts_with('[')
                && !text[1..].contains(['[', '('])
                && (known.wanted != Wanted::Puzzles || !has_pairs)
                && matches!(squares.only(Form::Pair), Some([0..3, 0..3])) =>
        {
            let columns = squares.only(Form::Pair).unwrap_or_default().to_vec();
            return Shape::Parts(vec![Part::Piece(Piece::of(line, Ok(Draft::list(line, columns))))]);
        }
        [Item::Numbers(place), Item::Numbers(run)]
            if place.is_bracketed && place.len() == 1 && !run.is_bracketed && run.odd.is_none() =>
        {
            return Shape::Numbers(
                Row::new(line, std::mem::take(&mut run.values)),
                place.values.first().copied(),
            );
        }
        _ => {}
    }

    let is_short_line = items.len() <= 2 && (words <= 1 || is_after_link);
    let is_data = |item: &Item<'_>| match item {
        Item::Words(_) => false,
        Item::Numbers(run) => is_list_of_numbers(run, is_short_line, words),
        Item::Marks(rows) => words == 0 || rows[0].width > 3,
        _ => true,
    };
    let data = items.iter().filter(|item| is_data(item)).count();
    let numbers = |item: &Item<'_>| matches!(item, Item::Numbers(run) if !run.is_bracketed);
    if data == 0 {
        return without_data(&items, line, is_short_line, parser.hints.denies);
    }
    if items.iter().all(|item| !is_data(item) || matches!(item, Item::Squares(_, false))) {
        // A number after the last square may be one more of its own.
        let last = items.iter().rposition(is_data).unwrap_or(0);
        // MATLAB prints a sparse matrix as `(1,2)   1`.
        let is_entry = matches!(&items[..], [Item::Squares(one, _), Item::Numbers(run)] if one.count() == 1 && run.values == [1]);
        let is_torn = items.get(last + 1).is_some_and(numbers) && items.len() == last + 2 && !is_entry;
        let mut all = SquaresLine {
            has_words: words > 0,
            is_closed: data > 1 || text.ends_with(':'),
            ..SquaresLine::default()
        };
        items.into_iter().for_each(|item| {
            if let Item::Squares(squares, _) = item {
                all.squares.absorb(squares)
            }
        });
        // A logic program has a full stop after each fact, and any number of them on a line.
        all.is_closed &= words > 0 || !all.squares.has_facts();
        all.squares.fault =
            all.squares.fault.or(is_torn.then(|| "a number stands by itself after these squares".to_owned()));
        return Shape::Squares(all);
    }
    // What follows the last board of a reply's line may take it back.
    let tail = &text[text.rfind([']', ')']).unwrap_or(text.len())..];
    let is_board = |item: &Item<'_>| matches!(item, Item::Numbers(run) if run.digits().is_some_and(|digits| Some(digits.len()) == parser.size));
    let is_doubted = known.is_reply
        && (parser.hints.denies && has_word(tail, &["solution", "solutions", "unsolvable"])
            || items.iter().rev().take_while(|item| !is_data(item)).any(is_board));
    let data = data + usize::from(is_doubted);
    items.retain(is_data);
    let mut parts = Vec::new();
    for item in items {
        let pieces = match item {
            Item::Numbers(run) if run.odd.is_some() => {
                vec![Piece::fault(run.line, run.fault().unwrap_or_default())]
            }
            Item::Numbers(run) => {
                let (is_bare, most) =
                    (!run.is_bracketed, run.values.iter().take(64).max().map_or(0, |&most| most as usize));
                let mut rows = run.rows();
                match &mut rows[..] {
                    [only]
                        if is_bare
                            && words > 0
                            && only.values.len() < 64
                            && most > parser.size.unwrap_or(0).max(only.values.len() + 1) =>
                    {
                        vec![Piece::new(
                            line,
                            PieceKind::Unsure(
                                Unsure::Counts,
                                Draft::list(line, std::mem::take(&mut only.values)),
                            ),
                        )]
                    }
                    [only] if data == 1 => {
                        return Shape::Numbers(
                            Row { is_bare: is_bare && !is_labelled, ..std::mem::take(only) },
                            None,
                        );
                    }
                    all if all.iter().all(|row| row.values.len() == 2) => {
                        let mut squares = Squares::default();
                        all.iter()
                            .for_each(|row| squares.add("", Form::Pair, [row.values[0], row.values[1]]));
                        parts.push(Part::Squares(SquaresLine {
                            squares,
                            is_closed: true,
                            ..SquaresLine::default()
                        }));
                        continue;
                    }
                    all if all.iter().any(|row| row.values.len() != all[0].values.len()) => {
                        vec![Piece::fault(line, "the rows of this line differ in length")]
                    }
                    _ => arrays::boards(rows, parser.size, known),
                }
            }
            Item::Marks(mut rows) if data == 1 => return Shape::Marks(rows.remove(0)),
            Item::Marks(rows) => {
                grid::boards(rows.into_iter().map(|row| (line, row)).collect(), false, known.wanted)
            }
            Item::Squares(squares, is_bracketed) => {
                parts.push(Part::Squares(SquaresLine {
                    squares,
                    has_words: words > 0 || !is_bracketed,
                    is_closed: true,
                    is_bracketed,
                }));
                continue;
            }
            Item::Piece(Piece {
                kind: PieceKind::Board(Draft { queens: Queens::Columns(columns), .. }),
                ..
            }) if columns.is_empty() && (words > 0 && parser.hints.stated.is_none() || data > 1) => {
                vec![Piece::new(line, PieceKind::Mention(None))]
            }
            Item::Piece(piece) => vec![piece],
            Item::Words(_) => Vec::new(),
        };
        parts.extend(pieces.into_iter().map(Part::Piece));
    }
    parts.extend(is_doubted.then(|| Part::Piece(Piece::new(line, PieceKind::Mention(None)))));
    let is_whole = |part: &&Part| match part {
        Part::Piece(piece) => matches!(piece.kind, PieceKind::Board(_)),
        Part::Squares(line) => line.squares.count() > 2,
    };
    let is_hedged =
        text.split(|c: char| !c.is_alphabetic()).any(|word| is_among(word, &["or", "either", "else"]))
            || words > 2;
    if !known.is_reply && data > 1 && is_hedged && parts.iter().filter(is_whole).count() > 1 {
        let error = crate::read::error::ambiguous(line, "this sentence has several boards")
            .advising(crate::ReadAdvice::Last);
        parts = vec![Part::Piece(Piece::new(line, PieceKind::Fault(error)))];
    }
    Shape::Parts(parts)
}

/// Whether a run is long enough for a board, and is not one number with its thousands set apart, or measurements.
fn is_list_of_numbers(run: &Numbers<'_>, is_short_line: bool, words: usize) -> bool {
    let is_thousands = words > 0
        && !run.is_bracketed
        && run.len() < 8
        && run.last.len() == 3
        && run.values.iter().any(|&value| value > 99);
    let is_measured = run.odd.is_some_and(|(count, text)| {
        text.contains('.') && (count > run.values.len() || words > 0 && !run.is_bracketed && count > 1)
    });
    !is_thousands && !is_measured && run.len() >= if run.is_bracketed || is_short_line { 3 } else { 4 }
}

/// A line with no list and no squares may still have a board in digits, or one that is spread over a sentence.
fn without_data(items: &[Item<'_>], line: u64, is_short_line: bool, denies: bool) -> Shape {
    let runs =
        || items.iter().filter_map(|item| if let Item::Numbers(run) = item { Some(run) } else { None });
    let unsure =
        |how, values| Part::Piece(Piece::new(line, PieceKind::Unsure(how, Draft::list(line, values))));
    let mut digits: Vec<Vec<u32>> = runs().filter_map(Numbers::digits).collect();
    let is_set_off =
        is_short_line || matches!(items, [Item::Words(words), Item::Numbers(_), ..] if words.has_link);
    match digits.len() {
        1 if is_set_off => Shape::Numbers(Row { is_packed: true, ..Row::new(line, digits.remove(0)) }, None),
        1.. => Shape::Parts(digits.into_iter().map(|values| unsure(Unsure::DigitsInWords, values)).collect()),
        _ if denies => Shape::Parts(vec![Part::Piece(Piece::new(line, PieceKind::Mention(None)))]),
        _ if runs().map(Numbers::len).sum::<usize>() > 3 => Shape::Parts(vec![unsure(
            Unsure::Scattered,
            runs().flat_map(|run| run.values.iter().copied()).collect(),
        )]),
        _ => Shape::Words,
    }
}

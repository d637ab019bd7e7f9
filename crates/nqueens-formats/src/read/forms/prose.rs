//! Words, and any boards among them. The words are taken off, and the forms are tried on what is left.
//!
//! What could be a board is read if its ends are clear, and refused if they are not. What only might be one is
//! reported as skipped. This form takes any line, so it comes last.

use crate::read::form::*;
use crate::read::marks::Mark;
use crate::read::phrases::{Kind, Phrase, phrases};

const MAX_LINE: usize = 1 << 26;

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    let line = lines.take()?;
    if line.text.len() > MAX_LINE {
        return refuse(past_limit(line.number, "this line of text is past the limit of 64 MiB"));
    }
    // Markdown's emphasis says nothing.
    let text = line.text.replace("**", "  ").replace('`', " ");
    let all = phrases(&text);
    let mut boards: Vec<&Phrase<'_>> = all.iter().filter(|phrase| could_be_board(phrase, known)).collect();
    let mut pieces = vec![Piece::Title(Title::of(&text), line.number)];
    let is_stated = |phrase: &&Phrase<'_>| {
        phrase.kind == Kind::Size && (!boards.is_empty() || !words(&text).any(is_measure))
    };
    pieces.extend(
        all.iter().filter(is_stated).filter_map(|size| Some(Piece::Size(number(size.text)?, line.number))),
    );

    let fits = |phrase: &Phrase<'_>| known.likely_size().is_none_or(|n| phrase.count.abs_diff(n) <= 1);
    let is_clear =
        |phrase: &Phrase<'_>| phrase.text.len() < line.text.trim().len() && has_clear_ends(phrase, known);
    // Loose numbers that are too few, or too many beside the other boards, are no reason to refuse a line.
    let count = boards.len();
    boards.retain(|phrase| {
        phrase.kind != Kind::Numbers
            || known.wants_puzzles()
            || is_clear(phrase)
            || phrase.count > 3 && fits(phrase)
    });
    // Squares that a word parts from the others may be queens of the same board.
    let is_parted = |kind: Kind| {
        let taken = boards.iter().filter(|phrase| phrase.kind == kind).count();
        taken > 0 && taken < all.iter().filter(|phrase| phrase.kind == kind).count()
    };
    let has_doubts = boards.len() < count || is_parted(Kind::Pairs) || is_parted(Kind::Names);
    pieces.extend(has_doubts.then_some(Piece::Skipped(line.number)));
    let are_rivals = |pair: &&[&Phrase<'_>]| {
        pair[0].before.as_ptr() == pair[1].before.as_ptr()
            && pair.iter().any(|phrase| phrase.kind != Kind::Brackets)
    };
    let unclear = boards
        .windows(2)
        .find(are_rivals)
        .map(|pair| &pair[0])
        .or(boards.iter().find(|board| !is_clear(board)));
    match (unclear, &boards[..]) {
        (Some(phrase), _) => pieces.push(Piece::Error(mixed(phrase, line.number, known))),
        (None, []) => pieces.extend(
            digit_list(&text, line.number, lines, known)
                .or(doubt(&text, &all, known).then_some(Piece::Skipped(line.number)))
                .or_else(|| is_scrap(&text).then_some(Piece::Scrap(line.number))),
        ),
        (None, [board]) => lines.retry(
            &line,
            &board.text.replace(" and ", if board.text.contains(", and ") { " " } else { ", " }),
        ),
        (None, _) => boards.iter().rev().for_each(|board| lines.retry_alone(&line, board.text)),
    }
    Some(pieces)
}

fn mixed(phrase: &Phrase<'_>, line: u64, known: &Known) -> ReadError {
    let (shown, what) =
        (quoted(phrase.text), if known.wants_puzzles() { "part of the puzzle" } else { "a board" });
    malformed(
        line,
        format!(
            "{shown} may be {what}, and other text is mixed with it. Give it a line of its own, or start a remark with //"
        ),
    )
}

/// Whether it has the shape of a board, right or wrong, or of a puzzle's givens.
fn could_be_board(&Phrase { kind, text, count, before, after }: &Phrase<'_>, known: &Known) -> bool {
    let numbers: Vec<u32> = words(text).filter_map(number).collect();
    let label = words(before).last().unwrap_or("");
    let is_measured = is_measure(label) && !is_board_field(label);
    let is_last = !after.contains(char::is_alphanumeric);
    // All that follows `name:` may be a board of any size.
    let is_value = is_last && before.trim_end().ends_with([':', '=']) && !is_measured;
    let is_list = numbers.len() >= 3
        && (could_be_columns(&numbers)
            || known.size().is_some_and(|n| count > 4 && range(&numbers).1 as usize <= n));
    let is_statistic = is_measured
        && count == numbers.len()
        && words(before).count() == 1
        && known.likely_size().is_some_and(|n| n != count);
    let is_near = |word: &str| {
        square(word).is_some_and(|(rank, column)| {
            rank.max(column) as usize <= known.size().unwrap_or(26).max(4 * count)
        })
    };
    let is_drawn = |word: &str| {
        is_near(word) || is_among(word, "true false") || word.chars().all(|c| Mark::of(c).is_some())
    };
    let is_tiny = is_value && text.starts_with('[') && range(&numbers).1 as usize <= numbers.len();
    match kind {
        _ if is_statistic => false,
        Kind::Size => false,
        Kind::Fen => text.contains(['Q', 'q']),
        Kind::Numbers => is_list && !(is_row(label) && heading(text).is_some()),
        Kind::Names => {
            (count >= 3 || known.wants_puzzles() || is_value && count == 2) && words(text).any(is_near)
        }
        Kind::Marks => {
            (text.contains(['Q', '♕', '♛']) || is_value && !text.contains(char::is_alphanumeric))
                && text.chars().filter(|&c| c != ' ').count() >= 4
        }
        Kind::Pairs => count >= 3 || known.wants_puzzles() || is_value && count == 2 || is_tiny,
        Kind::Brackets if count == 0 => {
            text.starts_with('[') && is_last && before.ends_with([' ', ':', '=']) && !is_measured
        }
        Kind::Brackets if text.starts_with('{') && words(text).any(is_prose) => true,
        Kind::Brackets if text[1..].contains(OPENERS) && 2 * numbers.len() >= count => count > 1 || is_tiny,
        Kind::Brackets if count == numbers.len() && count < 3 => is_tiny,
        Kind::Brackets if text.contains([':', '=']) => {
            is_list && count == numbers.len() && text.contains([',', ';', '\t'])
        }
        Kind::Brackets => {
            is_list && numbers.len() + 2 >= count
                || numbers.len() < count && count >= 3 && words(text).all(is_drawn)
        }
    }
}

/// Whether words set the phrase off so clearly that none of them can be a damaged entry of it.
fn has_clear_ends(&Phrase { kind, text, count, before, after }: &Phrase<'_>, known: &Known) -> bool {
    let is_entry = |word: &&str| {
        word.trim_start_matches('-').starts_with(|c: char| c == '?' || c.is_ascii_digit())
            || square(word).is_some()
    };
    let is_labelled = before.trim_end().ends_with([':', '=', ')', '>', '(', '\'', '"'])
        || item(&format!("{before}x")) == "x";
    let is_wordy =
        2 * words(before).filter(is_entry).count() <= words(before).filter(|word| is_prose(word)).count();
    let starts = is_labelled || is_wordy && !words(before).last().is_some_and(|word| is_entry(&word));
    let rest: Vec<&str> =
        words(after).filter(|word| word.contains(char::is_alphanumeric) || *word == "?").take(2).collect();
    let is_set_off =
        rest.is_empty() || after.trim_start().starts_with([':', '(', ')', '<']) || text.ends_with('.');
    let is_sized = known.likely_size() == Some(count) && !before.trim().is_empty();
    let ends = is_set_off || (rest.len() == 2 || is_sized) && !rest.iter().any(is_entry);
    match kind {
        Kind::Brackets | Kind::Pairs => true,
        Kind::Fen | Kind::Marks => is_labelled && !rest.iter().any(|word| is_prose(word)),
        _ if count < 4 => {
            starts && rest.is_empty() && (is_labelled || kind == Kind::Names || words(before).count() <= 2)
        }
        _ => starts && ends && missing(before).or(missing(after)).is_none(),
    }
}

/// A list without separators, as in `Bob: 3124`. The size of the other boards tells it from a count.
fn digit_list(text: &str, line: u64, lines: &mut Input<'_>, known: &Known) -> Option<Piece> {
    let all: Vec<&str> = words(text).map(|word| word.trim_end_matches('.')).collect();
    let (at, &word) = all.iter().enumerate().rfind(|(_, word)| is_digit_list(word))?;
    let (n, (before, after)) = (word.len(), text.split_at(offset(text, word)));
    let size_of = |next: &Line| match (&next.numbers, next.text.split_whitespace().nth(1)) {
        (Some(numbers), _) => Some(numbers.values.len()).filter(|&count| count > 2),
        (None, second) => {
            second.filter(|second| digits_fit(second) && !words(&next.text).any(is_measure)).map(str::len)
        }
    };
    let size = known.likely_size().or_else(|| size_of(&*lines.peek(0)?));
    let has_colon = before.trim_end().ends_with([':', '=']);
    let is_beside = |at: usize, names| all.get(at).is_some_and(|word| is_among(word, names));
    // `Solution 1234`, `Spring 2024`, `1024 queens` and `Nodes: 2113` are titles.
    let is_title = is_beside(at.wrapping_sub(1), "solution board no number #") && n < 8
        || n == 4 && word.starts_with("202");
    (!(is_title && !has_colon
        || is_beside(at + 1, "queens")
        || all.iter().take(at + 2).any(|word| is_measure(word))))
    .then_some(())?;
    let is_field = has_colon || before.trim_end_matches([' ', '"']).ends_with([',', ';', '\t', '|']);
    let is_labelled = is_field && !words(after).skip(1).any(is_digits);
    let is_alone = at > 0 && all.iter().filter(|word| is_digits(word)).count() == 1;
    let is_board = size.map_or(digits_fit(word) && (is_labelled || is_alone && n >= 8), |size| {
        size == n && (is_labelled || is_alone)
    });
    if is_board {
        Some(Piece::Board(Draft::list(line, digits(word))))
    } else {
        (is_labelled || digits_fit(word)).then_some(Piece::Skipped(line))
    }
}

/// Whether it has the two numbers of a square, and hardly any words.
fn is_scrap(text: &str) -> bool {
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    numbers.clone().count() >= 2
        && numbers.clone().all(|digits| digits.len() <= 3)
        && words(text).filter(|word| is_prose(word)).count() <= 1
        && !words(text).any(is_measure)
}

/// Whether a line without a board has too much data to be skipped in silence.
fn doubt(text: &str, phrases: &[Phrase<'_>], known: &Known) -> bool {
    let is_entry = |word: &str| word.parse::<i8>().is_ok();
    let is_joined = |word: &str| word.split('-').count() >= 4 && word.split('-').all(is_entry);
    let is_scattered = text.split([' ', ',', '[', ']']).filter(|word| is_entry(word)).count() >= 4;
    let is_part = |phrase: &Phrase<'_>| match phrase.kind {
        Kind::Names | Kind::Pairs => phrase.count >= 2,
        Kind::Numbers | Kind::Brackets => {
            !phrase.text.contains(':') && phrase.count >= if known.wants_puzzles() { 2 } else { 4 }
        }
        _ => false,
    };
    // `2 4.1 3` is a list with a slip in it.
    let parts = || text.split([' ', ',']).filter(|part| !part.is_empty());
    let is_slip = parts().all(|part| part.starts_with(|c: char| c.is_ascii_digit()))
        && parts().filter(|part| is_entry(part)).count() >= 2
        && parts().count() >= 3;
    words(text).any(is_joined)
        || !words(text).any(is_measure) && (is_scattered || is_slip || phrases.iter().any(is_part))
}

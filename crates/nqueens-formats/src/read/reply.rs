//! The one answer of a reply: the marked one, or else the only board, or if that was asked for the last.

use nqueens_board::{Position, Puzzle, Size};

use super::draft::{Draft, Queens, Stated};
use super::error::{MAX_DEPTH, ReadAdvice, ReadError, Result, ambiguous, malformed, no_answer};
use super::found::{Claim, Entry, Found};
use super::grammar::{Piece, PieceKind, is_decoration, pieces_of, size_in_titles, states_column_first};
use super::known::Known;
use super::records::{Record, Value};
use super::span::{self, Marked};
use crate::Format;

/// A text's pieces, with those of the objects in it in their places.
pub(super) fn pieces(text: &str, line: u64, known: &Known, depth: usize) -> Vec<Piece> {
    let all = pieces_of(text, line, Known { is_reply: true, ..known.clone() });
    if !all.iter().any(|piece| matches!(piece.kind, PieceKind::Object(_))) {
        return all;
    }
    let open = |piece: Piece| match &piece.kind {
        PieceKind::Object(text) => pieces_of_object(&Record::of_object(text, piece.line), known, depth),
        _ => vec![piece],
    };
    all.into_iter().flat_map(open).collect()
}

/// The pieces of an object in a reply: those of its answer if it names one, or else of all its fields.
pub(super) fn pieces_of_object(record: &Record, known: &Known, depth: usize) -> Vec<Piece> {
    let line = record.line;
    if record.fault().is_some() || depth >= MAX_DEPTH {
        return vec![Piece::fault(line, record.fault().unwrap_or("objects are nested too deep here"))];
    }
    let known = Known { base: record.stated_base().or(known.base), ..known.clone() };
    let named: Vec<Value<'_>> = record.named_like_answers().collect();
    let (is_named, mut all) = (!named.is_empty(), Vec::new());
    for value in if is_named { named } else { record.values().filter(|value| !value.is_scalar()).collect() } {
        let mut inner = pieces(&value.text(), line, &known, depth + 1);
        for piece in &mut inner {
            piece.line = line;
            if let PieceKind::Board(draft) = &mut piece.kind {
                (draft.line, draft.base) = (line, draft.base.or(known.base));
            }
        }
        if is_named && !inner.iter().any(is_answer) {
            inner.push(Piece::fault(line, "this object's answer holds no board"));
        }
        all.extend(inner);
    }
    let size = record.find("n").first().and_then(|value| value.whole());
    state_size(&mut all, size.map(|n| Stated { n, line, is_title: false }));
    // Which of several fields is the last means nothing.
    match all.iter().filter(|piece| is_answer(piece)).count() {
        2.. if !is_named => vec![Piece::new(
            line,
            PieceKind::Fault(ambiguous(line, "several fields of this object hold boards")),
        )],
        _ => all,
    }
}

/// The pieces of a line of MiniZinc's `--json-stream`, if this is one.
pub(super) fn minizinc_message(record: &Record, known: &Known) -> Option<Vec<Piece>> {
    const FIELDS: [&str; 9] =
        ["type", "output", "sections", "time", "status", "statistics", "comment", "what", "message"];
    let is_message = record.fields().first()?.name() == "type"
        && record.fields().iter().all(|field| FIELDS.contains(&field.name()));
    let text = |path| record.find(path).first().map(|value| value.text());
    match is_message.then(|| text("type"))??.as_ref() {
        "solution" => Some(pieces(
            &text("output.json").or_else(|| text("output.default")).or_else(|| text("output.raw"))?,
            record.line,
            known,
            0,
        )),
        "status" if text("status")? == "UNSATISFIABLE" => {
            Some(vec![Piece::new(record.line, PieceKind::NoSolution)])
        }
        "status" | "statistics" | "comment" | "time" | "warning" => Some(Vec::new()),
        _ => None,
    }
}

/// The pieces of a reply that count.
#[derive(Debug)]
pub(super) struct Reply {
    pub(super) line: u64,
    pub(super) pieces: Vec<Piece>,
    pub(super) is_marked: bool,
    /// Whether words outside the mark say that pairs are (column, row).
    pub(super) column_first: bool,
}

impl Reply {
    pub(super) fn unmarked(line: u64, pieces: Vec<Piece>) -> Self {
        Self { line, pieces, is_marked: false, column_first: false }
    }

    /// The marked answer of a text that has no thoughts in it, if it has one.
    pub(super) fn marked(text: &str, first_line: u64, known: &Known) -> Option<Self> {
        let line_of = |marked: &Marked<'_>| {
            first_line + memchr::memchr_iter(b'\n', &text.as_bytes()[..marked.start]).count() as u64
        };
        let marked = span::last_mark(text)
            .or_else(|| span::after_hashes(text).find(|it| fills_line(it.text, known)))?;
        let line = line_of(&marked);
        let doubts =
            span::doubts_after(text, &marked).flat_map(|doubt| pieces_at(&doubt, line_of(&doubt), known));
        let own = pieces_at(&marked, line, known);
        let mut all: Vec<Piece> =
            doubts.filter(|piece| is_answer(piece) && own.iter().any(is_answer)).collect();
        all.extend(own);
        if known.size.is_none() && !all.is_empty() {
            let stated =
                size_in_titles(text[..marked.start].lines()).map(|n| Stated { n, line, is_title: true });
            state_size(&mut all, stated);
        }
        let column_first =
            !known.column_first && !states_column_first(marked.text) && states_column_first(text);
        Some(Self { line, pieces: all, is_marked: true, column_first })
    }

    pub(super) fn of(text: &str, line: u64, known: &Known) -> Self {
        let spoken = span::spoken(text).text;
        Self::marked(&spoken, line, known)
            .unwrap_or_else(|| Self::unmarked(line, pieces(&spoken, line, known, 0)))
    }

    pub(super) fn claim(mut self, last: bool, known: &Known, under: Option<&Puzzle>) -> Result<Claim> {
        let Some(at) = self.pieces.iter().rposition(is_answer) else {
            let what = if self.is_marked { "the marked answer" } else { "this answer is text, and" };
            return Err(malformed(self.line, format!("{what} holds no board")));
        };
        let mut after = self.pieces.split_off(at);
        let answer = after.remove(0);
        let (line, is_pairs) =
            (answer.line, matches!(&answer.kind, PieceKind::Board(Draft { queens: Queens::Pairs(_), .. })));
        if self.column_first && is_pairs {
            return Err(ambiguous(
                line,
                "the reply speaks of (column, row), and its marked answer does not say which comes first",
            ));
        }
        let claim = settle(answer, known, under);
        let is_same = |other: Piece| match (&claim, settle(other, known, under)) {
            (Ok(Claim::Board(one)), Ok(Claim::Board(other))) => one.item == other.item,
            (Ok(one), Ok(other)) => *one == other,
            (one, other) => one.is_err() && other.is_err(),
        };
        let (earlier, mentions): (Vec<_>, Vec<_>) = self.pieces.into_iter().partition(is_answer);
        if (self.is_marked || !last) && !earlier.into_iter().all(is_same) {
            return Err(match self.is_marked {
                true => ambiguous(line, "the marked answer holds several boards or parts of boards"),
                false => ambiguous(line, "this answer holds several boards or parts of boards")
                    .advising(ReadAdvice::Last),
            });
        }
        // Words after the board may change it, unless they only point at its queens.
        let mut others = mentions.into_iter().filter(|_| self.is_marked).chain(after);
        if let Ok(Claim::Board(found)) = &claim
            && let Some(other) = others.find(|piece| !is_harmless(piece, found, known))
        {
            return Err(ambiguous(
                other.line,
                "the words beside this board may change it. Mark the answer, as with Final answer:",
            ));
        }
        claim
    }
}

/// The pieces that a mark sets apart. Where nothing closes it, those are of its first block of lines.
fn pieces_at(marked: &Marked<'_>, line: u64, known: &Known) -> Vec<Piece> {
    let mut all = pieces(marked.text, line, known, 0);
    all.retain(|piece| !matches!(piece.kind, PieceKind::Remark));
    let Some(first) = all.first().map(|piece| piece.line).filter(|_| marked.is_open) else { return all };
    let mut lines = marked.text.lines();
    let before: Vec<&str> = lines.by_ref().take((first - line) as usize).collect();
    let is_lead = |line: &str| is_decoration(line) || line.trim_end_matches([' ', '*']).ends_with([':']);
    // Below the mark's own line, a heading or a short sentence may introduce a board that stands by itself.
    let stands_alone = lines.next().is_some_and(|line| !has_words(line));
    let leads_up = before.first().is_none_or(|line| is_lead(line) || line.trim_end().ends_with(" is"))
        && before.iter().skip(1).filter(|line| !is_lead(line)).count() <= 2 * usize::from(stands_alone);
    let more = lines.take_while(|line| !line.trim().is_empty() && !has_words(line)).count() as u64;
    all.retain(|piece| leads_up && piece.line <= first + more);
    all
}

/// Gives boards the size that is stated for them, unless they have their own.
pub(super) fn state_size(pieces: &mut [Piece], stated: Option<Stated>) {
    for piece in pieces {
        if let PieceKind::Board(draft) = &mut piece.kind {
            draft.stated = draft.stated.or(stated);
        }
    }
}

/// Whether a text has a word, other than a command of LaTeX or a row of marks.
fn has_words(text: &str) -> bool {
    let is_word = |word: &str| {
        word.chars().nth(2).is_some() && word.contains(|c: char| c.is_lowercase() && !"qox".contains(c))
    };
    text.split(|c: char| !c.is_alphabetic() && c != '\\').any(|word| !word.contains('\\') && is_word(word))
}

/// Whether a text is one board and nothing else.
pub(super) fn fills_line(text: &str, known: &Known) -> bool {
    // Most headings and titles are too short, and that is quickly seen.
    if text.trim().len() < 4 {
        return false;
    }
    match &pieces_of(text, 1, Known { is_reply: true, ..known.clone() })[..] {
        [Piece { kind: PieceKind::Board(_), .. }] => !has_words(text),
        [Piece { kind: PieceKind::NoSolution, .. }] => !text.contains(':'),
        _ => false,
    }
}

pub(super) fn is_answer(piece: &Piece) -> bool {
    !matches!(piece.kind, PieceKind::Mention(_) | PieceKind::Remark)
}

fn is_harmless(piece: &Piece, board: &Found<Position>, known: &Known) -> bool {
    let PieceKind::Mention(mention) = &piece.kind else { return true };
    [0, 1].into_iter().any(|base| {
        let known =
            Known { size: Some(board.item.size().get()), base: Some(base), format: None, ..known.clone() };
        let Some(Ok(Found { item: Entry::Position(squares), .. })) =
            mention.clone().map(|draft| draft.settle(&known, None))
        else {
            return false;
        };
        squares.queens().all(|square| match board.item.as_board() {
            Some(board) => board.column(square.row) == Some(square.column),
            // It is invalid whatever the words say.
            None => true,
        })
    })
}

/// What one piece claims.
pub(super) fn settle(piece: Piece, known: &Known, under: Option<&Puzzle>) -> Result<Claim> {
    let is_puzzle = |line| malformed(line, "this is a puzzle, and a board was expected");
    match piece.kind {
        PieceKind::Board(draft)
            if draft.rows() == 0
                && draft.stated.is_none()
                && known.size != Some(0)
                && draft.format == Format::List =>
        {
            Err(no_answer(piece.line, "[] is no answer: it has no queens"))
        }
        PieceKind::Board(draft) => match draft.settle(known, under)? {
            Found { item: Entry::Puzzle(_), line, .. } => Err(is_puzzle(line)),
            found => Ok(Claim::Board(found.map(|entry| match entry {
                Entry::Position(position) => position,
                Entry::Puzzle(_) => {
                    Position::new(Size::new(0), []).expect("the empty board has no queen off it")
                }
            }))),
        },
        PieceKind::NoSolution => Ok(Claim::NoSolution),
        PieceKind::Fault(error) => Err::<_, ReadError>(error),
        _ => Err(is_puzzle(piece.line)),
    }
}

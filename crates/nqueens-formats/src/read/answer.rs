//! One answer of a text. It is read once its puzzle is known, since the size settles most doubts.

use std::sync::Arc;

use nqueens_board::{Puzzle, Size};

use super::draft::{Draft, Queens, Stated};
use super::error::{ReadAdvice, Result, ambiguous, malformed, no_answer};
use super::found::{Claim, Entry, Found};
use super::grammar::{Piece, PieceKind, is_named_values, sheet_number};
use super::keywords::{PUZZLE_ID, REPLY, is_among};
use super::known::{Known, Wanted};
use super::records::{Clues, Column, Field, Record, Roles, Value, refuse_undeclared, stated_size};
use super::reply::{self, Reply};
use crate::Format;

/// What all the answers of a text are read with.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub(super) known: Known,
    pub(super) roles: Roles,
    pub(super) last: bool,
}

#[derive(Debug)]
pub(super) enum Body {
    Piece(Piece),
    Reply(Reply),
    /// In a record, which may lack it.
    Cell(Option<Column>),
    /// The record is a puzzle.
    Puzzle,
}

/// What names the puzzle of an [`Answer`] in a file of many.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reference {
    /// A field that is there for that: `puzzle`, `puzzle_id`, or the one with the role [`Role::Id`](crate::Role::Id).
    Puzzle(String),
    /// The record's `id`, which may as well be a person's.
    Id(String),
    /// The number before it, as in `3.` or `Puzzle 3:`.
    Number(u32),
    /// Both of those. The number counts if no puzzle has the id.
    IdAndNumber(String, u32),
}

/// One answer from [`Reader::answers`](crate::Reader::answers): a record, or a block of text.
#[derive(Debug)]
pub struct Answer {
    pub(super) line: u64,
    pub(super) record: Option<Arc<Record>>,
    pub(super) body: Option<Body>,
    pub(super) number: Option<u32>,
    pub(super) settings: Arc<Settings>,
}

impl Answer {
    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Its record, if it is one.
    pub fn record(&self) -> Option<&Arc<Record>> {
        self.record.as_ref()
    }

    /// Whether its record is broken, so that nothing in it can be trusted.
    pub fn is_broken(&self) -> bool {
        self.record.as_ref().is_some_and(|record| record.fault().is_some())
    }

    pub(super) fn id(&self) -> Option<Field> {
        self.record.as_ref()?.id(&self.settings.roles)
    }

    fn clues(&self) -> Option<Clues<'_>> {
        self.record.as_ref().map(|record| Clues::of(record, &self.settings.roles, self.settings.known.wanted))
    }

    /// What names its puzzle, if anything does.
    pub fn reference(&self) -> Option<Reference> {
        let text = |value: Value<'_>| {
            value
                .whole()
                .filter(|_| value.raw.ends_with(".0"))
                .map_or_else(|| value.text().trim().to_owned(), |number| number.to_string())
        };
        let id = || self.id().map(|id| text(id.value()));
        match self.clues().and_then(|clues| clues.reference) {
            _ if self
                .record
                .as_ref()
                .is_some_and(|record| record.named_id(&self.settings.roles).is_some()) =>
            {
                id().map(Reference::Puzzle)
            }
            Some(value) => Some(Reference::Puzzle(text(value))),
            None => {
                // A table without a header may start each row with a number.
                let id = id().or_else(|| self.record.as_ref()?.first_number());
                match (id, self.number.or_else(|| self.number_in_cell())) {
                    (Some(id), Some(number)) => Some(Reference::IdAndNumber(id, number)),
                    (id, number) => id.map(Reference::Id).or(number.map(Reference::Number)),
                }
            }
        }
    }

    /// The number of a cell such as `3. a2 b4 c1 d3`. One of several lines or sentences may be counting its steps.
    fn number_in_cell(&self) -> Option<u32> {
        let Some(Body::Cell(Some(Column::Path(path)))) = &self.body else { return None };
        let text = self.record.as_ref()?.find(path).first()?.text();
        let text = Some(text.trim()).filter(|text| text.len() < 1000 && !text.contains('\n'))?;
        let number = sheet_number(text)?;
        let rest = text
            .trim_start_matches(|c: char| !c.is_ascii_digit())
            .trim_start_matches(|c: char| c.is_ascii_digit());
        let rest = rest.strip_prefix(['.', ')', ':']).unwrap_or(rest).trim();
        (!rest.contains(':') && reply::fills_line(rest, &self.settings.known)).then_some(number)
    }

    /// The size that its record states.
    pub fn size(&self) -> Result<Option<Size>> {
        let size =
            self.record.as_ref().map_or(Ok(None), |record| stated_size(record, &self.settings.roles))?;
        Ok(size.map(Size::new))
    }

    /// The puzzle in its own record. `size` serves one that does not give its size.
    pub fn puzzle(&self, size: Option<Size>) -> Result<Option<Found<Puzzle>>> {
        let clues = self.clues().filter(|clues| !clues.is_empty());
        clues.map(|clues| clues.puzzle(&self.known(size), 0)).transpose()
    }

    /// Refuses a record that has squares, or a size other than that of its board, in a field without a role.
    /// `has_puzzle` says that another file gives its puzzle, so that a prompt may tell that again.
    pub fn refuse_undeclared(&self, size: Size, has_puzzle: bool) -> Result<()> {
        let Some((record, clues)) = self.record.as_ref().zip(self.clues()) else { return Ok(()) };
        if let Some(name) = clues
            .reference
            .filter(|_| !has_puzzle && clues.is_empty() && self.settings.known.wanted == Wanted::Boards)
        {
            let cause = format!(
                "this record names a puzzle, {}, and no puzzles were given",
                super::error::quoted(&name.text())
            );
            let field = record.own(PUZZLE_ID, &self.settings.roles).map_or("puzzle", Field::name);
            return Err(ambiguous(self.line, cause).advising(ReadAdvice::PuzzlesOrIgnore(field.to_owned())));
        }
        refuse_undeclared(record, &self.settings.roles, &clues, size.get(), has_puzzle)
    }

    fn known(&self, size: Option<Size>) -> Known {
        let known = &self.settings.known;
        Known { size: size.map(Size::get).or(known.size), ..known.clone() }
    }

    /// What it claims, as an answer to this puzzle or this size. Only a JSON list of answers makes several claims.
    /// A second call gives none.
    pub fn claims(&mut self, size: Option<Size>, puzzle: Option<&Puzzle>) -> Vec<Result<Claim>> {
        let (mut known, last, line) =
            (self.known(size.or(puzzle.map(Puzzle::size))), self.settings.last, self.line);
        known.wanted = Wanted::Boards;
        let (record, column) = match (self.body.take(), &self.record) {
            (Some(Body::Piece(piece)), _) => return vec![reply::settle(piece, &known, puzzle)],
            (Some(Body::Reply(reply)), _) => return vec![reply.claim(last, &known, puzzle)],
            (Some(Body::Cell(column)), Some(record)) => (record, column),
            _ => return Vec::new(),
        };
        if let Some(fault) = record.fault() {
            return vec![Err(malformed(line, fault))];
        }
        known.format = known.format.filter(|&format| format != Format::Json);
        let joined;
        let values = match &column {
            Some(Column::Path(path)) => {
                // `one_based` speaks of what a program wrote, and not of a reply beside it.
                known.base = record
                    .stated_base()
                    .filter(|_| !is_among(path, REPLY) && self.settings.roles.column.is_none());
                known.one_based =
                    record.stated_base().map_or(known.one_based, |base| base == 1 || known.one_based);
                known.column_first |= super::grammar::states_column_first(path);
                record.find(path)
            }
            Some(Column::Spread(range)) => {
                joined = Column::joined(range, record);
                vec![Value { raw: &joined, is_json: false }]
            }
            None => Vec::new(),
        };
        let stated = stated_size(record, &self.settings.roles).ok().flatten().map(|n| Stated {
            n,
            line,
            is_title: false,
        });
        let cell = Cell {
            line,
            known: &known,
            last,
            puzzle,
            stated,
            column: column.as_ref().map(|column| column.name(record)),
        };
        let mut claims = Vec::with_capacity(1);
        values.into_iter().for_each(|value| cell.read(value, 0, &mut claims));
        let is_impossible = || {
            record.own(&["status"], &self.settings.roles).is_some_and(|status| status.text() == "impossible")
        };
        match &claims[..] {
            [Err(error)] if error.kind() == super::ReadErrorKind::Empty && is_impossible() => {
                vec![Ok(Claim::NoSolution)]
            }
            [] => vec![Err(no_answer(line, "the answer is missing"))],
            _ => claims,
        }
    }

    /// The puzzle that it is, in a text of puzzles.
    pub(super) fn into_puzzle(mut self) -> Result<Found<Entry>> {
        let known = Known { wanted: Wanted::Puzzles, ..self.known(None) };
        match (self.body.take(), &self.record) {
            (Some(Body::Piece(Piece { kind: PieceKind::Board(draft), .. })), _) => draft.settle(&known, None),
            (Some(Body::Piece(Piece { kind: PieceKind::Fault(error), .. })), _) => Err(error),
            (_, Some(record)) => {
                let clues = Clues::of(record, &self.settings.roles, Wanted::Puzzles);
                let found = clues.puzzle(&known, 0)?;
                refuse_undeclared(record, &self.settings.roles, &clues, found.item.size().get(), false)?;
                Ok(found.map(Entry::Puzzle))
            }
            _ => Err(malformed(self.line, "this is no puzzle")),
        }
    }
}

/// The reading of a record's answer.
struct Cell<'a> {
    line: u64,
    known: &'a Known,
    last: bool,
    puzzle: Option<&'a Puzzle>,
    stated: Option<Stated>,
    column: Option<std::borrow::Cow<'a, str>>,
}

impl Cell<'_> {
    /// The board of a plain JSON list. In the fields that this toolkit writes, it may have any number of queens.
    fn plain(&self, text: &str) -> Option<Draft> {
        let ours = self.column.as_deref().filter(|&name| matches!(name, "columns" | "queens"));
        match text.as_bytes() {
            b"[]" if ours.is_some() && self.stated.is_some() => {
                Some(Draft { stated: self.stated, ..Draft::list(self.line, Vec::new()) })
            }
            [b'[', b'[', ..] if ours == Some("queens") && self.stated.is_some() => {
                let pairs = serde_json::from_str::<Vec<[u32; 2]>>(text).ok()?.into_flattened();
                Some(Draft::new(self.line, Format::Pairs, Queens::Pairs(pairs)))
            }
            [b'[', b'0'..=b'9', ..] if self.known.format.is_none() => {
                let columns: Vec<u32> = serde_json::from_str(text).ok()?;
                (ours == Some("columns") || columns.len() > 2 && columns.iter().any(|&column| column > 1))
                    .then(|| Draft::list(self.line, columns))
            }
            _ => None,
        }
    }

    fn read(&self, value: Value<'_>, depth: usize, claims: &mut Vec<Result<Claim>>) {
        let (text, line, known) = (value.text(), self.line, self.known);
        if let Some(draft) = self.plain(&text) {
            return claims.push(reply::settle(Piece::new(line, PieceKind::Board(draft)), known, self.puzzle));
        }
        let is_structure = value.is_json && !value.is_string();
        let has_strings = is_structure
            && value.raw.starts_with('[')
            && value.raw.trim_start_matches(['[', ' ', '\n']).starts_with('"');
        if let Some(items) = has_strings
            .then(|| value.items())
            .flatten()
            .filter(|items| depth < 4 && items.iter().any(|&item| is_reply(item, items.len())))
        {
            return items.into_iter().for_each(|item| self.read(item, depth + 1, claims));
        }
        if let Some(members) = value.members().filter(|_| is_structure && !is_named_values(value.raw))
            && Record::of_object(value.raw, line).named_like_answers().next().is_none()
        {
            let inner = members
                .iter()
                .filter(|member| !member.1.is_scalar())
                .map(|member| format!("{}.{}", self.column.as_deref().unwrap_or(""), member.0));
            return claims.push(Err(ambiguous(
                line,
                "this answer is an object, and it is not clear which field holds the board",
            )
            .advising(ReadAdvice::Column(inner.take(20).collect()))));
        }
        if text.trim().is_empty() {
            return claims.push(Err(no_answer(line, "the answer is empty")));
        }
        // Python writes ♛ as \u265b.
        let unescaped = (is_structure && text.contains("\\u"))
            .then(|| serde_json::from_str::<serde_json::Value>(&text).ok())
            .flatten();
        let text = unescaped.map_or(text, |json| json.to_string().into());
        let reply = if is_structure {
            Reply::unmarked(line, reply::pieces(&text, line, known, 0))
        } else {
            Reply::of(&text, line, known)
        };
        let is_list = is_structure && value.raw.starts_with('[') && !self.last && reply.pieces.len() > 1;
        let at_line = |claim: Result<Claim>| match claim {
            Ok(Claim::Board(found)) => Ok(Claim::Board(Found { line, ..found })),
            other => other.map_err(|error| error.at(line)),
        };
        match is_list {
            true => claims.extend(
                reply
                    .pieces
                    .into_iter()
                    .filter(reply::is_answer)
                    .map(|piece| at_line(reply::settle(piece, known, self.puzzle))),
            ),
            false => claims.push(at_line(reply.claim(self.last, known, self.puzzle))),
        }
    }
}

/// Whether an item of a list is a reply by itself, and not a row or a square of a board.
fn is_reply(item: Value<'_>, among: usize) -> bool {
    let has_word = |text: &str| {
        text.split(|c: char| !c.is_ascii_alphabetic()).any(|word| {
            word.len() > 2 && word.contains(['a', 'e', 'i', 'n', 's']) && !is_among(word, &["true", "false"])
        })
    };
    match item.is_string() {
        true => {
            among == 1 && item.raw.len() > 5
                || item.raw.contains(['[', '<', '\\']) && !item.raw.contains("\\u")
                || has_word(&item.text())
        }
        false => item.items().is_some_and(|items| {
            items.iter().any(|inner| inner.is_string() && is_reply(*inner, items.len()))
        }),
    }
}

//! The task that a record states: its size, its puzzle, and whether that counts from 0 or 1.

use nqueens_board::{Puzzle, Size};

use super::record::{Field, Origin, Record};
use super::roles::{Role, Roles};
use super::value::Value;
use crate::read::draft::{Queens, range, squares_of};
use crate::read::error::{MAX_DEPTH, MAX_QUEENS, ReadAdvice, Result, ambiguous, at_line, malformed, quoted};
use crate::read::found::{Entry, Found};
use crate::read::grammar::{OTHER_GAME, PieceKind, is_colored, pieces_of};
use crate::read::keywords::{CLUES, PUZZLE_ID, is_among};
use crate::read::known::{Known, Wanted};
use crate::{Format, csplib};

pub(in crate::read) fn stated_size(record: &Record, roles: &Roles) -> Result<Option<u32>> {
    let Some(value) =
        record.with_role(Role::N, roles).into_iter().find(|value| !value.text().trim().is_empty())
    else {
        return Ok(None);
    };
    let cause = || {
        format!("the size is {}, and must be a whole number from 0 to {MAX_QUEENS}", quoted(&value.text()))
    };
    value.whole().filter(|&n| n <= MAX_QUEENS).map(Some).ok_or_else(|| malformed(record.line, cause()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Placed,
    Blocked,
    /// CSPLib's lists, which have bases of their own.
    Init,
    Blocks,
    Diagonals,
    Puzzle,
}

/// The fields of a record that make its puzzle.
#[derive(Debug)]
pub(in crate::read) struct Clues<'r> {
    record: &'r Record,
    roles: &'r Roles,
    fields: Vec<(Kind, Value<'r>)>,
    /// What names a puzzle of another file.
    pub(in crate::read) reference: Option<Value<'r>>,
}

/// What one field holds.
enum Part {
    /// Rows and columns whose base is still open.
    Pairs(Vec<u32>),
    Settled(Puzzle),
}

/// Whether a value is no list of squares, but a count, a switch or a word such as `"init": "random"`.
fn is_setting(value: Value<'_>) -> bool {
    let text = value.text();
    !text.trim().is_empty()
        && (value.is_scalar() || text.chars().all(|c| c.is_alphabetic() && c != 'Q' || c == ' '))
}

/// Whether a value only names a puzzle, as `3`, `p1` and `Puzzle 3` do.
fn is_name(value: Value<'_>) -> bool {
    let text = value.text();
    text.len() < 80
        && !text.contains(['[', '(', '{', '/', '\n', '=', ':'])
        && text.split_whitespace().count() < 3
}

impl<'r> Clues<'r> {
    pub(in crate::read) fn of(record: &'r Record, roles: &'r Roles, wanted: Wanted) -> Self {
        let mut clues = Self { record, roles, fields: Vec::new(), reference: None };
        for field in record.fields.iter().filter(|field| !field.is_answer) {
            let (value, kinds) =
                (field.value(), [Kind::Placed, Kind::Blocked, Kind::Init, Kind::Blocks, Kind::Diagonals]);
            let kind = match CLUES.iter().position(|name| field.is_called(&[name])) {
                _ if record.covered(roles, &field.name) => continue,
                Some(at) if record.origin == Origin::Parameters || !is_setting(value) => kinds[at],
                None if field.is_called(PUZZLE_ID) || field.is_called(&["puzzle"]) && is_name(value) => {
                    clues.reference =
                        Some(value).filter(|value| !value.text().trim().is_empty()).or(clues.reference);
                    continue;
                }
                None if field.is_called(&["puzzle"]) => Kind::Puzzle,
                None if wanted == Wanted::Puzzles
                    && field.is_called(&["queens", "columns"])
                    && !is_setting(value) =>
                {
                    Kind::Placed
                }
                None if wanted == Wanted::Puzzles
                    && field.is_called(&["board", "grid", "fen"])
                    && !is_setting(value) =>
                {
                    Kind::Puzzle
                }
                _ => continue,
            };
            clues.fields.push((kind, value));
        }
        for (role, kind) in
            [(Role::Placed, Kind::Placed), (Role::Blocked, Kind::Blocked), (Role::Puzzle, Kind::Puzzle)]
        {
            clues.fields.extend(roles.of(role).flat_map(|path| record.find(path)).map(|value| (kind, value)));
        }
        clues
    }

    pub(in crate::read) fn is_empty(&self) -> bool {
        self.fields.is_empty()
    }

    /// Whether this value is one of them.
    pub(super) fn has(&self, value: Value<'_>) -> bool {
        self.fields
            .iter()
            .map(|field| field.1)
            .chain(self.reference)
            .any(|own| std::ptr::eq(own.raw, value.raw))
    }

    /// Whether any of its squares has a 0, in a record that does not state its base.
    pub(in crate::read) fn show_zero(&self) -> bool {
        let has_zero = |&(kind, value): &(Kind, Value<'_>)| {
            kind != Kind::Diagonals
                && matches!(self.part(kind, value, None, &Known::default(), 0), Ok(Part::Pairs(pairs)) if pairs.contains(&0))
        };
        self.record.origin != Origin::Parameters
            && self.record.stated_base().is_none()
            && self.fields.iter().any(has_zero)
    }

    pub(in crate::read) fn puzzle(&self, known: &Known, depth: usize) -> Result<Found<Puzzle>> {
        let (record, line) = (self.record, self.record.line);
        if let Some(fault) = record.fault() {
            return Err(malformed(line, fault));
        }
        let stated = stated_size(record, self.roles)?;
        let part = |&(kind, value): &(Kind, Value<'_>)| {
            Ok((kind, self.part(kind, value, stated.or(known.size), known, depth)?))
        };
        let parts = self.fields.iter().map(part).collect::<Result<Vec<_>>>()?;
        let shown = parts.iter().find_map(|part| {
            if let Part::Settled(puzzle) = &part.1 { Some(puzzle.size().get()) } else { None }
        });
        let Some(n) = stated.or(shown).or(known.size) else {
            let example = if record.origin == Origin::Parameters { "letting n = 8" } else { "\"n\": 8" };
            let error =
                malformed(line, format!("this puzzle does not give its size. Add n, as in {example}"));
            return Err(super::undeclared::size_field(record, self.roles)
                .map_or(error.clone(), |(name, _)| error.advising(ReadAdvice::SizeField(name))));
        };
        let squares = parts
            .iter()
            .filter(|part| part.0 != Kind::Diagonals)
            .filter_map(|part| if let Part::Pairs(pairs) = &part.1 { Some(range(pairs)) } else { None });
        let extent = squares.fold((u32::MAX, 0), |all, more| (all.0.min(more.0), all.1.max(more.1)));
        let (mut puzzle, mut one_based) = (Puzzle::new(Size::new(n)).map_err(at_line(line))?, false);
        for (kind, part) in parts {
            let changed = match part {
                Part::Pairs(pairs) if kind == Kind::Diagonals => puzzle.exclude(self.diagonals(&pairs, n)?),
                Part::Pairs(pairs) if pairs.is_empty() => continue,
                Part::Pairs(pairs) => {
                    let base = self.base(kind, extent, n, known)?;
                    let may_be_from_one = base == 0
                        && extent == (extent.0.max(1), n)
                        && record.stated_base().is_none()
                        && !known.one_based;
                    let squares = squares_of(&pairs, n, base, line).map_err(|error| {
                        if may_be_from_one { error.advising(ReadAdvice::OneBased) } else { error }
                    })?;
                    one_based |= base == 1 && record.origin != Origin::Parameters;
                    if matches!(kind, Kind::Blocked | Kind::Blocks) {
                        puzzle.block(squares)
                    } else {
                        puzzle.place(squares)
                    }
                }
                Part::Settled(more) if more.size().get() != n => {
                    return Err(malformed(
                        line,
                        format!("this puzzle has {} rows, and n is {n}", more.size()),
                    ));
                }
                Part::Settled(more) if matches!(kind, Kind::Blocked | Kind::Blocks) => {
                    puzzle.block([more.placed(), more.blocked()].concat())
                }
                Part::Settled(more) => puzzle.place(more.placed().to_vec()).and_then(|puzzle| {
                    puzzle.block(more.blocked().to_vec())?.exclude(more.excluded().to_vec())
                }),
            };
            puzzle = changed.map_err(at_line(line))?;
        }
        let format = if record.origin == Origin::Parameters { Format::Param } else { Format::Json };
        Ok(Found { one_based, states_size: true, ..Found::new(puzzle, line, format) })
    }

    /// What the squares count from, given the least and the most of all their numbers.
    fn base(&self, kind: Kind, (least, most): (u32, u32), n: u32, known: &Known) -> Result<u32> {
        let record = self.record;
        let is_old_convert = || {
            record.origin == Origin::Object
                && record
                    .fields
                    .iter()
                    .map(Field::name)
                    .filter(|&name| name != "diags")
                    .eq(["n", "placed", "blocked"])
        };
        let is_generated =
            || ["placed", "blocked", "seed"].iter().all(|name| record.called(&[name]).is_some());
        let doubt = |cause: &str| {
            ambiguous(record.line, format!("{cause} Add \"one_based\": true or \"one_based\": false to it"))
        };
        match (record.stated_base().or(known.base), kind) {
            (Some(base), _) => Ok(base),
            (_, Kind::Init | Kind::Blocks) if record.origin == Origin::Parameters => {
                Ok((kind == Kind::Blocks).into())
            }
            _ if least == 0 || known.shows_zero || is_generated() && kind != Kind::Blocks && most < n => {
                Ok(0)
            }
            (_, Kind::Blocks) if most >= n || known.one_based => Ok(1),
            (_, Kind::Blocks) => Err(doubt("these blocks may count from 1, as CSPLib's do, or from 0.")),
            _ if known.one_based && most < n && is_old_convert() => Err(doubt(
                "this puzzle may be one that convert wrote, which counts from 0, or one that counts from 1.",
            )),
            _ => Ok(known.one_based.into()),
        }
    }

    fn diagonals(&self, pairs: &[u32], n: u32) -> Result<Vec<nqueens_board::Diagonal>> {
        let (line, count) =
            (self.record.line, self.record.called(&["numdiags"]).and_then(|field| field.value().whole()));
        if let Some(count) = count.filter(|&count| count as usize != pairs.len() / 2) {
            return Err(malformed(line, format!("numdiags is {count}, and diags lists {}", pairs.len() / 2)));
        }
        let diagonal = |&[k, kind]: &[u32; 2]| {
            let cause =
                || format!("[{k}, {kind}] is no diagonal for n = {n}: expected 0 to 2n - 2, then 0 or 1");
            csplib::diagonal_of((k, kind), Size::new(n)).ok_or_else(|| malformed(line, cause()))
        };
        pairs.as_chunks().0.iter().map(diagonal).collect()
    }

    fn part(
        &self,
        kind: Kind,
        value: Value<'_>,
        size: Option<u32>,
        known: &Known,
        depth: usize,
    ) -> Result<Part> {
        let (text, line) = (value.text(), self.record.line);
        if let Ok(pairs) = serde_json::from_str::<Vec<[u32; 2]>>(&text) {
            return known.runs.expand(pairs.into_flattened(), line).map(Part::Pairs);
        }
        if is_colored(&text) {
            return Err(malformed(line, OTHER_GAME));
        }
        let known = Known {
            wanted: Wanted::Puzzles,
            size,
            format: None,
            is_reply: false,
            base: self.record.stated_base().or(known.base),
            ..known.clone()
        };
        // A list of columns has -1 for an open row.
        if let Ok(columns) = serde_json::from_str::<Vec<i32>>(&text)
            && columns.contains(&-1)
            && size.is_none_or(|n| n as usize == columns.len())
            && kind == Kind::Placed
        {
            let base = known.base.unwrap_or((known.one_based && !columns.contains(&0)).into());
            let pairs: Vec<u32> = (base..)
                .zip(&columns)
                .filter(|pair| *pair.1 != -1)
                .flat_map(|(row, &column)| [row, column as u32])
                .collect();
            let puzzle = Puzzle::new(Size::new(columns.len() as u32)).map_err(at_line(line))?;
            return Ok(Part::Settled(
                puzzle.place(squares_of(&pairs, columns.len() as u32, base, line)?).map_err(at_line(line))?,
            ));
        }
        let (mut pairs, mut settled) = (Vec::new(), None);
        let no_squares = || {
            malformed(
                line,
                format!(
                    "{} is no list of squares. Expected pairs of whole numbers, as in [[1, 2], [3, 4]]",
                    quoted(text.trim())
                ),
            )
        };
        let pieces = pieces_of(&text, line, known.clone());
        if pieces.is_empty() && !text.trim().is_empty() {
            return Err(no_squares());
        }
        for piece in pieces {
            let puzzle = match piece.kind {
                PieceKind::Board(draft) => match &draft.queens {
                    Queens::Pairs(more) | Queens::Columns(more)
                        if draft.stated.is_none()
                            && (more.len() == 2 && size != Some(2)
                                || more.is_empty()
                                || matches!(draft.queens, Queens::Pairs(_))) =>
                    {
                        pairs.extend(known.runs.expand(more.clone(), line)?);
                        continue;
                    }
                    Queens::Columns(_) if kind != Kind::Placed && kind != Kind::Puzzle => {
                        return Err(no_squares());
                    }
                    _ if kind == Kind::Diagonals => return Err(no_squares()),
                    _ => match draft.settle(&known, None)?.item {
                        Entry::Puzzle(puzzle) => puzzle,
                        Entry::Position(_) => return Err(no_squares()),
                    },
                },
                PieceKind::Object(object) if kind == Kind::Puzzle && depth < MAX_DEPTH => {
                    inner(&Record::of_object(&object, line), &known, depth)?
                }
                PieceKind::Parameters(all) if kind == Kind::Puzzle && depth < MAX_DEPTH => {
                    inner(&Record::of_parameters(all, line), &known, depth)?
                }
                PieceKind::Fault(error) => return Err(error),
                _ => return Err(no_squares()),
            };
            if settled.replace(puzzle).is_some() {
                return Err(ambiguous(line, "one field of this record holds several puzzles"));
            }
        }
        match settled {
            Some(_) if !pairs.is_empty() => {
                Err(ambiguous(line, "one field of this record holds both a puzzle and other squares"))
            }
            settled => Ok(settled.map_or(Part::Pairs(pairs), Part::Settled)),
        }
    }
}

/// The puzzle of an object inside a field.
fn inner(record: &Record, known: &Known, depth: usize) -> Result<Puzzle> {
    let roles = Roles::default();
    let clues = Clues::of(record, &roles, Wanted::Puzzles);
    let puzzle = clues.puzzle(known, depth + 1)?.item;
    let is_solution = |name: &str| is_among(name, crate::read::keywords::SOLUTION);
    super::refuse_undeclared(record, &roles, &clues, puzzle.size().get(), false).map_err(
        |error| match error.advice() {
            Some(ReadAdvice::ClueField(name)) if !is_solution(name) => {
                malformed(record.line, format!("{}. Call it placed or blocked", error.cause()))
            }
            _ => error,
        },
    )?;
    Ok(puzzle)
}

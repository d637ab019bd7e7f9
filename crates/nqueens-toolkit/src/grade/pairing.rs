//! Finding each answer's puzzle in a file of many.

use std::collections::HashMap;
use std::fmt;
use std::io::{self, Read};
use std::rc::Rc;

use nqueens_board::Puzzle;
use nqueens_formats::{Found, Items, ReadErrorKind, Reader, Record};

use super::error::GradeError;

/// A puzzle, or why an answer has none.
pub(super) type Paired = Result<Rc<Found<Puzzle>>, String>;

#[derive(Clone)]
struct Entry {
    line: u64,
    id: Option<String>,
    puzzle: Paired,
}

/// A file of puzzles. While the answers come in its order, it is read beside them, and memory does not grow.
/// At the first that does not, it is read again and held whole.
pub struct Puzzles<'a> {
    reader: Reader,
    diagonals: Option<usize>,
    open: Box<dyn FnMut() -> io::Result<Box<dyn Read + 'a>> + 'a>,
    stream: Option<Items<Box<dyn Read + 'a>, Puzzle>>,
    /// How many puzzles have been paired in order, and the last of them.
    taken: usize,
    last: Option<Entry>,
    index: Option<Index>,
}

struct Index {
    /// Each puzzle, and whether it has an answer.
    all: Vec<(Entry, bool)>,
    /// The place of each id, or `None` if several puzzles have it.
    places: HashMap<String, Option<usize>>,
}

impl<'a> Puzzles<'a> {
    /// `open` gives the file's text from its start. It is called twice at most.
    pub fn new<R: Read + 'a>(reader: Reader, mut open: impl FnMut() -> io::Result<R> + 'a) -> Self {
        let open = Box::new(move || open().map(|text| Box::new(text) as Box<dyn Read>));
        Self { reader, diagonals: None, open, stream: None, taken: 0, last: None, index: None }
    }

    /// Keeps only so many of each puzzle's excluded diagonals.
    #[must_use]
    pub fn first_diagonals(self, count: impl Into<Option<usize>>) -> Self {
        Self { diagonals: count.into(), ..self }
    }

    fn read(&mut self) -> Result<Option<Entry>, GradeError> {
        let stream = match &mut self.stream {
            Some(stream) => stream,
            none => {
                let text = (self.open)().map_err(|error| GradeError::Puzzles(error.into()))?;
                none.insert(self.reader.puzzles(text).keep_going())
            }
        };
        let (line, puzzle) = match stream.next() {
            None => return Ok(None),
            Some(Err(error)) if error.kind() == ReadErrorKind::Io => return Err(GradeError::Puzzles(error)),
            Some(Err(error)) => {
                (error.line().unwrap_or(1), Err(format!("its puzzle cannot be read: {error}")))
            }
            Some(Ok(mut found)) => {
                found.item = found.item.first_diagonals(self.diagonals.unwrap_or(usize::MAX));
                (found.line, Ok(Rc::new(found)))
            }
        };
        let id = stream.record().and_then(Record::id).map(|id| id.text().trim().to_owned());
        Ok(Some(Entry { line, id, puzzle }))
    }

    /// The puzzle with the id that the record gives, or else the next one.
    pub(super) fn pair(&mut self, record: Option<&Record>) -> Result<Paired, GradeError> {
        let id = record.and_then(Record::puzzle_id).map(|id| id.text().trim().to_owned());
        if self.index.is_none() {
            // Several answers in a row may be to one puzzle.
            if let Some(last) = self.last.as_ref().filter(|last| id.is_some() && last.id == id) {
                return Ok(last.puzzle.clone());
            }
            let has_ids = self.last.as_ref().is_some_and(|last| last.id.is_some());
            match self.read()? {
                Some(next) if id.is_none() || next.id == id || next.id.is_none() && !has_ids => {
                    self.taken += 1;
                    return Ok(self.last.insert(next).puzzle.clone());
                }
                None if id.is_none() || !has_ids => {
                    return Ok(Err(format!("the {} puzzles have run out", self.taken)));
                }
                _ => self.index = Some(self.read_all()?),
            }
        }
        let Some((index, id)) = self.index.as_mut().zip(id) else {
            return Ok(Err("it has no id, and the other answers are not in the puzzles' order".to_owned()));
        };
        Ok(match index.places.get(&id) {
            None => Err(format!("no puzzle has the id {id:?}")),
            Some(None) => Err(format!("several puzzles have the id {id:?}")),
            Some(&Some(place)) => {
                index.all[place].1 = true;
                index.all[place].0.puzzle.clone()
            }
        })
    }

    fn read_all(&mut self) -> Result<Index, GradeError> {
        let mut index = Index { all: Vec::new(), places: HashMap::new() };
        self.stream = None;
        while let Some(entry) = self.read()? {
            let place = index.all.len();
            if let Some(id) = entry.id.clone() {
                index.places.entry(id).and_modify(|first| *first = None).or_insert(Some(place));
            }
            index.all.push((entry, place < self.taken));
        }
        Ok(index)
    }

    /// The line and the id of each puzzle that got no answer.
    pub(super) fn left_over(
        mut self,
    ) -> impl Iterator<Item = Result<(u64, Option<String>), GradeError>> + 'a {
        let held =
            self.index.take().into_iter().flat_map(|index| index.all).filter(|(_, is_answered)| !is_answered);
        let unread = std::iter::from_fn(move || self.read().transpose());
        held.map(|(entry, _)| Ok(entry)).chain(unread).map(|entry| entry.map(|entry| (entry.line, entry.id)))
    }
}

impl fmt::Debug for Puzzles<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzles").field("taken", &self.taken).finish_non_exhaustive()
    }
}

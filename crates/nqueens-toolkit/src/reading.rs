//! The reader's errors and assumptions, as messages with advice.

use nqueens_formats::{Assumption, ReadAdvice, ReadError, ReadErrorKind};

use crate::error::{Error, ErrorKind};
use crate::message::{Message, Remedy};

impl Message {
    /// What a text left open, and how to have it read in the other way.
    pub fn of_assumption(assumption: Assumption) -> Self {
        let message = Self::new(assumption);
        match assumption.advice() {
            Some(ReadAdvice::OneBased) => {
                message.advise_for("If they count from 1", Remedy::set("one_based", true))
            }
            Some(_) => message.advise_for("If the text is a puzzle", Remedy::give("puzzle")),
            None => message,
        }
    }

    /// The same, after the number of the line that it is about.
    #[must_use]
    pub fn at_line(self, line: u64) -> Self {
        Self { text: format!("line {line}: {}", self.text), ..self }
    }

    /// An error's cause and advice, without its line.
    pub(crate) fn of_read_error(error: &ReadError) -> Self {
        let message = Self::new(error.cause());
        let field = |role: &str, name: &str| Remedy::set("field", format_args!("{role}={name}"));
        let Some(advice) = error.advice() else { return message };
        match advice {
            ReadAdvice::Size => message.advise_for("To give the size", Remedy::give("size")),
            ReadAdvice::SizeOrAny => message
                .advise_for("To give it", Remedy::give("size"))
                .advise_for("To judge each board by its own size", Remedy::set("any_size", true)),
            ReadAdvice::Format => message.advise_for("To say which", Remedy::give("input_format")),
            ReadAdvice::Puzzle => message.advise(Remedy::give("puzzle")),
            ReadAdvice::Last => message.advise_for("To take the last", Remedy::set("last", true)),
            ReadAdvice::OneBased => {
                message.advise_for("If they count from 1", Remedy::set("one_based", true))
            }
            ReadAdvice::Column(among) => match &among[..] {
                [only] => message.advise_for("If it is this one", Remedy::set("column", only)),
                _ => message.advise(Remedy::Choose { option: "column", among: among.clone() }),
            },
            ReadAdvice::PuzzlesOrIgnore(name) => message
                .advise_for("To give them", Remedy::give("puzzle"))
                .advise_for("If any board will do", Remedy::set("ignore", name)),
            ReadAdvice::ClueField(name) => {
                let message = message
                    .advise_for("If it is", field("placed", name))
                    .advise(field("blocked", name))
                    .advise(field("puzzle", name));
                message.advise_for("If it is not", Remedy::set("ignore", name))
            }
            ReadAdvice::SizeField(name) => message
                .advise_for("If that is the size", field("n", name))
                .advise_for("If it is not", Remedy::set("ignore", name)),
        }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        let kind = match error.kind() {
            ReadErrorKind::OutOfMemory => ErrorKind::OutOfMemory,
            _ => ErrorKind::Refused,
        };
        kind.with(error.line().into_iter().fold(Message::of_read_error(&error), Message::at_line))
    }
}

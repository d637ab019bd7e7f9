//! How a command ends, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use nqueens_formats::WriteError;
use nqueens_ledger::LedgerError;

use crate::{algorithm, signals};

/// A command's verdict. An `Err` beside it means bad input, an I/O error or a limit: exit code 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// Found, counted or valid.
    Done = 0,
    /// A definite no.
    No = 1,
    /// Some of the input was bad, and the rest was answered.
    Bad = 2,
    /// Time or steps ran out, or a signal came.
    Undecided = 3,
}

impl Status {
    /// Ends with a line on standard error, which `-q` does not silence.
    pub(crate) fn because(self, reason: impl Display) -> Self {
        say(reason);
        self
    }

    /// The verdict on two results together: the first of bad, undecided and no that either is.
    pub(crate) fn or_worse(self, other: Self) -> Self {
        let worst = [Self::Bad, Self::Undecided, Self::No].into_iter().find(|it| [self, other].contains(it));
        worst.unwrap_or(Self::Done)
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub(crate) fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub(crate) fn exit_code(result: anyhow::Result<Status>) -> ExitCode {
    ExitCode::from(match (result, signals::exit_code()) {
        (Ok(Status::Undecided), Some(signalled)) => signalled,
        (Ok(status), _) => status as u8,
        (Err(error), signalled) if is_closed_pipe(&error) => signalled.unwrap_or(0),
        (Err(error), _) => {
            say(format_args!("error: {}", explain(&error)));
            let is_no = matches!(error.downcast_ref(), Some(LedgerError::Disagreement { .. }));
            if is_no { Status::No as u8 } else { 2 }
        }
    })
}

pub(crate) fn explain(error: &anyhow::Error) -> String {
    error.downcast_ref().map_or_else(|| format!("{error:#}"), algorithm::explain)
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause: Option<&io::Error> = match error.downcast_ref::<WriteError>() {
        Some(WriteError::Io(cause)) => Some(cause),
        _ => error.downcast_ref(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

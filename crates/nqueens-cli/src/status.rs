//! How a command ends, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use nqueens_formats::WriteError;
use nqueens_toolkit::{AnyReport, Error, ErrorKind, Remedy};

use crate::signals;
use crate::wording::in_words;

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
    /// The verdict that goes with a reason for having no answer.
    fn of(reason: &Error) -> Self {
        match reason.kind {
            ErrorKind::Stopped | ErrorKind::Undecided => Self::Undecided,
            ErrorKind::NoSolution | ErrorKind::Wrong => Self::No,
            _ => Self::Bad,
        }
    }

    /// The verdict on a report.
    pub(crate) fn of_report(report: &AnyReport) -> Self {
        report.reason().map_or(Self::Done, Self::of)
    }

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
    // Standard error has no buffer, and would be written once for each part of the message.
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Says why there is no answer.
pub(crate) fn tell(reason: &Error) -> Status {
    let mut message = reason.message.clone();
    let label = match Status::of(reason) {
        // The toolkit cannot tell a signal from the timeout.
        _ if is_stop(reason) && signals::exit_code().is_some() => {
            message.text = "interrupted".to_owned();
            message.advice.retain(|advice| advice.remedy != Remedy::Raise { option: "timeout" });
            ""
        }
        Status::Undecided => "undecided: ",
        Status::No if !is_wrong(reason) => "",
        _ => "error: ",
    };
    Status::of(reason).because(format_args!("{label}{}", in_words(&message)))
}

pub(crate) fn is_stop(reason: &Error) -> bool {
    reason.kind == ErrorKind::Stopped
}

pub(crate) fn is_wrong(reason: &Error) -> bool {
    reason.kind == ErrorKind::Wrong
}

pub(crate) fn exit_code(result: anyhow::Result<Status>) -> ExitCode {
    let signalled = signals::exit_code();
    let status = result.unwrap_or_else(|error| match error.downcast_ref() {
        Some(reason) => tell(reason),
        None if signalled.is_some() && is_closed_pipe(&error) => Status::Undecided,
        None if is_closed_pipe(&error) => Status::Done,
        // A signal makes a long read or write fail.
        None if signalled.is_some() => Status::Undecided.because("interrupted"),
        None => Status::Bad.because(format_args!("error: {error:#}")),
    });
    ExitCode::from(signalled.filter(|_| status == Status::Undecided).unwrap_or(status as u8))
}

pub(crate) fn explain(error: &anyhow::Error) -> String {
    error.downcast_ref::<Error>().map_or_else(|| format!("{error:#}"), |error| in_words(&error.message))
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause: Option<&io::Error> = match error.downcast_ref::<WriteError>() {
        Some(WriteError::Io(cause)) => Some(cause),
        _ => error.downcast_ref(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

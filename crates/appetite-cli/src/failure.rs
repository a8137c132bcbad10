//! Why a command stopped, and how it says so.

use crate::text::{ERROR, printable};
use appetite::BrainError;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

#[derive(Debug)]
pub enum Failure {
    Brain(BrainError),
    /// The input is wrong. The message says how to mend it.
    Input(String),
    /// The flags are wrong together, though each is fine alone.
    Usage(String),
    /// A check failed, and the output has said how.
    Check,
    /// Only writing the output may fail with a bare `?`: any other error must name its file.
    Output(io::Error),
}

impl Failure {
    /// For `map_err`, on a file that could not be read or written.
    pub fn cannot(verb: &str, path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |cause| Self::Input(format!("cannot {verb} {}: {cause}", path.display()))
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> ExitCode {
        let error = |message: &str| format!("{ERROR}error:{ERROR:#} {}", printable(message));
        let (text, status) = match self {
            // The reader has all that it wants, as with `| head`.
            Self::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Check => return ExitCode::FAILURE,
            Self::Output(cause) => (error(&format!("cannot write the output: {cause}")), 1),
            Self::Brain(mistakes) => (mistakes.to_ansi(), 1),
            Self::Input(message) => (error(&message), 1),
            Self::Usage(message) => (error(&message), 2),
        };
        // If standard error is closed too, there is nobody left to tell.
        let _ = writeln!(anstream::stderr(), "{text}");
        ExitCode::from(status)
    }
}

/// Ends a check. The exit status must not depend on whether anybody read the output to its end.
pub fn verdict(passed: bool, written: io::Result<()>) -> Result<(), Failure> {
    match written {
        Err(cause) if passed || cause.kind() != io::ErrorKind::BrokenPipe => Err(cause.into()),
        _ => passed.then_some(()).ok_or(Failure::Check),
    }
}

impl From<BrainError> for Failure {
    fn from(error: BrainError) -> Self {
        Self::Brain(error)
    }
}

impl From<appetite::Error> for Failure {
    fn from(error: appetite::Error) -> Self {
        Self::Input(error.to_string())
    }
}

impl From<appetite_sandbox::SetupError> for Failure {
    fn from(error: appetite_sandbox::SetupError) -> Self {
        Self::Input(error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

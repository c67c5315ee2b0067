//! Standard output and standard error. Unlike `println!`, nothing here panics on a closed pipe.

use std::{
    fmt::Display,
    io::{self, Write},
};

use mazeflood::{Error, Result};

/// Writes a result, and a line break, to standard output.
pub(super) fn print(text: impl Display) -> Result<()> {
    writeln!(io::stdout().lock(), "{text}").map_err(stdout_error)
}

/// Writes a message to standard error.
pub(super) fn say(message: impl Display) {
    let _ = writeln!(io::stderr().lock(), "mazeflood: {message}");
}

fn stdout_error(source: io::Error) -> Error {
    Error::Write { path: "standard output".into(), source }
}

/// Whether the reader of an output has gone away, as `head` does when it has read enough.
pub(super) fn is_closed_pipe(error: &Error) -> bool {
    matches!(error, Error::Write { source, .. } if source.kind() == io::ErrorKind::BrokenPipe)
}

//! Standard output and standard error. Unlike `println!`, nothing here panics on a closed pipe.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
};

use mazeflood::{
    Error, Result,
    output::{Sink, write_error},
};

/// Writes a result, and a line break, to standard output.
pub(super) fn print(text: impl Display) -> Result<()> {
    to_stdout(|out| writeln!(out, "{text}"))
}

/// Sends what `write` produces to standard output.
pub(super) fn to_stdout(write: impl FnOnce(&mut Sink) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout());
    write(&mut out).and_then(|()| out.flush()).map_err(|cause| write_error("standard output".as_ref(), cause))
}

/// Writes a message to standard error.
pub(super) fn say(message: impl Display) {
    let _ = writeln!(io::stderr().lock(), "mazeflood: {message}");
}

/// Whether the reader of an output has gone away, as `head` does when it has read enough.
pub(super) fn is_closed_pipe(error: &Error) -> bool {
    matches!(error, Error::Write { source, .. } if source.kind() == io::ErrorKind::BrokenPipe)
}

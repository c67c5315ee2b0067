//! `mazeflood view`.

use mazeflood::{Error, Result};

use super::Status;

#[derive(clap::Args)]
pub struct Args {}

pub(super) fn run(_args: Args) -> Result<Status> {
    Err(Error::Unsupported("view is not built yet".to_owned()))
}

//! `mazeflood completions` and `mazeflood man`, both made from the definition of the command line.

use std::{fs, io, path::PathBuf};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use mazeflood::{Error, Result, output::write_file};

use super::{Cli, Status, console::to_stdout};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazeflood completions bash > ~/.local/share/bash-completion/completions/mazeflood
  mazeflood completions fish > ~/.config/fish/completions/mazeflood.fish")]
pub struct CompletionsArgs {
    /// The shell
    shell: Shell,
}

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazeflood man solve | man -l -
  mazeflood man --out-dir ~/.local/share/man/man1")]
pub struct ManArgs {
    /// The command whose page to print
    command: Option<String>,
    /// Write every page into DIR instead
    #[arg(long, value_name = "DIR", conflicts_with = "command")]
    out_dir: Option<PathBuf>,
}

pub(super) fn completions(args: CompletionsArgs) -> Result<Status> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    to_stdout(|out| out.write_all(&script))?;
    Ok(Status::Done)
}

pub(super) fn man(args: ManArgs) -> Result<Status> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    if let Some(folder) = args.out_dir {
        fs::create_dir_all(&folder).map_err(|source| Error::Write { path: folder.clone(), source })?;
        for command in program.get_subcommands().chain([&program]) {
            write_file(&folder.join(Man::new(command.clone()).get_filename()), |out| page(command, out))?;
        }
        return Ok(Status::Done);
    }
    let command = match &args.command {
        Some(name) => program.find_subcommand(name).ok_or_else(|| {
            Error::invalid_option(format!("there is no command {name:?}; `mazeflood --help` lists them"))
        })?,
        None => &program,
    };
    to_stdout(|out| page(command, out))?;
    Ok(Status::Done)
}

fn page(command: &Command, out: &mut dyn io::Write) -> io::Result<()> {
    Man::new(command.clone()).render(out)
}

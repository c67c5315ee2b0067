//! `mazeflood view`.

use std::{
    io::{self, BufReader, IsTerminal},
    path::{Path, PathBuf},
};

use mazeflood::{
    Error, Input, Result,
    output::{Export, Format, Style, check_destination},
    viewer::{self, Launch, Source},
};

use super::{
    Status,
    console::to_stdout,
    options::{MazeArgs, StyleArgs},
};

const EXAMPLES: &str = "\
Examples:
  mazeflood view
      Open the window, and try a sample maze
  mazeflood view maze.jpg
      Watch the maze being solved
  mazeflood view maze.jpg --edits maze.edits.json -o solved.png
      Go on with saved edits, and write the result when the window closes
  ffmpeg -f v4l2 -i /dev/video0 -f mjpeg -q:v 3 - | mazeflood view -
      Solve what a webcam sees (Linux)

F1 lists the controls.";

/// Watch a maze being solved in a window, and correct it by hand
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A picture or grid file; - is a stream of JPEG, PNG or PPM frames on standard input
    input: Option<PathBuf>,

    /// Print the route as JSON when the window closes
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Write FILE when the window closes, as `solve -o` does. May be repeated
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Vec<PathBuf>,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    maze: MazeArgs,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let inputs: Vec<&PathBuf> = args.input.iter().chain(&args.maze.edits).collect();
    for output in &args.output {
        Format::of(output)?;
        check_destination(output, &inputs)?;
    }
    if args.maze.finish.len() > 1 {
        return Err(Error::invalid_option("the window takes one --finish; `mazeflood solve` takes several"));
    }
    let style = args.style.style();
    let last = viewer::run(Launch {
        source: args.source()?,
        options: args.maze.options(),
        edits: args.maze.edits,
        backend: args.maze.backend,
        style,
    })?;
    if !args.json && args.output.is_empty() {
        return Ok(Status::Done);
    }

    let unsolved = "the window closed with no maze solved, so nothing was written";
    let style = Style { crop: args.maze.crop, ..style };
    let export = Export::new(last.ok_or_else(|| Error::invalid_option(unsolved.to_owned()))?, style);
    args.output.iter().try_for_each(|output| export.save(output))?;
    if args.json {
        to_stdout(|out| export.write(Format::Json, out))?;
    }
    Ok(if export.solution().route().is_some() { Status::Done } else { Status::NoRoute })
}

impl Args {
    fn source(&self) -> Result<Source> {
        let page = self.maze.page.unwrap_or(1);
        Ok(match &self.input {
            None => Source::Nothing,
            Some(path) if path != Path::new("-") => {
                Source::Input { input: Input::open_page(path, page)?, page }
            }
            Some(_) if io::stdin().is_terminal() => {
                let advice = "`mazeflood view --help` shows how";
                return Err(Error::invalid_option(format!("- needs frames piped to it; {advice}")));
            }
            Some(_) => Source::Frames(Box::new(BufReader::new(io::stdin()))),
        })
    }
}

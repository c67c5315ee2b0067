//! The arguments of `mazeflood solve`, as typed.

use std::path::PathBuf;

use mazeflood::output::{Format, Style};

use super::maps::MapArgs;
use crate::cli::options::{MazeArgs, StyleArgs};

const EXAMPLES: &str = "\
Examples:
  mazeflood solve maze.jpg
      Find the endpoints and the route, and write maze.solved.png
  mazeflood solve maze.jpg --start 412,380 --finish 3604,2692 --json
      Solve between two pixels, and print the route as JSON
  mazeflood solve maze.jpg -o route.svg -o directions.txt -o run.gif
      Write several outputs
  mazeflood solve photos --out-dir solved --format jpg --max-size 1600
      Solve a folder, and write a small JPEG for each picture
  mazeflood solve book.pdf --all --stats -o key.pdf
      Check every maze of a book, and write its answer key
  mazeflood solve maze.jpg --explain layers.png
      See what was read from the picture
  mazeflood solve depot.yaml --start-metres 2,3 --finish-metres 25,10 --clearance-metres 0.3 --json
      Plan for a robot on a ROS map

Exit status: 0 solved, 1 no route, 2 unsure or error; the highest over a batch.";

/// Find the route through pictures of mazes, and through grid files
///
/// With none of --json, -o and --out-dir, the picture goes to STEM.solved.png in the current folder.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Pictures, grid files or folders of them; - is standard input
    #[arg(required = true, value_name = "INPUT")]
    pub(super) inputs: Vec<PathBuf>,

    /// Solve every maze on every page of a PDF or TIFF, and every frame of a stream
    #[arg(long, conflicts_with_all = ["edits", "scenarios"], help_heading = "Reading")]
    #[arg(conflicts_with_all = ["via", "via_metres", "costs", "allow_unknown"])]
    pub(super) all: bool,

    /// Print one line of JSON for each answer
    #[arg(long, help_heading = "Output")]
    pub(super) json: bool,
    /// Write FILE as png, jpg, svg, gif, pdf, json, csv, txt or gcode, by its extension; - is standard output.
    /// May be repeated
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub(super) output: Vec<PathBuf>,
    /// Write STEM.solved.png for each input into DIR
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    pub(super) out_dir: Option<PathBuf>,
    /// The format for --out-dir, and for outputs whose name gives none [default: png]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Output")]
    pub(super) format: Option<Format>,
    #[command(flatten)]
    style: StyleArgs,
    /// Write a picture of what was read: cells, contrast, walls, fence and endpoints
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(super) explain: Option<PathBuf>,
    /// Write a picture that colours each cell by its distance from the start
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(super) heat_map: Option<PathBuf>,
    /// Write the wall grid, as text or as a one-bit .png, in a form that solve reads back
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(super) save_grid: Option<PathBuf>,

    #[command(flatten)]
    pub(super) maze: MazeArgs,

    #[command(flatten)]
    pub(super) map: MapArgs,
}

impl Args {
    pub(super) fn style(&self) -> Style {
        Style { crop: self.maze.crop, ..self.style.style() }
    }

    /// The outputs that the user named, each of which can hold one maze.
    pub(super) fn named_outputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.output.iter().chain(&self.explain).chain(&self.heat_map).chain(&self.save_grid)
    }

    /// Whether the default picture is written.
    pub(super) fn names_no_result(&self) -> bool {
        !self.json && self.output.is_empty() && self.out_dir.is_none()
    }
}

//! `mazeflood generate`.

use std::path::PathBuf;

use mazeflood::{
    Result, Size,
    generate::{Ends, Layout, Paper, Photo, Recipe},
};

use super::{Status, console::print};

const EXAMPLES: &str = "\
Examples:
  mazeflood generate --photo -o sample.jpg
  mazeflood generate --shape circular --ends openings --seed 7 -o round.png
  mazeflood generate --size 4001 --corridor 1 --ends unmarked --loops 0.01 -o large.png
  mazeflood generate --pencil --paper ruled --perspective 0.6 --shadow 0.4 -o hard.jpg";

/// Write a seeded maze, and say where its start and finish are
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The picture to write; the extension picks the format: png jpg tif bmp gif webp ppm
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture's size in pixels; one number makes a square
    #[arg(long, value_name = "WxH", value_parser = parse_size, default_value = "1200x900")]
    size: Size,
    /// Picks the maze; the same options always give the same one
    #[arg(long, value_name = "N", default_value_t = Recipe::default().seed)]
    seed: u64,
    /// The plan of the walls
    #[arg(long, value_enum, default_value_t)]
    shape: Layout,
    /// The width of a corridor
    #[arg(long, value_name = "PIXELS", default_value_t = Recipe::default().corridor)]
    corridor: u32,
    /// The width of a wall [default: a fifth of the corridor's]
    #[arg(long, value_name = "PIXELS")]
    wall: Option<u32>,
    /// The least paper around the maze; with 0 the outer wall reaches the edge
    #[arg(long, value_name = "PIXELS")]
    margin: Option<u32>,
    /// The share of inner walls to remove, from 0 to 1; each makes a loop
    #[arg(long, value_name = "SHARE", default_value_t = Recipe::default().loops)]
    loops: f64,
    /// The share of the floor that `--shape obstacles` covers
    #[arg(long, value_name = "SHARE", default_value_t = Recipe::default().obstacles)]
    obstacles: f64,
    /// How the picture shows the start and the finish
    #[arg(long, value_enum, default_value_t)]
    ends: Ends,
    /// Wall the start off from the finish
    #[arg(long)]
    no_route: bool,
    /// Print the size and the endpoints as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    photo: Option<PhotoArgs>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Photo look (any of these turns it on)")]
struct PhotoArgs {
    /// Make it look like a photo of a drawing
    #[arg(long)]
    photo: bool,
    /// The radius of the blur, up to 7
    #[arg(long, value_name = "PIXELS", default_value_t = Photo::default().blur)]
    blur: u32,
    /// The most grey levels that noise adds or takes
    #[arg(long, value_name = "LEVELS", default_value_t = Photo::default().noise)]
    noise: u8,
    /// The light lost towards the darkest corner, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = Photo::default().shading)]
    shading: f32,
    /// The light that a hard-edged shadow takes, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = Photo::default().shadow)]
    shadow: f32,
    /// How unsteady the lines are, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = Photo::default().wobble)]
    wobble: f32,
    /// How far the camera tilts and turns, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = Photo::default().perspective)]
    perspective: f32,
    /// Draw in pencil
    #[arg(long)]
    pencil: bool,
    /// What is printed on the paper
    #[arg(long, value_enum, default_value_t)]
    paper: Paper,
}

fn parse_size(text: &str) -> Result<Size, &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |side: &str| side.trim().parse().map_err(|_| "write the size in pixels, such as 1200x900");
    Ok(Size::new(side(width)?, side(height)?))
}

impl Args {
    fn recipe(&self) -> Recipe {
        let photo =
            |&PhotoArgs { photo: _, blur, noise, shading, shadow, wobble, perspective, pencil, paper }| {
                Photo { blur, noise, shading, shadow, wobble, perspective, pencil, paper }
            };
        Recipe {
            size: self.size,
            seed: self.seed,
            layout: self.shape,
            corridor: self.corridor,
            wall: self.wall.unwrap_or((self.corridor / 5).max(if self.shape == Layout::Circular {
                2
            } else {
                1
            })),
            margin: self.margin,
            loops: self.loops,
            obstacles: self.obstacles,
            ends: self.ends,
            solvable: !self.no_route,
            photo: self.photo.as_ref().map(photo),
        }
    }
}

pub(super) fn run(args: Args) -> Result<Status> {
    let maze = args.recipe().build()?;
    maze.save(&args.output)?;
    let (file, size, start, finish) =
        (args.output.to_string_lossy(), maze.size(), maze.start(), maze.finish());
    if args.json {
        let report = serde_json::json!({
            "version": 1, "output": file, "width": size.width, "height": size.height,
            "start": start, "finish": finish, "solvable": !args.no_route,
        });
        print(report)?;
    } else {
        print(format_args!("{file}: {size} pixels, start {start}, finish {finish}"))?;
    }
    Ok(Status::Done)
}

//! The options of `mazeflood solve` for robots' and games' maps.

use std::path::PathBuf;

use mazeflood::{
    Error, Input, Moves, Options, Point, Result, Stops,
    input::{Meaning, World},
};

use crate::cli::options::{MazeArgs, distance, numbers};

type Metres = [f64; 2];

#[derive(clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Maps")]
pub(super) struct MapArgs {
    /// 8 adds diagonals, which cost √2 and need both cells beside them open
    #[arg(long, value_name = "4|8", value_parser = ["4", "8"], default_value = "4", hide_possible_values = true)]
    moves: String,
    /// With --moves 8, a diagonal needs neither cell beside it open
    #[arg(long)]
    cut_corners: bool,
    /// The grid's numbers are costs; 0 or less, infinity and NaN are walls
    #[arg(long)]
    costs: bool,
    /// Pass this point on the way. May be repeated, in order
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    via: Vec<Point>,
    /// With no route, go to the reachable cell nearest the finish
    #[arg(long)]
    nearest: bool,
    /// A ROS map's unknown cells are open
    #[arg(long)]
    allow_unknown: bool,
    /// Answer every query of a Moving AI scenario file, one line each
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["start", "finish", "via", "start_metres", "finish_metres", "via_metres"])]
    #[arg(conflicts_with_all = ["output", "out_dir", "explain", "heat_map", "save_grid"])]
    pub scenarios: Option<PathBuf>,
    /// The start on a ROS map, in metres
    #[arg(long, alias = "start-meters", value_name = "X,Y", conflicts_with = "start")]
    #[arg(value_parser = metres, allow_hyphen_values = true)]
    start_metres: Option<Metres>,
    /// The finish on a ROS map, in metres. May be repeated
    #[arg(long, alias = "finish-meters", value_name = "X,Y", conflicts_with = "finish")]
    #[arg(value_parser = metres, allow_hyphen_values = true)]
    finish_metres: Vec<Metres>,
    /// A via point on a ROS map, in metres. May be repeated
    #[arg(long, alias = "via-meters", value_name = "X,Y", conflicts_with = "via")]
    #[arg(value_parser = metres, allow_hyphen_values = true)]
    via_metres: Vec<Metres>,
    /// The clearance on a ROS map, in metres
    #[arg(long, alias = "clearance-meters", value_name = "M", conflicts_with = "clearance")]
    #[arg(value_parser = distance, allow_negative_numbers = true)]
    clearance_metres: Option<f64>,
}

impl MapArgs {
    pub fn meaning(&self) -> Meaning {
        Meaning { costs: self.costs, allow_unknown: self.allow_unknown }
    }

    /// Refuses what cannot go together. `all` is whether every maze of an input is asked for.
    pub fn check(&self, maze: &MazeArgs, all: bool) -> Result<()> {
        if all && maze.finish.len() + self.finish_metres.len() > 1 {
            return Err(Error::invalid_option(
                "--all takes one finish; for several, solve one maze at a time",
            ));
        }
        self.moves().map(drop)
    }

    fn moves(&self) -> Result<Moves> {
        match (self.moves == "8", self.cut_corners) {
            (false, false) => Ok(Moves::Four),
            (true, false) => Ok(Moves::Eight),
            (true, true) => Ok(Moves::EightCuttingCorners),
            (false, true) => Err(Error::invalid_option("only a diagonal cuts a corner; pass --moves 8 too")),
        }
    }

    /// The options for `input`, with metres turned into its cells.
    pub fn options(&self, maze: &MazeArgs, input: &Input) -> Result<Options> {
        let options = maze.options();
        let clearance =
            self.clearance_metres.map(|metres| world(input).map(|world| metres / world.resolution()));
        Ok(Options {
            start: options.start.or(cells(self.start_metres.as_slice(), input)?.pop()),
            finish: self.stops(maze, input)?.finishes.first().copied(),
            clearance: clearance.unwrap_or(Ok(options.clearance))?,
            moves: self.moves()?,
            nearest: self.nearest,
            ..options
        })
    }

    pub fn stops(&self, maze: &MazeArgs, input: &Input) -> Result<Stops> {
        Ok(Stops {
            via: [&self.via[..], &cells(&self.via_metres, input)?].concat(),
            finishes: [&maze.finish[..], &cells(&self.finish_metres, input)?].concat(),
        })
    }

    /// `error`, with a point that was given in metres named in those.
    pub fn in_given_units(&self, error: Error, input: &Input) -> Error {
        let given = [self.start_metres.as_slice(), &self.finish_metres, &self.via_metres].concat();
        error.with_point_named(|cell| input.world()?.as_given(cell, &given))
    }
}

fn world(input: &Input) -> Result<World> {
    input.world().ok_or_else(|| {
        let advice = "use --start, --finish, --via and --clearance, which count pixels or cells";
        Error::invalid_option(format!("only a ROS map is measured in metres; {advice}"))
    })
}

fn cells(points: &[Metres], input: &Input) -> Result<Vec<Point>> {
    points.iter().map(|&metres| world(input)?.cell_at(metres)).collect()
}

fn metres(text: &str) -> Result<Metres, &'static str> {
    numbers(text, &[',']).ok_or("write X,Y in metres, such as -1.5,2")
}

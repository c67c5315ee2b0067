//! `mazeflood robots`.

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use mazeflood::{
    Algorithm, Backend, Counters, Error, Point, Result,
    output::{check_destination, write_file},
    robots::{Answer, Board, Colour, GoalRobot, Move, Setup},
    strategy::{DEFAULT_STATE_LIMIT, Effort},
};
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    Status,
    console::{print, say},
    progress::Meter,
};

/// Of the JSON.
const VERSION: u32 = 1;

const EXAMPLES: &str = r#"Examples:
  mazeflood robots --random 7 -o board.png
  mazeflood robots table.txt -o table.png
  mazeflood robots table.txt --goal 9,12 --robot green --must-turn
  mazeflood robots table.txt --goal 7,5 --any-robot --place green=9,12

A board as a list. Cells are x,y from 0 at the top left; the board is 16x16 with a blocked centre:
  NW 4,1 9,12 12,6     # cells with walls to the north and west; also NE, SE and SW
  E 4,0 10,15          # cells with a wall to the east; also N, S and W
  red 0,3  blue 2,14  green 11,2  yellow 2,1  silver 13,13
  goal 4,1 blue        # a colour, or any

A board as a drawing. A (red) must stop on the goal *; B to E help; # blocks a cell:
  +---+---+---+---+
  | A       *   B |
  +   +   +   +---+
  |   | #         |
  +---+---+---+---+

The same in JSON. A cell's walls add up north 1, east 2, south 4 and west 8; 15 blocks it:
  {"width": 4, "height": 2, "walls": [0, 0, 0, 4, 2, 15, 0, 0], "robots": [[0, 0], [3, 0]], "goal": [2, 0]}"#;

/// Solve a Ricochet Robots position in the fewest moves
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A board as a list, as a drawing or in JSON; - is standard input
    #[arg(required_unless_present = "random")]
    board: Option<PathBuf>,
    /// Deal a position: on the walls of BOARD if one is given, or else on new ones
    #[arg(long, value_name = "SEED")]
    random: Option<u64>,
    /// How many robots --random deals [default: as many as BOARD has, or 4]
    #[arg(long, value_name = "N", requires = "random", value_parser = clap::value_parser!(u8).range(1..=5))]
    robots: Option<u8>,
    /// The goal, in place of the board's own
    #[arg(long, value_name = "X,Y")]
    goal: Option<Point>,
    /// Whose the goal is: red, blue, green, yellow or silver
    #[arg(long, value_name = "COLOUR")]
    robot: Option<GoalRobot>,
    /// Any robot may reach the goal, as with the multicoloured target
    #[arg(long, conflicts_with = "robot")]
    any_robot: bool,
    /// The printed rule: the robot that reaches the goal turns through a right angle at least once
    #[arg(long)]
    must_turn: bool,
    /// Put a robot on another cell, or add it; repeatable
    #[arg(long, value_name = "COLOUR=X,Y", value_parser = placing)]
    place: Vec<(Colour, Point)>,
    /// Print the answer as one JSON object
    #[arg(long)]
    json: bool,
    /// Write the board with its numbered moves (png, svg), the answer (json) or the drawing (txt); repeatable
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Where the work runs
    #[arg(long, value_enum, default_value_t)]
    backend: Backend,
    /// How the moves are searched for; automaton is for mazes only
    #[arg(long, value_enum, default_value_t)]
    algorithm: Algorithm,
    /// The most states that a textbook search may expand or hold
    #[arg(long, value_name = "N", default_value_t = DEFAULT_STATE_LIMIT)]
    state_limit: u64,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let outcome = solve(&args);
    if let (Err(error), true) = (&outcome, args.json) {
        print(json!({"version": VERSION, "status": "error", "error": super::advice::advised(error)}))?;
    }
    let answer = outcome?;
    if args.json {
        print(report(&answer, args.algorithm))?;
    } else {
        if args.random.is_some() {
            print(answer.board())?;
        }
        print(in_words(&answer))?;
    }
    Ok(if answer.moves.is_some() { Status::Done } else { Status::NoRoute })
}

/// Searches, and writes the output files.
fn solve(args: &Args) -> Result<Answer> {
    let formats = args.output.iter().map(|path| Format::of(path)).collect::<Result<Vec<_>>>()?;
    args.output.iter().try_for_each(|path| check_destination(path, args.board.as_slice()))?;
    let answer = search(&board(args)?, args)?;
    if let Some(fault) = &answer.fallback {
        say(format_args!("the GPU failed ({fault}), so the CPU finished the search"));
    }
    let too_many = answer.moves.as_ref().is_some_and(|moves| moves.len() > Answer::MOVES_DRAWN);
    for (path, format) in args.output.iter().zip(formats) {
        let bytes = match format {
            Format::Png => answer.png()?,
            Format::Svg => answer.svg().into(),
            Format::Json => format!("{}\n", report(&answer, args.algorithm)).into(),
            Format::Drawing => format!("{}\n\n{}\n", answer.board(), in_words(&answer)).into(),
        };
        write_file(path, |file| file.write_all(&bytes))?;
        if too_many && matches!(format, Format::Png | Format::Svg) {
            say(format_args!("{} shows only the first {} moves", path.display(), Answer::MOVES_DRAWN));
        }
    }
    Ok(answer)
}

/// The progress bar goes when this returns.
fn search(board: &Board, args: &Args) -> Result<Answer> {
    let solver = crate::cli::solver(args.backend).watched(Meter::of_stages().watch());
    solver.robots(board, args.algorithm, Some(args.state_limit))
}

fn board(args: &Args) -> Result<Board> {
    let mut setup = setup(args)?;
    args.place.iter().for_each(|&(colour, cell)| setup.place(colour, cell));
    setup.goal = args.goal.or(setup.goal);
    setup.goal_robot = args.any_robot.then_some(GoalRobot::Any).or(args.robot).or(setup.goal_robot);
    setup.must_turn |= args.must_turn;
    let lacks = |what: &str| Err(Error::Malformed(what.to_owned()));
    match setup {
        Setup { goal: None, .. } => lacks("the board has no goal; pass --goal X,Y and --robot COLOUR"),
        Setup { goal_robot: None, robots, .. } if robots.len() > 1 => {
            lacks("the board does not say whose the goal is; pass --robot COLOUR or --any-robot")
        }
        setup => setup.board(),
    }
}

/// What the file or the deal gives.
fn setup(args: &Args) -> Result<Setup> {
    let robots = args.robots.map(usize::from);
    let given = match args.board.as_deref() {
        Some(path) if path == "-" => Setup::from_reader(io::stdin().lock(), "standard input")?,
        Some(path) => Setup::open(path)?,
        None => return Setup::random(args.random.unwrap_or_default(), robots.unwrap_or(Setup::USUAL_ROBOTS)),
    };
    let Some(seed) = args.random else { return Ok(given) };
    let present = Some(given.robots.len()).filter(|&count| count > 0);
    given.dealt(seed, robots.or(present).unwrap_or(Setup::USUAL_ROBOTS))
}

fn placing(text: &str) -> Result<(Colour, Point), Box<dyn std::error::Error + Send + Sync>> {
    let (colour, cell) = text.split_once('=').ok_or("give a colour and a cell, as in green=4,1")?;
    Ok((colour.trim().parse()?, cell.parse()?))
}

#[derive(Clone, Copy)]
enum Format {
    Png,
    Svg,
    Json,
    Drawing,
}

impl Format {
    fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Self::Png),
            Some("svg") => Ok(Self::Svg),
            Some("json") => Ok(Self::Json),
            Some("txt") => Ok(Self::Drawing),
            _ => Err(Error::invalid_option(format!(
                "cannot tell what to write to {}; end its name in .png, .svg, .json or .txt",
                path.display()
            ))),
        }
    }
}

fn in_words(answer: &Answer) -> String {
    let (board, goal) = (answer.board(), answer.board().goal());
    let (robot, standing) = match board.goal_robot() {
        GoalRobot::Only(colour) => (format!("robot {} ({colour})", colour.letter()), None),
        GoalRobot::Any => ("any robot".to_owned(), Some("a robot")),
    };
    let verdict = match answer.moves.as_deref() {
        None => {
            let turn = if board.must_turn() { "turn and " } else { "" };
            format!("No solution: no moves make {robot} {turn}stop on the goal at {goal}.")
        }
        Some([]) => {
            format!("Solved in 0 moves: {} is on the goal at {goal} already.", standing.unwrap_or(&robot))
        }
        Some([_]) => "Solved in 1 move:".to_owned(),
        Some(moves) => format!("Solved in {} moves:", moves.len()),
    };
    let moves = (1..).zip(answer.moves.iter().flatten()).map(|(number, step)| format!("{number:3}. {step}"));
    let effort = answer.effort.map(|effort| effort.to_string());
    std::iter::once(verdict).chain(moves).chain(effort).collect::<Vec<_>>().join("\n")
}

/// It holds the board's own fields too, so it can be read back as a board.
#[derive(Serialize)]
struct Report<'a> {
    version: u32,
    status: &'a str,
    moves: &'a [Move],
    algorithm: &'a str,
    backend: Backend,
    adapter: Option<&'a str>,
    counters: Counters,
    #[serde(skip_serializing_if = "Option::is_none")]
    effort: Option<Effort>,
    timings_ms: Value,
    #[serde(flatten)]
    board: &'a Board,
}

fn report(answer: &Answer, algorithm: Algorithm) -> String {
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1e3;
    let report = Report {
        version: VERSION,
        status: if answer.moves.is_some() { "solved" } else { "unsolvable" },
        moves: answer.moves.as_deref().unwrap_or_default(),
        algorithm: algorithm.name(),
        backend: answer.backend,
        adapter: answer.adapter.as_deref(),
        counters: answer.counters,
        effort: answer.effort,
        timings_ms: json!({"startup": milliseconds(answer.startup), "search": milliseconds(answer.search)}),
        board: answer.board(),
    };
    serde_json::to_string(&report).expect("every key is text")
}

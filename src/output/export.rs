//! One solution on its way to any number of outputs.

use std::{borrow::Cow, io, path::Path, sync::OnceLock, time::Duration};

use web_time::Instant;

use super::{Format, Line, Sink, Style, csv, directions, framing::Framing, gcode, gif, json, picture, svg};
use crate::{
    Point, Result, Watch,
    file::{refuse_inputs, write_file},
    route::{self, Floods, Place},
    solver::{Solution, Stats},
};

/// Writes a solution. What several outputs share, such as the centred line, is worked out once.
pub struct Export {
    pub(super) solution: Solution,
    pub(super) style: Style,
    pub(super) watch: Watch,
    pub(super) name: Option<String>,
    began: Instant,
    vector: OnceLock<Option<Vec<Place>>>,
    floods: OnceLock<Option<Floods>>,
    framing: OnceLock<Framing>,
    stats: OnceLock<Stats>,
}

impl Export {
    /// Prepares to write `solution` in `style`.
    pub fn new(solution: Solution, style: Style) -> Self {
        let name = solution.maze.input.files().first().map(|path| path.to_string_lossy().into_owned());
        let (vector, floods, framing, stats) = Default::default();
        Self {
            solution,
            style,
            watch: Watch::default(),
            name,
            began: Instant::now(),
            vector,
            floods,
            framing,
            stats,
        }
    }

    /// Calls the input `name` in JSON and SVG, in place of its path.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Reports to `watch`, and stops when that is cancelled.
    pub fn watched(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// The solution that is written.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// Writes `path` whole or not at all, in the format that its extension names. It never replaces the input.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let (path, input) = (path.as_ref(), &self.solution.maze.input);
        let format = Format::of(path)?;
        refuse_inputs(path, input.files())?;
        write_file(path, |out| self.write(format, out))
    }

    /// Writes `format` to `out`. An [`Error`](crate::Error) of this crate comes wrapped in the I/O error.
    pub fn write(&self, format: Format, out: &mut Sink) -> io::Result<()> {
        self.style.check(format, &self.solution.maze.input).map_err(io::Error::other)?;
        match format {
            Format::Png | Format::Jpg => picture::write_solved(self, format, out),
            Format::Svg => svg::write(self, out),
            Format::Gif => gif::write(self, out),
            Format::Json => json::write(self, out),
            Format::Csv => csv::write(self, out),
            Format::Txt => directions::write(self, out),
            Format::Gcode => gcode::write(self, out),
            #[cfg(feature = "pdf")]
            Format::Pdf => {
                let mut key = super::Key::new(self.style);
                key.add(&self.solution.maze.input, &[self], &[]).map_err(io::Error::other)?;
                key.write(out)
            }
            #[cfg(not(feature = "pdf"))]
            Format::Pdf => unreachable!("the check refuses it"),
        }
    }

    /// One sentence that says what was found.
    pub fn summary(&self) -> String {
        let (solution, frame) = (&self.solution, self.solution.maze.frame());
        let way = solution.route().map(|route| {
            let steps =
                if route.steps() == 1 { "1 step".to_owned() } else { format!("{} steps", route.steps()) };
            let cost = solution.cost().filter(|_| solution.is_priced());
            (
                steps + &cost.map(|cost| format!(" at a cost of {}", cost as f32)).unwrap_or_default(),
                route.end(),
            )
        });
        let (start, goal) =
            (solution.start(), solution.missed().map_or(solution.finish(), |cell| frame.centre(cell)));
        let found = match (way, self.closest()) {
            (Some((way, _)), _) if solution.is_solved() => format!("solved in {way} from {start} to {goal}"),
            (Some((way, end)), _) => {
                format!(
                    "no route from {start} to {goal}; the nearest way ends at {} after {way}",
                    frame.centre(end)
                )
            }
            (None, Some([near, far])) => {
                format!("no route from {start} to {goal}; the barrier is weakest between {near} and {far}")
            }
            (None, None) => format!("no route from {start} to {goal}"),
        };
        let effort = self.solution.effort.map(|effort| format!("; {effort}"));
        let stats = self.stats().ok().flatten().map(|stats| format!("; {stats}"));
        found + &effort.unwrap_or_default() + &stats.unwrap_or_default()
    }

    /// The statistics, if the style asks for them.
    pub fn stats(&self) -> Result<Option<&Stats>> {
        self.style.stats.then(|| made_once(&self.stats, || self.solution.stats())).transpose()
    }

    pub(super) fn framing(&self) -> Result<&Framing> {
        made_once(&self.framing, || Framing::of(&self.solution.maze, &self.style))
    }

    /// The straight line if the style asks for that, and otherwise the centred one, unless it is the route itself.
    pub(super) fn vector(&self) -> Option<&[Place]> {
        let line = || match self.style.line {
            Line::Straight => Some(self.solution.straight_line()),
            _ => self.solution.centred(),
        };
        self.vector.get_or_init(line).as_deref()
    }

    /// The line that the style asks for, in pixels.
    pub(super) fn line(&self) -> Cow<'_, [Place]> {
        let vector = if self.style.line == Line::Shortest { None } else { self.vector() };
        let frame = self.solution.maze.frame();
        let corners = self.solution.route().map_or(&[][..], |route| route.corners());
        vector
            .map_or_else(|| corners.iter().map(|&cell| route::place(frame.centre(cell))).collect(), Cow::from)
    }

    pub(super) fn floods(&self) -> Option<&Floods> {
        self.floods.get_or_init(|| self.solution.floods()).as_ref()
    }

    /// The weakest point between the two floods, in pixels.
    pub(super) fn closest(&self) -> Option<[Point; 2]> {
        Some(self.floods()?.closest.map(|cell| self.solution.maze.frame().centre(cell)))
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}

fn made_once<T>(kept: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    kept.get().map_or_else(|| make().map(|made| kept.get_or_init(|| made)), Ok)
}

impl Solution {
    /// Writes the solution to `path`, whole or not at all, in the [`Format`] that its extension names.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_with(path, &Style::default())
    }

    /// [`save`](Self::save), with a choice of line, size and scale. [`Export`] does more.
    pub fn save_with(&self, path: impl AsRef<Path>, style: &Style) -> Result<()> {
        Export::new(self.clone(), *style).save(path)
    }
}

//! Which tables there are, and what they share.

mod gpu_check;
mod process;
mod robots;
mod search;

use std::path::{Path, PathBuf};

use super::{Cell, Lab, Miss, Report, Row, Table, searcher::Searcher};
use crate::{Error, Result, gpu::Adapter, output::printable, solver::Options};

/// A group of measurements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Suite {
    /// From the wall grid to the route
    Search,
    /// The whole process, from the file to JSON or a picture
    Files,
    /// The same on pictures of a gigapixel; needs 3 GB of memory
    Gigapixel,
    /// Ricochet Robots positions
    Robots,
    /// The textbook searches, on small mazes and easy positions
    Strategies,
    /// The GPU's answers against the CPU's on many seeded mazes, several times over
    Agreement,
    /// The dispatches and readbacks of the GPU's search
    Counters,
    /// Each kernel's time on the device
    Kernels,
}

/// What to measure.
pub struct Plan<'a> {
    /// The groups, in order.
    pub suites: Vec<Suite>,
    /// The user's files. With none, the built-in workloads run.
    pub inputs: Vec<PathBuf>,
    /// The endpoints and the preset for `inputs`.
    pub options: Options,
    /// Runs only the workloads whose name holds this.
    pub only: String,
    /// Picks the built-in mazes.
    pub seed: u64,
    /// Runs of each contestant.
    pub runs: u32,
    /// The adapter for the GPU columns, if they are wanted.
    pub adapter: Option<Adapter>,
    /// Runs even what takes minutes.
    pub no_skip: bool,
    /// Hears the name of each workload as it begins.
    pub announce: &'a dyn Fn(&str),
}

impl Plan<'_> {
    /// Measures with `program`, which is `mazeflood` itself.
    pub fn run(&self, program: PathBuf) -> Result<Report> {
        let lab = Lab::new(program, self.runs)?;
        let table = |suite: &Suite| match suite {
            Suite::Search => search::table(self, &lab),
            Suite::Files => process::files(self, &lab),
            Suite::Gigapixel => process::gigapixel(self, &lab),
            Suite::Robots => Ok(robots::positions(self, &lab)),
            Suite::Strategies => robots::strategies(self, &lab),
            Suite::Agreement => gpu_check::agreement(self),
            Suite::Counters => gpu_check::counters(self),
            Suite::Kernels => gpu_check::kernels(self),
        };
        let tables: Vec<Table> = self.suites.iter().map(table).collect::<Result<_>>()?;
        let report = Report::new(self.adapter.clone(), tables);
        if report.tables.is_empty() {
            return Err(Error::invalid_option("nothing is left to measure; widen --only or --suite"));
        }
        Ok(report)
    }

    /// Whether the built-in workload `name` is to run. Announces it if so.
    fn begins(&self, name: &str) -> bool {
        let wanted = self.inputs.is_empty() && name.to_lowercase().contains(&self.only.to_lowercase());
        if wanted {
            (self.announce)(name);
        }
        wanted
    }

    /// Adds a row for each of the user's files that is not a Ricochet Robots board.
    fn each_maze(&self, table: &mut Table, row: impl Fn(&Path) -> Result<Row>) {
        self.each_input(false, table, row);
    }

    /// A file that cannot be measured gets a failed row, and the rest go on.
    fn each_input(&self, boards: bool, table: &mut Table, row: impl Fn(&Path) -> Result<Row>) {
        for input in self.inputs.iter().filter(|input| robots::is_board(input) == boards) {
            let name = printable(input.display());
            (self.announce)(&name);
            let failed = |error: Error| {
                let cells = table.columns.iter().map(|_| Cell::Missing(Miss::Failed(error.to_string())));
                Row::new(name, cells.collect())
            };
            table.rows.push(row(input).unwrap_or_else(failed));
        }
    }

    fn has_hardware(&self) -> bool {
        self.adapter.as_ref().is_some_and(|adapter| !adapter.software)
    }

    /// What the columns call the adapter.
    fn gpu_name(&self) -> &'static str {
        if self.adapter.as_ref().is_some_and(|adapter| adapter.software) {
            "software adapter"
        } else {
            "hardware GPU"
        }
    }

    /// The GPU's two columns.
    fn gpu_columns(&self) -> [(String, Searcher); 2] {
        [("warm", Searcher::WarmGpu), ("cold", Searcher::ColdGpu)]
            .map(|(state, searcher)| (format!("{}, {state}", self.gpu_name()), searcher))
    }

    /// Refuses a search that cannot run here, or that would take minutes on a `large` workload.
    fn admit(&self, searcher: Searcher, large: bool) -> Result<(), Miss> {
        let slow = large && !self.no_skip;
        let reason = match searcher {
            _ if searcher.uses_gpu() && self.adapter.is_none() => "no GPU was used",
            _ if searcher.uses_gpu() && slow && !self.has_hardware() => {
                "a software adapter is slow at this size; --no-skip runs it"
            }
            Searcher::CpuAutomaton | Searcher::GpuAutomaton if slow => {
                "the automaton is slow at this size; --no-skip runs it"
            }
            _ => return Ok(()),
        };
        Err(Miss::Skipped(reason.to_owned()))
    }
}

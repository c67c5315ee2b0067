//! The fast search on the GPU: which kernels run, in what order.

use super::{Found, corridors::gpu::Graph, flood::gpu::Flood, junctions, moves::DeviceMaze, walk};
use crate::{
    Error, Point, Result, Route, Size, Stage, Watch, automaton::MachineState, gpu::Gpu, grid::Puzzle,
};

/// Generations spent around near endpoints before the whole grid is touched.
const NEARBY: u32 = 256;
/// With more junctions than one in this many cells, the graph costs the host more than the flood would cost the device.
const CELLS_A_JUNCTION: u64 = 100;
/// The host searches about so many junctions in the time of one generation of the flood.
const JUNCTIONS_A_GENERATION: u64 = 16;

pub(crate) fn on_gpu(gpu: &Gpu, puzzle: &Puzzle, watch: &Watch) -> Result<Found> {
    let mut generations = 0;
    if puzzle.start.manhattan(puzzle.finish) < NEARBY {
        let (corner, surroundings) = surroundings(puzzle);
        let maze = DeviceMaze::upload(gpu, &surroundings)?;
        let flood = Flood::run(&maze, NEARBY.into(), watch)?;
        generations = flood.generations;
        if flood.state != MachineState::Seek {
            return Ok(Found {
                route: retrace(&flood, &surroundings)?.map(|route| route.shifted(corner)),
                generations,
            });
        }
    }
    let found = cut_first(gpu, puzzle, puzzle.open.size().area() / CELLS_A_JUNCTION, watch)?;
    Ok(Found { generations: generations + found.generations, ..found })
}

/// Cuts close the dead ends. If thin corridors are left, contraction settles them, loops or not. Wide
/// ones without loops are settled by the runs that must be crossed. Either way the dispatches are few
/// and fixed. Any other maze is open or full of loops, so its flood is as a rule shallow.
pub(super) fn cut_first(gpu: &Gpu, puzzle: &Puzzle, most_junctions: u64, watch: &Watch) -> Result<Found> {
    let maze = DeviceMaze::upload(gpu, puzzle)?;
    watch.report(Stage::Search, 0, None)?;
    let Some(cuts) = maze.cut()? else { return flood(&maze, puzzle, watch) };
    let graph = maze.contract(most_junctions)?;
    watch.report(Stage::Search, 0, None)?;
    let Some(forced) = cuts.forced()? else { return Ok(Found { route: None, generations: 0 }) };
    let junctions = match graph {
        Ok(graph) => return Ok(Found { route: along(&graph, &maze)?, generations: 0 }),
        Err(junctions) => u64::from(junctions),
    };
    if let Some(route) = walk::across_forced_runs(puzzle.start, puzzle.finish, maze.read(&forced)?.reader()) {
        return Ok(Found { route: Some(route), generations: 0 });
    }
    // A flood that proves deep after all gives up once it has cost as much as the graph would have.
    let limit =
        if junctions <= maze.most_junctions() { junctions / JUNCTIONS_A_GENERATION } else { u64::MAX };
    let flood = Flood::run(&maze, limit.max(2 * u64::from(maze.size.width + maze.size.height)), watch)?;
    let route = match flood.state {
        MachineState::Seek => {
            let graph =
                maze.contract(junctions)?.map_err(|_| Error::Internal("the junctions changed".to_owned()))?;
            along(&graph, &maze)?
        }
        _ => retrace(&flood, puzzle)?,
    };
    Ok(Found { route, generations: flood.generations })
}

fn along(graph: &Graph, maze: &DeviceMaze) -> Result<Option<Route>> {
    let moves = maze.read(&maze.moves)?;
    let trace = |junction: u32, direction, steps, corners: &mut _| {
        walk::along_corridor(
            graph.cells[junction as usize].into(),
            direction,
            steps,
            moves.reader(),
            corners,
        );
    };
    junctions::route(graph.junctions(), graph.ends(), maze.finish, trace)
}

pub(super) fn flood(maze: &DeviceMaze, puzzle: &Puzzle, watch: &Watch) -> Result<Found> {
    let flood = Flood::run(maze, u64::MAX, watch)?;
    Ok(Found { route: retrace(&flood, puzzle)?, generations: flood.generations })
}

fn retrace(flood: &Flood, puzzle: &Puzzle) -> Result<Option<Route>> {
    if flood.state == MachineState::Failed {
        return Ok(None);
    }
    let field = flood.read()?;
    let field = field.reader();
    let phase = |cell| {
        let [reached, phase] = field(cell);
        reached.then_some(phase)
    };
    walk::downhill(puzzle.start, puzzle.finish, phase).map(Some)
}

/// The part of the puzzle that [`NEARBY`] generations from the finish can reach, and its top left corner.
fn surroundings(puzzle: &Puzzle) -> (Point, Puzzle) {
    let (finish, size) = (puzzle.finish, puzzle.open.size());
    let corner = Point::new(finish.x.saturating_sub(NEARBY) / 64 * 64, finish.y.saturating_sub(NEARBY));
    let extent = |finish: u32, corner: u32, end: u32| (finish + NEARBY + 1).min(end) - corner;
    let part = Size::new(extent(finish.x, corner.x, size.width), extent(finish.y, corner.y, size.height));
    let within = |cell: Point| Point::new(cell.x - corner.x, cell.y - corner.y);
    (corner, Puzzle::new(puzzle.open.part(corner, part), within(puzzle.start), within(finish)))
}

//! Reads a maze once, then asks it for several routes and a distance field.

use mazeflood::{Options, Point, Settings, Size, Solver, generate::Recipe};

fn main() -> mazeflood::Result<()> {
    let made = Recipe::pixels(Size::new(501, 501), 1).build()?;
    let solver = Solver::default();
    let maze = solver.read(made.grid(), &Settings::default())?;

    let pairs: Vec<(Point, Point)> =
        (1..5).map(|row| (made.start(), Point::new(499, row * 100 + 1))).collect();
    for solution in solver.routes(&maze, &pairs, &Options::default()) {
        let solution = solution?;
        println!("to {}: {:?} steps", solution.finish(), solution.steps());
    }
    println!("the farthest cell is {} steps away", solver.distances(&maze, made.start())?.farthest());
    Ok(())
}

//! Solves the picture named on the command line, and prints the route's corners.
//!
//! `cargo run --release --example solve -- maze.jpg`

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a picture of a maze")?;
    let solution = mazeflood::solve(std::path::PathBuf::from(path))?;
    match solution.steps() {
        Some(steps) => println!("{steps} steps from {} to {}", solution.start(), solution.finish()),
        None => println!("no route"),
    }
    solution.path().iter().for_each(|corner| println!("{corner}"));
    Ok(())
}

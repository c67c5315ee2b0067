//! Steps Parr's automaton, and prints its cells whenever the machine changes state.

use mazeflood::{Options, Settings, Size, Solver, automaton::CellState, generate::Recipe};

fn main() -> mazeflood::Result<()> {
    let made = Recipe { corridor: 2, loops: 0.1, ..Recipe::pixels(Size::new(61, 16), 3) }.build()?;
    let solver = Solver::default();
    let maze = solver.read(made.grid(), &Settings::default())?;
    let ends = Options { start: Some(made.start()), finish: Some(made.finish()), ..Options::default() };
    let mut automaton = solver.automaton(&maze, &ends)?;

    while !automaton.state().is_final() {
        let state = automaton.state();
        while automaton.state() == state {
            automaton.advance(1)?;
        }
        println!("after state {}, at generation {}", state.number(), automaton.generation());
        for row in automaton.cells()?.chunks(automaton.size().width as usize) {
            println!("{}", row.iter().map(|cell| letter(cell.state())).collect::<String>());
        }
    }
    Ok(())
}

fn letter(state: CellState) -> char {
    match state {
        CellState::Empty => ' ',
        CellState::Wall => '#',
        CellState::Start => 's',
        CellState::Finish => 'f',
        CellState::Flux => '+',
        CellState::Dead => '.',
        CellState::Path => '*',
    }
}

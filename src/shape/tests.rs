use super::*;
use crate::{Direction, Grid, Point, Size};

/// Ragged sizes and every density.
fn samples() -> impl Iterator<Item = Grid> {
    (0..40).map(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let width = [1, 63, 64, 65, 128, 150][seed as usize % 6];
        let (size, density) = (Size::new(width, random.u32(1..30)), random.f32());
        Grid::from_fn(size, |_| random.f32() < density)
    })
}

fn flood(grid: &Grid, from: Point, touch: Touch) -> Grid {
    let (mut reached, mut todo) = (Grid::new(grid.size()), vec![from]);
    while let Some(cell) = todo.pop() {
        if grid.get(cell) && !reached.get(cell) {
            reached.set(cell, true);
            todo.extend(
                grid.around(cell, 1).filter(|next| touch == Touch::Corners || next.manhattan(cell) == 1),
            );
        }
    }
    reached
}

#[test]
fn components_match_a_flood_fill() {
    for grid in samples() {
        for touch in [Touch::Sides, Touch::Corners] {
            let found = Components::of(&grid, touch);
            assert_eq!(found.select(|_, _| true), grid);
            for (label, part) in found.parts.iter().enumerate() {
                let cells = flood(&grid, found.cells_of(label).next().unwrap(), touch);
                let sides = cells.ones().flat_map(|cell| Direction::ALL.map(|way| cell.step(way)));
                assert_eq!(part.perimeter, sides.filter(|&next| !grid.get(next)).count() as u64);
                assert_eq!((part.area, Some(part.bounds)), (cells.count(), cells.bounds()));
                assert!(cells.ones().all(|cell| found.label_at(cell) == Some(label)));
            }
        }
    }
}

#[test]
fn growth_is_nearly_round_and_closing_undoes_it() {
    let centre = Point::new(100, 90);
    let dot = Grid::from_fn(Size::new(200, 180), |cell| cell == centre);
    for radius in [0, 1, 2, 3, 7, 20, 70] {
        let grown = grow(&dot, radius);
        for cell in dot.around(centre, 100) {
            let distance = f64::from(cell.x.abs_diff(centre.x)).hypot(f64::from(cell.y.abs_diff(centre.y)));
            assert!(distance > f64::from(radius) * 0.94 || grown.get(cell), "{radius} {cell}");
            assert!(distance < f64::from(radius) * 1.09 + 1.0 || !grown.get(cell), "{radius} {cell}");
        }
        assert_eq!(close(&dot, radius), dot);
    }
}

#[test]
fn only_what_is_narrow_enough_fits() {
    for gap in 1..12 {
        let corridor = Grid::from_fn(Size::new(90, 40), |cell| (58..58 + gap).contains(&cell.x));
        assert!(fits(&corridor, gap).count() > 0);
        assert_eq!(fits(&corridor, gap + 1).count(), 0);
    }
}

#[test]
fn regrowth_keeps_the_pieces_apart() {
    for room in samples() {
        let core = fits(&room, 2);
        let grown = regrow(core.clone(), &room, 100);
        assert_eq!(grown.clone() & &room | &core, grown);
        assert!(grown.count() > core.count() || core == room || core.count() == 0);
        let pieces = |grid| Components::of(grid, Touch::Sides).parts.len();
        assert_eq!(pieces(&grown), pieces(&core));
    }
}

#[test]
fn blocks_are_set_only_where_every_cell_is() {
    for grid in samples() {
        let grid = grow(&grid, 1);
        for side in [1, 2, 3, 8] {
            let mut expected = !Grid::new(grid.size().in_blocks(side));
            (!grid.clone())
                .ones()
                .for_each(|cell| expected.set(Point::new(cell.x / side, cell.y / side), false));
            assert_eq!(whole_blocks(&grid, side), expected);
        }
    }
}

#[test]
fn a_hull_fills_a_triangle() {
    let hull = Hull::of([(9, 1..2), (1, 1..2), (1, 9..10), (3, 3..4)]);
    let size = Size::new(12, 12);
    let triangle = Grid::from_fn(size, |cell| cell.x > 0 && cell.y > 0 && cell.x + cell.y <= 10);
    assert_eq!(hull.to_grid(size), triangle);
    assert_eq!((hull.area(), hull.overlap(&Hull::of([(1, 0..4)]))), (45, 3));
    assert_eq!(hull.outline().count(), 24);
}

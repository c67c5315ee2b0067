use super::*;
use crate::{Grid, Point, Size};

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
fn the_euler_number_counts_pieces_less_holes() {
    for grid in samples() {
        let holes = Components::of(&!grid.clone(), Touch::Corners);
        let holes = holes.parts.iter().filter(|part| !part.bounds.reaches_edge(grid.size())).count();
        assert_eq!(
            euler_number(&grid),
            Components::of(&grid, Touch::Sides).parts.len() as i64 - holes as i64
        );
    }
}

#[test]
fn the_cheapest_way_goes_round_what_is_dear_and_stops_at_what_is_forbidden() {
    let (size, goal) = (Size::new(9, 5), |cell| cell == Point::new(8, 0));
    let price = |dear: Option<u32>| move |_, to: Point| if to.x == 4 && to.y < 4 { dear } else { Some(1) };
    let steps = |dear| cheapest(size, Point::new(0, 0), goal, price(dear)).map(|way| way.len() - 1);
    assert_eq!([steps(Some(8)), steps(Some(10)), steps(None)], [Some(8), Some(16), Some(16)]);
    assert_eq!(cheapest(size, Point::new(0, 0), goal, |_, to| (to.x != 4).then_some(0)), None);
}

#[test]
fn neighbouring_sampled_cells_are_joined_by_set_pixels() {
    let mut random = fastrand::Rng::with_seed(9);
    for side in [1, 2, 3, 4, 7, 70] {
        // Wide enough for several bands.
        let [width, height] = [9000..9100, 200..300].map(|sides| random.u32(sides).next_multiple_of(side));
        let size = Size::new(width, height);
        let pixels = Grid::from_fn(size, |_| random.u32(..4 * side) > 0);
        let [Some(cells)] = Planes::Host(vec![pixels.clone()]).sampled(side, &Unchanged).unwrap() else {
            panic!()
        };
        let middle = |cell: Point| Point::new(cell.x * side + side / 2, cell.y * side + side / 2);
        let expected = Grid::from_fn(size.in_blocks(side), |cell| {
            let along =
                |(dx, dy), by| pixels.get(Point::new(middle(cell).x + dx * by, middle(cell).y + dy * by));
            let is_sound = |way| !along(way, side) || (1..side).all(|by| along(way, by));
            pixels.get(middle(cell)) && is_sound((1, 0)) && is_sound((0, 1))
        });
        assert!(cells == expected, "side {side}");
    }
}

#[test]
fn a_speck_goes_and_whatever_reaches_further_stays() {
    let size = Size::new(130, 40);
    let block = |x, y, width, height| Grid::rectangle(size, crate::Rect { x, y, width, height });
    let walls = block(0, 10, 130, 1) | &block(60, 10, 2, 3) | &block(20, 20, 6, 1) | &block(100, 20, 1, 6);
    let specks = block(62, 30, 5, 5) | &block(5, 12, 1, 1) | &block(128, 25, 2, 2);
    assert_eq!(padded::Padded::of(&(walls.clone() | &specks), 0).without_specks(3).to_grid(0), walls);
}

struct Unchanged;

impl Filter<1> for Unchanged {
    fn reach(&self) -> u32 {
        0
    }

    fn apply<B: Bits>(&self, plane: &dyn Fn(usize) -> B) -> [Option<B>; 1] {
        [Some(plane(0))]
    }
}

/// Every kind of pass, at this radius.
struct Assorted(u32);

impl Filter<2> for Assorted {
    fn reach(&self) -> u32 {
        2 * self.0 + 2
    }

    fn apply<B: Bits>(&self, plane: &dyn Fn(usize) -> B) -> [Option<B>; 2] {
        let mut thinned = plane(0).without_specks(self.0).flipped();
        thinned.add_layer(&plane(1).flipped());
        [thinned, plane(1).grown(self.0).without(&plane(0)).with(&plane(1))].map(Some)
    }
}

#[test]
fn planes_give_the_same_cells_and_patches_on_both_backends() {
    let (mut random, gpu) = (fastrand::Rng::with_seed(12), crate::gpu::Gpu::for_tests());
    for round in 0..24 {
        let size = Size::new([64, 128, random.u32(66..300)][round % 3], random.u32(9..200));
        let grids = Vec::from_iter([8, 300].map(|rarity| Grid::from_fn(size, |_| random.u32(..rarity) == 0)));
        let device = grids.iter().map(|grid| DeviceBits::upload(&gpu, grid, size.height).unwrap()).collect();
        let (side, filter) = (random.u32(1..8), Assorted([1, 2, 3, 9, 40][round % 5]));
        let corners = [Point::new(0, 1), Point::new(size.width / 128 * 64, 4)];
        let [host, device] = [Planes::Host(grids), Planes::Device(device)].map(|planes| {
            (
                planes.sampled(side, &filter).unwrap(),
                planes.patches(0, &corners, Size::new(50, 5)).unwrap().into_owned(),
            )
        });
        assert_eq!(host, device, "round {round}");
    }
}

#[test]
fn a_blank_page_has_no_wall_along_its_edges_at_any_cell_size() {
    for (side, extra) in [(2, 1), (3, 1), (7, 3), (7, 4)] {
        let page = !Grid::new(Size::new(9 * side + extra, 5 * side + extra));
        let [cells] = Planes::Host(vec![page]).sampled(side, &Unchanged).unwrap();
        assert_eq!(cells, Some(!Grid::new(Size::new(10, 6))));
    }
}

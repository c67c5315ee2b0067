//! Finds the mazes among everything else that is drawn, and puts a fence round each.

use std::cmp::Reverse;

use crate::{
    Grid, Point, Rect,
    shape::{self, Components, Hull, Touch},
    vision::{plain, scale::Scale},
};

/// How many of the longest strokes are considered, and how many of them may start a maze.
const MOST_STROKES: usize = 400;
const MOST_SEEDS: usize = 8;

/// How many neighbours are tried as the missing part of an outer wall.
const MOST_TRIALS: usize = 16;

/// Ink, sorted into mazes.
#[derive(Clone)]
pub(in crate::vision) struct Outlined {
    pub ink: Grid,
    /// The part of the ink that is letters, rings and arrows, which narrow no corridor.
    pub glyphs: Grid,
    pub scale: Scale,
    /// The likeliest maze first.
    pub fences: Vec<Fence>,
}

/// Where one maze lies.
#[derive(Clone)]
pub(in crate::vision) struct Fence {
    pub inside: Grid,
    /// Whether a wall runs along nearly all of it.
    pub walled: bool,
    /// The length of the walls along its two largest corridor systems.
    frontage: u64,
}

impl Outlined {
    pub fn find(ink: Grid, scale: Scale) -> Self {
        let found = Components::of(&ink, Touch::Corners);
        let mut strokes = Strokes::new(&found, scale);
        let mut fences: Vec<Fence> = Vec::new();
        for _ in 0..MOST_SEEDS {
            let Some(cluster) = strokes.next_cluster() else { break };
            let length: u64 = cluster.members.iter().map(|&index| strokes.part(index).perimeter).sum();
            if fences.iter().all(|fence| 4 * length > fence.frontage) {
                let labels: Vec<usize> = cluster.members.iter().map(|&index| strokes.labels[index]).collect();
                let walls = found.select(|label, _| labels.contains(&label));
                fences.extend(Fence::around(&walls, &cluster, &ink, scale));
                debug!(
                    "cluster {:?} n {} gaps {}/{} len {length} front {:?}",
                    cluster.hull.bounds(),
                    labels.len(),
                    cluster.gaps,
                    cluster.posts,
                    fences.last().map(|f| f.frontage)
                );
            }
        }
        fences.sort_by_key(|fence| Reverse(fence.frontage * if fence.walled { 3 } else { 1 }));
        let best = fences.first().map_or(0, |fence| fence.frontage);
        fences.retain(|fence| 4 * fence.frontage >= best);
        let glyphs = glyphs(&found, fences.first(), scale);
        Self { ink, glyphs, scale, fences }
    }

    pub fn is_walled_in(&self) -> bool {
        self.fences.first().is_some_and(|fence| fence.walled)
    }
}

/// Free-standing shapes that are round like a letter, or that stick out of the fence like an arrow.
fn glyphs(found: &Components, fence: Option<&Fence>, scale: Scale) -> Grid {
    let smallest = scale.corridors(0.35).max(scale.strokes(2.0));
    found.select(|label, part| {
        let (extent, Rect { width, height, .. }) = (part.extent(), part.bounds);
        if !(smallest..=scale.corridors(4.0)).contains(&extent) {
            return false;
        }
        let round = || 10 * Hull::of(found.spans_of(label)).area() >= 4 * u64::from(extent).pow(2);
        let straddles = |fence: &Fence| {
            let inside = found.cells_of(label).filter(|&cell| fence.inside.get(cell)).count() as u64;
            inside > 0 && 5 * inside < 4 * part.area
        };
        (extent <= scale.corridors(1.1) && 2 * width.min(height) >= extent && round())
            || fence.is_some_and(straddles)
    })
}

/// The long connected strokes that no maze has claimed yet.
struct Strokes<'a> {
    found: &'a Components,
    scale: Scale,
    labels: Vec<usize>,
    hulls: Vec<Hull>,
    free: Vec<usize>,
}

/// Strokes that may be one maze.
#[derive(Clone)]
struct Cluster {
    members: Vec<usize>,
    hull: Hull,
    /// Posts stand half a corridor apart along the hull. Gaps are those with no member beside them.
    posts: usize,
    gaps: usize,
}

impl Cluster {
    fn is_walled(&self) -> bool {
        6 * self.gaps <= self.posts
    }
}

impl<'a> Strokes<'a> {
    fn new(found: &'a Components, scale: Scale) -> Self {
        let longest = found.parts.iter().map(|part| part.extent()).max().unwrap_or(0);
        let shortest = scale.corridors(2.0).min(longest / 4);
        let mut labels: Vec<usize> =
            (0..found.parts.len()).filter(|&label| found.parts[label].extent() >= shortest).collect();
        // A bare frame comes after whatever has inner walls, however long it is.
        labels.sort_by_key(|&label| {
            Reverse(found.parts[label].perimeter / if is_bare(&found.parts[label]) { 4 } else { 1 })
        });
        labels.truncate(MOST_STROKES);
        Self { found, scale, hulls: found.hulls(&labels), free: (0..labels.len()).collect(), labels }
    }

    fn part(&self, index: usize) -> &shape::Part {
        &self.found.parts[self.labels[index]]
    }

    /// Starts from the longest stroke, and takes in those that lie among its own or complete its outer wall.
    fn next_cluster(&mut self) -> Option<Cluster> {
        let seed = *self.free.first()?;
        let mut cluster =
            self.joined(&Cluster { members: Vec::new(), hull: Hull::default(), posts: 0, gaps: 0 }, &[seed]);
        loop {
            let neighbours = self.neighbours(&cluster);
            let trials =
                neighbours.iter().take(MOST_TRIALS).map(|&index| (index, self.joined(&cluster, &[index])));
            let better =
                trials.filter(|(index, trial)| self.improves(&cluster, *index, trial)).map(|trial| trial.1);
            match better.min_by_key(|trial| trial.gaps) {
                Some(better) => cluster = better,
                None => break,
            }
        }
        if !cluster.is_walled() {
            // An outer wall in many pieces is only complete with all of them, and some mazes have none.
            let mut all = cluster.clone();
            while let neighbours = self.neighbours(&all)
                && !neighbours.is_empty()
            {
                all = self.joined(&all, &neighbours);
            }
            if all.gaps * cluster.posts <= cluster.gaps * all.posts
                || all.hull.area() < 3 * cluster.hull.area() / 2
            {
                cluster = all;
            }
        }
        self.free.retain(|index| !cluster.members.contains(index));
        Some(cluster)
    }

    fn neighbours(&self, cluster: &Cluster) -> Vec<usize> {
        let near = |index: &usize| self.hulls[*index].is_near(&cluster.hull, self.scale.corridors(2.0));
        self.free.iter().copied().filter(|index| !cluster.members.contains(index)).filter(near).collect()
    }

    /// Whether `trial`, which adds the stroke `index`, is more like a whole maze than `cluster`.
    fn improves(&self, cluster: &Cluster, index: usize, trial: &Cluster) -> bool {
        if !cluster.is_walled() {
            return trial.gaps + 2 < cluster.gaps;
        }
        // One more ring of the maze hugs it and has a way in. A frame or the page's edge does not.
        let ring = f64::from(self.scale.corridor + self.scale.stroke) * f64::from(self.scale.corridor) / 2.0
            * cluster.posts as f64;
        let hugs = (trial.hull.area() as f64) < cluster.hull.area() as f64 + 2.0 * ring;
        let surrounds = 10 * self.hulls[index].overlap(&cluster.hull) > 9 * cluster.hull.area();
        let length = |index: usize| self.part(index).perimeter;
        if surrounds
            && cluster.members.iter().map(|&member| length(member)).sum::<u64>() < length(index) * 3 / 4
        {
            return trial.is_walled();
        }
        hugs && if surrounds {
            trial.gaps <= cluster.gaps + 2 && !self.is_frame(index)
        } else {
            trial.gaps + 2 < cluster.gaps
        }
    }

    /// Whether a stroke is a closed ring with no inner walls.
    fn is_frame(&self, index: usize) -> bool {
        let around =
            Components::of(&!self.found.select(|label, _| label == self.labels[index]), Touch::Sides);
        let hull = &self.hulls[index];
        let enclosed = |part: &shape::Part| {
            2 * part.area > hull.area()
                && part.area < hull.area()
                && part.extent() < self.part(index).extent()
        };
        is_bare(self.part(index)) && around.parts.iter().any(enclosed)
    }

    /// The cluster with `more`, and with every stroke that then lies mostly inside it.
    fn joined(&self, cluster: &Cluster, more: &[usize]) -> Cluster {
        let (mut members, mut hull, mut more) =
            (cluster.members.clone(), cluster.hull.clone(), more.to_vec());
        while !more.is_empty() {
            hull = Hull::of(hull.spans().chain(more.iter().flat_map(|&index| self.hulls[index].spans())));
            members.append(&mut more);
            let inside = |index: &usize| 2 * self.hulls[*index].overlap(&hull) > self.hulls[*index].area();
            more.extend(self.free.iter().copied().filter(|index| !members.contains(index)).filter(inside));
        }
        let mut is_member = vec![false; self.found.parts.len()];
        members.iter().for_each(|&index| is_member[self.labels[index]] = true);
        let reach = self.scale.corridors(0.5).max(2);
        let posts: Vec<Point> = hull.outline().step_by(reach as usize | 1).collect();
        let is_gap = |post: &&Point| !self.found.labels_near(**post, reach).any(|label| is_member[label]);
        Cluster { gaps: posts.iter().filter(is_gap).count(), posts: posts.len(), members, hull }
    }
}

/// Whether a stroke is no longer than a line round its bounds.
fn is_bare(part: &shape::Part) -> bool {
    part.perimeter < 5 * u64::from(part.bounds.width + part.bounds.height)
}

impl Fence {
    /// `None` if the walls enclose no corridor to speak of.
    fn around(walls: &Grid, cluster: &Cluster, ink: &Grid, scale: Scale) -> Option<Self> {
        let size = walls.size();
        let radius = scale.corridors(3.0).clamp(4, size.width.max(size.height).max(16) / 4);
        let closed = shape::close(&(cut_edges(walls, scale) | walls), radius);
        let around = Components::of(&!closed, Touch::Sides);
        let at_edge = |Rect { x, y, width, height }| {
            x == 0 || y == 0 || x + width == size.width || y + height == size.height
        };
        let inside = !around.select(|_, part| at_edge(part.bounds));

        let rooms = Components::of(&(inside.clone() - ink), Touch::Sides);
        let mut lengths: Vec<u64> = rooms
            .parts
            .iter()
            .filter(|part| part.area >= u64::from(scale.corridors(1.5)).pow(2))
            .map(|part| part.perimeter)
            .collect();
        lengths.sort_unstable_by_key(|&length| Reverse(length));
        let frontage = lengths.iter().take(2).sum();

        let (rim, beside_wall) = (rim(&inside), shape::grow(walls, scale.corridors(0.25).max(1)));
        let walled = 6 * (rim.clone() - &beside_wall).count() <= rim.count();
        (frontage > 0).then_some(Self { inside, walled: walled || cluster.is_walled(), frontage })
    }
}

/// The cells of `inside` that touch the outside or the picture's edge.
pub(super) fn rim(inside: &Grid) -> Grid {
    let size = inside.size();
    let interior =
        Rect { x: 1, y: 1, width: size.width.saturating_sub(2), height: size.height.saturating_sub(2) };
    inside.clone() - &(Grid::rectangle(size, interior) & &shape::shrink(inside, 1))
}

/// Stands in for the outer wall where the picture's edge cuts through the maze.
fn cut_edges(walls: &Grid, scale: Scale) -> Grid {
    /// An outer wall that lies along the edge with both openings in it touches it three times.
    const MOST_TOUCHES: usize = 3;
    let size = walls.size();
    let edge = plain::outline(Rect { x: 0, y: 0, width: size.width, height: size.height });
    let mut cut = Grid::new(size);
    let sides: [&dyn Fn(&Point) -> bool; 4] =
        [&|cell| cell.y == 0, &|cell| cell.x == size.width - 1, &|cell| cell.y == size.height - 1, &|cell| {
            cell.x == 0
        }];
    for on_side in sides {
        let side: Vec<Point> = edge.iter().copied().filter(on_side).collect();
        let stretches: Vec<&[Point]> = side.split(|&cell| walls.get(cell)).collect();
        let between = stretches.get(1..stretches.len() - 1).unwrap_or_default();
        if between.iter().filter(|stretch| stretch.len() >= scale.corridors(0.5).max(1) as usize).count()
            >= MOST_TOUCHES
        {
            between.iter().flat_map(|stretch| *stretch).for_each(|&cell| cut.set(cell, true));
        }
    }
    cut
}

//! Finds the mazes among everything else that is drawn, and puts a fence round each.

use std::cmp::Reverse;

use super::openings::Rooms;
use crate::{
    Grid, Point, Rect, Size,
    shape::{self, Components, Hull, Part, Touch},
    vision::{border, scale::Scale},
};

/// How many of the longest strokes are considered, and how many of them may start a maze.
const MOST_STROKES: usize = 400;
const MOST_SEEDS: usize = 8;

/// How many neighbours are tried as the missing part of an outer wall.
const MOST_TRIALS: usize = 16;

/// The most exposure that two openings and a shaky hand account for.
const WALLED: f32 = 0.2;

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
    /// The fence that takes in the strokes beside the maze too, for endpoints that lie among them.
    pub wider: Option<Grid>,
    /// The cells on its rim, and how many of them no wall runs along.
    rim: u64,
    exposed: u64,
    /// The length of the inner walls along its two largest corridor systems.
    frontage: u64,
}

impl Outlined {
    pub fn find(ink: Grid, scale: Scale) -> Self {
        let found = Components::of(&ink, Touch::Corners);
        let mut fences = Self::fences(&found, scale);
        // The first measurement may have been of clip art, or of a margin.
        let long = !found.select(|_, part| part.extent() >= scale.corridors(1.0));
        let within =
            |fence: &Fence| Scale::measure(&long, fence.inside.bounds()?, |cell| fence.inside.get(cell));
        let (rough, scale) = (scale, fences.first().and_then(within).unwrap_or(scale));
        debug!("{rough:?} {scale:?}");
        if !(0.7..1.4).contains(&(scale.corridor / rough.corridor)) {
            fences = Self::fences(&found, scale);
        }
        let glyphs = glyphs(&found, fences.first(), scale);
        Self { ink, glyphs, scale, fences }
    }

    fn fences(found: &Components, scale: Scale) -> Vec<Fence> {
        let mut strokes = Strokes::new(found, scale);
        let mut fences: Vec<Fence> = Vec::new();
        for _ in 0..MOST_SEEDS {
            let Some(mut cluster) = strokes.next_cluster() else { break };
            if fences.iter().all(|fence| 4 * strokes.length(&cluster) > fence.frontage) {
                let fence;
                (cluster, fence) = strokes.completed(cluster);
                debug!(
                    "cluster {:?} n {} gaps {}/{} {} front {}",
                    cluster.hull.bounds(),
                    cluster.members.len(),
                    cluster.gaps,
                    cluster.posts,
                    fence.exposure(),
                    fence.frontage
                );
                fences.extend((fence.frontage > 0).then_some(fence));
            }
            strokes.free.retain(|index| !cluster.members.contains(index));
        }
        fences.sort_by_key(|fence| Reverse(fence.frontage * if fence.is_walled() { 3 } else { 1 }));
        let best = fences.first().map_or(0, |fence| fence.frontage);
        fences.retain(|fence| 4 * fence.frontage >= best);
        fences
    }

    /// How many gaps the likeliest maze's outer wall has. `None` if it has no such wall.
    pub fn ways_out(&self) -> Option<usize> {
        let inside = &self.fences.first().filter(|fence| fence.is_walled() && fence.frontage > 1)?.inside;
        Some(
            Rooms::new(&(inside.clone() - &self.ink), inside, &self.ink, self.scale)
                .ways_out(self.scale)
                .count(),
        )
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
        // A corner broken off a wall is neither filled nor longer than the way round its bounds.
        let round = || {
            2 * part.area >= u64::from(width * height)
                || 10 * part.perimeter >= 34 * u64::from(width + height)
        };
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
    size: Size,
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
    /// Posts stand a quarter of a corridor apart along the hull. Gaps are those with no member beside them.
    posts: usize,
    gaps: usize,
}

impl Cluster {
    fn is_walled(&self) -> bool {
        4 * self.gaps <= self.posts
    }
}

impl<'a> Strokes<'a> {
    fn new(found: &'a Components, scale: Scale) -> Self {
        let longest = found.parts.iter().map(|part| part.extent()).max().unwrap_or(0);
        let shortest = scale.corridors(2.0).min(longest / 4);
        let mut labels: Vec<usize> =
            (0..found.parts.len()).filter(|&label| found.parts[label].extent() >= shortest).collect();
        // A bare frame or a table comes after whatever has inner walls, however long it is.
        let is_late = |part: &Part| {
            is_bare(part)
                || (reaches_edge(part.bounds, found.size())
                    && part.area > part.perimeter * u64::from(scale.strokes(1.5)))
        };
        labels.sort_by_key(|&label| {
            Reverse(found.parts[label].perimeter / if is_late(&found.parts[label]) { 6 } else { 1 })
        });
        labels.truncate(MOST_STROKES);
        Self {
            found,
            size: found.size(),
            scale,
            hulls: found.hulls(&labels),
            free: (0..labels.len()).collect(),
            labels,
        }
    }

    fn part(&self, index: usize) -> &Part {
        &self.found.parts[self.labels[index]]
    }

    /// Starts from the longest stroke, and takes in those that lie among its own or complete its outer wall.
    fn next_cluster(&self) -> Option<Cluster> {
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
                None => return Some(cluster),
            }
        }
    }

    /// The cluster with the rings of wall that run round it, and its fence.
    fn completed(&self, cluster: Cluster) -> (Cluster, Fence) {
        let (mut cluster, mut fence) = self.fenced(cluster);
        loop {
            let around = self.unclaimed(&cluster).filter(|&index| self.surrounds(index, &cluster));
            let Some(index) = around.min_by_key(|&index| self.hulls[index].area()) else {
                return (cluster, fence);
            };
            let trial = self.joined(&cluster, &[index]);
            let is_whole = fence.is_intricate() && 2 * self.length(&cluster) > self.part(index).perimeter;
            // One more ring of a whole maze hugs it and has a way in. A frame or the page's edge does not.
            let ring = u64::from(self.scale.corridors(2.0) + self.scale.strokes(2.0)) * fence.rim;
            let hugs = trial.hull.area() < cluster.hull.area() + ring;
            let belongs = match is_whole {
                true => {
                    hugs && trial.gaps <= cluster.gaps + 4
                        && !self.is_frame(index)
                        && !self.is_table(index, &cluster)
                }
                false => {
                    (hugs || !fence.is_intricate()) && (trial.gaps + 5 < cluster.gaps || trial.is_walled())
                }
            };
            if !belongs {
                return (cluster, fence);
            }
            (cluster, fence) = self.fenced(trial);
        }
    }

    /// Fences the cluster, with whichever neighbours leave less of the fence without a wall.
    ///
    /// An outer wall in many pieces is whole only with all of them, and some mazes have none.
    fn fenced(&self, mut cluster: Cluster) -> (Cluster, Fence) {
        let corridors = |count| u64::from(self.scale.corridors(count));
        let mut fence = Fence::around(&self.cells(&cluster), self.scale);
        for take_all in [false, true] {
            let Some(&longest) = self.neighbours(&cluster).first().filter(|_| fence.exposed > corridors(1.5))
            else {
                break;
            };
            let more = match take_all {
                true => self.with_all_neighbours(&cluster),
                false if 3 * self.part(longest).perimeter > self.length(&cluster) => {
                    self.joined(&cluster, &[longest])
                }
                false => continue,
            };
            let wider = Fence::around(&self.cells(&more), self.scale);
            let is_tighter =
                wider.exposed + corridors(if take_all { 1.0 } else { 0.0 }) < fence.exposed * 4 / 5;
            if is_tighter || (!fence.is_walled() && wider.exposure() < fence.exposure() + 0.05) {
                (cluster, fence) = (more, wider);
            } else if take_all {
                fence.wider = Some(wider.inside);
            }
        }
        (cluster, fence)
    }

    fn with_all_neighbours(&self, cluster: &Cluster) -> Cluster {
        let mut all = cluster.clone();
        loop {
            let neighbours = self.neighbours(&all);
            if neighbours.is_empty() {
                return all;
            }
            all = self.joined(&all, &neighbours);
        }
    }

    fn length(&self, cluster: &Cluster) -> u64 {
        cluster.members.iter().map(|&index| self.part(index).perimeter).sum()
    }

    fn cells(&self, cluster: &Cluster) -> Grid {
        let labels: Vec<usize> = cluster.members.iter().map(|&index| self.labels[index]).collect();
        self.found.select(|label, _| labels.contains(&label))
    }

    fn unclaimed(&self, cluster: &Cluster) -> impl Iterator<Item = usize> {
        self.free.iter().copied().filter(|index| !cluster.members.contains(index))
    }

    fn surrounds(&self, index: usize, cluster: &Cluster) -> bool {
        10 * self.hulls[index].overlap(&cluster.hull) >= 9 * cluster.hull.area()
    }

    /// The strokes beside the cluster, longest first.
    fn neighbours(&self, cluster: &Cluster) -> Vec<usize> {
        let is_whole = 12 * cluster.gaps <= cluster.posts;
        let near = |index: &usize| self.hulls[*index].is_near(&cluster.hull, self.scale.corridors(2.0));
        let is_setting =
            |index| self.surrounds(index, cluster) || (is_whole && self.is_table(index, cluster));
        self.unclaimed(cluster).filter(near).filter(|&index| !is_setting(index)).collect()
    }

    /// Whether a stroke runs off the picture and is much thicker than the cluster's.
    fn is_table(&self, index: usize, cluster: &Cluster) -> bool {
        let part = self.part(index);
        let area: u64 = cluster.members.iter().map(|&member| self.part(member).area).sum();
        reaches_edge(part.bounds, self.size)
            && 2 * part.area * self.length(cluster) > 3 * area * part.perimeter
    }

    /// Whether `trial`, which adds the stroke `index`, is more like a whole maze than `cluster`.
    fn improves(&self, cluster: &Cluster, index: usize, trial: &Cluster) -> bool {
        let hull = &self.hulls[index];
        let interlocks = 8 * hull.overlap(&cluster.hull) > cluster.hull.area().min(hull.area());
        trial.gaps + 5 < cluster.gaps || (interlocks && trial.gaps <= cluster.gaps + 8)
    }

    /// Whether a stroke is a closed ring with no inner walls.
    fn is_frame(&self, index: usize) -> bool {
        let around =
            Components::of(&!self.found.select(|label, _| label == self.labels[index]), Touch::Sides);
        let hull = &self.hulls[index];
        let enclosed = |part: &Part| {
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
        let reach = self.scale.corridors(0.25).max(2);
        let posts: Vec<Point> = hull.outline().step_by(reach as usize | 1).collect();
        let is_gap = |post: &&Point| !self.found.labels_near(**post, reach).any(|label| is_member[label]);
        Cluster { gaps: posts.iter().filter(is_gap).count(), posts: posts.len(), members, hull }
    }
}

fn reaches_edge(Rect { x, y, width, height }: Rect, size: Size) -> bool {
    x == 0 || y == 0 || x + width == size.width || y + height == size.height
}

/// Whether a stroke is no longer than a line round its bounds.
fn is_bare(part: &Part) -> bool {
    part.perimeter < 5 * u64::from(part.bounds.width + part.bounds.height)
}

impl Fence {
    pub fn is_walled(&self) -> bool {
        self.exposure() <= WALLED
    }

    /// Whether it has inner walls enough to be a maze even with only one opening.
    pub fn is_intricate(&self) -> bool {
        self.is_walled() && self.frontage > self.rim
    }

    fn exposure(&self) -> f32 {
        self.exposed as f32 / self.rim.max(1) as f32
    }

    fn around(walls: &Grid, scale: Scale) -> Self {
        let size = walls.size();
        let radius = scale.corridors(3.0).clamp(4, size.width.max(size.height).max(16) / 4);
        let closed = shape::close(&(cut_edges(walls, scale) | walls), radius);
        let around = Components::of(&!closed, Touch::Sides);
        let inside = !around.select(|_, part| reaches_edge(part.bounds, size));

        let rooms = Components::of(&(inside.clone() - walls), Touch::Sides);
        let mut lengths: Vec<u64> = rooms
            .parts
            .iter()
            .filter(|part| part.area >= u64::from(scale.corridors(1.5)).pow(2))
            .map(|part| part.perimeter)
            .collect();
        lengths.sort_unstable_by_key(|&length| Reverse(length));
        let outer = inside.bounds().map_or(0, |bounds| 2 * u64::from(bounds.width + bounds.height));
        let frontage =
            lengths.first().map_or(0, |_| lengths.iter().take(2).sum::<u64>().saturating_sub(outer) + 1);

        let rim = rim(&inside);
        let exposed = rim.clone() - &shape::grow(walls, scale.corridors(0.25).max(2));
        Self { inside, wider: None, rim: rim.count(), exposed: exposed.count(), frontage }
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
    let edge = border::outline(Rect { x: 0, y: 0, width: size.width, height: size.height });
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

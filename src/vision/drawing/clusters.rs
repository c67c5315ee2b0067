//! Gathers strokes into clusters, each of which may be one maze.

use super::{fence::Fence, strokes::Stroke};
use crate::{
    Grid, Point,
    shape::{Components, Hull},
    vision::scale::Scale,
};

/// How many neighbours are tried as the missing part of an outer wall.
const MOST_TRIALS: usize = 16;

/// Walls with more ways in than this are only the inner part of a maze.
const MOST_WAYS_IN: usize = 4;

/// Hands out the strokes, a cluster at a time.
pub(super) struct Clusters<'a> {
    found: &'a Components,
    scale: Scale,
    strokes: Vec<Stroke>,
    /// The strokes that no cluster has claimed yet, in order.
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

impl<'a> Clusters<'a> {
    /// Clusters start from the first of `strokes`.
    pub fn new(found: &'a Components, strokes: Vec<Stroke>, scale: Scale) -> Self {
        Self { found, scale, free: (0..strokes.len()).collect(), strokes }
    }

    /// Takes the next cluster's strokes, and fences them if they are longer than `shortest`.
    pub fn claim_next(&mut self, shortest: u64) -> Option<Fence> {
        let cluster = self.next_cluster()?;
        let (cluster, fence) = if self.length(&cluster) > shortest {
            let (cluster, fence) = self.completed(cluster);
            (cluster, Some(fence))
        } else {
            (cluster, None)
        };
        self.free.retain(|index| !cluster.members.contains(index));
        fence
    }

    /// Starts from the first free stroke, and takes in those that lie among its own or complete its outer wall.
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
            let Some(index) = around.min_by_key(|&index| self.strokes[index].hull.area()) else {
                return (cluster, fence);
            };
            let trial = self.joined(&cluster, &[index]);
            let is_shut = self.is_shut(&cluster, &fence);
            let is_setting = self.strokes[index].is_frame || self.is_table(index, &cluster);
            let is_whole = (is_shut || fence.is_intricate())
                && 2 * self.length(&cluster) > self.strokes[index].part.perimeter;
            // One more ring of a whole maze hugs it and has a way in. A frame or the page's edge does not.
            let ring = u64::from(self.scale.corridors(2.0) + self.scale.strokes(2.0)) * fence.rim;
            let hugs = trial.hull.area() < cluster.hull.area() + ring;
            let belongs = if is_whole || (is_shut && is_setting) {
                hugs && trial.gaps <= cluster.gaps + 4 && !is_setting
            } else {
                (hugs || !(is_shut || fence.is_intricate()))
                    && (trial.gaps + 5 < cluster.gaps || trial.is_walled())
            };
            if !belongs {
                if hugs && self.strokes[index].is_frame {
                    fence.framed = Some(Fence::around(&self.cells(&trial), self.scale).inside);
                }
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
                false if 3 * self.strokes[longest].part.perimeter > self.length(&cluster) => {
                    self.joined(&cluster, &[longest])
                }
                false => continue,
            };
            let wider = Fence::around(&self.cells(&more), self.scale);
            let is_tighter =
                wider.exposed + corridors(if take_all { 1.0 } else { 0.0 }) < fence.exposed * 4 / 5;
            let is_loose = !fence.is_walled() && !self.is_shut(&cluster, &fence);
            if is_tighter || (is_loose && wider.exposure() < fence.exposure() + 0.05) {
                (cluster, fence) = (more, wider);
            } else if take_all {
                fence.wider = Some(wider.inside);
            }
        }
        (cluster, fence)
    }

    fn is_shut(&self, cluster: &Cluster, fence: &Fence) -> bool {
        fence.ways_in(&self.cells(cluster), self.scale).is_some_and(|count| count <= MOST_WAYS_IN)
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
        cluster.members.iter().map(|&index| self.strokes[index].part.perimeter).sum()
    }

    fn cells(&self, cluster: &Cluster) -> Grid {
        let labels: Vec<usize> = cluster.members.iter().map(|&index| self.strokes[index].label).collect();
        self.found.select(|label, _| labels.contains(&label))
    }

    fn unclaimed(&self, cluster: &Cluster) -> impl Iterator<Item = usize> {
        self.free.iter().copied().filter(|index| !cluster.members.contains(index))
    }

    fn surrounds(&self, index: usize, cluster: &Cluster) -> bool {
        10 * self.strokes[index].hull.overlap(&cluster.hull) >= 9 * cluster.hull.area()
    }

    /// The strokes beside the cluster, in order.
    fn neighbours(&self, cluster: &Cluster) -> Vec<usize> {
        let is_whole = 12 * cluster.gaps <= cluster.posts;
        let near =
            |index: &usize| self.strokes[*index].hull.is_near(&cluster.hull, self.scale.corridors(2.0));
        let is_setting =
            |index| self.surrounds(index, cluster) || (is_whole && self.is_table(index, cluster));
        self.unclaimed(cluster).filter(near).filter(|&index| !is_setting(index)).collect()
    }

    /// Whether a stroke runs off the picture and is much thicker than the cluster's.
    fn is_table(&self, index: usize, cluster: &Cluster) -> bool {
        let part = self.strokes[index].part;
        let area: u64 = cluster.members.iter().map(|&member| self.strokes[member].part.area).sum();
        part.bounds.reaches_edge(self.found.size())
            && 2 * part.area * self.length(cluster) > 3 * area * part.perimeter
    }

    /// Whether `trial`, which adds the stroke `index`, is more like a whole maze than `cluster`.
    fn improves(&self, cluster: &Cluster, index: usize, trial: &Cluster) -> bool {
        let hull = &self.strokes[index].hull;
        let interlocks = 8 * hull.overlap(&cluster.hull) > cluster.hull.area().min(hull.area());
        trial.gaps + 5 < cluster.gaps || (interlocks && trial.gaps <= cluster.gaps + 8)
    }

    /// The cluster with `more`, and with every stroke that then lies mostly inside it.
    fn joined(&self, cluster: &Cluster, more: &[usize]) -> Cluster {
        let (mut members, mut hull, mut more) =
            (cluster.members.clone(), cluster.hull.clone(), more.to_vec());
        while !more.is_empty() {
            hull =
                Hull::of(hull.spans().chain(more.iter().flat_map(|&index| self.strokes[index].hull.spans())));
            members.append(&mut more);
            let inside = |&index: &usize| {
                let other = &self.strokes[index].hull;
                let runs_round = other.area() > hull.area()
                    && (self.strokes[index].is_bare() || self.strokes[index].is_frame);
                2 * other.overlap(&hull) > other.area() && !runs_round
            };
            more.extend(self.free.iter().copied().filter(|index| !members.contains(index)).filter(inside));
        }
        let mut is_member = vec![false; self.found.parts.len()];
        members.iter().for_each(|&index| is_member[self.strokes[index].label] = true);
        let reach = self.scale.corridors(0.25).max(2);
        let posts: Vec<Point> = hull.outline().step_by(reach as usize | 1).collect();
        let is_gap = |post: &&Point| !self.found.labels_near(**post, reach).any(|label| is_member[label]);
        Cluster { gaps: posts.iter().filter(is_gap).count(), posts: posts.len(), members, hull }
    }
}

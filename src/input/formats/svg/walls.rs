//! How much to enlarge an SVG, and which strokes to widen, so that its walls show in pixels.

use resvg::{
    tiny_skia::{PathSegment, Point},
    usvg::{Group, Node, Path, Tree},
};
use rustc_hash::FxHashMap;

use crate::{Error, Result};

/// A line thinner than this many pixels is too faint to read.
const FAINT: f32 = 0.5;
/// One that is thinner than this may fall between the pixels, if it is crisp, and blurs in a tiny drawing.
const WHOLE_PIXEL: f32 = 0.99;
const TINY_SIDE: f32 = 128.0;
/// A drawing of thin lines is enlarged, by a whole factor, until they are this wide.
const CLEAR: f32 = 2.0;
/// But to no more pixels than this.
const ENLARGED_PIXELS: f32 = 32e6;
/// A stroke too thin to be seen at all is meant for a cutter or a plotter.
const INVISIBLE: f32 = 0.1;
/// The pixels across a stroke that is widened.
const HAIRLINE: f32 = 1.5;
/// A drawing that fills the window is shown so large that a wall is this many times as long as it is wide.
const WALL_LENGTH: f32 = 6.0;
/// One width can stand for those that a stroke needs in several places, or along two axes, up to this ratio.
const MOST_STRETCH: f32 = 4.0;

pub(super) struct Plan {
    pub scale: f32,
    /// A new stroke width for some elements, in their own units.
    pub widths: FxHashMap<usize, f32>,
}

/// A stroke, or a filled shape.
#[derive(Clone, Copy)]
struct Mark<'a> {
    path: &'a Path,
    /// In pixels before enlarging.
    width: f32,
    /// The tag of a stroke's element.
    element: Option<usize>,
    is_non_scaling: bool,
}

/// The parsed tree does not say which element a path came from, so this carries its number there.
pub(super) fn tag(element: usize) -> String {
    format!("stroke-miterlimit:{}", element + 1)
}

impl Plan {
    /// Only in a tree whose elements bear their [`tag`] do the plan's widths name the right ones.
    pub fn of(tree: &Tree, is_non_scaling: &dyn Fn(usize) -> bool, fills_window: bool) -> Result<Self> {
        let mut marks = Vec::new();
        collect(tree.root(), is_non_scaling, &mut marks);
        if fills_window {
            thin_for_the_window(&mut marks);
        }
        marks.sort_by(|left, right| left.width.total_cmp(&right.width));
        let (width, height) = (tree.size().width(), tree.size().height());
        let is_thin = |mark: &Mark| {
            mark.width < if mark.is_crisp() || width.max(height) < TINY_SIDE { WHOLE_PIXEL } else { FAINT }
        };
        // Where walls are filled shapes, the floor's tiles may be as many.
        let usual =
            [at_share(marks.iter().filter(|mark| mark.element.is_some()), 2), at_share(marks.iter(), 3)];
        let wall = usual.into_iter().flatten().find(is_thin);
        let most = (ENLARGED_PIXELS / (width * height)).sqrt().floor();
        let scale = wall.map_or(1.0, |wall| (CLEAR / wall.width).round().min(most).max(1.0));
        let faint_wall =
            wall.filter(|wall| wall.width * scale < if wall.is_crisp() { WHOLE_PIXEL } else { FAINT });
        if faint_wall
            .is_some_and(|wall| wall.element.is_none() && (wall.is_crisp() || wall.width * scale < INVISIBLE))
        {
            return Err(unsupported("filled shapes are too thin for its size"));
        }
        let least = if faint_wall.is_some() { FAINT } else { INVISIBLE };
        Ok(Self { scale, widths: new_widths(&marks, scale, least)? })
    }
}

fn unsupported(cause: &str) -> Error {
    Error::Unsupported(format!("the SVG's {cause}, so walls would be lost; export it as a PNG"))
}

impl Mark<'_> {
    fn is_crisp(&self) -> bool {
        !self.path.rendering_mode().use_shape_antialiasing()
    }
}

fn collect<'a>(group: &'a Group, is_non_scaling: &dyn Fn(usize) -> bool, marks: &mut Vec<Mark<'a>>) {
    for node in group.children() {
        match node {
            Node::Group(group) => collect(group, is_non_scaling, marks),
            Node::Path(path) if path.is_visible() => marks.extend(match path.stroke() {
                Some(stroke) => {
                    let element = stroke.miterlimit().get() as usize - 1;
                    let (is_non_scaling, (across, down)) =
                        (is_non_scaling(element), path.abs_transform().get_scale());
                    let width = stroke.width().get() * if is_non_scaling { 1.0 } else { across.min(down) };
                    Some(Mark { path, width, element: Some(element), is_non_scaling })
                }
                None => {
                    thickness(path).map(|width| Mark { path, width, element: None, is_non_scaling: false })
                }
            }),
            _ => {}
        }
    }
}

/// The straight lines between a path's corners, in pixels. A fill closes every outline.
fn for_each_side(path: &Path, closes: bool, mut visit: impl FnMut(Point, Point)) {
    let (mut first, mut last) = (Point::zero(), Point::zero());
    for segment in path.data().segments().chain([PathSegment::MoveTo(Point::zero())]) {
        let (PathSegment::MoveTo(mut next)
        | PathSegment::LineTo(mut next)
        | PathSegment::QuadTo(_, mut next)
        | PathSegment::CubicTo(_, _, mut next)) = segment
        else {
            continue;
        };
        path.abs_transform().map_point(&mut next);
        if !matches!(segment, PathSegment::MoveTo(_)) {
            visit(last, next);
        } else {
            if closes {
                visit(last, first);
            }
            first = next;
        }
        last = next;
    }
}

/// The width of the band that a filled shape would be, by its area and its outline.
fn thickness(path: &Path) -> Option<f32> {
    let (mut twice_area, mut outline, mut is_on_pixels) = (0.0, 0.0, true);
    for_each_side(path, true, |from, to| {
        twice_area += (f64::from(from.x) - f64::from(to.x)) * (f64::from(from.y) + f64::from(to.y));
        outline += f64::from(from.distance(to));
        is_on_pixels &= [to.x, to.y].iter().all(|along| (along - along.round()).abs() < 1e-3);
    });
    let width = (twice_area.abs() / outline) as f32;
    (width > 0.0).then_some(if is_on_pixels { width.max(1.0) } else { width })
}

/// Non-scaling strokes keep their width while the window enlarges the rest, so beside it they are thinner.
fn thin_for_the_window(marks: &mut [Mark]) {
    let mut lengths = Vec::new();
    for mark in marks.iter().filter(|mark| mark.is_non_scaling) {
        for_each_side(mark.path, false, |from, to| lengths.extend((from != to).then(|| from.distance(to))));
    }
    lengths.sort_by(f32::total_cmp);
    let Some(short_wall) = lengths.get(lengths.len() / 4) else { return };
    for mark in marks.iter_mut().filter(|mark| mark.is_non_scaling) {
        mark.width = mark.width.min(short_wall / WALL_LENGTH);
    }
}

/// The mark that the first of so many equal `parts` of all points ends in.
fn at_share<'a>(mut marks: impl Iterator<Item = &'a Mark<'a>> + Clone, parts: usize) -> Option<Mark<'a>> {
    let points = |mark: &Mark| mark.path.data().points().len();
    let (share, mut passed) = (marks.clone().map(points).sum::<usize>() / parts, 0);
    marks
        .find(|mark| {
            passed += points(mark);
            passed > share
        })
        .copied()
}

/// For strokes that do not scale, and for those that come out under `least` pixels wide.
fn new_widths(marks: &[Mark], scale: f32, least: f32) -> Result<FxHashMap<usize, f32>> {
    let mut ranges = FxHashMap::<usize, (f32, f32)>::default();
    for mark in marks {
        let is_lost = mark.width * scale < if mark.is_crisp() { WHOLE_PIXEL } else { least };
        let Some(element) = mark.element.filter(|_| is_lost || mark.is_non_scaling) else { continue };
        let width = if is_lost { HAIRLINE / scale } else { mark.width };
        let (across, down) = mark.path.abs_transform().get_scale();
        let (low, high) = ranges.entry(element).or_insert((f32::MAX, 0.0));
        (*low, *high) = (low.min(width / across.max(down)), high.max(width / across.min(down)));
        if mark.is_non_scaling && *high > MOST_STRETCH * *low {
            return Err(unsupported("non-scaling strokes are stretched unevenly"));
        }
    }
    Ok(ranges.into_iter().map(|(element, (low, high))| (element, (low * high).sqrt())).collect())
}

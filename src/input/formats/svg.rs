//! SVG, drawn by resvg. It is given no fonts and no way to reach another file.

use std::{io::Read, ops::Range, sync::OnceLock};

use resvg::{
    tiny_skia::{PixmapMut, Transform},
    usvg::{self, Group, ImageHrefResolver, Node, Paint, Tree},
};

use super::PictureFormat;
use crate::{
    Error, Result, Size,
    input::{
        Content, kind, limits,
        picture::{Bands, Decode, Header, Samples},
        text::{decode_text, excerpt},
    },
};

/// A CSS pixel.
const DPI: f32 = 96.0;
/// A drawing whose usual stroke is thinner than this many pixels would be too faint to read.
const FAINT_STROKE: f32 = 0.5;
/// Such a drawing is enlarged, by a whole factor, until its strokes are this wide.
const CLEAR_STROKE: f32 = 2.0;
/// But to no more pixels than this.
const ENLARGED_PIXELS: f32 = 32e6;
/// The renderer clips a layer to five times the page's width and height.
const LARGEST_LAYER: f32 = 25.0;

struct Svg {
    tree: Tree,
    size: Size,
    scale: f32,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    super::damaged("SVG", cause)
}

pub(super) fn open(file: impl Read) -> Result<Header> {
    let mut bytes = Vec::new();
    file.take(limits::DRAWING_BYTES + 1).read_to_end(&mut bytes).map_err(damaged)?;
    limits::check_drawing_bytes("the SVG", bytes.len() as u64)?;
    let tree = parse(&decode_text(&bytes))?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let mut strokes = Vec::new();
    collect_strokes(tree.root(), &mut strokes);
    let scale = match usual_width(strokes) {
        Some(stroke) if stroke < FAINT_STROKE => {
            (CLEAR_STROKE / stroke).round().min((ENLARGED_PIXELS / (width * height)).sqrt().floor()).max(1.0)
        }
        _ => 1.0,
    };
    let [width, height] = [width, height].map(|side| (side * scale).round().max(1.0) as u32);
    let size = Size::new(width, height);
    limits::check_drawing_size("the SVG", size)?;
    let layers = layer_area(tree.root(), LARGEST_LAYER * tree.size().width() * tree.size().height());
    limits::check_memory("drawing this SVG's layers and patterns", (4.0 * layers * scale * scale) as u64)?;
    Ok(Header {
        dpi: Some([f64::from(DPI * scale); 2]),
        costly: true,
        may_stream_a_scan: false,
        ..Header::new(size, Samples::premultiplied(), Svg { tree, size, scale })
    })
}

fn parse(text: &str) -> Result<Tree> {
    let (fault, decode) = (OnceLock::new(), ImageHrefResolver::default_data_resolver());
    let image_href = ImageHrefResolver {
        resolve_string: Box::new(|link, _, _| {
            fault.get_or_init(|| {
                Error::Unsupported(format!(
                    "the SVG links to the picture {}, and links are never followed; embed the picture, \
                     or export a PNG",
                    excerpt(link)
                ))
            });
            None
        }),
        resolve_data: Box::new(|media_type, bytes, options, resolvers| {
            check_embedded(&bytes).map_err(|error| fault.get_or_init(|| error)).ok()?;
            decode(media_type, bytes, options, resolvers)
        }),
    };
    let options = usvg::Options { dpi: DPI, max_depth: limits::SVG_DEPTH, ..Default::default() };
    let parsed = Tree::from_str(text.trim_start(), &options, &usvg::Resolvers { image_href });
    if let Some(fault) = fault.into_inner() {
        return Err(fault);
    }
    parsed.map_err(|cause| match cause {
        usvg::Error::ElementsLimitReached
        | usvg::Error::ParsingFailed(usvg::roxmltree::Error::NodesLimitReached) => Error::Limit(format!(
            "the SVG is past the limit of {} nested levels or a million elements; export it as a PNG",
            limits::SVG_DEPTH
        )),
        _ => damaged(cause),
    })
}

/// The renderer would leave out a damaged picture, or part of one, and unpack one of any size.
fn check_embedded(bytes: &[u8]) -> Result<()> {
    let Some(format @ (PictureFormat::Jpeg | PictureFormat::Png | PictureFormat::Whole(_))) =
        kind::by_signature(bytes)
    else {
        return Ok(());
    };
    let Content::Picture(picture) = super::open(format, bytes.to_vec().into(), 1)?.content else {
        return Ok(());
    };
    limits::check_drawing_size("a picture in the SVG", picture.size())?;
    picture.verify()
}

/// An estimate of the most area that the renderer holds at once for `group`, beside the page.
/// It cannot report a failed allocation.
fn layer_area(group: &Group, largest_layer: f32) -> f32 {
    let inside = |node: &Node| {
        let mut area = match node {
            Node::Group(group) => layer_area(group, largest_layer),
            Node::Path(path) => tile_area(path),
            _ => 0.0,
        };
        node.subroots(|root| area += layer_area(root, largest_layer));
        area
    };
    let layers =
        usize::from(group.should_isolate()) + usize::from(group.mask().is_some()) + group.filters().len();
    let area = group.abs_layer_bounding_box().map_or(0.0, |bounds| bounds.width() * bounds.height());
    let own = layers as f32 * area.min(largest_layer);
    own + group.children().iter().map(inside).fold(0.0, f32::max)
}

/// The area of one tile of the pattern that paints `path`, as drawn.
fn tile_area(path: &usvg::Path) -> f32 {
    let area = |paint: &Paint| {
        let Paint::Pattern(pattern) = paint else { return 0.0 };
        let (across, down) = path.abs_transform().pre_concat(pattern.transform()).get_scale();
        pattern.rect().width() * across * pattern.rect().height() * down
    };
    path.fill()
        .map_or(0.0, |fill| area(fill.paint()))
        .max(path.stroke().map_or(0.0, |stroke| area(stroke.paint())))
}

/// Each stroke's width in pixels, and its count of points.
fn collect_strokes(group: &Group, strokes: &mut Vec<(f32, usize)>) {
    for node in group.children() {
        match node {
            Node::Group(group) => collect_strokes(group, strokes),
            Node::Path(path) => {
                let (across, down) = path.abs_transform().get_scale();
                let width = path.stroke().map(|stroke| stroke.width().get() * across.min(down));
                strokes.extend(width.map(|width| (width, path.data().points().len())));
            }
            _ => {}
        }
    }
}

/// The median width, by points.
fn usual_width(mut strokes: Vec<(f32, usize)>) -> Option<f32> {
    strokes.sort_by(|left, right| left.0.total_cmp(&right.0));
    let (half, mut passed) = (strokes.iter().map(|stroke| stroke.1).sum::<usize>() / 2, 0);
    strokes.into_iter().find_map(|(width, points)| {
        passed += points;
        (passed > half).then_some(width)
    })
}

impl Decode for Svg {
    fn decode(&self, rows: Range<u32>, bands: &mut Bands) -> Result<()> {
        bands.one(rows.len(), |all| {
            let canvas = PixmapMut::from_bytes(all, self.size.width, self.size.height);
            let mut canvas = canvas.ok_or_else(|| damaged("its size cannot be drawn"))?;
            resvg::render(&self.tree, Transform::from_scale(self.scale, self.scale), &mut canvas);
            Ok(())
        })
    }
}

//! SVG, drawn by resvg. It is given no fonts and no way to reach another file.

mod css;
mod restyle;
mod walls;

use std::{io::Read, ops::Range, sync::OnceLock};

use resvg::{
    tiny_skia::{PixmapMut, Transform},
    usvg::{self, Group, ImageHrefResolver, Node, Paint, Tree},
};

use self::{restyle::Document, walls::Plan};
use super::PictureFormat;
use crate::{
    Error, Result, Size,
    input::{
        Content, kind, limits,
        picture::{Alpha, Bands, Channels, Decode, Header, Model, Samples, Word},
        text::{decode_text, excerpt},
    },
};

/// A CSS pixel.
const DPI: f32 = 96.0;
const SAMPLES: Samples =
    Samples::Direct(Channels { model: Model::Rgb, alpha: Alpha::Premultiplied, count: 4, word: Word::Byte });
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
    let (tree, scale) = lay_out(decode_text(&bytes).trim_start())?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let [width, height] = [width, height].map(|side| (side * scale).round().max(1.0) as u32);
    let size = Size::new(width, height);
    limits::check_drawing_size("the SVG", size)?;
    let layers = layer_area(tree.root(), LARGEST_LAYER * tree.size().width() * tree.size().height());
    limits::check_memory("drawing this SVG's layers and patterns", (4.0 * layers * scale * scale) as u64)?;
    Ok(Header {
        dpi: Some([f64::from(DPI * scale); 2]),
        costly: true,
        is_rendered: true,
        may_stream_a_scan: false,
        ..Header::new(size, SAMPLES, Svg { tree, size, scale })
    })
}

/// The drawing with its walls visible, and how many times it is enlarged.
fn lay_out(text: &str) -> Result<(Tree, f32)> {
    // This parse also bounds the nesting, for the restyling's sake.
    let tree = parse(text)?;
    if !css::may_be_misread(text) {
        let plan = Plan::of(&tree, &|_| false, false)?;
        if plan.widths.is_empty() {
            return Ok((tree, plan.scale));
        }
    }
    drop(tree);
    let document = Document::of(text)?;
    let tagged = parse(&document.text(|element| Some(walls::tag(element))))?;
    let Plan { scale, widths } =
        Plan::of(&tagged, &|element| document.is_non_scaling(element), document.fills_window)?;
    drop(tagged);
    let widened = |element| widths.get(&element).map(|width| format!("stroke-width:{width}"));
    Ok((parse(&document.text(widened))?, scale))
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
    let parsed = Tree::from_str(text, &options, &usvg::Resolvers { image_href });
    if let Some(fault) = fault.into_inner() {
        return Err(fault);
    }
    parsed.map_err(|cause| match cause {
        usvg::Error::ElementsLimitReached
        | usvg::Error::ParsingFailed(usvg::roxmltree::Error::NodesLimitReached) => Error::limit(format!(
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

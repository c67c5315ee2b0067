//! SVG, drawn by resvg. It is given no fonts and no way to reach another file.

use std::{io::Read, ops::Range, sync::OnceLock};

use resvg::{
    tiny_skia::{PixmapMut, Transform},
    usvg::{self, Group, ImageHrefResolver, Node, Tree},
};

use crate::{
    Error, Result, Size,
    input::{
        limits,
        picture::{Bands, Decode, Header, Samples},
        text::decode_text,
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
    let mut strokes = Vec::new();
    survey(tree.root(), &mut strokes)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = match usual_width(strokes) {
        Some(stroke) if stroke < FAINT_STROKE => {
            (CLEAR_STROKE / stroke).round().min((ENLARGED_PIXELS / (width * height)).sqrt().floor()).max(1.0)
        }
        _ => 1.0,
    };
    let [width, height] = [width, height].map(|side| (side * scale).round().max(1.0) as u32);
    let size = Size::new(width, height);
    limits::check_drawing_size("the SVG", size)?;
    Ok(Header {
        dpi: Some([f64::from(DPI * scale); 2]),
        costly: true,
        ..Header::new(size, Samples::premultiplied(), Svg { tree, size, scale })
    })
}

fn parse(text: &str) -> Result<Tree> {
    let linked = OnceLock::new();
    let image_href = ImageHrefResolver {
        resolve_string: Box::new(|link, _, _| {
            linked.get_or_init(|| link.chars().take(100).collect::<String>());
            None
        }),
        resolve_data: ImageHrefResolver::default_data_resolver(),
    };
    let options = usvg::Options { dpi: DPI, max_depth: limits::SVG_DEPTH, ..Default::default() };
    let parsed =
        Tree::from_str(text.trim_start(), &options, &usvg::Resolvers { image_href, ..Default::default() });
    if let Some(link) = linked.get() {
        return Err(Error::Unsupported(format!(
            "the SVG links to the picture {link:?}, and links are never followed; embed the picture, or export a PNG"
        )));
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

/// Collects each stroke's width in pixels and its count of points, and checks embedded pictures.
fn survey(group: &Group, strokes: &mut Vec<(f32, usize)>) -> Result<()> {
    for node in group.children() {
        match node {
            Node::Group(group) => survey(group, strokes)?,
            Node::Path(path) => {
                let (across, down) = path.abs_transform().get_scale();
                let width = path.stroke().map(|stroke| stroke.width().get() * across.min(down));
                strokes.extend(width.map(|width| (width, path.data().points().len())));
            }
            Node::Image(image) => {
                let size = image.size().to_int_size();
                limits::check_drawing_size("a picture in the SVG", Size::new(size.width(), size.height()))?;
            }
            Node::Text(_) => {}
        }
        let mut outcome = Ok(());
        node.subroots(|root| {
            if outcome.is_ok() {
                outcome = survey(root, &mut Vec::new());
            }
        });
        outcome?;
    }
    Ok(())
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

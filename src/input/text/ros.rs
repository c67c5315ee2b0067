//! ROS map_server maps: a YAML file that names an image and says how to read it.
//!
//! Only cells that nav2's map_server calls free are open, and unknown ones if that is asked for.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use yaml_rust2::parser::{Event, Parser};

use super::{World, decode_text, excerpt, lines};
use crate::{
    Error, Grid, Result,
    input::{Content, GridMap, Input, formats, kind::Kind, source::Source},
};

/// A real one has seven lines.
const LONGEST_YAML: usize = 1 << 20;
/// What map savers write for an unknown cell, even beside a `free_thresh` that would make it free.
const UNKNOWN_GREY: u8 = 205;
const KEYS: [&str; 6] = ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// Other kinds of YAML have an `image` too, so it takes two keys.
pub(super) fn is_map(head: &str) -> bool {
    let keys =
        || lines(head).flat_map(|line| line.text.split(['{', ','])).filter_map(|entry| entry.split_once(':'));
    KEYS.iter()
        .filter(|&&wanted| keys().any(|(key, _)| key.trim().trim_matches(['"', '\'']) == wanted))
        .count()
        >= 2
}

/// The image that the map at `path` names.
pub(in crate::input) fn image_path(path: &Path) -> Option<PathBuf> {
    let source = Source::open(path).ok()?;
    Fields::parse(&decode_text(source.bytes().ok()?)).ok()?.image(path.parent()?).ok()
}

pub(super) fn open(text: &str, folder: &Path, allow_unknown: bool) -> Result<Input> {
    let fields = Fields::parse(text)?;
    let resolution = fields.number("resolution", "a number of metres above 0", |metres| metres > 0.0)?;
    let [x, y, yaw] = fields.origin()?;
    let (is_free, image) = (fields.free_test(allow_unknown)?, fields.image(folder)?);
    let open = read_image(&image, is_free).map_err(|error| match error {
        Error::Malformed(fault) | Error::Unsupported(fault) => {
            Error::Malformed(format!("the map's image {}: {fault}", image.display()))
        }
        other => other,
    })?;
    let world = Some(World { size: open.size(), resolution, origin: [x, y], yaw });
    Ok(Input { files: [image].into(), world, ..Input::of_grid(GridMap::new(open, None, None)) })
}

fn read_image(path: &Path, is_free: impl Fn([u8; 4]) -> bool) -> Result<Grid> {
    let not_a_picture = || Error::Unsupported("it is not a picture; name a PGM, PNG or BMP file".to_owned());
    // Opening a pipe would wait for ever.
    if path.exists() && !path.is_file() {
        return Err(not_a_picture());
    }
    let source = Source::open(path)?;
    let Kind::Picture(format) = Kind::of(&source)? else { return Err(not_a_picture()) };
    let Content::Picture(picture) = formats::open(format, source, 1)?.content else {
        return Err(not_a_picture());
    };
    picture.select(is_free)
}

/// Rec. 601, as GraphicsMagick computes it for nav2.
fn luma([red, green, blue]: [u8; 3]) -> usize {
    (306 * usize::from(red) + 601 * usize::from(green) + 117 * usize::from(blue)) >> 10
}

/// The scalars under each top-level key, and the line of the key.
struct Fields(FxHashMap<String, (usize, Vec<String>)>);

impl Fields {
    /// Works on the parser's events, so that aliases are never expanded.
    fn parse(text: &str) -> Result<Self> {
        if text.len() > LONGEST_YAML {
            return Err(Error::limit(format!(
                "the map's YAML is past the limit of {LONGEST_YAML} bytes; shorten it"
            )));
        }
        let (mut parser, mut fields) = (Parser::new_from_str(text), FxHashMap::default());
        let (mut depth, mut item, mut key) = (0, Vec::new(), None::<(String, usize)>);
        loop {
            let invalid = |cause| Error::Malformed(format!("the map is not valid YAML: {cause}"));
            let (event, place) = parser.next_token().map_err(invalid)?;
            match event {
                Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                Event::Scalar(value, ..) => item.push(value),
                Event::DocumentEnd | Event::StreamEnd => return Ok(Self(fields)),
                _ => {}
            }
            if depth != 1 || item.is_empty() && key.is_none() {
                continue;
            }
            let finished = std::mem::take(&mut item);
            match key.take() {
                None => key = Some((finished.concat(), place.line())),
                Some((name, line)) if fields.contains_key(&name) => {
                    return Err(Error::Malformed(format!(
                        "line {line}: {} is given twice; keep one",
                        excerpt(&name)
                    )));
                }
                Some((name, line)) => drop(fields.insert(name, (line, finished))),
            }
        }
    }

    /// Reads the value of `key`, which must be what `wanted` says.
    fn get<T>(&self, key: &str, wanted: &str, read: impl FnOnce(&[String]) -> Option<T>) -> Result<T> {
        let missing = || Error::Malformed(format!("the map has no `{key}`; add it, as {wanted}"));
        let (line, values) = self.0.get(key).ok_or_else(missing)?;
        let found = excerpt(&values.join(", "));
        read(values)
            .ok_or_else(|| Error::Malformed(format!("line {line}: `{key}` is {found}; write {wanted}")))
    }

    fn number(&self, key: &str, wanted: &str, fits: fn(f64) -> bool) -> Result<f64> {
        self.get(key, wanted, |values| match values {
            [value] => finite(value).filter(|&number| fits(number)),
            _ => None,
        })
    }

    fn origin(&self) -> Result<[f64; 3]> {
        self.get("origin", "three numbers, [x, y, yaw]", |values| {
            let [x, y, yaw] = values else { return None };
            // Savers write `-nan` or `.nan` for a map whose orientation was never set.
            let is_unset = yaw.trim_start_matches(['-', '+', '.']).eq_ignore_ascii_case("nan");
            Some([finite(x)?, finite(y)?, if is_unset { 0.0 } else { finite(yaw)? }])
        })
    }

    /// The meaning of the word under `key`, or of the first choice if the key is absent.
    fn choice<T: Copy>(&self, key: &str, wanted: &str, choices: &[(&str, T)]) -> Result<T> {
        if !self.0.contains_key(key) {
            return Ok(choices[0].1);
        }
        let meaning =
            |word: String| Some(choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(&word))?.1);
        self.get(key, wanted, |values| meaning(values.concat()))
    }

    fn image(&self, folder: &Path) -> Result<PathBuf> {
        self.get("image", "the name of a picture file", |values| match values {
            [name] if !name.is_empty() => Some(folder.join(name)),
            _ => None,
        })
    }

    /// Whether a pixel is free.
    fn free_test(&self, allow_unknown: bool) -> Result<impl Fn([u8; 4]) -> bool> {
        let share = |key| self.number(key, "a number from 0 to 1", |share| (0.0..=1.0).contains(&share));
        // Free wins where the two overlap.
        let (free, occupied) = (share("free_thresh")?, share("occupied_thresh")?);
        let flags =
            [("0", false), ("1", true), ("false", false), ("true", true), ("no", false), ("yes", true)];
        let negate = self.choice("negate", "0 or 1", &flags)?;
        let modes = [("trinary", Mode::Trinary), ("scale", Mode::Scale), ("raw", Mode::Raw)];
        let mode = self.choice("mode", "trinary, scale or raw", &modes)?;
        // In single precision, as nav2 has it, so that a grey on the threshold falls the same way.
        let occupancy = |grey: f32| match (mode, negate) {
            (Mode::Raw, _) => grey / 100.0,
            (_, true) => grey / 255.0,
            (_, false) => 1.0 - grey / 255.0,
        };
        let is_free: [bool; 256] = std::array::from_fn(|grey| occupancy(grey as f32) <= free as f32);
        let means_unknown: [bool; 256] = std::array::from_fn(|grey| match mode {
            Mode::Trinary => !is_free[grey] && occupancy(grey as f32) < occupied as f32,
            Mode::Scale => false,
            Mode::Raw => grey > 100,
        });
        Ok(move |[colour @ .., alpha]: [u8; 4]| {
            let grey = luma(colour);
            let is_saved_unknown = mode == Mode::Trinary && colour == [UNKNOWN_GREY; 3] && is_free[grey];
            if alpha < u8::MAX || is_saved_unknown || means_unknown[grey] {
                allow_unknown
            } else {
                is_free[grey]
            }
        })
    }
}

fn finite(value: &str) -> Option<f64> {
    value.parse().ok().filter(|number: &f64| number.is_finite())
}

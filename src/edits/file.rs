//! The edits file. Its types are apart from [`Edits`], so that no change there can alter the format.
//!
//! A new field needs a new version, and every release reads all earlier ones. Version 2 adds `no_invert`.

use std::{fs::File, io::Read, path::Path};

use serde::{Deserialize, Serialize};

use super::{Brush, Edits, Stroke};
use crate::{
    Error, Point, Rect, Result, Size,
    file::write_file,
    input::decode_text,
    vision::{Preset, Settings},
};

const FORMAT: &str = "mazeflood-edits";
const VERSION: u64 = 2;
/// Room for over a million points, which is hours of drawing.
const MOST_BYTES: usize = 16 << 20;

/// What every version begins with.
#[derive(Deserialize)]
#[serde(expecting = "an object with \"format\" and \"version\"")]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: String,
    version: u64,
    picture: Size,
    #[serde(default)]
    settings: StoredSettings,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finish: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    crop: Option<Rect>,
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    boxed: Option<Rect>,
    #[serde(default)]
    strokes: Vec<StoredStroke>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StoredSettings {
    preset: Preset,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell_size: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    neighborhood: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wall_threshold: Option<u32>,
    invert: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    no_invert: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredStroke {
    #[serde(with = "StoredBrush")]
    brush: Brush,
    width: u32,
    points: Vec<Point>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Brush", rename_all = "lowercase")]
enum StoredBrush {
    Wall,
    Erase,
}

impl Edits {
    /// Reads an edits file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        File::open(path)
            .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|source| Error::Read { path: path.to_owned(), source })?;
        parse(&bytes, &path.display().to_string())
    }

    /// Reads the contents of an edits file.
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        parse(bytes, "the edits file")
    }

    /// The contents of an edits file, in the oldest version that holds them.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&Stored::from(self)).expect("plain data is valid JSON") + "\n"
    }

    /// Writes an edits file, whole or not at all. Edits that could not be read back are refused.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let json = self.to_json();
        parse(json.as_bytes(), "the edits to save")?;
        write_file(path.as_ref(), |out| out.write_all(json.as_bytes()))
    }

    /// Names the first value that makes no sense.
    fn fault(&self) -> Option<String> {
        let picture = self.picture;
        let point_fault = |name: &str, point: &Point| {
            (!picture.contains(*point)).then(|| format!("{name} {point} is off its {picture} picture"))
        };
        let area_fault = |name: &str, area: Rect| {
            let fits = |from: u32, length: u32, all: u32| from < all && (1..=all - from).contains(&length);
            (!fits(area.x, area.width, picture.width) || !fits(area.y, area.height, picture.height))
                .then(|| format!("the {name} is empty or reaches off its {picture} picture"))
        };
        let stroke_fault = |(number, stroke): (usize, &Stroke)| {
            if stroke.width == 0 || stroke.points.is_empty() {
                return Some(format!("stroke {number} needs a width and at least one point"));
            }
            let fault = stroke.points.iter().find_map(|point| point_fault("the point", point))?;
            Some(format!("in stroke {number}, {fault}"))
        };
        (self.start.and_then(|start| point_fault("the start", &start)))
            .or_else(|| point_fault("the finish", &self.finish?))
            .or_else(|| area_fault("crop", self.settings.crop?))
            .or_else(|| area_fault("box", self.boxed?))
            .or_else(|| (1..).zip(&self.strokes).find_map(stroke_fault))
    }
}

fn parse(bytes: &[u8], name: &str) -> Result<Edits> {
    let malformed =
        |cause: String| Error::Malformed(format!("{name}: {cause}; correct it, or save the edits again"));
    if bytes.len() > MOST_BYTES {
        return Err(Error::limit(format!("{name} is over the limit of {} MiB for edits", MOST_BYTES >> 20)));
    }
    let text = &*decode_text(bytes);
    let header: Header = serde_json::from_str(text).map_err(|cause| malformed(cause.to_string()))?;
    if header.format.as_deref() != Some(FORMAT) {
        let advice = "the window saves such files";
        return Err(Error::Unsupported(format!("{name} is not marked \"format\": \"{FORMAT}\"; {advice}")));
    }
    let edits: Edits = match header.version {
        Some(1..=VERSION) => {
            serde_json::from_str::<Stored>(text).map_err(|cause| malformed(cause.to_string()))?.into()
        }
        Some(newer @ 3..) => {
            return Err(Error::Unsupported(format!(
                "{name} has version {newer}, and this mazeflood reads up to version {VERSION}; update mazeflood"
            )));
        }
        _ => return Err(malformed("it needs a \"version\", from 1".to_owned())),
    };
    edits.fault().map_or(Ok(edits), |fault| Err(malformed(fault)))
}

impl From<Stored> for Edits {
    fn from(file: Stored) -> Self {
        let Stored { picture, start, finish, crop, boxed, .. } = file;
        let StoredSettings { preset, cell_size, neighborhood, wall_threshold, invert, no_invert } =
            file.settings;
        let settings = Settings { preset, cell_size, neighborhood, wall_threshold, invert, no_invert, crop };
        let stroke = |stroke: StoredStroke| Stroke::new(stroke.brush, stroke.width, stroke.points);
        Self {
            picture,
            settings,
            start,
            finish,
            boxed,
            strokes: file.strokes.into_iter().map(stroke).collect(),
        }
    }
}

impl From<&Edits> for Stored {
    fn from(edits: &Edits) -> Self {
        let Settings { preset, cell_size, neighborhood, wall_threshold, invert, no_invert, crop } =
            edits.settings;
        let stroke =
            |&Stroke { brush, width, ref points }| StoredStroke { brush, width, points: points.to_vec() };
        Self {
            format: FORMAT.to_owned(),
            version: if no_invert { VERSION } else { 1 },
            picture: edits.picture,
            settings: StoredSettings { preset, cell_size, neighborhood, wall_threshold, invert, no_invert },
            start: edits.start,
            finish: edits.finish,
            crop,
            boxed: edits.boxed,
            strokes: edits.strokes.iter().map(stroke).collect(),
        }
    }
}

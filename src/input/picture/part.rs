//! A rectangle of a picture as a picture of its own. It is cut out as the rows stream past.

use std::ops::Range;

use super::{Bands, Decode, Header, Picture, Samples, Word};
use crate::{Rect, Result, Size, backend::Job};

struct Part {
    whole: Picture,
    area: Rect,
}

impl Picture {
    /// `area` lies within the upright picture.
    pub fn part(&self, area: Rect) -> Result<Self> {
        let samples = Samples::interleaved(if self.is_grey() { 1 } else { 3 }, Word::Byte);
        let header =
            Header::new(Size::new(area.width, area.height), samples, Part { whole: self.clone(), area });
        Self::new(Header { dpi: self.dpi(), ..header })
    }

    /// RGB rows that were made in memory.
    pub fn of_rows(image: image::RgbImage, dpi: Option<[f64; 2]>) -> Result<Self> {
        Self::new(Header { dpi, ..crate::input::formats::in_memory(image.into()) })
    }
}

impl Decode for Part {
    fn decode(&self, _: Range<u32>, bands: &mut Bands) -> Result<()> {
        let (Rect { x, y, width, height }, kept_bytes) = (self.area, bands.row_bytes());
        let pixel = kept_bytes / width as usize;
        let row_bytes = self.whole.size().width as usize * pixel;
        let mut cut = |first: u32, rows: &[u8]| {
            let numbered = (first..).zip(rows.chunks_exact(row_bytes));
            let inside = numbered.filter(|(row, _)| (y..y + height).contains(row));
            let kept = Vec::from_iter(inside.map(|(_, row)| &row[x as usize * pixel..][..kept_bytes]));
            bands.copy(&kept.concat())
        };
        match pixel {
            1 => self.whole.grey_bands(&Job::default(), &mut cut),
            _ => self.whole.rgb_bands(&Job::default(), &mut cut),
        }
    }
}

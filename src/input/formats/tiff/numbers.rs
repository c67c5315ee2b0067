//! Floating-point, signed and very wide samples. They are decoded in one piece, by the `tiff` crate,
//! because only their range tells which number is white.

use std::ops::Range;

use tiff::decoder::{Decoder, DecodingResult, Limits};

use super::{Coding, Tiff, failure, unsupported};
use crate::{
    Result,
    input::{
        limits,
        picture::{Bands, Channels, Decode, Header, Model, Samples, Word},
    },
};

/// Maps mark a cell without data by a number near the largest that a float holds.
const NO_DATA: f64 = 1e30;

struct Numbers {
    tiff: Tiff,
    directory: usize,
}

pub(super) fn open(tiff: Tiff, samples: Samples, directory: usize) -> Result<Header> {
    let (Samples::Direct(channels), false) = (samples, matches!(tiff.coding, Coding::Jpeg { .. })) else {
        return Err(unsupported("a palette or JPEG compression of such numbers"));
    };
    // The decoder fails on these.
    if tiff.planes > 1 && tiff.chunk.width != tiff.size.width {
        return Err(unsupported("such numbers in both planes and tiles"));
    }
    let count = tiff.size.area() * channels.count as u64;
    limits::check_memory("this TIFF of wide numbers", count * (tiff.sample_bits as u64 / 8 + 1))?;
    // The decoder turns ink into brightness.
    let model = if channels.model == Model::Ink { Model::Grey } else { channels.model };
    let samples = Samples::Direct(Channels { model, word: Word::Byte, ..channels });
    Ok(Header {
        costly: true,
        may_stream_a_scan: false,
        ..Header::new(tiff.size, samples, Numbers { tiff, directory })
    })
}

impl Numbers {
    /// Black is 0 and white is 1, unless numbers lie beyond them. What is no number is black.
    fn narrow<T: Copy>(&self, stored: &[T], number: impl Fn(T) -> f64, out: &mut [u8]) {
        let numbers = stored.iter().map(|&sample| number(sample)).filter(|number| number.abs() < NO_DATA);
        let (black, white) =
            numbers.fold((0.0, 1.0), |(low, high), number| (number.min(low), number.max(high)));
        let scale = 255.0 / (white - black);
        for (plane, samples) in stored.chunks_exact(out.len() / self.tiff.planes).enumerate() {
            for (level, &sample) in out.iter_mut().skip(plane).step_by(self.tiff.planes).zip(samples) {
                let number = number(sample);
                *level = if number.abs() < NO_DATA { ((number - black) * scale + 0.5) as u8 } else { 0 };
            }
        }
    }
}

impl Decode for Numbers {
    fn decode(&self, rows: Range<u32>, bands: &mut Bands) -> Result<()> {
        let mut allowance = Limits::default();
        allowance.decoding_buffer_size = limits::MEMORY_BYTES as usize;
        allowance.intermediate_buffer_size = limits::MEMORY_BYTES as usize;
        let mut decoder = Decoder::new(self.tiff.source.reader()).map_err(failure)?.with_limits(allowance);
        let mut stored = DecodingResult::U8(Vec::new());
        decoder.seek_to_image(self.directory).map_err(failure)?;
        decoder.read_image_to_buffer(&mut stored).map_err(failure)?;
        if stored.as_buffer(0).byte_len() != rows.len() * bands.row_bytes() * self.tiff.sample_bits / 8 {
            return Err(unsupported("extra channels of such numbers"));
        }
        bands.one(rows.len(), |out| {
            match &stored {
                DecodingResult::F16(stored) => self.narrow(stored, f64::from, out),
                DecodingResult::F32(stored) => self.narrow(stored, f64::from, out),
                DecodingResult::F64(stored) => self.narrow(stored, f64::from, out),
                DecodingResult::I8(stored) => self.narrow(stored, f64::from, out),
                DecodingResult::I16(stored) => self.narrow(stored, f64::from, out),
                DecodingResult::I32(stored) => self.narrow(stored, f64::from, out),
                DecodingResult::I64(stored) => self.narrow(stored, |sample| sample as f64, out),
                DecodingResult::U8(stored) => self.narrow(stored, f64::from, out),
                DecodingResult::U16(stored) => self.narrow(stored, f64::from, out),
                DecodingResult::U32(stored) => self.narrow(stored, f64::from, out),
                DecodingResult::U64(stored) => self.narrow(stored, |sample| sample as f64, out),
            }
            Ok(())
        })
    }
}

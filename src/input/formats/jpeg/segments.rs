//! What the JPEG decoder does not tell: the resolution, the orientation, and how the scan is laid out.

use std::{io::BufRead, ops::Range};

use super::{huffman::Codes, skim::Block};
use crate::{
    Size,
    input::{formats::CENTIMETRES_AN_INCH, picture::Orientation},
};

const BASELINE: u8 = 0xc0;
const EXTENDED: u8 = 0xc1;
const PROGRESSIVE: u8 = 0xc2;
const HUFFMAN_TABLES: u8 = 0xc4;
const FIRST_RESTART: u8 = 0xd0;
const LAST_RESTART: u8 = 0xd7;
const START: u8 = 0xd8;
pub(super) const END: u8 = 0xd9;
const SCAN: u8 = 0xda;
const QUANTISATION_TABLES: u8 = 0xdb;
const RESTART_INTERVAL: u8 = 0xdd;
const JFIF: u8 = 0xe0;
const EXIF: u8 = 0xe1;
const ADOBE: u8 = 0xee;

/// A Huffman table under its name: its kind in the high four bits, 0 for means, and its number in the low.
pub(super) type Named = (u8, Codes);

pub(in crate::input) fn marker_has_length(marker: u8) -> bool {
    !matches!(marker, 0x00 | 0x01 | FIRST_RESTART..=END | 0xff)
}

/// The next marker's code, and the place just after it.
fn next_marker(bytes: &[u8], from: usize) -> Option<(u8, usize)> {
    let mut rest = bytes.get(from..)?;
    loop {
        rest.skip_until(0xff).ok()?;
        if !matches!(rest.first()?, 0x00 | 0xff) {
            return Some((rest[0], bytes.len() - rest.len() + 1));
        }
    }
}

/// Each segment's marker, and the place of its length and body, up to the end of the picture.
fn walk(bytes: &[u8]) -> impl Iterator<Item = (u8, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let (marker, after) = next_marker(bytes, at).filter(|&(marker, _)| marker != END)?;
            at = after;
            if marker_has_length(marker) {
                at += usize::from(number(bytes, after)?.max(2));
                return Some((marker, after..at));
            }
        }
    })
}

/// The segments up to the first scan's header.
pub(super) struct Segments<'a> {
    bytes: &'a [u8],
    found: Vec<(u8, Range<usize>)>,
}

impl<'a> Segments<'a> {
    pub fn of(bytes: &'a [u8]) -> Self {
        let mut found = Vec::new();
        for (marker, span) in walk(bytes) {
            found.push((marker, span));
            if marker == SCAN {
                break;
            }
        }
        Self { bytes, found }
    }

    fn body(&self, markers: &[u8]) -> Option<&'a [u8]> {
        let (_, span) = self.found.iter().rfind(|(marker, _)| markers.contains(marker))?;
        self.bytes.get(span.start + 2..span.end)
    }

    /// What follows `name` in each segment that starts with it. Other kinds of metadata share the marker.
    fn named(&self, marker: u8, name: &'static [u8]) -> impl Iterator<Item = &'a [u8]> {
        let marked = self.found.iter().filter(move |(found, _)| *found == marker);
        marked.filter_map(move |(_, span)| self.bytes.get(span.start + 2..span.end)?.strip_prefix(name))
    }

    pub fn orientation(&self) -> Option<Orientation> {
        self.named(EXIF, b"Exif\0\0").find_map(Orientation::from_exif)
    }

    pub fn dpi(&self) -> Option<[f64; 2]> {
        let body = self.named(JFIF, b"JFIF\0").next()?;
        let unit = match body.get(2)? {
            1 => 1.0,
            2 => CENTIMETRES_AN_INCH,
            _ => return None,
        };
        Some([number(body, 3)?, number(body, 5)?].map(|density| f64::from(density) * unit))
    }

    pub fn unusual_coding(&self) -> Option<&'static str> {
        self.found.iter().find_map(|(marker, span)| match marker {
            0xc3 => Some("lossless coding"),
            0xc5..=0xc7 | 0xde => Some("hierarchical coding"),
            0xc9..=0xcf => Some("arithmetic coding"),
            &(BASELINE..=PROGRESSIVE) if self.bytes.get(span.start + 2) == Some(&12) => {
                Some("12-bit samples")
            }
            _ => None,
        })
    }

    pub fn has_end(&self) -> bool {
        let scans = self.scan_start().and_then(|start| self.bytes.get(start..));
        scans.is_some_and(|scans| memchr::memmem::rfind(scans, &[0xff, END]).is_some())
    }

    /// The sampling factors of each component, if one sequential scan holds them all.
    fn sampling(&self) -> Option<impl Iterator<Item = u8> + Clone> {
        let components = self.body(&[BASELINE, EXTENDED])?.get(6..)?.as_chunks::<3>().0;
        let whole = usize::from(*self.body(&[SCAN])?.first()?) == components.len();
        // A lone component's blocks are not grouped, whatever its factors say.
        whole.then(|| {
            components.iter().map(|component| if components.len() == 1 { 0x11 } else { component[1] })
        })
    }

    /// Whether a progressive picture stops before the last bit of its first component's detail.
    /// The decoder would take the blurred picture for the whole.
    pub fn lacks_scans(&self) -> bool {
        let Some(luma) = self.body(&[PROGRESSIVE]).and_then(|frame| frame.get(6)) else { return false };
        let finishes_detail = |span: Range<usize>| match self.bytes.get(span) {
            Some([_, _, 1, component, _, first, _, bits]) => {
                component == luma && *first > 0 && bits & 15 == 0
            }
            _ => false,
        };
        !walk(self.bytes).any(|(marker, span)| marker == SCAN && finishes_detail(span))
    }

    /// Whether the scans bring the last bit of every coefficient of every component.
    pub fn has_every_scan(&self) -> bool {
        let Some(&components) = self.body(&[PROGRESSIVE]).and_then(|frame| frame.get(5)) else { return true };
        let finished = |(marker, span): (u8, Range<usize>)| match self.bytes.get(span) {
            Some(&[_, _, components, .., first, last, bits]) if marker == SCAN && bits & 15 == 0 => {
                usize::from(components) * (first..=last).len()
            }
            _ => 0,
        };
        walk(self.bytes).map(finished).sum::<usize>() >= 64 * usize::from(components)
    }

    pub fn is_one_scan(&self) -> bool {
        self.sampling().is_some()
    }

    /// The pixels whose blocks are stored together.
    pub fn unit(&self) -> Option<Size> {
        let side =
            |shift: u8| Some(8 * u32::from(self.sampling()?.map(|both| both >> shift & 15).max()?.max(1)));
        Some(Size::new(side(4)?, side(0)?))
    }

    /// The blocks of one unit, and the tables that they use.
    pub fn blocks(&self) -> Option<(Vec<Block>, Vec<Named>)> {
        let (frame, scan) = (self.body(&[BASELINE, EXTENDED])?.get(6..)?, self.body(&[SCAN])?.get(1..)?);
        let (stated, mut blocks, mut used) = (self.tables()?, Vec::new(), Vec::<Named>::new());
        for (component, factors) in self.sampling()?.enumerate() {
            let &[name, tables] = scan.as_chunks().0.get(component)?;
            let mut index = |name: u8| {
                used.iter().position(|table| table.0 == name).or_else(|| {
                    used.push(stated.iter().rfind(|table| table.0 == name)?.clone());
                    Some(used.len() - 1)
                })
            };
            let block = [component, index(tables >> 4)?, index(0x10 | tables & 15)?];
            (name == frame[3 * component] && component < 4).then_some(())?;
            blocks.extend(std::iter::repeat_n(block, usize::from((factors >> 4) * (factors & 15))));
        }
        Some((blocks, used))
    }

    fn tables(&self) -> Option<Vec<Named>> {
        let mut tables = Vec::new();
        for (_, span) in self.found.iter().filter(|(marker, _)| *marker == HUFFMAN_TABLES) {
            let mut rest = self.bytes.get(span.start + 2..span.end)?;
            while let Some((&[name, ref counts @ ..], after)) = rest.split_first_chunk::<17>() {
                let symbols;
                (symbols, rest) = after.split_at_checked(counts.iter().copied().map(usize::from).sum())?;
                tables.push((name, Codes { counts: *counts, symbols: symbols.to_vec() }));
            }
        }
        Some(tables)
    }

    /// The units from one restart marker to the next.
    pub fn restart_interval(&self) -> Option<u32> {
        number(self.body(&[RESTART_INTERVAL])?, 0).filter(|&units| units > 0).map(u32::from)
    }

    pub fn scan_start(&self) -> Option<usize> {
        Some(self.found.last()?.1.end)
    }

    /// Where each interval of the scan starts, and where one after the last would.
    pub fn restarts(&self) -> Option<Vec<usize>> {
        let mut cuts = vec![self.scan_start()?];
        loop {
            let expected = restart_marker(cuts.len() - 1);
            let (marker, after) = next_marker(self.bytes, cuts[cuts.len() - 1])?;
            cuts.push(after);
            if marker != expected {
                return (marker == END).then_some(cuts);
            }
        }
    }

    /// The segments that decoding needs, and the place of the height among them. `tables` replace their namesakes.
    pub fn bare_header(&self, tables: &[Named]) -> (Vec<u8>, usize) {
        let needed =
            [BASELINE, EXTENDED, HUFFMAN_TABLES, QUANTISATION_TABLES, RESTART_INTERVAL, JFIF, ADOBE, SCAN];
        let (mut header, mut height_at) = (vec![0xff, START], 0);
        for (marker, span) in self.found.iter().filter(|(marker, _)| needed.contains(marker)) {
            for (name, Codes { counts, symbols }) in tables.iter().filter(|_| *marker == SCAN) {
                let length = (3 + counts.len() + symbols.len()) as u16;
                header.extend(
                    [&[0xff, HUFFMAN_TABLES][..], &length.to_be_bytes(), &[*name], counts, symbols].concat(),
                );
            }
            header.extend([0xff, *marker]);
            if matches!(*marker, BASELINE | EXTENDED) {
                height_at = header.len() + 3;
            }
            header.extend_from_slice(&self.bytes[span.clone()]);
        }
        (header, height_at)
    }
}

/// The marker that ends the interval of this index.
pub(super) fn restart_marker(interval: usize) -> u8 {
    FIRST_RESTART + (interval % usize::from(LAST_RESTART - FIRST_RESTART + 1)) as u8
}

fn number(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_be_bytes(*bytes.get(at..)?.first_chunk()?))
}

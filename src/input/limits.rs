//! The largest inputs that are taken. docs/limits.md states them for users.

use crate::{Error, Result, Setting, Size};

/// An A0 sheet at 1200 dpi has 2.2 billion.
const PIXELS: u64 = 2_500_000_000;
/// Keeps one row far below a GPU binding.
pub(super) const SIDE: u32 = 1_000_000;
/// A cell takes five bytes here and several more in the vision layers.
const CELLS: u64 = 250_000_000;
/// The sum of a channel over one cell fits 32 bits.
const CELL_SIZE: u32 = 4096;
/// For whatever cannot be streamed: a file, a text, a decoder's buffers.
pub(super) const MEMORY_BYTES: u64 = 1_200_000_000;
/// For an SVG, or the drawing commands of a PDF page, which take many times their size once parsed.
#[cfg(any(feature = "pdf", feature = "svg"))]
pub(super) const DRAWING_BYTES: u64 = 100_000_000;
/// A rendered page takes four bytes a pixel, and as many again for each layer.
#[cfg(any(feature = "pdf", feature = "svg"))]
const DRAWING_PIXELS: u64 = 200_000_000;
/// The renderer recurses once a level, on a thread's small stack.
#[cfg(feature = "svg")]
pub(super) const SVG_DEPTH: u32 = 256;
pub(super) const PAGES: u32 = 100_000;
/// Finishes in one grid file.
pub(super) const MARKS: usize = 1_000_000;

/// The size of so many columns and rows, if it is within the limits.
pub(super) fn checked_size(width: usize, height: usize) -> Result<Size> {
    let [width, height] = [width, height].map(|side| side.try_into().unwrap_or(u32::MAX));
    let size = Size::new(width, height);
    check_size(size).map(|()| size)
}

pub(super) fn check_costs(size: Size) -> Result<()> {
    if size.area() > CELLS {
        return Err(Error::limit(format!("{size} costs are past the limit of {CELLS}; crop or shrink them")));
    }
    Ok(())
}

pub(super) fn too_many_marks() -> String {
    format!("the marks are past the limit of {MARKS}; keep the outermost finishes")
}

pub(super) fn check_size(size: Size) -> Result<()> {
    if size.area() == 0 {
        return Err(Error::Malformed(format!("the input is {size} and so holds nothing")));
    }
    if size.area() > PIXELS || size.width.max(size.height) > SIDE {
        return Err(Error::limit(format!(
            "the input is {size}, past the limit of {PIXELS} pixels and {SIDE} a side; crop or shrink it"
        )));
    }
    Ok(())
}

/// Refuses to hold `what` in memory if it is too large.
pub(super) fn check_memory(what: &str, bytes: u64) -> Result<()> {
    if bytes > MEMORY_BYTES {
        return Err(Error::limit(format!(
            "{what} needs {} MB of memory, past the limit of {} MB; shrink it, or save it as a \
             non-interlaced PNG or a TIFF in strips",
            bytes.div_ceil(1_000_000),
            MEMORY_BYTES / 1_000_000
        )));
    }
    Ok(())
}

pub(super) fn check_cells(pixels: Size, cell_size: u32) -> Result<()> {
    if !(1..=CELL_SIZE).contains(&cell_size) {
        return Err(Error::invalid_option(format!(
            "a cell size of {cell_size} cannot be used; give one from 1 to {CELL_SIZE}"
        ))
        .mended_by(Setting::CellSize));
    }
    let cells = pixels.in_blocks(cell_size);
    if cells.area() > CELLS {
        return Err(Error::limit(format!(
            "{cells} cells are past the limit of {CELLS}; give a larger cell size, or take the exact preset"
        ))
        .mended_by(Setting::CellSize));
    }
    Ok(())
}

/// The index from zero of `page`, which counts from one.
pub(super) fn page_index(page: u32, pages: usize) -> Result<usize> {
    if pages > PAGES as usize {
        return Err(Error::limit(format!("the file is past the limit of {PAGES} pages; split it")));
    }
    if page == 0 || page as usize > pages {
        let count = if pages == 1 { "one page".to_owned() } else { format!("{pages} pages") };
        return Err(Error::invalid_option(format!("there is no page {page}: the file has {count}"))
            .mended_by(Setting::Page));
    }
    Ok(page as usize - 1)
}

#[cfg(any(feature = "pdf", feature = "svg"))]
pub(super) fn check_drawing_bytes(what: &str, bytes: u64) -> Result<()> {
    if bytes > DRAWING_BYTES {
        let limit = DRAWING_BYTES / 1_000_000;
        return Err(Error::limit(format!("{what} is past the limit of {limit} MB; export it as a PNG")));
    }
    Ok(())
}

#[cfg(any(feature = "pdf", feature = "svg"))]
pub(super) fn check_drawing_size(what: &str, size: Size) -> Result<()> {
    if size.area() > DRAWING_PIXELS {
        return Err(Error::limit(format!(
            "{what} is {size}, past the limit of {DRAWING_PIXELS} pixels; shrink it, or export it as a PNG"
        )));
    }
    Ok(())
}

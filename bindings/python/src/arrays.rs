//! NumPy's arrays in and out. An array is read where it lies, and an answer is handed over without a copy.

use std::{ffi::c_int, slice};

use bytemuck::Pod;
use mazeflood::{
    Costs, Grid, Input, IntoInput, Point, Size,
    image::{DynamicImage, ImageBuffer},
};
use pyo3::{
    buffer::PyUntypedBuffer, exceptions::PyTypeError, ffi, prelude::*, sync::PyOnceLock, types::PyType,
};

use crate::errors::{Error, raised};

/// A `numpy.ndarray`.
pub type Ndarray<'py> = Bound<'py, PyAny>;

fn ndarray(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static NDARRAY: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    NDARRAY.import(py, "numpy", "ndarray")
}

/// Numbers that an array borrows, and keeps alive.
#[pyclass(module = "mazeflood")]
struct Memory(Box<dyn Bytes>);

trait Bytes: Send + Sync {
    fn bytes(&mut self) -> &mut [u8];
}

impl<T: Pod + Send + Sync> Bytes for Vec<T> {
    fn bytes(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(self)
    }
}

#[pymethods]
impl Memory {
    unsafe fn __getbuffer__(this: Bound<Self>, view: *mut ffi::Py_buffer, flags: c_int) -> PyResult<()> {
        let bytes = std::ptr::from_mut(this.try_borrow_mut()?.0.bytes());
        // SAFETY: The view holds a reference to `this`, whose numbers never move and are never read from Rust.
        match unsafe {
            ffi::PyBuffer_FillInfo(view, this.as_ptr(), bytes.cast(), bytes.len() as isize, 0, flags)
        } {
            0 => Ok(()),
            _ => Err(PyErr::fetch(this.py())),
        }
    }
}

/// A number, and NumPy's name for it.
pub trait Number: Pod + Send + Sync {
    const DTYPE: &str;
}

impl Number for i64 {
    const DTYPE: &str = "i8";
}

impl Number for f32 {
    const DTYPE: &str = "f4";
}

impl Number for f64 {
    const DTYPE: &str = "f8";
}

pub fn table<T: Number>(py: Python<'_>, numbers: Vec<T>, columns: usize) -> PyResult<Ndarray<'_>> {
    ndarray(py)?.call1(((numbers.len() / columns, columns), T::DTYPE, Memory(Box::new(numbers))))
}

/// An N×2 array.
pub fn pairs<T: Number>(py: Python<'_>, pairs: Vec<[T; 2]>) -> PyResult<Ndarray<'_>> {
    table(py, pairs.into_flattened(), 2)
}

pub fn xy(point: Point) -> [i64; 2] {
    [point.x.into(), point.y.into()]
}

/// An array that lies row by row in memory.
pub struct Array<'py> {
    object: Ndarray<'py>,
    buffer: PyUntypedBuffer,
}

impl<'py> Array<'py> {
    /// `object` is copied only if it lies otherwise. What is masked becomes 0.
    pub fn of(object: &Bound<'py, PyAny>) -> PyResult<Self> {
        if object.is_exact_instance(ndarray(object.py())?)
            && let Ok(buffer) = PyUntypedBuffer::get(object)
            && buffer.is_c_contiguous()
        {
            return Ok(Self { object: object.clone(), buffer });
        }
        let filled = if object.hasattr("filled")? { &object.call_method1("filled", (0,))? } else { object };
        let object = object.py().import("numpy")?.call_method1("ascontiguousarray", (filled,))?;
        Ok(Self { buffer: PyUntypedBuffer::get(&object)?, object })
    }

    pub fn is_boolean(&self) -> bool {
        self.buffer.format() == c"?"
    }

    /// The items, if they are aligned `T`s under one of the `struct` module's `codes`.
    fn items<T: Pod>(&self, codes: &[u8]) -> Option<&[T]> {
        let &[code] = self.buffer.format().to_bytes() else { return None };
        // SAFETY: The buffer is contiguous, and stays where it is while it is held.
        let bytes =
            unsafe { slice::from_raw_parts(self.buffer.buf_ptr().cast::<u8>(), self.buffer.len_bytes()) };
        (codes.contains(&code) && self.buffer.item_size() == size_of::<T>())
            .then(|| bytemuck::try_cast_slice(bytes).ok())?
    }
}

fn size(rows: usize, columns: usize) -> Size {
    let [width, height] = [columns, rows].map(|side| side.try_into().unwrap_or(u32::MAX));
    Size::new(width, height)
}

/// A grid of booleans or costs, and what each of its costs counts for.
///
/// If all open cells cost the same and `may_scale`, one bit a cell is all that is kept.
pub fn grid(array: &Array, may_scale: bool) -> PyResult<(Input, f32)> {
    let &[rows, columns] = array.buffer.shape() else {
        let shape = array.object.getattr("shape")?;
        return Err(Error::new_err(format!("the grid's shape is {shape}; give rows and columns")));
    };
    let (py, size) = (array.object.py(), size(rows, columns));
    if let Some(cells) = array.items::<u8>(b"?") {
        let open = py.detach(|| Grid::from_cells(size, cells, |cell| cell != 0));
        return Ok((open.into_input().map_err(raised)?, 1.0));
    }
    macro_rules! read_as {
        ($number:ty, $codes:expr, $cost:expr) => {
            if let Some(cells) = array.items::<$number>($codes) {
                return py.detach(|| of_numbers(size, cells, $cost, may_scale)).map_err(raised);
            }
        };
    }
    read_as!(f32, b"f", |cost| cost);
    read_as!(f64, b"d", Costs::narrowed);
    read_as!(u8, b"B", f32::from);
    read_as!(i32, b"il", |cost| cost as f32);
    read_as!(i64, b"lq", |cost| cost as f32);
    let dtype = array.object.getattr("dtype")?;
    if !"iuf".contains(dtype.getattr("kind")?.extract::<char>()?) {
        return Err(PyTypeError::new_err(format!("the grid holds {dtype}; give booleans or numbers")));
    }
    grid(&Array::of(&array.object.call_method1("astype", ("float64",))?)?, may_scale)
}

fn of_numbers<T: Copy>(
    size: Size,
    cells: &[T],
    cost: impl Fn(T) -> f32 + Copy,
    may_scale: bool,
) -> mazeflood::Result<(Input, f32)> {
    let is_open = move |cell| Costs::is_open(cost(cell));
    let first = cells.iter().find(|&&cell| is_open(cell)).map_or(1.0, |&cell| cost(cell));
    // A chunk is tested without a branch, and the first that differs ends the test.
    let is_even = |chunk: &[T]| {
        chunk.iter().fold(true, |so_far, &cell| so_far & (!is_open(cell) | (cost(cell) == first)))
    };
    if may_scale && cells.chunks(1024).all(is_even) {
        return Ok((Grid::from_cells(size, cells, is_open).into_input()?, first));
    }
    Ok((Costs::new(size, cells.iter().map(|&cell| cost(cell)).collect()).into_input()?, 1.0))
}

/// Grey, RGB or RGBA pixels. They are copied, since the caller may draw on the array while a solution still shows it.
pub fn picture(array: &Array) -> PyResult<Input> {
    let (size, channels) = match *array.buffer.shape() {
        [rows, columns] => (size(rows, columns), 1),
        [rows, columns, channels @ (1 | 3 | 4)] => (size(rows, columns), channels),
        _ => {
            let shape = array.object.getattr("shape")?;
            return Err(Error::new_err(format!(
                "the picture's shape is {shape}; give grey, RGB or RGBA rows"
            )));
        }
    };
    macro_rules! read_as {
        ($sample:ty, $code:expr => $grey:ident, $rgb:ident, $rgba:ident) => {
            if let Some(samples) = array.items::<$sample>($code) {
                let (samples, Size { width, height }) = (samples.to_vec(), size);
                let image = match channels {
                    1 => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::$grey),
                    3 => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::$rgb),
                    _ => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::$rgba),
                };
                return image.unwrap_or_default().into_input().map_err(raised);
            }
        };
    }
    read_as!(u8, b"B" => ImageLuma8, ImageRgb8, ImageRgba8);
    read_as!(u16, b"H" => ImageLuma16, ImageRgb16, ImageRgba16);
    let advice = "give uint8 or uint16 pixels or booleans, or pass costs=True";
    Err(PyTypeError::new_err(format!("the picture holds {}; {advice}", array.object.getattr("dtype")?)))
}

/// The pixels of a PIL image, turned upright as those of its file would be.
pub fn of_pil<'py>(image: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
    let upright = image.py().import("PIL.ImageOps")?.call_method1("exif_transpose", (image,))?;
    let mode = match &*upright.getattr("mode")?.extract::<String>()? {
        "I;16" => return Array::of(&upright),
        _ if upright.getattr("has_transparency_data")?.is_truthy()? => "RGBA",
        "1" | "L" => "L",
        _ => "RGB",
    };
    Array::of(&upright.call_method1("convert", (mode,))?)
}

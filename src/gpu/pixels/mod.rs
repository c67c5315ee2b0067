//! The kernels that see every pixel. Rows go to the device in bands that fit a binding.

mod bands;
mod ink;
mod reduce;
mod threshold;

pub(crate) type Ink<'a> = bands::Upload<'a, ink::Ink>;
pub(crate) type Reduce<'a> = bands::Upload<'a, reduce::Reduce>;
pub(crate) type Threshold<'a> = bands::Upload<'a, threshold::Threshold>;

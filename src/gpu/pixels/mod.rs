//! The host side of the shaders that reduce pixels to cells.

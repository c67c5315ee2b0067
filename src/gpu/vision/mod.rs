//! The host side of the shaders that find walls and marks among the cells.

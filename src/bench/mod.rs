//! Side-by-side measurements, behind `mazeflood bench`.

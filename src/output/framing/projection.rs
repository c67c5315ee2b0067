//! Maps of the plane that keep straight lines straight, as a camera does.

use crate::route::Place;

/// A matrix on homogeneous coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::output) struct Projection([[f64; 3]; 3]);

impl Projection {
    pub const NONE: Self = Self::scaling([1.0; 2], [0.0; 2]);

    /// Multiplies by `scale`, and then adds `offset`.
    pub const fn scaling(scale: [f64; 2], offset: Place) -> Self {
        Self([[scale[0], 0.0, offset[0]], [0.0, scale[1], offset[1]], [0.0, 0.0, 1.0]])
    }

    /// Takes four corners, clockwise from the top left, to those of the rectangle from 0 to `size`.
    pub fn flattening(corners: [Place; 4], size: [f64; 2]) -> Self {
        let [a, b, c, d] = corners.map(|[x, y]| [x, y, 1.0]);
        // The corners of the unit square are the first, that plus either side, and that plus both.
        let [of_b, of_d, of_a] = Self(transposed([b, d, a])).inverse().0.map(|row| dot(row, c));
        let side =
            |corner: [f64; 3], weight: f64| [0, 1, 2].map(|axis| corner[axis] * weight + a[axis] * of_a);
        let from_square = Self(transposed([side(b, of_b), side(d, of_d), a.map(|along| -along * of_a)]));
        from_square.inverse().then(Self::scaling(size, [0.0; 2]))
    }

    pub fn then(self, next: Self) -> Self {
        Self(next.0.map(|row| transposed(self.0).map(|column| dot(row, column))))
    }

    pub fn inverse(self) -> Self {
        let cross =
            |a: [f64; 3], b: [f64; 3]| [1, 2, 0].map(|n| a[n] * b[(n + 1) % 3] - a[(n + 1) % 3] * b[n]);
        let [first, second, third] = self.0;
        let determinant = dot(first, cross(second, third));
        let columns = [cross(second, third), cross(third, first), cross(first, second)];
        Self(transposed(columns).map(|row| row.map(|entry| entry / determinant)))
    }

    #[inline]
    pub fn apply(&self, [x, y]: Place) -> Place {
        let [x, y, depth] = self.0.map(|row| dot(row, [x, y, 1.0]));
        [x / depth, y / depth]
    }
}

#[inline]
fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn transposed(rows: [[f64; 3]; 3]) -> [[f64; 3]; 3] {
    [0, 1, 2].map(|column| rows.map(|row| row[column]))
}

//! The host side of shaders/input/reduce.wgsl.

use bytemuck::{Pod, Zeroable};
use wgpu::Buffer;

use crate::{
    Result,
    gpu::{Gpu, Kernel, kernel},
    input::picture::{Cells, Depth, Lattice, upload::Band},
};

pub(in crate::input) const REDUCE: Kernel = kernel!("input/reduce", "input/pixel");

/// As in the shader.
const LANES: u32 = 256;
/// The size of a cell's carried sums, which the host never reads.
const TOTAL_BYTES: u64 = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Params {
    width: u32,
    height: u32,
    cell_size: u32,
    lead_x: u32,
    lead_y: u32,
    columns: u32,
    first_row: u32,
    rows: u32,
    row_bytes: u32,
    depth: u32,
    clear_colour: [u8; 4],
    set_colour: [u8; 4],
    parity: u32,
    cells_a_group: u32,
}

/// The cells stay on the device until they are asked for.
pub(in crate::input) struct DeviceReducer {
    gpu: Gpu,
    lattice: Lattice,
    depth: Depth,
    carried: Buffer,
    /// For each band, the cells that ended in it, and how many those are.
    bands: Vec<(Buffer, u64)>,
}

impl DeviceReducer {
    pub fn new(gpu: &Gpu, lattice: Lattice, depth: Depth) -> Result<Self> {
        let carried = gpu.storage("carried", 2 * u64::from(lattice.cells().width) * TOTAL_BYTES)?;
        Ok(Self { gpu: gpu.clone(), lattice, depth, carried, bands: Vec::new() })
    }

    pub fn run(&mut self, Band { gpu, pixels, rows }: &Band) -> Result<()> {
        let (lattice, size) = (self.lattice, self.lattice.cells());
        let colours = if let Depth::Bits(colours) = self.depth { colours } else { [[0; 3]; 2] };
        let [clear_colour, set_colour] = colours.map(|[red, green, blue]| [red, green, blue, 0]);
        let params = Params {
            width: lattice.pixels.width,
            height: lattice.pixels.height,
            cell_size: lattice.cell_size,
            lead_x: lattice.lead.x,
            lead_y: lattice.lead.y,
            columns: size.width,
            first_row: rows.start,
            rows: rows.len() as u32,
            row_bytes: self.depth.row_bytes(lattice.pixels.width) as u32,
            depth: self.depth.code(),
            clear_colour,
            set_colour,
            parity: self.bands.len() as u32 % 2,
            cells_a_group: (LANES / lattice.cell_size).max(1),
        };
        let first = lattice.cell_row(rows.start);
        let end = if rows.end == params.height { size.height } else { lattice.cell_row(rows.end) };
        let count = u64::from(end - first) * u64::from(size.width);
        let cells = gpu.storage("cells", 4 * count)?;
        let kernel = gpu.bind(&REDUCE, &[&gpu.uniform("band", &params)?, pixels, &cells, &self.carried])?;
        let mut batch = gpu.batch();
        let touched = lattice.cell_row(rows.end - 1) + 1 - first;
        batch.dispatch(&kernel, touched * size.width.div_ceil(params.cells_a_group));
        self.bands.push((cells, count));
        batch.submit().map(drop)
    }

    pub fn read(self) -> Result<Cells> {
        let (size, cell_size) = (self.lattice.cells(), self.lattice.cell_size);
        let mut values = Vec::with_capacity(size.area() as usize);
        for (cells, _) in self.bands.into_iter().filter(|&(_, count)| count > 0) {
            values.extend_from_slice(&self.gpu.batch().read_all(&cells)?);
        }
        Ok(Cells { size, cell_size, values })
    }
}

#[test]
fn layouts_match_the_shader() {
    use crate::gpu::assert_layout;
    assert_layout!(
        REDUCE,
        Params {
            width,
            height,
            cell_size,
            lead_x,
            lead_y,
            columns,
            first_row,
            rows,
            row_bytes,
            depth,
            clear_colour,
            set_colour,
            parity,
            cells_a_group
        }
    );
}

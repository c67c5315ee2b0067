//! Input files of every kind, made when they are first needed.

use std::{fs, path::Path};

use mazeflood::{
    Grid, Point, Size,
    bench::{Lab, workloads},
    generate::{Ends, Generated, Recipe},
};
use serde_json::json;

#[derive(Clone, Copy, Debug)]
pub enum Scale {
    Small,
    Usual,
    Large,
}

impl Scale {
    /// So many times the usual input.
    fn factor(self) -> f64 {
        [0.04, 1.0, 10.0][self as usize]
    }

    /// Odd sides, which one-pixel mazes fill exactly.
    fn size(self, width: u32, height: u32) -> Size {
        let side = |usual: u32| (f64::from(usual) * self.factor().sqrt()) as u32 | 1;
        Size::new(side(width), side(height))
    }
}

pub struct Fixtures<'a> {
    pub lab: &'a Lab,
    pub seed: u64,
}

impl Fixtures<'_> {
    /// Replaces each word `{name}` of `line`.
    pub fn fill_in(&self, line: &str, scale: Scale) -> String {
        let word = |word: &str| match word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
            None => word.to_owned(),
            Some("size") => scale.size(4000, 3000).to_string(),
            Some("grid-ends") => {
                let maze = self.pixels(scale.size(1000, 1000));
                format!("--start {} --finish {}", maze.start(), maze.finish())
            }
            Some(name) => self.file(name, scale),
        };
        line.split(' ').map(word).collect::<Vec<_>>().join(" ")
    }

    /// The fixture's name in the lab's folder.
    fn file(&self, name: &str, scale: Scale) -> String {
        let file = format!("{scale:?}-{name}");
        let path = &self.lab.path(&file);
        if !path.exists() {
            match self.recipe(name, scale) {
                Some(recipe) => recipe.build().unwrap().save(path).unwrap(),
                None if name == "batch" => self.batch(path, scale),
                None => fs::write(path, self.content(name, scale)).unwrap(),
            }
        }
        file
    }

    /// The fixtures that `generate` writes as they are.
    fn recipe(&self, name: &str, scale: Scale) -> Option<Recipe> {
        let size = scale.size(4000, 3000);
        let (photo, plain) = (workloads::photo(size, self.seed), workloads::wide(size, self.seed));
        match name.split('.').next()? {
            "photo" => Some(photo),
            "openings" => Some(Recipe { ends: Ends::Openings, ..photo }),
            "few-corridors" => Some(Recipe { corridor: size.height / 12, wall: size.height / 60, ..photo }),
            "third" => Some(Recipe { size: scale.size(2310, 1730), corridor: 40, wall: 8, ..photo }),
            "drawing" => Some(Recipe { ends: Ends::Dots, ..plain }),
            "one-bit" => Some(Recipe { ends: Ends::Openings, ..plain }),
            _ => None,
        }
    }

    fn content(&self, name: &str, scale: Scale) -> Vec<u8> {
        let picture = |name| self.recipe(name, scale).unwrap().build().unwrap();
        let grid = || self.pixels(scale.size(1000, 1000));
        let lines = || {
            Recipe { ends: Ends::Openings, ..Recipe::pixels(scale.size(80, 60), self.seed) }
                .build()
                .unwrap()
                .grid()
        };
        let queries = || self.pixels(Size::new(511, 511)).grid();
        match name {
            "progressive.jpg" => progressive(&picture("photo")),
            "fax.tif" => group_4(&picture("one-bit")),
            "lines.svg" => svg(&lines()).into(),
            "lines.pdf" => pdf(&lines()).into(),
            "grid.txt" => ascii(&grid()).into(),
            "little.txt" => ascii(&self.pixels(scale.size(100, 100))).into(),
            "grid.map" => moving_ai(&grid().grid()).into(),
            "queries.map" => moving_ai(&queries()).into(),
            "queries.scen" => scenarios(&queries(), (200.0 * scale.factor()) as u32, self.seed).into(),
            "micromouse.txt" => micromouse(&grid().grid()).into(),
            "grid.pgm" => pgm(&grid().grid()),
            "grid.yaml" => format!(
                "image: {}\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n",
                self.file("grid.pgm", scale)
            )
            .into(),
            "edits.json" => edits(scale.size(4000, 3000), (50.0 * scale.factor()) as u32).into(),
            "robots.txt" => {
                let easy = mazeflood::robots::samples().into_iter().find(|sample| sample.fewest_moves == 8);
                easy.unwrap().board.to_string().into()
            }
            _ => unreachable!("there is no fixture {name}"),
        }
    }

    fn pixels(&self, size: Size) -> Generated {
        Recipe::pixels(size, self.seed).build().unwrap()
    }

    fn batch(&self, folder: &Path, scale: Scale) {
        let photo = self.lab.path(self.file("photo.jpg", Scale::Usual));
        fs::create_dir(folder).unwrap();
        for copy in 0..[2, 20, 200][scale as usize] {
            fs::hard_link(&photo, folder.join(format!("{copy}.jpg"))).unwrap();
        }
    }
}

fn rows(size: Size, text: impl Fn(Point) -> &'static str) -> String {
    (0..size.height)
        .map(|y| (0..size.width).map(|x| text(Point::new(x, y))).chain(["\n"]).collect::<String>())
        .collect()
}

fn ascii(maze: &Generated) -> String {
    let (open, start, finish) = (maze.grid(), maze.start(), maze.finish());
    rows(open.size(), |cell| match open.get(cell) {
        _ if cell == start => "S",
        _ if cell == finish => "F",
        true => ".",
        false => "#",
    })
}

fn moving_ai(open: &Grid) -> String {
    let Size { width, height } = open.size();
    let cells = rows(open.size(), |cell| if open.get(cell) { "." } else { "@" });
    format!("type octile\nheight {height}\nwidth {width}\nmap\n{cells}")
}

fn scenarios(open: &Grid, count: u32, seed: u64) -> String {
    let (Size { width, height }, mut rng) = (open.size(), fastrand::Rng::with_seed(seed));
    let query = |_| {
        let [x, y, to_x, to_y] = [width, height, width, height].map(|side| rng.u32(..side - 1) | 1);
        format!("0\tqueries.map\t{width}\t{height}\t{x}\t{y}\t{to_x}\t{to_y}\t0\n")
    };
    format!("version 1\n{}", (0..count).map(query).collect::<String>())
}

fn micromouse(open: &Grid) -> String {
    rows(open.size(), |cell| match (cell.x % 2, cell.y % 2, open.get(cell)) {
        (0, 0, _) => "o",
        (0, _, false) => "|",
        (0, _, true) => " ",
        (_, _, false) => "---",
        (_, _, true) => "   ",
    })
}

fn pgm(open: &Grid) -> Vec<u8> {
    let Size { width, height } = open.size();
    let pixels =
        image::GrayImage::from_fn(width, height, |x, y| [254 * u8::from(open.get(Point::new(x, y)))].into());
    [format!("P5 {width} {height} 255\n").as_bytes(), &pixels].concat()
}

/// Walls in the margin, which cost their painting and leave the route alone.
fn edits(size: Size, count: u32) -> String {
    let stroke =
        |index| json!({"brush": "wall", "width": 9, "points": [[index * 20, 10], [index * 20 + 200, 20]]});
    let strokes: Vec<_> = (0..count).map(stroke).collect();
    json!({"format": "mazeflood-edits", "version": 1, "picture": size, "strokes": strokes}).to_string()
}

fn progressive(maze: &Generated) -> Vec<u8> {
    let (size, mut file) = (maze.size(), Vec::new());
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, 85);
    encoder.set_progressive(true);
    encoder
        .encode(&maze.image(), size.width as u16, size.height as u16, jpeg_encoder::ColorType::Rgb)
        .unwrap();
    file
}

fn group_4(maze: &Generated) -> Vec<u8> {
    let (size, mut encoder) = (maze.size(), fax::encoder::Encoder::new(fax::VecWriter::new()));
    for row in maze.image().rows() {
        let colours = row.map(|pixel| if pixel[0] == 0 { fax::Color::Black } else { fax::Color::White });
        encoder.encode_line(colours, size.width).unwrap();
    }
    fax::tiff::wrap(&encoder.finish().unwrap().finish(), size.width, size.height)
}

/// Points of a page from one block of the maze to the next.
const BLOCK: u32 = 8;

/// Each wall between two posts, as x and y of one end and of the other.
fn segments(open: &Grid) -> impl Iterator<Item = [u32; 4]> {
    let Size { width, height } = open.size();
    let blocks = (0..height).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)));
    blocks
        .filter(|&block| (block.x + block.y) % 2 == 1 && !open.get(block))
        .map(|Point { x, y }| [x - x % 2, y - y % 2, x + x % 2, y + y % 2].map(|along| (along + 2) * BLOCK))
}

fn page(open: &Grid) -> [u32; 2] {
    [open.size().width, open.size().height].map(|side| (side + 3) * BLOCK)
}

fn svg(open: &Grid) -> String {
    let line = |[x1, y1, x2, y2]: [u32; 4]| format!("<line x1='{x1}' y1='{y1}' x2='{x2}' y2='{y2}'/>\n");
    let ([width, height], lines) = (page(open), segments(open).map(line).collect::<String>());
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' stroke='black' \
         stroke-width='2' stroke-linecap='square'>\n{lines}</svg>\n"
    )
}

fn pdf(open: &Grid) -> String {
    let line = |[x1, y1, x2, y2]: [u32; 4]| format!("{x1} {y1} m {x2} {y2} l S\n");
    let ([width, height], lines) =
        (page(open), format!("2 w 2 J\n{}", segments(open).map(line).collect::<String>()));
    let objects = [
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>".to_owned(),
        format!("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {width} {height}] /Contents 4 0 R >>"),
        format!("<< /Length {} >>\nstream\n{lines}\nendstream", lines.len()),
    ];
    let (mut file, mut index) = ("%PDF-1.4\n".to_owned(), "xref\n0 5\n0000000000 65535 f \n".to_owned());
    for (number, object) in (1..).zip(objects) {
        index += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!("{file}{index}trailer\n<< /Size 5 /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", file.len())
}

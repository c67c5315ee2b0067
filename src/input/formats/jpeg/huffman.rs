//! A Huffman table, arranged for passing over codes.

/// The bits that one look-up takes in.
const WINDOW: u32 = 12;
const LONGEST: usize = 16;
/// The coefficients in a block. The code that ends a block early passes over as many.
pub(super) const END_OF_BLOCK: u8 = 64;
/// The bits in the largest mean of eight-bit samples.
const LARGEST_MEAN: u8 = 11;

/// As a file states it: how many codes there are of each length, and their symbols.
#[derive(Clone)]
pub(super) struct Codes {
    pub counts: [u8; LONGEST],
    pub symbols: Vec<u8>,
}

impl Codes {
    /// With a code for every size of mean. Tables that were fitted to a picture lack those that it has no use for.
    pub fn for_any_mean(mut self) -> Self {
        let missing = Vec::from_iter((0..=LARGEST_MEAN).filter(|size| !self.symbols.contains(size)));
        self.counts[LONGEST - 1] = self.counts[LONGEST - 1].saturating_add(missing.len() as u8);
        self.symbols.extend(missing);
        self
    }
}

/// One or more codes of a block's detail, with the bits of their values.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(super) struct Stride {
    pub bits: u8,
    pub coefficients: u8,
    /// The coefficients before its last code; a whole block's where the window holds no code.
    pub before_last: u8,
}

pub(super) struct Table {
    /// Each code, in the highest of 16 bits, with its length and symbol.
    codes: Vec<(u16, u8, u8)>,
    /// The symbol and the length, or zeros, for each window; then for each window after four ones, as all longer codes are.
    symbols: Box<[[u8; 2]; 2 << WINDOW]>,
    strides: Box<[Stride; 1 << WINDOW]>,
}

impl Table {
    /// `None` if there are more codes than their lengths allow.
    pub fn new(Codes { counts, symbols }: &Codes) -> Option<Self> {
        let lengths =
            (1..).zip(counts).flat_map(|(length, &count)| std::iter::repeat_n(length, count.into()));
        let (mut codes, mut next) = (Vec::new(), 0u16);
        for (length, &symbol) in lengths.zip(symbols) {
            codes.push((next, length, symbol));
            next = next.checked_add(1 << (LONGEST as u8 - length))?;
        }
        let mut symbols = Box::new([[0; 2]; 2 << WINDOW]);
        for &(code, length, symbol) in &codes {
            let [first, last] =
                [code, code | (0xffff_u32 >> length) as u16].map(|bits| place(u64::from(bits) << 48));
            symbols[first..=last].fill([symbol, length]);
        }
        let none = Stride { bits: 0, coefficients: 0, before_last: END_OF_BLOCK };
        let mut table = Self { codes, symbols, strides: Box::new([none; _]) };
        for window in 0..1 << WINDOW {
            let (mut stride, mut bits) = (none, (window as u64) << (64 - WINDOW));
            let fits = |stride: Stride, length| u32::from(stride.bits) + length <= WINDOW;
            while stride.coefficients < END_OF_BLOCK
                && table.symbol(bits).is_some_and(|(_, length)| fits(stride, length))
            {
                let Some(step) = table.step(bits) else { break };
                bits <<= step.bits;
                stride = Stride {
                    bits: stride.bits + step.bits,
                    coefficients: stride.coefficients + step.coefficients,
                    before_last: stride.coefficients,
                };
            }
            table.strides[window] = stride;
        }
        Some(table)
    }

    /// The symbol that `bits` begin with, and the length of its code.
    #[inline(always)]
    pub fn symbol(&self, bits: u64) -> Option<(u8, u32)> {
        let [symbol, length] = self.symbols[place(bits)];
        (length > 0).then_some((symbol, length.into()))
    }

    /// A symbol's code and its length.
    pub fn code(&self, symbol: u8) -> Option<(u16, u32)> {
        let &(code, length, _) = self.codes.iter().find(|code| code.2 == symbol)?;
        Some((code >> (LONGEST as u8 - length), length.into()))
    }

    /// As many codes as the window holds.
    #[inline(always)]
    pub fn stride(&self, bits: u64) -> Stride {
        self.strides[(bits >> (64 - WINDOW)) as usize]
    }

    /// One code.
    #[inline(always)]
    pub fn step(&self, bits: u64) -> Option<Stride> {
        let (symbol, length) = self.symbol(bits)?;
        let (zeros, size) = (symbol >> 4, symbol & 15);
        let coefficients = if size == 0 && zeros < 15 { END_OF_BLOCK } else { zeros + 1 };
        (size <= LARGEST_MEAN).then_some(Stride { bits: length as u8 + size, coefficients, before_last: 0 })
    }
}

/// Where [`Table::symbols`] has the code that `bits` begin with.
#[inline(always)]
fn place(bits: u64) -> usize {
    (if bits >> 60 == 15 { 1 << WINDOW | bits >> 48 & 0xfff } else { bits >> (64 - WINDOW) }) as usize
}

//! A queue that hands out the cells of nearly the least key, a bucketful at a time.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::field::Index;

const RING: u64 = 64;

/// A ring holds the next buckets, and a heap the few cells that lie beyond those.
pub(super) struct Buckets {
    /// Keys that agree but for this many low bits share a bucket.
    pub shift: u32,
    current: u64,
    ring: [Vec<Index>; RING as usize],
    /// A bit for each place in the ring that holds a cell.
    filled: u64,
    far: BinaryHeap<(Reverse<u64>, Index)>,
}

impl Buckets {
    pub fn new(shift: u32) -> Self {
        Self { shift, current: 0, ring: [const { Vec::new() }; _], filled: 0, far: BinaryHeap::new() }
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, cell: Index) {
        self.put((key >> self.shift).max(self.current), cell);
    }

    #[inline(always)]
    fn put(&mut self, bucket: u64, cell: Index) {
        if bucket - self.current < RING {
            self.ring[(bucket % RING) as usize].push(cell);
            self.filled |= 1 << (bucket % RING);
        } else {
            self.far.push((Reverse(bucket), cell));
        }
    }

    /// Replaces `cells` with the first bucket's. Returns false if no key up to `limit` is left.
    #[inline(always)]
    pub fn take(&mut self, limit: u64, cells: &mut Vec<Index>) -> bool {
        self.current = match self.filled.rotate_right((self.current % RING) as u32) {
            0 if let Some(&(Reverse(bucket), _)) = self.far.peek() => bucket,
            0 => return false,
            ahead => self.current + u64::from(ahead.trailing_zeros()),
        };
        while let Some(&(Reverse(bucket), cell)) = self.far.peek()
            && bucket - self.current < RING
        {
            self.far.pop();
            self.put(bucket, cell);
        }
        if self.current > limit >> self.shift {
            return false;
        }
        cells.clear();
        std::mem::swap(cells, &mut self.ring[(self.current % RING) as usize]);
        self.filled &= !(1 << (self.current % RING));
        true
    }

    pub fn into_cells(self) -> impl Iterator<Item = Index> {
        self.ring.into_iter().flatten().chain(self.far.into_iter().map(|(_, cell)| cell))
    }
}

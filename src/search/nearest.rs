//! A queue that hands out the nearest item first, roughly.

use std::collections::VecDeque;

/// Distances that agree but for this many low bits share a bucket, and leave it in any order. A search
/// then has to visit a place again now and then, which costs far less than a heap.
const BUCKET_BITS: u32 = 4;
const NONE: u32 = u32::MAX;

pub(super) struct Nearest<T> {
    /// The bucket being emptied, first in, first out, so that the memory of several items is fetched at once.
    due: VecDeque<T>,
    current: usize,
    /// Each later bucket is a list through `entries`.
    buckets: Vec<u32>,
    entries: Vec<(T, u32)>,
    /// A list of the entries that can be used again.
    spare: u32,
}

impl<T: Copy> Nearest<T> {
    /// A queue that holds `first`, at distance zero.
    pub fn new(first: T) -> Self {
        Self {
            due: VecDeque::from([first]),
            current: 0,
            buckets: vec![NONE],
            entries: Vec::new(),
            spare: NONE,
        }
    }

    /// `distance` is at least that of the last item taken.
    #[inline(always)]
    pub fn push(&mut self, distance: u32, item: T) {
        let bucket = (distance >> BUCKET_BITS) as usize;
        if bucket >= self.buckets.len() {
            self.buckets.resize(2 * bucket, NONE);
        }
        if self.spare == NONE {
            self.spare = self.entries.len() as u32;
            self.entries.push((item, NONE));
        }
        let next = std::mem::replace(&mut self.buckets[bucket], self.spare);
        self.spare = std::mem::replace(&mut self.entries[self.spare as usize], (item, next)).1;
    }

    /// `None` once no item as near as `limit` is left.
    #[inline(always)]
    pub fn pop_within(&mut self, limit: u32) -> Option<T> {
        if self.due.is_empty() {
            self.current += self.buckets[self.current..].iter().position(|&first| first != NONE)?;
            if self.current > (limit >> BUCKET_BITS) as usize {
                return None;
            }
            let mut entry = std::mem::replace(&mut self.buckets[self.current], NONE);
            while let Some((item, next)) = self.entries.get_mut(entry as usize) {
                self.due.push_back(*item);
                entry = std::mem::replace(next, std::mem::replace(&mut self.spare, entry));
            }
        }
        self.due.pop_front()
    }
}

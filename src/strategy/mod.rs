//! The textbook searches, for comparison.

/// A textbook search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Breadth-first.
    BreadthFirst,
}

/// What a textbook search cost, and what its answer is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Effort {
    /// States whose successors were generated.
    pub expanded: u64,
    /// The most bytes that the search held at once.
    pub peak_bytes: u64,
    /// Whether the answer is known to be shortest.
    pub shortest: bool,
}

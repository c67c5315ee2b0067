//! The stretches of set bits in a row.

use std::ops::Range;

/// The columns of each run of set bits in `row`, from the left.
#[inline]
pub(crate) fn runs(row: &[u64]) -> impl Iterator<Item = Range<u32>> + '_ {
    let (mut next_word, mut changes, mut carry) = (0, 0u64, 0);
    let mut next_change = move || {
        while changes == 0 {
            // One word of zeros past the end closes a run that reaches it.
            let word = row.get(next_word).copied().or((carry == 1).then_some(0))?;
            changes = word ^ (word << 1 | carry);
            carry = word >> 63;
            next_word += 1;
        }
        let column = (next_word as u32 - 1) * 64 + changes.trailing_zeros();
        changes &= changes - 1;
        Some(column)
    };
    std::iter::from_fn(move || Some(next_change()?..next_change()?))
}

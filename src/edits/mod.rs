//! Corrections made by hand.

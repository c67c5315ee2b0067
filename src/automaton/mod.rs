//! Justin Parr's cellular automaton.

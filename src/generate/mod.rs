//! Seeded mazes.

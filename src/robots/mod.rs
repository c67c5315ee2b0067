//! Ricochet Robots.

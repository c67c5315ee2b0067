//! Shapes on bit grids: growing, shrinking, components and distances.

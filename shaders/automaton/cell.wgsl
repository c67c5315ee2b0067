// One automaton cell in one word. src/automaton/cell.rs is its twin.

const STATE = 7u;
const EMPTY = 0u;
const WALL = 1u;
const START = 2u;
const FINISH = 3u;
const FLUX = 4u;
const DEAD = 5u;
const PATH = 6u;

const FINISH_SIDE = 8u;
// On a wall: marker-coloured. On an empty cell: cleared by state 99.
const MARKER = 16u;
const SEED = 32u;

const EXIT_NORTH = 64u;
const EXIT_WEST = 128u;
const EXIT_EAST = 256u;
const EXIT_SOUTH = 512u;
const EXITS = 960u;

// The metric fills the top 22 bits and wraps; the rules only compare neighbours.
const METRIC_SHIFT = 10u;
const METRIC_ONE = 1u << METRIC_SHIFT;
const METRIC = ~(METRIC_ONE - 1u);

// The lattice of cell corners. Corner x,y is the top left of cell x,y. Two adjacent corners are
// joined when the move between them is not open, and connected corners form a face: a piece of wall.
// The kernel that includes this declares `maze` and `open`.
//
// A stretch is a row of joined corners within one word. Each has a label: zero at a face's root,
// otherwise (parent + 1) * 2 + parity.
//
// Parity counts crossings of a line from the start to the finish. The line runs west from each end
// and closes outside the grid, so it crosses only vertical joins and no stretch.

fn open_at(word: u32, y: u32) -> u32 {
    if word >= maze.stride || y >= maze.size.y {
        return 0u;
    }
    return open[y * maze.stride + word];
}

fn east_moves(word: u32, y: u32) -> u32 {
    return open_at(word, y) & east_of(open_at(word, y), open_at(word + 1u, y));
}

fn south_moves(word: u32, y: u32) -> u32 {
    return open_at(word, y) & open_at(word, y + 1u);
}

// The corners of a word that are joined to their western neighbour.
fn joined_west(word: u32, y: u32) -> u32 {
    return ~west_of(south_moves(word, y - 1u), south_moves(word - 1u, y - 1u));
}

// The corner columns of a word that one end's part of the line crosses between two corner rows.
fn crossed_by(end: vec2<u32>, word: u32, top: u32, bottom: u32) -> u32 {
    if end.y < top || end.y >= bottom || end.x < word * 32u {
        return 0u;
    }
    return low_bits(end.x - word * 32u + 1u);
}

fn crossed(word: u32, top: u32, bottom: u32) -> u32 {
    return crossed_by(maze.start, word, top, bottom) ^ crossed_by(maze.finish, word, top, bottom);
}

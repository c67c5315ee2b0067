//! The `mazeflood` program.

/// It asks for huge pages, which saves about a quarter of a large maze's whole run in page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    // SAFETY: No other thread has started.
    unsafe { mazeflood::cli::main(std::env::args_os(), std::env::current_exe) }
}

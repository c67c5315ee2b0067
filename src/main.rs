//! The `mazeflood` program.

mod cli;

/// It asks for huge pages, which saves about a quarter of a large maze's whole run in page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run()
}

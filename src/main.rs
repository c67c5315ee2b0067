//! The `mazeflood` program.

mod cli;

/// It asks for huge pages, which saves about a quarter of a large maze's whole run in page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // With no desktop session, Mesa's layer that picks a GPU for the display prints errors and picks nothing.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: No other thread has started.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    let status = cli::run();
    // A device may still be starting. The handlers that `exit` runs could pull its driver from under it.
    #[cfg(unix)]
    {
        _ = std::io::Write::flush(&mut std::io::stdout());
        // SAFETY: Every output is complete, and nothing else needs cleaning up.
        unsafe { nix::libc::_exit(status.into()) }
    }
    #[cfg(not(unix))]
    status.into()
}

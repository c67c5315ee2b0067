//! The one place where a stage waits for the device.

#[cfg(target_family = "wasm")]
pub use in_browser::{Waiter, block_on, wait_with};
#[cfg(not(target_family = "wasm"))]
pub use pollster::block_on;

/// A browser answers only while its event loop runs, so the page must suspend the whole call.
#[cfg(target_family = "wasm")]
mod in_browser {
    use std::{
        pin::{Pin, pin},
        sync::OnceLock,
    };

    /// Runs a future to its end.
    pub type Waiter = fn(Pin<&mut dyn Future<Output = ()>>);

    static WAITER: OnceLock<Waiter> = OnceLock::new();

    pub fn wait_with(waiter: Waiter) {
        WAITER.get_or_init(|| waiter);
    }

    pub fn block_on<T>(future: impl Future<Output = T>) -> T {
        let (waiter, mut output) = (WAITER.get().expect("a browser's device comes with a waiter"), None);
        waiter(pin!(async { output = Some(future.await) }));
        output.expect("a waiter runs its future to the end")
    }
}

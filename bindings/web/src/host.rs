//! What `page/host.ts` does for this module.

use std::{
    pin::Pin,
    sync::Arc,
    task::{Context, Wake, Waker},
};

use js_sys::Uint8ClampedArray;
use mazeflood::{Error, Input, Progress, Result, Size, Stage};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// A band of a picture is small enough for any browser's canvas, and for the cache.
const BAND_PIXELS: u32 = 1 << 19;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    pub fn request() -> String;
    fn rows(top: u32, count: u32) -> Uint8ClampedArray;
    fn progress(stage: &str, share: Option<f64>);
    fn reply(json: &str, bytes: &[u8]);
    fn fail(message: &str);
    fn wake();
}

// wasm-bindgen's own suspending imports would keep the module from loading where calls cannot be suspended.
// The shadow stack needs none of their care: only one call is ever suspended, and others end before it goes on.
#[link(wasm_import_module = "./host.js")]
unsafe extern "C" {
    /// Lets the event loop run until `wake` is called.
    safe fn pause();
}

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| fail(&Error::Internal(panic.to_string()).to_string())));
}

/// A value, and any bulk that goes with it.
pub struct Reply {
    json: String,
    bytes: Vec<u8>,
}

impl Reply {
    pub fn new(value: impl Serialize) -> Self {
        Self { json: serde_json::to_string(&value).expect("replies are plain data"), bytes: Vec::new() }
    }

    pub fn with(self, bytes: Vec<u8>) -> Self {
        Self { bytes, ..self }
    }
}

pub fn send(outcome: Result<Reply>) {
    match outcome {
        Ok(Reply { json, bytes }) => reply(&json, &bytes),
        Err(error) => fail(&error.to_string()),
    }
}

/// The picture that came with the request.
pub fn picture(size: Size, is_lossy: bool) -> Result<Input> {
    let (mut rgba, row_bytes) = (Vec::new(), 4 * size.width as usize);
    rgba.try_reserve_exact(row_bytes.saturating_mul(size.height as usize))
        .map_err(|_| Error::limit("this device has too little memory for the picture; crop or shrink it"))?;
    let step = BAND_PIXELS.div_ceil(size.width);
    for top in (0..size.height).step_by(step as usize) {
        let (count, filled) = (step.min(size.height - top), rgba.len());
        rgba.resize(filled + count as usize * row_bytes, 0);
        rows(top, count).copy_to(&mut rgba[filled..]);
    }
    Input::from_canvas(size, rgba, is_lossy)
}

pub fn report(Progress { stage, done, total }: Progress) {
    let share = total.map(|total| done as f64 / total as f64);
    match stage {
        Stage::Decode if total != Some(done) => progress("read", share),
        Stage::Search => progress("search", share),
        Stage::Output => progress("write", share),
        _ => progress("analyze", None),
    }
}

/// Suspends the call that is being served until `future` has ended.
pub fn wait(mut future: Pin<&mut dyn Future<Output = ()>>) {
    struct Host;
    impl Wake for Host {
        fn wake(self: Arc<Self>) {
            wake();
        }
    }
    let waker = Waker::from(Arc::new(Host));
    while future.as_mut().poll(&mut Context::from_waker(&waker)).is_pending() {
        pause();
    }
}

//! The library, as the page's worker calls it. `page/protocol.ts` has the other side's types.
#![cfg(target_family = "wasm")]

mod benchmark;
mod document;
mod engine;
mod flood;
mod host;
mod samples;

use std::cell::RefCell;

use benchmark::Benchmark;
use document::{Change, Document};
use host::Reply;
use mazeflood::{Backend, Error, Result, Size, output::Format};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Open {
        size: Size,
        is_lossy: bool,
        #[serde(default)]
        is_live: bool,
    },
    Change {
        change: Change,
    },
    Flood {
        seconds: f64,
        restart: bool,
    },
    Draw {
        is_lossy: bool,
    },
    Describe,
    WarmUp,
    Sample {
        number: u32,
    },
    Cases {
        is_full: bool,
    },
    Time {
        case: usize,
        on_gpu: bool,
    },
}

#[derive(Default)]
struct Session {
    document: Option<Document>,
    benchmark: Option<Benchmark>,
}

impl Session {
    fn serve(&mut self, request: Request) -> Result<Reply> {
        match request {
            Request::Open { size, is_lossy, is_live } => {
                // First, to make room.
                let earlier = self.document.take().filter(|_| is_live).and_then(Document::into_maze);
                self.document.insert(Document::new(host::picture(size, is_lossy)?, earlier)).answer()
            }
            Request::Change { change } => self.document()?.change(change),
            Request::Flood { seconds, restart } => self.document()?.flood(seconds, restart),
            Request::Draw { is_lossy } => {
                self.document()?.write(if is_lossy { Format::Jpg } else { Format::Png })
            }
            Request::Describe => self.document()?.write(Format::Txt),
            Request::Sample { number } => samples::draw(number),
            Request::WarmUp => samples::warm_up(),
            Request::Cases { is_full } => Ok(Reply::new(benchmark::names(is_full))),
            Request::Time { case, on_gpu } => {
                let solver = if on_gpu { engine::solver() } else { mazeflood::Solver::new(Backend::Cpu) };
                let known = self.benchmark.take().filter(|benchmark| benchmark.case == case);
                self.benchmark.insert(known.map_or_else(|| Benchmark::new(case), Ok)?).time(&solver)
            }
        }
    }

    fn document(&mut self) -> Result<&mut Document> {
        self.document.as_mut().ok_or_else(|| Error::invalid_option("no picture is open"))
    }
}

/// Serves the host's current request. It is a bare export, because a call can be suspended only if no
/// JavaScript glue lies between it and `WebAssembly.promising`.
#[unsafe(no_mangle)]
extern "C" fn serve() {
    thread_local!(static SESSION: RefCell<Session> = RefCell::default());
    let request = serde_json::from_str(&host::request()).map_err(|cause| Error::Internal(cause.to_string()));
    host::send(request.and_then(|request| SESSION.with_borrow_mut(|session| session.serve(request))));
}

//! Work on all cores, results in order, memory bounded.

use std::{
    io,
    sync::{Mutex, mpsc},
    thread,
};

use crate::{Error, Result};

/// As much stack as a main thread has, since workers may run parsers that recurse.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on each item that `produce` submits, and hands the results to `consume` in that order.
///
/// The three overlap. Submitting waits while two items a worker are unfinished, and fails once `consume`
/// has. The threads are not rayon's, so `produce` and `work` may use its pool without starving it.
pub fn in_order<Item: Send, Done: Send>(
    workers: usize,
    produce: impl FnOnce(&mut (dyn FnMut(Item) -> Result<()> + Send)) -> Result<()>,
    work: impl Fn(Item) -> Done + Sync,
    mut consume: impl FnMut(Done) -> io::Result<()> + Send,
) -> io::Result<()> {
    // A browser has no threads to give.
    if cfg!(target_family = "wasm") {
        let (work, mut consumed) = (&work, Ok(()));
        let produced = produce(&mut |item| {
            consumed = consume(work(item));
            consumed.as_ref().map_or(Err(Error::Cancelled), |()| Ok(()))
        });
        return consumed.and(produced.map_err(io::Error::other));
    }
    let (jobs, queue) = mpsc::channel::<(Item, mpsc::SyncSender<Done>)>();
    let (tickets, waiting) = mpsc::sync_channel::<mpsc::Receiver<Done>>(2 * workers);
    let queue = Mutex::new(queue);
    let serve = || {
        while let Some((item, reply)) = queue.lock().ok().and_then(|queue| queue.recv().ok()) {
            let _ = reply.send(work(item));
        }
    };
    thread::scope(|scope| {
        let consumer = scope
            .spawn(move || waiting.iter().map_while(|ticket| ticket.recv().ok()).try_for_each(&mut consume));
        let mut idle = workers;
        let mut submit = move |item| {
            if idle > 0 {
                idle -= 1;
                let started = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, serve);
                started.map_err(|cause| Error::limit(format!("cannot start a thread: {cause}")))?;
            }
            let (reply, ticket) = mpsc::sync_channel(1);
            tickets.send(ticket).map_err(|_| Error::Cancelled)?;
            jobs.send((item, reply)).map_err(|_| Error::Cancelled)
        };
        let produced = produce(&mut submit);
        drop(submit);
        consumer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        produced.map_err(io::Error::other)
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn results_keep_their_order_however_long_each_takes() {
        let mut seen = Vec::new();
        let work = |item: u64| {
            thread::sleep(Duration::from_micros(item % 3 * 500));
            item * 2
        };
        let keep = |done| {
            seen.push(done);
            Ok(())
        };
        in_order(4, |submit| (0..50).try_for_each(submit), work, keep).unwrap();
        assert_eq!(seen, (0..50).map(|item| item * 2).collect::<Vec<_>>());
    }

    #[test]
    fn a_failed_consumer_stops_an_endless_producer() {
        let full = |()| Err(io::ErrorKind::StorageFull.into());
        let outcome = in_order(2, |submit| (0u64..).try_for_each(submit), drop, full);
        assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::StorageFull);
    }
}

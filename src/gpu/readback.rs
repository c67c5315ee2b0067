//! Data on its way from the device to the host.

use std::{future::poll_fn, marker::PhantomData, ops::Deref, pin::Pin, task::Poll};

use bytemuck::Pod;
use wgpu::{Buffer, BufferUsages};

use super::{Gpu, Submission, wait::block_on};
use crate::{Error, Result};

/// So many staging buffers are kept for later readbacks, each of at most so many bytes.
const MOST_KEPT: usize = 12;
const LARGEST_KEPT: u64 = 8 << 20;

impl Gpu {
    /// A buffer that the host can map, of at least `bytes`.
    pub(super) fn staging(&self, bytes: u64) -> Result<Buffer> {
        let size = if bytes <= LARGEST_KEPT { bytes.max(4).next_power_of_two() } else { bytes };
        let kept = self.spare_staging.lock().unwrap().extract_if(.., |spare| spare.size() == size).next();
        kept.map_or_else(
            || self.buffer("readback", size, BufferUsages::MAP_READ | BufferUsages::COPY_DST),
            Ok,
        )
    }
}

/// A readback on its way. Later batches can be submitted meanwhile.
pub(crate) struct Pending<T> {
    staging: Buffer,
    length: u64,
    submission: Submission,
    mapped: oneshot::AsyncReceiver<Result<(), wgpu::BufferAsyncError>>,
    element: PhantomData<T>,
}

impl<T: Pod> Pending<T> {
    pub(super) fn new(staging: Buffer, length: u64, submission: Submission) -> Result<Self> {
        let (sender, mapped) = oneshot::async_channel();
        // The receiver is gone if nobody waits for this readback any more.
        let tell = move |outcome| drop(sender.send(outcome));
        submission.gpu.guarded(|| staging.map_async(wgpu::MapMode::Read, .., tell))?;
        Ok(Self { staging, length, submission, mapped, element: PhantomData })
    }

    pub async fn arrival(mut self) -> Result<Mapped<T>> {
        let mapped = poll_fn(|context| {
            // A browser drives its device itself. A native one answers only while it is polled, and
            // perhaps to another thread, so it is asked again.
            if cfg!(not(target_family = "wasm")) {
                self.submission.wait()?;
                context.waker().wake_by_ref();
            }
            let outcome = std::task::ready!(Pin::new(&mut self.mapped).poll(context));
            Poll::Ready(Ok::<_, Error>(matches!(outcome, Ok(Ok(())))))
        });
        let is_mapped = mapped.await?;
        self.submission.gpu.late_faults().await?;
        let view = is_mapped.then(|| self.staging.get_mapped_range(..).ok()).flatten();
        let view = view.ok_or_else(|| Error::Gpu("the device was lost during a readback".to_owned()))?;
        let staging = Borrowed { gpu: self.submission.gpu, buffer: self.staging };
        Ok(Mapped { view, length: self.length as usize, _staging: staging, element: PhantomData })
    }

    pub fn wait(self) -> Result<Mapped<T>> {
        block_on(self.arrival())
    }
}

/// Data read back, used where it lies.
pub(crate) struct Mapped<T> {
    view: wgpu::BufferView,
    length: usize,
    /// After the view, which must be dropped first.
    _staging: Borrowed,
    element: PhantomData<T>,
}

impl<T: Pod> Deref for Mapped<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.view[..self.length])
    }
}

/// A mapped staging buffer, which goes back to the spare ones.
struct Borrowed {
    gpu: Gpu,
    buffer: Buffer,
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        if self.buffer.size() <= LARGEST_KEPT && self.gpu.guarded(|| self.buffer.unmap()).is_ok() {
            let mut spare = self.gpu.spare_staging.lock().unwrap();
            spare.insert(0, self.buffer.clone());
            spare.truncate(MOST_KEPT);
        }
    }
}

#[test]
fn a_staging_buffer_serves_one_readback_after_another() {
    let gpu = Gpu::start_plain();
    for length in [40, 33, 64] {
        let numbers = Vec::from_iter(length..2 * length);
        assert_eq!(*gpu.batch().read_all::<u32>(&gpu.upload("numbers", &numbers).unwrap()).unwrap(), numbers);
        assert_eq!(gpu.spare_staging.lock().unwrap().len(), 1);
    }
    assert_eq!((gpu.counters().bytes_up, gpu.counters().bytes_down), (4 * 137, 4 * 137));
}

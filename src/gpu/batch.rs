//! Commands that go to the device in one submit, and the readback that may end them.

use std::{
    marker::PhantomData,
    ops::{Deref, Range},
    sync::{atomic::Ordering, mpsc},
    time::Duration,
};

use bytemuck::Pod;
use wgpu::{Buffer, BufferUsages, CommandEncoder};

use super::{Bound, Gpu};
use crate::{Error, Result};

/// The most workgroups in one dimension that every device allows.
const WORKGROUPS_A_ROW: u32 = 65_535;

enum Command<'a> {
    Dispatch(&'a Bound, u32),
    Clear(&'a Buffer, Range<u64>),
}

/// Commands run in order, and each sees what those before it wrote.
#[must_use = "a batch does nothing until it is submitted or read"]
pub(crate) struct Batch<'a> {
    gpu: &'a Gpu,
    commands: Vec<Command<'a>>,
}

impl<'a> Batch<'a> {
    pub(super) fn new(gpu: &'a Gpu) -> Self {
        Self { gpu, commands: Vec::new() }
    }

    /// Runs at least `workgroups` workgroups; see `Place` in the prelude.
    pub fn dispatch(&mut self, kernel: &'a Bound, workgroups: u32) {
        if workgroups > 0 {
            self.gpu.tally.dispatches.fetch_add(1, Ordering::Relaxed);
            self.commands.push(Command::Dispatch(kernel, workgroups));
        }
    }

    pub fn clear(&mut self, buffer: &'a Buffer, bytes: Range<u64>) {
        self.commands.push(Command::Clear(buffer, bytes));
    }

    /// Sends the commands without waiting for them.
    pub fn submit(self) -> Result<()> {
        self.send(|_| {}).map(drop)
    }

    /// Sends the commands, and starts to read back `bytes` of `buffer` as they leave it.
    pub fn read<T: Pod>(self, buffer: &Buffer, bytes: Range<u64>) -> Result<Pending<T>> {
        let gpu = self.gpu;
        gpu.tally.readbacks.fetch_add(1, Ordering::Relaxed);
        let length = bytes.end - bytes.start;
        let staging = gpu.buffer("readback", length, BufferUsages::MAP_READ | BufferUsages::COPY_DST)?;
        let submission =
            self.send(|encoder| encoder.copy_buffer_to_buffer(buffer, bytes.start, &staging, 0, length))?;
        Pending::new(gpu, staging, length, submission)
    }

    /// Sends the commands and waits for the whole of `buffer`.
    pub fn read_all<T: Pod>(self, buffer: &Buffer) -> Result<Mapped<T>> {
        self.read(buffer, 0..buffer.size())?.wait()
    }

    fn send(self, last: impl FnOnce(&mut CommandEncoder)) -> Result<wgpu::SubmissionIndex> {
        if self.gpu.profile.is_some() {
            self.commands.iter().try_for_each(|command| run_timed(self.gpu, command))?;
            return submit(self.gpu, last);
        }
        submit(self.gpu, |encoder| {
            let both_dispatch =
                |a: &Command, b: &Command| matches!((a, b), (Command::Dispatch(..), Command::Dispatch(..)));
            self.commands.chunk_by(both_dispatch).for_each(|group| encode(encoder, group, None));
            last(encoder);
        })
    }
}

fn submit(gpu: &Gpu, record: impl FnOnce(&mut CommandEncoder)) -> Result<wgpu::SubmissionIndex> {
    gpu.guarded(|| {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        gpu.queue.submit([encoder.finish()])
    })
}

/// Encodes one transfer, or a run of dispatches as one pass.
fn encode(
    encoder: &mut CommandEncoder,
    group: &[Command],
    timestamp_writes: Option<wgpu::ComputePassTimestampWrites>,
) {
    match &group[0] {
        Command::Clear(buffer, bytes) => {
            encoder.clear_buffer(buffer, bytes.start, Some(bytes.end - bytes.start))
        }
        Command::Dispatch(first, _) => {
            let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
                label: Some(first.name),
                timestamp_writes,
            });
            for command in group {
                if let Command::Dispatch(kernel, workgroups) = command {
                    let rows = workgroups.div_ceil(WORKGROUPS_A_ROW);
                    pass.set_pipeline(&kernel.pipeline);
                    pass.set_bind_group(0, &kernel.buffers, &[]);
                    pass.dispatch_workgroups(workgroups.div_ceil(rows), rows, 1);
                }
            }
        }
    }
}

/// Runs one command alone, and adds a dispatch's time on the device to the profile.
fn run_timed(gpu: &Gpu, command: &Command) -> Result<()> {
    let group = std::slice::from_ref(command);
    let (Command::Dispatch(kernel, _), Some(profile)) = (command, &gpu.profile) else {
        return submit(gpu, |encoder| encode(encoder, group, None)).map(drop);
    };
    let resolved = gpu.buffer("timestamps", 16, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC)?;
    let staging = gpu.buffer("timestamps", 16, BufferUsages::MAP_READ | BufferUsages::COPY_DST)?;
    let submission = submit(gpu, |encoder| {
        let descriptor = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
        let query_set = &gpu.device.create_query_set(&descriptor);
        let writes = wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(0),
            end_of_pass_write_index: Some(1),
        };
        encode(encoder, group, Some(writes));
        encoder.resolve_query_set(query_set, 0..2, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &staging, 0, 16);
    })?;
    let ticks = Pending::<u64>::new(gpu, staging, 16, submission)?.wait()?;
    let nanoseconds = ticks[1].saturating_sub(ticks[0]) as f64 * f64::from(gpu.queue.get_timestamp_period());
    let mut profile = profile.lock().unwrap();
    let total = profile.entry(kernel.name).or_default();
    total.dispatches += 1;
    total.time += Duration::from_nanos(nanoseconds as u64);
    Ok(())
}

/// A readback on its way. Later batches can be submitted meanwhile.
pub(crate) struct Pending<T> {
    gpu: Gpu,
    staging: Buffer,
    length: u64,
    submission: wgpu::SubmissionIndex,
    mapped: mpsc::Receiver<Result<(), wgpu::BufferAsyncError>>,
    element: PhantomData<T>,
}

impl<T: Pod> Pending<T> {
    fn new(gpu: &Gpu, staging: Buffer, length: u64, submission: wgpu::SubmissionIndex) -> Result<Self> {
        let (sender, mapped) = mpsc::channel();
        // The receiver is gone if nobody waits for this readback any more.
        gpu.guarded(|| {
            staging.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)))
        })?;
        Ok(Self { gpu: gpu.clone(), staging, length, submission, mapped, element: PhantomData })
    }

    pub fn wait(self) -> Result<Mapped<T>> {
        let lost = || Error::Gpu("the device was lost during a readback".to_owned());
        // Another thread may be the one to poll, and a buffer mapped late waits for later submits too.
        loop {
            self.gpu.wait(self.submission.clone())?;
            match self.mapped.recv_timeout(Duration::from_millis(1)) {
                Ok(Ok(())) => break,
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Ok(Err(_)) | Err(mpsc::RecvTimeoutError::Disconnected) => return Err(lost()),
            }
        }
        let view = self.staging.get_mapped_range(..).map_err(|_| lost())?;
        Ok(Mapped { view, length: self.length as usize, _staging: self.staging, element: PhantomData })
    }
}

/// Data read back, used where it lies.
pub(crate) struct Mapped<T> {
    view: wgpu::BufferView,
    length: usize,
    _staging: Buffer,
    element: PhantomData<T>,
}

impl<T: Pod> Deref for Mapped<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.view[..self.length])
    }
}

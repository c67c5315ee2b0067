//! Commands that go to the device in one submit, and the readback that may end them.

use std::{ops::Range, time::Duration};

use bytemuck::Pod;
use wgpu::{Buffer, BufferUsages, CommandEncoder};

use super::{Bound, Gpu, Mapped, Pending};
use crate::{Error, Result};

/// As in the prelude.
pub(super) const WORKGROUPS_A_ROW: u32 = 1024;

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

    /// Runs at least `workgroups` workgroups; see `Invocation` in the prelude.
    pub fn dispatch(&mut self, kernel: &'a Bound, workgroups: u32) {
        if workgroups > 0 {
            self.gpu.tally.add(|counters| counters.dispatches += 1);
            self.commands.push(Command::Dispatch(kernel, workgroups));
        }
    }

    pub fn clear(&mut self, buffer: &'a Buffer, bytes: Range<u64>) {
        self.commands.push(Command::Clear(buffer, bytes));
    }

    /// Sends the commands without waiting for them.
    pub fn submit(self) -> Result<Submission> {
        self.send(|_| {})
    }

    /// Sends the commands, and starts to read back `bytes` of `buffer` as they leave it.
    pub fn read<T: Pod>(self, buffer: &Buffer, bytes: Range<u64>) -> Result<Pending<T>> {
        let length = bytes.end - bytes.start;
        self.gpu.tally.add(|counters| {
            counters.readbacks += 1;
            counters.bytes_down += length;
        });
        let staging = self.gpu.staging(length)?;
        let submission =
            self.send(|encoder| encoder.copy_buffer_to_buffer(buffer, bytes.start, &staging, 0, length))?;
        Pending::new(staging, length, submission)
    }

    /// Sends the commands and waits for the whole of `buffer`.
    pub fn read_all<T: Pod>(self, buffer: &Buffer) -> Result<Mapped<T>> {
        self.read(buffer, 0..buffer.size())?.wait()
    }

    fn send(self, last: impl FnOnce(&mut CommandEncoder)) -> Result<Submission> {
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

/// Commands that the device has been given.
pub(crate) struct Submission {
    pub(super) gpu: Gpu,
    index: Option<wgpu::SubmissionIndex>,
}

impl Submission {
    pub fn wait(&self) -> Result<()> {
        let until = wgpu::PollType::Wait { submission_index: self.index.clone(), timeout: None };
        self.gpu
            .guarded(|| self.gpu.device.poll(until))?
            .map(drop)
            .map_err(|cause| Error::Gpu(cause.to_string()))
    }
}

fn submit(gpu: &Gpu, record: impl FnOnce(&mut CommandEncoder)) -> Result<Submission> {
    gpu.guarded(|| {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        Submission { gpu: gpu.clone(), index: gpu.queue.submit([encoder.finish()]) }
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
                    pass.dispatch_workgroups(WORKGROUPS_A_ROW.min(*workgroups), rows, 1);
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
    let staging = gpu.staging(16)?;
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
    let ticks = Pending::<u64>::new(staging, 16, submission)?.wait()?;
    let nanoseconds = ticks[1].saturating_sub(ticks[0]) as f64 * f64::from(gpu.queue.get_timestamp_period());
    let mut profile = profile.lock().unwrap();
    let total = profile.entry(kernel.name).or_default();
    total.dispatches += 1;
    total.time += Duration::from_nanos(nanoseconds as u64);
    Ok(())
}

//! The machine states. Pure: a state and a frame's counters in, the next state out.

use crate::gpu::Sweep;

/// The phase of the whole machine, which selects the rule that every cell follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MachineState {
    /// State 99: the endpoints eat the marks that surround them.
    Blobs,
    /// State 1: two floods grow until they meet.
    Seek,
    /// State 2: flux runs back along every shortest route.
    Retrace,
    /// State 3: flux cells give up their south exits.
    Vertical,
    /// State 4: flux cells keep one exit each.
    Horizontal,
    /// State -1: there is no route.
    Failed,
    /// State -2: the path cells are the route.
    Solved,
}

impl MachineState {
    /// The state's number in Parr's paper.
    pub fn number(self) -> i32 {
        match self {
            Self::Blobs => 99,
            Self::Seek => 1,
            Self::Retrace => 2,
            Self::Vertical => 3,
            Self::Horizontal => 4,
            Self::Failed => -1,
            Self::Solved => -2,
        }
    }

    /// Whether the machine has stopped.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Failed | Self::Solved)
    }

    pub(crate) fn after(self, sweep: Sweep) -> Self {
        match self {
            _ if !sweep.ends_state() => self,
            Self::Blobs => Self::Seek,
            Self::Seek if sweep.joined => Self::Retrace,
            Self::Seek | Self::Failed => Self::Failed,
            Self::Retrace => Self::Vertical,
            Self::Vertical => Self::Horizontal,
            Self::Horizontal | Self::Solved => Self::Solved,
        }
    }
}

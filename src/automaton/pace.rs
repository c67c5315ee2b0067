//! How fast the automaton plays, so that any maze takes about five seconds. Pure.

use super::MachineState;

const SEEK_SECONDS: f64 = 2.8;
const RETRACE_SECONDS: f64 = 1.4;
/// The other states' lengths are not known in advance. They start at this many generations a second,
const FIRST_RATE: f64 = 30.0;
/// and speed up by this much for each generation, so that even a million take little over a second.
const ACCELERATION: f64 = 10.0;

/// The speed of one run.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// Generations of the seek, which is also about the length of the retrace.
    seek: u64,
    has_route: bool,
}

impl Pace {
    /// The floods meet halfway along the route.
    pub fn for_route(steps: u64) -> Self {
        Self { seek: steps / 2 + 1, has_route: true }
    }

    /// A textbook search, or floods that run until the deeper one has filled its region.
    pub fn for_seek_alone(generations: u64) -> Self {
        Self { seek: generations + 1, has_route: false }
    }

    /// The generations that are sure to run, give or take a few.
    pub fn expected(&self) -> u64 {
        if self.has_route { 2 * self.seek } else { self.seek }
    }

    /// Generations a second, when `state` is `age` generations old.
    pub fn rate(&self, state: MachineState, age: u64) -> f64 {
        let seek = self.seek as f64;
        match state {
            MachineState::Seek if self.has_route => seek / SEEK_SECONDS,
            MachineState::Seek => seek / (SEEK_SECONDS + RETRACE_SECONDS),
            MachineState::Retrace => seek / RETRACE_SECONDS,
            _ => FIRST_RATE.min(seek + 5.0) + ACCELERATION * age as f64,
        }
    }

    /// The most generations to run at once, so as not to rush through the states that follow.
    pub fn most_at_once(&self, state: MachineState, age: u64) -> u64 {
        match state {
            MachineState::Seek | MachineState::Retrace if age <= self.seek => (self.seek - age).max(1),
            _ => age + 2,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{MachineState::*, *};

    /// The seconds that a run takes at 30 frames a second, given the length of each state.
    fn seconds(pace: Pace, states: &[(MachineState, u64)]) -> f64 {
        let mut frames = 0;
        for &(state, length) in states {
            let (mut age, mut owed) = (0, 0.0);
            while age < length {
                owed += pace.rate(state, age) / 30.0;
                let run = (owed as u64).min(pace.most_at_once(state, age));
                (age, owed, frames) = (age + run, owed - run as f64, frames + 1);
            }
        }
        f64::from(frames) / 30.0
    }

    #[test]
    fn any_maze_takes_about_five_seconds() {
        for steps in [8, 69, 2_000, 91_000, 1_270_000] {
            for tidying in [1, steps / 100 + 1, steps / 10 + 1] {
                let half = steps / 2 + 1;
                let states =
                    [(Blobs, 3), (Seek, half), (Retrace, half), (Vertical, tidying), (Horizontal, tidying)];
                let taken = seconds(Pace::for_route(steps), &states);
                assert!((4.0..7.0).contains(&taken), "{steps} steps: {taken} s");
            }
            let taken = seconds(Pace::for_seek_alone(steps), &[(Blobs, 3), (Seek, steps + 1)]);
            assert!((4.0..5.0).contains(&taken), "{steps} deep: {taken} s");
        }
    }
}

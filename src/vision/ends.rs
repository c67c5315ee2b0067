//! Which of the places that a picture offers become the start and the finish.

use crate::{Error, Point, Result, grid::Frame};

/// The most candidates that a message lists.
const LISTED: usize = 12;

/// What a picture says about its endpoints, in cells.
#[derive(Clone, Debug)]
pub(super) enum Found {
    /// A start and a finish, as colours or letters name them.
    Named([Point; 2]),
    /// Two ends, of which either could be the start.
    Pair([Point; 2]),
    /// Why there is no pair, and the places that could be an end.
    Unsettled(&'static str, Vec<Point>),
}

pub(super) const NONE: &str = "no coloured marks and no openings in an outer wall were found";
pub(super) const ONLY_ONE: &str = "only one endpoint was found";
pub(super) const TOO_MANY: &str = "more than two places could be an endpoint";

impl Found {
    /// Two places in reading order, or the reason why `places` are no pair.
    pub fn among(mut places: Vec<Point>) -> Self {
        places.sort_by_key(|place| (u64::from(place.x) + 2 * u64::from(place.y), place.y));
        match places[..] {
            [] => Self::Unsettled(NONE, places),
            [_] => Self::Unsettled(ONLY_ONE, places),
            [first, second] => Self::Pair([first, second]),
            _ => Self::Unsettled(TOO_MANY, places),
        }
    }

    pub fn places(&self) -> &[Point] {
        match self {
            Self::Named(pair) | Self::Pair(pair) => pair,
            Self::Unsettled(_, places) => places,
        }
    }

    /// Fills in what was not given. A given point within `near` cells of a place stands for it.
    pub fn complete(&self, given: [Option<Point>; 2], near: u32, frame: Frame) -> Result<[Point; 2]> {
        let taken = |place: &Point| given.iter().flatten().any(|point| point.manhattan(*place) <= near);
        let mut others: Vec<Point> = self.places().iter().copied().filter(|place| !taken(place)).collect();
        match (given, self, &others[..]) {
            ([Some(start), Some(finish)], ..) => Ok([start, finish]),
            ([None, None], Self::Named(pair) | Self::Pair(pair), _) => Ok(*pair),
            ([Some(start), None], _, &[finish]) | ([Some(start), None], &Self::Named([_, finish]), _) => {
                Ok([start, finish])
            }
            ([None, Some(finish)], _, &[start]) | ([None, Some(finish)], &Self::Named([start, _]), _) => {
                Ok([start, finish])
            }
            _ => {
                let reason = match self {
                    Self::Unsettled(reason, _) => reason,
                    _ => "the picture does not say which place is the other endpoint",
                };
                others.truncate(LISTED);
                Err(refusal(reason, others.into_iter().map(|cell| frame.centre(cell)).collect()))
            }
        }
    }
}

pub(super) fn refusal(reason: &str, candidates: Vec<Point>) -> Error {
    Error::Endpoints { reason: reason.to_owned(), candidates }
}

/// The error for a picture in which an endpoint has nowhere to go.
pub(super) fn no_corridor() -> Error {
    Error::InvalidOption(
        "no corridor was found near an endpoint; see what was read with --explain FILE, and try --invert"
            .to_owned(),
    )
}

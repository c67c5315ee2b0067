//! Which reader a picture gets. The choice never depends on whether there is a route.

use std::sync::{Arc, OnceLock};

use super::{Floor, Given, Reading, Walls, in_cells, ink, learned, source::Source};
use crate::{Result, backend::Job, input::Picture, vision::Settings};

/// A reading, and what was asked for when it was made.
pub(super) struct First {
    reading: Reading,
    pub settings: Settings,
    given: Given,
    retries: u32,
    closer: OnceLock<Arc<Reading>>,
}

pub(super) fn read(source: &Source, given: Given, sighting: Option<learned::Sighting>) -> Result<Reading> {
    let settings = source.settings;
    in_cells(given, source.frame(1))?;
    let nowhere = || {
        let frame = source.frame(source.first_cell_size());
        Reading {
            windows: Arc::default(),
            ..Reading::new(frame, Walls::Floor(Floor::nowhere(frame.cells())), *settings)
        }
    };
    let afresh = || match ink::read(source, given)? {
        Some((reading, true)) => Ok(reading),
        unsettled => {
            let by_ink = unsettled.map(|(reading, _)| reading);
            let by_net = learned::read(source, given, by_ink.as_ref())?;
            let by_net = as_track(source, given, by_net.as_ref())?.or(by_net);
            Ok::<_, crate::Error>(by_net.or(by_ink).unwrap_or_else(nowhere))
        }
    };
    let followed = sighting.map(|sighting| learned::follow(source, given, sighting)).transpose()?.flatten();
    let reading = followed.map_or_else(afresh, Ok)?;
    let first = First {
        reading: reading.clone(),
        settings: *settings,
        given,
        retries: source.retries,
        closer: OnceLock::new(),
    };
    Ok(Reading { first: Some(Arc::new(first)), ..reading })
}

/// The net sees a track only as walls. So where a tone is given, and the ends tell against what it saw, it looks untold.
fn as_track(source: &Source, given: Given, seen: Option<&Reading>) -> Result<Option<Reading>> {
    let suits = |seen: &Reading| {
        in_cells(given, seen.frame)
            .is_ok_and(|ends| seen.floor().is_some_and(|floor| !floor.is_contradicted_by(ends)))
    };
    let Some(told) =
        source.settings.light_walls().filter(|_| !given.contains(&None) && !seen.is_some_and(suits))
    else {
        return Ok(None);
    };
    let untold = Settings { invert: false, no_invert: false, ..*source.settings };
    let reading = learned::read(&Source::new(source.picture, &untold, source.job), given, None)?;
    Ok(reading.filter(|reading| reading.used.invert == told && suits(reading)))
}

impl First {
    /// The same reading in smaller cells, made once.
    pub fn closer(&self, picture: &Picture, job: &Job) -> Result<Arc<Reading>> {
        if let Some(closer) = self.closer.get() {
            return Ok(closer.clone());
        }
        let mut source = Source::new(picture, &self.settings, job);
        source.retries = self.retries + 1;
        read(&source, self.given, None).map(|closer| self.closer.get_or_init(|| Arc::new(closer)).clone())
    }

    /// Reads again if the endpoints tell against the floor, and asks the net where the ink does not show them.
    pub fn revised(
        self: &Arc<Self>,
        picture: &Picture,
        now: &Reading,
        given: Given,
        job: &Job,
    ) -> Result<Option<Reading>> {
        let (Some(floor), ends) = (self.reading.floor(), in_cells(given, self.reading.frame)?) else {
            return Ok(None);
        };
        if given != self.given && floor.is_contradicted_by(ends) {
            return read(&Source::new(picture, &self.settings, job), given, None).map(Some);
        }
        let helped_with = floor.needs_help_with(ends).then_some(given);
        let helped = match helped_with {
            Some(_) => learned::read(&Source::new(picture, &self.settings, job), given, Some(&self.reading))?,
            None if now.helped_with.is_none() => return Ok(None),
            None => None,
        };
        Ok(Some(Reading {
            first: Some(self.clone()),
            helped_with,
            ..helped.unwrap_or_else(|| self.reading.clone())
        }))
    }
}

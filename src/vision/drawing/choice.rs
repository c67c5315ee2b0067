//! The order of precedence among marks and openings.

use super::{
    Sheet, centroid,
    marks::{Colour, Mark},
    openings::Rooms,
};
use crate::{Point, shape, vision::ends::Found};

/// A mark this much weaker than its rival is a stain.
const OUTSHONE: f32 = 0.55;

/// Red and blue dots; another pair of marks; two openings; one opening and a mark or the centre.
pub(super) fn choose(sheet: &Sheet) -> Found {
    let (outlined, scale) = (&sheet.outlined, sheet.outlined.scale);
    let fence = outlined.fences.first();
    let inside = fence.map_or(&sheet.area, |fence| &fence.inside);
    let entrances = fence.map_or(Vec::new(), |_| {
        Rooms::new(&sheet.passable, inside, &(outlined.ink.clone() - &outlined.glyphs), scale)
            .entrances(scale, sheet.door)
    });

    let around = shape::grow(inside, scale.corridors(0.3));
    let marks = sheet.marks().iter().filter(|mark| sheet.area.get(mark.centre));
    let (within, beyond): (Vec<&Mark>, Vec<&Mark>) = marks.partition(|mark| around.get(mark.centre));
    let by_entrance = |mark: &&Mark| {
        entrances.iter().any(|entrance| entrance.manhattan(mark.centre) <= scale.corridors(6.0))
    };
    let beyond: Vec<&Mark> = beyond.into_iter().filter(|mark| mark.is_dot).filter(by_entrance).collect();

    let only = |colour| {
        let of = |marks: &[&Mark]| -> Vec<Point> {
            clear(marks.iter().copied().filter(|mark| mark.colour == colour), 0)
                .iter()
                .map(|mark| mark.centre)
                .collect()
        };
        let found = Some(of(&within)).filter(|found| !found.is_empty()).unwrap_or_else(|| of(&beyond));
        (found.len() == 1).then(|| found[0])
    };
    if let (Some(red), Some(blue)) = (only(Colour::Red), only(Colour::Blue)) {
        return Found::Named([red, blue]);
    }
    let mut marks = clear(within.into_iter(), 1);
    if marks.len() < 2 && entrances.len() != 2 {
        marks.extend(beyond);
    }
    marks.sort_by_key(|mark| mark.colour);
    let centres = marks.iter().map(|mark| mark.centre);
    match (&marks[..], &entrances[..]) {
        ([start, finish], _) if start.colour != finish.colour => Found::Named([start.centre, finish.centre]),
        ([_, _], _) | (_, []) => Found::among(centres.collect()),
        (_, [_, _]) => Found::among(entrances),
        ([mark], &[entrance]) if mark.centre.manhattan(entrance) > scale.corridors(3.0) => {
            Found::Pair([entrance, mark.centre])
        }
        ([] | [_], &[entrance]) if fence.is_some_and(|fence| fence.walled) => {
            Found::Pair([entrance, centroid(inside.ones()).unwrap_or(entrance)])
        }
        _ => Found::Unsettled(crate::vision::ends::TOO_MANY, centres.chain(entrances).collect()),
    }
}

/// Drops the marks that the one at `rank` outshines. They come strongest first.
fn clear<'a>(marks: impl Iterator<Item = &'a Mark>, rank: usize) -> Vec<&'a Mark> {
    let mut marks: Vec<&Mark> = marks.collect();
    let bar = marks
        .get(rank)
        .map_or(0.0, |mark| mark.strength * OUTSHONE)
        .max(marks.first().map_or(0.0, |mark| mark.strength / 4.0));
    marks.retain(|mark| mark.strength >= bar);
    marks
}

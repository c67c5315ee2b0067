//! The gates and the marks that the net saw, and which of them are the ends.

use super::{
    corridors::Corridors,
    field::Field,
    look::{Look, USUAL_PITCH, in_field, in_picture},
};
use crate::{
    Point, Rect,
    grid::Frame,
    input::Blend,
    vision::{
        Floor,
        ends::{Candidates, Mark},
        scale::scattered,
    },
};

/// The score from which a place is an end, and the share of the weaker end's from which another is its rival.
const SEEN: f32 = 0.32;
const RIVAL: f32 = 0.7;

/// A lower peak is none.
const FAINT: f32 = SEEN / 5.0;

/// Two places that have no rival are the ends from this chance.
const UNRIVALLED: f32 = 0.2;

/// A mark needs this score where two gates offer themselves.
const PLAIN_MARK: f32 = 0.75;

/// What the pixels add to the net's chance: a way out for a gate, and a colour of its own for a mark.
pub(super) const BORNE_OUT: f32 = 0.3;

/// Peaks within so many pitches are one place. Two that are plain may be twice as near.
pub(super) const APART: f32 = 1.5;

/// A cell, and its score.
pub(super) type Peak = (Point, f32);

pub(super) fn find(
    looks: &[Look],
    floor: &Floor,
    corridors: &Corridors,
    frame: Frame,
    drawing: Option<&Floor>,
) -> Candidates {
    let (last, pitch) = (&looks[looks.len() - 1], floor.corridor);
    let peaks = |field: fn(&Look) -> &Field| {
        let heat =
            Field::mean(&Vec::from_iter(looks.iter().map(|look| field(look).chances())), last.gate.size);
        let cell = |pixel: Point| Point::new(pixel.x / frame.cell_size, pixel.y / frame.cell_size);
        let in_cells = |(place, chance)| (cell(in_picture(place, last.window, heat.size)), chance);
        Vec::from_iter(summits(&heat).into_iter().map(in_cells).filter(|&(at, _)| {
            corridors.are_near(at, floor.reach as f32) && floor.leads_to(at, &corridors.cells)
        }))
    };
    let colour = |at: Point| {
        let place = in_field(frame.centre(at), last.window, last.floor.size);
        colour(last, place, pitch * frame.cell_size as f32 * last.zoom())
    };
    let seen = best(peaks(|look| &look.gate).into_iter(), pitch);
    let (gates, ways_out) = corridors.gates(&seen, floor, drawing);
    // Colour alone makes no mark, or a tinted floor would show a crowd of them.
    let scored =
        |(at, chance): Peak| (at, if colour(at).1 { chance + BORNE_OUT.min(1.5 * chance) } else { chance });
    let spots = peaks(|look| &look.mark);
    let marks = best(spots.iter().copied().map(scored), pitch);

    let mark = |at| Mark { at, colour: colour(at).0 };
    let marks_from = match marks[..] {
        [one, other, ..] if Mark::are_red_and_blue([one.0, other.0].map(mark)) => 1.5 * SEEN,
        _ => least_mark(&marks, &gates),
    };
    // A faint word or picture by the centre is no rival to it.
    let centre = corridors.cells.bounds().map(Rect::centre);
    let is_elsewhere =
        |peak: &&Peak| centre.is_none_or(|centre| centre.distance(peak.0) > 2.0 * APART * pitch);
    let is_lone =
        gates.iter().chain(marks.iter().filter(is_elsewhere)).filter(|peak| peak.1 > SEEN / 2.0).count() == 1
            && gates.first().is_some_and(|(gate, _)| ways_out.contains(gate))
            && drawing.is_none_or(|drawing| drawing.found.places().len() < 2);
    let (mut chosen, mut openings) = (leading(&marks, marks_from), leading(&gates, SEEN));
    if chosen.len() < 2 && openings.len() < 2 {
        // A way out that the net did not see may be a stretch of margin.
        let is_seen = |gate: &Point| seen.iter().any(|(at, _)| at == gate);
        if let Some(pair) = unrivalled(&gates, &marks, pitch).filter(|pair| pair.iter().all(is_seen)) {
            (chosen, openings) = (Vec::new(), pair);
        } else if let Some(pair) = unrivalled(&best(spots.into_iter(), pitch), &gates, pitch) {
            (chosen, openings) = (pair, Vec::new());
        }
    }
    // In two gates, marks that would not count by themselves say which is the start.
    let in_gate =
        |gate: &Point| marks.iter().find(|peak| peak.0.distance(*gate) < APART * pitch).map(|peak| peak.0);
    if let [one, other] = Vec::from_iter(openings.iter().filter_map(in_gate))[..]
        && openings.len() == 2
        && Mark::are_red_and_blue([one, other].map(mark))
    {
        chosen = vec![one, other];
    }
    Candidates::choose(chosen.into_iter().map(mark).collect(), openings, centre.filter(|_| is_lone), pitch)
}

/// The score from which a mark counts. Two gates raise it, unless they are no rivals to the marks.
fn least_mark(marks: &[Peak], gates: &[Peak]) -> f32 {
    if second(gates) >= SEEN.max(RIVAL * second(marks)) { PLAIN_MARK } else { 2.0 * SEEN }
}

/// The best two of `peaks`, though they be faint, if no other place is half as plain.
fn unrivalled(peaks: &[Peak], others: &[Peak], pitch: f32) -> Option<Vec<Point>> {
    let (&[(one, _), (other, weaker)], rest) = peaks.split_first_chunk()?;
    let is_rival = |&(at, score): &Peak| {
        2.0 * score > weaker && at.distance(one).min(at.distance(other)) > APART * pitch
    };
    (weaker > UNRIVALLED && !rest.iter().chain(others).any(is_rival)).then(|| vec![one, other])
}

fn second(peaks: &[Peak]) -> f32 {
    peaks.get(1).map_or(0.0, |second| second.1)
}

/// The places that score at least `least`. Where two do, they are those two and their rivals.
fn leading(peaks: &[Peak], least: f32) -> Vec<Point> {
    let above = |least: f32| &peaks[..peaks.partition_point(|peak| peak.1 >= least)];
    let leaders = above(if second(peaks) >= least { RIVAL * second(peaks) } else { least });
    // One or two of a crowd, such as the holes in a board, stand out by chance.
    let passed_over: f32 = above(SEEN).iter().skip(leaders.len()).map(|peak| peak.1).sum();
    let is_crowd = leaders.last().is_some_and(|&(_, weakest)| passed_over > 1.5 * weakest);
    if is_crowd { above(SEEN) } else { leaders }.iter().map(|peak| peak.0).collect()
}

/// The logit that the look shows two gates, or two marks, and no more.
pub(super) fn shows_two_ends(look: &Look) -> f32 {
    let [gates, marks] = [&look.gate, &look.mark].map(|field| {
        let peaks = best(summits(&field.chances()).into_iter(), USUAL_PITCH / 4.0);
        [0, 1, 2].map(|rank| peaks.get(rank).map_or(FAINT, |peak| peak.1.min(1.0 - FAINT)))
    });
    let chance = |[_, second, third]: [f32; 3]| second * (1.0 - third);
    let chance = chance(gates).max(chance(marks));
    (chance / (1.0 - chance)).ln()
}

/// The places that are as warm as all those round them.
fn summits(heat: &Field) -> Vec<Peak> {
    let warm = heat.above(FAINT);
    let is_summit = |&place: &Point| warm.around(place, 1).all(|other| heat.at(other) <= heat.at(place));
    warm.ones().filter(is_summit).map(|place| (place, heat.at(place))).collect()
}

/// The best of each cluster, from the best down.
pub(super) fn best(places: impl Iterator<Item = Peak>, pitch: f32) -> Vec<Peak> {
    let (mut places, mut peaks) = (Vec::from_iter(places), Vec::<Peak>::new());
    places.sort_by(|a, b| b.1.total_cmp(&a.1));
    for place in places {
        let apart = if place.1 < PLAIN_MARK { APART } else { APART / 2.0 };
        if peaks.iter().all(|peak| peak.0.distance(place.0) > apart * pitch) {
            peaks.push(place);
        }
    }
    peaks
}

/// A mark's colour, with the floor's cast taken out, and whether it differs in hue from floor and walls alike.
fn colour(look: &Look, at: Point, pitch: f32) -> ([u8; 3], bool) {
    const VIVID: f32 = 25.0;
    const DIMMEST: u8 = 60;
    const SAMPLES: usize = 512;
    let (size, flip) = (look.floor.size, if look.negative { u8::MAX } else { 0 });
    let colour = |place: Point| [0, 1, 2].map(|channel| look.colours[size.index(place)][channel] ^ flip);
    let near = |pitches: f32| Rect::spanning(at, at).widened((pitches * pitch) as u32, Rect::of(size));
    let [paper, ink] = [true, false].map(|is_floor| {
        let places =
            scattered(near(APART)).take(SAMPLES).filter(|&place| (look.floor.at(place) > 0.0) == is_floor);
        let mut colours =
            Vec::from_iter(places.filter(|&place| place.distance(at) > pitch / 2.0).map(colour));
        [0, 1, 2].map(|channel| {
            colours.sort_unstable_by_key(|colour| colour[channel]);
            colours.get(colours.len() / 2).map_or(0, |colour| colour[channel])
        })
    });
    let blend = Blend { paper, ink, shares: [0.0; 3], stray: 0.0 };
    let mut own =
        Vec::from_iter(near(0.25).cells().map(colour).map(|colour| (blend.split(colour).1, colour)));
    own.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let (apart, colour) = own[own.len() / 20];
    // A dark floor shows no cast, so there the mark's own brightest channel sets the scale.
    let white = if look.negative { [colour.into_iter().fold(DIMMEST, u8::max); 3] } else { paper };
    let level =
        |channel: usize| (f32::from(colour[channel]) * 200.0 / f32::from(white[channel].max(1))) as u8;
    ([0, 1, 2].map(level), apart > VIVID * VIVID)
}

#[test]
fn two_weak_gates_do_not_silence_a_crowd_of_stronger_marks() {
    let peaks = |scores: &[f32]| Vec::from_iter(scores.iter().map(|&score| (Point::default(), score)));
    let marks = peaks(&[0.73, 0.68, 0.6, 0.55]);
    let counted = |gates: [f32; 2]| leading(&marks, least_mark(&marks, &peaks(&gates))).len();
    assert_eq!([counted([0.5, 0.4]), counted([0.9, 0.8])], [4, 0]);
}

#[test]
fn the_two_plainest_of_a_crowd_are_not_the_ends() {
    let marks = [1.0, 0.96, 0.66, 0.65, 0.54].map(|score| (Point::default(), score));
    assert_eq!([leading(&marks[..3], SEEN).len(), leading(&marks, SEEN).len()], [2, 5]);
}

#[test]
fn two_faint_places_are_the_ends_only_without_a_rival() {
    let peak = |x, score| (Point::new(x, 0), score);
    let are_ends = |weaker, other| unrivalled(&[peak(0, 0.3), peak(100, weaker)], &[other], 10.0).is_some();
    assert!(are_ends(0.25, peak(50, 0.1)) && are_ends(0.25, peak(105, 0.5)));
    assert!(!are_ends(0.25, peak(50, 0.15)) && !are_ends(0.15, peak(50, 0.05)));
}

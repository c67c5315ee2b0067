//! The pointer on the canvas: gestures become edits.

use egui::{CursorIcon, Event, PointerButton, Pos2, Vec2};

use super::{View, Viewport, overlay::choice};
use crate::{
    Doubt, Point, Rect,
    edits::{Brush, Stroke},
    viewer::document::{Document, End},
};

/// The brush's width in points, whatever the zoom.
pub const BRUSH_WIDTHS: std::ops::RangeInclusive<f32> = 2.0..=64.0;
/// How near to an endpoint a press takes hold of it, in points.
const GRIP: f32 = 14.0;
/// The pointer must move this many points to add to a stroke, or to turn a click into a drag.
const LEAST_MOVE: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Move,
    Start,
    Finish,
    Wall,
    Erase,
    Crop,
    Box,
}

impl Tool {
    pub const ALL: [Self; 7] =
        [Self::Move, Self::Start, Self::Finish, Self::Wall, Self::Erase, Self::Crop, Self::Box];

    pub fn brush(self) -> Option<Brush> {
        match self {
            Self::Wall => Some(Brush::Wall),
            Self::Erase => Some(Brush::Erase),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Pan,
    /// An endpoint that is held but has not moved, and how far it lies from the pointer.
    Hold(End, Vec2),
    Drag(End, Vec2),
    Paint,
    /// A crop or a box, from this pixel.
    Span(Tool, Point),
}

pub struct Tools {
    pub tool: Tool,
    pub brush_width: f32,
    /// The gesture, the button that holds it, and where the pointer last took effect.
    held: Option<(Gesture, PointerButton, Pos2)>,
    /// The window asked for both endpoints and has had the first click.
    awaits_finish: bool,
}

impl Default for Tools {
    fn default() -> Self {
        Self { tool: Tool::Move, brush_width: 8.0, held: None, awaits_finish: false }
    }
}

/// What a gesture works on.
pub struct Target<'a> {
    pub document: &'a mut Document,
    pub viewport: &'a mut Viewport,
    pub view: View,
}

impl Target<'_> {
    fn pixel_at(&self, position: Pos2) -> Point {
        self.view.pixel_at(position, self.document.size())
    }
}

impl Tools {
    pub fn gesture(&self) -> Option<Gesture> {
        self.held.map(|(gesture, ..)| gesture)
    }

    /// The end that the next click places without a change of tool.
    pub fn asks_for(&self, document: &Document) -> Option<End> {
        let finish = (self.awaits_finish && document.given(End::Start).is_some()).then_some(End::Finish);
        finish.or(document.missing_end()).filter(|_| self.tool == Tool::Move)
    }

    /// The rectangle that is being dragged out.
    pub fn span(&self, view: &View, document: &Document) -> Option<Rect> {
        let Some((Gesture::Span(_, from), _, at)) = self.held else { return None };
        Some(Rect::spanning(from, view.pixel_at(at, document.size())))
    }

    /// Drops the gesture and its changes.
    pub fn cancel(&mut self, document: &mut Document) {
        self.awaits_finish = false;
        if self.held.take().is_some() {
            document.history.cancel();
        }
    }

    pub fn scale_brush(&mut self, factor: f32) {
        self.brush_width = (self.brush_width * factor).clamp(*BRUSH_WIDTHS.start(), *BRUSH_WIDTHS.end());
    }

    pub fn cursor(&self, pointer: Pos2, view: &View, document: &Document) -> CursorIcon {
        match (self.gesture(), self.tool) {
            (Some(Gesture::Pan | Gesture::Hold(..) | Gesture::Drag(..)), _) => CursorIcon::Grabbing,
            (None, Tool::Move) if self.asks_for(document).is_some() => CursorIcon::Crosshair,
            (None, Tool::Move) if held_end(pointer, view, document).is_some() => CursorIcon::Grab,
            (None, Tool::Move) if pointed_doubt(pointer, view, document).is_some() => {
                CursorIcon::PointingHand
            }
            (None, Tool::Move) => CursorIcon::Default,
            _ => CursorIcon::Crosshair,
        }
    }

    /// Acts on one event. Gestures begin only where `is_on_canvas` says so.
    pub fn handle(
        &mut self,
        event: &Event,
        is_straight: bool,
        is_on_canvas: impl Fn(Pos2) -> bool,
        target: &mut Target,
    ) {
        match (event, self.held) {
            (&Event::PointerButton { pos, button, pressed: true, .. }, None) if is_on_canvas(pos) => {
                let gesture =
                    if button == PointerButton::Primary { self.press(pos, target) } else { Gesture::Pan };
                self.held = Some((gesture, button, pos));
            }
            (&Event::PointerMoved(to), Some((gesture, button, from))) => {
                self.held = drag(gesture, from, to, is_straight, target)
                    .map(|gesture| (gesture, button, to))
                    .or(self.held);
            }
            (&Event::PointerButton { pos, button, pressed: false, .. }, Some((gesture, holder, _)))
                if button == holder =>
            {
                self.held = None;
                release(gesture, pos, target);
            }
            _ => {}
        }
    }

    fn press(&mut self, at: Pos2, target: &mut Target) -> Gesture {
        let (pixel, asked) = (target.pixel_at(at), self.asks_for(target.document));
        let document = &mut *target.document;
        document.history.commit();
        if let Some(brush) = self.tool.brush() {
            let width = (f64::from(self.brush_width) / target.view.scale).round().max(1.0) as u32;
            document.history.edits_mut().strokes.push(Stroke::new(brush, width, [pixel]));
            return Gesture::Paint;
        }
        let end = match (self.tool, asked) {
            (Tool::Move, Some(end)) => end,
            (Tool::Move, None) => {
                if let Some((end, by)) = held_end(at, &target.view, document) {
                    return Gesture::Hold(end, by);
                }
                if let Some((doubt, brush)) = pointed_doubt(at, &target.view, document) {
                    document.history.edits_mut().settle(&doubt, brush);
                }
                return Gesture::Pan;
            }
            (Tool::Start, _) => End::Start,
            (Tool::Finish, _) => End::Finish,
            (tool, _) => return Gesture::Span(tool, pixel),
        };
        self.awaits_finish = asked == Some(End::Start) && document.given(End::Finish).is_none();
        move_end(end, pixel, document);
        Gesture::Drag(end, Vec2::ZERO)
    }
}

/// The gesture after a move, or `None` if the move is too small to count.
fn drag(gesture: Gesture, from: Pos2, to: Pos2, is_straight: bool, target: &mut Target) -> Option<Gesture> {
    match gesture {
        Gesture::Hold(..) | Gesture::Paint if from.distance(to) < LEAST_MOVE => return None,
        Gesture::Hold(end, offset) | Gesture::Drag(end, offset) => {
            move_end(end, target.pixel_at(to + offset), target.document);
            return Some(Gesture::Drag(end, offset));
        }
        Gesture::Pan => target.viewport.pan(to - from),
        Gesture::Paint => extend_stroke(to, is_straight, target),
        Gesture::Span(..) => {}
    }
    Some(gesture)
}

fn release(gesture: Gesture, at: Pos2, target: &mut Target) {
    match gesture {
        Gesture::Paint => extend_stroke(at, false, target),
        Gesture::Span(tool, from) => {
            let area = Rect::spanning(from, target.pixel_at(at));
            let is_dragged =
                f64::from(area.width.min(area.height) - 1) * target.view.scale > f64::from(2.0 * LEAST_MOVE);
            let edits = target.document.history.edits_mut();
            *if tool == Tool::Crop { &mut edits.settings.crop } else { &mut edits.boxed } =
                is_dragged.then_some(area);
        }
        Gesture::Pan | Gesture::Hold(..) | Gesture::Drag(..) => {}
    }
    target.document.history.commit();
}

/// Moves one end, and pins the other where it was found, so that it cannot jump.
fn move_end(end: End, pixel: Point, document: &mut Document) {
    let other = if end == End::Start { End::Finish } else { End::Start };
    if let (None, Some(found)) = (document.given(other), document.place_of(other)) {
        document.place(other, found);
    }
    document.place(end, pixel);
}

fn extend_stroke(to: Pos2, is_straight: bool, target: &mut Target) {
    let pixel = target.pixel_at(to);
    let strokes = &mut target.document.history.edits_mut().strokes;
    if let Some(stroke) = strokes.last_mut().filter(|stroke| stroke.points.last() != Some(&pixel)) {
        let kept = if is_straight { &stroke.points[..1] } else { &stroke.points[..] };
        stroke.points = kept.iter().copied().chain([pixel]).collect();
    }
}

/// The nearest doubt under the pointer, and what a click would make of it.
fn pointed_doubt(pointer: Pos2, view: &View, document: &Document) -> Option<(Doubt, Brush)> {
    let pointed = document
        .doubts()
        .iter()
        .filter_map(|doubt| Some((doubt, choice(view.middle_of(doubt.at), pointer)?)));
    let apart = |doubt: &Doubt| view.middle_of(doubt.at).distance(pointer);
    pointed.min_by(|a, b| apart(a.0).total_cmp(&apart(b.0))).map(|(doubt, brush)| (doubt.clone(), brush))
}

/// The end within reach of the pointer, and how far it lies from it.
fn held_end(pointer: Pos2, view: &View, document: &Document) -> Option<(End, Vec2)> {
    let offset = |end| Some((end, view.middle_of(document.place_of(end)?) - pointer));
    let near = [End::Start, End::Finish].into_iter().filter_map(offset).filter(|(_, by)| by.length() <= GRIP);
    near.min_by(|(_, one), (_, other)| one.length().total_cmp(&other.length()))
}

//! Undo and redo.

use super::Edits;

/// Edits with their past. All the changes between two commits undo as one, such as a whole drag.
#[derive(Clone, Debug)]
pub struct History {
    current: Edits,
    /// Every committed state, oldest first. Those after `position` can be redone.
    states: Vec<Edits>,
    position: usize,
    saved: Edits,
}

impl History {
    /// A history that begins at `edits`, which count as saved.
    pub fn new(edits: Edits) -> Self {
        Self { current: edits.clone(), states: vec![edits.clone()], position: 0, saved: edits }
    }

    /// The edits as they stand, committed or not.
    pub fn edits(&self) -> &Edits {
        &self.current
    }

    /// The edits, to change.
    pub fn edits_mut(&mut self) -> &mut Edits {
        &mut self.current
    }

    /// Ends a step. It does nothing if nothing changed.
    pub fn commit(&mut self) {
        if self.is_changing() {
            self.position += 1;
            self.states.truncate(self.position);
            self.states.push(self.current.clone());
        }
    }

    /// Drops the changes made since the last commit.
    pub fn cancel(&mut self) {
        self.go_to(self.position);
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self) {
        self.commit();
        self.go_to(self.position.saturating_sub(1));
    }

    /// Repeats the step that was last taken back, if nothing has changed since.
    pub fn redo(&mut self) {
        if self.can_redo() {
            self.go_to(self.position + 1);
        }
    }

    /// Whether [`undo`](Self::undo) would change anything.
    pub fn can_undo(&self) -> bool {
        self.position > 0 || self.is_changing()
    }

    /// Whether [`redo`](Self::redo) would change anything.
    pub fn can_redo(&self) -> bool {
        self.position + 1 < self.states.len() && !self.is_changing()
    }

    /// Notes that `edits` are safe in a file.
    pub fn mark_saved(&mut self, edits: Edits) {
        self.saved = edits;
    }

    /// Whether the edits equal those last saved.
    pub fn is_saved(&self) -> bool {
        self.current == self.saved
    }

    fn is_changing(&self) -> bool {
        self.current != self.states[self.position]
    }

    fn go_to(&mut self, position: usize) {
        self.position = position;
        self.current = self.states[position].clone();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Point, Size};

    fn move_start(history: &mut History, x: u32) {
        history.edits_mut().start = Some(Point::new(x, 0));
    }

    fn start(history: &History) -> Option<u32> {
        history.edits().start.map(|start| start.x)
    }

    #[test]
    fn a_drag_undoes_and_redoes_as_one_step() {
        let mut history = History::new(Edits::new(Size::new(9, 9)));
        (1..=5).for_each(|x| move_start(&mut history, x));
        history.commit();
        history.commit();
        history.undo();
        assert_eq!((start(&history), history.can_undo(), history.is_saved()), (None, false, true));
        history.redo();
        assert_eq!((start(&history), history.can_redo(), history.is_saved()), (Some(5), false, false));
    }

    #[test]
    fn a_new_step_ends_what_could_be_redone_and_a_cancelled_one_does_not() {
        let mut history = History::new(Edits::new(Size::new(9, 9)));
        move_start(&mut history, 1);
        history.undo();
        move_start(&mut history, 2);
        history.cancel();
        history.redo();
        assert_eq!(start(&history), Some(1));
        history.undo();
        move_start(&mut history, 3);
        history.commit();
        history.redo();
        assert_eq!(start(&history), Some(3));
    }

    #[test]
    fn undoing_past_a_save_is_an_unsaved_change() {
        let mut history = History::new(Edits::new(Size::new(9, 9)));
        move_start(&mut history, 1);
        history.mark_saved(history.edits().clone());
        assert!(history.is_saved());
        history.undo();
        assert!(!history.is_saved());
    }
}

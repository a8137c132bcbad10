//! Undo and redo, as the earlier texts of files.

use super::Path;
use std::collections::VecDeque;

const MOST_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct Undo {
    past: VecDeque<Step>,
    future: Vec<Step>,
    /// The file and key of the drag or the typing that is under way, which is all one step.
    gesture: Option<(usize, Path)>,
}

/// Some documents, each with a text for it.
pub type Step = Vec<(usize, String)>;

impl Undo {
    /// `before` has the texts that an edit has replaced.
    pub fn record(&mut self, before: Step, key: Option<&[String]>) {
        let Some(&(document, _)) = before.first() else {
            return;
        };
        let gesture = key.map(|key| (document, key.to_vec()));
        if gesture.is_none() || gesture != self.gesture {
            self.past.push_back(before);
        }
        self.gesture = gesture;
        self.future.clear();
        while self
            .past
            .iter()
            .flatten()
            .map(|(_, text)| text.len())
            .sum::<usize>()
            > MOST_BYTES
        {
            self.past.pop_front();
        }
    }

    pub fn concerns(&self, document: usize) -> bool {
        let mut texts = self.past.iter().chain(&self.future).flatten();
        texts.any(|(other, _)| *other == document)
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// `swap` puts a step's texts in their documents, and returns the texts that were there.
    pub fn travel(&mut self, is_back: bool, swap: impl FnOnce(Step) -> Step) {
        self.end_gesture();
        match is_back {
            true => self.future.extend(self.past.pop_back().map(swap)),
            false => self.past.extend(self.future.pop().map(swap)),
        }
    }
}

//! What one run of an action has to do with: its target, its picks and its leader.
//!
//! The world keeps its own list, since the crowd may have ended a run by the time its steps are read.

use crate::scenario::plan::Subject;
use appetite::{Crowd, Event, Kind, TargetId};

#[derive(Default)]
pub(super) struct Job {
    /// The target, and then the picks in order. What is used up is left out.
    pub items: Vec<Item>,
    pub leader: Option<usize>,
}

#[derive(Clone)]
pub(super) struct Item {
    pub subject: Subject,
    pub kind: Kind,
    pub object: Object,
    pub is_carried: bool,
}

/// What a target id stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Object {
    Site(usize),
    Agent(usize),
    /// Of a grid.
    Point,
    Sound,
}

impl Job {
    pub fn new(start: &Event, crowd: &Crowd, object: impl Fn(Kind, TargetId) -> Object) -> Self {
        let item = |subject, kind, id| Item {
            subject,
            kind,
            object: object(kind, id),
            is_carried: false,
        };
        let target = start.kind().zip(start.target());
        let mut items = Vec::from_iter(target.map(|(kind, id)| item(Subject::Target, kind, id)));
        for picks in crowd.needs(start) {
            let subject = Subject::Need(crowd.name(picks.label).into());
            let ids = picks.targets.iter();
            items.extend(ids.map(|&id| item(subject.clone(), picks.kind, id)));
        }
        let leader = crowd.leader(start).map(|id| id.get() as usize);
        Self { items, leader }
    }

    /// The first pick of a need that is still where it was found.
    pub fn next_pick(&self, label: &str) -> Option<(Kind, Object)> {
        let mut left = self.items.iter().filter(|item| !item.is_carried);
        let pick = left.find(|item| matches!(&item.subject, Subject::Need(it) if it == label))?;
        Some((pick.kind, pick.object))
    }

    /// What a step means by a subject: the item where the step takes place, or else all of the subject's.
    pub fn items_of(&self, subject: &Subject, at: Option<Object>) -> Vec<Item> {
        let all = self.items.iter().filter(|item| item.subject == *subject);
        match all.clone().find(|item| Some(item.object) == at) {
            Some(item) => vec![item.clone()],
            None => all.cloned().collect(),
        }
    }
}

impl Object {
    pub fn site(self) -> Option<usize> {
        match self {
            Self::Site(site) => Some(site),
            _ => None,
        }
    }
}

//! The steps that a brain asks a world to perform.

use super::plan::Subject;
use appetite::internals::Definition;
use appetite::{ActionInfo, Brain, KindInfo};

/// One step of one action. An action with no steps is its own, and an exit is one too.
#[derive(Clone, Copy)]
pub(super) struct AskedStep<'a> {
    pub action: ActionInfo<'a>,
    pub name: &'a str,
    /// The step's place among the action's, or `None` for an exit.
    pub index: Option<usize>,
    /// The label of the need where the step takes place.
    pub to: Option<&'a str>,
    /// Whether the crowd ends the step when the world does not.
    pub ends_by_itself: bool,
    pub is_meeting: bool,
    /// The step that follows.
    pub next: Option<&'a str>,
    /// The first later step that would end the run if the action's target were gone.
    pub next_with_target: Option<&'a str>,
}

/// Action by action, each action's exits after its steps.
pub(super) fn steps(brain: &Brain) -> Vec<AskedStep<'_>> {
    let mut asked = Vec::new();
    for (info, action) in brain.actions().zip(&Definition::of(brain).actions) {
        let whole = AskedStep {
            action: info,
            name: info.name(),
            index: Some(0),
            to: None,
            ends_by_itself: false,
            is_meeting: false,
            next: None,
            next_with_target: None,
        };
        let count = action.steps.len();
        let name = |index: usize| &*action.steps[index].name;
        let has_target = |&index: &usize| !action.is_detached(index) && !action.is_locked(index);
        asked.extend((count == 0).then_some(whole));
        asked.extend(info.steps().enumerate().map(|(index, step)| AskedStep {
            name: step.name(),
            index: Some(index),
            to: step.to(),
            ends_by_itself: step.finishes_by_itself(),
            is_meeting: action.steps[index].meet,
            next: (index + 1..count).next().map(name),
            next_with_target: (index + 1..count).find(has_target).map(name),
            ..whole
        }));
        let exits = (0..count.max(1)).filter_map(|index| action.exit_at(index));
        asked.extend(exits.map(|exit| AskedStep {
            name: &exit.name,
            index: None,
            ends_by_itself: exit.seconds.is_some() || exit.timeout.is_some(),
            ..whole
        }));
    }
    asked
}

/// The names of the steps that need no table, because the brain ends them itself in some action.
pub(super) fn timed_steps(brain: &Brain) -> impl Iterator<Item = &str> {
    let timed = steps(brain).into_iter().filter(|step| step.ends_by_itself);
    timed.map(|step| step.name)
}

impl<'a> AskedStep<'a> {
    /// Whether the agent would be stuck in the step unless the world finished it.
    pub fn waits_for_world(&self) -> bool {
        !self.ends_by_itself && (self.next.is_some() || self.index.is_none())
    }

    /// Whether there is anywhere to walk to.
    pub fn has_destination(&self) -> bool {
        self.to.is_some() || self.action.target().is_some()
    }

    /// The kind of a subject, if the action has that subject.
    pub fn kind_of(&self, subject: &Subject) -> Option<KindInfo<'a>> {
        match subject {
            Subject::Target => self.action.target(),
            Subject::Need(label) => {
                let need = self.action.needs().find(|need| need.label() == label)?;
                Some(need.kind())
            }
        }
    }
}

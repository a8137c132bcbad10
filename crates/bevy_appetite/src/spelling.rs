//! Warns of names that the game uses and no brain declares.

use crate::Appetite;
use appetite::{Crowd, Error, Field, InputInfo, Kind};
use bevy_ecs::prelude::*;
use std::collections::BTreeSet;

/// What the game uses a name for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Input,
    SharedInput,
    Field,
    Sensor,
    Action,
    Kind,
}

#[derive(Default)]
pub(crate) struct Spelling {
    seen: BTreeSet<(Role, String)>,
    unchecked: Vec<(Role, String)>,
}

impl Spelling {
    /// Each name is checked only once.
    pub fn check_later(&mut self, role: Role, name: &str) {
        if self.seen.insert((role, name.into())) {
            self.unchecked.push((role, name.into()));
        }
    }
}

/// Waits until every agent has its brain, since a brain that is still loading may declare the name.
pub(crate) fn check_spelling(mut appetite: ResMut<Appetite>) {
    if appetite.crowd.agent_count() == 0 || !appetite.waiting.is_empty() {
        return;
    }
    for (role, name) in std::mem::take(&mut appetite.spelling.unchecked) {
        if let Some(mistake) = mistake(&appetite.crowd, role, &name) {
            tracing::warn!("{mistake}");
        }
    }
}

fn mistake(crowd: &Crowd, role: Role, name: &str) -> Option<String> {
    let (user, error) = match role {
        Role::Input => {
            let inputs = crowd.brains().flat_map(|brain| brain.inputs());
            let error = crowd.input(name).err();
            ("`add_input`", error.or_else(|| measured(inputs, name))?)
        }
        Role::SharedInput => ("`add_shared_input`", crowd.shared(name).err()?),
        Role::Field => {
            let kinds = crowd.brains().flat_map(|brain| brain.kinds());
            let fields = kinds.flat_map(|kind| kind.fields());
            let error = crowd.handle::<Field>(name).err();
            ("`add_field`", error.or_else(|| measured(fields, name))?)
        }
        Role::Action => ("`add_action`", crowd.action(name).err()?),
        Role::Kind => ("a `Target`", crowd.handle::<Kind>(name).err()?),
        Role::Sensor => {
            let input = crowd.input(name).err()?;
            let field = crowd.handle::<Field>(name).err()?;
            return Some(format!(
                "`add_sensor` has no effect yet: {input}; and {field}"
            ));
        }
    };
    Some(format!("{user} has no effect yet: {error}"))
}

/// The refusal to set a value, if every brain that declares it measures it.
fn measured<'a>(declared: impl Iterator<Item = InputInfo<'a>>, name: &str) -> Option<Error> {
    let mut declared = declared.filter(|it| it.name() == name).peekable();
    declared.peek()?;
    let is_measured = declared.all(InputInfo::is_measured);
    is_measured.then(|| Error::Measured(name.into()))
}

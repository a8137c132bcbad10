//! Whether a world can do all that a brain asks. The world's own brains and their replacements
//! meet the same rules. A brain is free to ignore what the world has.

use super::plan::{Movement, Plan, Step};
use crate::setup;
use appetite::internals::{Code, quoted};
use appetite::{ActionInfo, Brain, KindInfo};
use std::fmt;

/// One reason why a brain cannot run in a world.
pub(super) struct Mismatch<'a> {
    pub code: Code,
    pub about: About<'a>,
    pub message: String,
    pub help: String,
}

#[derive(Clone, Copy)]
pub(super) enum About<'a> {
    Input,
    Kind,
    /// One of the world's steps.
    Step(usize),
    /// A step that the world lacks.
    MissingStep(&'a str),
}

impl fmt::Display for Mismatch<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} ({})", self.message, self.help)
    }
}

pub(super) fn mismatches<'a>(plan: &Plan, brain: &'a Brain) -> Vec<Mismatch<'a>> {
    let mut mismatches = Vec::from_iter(sharing(plan, brain));
    mismatches.extend(
        brain
            .kinds()
            .filter_map(|kind| agents_as_places(plan, kind)),
    );
    for action in brain.actions() {
        mismatches.extend(action.target().and_then(|kind| nowhere_to_go(plan, kind)));
        let names = Vec::from_iter(setup::steps(action));
        for (order, name) in names.iter().enumerate() {
            let Some(index) = plan.steps.iter().position(|step| step.name == *name) else {
                mismatches.push(missing_step(action, name));
                continue;
            };
            let step = &plan.steps[index];
            let faults = [
                walks_nowhere(step, action),
                has_no_scale(plan, step, action),
                names.get(order + 1).and_then(|next| blocks(step, next)),
            ];
            mismatches.extend(
                faults
                    .into_iter()
                    .flatten()
                    .map(|(message, help)| Mismatch {
                        code: Code::Conflict,
                        about: About::Step(index),
                        message,
                        help,
                    }),
            );
        }
    }
    mismatches
}

fn sharing<'a>(plan: &Plan, brain: &Brain) -> impl Iterator<Item = Mismatch<'a>> {
    plan.inputs.iter().filter_map(|input| {
        let differs = brain.input(&input.name)?.is_shared() != input.is_shared();
        differs.then(|| Mismatch {
            code: Code::Conflict,
            about: About::Input,
            message: format!(
                "{} is shared in one brain and not in another",
                quoted(&input.name)
            ),
            help: "give it `shared = true` in all of them, or in none".into(),
        })
    })
}

fn agents_as_places<'a>(plan: &Plan, kind: KindInfo) -> Option<Mismatch<'a>> {
    let place = plan.places.iter().find(|place| place.kind == kind.name())?;
    let name = quoted(kind.name());
    let place = quoted(&place.name);
    kind.is_agents().then(|| Mismatch {
        code: Code::Conflict,
        about: About::Kind,
        message: format!("targets of the kind {name} are agents, so {place} cannot be one"),
        help: "remove the place: every agent is such a target already".into(),
    })
}

fn nowhere_to_go<'a>(plan: &Plan, kind: KindInfo) -> Option<Mismatch<'a>> {
    let name = kind.name();
    let exists = kind.is_agents() || plan.places.iter().any(|place| place.kind == name);
    (!exists).then(|| Mismatch {
        code: Code::Missing,
        about: About::Kind,
        message: format!("the world has no place of the kind {}", quoted(name)),
        help: format!(
            "add {} to the scenario, with `count = 0` if there should be none",
            header("places", name)
        ),
    })
}

fn missing_step<'a>(action: ActionInfo, name: &'a str) -> Mismatch<'a> {
    let action = quoted(action.name());
    let step = quoted(name);
    Mismatch {
        code: Code::Missing,
        about: About::MissingStep(name),
        message: format!("the action {action} needs a step {step}, which the world lacks"),
        help: format!(
            "add {} to the scenario: left empty, it stands still",
            header("steps", name)
        ),
    }
}

fn walks_nowhere(step: &Step, action: ActionInfo) -> Option<(String, String)> {
    let walks = matches!(step.movement, Some((Movement::Walk, _)));
    let step = quoted(&step.name);
    let name = quoted(action.name());
    (walks && action.target().is_none()).then(|| {
        let message = format!("the step {step} walks to a target, but the action {name} has none");
        let help = "give the action a `target`, or let the step `wander`";
        (message, help.into())
    })
}

fn has_no_scale(plan: &Plan, step: &Step, action: ActionInfo) -> Option<(String, String)> {
    let field = step.scaled_by.as_deref()?;
    let has_field = action.target().is_some_and(|kind| {
        let mut places = plan.places.iter().filter(|place| place.kind == kind.name());
        !kind.is_agents() && places.all(|place| place.field(field).is_some())
    });
    let step = quoted(&step.name);
    let field = quoted(field);
    let action = quoted(action.name());
    (!has_field).then(|| {
        let message = format!(
            "the step {step} is scaled by {field}, but the action {action} goes to no place that has it"
        );
        let help = "give the action a `target` whose kind declares that field";
        (message, help.into())
    })
}

fn blocks(step: &Step, next: &str) -> Option<(String, String)> {
    let name = quoted(&step.name);
    let next = quoted(next);
    (!step.finishes).then(|| {
        let message = format!("the step {name} never finishes, so {next} would never begin");
        (message, "give it `seconds`, or let it `walk`".into())
    })
}

/// A table's header as it has to be typed.
fn header(section: &str, name: &str) -> String {
    let is_bare = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-');
    let quote = if name.chars().all(is_bare) { "" } else { "\"" };
    format!("`[{section}.{quote}{name}{quote}]`")
}

//! Whether a world can do all that a brain asks. The world's own brains and their replacements
//! meet the same rules. A brain is free to ignore what the world has.

use super::asked::{self, AskedStep};
use super::draft;
use super::plan::{Change, Movement, Plan, Step, Subject};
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
        brain.kinds().filter_map(|kind| {
            takes_no_places(plan, kind).or_else(|| remembers_routes(plan, kind))
        }),
    );
    for action in brain.actions() {
        let needed = action.needs().map(|need| need.kind());
        let kinds = action.target().into_iter().chain(needed);
        mismatches.extend(kinds.filter_map(|kind| nowhere_to_go(plan, kind)));
    }
    let timed = Vec::from_iter(asked::timed_steps(brain));
    for asked in asked::steps(brain) {
        let Some(index) = plan.steps.iter().position(|step| step.name == asked.name) else {
            if asked.waits_for_world() || !timed.contains(&asked.name) {
                mismatches.push(missing_step(asked.action, asked.name));
            }
            continue;
        };
        let step = &plan.steps[index];
        let faults = [
            walks_nowhere(step, &asked),
            has_no_scale(plan, step, asked.action),
            lacks_subject(plan, step, &asked),
            loses_target(step, &asked),
            blocks(step, &asked),
            tells_nothing(step, asked.action),
        ];
        let faults = faults.into_iter().flatten();
        mismatches.extend(faults.map(|(message, help)| Mismatch {
            code: Code::Conflict,
            about: About::Step(index),
            message,
            help,
        }));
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

fn takes_no_places<'a>(plan: &Plan, kind: KindInfo) -> Option<Mismatch<'a>> {
    let place = plan.places.iter().find(|place| place.kind == kind.name())?;
    let (are, each) = match kind.grid() {
        Some(_) => ("the points of a grid", "point"),
        None if kind.is_agents() => ("agents", "agent"),
        None => return None,
    };
    let name = quoted(kind.name());
    let place = quoted(&place.name);
    Some(Mismatch {
        code: Code::Conflict,
        about: About::Kind,
        message: format!("targets of the kind {name} are {are}, so {place} cannot be one"),
        help: format!("remove the place: every {each} is such a target already"),
    })
}

/// A hazard's field is set through a goal, which would be a memory that never fades.
fn remembers_routes<'a>(plan: &Plan, kind: KindInfo) -> Option<Mismatch<'a>> {
    kind.forget()?;
    let mut fields = plan.hazards.iter().filter_map(|it| it.field.as_deref());
    let field = quoted(fields.find(|&field| kind.fields().any(|it| it.name() == field))?);
    let name = quoted(kind.name());
    Some(Mismatch {
        code: Code::Conflict,
        about: About::Kind,
        message: format!(
            "a hazard cannot set {field}, as targets of the kind {name} are remembered"
        ),
        help: "remove the hazard's `field`, or that kind's `sight` and `forget`".into(),
    })
}

fn nowhere_to_go<'a>(plan: &Plan, kind: KindInfo) -> Option<Mismatch<'a>> {
    let name = kind.name();
    let mut sounds = plan
        .steps
        .iter()
        .flat_map(|it| &it.emit)
        .chain(&plan.sounds);
    let exists = kind.is_agents()
        || kind.grid().is_some()
        || plan.places.iter().any(|place| place.kind == name)
        || sounds.any(|sound| sound.kind == name);
    let or_sound = match kind.forget() {
        Some(_) => format!(", or {}", header("sounds", name)),
        None => String::new(),
    };
    (!exists).then(|| Mismatch {
        code: Code::Missing,
        about: About::Kind,
        message: format!("the world has no place of the kind {}", quoted(name)),
        help: format!(
            "add {} to the scenario, with `count = 0` if there should be none{or_sound}",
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

fn walks_nowhere(step: &Step, asked: &AskedStep) -> Option<(String, String)> {
    let walks = matches!(step.movement, Some((Movement::Walk, _)));
    let step = quoted(&step.name);
    let name = quoted(asked.action.name());
    (walks && !asked.has_destination()).then(|| {
        let message = format!("the step {step} walks to a target, but the action {name} has none");
        let help = "give the action a `target`, or let the step `wander`";
        (message, help.into())
    })
}

fn has_no_scale(plan: &Plan, step: &Step, action: ActionInfo) -> Option<(String, String)> {
    let field = step.scaled_by.as_deref()?;
    let has_field = action
        .target()
        .is_some_and(|kind| has_field(plan, kind, field));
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

fn has_field(plan: &Plan, kind: KindInfo, field: &str) -> bool {
    let mut places = plan.places.iter().filter(|place| place.kind == kind.name());
    !kind.is_agents() && kind.grid().is_none() && places.all(|place| place.field(field).is_some())
}

/// Whatever a step changes or takes must be a place of the action's, and have the field.
fn lacks_subject(plan: &Plan, step: &Step, asked: &AskedStep) -> Option<(String, String)> {
    let changed = step.changes().filter_map(Change::field);
    let changed = changed.map(|(subject, field)| (subject, Some(field)));
    let taken = step.takes().map(|subject| (subject, None));
    changed.chain(taken).find_map(|(subject, field)| {
        let (fault, help) = match (asked.kind_of(subject), field) {
            (None, _) => (
                "has none".into(),
                "add it to the action, or give the action a step of another name",
            ),
            (Some(kind), _) if kind.is_agents() => (
                "has an agent there".into(),
                "only a place can be changed or taken: let the other agent's own step change its inputs",
            ),
            (Some(kind), _) if kind.grid().is_some() => (
                "has a point of a grid there".into(),
                "only a place can be changed or taken",
            ),
            (Some(kind), Some(field)) if !has_field(plan, kind, field) => (
                format!("has a {} there, with no field {}", quoted(kind.name()), quoted(field)),
                "declare it among that kind's `fields`",
            ),
            _ => return None,
        };
        let subject = match subject {
            Subject::Target => "the target".into(),
            Subject::Need(label) => format!("the need {}", quoted(label)),
        };
        let step = quoted(&step.name);
        let action = quoted(asked.action.name());
        let message = format!("the step {step} acts on {subject}, but the action {action} {fault}");
        Some((message, help.into()))
    })
}

fn loses_target(step: &Step, asked: &AskedStep) -> Option<(String, String)> {
    let later = quoted(asked.next_with_target?);
    let name = quoted(&step.name);
    let action = quoted(asked.action.name());
    step.takes().any(|it| *it == Subject::Target).then(|| {
        let message = format!(
            "the step {name} takes the target away, so the action {action} would end at {later}"
        );
        (
            message,
            format!("give {later} `detached = true` in the brain"),
        )
    })
}

fn blocks(step: &Step, asked: &AskedStep) -> Option<(String, String)> {
    (!step.finishes && asked.waits_for_world()).then(|| {
        let name = quoted(&step.name);
        let result = match asked.next {
            Some(next) => format!("{} would never begin", quoted(next)),
            None => format!("{} would never end", quoted(asked.action.name())),
        };
        let message = format!("the step {name} never finishes, so {result}");
        (message, "give it `seconds`, or let it `walk`".into())
    })
}

fn tells_nothing(step: &Step, action: ActionInfo) -> Option<(String, String)> {
    let remembers = action.target().is_some_and(|it| it.forget().is_some());
    (step.tell.is_some() && !remembers).then(|| {
        let (step, action) = (quoted(&step.name), quoted(action.name()));
        let message =
            format!("the step {step} tells of a memory, but the action {action} has none");
        let help = "give the action a `target` whose kind has `sight` or `forget`";
        (message, help.into())
    })
}

/// A table's header as it has to be typed.
fn header(section: &str, name: &str) -> String {
    format!("`[{section}.{}]`", draft::key(name))
}

//! Warnings: what is legal in a brain, but probably not meant.

mod expressions;
mod outcomes;
mod ranges;
mod scores;
mod site;
mod wording;

use crate::prover::Effort;
use appetite::internals::checked::{self, Definition, Variable};
use appetite::internals::document;
use appetite::{Brain, Meta, Mistake};
use std::fmt;

/// The most steps for one question, and for all those about a brain.
const EFFORT_EACH: u64 = 3_000_000;
const EFFORT_IN_ALL: u64 = 100_000_000;
/// Nobody reads more.
const MOST_WARNINGS: usize = 200;

/// Every warning's code, as `meta.allow` names it.
const CODES: [&str; 18] = [
    "never-wins",
    "can-be-idle",
    "constant-condition",
    "wrong-units",
    "not-a-number",
    "out-of-range",
    "reversed-twice",
    "case-clash",
    "own-not-target",
    "unused-input",
    "saturated",
    "may-dither",
    "until-unreachable",
    "hides-built-in",
    "no-effect",
    "empty-expectation",
    "broken-expectation",
    "unknown-allow",
];

/// What [`check`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Checkup {
    /// By file and then by line, and at most 200.
    pub warnings: Vec<Warning>,
    /// False if the effort ran out on some question, or there were too many warnings to list.
    pub complete: bool,
}

/// Something that is probably not meant. It displays with its line, and what to do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Warning {
    /// Its code, message, help, file and line.
    pub mistake: Mistake,
    /// The action that it is about, if any.
    pub action: Option<String>,
    /// The input that it is about, if any.
    pub input: Option<String>,
}

/// Looks a brain over. A warning whose code is in a `meta.allow` of the brain, or of the action or
/// input that it is about, is left out.
///
/// ```
/// let brain = "actions.work.weight = 1\nactions.rest.weight = 0.5".parse()?;
/// let warning = &appetite_analysis::check(&brain).warnings[0];
/// assert_eq!((warning.mistake.code(), warning.action.as_deref()), ("never-wins", Some("rest")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check(brain: &Brain) -> Checkup {
    let mut checker = Checker {
        brain,
        definition: checked::definition(brain),
        effort: Effort(EFFORT_IN_ALL),
        checkup: Checkup {
            warnings: Vec::new(),
            complete: true,
        },
    };
    let outcomes = outcomes::check(&mut checker);
    scores::check(&mut checker, &outcomes.winners);
    expressions::check(&mut checker, &outcomes.endless_actions);
    ranges::check(&mut checker);
    // These come last, so that a flood of them cannot crowd out the others.
    wording::check(&mut checker);
    let mut checkup = checker.checkup;
    checkup
        .warnings
        .sort_by_key(|warning| (warning.mistake.file().to_owned(), warning.mistake.line()));
    checkup
}

struct Checker<'a> {
    brain: &'a Brain,
    definition: &'a Definition,
    effort: Effort,
    checkup: Checkup,
}

/// What a warning is about, by its place in the brain.
#[derive(Clone, Copy, Default)]
struct About {
    action: Option<usize>,
    input: Option<usize>,
    /// A kind, and one of its fields.
    field: Option<(usize, usize)>,
}

impl About {
    fn action(place: usize) -> Self {
        Self {
            action: Some(place),
            ..Self::default()
        }
    }

    fn input(place: usize) -> Self {
        Self {
            input: Some(place),
            ..Self::default()
        }
    }

    fn field(kind: usize, place: usize) -> Self {
        Self {
            field: Some((kind, place)),
            ..Self::default()
        }
    }
}

impl<'a> Checker<'a> {
    /// Every input and field, with the path to it.
    fn variables(&self) -> Vec<(About, Vec<&'a str>, &'a Variable)> {
        let mut variables = Vec::new();
        for (place, input) in self.definition.inputs.iter().enumerate() {
            variables.push((About::input(place), vec!["inputs", &input.name], input));
        }
        for (kind_place, kind) in self.definition.kinds.iter().enumerate() {
            for (place, field) in kind.fields.iter().enumerate() {
                let path = vec!["targets", &kind.name, "fields", &field.name];
                variables.push((About::field(kind_place, place), path, field));
            }
        }
        variables
    }

    fn allows(&self, code: &str, about: About) -> bool {
        let brain = self.definition;
        let action = about.action.map(|place| &brain.actions[place]);
        let metas = [
            brain.meta.as_ref(),
            action.and_then(|action| action.meta.as_ref()),
            action.and_then(|action| brain.kinds[action.kind?].meta.as_ref()),
            about
                .input
                .and_then(|place| brain.inputs[place].meta.as_ref()),
            about
                .field
                .and_then(|(kind, _)| brain.kinds[kind].meta.as_ref()),
            about
                .field
                .and_then(|(kind, place)| brain.kinds[kind].fields[place].meta.as_ref()),
        ];
        metas
            .into_iter()
            .flat_map(allowed)
            .any(|allowed| allowed.as_str() == Some(code))
    }

    /// `path` is the key to point at.
    fn warn(&mut self, code: &'static str, about: About, path: &[&str], message: &str, help: &str) {
        self.add(code, about, |brain| {
            document::warning(brain, path, code, message, help)
        });
    }

    /// Finding a warning's line is dear, so `locate` is called only for one that is kept.
    fn add(&mut self, code: &'static str, about: About, locate: impl FnOnce(&Brain) -> Mistake) {
        debug_assert!(CODES.contains(&code));
        if self.allows(code, about) {
            return;
        }
        if self.checkup.warnings.len() == MOST_WARNINGS {
            self.checkup.complete = false;
            return;
        }
        self.checkup.warnings.push(Warning {
            mistake: locate(self.brain),
            action: about
                .action
                .map(|place| self.definition.actions[place].name.clone()),
            input: about
                .input
                .map(|place| self.definition.inputs[place].name.clone()),
        });
    }
}

/// The entries of a `meta.allow`, which may be one alone.
fn allowed(meta: Option<&Meta>) -> &[Meta] {
    let allow = meta.and_then(|meta| meta.get("allow"));
    allow.map_or(&[], |allow| {
        allow.as_list().unwrap_or(std::slice::from_ref(allow))
    })
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.mistake.fmt(formatter)
    }
}

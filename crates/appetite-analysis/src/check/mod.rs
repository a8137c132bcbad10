//! Warnings: what is legal in a brain, but probably not meant.

mod contradictions;
mod declarations;
mod expressions;
mod invitations;
mod outcomes;
mod ranges;
mod scores;
mod senses;
mod site;

use crate::prover::Effort;
use appetite::internals::{Action, Definition, Place, Variable, Written};
use appetite::{Brain, Meta, Mistake};
use std::fmt;

/// The most steps for one question, and for all questions about a brain.
const EFFORT_EACH: u64 = 3_000_000;
const EFFORT_IN_ALL: u64 = 100_000_000;
/// Further warnings are dropped, as nobody would read them.
const MOST_WARNINGS: usize = 200;

/// Every warning's code, as `meta.allow` names it.
const CODES: [&str; 26] = [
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
    "unbounded-search",
    "unbounded-measure",
    "missing-range",
    "never-seen",
    "coarse-grid",
    "unknown-invitation",
    "never-invited",
    "hides-built-in",
    "no-effect",
    "empty-expectation",
    "contradiction",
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
/// The effort is 3 million steps for one question and 100 million for a brain. Single expressions
/// get 200,000 each and 20 million more, and contradictions 1 million each and 30 million more.
///
/// The manual lists the codes. These have exact conditions:
///
/// - `never-wins` is proved, allowing for rivals that can be switched off, cool down, tire or lack
///   a need, but not for those that fail. An `invited` action is left alone.
/// - `can-be-idle` includes there being no targets, but a grid always has its nearest point, and
///   one about halfway out.
/// - `constant-condition` leaves alone a clause that is made only of constants.
/// - `wrong-units` is a value with a range from 0 to 50 or more that is compared with 0.05 to under
///   1, an `angle` that looks like radians, or a `hearing` above 4.
/// - `until-unreachable` means that the action has lapsed or been outscored wherever its `until` is
///   within 1% of holding, or that the `until` never holds.
/// - `saturated` is a value beyond one end of its curve's range in 97% of situations, or in 60% if
///   that range is 0 to 1.
/// - `may-dither` is a `commitment` of 1, or a win on priority as soon as the score leaves 0.
/// - `unbounded-measure` leaves alone `min = "distance"` with no `where`, a kind with `sight`, and
///   a kind with `forget` that is not `agents`.
/// - `hides-built-in` counts `awareness`, `age` and `seen` only in a brain with memories, and
///   `ahead` only in one with memories, measures or grids.
///
/// ```
/// let brain = "actions.work.weight = 1\nactions.rest.weight = 0.5".parse()?;
/// let warning = &appetite_analysis::check(&brain).warnings[0];
/// assert_eq!((warning.mistake.code(), warning.action.as_deref()), ("never-wins", Some("rest")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check(brain: &Brain) -> Checkup {
    check_among(brain, [])
}

/// Like [`check`], for a brain whose agents meet those of other brains, and so may invite them or be invited.
pub fn check_among<'a>(brain: &Brain, others: impl IntoIterator<Item = &'a Brain>) -> Checkup {
    let mut checker = Checker {
        brain,
        written: Written::of(brain),
        definition: Definition::of(brain),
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
    contradictions::check(&mut checker);
    let others = Vec::from_iter(others.into_iter().map(Definition::of));
    invitations::check(&mut checker, &others);
    // The cheap warnings come last, so that a flood of them cannot crowd out the rest.
    senses::check(&mut checker);
    declarations::check(&mut checker);
    let mut checkup = checker.checkup;
    checkup
        .warnings
        .sort_by_key(|warning| (warning.mistake.file().to_owned(), warning.mistake.line()));
    checkup
}

struct Checker<'a> {
    brain: &'a Brain,
    written: &'a Written,
    definition: &'a Definition,
    effort: Effort,
    checkup: Checkup,
}

/// What a warning is about, by its place in the brain.
#[derive(Clone, Copy, Default)]
struct About {
    action: Option<usize>,
    input: Option<usize>,
    kind: Option<usize>,
    /// One of that kind's fields.
    field: Option<usize>,
}

impl About {
    fn action(place: usize) -> Self {
        Self {
            action: Some(place),
            ..Self::default()
        }
    }

    /// The action, input, kind or field that a path of keys leads to or through.
    fn at(path: &[impl AsRef<str>], brain: &Definition) -> Self {
        let variable = |list: &[Variable], name| list.iter().position(|it| it.name == name);
        let find_kind = |name| brain.kinds.iter().position(|it| it.name == name);
        let mut about = Self::default();
        match Vec::from_iter(path.iter().map(AsRef::as_ref))[..] {
            ["actions", name, ..] => {
                about.action = brain.actions.iter().position(|it| it.name == name)
            }
            ["targets", kind, "fields", name, ..] | ["expect", _, "given", kind, name] => {
                about.kind = find_kind(kind);
                about.field = about
                    .kind
                    .and_then(|kind| variable(&brain.kinds[kind].fields, name));
            }
            ["targets", kind, ..] => about.kind = find_kind(kind),
            ["inputs", name, ..] | ["expect", _, "given", name] => {
                about.input = variable(&brain.inputs, name)
            }
            _ => {}
        }
        about
    }
}

impl<'a> Checker<'a> {
    /// Every input and field, with the path to it.
    fn variables(&self) -> Vec<(Vec<&'a str>, &'a Variable)> {
        let inputs = self.definition.inputs.iter();
        let mut variables = Vec::from_iter(inputs.map(|it| (vec!["inputs", &it.name], it)));
        for kind in &self.definition.kinds {
            for field in &kind.fields {
                variables.push((vec!["targets", &kind.name, "fields", &field.name], field));
            }
        }
        variables
    }

    fn allows(&self, code: &str, about: About) -> bool {
        let brain = self.definition;
        let action = about.action.map(|place| &brain.actions[place]);
        let field = about
            .kind
            .zip(about.field)
            .map(|(kind, at)| &brain.kinds[kind].fields[at]);
        let kind = action.and_then(|action| action.kind).or(about.kind);
        let metas = [
            Some(&brain.meta),
            action.map(|action| &action.meta),
            kind.map(|kind| &brain.kinds[kind].meta),
            about.input.map(|input| &brain.inputs[input].meta),
            field.map(|field| &field.meta),
        ];
        let mut codes = metas.into_iter().flatten().flatten().flat_map(allowed);
        codes.any(|allowed| allowed.as_str() == Some(code))
    }

    /// Points at the key that `path` leads to, and is about that key's action, input or field.
    fn warn(&mut self, code: &'static str, path: &[&str], message: &str, help: &str) {
        self.warn_about(About::at(path, self.definition), code, path, message, help);
    }

    /// Warns if the brain declares a built-in name in this section.
    fn warn_if_hidden(&mut self, section: &str, name: &str) {
        if self.written.get(&[section, name]).is_some() {
            let message = format!("this hides the built-in `{name}`");
            self.warn(
                "hides-built-in",
                &[section, name],
                &message,
                "give it another name",
            );
        }
    }

    fn warn_about(
        &mut self,
        about: About,
        code: &'static str,
        path: &[&str],
        message: &str,
        help: &str,
    ) {
        self.add(about, code, |written| written.place_of(path), message, help);
    }

    /// Finding a line is slow, so `locate` is called only for a warning that is kept.
    fn add(
        &mut self,
        about: About,
        code: &'static str,
        locate: impl FnOnce(&Written) -> Place,
        message: &str,
        help: &str,
    ) {
        debug_assert!(CODES.contains(&code));
        if self.allows(code, about) {
            return;
        }
        if self.checkup.warnings.len() == MOST_WARNINGS {
            self.checkup.complete = false;
            return;
        }
        let brain = self.definition;
        self.checkup.warnings.push(Warning {
            mistake: self
                .written
                .warning(locate(self.written), code, message, help),
            action: about.action.map(|at| brain.actions[at].name.clone()),
            input: about.input.map(|at| brain.inputs[at].name.clone()),
        });
    }
}

/// The keys that lead to a consideration, and then one of its own.
fn consideration_path<'a>(action: &'a Action, label: &'a str, key: &'a str) -> [&'a str; 5] {
    ["actions", &action.name, "consider", label, key]
}

/// The codes in a `meta.allow`, which is a list or a single code.
fn allowed(meta: &Meta) -> &[Meta] {
    meta.get("allow").map_or(&[], |allow| {
        allow.as_list().unwrap_or(std::slice::from_ref(allow))
    })
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.mistake.fmt(formatter)
    }
}

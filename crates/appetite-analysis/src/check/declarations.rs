//! The warnings about names and keys, which need no search.

use super::site::{Site, sites};
use super::{About, CODES, Checker, allowed, consideration_path};
use appetite::Meta;
use appetite::internals::{Action, Expectation, Expr, Term, quoted};
use std::collections::HashSet;

/// Every term that the brain reads, with the kind that it is read of.
type Reads = HashSet<(Option<usize>, Term)>;

pub(super) fn check(checker: &mut Checker) {
    let reads = HashSet::from_iter(sites(checker.brain).iter().flat_map(Site::reads));
    unused_inputs(checker, &reads);
    own_not_target(checker, &reads);
    hidden_names(checker);
    case_clashes(checker);
    broken_expectations(checker);
    ineffective_keys(checker);
    unbounded_searches(checker);
    unknown_codes(checker);
}

fn unused_inputs(checker: &mut Checker, reads: &Reads) {
    let brain = checker.definition;
    let inputs = brain.inputs.iter().zip((0..).map(Term::Input));
    for (input, _) in inputs.filter(|&(_, term)| !reads.contains(&(None, term))) {
        let name = &input.name;
        let message = format!("no action reads the input {}", quoted(name));
        let help = match input.values.first() {
            Some(value) => format!("test it, as in `when = \"{name}.{value}\"`, or remove it"),
            None => format!("consider it, as in `consider.{name} = \"rising\"`, or remove it"),
        };
        checker.warn("unused-input", &["inputs", name], &message, &help);
    }
}

/// A field that nothing reads, while an action with that target reads an input of the same name.
fn own_not_target(checker: &mut Checker, reads: &Reads) {
    let brain = checker.definition;
    for action in &brain.actions {
        let Some(kind) = action.kind else { continue };
        let fields = brain.kinds[kind].fields.iter().enumerate();
        let unread =
            fields.filter(|&(field, _)| !reads.contains(&(Some(kind), Term::Field(field))));
        let unread = HashSet::<_>::from_iter(unread.map(|(_, field)| &field.name));
        for consideration in &action.considerations {
            let Some(Term::Input(input)) = consideration.input.as_term() else {
                continue;
            };
            let name = &brain.inputs[input].name;
            let path = consideration_path(action, &consideration.label, "input");
            if unread.contains(name) && checker.written.get(&path).is_none() {
                let message = format!(
                    "this reads the agent's own `{name}`, and no action reads the target's"
                );
                let help = format!(
                    "add `input = \"target.{name}\"`, or `input = \"{name}\"` if the agent's own is meant"
                );
                checker.warn("own-not-target", &path, &message, &help);
            }
        }
    }
}

fn case_clashes(checker: &mut Checker) {
    let brain = checker.definition;
    for clash in &checker.written.case_clashes {
        let path = [&clash.table[..], std::slice::from_ref(&clash.key)].concat();
        let about = About::at(&path[..path.len().min(2)], brain);
        let [key, included] = [&clash.key, &clash.included].map(|name| quoted(name));
        let message = format!(
            "{key} differs from the included {included} only by case, so it leaves that as it is"
        );
        let help = format!(
            "names are case-sensitive: write {included}, or choose a name that is plainly another"
        );
        checker.add(about, "case-clash", |_| clash.place, &message, &help);
    }
}

fn broken_expectations(checker: &mut Checker) {
    for (place, listed) in Expectation::list(checker.brain).iter().enumerate() {
        if let Err(mistake) = listed.checked {
            let cause = mistake.message();
            let message = format!(
                "the inherited {} cannot be proved: {cause}",
                quoted(&listed.name)
            );
            let help = "mend it, or put its `name` in this brain's `waive`";
            let path = ["expect", &place.to_string()];
            checker.warn("broken-expectation", &path, &message, help);
        }
    }
}

fn hidden_names(checker: &mut Checker) {
    for (section, name) in Expr::built_in_names() {
        checker.warn_if_hidden(section, name);
    }
}

fn ineffective_keys(checker: &mut Checker) {
    let brain = checker.definition;
    if brain.top.is_some() && brain.variety == 0.0 {
        let message = "`top` does nothing without `variety`";
        let help = "set `variety` above 0, or remove `top`";
        checker.warn("no-effect", &["decide", "top"], message, help);
    }
    for action in &brain.actions {
        let grace_has_effect = action.require.is_some() || action.grace == 0;
        let needs = [
            ("within", "target", action.kind.is_some()),
            ("nearest", "target", action.kind.is_some()),
            ("claim", "target", action.kind.is_some()),
            ("consumes", "target", action.kind.is_some()),
            ("grace", "require", grace_has_effect),
        ];
        for (key, needed, _) in needs.into_iter().filter(|&(.., is_there)| !is_there) {
            let path = ["actions", &action.name, key];
            if checker.written.get(&path).is_some() {
                let message = format!("`{key}` does nothing in an action with no `{needed}`");
                let help = format!("add `{needed}`, or remove `{key}`");
                checker.warn("no-effect", &path, &message, &help);
            }
        }
    }
}

fn unbounded_searches(checker: &mut Checker) {
    for (place, action) in checker.definition.actions.iter().enumerate() {
        if Action::may_search_everywhere(checker.brain, place) {
            let message = format!(
                "when no target passes its conditions, {} tests every one in the world, on every turn",
                quoted(&action.name)
            );
            let help = "add `within`, to the action or its kind: `nearest` counts only the targets that pass";
            let path = ["actions", &action.name, "target"];
            checker.warn("unbounded-search", &path, &message, help);
        }
    }
}

fn unknown_codes(checker: &mut Checker) {
    let brain = checker.definition;
    let mut metas = vec![(Vec::new(), &brain.meta)];
    for action in &brain.actions {
        metas.push((vec!["actions", &action.name], &action.meta));
    }
    for (path, variable) in checker.variables() {
        metas.push((path, &variable.meta));
    }
    for kind in &brain.kinds {
        metas.push((vec!["targets", &kind.name], &kind.meta));
    }
    for (mut path, meta) in metas {
        let mut codes = meta.iter().flat_map(allowed).map(Meta::as_str);
        if let Some(code) = codes.find(|code| !code.is_some_and(|code| CODES.contains(&code))) {
            path.extend(["meta", "allow"]);
            let message = code.map_or(
                "`allow` takes the codes of warnings, in quotes".into(),
                |code| format!("there is no warning {}", quoted(code)),
            );
            let help = format!("pick from {}", CODES.join(", "));
            checker.warn_about(About::default(), "unknown-allow", &path, &message, &help);
        }
    }
}

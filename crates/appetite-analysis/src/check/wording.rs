//! The warnings that take only reading the file.

use super::{About, CODES, Checker, allowed};
use appetite::Meta;
use appetite::internals::{self, Term, quoted};

pub(super) fn check(checker: &mut Checker) {
    unused_inputs(checker);
    hidden_names(checker);
    idle_keys(checker);
    unknown_codes(checker);
}

fn unused_inputs(checker: &mut Checker) {
    let brain = checker.definition;
    let mut used = vec![false; brain.inputs.len()];
    for term in brain.actions.iter().flat_map(|action| action.terms()) {
        if let Term::Input(input) = term {
            used[input] = true;
        }
    }
    for (place, input) in brain
        .inputs
        .iter()
        .enumerate()
        .filter(|&(place, _)| !used[place])
    {
        let (about, name) = (
            About {
                action: None,
                input: Some(place),
            },
            &input.name,
        );
        let message = format!("no action reads the input {}", quoted(name));
        let help = format!("consider it, as in `consider.{name} = \"rising\"`, or remove it");
        checker.warn("unused-input", about, &["inputs", name], &message, &help);
    }
}

fn hidden_names(checker: &mut Checker) {
    for (section, name) in internals::built_in_names() {
        if internals::is_written(checker.brain, &[section, name]) {
            let input = checker
                .definition
                .inputs
                .iter()
                .position(|input| input.name == name);
            let about = About {
                action: None,
                input: input.filter(|_| section == "inputs"),
            };
            let message = format!("this hides the built-in `{name}`");
            checker.warn(
                "hides-built-in",
                about,
                &[section, name],
                &message,
                "give it another name",
            );
        }
    }
}

fn idle_keys(checker: &mut Checker) {
    let brain = checker.definition;
    if brain.top.is_some() && brain.variety == 0.0 {
        let (message, help) = (
            "`top` does nothing without `variety`",
            "set `variety` above 0, or remove `top`",
        );
        checker.warn(
            "no-effect",
            About::default(),
            &["decide", "top"],
            message,
            help,
        );
    }
    for (place, action) in brain.actions.iter().enumerate() {
        let needs = [
            ("within", "target", action.kind.is_some()),
            ("nearest", "target", action.kind.is_some()),
            ("claim", "target", action.kind.is_some()),
            (
                "grace",
                "require",
                action.require.is_some() || action.grace == 0,
            ),
        ];
        for (key, needed, _) in needs.into_iter().filter(|&(.., is_there)| !is_there) {
            let path = ["actions", &action.name, key];
            if internals::is_written(checker.brain, &path) {
                let message = format!("`{key}` does nothing in an action with no `{needed}`");
                let help = format!("add `{needed}`, or remove `{key}`");
                checker.warn("no-effect", About::action(place), &path, &message, &help);
            }
        }
    }
}

fn unknown_codes(checker: &mut Checker) {
    let brain = checker.definition;
    let actions = brain
        .actions
        .iter()
        .map(|action| (vec!["actions", &action.name], &action.meta));
    let inputs = brain
        .inputs
        .iter()
        .map(|input| (vec!["inputs", &input.name], &input.meta));
    let kinds = brain
        .kinds
        .iter()
        .map(|kind| (vec!["targets", &kind.name], &kind.meta));
    for (mut path, meta) in [(Vec::new(), &brain.meta)]
        .into_iter()
        .chain(actions)
        .chain(inputs)
        .chain(kinds)
    {
        let mut codes = allowed(meta.as_ref()).iter().map(Meta::as_str);
        if let Some(code) = codes.find(|code| !code.is_some_and(|code| CODES.contains(&code))) {
            path.extend(["meta", "allow"]);
            let message = code.map_or(
                "`allow` takes the codes of warnings, in quotes".into(),
                |code| format!("there is no warning {}", quoted(code)),
            );
            checker.warn(
                "unknown-allow",
                About::default(),
                &path,
                &message,
                &format!("pick from {}", CODES.join(", ")),
            );
        }
    }
}

//! The warnings about invitations, which can go from one brain to another.

use super::Checker;
use appetite::internals::{Action, Definition, quoted};
use std::collections::HashSet;

pub(super) fn check(checker: &mut Checker, others: &[&Definition]) {
    let brain = checker.definition;
    let actions = || others.iter().chain([&brain]).flat_map(|it| &it.actions);
    let known = HashSet::<_>::from_iter(actions().map(|action| &*action.name));
    let invited_to = HashSet::<_>::from_iter(actions().flat_map(Action::invitations));
    for action in &brain.actions {
        let name = &*action.name;
        let of_needs = action.needs.iter().map(|need| {
            let path = vec!["actions", name, "needs", &need.label, "action"];
            (path, &need.action)
        });
        let partner = (vec!["actions", name, "partner"], &action.partner);
        for (path, wanted) in of_needs.chain([partner]) {
            if let Some(wanted) = wanted.as_deref().filter(|it| !known.contains(it)) {
                let message = format!(
                    "{} invites to {}, which no brain that was checked has",
                    quoted(name),
                    quoted(wanted)
                );
                let help = "add that action, or check the guest's brain in the same command";
                checker.warn("unknown-invitation", &path, &message, help);
            }
        }
        if action.invited && !invited_to.contains(name) {
            let message = format!("no brain that was checked invites to {}", quoted(name));
            let help = "name it in a `partner` or in a need's `action`, or check the leader's brain in the same command; \
                        if it is only ever ordered, allow this warning";
            checker.warn(
                "never-invited",
                &["actions", name, "invited"],
                &message,
                help,
            );
        }
    }
}

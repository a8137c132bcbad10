//! Which partner or need could not be had, who declined and why.

use crate::choose::{Lack, Refusal};
use crate::definition::{Action, Definition};

/// Further refusals are only counted.
const MOST_NAMED: usize = 3;

pub(super) fn describe(
    brain: &Definition,
    action: &Action,
    lack: Lack,
    refusals: &[(u64, Refusal)],
) -> String {
    let mut text = match lack {
        Lack::InParty => "the agent is in a party, so it invites nobody".into(),
        Lack::Given => "what it needs cannot be had".into(),
        Lack::Partner => format!(
            "its partner declines `{}`",
            action.partner.as_deref().unwrap_or_default()
        ),
        Lack::Need(place, found) => {
            let need = &action.needs[place];
            let within = need.within.map(|within| format!(" within {within}"));
            let when = need
                .when
                .as_ref()
                .map(|when| format!(" where `{}`", when.text.trim()));
            format!(
                "its need `{}` finds {found} of {} free {:?}{}{}",
                need.label,
                need.count,
                brain.kinds[need.kind].name,
                within.unwrap_or_default(),
                when.unwrap_or_default()
            )
        }
    };
    for (place, (agent, refusal)) in refusals.iter().take(MOST_NAMED).enumerate() {
        let separator = if place == 0 { ':' } else { ';' };
        text += &format!("{separator} agent {agent} {}", phrase(refusal));
    }
    if refusals.len() > MOST_NAMED {
        text += &format!("; and {} more decline", refusals.len() - MOST_NAMED);
    }
    text
}

fn phrase(refusal: &Refusal) -> String {
    match refusal {
        Refusal::Absent => "does not exist",
        Refusal::Paused => "is paused",
        Refusal::Locked => "is locked",
        Refusal::Ordered => "has an order",
        Refusal::InParty => "is in a party",
        Refusal::SitsOut => "has only just finished something",
        Refusal::Engaged => "is taken already",
        Refusal::HasExit => "is in a step that has an exit",
        Refusal::NoSuchAction => "has no such action",
        Refusal::UnknownTarget => "does not know the target",
        Refusal::NoRoom => "finds no room on the target",
        Refusal::Running => "is doing just that already",
        Refusal::Blocked(blocked) => return format!("is blocked by `{blocked}`"),
        Refusal::Prefers(action) => return format!("prefers `{action}`"),
    }
    .into()
}

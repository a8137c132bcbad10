//! What other agents know of an agent: the `kind` of target that it is, and the inputs that it `shows`.

use super::brains::{LoadedRole, LoadedRoles};
use crate::scenario::plan::Appearance;
use appetite::KindInfo;
use appetite::internals::{Code, Setting, quoted};

pub(super) fn appearance(member: &LoadedRole, loaded: &LoadedRoles) -> Appearance {
    let each = |setting: Option<_>| setting.into_iter().flat_map(Setting::one_or_more);
    let kinds = each(member.kinds).filter_map(|it| kind(it, loaded));
    let shows = each(member.shows).filter_map(|it| shown(it, member, loaded));
    Appearance {
        kinds: kinds.collect(),
        shows: shows.collect(),
    }
}

fn kind(setting: Setting, loaded: &LoadedRoles) -> Option<String> {
    let kind = loaded.kind(setting.text()?, setting.place)?;
    if !loaded.is_kind(kind, |it| it.is_agents()) {
        let message = format!("targets of the kind {} are not agents", quoted(kind));
        return setting.refuse(
            Code::Conflict,
            message,
            "give it `agents = true` in the brain",
        );
    }
    Some(kind.into())
}

fn shown(setting: Setting, member: &LoadedRole, loaded: &LoadedRoles) -> Option<String> {
    let name = (setting.text()?, setting.place);
    let input = loaded.settable(name, "input", member.role.brain.inputs().collect())?;
    let kinds = loaded.kinds().filter(|kind| kind.is_agents());
    let field = loaded.settable(name, "field", kinds.flat_map(KindInfo::fields).collect())?;
    if !input.values().eq(field.values()) {
        let message = format!(
            "the input and the field {} have different `values`",
            quoted(name.0)
        );
        return setting.refuse(
            Code::Conflict,
            message,
            "give both the same, in the same order",
        );
    }
    Some(name.0.into())
}

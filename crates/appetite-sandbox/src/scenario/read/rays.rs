//! `[rays]`: the lazy values that the world answers from its walls.

use super::brains::LoadedRoles;
use super::keys;
use super::values::{MapBounds, required};
use crate::scenario::plan::{Ray, RayTest};
use appetite::internals::{Code, Named, Record, Setting, Value, quoted};
use appetite::{Brain, InputInfo, KindInfo};

const FORMS: &str = "write `\"line_of_sight\"`, or `{ hidden_from = \"KIND\" }`";

pub(super) fn read(scenario: &Record, bounds: &MapBounds, loaded: &LoadedRoles) -> Vec<Ray> {
    let rays = Named::read(scenario, keys::RAYS, |entry| {
        bounds.needed_by(entry);
        let test = test(entry, loaded)?;
        require_lazy(entry, &test, loaded)?;
        let name = entry.key.into();
        Some(Ray { name, test })
    });
    rays.items.into_iter().flatten().collect()
}

fn test(entry: Setting, loaded: &LoadedRoles) -> Option<RayTest> {
    match entry.value {
        Value::Text(word) if word == "line_of_sight" => Some(RayTest::LineOfSight),
        Value::Table(_) => {
            let record = Record::new(entry, keys::RAY, "");
            let setting = required(entry, &record, "hidden_from", "\"guard\"")?;
            let kind = loaded.kind(setting.text()?, setting.place)?;
            if loaded.is_kind(kind, |it| it.grid().is_some()) {
                let message = "nothing is hidden from a grid, which is everywhere";
                return setting.refuse(Code::Conflict, message, "name a kind of agent or place");
            }
            Some(RayTest::HiddenFrom(kind.into()))
        }
        _ => entry.refuse(Code::BadValue, "this is no kind of ray", FORMS),
    }
}

/// A line of sight needs a target, but an agent can itself be hidden.
fn require_lazy(entry: Setting, test: &RayTest, loaded: &LoadedRoles) -> Option<()> {
    let takes_inputs = *test != RayTest::LineOfSight;
    let inputs = loaded
        .brains()
        .filter(|_| takes_inputs)
        .flat_map(Brain::inputs);
    let declared = Vec::from_iter(loaded.kinds().flat_map(KindInfo::fields).chain(inputs));
    let noun = if takes_inputs {
        "field or input"
    } else {
        "field"
    };
    let advice = "declare it in a brain, with `lazy = true`";
    let names = declared.iter().copied().map(InputInfo::name);
    loaded.find((entry.key, entry.key_place), (noun, advice), names)?;
    if !declared
        .iter()
        .any(|it| it.name() == entry.key && it.is_lazy())
    {
        let message = format!("{} is not lazy, so no ray would be cast", quoted(entry.key));
        return entry.refuse_key(
            Code::Conflict,
            message,
            "give it `lazy = true` in the brain",
        );
    }
    Some(())
}

//! Checks a scenario's tree against its brains, and turns it into a [`Plan`].
//!
//! As with a brain, a mistake never stops the checking and never causes another: what is broken
//! gets a stand-in. So a plan means something only if the report is empty.

mod brains;
mod counters;
mod expectations;
mod hazards;
mod inputs;
mod keys;
mod kinds;
mod orders;
mod places;
mod rays;
mod sounds;
mod steps;
mod values;
mod walls;

use super::Scenario;
use super::fit::{self, About, Mismatch};
use super::plan::{Plan, Role};
use crate::setup;
use crate::walls::Walls;
use crate::world::Title;
use appetite::internals::{Code, Place, Record, Report, Setting, Table, quoted};
use brains::{LoadedRoles, Loader};
use inputs::Inputs;
pub(super) use keys::FORMAT;
use std::collections::BTreeSet;
use std::time::Duration;
use values::MapBounds;

const DEFAULT_TICK: Duration = Duration::from_millis(100);

/// `stem` names a scenario that has no `name`.
pub(super) fn plan(root: &Table, report: &Report, stem: &str, loader: Loader) -> Option<Plan> {
    refuse_brain(root, report)?;
    let scenario = Record::of_table(root, keys::SCENARIO, report);
    let bounds = MapBounds::read(&scenario);
    let loaded = LoadedRoles::read(&scenario, &bounds, loader, report);
    let mut inputs = Inputs::declared_by(&loaded);
    let hazards = hazards::read(&scenario, &bounds, &loaded, &inputs);
    inputs.read(&scenario, &hazards);
    let places = places::read(&scenario, &bounds, &loaded, &hazards);
    let steps = steps::read(&scenario, &bounds, &loaded, &inputs, &hazards);
    let orders = orders::read(&scenario, &loaded, &places);
    let counters = counters::read(&scenario, &steps, &loaded, &inputs);
    let expectations = expectations::read(&scenario, &loaded, &counters);
    let rays = rays::read(&scenario, &bounds, &loaded);
    let sounds = sounds::read(&scenario, &bounds, &loaded);
    let floor = bounds.map.unwrap_or_default();
    let walls = Walls::new([floor.low, floor.high], walls::read(&scenario, &bounds));
    let appearances = loaded.roles.iter().map(|it| kinds::appearance(it, &loaded));
    let appearances = Vec::from_iter(appearances);

    let layout = Layout {
        brains: loaded.roles.iter().map(|member| member.place).collect(),
        steps: steps.items.iter().map(|written| written.place).collect(),
        has_all_steps: steps.is_complete,
        has_all_targets: places.is_complete
            && places.items.iter().all(Option::is_some)
            && sounds.is_complete
            && sounds.items.iter().all(Option::is_some)
            && steps.items.iter().all(|it| it.has_its_sound),
    };
    let steps = steps.items.into_iter().map(|it| it.step).collect();
    let plan = Plan {
        title: title(&scenario, stem),
        tick: scenario.read("tick", tick).unwrap_or(DEFAULT_TICK),
        length: scenario.read("seconds", length).unwrap_or(Scenario::LENGTH),
        map: bounds.map,
        inputs: inputs.all,
        roles: (loaded.roles.into_iter().zip(appearances))
            .map(|(it, appearance)| Role {
                appearance,
                ..it.role
            })
            .collect(),
        walls,
        rays,
        sounds: sounds.items.into_iter().flatten().collect(),
        places: places.items.into_iter().flatten().collect(),
        hazards,
        steps,
        orders,
        counters: counters.items.into_iter().flatten().collect(),
        expectations,
    };
    layout.refuse_mismatches(&plan, report);
    Some(plan)
}

/// Reports a brain's file that was given as a scenario with one mistake, and not with one for each key.
fn refuse_brain(root: &Table, report: &Report) -> Option<()> {
    let sign = root.get("actions").or(root.get("include"));
    let Some(sign) = sign.filter(|_| root.get("agents").is_none()) else {
        return Some(());
    };
    let help =
        "name it in a scenario, such as `appetite new` writes, or try it in a demo with `--brain`";
    report.add(
        Code::Conflict,
        sign.place,
        "this is a brain, not a scenario",
        help,
    );
    None
}

fn title(scenario: &Record, stem: &str) -> Title {
    let nouns = scenario.read("noun", |setting| {
        match Setting::all(setting.one_or_more().into_iter().map(Setting::text))?[..] {
            [one] => Some((one, format!("{one}s"))),
            [one, several] => Some((one, several.into())),
            _ => {
                let help = "write `\"guard\"`, or `[\"wolf\", \"wolves\"]`";
                setting.refuse(
                    Code::BadValue,
                    "`noun` is one word, or a word and its plural",
                    help,
                )
            }
        }
    });
    let (one, several) = nouns.unwrap_or(("agent", "agents".into()));
    let name = scenario.read("name", Setting::text);
    let name = name.filter(|name| !name.trim().is_empty());
    Title::new(name.unwrap_or(stem), one, &several)
}

fn tick(setting: Setting) -> Option<Duration> {
    setting.between(0.001, 3600.0)?;
    values::time(setting)
}

fn length(setting: Setting) -> Option<Duration> {
    setting.between(0.001, values::LARGEST)?;
    values::time(setting)
}

/// Where the parts of a plan were written, and whether a mistake may have hidden any.
struct Layout {
    brains: Vec<Place>,
    steps: Vec<Place>,
    has_all_steps: bool,
    has_all_targets: bool,
}

impl Layout {
    fn refuse_mismatches(&self, plan: &Plan, report: &Report) {
        let actions = plan.roles.iter().flat_map(|role| role.brain.actions());
        let used = BTreeSet::from_iter(actions.flat_map(setup::steps));
        let names = || plan.steps.iter().map(|step| step.name.as_str());
        // Brains that include one another would each report the same mistake.
        let mut told = BTreeSet::new();
        for (role, &brain) in plan.roles.iter().zip(&self.brains) {
            for Mismatch {
                code,
                about,
                message,
                mut help,
            } in fit::mismatches(plan, &role.brain)
            {
                let mut place = brain;
                let mut topic = message.clone();
                match about {
                    About::Kind if !self.has_all_targets => continue,
                    About::MissingStep(_) if !self.has_all_steps => continue,
                    About::Input | About::Kind => {}
                    About::Step(step) => place = self.steps[step],
                    About::MissingStep(name) => {
                        topic = name.into();
                        let unused = names().filter(|name| !used.contains(name));
                        let slip = report.nearest(name, unused);
                        if let Some(step) = names().position(|name| Some(name) == slip) {
                            (place, help) =
                                (self.steps[step], format!("did you mean {}?", quoted(name)));
                        }
                    }
                }
                if told.insert(topic) {
                    report.add(code, place, message, help);
                }
            }
        }
    }
}

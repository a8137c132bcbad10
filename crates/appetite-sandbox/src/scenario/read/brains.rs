//! The kinds of agent, and the names that their brains give the rest of the file.

use super::keys;
use super::values::{CountLimit, MapBounds, direction, required};
use crate::scenario::plan::{Appearance, MOST_AGENTS, Role};
use appetite::internals::{Code, Named, Place, Record, Report, Setting, quoted};
use appetite::{Brain, BrainError, Crowd, Error, InputInfo, KindInfo};
use glam::Vec2;
use std::collections::BTreeMap;

/// Gives the brain at a path, which is relative to the scenario.
pub(super) type Loader<'a> = &'a dyn Fn(&str) -> Result<Brain, BrainError>;

/// The kinds of agent whose brains have loaded.
pub(super) struct LoadedRoles<'a> {
    pub roles: Vec<LoadedRole<'a>>,
    /// False if a brain failed to load, in which case an unknown name may yet be right.
    pub is_complete: bool,
    report: &'a Report,
}

pub(super) struct LoadedRole<'a> {
    pub role: Role,
    name: &'a str,
    /// Where the file names the role's brain.
    pub place: Place,
    /// The role's own `inputs` table.
    pub inputs: Option<Setting<'a>>,
    /// These name what other roles' brains declare, so they are read once all have loaded.
    pub kinds: Option<Setting<'a>>,
    pub shows: Option<Setting<'a>>,
}

impl<'a> LoadedRoles<'a> {
    pub fn read(
        scenario: &Record<'a>,
        bounds: &MapBounds,
        loader: Loader,
        report: &'a Report,
    ) -> Self {
        let mut limit = CountLimit::new("agents", MOST_AGENTS);
        let mut loaded = BTreeMap::new();
        let mut crowd = Crowd::new(0);
        let roles = Named::read(scenario, keys::ROLES, |table| {
            let record = Record::new(table, keys::ROLE, "[agents.villager]");
            let count = limit.count(table, &record);
            let at = bounds.at(&record);
            let facing = record.read("facing", |it| bounds.needed_by(it).and(direction(it)));
            let setting = required(table, &record, "brain", "\"brain.toml\"")?;
            // A scenario that was written on Windows must load everywhere.
            let path = setting.text()?.replace('\\', "/");
            let brain = loaded
                .entry(path)
                .or_insert_with_key(|path| load(setting, loader(path)));
            let brain = brain.clone()?;
            refuse_differing_grid(setting, &brain, &mut crowd)?;
            Some(LoadedRole {
                role: Role {
                    brain,
                    count,
                    at,
                    facing: facing.unwrap_or(Vec2::X),
                    appearance: Appearance::default(),
                },
                name: table.key,
                place: setting.place,
                inputs: record.get("inputs"),
                kinds: record.get("kind"),
                shows: record.get("shows"),
            })
        });

        let is_nobody = |it: &Option<LoadedRole>| it.as_ref().is_some_and(|it| it.role.count == 0);
        if roles.is_complete && roles.items.iter().all(is_nobody) {
            let place = scenario
                .get("agents")
                .map_or(Place::new(0, 0..0), |it| it.key_place);
            let help = "add `[agents.villager]`, with a `brain` and a `count` above 0";
            report.add(
                Code::Missing,
                place,
                "a scenario needs at least one agent",
                help,
            );
        }
        let loaded = Self {
            is_complete: !roles.items.is_empty() && roles.items.iter().all(Option::is_some),
            roles: roles.items.into_iter().flatten().collect(),
            report,
        };
        loaded.refuse_duplicate_names();
        loaded
    }

    pub fn brains(&self) -> impl Iterator<Item = &Brain> + Clone {
        self.roles.iter().map(|member| &member.role.brain)
    }

    pub fn kinds(&self) -> impl Iterator<Item = KindInfo<'_>> {
        self.brains().flat_map(Brain::kinds)
    }

    /// The index of `name` among the `known` names, which the brains declare.
    pub fn find<'k>(
        &self,
        (name, place): (&str, Place),
        (noun, advice): (&str, &str),
        known: impl Iterator<Item = &'k str>,
    ) -> Option<usize> {
        let mut known = Vec::from_iter(known);
        let found = known.iter().position(|each| *each == name);
        if found.is_none() && self.is_complete {
            known.sort_unstable();
            known.dedup();
            let help = self
                .report
                .help_for_unknown(name, known.into_iter(), advice);
            let message = format!("no brain has the {noun} {}", quoted(name));
            self.report.add(Code::UnknownName, place, message, help);
        }
        found
    }

    /// The name, if a brain has a kind of target that is called so.
    pub fn kind<'n>(&self, name: &'n str, place: Place) -> Option<&'n str> {
        let wording = ("target kind", "declare it in a brain, under `[targets]`");
        self.find((name, place), wording, self.kinds().map(KindInfo::name))?;
        Some(name)
    }

    /// Whether any brain's kind of this name passes a test.
    pub fn is_kind(&self, name: &str, test: impl Fn(KindInfo) -> bool) -> bool {
        self.kinds().any(|kind| kind.name() == name && test(kind))
    }

    /// The first of some inputs or fields that has a name, and is the scenario's to set.
    pub fn settable<'k>(
        &self,
        (name, place): (&str, Place),
        noun: &str,
        declared: Vec<InputInfo<'k>>,
    ) -> Option<InputInfo<'k>> {
        let names = declared.iter().map(|it| it.name());
        self.find((name, place), (noun, "declare it in a brain"), names)?;
        self.refuse_measure(name, place, declared.iter().copied())?;
        declared
            .into_iter()
            .find(|it| it.name() == name && !it.is_measured())
    }

    /// Refuses a name if it is declared, and only ever as a measure.
    pub fn refuse_measure<'k>(
        &self,
        name: &str,
        place: Place,
        declared: impl Iterator<Item = InputInfo<'k>>,
    ) -> Option<()> {
        let mut namesakes = declared.filter(|it| it.name() == name).peekable();
        if namesakes.peek().is_none() || !namesakes.all(InputInfo::is_measured) {
            return Some(());
        }
        let message = format!("{} is a measure, so a scenario cannot set it", quoted(name));
        let help = "remove it here: the crowd works it out from the targets that the agent knows";
        self.report.add(Code::Conflict, place, message, help);
        None
    }

    /// The field, of any kind of target, that this value names.
    pub fn field(&self, setting: Setting<'a>) -> Option<&'a str> {
        self.field_at(setting.text()?, setting.place)
    }

    pub fn field_at<'n>(&self, name: &'n str, place: Place) -> Option<&'n str> {
        let fields = self.kinds().flat_map(KindInfo::fields);
        let wording = (
            "field",
            "declare it in a brain, among a target kind's `fields`",
        );
        self.find((name, place), wording, fields.map(|it| it.name()))?;
        self.refuse_measure(name, place, self.kinds().flat_map(KindInfo::fields))?;
        Some(name)
    }

    /// The index of the kind of agent that this value names.
    pub fn role(&self, setting: Setting) -> Option<usize> {
        let name = setting.text()?;
        let names = self.roles.iter().map(|member| member.name);
        let found = names.clone().position(|each| each == name);
        if found.is_none() && self.is_complete {
            let advice = "declare it in `agents`";
            let help = self.report.help_for_unknown(name, names, advice);
            let message = format!("unknown agent kind {}", quoted(name));
            return setting.refuse(Code::UnknownName, message, help);
        }
        found
    }

    /// A crowd knows its brains by name.
    fn refuse_duplicate_names(&self) {
        for (index, LoadedRole { role, place, .. }) in self.roles.iter().enumerate() {
            let mut earlier = self.brains().take(index);
            if earlier.any(|other| other.name() == role.brain.name() && *other != role.brain) {
                let message = format!("another brain is called {}", quoted(role.brain.name()));
                let help = "rename one of the files, or give it a `name` of its own";
                self.report.add(Code::Conflict, *place, message, help);
            }
        }
    }
}

/// `earlier` holds the brains of the kinds of agent before this one.
fn refuse_differing_grid(setting: Setting, brain: &Brain, earlier: &mut Crowd) -> Option<()> {
    let Err(Error::GridsDiffer(kind)) = earlier.add_brain(brain.clone()) else {
        return Some(());
    };
    let message = format!(
        "this brain and an earlier one differ on the grid of {}",
        quoted(&kind)
    );
    let help = "give that kind the same `grid` and `plane` in each, or rename it in one";
    setting.refuse(Code::Conflict, message, help)
}

fn load(setting: Setting, outcome: Result<Brain, BrainError>) -> Option<Brain> {
    let files = outcome
        .as_ref()
        .map_or_else(BrainError::files, Brain::files);
    setting.report.depend_on(files);
    let error = match outcome {
        Ok(brain) => return Some(brain),
        Err(error) => error,
    };
    match error.mistakes() {
        // A wrong path is the scenario's mistake.
        [only] if only.code() == "unreadable" => {
            setting.refuse(Code::Unreadable, only.message(), only.help())
        }
        _ => {
            setting.report.adopt(setting.place, error);
            None
        }
    }
}

//! How inputs start and drift: `[inputs]`, and each kind of agent's own.

use super::brains::LoadedRoles;
use super::keys;
use super::values::drawn;
use crate::scenario::plan::{Drawn, Hazard, Input, InputRule, Interval};
use appetite::Brain;
use appetite::internals::{Code, Place, Record, Setting, quoted};

pub(super) struct Inputs<'a> {
    pub all: Vec<Input>,
    loaded: &'a LoadedRoles<'a>,
}

impl<'a> Inputs<'a> {
    /// Every input of the brains that is no measure, at its default and with no drift.
    pub fn declared_by(loaded: &'a LoadedRoles<'a>) -> Self {
        let mut all = Vec::<Input>::new();
        for (role, brain) in loaded.brains().enumerate() {
            for input in brain.inputs().filter(|input| !input.is_measured()) {
                let rule = InputRule {
                    role: (!input.is_shared()).then_some(role),
                    range: input.range().into(),
                    names: input.values().map(String::from).collect(),
                    start: Drawn::exactly(input.default()),
                    per_second: 0.0,
                    wrap: false,
                };
                match all.iter_mut().find(|known| known.name == input.name()) {
                    Some(known) if known.is_shared() => {}
                    Some(known) => known.rules.push(rule),
                    None => all.push(Input {
                        name: input.name().into(),
                        rules: vec![rule],
                    }),
                }
            }
        }
        Self { all, loaded }
    }

    /// Lays `[inputs]` over the defaults, and each kind of agent's own `inputs` over that.
    pub fn read(&mut self, scenario: &Record, hazards: &[Hazard]) {
        let own = self.loaded.roles.iter().enumerate();
        let own = own.map(|(role, member)| (Some(role), member.inputs));
        for (role, table) in [(None, scenario.get("inputs"))].into_iter().chain(own) {
            for entry in table.and_then(Setting::entries).into_iter().flatten() {
                self.read_one(entry, role, hazards);
            }
        }
    }

    pub fn find(&self, name: &str, place: Place) -> Option<usize> {
        let declared = self.loaded.brains().flat_map(Brain::inputs);
        self.loaded.refuse_measure(name, place, declared)?;
        let known = self.all.iter().map(|input| input.name.as_str());
        self.loaded
            .find((name, place), ("input", "declare it in a brain"), known)
    }

    /// The input that a key names in order to change it.
    pub fn changed_by(&self, entry: Setting, hazards: &[Hazard]) -> Option<usize> {
        let input = self.find(entry.key, entry.key_place)?;
        match hazards.iter().find(|hazard| hazard.input == Some(input)) {
            Some(hazard) => {
                super::hazards::refuse_fed(entry.key, entry.key_place, hazard, entry.report)
            }
            None => Some(input),
        }
    }

    fn read_one(&mut self, entry: Setting, role: Option<usize>, hazards: &[Hazard]) -> Option<()> {
        let record = Record::new(entry, keys::INPUT, "{ start = 20, per_second = 0.5 }");
        let per_second = record.read("per_second", Setting::number);
        let wrap = record.read("wrap", Setting::flag);

        let index = self.changed_by(entry, hazards)?;
        let input = &mut self.all[index];
        let name = quoted(entry.key);
        let is_meant = |rule: &InputRule| role.is_none() || rule.role == role;
        if !input.rules.iter().any(is_meant) {
            let (message, help) = if input.is_shared() {
                (
                    format!("{name} is shared by all agents"),
                    "move it to `[inputs]`",
                )
            } else {
                let own = role
                    .into_iter()
                    .flat_map(|role| self.loaded.roles[role].role.brain.inputs());
                self.loaded
                    .refuse_measure(entry.key, entry.key_place, own)?;
                let help = "declare it in that brain, or move it to `[inputs]`";
                (format!("this agent's brain has no input {name}"), help)
            };
            return entry.refuse_key(Code::Conflict, message, help);
        }
        for rule in input.rules.iter_mut().filter(|rule| is_meant(rule)) {
            if let Some(setting) = record.get("start") {
                let start = drawn(setting, &rule.names)?;
                let fits = !matches!(start, Drawn::Between(it) if !rule.range.holds(it));
                let Interval { low, high } = rule.range;
                setting.require(fits, || {
                    format!("from {low} to {high}, the range that the brain gives {name}")
                })?;
                rule.start = start;
            }
            rule.per_second = per_second.unwrap_or(rule.per_second);
            rule.wrap = wrap.unwrap_or(rule.wrap);
        }
        Some(())
    }
}

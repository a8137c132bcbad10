//! How inputs start and drift: `[inputs]`, and each kind of agent's own.

use super::brains::Cast;
use super::keys;
use super::values::spread;
use crate::scenario::plan::{Course, Hazard, Input, Spread};
use appetite::internals::reader::{Code, Place, Record, Setting, quoted};

pub(super) struct Inputs<'a> {
    pub all: Vec<Input>,
    cast: &'a Cast<'a>,
}

impl<'a> Inputs<'a> {
    /// Every input of the brains, at rest at its default.
    pub fn declared_by(cast: &'a Cast<'a>) -> Self {
        let mut all = Vec::<Input>::new();
        for (role, brain) in cast.brains().enumerate() {
            for input in brain.inputs() {
                let course = Course {
                    role: (!input.is_shared()).then_some(role),
                    range: input.range().into(),
                    start: Spread::exactly(input.default()),
                    per_second: 0.0,
                    wrap: false,
                };
                match all.iter_mut().find(|known| known.name == input.name()) {
                    Some(known) if known.is_shared() => {}
                    Some(known) => known.courses.push(course),
                    None => all.push(Input {
                        name: input.name().into(),
                        courses: vec![course],
                    }),
                }
            }
        }
        Self { all, cast }
    }

    /// Lays `[inputs]` over the defaults, and each kind of agent's own `inputs` over that.
    pub fn read(&mut self, scenario: &Record, hazards: &[Hazard]) {
        let own = self.cast.members.iter().enumerate();
        let own = own.map(|(role, member)| (Some(role), member.inputs));
        for (role, table) in [(None, scenario.get("inputs"))].into_iter().chain(own) {
            for entry in table.and_then(Setting::entries).into_iter().flatten() {
                self.read_one(entry, role, hazards);
            }
        }
    }

    pub fn find(&self, name: &str, place: Place) -> Option<usize> {
        let known = self.all.iter().map(|input| input.name.as_str());
        self.cast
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
        let start = record.read("start", |it| Some((spread(it)?, it)));
        let per_second = record.read("per_second", Setting::number);
        let wrap = record.read("wrap", Setting::flag);

        let index = self.changed_by(entry, hazards)?;
        let input = &mut self.all[index];
        let name = quoted(entry.key);
        let is_meant = |course: &Course| role.is_none() || course.role == role;
        if !input.courses.iter().any(is_meant) {
            let (message, help) = if input.is_shared() {
                (
                    format!("{name} is shared by all agents"),
                    "move it to `[inputs]`",
                )
            } else {
                let help = "declare it in that brain, or move it to `[inputs]`";
                (format!("this agent's brain has no input {name}"), help)
            };
            return entry.refuse_key(Code::Conflict, message, help);
        }
        for course in input.courses.iter_mut().filter(|course| is_meant(course)) {
            if let Some((start, setting)) = start {
                let Spread { low, high } = course.range;
                setting.require(course.range.holds(start), || {
                    format!("from {low} to {high}, the range that the brain gives {name}")
                })?;
                course.start = start;
            }
            course.per_second = per_second.unwrap_or(course.per_second);
            course.wrap = wrap.unwrap_or(course.wrap);
        }
        Some(())
    }
}

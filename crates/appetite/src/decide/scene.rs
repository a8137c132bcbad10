//! A situation with its names resolved, as the chooser sees it.

use super::situation::Situation;
use crate::choose::{self, IDLE, Progress, Scene, Search, TargetRef, Wait};
use crate::curve::Kernel;
use crate::definition::{Definition, Kind, Variable};
use crate::error::Error;
use crate::expr::{Percept, Term};
use crate::ids::TargetId;
use crate::lanes::{BLOCK, Bits, Row};
use crate::score::Calculator;
use crate::spending::Spending;
use crate::time::{self, Nanos};

pub(super) struct SituationScene<'a> {
    pub brain: &'a Definition,
    inputs: Vec<f32>,
    /// Each target's kind, id and distance, and its fields followed by its percepts and its claimants. A target's index here is its slot.
    targets: Vec<(usize, TargetRef, Vec<f32>)>,
    /// The switches of the groups, and then of the actions.
    switches: Vec<bool>,
    pub running: Option<(usize, TargetRef)>,
    step: usize,
    elapsed: Nanos,
    /// If an action comes twice, the last counts.
    uses: Vec<(usize, LastUse)>,
    needs_met: Vec<(usize, bool)>,
    seed: u64,
}

#[derive(Clone, Copy)]
struct LastUse {
    /// `None` if it was never used.
    since: Option<Nanos>,
    /// The length of the cooldown that followed.
    cooldown: Nanos,
}

impl<'a> SituationScene<'a> {
    pub fn new(brain: &'a Definition, situation: &Situation) -> Result<Self, Error> {
        let mut scene = Self {
            brain,
            inputs: values("input", &brain.inputs, &situation.inputs)?,
            targets: Vec::new(),
            switches: switches(brain, &situation.switches)?,
            running: None,
            step: 0,
            elapsed: time::computed(situation.elapsed).unwrap_or(0),
            uses: Vec::new(),
            needs_met: Vec::new(),
            seed: situation.seed,
        };
        for given in situation.targets.iter().rev() {
            let kind = find(
                "target kind",
                brain.kinds.iter().map(|kind| &*kind.name),
                given.kind,
            )?;
            if given.distance.is_nan() || given.distance < 0.0 {
                return Err(Error::NegativeDistance(given.kind.into(), given.id));
            }
            if given.id.0 == u64::MAX {
                return Err(Error::ReservedId);
            }
            let seen = TargetRef {
                id: given.id.0,
                distance: given.distance + 0.0,
                ..TargetRef::NOTHING
            };
            scene.targets.push((
                kind,
                seen,
                fields_and_percepts(&brain.kinds[kind], &given.fields)?,
            ));
        }
        scene
            .targets
            .sort_by_key(|(kind, seen, _)| (*kind, seen.id));
        scene
            .targets
            .dedup_by_key(|(kind, seen, _)| (*kind, seen.id));
        scene.targets.sort_by_key(|(_, seen, _)| seen.order());
        for ((_, seen, _), slot) in scene.targets.iter_mut().zip(0..) {
            seen.slot = slot;
        }
        scene.running = situation
            .running
            .map(|(action, target)| scene.option(action, target))
            .transpose()?;
        if let Some(((action, _), step)) = scene.running.zip(situation.step) {
            let steps = brain.actions[action].steps.iter();
            scene.step = find("step", steps.map(|step| &*step.name), step)?;
        }
        for &(name, seconds) in &situation.since {
            let action = scene.action(name)?;
            let last_use = LastUse {
                since: time::given(seconds),
                cooldown: brain.actions[action].cooldown.length(|| None).unwrap_or(0),
            };
            scene.uses.push((action, last_use));
        }
        for &(name, are_met) in &situation.needs_met {
            scene.needs_met.push((scene.action(name)?, are_met));
        }
        Ok(scene)
    }

    /// Ends the running option as done.
    pub fn finish(&mut self, kernels: &[Kernel]) {
        let Some((place, target)) = self.running.take() else {
            return;
        };
        let action = &self.brain.actions[place];
        let read = |term| {
            Some(match term {
                Term::Input(input) => self.inputs[input],
                Term::Field(field) => self.targets[target.slot as usize].2[field],
                _ => target.distance,
            })
        };
        let mut calculator = Calculator {
            brain: self.brain,
            kernels,
            values: &mut Vec::new(),
        };
        let cooldown = action.cooldown.length(|| {
            time::computed(
                calculator
                    .evaluate(action.cooldown.expression()?, &read)
                    .number,
            )
        });
        if Spending::of(action).is_use(self.step as u8, false) {
            let last_use = LastUse {
                since: Some(0),
                cooldown: cooldown.unwrap_or(0),
            };
            self.uses.push((place, last_use));
        }
    }

    fn action(&self, name: &str) -> Result<usize, Error> {
        let names = self.brain.actions.iter().map(|action| &*action.name);
        find("action", names, name)
    }

    fn option(&self, name: &str, target: Option<TargetId>) -> Result<(usize, TargetRef), Error> {
        let action = self.action(name)?;
        match (self.brain.actions[action].kind, target) {
            (None, None) => Ok((action, TargetRef::NOTHING)),
            (None, Some(_)) => Err(Error::TargetNotTaken(name.into())),
            (Some(_), None) => Err(Error::TargetNeeded(name.into())),
            (Some(kind), Some(id)) => match self.of_kind(kind).find(|seen| seen.id == id.0) {
                Some(seen) => Ok((action, seen)),
                None => Err(Error::UnknownTarget(
                    self.brain.kinds[kind].name.as_str().into(),
                    id,
                )),
            },
        }
    }

    fn of_kind(&self, kind: usize) -> impl Iterator<Item = TargetRef> {
        self.targets
            .iter()
            .filter(move |target| target.0 == kind)
            .map(|target| target.1)
    }

    pub fn id(&self, slot: u32) -> u64 {
        self.targets
            .get(slot as usize)
            .map_or(0, |(_, seen, _)| seen.id)
    }
}

fn find<'a>(
    noun: &'static str,
    names: impl Iterator<Item = &'a str> + Clone,
    name: &str,
) -> Result<usize, Error> {
    names
        .clone()
        .position(|known| known == name)
        .ok_or_else(|| Error::unknown(noun, name, names))
}

fn last_for<T: Copy>(action: usize, given: &[(usize, T)]) -> Option<T> {
    given.iter().rfind(|it| it.0 == action).map(|it| it.1)
}

fn values(
    noun: &'static str,
    declared: &[Variable],
    given: &[(&str, f32)],
) -> Result<Vec<f32>, Error> {
    let mut values: Vec<_> = declared.iter().map(|variable| variable.default).collect();
    for &(name, value) in given {
        values[find(noun, declared.iter().map(|variable| &*variable.name), name)?] = value;
    }
    Ok(values)
}

/// A field hides a built-in value of its name, unless that is given as `perceived.NAME`.
fn fields_and_percepts(kind: &Kind, given: &[(&str, f32)]) -> Result<Vec<f32>, Error> {
    let mut percepts = Percept::ALL.map(Percept::default);
    let mut claimants = 0.0;
    let mut fields = Vec::new();
    for &(name, value) in given {
        let is_field = kind.fields.iter().any(|field| field.name == name);
        let built_in = name.strip_prefix("perceived.").unwrap_or(name);
        match Percept::named(built_in).filter(|&it| !is_field && kind.range_of(it).is_some()) {
            Some(percept) => percepts[percept as usize] = value,
            None if !is_field && built_in == "claimants" => claimants = value,
            None => fields.push((name, value)),
        }
    }
    Ok([
        &values("field", &kind.fields, &fields)?[..],
        &percepts,
        &[claimants],
    ]
    .concat())
}

fn switches(brain: &Definition, given: &[(&str, bool)]) -> Result<Vec<bool>, Error> {
    let (names, mut on): (Vec<_>, Vec<_>) = brain.switches().unzip();
    for &(name, value) in given {
        on[find("action or group", names.iter().copied(), name)?] = value;
    }
    Ok(on)
}

impl Scene for SituationScene<'_> {
    fn count(&self) -> usize {
        1
    }

    fn present(&self) -> Bits {
        1
    }

    fn agent(&self, _: usize) -> u64 {
        0
    }

    fn input(&self, _: usize, input: usize) -> f32 {
        self.inputs[input]
    }

    fn columns<'a>(&'a self, spare: &'a mut Vec<Row>) -> &'a [Row] {
        spare.clear();
        let own = self
            .brain
            .inputs
            .iter()
            .zip(&self.inputs)
            .filter(|(input, _)| !input.shared && input.measure.is_none());
        spare.extend(own.map(|(_, &value)| Row([value; BLOCK])));
        spare
    }

    fn dice(&self, _: usize) -> f32 {
        choose::dice(self.seed, 0, 0)
    }

    fn running(&self, actions: &mut [u16; BLOCK]) {
        actions[0] = self.running.map_or(IDLE, |(action, _)| action as u16);
    }

    fn running_target(&self, _: usize) -> TargetRef {
        self.running
            .map_or(TargetRef::NOTHING, |(_, target)| target)
    }

    fn progress(&self, _: usize) -> Progress {
        Progress {
            step: self.step,
            elapsed: self.elapsed,
            luck: 1.0,
            priority: 0.0,
            failing_for: 0,
        }
    }

    fn may_be_lucky(&self) -> bool {
        false
    }

    fn commanded(&self) -> Bits {
        0
    }

    fn failing(&self) -> Bits {
        0
    }

    fn disabled(&self, lanes: &mut [Bits]) {
        for (place, (lanes, action)) in lanes.iter_mut().zip(&self.brain.actions).enumerate() {
            let mut switches = (0..action.groups.len()).map(Some).chain([None]);
            *lanes = switches.any(|group| !self.is_on(0, place, group)).into();
        }
    }

    fn is_on(&self, _: usize, action: usize, group: Option<usize>) -> bool {
        let groups = &self.brain.actions[action].groups;
        self.switches[group.map_or(self.brain.groups.len() + action, |group| groups[group])]
    }

    fn since(&self, _: usize, action: usize) -> Option<Nanos> {
        last_for(action, &self.uses)?.since
    }

    fn cooldown(&self, _: usize, action: usize) -> Nanos {
        last_for(action, &self.uses).map_or(0, |it| it.cooldown)
    }

    fn cooling(&self, action: usize) -> Bits {
        self.cooldown_left(0, action).is_some().into()
    }

    fn may_be_barred(&self) -> Bits {
        0
    }

    fn bar(&self, _: usize, _: usize, _: Option<u64>) -> Option<Wait> {
        None
    }

    fn nearby(&self, _: usize, search: Search, found: &mut Vec<TargetRef>) {
        let capacity = self.brain.kinds[search.kind].capacity;
        let capacity = capacity.filter(|_| search.needs_room);
        let has_room = |slot| capacity.is_none_or(|most| self.claimants(0, 0, slot) < most);
        let in_reach = self
            .of_kind(search.kind)
            .filter(|seen| has_room(seen.slot) && seen.distance <= search.within);
        found.clear();
        found.extend(in_reach.take(search.limit));
    }

    fn claimants(&self, _: usize, _: usize, slot: u32) -> u32 {
        let (.., values) = &self.targets[slot as usize];
        values[values.len() - 1] as u32
    }

    fn needs_met(&self, action: usize) -> Option<bool> {
        last_for(action, &self.needs_met)
    }

    fn measure(&self, _: Bits, input: usize) -> Row {
        Row([self.inputs[input]; BLOCK])
    }

    fn percepts(
        &self,
        lane: usize,
        targets: &[TargetRef],
        kind: usize,
        percept: Percept,
        values: &mut [f32],
    ) {
        let place = self.brain.kinds[kind].fields.len() + percept as usize;
        self.fields(lane, targets, kind, place, values);
    }

    fn fields(&self, _: usize, targets: &[TargetRef], _: usize, field: usize, values: &mut [f32]) {
        for (value, target) in values.iter_mut().zip(targets) {
            *value = self.targets[target.slot as usize].2[field];
        }
    }
}

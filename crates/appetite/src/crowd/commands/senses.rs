//! Facing, and what agents hear.

use super::{check_id, check_position, coordinate};
use crate::command::Command;
use crate::crowd::agents::Address;
use crate::crowd::senses::Sound;
use crate::crowd::state::State;
use crate::crowd::targets::Flag;
use crate::crowd::targets::TargetData;
use crate::crowd::{Crowd, Entry};
use crate::error::Error;
use crate::ids::{AgentId, Field, Key, Kind, Position, TargetId};
use crate::lanes::{Lanes, TINY};
use crate::time::Nanos;

/// News of a target for everybody in earshot, such as a gunshot or a footstep, for [`Crowd::emit`].
///
/// ```
/// # use appetite::{Crowd, Stimulus};
/// # let mut crowd = Crowd::new(0);
/// # let guard = crowd.add_brain("targets.intruder.forget = 10\nactions.search.target = 'intruder'".parse()?)?;
/// # crowd.spawn(1, guard)?;
/// let footstep = Stimulus::new("intruder", 9, [3.0, 4.0], 8.0).awareness(0.25);
/// crowd.emit(footstep)?;
/// let memory = crowd.agent(1)?.target("intruder", 9)?.and_then(|it| it.memory());
/// assert_eq!(memory.map(|it| it.awareness), Some(0.25));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Stimulus<'a, K = Kind, F = Field> {
    pub(crate) kind: K,
    pub(crate) id: TargetId,
    pub(crate) position: Position,
    pub(crate) radius: f32,
    pub(crate) awareness: f32,
    pub(crate) fields: &'a [(F, f32)],
}

impl<K: Key<Kind>> Stimulus<'_, K> {
    /// It reaches as far as `radius` times an agent's `hearing`. There need be no shared target of this id.
    pub fn new(kind: K, id: impl Into<TargetId>, at: impl Into<Position>, radius: f32) -> Self {
        Self {
            kind,
            id: id.into(),
            position: at.into(),
            radius,
            awareness: 1.0,
            fields: &[],
        }
    }
}

impl<K, F> Stimulus<'_, K, F> {
    /// How much awareness each hearer gains: above 0, and at most 1, which is the default.
    pub fn awareness(self, awareness: f32) -> Self {
        Self { awareness, ..self }
    }

    /// Values for each hearer's memory, which `hearing` can read too.
    pub fn fields<G: Key<Field>>(self, fields: &[(G, f32)]) -> Stimulus<'_, K, G> {
        let Self {
            kind,
            id,
            position,
            radius,
            awareness,
            ..
        } = self;
        Stimulus {
            kind,
            id,
            position,
            radius,
            awareness,
            fields,
        }
    }
}

/// Senses
impl Crowd {
    /// Turns an agent, which wakes nobody. The direction can have any length but 0.
    #[inline]
    pub fn set_facing(
        &mut self,
        agent: impl Into<AgentId>,
        facing: impl Into<Position>,
    ) -> Result<(), Error> {
        let (agent, address) = self.state.locate(agent)?;
        let Position(given) = facing.into();
        let facing = unit(given).ok_or(Error::BadFacing)?;
        if self.state.agents.at(address).0.facings.get(address.row()) != facing {
            self.note(Entry::SetFacing(agent, given));
            self.state
                .agents
                .at_mut(address)
                .0
                .facings
                .set(address.row(), facing);
        }
        Ok(())
    }

    /// Wakes each agent in earshot, and gives it a memory of the target or adds to the one that it has.
    ///
    /// Some brain must give the kind `forget` or `sight`, and only such brains hear.
    pub fn emit(
        &mut self,
        stimulus: Stimulus<impl Key<Kind>, impl Key<Field>>,
    ) -> Result<(), Error> {
        let Stimulus {
            id,
            position,
            radius,
            awareness,
            ..
        } = stimulus;
        let sound = self
            .state
            .sound(&stimulus.kind, id, check_position(position)?, radius)?;
        let kind = sound.kind;
        if !(TINY..=1.0).contains(&awareness) {
            return Err(Error::BadAwareness);
        }
        let mut fields = Vec::new();
        self.ticker.earshot.fields.clear();
        for (field, value) in stimulus.fields {
            let (field, column) = self.state.column(kind, field)?;
            fields.extend(self.journal.is_some().then_some((field, *value)));
            self.ticker.earshot.fields.push((column, *value));
        }
        self.note(Entry::Emit(Stimulus {
            kind,
            id,
            position,
            radius,
            awareness,
            fields: &fields,
        }));

        let state = &mut self.state;
        let earshot = &mut self.ticker.earshot;
        earshot.find_hearers(state, &sound, self.ticker.simd);
        for &address in &earshot.hearers {
            let place = state.hear(address, &sound, 0, true, &earshot.fields);
            let memory = &mut state.targets[kind].goals[place];
            memory.awareness = (memory.awareness + awareness).min(1.0);
            let position = (!memory.has(Flag::Seen)).then_some(sound.from);
            state.targets[kind]
                .goals
                .location_mut(place)
                .move_to(position);
        }
        Ok(())
    }

    /// A shout: passes an agent's memory of a target on to those in earshot who know less. With no such memory, nothing happens.
    ///
    /// They take its position, fields and age, so a rumour fades when the first memory would have.
    pub fn tell(
        &mut self,
        agent: impl Into<AgentId>,
        kind: impl Key<Kind>,
        id: impl Into<TargetId>,
        radius: f32,
    ) -> Result<(), Error> {
        let state = &mut self.state;
        let (agent, teller) = state.locate(agent)?;
        let id = id.into();
        let (table, row) = state.agents.at(teller);
        let sound = state.sound(&kind, id, table.positions.get(row), radius)?;
        let kind = sound.kind;
        let memory_of = |state: &State, address| {
            let goal = state.known(address, kind).find(id.0)?.goal;
            let (table, row) = state.agents.at(address);
            let memory = *state.targets[kind].goals.get(goal)?;
            Some((
                goal,
                memory,
                memory.age(table.clock(row, state.schedule.now)),
            ))
        };
        if let Some((goal, told, age)) =
            memory_of(state, teller).filter(|_| state.agents.remembers(agent.0, kind))
        {
            let goals = &state.targets[kind].goals;
            let earshot = &mut self.ticker.earshot;
            let position = goals.location(goal).position();
            let columns = 0..state.targets[kind].columns.len();
            earshot.fields.clear();
            earshot
                .fields
                .extend(columns.filter_map(|it| Some((it, goals.fields.get(goal, it)?))));
            earshot.find_hearers(state, &sound, self.ticker.simd);
            for &address in &earshot.hearers {
                if memory_of(state, address)
                    .is_none_or(|(_, own, own_age)| !own.has(Flag::Seen) && own_age > age)
                {
                    let place = state.hear(address, &sound, age, false, &earshot.fields);
                    let memory = &mut state.targets[kind].goals[place];
                    memory.awareness = memory.awareness.max(told.awareness);
                    state.targets[kind]
                        .goals
                        .location_mut(place)
                        .move_to(position);
                }
            }
        }
        self.record(|crowd| Command::Tell {
            agent,
            kind: crowd.name(kind),
            id,
            radius,
        });
        Ok(())
    }
}

/// The direction with a length of 1, if it has one.
#[inline]
fn unit(direction: [f32; 3]) -> Option<[f32; 3]> {
    let [x, y, z] = direction.map(|it| f64::from(it.flushed()));
    let length = (x * x + y * y + z * z).sqrt();
    (length > 0.0 && length.is_finite())
        .then(|| [x, y, z].map(|it| coordinate((it / length) as f32)))
}

impl State {
    fn sound(
        &self,
        kind: &impl Key<Kind>,
        id: TargetId,
        from: [f32; 3],
        radius: f32,
    ) -> Result<Sound, Error> {
        let kind = self.names.resolve(kind)?;
        if !self.brains.is_remembered(kind) {
            return Err(Error::NotRemembered(self.names.shared(kind)));
        }
        if radius.is_nan() {
            return Err(Error::BadRadius);
        }
        Ok(Sound {
            kind,
            id: check_id(id.0)?,
            from,
            radius: radius.flushed(),
        })
    }

    /// Wakes a hearer, and gives its memory an age and some fields. Gives the memory's place.
    fn hear(
        &mut self,
        address: Address,
        sound: &Sound,
        age: Nanos,
        copies_shared: bool,
        fields: &[(usize, f32)],
    ) -> u32 {
        self.agents.wake(address);
        let place = self.open_goal(
            address,
            sound.kind,
            sound.id,
            TargetData::default(),
            copies_shared,
        );
        let (table, row) = self.agents.at(address);
        let store = &mut self.targets[sound.kind];
        store.set_age(place, age, table.clock(row, self.schedule.now));
        for &(column, value) in fields {
            store.goals.fields.set(place, column, Some(value));
        }
        place
    }

    /// Adds or updates a goal for the game, and gives its place.
    pub(super) fn set_goal(
        &mut self,
        address: Address,
        kind: Kind,
        id: u64,
        data: TargetData,
    ) -> u32 {
        let place = self.open_goal(address, kind, id, data, true);
        let (table, row) = self.agents.at(address);
        let store = &mut self.targets[kind];
        if table.binding.kind(kind).is_some_and(|it| it.has_memories) {
            store.goals[place].awareness = 1.0;
            store.set_age(place, 0, table.clock(row, self.schedule.now));
        } else {
            store.goals[place].stop_aging();
        }
        place
    }

    /// A new goal has no awareness. In a kind with `sight`, it can begin as a copy of the shared target.
    fn open_goal(
        &mut self,
        address: Address,
        kind: Kind,
        id: u64,
        data: TargetData,
        copies_shared: bool,
    ) -> u32 {
        let (table, row) = self.agents.at(address);
        let store = &mut self.targets[kind];
        let (place, is_new) = store.put_goal(table.records[row].id, id, data);
        if is_new {
            store.goals[place].awareness = 0.0;
            if copies_shared && table.binding.kind(kind).is_some_and(|it| it.has_sight) {
                store.copy_shared(place, || self.agents.position(id));
            }
        }
        place
    }
}

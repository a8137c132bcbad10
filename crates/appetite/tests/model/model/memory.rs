//! What an agent remembers of a target, and how the game's own commands bear on that.

use super::{Agent, Key, Nanos, Target, World, seconds};
use crate::brain::{Kind, Name};
use crate::expr::Term;

/// The part of a goal that fades. Times are on its agent's clock.
#[derive(Clone, Copy)]
pub struct Memory {
    pub awareness: f32,
    pub sensed_at: Nanos,
    pub looked_at: Nanos,
    pub seen: bool,
}

impl Memory {
    fn new(awareness: f32, clock: Nanos) -> Memory {
        Memory {
            awareness,
            sensed_at: clock,
            looked_at: clock,
            seen: false,
        }
    }
}

impl Target {
    /// A goal from before its kind had `forget` begins to age here.
    pub fn memory_mut(&mut self, clock: Nanos) -> &mut Memory {
        self.memory.get_or_insert(Memory::new(1.0, clock))
    }
}

impl Agent {
    pub fn remembers(&self, kind: Name) -> bool {
        self.brain.kinds.get(kind).and_then(Kind::forget).is_some()
    }

    pub fn has_sight(&self, kind: Name) -> bool {
        (self.brain.kinds.get(kind)).is_some_and(|kind| kind.sight.is_some())
    }

    /// Its goal of this kind and id, if that is a memory.
    pub fn memory(&self, key: Key) -> Option<Memory> {
        let goal = self.goals.get(&key).filter(|_| self.remembers(key.0))?;
        Some(goal.memory.unwrap_or(Memory::new(1.0, self.clock)))
    }

    pub fn sees(&self, key: Key) -> bool {
        self.memory(key).is_some_and(|memory| memory.seen)
    }

    /// Whether it has a memory that was seen, and is set aside with its shared target.
    pub fn saw_it_go(&self, key: Key) -> bool {
        let memory = self.set_aside.get(&key).and_then(|goal| goal.memory);
        self.remembers(key.0) && memory.is_some_and(|memory| memory.seen)
    }

    pub fn age(&self, key: Key) -> Option<Nanos> {
        Some(self.clock - self.memory(key)?.sensed_at)
    }

    /// `awareness`, `age` or `seen`, of a target that it knows.
    pub fn recall(&self, key: Key, term: Term) -> f32 {
        match term {
            Term::Awareness => self.memory(key).map_or(1.0, |it| it.awareness),
            Term::Age => seconds(self.age(key).unwrap_or(0)),
            Term::Seen => f32::from(self.sees(key)),
            _ => unreachable!("a memory has no {term:?}"),
        }
    }

    /// Its goal of this kind and id. One that has to be made begins as `blank`, with no awareness.
    pub fn goal_or(&mut self, key: Key, blank: Target) -> &mut Target {
        self.set_aside.remove(&key);
        self.goals.entry(key).or_insert(Target {
            memory: Some(Memory::new(0.0, self.clock)),
            ..blank
        })
    }

    /// The goal that the game sets.
    pub fn set_goal(&mut self, key: Key, blank: Target) -> &mut Target {
        let (clock, remembers) = (self.clock, self.remembers(key.0));
        let goal = self.goal_or(key, blank);
        let memory = Memory {
            awareness: 1.0,
            sensed_at: clock,
            ..*goal.memory_mut(clock)
        };
        goal.memory = remembers.then_some(memory);
        goal
    }
}

impl World {
    /// What a goal that `emit` or the game makes begins as.
    pub fn blank_goal(&self, agent: &Agent, key: Key) -> Target {
        match self.targets.get(&key) {
            Some(shared) if agent.has_sight(key.0) => Target {
                position: self.true_position(key),
                fields: shared.fields.clone(),
                ..Target::default()
            },
            _ => Target::default(),
        }
    }
}

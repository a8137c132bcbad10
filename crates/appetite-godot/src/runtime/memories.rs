//! One agent's memories, as scripts are told of them.

use super::agent::Agent;
use crate::convert::dictionary;
use crate::refusal::{Outcome, Refusal};
use appetite::{AgentView, Error, Kind, TargetId};
use godot::prelude::*;

#[derive(Clone, Copy)]
pub struct Memory {
    kind: Kind,
    id: TargetId,
    position: Option<[f32; 3]>,
    trace: appetite::Memory,
}

impl Memory {
    pub fn all(agent: AgentView, kind: Kind) -> Result<Vec<Self>, Error> {
        let memory = |id| {
            let target = agent.target(kind, id).ok()??;
            Some(Self {
                kind,
                id,
                position: target.position(),
                trace: target.memory()?,
            })
        };
        Ok(agent.goals(kind)?.into_iter().filter_map(memory).collect())
    }
}

/// Memories
impl Agent {
    /// Empty if the agent has no memory of the target.
    pub fn memory(&self, kind: &str, id: TargetId) -> Outcome<VarDictionary> {
        let memory = self.recall(kind)?.into_iter().find(|it| it.id == id);
        Ok(memory.map(|it| self.describe(kind, it)).unwrap_or_default())
    }

    pub fn memories(&self, kind: &str) -> Outcome<Array<VarDictionary>> {
        let memories = self.recall(kind)?.into_iter();
        Ok(memories.map(|it| self.describe(kind, it)).collect())
    }

    pub fn all_memories(&self) -> Outcome<Array<VarDictionary>> {
        let mut all = Array::new();
        let view = self.view().ok_or(Refusal::AlreadyReported)?;
        for kind in view.brain.kinds().filter(|kind| kind.forget().is_some()) {
            all.extend_array(&self.memories(kind.name())?);
        }
        Ok(all)
    }

    fn recall(&self, kind: &str) -> Outcome<Vec<Memory>> {
        self.check_in_crowd()?;
        if let Some(copy) = &*self.memories_in_sensor.borrow() {
            let known = self.world.targets.kinds.get(kind);
            let unknown = || Refusal::Because(format!("there is no target kind `{kind}`"));
            let kind = known.ok_or_else(unknown)?.handle;
            return Ok(copy.iter().filter(|it| it.kind == kind).copied().collect());
        }
        let kind = self.world.crowd()?.handle(kind);
        self.ask(|agent| Memory::all(agent, kind?))
    }

    fn describe(&self, kind: &str, memory: Memory) -> VarDictionary {
        dictionary! {
            kind: kind,
            target: self.target_value(kind, memory.id),
            position: memory.position.map(|it| self.body.vector(it)).unwrap_or_default(),
            age: memory.trace.age.as_secs_f64(),
            awareness: memory.trace.awareness,
            seen: memory.trace.seen,
        }
    }
}

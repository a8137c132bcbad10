//! The game that a script stands for, and how it picks agents, targets, values and places.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::brain::brain;
use super::{BRAINS, FIELDS, INPUTS, KINDS, MEASURED_FIELD, NAMED_FIELD, Style};
use crate::brain::{Brain, Name};
use crate::model::Model;
use crate::random::Random;
use crate::script::{At, Command, Given, Id, Values};

pub struct Game {
    pub random: Random,
    pub style: Style,
    /// How many places wide the world is.
    pub spread: usize,
    /// How many ids there are to pick from. Agents and targets share them, and they are reused.
    pub ids: usize,
    pub model: Model,
    pub script: Vec<Command>,
    /// A word for each thing that the model's answers have shown.
    pub reached: BTreeSet<String>,
}

impl Game {
    /// Whether to make a mistake, which the crowd may have to refuse.
    fn slips(&mut self) -> bool {
        self.random.chance(0.02)
    }

    /// One of the right things, or any at all if there is none or the game slips.
    pub fn mostly<T: Copy>(&mut self, right: Vec<T>, any: &[T]) -> T {
        let right = self.random.any(right).filter(|_| !self.slips());
        right.unwrap_or_else(|| self.random.pick(any))
    }

    pub fn id(&mut self) -> Id {
        match self.random.below(self.ids) as Id {
            id if id % 7 == 5 => Id::MAX - id,
            id if id % 7 == 6 => id << 32,
            id => id,
        }
    }

    pub fn agent(&mut self) -> Id {
        let any = self.id();
        self.mostly(self.model.world.agents.keys().copied().collect(), &[any])
    }

    pub fn kind(&mut self) -> Name {
        self.mostly(self.model.kinds().map(|(name, _)| name).collect(), &KINDS)
    }

    /// An id that a target of this kind could have.
    pub fn id_in(&mut self, kind: Name) -> Id {
        match self.model.grid(kind) {
            Some(_) => self.point(),
            None => self.id(),
        }
    }

    /// The id of a shared target, of one of this agent's goals, or of a point.
    pub fn target_id(&mut self, kind: Name, agent: Id) -> Id {
        let any = self.id_in(kind);
        if self.model.grid(kind).is_some() {
            return any;
        }
        let world = &self.model.world;
        let goals = world
            .agents
            .get(&agent)
            .into_iter()
            .flat_map(|it| it.goals.keys());
        let keys = world
            .targets
            .keys()
            .chain(goals)
            .filter(|key| key.0 == kind);
        self.mostly(keys.map(|key| key.1).collect(), &[any])
    }

    /// Mostly none or the agent's current one.
    pub fn ticket(&mut self, agent: Id) -> Option<u64> {
        let ticket = self
            .model
            .world
            .agents
            .get(&agent)
            .map_or(1, |it| it.ticket);
        let tickets = [ticket, ticket, ticket, ticket.saturating_sub(1), ticket + 1];
        self.random.maybe("tickets", 0.5, &tickets)
    }

    pub fn value(&mut self) -> Given {
        let strange = [
            f32::NAN,
            f32::NAN,
            f32::INFINITY,
            f32::NEG_INFINITY,
            -0.0,
            3e38,
            1e-20,
        ];
        Given::Number(match self.random.maybe("strange values", 0.08, &strange) {
            Some(value) => value,
            None if self.random.uses("any fraction", 0.4) => self.random.fraction() as f32,
            None => self
                .random
                .pick(&[0.0, 0.25, 0.25, 0.5, 0.5, 0.75, 1.0, 1.0, 2.0, -0.5]),
        })
    }

    pub fn values(&mut self, mut names: Vec<Name>, any: &[Name]) -> Values {
        names.retain(|_| self.random.chance(0.5));
        if self.slips() {
            let name = self.random.pick(any);
            names.push(self.random.pick(&[name, "thirst"]));
        }
        names.into_iter().map(|name| (name, self.value())).collect()
    }

    /// Values for an agent with this brain, also of inputs that only other brains have.
    pub fn inputs(&mut self, brain: Option<Arc<Brain>>) -> Values {
        let declared = |name| brain.as_ref().and_then(|brain| brain.inputs.get(name));
        let is_own = |name| declared(name).is_none_or(|it| !it.shared && it.measure.is_none());
        let own = self
            .model
            .inputs
            .iter()
            .copied()
            .filter(|name| is_own(*name));
        self.values(own.collect(), &INPUTS)
    }

    /// Values for a target of this kind, of the fields that any brain gives it.
    pub fn fields(&mut self, kind: Name) -> Values {
        let declarations = self.model.kinds().filter(|(name, _)| *name == kind);
        let (mut numbers, mut sorts) = (Vec::new(), Vec::new());
        for (name, field) in declarations.flat_map(|(_, kind)| &kind.fields) {
            numbers.extend((field.measure.is_none() && field.values.is_empty()).then_some(*name));
            sorts.extend(field.values.iter().copied());
        }
        let mut values = self.values(numbers, &[FIELDS[0], FIELDS[1], MEASURED_FIELD]);
        let sort = self.random.any(sorts).filter(|_| self.random.chance(0.6));
        values.extend(sort.map(|name| (NAMED_FIELD, Given::Named(name))));
        values
    }

    /// Mostly on a grid, so that many places are equally near and exactly at the edge of `within`.
    pub fn place(&mut self, odds: f64) -> Option<At> {
        let random = &mut self.random;
        let spread = if random.uses("cluster", 0.5) {
            2
        } else {
            self.spread
        };
        let mut at = [0; 3].map(|_| random.below(spread) as f64 - 1.0);
        if !random.uses("height", 0.5) {
            at[2] = 0.0;
        }
        if random.uses("off the grid", 0.5) {
            at = at.map(|it| f64::from((it + random.fraction()) as f32));
        }
        if let Some(far) = random.maybe("far away", 0.03, &[1e4, -1e9, 3e38, -3e38, 1e39]) {
            at[random.below(3)] = far;
        }
        random.chance(odds).then_some(at)
    }

    pub fn brain(&mut self, name: Name) -> Arc<Brain> {
        let style = Style {
            has_jobs: self.style.has_jobs && self.random.chance(0.9),
            has_senses: self.style.has_senses && self.random.chance(0.93),
            // Without it the brain is refused, unless no other has that kind.
            grid: self.style.grid.filter(|_| self.random.chance(0.8)),
            ..self.style
        };
        Arc::new(brain(self.random.fork(), name, style))
    }

    pub fn any_brain(&mut self) -> Arc<Brain> {
        let name = self.random.pick(&BRAINS);
        self.brain(name)
    }
}

//! The commands of a game with senses: noises, shouts, turning, moving, and a sensor's answers.

use super::game::Game;
use crate::brain::{Grid, Name};
use crate::expr::Term;
use crate::model::Key;
use crate::script::{At, Command, Id, Sensed};

const RADII: [f32; 9] = [1.0, 1.0, 2.0, 2.0, 3.0, 5.0, 50.0, 0.0, -1.0];

impl Game {
    /// What such a game does between two ticks, besides what any game does.
    pub fn act_on_senses(&mut self) {
        type Move = (f64, fn(&mut Game) -> Command);
        let moves: [Move; 6] = [
            (0.4, Game::emit),
            (0.5, Game::tell),
            (0.6, Game::move_a_target),
            (0.1, Game::remove_a_remembered_target),
            (0.1, Game::set_a_memory),
            (0.04, Game::reload),
        ];
        for (odds, make) in moves {
            if self.random.chance(odds) {
                self.play(make);
            }
        }
    }

    /// Often along an axis or a diagonal, so that targets lie exactly on the edge of a cone.
    pub fn facing(&mut self, odds: f64) -> Option<At> {
        if !self.style.has_senses || !self.random.chance(odds) {
            return None;
        }
        let random = &mut self.random;
        let mut facing = [0; 3].map(|_| random.pick(&[-1.0, 0.0, 1.0, 0.0, 3.0]));
        if random.chance(0.8) {
            facing[2] = 0.0;
        }
        if facing == [0.0; 3] && random.chance(0.9) {
            facing[0] = random.pick(&[-2.0, 1.0, 3e38, 1e-30]);
        }
        Some(facing)
    }

    /// A point of a grid, mostly one that agents are near.
    pub fn point(&mut self) -> Id {
        match self.random.below(40) {
            0 => self.random.pick(&[0, (1 << 52) - 1, 1 << 52]),
            _ => Grid::id([0; 2].map(|_| self.random.below(4) as i64 - 1)),
        }
    }

    /// Answers for some of the lazy values that the last tick could have asked for.
    pub fn sensed(&mut self) -> Vec<Sensed> {
        if !self.style.has_senses || !self.random.uses("sensor", 0.7) {
            return Vec::new();
        }
        let mut readings = Vec::from_iter(self.model.tally.lazy_values.keys().copied());
        readings.retain(|_| self.random.chance(0.3));
        readings.truncate(60);
        let answer = |(agent, term, key): (Id, _, Option<Key>)| {
            let value = self.value();
            match (term, key) {
                (Term::Input(input), _) => Some(Sensed::Input {
                    agent,
                    input,
                    value,
                }),
                (Term::Field(field), Some((kind, id))) => Some(Sensed::Field {
                    agent,
                    kind,
                    id,
                    field,
                    value,
                }),
                _ => None,
            }
        };
        let mut answers = Vec::from_iter(readings.into_iter().filter_map(answer));
        answers.retain(|it| self.model.has_named(it));
        answers
    }

    fn remembered_kind(&mut self) -> Name {
        let any = self.kind();
        let kinds = self.model.kinds().filter(|(_, it)| it.forget().is_some());
        self.mostly(kinds.map(|(name, _)| name).collect(), &[any])
    }

    /// Mostly a memory that somebody has, with its agent.
    fn memory(&mut self) -> (Id, Key) {
        let (agent, kind) = (self.agent(), self.remembered_kind());
        let any = (agent, (kind, self.target_id(kind, agent)));
        let mut all = Vec::new();
        for agent in self.model.world.agents.values() {
            let memories = agent.goals.keys().filter(|key| agent.remembers(key.0));
            all.extend(memories.map(|key| (agent.id, *key)));
        }
        self.mostly(all, &[any])
    }

    fn emit(&mut self) -> Command {
        let (agent, kind) = (self.agent(), self.remembered_kind());
        let ids = [self.target_id(kind, agent), self.id()];
        let awareness = [0.25, 0.25, 0.1, 0.5, 1.0, 0.25, 0.5, 0.0, 1.5];
        Command::Emit {
            kind,
            id: self.random.pick(&ids),
            at: self.place(1.0).expect("the odds are 1"),
            radius: self.random.pick(&RADII),
            awareness: self
                .random
                .chance(0.6)
                .then(|| self.random.pick(&awareness)),
            fields: self.fields(kind),
        }
    }

    fn tell(&mut self) -> Command {
        let (agent, (kind, id)) = self.memory();
        let radius = self.random.pick(&RADII);
        Command::Tell {
            agent,
            kind,
            id,
            radius,
        }
    }

    fn move_a_target(&mut self) -> Command {
        let (_, key) = self.memory();
        self.put_target(key, None)
    }

    fn set_a_memory(&mut self) -> Command {
        let (agent, key) = self.memory();
        self.put_target(key, Some(agent))
    }

    fn remove_a_remembered_target(&mut self) -> Command {
        let (_, (kind, id)) = self.memory();
        Command::RemoveTarget {
            kind,
            id: Some(id),
            agent: None,
        }
    }
}

//! Stretches of script that reach what `since_target` forgets, which chance alone would not.

use super::game::Game;
use super::orders::bare_target;
use crate::brain::Name;
use crate::expr::Term;
use crate::model::Key;
use crate::script::{Command, Id};

impl Game {
    /// Uses an action on one more target than is remembered, and looks at the first two.
    pub fn tour(&mut self) {
        let Some((agent, action, kind)) = self.patroller() else {
            return;
        };
        for id in 1000..1257 {
            self.visit(agent, action, (kind, id));
        }
        self.play(|_| Command::RemoveTarget {
            kind,
            id: None,
            agent: Some(agent),
        });
        self.play(|_| bare_target((kind, 1000), Some(agent)));
        self.play(|_| bare_target((kind, 1001), Some(agent)));
        self.play(|_| Command::Explain { agent });
    }

    /// Uses an action on the id of another agent, and looks at it once a new agent has that id.
    pub fn meet_a_namesake(&mut self) {
        let other = self.agent();
        let Some((agent, action, kind)) = self.patroller().filter(|it| it.0 != other) else {
            return;
        };
        self.visit(agent, action, (kind, other));
        self.play(|_| Command::Despawn { agent: other });
        self.play(|game| game.spawn_as(other));
        self.play(|_| bare_target((kind, other), None));
        self.play(|_| Command::Explain { agent });
    }

    /// An agent, an action of its that reads `since_target`, and that action's kind.
    fn patroller(&mut self) -> Option<(Id, Name, Name)> {
        let mut all = Vec::new();
        for agent in self.model.world.agents.values() {
            for action in agent
                .brain
                .actions
                .iter()
                .filter(|it| !it.has_partner_or_needs())
            {
                let reads_it = action.terms().contains(&Term::SinceTarget);
                all.extend(
                    action
                        .target
                        .filter(|_| reads_it)
                        .map(|kind| (agent.id, action.name, kind)),
                );
            }
        }
        self.random.any(all)
    }

    fn visit(&mut self, agent: Id, action: Name, key: Key) {
        self.finish_run(agent);
        self.play(|_| bare_target(key, Some(agent)));
        self.play(|_| Command::Order {
            agent,
            action,
            target: Some(key.1),
            priority: None,
            queue: None,
        });
        self.finish_run(agent);
    }

    fn finish_run(&mut self, agent: Id) {
        while self.model.world.agents[&agent].run.is_some() {
            self.play(|_| Command::Finish {
                agent,
                outcome: "done",
                ticket: None,
            });
        }
    }
}

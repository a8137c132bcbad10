//! The commands of a game with jobs: orders that wait, crews, and places that are given up.

use super::ACTIONS;
use super::game::Game;
use crate::model::Key;
use crate::script::{Command, Id};

impl Game {
    /// What such a game does between two ticks, besides what any game does.
    pub fn act_on_jobs(&mut self) {
        if self.random.uses("waiting orders", 0.4) {
            let agent = self.agent();
            self.play(|game| game.waiting_order(agent));
        }
        if self.random.uses("crews", 0.2) {
            self.order_a_crew();
        }
        if self.random.uses("lulls", 0.2) {
            self.lull();
        }
        if self.random.uses("chores", 0.2) {
            self.play(Game::goal_on_a_place);
        }
        for _ in 0..2 {
            let members = self
                .model
                .world
                .agents
                .values()
                .filter(|it| it.party().is_some());
            if let Some(agent) = self
                .random
                .any(members.map(|it| it.id))
                .filter(|_| self.random.chance(0.3))
            {
                self.play(|_| Command::Finish {
                    agent,
                    outcome: "done",
                    ticket: None,
                });
            }
        }
        if self.random.uses("release", 0.3) {
            self.play(Game::release);
        }
        if self.random.uses("lost places", 0.1) {
            self.play(Game::remove_a_place);
        }
        if self.random.uses("long lists", 0.002) {
            self.fill_a_list();
        }
        if self.random.uses("namesakes", 0.05) {
            self.meet_a_namesake();
        }
        if self.random.chance(0.2) {
            let agent = self.agent();
            self.introduce(agent);
        }
    }

    /// Makes an agent a target, so that it can be invited.
    pub fn introduce(&mut self, id: Id) {
        let kinds = self.model.kinds().filter(|(_, kind)| kind.agents);
        if let Some(kind) = self.random.any(kinds.map(|(name, _)| name)) {
            self.play(|_| bare_target((kind, id), None));
        }
    }

    fn waiting_order(&mut self, agent: Id) -> Command {
        let Command::Order { action, target, .. } = self.order(agent) else {
            unreachable!()
        };
        Command::Order {
            agent,
            action,
            target,
            priority: self.order_priority(),
            queue: self.queue(),
        }
    }

    fn order_priority(&mut self) -> Option<f32> {
        let priority = self.random.pick(&[-1.0, -1.0, 0.0, 0.0, 0.5, 1.0, 5.0]);
        self.random.chance(0.7).then_some(priority)
    }

    fn queue(&mut self) -> Option<bool> {
        self.random
            .pick(&[Some(true), Some(true), Some(true), Some(false), None])
    }

    /// Orders one agent to lead an action, and others to join it on the same target.
    fn order_a_crew(&mut self) {
        let leader = self.agent();
        let brain = self
            .model
            .world
            .agents
            .get(&leader)
            .map(|it| it.brain.clone());
        let actions = brain.iter().flat_map(|brain| &brain.actions);
        let needs = actions.flat_map(|action| action.needs.iter().map(move |need| (action, need)));
        let Some((led, need)) = self
            .random
            .any(needs.filter(|(_, need)| need.action.is_some()))
        else {
            return;
        };
        let target = led.target.map(|kind| self.target_id(kind, leader));
        let mut crew = vec![(leader, led.name)];
        for _ in 0..need.count {
            crew.extend(need.action.map(|action| (self.agent(), action)));
        }
        for (agent, action) in crew {
            self.play(|game| Command::Order {
                agent,
                action,
                target,
                priority: game.order_priority(),
                queue: game.queue(),
            });
        }
    }

    /// Leaves an agent one thing to do for a moment, so that better things then interrupt it.
    fn lull(&mut self) {
        let agent = self.agent();
        let Command::Order {
            action: left,
            target,
            ..
        } = self.order(agent)
        else {
            unreachable!()
        };
        let seconds = self.random.pick(&[0.5, 1.0, 3.0]);
        if target.is_some() && seconds > 1.0 {
            // When this runs out, the better thing may be only another target.
            self.play(|_| Command::Bar {
                agent,
                action: left,
                target,
                seconds: 1.0,
            });
        }
        for action in ACTIONS.into_iter().filter(|action| *action != left) {
            self.play(|_| Command::Bar {
                agent,
                action,
                target: None,
                seconds,
            });
        }
        self.play(|_| Command::Cancel {
            agent,
            orders: None,
        });
        if self.random.chance(0.5) {
            self.play(|_| Command::Order {
                agent,
                action: left,
                target,
                priority: Some(-1.0),
                queue: None,
            });
        }
    }

    fn fill_a_list(&mut self) {
        let agent = self.agent();
        let Command::Order {
            action,
            target,
            priority,
            ..
        } = self.waiting_order(agent)
        else {
            unreachable!()
        };
        for _ in 0..257 {
            self.play(|_| Command::Order {
                agent,
                action,
                target,
                priority,
                queue: Some(true),
            });
        }
    }

    /// Mostly a place that somebody holds, with its holder.
    fn held_place(&mut self) -> (Id, Key) {
        let (agent, kind) = (self.agent(), self.kind());
        let any = (agent, (kind, self.target_id(kind, agent)));
        let mut held = Vec::new();
        for agent in self.model.world.agents.values() {
            held.extend(
                agent
                    .picks()
                    .chain(agent.claims())
                    .map(|key| (agent.id, key)),
            );
        }
        self.mostly(held, &[any])
    }

    fn release(&mut self) -> Command {
        let (agent, (kind, id)) = self.held_place();
        Command::Release {
            agent,
            kind,
            id,
            ticket: self.ticket(agent),
        }
    }

    /// Gives `consumes` something to remove.
    fn goal_on_a_place(&mut self) -> Command {
        let (agent, key) = self.held_place();
        bare_target(key, Some(agent))
    }

    fn remove_a_place(&mut self) -> Command {
        let (_, (kind, id)) = self.held_place();
        Command::RemoveTarget {
            kind,
            id: Some(id),
            agent: None,
        }
    }
}

pub fn bare_target((kind, id): Key, agent: Option<Id>) -> Command {
    Command::Target {
        kind,
        id,
        agent,
        at: None,
        fields: Default::default(),
        capacity: None,
    }
}

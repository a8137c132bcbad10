//! Two teams of shooters among walls, written with [`appetite::behavior`].

mod battle;
mod behaviors;
mod controller;
mod rays;
mod soldier;
#[cfg(test)]
mod tests;

use crate::demo::{Demo, files};
use crate::walls::ClosedPoints;
use crate::{Fact, Setup, SetupError, Shape, Simulation, Title, World, arena};
use appetite::behavior::DirectorError;
use appetite::{AgentId, Brain, Crowd, Error, Event, Sense, Stimulus, Target};
use battle::{Battle, Item, TICK};
use controller::Controller;
use std::time::Duration;

pub(crate) const DEMO: Demo = Demo {
    name: "skirmish",
    about: "Two teams of shooters flank, take cover and fetch ammunition",
    files: files!("skirmish": "soldier.toml", "brave.toml", "coward.toml"),
    start: Skirmish::start,
};

const USUAL_SOLDIERS: u64 = 6;
const SPELL_INTERVAL: Duration = Duration::from_secs(20);
const SPELL_LENGTH: Duration = Duration::from_secs(6);
/// How far a shot is heard, in metres.
const EARSHOT: f32 = 20.0;

#[derive(Debug)]
struct Skirmish {
    battle: Battle,
    controller: Controller,
    closed_points: ClosedPoints,
    /// Who is under mind control.
    victim: Option<AgentId>,
    last_spell: Duration,
}

impl Skirmish {
    fn start(setup: &Setup) -> Result<Simulation, SetupError> {
        let mut crowd = Crowd::new(setup.seed);
        let battle = Battle::new(setup.seed, setup.agents.unwrap_or(USUAL_SOLDIERS));
        let mut controller = Controller::new(&mut crowd, setup)?;
        for agent in battle.agents() {
            refusal(controller.add_soldier(&mut crowd, agent))?;
        }
        let skirmish = Self {
            battle,
            controller,
            closed_points: ClosedPoints::new(&mut crowd)?,
            victim: None,
            last_spell: Duration::ZERO,
        };
        Ok(Simulation::new(crowd, skirmish)?)
    }

    /// Every soldier is a target of the kind `enemy`. Its brain's `sight` and `hearing` tell the teams apart.
    fn describe_soldiers(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        for agent in self.battle.agents() {
            let soldier = &self.battle[agent];
            crowd.set_position(agent, soldier.position().to_array())?;
            crowd.set_facing(agent, soldier.walker.facing().to_array())?;
            crowd.set_target(Target::new("enemy", agent).fields(&soldier.appearance(agent)))?;
            (self.closed_points).close_around(soldier.position(), &arena::WALLS, crowd)?;
        }
        Ok(())
    }

    /// Each dead soldier comes back as a new soldier, at its team's end.
    fn respawn_dead(&mut self, crowd: &mut Crowd) -> Result<(), DirectorError> {
        for agent in self.battle.agents() {
            if self.battle[agent].health <= 0.0 {
                self.victim.take_if(|victim| *victim == agent);
                self.battle.replace(agent);
                self.controller.director.despawn(crowd, agent);
                self.controller.add_soldier(crowd, agent)?;
            }
        }
        Ok(())
    }

    fn update_mind_control(&mut self, crowd: &mut Crowd) -> Result<(), DirectorError> {
        let since = self.battle.now - self.last_spell;
        if let Some(victim) = self.victim.take_if(|_| since >= SPELL_LENGTH) {
            self.controller.release(crowd, victim)?;
        }
        if since >= SPELL_INTERVAL
            && let Some(victim) = self.battle.anybody()
        {
            (self.victim, self.last_spell) = (Some(victim), self.battle.now);
            self.battle.counts.spells += 1;
            self.controller.control(crowd, victim)?;
        }
        Ok(())
    }
}

impl World for Skirmish {
    fn title(&self) -> Title {
        Title::new("The skirmish", "soldier", "soldiers")
    }

    fn tick_length(&self) -> Duration {
        TICK
    }

    fn describe(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        self.describe_soldiers(crowd)?;
        let battle = &self.battle;
        crowd.set_all("health", |agent| battle[agent].health)?;
        crowd.set_all("clip", |agent| battle[agent].clip.into())?;
        crowd.set_all("spare", |agent| battle[agent].spare.into())?;
        crowd.set_all("weapon", |agent| battle[agent].weapon)?;
        for (id, pickup) in (0..).zip(&battle.pickups) {
            let target = Target::new(pickup.item.name(), id).at(pickup.at.to_array());
            match pickup.item {
                item if !pickup.is_there(battle.now) => crowd.remove_target(item.name(), id)?,
                Item::Ammo => crowd.set_target(target)?,
                Item::Gun(quality) => crowd.set_target(target.fields(&[("quality", quality)]))?,
            }
        }
        refusal(self.controller.director.generate(crowd, battle, TICK))
    }

    fn sense(&self, sense: Sense) -> f32 {
        rays::cast(sense).map_or(sense.last_set(), f32::from)
    }

    fn react(&mut self, event: Event, crowd: &mut Crowd) -> Result<(), Error> {
        refusal(
            self.controller
                .director
                .react(crowd, &mut self.battle, event),
        )
    }

    fn advance(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        self.battle.shots.clear();
        refusal(
            self.controller
                .director
                .update(crowd, &mut self.battle, TICK),
        )?;
        for &(shooter, [from, _]) in &self.battle.shots {
            crowd.emit(Stimulus::new("enemy", shooter, from.to_array(), EARSHOT))?;
        }
        self.battle.now += TICK;
        refusal(self.respawn_dead(crowd))?;
        refusal(self.update_mind_control(crowd))
    }

    fn shapes(&self) -> Vec<Shape> {
        let battle = &self.battle;
        let mut shapes = arena::shapes();
        let pickups = battle.pickups.iter().filter(|it| it.is_there(battle.now));
        shapes.extend(pickups.map(|pickup| Shape::place(pickup.item.name(), pickup.at)));
        shapes.extend(battle.shots.iter().map(|&(_, [from, to])| Shape::Line {
            from: from.into(),
            to: to.into(),
        }));
        shapes.extend(self.victim.map(|victim| Shape::Hazard {
            name: "mind control".into(),
            at: battle[victim].position().into(),
            reach: 1.0,
        }));
        shapes
    }

    fn team(&self, agent: AgentId) -> Option<usize> {
        Some(soldier::team(agent))
    }

    fn facts(&self, _sensed: u64) -> Vec<Fact> {
        let counts = &self.battle.counts;
        vec![
            Fact::new("shots fired", counts.shots),
            Fact::new("hits", counts.hits),
            Fact::new("hits from the side or behind", counts.flanking_hits),
            Fact::new("losses of the left team", counts.losses[0]),
            Fact::new("losses of the right team", counts.losses[1]),
            Fact::new("mind controls", counts.spells),
        ]
    }

    fn mismatch(&self, own: &Brain, other: &Brain) -> Option<String> {
        controller::mismatch(own, other)
    }

    fn adopt(&mut self, _: &Brain, crowd: &mut Crowd) -> Result<(), Error> {
        self.closed_points = ClosedPoints::new(crowd)?;
        for agent in self.battle.agents() {
            refusal(self.controller.add_behaviors(crowd, agent, false))?;
        }
        let victim = self.victim;
        refusal(victim.map_or(Ok(()), |victim| {
            self.controller.add_behaviors(crowd, victim, true)
        }))
    }

    fn set_input(&mut self, agent: AgentId, input: &str, value: f32) -> bool {
        self.battle[agent].set(input, value)
    }
}

/// Only a refused command stops the run. If a stand-in brain starts a spell's action with no spell on,
/// the director fails that action, and the report shows it.
fn refusal(result: Result<(), DirectorError>) -> Result<(), Error> {
    match result {
        Err(DirectorError::Crowd(error)) => Err(error),
        _ => Ok(()),
    }
}

//! Gives each soldier its brain and behaviours, and switches mind control on and off.

use super::DEMO;
use super::battle::{Battle, TICK};
use super::behaviors::{Escape, Reload, Roam, STAGGERING, Shoot, WALKING, chase, fetch, flank};
use super::soldier::team;
use crate::setup::{self, Setup, SetupError, steps};
use appetite::behavior::{Director, DirectorError, Goals};
use appetite::{ActionInfo, AgentId, Brain, BrainId, Crowd, KindInfo};

/// The soldiers of a team get these brains in turn.
const BRAINS: [&str; 3] = ["soldier.toml", "brave.toml", "coward.toml"];
/// The actions that only a soldier under mind control can perform.
const FORCED: [&str; 2] = ["betray", "stagger"];

#[derive(Debug)]
pub(super) struct Controller {
    pub director: Director<Battle>,
    brains: Vec<BrainId>,
    /// The soldier as it is shipped, whose actions the behaviours are written for.
    original: Brain,
}

impl Controller {
    pub fn new(crowd: &mut Crowd, setup: &Setup) -> Result<Self, SetupError> {
        let own = BRAINS.map(|file| DEMO.brain(file));
        let brains = setup.add_brains(crowd, &own, mismatch)?;
        let [original, ..] = own;
        Ok(Self {
            director: Director::new(),
            brains,
            original,
        })
    }

    pub fn add_soldier(&mut self, crowd: &mut Crowd, agent: AgentId) -> Result<(), DirectorError> {
        let rank = (agent.get() / 2) as usize;
        crowd.spawn(agent, self.brains[rank % self.brains.len()])?;
        crowd.set(agent, "id", agent.get() as f32)?;
        crowd.set(agent, "team", team(agent) as f32)?;
        self.add_behaviors(crowd, agent, false)
    }

    /// Turns a soldier on its own team.
    pub fn control(&mut self, crowd: &mut Crowd, agent: AgentId) -> Result<(), DirectorError> {
        let director = &mut self.director;
        director.add_generator(crowd, agent, "ally", TICK, allies)?;
        self.add_behaviors(crowd, agent, true)?;
        set_loyalty(crowd, agent, false)
    }

    pub fn release(&mut self, crowd: &mut Crowd, agent: AgentId) -> Result<(), DirectorError> {
        self.director.remove_generator(crowd, agent, "ally")?;
        let brain = crowd.brain(crowd.agent(agent)?.brain())?.clone();
        for (action, _) in actions_with_models(&self.original, &brain, true) {
            self.director.remove_behavior(crowd, agent, action)?;
        }
        set_loyalty(crowd, agent, true)
    }

    /// Adds the behaviours that are forced on a soldier, or all the others.
    pub fn add_behaviors(
        &mut self,
        crowd: &mut Crowd,
        agent: AgentId,
        forced: bool,
    ) -> Result<(), DirectorError> {
        let director = &mut self.director;
        let brain = crowd.brain(crowd.agent(agent)?.brain())?.clone();
        for (action, model) in actions_with_models(&self.original, &brain, forced) {
            match model {
                "shoot" | "press" | "betray" => director.add_behavior(crowd, agent, action, Shoot),
                "flank" => director.add_behavior(crowd, agent, action, flank),
                "chase" => director.add_behavior(crowd, agent, action, chase),
                "reload" => director.add_behavior(crowd, agent, action, Reload),
                "escape" => director.add_behavior(crowd, agent, action, Escape),
                "fetch_ammo" | "fetch_gun" => director.add_behavior(crowd, agent, action, fetch),
                "patrol" => director.add_behavior(crowd, agent, action, Roam::at(WALKING)),
                "stagger" => director.add_behavior(crowd, agent, action, Roam::at(STAGGERING)),
                _ => unreachable!("soldier.toml has an action `{model}`, which needs a behaviour"),
            }?;
        }
        Ok(())
    }
}

/// Lists the rest of a soldier's own team, wherever they are.
fn allies(battle: &Battle, goals: &mut Goals<()>) {
    let agent = goals.agent();
    for ally in battle.agents() {
        if ally != agent && team(ally) == team(agent) {
            goals.add(ally, ()).at(battle[ally].position().to_array());
        }
    }
}

fn set_loyalty(crowd: &mut Crowd, agent: AgentId, is_loyal: bool) -> Result<(), DirectorError> {
    crowd.enable(agent, "loyal", is_loyal)?;
    Ok(crowd.enable(agent, "controlled", !is_loyal)?)
}

/// A brain's forced actions, or else all its other actions, each with its [`model`].
fn actions_with_models<'a>(
    original: &'a Brain,
    brain: &'a Brain,
    forced: bool,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    let actions = brain.actions();
    actions
        .filter_map(|action| Some((action.name(), model(original, action)?)))
        .filter(move |(_, model)| FORCED.contains(model) == forced)
}

/// The original action with the same target kind and steps, whose behaviour can perform this action.
fn model<'a>(original: &'a Brain, action: ActionInfo) -> Option<&'a str> {
    let serves = |model: &ActionInfo| {
        model.target().map(KindInfo::name) == action.target().map(KindInfo::name)
            && steps(action).all(|step| steps(*model).any(|known| known == step))
    };
    original.actions().find(serves).map(ActionInfo::name)
}

pub(super) fn mismatch(own: &Brain, other: &Brain) -> Option<String> {
    let strange_action = || {
        let action = other.actions().find(|&it| model(own, it).is_none())?.name();
        Some(format!(
            "no behaviour can perform `{action}`: give it the target and steps of one of the soldier's actions"
        ))
    };
    setup::mismatch(own, other).or_else(strange_action)
}

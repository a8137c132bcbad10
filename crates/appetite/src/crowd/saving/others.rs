//! The agents that a save lacks, and that a load is to leave as they are.

use super::pack;
use crate::crowd::state::State;
use crate::event::Reason;
use crate::hash::Set;
use crate::ids::Kind;
use crate::save::format::Contents;

/// The crowd's agents that `save` lacks, with their goals, their parties, and themselves as targets.
pub(super) fn pack_others(state: &State, save: &Contents) -> Option<Contents> {
    let saved = Set::from_iter(save.agents().map(|agent| agent.id));
    let mut addresses = state.agents.addresses();
    addresses.find(|&address| !saved.contains(&state.agents.id(address)))?;
    let is_other = |id: u64| !saved.contains(&id) && state.agents.find(id).is_some();

    let mut others = pack::everything(state);
    others.retain_agents(is_other);
    for kind in &mut others.kinds {
        let of_kind = save.kinds.iter().filter(|saved| saved.name == kind.name);
        let targets = of_kind.flat_map(|saved| &saved.targets);
        let shared = Set::from_iter(targets.filter(|it| it.goal_of.is_none()).map(|it| it.id));
        let has_agents = others.agent_kinds.contains(&kind.name);
        kind.targets.retain_mut(|target| {
            let is_saved = shared.contains(&target.id);
            target.set_aside &= !is_saved;
            target.goal_of.is_some() || has_agents && !is_saved && is_other(target.id)
        });
    }
    Some(others)
}

/// Ends the runs that hold a place which the save has given to another. The next tick checks the rest.
pub(super) fn yield_places(state: &mut State, others: &Contents) {
    for brain in &others.brains {
        for agent in &brain.agents {
            state.agents.recheck(agent.id);
            let run = agent.run.as_ref().filter(|run| !run.ordered);
            let (Some(run), Some(address)) = (run, state.agents.find(agent.id)) else {
                continue;
            };
            let own_kind = &brain.actions[usize::from(run.action)].kind;
            let own = own_kind.iter().map(|kind| (kind, run.target));
            let claims = run.claims.iter().map(|(kind, id)| (kind, *id));
            let needs = run.job.needs.iter();
            let picks = needs.flat_map(|need| need.picks.iter().map(|&id| (&need.kind, id)));
            let is_overfull = |(kind, id): (&String, u64)| {
                let known = state.known(address, state.names.find::<Kind>(kind)?);
                let slot = known.find(id)?.slot;
                Some(known.holds(slot) && !known.has_room(slot))
            };
            let mut held = own.chain(claims).chain(picks);
            if held.any(|place| is_overfull(place) == Some(true)) {
                state.command(|state| state.stop(address, Reason::TargetLost));
            }
        }
    }
}

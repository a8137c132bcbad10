//! Steps 6 and 7 of a tick: who gets which places and guests, and what then ends and starts.

use std::collections::BTreeMap;

use super::Model;
use super::choose::{Decision, Winner};
use super::needs::{Picks, Plan};
use super::party::Party;
use super::score::Candidate;
use super::standing::Standing;
use crate::brain::Name;
use crate::script::Id;

/// What an agent is to do, once everybody has been served.
pub struct Served {
    pub decision: Decision,
    picks: Picks,
    party: Option<Party>,
}

impl Served {
    fn alone(decision: Decision) -> Served {
        Served {
            decision,
            picks: Picks::new(),
            party: None,
        }
    }
}

impl Model {
    /// Step 6.
    pub(super) fn serve(
        &mut self,
        decisions: BTreeMap<Id, Decision>,
        standing: &mut Standing,
    ) -> BTreeMap<Id, Served> {
        let rank = |decision: &Decision| match decision {
            Decision::Start(winner) if winner.order.is_none() => {
                Some((-winner.priority, winner.score.map(|score| -score)))
            }
            _ => None,
        };
        let mut line = Vec::from_iter(decisions);
        line.sort_by(|(_, a), (_, b)| rank(a).partial_cmp(&rank(b)).expect("winners are valid"));

        let mut served = BTreeMap::new();
        for (id, mut decision) in line {
            if served.contains_key(&id) {
                continue;
            }
            if self.plan_for(id, decision, standing).is_none() {
                self.note("lost_contest", true);
                let takes_no_target = matches!(decision, Decision::Start(it) if it.claim.is_none());
                self.note("lost_pick", takes_no_target);
                decision = self.choose(id, standing);
            }
            let plan = self.plan_for(id, decision, standing);
            self.grant(
                id,
                decision,
                plan.expect("nothing has changed"),
                standing,
                &mut served,
            );
        }
        served
    }

    /// None if what the decision takes can no longer be had.
    fn plan_for(&self, id: Id, decision: Decision, standing: &Standing) -> Option<Plan> {
        let Decision::Start(winner) = decision else {
            return Some(Plan::default());
        };
        let world = &self.world;
        let agent = &world.agents[&id];
        let has_room = |key| world.has_room(agent, key, &standing.claims);
        if winner.order.is_none() && !winner.claim.is_none_or(has_room) {
            return None;
        }
        let action = agent.brain.action(winner.action)?;
        Candidate {
            world,
            standing,
            agent,
            action,
            target: winner.target,
        }
        .plan()
    }

    fn grant(
        &mut self,
        id: Id,
        decision: Decision,
        mut plan: Plan,
        standing: &mut Standing,
        served: &mut BTreeMap<Id, Served>,
    ) {
        if self.agent(id).exit().is_some() {
            plan.guests.clear();
        }
        let party = (!plan.guests.is_empty()).then_some(Party {
            leader: id,
            formed: self.world.ticks,
            fate: None,
        });
        let takes_an_order = match decision {
            Decision::Start(winner) => {
                standing.claims.add(id, plan.picked().chain(winner.claim));
                winner.order.is_some()
            }
            Decision::Drop(_) => true,
            Decision::Nothing | Decision::GoOn => false,
        };
        if party.is_some() || takes_an_order {
            standing.unavailable.insert(id);
        }
        for (guest, start) in plan.guests {
            standing.claims.add(guest, start.claim);
            standing.unavailable.insert(guest);
            served.insert(
                guest,
                Served {
                    party,
                    ..Served::alone(Decision::Start(start))
                },
            );
            self.note("ordered_guest", start.order.is_some());
        }
        served.insert(
            id,
            Served {
                decision,
                picks: plan.picks,
                party,
            },
        );
    }

    /// Step 7.
    pub(super) fn switch(&mut self, id: Id, served: &Served, standing: &Standing) {
        match served.decision {
            Decision::GoOn => {}
            Decision::Nothing => self.stop(id, "lapsed"),
            Decision::Drop(order) => {
                self.agent(id).orders.remove(0);
                self.report_dropped(id, order);
            }
            Decision::Start(winner) => self.switch_to(id, winner, served, standing),
        }
    }

    fn switch_to(&mut self, id: Id, winner: Winner, served: &Served, standing: &Standing) {
        let is_guest = served.party.is_some_and(|party| party.leader != id);
        let was_awake = self.agent(id).awake;
        if winner.order.is_some() {
            self.stop(id, "overridden");
        } else {
            let reason = if is_guest {
                "outscored"
            } else {
                self.reason_to_leave(id, standing)
            };
            self.stop_for(id, reason, Some(winner.action));
        }

        let agent = self.agent(id);
        agent.awake = was_awake;
        if let Some(run) = &mut agent.run {
            let places = served.picks.values().flatten().copied().chain(winner.claim);
            run.further_claims.extend(places);
            return self.note("held_places", winner.claim.is_some());
        }
        if winner.order.is_some() {
            agent.orders.remove(0);
        }
        self.start(id, winner, served.picks.clone(), served.party);
    }

    /// Why a run ends when its agent chooses something else. An order ignores what blocks it.
    fn reason_to_leave(&self, id: Id, standing: &Standing) -> Name {
        let agent = &self.world.agents[&id];
        let running = Candidate::running(&self.world, standing, agent);
        if agent.running_order().is_some() || running.is_some_and(|it| it.blocked().is_none()) {
            "outscored"
        } else {
            "lapsed"
        }
    }
}

//! A checksum shows that a save's bytes are unchanged. These checks show that a crowd could have written them.

use super::SaveError;
use super::format::{Contents, SavedAgent, SavedBrain, SavedJob, SavedKind, SavedMemory};
use crate::crowd::{MOST_ORDERS, MOST_VISITS};
use crate::event::Reason;
use crate::file::limits::{NEEDS, PICKS};
use crate::hash::Set;
use crate::time::{END_OF_TIME, LAST_COUNT, LONGEST_WAIT, MOST_SECONDS, Nanos, from_seconds};

/// Far more than the brains of one crowd can have given a kind, short of hundreds of reloads.
const MOST_FIELDS: usize = 1 << 14;

fn ensure(holds: bool, otherwise: &'static str) -> Result<(), SaveError> {
    if holds {
        Ok(())
    } else {
        Err(SaveError::Impossible(otherwise))
    }
}

fn all_differ<T: Ord>(items: impl Iterator<Item = T>) -> bool {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    items.windows(2).all(|pair| pair[0] != pair[1])
}

fn is_finite(position: [f32; 3]) -> bool {
    position.iter().all(|coordinate| coordinate.is_finite())
}

impl Contents {
    /// Once this has passed, nothing in loading can fail but a missing brain.
    pub(super) fn validate(&self) -> Result<(), SaveError> {
        ensure(
            (0..=END_OF_TIME).contains(&self.time) && self.ticks <= LAST_COUNT,
            "the crowd's time is out of range",
        )?;
        ensure(self.ticket_floor <= LAST_COUNT, "a ticket is out of range")?;
        ensure(
            all_differ(self.brains.iter().map(|brain| &brain.name)),
            "a brain is listed twice",
        )?;
        ensure(
            all_differ(self.kinds.iter().map(|kind| &kind.name)),
            "a target kind is listed twice",
        )?;
        for brain in &self.brains {
            ensure(
                all_differ(brain.actions.iter().map(|action| &action.name)),
                "an action is listed twice",
            )?;
            for agent in &brain.agents {
                agent.validate(brain, self)?;
            }
        }
        self.kinds
            .iter()
            .try_for_each(|kind| kind.validate(self.time))?;
        self.validate_ids()
    }

    /// What a remapping of ids can break.
    pub(super) fn validate_ids(&self) -> Result<(), SaveError> {
        let mut agents = Set::default();
        for agent in self.agents() {
            if agent.id == u64::MAX || !agents.insert(agent.id) {
                return Err(SaveError::BadId("agent".into(), agent.id));
            }
        }
        let runners = self
            .agents()
            .filter(|it| it.run.as_ref().is_some_and(|run| run.job.exit.is_none()));
        let mut runners = Set::from_iter(runners.map(|agent| agent.id));
        for party in &self.parties {
            let has_members =
                !party.members.is_empty() && party.members.iter().all(|it| runners.remove(it));
            let ends = [Reason::Done, Reason::Abandoned].map(|reason| reason as u8);
            ensure(
                has_members && party.fate.is_none_or(|fate| ends.contains(&fate)),
                "a party is not whole",
            )?;
        }
        for kind in &self.kinds {
            let mut targets = Set::default();
            for target in &kind.targets {
                if target.id == u64::MAX || !targets.insert((target.goal_of, target.id)) {
                    return Err(SaveError::BadId(kind.name.clone(), target.id));
                }
                ensure(
                    target.goal_of.is_none_or(|agent| agents.contains(&agent)),
                    "a goal belongs to no agent",
                )?;
            }
            let mut set_aside = kind.targets.iter().filter(|target| target.set_aside);
            ensure(
                set_aside.all(|goal| !targets.contains(&(None, goal.id))),
                "a goal is set aside though its target is there",
            )?;
        }
        Ok(())
    }
}

impl SavedAgent {
    fn validate(&self, brain: &SavedBrain, contents: &Contents) -> Result<(), SaveError> {
        let is_past = |time: Nanos| (0..=self.clock).contains(&time);
        let action = |place: u16| brain.actions.get(usize::from(place));

        ensure(
            (0..=contents.time).contains(&self.clock) && self.found_due <= contents.ticks,
            "an agent's clock is out of range",
        )?;
        ensure(self.ticket <= LAST_COUNT, "a ticket is out of range")?;
        ensure(
            is_finite(self.position),
            "an agent's position is not finite",
        )?;
        let mut facing = self.facing.iter().flatten();
        ensure(
            facing.all(|it| it.abs() <= 1.0),
            "an agent's facing is out of range",
        )?;
        ensure(
            self.inputs.len() == brain.inputs.len(),
            "an agent has another number of inputs than its brain",
        )?;
        for &(place, time) in &self.last_uses {
            ensure(
                action(place).is_some() && is_past(time),
                "a last use is out of range",
            )?;
        }
        for bar in &self.bars {
            let timed = (0..=LONGEST_WAIT).contains(&bar.length)
                && is_past(bar.tried)
                && is_past(bar.until.saturating_sub(bar.length));
            ensure(
                action(bar.action).is_some() && timed,
                "a retry bar is out of range",
            )?;
        }
        for bar in &self.imposed_bars {
            let is_timed = (0..=self.clock + LONGEST_WAIT).contains(&bar.until);
            ensure(
                action(bar.action).is_some() && is_timed,
                "a bar is out of range",
            )?;
        }
        ensure(
            self.streaks
                .iter()
                .all(|&(place, _)| action(place).is_some()),
            "failures are counted for an action that the brain lacks",
        )?;
        ensure(
            self.other_uses.iter().all(|&(_, time)| is_past(time)),
            "a last use is out of range",
        )?;
        ensure(
            self.cooldowns.iter().all(|&(_, length)| is_length(length)),
            "a cooldown is out of range",
        )?;
        let mut priorities = self.orders.iter().filter_map(|order| order.priority);
        ensure(
            self.orders.len() <= MOST_ORDERS + 1 && priorities.all(f32::is_finite),
            "an order is out of range",
        )?;
        let mut of_one_action = self.visits.chunk_by(|a, b| a.action == b.action);
        ensure(
            self.visits.iter().all(|visit| is_past(visit.time))
                && of_one_action.all(|it| it.len() <= MOST_VISITS),
            "a last use is out of range",
        )?;
        self.run.as_ref().map_or(Ok(()), |run| {
            run.job
                .validate(run.started.saturating_add(run.step_offset))?;
            let steps = action(run.action).map_or(0, |action| action.steps.len().max(1));
            ensure(
                usize::from(run.step) < steps,
                "an agent runs an action or a step that its brain lacks",
            )?;
            ensure(
                is_past(run.started)
                    && (0..=self.clock - run.started).contains(&run.step_offset)
                    && run.failing_since.is_none_or(is_past),
                "a running option's time is out of range",
            )?;
            ensure(
                run.priority.is_finite(),
                "a running option's priority is not finite",
            )?;
            ensure(run.luck >= 1.0, "a running option's luck is out of range")
        })
    }
}

fn is_length(time: Nanos) -> bool {
    (0..=from_seconds(MOST_SECONDS)).contains(&time)
}

impl SavedJob {
    fn validate(&self, step_began: Nanos) -> Result<(), SaveError> {
        let of_step =
            [self.step_end, self.step_deadline].map(|it| Some(it?.saturating_sub(step_began)));
        let mut lengths = of_step
            .into_iter()
            .chain([self.timeout, self.cooldown])
            .flatten();
        ensure(
            lengths.all(is_length),
            "a running option's time is out of range",
        )?;
        ensure(
            self.order_priority.is_none_or(f32::is_finite),
            "an order is out of range",
        )?;
        let has_reason = self
            .exit
            .as_ref()
            .is_none_or(|exit| usize::from(exit.reason) < Reason::ALL.len());
        ensure(has_reason, "an exit step has an unknown reason")?;
        ensure(
            self.needs.len() <= NEEDS
                && self.needs.iter().all(|need| need.picks.len() <= PICKS)
                && all_differ(self.needs.iter().map(|need| &need.label)),
            "a run's needs are out of range",
        )
    }
}

impl SavedKind {
    fn validate(&self, now: Nanos) -> Result<(), SaveError> {
        ensure(
            self.fields.len() <= MOST_FIELDS,
            "a target kind has too many fields",
        )?;
        for target in &self.targets {
            let is_sound = |it: SavedMemory| {
                (0.0..=1.0).contains(&it.awareness)
                    && [it.age, it.unobserved]
                        .iter()
                        .all(|time| (0..=now).contains(time))
            };
            ensure(
                target.memory.is_none_or(is_sound),
                "a memory is out of range",
            )?;
            ensure(
                target.position.is_none_or(is_finite),
                "a target's position is not finite",
            )?;
            ensure(
                target.fields.len() == self.fields.len(),
                "a target has another number of fields than its kind",
            )?;
        }
        Ok(())
    }
}

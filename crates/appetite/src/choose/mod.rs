//! The rules of choosing, for a block of agents that a [`Scene`] shows.
//!
//! A choice takes two passes. The *sweep* scores every action for the whole block, one agent to a
//! lane. That settles the actions that have no target, and bounds the others. The agents for whom a
//! bounded option could still win then look into it: *together* as far as they can, and for the rest
//! each *deliberates* alone, one option to a lane, best bound first.

mod ahead;
mod deliberate;
mod draw;
mod examine;
mod fault;
mod fetched;
mod needs;
mod open;
mod options;
mod picks;
mod reader;
mod rivals;
mod rules;
mod scene;
mod shortlists;
mod sweep;
mod together;

pub(crate) use draw::dice;
pub(crate) use examine::{Cause, Examination, Examined};
pub(crate) use fault::{Fault, Faults};
pub(crate) use fetched::{Fetched, Lazy, Senses};
pub(crate) use needs::{Accepted, Invitation, Lack, Refusal, Supply};
pub use rules::Blocked;
pub(crate) use rules::Candidate;
pub(crate) use scene::{
    Around, BlockScene, IDLE, OrderRef, Progress, Scene, Search, TargetRef, Wait,
};
pub(crate) use shortlists::{Shortlists, Tier};

use crate::definition::Definition;
use crate::lanes::{BLOCK, Bits, Lanes, Row, Simd, each, has, those};
use crate::score::{Programs, Value};
use needs::Needs;
use open::OpenOptions;
use picks::BlockPicks;
use rivals::LeftOut;
use rules::{Condition, Verdict};
use sweep::{Sweep, SweepResult};
use together::Together;

/// A choice of a point that has no slot yet has this plus its place in [`Scratch::points`].
const FIRST_POINT: u32 = 1 << 31;

/// Chooses for one block of agents of one brain.
pub(crate) struct Chooser<'a, 's> {
    pub brain: &'a Definition,
    pub programs: &'a Programs,
    pub simd: Simd,
    pub scene: &'a dyn Scene,
    /// Without these, a lazy value reads as it was last set.
    pub senses: Option<&'a mut Senses<'s>>,
    pub scratch: &'a mut Scratch,
}

/// Buffers that are kept from one choice to the next, so that choosing allocates nothing.
#[derive(Default)]
pub(crate) struct Scratch {
    /// The invalid options that were met. Choosing only adds to it.
    pub faults: Faults<Fault>,
    changes: Changes,
    /// The ids of the points that were chosen and have no slot. See [`Scratch::place_points`].
    points: Vec<u64>,
    /// For each lane.
    deliberated: Vec<Decision>,
    rows: Vec<Row>,
    /// Room for the scene to gather input columns in.
    columns: Vec<Row>,
    values: Vec<Value>,
    sweep: Sweep,
    together: Together,
    /// The options that were judged last.
    batch: Verdict,
    /// The actions, and the options in doubt, that the present agent has yet to look into.
    open_actions: Vec<usize>,
    open_options: OpenOptions,
    /// The options that were judged for the present agent, or those of them that can be drawn.
    found: Vec<Candidate>,
    /// The targets that `searched` found for the present agent, nearest first.
    nearby: Vec<TargetRef>,
    searched: Option<Search>,
    needs: Needs,
    /// Only a crowd that has needs pays for these.
    picks: Option<Box<BlockPicks>>,
    /// The target that a need's `when` is asked about.
    pick: Option<TargetRef>,
    left_out: LeftOut,
    /// The option that is being judged is a guest's.
    is_invited: bool,
}

/// For which lanes something is to change.
#[derive(Clone, Copy, Default)]
struct Changes {
    /// The agents that switch to the sweep's best option, or to nothing if there is none.
    swept: Bits,
    /// The agents among `swept` whose running option is no longer eligible.
    lapsed: Bits,
    deliberated: Bits,
}

/// What is to change for one agent.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Decision {
    /// The run goes on, but its `require` has begun or ceased to fail.
    Stay { failing: bool },
    Switch {
        /// The running option, if there is one, was no longer eligible.
        lapsed: bool,
        choice: Option<Choice>,
    },
    /// The first waiting order is to start.
    Order,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub action: u16,
    /// [`TargetRef::slot`] of the target.
    pub slot: u32,
    pub score: f32,
    pub priority: f32,
    pub luck: f32,
}

impl Choice {
    /// An option that starts with no score.
    pub fn ordered(action: usize, slot: u32) -> Self {
        Self {
            action: action as u16,
            slot,
            score: 0.0,
            priority: 0.0,
            luck: 1.0,
        }
    }
}

impl Decision {
    #[inline]
    pub fn choice(&self) -> Option<&Choice> {
        match self {
            Self::Stay { .. } | Self::Order => None,
            Self::Switch { choice, .. } => choice.as_ref(),
        }
    }
}

impl Scratch {
    /// After [`Chooser::supply`]: the partner and the picks.
    pub fn supplies(&self) -> &[Supply] {
        &self.needs.supplies
    }

    /// After [`Chooser::foresee_picks`]: one agent's candidates, need by need and nearest first.
    #[inline]
    pub fn candidates(&self, lane: usize) -> impl Iterator<Item = (u8, u32)> {
        self.picks
            .iter()
            .flat_map(move |picks| picks.candidates(lane))
    }

    /// Gives each point that was chosen a slot, in the last choice and in `earlier` ones. `open` takes an action and an id.
    #[inline]
    pub fn place_points<'a>(
        &'a mut self,
        earlier: impl Iterator<Item = &'a mut Decision>,
        mut open: impl FnMut(usize, u64) -> u32,
    ) {
        if self.points.is_empty() {
            return;
        }
        let lanes = self.changes.deliberated;
        let last = self.deliberated.iter_mut().enumerate();
        let last = last.filter_map(|(lane, decision)| has(lanes, lane).then_some(decision));
        for decision in last.chain(earlier) {
            if let Decision::Switch {
                choice: Some(choice),
                ..
            } = decision
                && let Some(&id) = self
                    .points
                    .get(choice.slot.wrapping_sub(FIRST_POINT) as usize)
            {
                choice.slot = open(choice.action.into(), id);
            }
        }
        self.points.clear();
    }

    /// Forgets a choice that a sensor's panic cut short.
    pub fn clear(&mut self) {
        self.faults.clear();
        self.points.clear();
        self.left_out = LeftOut::Nothing;
        self.is_invited = false;
    }

    /// After [`Chooser::choose_what_is_plain`]: visits the kinds and slots on whose room an agent's choice rests.
    #[inline]
    pub fn each_target_with_room(&self, lane: usize, visit: impl FnMut(usize, u32)) {
        self.together.each_target_with_room(lane, visit);
    }

    /// For how many agents the last choice changes anything.
    #[inline]
    pub fn changes(&self) -> usize {
        (self.changes.swept | self.changes.deliberated).count_ones() as usize
    }

    /// The decisions of the last choice, in the order of the lanes.
    #[inline(always)]
    pub fn decisions(&self) -> impl Iterator<Item = (usize, Decision)> {
        let Changes {
            swept,
            lapsed,
            deliberated,
        } = self.changes;
        each(swept | deliberated).map(
            #[inline(always)]
            move |lane| {
                if has(deliberated, lane) {
                    return (lane, self.deliberated[lane]);
                }
                let rank = self.sweep.leader_rank(lane);
                let choice = self.sweep.leader(lane).map(|action| Choice {
                    action: action as u16,
                    slot: self.sweep.best.slots[lane],
                    score: rank.competes,
                    priority: rank.priority,
                    luck: 1.0,
                });
                (
                    lane,
                    Decision::Switch {
                        lapsed: has(lapsed, lane),
                        choice,
                    },
                )
            },
        )
    }
}

impl Chooser<'_, '_> {
    /// Leaves what is to change in [`Scratch::decisions`].
    pub fn choose(&mut self) {
        let with_orders = self.scene.with_orders();
        let swept = loop {
            let swept = self.sweep(with_orders);
            let may_fetch = self.senses.is_some() && self.programs.fetches_ahead;
            if !(may_fetch && self.fetch_ahead(swept.open & swept.choosing & !with_orders)) {
                break swept;
            }
        };
        if swept.invalid & swept.choosing != 0 {
            self.report_swept_faults(swept.invalid & swept.choosing);
        }
        let was_failing = self.scene.failing();
        for lane in each(self.settle_plainly(&swept, was_failing | with_orders)) {
            if let Some(decision) =
                self.deliberate(lane, has(was_failing, lane), has(with_orders, lane))
            {
                self.scratch.deliberated.resize(BLOCK, decision);
                self.scratch.deliberated[lane] = decision;
                self.scratch.changes.deliberated |= 1 << lane;
            }
        }
    }

    /// Chooses only for the agents that need not deliberate, and says which those are. It fetches and reports nothing.
    pub fn choose_what_is_plain(&mut self) -> Bits {
        let swept = self.sweep(0);
        swept.choosing
            & !self.settle_plainly(&swept, self.scene.failing() | self.scene.with_orders())
    }

    /// Gives the agents that are left to deliberate, as the `unusual` ones always are.
    #[inline(always)]
    fn settle_plainly(&mut self, swept: &SweepResult, unusual: Bits) -> Bits {
        let unsettled = (!swept.keeps_running | swept.open | unusual) & swept.choosing;
        let plain = if self.brain.variety > 0.0 {
            0
        } else {
            unsettled & !unusual
        };
        let closed = plain & !swept.open;
        let (mut chosen, mut changes) =
            match self.programs.needs_progress || self.scene.may_be_lucky() {
                true => self.compare_with_running(closed, |lane| Some(self.scene.progress(lane))),
                false => self.compare_with_running(closed, |_| None),
            };
        self.scratch.together.clear();
        if !self.programs.targeted.is_empty() {
            chosen |= self.choose_together(plain & !chosen, &mut changes);
        }
        self.scratch.changes = changes;
        unsettled & !chosen
    }

    /// Makes the commonest choice, with nothing open and no draw: the sweep's best against the running
    /// option. Says for which of the lanes there was no more to it than that.
    #[inline(always)]
    fn compare_with_running(
        &self,
        lanes: Bits,
        progress: impl Fn(usize) -> Option<Progress>,
    ) -> (Bits, Changes) {
        let sweep = &self.scratch.sweep;
        let actions = &self.brain.actions[..];
        let common_priority = self.programs.common_priority;
        let verdicts = &sweep.verdicts[..actions.len()];
        let mut compared = lanes;
        let mut changes = Changes::default();
        for lane in each(lanes) {
            let running = usize::from(sweep.running[lane]);
            let bit = 1 << lane;
            let Some(verdict) = verdicts.get(running) else {
                changes.swept |= bit;
                continue;
            };
            if (verdict.doubtful() | verdict.blockers.require_fails) & bit != 0 {
                compared ^= bit;
                continue;
            }
            let incumbent = verdict.incumbent(lane, &actions[running], progress(lane).as_ref());
            if !incumbent.eligible {
                changes.lapsed |= bit;
            } else {
                let leader = sweep.leader_rank(lane);
                let ranked = common_priority.is_none();
                let beaten = if ranked {
                    leader.beats(incumbent.rank)
                } else {
                    leader.outscores(incumbent.rank)
                };
                changes.swept |= if beaten { bit } else { 0 };
            }
        }
        changes.swept |= changes.lapsed;
        (compared, changes)
    }

    /// The agents whose running option's `until` holds.
    pub fn finished(&mut self) -> Bits {
        self.prepare();
        let mut finished = 0;
        let mut spare = std::mem::take(&mut self.scratch.columns);
        let columns = self.scene.columns(&mut spare);
        for (action, routine) in &self.programs.untils {
            let (holds, unknown) = self.test_until(*action, routine, columns);
            finished |= holds | those(unknown, |lane| self.until_holds(lane, *action));
        }
        self.scratch.columns = spare;
        finished
    }

    /// The score of the first lane's running option, once it has chosen.
    pub fn running_score(&mut self, action: usize) -> f32 {
        let option = self.running_option(0, action);
        self.judge_one(&option, true).score
    }

    /// Settles one agent's `until`, which reads its target or a lazy value, or else is NaN.
    fn until_holds(&mut self, lane: usize, action: usize) -> bool {
        let option = self.running_option(lane, action);
        let until = self.brain.actions[action].until.as_ref();
        let value = until.map_or(0.0, |until| self.resolve(&option, until));
        if value.is_nan() {
            self.report_fault(&option, Some(Condition::Until));
        }
        value.holds()
    }

    fn prepare(&mut self) {
        if self.scratch.rows.len() < self.programs.registers {
            self.scratch.rows.resize(self.programs.registers, Row::ZERO);
        }
        self.scratch.sweep.prepare(self.programs, self.scene);
    }
}

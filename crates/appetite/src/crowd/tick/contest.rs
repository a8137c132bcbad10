//! The contest for places on targets.

use super::block::AgentBlock;
use super::foresight::Foresight;
use super::plans::Plans;
use super::worker::Chooses;
use crate::choose::{Choice, Decision, IDLE, Supply};
use crate::crowd::agents::Address;
use crate::crowd::jobs::Engagement;
use crate::crowd::state::State;
use crate::ids::Kind;
use crate::lanes::{BLOCK, Bits, each, has, prefetch};
use std::ops::Range;

/// How many claimants ahead of their turn memory is fetched into the cache.
const AHEAD: usize = 8;
/// The most claimants in one round. Longer rounds have more second choices overtaken.
const LONGEST_ROUND: usize = 4 * BLOCK;

/// Where everybody wants the same few targets, most second choices are overtaken. None is then made ahead for this many rounds.
const PAUSE: u32 = 15;

/// The agents whose choice waits for a place on its target.
///
/// They are served in rounds. Places are only taken meanwhile, so one whose target is full when a round begins
/// is sure to lose. Those make their second choices together, which is far quicker than one by one.
#[derive(Default)]
pub(crate) struct Contest {
    claimants: Vec<Claimant>,
    /// For each claimant, its [`precedence`] and its place in `claimants`.
    order: Vec<u128>,
    round: Vec<Turn>,
    /// The round's sure losers, each with its place in the round.
    losers: Vec<(Address, usize)>,
    /// The kinds and slots that second choices rest on.
    looked_at: Vec<(Kind, u32)>,
    /// Some agent of any brain may have an order, picks or a party.
    has_jobs: bool,
    pub plans: Plans,
    foresight: Foresight,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Claimant {
    address: Address,
    lapsed: bool,
    /// Its action is [`IDLE`] for an order.
    choice: Choice,
}

/// What a claimant will do when it is served.
struct Turn {
    address: Address,
    decision: Option<Decision>,
    /// The target of that decision.
    target: Option<(Kind, u32)>,
    stands: Stands,
}

/// When a turn's decision still stands.
enum Stands {
    /// For an order, or an option that takes no place on a target of its own.
    Always,
    /// For a first choice: while its target has fewer claims than this.
    Below(u32),
    /// For a second choice: while each of these, in `looked_at`, has room.
    WithRoomOn(Range<u32>),
}

/// The slots that may have been claimed in this round, a bit for each remainder.
struct Claimed([Bits; BLOCK]);

impl Contest {
    /// Must come before a tick's first decision.
    pub fn open(&mut self, state: &State) {
        let mut tables = state.agents.occupied_tables();
        self.plans.are_deferred = tables.any(|(_, table)| table.binding.brain.programs().invites);
        self.has_jobs = self.plans.are_deferred || state.jobs.are_in_use();
    }

    #[inline]
    fn needs_plans(&self, state: &State, table: usize) -> bool {
        self.has_jobs || state.agents.tables[table].jobs.are_in_use
    }

    #[inline(never)]
    fn plan_or_enter(&mut self, state: &mut State, address: Address, decision: Decision) {
        let table = &state.agents.tables[address.table()];
        let is_contested = |action: u16| {
            table.binding.actions[usize::from(action)].claims
                || table.brain().actions[usize::from(action)].has_needs()
        };
        match decision {
            Decision::Order => self.enter(address, false, Choice::ordered(IDLE.into(), 0)),
            Decision::Switch {
                lapsed,
                choice: Some(choice),
            } if is_contested(choice.action) => self.enter(address, lapsed, choice),
            _ => self.plans.add(state, address, &decision, &[]),
        }
    }

    /// Carries out decisions for agents of one table, but keeps back those that claim.
    ///
    /// The others need not wait, since no other agent's choice can tell that they were carried out.
    #[inline(always)]
    pub fn carry_out(
        &mut self,
        state: &mut State,
        table: usize,
        decisions: impl Iterator<Item = (usize, Decision)>,
    ) {
        if self.needs_plans(state, table) {
            return decisions
                .for_each(|(row, it)| self.plan_or_enter(state, Address::new(table, row), it));
        }
        state
            .runner(table)
            .carry_out_all(decisions, |row, lapsed, choice| {
                self.enter(Address::new(table, row), lapsed, choice)
            });
    }

    /// Serves the claimants, best first. One who finds no room chooses once more.
    pub fn settle(&mut self, state: &mut State, chooser: &mut Chooses) {
        self.sort(state);
        let mut served = 0;
        let mut pause: u32 = 0;
        while served < self.order.len() {
            self.begin_round(state, served);
            if pause == 0 {
                self.choose_for_losers(state, chooser);
            }
            let mut tables = state.agents.occupied.iter();
            if tables.any(|&table| self.needs_plans(state, table)) {
                let round = self.round.iter().map(|turn| {
                    (
                        turn.address,
                        turn.decision.as_ref().and_then(Decision::choice),
                    )
                });
                self.foresight.prepare(state, chooser, round);
            }
            let overtaken = self.serve_round(state, chooser);
            pause = match pause {
                0 if 2 * overtaken > self.losers.len() => PAUSE,
                _ => pause.saturating_sub(1),
            };
            served += self.round.len();
        }
        self.plans.finish(state);
        self.clear();
    }

    pub fn clear(&mut self) {
        self.claimants.clear();
        self.order.clear();
        self.plans.clear();
    }

    #[inline(always)]
    fn enter(&mut self, address: Address, lapsed: bool, choice: Choice) {
        self.order
            .push(u128::from(precedence(&choice)) << 64 | self.claimants.len() as u128);
        self.claimants.push(Claimant {
            address,
            lapsed,
            choice,
        });
    }

    /// By precedence, and then by id.
    fn sort(&mut self, state: &State) {
        self.order.sort_unstable();
        for tied in self.order.chunk_by_mut(|a, b| a >> 64 == b >> 64) {
            if tied.len() > 1 {
                for key in &mut *tied {
                    let (table, row) = state.agents.at(self.claimants[*key as usize].address);
                    *key = u128::from(table.records[row].id) << 64 | *key as u64 as u128;
                }
                tied.sort_unstable();
            }
        }
    }

    #[inline]
    fn claimant(&self, turn: usize) -> Option<&Claimant> {
        self.claimants.get(*self.order.get(turn)? as usize)
    }

    /// Takes claimants from this one on, until a block of them are sure to lose.
    #[inline(never)]
    fn begin_round(&mut self, state: &State, start: usize) {
        self.round.clear();
        self.losers.clear();
        for turn in start..self.order.len().min(start + LONGEST_ROUND) {
            self.claimant(turn + 2 * AHEAD)
                .into_iter()
                .for_each(prefetch);
            if let Some(later) = self.claimant(turn + AHEAD) {
                state.agents.tables[later.address.table()].prefetch(later.address.row());
                later
                    .kind(state)
                    .inspect(|&kind| state.targets[kind].prefetch_slot(later.choice.slot));
            }
            let claimant = &self.claimants[self.order[turn] as usize];
            let Claimant {
                address,
                lapsed,
                choice,
            } = *claimant;
            let kind = claimant.kind(state);
            let stands = kind.map_or(Stands::Always, |kind| {
                let most = state.known(address, kind).most_claims(choice.slot);
                if state.targets[kind].slots[choice.slot].claims >= most {
                    state.agents.tables[address.table()].prefetch_inputs(address.row());
                    self.losers.push((address, self.round.len()));
                }
                Stands::Below(most)
            });
            self.round.push(Turn {
                address,
                decision: Some(match choice.action {
                    IDLE => Decision::Order,
                    _ => Decision::Switch {
                        lapsed,
                        choice: Some(choice),
                    },
                }),
                target: kind.map(|kind| (kind, choice.slot)),
                stands,
            });
            if self.losers.len() == BLOCK {
                break;
            }
        }
    }

    #[inline(never)]
    fn choose_for_losers(&mut self, state: &State, chooser: &mut Chooses) {
        self.looked_at.clear();
        self.losers
            .sort_unstable_by_key(|(address, _)| address.table());
        for losers in self.losers.chunk_by(|a, b| a.0.table() == b.0.table()) {
            let agents = AgentBlock::picking(losers.iter().map(|&(address, _)| address));
            let binding = &state.agents.tables[agents.table].binding;
            let (chosen, scratch) = chooser.together(state, &agents);
            for lane in each(chosen) {
                let first = self.looked_at.len() as u32;
                scratch.each_target_with_room(lane, |kind, slot| {
                    self.looked_at.push((binding.kinds[kind].handle, slot));
                });
                let turn = &mut self.round[losers[lane].1];
                turn.decision = None;
                turn.target = None;
                turn.stands = Stands::WithRoomOn(first..self.looked_at.len() as u32);
            }
            for (lane, decision) in scratch.decisions() {
                let turn = &mut self.round[losers[lane].1];
                turn.decision = Some(decision);
                turn.target = decision.choice().and_then(|choice| {
                    let kind = binding.actions[usize::from(choice.action)].label.kind?;
                    state.targets[kind].prefetch_slot(choice.slot);
                    Some((kind, choice.slot))
                });
            }
        }
    }

    /// Says how many second choices were overtaken.
    #[inline(never)]
    fn serve_round(&mut self, state: &mut State, chooser: &mut Chooses) -> usize {
        let mut overtaken = 0;
        let mut claimed = Claimed([0; BLOCK]);
        for (place, turn) in self.round.iter().enumerate() {
            if let Some(later) = self.round.get(place + AHEAD) {
                state.prefetch_run(later.address);
                later
                    .target
                    .inspect(|&(kind, slot)| state.targets[kind].prefetch_claims(slot));
            }
            let needs_plans = self.needs_plans(state, turn.address.table());
            if needs_plans
                && state.jobs.engaged.get(&state.agents.id(turn.address))
                    == Some(&Engagement::JoinedParty)
            {
                continue;
            }
            let stands = match turn.stands {
                Stands::Always => true,
                Stands::Below(most) => turn
                    .target
                    .is_some_and(|(kind, slot)| state.targets[kind].slots[slot].claims < most),
                Stands::WithRoomOn(Range { start, end }) => {
                    let mut looked_at = self.looked_at[start as usize..end as usize].iter();
                    looked_at.all(|&(kind, slot)| {
                        !claimed.may_have(slot) || state.known(turn.address, kind).has_room(slot)
                    })
                }
            };
            let second;
            let decision = if stands {
                &turn.decision
            } else {
                overtaken += usize::from(matches!(turn.stands, Stands::WithRoomOn(_)));
                second = chooser.again(state, turn.address);
                &second
            };
            let choice = decision
                .as_ref()
                .and_then(Decision::choice)
                .filter(|_| needs_plans && stands);
            let foreseen = choice.and_then(|it| {
                self.foresight
                    .supplies(state, place, turn.address, it.action)
            });
            if let (Some(supplies), Some(decision)) = (foreseen, decision) {
                claimed.add_all(decision, supplies);
                self.plans.add(state, turn.address, decision, supplies);
            } else if needs_plans {
                serve_job(
                    &mut self.plans,
                    state,
                    chooser,
                    turn.address,
                    *decision,
                    &mut claimed,
                );
            } else if let Some(decision) = decision {
                decision.choice().inspect(|it| claimed.add(it.slot));
                state
                    .runner(turn.address.table())
                    .carry_out(turn.address.row(), decision);
            }
        }
        overtaken
    }
}

/// Works out a decision's partner and needs afresh. If they cannot be had, the agent chooses once more.
#[inline(never)]
fn serve_job(
    plans: &mut Plans,
    state: &mut State,
    chooser: &mut Chooses,
    address: Address,
    mut decision: Option<Decision>,
    claimed: &mut Claimed,
) {
    // A choice that has just been made can be had, so this goes round at most twice.
    while let Some(decided) = &decision {
        let Some(supplies) = chooser.supply(state, address, decided) else {
            decision = chooser.again(state, address);
            continue;
        };
        claimed.add_all(decided, supplies);
        return plans.add(state, address, decided, supplies);
    }
}

impl Claimant {
    /// Of the target that it claims.
    #[inline]
    fn kind(&self, state: &State) -> Option<Kind> {
        let actions = &state.agents.tables[self.address.table()].binding.actions;
        let action = actions.get(usize::from(self.choice.action))?;
        action.label.kind.filter(|_| action.claims)
    }
}

impl Claimed {
    #[inline]
    fn add(&mut self, slot: u32) {
        self.0[slot as usize / BLOCK % BLOCK] |= 1 << (slot as usize % BLOCK);
    }

    fn add_all(&mut self, decision: &Decision, supplies: &[Supply]) {
        decision.choice().inspect(|it| self.add(it.slot));
        for supply in supplies {
            self.add(supply.target.slot);
            supply.guest.inspect(|it| self.add(it.choice.slot));
        }
    }

    #[inline]
    fn may_have(&self, slot: u32) -> bool {
        has(self.0[slot as usize / BLOCK % BLOCK], slot as usize % BLOCK)
    }
}

/// Lowest for an order, then lower for a higher priority, and then for a higher score.
fn precedence(choice: &Choice) -> u64 {
    if choice.action == IDLE {
        return 0;
    }
    falling(choice.priority) << 32 | falling(choice.score)
}

/// A whole number that falls as this one rises.
fn falling(number: f32) -> u64 {
    // Adding 0 makes -0 sort as 0.
    let bits = (number + 0.0).to_bits();
    u64::from(if number < 0.0 {
        bits
    } else {
        bits ^ i32::MAX.cast_unsigned()
    })
}

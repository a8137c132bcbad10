//! The looks of all the agents of a table that take a turn.

use super::Observer;
use super::lookers::{Looker, Lookers};
use super::sight::{Asking, Vision};
use crate::crowd::agents::Address;
use crate::crowd::state::State;
use crate::crowd::targets::{Guesses, Look};
use crate::crowd::tick::rows;
use crate::definition::Action;
use crate::event::Reason;
use crate::ids::Kind;
use crate::lanes::{Bits, Simd};
use crate::time;

/// After this many looks the new memories get their owners, while they are still in the cache.
const SETTLE_EVERY: usize = 64;

/// The buffers for looking.
#[derive(Default)]
pub(crate) struct Eyes {
    lookers: Lookers,
    /// The rows of those whose run has lost its target.
    lost: Vec<u32>,
    vision: Vision,
}

/// One kind of one table.
#[derive(Clone, Copy)]
struct Subject {
    table: usize,
    /// A place in the brain.
    kind: usize,
    handle: Kind,
    /// Whether any action has needs, whose picks could be of this kind.
    may_be_picked: bool,
    simd: Simd,
}

impl Subject {
    #[inline]
    fn observer(self, state: &State, row: u32) -> Observer<'_> {
        let address = Address::new(self.table, row as usize);
        Observer::new(state, address, self.kind, self.simd)
    }
}

impl Eyes {
    /// Brings the memories of some agents of a table up to date, and stops the runs whose targets they no longer remember.
    pub fn look(
        &mut self,
        state: &mut State,
        table: usize,
        due: &[Bits],
        simd: Simd,
        mut asking: Asking,
    ) {
        self.lost.clear();
        let binding = state.agents.tables[table].binding.clone();
        let actions = &binding.brain.definition().actions;
        for &kind in &binding.brain.programs().senses.remembered {
            let handle = binding.kinds[kind].handle;
            let subject = Subject {
                table,
                kind,
                handle,
                may_be_picked: actions.iter().any(Action::has_needs),
                simd,
            };
            self.list_lookers(state, subject, rows(due.iter().copied()));
            self.look_for(state, subject, &mut asking);
            state.targets[handle].settle_owners();
            if actions.iter().any(|action| action.kind == Some(kind)) {
                let rows = self.lookers.all.iter().map(|it| it.row);
                self.lost
                    .extend(rows.filter(|&row| has_lost_its_target(state, subject, row as usize)));
            }
        }
        self.lost.sort_unstable();
        for &row in &self.lost {
            state.stop(Address::new(table, row as usize), Reason::TargetLost);
        }
    }

    fn list_lookers(&mut self, state: &State, subject: Subject, rows: impl Iterator<Item = usize>) {
        let table = &state.agents.tables[subject.table];
        let kind = (subject.kind, &state.targets[subject.handle]);
        let sight = table.brain().kinds[subject.kind].sight.as_ref();
        let range = sight.and_then(|it| it.range.as_number());
        self.lookers
            .list(table, kind, rows, state.schedule.now, range.unwrap_or(0.0));
        if let (Some(sight), None) = (sight, range) {
            for looker in &mut self.lookers.all {
                let observer = subject.observer(state, looker.row);
                looker.viewpoint.range = observer.range(sight, &mut self.vision.values);
            }
        }
    }

    fn look_for(&mut self, state: &mut State, subject: Subject, asking: &mut Asking) {
        let Self {
            lookers, vision, ..
        } = self;
        let binding = state.agents.tables[subject.table].binding.clone();
        let declared = &binding.brain.definition().kinds[subject.kind];
        let routine = binding.brain.programs().senses.sights[subject.kind].as_ref();
        let consumes = (binding.brain.definition().actions.iter())
            .any(|action| action.consumes && action.kind == Some(subject.kind));
        vision
            .sightings
            .resurvey(&state.targets[subject.handle], |_| {});
        let forget = declared.forget.unwrap_or(0);
        let mut look = Look {
            whose: 0.into(),
            clock: 0,
            forget,
            seconds_to_forget: time::reading(forget),
            kept: None,
        };
        let mut surveyed_until = 0;
        for rank in 0..lookers.all.len() {
            if rank == surveyed_until && routine.is_some() {
                surveyed_until += survey(state, subject, lookers, rank, vision);
            }
            let store = &state.targets[subject.handle];
            lookers.prefetch(store, rank);
            let upcoming = lookers.upcoming(store, rank);
            store.goals.prefetch(upcoming.clone());
            let looker = lookers.at(rank);
            if let Some(routine) = routine {
                let own = looker.guesses.own_slot;
                vision.find_in_cone(routine, &looker.viewpoint, own, subject.simd);
                // The game's sensor may panic, and must not leave the store half changed.
                if routine.is_lazy || rank.is_multiple_of(SETTLE_EVERY) {
                    state.targets[subject.handle].settle_owners();
                }
                if routine.fixed_notice.is_none() {
                    vision.apply_rules(&subject.observer(state, looker.row), routine, asking);
                }
            }
            state.targets[subject.handle]
                .goals
                .prefetch_entries(upcoming);
            look.whose = looker.guesses.whose(looker.agent);
            look.clock = looker.clock;
            if consumes {
                look.kept = consumed_slot(state, subject, looker.row as usize);
            }
            update_memories(state, subject, looker, &look, vision);
        }
    }
}

/// Surveys all that the next few lookers might see, and says how many they are.
#[inline(never)]
fn survey(
    state: &State,
    subject: Subject,
    lookers: &mut Lookers,
    rank: usize,
    vision: &mut Vision,
) -> usize {
    let neighbours = lookers.neighbours(rank);
    let known = subject.observer(state, lookers.at(rank).row).known;
    let known = known.seen_from(Some(neighbours.middle));
    vision.sightings.resurvey(known.of.store, |survey| {
        known.survey_shared(subject.simd, neighbours.reach, survey)
    });
    neighbours.count
}

/// The slot on which an agent runs an action with `consumes`.
fn consumed_slot(state: &State, subject: Subject, row: usize) -> Option<u32> {
    let table = &state.agents.tables[subject.table];
    let (_, action) = table.running(row)?;
    (action.consumes && action.kind == Some(subject.kind)).then(|| table.links.get(row).slot)
}

#[inline(always)]
fn update_memories(
    state: &mut State,
    subject: Subject,
    looker: &Looker,
    look: &Look,
    vision: &mut Vision,
) {
    let (table, row) = (&mut state.agents.tables[subject.table], looker.row as usize);
    let store = &mut state.targets[subject.handle];
    if store.look(look, &mut vision.sightings) && subject.may_be_picked {
        // A forgotten pick ends its run at the next tick, as any lost one does.
        table.recheck.set(row, true);
    }
    let span = store.goals.number(look.whose).unwrap_or(u32::MAX);
    if span != looker.guesses.span || looker.has_new_slot {
        let guesses = Guesses {
            span,
            ..looker.guesses
        };
        table.guesses[subject.kind].set(row, guesses);
    }
    let newly_seen = &vision.sightings.newly_seen;
    if !newly_seen.is_empty() && !table.barred_until.is_usual(row) {
        for &slot in newly_seen {
            let target = (subject.handle, store.slots[slot].id);
            state.agents.bars.forgive(looker.agent, target);
        }
    }
}

#[inline]
fn has_lost_its_target(state: &State, subject: Subject, row: usize) -> bool {
    let table = &state.agents.tables[subject.table];
    table.target_to_keep(row).is_some_and(|(kind, slot)| {
        let known = || state.known(Address::new(subject.table, row), kind);
        kind == subject.handle && !table.is_locked(row) && known().data(slot).is_none()
    })
}

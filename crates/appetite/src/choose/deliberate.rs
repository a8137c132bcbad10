//! The second pass: one agent follows up what the sweep left open, best bound first, and stops as
//! soon as nothing that is left could change its choice.

use super::draw::{draw, is_in_pool};
use super::open::{OpenOption, TakeHighest};
use super::reader::OptionRef;
use super::rivals::LeftOut;
use super::rules::Candidate;
use super::scene::TargetRef;
use super::{Chooser, Decision, FIRST_POINT};
use crate::expr::Term;
use crate::lanes::{Bits, each, has};
use crate::score::Value;

/// Up to this many open options of a batch go straight onto the heap.
const FEW: u32 = 4;

impl Chooser<'_, '_> {
    #[inline(never)]
    pub(super) fn deliberate(
        &mut self,
        lane: usize,
        was_failing: bool,
        has_order: bool,
    ) -> Option<Decision> {
        let running = self.judge_running(lane);
        let mut lapsed = running.is_some_and(|running| running.blocked.is_some());
        let mut best;
        if let Some(order) = has_order.then(|| self.order_in_force(lane)).flatten() {
            best = self.rival_of_order(lane, running, &order);
            if best.is_none() {
                return (!order.is_running).then_some(Decision::Order);
            }
            lapsed &= !order.is_running;
        } else {
            best = self.best_settled(lane, running);
            self.list_open_actions(lane, running.as_ref(), &best);
            self.settle_open_actions(lane, running.as_ref(), &mut best);
        }

        match &best {
            Some(Candidate {
                running: true,
                failing,
                ..
            }) => (*failing != was_failing).then_some(Decision::Stay { failing: *failing }),
            Some(first) => {
                let (winner, luck) = draw(first, &mut self.scratch.found, self.brain, || {
                    self.scene.dice(lane)
                });
                let mut choice = winner.choice(luck);
                if choice.slot == TargetRef::ABSENT
                    && self.brain.actions[winner.action].kind.is_some()
                {
                    choice.slot = FIRST_POINT + self.scratch.points.len() as u32;
                    self.scratch.points.push(winner.target.id);
                }
                Some(Decision::Switch {
                    lapsed,
                    choice: Some(choice),
                })
            }
            None => lapsed.then_some(Decision::Switch {
                lapsed,
                choice: None,
            }),
        }
    }

    /// The running option is settled however it ranks: its grace and the reason for its end depend on it.
    #[inline(always)]
    pub(super) fn judge_running(&mut self, lane: usize) -> Option<Candidate> {
        let action = self.scratch.sweep.running_action(lane)?;
        Some(
            match has(self.scratch.sweep.verdicts[action].doubtful(), lane) {
                true => self.settle_running(lane, action),
                false => self.swept(lane, action, true),
            },
        )
    }

    /// The better of the running option and the sweep's best.
    #[inline(always)]
    pub(super) fn best_settled(
        &self,
        lane: usize,
        running: Option<Candidate>,
    ) -> Option<Candidate> {
        let sweep = &self.scratch.sweep;
        let running = running.filter(|running| running.blocked.is_none());
        let leader = sweep.leader(lane).map(|action| {
            let rank = sweep.leader_rank(lane);
            let target = TargetRef {
                slot: sweep.best.slots[lane],
                ..TargetRef::NOTHING
            };
            Candidate {
                rank,
                score: rank.competes,
                ..sweep.verdicts[action].challenger(lane, action, target)
            }
        });
        leader
            .filter(|leader| running.is_none_or(|running| leader.beats(&running)))
            .or(running)
    }

    /// Lists the open actions that could matter, best bound last, and the settled options that could be drawn.
    #[inline(always)]
    pub(super) fn list_open_actions(
        &mut self,
        lane: usize,
        running: Option<&Candidate>,
        best: &Option<Candidate>,
    ) {
        self.scratch.open_actions.clear();
        self.scratch.found.clear();
        for (place, action) in self.brain.actions.iter().enumerate() {
            let verdict = &self.scratch.sweep.verdicts[place];
            let open = has(verdict.doubtful() & verdict.eligible, lane);
            if !open && self.brain.variety == 0.0 {
                continue;
            }
            let is_the_running_option =
                action.kind.is_none() && running.is_some_and(|running| running.action == place);
            let bound = verdict.challenger(lane, place, TargetRef::NOTHING);
            let is_left_out = self.scratch.left_out.has_action(place, action);
            if is_the_running_option || is_left_out || !self.matters(&bound, best) {
                continue;
            }
            if open {
                self.scratch.open_actions.push(place);
            } else if self.swept(lane, place, false).blocked.is_none() {
                self.scratch.found.push(bound);
            }
        }
        let verdicts = &self.scratch.sweep.verdicts;
        let bound = |&action: &usize| verdicts[action].challenger(lane, action, TargetRef::NOTHING);
        self.scratch
            .open_actions
            .sort_unstable_by(|a, b| bound(a).compare(&bound(b)));
    }

    /// Leaves the first-ranked option in `best`, and those that may be drawn among what is `found`.
    #[inline(always)]
    pub(super) fn settle_open_actions(
        &mut self,
        lane: usize,
        running: Option<&Candidate>,
        best: &mut Option<Candidate>,
    ) {
        self.scratch.searched = None;
        self.scratch.open_options.clear();
        while let Some(action) = self.scratch.open_actions.pop() {
            let bound =
                self.scratch.sweep.verdicts[action].challenger(lane, action, TargetRef::NOTHING);
            if !self.scratch.open_options.heap.is_empty() {
                self.settle_open_options(lane, Some(bound), best);
            }
            if self.is_decided(&bound, best) {
                return;
            }
            if self.brain.actions[action].has_needs()
                && self.lacking_supplies(1 << lane, action) != 0
            {
                continue;
            }
            self.each_batch(lane, action, running, false, |chooser, targets, lanes| {
                chooser.consider_batch(lane, action, targets, lanes, best);
            });
        }
        if !self.scratch.open_options.heap.is_empty() {
            self.settle_open_options(lane, None, best);
        }
    }

    /// Fetches for the options in doubt, for as long as they could do better than the next open action.
    fn settle_open_options(
        &mut self,
        lane: usize,
        next_action: Option<Candidate>,
        best: &mut Option<Candidate>,
    ) {
        while let Some(&OpenOption {
            bound,
            fetches,
            reserve,
        }) = self.scratch.open_options.heap.peek()
        {
            if next_action.is_some_and(|next_action| next_action.beats(&bound))
                || self.is_decided(&bound, best)
            {
                return;
            }
            self.scratch.open_options.heap.pop();
            reserve.inspect(|&reserve| self.draw_on_reserve(reserve, best));
            let option = OptionRef::new(lane, bound.action, bound.target);
            if !bound.doubtful {
                if self.fill(&option, false).is_ok() {
                    self.admit(bound, best);
                }
                continue;
            }
            // What was fetched for another option may have lowered this option's bound too.
            let judged = if fetches < self.fetches() && self.may_have_fetched_for(&option) {
                self.judge_one(&option, false)
            } else if let Some(term) = self.wanted(&option, false) {
                let value = self.fetch(&option, term);
                // A vetoed option need not be scored again.
                if value == Some(0.0) && self.programs.vetoes[option.action].contains(&term) {
                    continue;
                }
                self.judge_one(&option, false)
            } else {
                self.judge_finally(&option)
            };
            self.consider(lane, judged, best);
        }
    }

    /// Whether an option that turned out this well could win, or enter the pool.
    #[inline(always)]
    fn matters(&self, bound: &Candidate, best: &Option<Candidate>) -> bool {
        best.as_ref()
            .is_none_or(|best| bound.beats(best) || is_in_pool(bound, best, self.brain))
    }

    /// Whether the best open option, and so every other, can no longer change the choice.
    #[inline(always)]
    pub(super) fn is_decided(&self, bound: &Candidate, best: &Option<Candidate>) -> bool {
        let Some(best) = best else { return false };
        let pool_is_full = || {
            let ahead = self.scratch.found.iter().filter(|found| found.beats(bound));
            self.brain
                .top
                .is_some_and(|top| ahead.take(top).count() == top)
        };
        !bound.beats(best)
            && (best.running || !is_in_pool(bound, best, self.brain) || pool_is_full())
    }

    /// Looks at those of a batch that can matter. Of those that are settled, with no draw, that is only the best.
    #[inline]
    fn consider_batch(
        &mut self,
        lane: usize,
        place: usize,
        targets: &[TargetRef],
        lanes: Bits,
        best: &mut Option<Candidate>,
    ) {
        let action = &self.brain.actions[place];
        let batch = &self.scratch.batch;
        let mut eligible = lanes & batch.eligible;
        let mut reserved = 0;
        if batch.priority.is_some() && self.scratch.left_out == LeftOut::Nothing {
            let open = if action.has_needs() {
                eligible
            } else {
                eligible & batch.doubtful()
            };
            let settled = eligible & !open;
            reserved = if open.count_ones() > FEW {
                open & !batch.faulty
            } else {
                0
            };
            eligible = open & !reserved
                | if self.brain.variety == 0.0 {
                    batch.highest(settled)
                } else {
                    settled
                };
        }
        for index in each(eligible | lanes & batch.faulty) {
            let option = self
                .scratch
                .batch
                .judge(index, (place, action), targets[index], None);
            self.consider(lane, option, best);
        }
        if reserved != 0 {
            let fetches = self.fetches();
            let number = self.scratch.open_options.add_reserve();
            let reserve = &mut self.scratch.open_options.reserves[number];
            reserve.verdict.clone_from(&self.scratch.batch);
            targets.clone_into(&mut reserve.targets);
            (reserve.action, reserve.lanes, reserve.fetches) = (place, reserved, fetches);
            self.draw_on_reserve(number, best);
        }
    }

    /// Moves the best of a reserve onto the heap, if they can matter.
    fn draw_on_reserve(&mut self, number: usize, best: &Option<Candidate>) {
        let reserve = &mut self.scratch.open_options.reserves[number];
        let highest = self.simd.run_narrow(TakeHighest(reserve));
        let mut successor = Some(number);
        for index in each(highest) {
            let reserve = &self.scratch.open_options.reserves[number];
            let bound = reserve
                .verdict
                .challenger(index, reserve.action, reserve.targets[index]);
            if self.matters(&bound, best) {
                let option = OpenOption {
                    bound,
                    fetches: reserve.fetches,
                    reserve: successor.take(),
                };
                self.scratch.open_options.heap.push(option);
            }
        }
    }

    #[inline(always)]
    fn consider(&mut self, lane: usize, option: Candidate, best: &mut Option<Candidate>) {
        self.report_if_faulty(lane, &option);
        if option.blocked.is_some()
            || self.scratch.left_out.has(&option)
            || !self.matters(&option, best)
        {
            return;
        }
        if option.doubtful || self.brain.actions[option.action].has_needs() {
            let fetches = self.fetches();
            return self.scratch.open_options.heap.push(OpenOption {
                bound: option,
                fetches,
                reserve: None,
            });
        }
        self.admit(option, best);
    }

    /// Takes in an option that is known to be eligible.
    #[inline(always)]
    fn admit(&mut self, option: Candidate, best: &mut Option<Candidate>) {
        if self.brain.variety > 0.0 {
            self.scratch.found.push(option);
        }
        if best.as_ref().is_none_or(|best| option.beats(best)) {
            *best = Some(option);
        }
    }

    #[inline(always)]
    fn settle_running(&mut self, lane: usize, action: usize) -> Candidate {
        let option = self.running_option(lane, action);
        if let (Some(require), Some(_)) = (&self.brain.actions[action].require, &self.senses) {
            self.resolve(&option, require);
        }
        let judged = self.settle(&option);
        self.report_if_faulty(lane, &judged);
        judged
    }

    /// Judges an option, and fetches until it is out of doubt.
    #[inline(always)]
    pub(super) fn settle(&mut self, option: &OptionRef) -> Candidate {
        let mut judged = self.judge_one(option, false);
        while judged.doubtful && judged.blocked.is_none() {
            judged = self.fetch_and_judge(option, judged.held);
        }
        judged
    }

    /// Fetches one more value for an option that is in doubt, and judges it again.
    fn fetch_and_judge(&mut self, option: &OptionRef, held: bool) -> Candidate {
        match self.wanted(option, held) {
            Some(term) => {
                self.fetch(option, term);
                self.judge_one(option, false)
            }
            None => self.judge_finally(option),
        }
    }

    /// The next lazy value that bears on an option: conditions first, since they can rule it out.
    pub(super) fn wanted(&mut self, option: &OptionRef, held: bool) -> Option<Term> {
        let action = &self.brain.actions[option.action];
        if held {
            return self.evaluate(option, &action.priority).wants;
        }
        let mut wanted = None;
        for factor in action
            .factors()
            .filter(|factor| factor.as_number().is_none_or(f32::is_nan))
        {
            let value = match factor.as_term() {
                Some(term) => Value::read(term, self.calculator().1.read(option, term)),
                None => self.evaluate(option, factor),
            };
            if value.is_nan_for_good() {
                return None;
            }
            wanted = wanted.or(value.wants);
        }
        let mut conditions = action.conditions().filter(|_| !option.running);
        conditions
            .find_map(|condition| self.evaluate(option, condition).wants)
            .or(wanted)
    }
}

//! Fetches lazy inputs for a whole block between two sweeps, so that its agents stay on the vector path.
//!
//! Each agent makes just the fetch that its deliberation would begin with.

use super::Chooser;
use super::reader::OptionRef;
use super::scene::TargetRef;
use crate::expr::Term;
use crate::lanes::{Bits, each, has};

/// Another sweep costs about as much as deliberating for one agent in this many.
const WORTH_A_SWEEP: usize = 8;

impl Chooser<'_, '_> {
    /// Says whether so much was fetched that it pays to sweep again.
    #[inline(never)]
    pub(super) fn fetch_ahead(&mut self, lanes: Bits) -> bool {
        let before = self.fetches();
        for lane in each(lanes) {
            if let Some((option, term)) = self.first_want(lane) {
                self.fetch(&option, term);
            }
        }
        (self.fetches() - before) * WORTH_A_SWEEP > self.scene.count()
    }

    fn first_want(&mut self, lane: usize) -> Option<(OptionRef, Term)> {
        let running = self.scratch.sweep.running_action(lane);
        let running = running.map(|action| self.swept(lane, action, true));
        let doubted = match running {
            Some(running) if running.doubtful => running,
            _ => {
                let best = self.best_settled(lane, running);
                self.list_open_actions(lane, running.as_ref(), &best);
                let action = *self.scratch.open_actions.last()?;
                Some(self.swept(lane, action, false))
                    .filter(|bound| !self.is_decided(bound, &best))?
            }
        };
        let action = &self.brain.actions[doubted.action];
        if action.kind.is_some() || action.has_needs() || doubted.blocked.is_some() {
            return None;
        }
        let option = OptionRef {
            lane,
            action: doubted.action,
            target: TargetRef::NOTHING,
            running: doubted.running,
        };
        let verdict = &self.scratch.sweep.verdicts[option.action];
        if has(verdict.doubtful_condition, lane) {
            let when = action.when.as_ref().filter(|_| !option.running);
            for condition in when.into_iter().chain(&action.require) {
                let value = self.evaluate(&option, condition);
                if value.is_nan_for_good() || option.running && value.wants.is_some() {
                    return Some((option, value.wants?));
                }
            }
        }
        Some((option, self.wanted(&option, doubted.held)?))
    }
}

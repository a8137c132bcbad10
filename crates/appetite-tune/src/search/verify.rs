//! Puts a draft to the prover, and turns what it finds into samples.

use super::board::{Constraint, Purpose};
use super::sample::Sample;
use super::{Best, Solver, allows_nothing};
use crate::{Obstacle, with_edits};
use appetite::TargetId;
use appetite_analysis::{Case, Limits, Proof, Rival, Verdict, prove_one};

/// How many situations of each region the search starts with, besides the counterexamples.
const EVEN_SAMPLES: usize = 16;
const CORNER_SAMPLES: usize = 48;
/// A `sometimes` has enough samples for about this many wins, within these limits.
const WINS_FOR_A_SHARE: f64 = 60.0;
const SAMPLES_FOR_A_SHARE: [f64; 2] = [300.0, 3_000.0];

/// The margins that are tried in turn, where scores are too close for the prover to tell apart.
/// The last asks that rivals be blocked or outranked.
const MARGINS: [f32; 6] = [1.002, 1.03, 1.15, 1.5, 4.0, 1e20];
/// Where there are other drafts to try, a proof gets this many steps, and ten times what it took at first.
const BRIEF_PROOF: u64 = 1_000_000;
/// How many times more is asked of a `sometimes` before it is given up.
const MOST_RAISES: usize = 8;

impl Solver<'_> {
    /// Adds an expectation's constraints. `proof` is of the brain as it is, and so is the present draft.
    pub(super) fn constrain(&mut self, place: usize, proof: &Proof) {
        let expected = &self.expectations[place];
        let (Some(expectation), Some(region)) = (expected.checked, &expected.region) else {
            return;
        };
        let for_shares = Vec::from_iter(expectation.sometimes.iter().map(|&(_, share)| {
            let [fewest, most] = SAMPLES_FOR_A_SHARE;
            region.samples((WINS_FOR_A_SHARE / share).clamp(fewest, most) as usize)
        }));
        let limits_choice = expectation.choose.is_some() || !expectation.never.is_empty();
        let for_choice =
            limits_choice.then(|| [region.samples(EVEN_SAMPLES), region.corners(CORNER_SAMPLES)]);
        for (index, &(option, share)) in expectation.sometimes.iter().enumerate() {
            let purpose = Purpose::Share(place, index);
            let is_wanted = |action, id| option.covers(action, id);
            let at =
                self.add_constraint(purpose, 1.0 - share as f32, &for_shares[index], is_wanted);
            // The samples must not speak against a proof.
            let constraint = &mut self.board.constraints[at];
            if proof
                .shares
                .get(index)
                .is_some_and(|share| share.is_proved())
            {
                let missed = constraint.share(constraint.missed + 0.5);
                constraint.tolerance = constraint.tolerance.max(missed);
            }
        }
        if let Some(cases) = for_choice {
            let mut constraint = Constraint::new(Purpose::Choice(place), 0.0);
            constraint.is_only_against = expectation.choose.is_none();
            self.board.constraints.push(constraint);
            // The prover's situations are rounder, and so make the better obstacles.
            self.add_rivals(place, proof);
            let mut failures = Vec::from_iter(cases.iter().flatten());
            failures.retain(|case| self.add_case(place, case) > 0.0);
            if expectation.choose.is_none() && !failures.is_empty() {
                let rivals = rivals(proof).iter().map(|rival| &rival.case);
                self.add_constraint(Purpose::Busy, 1.0, rivals.chain(failures), |_, _| true);
            }
        }
        self.set_active(place, self.is_active(place));
    }

    /// Whether every active expectation is proved. If not, the constraints now rule the draft out.
    pub(super) fn verify(&mut self) -> bool {
        let editable = &self.board.editable;
        let Ok(brain) = with_edits(editable.brain, &editable.edits(&self.board.draft)) else {
            self.is_stuck = true;
            return false;
        };
        self.board.spend(20 * self.steps_for_a_choice);
        let mut proved = 0;
        let mut is_sound = true;
        for place in 0..self.expectations.len() {
            if !self.is_active(place) {
                continue;
            } else if !self.may_go_on() {
                return false;
            }
            let mut limits = Limits::default();
            if !self.is_patient {
                limits.steps =
                    (limits.steps).min(BRIEF_PROOF + 10 * self.expectations[place].steps);
            }
            let proof = prove_one(&brain, place, limits);
            self.board.spend(proof.steps as usize);
            if proof.is_proved() {
                proved += 1;
                let steps = &mut self.expectations[place].steps;
                *steps = if self.is_patient { proof.steps } else { *steps };
            } else {
                is_sound &= !self.expectations[place].was_proved;
                self.learn(place, &proof);
            }
        }
        let cost = self.cost();
        let lines = self.board.editable.lines(&self.board.draft).len();
        let is_better = (proved, -cost) > (self.best.proved, -self.best.cost);
        if is_sound && is_better && (lines <= self.most_lines || proved > self.best.proved) {
            let draft = self.board.draft.clone();
            self.best = Best {
                draft,
                proved,
                cost,
            };
        }
        let active = (0..self.expectations.len()).filter(|&it| self.is_active(it));
        is_sound && proved == active.count()
    }

    /// Returns its place.
    pub(super) fn add_constraint<'a>(
        &mut self,
        purpose: Purpose,
        tolerance: f32,
        cases: impl IntoIterator<Item = &'a Case>,
        is_wanted: impl Fn(usize, Option<TargetId>) -> bool,
    ) -> usize {
        let place = self.board.constraints.len();
        self.board
            .constraints
            .push(Constraint::new(purpose, tolerance));
        for case in cases {
            if let Some(sample) = self.read(case, &is_wanted) {
                self.board.add(place, sample);
            }
        }
        place
    }

    fn read(
        &self,
        case: &Case,
        is_wanted: impl Fn(usize, Option<TargetId>) -> bool,
    ) -> Option<Sample> {
        self.board.spend(4 * self.steps_for_a_choice);
        self.reader.read(&self.board.editable, case, is_wanted)
    }

    fn learn(&mut self, place: usize, proof: &Proof) {
        if self.add_rivals(place, proof) {
            return;
        }
        let short = proof.shares.iter().position(|share| !share.is_proved());
        let purpose = short.map_or(Purpose::Choice(place), |it| Purpose::Share(place, it));
        let constraint = self.find(purpose);
        let expectation = &mut self.expectations[place];
        match (constraint, short) {
            (Some(at), Some(index)) if expectation.raises < MOST_RAISES => {
                expectation.raises += 1;
                let share = &proof.shares[index];
                let constraint = &mut self.board.constraints[at];
                let won = 1.0 - constraint.share(constraint.missed);
                // An estimate that is enough, and yet no proof, needs more to spare each time.
                let spare =
                    0.02 * (1 << expectation.raises) as f64 * share.wanted.min(1.0 - share.wanted);
                let lack = (share.wanted - share.estimate).max(0.0) + spare;
                constraint.tolerance = (1.0 - won - lack as f32).max(0.0);
            }
            (Some(at), None) if self.board.constraints[at].margin < MARGINS[MARGINS.len() - 1] => {
                // A margin that the draft already meets would only bring the same draft back.
                let old = self.board.constraints[at].margin;
                for margin in MARGINS.into_iter().filter(|&margin| margin > old) {
                    self.board.set_margin(at, margin);
                    if self.board.constraints[at].is_violated() {
                        return;
                    }
                }
                self.board.set_margin(at, old);
                self.give_up(place);
            }
            _ => self.give_up(place),
        }
    }

    /// The prover cannot settle an expectation under this draft, and the samples do not show why.
    fn give_up(&mut self, place: usize) {
        self.is_stuck = true;
        self.expectations[place].is_elusive = true;
    }

    /// Returns whether any of them shows the samples that the present draft is wrong.
    fn add_rivals(&mut self, place: usize, proof: &Proof) -> bool {
        let misses = rivals(proof)
            .iter()
            .map(|rival| self.add_case(place, &rival.case));
        misses.sum::<f32>() > 0.0
    }

    /// Returns the miss. If no edit could meet the case, its expectation is set aside.
    fn add_case(&mut self, place: usize, case: &Case) -> f32 {
        let (Some(expectation), Some(constraint)) = (
            self.expectations[place].checked,
            self.find(Purpose::Choice(place)),
        ) else {
            return 0.0;
        };
        let Some(mut sample) = self.read(case, |action, id| expectation.allows(action, id)) else {
            return 0.0;
        };
        sample.allows_nothing = allows_nothing(expectation);
        let is_hopeless = !sample.allows_nothing && !sample.options.iter().any(|it| it.is_wanted);
        if is_hopeless && self.is_active(place) {
            let brain = self.board.editable.brain;
            self.set_aside(
                place,
                Obstacle::blocked(brain, place, &self.names, expectation, case),
            );
        }
        self.board.add(constraint, sample)
    }

    fn find(&self, purpose: Purpose) -> Option<usize> {
        self.board
            .constraints
            .iter()
            .position(|it| it.purpose == purpose)
    }
}

fn rivals(proof: &Proof) -> &[Rival] {
    match &proof.verdict {
        Verdict::Fails { rivals, .. } => rivals,
        _ => &[],
    }
}

//! The search for edits.
//!
//! Drafts are tried on sample situations, which is quick. One that meets them all goes to the prover,
//! whose counterexamples become more samples, until a draft is proved.

mod board;
mod condition;
mod conflict;
mod draft;
mod local;
mod moves;
mod outcome;
mod sample;
mod scoring;
mod verify;
mod weights;
mod when;
mod wins;

pub(crate) use board::MOST_LOST;

use crate::{Obstacle, Options, Progress, Proposal, count_proved};
use appetite::Brain;
use appetite::internals::Expectation;
use appetite_analysis::internals::contradictions;
use appetite_analysis::{ExpectedRegion, Proof};
use board::{Board, Purpose};
use draft::{Draft, Editable};
use moves::Bias;
use sample::Reader;

/// The steps between two reports of progress.
const REPORT_EVERY: u64 = 2_000_000;
/// What a line costs beyond the number that weights alone need.
const SURPLUS_LINE: f32 = 10.0;

pub(crate) struct Solver<'a> {
    board: Board<'a>,
    reader: Reader<'a>,
    expectations: Vec<Expected<'a>>,
    names: Vec<String>,
    obstacles: Vec<Obstacle>,
    best: Best,
    /// As many as weights alone need, if they will do.
    most_lines: usize,
    /// Whether the prover has refused the present draft, and the samples cannot say why.
    is_stuck: bool,
    /// Whether the prover gets all of its effort for each draft.
    is_patient: bool,
    /// What it costs to ask the real scorer once.
    steps_for_a_choice: usize,
    effort: u64,
    next_report: u64,
    is_stopped: bool,
    go_on: &'a mut dyn FnMut(Progress) -> bool,
}

struct Expected<'a> {
    /// `None` if it has a mistake.
    checked: Option<&'a Expectation>,
    region: Option<ExpectedRegion<'a>>,
    was_proved: bool,
    is_active: bool,
    /// Whether the prover has left it undecided under some draft that met every sample.
    is_elusive: bool,
    /// How often more has been asked of its `sometimes`.
    raises: usize,
    /// What a proof of it has taken. 0 if it has none.
    steps: u64,
}

/// The best draft that the prover has seen. It breaks nothing that was proved.
struct Best {
    draft: Draft,
    proved: usize,
    cost: f32,
}

impl<'a> Solver<'a> {
    pub fn new(
        brain: &'a Brain,
        before: &[Proof],
        options: &Options,
        go_on: &'a mut dyn FnMut(Progress) -> bool,
    ) -> Self {
        let listed = Expectation::list(brain);
        let checked = Vec::from_iter(listed.iter().map(|it| it.checked.ok()));
        let board = Board::new(Editable::new(brain, &options.keep, &checked));
        let expectations = checked.iter().zip(before).enumerate();
        let expectations = expectations.map(|(place, (&checked, proof))| Expected {
            region: ExpectedRegion::of(brain, place),
            checked,
            was_proved: proof.is_proved(),
            is_active: checked.is_some(),
            is_elusive: false,
            raises: 0,
            steps: proof.steps * u64::from(proof.is_proved()),
        });
        let expectations = Vec::from_iter(expectations);
        let definition = board.editable.definition;
        Self {
            reader: Reader::new(&board.editable, board.scorings.clone()),
            names: listed.into_iter().map(|it| it.name).collect(),
            obstacles: Vec::new(),
            best: Best {
                draft: Draft::default(),
                proved: count_proved(before),
                cost: 0.0,
            },
            most_lines: usize::MAX,
            is_stuck: false,
            is_patient: true,
            steps_for_a_choice: 200 + 40 * (definition.actions.len() + definition.inputs.len()),
            effort: options.effort,
            next_report: 0,
            is_stopped: false,
            expectations,
            board,
            go_on,
        }
    }

    pub fn solve(mut self, before: Vec<Proof>) -> Proposal {
        self.set_contradictions_aside();
        for (place, proof) in before.iter().enumerate() {
            if self.may_go_on() {
                self.constrain(place, proof);
            }
        }
        if self.best.proved < self.count_active() {
            self.protect_wins();
            self.search();
        }
        self.proposal(before)
    }

    fn search(&mut self) {
        // Where a few weights will do, no other draft may have more lines, whatever its merits.
        self.enforce_wins(false);
        if self.mend_by_weights(self.effort / 4) {
            self.most_lines = self.board.editable.lines(&self.board.draft).len();
        } else {
            self.restart();
        }
        self.enforce_wins(true);
        self.is_patient = false;
        let plain = Bias::default();
        if self.settle(&plain, f32::INFINITY) {
            self.improve(self.effort.saturating_sub(self.board.steps.get()) / 2);
        } else if self.best.proved < self.count_active() && self.may_go_on() {
            self.mend_one_by_one();
        }
    }

    /// Of each set that cannot all hold, it gives up one that is not proved now: the one in the most sets, or else the last.
    fn set_contradictions_aside(&mut self) {
        let mut sets = contradictions(self.board.editable.brain);
        while !sets.is_empty() {
            let members = sets.iter().flat_map(|set| &set.expectations).copied();
            let count = |place| members.clone().filter(|&it| it == place).count();
            let key = |&it: &usize| (!self.expectations[it].was_proved, count(it), it);
            let Some(place) = members.clone().max_by_key(key) else {
                return;
            };
            let own = Vec::from_iter(sets.extract_if(.., |it| it.expectations.contains(&place)));
            self.set_aside(place, Obstacle::contradiction(place, &own[0]));
        }
    }

    /// Goes back to the brain as it is, and forgets the margins that other drafts needed.
    fn restart(&mut self) {
        self.board.set_draft(Draft::default());
        (0..self.board.constraints.len()).for_each(|it| self.board.set_margin(it, 1.0));
        self.expectations
            .iter_mut()
            .for_each(|it| it.is_elusive = false);
    }

    fn set_aside(&mut self, place: usize, obstacle: Obstacle) {
        self.set_active(place, false);
        self.obstacles.push(obstacle);
    }

    fn set_active(&mut self, place: usize, is_active: bool) {
        self.expectations[place].is_active = is_active;
        let constraints = self.board.constraints.iter_mut();
        for constraint in constraints.filter(|it| it.purpose.expectation() == Some(place)) {
            constraint.is_active = is_active;
        }
    }

    fn enforce_wins(&mut self, is_active: bool) {
        let constraints = self.board.constraints.iter_mut();
        for constraint in constraints.filter(|it| matches!(it.purpose, Purpose::Wins(..))) {
            constraint.is_active = is_active;
        }
    }

    fn is_active(&self, place: usize) -> bool {
        self.expectations[place].is_active
    }

    fn count_active(&self) -> usize {
        self.expectations.iter().filter(|it| it.is_active).count()
    }

    fn cost(&self) -> f32 {
        let lines = self.board.editable.lines(&self.board.draft).len();
        self.board.cost() + SURPLUS_LINE * lines.saturating_sub(self.most_lines) as f32
    }

    /// False once the effort has run out, or the caller has said to stop.
    fn may_go_on(&mut self) -> bool {
        let steps = self.board.steps.get();
        if steps >= self.next_report && !self.is_stopped {
            self.next_report = steps + REPORT_EVERY;
            self.is_stopped = !(self.go_on)(Progress {
                proved: self.best.proved,
                expectations: self.expectations.len(),
                spent: (steps as f32 / self.effort.max(1) as f32).min(1.0),
            });
        }
        !self.is_stopped && steps < self.effort
    }
}

fn allows_nothing(expectation: &Expectation) -> bool {
    expectation.choose.as_ref().is_none_or(Vec::is_empty)
}

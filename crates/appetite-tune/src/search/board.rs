//! The samples that a draft is tried on, and how the present draft fares on them.

use super::draft::{Draft, Editable};
use super::sample::{Contender, Contest, Rank, Sample, bit};
use super::scoring::Scoring;
use appetite::internals::Definition;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

/// An action all but vanishes once it has lost more than this share of where it won.
pub(crate) const MOST_LOST: f32 = 0.9;
/// A loss costs more and more steeply from this share on.
const HEAVY_LOSS: f32 = 0.6;

/// Something that is asked of a set of samples.
pub(super) struct Constraint {
    pub purpose: Purpose,
    pub samples: Vec<Sample>,
    /// For each action, the places of its samples and of its options in them.
    options_of: BTreeMap<usize, Vec<(usize, usize)>>,
    /// The share of the samples that may be missed.
    pub tolerance: f32,
    /// Multiplies the scores that are not wanted, to leave the prover some room.
    pub margin: f32,
    pub is_active: bool,
    /// Whether it says only what must not be chosen.
    pub is_only_against: bool,
    /// Grows while the search cannot meet it.
    pub urgency: f32,
    /// The sum of its samples' misses.
    pub missed: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    /// An expectation's `choose` and `never`.
    Choice(usize),
    /// An expectation, and an entry of its `sometimes`.
    Share(usize, usize),
    /// An action keeps its wins. They were this share of all situations. `None` is choosing nothing.
    Wins(Option<usize>, f32),
    /// Where a `never` takes the winner away, something else is chosen.
    Busy,
}

pub(super) struct Board<'a> {
    pub editable: Editable<'a>,
    pub constraints: Vec<Constraint>,
    pub draft: Draft,
    pub scorings: Vec<Scoring<'a>>,
    /// The work so far.
    pub steps: Cell<u64>,
    ranks: RefCell<Vec<Rank>>,
}

/// Another draft, as far as it differs from the present one.
pub(super) struct Trial<'a> {
    scorings: Vec<(usize, Scoring<'a>)>,
    actions: u64,
}

impl Purpose {
    pub fn expectation(self) -> Option<usize> {
        match self {
            Self::Choice(place) | Self::Share(place, _) => Some(place),
            Self::Wins(..) | Self::Busy => None,
        }
    }

    pub fn miss(self, contest: Contest, allows_nothing: bool) -> f32 {
        match self {
            Self::Choice(_) => contest.faults(allows_nothing),
            Self::Wins(None, _) => contest.faults(true).min(1.0),
            Self::Share(..) | Self::Wins(..) | Self::Busy => f32::from(!contest.is_won()),
        }
    }
}

impl Constraint {
    pub fn new(purpose: Purpose, tolerance: f32) -> Self {
        Self {
            purpose,
            samples: Vec::new(),
            options_of: BTreeMap::new(),
            tolerance,
            margin: 1.0,
            is_active: true,
            is_only_against: false,
            urgency: 1.0,
            missed: 0.0,
        }
    }

    pub fn share(&self, missed: f32) -> f32 {
        missed / self.samples.len().max(1) as f32
    }

    /// How much more is missed than may be.
    pub fn excess(&self, missed: f32) -> f32 {
        (missed - self.tolerance * self.samples.len() as f32).max(0.0)
    }

    pub fn is_violated(&self) -> bool {
        self.is_active && self.excess(self.missed) > 0.0
    }

    /// The last few misses count most, since an expectation that is nearly met is not proved.
    pub fn violation(&self, missed: f32) -> f32 {
        match self.share(self.excess(missed)) {
            share if share > 0.0 && self.is_active => self.urgency * (0.3 + share.sqrt()),
            _ => 0.0,
        }
    }

    /// What the choices that change outside the expectations cost, in lines.
    pub fn harm(&self, missed: f32) -> f32 {
        let lost = self.share(missed);
        let heavy = (lost - HEAVY_LOSS).max(0.0) / (1.0 - HEAVY_LOSS);
        match self.purpose {
            Purpose::Choice(_) | Purpose::Share(..) => 0.0,
            Purpose::Wins(None, share) => share * lost,
            Purpose::Wins(_, share) => (share + 0.5 + lost) * lost + 3.0 * heavy * heavy,
            Purpose::Busy => f32::from(lost > 0.0) * (2.0 + lost),
        }
    }
}

impl<'a> Board<'a> {
    pub fn new(editable: Editable<'a>) -> Self {
        let draft = Draft::default();
        let actions = 0..editable.definition.actions.len();
        Self {
            scorings: Vec::from_iter(actions.map(|it| Scoring::new(&editable, &draft, it))),
            editable,
            constraints: Vec::new(),
            draft,
            steps: Cell::new(0),
            ranks: RefCell::default(),
        }
    }

    pub fn spend(&self, steps: usize) {
        self.steps.set(self.steps.get() + steps as u64);
    }

    /// Adds a sample to a constraint, and gives its miss.
    pub fn add(&mut self, constraint: usize, mut sample: Sample) -> f32 {
        let constraint = &mut self.constraints[constraint];
        let rules = (constraint.purpose, constraint.margin);
        let miss = rank(self.editable.definition, &self.scorings, rules, &mut sample);
        constraint.missed += miss;
        for (place, option) in sample.options.iter().enumerate() {
            let options = constraint.options_of.entry(option.action).or_default();
            options.push((constraint.samples.len(), place));
        }
        constraint.samples.push(sample);
        miss
    }

    pub fn set_draft(&mut self, draft: Draft) {
        let trial = self.trial(&draft);
        for (action, scoring) in trial.scorings {
            self.scorings[action] = scoring;
        }
        self.draft = draft;
        (0..self.constraints.len()).for_each(|constraint| self.rank(constraint, trial.actions));
    }

    pub fn set_margin(&mut self, constraint: usize, margin: f32) {
        self.constraints[constraint].margin = margin;
        self.rank(constraint, u64::MAX);
    }

    fn rank(&mut self, constraint: usize, actions: u64) {
        let constraint = &mut self.constraints[constraint];
        let rules = (constraint.purpose, constraint.margin);
        let mut steps = 0;
        for sample in (constraint.samples.iter_mut()).filter(|it| it.actions & actions != 0) {
            rank(self.editable.definition, &self.scorings, rules, sample);
            steps += 3 * sample.options.len();
        }
        constraint.missed = constraint.samples.iter().map(|sample| sample.miss).sum();
        self.spend(steps);
    }

    pub fn trial(&self, draft: &Draft) -> Trial<'a> {
        let actions = self.editable.differences(&self.draft, draft);
        self.spend(100 * actions.len());
        let scoring = |&action: &usize| (action, Scoring::new(&self.editable, draft, action));
        Trial {
            scorings: actions.iter().map(scoring).collect(),
            actions: actions.iter().fold(0, |bits, &action| bits | bit(action)),
        }
    }

    /// What a constraint would miss under another draft.
    pub fn missed(&self, constraint: &Constraint, trial: &Trial) -> f32 {
        let [(action, _)] = trial.scorings[..] else {
            return self.missed_among(constraint, &constraint.samples, trial);
        };
        let options = constraint
            .options_of
            .get(&action)
            .map_or(&[][..], Vec::as_slice);
        self.spend(5 + 2 * options.len());
        let changes = options.chunk_by(|a, b| a.0 == b.0).map(|options| {
            let sample = &constraint.samples[options[0].0];
            self.miss(constraint, sample, options.iter().map(|it| it.1), trial) - sample.miss
        });
        constraint.missed + changes.sum::<f32>()
    }

    pub fn missed_among<'b>(
        &self,
        constraint: &Constraint,
        samples: impl IntoIterator<Item = &'b Sample>,
        trial: &Trial,
    ) -> f32 {
        let miss = |sample: &Sample| {
            self.spend(1 + sample.options.len() / 2);
            match sample.actions & trial.actions {
                0 => sample.miss,
                _ => self.miss(constraint, sample, 0..sample.options.len(), trial),
            }
        };
        samples.into_iter().map(miss).sum()
    }

    /// A sample's miss under a draft that changes no options but some of these.
    fn miss(
        &self,
        constraint: &Constraint,
        sample: &Sample,
        places: impl ExactSizeIterator<Item = usize> + Clone,
        trial: &Trial,
    ) -> f32 {
        let ranks = &mut *self.ranks.borrow_mut();
        ranks.clear();
        for place in places.clone() {
            let option = &sample.options[place];
            let rank = trial.rank(option, constraint.margin);
            let Some(rank) = rank.filter(|&rank| rank != sample.ranks[place]) else {
                continue;
            };
            // Most changes leave a sole winner as it was, and need no new contest.
            let is_behind = sample
                .winner
                .is_some_and(|(winner, best)| winner != place && rank < best);
            if is_behind && places.len() == 1 {
                continue;
            } else if ranks.is_empty() {
                ranks.extend(&sample.ranks);
            }
            ranks[place] = rank;
        }
        self.spend(ranks.len());
        match ranks.is_empty() {
            true => sample.miss,
            false => (constraint.purpose).miss(self.contest(sample, ranks), sample.allows_nothing),
        }
    }

    pub fn contest<'b>(&'b self, sample: &'b Sample, ranks: &'b [Rank]) -> Contest<'b> {
        Contest {
            brain: self.editable.definition,
            options: &sample.options,
            ranks,
        }
    }

    /// The present draft's cost, with its harm.
    pub fn cost(&self) -> f32 {
        let harms = self.constraints.iter().map(|it| it.harm(it.missed));
        self.editable.cost(&self.draft) + harms.sum::<f32>()
    }

    /// Another draft's cost, if it meets every active constraint and costs less than `ceiling`.
    pub fn cost_below(&self, draft: &Draft, ceiling: f32) -> Option<f32> {
        let mut cost = self.editable.cost(draft);
        let trial =
            (cost < ceiling && self.editable.keeps_directions(draft)).then(|| self.trial(draft))?;
        for constraint in &self.constraints {
            let missed = self.missed(constraint, &trial);
            cost += constraint.harm(missed);
            if constraint.violation(missed) > 0.0 || cost >= ceiling {
                return None;
            }
        }
        Some(cost)
    }

    /// The constraints that would be missed without some of the present draft's lines, and are met with them.
    pub fn broken_by(&self, draft: &Draft) -> Vec<usize> {
        let trial = self.trial(draft);
        let breaks = |&place: &usize| {
            let constraint = &self.constraints[place];
            !constraint.is_violated() && constraint.violation(self.missed(constraint, &trial)) > 0.0
        };
        (0..self.constraints.len()).filter(breaks).collect()
    }
}

impl Trial<'_> {
    /// `None` for an option of an action that is as it was.
    fn rank(&self, option: &Contender, margin: f32) -> Option<Rank> {
        let (_, scoring) = self.scorings.iter().find(|it| it.0 == option.action)?;
        Some(scoring.rank(option, margin))
    }
}

fn rank(
    brain: &Definition,
    scorings: &[Scoring],
    (purpose, margin): (Purpose, f32),
    sample: &mut Sample,
) -> f32 {
    let options = &sample.options;
    sample.ranks.clear();
    (sample.ranks).extend(
        options
            .iter()
            .map(|it| scorings[it.action].rank(it, margin)),
    );
    let ranks = &sample.ranks;
    let contest = Contest {
        brain,
        options,
        ranks,
    };
    sample.miss = purpose.miss(contest, sample.allows_nothing);
    let winner = contest
        .best(true)
        .filter(|_| sample.miss == 0.0 && brain.variety == 0.0);
    sample.winner = winner
        .map(|it| (it, ranks[it]))
        .filter(|it| it.1.is_eligible());
    sample.miss
}

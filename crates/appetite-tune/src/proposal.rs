//! Tuning a brain: what goes in, and what comes out.

use crate::search::{MOST_LOST, Solver};
use crate::text::Change;
use crate::{Edit, Keep, Obstacle};
use appetite::Brain;
use appetite_analysis::{Proof, prove};

/// How to tune.
#[derive(Clone, Debug)]
pub struct Options {
    /// What to leave alone.
    pub keep: Keep,
    /// The most steps for the search.
    pub effort: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            keep: Keep::default(),
            effort: 4_000_000_000,
        }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// How many expectations the best edits so far prove.
    pub proved: usize,
    /// How many there are.
    pub expectations: usize,
    /// The share of the effort that is spent. Most searches end long before 1.
    pub spent: f32,
}

/// Some edits, and what comes of them. Expectations go by their places in the list that `prove` gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proposal {
    /// Named curves first, and then the actions in file order.
    pub lines: Vec<Line>,
    /// The brain with the edits.
    pub brain: Brain,
    /// The prover's verdicts on the brain as it was.
    pub before: Vec<Proof>,
    /// Its verdicts with the edits. Whatever was proved before is proved still.
    pub after: Vec<Proof>,
    /// One for each expectation that is not proved with the edits.
    pub obstacles: Vec<Obstacle>,
    /// The actions that win less than they did, the worst off first.
    pub losses: Vec<Loss>,
    /// False if the effort ran out or the search was stopped, so that there may be better edits.
    pub is_complete: bool,
    /// The steps that the search took.
    pub steps: u64,
}

/// One line to edit, and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// The line as it is, and as it is to be.
    pub edit: Edit,
    /// The expectations that would fail without it.
    pub serves: Vec<usize>,
    /// The actions that would all but vanish without it.
    pub spares: Vec<String>,
}

/// What some edits cost an action.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loss {
    /// The action's name.
    pub action: String,
    /// Of the situations in which it won with no expectation against it, about this share is lost.
    pub lost: f64,
}

/// Finds a few gentle edits after which a brain's expectations are proved. The same brain gets the same proposal.
///
/// `go_on` is called often. Once it returns false, the search stops with its best so far.
///
/// A weight changes by up to 100 times. If some weights, each changed by up to four times, are
/// enough to prove everything, no more lines are edited than the fewest such weights.
///
/// An expectation is left unproved rather than have an action lose over nine tenths of its rightful
/// wins. The exception is where those few weights are enough, and no edit of as few lines spares
/// the action: the loss is then only reported.
pub fn tune(brain: &Brain, options: &Options, go_on: &mut dyn FnMut(Progress) -> bool) -> Proposal {
    let before = prove(brain);
    if before.iter().all(Proof::is_proved) {
        return Proposal {
            lines: Vec::new(),
            brain: brain.clone(),
            after: before.clone(),
            before,
            obstacles: Vec::new(),
            losses: Vec::new(),
            is_complete: true,
            steps: 0,
        };
    }
    Solver::new(brain, &before, options, go_on).solve(before)
}

/// How many of some expectations are proved.
pub fn count_proved(proofs: &[Proof]) -> usize {
    proofs.iter().filter(|proof| proof.is_proved()).count()
}

impl Proposal {
    /// Whether the prover has proved every expectation of the edited brain.
    pub fn is_proved(&self) -> bool {
        self.obstacles.is_empty()
    }

    /// The edit of each line.
    pub fn edits(&self) -> Vec<Edit> {
        self.lines.iter().map(|line| line.edit.clone()).collect()
    }

    /// The same as changes to the text of the brain's own file.
    pub fn changes(&self) -> Vec<Change> {
        self.lines.iter().flat_map(|it| it.edit.changes()).collect()
    }
}

impl Loss {
    /// Whether the action has lost more than nine tenths.
    pub fn is_vanishing(&self) -> bool {
        self.lost > MOST_LOST.into()
    }
}

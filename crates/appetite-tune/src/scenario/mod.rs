//! Edits the numbers of a scenario's brains until what happens in it is what it expects.
//!
//! Only runs can tell what an edit does, and they vary with the seed. So `search` races many small
//! edits against one another on new seeds in each round, and `verdict` has the last word on others.

mod candidate;
mod loss;
mod moves;
mod runs;
mod search;
mod verdict;

use crate::{Edit, Keep};
use appetite_sandbox::{Outcome, Scenario, SetupError};
use candidate::Space;
use runs::{Halt, Runner};

/// The edits that tuning proposes for a scenario's brains.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ScenarioProposal {
    /// For each of [`Scenario::brains`].
    pub edits: Vec<Vec<Edit>>,
    /// How each of the scenario's expectations fared, before any edit.
    pub before: Vec<Outcome>,
    /// How each fares with the edits, on seeds that the search did not run.
    pub after: Vec<Outcome>,
    /// Each action's share of the agents' time.
    pub shares: Vec<ShareChange>,
    /// For each brain, how many of its own expectations are proved, and how many it has. No edit loses a proof.
    pub proved: Vec<[usize; 2]>,
    /// Why the search ended.
    pub ending: Ending,
    /// How often the scenario was run.
    pub runs: u64,
}

/// What the edits do to the time that agents spend on one action.
#[derive(Clone, Debug, PartialEq)]
pub struct ShareChange {
    /// The action's name.
    pub action: String,
    /// Its share of all the agents' time, from 0 to 1.
    pub before: f64,
    /// The same with the edits.
    pub after: f64,
}

/// Why the search for a scenario's edits ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    /// Every expectation of the scenario holds, both on new seeds and on those that a test takes.
    Holds,
    /// Several rounds in a row found nothing better.
    Stuck,
    /// More effort might find more.
    OutOfEffort,
    /// It was told to stop. The proposal is empty.
    #[default]
    Stopped,
}

impl ShareChange {
    /// Whether the action loses nearly all of a share that was worth the name.
    pub fn is_vanishing(&self) -> bool {
        self.before >= 0.002 && self.after < self.before * loss::VANISHED
    }
}

impl ScenarioProposal {
    /// The usual effort. A step is about one tick of one agent.
    pub const EFFORT: u64 = 600_000_000;

    /// Whether the scenario's expectations hold, and its brains' own are all proved.
    pub fn holds(&self) -> bool {
        self.ending == Ending::Holds && self.proved.iter().all(|[proved, all]| proved == all)
    }
}

/// Proposes a few round numbers for a scenario's brains, after which its expectations hold.
///
/// `agents` overrides the scenario's own number of them.
/// `go_on` is asked before each run, from any thread, and hears how much of the `effort` is spent, from 0 to 1.
/// The same input gives the same proposal, on any number of cores.
///
/// Where one seed in ten may fail, the search goes on until only one in forty does, if it can. It
/// never runs the 20 seeds that a test takes, and the result must hold on those and on up to 180
/// new ones. It prefers few lines, no action that loses three quarters of its time, and no more
/// dithers or churn. The effort is checked between rounds, and the last confirmation comes on top.
pub fn tune_scenario(
    scenario: &Scenario,
    agents: Option<u64>,
    keep: &Keep,
    effort: u64,
    go_on: &(dyn Fn(f64) -> bool + Sync),
) -> Result<ScenarioProposal, SetupError> {
    let space = Space::new(scenario.brains(), keep);
    let runner = Runner::new(scenario, agents, effort, go_on)?;
    if scenario.expectations().is_empty() {
        return Ok(ScenarioProposal {
            edits: space.edits(&space.unchanged().changes),
            ending: Ending::Holds,
            ..ScenarioProposal::default()
        });
    }
    let search::Found {
        before,
        after,
        is_out_of_effort,
    } = match search::search(&space, &runner) {
        Ok(found) => found,
        Err(Halt::Stopped) => return Ok(ScenarioProposal::default()),
        Err(Halt::Refused(error)) => return Err(error),
    };
    let shares = runner
        .actions
        .iter()
        .enumerate()
        .map(|(index, action)| ShareChange {
            action: action.clone(),
            before: runs::mean_share(&before.samples, index),
            after: runs::mean_share(&after.samples, index),
        });
    Ok(ScenarioProposal {
        edits: space.edits(&after.candidate.changes),
        shares: shares.collect(),
        before: before.outcomes(&runner),
        after: after.outcomes(&runner),
        proved: space.proof_counts(&after.candidate),
        ending: match is_out_of_effort {
            _ if after.holds(&runner) => Ending::Holds,
            true => Ending::OutOfEffort,
            false => Ending::Stuck,
        },
        runs: runner.runs(),
    })
}

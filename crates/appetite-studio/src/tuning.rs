//! Tunes a brain or a scenario off the interface's thread, and holds the proposal until the user has seen it.

use crate::session::Session;
use crate::task::{Control, Job, Workers};
use crate::workspace::{Change, Workspace};
use appetite::Brain;
use appetite_analysis::{Diff, diff};
use appetite_sandbox::Scenario;
use appetite_tune::{Edit, Ending, Keep, Obstacle, Options, ScenarioProposal};
use std::collections::BTreeMap;

const UNFINISHED: &str = "The search did not come to its end. This is the best that it had found.";

/// What can be tuned.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// A draft, until its expectations are proved.
    Brain(usize),
    /// The brains of the open scenario, until its expectations hold.
    World,
}

pub struct Tuning {
    pub goal: Goal,
    pub job: Job<Result<Proposal, String>>,
    /// `None` while the job runs.
    pub result: Option<Result<Proposal, String>>,
    /// The documents that were tuned, each with its text at the time.
    texts: Vec<(usize, Option<String>)>,
}

pub struct Proposal {
    pub files: Vec<EditedBrain>,
    /// One for each expectation that was tuned for.
    pub standings: Vec<Standing>,
    /// Why some of a brain's expectations are left.
    pub obstacles: Vec<Obstacle>,
    /// What else the user should know, in whole sentences.
    pub notes: Vec<String>,
    /// The same, for what may be a reason not to apply it.
    pub warnings: Vec<String>,
}

pub struct EditedBrain {
    pub draft: usize,
    /// Each edit, with what it is for, if that is known.
    pub lines: Vec<(Edit, String)>,
    pub diff: Diff,
}

/// Whether an expectation holds without the edits, and with them.
pub struct Standing {
    pub name: String,
    pub before: bool,
    pub after: bool,
}

impl Tuning {
    pub fn start(goal: Goal, session: &mut Session, workers: &Workers) -> Result<Self, String> {
        let drafts = match goal {
            Goal::Brain(draft) => vec![draft],
            Goal::World => session.drafts_in_run(),
        };
        let brain = |&draft: &usize| {
            let name = session.workspace.document_of(draft).name();
            let brain = session.workspace.drafts[draft].valid_brain();
            brain
                .cloned()
                .ok_or(format!("Mend the errors of {name} first."))
        };
        let brains: Vec<Brain> = drafts.iter().map(brain).collect::<Result<_, _>>()?;
        let workspace = &session.workspace;
        let documents = drafts
            .iter()
            .flat_map(|&it| workspace.drafts[it].documents.clone());
        let documents =
            documents.chain(session.scenario_document().filter(|_| goal == Goal::World));
        let texts = documents
            .map(|it| (it, workspace.documents[it].text.clone()))
            .collect();
        let job = match goal {
            Goal::Brain(draft) => Job::start(workers, move |control| {
                Ok(of_brain(draft, &brains[0], control))
            }),
            Goal::World => {
                let scenario = session.edited_scenario().and_then(Result::ok);
                let scenario = scenario.ok_or("Mend the scenario's errors first.")?;
                let draft = |brain: &Brain| session.draft_for(brain.name());
                let drafts: Option<Vec<_>> = scenario.brains().into_iter().map(draft).collect();
                let drafts = drafts.ok_or("Restart the world first.")?;
                let agents = session.agents;
                Job::start(workers, move |control| {
                    of_scenario(&scenario, agents, &drafts, control)
                })
            }
        };
        Ok(Self {
            goal,
            job,
            result: None,
            texts,
        })
    }

    pub fn update(&mut self) {
        if let Some(result) = self.job.finish() {
            self.result = Some(result.flatten());
        }
    }

    /// Whether a file has changed since the search began, so that its proofs no longer count.
    pub fn is_outdated(&self, workspace: &Workspace) -> bool {
        let mut texts = self.texts.iter();
        texts.any(|(document, text)| workspace.documents[*document].text != *text)
    }

    /// The proposal's changes to each document.
    pub fn changes(&self, workspace: &Workspace) -> Vec<(usize, Vec<Change>)> {
        let mut changes = BTreeMap::<_, Vec<_>>::new();
        for file in self.result.iter().flatten().flat_map(|it| &it.files) {
            let own = changes
                .entry(workspace.drafts[file.draft].document)
                .or_default();
            own.extend(file.lines.iter().flat_map(|(edit, _)| edit.changes()));
        }
        changes.into_iter().collect()
    }
}

impl Proposal {
    pub fn lines(&self) -> usize {
        self.files.iter().map(|file| file.lines.len()).sum()
    }
}

fn of_brain(draft: usize, brain: &Brain, control: &Control) -> Proposal {
    let proposal = appetite_tune::tune(brain, &Options::default(), &mut |progress| {
        let status = format!(
            "{} of {} proved so far",
            progress.proved, progress.expectations
        );
        control.report(
            progress.proved as f32 / progress.expectations.max(1) as f32,
            status,
        );
        control.may_go_on()
    });
    let lines = proposal.lines.iter().map(|line| {
        let serves = line
            .serves
            .iter()
            .map(|&it| format!("for “{}”", proposal.after[it].name));
        let spares = line
            .spares
            .iter()
            .map(|it| format!("so that {it} still happens"));
        (
            line.edit.clone(),
            Vec::from_iter(serves.chain(spares)).join(", "),
        )
    });
    let standings = proposal
        .before
        .iter()
        .zip(&proposal.after)
        .map(|(before, after)| Standing {
            name: after.name.clone(),
            before: before.is_proved(),
            after: after.is_proved(),
        });
    let loss = proposal.losses.first().map(|loss| {
        let share = 100.0 * loss.lost;
        format!(
            "{} loses most: {share:.0}% of the situations in which it rightly won.",
            loss.action
        )
    });
    let vanishing = proposal.losses.iter().filter(|it| it.is_vanishing());
    let warnings = vanishing.map(|it| vanishes(&it.action));
    Proposal {
        files: vec![EditedBrain {
            draft,
            lines: lines.collect(),
            diff: diff(brain, &proposal.brain, 0),
        }],
        standings: standings.collect(),
        notes: Vec::from_iter(loss),
        warnings: warnings
            .chain((!proposal.is_complete).then(|| UNFINISHED.into()))
            .collect(),
        obstacles: proposal.obstacles,
    }
}

/// `drafts` has one for each of the scenario's brains.
fn of_scenario(
    scenario: &Scenario,
    agents: Option<u64>,
    drafts: &[usize],
    control: &Control,
) -> Result<Proposal, String> {
    let go_on = |spent: f64| {
        control.report(spent as f32, "trying edits on many seeds".into());
        control.may_go_on()
    };
    let proposal = appetite_tune::tune_scenario(
        scenario,
        agents,
        &Keep::default(),
        ScenarioProposal::EFFORT,
        &go_on,
    );
    let proposal = proposal.map_err(|error| error.to_string())?;
    let mut files = Vec::new();
    for ((&draft, brain), edits) in drafts.iter().zip(scenario.brains()).zip(&proposal.edits) {
        let edited = appetite_tune::with_edits(brain, edits).map_err(|error| error.to_string())?;
        files.push(EditedBrain {
            draft,
            lines: edits
                .iter()
                .map(|edit| (edit.clone(), String::new()))
                .collect(),
            diff: diff(brain, &edited, 0),
        });
    }
    let standings = proposal
        .before
        .iter()
        .zip(&proposal.after)
        .map(|(before, after)| Standing {
            name: after.expectation.name.clone(),
            before: before.holds(),
            after: after.holds(),
        });
    let seeds = proposal.after.iter().map(|it| {
        let name = &it.expectation.name;
        format!(
            "“{name}” is met on {} of {} seeds that the search did not use.",
            it.met(),
            it.seeds.len()
        )
    });
    let shares = proposal
        .shares
        .iter()
        .filter(|it| (it.after - it.before).abs() >= 0.005)
        .map(|it| {
            format!(
                "{} goes from {:.0}% of the time to {:.0}%.",
                it.action,
                100.0 * it.before,
                100.0 * it.after
            )
        });
    let vanishing = proposal.shares.iter().filter(|it| it.is_vanishing());
    let mut warnings = Vec::from_iter(vanishing.map(|it| vanishes(&it.action)));
    match proposal.ending {
        Ending::Holds => {}
        Ending::Stuck => warnings.push(
            "No numbers were found with which all of it holds. The world itself may not allow it."
                .into(),
        ),
        Ending::OutOfEffort | Ending::Stopped => warnings.push(UNFINISHED.into()),
    }
    if proposal.proved.iter().any(|[proved, all]| proved < all) {
        warnings.push(
            "Some of the brains' own expectations were not proved before, and still are not."
                .into(),
        );
    }
    Ok(Proposal {
        files,
        standings: standings.collect(),
        obstacles: Vec::new(),
        notes: seeds.chain(shares).collect(),
        warnings,
    })
}

fn vanishes(action: &str) -> String {
    format!("{action} all but vanishes.")
}

//! Runs the open scenario on many seeds, anew whenever it or one of its brains changes.

use crate::session::{Session, WorldRevision};
use crate::task::{Control, Job, Workers};
use crate::workspace::{Change, Diagnostic, number, parse_toml};
use appetite::internals::{Table, Value};
use appetite_sandbox::{Outcome, Scenario, Setup};
use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Default)]
pub struct Trial {
    /// What the job was started for, and with how many agents.
    asked: Option<(WorldRevision, Option<u64>)>,
    /// `None` once it is done.
    pub job: Option<Job<Result<Vec<Outcome>, String>>>,
    /// One for each expectation. While the job runs, these are of an earlier version.
    pub outcomes: Vec<Outcome>,
    /// Has a figure for the share of each action.
    pub shares: Option<Outcome>,
    /// Why the scenario cannot be run as it is now.
    pub errors: Vec<Diagnostic>,
    /// The scenario that is being run.
    pub scenario: Option<Scenario>,
}

impl Trial {
    pub fn update(&mut self, session: &mut Session, workers: &Workers) {
        let question = Some((session.world_revision(), session.agents));
        if self.asked != question {
            self.asked = question;
            self.start(session, workers);
        }
        if let Some(result) = self.job.as_mut().and_then(Job::finish) {
            self.job = None;
            match result.flatten() {
                Ok(outcomes) => {
                    self.outcomes = outcomes;
                    self.shares = self.outcomes.pop();
                }
                Err(error) => self.errors = vec![Diagnostic::plain(error)],
            }
        }
    }

    /// Leaves the cores to others. The next update begins again.
    pub fn stop(&mut self) {
        if self.job.take().is_some() {
            self.asked = None;
        }
    }

    fn start(&mut self, session: &mut Session, workers: &Workers) {
        self.job = None;
        self.errors.clear();
        let document = session.scenario_document();
        let Some(text) = document.and_then(|it| session.workspace.documents[it].text.clone())
        else {
            return;
        };
        let scenario = match session.scenario_with(Some(&text)) {
            Some(Ok(scenario)) => self.scenario.insert(scenario),
            Some(Err(error)) => {
                return self.errors = Diagnostic::errors(&error, parse_toml(&text).as_ref());
            }
            None => return,
        };
        let text = every_share(scenario).apply(&text, &mut parse_toml);
        let Some(Ok(scenario)) = text.and_then(|text| session.scenario_with(Some(&text))) else {
            return self.errors.push(Diagnostic::plain(
                "the scenario has no room for another expectation".into(),
            ));
        };
        let setup = Setup {
            agents: session.agents,
            ..Setup::default()
        };
        self.job = Some(Job::start(workers, move |control| {
            run(&scenario, &setup, control)
        }));
    }
}

/// An expectation that cannot fail, and has the runs measure the share of each action.
fn every_share(scenario: &Scenario) -> Change {
    let mut shares = Table::default();
    let brains = scenario.brains();
    let actions = brains.iter().flat_map(|brain| brain.actions());
    for name in actions.map(|action| action.name()).chain(["nothing"]) {
        shares.set(name, Value::list([0.0, 1.0].map(number)));
    }
    let mut table = Table::default();
    table.set("share", Value::Table(shares));
    Change::Expect(table)
}

fn run(scenario: &Scenario, setup: &Setup, control: &Control) -> Result<Vec<Outcome>, String> {
    let parts = AtomicU64::new(0);
    let go_on = || {
        let done = parts.fetch_add(1, Ordering::Relaxed);
        let all = Scenario::SEEDS * u64::from(Scenario::PARTS);
        control.report(
            done as f32 / all as f32,
            format!("Running {} seeds", Scenario::SEEDS),
        );
        control.may_go_on()
    };
    let outcomes = scenario.test(setup, Scenario::SEEDS, scenario.length(), &go_on);
    Ok(outcomes
        .map_err(|error| error.to_string())?
        .unwrap_or_default())
}

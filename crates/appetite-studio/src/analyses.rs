//! The analyses of the brain that is being edited. Each runs off the interface's thread.

use crate::task::{Latest, Workers};
use crate::workspace::{Diagnostic, Draft};
use appetite::Brain;
use appetite::internals::{Value, Written};
use appetite_analysis::{Case, Description, Map, Proof, Stretch};
use std::collections::HashMap;

const MAP_CELLS: usize = 72;

/// A draft, and its revision.
pub type DraftRevision = (usize, u64);
/// The brain, the situation's flags, and the axes.
type Question = (DraftRevision, Vec<String>, Vec<String>);

#[derive(Default)]
pub struct Analyses {
    findings: Latest<DraftRevision, Findings>,
    description: Latest<DraftRevision, Description>,
    sweeps: Latest<Question, HashMap<String, Vec<Stretch>>>,
    map: Latest<Question, Result<Map, String>>,
}

/// What is known of a brain as a whole.
#[derive(Clone, Default)]
pub struct Findings {
    /// The brain's errors, or if there are none, its warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// A proof for each expectation. Empty until the proofs are done.
    pub proofs: Vec<Proof>,
    /// Whether these findings are of an earlier revision, or still missing.
    pub is_pending: bool,
}

impl Findings {
    /// The proof of the expectation at a place, unless expectations have come or gone since.
    pub fn proof(&self, place: usize, written: &Written) -> Option<&Proof> {
        let all = written.get(&["expect"]).and_then(Value::as_list);
        let is_current = self.proofs.len() == all.unwrap_or_default().len();
        self.proofs.get(place).filter(|_| is_current)
    }
}

impl Analyses {
    pub fn findings(&mut self, workers: &Workers, index: usize, drafts: &[Draft]) -> Findings {
        let draft = &drafts[index];
        // An invitation may go to any open brain, so an edit to any of them counts.
        let revision = (index, drafts.iter().map(|it| it.revision).sum());
        let Some(brain) = draft.valid_brain() else {
            let diagnostics = draft.errors.clone();
            return Findings {
                diagnostics,
                ..Findings::default()
            };
        };
        let answer = self.findings.ask(workers, revision, || {
            let brain = brain.clone();
            let written = draft.written.clone();
            let others = Vec::from_iter(drafts.iter().filter_map(|it| it.brain.clone()));
            move || {
                let warnings = appetite_analysis::check_among(&brain, &others)
                    .warnings
                    .into_iter();
                Findings {
                    diagnostics: warnings
                        .map(|it| Diagnostic::new(&it.mistake, written.as_ref(), false))
                        .collect(),
                    proofs: appetite_analysis::prove(&brain),
                    is_pending: false,
                }
            }
        });
        let answer = answer.filter(|((known, _), _)| *known == index);
        Findings {
            is_pending: answer.is_none_or(|(known, _)| *known != revision),
            ..answer
                .map(|(_, findings)| findings.clone())
                .unwrap_or_default()
        }
    }

    /// A draft's last valid version, in plain words.
    pub fn description(
        &mut self,
        workers: &Workers,
        index: usize,
        draft: &Draft,
    ) -> Option<&Description> {
        let brain = draft.brain.clone()?;
        let work = || move || appetite_analysis::describe(&brain);
        let ((known, _), description) =
            self.description
                .ask(workers, (index, draft.revision), work)?;
        (*known == index).then_some(description)
    }

    /// What wins along each of these axes.
    pub fn sweeps(
        &mut self,
        workers: &Workers,
        revision: DraftRevision,
        brain: &Brain,
        case: &Case,
        axes: &[String],
    ) -> Option<&HashMap<String, Vec<Stretch>>> {
        let answer = self
            .sweeps
            .ask(workers, (revision, case.flags(), axes.into()), || {
                let brain = brain.clone();
                let case = case.clone();
                let axes = axes.to_vec();
                move || {
                    let sweep = |axis: &str| appetite_analysis::sweep(&brain, axis, &case).ok();
                    let named = |axis: String| Some((axis.clone(), sweep(&axis)?));
                    axes.into_iter().filter_map(named).collect()
                }
            });
        of_draft(answer, revision)
    }

    pub fn map(
        &mut self,
        workers: &Workers,
        revision: DraftRevision,
        brain: &Brain,
        case: &Case,
        axes: &[String; 2],
    ) -> Option<&Result<Map, String>> {
        let answer = self
            .map
            .ask(workers, (revision, case.flags(), axes.into()), || {
                let brain = brain.clone();
                let case = case.clone();
                let [x, y] = axes.clone();
                move || {
                    appetite_analysis::map(&brain, [&x, &y], &case, [MAP_CELLS; 2])
                        .map_err(|it| it.to_string())
                }
            });
        of_draft(answer, revision)
    }
}

/// An answer about an older revision is shown meanwhile, but never an answer about another draft.
fn of_draft<V>(answer: Option<&(Question, V)>, (draft, _): DraftRevision) -> Option<&V> {
    let ((known, ..), value) = answer?;
    (known.0 == draft).then_some(value)
}

//! The analyses of the brain that is being edited. Each runs off the interface's thread.

use crate::desk::{Draft, Remark};
use crate::task::{Latest, Workers};
use appetite::Brain;
use appetite_analysis::{Case, Map, Proof, Stretch};
use std::collections::HashMap;

const MAP_CELLS: usize = 72;

/// A draft, and its revision.
pub type Edition = (usize, u64);
/// Of what brain, in what situation, and along what axes.
type Question = (Edition, Vec<String>, Vec<String>);

#[derive(Default)]
pub struct Study {
    findings: Latest<Edition, Findings>,
    sweeps: Latest<Question, HashMap<String, Vec<Stretch>>>,
    map: Latest<Question, Result<Map, String>>,
}

/// What is known of a brain as a whole.
#[derive(Clone, Default)]
pub struct Findings {
    /// Its errors, or if it has none, its warnings.
    pub remarks: Vec<Remark>,
    /// One for each expectation, or none until they are known.
    pub proofs: Vec<Proof>,
    /// Whether they are those of an earlier revision, or still missing.
    pub is_pending: bool,
}

impl Study {
    pub fn findings(&mut self, workers: &Workers, place: usize, draft: &Draft) -> Findings {
        let (Some(brain), edition) = (draft.sound(), (place, draft.revision)) else {
            let remarks = draft.errors.clone();
            return Findings {
                remarks,
                ..Findings::default()
            };
        };
        let answer = self.findings.ask(workers, edition, || {
            let brain = brain.clone();
            let written = draft.written.clone();
            move || {
                let warnings = appetite_analysis::check(&brain).warnings.into_iter();
                Findings {
                    remarks: warnings
                        .map(|it| Remark::new(&it.mistake, written.as_ref(), false))
                        .collect(),
                    proofs: appetite_analysis::prove(&brain),
                    is_pending: false,
                }
            }
        });
        let answer = answer.filter(|((known, _), _)| *known == place);
        Findings {
            is_pending: answer.is_none_or(|(known, _)| *known != edition),
            ..answer
                .map(|(_, findings)| findings.clone())
                .unwrap_or_default()
        }
    }

    /// What wins along each of these axes.
    pub fn sweeps(
        &mut self,
        workers: &Workers,
        edition: Edition,
        brain: &Brain,
        case: &Case,
        axes: &[String],
    ) -> Option<&HashMap<String, Vec<Stretch>>> {
        let answer = self
            .sweeps
            .ask(workers, (edition, case.flags(), axes.into()), || {
                let (brain, case, axes) = (brain.clone(), case.clone(), axes.to_vec());
                move || {
                    let sweep = |axis: String| {
                        Some((appetite_analysis::sweep(&brain, &axis, &case).ok()?, axis))
                    };
                    axes.into_iter()
                        .filter_map(sweep)
                        .map(|(stretches, axis)| (axis, stretches))
                        .collect()
                }
            });
        of_draft(answer, edition)
    }

    pub fn map(
        &mut self,
        workers: &Workers,
        edition: Edition,
        brain: &Brain,
        case: &Case,
        axes: &[String; 2],
    ) -> Option<&Result<Map, String>> {
        let answer = self
            .map
            .ask(workers, (edition, case.flags(), axes.into()), || {
                let (brain, case, [x, y]) = (brain.clone(), case.clone(), axes.clone());
                move || {
                    appetite_analysis::map(&brain, [&x, &y], &case, [MAP_CELLS; 2])
                        .map_err(|it| it.to_string())
                }
            });
        of_draft(answer, edition)
    }
}

/// An older answer may stand in for a moment, but not one about another brain.
fn of_draft<V>(answer: Option<&(Question, V)>, (draft, _): Edition) -> Option<&V> {
    let ((known, ..), value) = answer?;
    (known.0 == draft).then_some(value)
}

//! The numbers of all a scenario's brains, and the brains that a change to some of them gives.

use crate::file::plain;
use crate::numbers::round::awkwardness;
use crate::{Edit, Keep, Number, NumberKind, count_proved, edits, numbers, with_edits};
use appetite::internals::{Definition, Written};
use appetite::{Brain, BrainError};
use appetite_analysis::{Limits, prove, prove_one};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// For each number that differs from the file, its place in [`Space::numbers`] and its place among its values.
pub(super) type Changes = BTreeMap<usize, usize>;

/// All that may be changed.
pub(super) struct Space<'a> {
    brains: Vec<&'a Brain>,
    /// Each with the place of its brain.
    pub numbers: Vec<(usize, Number)>,
    /// For each brain, the places of the expectations that are proved, and must stay so.
    proved: Vec<Vec<usize>>,
}

#[derive(Clone)]
pub(super) struct Candidate {
    pub changes: Changes,
    /// One for each brain.
    pub brains: Vec<Brain>,
}

impl<'a> Space<'a> {
    pub fn new(brains: Vec<&'a Brain>, keep: &Keep) -> Self {
        let of_brain = |(place, brain): (usize, &&Brain)| {
            numbers(brain, keep).into_iter().map(move |it| (place, it))
        };
        let proved = |brain: &&Brain| {
            let proofs = prove(brain).into_iter().enumerate();
            let proved = proofs.filter(|(_, proof)| proof.is_proved());
            proved.map(|(place, _)| place).collect()
        };
        Self {
            numbers: brains.iter().enumerate().flat_map(of_brain).collect(),
            proved: brains.iter().map(proved).collect(),
            brains,
        }
    }

    pub fn number(&self, index: usize) -> &Number {
        &self.numbers[index].1
    }

    /// The names of the actions that a number bears on.
    pub fn actions_of(&self, index: usize) -> impl Iterator<Item = &str> {
        let (brain, number) = &self.numbers[index];
        let actions = &Definition::of(self.brains[*brain]).actions;
        number.actions.iter().map(|&place| &*actions[place].name)
    }

    /// The place of a number's written value among its values.
    pub fn origin(&self, index: usize) -> usize {
        let number = self.number(index);
        number.values().partition_point(|&it| it < number.value)
    }

    pub fn with(&self, changes: &Changes, index: usize, place: usize) -> Changes {
        let mut changes = changes.clone();
        changes.insert(index, place);
        changes.retain(|&index, place| *place != self.origin(index));
        changes
    }

    /// For each brain.
    pub fn edits(&self, changes: &Changes) -> Vec<Vec<Edit>> {
        let of_brain = |(place, brain): (usize, &&Brain)| {
            let own = changes
                .iter()
                .filter(|(index, _)| self.numbers[**index].0 == place);
            let own =
                own.map(|(&index, &at)| (self.number(index), self.number(index).values()[at]));
            edits(brain, &Vec::from_iter(own))
        };
        self.brains.iter().enumerate().map(of_brain).collect()
    }

    /// How much there is to read in some changes, in lines. A gentle, round and near one counts least.
    pub fn size(&self, changes: &Changes) -> f64 {
        let lines = changes.keys().map(|&index| &self.numbers[index]);
        let lines = BTreeSet::from_iter(lines.map(|(brain, number)| (brain, &number.path)));
        let extras = changes.iter().map(|(&index, &place)| {
            let number = self.number(index);
            let harshness = match number.kind {
                NumberKind::Weight => 0.0,
                NumberKind::Priority => 3.0,
                _ => 0.4,
            };
            let distance = place.abs_diff(self.origin(index)) as f64 / number.values().len() as f64;
            harshness + 2.0 * distance + 0.2 * f64::from(awkwardness(number.values()[place]))
        });
        lines.len() as f64 + extras.sum::<f64>()
    }

    pub fn unchanged(&self) -> Candidate {
        Candidate {
            changes: Changes::new(),
            brains: self.brains.iter().copied().cloned().collect(),
        }
    }

    /// The brains as they would load once the changes were saved. `None` if they would not load.
    pub fn candidate(&self, changes: Changes) -> Option<Candidate> {
        let edits = self.edits(&changes);
        let mut brains = self.unchanged().brains;
        // One of the brains may include another, and then has its edits too. So those with fewer files go first.
        let mut order = Vec::from_iter(0..brains.len());
        order.sort_by_key(|&place| Written::of(&brains[place]).texts().count());
        let mut edited = BTreeMap::new();
        for place in order {
            let brain = with_includes(self.brains[place], &edited).ok()?;
            brains[place] = match edits[place].is_empty() {
                true => brain,
                false => with_edits(&brain, &edits[place]).ok()?,
            };
            if brains[place] != *self.brains[place] {
                let own = Written::of(self.brains[place]).texts().next();
                edited.extend(own.map(|(name, _)| (plain(name.as_ref()), brains[place].clone())));
            }
        }
        Some(Candidate { changes, brains })
    }

    /// Whether all that was proved still is, and the prover's steps that it took to tell.
    pub fn keeps_proofs(&self, candidate: &Candidate) -> (bool, u64) {
        let limits = Limits {
            rivals: 1,
            ..Limits::default()
        };
        let mut steps = 0;
        let brains = candidate.brains.iter().zip(&self.brains).zip(&self.proved);
        let mut changed = brains.filter(|((brain, old), _)| brain != *old);
        let keeps = changed.all(|((brain, _), proved)| {
            proved.iter().all(|&place| {
                let proof = prove_one(brain, place, limits);
                steps += proof.steps;
                proof.is_proved()
            })
        });
        (keeps, steps)
    }

    /// For each brain, how many expectations a test proves, and how many there are.
    pub fn proof_counts(&self, candidate: &Candidate) -> Vec<[usize; 2]> {
        let count = |brain| {
            let proofs = prove(brain);
            [count_proved(&proofs), proofs.len()]
        };
        candidate.brains.iter().map(count).collect()
    }
}

/// A brain as it loads if the files at some paths hold other brains.
fn with_includes(brain: &Brain, others: &BTreeMap<PathBuf, Brain>) -> Result<Brain, BrainError> {
    let mut texts = Written::of(brain).texts();
    let own = texts.next();
    let included = BTreeMap::from_iter(texts.map(|(name, text)| (plain(name.as_ref()), text)));
    let Some((name, text)) = own.filter(|_| included.keys().any(|it| others.contains_key(it)))
    else {
        return Ok(brain.clone());
    };
    let brain_now = Brain::parse_with(name, text, |path| {
        let path = plain(path.as_ref());
        let text = others.get(&path).map(Brain::to_toml);
        text.or_else(|| Some((*included.get(&path)?).into()))
            .ok_or("it was not included before")
    });
    brain_now?.with_name(brain.name())
}

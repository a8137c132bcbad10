//! Reads a brain back in plain words.

mod action;
mod curve;
mod senses;
mod trends;
mod words;

use appetite::Brain;
use appetite::internals::Definition;
use std::fmt;
use words::{list, number, percent};

/// A brain in plain words. It displays as text, with a heading for each target kind and action.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Description {
    /// Sentences about the whole: its priorities, its draws, and the inputs that it measures.
    pub overview: Vec<String>,
    /// The target kinds that there is something to say of, in file order.
    pub kinds: Vec<Described>,
    /// In file order.
    pub actions: Vec<Described>,
}

/// One action or target kind, in plain words.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Described {
    /// Its name in the brain.
    pub name: String,
    /// Each is whole, and on one line unless a name is not.
    pub sentences: Vec<String>,
}

/// Says what a brain does, going by what its curves compute and not by how they are spelled.
///
/// Which way an expression goes with each of its values is found at 200 points, so it is no proof.
///
/// ```
/// let brain = "inputs.health = [0, 100]
///              actions.heal.consider.health = 'falling'".parse()?;
/// let heal = &appetite_analysis::describe(&brain).actions[0];
/// assert_eq!(heal.sentences, ["heal is wanted more as health falls: 0% at 100 and 100% at 0."]);
/// # Ok::<(), appetite::BrainError>(())
/// ```
pub fn describe(brain: &Brain) -> Description {
    let definition = Definition::of(brain);
    let kinds = definition
        .kinds
        .iter()
        .enumerate()
        .map(|(place, kind)| Described {
            name: kind.name.clone(),
            sentences: senses::kind(definition, place),
        });
    let actions = definition.actions.iter().map(|action| Described {
        name: action.name.clone(),
        sentences: action::sentences(brain, action),
    });
    Description {
        overview: overview(definition),
        kinds: kinds.filter(|kind| !kind.sentences.is_empty()).collect(),
        actions: actions.collect(),
    }
}

fn overview(brain: &Definition) -> Vec<String> {
    let mut sentences = vec![match brain.variety {
        0.0 => "The action with the best score is chosen.".into(),
        variety => {
            let top = brain
                .top
                .map_or(String::new(), |top| format!(", {top} at most"));
            format!(
                "One is drawn from the options that score within {} of the best{top}.",
                percent(variety)
            )
        }
    }];
    if brain.actions.iter().any(|it| !it.considerations.is_empty()) {
        sentences.push("A score is an action's weight times its percentages below.".into());
    }
    let fixed = brain
        .actions
        .iter()
        .filter_map(|it| Some((it.priority.as_number()?, &*it.name)));
    let mut fixed = Vec::from_iter(fixed);
    fixed.sort_by(|a, b| b.0.total_cmp(&a.0));
    let tiers = Vec::from_iter(fixed.chunk_by(|a, b| a.0 == b.0));
    if tiers.len() > 1 {
        let tiers = tiers.iter().map(|tier| match tier[0].0 {
            0.0 if tier.len() > 3 => "the rest (0)".into(),
            priority => format!(
                "{} ({})",
                list(tier.iter().map(|it| it.1), "and"),
                number(priority)
            ),
        });
        sentences.push(format!(
            "Priority comes before any score: first {}.",
            Vec::from_iter(tiers).join(", then ")
        ));
    }
    sentences.extend(
        brain
            .inputs
            .iter()
            .filter_map(|input| senses::measure(brain, input, None)),
    );
    sentences
}

impl fmt::Display for Description {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for sentence in &self.overview {
            writeln!(formatter, "{sentence}")?;
        }
        let kinds = self.kinds.iter().map(|kind| ("target ", kind));
        for (prefix, Described { name, sentences }) in
            kinds.chain(self.actions.iter().map(|it| ("", it)))
        {
            writeln!(formatter, "\n{prefix}{name}")?;
            for sentence in sentences {
                writeln!(formatter, "  {sentence}")?;
            }
        }
        Ok(())
    }
}

//! From one moment to an `[[expect]]` for a region around it.
//!
//! The moment is first stripped of what played no part in it (`essence`). A copy of the brain is then bent just
//! enough to choose as is wanted there (`mend`), and the region grows for as long as that copy is proved to (`grow`).
//! So a value is left out if it cannot matter, and what is expected is never far from what the brain does already.

mod agent;
mod essence;
mod grow;
mod mend;
mod sketch;
mod write;

use crate::case::Case;
use crate::expect::{ExpectedRegion, Limits, prove_one};
use crate::ranking::ranked;
use appetite::internals::{Definition, Expectation, Table, quoted};
use appetite::{Blocked, Brain, ExplainedOption, Explanation, TargetId};
use essence::essence;
use mend::Mend;
use sketch::Sketch;
use std::fmt;

/// An expectation that was made from a moment. It displays as TOML, to be added at the end of the brain's file.
#[derive(Clone)]
#[non_exhaustive]
pub struct NewExpectation {
    /// No other expectation of the brain has it.
    pub name: String,
    /// Its keys.
    pub table: Table,
    /// Whether it is proved already, so that there is nothing to tune.
    pub holds: bool,
    /// What its author should know, in whole sentences.
    pub notes: Vec<String>,
}

/// Why a moment makes no expectation.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ExpectError {
    /// The situation, or the action, is not one of this brain.
    #[error(transparent)]
    Situation(#[from] appetite::Error),
    /// No change to a score or a condition could have the option chosen there. It says why.
    #[error("{0}")]
    Impossible(String),
}

/// An action by its place, and its target in the case.
type Choice = (usize, Option<TargetId>);

/// Expects an action to be chosen in a region around a situation. It gives only the values that matter, in round numbers.
///
/// With no `target`, any of the action's will do.
///
/// ```
/// let brain = "inputs = { hunger = [0, 100], mood = [0, 1] }
///              actions.eat.consider.hunger = 'rising'
///              actions.work.weight = 0.8".parse()?;
/// let mut case = appetite_analysis::Case::default();
/// case.inputs.push(("hunger".into(), 73.2));
/// let expectation = appetite_analysis::should_choose(&brain, &case, "eat", None)?;
/// assert!(expectation.to_string().contains("given.hunger = [70, 100]\nchoose = \"eat\""));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn should_choose(
    brain: &Brain,
    case: &Case,
    action: &str,
    target: Option<TargetId>,
) -> Result<NewExpectation, ExpectError> {
    let definition = Definition::of(brain);
    let place = crate::why_not::place_of(brain, action)?;
    let mut notes = Vec::new();
    let case = expressible(brain, case, &mut notes)?;
    let explanation = brain.explain(&case)?;
    let mut options = ranked(&explanation).into_iter();
    let is_meant = |it: &&ExplainedOption| {
        it.action == action && target.is_none_or(|id| it.target == Some(id))
    };
    let Some(option) = options.find(is_meant) else {
        return Err(no_such_option(definition, place, target));
    };
    refuse_the_impossible(definition, &case, option, &explanation)?;
    if let (Some(Blocked::When | Blocked::Require | Blocked::Until), Some(because)) =
        (option.blocked, &option.because)
    {
        notes.push(format!(
            "No tuning can mend this alone, since {} is blocked: {because}. Loosen that condition.",
            option.title()
        ));
    }

    let wanted = (place, option.target);
    let case = essence(brain, case, Some(wanted));
    let mend = Mend::toward(brain, &case, wanted)?;
    let chosen = [(place, target)];
    let name = match explanation
        .choice
        .as_ref()
        .filter(|_| !explanation.is_chosen(option))
    {
        Some(choice) if choice.action == action => format!("{action} picks the right target"),
        Some(choice) => format!("{action} rather than {}", choice.action),
        None => format!("chooses {action}"),
    };
    let mut new = finish(brain, &case, &mend, &chosen, &name, notes)?;
    if new.holds {
        new.notes.push(format!(
            "The brain chooses {action} here already. If the agent did not, it had an order, a lock or a bar, or had yet to take its turn."
        ));
    }
    Ok(new)
}

/// Expects what the brain chooses in a situation, or can draw there, to be chosen in a region around it. That may be nothing.
pub fn expect_as_is(brain: &Brain, case: &Case) -> Result<NewExpectation, ExpectError> {
    let mut notes = Vec::new();
    let case = expressible(brain, case, &mut notes)?;
    let explanation = brain.explain(&case)?;
    let options = explanation.options.iter();
    let possible = options.filter(|it| it.chance.is_some() || explanation.is_chosen(it));
    let mut names = Vec::from_iter(possible.map(|option| &*option.action));
    names.dedup();
    let place = |name: &str| crate::why_not::place_of(brain, name);
    let chosen: Result<Vec<_>, appetite::Error> =
        names.iter().map(|name| Ok((place(name)?, None))).collect();
    let winner = explanation.choice.as_ref();
    let winner = winner
        .map(|it| place(&it.action).map(|place| (place, it.target)))
        .transpose()?;
    let case = essence(brain, case, winner);
    let name = if names.is_empty() {
        "nothing".into()
    } else {
        names.join(" or ")
    };
    let mend = Mend::none(Definition::of(brain), &case, winner);
    finish(
        brain,
        &case,
        &mend,
        &chosen?,
        &format!("chooses {name}"),
        notes,
    )
}

/// An expectation has no switch for a single action.
fn expressible(brain: &Brain, case: &Case, notes: &mut Vec<String>) -> Result<Case, ExpectError> {
    brain.explain(case)?;
    let mut case = case.filled(brain);
    let definition = Definition::of(brain);
    case.switches.retain(|(name, on)| {
        let Some(action) = definition.actions.iter().find(|it| it.name == *name) else {
            return true;
        };
        if *on != action.enabled {
            notes.push(format!("The game had flipped the switch of {name}. An expectation has that as the file does, and can set only a group's."));
        }
        false
    });
    Ok(case)
}

fn no_such_option(brain: &Definition, action: usize, target: Option<TargetId>) -> ExpectError {
    let action = &brain.actions[action];
    let Some((kind, id)) = action.kind.zip(target) else {
        return appetite::Error::TargetNotTaken(action.name.as_str().into()).into();
    };
    ExpectError::Impossible(format!(
        "{} does not consider the {} with the id {id} here: it is unknown, too far off, full or not among the nearest",
        quoted(&action.name),
        quoted(&brain.kinds[kind].name)
    ))
}

fn refuse_the_impossible(
    brain: &Definition,
    case: &Case,
    option: &ExplainedOption,
    explanation: &Explanation,
) -> Result<(), ExpectError> {
    let running = explanation.options.iter().find(|it| it.running);
    let lock = running.filter(|_| {
        !option.running
            && case
                .run(brain)
                .is_some_and(|(action, step)| action.is_locked(step))
    });
    let cause = match (option.blocked, lock) {
        (_, Some(running)) => format!("the agent is locked in {}", running.title()),
        (
            None | Some(Blocked::When | Blocked::Require | Blocked::Until | Blocked::Threshold),
            _,
        ) => return Ok(()),
        _ => option.because.clone().unwrap_or_default(),
    };
    Err(ExpectError::Impossible(format!(
        "{} cannot be chosen here, whatever it scores: {cause}",
        option.title()
    )))
}

fn finish(
    brain: &Brain,
    case: &Case,
    mend: &Mend,
    chosen: &[Choice],
    name: &str,
    mut notes: Vec<String>,
) -> Result<NewExpectation, ExpectError> {
    let definition = Definition::of(brain);
    let listed = Expectation::list(brain);
    let mut sketch = Sketch::of(definition, case, chosen);
    let mut opposed = Vec::new();
    for listed in &listed {
        let Ok(other) = listed.checked else { continue };
        if chosen
            .iter()
            .any(|&(action, _)| sketch::may_allow(other, action))
        {
            continue;
        }
        if !chosen.is_empty() && ExpectedRegion::new(definition, other).contains(case) {
            notes.push(format!("This contradicts the expectation {}, which covers the same moment. Narrow or remove one of the two.", quoted(&listed.name)));
        }
        opposed.push(other);
    }
    grow::grow(&mut sketch, mend, opposed);

    let mut names = (1..).map(|count| match count {
        1 => name.to_owned(),
        _ => format!("{name} ({count})"),
    });
    let name = names
        .find(|name| listed.iter().all(|it| it.name != *name))
        .unwrap_or_default();
    let mut new = NewExpectation {
        table: write::table(&sketch, &name),
        name,
        holds: false,
        notes,
    };
    let layered = brain.with_layer(&new.to_string()).map_err(|error| {
        let cause = error
            .mistakes()
            .first()
            .map(|it| it.message())
            .unwrap_or_default();
        ExpectError::Impossible(format!(
            "this moment cannot be written as an expectation: {cause}"
        ))
    })?;
    let limits = Limits {
        rivals: 1,
        ..Limits::default()
    };
    new.holds = prove_one(&layered, 0, limits).is_proved();
    Ok(new)
}

impl fmt::Display for NewExpectation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // The file may not end its last line.
        writeln!(formatter, "\n[[expect]]")?;
        for entry in &self.table.0 {
            match entry.item.value.as_table() {
                Some(table) => table.0.iter().try_for_each(|inner| {
                    writeln!(
                        formatter,
                        "{}.{} = {}",
                        entry.key,
                        Table::key(&inner.key),
                        inner.item.value
                    )
                })?,
                None => writeln!(formatter, "{} = {}", entry.key, entry.item.value)?,
            }
        }
        Ok(())
    }
}

impl fmt::Debug for NewExpectation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

//! What keeps an action from winning, and what would make it win.

use crate::bounds::Bounds;
use crate::case::Case;
use crate::landmarks::{choice_terms, with_kind};
use crate::prover::{Effort, FAR, Model, Quantity, Question, Region, reach, rounder_values};
use crate::ranking::ranked;
use appetite::internals::{Definition, Hold, Term, flushed};
use appetite::{Brain, Error, ExplainedOption, Explanation, Situation, TargetId};
use std::collections::BTreeSet;

/// The most steps for one value, and for all of them.
const EFFORT_EACH: u64 = 10_000_000;
const EFFORT_IN_ALL: u64 = 100_000_000;

/// Why an action does not win in one situation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WhyNot {
    /// Whether it is chosen after all, or in a brain with `variety`, can be drawn.
    pub wins: bool,
    /// In a sentence or two.
    pub reason: String,
    /// Each value that could make it win by changing alone. Inputs come first, in file order.
    pub flips: Vec<Flip>,
    /// False if the effort ran out, so that there may be more flips.
    pub complete: bool,
    /// Every option, as things stand.
    pub explanation: Explanation,
}

/// The least change to one value that makes an action win.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flip {
    /// An input's name. With a `target`, a field's, or one such as `distance` or `seen`.
    pub name: String,
    /// The kind and id of the target whose value it is.
    pub target: Option<(String, TargetId)>,
    /// The value as it is now.
    pub from: f32,
    /// The very nearest value that wins, within its range.
    pub value: f32,
    /// A rounder value that wins too, at most a thousandth of the range farther off.
    pub rounded: f32,
    /// The names of its values, each of which stands for its index. Empty for a plain number.
    pub values: Vec<String>,
}

/// Says why an action does not win, and finds for each input the nearest value at which it would.
///
/// The effort is 10 million steps for one value, and 100 million in all.
///
/// ```
/// let brain = "inputs.hunger = [0, 100]
///              actions.eat.consider.hunger = 'rising'
///              actions.work.weight = 0.5".parse()?;
/// let mut case = appetite_analysis::Case::default();
/// case.inputs.push(("hunger".into(), 20.0));
/// let answer = appetite_analysis::why_not(&brain, "eat", &case)?;
/// assert_eq!((&*answer.flips[0].name, answer.flips[0].rounded), ("hunger", 50.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn why_not(brain: &Brain, action: &str, case: &Case) -> Result<WhyNot, Error> {
    let definition = Definition::of(brain);
    let explanation = brain.explain(case)?;
    let place = place_of(brain, action)?;
    let rows = explanation
        .options
        .iter()
        .filter(|row| row.action == action);
    let wins = rows.clone().any(|row| can_win(row, &explanation));
    let held_off = held_off(definition, case, action, &explanation).filter(|_| !wins);
    let mut answer = WhyNot {
        wins,
        reason: held_off.unwrap_or_else(|| reason(rows.collect(), wins, &explanation)),
        flips: Vec::new(),
        complete: true,
        explanation,
    };
    if wins {
        return Ok(answer);
    }
    let mut region = Region::only(definition, case);
    let question = Question::wins(definition, place);
    let mut effort = Effort(EFFORT_IN_ALL);
    for quantity in read_by(definition, &region) {
        let now = region.bounds(quantity);
        match effort.lend(EFFORT_EACH, |effort| {
            flip(&mut region, quantity, &question, effort)
        }) {
            Ok(flip) => answer.flips.extend(flip),
            Err(()) => answer.complete = false,
        }
        region.given.insert(quantity, now);
    }
    Ok(answer)
}

pub(crate) fn place_of(brain: &Brain, action: &str) -> Result<usize, Error> {
    let mut actions = Definition::of(brain).actions.iter();
    actions
        .position(|known| known.name == action)
        .ok_or_else(|| {
            // The library words this refusal, with the nearest name.
            let refusal = brain.decide(Situation::new().running(action, None));
            refusal.expect_err("there is no such action")
        })
}

/// Names the hold or the lock of the running option, if that is what keeps an eligible action out.
fn held_off(
    brain: &Definition,
    case: &Case,
    action: &str,
    explanation: &Explanation,
) -> Option<String> {
    let (running, step) = case.run(brain)?;
    let winner = explanation
        .options
        .iter()
        .find(|it| it.running && explanation.is_chosen(it))?;
    let mut options = ranked(explanation).into_iter();
    let row = options
        .find(|it| it.action == action)
        .filter(|it| it.blocked.is_none())?;
    let [name, rival] = [row, winner].map(ExplainedOption::title);
    let at_step = |key: &str| format!("its step `{}` has `{key} = true`", running.steps[step].name);
    if running.is_locked(step) {
        let cause = if running.locked {
            "it has `locked = true`".into()
        } else {
            at_step("locked")
        };
        return Some(format!(
            "{name} is eligible, but {rival} is locked: {cause}, so nothing can interrupt it."
        ));
    }
    if !winner.held || winner.priority > row.priority {
        return None;
    }
    let cause = match (running.steps.get(step), running.hold) {
        (Some(step), _) if step.hold => at_step("hold"),
        (Some(step), _) if step.detached => at_step("detached"),
        (_, Hold::For(hold)) => {
            let hold = hold as f64 / 1e9;
            let left = ((hold - f64::from(case.elapsed)) * 1000.0).round() / 1000.0;
            format!("its `hold` of {hold} s has {left} s left")
        }
        _ => "it has `hold = true`".into(),
    };
    let score = row.competes?;
    let unheld = winner.score.unwrap_or(0.0) * running.commitment;
    let outlook = if score > unheld {
        "would beat it"
    } else {
        "would still lose to it"
    };
    Some(format!(
        "{name} is eligible, but {rival} is held: {cause}, so only a priority above {} can interrupt it. \
         Without the hold, {name} {outlook}, with {score:.3} against {unheld:.3}.",
        winner.priority?
    ))
}

/// The inputs, fields, percepts and distances that can bear on the choice.
fn read_by(brain: &Definition, region: &Region) -> BTreeSet<Quantity> {
    let mut read = BTreeSet::from_iter((0..region.targets.len()).map(Quantity::Distance));
    for action in &brain.actions {
        for term in choice_terms(action) {
            match with_kind(action.kind, term) {
                (_, Term::Input(input)) => _ = read.insert(Quantity::Input(input)),
                (Some(kind), Term::Field(field)) => {
                    read.extend(region.targets_of(kind).map(|it| Quantity::Field(it, field)));
                }
                (Some(kind), Term::Percept(percept)) => {
                    read.extend(
                        region
                            .targets_of(kind)
                            .map(|it| Quantity::Percept(it, percept)),
                    );
                }
                _ => {}
            }
        }
    }
    read
}

fn flip(
    region: &mut Region,
    quantity: Quantity,
    question: &Question,
    effort: &mut Effort,
) -> Result<Option<Flip>, ()> {
    let from = region.default_value(quantity);
    let (low, high) = match (region.range(quantity), quantity) {
        (Some(range), _) => (range.low, range.high),
        (_, Quantity::Distance(target)) => {
            let reach = reach(region.brain)[region.targets[target].0];
            (0.0, reach.map_or(FAR, f32::next_up))
        }
        _ => return Ok(None),
    };
    let is_flag = region.is_flag(quantity);
    let start = if from.is_finite() {
        from
    } else if from > 0.0 {
        high
    } else {
        low
    };
    let is_whole = region.is_whole(quantity);
    let values = region.variable(quantity).map(|it| it.values.clone());
    // A case may hold a value that the variable cannot have. Adding 0 turns -0 into 0.
    let [below, above] = match is_whole {
        true => [start.floor(), start.ceil()].map(|end| end.clamp(low, high) + 0.0),
        false => [start; 2],
    };
    let mut search = |bounds, lowest, effort: &mut Effort| {
        region.given.insert(quantity, bounds);
        let models = Model::covering(region, effort).ok_or(())?;
        let found = models
            .iter()
            .map(|model| model.first(question, bounds, lowest, effort));
        found
            .filter_map(Result::transpose)
            .collect::<Result<Vec<_>, _>>()
    };
    let mut found = search(Bounds::new(above, above.max(high)), true, effort)?;
    found.extend(search(Bounds::new(below.min(low), below), false, effort)?);
    let gap = |a: f32, b: f32| (f64::from(a) - f64::from(b)).abs();
    let Some(value) = found
        .into_iter()
        .min_by(|a, b| gap(*a, start).total_cmp(&gap(*b, start)))
        .map(flushed)
    else {
        return Ok(None);
    };

    // A distance may have no limit, and then its own size is the better measure.
    let room = gap(low, high).min(100.0 * f64::from(value.abs().max(1.0))) / 1000.0;
    let beyond = (f64::from(value) + room.copysign(f64::from(value) - f64::from(start))) as f32;
    let mut tries = Vec::from_iter(
        rounder_values(beyond)
            .zip(rounder_values(value))
            .flat_map(<[_; 2]>::from),
    );
    tries.retain(|&tried| gap(tried, value) <= room * 1.001 && (low..=high).contains(&tried));
    tries.retain(|tried| !is_whole || tried.fract() == 0.0);
    let wins = |tried: &f32| {
        search(Bounds::exactly(*tried), true, effort).is_ok_and(|found| !found.is_empty())
    };
    let rounded = tries.into_iter().find(wins).unwrap_or(value);
    // Any number but 0 would do for a flag, and a game gives it 1.
    let (value, rounded) = if is_flag && value != 0.0 {
        (1.0, 1.0)
    } else {
        (value, rounded)
    };

    let target = quantity.target().map(|target| region.targets[target]);
    let target = target.map(|(kind, id)| (region.brain.kinds[kind].name.clone(), id.into()));
    Ok(region.key(quantity).map(|name| Flip {
        name,
        target,
        from,
        value,
        rounded,
        values: values.unwrap_or_default(),
    }))
}

/// Says in a sentence or two why one option of an explanation wins or loses.
pub fn why_option(option: &ExplainedOption, explanation: &Explanation) -> String {
    reason(vec![option], can_win(option, explanation), explanation)
}

fn can_win(row: &ExplainedOption, explanation: &Explanation) -> bool {
    explanation.is_chosen(row) || row.chance.is_some()
}

/// Says why the best of an action's options wins or loses.
fn reason(rows: Vec<&ExplainedOption>, wins: bool, explanation: &Explanation) -> String {
    let rank = |row: &ExplainedOption| {
        (
            row.blocked.is_none(),
            row.priority,
            row.competes.or(row.score),
        )
    };
    let best = |best: &ExplainedOption, row: &ExplainedOption| rank(row) > rank(best);
    let chance: f32 = rows.iter().filter_map(|row| row.chance).sum();
    let is_choice = rows.iter().any(|row| explanation.is_chosen(row));
    let Some(row) = rows
        .into_iter()
        .reduce(|a, b| if best(a, b) { b } else { a })
    else {
        return explanation.summary.clone();
    };
    let name = row.title();
    if is_choice {
        return explanation.summary.clone();
    } else if wins {
        return format!(
            "{} can be drawn, with a chance of {:.0}%, though not with this seed.",
            row.action,
            chance * 100.0
        );
    } else if let Some((blocked, because)) = row.blocked.zip(row.because.as_ref()) {
        return format!("{name} is blocked by `{blocked}`: {because}.");
    }
    let winner = explanation
        .options
        .iter()
        .find(|row| explanation.is_chosen(row));
    let Some(winner) = winner.filter(|winner| {
        !winner.held && rank(winner) >= rank(row) || winner.priority > row.priority
    }) else {
        return format!("{name} is eligible, but {}", explanation.summary);
    };
    let number = |number: Option<f32>| number.unwrap_or(f32::NAN);
    let rival = winner.title();
    let score = number(row.competes);
    let needed = number(winner.competes);
    if winner.priority > row.priority {
        let (own, higher) = (number(row.priority), number(winner.priority));
        return format!(
            "{name} has priority {own}, and {rival} is eligible at priority {higher}, so no score can win."
        );
    } else if score == needed {
        return format!(
            "{name} ties with {rival} at {score:.3}, and ties go to what is running, then to what comes first in the file."
        );
    }
    let [own_edge, edge] = [row, winner].map(|it| {
        if it.running {
            " with its commitment"
        } else {
            ""
        }
    });
    let weakest = row
        .considerations
        .iter()
        .min_by(|a, b| a.score.total_cmp(&b.score));
    let weakest = weakest.filter(|weakest| weakest.score < 1.0 && row.considerations.len() > 1);
    let weakest = weakest.map_or(String::new(), |it| {
        format!(
            " Its lowest consideration is {}, at {:.3}.",
            it.label, it.score
        )
    });
    format!("{name} scores {score:.3}{own_edge}, and {rival} scores {needed:.3}{edge}.{weakest}")
}

//! Why an agent chooses as it does.

mod needs;
mod senses;

pub use senses::{ExplainedMeasure, ExplainedSight, Unseen};

use crate::choose::{Blocked, Candidate, Cause, Examination, Examined, Wait};
use crate::definition::{Action, Definition};
use crate::ids::TargetId;
use crate::time;
use std::fmt;
use std::time::Duration;

/// One choice, with every option and every value behind it.
///
/// It displays as [`summary`](Self::summary) and a line for each option, measured input and sight.
///
/// ```
/// let brain = appetite::Brain::parse(
///     "inputs.hunger = [0, 100]
///      actions.eat.when = 'hunger > 50'
///      actions.idle.weight = 0.2",
/// )?;
/// let explanation = brain.explain([("hunger", 30.0)])?;
/// assert_eq!(explanation.choice.unwrap().action, "idle");
/// assert_eq!(explanation.options[0].blocked, Some(appetite::Blocked::When));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// What the rules give now. That can be its order. For an agent that is locked, it is what it runs.
    pub choice: Option<Chosen>,
    /// In file order, then by target id. An action with a target and no option has one row too.
    pub options: Vec<ExplainedOption>,
    /// Why the winner won, in a sentence.
    pub summary: String,
    /// The measured inputs, in file order. Only an agent in a crowd has any.
    pub measures: Vec<ExplainedMeasure>,
    /// For each kind with `sight`, up to 8 of the nearest shared targets: whether each is in sight now, and why not.
    pub sights: Vec<ExplainedSight>,
}

/// The option that won.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chosen {
    /// The action's name.
    pub action: String,
    /// Its target, if it takes one.
    pub target: Option<TargetId>,
    /// Without commitment or luck. NaN if it has none, and is only chosen because it is held, locked or ordered.
    pub score: f32,
}

/// One row of an [`Explanation`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ExplainedOption {
    /// The action's name.
    pub action: String,
    /// The kind of target that the action takes, if any.
    pub kind: Option<String>,
    /// `None` if the action takes no target, or has none to consider.
    pub target: Option<TargetId>,
    /// Without commitment or luck. `None` if it is invalid, or has no target.
    pub score: Option<f32>,
    /// The score that it competes with: with commitment and luck if it is running, and ∞ if it is held.
    /// `None` if it is blocked.
    pub competes: Option<f32>,
    /// `None` if it has no target.
    pub priority: Option<f32>,
    /// `None` if it has no target.
    pub weight: Option<f32>,
    /// Whether it is the running option.
    pub running: bool,
    /// Whether it is running, and held.
    pub held: bool,
    /// The share of draws that it would win, if `variety` has it in the pool.
    pub chance: Option<f32>,
    /// What keeps it from being chosen, if anything does.
    pub blocked: Option<Blocked>,
    /// The same in words: which clause failed, which consideration vetoed, how many targets were too far.
    pub because: Option<String>,
    /// How long the cooldown or the bar that blocks it has left.
    pub time_left: Option<Duration>,
    /// How many failures led to that bar. `None` if the game set it.
    pub failures: Option<u32>,
    /// In file order.
    pub considerations: Vec<ExplainedConsideration>,
    /// The measured fields of its target that it reads. Only an agent in a crowd has any.
    pub measures: Vec<ExplainedMeasure>,
}

/// What one consideration saw, and made of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExplainedConsideration {
    /// Its key under `consider`.
    pub label: String,
    /// Its input, in the game's units.
    pub value: f32,
    /// That value within its range, from 0 to 1.
    pub x: f32,
    /// Its curve at `x`.
    pub score: f32,
}

impl Explanation {
    /// Whether one of its options is the one that is chosen.
    pub fn is_chosen(&self, option: &ExplainedOption) -> bool {
        let choice = self.choice.as_ref();
        choice.is_some_and(|it| it.action == option.action && it.target == option.target)
    }

    /// Makes a waiting order the choice.
    pub(crate) fn with_order(mut self, action: &str, target: Option<(&str, TargetId)>) -> Self {
        let mut choice = Chosen {
            action: action.into(),
            target: target.map(|(_, id)| id),
            score: f32::NAN,
        };
        let mut options = self.options.iter();
        let option = options.find(|it| it.action == action && it.target == choice.target);
        choice.score = option.and_then(|it| it.score).unwrap_or(f32::NAN);
        self.choice = Some(choice);
        self.summary = format!(
            "{} is next: it is ordered, and nothing of a higher priority is eligible.",
            title(action, target)
        );
        self
    }

    pub(crate) fn new(brain: &Definition, examination: Examination, ordered: bool) -> Self {
        let summary = summarize(brain, &examination, ordered);
        let examined = examination
            .options
            .into_iter()
            .map(|option| (option.candidate.action, explain(brain, option)));
        let empty = examination
            .without_target
            .into_iter()
            .map(|(place, counts)| (place, explain_absence(brain, place, counts)));
        let mut options: Vec<_> = examined.chain(empty).collect();
        options.sort_by_key(|(place, _)| *place);
        // An action that is switched off says so first even if it has no target, since a target would not help it.
        for (place, option) in &mut options {
            let switches = &examination.switched_off[*place];
            if !switches.is_empty() {
                let mut because = name_switches(brain, *place, switches);
                if let (Some(Blocked::NoTarget), Some(absence)) = (option.blocked, &option.because)
                {
                    because = format!("{because}; also, {absence}");
                }
                option.because = Some(because);
            }
        }
        Self {
            choice: examination
                .choice
                .map(|choice| Chosen::new(brain, choice.action, choice.target.id, choice.score)),
            options: options.into_iter().map(|(_, option)| option).collect(),
            summary,
            measures: Vec::new(),
            sights: Vec::new(),
        }
    }
}

impl Chosen {
    pub(crate) fn new(brain: &Definition, action: usize, target: u64, score: f32) -> Self {
        let action = &brain.actions[action];
        Self {
            action: action.name.clone(),
            target: action.kind.map(|_| TargetId(target)),
            score,
        }
    }
}

fn explain(brain: &Definition, examined: Examined) -> ExplainedOption {
    let option = examined.candidate;
    let action = &brain.actions[examined.candidate.action];
    let considerations = action.considerations.iter().zip(&examined.considerations);
    let considerations = considerations.map(|(each, &[value, x, score])| ExplainedConsideration {
        label: each.label.clone(),
        value,
        x,
        score,
    });
    let wait = match examined.cause {
        Some(Cause::Wait(wait)) => Some(wait),
        Some(Cause::Cooldown(left, _)) => Some(Wait { left, failures: 0 }),
        _ => None,
    };
    ExplainedOption {
        action: action.name.clone(),
        kind: action.kind.map(|kind| brain.kinds[kind].name.clone()),
        target: action.kind.map(|_| TargetId(option.target.id)),
        // Adding 0 turns the -0 of a veto under a negative weight into 0.
        score: (!option.score.is_nan()).then_some(option.score + 0.0),
        competes: option.blocked.is_none().then_some(option.rank.competes),
        priority: Some(option.rank.priority),
        weight: Some(examined.weight),
        running: option.running,
        held: option.held,
        chance: examined.chance,
        blocked: option.blocked,
        because: option
            .blocked
            .map(|blocked| because(brain, action, &examined, blocked)),
        time_left: wait.map(|wait| time::to_duration(wait.left)),
        failures: wait
            .map(|wait| wait.failures)
            .filter(|&failures| failures > 0),
        considerations: considerations.collect(),
        measures: Vec::new(),
    }
}

fn because(brain: &Definition, action: &Action, examined: &Examined, blocked: Blocked) -> String {
    let veto = examined
        .considerations
        .iter()
        .position(|&[.., score]| score == 0.0);
    match (&examined.cause, blocked, veto) {
        (Some(Cause::Fault(fault)), ..) => fault.describe(brain),
        (Some(Cause::Clause(clause)), Blocked::Until, _) => clause.describe("holds already"),
        (Some(Cause::Clause(clause)), ..) => clause.describe("does not hold"),
        (&Some(Cause::Cooldown(left, length)), ..) => {
            let [left, length] = [left, length].map(time::reading);
            format!("its cooldown of {length} s has {left} s left")
        }
        (Some(Cause::Wait(wait)), ..) => {
            let left = time::reading(wait.left);
            match wait.failures {
                0 => format!("the game has barred it for {left} s more"),
                1 => format!("it is barred for {left} s more, after 1 failure"),
                failures => format!("it is barred for {left} s more, after {failures} failures"),
            }
        }
        (Some(Cause::Lack(lack, refusals)), ..) => needs::describe(brain, action, *lack, refusals),
        (_, Blocked::Invited, _) => "it starts only by invitation or by order".into(),
        (.., Some(veto)) if examined.candidate.score == 0.0 => {
            format!("{:?} scores 0", action.considerations[veto].label)
        }
        _ if examined.candidate.running && action.commitment > 1.0 => {
            format!(
                "even with a commitment of {}, its score is not above {}",
                action.commitment, action.threshold
            )
        }
        _ => format!("its score is not above {}", action.threshold),
    }
}

fn name_switches(brain: &Definition, action: usize, switched_off: &[Option<usize>]) -> String {
    let groups = &brain.actions[action].groups;
    let phrases = switched_off.iter().map(|group| match *group {
        Some(group) => format!("its group `{}` is off", brain.groups[groups[group]].name),
        None => "its switch is off".into(),
    });
    Vec::from_iter(phrases).join(", and ")
}

fn explain_absence(brain: &Definition, place: usize, counts: [usize; 2]) -> ExplainedOption {
    let action = &brain.actions[place];
    let kind = action.kind.map(|kind| brain.kinds[kind].name.clone());
    let has_sight = action
        .kind
        .is_some_and(|kind| brain.kinds[kind].sight.is_some());
    let is_grid = action
        .kind
        .is_some_and(|kind| brain.kinds[kind].grid.is_some());
    let because = match counts {
        [0, 0] if has_sight => format!(
            "the agent remembers no {:?}",
            kind.as_deref().unwrap_or_default()
        ),
        [_, 0] if is_grid => "no point of the grid is in reach".into(),
        [0, 0] => format!("there is no {:?}", kind.as_deref().unwrap_or_default()),
        [too_far, full] => format!("{too_far} too far, {full} full"),
    };
    ExplainedOption {
        action: action.name.clone(),
        kind,
        blocked: Some(Blocked::NoTarget),
        because: Some(because),
        ..Default::default()
    }
}

fn summarize(brain: &Definition, examination: &Examination, ordered: bool) -> String {
    let Some(winner) = examination.choice else {
        return "Nothing is chosen: every option is blocked.".into();
    };
    let title = |option: &Candidate| {
        let action = &brain.actions[option.action];
        title(
            &action.name,
            action
                .kind
                .map(|kind| (&*brain.kinds[kind].name, TargetId(option.target.id))),
        )
    };
    let is_winner = |option: &&Examined| option.candidate.file_order() == winner.file_order();
    let examined = examination.options.iter().find(is_winner);
    let chance = examined.and_then(|option| option.chance);
    let pool = examination
        .options
        .iter()
        .filter(|option| option.chance.is_some())
        .count();
    let rivals = examination
        .options
        .iter()
        .filter(|option| !is_winner(option))
        .map(|option| option.candidate);
    let rival = rivals
        .filter(|option| option.blocked.is_none())
        .max_by(Candidate::compare);

    let name = title(&winner);
    let score = Rounded(winner.score);
    let reason = match (rival, chance) {
        _ if examination.bound && ordered || examination.order_wins => {
            "goes on: the agent is under an order".into()
        }
        _ if examination.bound => "goes on: the agent is locked".into(),
        (_, Some(chance)) if pool > 1 => format!(
            "is drawn from a pool of {pool}, with a chance of {:.0}%",
            chance * 100.0
        ),
        (None, _) => "wins: nothing else is eligible".into(),
        (Some(rival), _) if rival.rank.priority < winner.rank.priority => {
            format!(
                "wins on priority: {} against {} for {}",
                winner.rank.priority,
                rival.rank.priority,
                title(&rival)
            )
        }
        _ if winner.held => {
            "goes on: it is held, and nothing of a higher priority is eligible".into()
        }
        (Some(rival), _) if winner.running && winner.score <= rival.score => {
            let competes = Rounded(winner.rank.competes);
            format!(
                "goes on: as it is running, its {score} counts as {competes}, against {} for {}",
                Rounded(rival.score),
                title(&rival)
            )
        }
        (Some(rival), _) if rival.rank.competes == winner.rank.competes => {
            let rule = if rival.action == winner.action {
                "the lower id"
            } else {
                "the earlier action in the file"
            };
            format!("ties with {} at {score}, and {rule} wins", title(&rival))
        }
        (Some(rival), _) => format!(
            "wins on score: {score} against {} for {}",
            Rounded(rival.rank.competes),
            title(&rival)
        ),
    };
    match examined.and_then(|option| option.nan_until) {
        Some(fault) => format!("{name} {reason}. But {}.", fault.describe(brain)),
        None => format!("{name} {reason}."),
    }
}

pub(crate) fn title(action: &str, target: Option<(&str, TargetId)>) -> String {
    match target {
        Some((kind, id)) => format!("{action} ({kind} {id})"),
        None => action.into(),
    }
}

/// A score to three decimals, or in scientific notation if that would hide it.
struct Rounded(f32);

impl fmt::Display for Rounded {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            score if score > 0.0 && score < 0.001 => write!(formatter, "{score:.2e}"),
            score => write!(formatter, "{score:.3}"),
        }
    }
}

impl ExplainedOption {
    /// The action, and its target if it has one: `eat (food 7)`.
    pub fn title(&self) -> String {
        title(&self.action, self.kind.as_deref().zip(self.target))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.summary)?;
        for option in &self.options {
            write!(formatter, "\n  {}:", option.title())?;
            if let Some(score) = option.score {
                write!(formatter, " {}", Rounded(score))?;
            }
            if let (Some(blocked), Some(because)) = (option.blocked, &option.because) {
                write!(formatter, " [{blocked}] {because}")?;
            }
        }
        for measure in &self.measures {
            write!(formatter, "\n  {measure}")?;
        }
        self.sights
            .iter()
            .try_for_each(|sight| write!(formatter, "\n  {sight}"))
    }
}

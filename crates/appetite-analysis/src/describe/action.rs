//! One action in words: what it takes, when it starts, how much it is wanted, and how it goes on.

use super::curve;
use super::trends::trends;
use super::words::{Words, list, number, seconds};
use appetite::internals::{Action, Definition, Expr, Hold, Need, Step};
use appetite::{Brain, Combine};

/// The `commitment` that goes without saying.
const USUAL_COMMITMENT: f32 = 1.25;

pub(super) fn sentences(brain: &Brain, action: &Action) -> Vec<String> {
    let words = Words {
        brain: Definition::of(brain),
        kind: action.kind,
    };
    let mut sentences = Vec::from_iter(start(words, action).into_iter().flatten());
    sentences.extend(action.needs.iter().map(|it| need(words, it)));
    sentences.extend(
        action
            .considerations
            .iter()
            .map(|it| curve::sentence(brain, words, action, it)),
    );
    sentences.extend(score(words, action).into_iter().flatten());
    sentences.extend(run(words, action).into_iter().flatten());
    sentences
}

fn within(reach: Option<f32>) -> String {
    reach.map_or(String::new(), |reach| format!(" within {}", number(reach)))
}

fn start(words: Words, action: &Action) -> [Option<String>; 7] {
    let target = action.kind.map(|kind| {
        let kind = &words.brain.kinds[kind];
        let which = match action.nearest {
            None => format!("each {}", kind.name),
            Some(1) => format!("the nearest usable {}", kind.name),
            Some(count) => format!("each of the {count} nearest usable {} targets", kind.name),
        };
        let room = match kind.capacity {
            Some(_) if action.claim => " that has room",
            Some(_) => ", full or not",
            None => "",
        };
        format!("It is scored for {which}{}{room}.", within(action.within))
    });
    let groups = action
        .groups
        .iter()
        .map(|&group| &words.brain.groups[group]);
    let groups = groups.map(|it| {
        format!(
            "the group {} is on{}",
            it.name,
            if it.enabled {
                ""
            } else {
                " (at first it is not)"
            }
        )
    });
    let grace = match action.has_grace() {
        true => format!("for over {}", seconds(action.grace)),
        false => "even for a moment".into(),
    };
    [
        action
            .invited
            .then(|| "It starts only by invitation or by order.".into()),
        (!action.enabled).then(|| "It is off until the game switches it on.".into()),
        (!action.groups.is_empty())
            .then(|| format!("It is open only while {}.", list(groups, "and"))),
        target,
        action
            .when
            .as_ref()
            .map(|it| format!("It starts only when {}.", words.holds(it))),
        action.require.as_ref().map(|it| {
            format!(
                "It requires that {}, and stops if that fails {grace}.",
                words.holds(it)
            )
        }),
        action
            .partner
            .as_ref()
            .map(|it| format!("It needs {} to agree to {it}.", words.target())),
    ]
}

fn need(words: Words, need: &Need) -> String {
    let kind = &words.brain.kinds[need.kind].name;
    let count = if need.count == 1 {
        format!("one {kind}")
    } else {
        format!("{} {kind} targets", need.count)
    };
    let label = if need.label == *kind {
        String::new()
    } else {
        format!(" as its {}", need.label)
    };
    let from = match need.within {
        Some(_) if !need.from_agent && words.kind.is_some() => format!(" of {}", words.target()),
        _ => String::new(),
    };
    let when = need.when.as_ref().map_or(String::new(), |it| {
        format!(", provided that {}", words.holds(it))
    });
    let action = need
        .action
        .as_ref()
        .map_or(String::new(), |it| format!(", who must agree to {it}"));
    format!(
        "It needs {count}{label}{}{from}{action}{when}.",
        within(need.within)
    )
}

fn score(words: Words, action: &Action) -> [Option<String>; 5] {
    let varying = |key: &str, value: &Expr| {
        let trends =
            trends(words, value, true).map_or(String::new(), |it| format!(", which is {it}"));
        format!("Its {key} is {}{trends}.", words.noun(value))
    };
    let combine = match action.combine {
        _ if action.considerations.len() < 2 => None,
        Combine::Product => None,
        Combine::Compensated => Some("Those are each raised a little before they are multiplied."),
        Combine::Geomean => Some("The geometric mean of those counts, not their product."),
        Combine::Min => Some("Only the lowest of those counts."),
        Combine::Mean => Some("The average of those counts, not their product."),
        _ => Some("Only the highest of those counts."),
    };
    let weight = match action.weight.as_number() {
        None => Some(varying("weight", &action.weight)),
        Some(weight) if weight <= 0.0 => Some(format!(
            "Its weight is {}, so it is never chosen for its score.",
            number(weight)
        )),
        Some(weight) if action.considerations.is_empty() => {
            Some(format!("It always scores {}.", number(weight)))
        }
        Some(1.0) => None,
        Some(weight) => Some(format!("Its weight is {}.", number(weight))),
    };
    let priority = match action.priority.as_number() {
        None => Some(varying("priority", &action.priority)),
        Some(0.0) => None,
        Some(priority @ ..0.0) => Some(format!(
            "Its priority is {}, so it gives way to any higher one.",
            number(priority)
        )),
        Some(priority) => Some(format!(
            "Its priority is {}, so it beats any lower one, whatever the scores.",
            number(priority)
        )),
    };
    let commitment = match action.commitment {
        USUAL_COMMITMENT => None,
        1.0 => Some("It gets no bonus for running already.".into()),
        factor => Some(format!(
            "While it runs, its score counts {} times.",
            number(factor)
        )),
    };
    let threshold = (action.threshold > 0.0)
        .then(|| format!("It must score above {}.", number(action.threshold)));
    [
        combine.map(String::from),
        weight,
        threshold,
        commitment,
        priority,
    ]
}

fn run(words: Words, action: &Action) -> [Option<String>; 7] {
    let steps = Vec::from_iter(action.steps.iter().map(|it| step(words, action, it)));
    let steps = steps.chunk_by(|a, b| a == b).map(|same| match same.len() {
        1 => same[0].clone(),
        count => format!("{} {count} times", same[0]),
    });
    let hold = match action.hold {
        _ if action.locked => Some("Once it has started, nothing can interrupt it.".into()),
        Hold::Never => None,
        Hold::For(time) => Some(format!(
            "For its first {}, only a higher priority can interrupt it.",
            seconds(time)
        )),
        Hold::Always => {
            Some("Once it has started, only a higher priority can interrupt it.".into())
        }
    };
    [
        (!action.steps.is_empty())
            .then(|| format!("It goes: {}.", Vec::from_iter(steps).join(", then "))),
        hold,
        action
            .until
            .as_ref()
            .map(|it| format!("It is done once {}.", words.holds(it))),
        action
            .timeout
            .as_ref()
            .map(|it| format!("It gives up after {}.", words.time(it))),
        action
            .exit
            .as_ref()
            .map(|it| format!("It leaves by the step {}.", it.name)),
        action
            .consumes
            .then(|| format!("When it is done, the agent forgets {}.", words.target())),
        action.has_cooldown().then(|| {
            format!(
                "After a use, it cannot start for {}.",
                words.time(&action.cooldown)
            )
        }),
    ]
}

fn step(words: Words, action: &Action, step: &Step) -> String {
    let exit = (step.exit != action.exit).then(|| match &step.exit {
        Some(exit) => format!("leaving by {}", exit.name),
        None => "with no exit step".into(),
    });
    let notes = [
        step.to.as_ref().map(|need| format!("at its {need}")),
        step.seconds.as_ref().map(|it| words.time(it)),
        step.meet.then(|| "until all are there".into()),
        step.timeout
            .as_ref()
            .map(|it| format!("giving up after {}", words.time(it))),
        step.locked.then(|| "locked".into()),
        (step.hold && !step.locked).then(|| "held".into()),
        step.detached.then(|| "held even if its target goes".into()),
        step.spends.then(|| "which counts as a use".into()),
        exit,
    ];
    match Vec::from_iter(notes.into_iter().flatten()).join(", ") {
        notes if notes.is_empty() => step.name.clone(),
        notes => format!("{} ({notes})", step.name),
    }
}

//! Target kinds and measures, in words.

use super::words::{Words, number, seconds};
use appetite::internals::{Aggregate, Definition, Term, Variable};

pub(super) fn kind(brain: &Definition, place: usize) -> Vec<String> {
    let kind = &brain.kinds[place];
    let words = Words {
        brain,
        kind: Some(place),
    };
    let capacity = kind.capacity.map(|capacity| match capacity {
        0 => "None has room, unless the game gives it some.".into(),
        1 => "Each has room for one agent.".into(),
        _ => format!("Each has room for {capacity} agents."),
    });
    let sight = kind.sight.as_ref();
    let cone = sight.map(|sight| {
        let cone = match (sight.angle, sight.near) {
            (360.0.., _) => ", all around".into(),
            (angle, 0.0) => format!(", in a cone of {}°", number(angle)),
            (angle, near) => format!(
                " in a cone of {}°, and all around within {}",
                number(angle),
                number(near)
            ),
        };
        format!(
            "An agent sees one as far off as {}{cone}.",
            words.noun(&sight.range)
        )
    });
    let when = sight.and_then(|sight| sight.when.as_ref());
    let notice = sight
        .map(|it| &it.notice)
        .filter(|it| it.as_number() != Some(0.0));
    let hearing = kind.forget.and_then(|_| match kind.hearing.as_number() {
        Some(1.0) => None,
        Some(0.0) => Some("It does not hear them.".into()),
        _ => Some(format!(
            "It hears them from {} times as far as a sound carries.",
            words.noun(&kind.hearing)
        )),
    });
    let sentences = [
        kind.agents.then(|| "Each is another agent.".into()),
        kind.grid.map(|grid| {
            format!(
                "These are points on the ground, {} apart.",
                number(grid.spacing())
            )
        }),
        capacity,
        cone,
        when.map(|it| format!("It sees one only when {}.", words.holds(it))),
        notice.map(|it| {
            format!(
                "It takes {} s of looking to be fully aware of one.",
                words.noun(it)
            )
        }),
        kind.forget.map(|time| {
            format!(
                "An agent forgets one {} after it last sensed it.",
                seconds(time)
            )
        }),
        hearing,
    ];
    let measures = kind
        .fields
        .iter()
        .filter_map(|field| measure(brain, field, Some(&kind.name)));
    sentences.into_iter().flatten().chain(measures).collect()
}

/// `owner` is the kind, if the variable is a field.
pub(super) fn measure(
    brain: &Definition,
    variable: &Variable,
    owner: Option<&str>,
) -> Option<String> {
    let measure = variable.measure.as_ref()?;
    let words = Words {
        brain,
        kind: Some(measure.over),
    };
    let over = &brain.kinds[measure.over].name;
    let term = words.noun(&measure.term);
    let what = match measure.aggregate {
        Aggregate::Sum if measure.term.as_number() == Some(1.0) => format!("counts each {over}"),
        Aggregate::Sum => format!("adds up {term} over each {over}"),
        Aggregate::Min if measure.term.as_term() == Some(Term::Distance) => {
            format!("is the distance to the nearest {over}")
        }
        Aggregate::Min => format!("is the lowest of {term} over each {over}"),
        Aggregate::Max => format!("is the highest of {term} over each {over}"),
    };
    let (subject, origin) = match owner {
        Some(kind) => (format!("Its {}", variable.name), format!("the {kind}")),
        None => (variable.name.clone(), "the agent".into()),
    };
    let within = measure.within.map_or(String::new(), |it| {
        format!(" within {} of {origin}", number(it))
    });
    let condition = measure
        .condition
        .as_ref()
        .map_or(String::new(), |it| format!(", if {}", words.holds(it)));
    Some(format!("{subject} {what}{within}{condition}."))
}

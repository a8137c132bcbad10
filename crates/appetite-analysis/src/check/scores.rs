//! The warnings that come from how values and scores are spread over the declared ranges.

use super::{About, Checker, EFFORT_EACH};
use crate::case::spelled;
use crate::prover::{Id, Model, Region, reach};
use appetite::internals::checked::{Action, Definition, Expr, Node, Range, Term};
use appetite::internals::math;
use appetite::internals::reader::quoted;

/// How many situations are tried. It is prime, so that any stride visits them all.
const SAMPLES: usize = 101;
/// A value is saturated if it lies beyond one end of its range in this many of them.
const SATURATED: usize = 98;
/// The same for the range 0 to 1, which is what a forgotten `range` leaves.
const SATURATED_BY_DEFAULT: usize = 60;

/// A value on its way into a curve.
struct Feed<'a> {
    action: usize,
    path: Vec<&'a str>,
    text: &'a str,
    term: Option<Term>,
    range: Range,
    node: Id,
}

pub(super) fn check(checker: &mut Checker, winners: &[bool]) {
    let region = Region::whole(checker.definition);
    let models = checker
        .effort
        .lend(EFFORT_EACH, |effort| Model::covering(&region, effort));
    let Some(mut model) = models.and_then(|mut models| models.pop()) else {
        checker.checkup.complete = false;
        return;
    };
    let feeds = feeds(&mut model);
    if model.graph.size() * SAMPLES > 5 * EFFORT_EACH as usize {
        checker.checkup.complete = false;
        return;
    }
    // Each axis is stepped through evenly, in an order of its own.
    let samples = Vec::from_iter((0..SAMPLES).map(|sample| {
        Vec::from_iter(model.graph.values_at(|axis| {
            let [stride, start] =
                [1, 2].map(|salt| math::mix((axis * 3 + salt) as u64) as usize % (SAMPLES - 1));
            (((stride + 1) * sample + start) % SAMPLES) as f64 / SAMPLES as f64
                + 0.5 / SAMPLES as f64
        }))
    }));
    let values = |node: Id| Vec::from_iter(samples.iter().map(|sample| sample[node]));
    for feed in feeds {
        saturation(checker, &feed, &values(feed.node));
    }
    let winning = Vec::from_iter(model.options.iter().filter(|option| winners[option.action]));
    for option in &winning {
        let priority = model.graph.bounds[option.priority];
        let rivals = winning.iter().filter(|rival| rival.action != option.action);
        let rivals = Vec::from_iter(rivals.map(|rival| model.graph.bounds[rival.priority]));
        let has_peer = rivals
            .iter()
            .any(|rival| rival.low <= priority.high && priority.low <= rival.high);
        let outranks = rivals.iter().any(|rival| rival.high < priority.low);
        dithering(
            checker,
            option.action,
            &values(option.competes),
            has_peer,
            outranks,
        );
    }
}

fn feeds<'a>(model: &mut Model<'a>) -> Vec<Feed<'a>> {
    let brain = model.region.brain;
    let reaches = reach(brain);
    let mut feeds = Vec::new();
    for (place, action) in brain.actions.iter().enumerate() {
        let has_range = |term| match term {
            Term::Distance => {
                action.within.is_some()
                    && action
                        .kind
                        .is_some_and(|kind| reaches[kind] == action.within)
            }
            Term::Input(_) | Term::Field(_) => true,
            Term::Running | Term::Elapsed | Term::Since | Term::X => false,
        };
        for (keys, expression, range) in expressions(action, brain) {
            if !expression.terms().all(has_range) {
                continue;
            }
            let nodes = model.each_part(expression, place, action.kind);
            let calls = expression.nodes.iter().filter_map(|node| match *node {
                Node::Curve { curve, operand } => Some((operand, brain.curves[curve].range)),
                _ => None,
            });
            feeds.extend(
                calls
                    .chain(range.map(|range| (nodes.len() - 1, range)))
                    .map(|(part, range)| Feed {
                        action: place,
                        path: [&["actions", &action.name][..], &keys].concat(),
                        text: expression
                            .text
                            .get(expression.spans[part].clone())
                            .unwrap_or(&expression.text),
                        term: if let Node::Read(term) = expression.nodes[part] {
                            Some(term)
                        } else {
                            None
                        },
                        range,
                        node: nodes[part],
                    }),
            );
        }
    }
    feeds.retain(|feed| model.graph.bounds[feed.node].single().is_none());
    feeds
}

/// Each of an action's expressions, with its keys, and its range if it is a consideration's.
fn expressions<'a>(
    action: &'a Action,
    brain: &'a Definition,
) -> impl Iterator<Item = (Vec<&'a str>, &'a Expr, Option<Range>)> {
    let considered = action
        .considerations
        .iter()
        .map(|it| (vec!["consider", &it.label], &it.input, Some(it.range)));
    action
        .keyed_expressions(brain)
        .map(|(key, expression)| (vec![key], expression, None))
        .chain(considered)
}

fn saturation(checker: &mut Checker, feed: &Feed, values: &[f32]) {
    let low = feed.range.low.min(feed.range.high);
    let high = feed.range.low.max(feed.range.high);
    let below = values.iter().filter(|&&value| value < low).count();
    let above = values.iter().filter(|&&value| value > high).count();
    let is_default = feed.range == Range::UNIT;
    if below.max(above)
        < if is_default {
            SATURATED_BY_DEFAULT
        } else {
            SATURATED
        }
    {
        return;
    }
    let (side, end) = if below > above {
        ("below", low)
    } else {
        ("above", high)
    };
    let text = quoted(feed.text);
    let share = below.max(above) * 100 / SAMPLES;
    let end = spelled(end);
    let message =
        format!("{text} is {side} {end} in about {share}% of situations, where its curve is flat");
    let help = match is_default {
        true => {
            "its range is 0 to 1: give it, or its curve, a `range = [low, high]` in the game's own units"
        }
        false => "move its `range` to where the values lie",
    };
    let input = if let Some(Term::Input(input)) = feed.term {
        Some(input)
    } else {
        None
    };
    checker.warn(
        "saturated",
        About {
            action: Some(feed.action),
            input,
            field: None,
        },
        &feed.path,
        &message,
        help,
    );
}

fn dithering(checker: &mut Checker, place: usize, scores: &[f32], has_peer: bool, outranks: bool) {
    let action = &checker.definition.actions[place];
    let is_steadied = action.may_hold()
        || action.is_locked(0)
        || action.cooldown > 0
        || action.terms().any(Term::reads_history);
    let mut levels = Vec::from_iter(
        scores
            .iter()
            .filter(|score| **score > 0.0)
            .map(|score| score.to_bits()),
    );
    levels.sort_unstable();
    levels.dedup();
    // A score that only jumps between a few levels has no edge to hover at.
    if is_steadied || levels.len() < 4 {
        return;
    }
    let name = quoted(&action.name);
    let (message, help) = if action.commitment == 1.0 && (has_peer || action.threshold > 0.0) {
        (
            format!(
                "{name} has a commitment of 1, so the least change in a score can end it and start it again"
            ),
            "raise its `commitment`, to 1.25 for a start, or give it a `hold`",
        )
    } else if outranks && action.threshold == 0.0 && scores.contains(&0.0) {
        (
            format!(
                "{name} wins on priority as soon as its score leaves 0, and lapses as soon as it is back"
            ),
            "commitment multiplies a score, so it does nothing at 0: give it a `threshold` above 0, or a `hold`",
        )
    } else {
        return;
    };
    checker.warn(
        "may-dither",
        About::action(place),
        &["actions", &action.name, "commitment"],
        &message,
        help,
    );
}

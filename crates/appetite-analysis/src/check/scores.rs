//! The warnings that come from how values and scores are spread over the declared ranges.

use super::site::{Owner, Site, UNLIMITED, sites};
use super::{Checker, EFFORT_EACH};
use crate::case::format_number;
use crate::prover::{Graph, Id, Model, Region, graph_of, reach};
use appetite::internals::{Definition, Node, Range, Term, mix, quoted};
use std::collections::HashSet;

/// How many situations are tried. The number is prime, so that any stride visits them all.
const SAMPLES: usize = 101;
/// A value is saturated if it lies beyond one end of its range in this many samples.
const SATURATED: usize = 98;
/// The same limit for the range 0 to 1, which is what a forgotten `range` leaves.
const SATURATED_BY_DEFAULT: usize = 60;

/// A value on its way into a curve.
struct CurveInput<'a> {
    site: &'a Site<'a>,
    /// The value's node in the site's expression.
    part: usize,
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
    let sites = sites(checker.brain);
    let curve_inputs = curve_inputs(&mut model, &sites);
    if model.graph.size() * SAMPLES > 5 * EFFORT_EACH as usize {
        checker.checkup.complete = false;
        return;
    }
    let values = sample(&model.graph);
    for curve_input in curve_inputs {
        saturation(checker, &curve_input, &values(curve_input.node));
    }
    for site in &sites {
        saturation_outside_choices(checker, site);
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
        let scores = values(option.competes);
        dithering(checker, option.action, &scores, has_peer, outranks);
    }
}

/// Gives the values of any node, one for each sample.
fn sample(graph: &Graph) -> impl Fn(Id) -> Vec<f32> + use<> {
    // Each axis is stepped through evenly, in an order of its own.
    let samples = Vec::from_iter((0..SAMPLES).map(|sample| {
        Vec::from_iter(graph.values_at(|axis| {
            let [stride, start] =
                [1, 2].map(|salt| mix((axis * 3 + salt) as u64) as usize % (SAMPLES - 1));
            (((stride + 1) * sample + start) % SAMPLES) as f64 / SAMPLES as f64
                + 0.5 / SAMPLES as f64
        }))
    }));
    move |node| samples.iter().map(|sample| sample[node]).collect()
}

/// The expressions of steps and senses are no part of a model, so each is sampled by itself.
fn saturation_outside_choices(checker: &mut Checker, site: &Site) {
    let bounds = |term| site.bounds(term, false);
    let expression = site.expression;
    if !matches!(
        site.owner,
        Owner::Step(_) | Owner::Senses(_) | Owner::Measure(..)
    ) || !expression
        .nodes
        .iter()
        .any(|node| matches!(node, Node::Curve { .. }))
        || expression
            .terms()
            .any(|term| bounds(term).high == UNLIMITED)
    {
        return;
    }
    let (graph, nodes) = graph_of(checker.definition, site.kind(), expression, &bounds);
    if !checker.effort.spend(graph.size() * SAMPLES) {
        checker.checkup.complete = false;
        return;
    }
    let values = sample(&graph);
    for curve_input in curve_inputs_of(site, checker.definition, &graph, &nodes) {
        saturation(checker, &curve_input, &values(curve_input.node));
    }
}

fn curve_inputs<'a>(model: &mut Model, sites: &'a [Site]) -> Vec<CurveInput<'a>> {
    let brain = model.region.brain;
    let reaches = reach(brain);
    let mut curve_inputs = Vec::new();
    for site in sites {
        let (Owner::Action(action), Some(place)) = (site.owner, site.about.action) else {
            continue;
        };
        let reach = action.kind.and_then(|kind| reaches[kind]);
        let has_range = |term| match term {
            Term::Distance => reach.is_some() && reach == action.within,
            Term::Input(_) | Term::Field(_) | Term::Percept(_) => true,
            Term::Pick { .. } | Term::SinceTarget | Term::Claimants => false,
            Term::Running | Term::Elapsed | Term::Since | Term::X => false,
        };
        if !site.expression.terms().all(has_range) {
            continue;
        }
        let nodes = model.each_part(site.expression, place, action.kind);
        curve_inputs.extend(curve_inputs_of(site, brain, &model.graph, &nodes));
    }
    curve_inputs
}

/// Those of one site that vary. `nodes` has the graph's node for each part of its expression.
fn curve_inputs_of<'a>(
    site: &'a Site,
    brain: &Definition,
    graph: &Graph,
    nodes: &[Id],
) -> Vec<CurveInput<'a>> {
    let calls = site.expression.nodes.iter().filter_map(|node| match *node {
        Node::Curve { curve, operand } => Some((operand, brain.curves[curve].range)),
        _ => None,
    });
    let whole = site.range.map(|range| (nodes.len() - 1, range));
    let curve_inputs = calls.chain(whole).map(|(part, range)| CurveInput {
        site,
        part,
        range,
        node: nodes[part],
    });
    curve_inputs
        .filter(|it| graph.bounds[it.node].single().is_none())
        .collect()
}

fn saturation(checker: &mut Checker, curve_input: &CurveInput, values: &[f32]) {
    let low = curve_input.range.low.min(curve_input.range.high);
    let high = curve_input.range.low.max(curve_input.range.high);
    let below = values.iter().filter(|&&value| value < low).count();
    let above = values.iter().filter(|&&value| value > high).count();
    let is_default = curve_input.range == Range::UNIT;
    let enough = match is_default {
        true => SATURATED_BY_DEFAULT,
        false => SATURATED,
    };
    if below.max(above) < enough {
        return;
    }
    let (side, end) = if below > above {
        ("below", low)
    } else {
        ("above", high)
    };
    let text = curve_input.site.text(curve_input.part);
    let share = below.max(above) * 100 / SAMPLES;
    let end = format_number(end);
    let message =
        format!("{text} is {side} {end} in about {share}% of situations, where its curve is flat");
    let help = match is_default {
        true => {
            "its range is 0 to 1: give it, or its curve, a `range = [low, high]` in the game's own units"
        }
        false => "move its `range` to where the values lie",
    };
    let mut about = curve_input.site.about;
    if let Node::Read(Term::Input(input)) = curve_input.site.expression.nodes[curve_input.part] {
        about.input = Some(input);
    }
    let mut path = curve_input.site.path();
    // A consideration is at fault as a whole, not its `input`.
    path.pop_if(|_| curve_input.site.range.is_some());
    checker.warn_about(about, "saturated", &path, &message, help);
}

fn dithering(checker: &mut Checker, place: usize, scores: &[f32], has_peer: bool, outranks: bool) {
    let action = &checker.definition.actions[place];
    let is_damped = action.may_hold()
        || action.is_locked(0)
        || action.has_cooldown()
        || action.terms().any(Term::reads_history);
    let positive = scores.iter().filter(|score| **score > 0.0);
    let levels = HashSet::<_>::from_iter(positive.map(|score| score.to_bits()));
    // A score that only jumps between a few levels has no edge to hover at.
    if is_damped || levels.len() < 4 {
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
    let path = ["actions", &action.name, "commitment"];
    checker.warn("may-dither", &path, &message, help);
}

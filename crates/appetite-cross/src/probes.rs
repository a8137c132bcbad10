//! A script for each operator, curve, combine and measure. Only a winner's score leaves the vector
//! paths, so each has a brain to itself, and every agent starts afresh on every frame.

use crate::random::{AWKWARD, Random};
use crate::{Frame, Result, Script};
use appetite::{Brain, Crowd, Target};
use std::time::Duration;

/// Seven full blocks, and one so short that it takes a single register at a time.
const AGENTS: u64 = 7 * 64 + 5;

/// An agent at the world's edge sees a few targets, and an agent at its middle more than a block.
const TARGETS: u64 = 400;

#[rustfmt::skip]
const EXPRESSIONS: &[&str] = &[
    "A + B", "A - B", "A * B", "A / B", "A * B + A", "A ^ B", "A ^ 2", "A ^ 0.5", "2 ^ B", "-B",
    "A < B", "A <= B", "A > B", "A >= B", "A == B", "A != B", "A and B", "A or B", "not B",
    "min(A, B)", "max(A, B)", "clamp(A, B, 1)", "abs(B)", "sqrt(B)", "exp(B)", "ln(B)",
    "floor(9 * B)", "mod(A, B)", "sin(B)", "cos(99 * B)", "if(A, B, -A)", "hill(B)",
];

const CURVES: &[&str] = &[
    "curve = 'rising'",
    "curve = 'hill', invert = true, floor = 0.3",
    "range = [7, -3]",
    "range = [0, 1e-20]",
    "power = 2",
    "power = 3",
    "power = 0.5",
    "power = 0.01",
    "power = 71.3",
    "logistic = {}",
    "logistic = { steepness = 200, midpoint = 0.9 }",
    "bell = {}",
    "bell = { center = 0.1, width = 0.07 }",
    "step = 0.5, floor = 0.1",
    "points = [[0.1, 0.9], [0.5, 0.2], [0.5, 0.7], [1, 0.1]]",
    "smooth = [[0, 0.1], [0.2, 0.8], [0.7, 0.85], [1, 0]]",
    "keys = [[0, 0, 0, 3], [0.4, 0.7, -1, 0.5], [1, 0.3, 2, 0]]",
    "formula = 'sqrt(x) * (2 - x) / exp(x)'",
];

const COMBINES: &[&str] = &["product", "compensated", "geomean", "min", "mean", "max"];

#[rustfmt::skip]
const MEASURES: &[&str] = &["sum = 'a * target.b'", "min = 'a * target.b'", "max = 'a * target.b'"];

/// What `B` stands for, and the key that it needs. A lane is an agent if the action has no target,
/// and otherwise an option.
const WAYS: [(&str, &str, &str); 2] = [
    ("by agent", "b", ""),
    ("by target", "target.b", "target = 'thing'"),
];

const DECLARATIONS: &str = "
    decide.interval = 0
    inputs.a = [0, 1]
    inputs.b = [0, 1]
    curves.hill = { range = [-2, 3], bell = { width = 0.3 } }
    targets.thing.fields.b = [0, 1]
    targets.thing.within = 14
";

pub fn scripts() -> Result<Vec<Script>> {
    let mut probes = Vec::new();
    probes.extend(EXPRESSIONS.iter().map(|it| (it, expression(it))));
    probes.extend(CURVES.iter().map(|it| (it, curve(it))));
    let many = (0..=100).map(|x| format!("[{x}e-2, {}e-2]", x * 37 % 101));
    let many = format!("points = [{}]", Vec::from_iter(many).join(", "));
    probes.push((&"101 points", curve(&many)));
    probes.extend(COMBINES.iter().map(|it| (it, combine(it))));
    probes.extend(MEASURES.iter().map(|it| (it, measure(it))));

    let mut scripts = Vec::new();
    for (name, actions) in probes {
        for (way, operand, target) in WAYS {
            let actions = actions.replace('A', "a").replace('B', operand);
            let actions = actions.replace("]\n", &format!("]\n{target}\n"));
            scripts.push(Script {
                name: format!("{name}, {way}"),
                brains: vec![Brain::parse(&format!("{DECLARATIONS}{actions}"))?],
                frames: 4,
                seed: scripts.len() as u64,
                populate,
                frame,
            });
        }
    }
    Ok(scripts)
}

/// A score is above 0, so it takes three actions to show any result. The last tells 0 from −0.
fn expression(text: &str) -> String {
    format!(
        "[actions.positive]
         weight = '{text}'
         [actions.negative]
         weight = '-({text})'
         [actions.zero]
         when = '({text}) == 0'
         weight = 'if(1 / ({text}) < 0, 2e-30, 1e-30)'"
    )
}

fn curve(keys: &str) -> String {
    format!("[actions.curve]\nconsider.it = {{ input = 'B', {keys} }}")
}

fn combine(name: &str) -> String {
    format!(
        "[actions.combine]
         combine = '{name}'
         consider.first = {{ input = 'A' }}
         consider.second = {{ input = 'B' }}
         consider.third = {{ input = 'A + B', range = [3, -1] }}"
    )
}

/// The measure is both an input and a field, so that either way of reading it is declared.
fn measure(key: &str) -> String {
    let measure = format!("{{ over = 'thing', within = 7, {key} }}");
    format!(
        "inputs.b_measured = {measure}
         targets.thing.fields.b_measured = {measure}
         {}",
        expression("B_measured")
    )
}

fn populate(crowd: &mut Crowd, random: &mut Random) -> Result {
    let brain = crowd.brains().next().ok_or("no brain")?.name().to_owned();
    for agent in 0..AGENTS {
        crowd.spawn(agent, brain.as_str())?;
        crowd.set_position(agent, random.position())?;
    }
    Ok(())
}

fn frame(crowd: &mut Crowd, random: &mut Random, number: u64) -> Result<Frame> {
    // On every other frame, each pair of awkward values goes to some agent.
    let pairs = AWKWARD.iter().flat_map(|&a| AWKWARD.map(|b| (a, b)));
    let mut pairs = pairs.filter(|_| number.is_multiple_of(2));
    crowd.remove_targets("thing")?;
    for agent in (0..AGENTS).rev() {
        let (a, b) = pairs
            .next()
            .unwrap_or_else(|| (random.value(), random.value()));
        crowd.cancel(agent)?;
        crowd.remove_goals(agent, "thing")?;
        crowd.set_many(agent, [("a", a), ("b", b)])?;
        if number.is_multiple_of(2) {
            // As the agent's only target, this goal cannot be hidden by a better target.
            let goal = Target::new("thing", TARGETS).goal_of(agent);
            crowd.set_target(goal.fields(&[("b", b)]))?;
        }
    }
    if !number.is_multiple_of(2) {
        for id in 0..TARGETS {
            let target = Target::new("thing", id).at(random.position());
            crowd.set_target(target.fields(&[("b", random.value())]))?;
        }
    }
    let report = crowd.tick(Duration::from_millis(16))?;
    Frame::collect(crowd, report, [0; 4].map(|_| random.below(AGENTS)))
}

//! Asks the real scorer what a brain would choose, and reckons what the asking costs.

use crate::case::Case;
use appetite::internals::{Action, Definition, Node, Shape};
use appetite::{Brain, Error};
use std::collections::HashMap;

/// How many bare choices cost as much as one explanation.
const EXPLANATION_COST: u64 = 3;

pub(crate) struct Scorer<'a> {
    pub brain: &'a Brain,
    pub definition: &'a Definition,
    places: HashMap<&'a str, usize>,
}

/// What may be chosen in one situation. Actions go by their places, and `None` is nothing at all.
pub(crate) struct Odds {
    /// What ranks first, before any draw.
    pub first: Option<usize>,
    /// Each action's chance, in file order. The chances add up to 1.
    pub chances: Vec<(Option<usize>, f32)>,
}

impl<'a> Scorer<'a> {
    pub fn new(brain: &'a Brain) -> Self {
        let definition = Definition::of(brain);
        let names = definition.actions.iter().map(|action| &*action.name);
        Self {
            brain,
            definition,
            places: names.zip(0..).collect(),
        }
    }

    pub fn odds(&self, case: &Case) -> Result<Odds, Error> {
        // Only an explanation has the chances, and is too slow to ask for in a brain that draws nothing.
        let (choice, options) = if self.definition.variety > 0.0 {
            let explanation = self.brain.explain(case)?;
            (explanation.choice, explanation.options)
        } else {
            (self.brain.decide(case)?, Vec::new())
        };
        let place = |action: &str| self.places[action];
        let pool = Vec::from_iter(options.iter().filter(|option| option.chance.is_some()));
        let best = pool
            .iter()
            .reduce(|a, b| if b.competes > a.competes { b } else { a });
        let Some(best) = best else {
            let first = choice.map(|choice| place(&choice.action));
            let chances = vec![(first, 1.0)];
            return Ok(Odds { first, chances });
        };
        let chances = pool.chunk_by(|a, b| a.action == b.action).map(|options| {
            let chance = options.iter().filter_map(|option| option.chance).sum();
            (Some(place(&options[0].action)), chance)
        });
        Ok(Odds {
            first: Some(place(&best.action)),
            chances: chances.collect(),
        })
    }

    /// The steps that one call of `odds` takes at most, with this many targets of each kind.
    pub fn cost(&self, targets: impl Fn(&str) -> usize) -> u64 {
        let brain = self.definition;
        let targets = Vec::from_iter(brain.kinds.iter().map(|kind| targets(&kind.name)));
        // Each name that is given is sought in a list.
        let lookup_steps = |names: usize| names * (8 + names / 4);
        let mut steps = 100 + lookup_steps(brain.inputs.len()) + lookup_steps(brain.kinds.len());
        for (kind, targets) in brain.kinds.iter().zip(&targets) {
            steps += targets * (20 + lookup_steps(kind.fields.len()));
        }
        for action in &brain.actions {
            let options = action.kind.map_or(0, |kind| targets[kind]);
            let tries = action.needs.iter().map(|need| {
                targets[need.kind] * (10 + need.when.as_ref().map_or(0, |it| it.nodes.len()))
            });
            steps += (1 + options) * (self.size(action) + tries.sum::<usize>());
        }
        steps as u64
            * if brain.variety > 0.0 {
                EXPLANATION_COST
            } else {
                1
            }
    }

    /// The steps that one call of `odds` takes at most, with the targets of this case.
    pub fn cost_of(&self, case: &Case) -> u64 {
        self.cost(|kind| case.targets.iter().filter(|it| it.kind == kind).count())
    }

    fn size(&self, action: &Action) -> usize {
        let curve = |curve: usize| match &self.definition.curves[curve].shape {
            Shape::Formula(formula) => 2 + formula.nodes.len(),
            Shape::Points(points) | Shape::Smooth(points) => 2 + points.len(),
            Shape::Keys(keys) => 2 + keys.len(),
            _ => 2,
        };
        let nodes = action
            .expressions()
            .flat_map(|expression| &expression.nodes);
        let nodes = nodes.map(|node| match node {
            Node::Curve { curve: place, .. } => curve(*place),
            _ => 1,
        });
        let shapes = action.considerations.iter().map(|each| curve(each.curve));
        10 + nodes.chain(shapes).sum::<usize>()
    }
}

//! A copy of a brain that is bent just enough to make one choice. It shows how far a region around that choice can reach.

use super::Choice;
use crate::case::Case;
use crate::prover::{Quantity, Region};
use appetite::internals::{Action, Binary, Definition, Expr, Hold, Node, Term};
use appetite::{Blocked, Brain};
use std::collections::BTreeSet;

/// Over the region, a rival may gain this much on the wanted option.
const LEEWAY: f32 = 1.4;
/// Over the region, the wanted option keeps this share of its score, whatever rivals it has.
const LEAST_SHARE: f32 = 0.6;

pub(super) struct Mend {
    pub brain: Definition,
    /// The values whose effect the copy has lost, so that they must stay close to what they were.
    /// Targets go by their places in [`Region::only`].
    pub pinned: BTreeSet<Quantity>,
    /// The actions that had to be weakened.
    pub rivals: BTreeSet<usize>,
}

impl Mend {
    /// For a choice that the brain makes already.
    pub fn none(brain: &Definition, case: &Case, winner: Option<Choice>) -> Self {
        let mut mend = Self {
            brain: brain.clone(),
            pinned: BTreeSet::new(),
            rivals: BTreeSet::new(),
        };
        if let Some(winner) = winner {
            mend.keep_score_up(case, winner);
        }
        mend
    }

    pub fn toward(
        brain: &Brain,
        case: &Case,
        wanted @ (place, target): Choice,
    ) -> Result<Self, appetite::Error> {
        let definition = Definition::of(brain);
        let explanation = brain.explain(case)?;
        let action = &definition.actions[place];
        let is_wanted =
            |it: &appetite::ExplainedOption| it.action == action.name && it.target == target;
        let mut possible = explanation
            .options
            .iter()
            .filter(|it| it.chance.is_some() || explanation.is_chosen(it));
        if explanation.choice.is_some() && possible.all(is_wanted) {
            return Ok(Self::none(definition, case, Some(wanted)));
        }
        let mut mend = Self::none(definition, case, None);
        let region = Region::only(definition, case);
        let own = region.place_of(action.kind, target);
        let row = explanation.options.iter().find(|it| is_wanted(it));
        if let Some(row) = row.filter(|row| row.blocked.is_some()) {
            let bent = &mut mend.brain.actions[place];
            let mut lost = Vec::new();
            if row.blocked != Some(Blocked::Threshold) {
                lost.extend(
                    [bent.when.take(), bent.require.take(), bent.until.take()]
                        .into_iter()
                        .flatten(),
                );
            }
            if row.weight.is_some_and(|weight| weight <= 0.0) {
                lost.push(std::mem::replace(&mut bent.weight, Expr::number(1.0)));
            }
            let mut scores = row.considerations.iter().map(|it| it.score);
            let vetoes = bent
                .considerations
                .extract_if(.., |_| scores.next() == Some(0.0));
            lost.extend(vetoes.map(|veto| veto.input));
            bent.threshold = 0.0;
            mend.pin(lost.iter().flat_map(Expr::terms), place, own);
        }
        let siblings = action
            .kind
            .map(|kind| region.targets_of(kind))
            .unwrap_or_default();
        if siblings.len() > 1 {
            for sibling in siblings {
                let terms = action.terms().filter(|term| term.needs_target());
                mend.pin(terms, place, Some(sibling));
            }
        }
        mend.weaken_rivals(case, wanted);
        mend.keep_score_up(case, wanted);
        Ok(mend)
    }

    fn pin(&mut self, terms: impl Iterator<Item = Term>, action: usize, target: Option<usize>) {
        self.pinned
            .extend(terms.filter_map(|term| Region::quantity(term, action, target)));
    }

    fn weaken_rivals(&mut self, case: &Case, wanted: Choice) {
        let standings = Region::only(&self.brain, case).standings();
        let Some(own) = standings.iter().find(|it| (it.action, it.target) == wanted) else {
            return;
        };
        let most = own.competes * (1.0 - self.brain.variety) / LEEWAY;
        for (place, action) in self.brain.actions.iter_mut().enumerate() {
            let options = standings
                .iter()
                .filter(|it| it.action == place && it.priority >= own.priority);
            let Some(best) = options.map(|it| it.competes).reduce(f32::max) else {
                continue;
            };
            if best == f32::INFINITY && own.competes < best {
                release(action);
            }
            if place != wanted.0 {
                // A held option, whose score played no part, is left with none.
                let factor = (most / best).min(1.0);
                apply(&mut action.weight, Binary::Multiply, factor);
                action.threshold *= factor;
                if factor < 1.0
                    || standings
                        .iter()
                        .any(|it| it.action == place && it.priority > own.priority)
                {
                    self.rivals.insert(place);
                }
                apply(&mut action.priority, Binary::Min, own.priority);
            }
        }
    }

    /// An option that wins on priority would otherwise be expected wherever it scores at all.
    fn keep_score_up(&mut self, case: &Case, wanted: Choice) {
        let standings = Region::only(&self.brain, case).standings();
        let own = standings.iter().find(|it| (it.action, it.target) == wanted);
        if let Some(own) = own.filter(|it| it.competes.is_finite()) {
            let threshold = &mut self.brain.actions[wanted.0].threshold;
            *threshold = threshold.max(own.competes * LEAST_SHARE);
        }
    }
}

fn release(action: &mut Action) {
    action.hold = Hold::Never;
    for step in &mut action.steps {
        (step.hold, step.detached) = (false, false);
    }
}

/// Only the prover reads the result, so it needs no text.
fn apply(expression: &mut Expr, operator: Binary, number: f32) {
    let whole = expression.nodes.len() - 1;
    let operation = Node::Binary(operator, whole, whole + 1);
    expression.nodes.extend([Node::Number(number), operation]);
}

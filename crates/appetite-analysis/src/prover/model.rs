//! A brain over a region: for each option, the nodes that say if it is eligible and how it ranks.

use super::Effort;
use super::graph::{Graph, Id, Map};
use super::region::{Quantity, Region};
use appetite::internals::{Action, Binary, Expr, Hold, Term, Unary};
use appetite::{Combine, TargetId};

pub(crate) struct Model<'a> {
    pub region: &'a Region<'a>,
    pub graph: Graph<'a>,
    /// The node that holds in the situations that belong to the model.
    pub(super) inside: Id,
    /// In the order in which they win ties.
    pub options: Vec<Candidate>,
    /// How many options a draw may be among.
    pub top: Option<usize>,
}

pub(crate) struct Candidate {
    pub action: usize,
    pub target: Option<TargetId>,
    pub running: bool,
    pub eligible: Id,
    /// Like `eligible`, but without the test of the score against `threshold`.
    pub allowed: Id,
    pub threshold: f32,
    pub priority: Id,
    /// The score that the option competes with.
    pub competes: Id,
    /// `competes` is `combined` × `weight` × `boost`, but for rounding.
    pub combined: Product,
    pub weight: Id,
    pub boost: f32,
}

/// An option's considerations, combined.
pub(crate) struct Product {
    pub node: Id,
    /// `node` is this root of the product of `factors`, but for rounding.
    pub root: usize,
    pub factors: Vec<Id>,
}

/// One option, and whether the agent is running it or has just used its action.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub action: usize,
    pub target: Option<usize>,
    /// In a need's `when`, the target that it might pick.
    pub pick: Option<usize>,
    pub running: bool,
    pub just_used: bool,
}

impl Subject {
    /// An option that is not running, of an action that has not just been used.
    fn idle(action: usize, target: Option<usize>) -> Self {
        Self {
            action,
            target,
            pick: None,
            running: false,
            just_used: false,
        }
    }
}

/// What has come of the region's running option.
#[derive(Clone, Copy, PartialEq)]
enum RunState {
    GoesOn,
    /// It goes on, and its score is ignored.
    Held,
    /// The `until` held, so the run was over before the choice.
    Ended,
    /// The `until` is about to hold.
    Finishing,
}

impl<'a> Model<'a> {
    /// Models that cover the region between them. `None` if the effort runs out.
    pub fn covering(region: &'a Region<'a>, effort: &mut Effort) -> Option<Vec<Self>> {
        let running = region.running.map(|it| &region.brain.actions[it.0]);
        let elapsed = region.bounds(Quantity::Elapsed);
        let run_states = [
            (RunState::Held, region.is_held(elapsed.low)),
            (RunState::GoesOn, !region.is_held(elapsed.high)),
            (
                RunState::Ended,
                running.is_some_and(|it| it.until.is_some()),
            ),
        ];
        let possible = run_states.into_iter().filter(|(_, can_be)| *can_be);
        possible
            .map(|(run_state, _)| Self::new(region, run_state, effort))
            .collect()
    }

    /// The situations that are within a shortfall of making the running option's `until` hold.
    pub fn finishing(region: &'a Region<'a>, effort: &mut Effort) -> Option<Self> {
        Self::new(region, RunState::Finishing, effort)
    }

    fn new(region: &'a Region<'a>, run_state: RunState, effort: &mut Effort) -> Option<Self> {
        let mut model = Self {
            region,
            graph: Graph::new(region.brain),
            inside: 0,
            options: Vec::new(),
            top: region.brain.top,
        };
        model.inside = model.inside(run_state);
        let running = model.running().filter(|_| run_state != RunState::Ended);
        if let Some(running) = running {
            let is_held = match run_state {
                RunState::Finishing => region.is_held(0.0),
                _ => run_state == RunState::Held,
            };
            let option = model.candidate(running, None, is_held);
            model.options.push(option);
            if region.brain.actions[running.action].is_locked(region.step) {
                model.options[0].eligible = model.graph.number(true);
                return Some(model);
            }
        }
        for (place, action) in region.brain.actions.iter().enumerate() {
            if !effort.spend(std::mem::take(&mut model.graph.steps)) {
                return None;
            }
            let ended =
                run_state == RunState::Ended && region.running.is_some_and(|(ran, _)| ran == place);
            let subject = |target| Subject {
                running: running.is_some_and(|it| (it.action, it.target) == (place, target)),
                just_used: ended && action.is_used_when_done_at(region.step),
                ..Subject::idle(place, target)
            };
            let subjects = match action.kind {
                None => vec![subject(None)],
                Some(kind) => region.targets_of(kind).map(Some).map(subject).collect(),
            };
            for &subject in subjects.iter().filter(|subject| !subject.running) {
                let found = model.found(subject, &subjects);
                let option = model.candidate(subject, Some(found), false);
                model.options.push(option);
                if subjects.len() > 1 && !effort.spend(std::mem::take(&mut model.graph.steps)) {
                    return None;
                }
            }
        }
        Some(model)
    }

    fn running(&self) -> Option<Subject> {
        let (action, target) = self.region.running?;
        Some(Subject {
            running: true,
            ..Subject::idle(action, target)
        })
    }

    fn inside(&mut self, run_state: RunState) -> Id {
        // A `where` reads only inputs, so any option will do.
        let anybody = Subject::idle(0, None);
        let mut conditions = vec![self.test(self.region.condition, anybody, true)];
        for &(quantity, value) in &self.region.gaps {
            let [quantity, value] = [self.quantity(quantity), self.graph.number(value)];
            conditions.push(self.graph.binary(Binary::NotEqual, quantity, value));
        }
        if let Some(running) = self.running() {
            conditions.extend(
                running
                    .target
                    .map(|target| self.flag(Quantity::Present(target))),
            );
            let until = self.test(self.action(running).until.as_ref(), running, false);
            conditions.push(match (run_state, &self.action(running).until) {
                (RunState::Ended, _) => until,
                (RunState::Finishing, Some(until)) => self.nearly(until, running),
                _ => self.graph.not(until),
            });
            if let (Hold::For(hold), RunState::Held | RunState::GoesOn) =
                (self.action(running).hold, run_state)
                && !self.region.is_held(f32::INFINITY)
            {
                let elapsed = self.quantity(Quantity::Elapsed);
                let is_over = self.graph.is_over(hold, elapsed);
                conditions.push(match run_state {
                    RunState::Held => self.graph.not(is_over),
                    _ => is_over,
                });
            }
        }
        self.graph.all(conditions)
    }

    /// The node for each part of an expression, as an action reads it when it is not running.
    pub fn each_part(
        &mut self,
        expression: &Expr,
        action: usize,
        target: Option<usize>,
    ) -> Vec<Id> {
        let region = self.region;
        let subject = Subject::idle(action, target);
        self.graph.each_part(expression, &|graph, term| {
            read(graph, region, term, subject)
        })
    }

    /// `found` says whether the agent comes upon the option. The running option needs no finding.
    fn candidate(&mut self, subject: Subject, found: Option<Id>, held: bool) -> Candidate {
        let action = self.action(subject);
        let combined = self.combined(subject);
        let weight = self.value(&action.weight, subject);
        let priority = self.value(&action.priority, subject);
        let mut priority = self.graph.map(Map::Flush, priority);
        let boost = if subject.running {
            action.commitment
        } else {
            1.0
        };
        let [factor, threshold] = [boost, action.threshold].map(|number| self.graph.number(number));
        let score = self.graph.binary(Binary::Multiply, combined.node, weight);
        let mut competes = self.graph.binary(Binary::Multiply, score, factor);

        let groups = action.groups.iter().map(|&group| Quantity::Group(group));
        let mut conditions = Vec::from_iter(
            groups
                .chain([Quantity::Switch(subject.action)])
                .map(|switch| self.flag(switch)),
        );
        conditions.extend(found);
        conditions.push(self.usable(subject));
        if !subject.running {
            conditions.extend([self.graph.number(!action.invited), self.has_cooled(subject)]);
            conditions.push(match self.region.needs_met.get(&subject.action) {
                Some(&are_met) if action.has_needs() => self.graph.number(are_met),
                _ => self.supplied(subject),
            });
        }
        let [sound_weight, sound_priority] =
            [weight, priority].map(|it| self.graph.map(Map::IsFinite, it));
        let mut clears = self.graph.number(true);
        if held {
            let zero = self.graph.number(0_u8);
            priority = self.graph.branch(sound_priority, priority, zero);
            competes = self.graph.number(f32::INFINITY);
        } else {
            conditions.extend([sound_weight, sound_priority]);
            let is_above = self.graph.less(threshold, competes);
            clears = self.graph.holds(is_above);
        }
        let allowed = self.graph.all(conditions);
        Candidate {
            action: subject.action,
            target: subject.target.map(|it| self.region.targets[it].1.into()),
            running: subject.running,
            eligible: self.graph.all([allowed, clears]),
            allowed,
            threshold: action.threshold,
            priority,
            competes,
            combined,
            weight,
            boost: if held { f32::NAN } else { boost },
        }
    }

    fn has_cooled(&mut self, subject: Subject) -> Id {
        match self.action(subject).cooldown.length(|| None) {
            Some(0) => self.graph.number(true),
            Some(cooldown) => {
                let since = match subject.just_used {
                    true => self.graph.number(0_u8),
                    false => self.quantity(Quantity::Since(subject.action)),
                };
                self.graph.is_over(cooldown, since)
            }
            None => {
                let expression = self.action(subject).cooldown.expression();
                let ended = self.running().filter(|_| subject.just_used);
                let Some((expression, ended)) = expression.zip(ended) else {
                    return self.graph.number(true);
                };
                // A wait of a microsecond, to the nearest nanosecond, is over at once.
                let instant = self.graph.number(1.0005e-6_f32);
                let cooldown = self.value(expression, ended);
                let lasts = self.graph.binary(Binary::Less, instant, cooldown);
                let lasts = self.graph.holds(lasts);
                self.graph.not(lasts)
            }
        }
    }

    /// Whether an option's conditions let it start, or go on if it is running.
    pub(super) fn usable(&mut self, subject: Subject) -> Id {
        let action = self.action(subject);
        if subject.running {
            let require = action.require.as_ref().filter(|_| !action.has_grace());
            return self.test(require, subject, true);
        }
        let [when, require] =
            [&action.when, &action.require].map(|it| self.test(it.as_ref(), subject, true));
        let until = self.test(action.until.as_ref(), subject, false);
        let unfinished = self.graph.not(until);
        self.graph.all([when, require, unfinished])
    }

    fn combined(&mut self, subject: Subject) -> Product {
        let action = self.action(subject);
        let mut scores = Vec::new();
        for consideration in &action.considerations {
            let value = self.value(&consideration.input, subject);
            let y = self
                .graph
                .curve(consideration.curve, consideration.range, value);
            scores.push(self.graph.finish(consideration.finish, y));
        }
        let graph = &mut self.graph;
        let many = scores.len();
        let one = graph.number(1_u8);
        let count = graph.number(many as f32);
        let mean = |graph: &mut Graph, terms: Vec<Id>| {
            let sum = graph.fold(Binary::Add, terms)?;
            Some(graph.binary(Binary::Divide, sum, count))
        };
        let (root, factors) = match action.combine {
            _ if many <= 1 => (1, scores),
            Combine::Product => (1, scores),
            Combine::Compensated => {
                let compensate = |score| graph.map(Map::Compensate(many), score);
                (1, scores.into_iter().map(compensate).collect())
            }
            Combine::Geomean => (many, scores),
            Combine::Min => (1, Vec::from_iter(graph.fold(Binary::Min, scores))),
            Combine::Mean => (1, Vec::from_iter(mean(graph, scores))),
            Combine::Max => (1, Vec::from_iter(graph.fold(Binary::Max, scores))),
            _ => unreachable!("this crate pins the library's version"),
        };
        let combined = if root == 1 {
            graph.fold(Binary::Multiply, factors.clone())
        } else {
            let logarithms = factors
                .iter()
                .map(|&score| graph.unary(Unary::Ln, score))
                .collect();
            mean(graph, logarithms).map(|mean| graph.unary(Unary::Exp, mean))
        };
        let node = graph.map(Map::Flush, combined.unwrap_or(one));
        Product {
            node,
            root,
            factors,
        }
    }

    pub(super) fn action(&self, subject: Subject) -> &'a Action {
        &self.region.brain.actions[subject.action]
    }

    pub(super) fn quantity(&mut self, quantity: Quantity) -> Id {
        node(&mut self.graph, self.region, quantity)
    }

    pub(super) fn flag(&mut self, quantity: Quantity) -> Id {
        let value = self.quantity(quantity);
        let half = self.graph.number(0.5_f32);
        self.graph.binary(Binary::GreaterOrEqual, value, half)
    }

    /// Whether a condition holds, or `otherwise` if there is none.
    pub(super) fn test(
        &mut self,
        condition: Option<&Expr>,
        subject: Subject,
        otherwise: bool,
    ) -> Id {
        let value = match condition {
            Some(condition) => self.value(condition, subject),
            None => self.graph.number(otherwise),
        };
        self.graph.holds(value)
    }

    fn nearly(&mut self, condition: &Expr, subject: Subject) -> Id {
        let region = self.region;
        let value = self.graph.expression(condition, &|graph, term| {
            let value = read(graph, region, term, subject);
            let shortfall = node(graph, region, Quantity::Shortfall(term));
            graph.binary(Binary::Add, value, shortfall)
        });
        self.graph.holds(value)
    }

    fn value(&mut self, expression: &Expr, subject: Subject) -> Id {
        let region = self.region;
        self.graph.expression(expression, &|graph, term| {
            read(graph, region, term, subject)
        })
    }
}

fn read(graph: &mut Graph, region: &Region, term: Term, subject: Subject) -> Id {
    let quantity = match (term, subject.pick) {
        (Term::Pick { field, .. }, Some(pick)) => Some(Quantity::Field(pick, field.into())),
        (Term::Elapsed, _) if subject.running => Some(Quantity::Elapsed),
        _ => Region::quantity(term, subject.action, subject.target),
    };
    match quantity {
        Some(Quantity::Since(_)) if subject.just_used => graph.number(0_u8),
        Some(time @ (Quantity::Since(_) | Quantity::Elapsed)) => {
            let seconds = node(graph, region, time);
            graph.map(Map::TimeReading, seconds)
        }
        Some(quantity) => node(graph, region, quantity),
        None => graph.number(term == Term::Running && subject.running),
    }
}

fn node(graph: &mut Graph, region: &Region, quantity: Quantity) -> Id {
    let value = graph.quantity(quantity, region.bounds(quantity), region.is_whole(quantity));
    let Some(reset) = region.reset_by(quantity) else {
        return value;
    };
    let [is_reset, zero] = [node(graph, region, reset), graph.number(0_u8)];
    graph.branch(is_reset, zero, value)
}

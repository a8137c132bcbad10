//! Gives a random brain its sight, memory, hearing, measures, grid and kinds of value.

use super::brain::{Author, REACHES};
use super::{INPUTS, MEASURED_FIELD, NAMED_FIELD};
use crate::brain::{Input, Measure, Name, Sight, VALUE_NAMES};
use crate::expr::{Expr, Term};

const MEMORY: [Term; 3] = [Term::Awareness, Term::Age, Term::Seen];

impl Author {
    /// What an expression can read depends on what is measured and remembered, so that comes first.
    pub fn add_senses(&mut self) {
        let kinds = Vec::from_iter(self.brain.kinds.keys().copied());
        for &kind in &kinds {
            self.shape_kind(kind);
        }
        let measured = self.choose_measured(&kinds);
        for &(kind, name) in &measured {
            let measure = self.variable(kind, name).measure.clone();
            let measure = self.write_measure(measure.expect("it was chosen"));
            let is_implied = self.random.chance(0.6);
            let variable = self.variable(kind, name);
            variable.measure = Some(measure);
            if is_implied {
                variable.default = variable.implied_default();
            }
        }
        for kind in kinds {
            self.write_sight_and_hearing(kind);
        }
        for input in self.brain.inputs.values_mut() {
            let fits = input.range == [0.0, 1.0] && input.default.fract() == 0.0;
            input.mark = (self.random.maybe("marks", 0.5, &["flag", "whole"])).filter(|_| fits);
        }
    }

    fn shape_kind(&mut self, name: Name) {
        let crowding = self.input(false);
        let sort = self.random.uses("named values", 0.6).then(|| self.named());
        let Author { random, brain, .. } = self;
        let kind = brain.kinds.get_mut(name).expect("it is declared");
        kind.fields.insert(MEASURED_FIELD, crowding);
        kind.fields.extend(sort.map(|it| (NAMED_FIELD, it)));
        if let Some((_, grid)) = self.style.grid.filter(|(kind, _)| *kind == name) {
            let spacings = random.pick(&[0.5, 1.0, 1.0, 1.5, 2.0, 2.0, 3.0, 5.0]);
            kind.within = Some(grid.spacing * spacings);
            (kind.grid, kind.agents) = (Some(grid), false);
            return;
        }
        let has_sight = random.chance(0.5);
        let odds_of_forget = if has_sight { 0.8 } else { 0.5 };
        kind.forget =
            (random.chance(odds_of_forget)).then(|| random.pick(&[0.3, 0.5, 1.0, 2.0, 8.0]));
        kind.sight = has_sight.then(|| Sight {
            range: Expr::Number(random.pick(&[1.0, 2.0, 3.0, 3.0, 5.0, 8.0, 50.0])),
            angle: random.pick(&[360.0, 360.0, 360.0, 270.0, 180.0, 120.0, 90.0, 90.0, 0.0]),
            near: random.pick(&[0.0, 0.0, 1.0, 2.0]),
            when: None,
            notice: Expr::Number(random.pick(&[0.0, 0.0, 0.25, 0.7, 2.0])),
        });
    }

    fn named(&mut self) -> Input {
        let mut values = VALUE_NAMES.to_vec();
        values.rotate_left(self.random.below(VALUE_NAMES.len()));
        values.truncate(self.random.pick(&[2, 3, 4]));
        Input {
            range: [0.0, 1.0],
            default: 0.0,
            lazy: false,
            values,
            ..self.input(false)
        }
    }

    /// Each is a field's kind, or none for an input, and its name.
    fn choose_measured(&mut self, kinds: &[Name]) -> Vec<(Option<Name>, Name)> {
        let mut all = Vec::from_iter(self.brain.inputs.keys().map(|name| (None, *name)));
        for (kind, declared) in &self.brain.kinds {
            all.extend(declared.fields.keys().map(|name| (Some(*kind), *name)));
        }
        all.retain(|&(kind, name)| {
            let odds = match name {
                _ if name == INPUTS[0] || name == NAMED_FIELD => 0.0,
                MEASURED_FIELD => 0.7,
                _ if kind.is_none() => 0.25,
                _ => 0.1,
            };
            let counted = kinds
                .iter()
                .filter(|it| self.brain.kinds[*it].grid.is_none());
            let over = self.random.any(counted.copied());
            let Some(over) = over.filter(|_| self.random.chance(odds)) else {
                return false;
            };
            let measure = Measure {
                over,
                within: self.random.chance(0.6).then(|| self.random.pick(&REACHES)),
                condition: None,
                how: self.random.pick(&["sum", "sum", "min", "max"]),
                term: Expr::Number(1.0),
            };
            let range = self.random.pick(&[[0.0, 1.0], [0.0, 4.0], [0.0, 16.0]]);
            let variable = self.variable(kind, name);
            (variable.lazy, variable.shared) = (false, false);
            (variable.range, variable.measure) = (range, Some(measure));
            true
        });
        all
    }

    fn variable(&mut self, kind: Option<Name>, name: Name) -> &mut Input {
        let variables = match kind.and_then(|kind| self.brain.kinds.get_mut(kind)) {
            Some(kind) => &mut kind.fields,
            None => &mut self.brain.inputs,
        };
        variables.get_mut(name).expect("it is declared")
    }

    fn write_measure(&mut self, mut measure: Measure) -> Measure {
        let mut terms = self.inputs(Input::is_plain);
        terms.truncate(2);
        terms.extend(self.fields(measure.over, Input::is_plain));
        terms.extend([Term::Distance, Term::Distance, Term::Ahead]);
        terms.extend(self.memory_terms(measure.over));
        self.scope = Some(terms);
        measure.condition = self.random.chance(0.4).then(|| self.condition(1));
        measure.term = match self.random.below(4) {
            0 if measure.how == "sum" => measure.term,
            0 | 1 => Expr::Term(Term::Distance),
            depth => self.number(depth - 1),
        };
        self.scope = None;
        measure
    }

    fn write_sight_and_hearing(&mut self, name: Name) {
        let mut kind = self.brain.kinds[name].clone();
        let is_given = |it: &Input| it.measure.is_none();
        let fields = self.fields(name, is_given);
        if kind.forget().is_some() && self.random.chance(0.5) {
            let terms = [self.inputs(Input::is_plain), fields.clone()].concat();
            let factor = Expr::Number(self.random.pick(&[0.5, 2.0, 4.0, 9.0]));
            kind.hearing = self.vary(factor, terms);
        }
        if let Some(sight) = &mut kind.sight {
            if self.random.chance(0.35) {
                sight.range = self.vary(sight.range.clone(), self.inputs(Input::is_plain));
            }
            let places = vec![Term::Distance, Term::Ahead];
            self.scope = Some([self.inputs(is_given), fields.clone(), fields, places].concat());
            sight.when = self.random.chance(0.5).then(|| self.condition(1));
            if self.random.chance(0.3) {
                sight.notice = self.number(1);
            }
            self.scope = None;
        }
        self.brain.kinds.insert(name, kind);
    }

    /// Makes a number depend on one of the terms, if there are any.
    fn vary(&mut self, number: Expr, terms: Vec<Term>) -> Expr {
        match self.random.any(terms) {
            Some(term) => {
                Expr::binary(self.random.pick(&["*", "+", "/"]), number, Expr::Term(term))
            }
            None => number,
        }
    }

    fn memory_terms(&self, kind: Name) -> impl Iterator<Item = Term> + use<> {
        let has_memories = self.brain.kinds[kind].forget().is_some();
        MEMORY.into_iter().filter(move |_| has_memories)
    }

    /// Now and then, what the agent's senses say of the action's target.
    pub fn percept(&mut self) -> Option<Term> {
        let kind = self.kind.filter(|_| self.style.has_senses)?;
        let terms = self.memory_terms(kind).chain([Term::Ahead]);
        self.random.any(terms).filter(|_| self.random.chance(0.25))
    }
}

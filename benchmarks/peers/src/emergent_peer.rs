//! The `emergent` crate's `Reasoner`.

use crate::Sim;
use crate::workload::{self, ACTIONS, AnyCurve, Axis, Curve, INPUTS, Inputs, NONE, boxed_axis};
use emergent::prelude::*;

impl<C: Curve> Consideration<Inputs> for Axis<C> {
    fn score(&self, memory: &Inputs) -> Scalar {
        self.eval(memory)
    }
}

fn reasoner(axes: &[[Axis<AnyCurve>; 4]; ACTIONS]) -> Reasoner<Inputs, u8> {
    let mut builder = ReasonerBuilder::default();
    for (a, axes) in axes.iter().enumerate() {
        let mut factors: Vec<Box<dyn Consideration<Inputs>>> = Vec::with_capacity(5);
        factors.push(Box::new(workload::weight(a)));
        factors.extend(
            axes.iter()
                .map(|&axis| boxed_axis!(axis, dyn Consideration<Inputs>)),
        );
        builder = builder.state(
            a as u8,
            ReasonerState::new(EvaluatorProduct::new(factors), NoTask),
        );
    }
    builder.build()
}

/// As documented: a `Reasoner` holds the active state, so each agent owns one.
pub struct PerAgent(Vec<(Inputs, Reasoner<Inputs, u8>)>);

impl PerAgent {
    pub fn new(n: usize) -> Self {
        let axes = workload::axes();
        Self((0..n).map(|_| ([0.0; INPUTS], reasoner(&axes))).collect())
    }
}

impl Sim for PerAgent {
    fn set(&mut self, agent: usize, x: &Inputs) {
        self.0[agent].0 = *x;
    }

    fn decide(&mut self) {
        for (memory, reasoner) in &mut self.0 {
            reasoner.process(memory);
        }
    }

    fn chosen(&mut self) -> Vec<u8> {
        self.0
            .iter()
            .map(|(_, r)| r.active_state().copied().unwrap_or(NONE))
            .collect()
    }
}

/// Its best shot: one `Reasoner` for everybody, used only to choose. Its task callbacks then mean
/// nothing, and the caller keeps each agent's current action.
pub struct Shared {
    reasoner: Reasoner<Inputs, u8>,
    agents: Vec<(Inputs, u8)>,
}

impl Shared {
    pub fn new(n: usize) -> Self {
        Self {
            reasoner: reasoner(&workload::axes()),
            agents: vec![([0.0; INPUTS], NONE); n],
        }
    }
}

impl Sim for Shared {
    fn set(&mut self, agent: usize, x: &Inputs) {
        self.agents[agent].0 = *x;
    }

    fn decide(&mut self) {
        for (memory, current) in &mut self.agents {
            *current = self.reasoner.decide(memory).unwrap_or(NONE);
        }
    }

    fn chosen(&mut self) -> Vec<u8> {
        self.agents.iter().map(|a| a.1).collect()
    }
}

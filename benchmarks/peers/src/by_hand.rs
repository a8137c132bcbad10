//! What a programmer writes from a tutorial: one shared brain of boxed considerations.

use crate::Sim;
use crate::workload::{self, ACTIONS, Axis, Curve, INPUTS, Inputs, NONE, boxed_axis};

trait Consideration {
    fn score(&self, agent: &Agent) -> f32;
}

impl<C: Curve> Consideration for Axis<C> {
    fn score(&self, agent: &Agent) -> f32 {
        self.eval(&agent.inputs)
    }
}

struct Action {
    weight: f32,
    considerations: Vec<Box<dyn Consideration>>,
}

#[derive(Clone)]
struct Agent {
    inputs: Inputs,
    current: u8,
}

pub struct ByHand {
    actions: Vec<Action>,
    agents: Vec<Agent>,
    switches: u64,
}

impl ByHand {
    pub fn new(n: usize) -> Self {
        let actions = (0..ACTIONS)
            .map(|a| Action {
                weight: workload::weight(a),
                considerations: (0..4)
                    .map(|c| boxed_axis!(workload::axis(a, c), dyn Consideration))
                    .collect(),
            })
            .collect();
        Self {
            actions,
            agents: vec![
                Agent {
                    inputs: [0.0; INPUTS],
                    current: NONE
                };
                n
            ],
            switches: 0,
        }
    }
}

impl Sim for ByHand {
    fn set(&mut self, agent: usize, x: &Inputs) {
        self.agents[agent].inputs = *x;
    }

    fn decide(&mut self) {
        for agent in &mut self.agents {
            let mut best = 0;
            let mut best_score = -1.0;
            for (a, action) in self.actions.iter().enumerate() {
                let mut score = action.weight;
                for consideration in &action.considerations {
                    score *= consideration.score(agent);
                }
                if score > best_score {
                    (best, best_score) = (a as u8, score);
                }
            }
            if best != agent.current {
                agent.current = best;
                self.switches += 1;
            }
        }
    }

    fn chosen(&mut self) -> Vec<u8> {
        self.agents.iter().map(|a| a.current).collect()
    }
}

//! Performs each frame of the running steps: natively for moving and waiting, and otherwise by calling scripts.
//!
//! A frame visits only the steps that need it, so any other agent costs nothing between its turns.

mod mover;
mod names;
mod navigation;
mod running;
mod stalls;
mod walk;

use super::agent::Agent;
use super::run::{Run, ScriptRun};
use appetite::{AgentId, Outcome, Reason, Ticket};
use godot::prelude::*;
use names::Names;
use running::RunningStep;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Default)]
pub struct Steps {
    /// The step that was last announced, by agent.
    running: RefCell<BTreeMap<u64, Rc<RunningStep>>>,
    /// Those of them that the next frame visits.
    awake: RefCell<BTreeMap<u64, Rc<RunningStep>>>,
    names: Rc<Names>,
}

/// What a step node asks to have done on each frame.
pub enum Task {
    /// Call its `_execute`, in place of waiting or moving.
    Execute,
    /// Finish the step after this many seconds.
    Wait(f64),
    /// Walk by its properties, with this navigation agent.
    Move(Option<Gd<Node>>),
    /// Go on walking, by its properties as they are now.
    UpdateWalk,
    /// Nothing more, since it has left the tree.
    Leave,
}

/// Finishes a step in the crowd.
type Finish<'a> = &'a dyn Fn(Ticket, Outcome);

impl Steps {
    /// Starts the nodes that perform a step. The agent's last step must have had its `end`.
    pub fn start(&self, agent: &Rc<Agent>, run: &ScriptRun) {
        if agent.has_left.get() || run.run.ended.get().is_some() {
            return;
        }
        let step = Rc::new(RunningStep::new(agent, run, &self.names));
        self.running.borrow_mut().insert(agent.id, step.clone());
        self.wake(&step);
        step.start_nodes();
    }

    pub fn end(&self, agent: &Agent, reason: Reason) {
        self.awake.borrow_mut().remove(&agent.id);
        let step = self.running.borrow_mut().remove(&agent.id);
        if let Some(step) = step {
            step.end_nodes(reason);
        }
    }

    pub fn perform(&self, delta: f64, finish: Finish) {
        let awake = Vec::from_iter(self.awake.borrow().values().cloned());
        for step in awake {
            step.perform(delta, finish);
            if !step.needs_frames() {
                self.awake.borrow_mut().remove(&step.agent.id);
            }
        }
    }

    /// Does the checks that are too costly for every frame, for the agents that have had a turn.
    pub fn review(&self, agents: &[AgentId]) {
        for step in agents.iter().filter_map(|id| self.of(id.get())) {
            if step.find_new_listener() {
                self.wake(&step);
            }
            stalls::check(&step);
        }
    }

    /// Has the next frame see whether anything is connected to the agent's `action_process`.
    pub fn expect_listener(&self, agent: &Agent) {
        if let Some(step) = self.of(agent.id) {
            step.forget_listener();
            self.wake(&step);
        }
    }

    /// Tells the step's nodes, if the agent has been paused or has gone on.
    pub fn follow_pause(&self, agent: &Agent) {
        if let Some(step) = self.of(agent.id) {
            self.wake(&step);
            step.follow_pause();
        }
    }

    pub fn assign(&self, run: &Rc<Run>, node: &Gd<Node>, task: Task) {
        if let Some(step) = self.of_run(run) {
            self.wake(&step);
            step.assign(node, task);
        }
    }

    /// For a move step whose script takes part in each frame. The destination has x and y in 2D.
    pub fn move_one_frame(
        &self,
        run: &Rc<Run>,
        node: &Gd<Node>,
        destination: Vector3,
        delta: f64,
    ) -> Option<Outcome> {
        let step = self.of_run(run)?;
        let destination = Some(destination.to_array()).filter(|_| destination.is_finite());
        step.walk_of(node)?.advance(&step, destination, delta)
    }

    fn of(&self, agent: u64) -> Option<Rc<RunningStep>> {
        self.running.borrow().get(&agent).cloned()
    }

    fn of_run(&self, run: &Rc<Run>) -> Option<Rc<RunningStep>> {
        let step = self.of(run.in_crowd.agent().get());
        step.filter(|step| Rc::ptr_eq(&step.run.run, run))
    }

    fn wake(&self, step: &Rc<RunningStep>) {
        self.awake.borrow_mut().insert(step.agent.id, step.clone());
    }
}

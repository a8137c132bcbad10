//! Performs each frame of the running steps: natively for moving and waiting, and otherwise by calling scripts.
//!
//! A frame visits only the steps that need it, so any other agent costs nothing between its turns.

mod mover;
mod names;
mod navigation;
mod nodes;
mod running;
mod stalls;
mod walk;

use super::agent::Agent;
use super::prefetch;
use super::run::{Run, ScriptRun};
use appetite::{Outcome, Reason, Ticket};
use godot::prelude::*;
use names::Names;
use running::{Need, RunningStep};
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use std::time::Duration;

#[derive(Default)]
pub struct Steps {
    /// The step that was last announced, by agent.
    running: RefCell<HashMap<u64, Rc<RunningStep>>>,
    /// The steps that the next frame visits, each with its agent.
    awake: RefCell<Vec<(u64, Rc<RunningStep>)>>,
    /// When to wake the agents whose steps only wait.
    alarms: RefCell<BTreeSet<(Duration, u64)>>,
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
        agent.next_stall_check.take();
        self.wake(&step);
        step.start_nodes();
    }

    /// Stops performing a step that is over in the crowd. This calls no script: its nodes hear of it in `end`.
    pub fn stop(&self, agent: &Agent) {
        if let Some(step) = self.of(agent.id) {
            step.is_over.set(true);
            step.forget_listener();
            step.forget_position();
            self.set_alarm(&step, None);
        }
    }

    pub fn end(&self, agent: &Agent, reason: Reason) {
        let step = self.running.borrow_mut().remove(&agent.id);
        if let Some(step) = step {
            step.end_nodes(reason);
        }
    }

    pub fn perform(&self, now: Duration, delta: f64, finish: Finish) {
        let next_alarm = || {
            let mut alarms = self.alarms.borrow_mut();
            (alarms.first()?.0 <= now).then(|| alarms.pop_first())?
        };
        for (_, agent) in std::iter::from_fn(next_alarm) {
            self.of(agent).inspect(|step| self.wake(step));
        }
        // Scripts may wake more steps meanwhile, which then wait for the next frame.
        let room = Vec::with_capacity(self.awake.borrow().len());
        let mut awake = self.awake.replace(room);
        awake.sort_by_key(|&(agent, _)| agent);
        prefetch::for_each(
            awake,
            |(_, step)| step.load(),
            |(_, step)| step.engine_lines.get(),
            |(agent, step)| {
                step.perform(delta, finish);
                self.schedule(agent, step, now);
            },
        );
    }

    /// Does the checks that are too costly for every frame, for the agents that have had a turn.
    pub fn review(&self, agents: &[Rc<Agent>], now: Duration) {
        for agent in agents.iter().filter(|agent| !agent.has_left.get()) {
            if agent.lacks_listener.get() && agent.node.has_connections(&self.names.action_process)
            {
                self.expect_listener(agent);
            }
            if now >= agent.next_stall_check.get() {
                self.of(agent.id).inspect(|step| stalls::check(step, now));
            }
        }
    }

    /// Has the next frame see whether anything is connected to the agent's `action_process`.
    pub fn expect_listener(&self, agent: &Agent) {
        if let Some(step) = self.of(agent.id) {
            step.forget_listener();
            self.wake(&step);
        }
    }

    /// To be called when an agent may have been paused, or been given another brain or state.
    pub fn follow(&self, agent: &Agent) {
        if let Some(current) = &*agent.current.borrow() {
            current.follow_clock(agent);
        }
        if let Some(step) = self.of(agent.id) {
            self.wake(&step);
            step.forget_position();
            step.follow_pause();
        }
    }

    /// Copies the position of a run's target to the run's script, until it changes.
    pub fn share_position(&self, run: &Rc<Run>) {
        if let Some(step) = self.of_run(run) {
            step.destination();
            step.run.set_position(&step.agent, step.kept_position.get());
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
        let step = self.of_run(run).filter(|step| !step.is_over.get())?;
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
        if !step.is_awake.replace(true) {
            self.awake.borrow_mut().push((step.agent.id, step.clone()));
        }
    }

    fn schedule(&self, agent: u64, step: Rc<RunningStep>, now: Duration) {
        match step.need() {
            Need::EveryFrame => return self.awake.borrow_mut().push((agent, step)),
            Need::FrameAfter(wait) => self.set_alarm(&step, now.checked_add(wait)),
            Need::Nothing => {}
        }
        step.is_awake.set(false);
    }

    fn set_alarm(&self, step: &RunningStep, time: Option<Duration>) {
        let mut alarms = self.alarms.borrow_mut();
        if let Some(old) = step.alarm.replace(time) {
            alarms.remove(&(old, step.agent.id));
        }
        alarms.extend(time.map(|time| (time, step.agent.id)));
    }
}

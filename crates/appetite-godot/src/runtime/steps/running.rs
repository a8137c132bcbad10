//! One agent's running step, and whatever performs it.
//!
//! Any call into the engine may run a script that ends the step or frees its nodes, so no borrow is held across one.

use super::names::Names;
use super::walk::Walk;
use super::{Finish, Task};
use crate::convert::living;
use crate::runtime::agent::Agent;
use crate::runtime::run::ScriptRun;
use appetite::{Outcome, Reason};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

pub struct RunningStep {
    pub agent: Rc<Agent>,
    pub run: ScriptRun,
    pub names: Rc<Names>,
    /// A node that leaves keeps its place, so that a frame can go through these by index.
    performers: RefCell<Vec<Performer>>,
    /// The `_execute` of the script on the action's resource.
    handler: Option<Callable>,
    /// Whether anything is connected to `action_process`. `None` if the engine must be asked.
    has_listener: Cell<Option<bool>>,
    /// The target, if it is an object that can be freed.
    target: Option<InstanceId>,
    /// What the nodes were last told.
    is_paused: Cell<bool>,
    pub is_checked_for_stall: Cell<bool>,
}

/// A step node.
struct Performer {
    /// `None` once it has left the tree.
    node: Option<Gd<Node>>,
    work: Work,
    walk: Option<Rc<Walk>>,
}

#[derive(Clone)]
enum Work {
    Nothing,
    Execute(Rc<Callable>),
    Wait(f64),
    Move(Rc<Walk>),
}

impl RunningStep {
    pub fn new(agent: &Rc<Agent>, run: &ScriptRun, names: &Rc<Names>) -> Self {
        let target = run.run.target.object_id_unchecked();
        Self {
            agent: agent.clone(),
            run: run.clone(),
            names: names.clone(),
            performers: RefCell::default(),
            handler: run.run.handler_method("_execute"),
            has_listener: Cell::new(None),
            target: target.filter(|id| !id.is_ref_counted()),
            is_paused: Cell::new(false),
            is_checked_for_stall: Cell::new(false),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.agent.clock().saturating_sub(self.run.run.step_started)
    }

    pub fn is_current(&self) -> bool {
        self.run.run.ended.get().is_none() && !self.agent.has_left.get()
    }

    /// Whether anything could perform the step. A script that hears of every step may well ignore this one.
    pub fn may_be_performed(&self) -> bool {
        let signals = [&self.names.step_started, &self.names.action_process];
        let has_node = self.performers.borrow().iter().any(|it| it.node.is_some());
        has_node
            || self.run.run.step.handler.is_some()
            || signals
                .iter()
                .any(|&it| self.agent.node.has_connections(it))
    }

    /// The agent's step nodes, each with the name of its step.
    pub fn step_nodes(&self) -> impl Iterator<Item = (Gd<Node>, StringName)> {
        let children = self.agent.node.get_children();
        let children = Vec::from_iter(children.iter_shared());
        children.into_iter().filter_map(|node| {
            let is_step_node = node.is_instance_valid() && node.has_method(&self.names._begin_step);
            let name = is_step_node.then(|| node.get(&self.names.step).try_to().ok())??;
            Some((node, name))
        })
    }
}

/// Step nodes
impl RunningStep {
    pub fn start_nodes(&self) {
        let own = |(_, name): &(Gd<Node>, StringName)| *name == self.run.run.step.name;
        for (mut node, _) in self.step_nodes().filter(own) {
            if self.is_current() && node.is_inside_tree() {
                self.performers.borrow_mut().push(Performer {
                    node: Some(node.clone()),
                    work: Work::Nothing,
                    walk: None,
                });
                node.call(&self.names._begin_step, &[self.run.object(&self.agent)]);
            }
        }
        self.follow_pause();
    }

    pub fn end_nodes(&self, reason: Reason) {
        for performer in self.performers.take() {
            if let Some(walk) = &performer.walk {
                walk.halt();
            }
            if let Some(mut node) = performer.node.filter(Gd::is_instance_valid) {
                let reason = StringName::from(reason.name());
                node.call(&self.names._end_step, vslice![reason]);
            }
        }
    }

    pub fn follow_pause(&self) {
        let is_paused = self.agent.is_paused();
        if self.is_paused.replace(is_paused) == is_paused {
            return;
        }
        let parts = |it: &Performer| (it.node.as_ref().and_then(living), it.walk.clone());
        let performers = Vec::from_iter(self.performers.borrow().iter().map(parts));
        for (node, walk) in performers {
            if let Some(walk) = walk.filter(|_| is_paused) {
                walk.halt();
            }
            if let Some(mut node) = node.filter(Gd::is_instance_valid) {
                node.call("_pause_step", vslice![is_paused]);
            }
        }
    }

    pub fn assign(&self, node: &Gd<Node>, task: Task) {
        let walk = self.walk_of(node);
        match task {
            Task::Execute => {
                let execute = Callable::from_object_method(node, &self.names._execute);
                self.update(node, |it| it.work = Work::Execute(Rc::new(execute)));
            }
            Task::Wait(seconds) => self.update(node, |it| it.work = Work::Wait(seconds)),
            Task::Move(navigation) => {
                if let Some(walk) = Walk::new(self, node, navigation).map(Rc::new) {
                    walk.read_settings(&self.names);
                    self.update(node, |it| {
                        it.work = Work::Move(walk.clone());
                        it.walk = Some(walk);
                    });
                }
            }
            Task::UpdateWalk => _ = walk.inspect(|walk| walk.read_settings(&self.names)),
            Task::Leave => {
                self.update(node, |it| {
                    it.node = None;
                    it.work = Work::Nothing;
                    it.walk = None;
                });
                walk.inspect(|walk| walk.halt());
            }
        }
    }

    pub fn walk_of(&self, node: &Gd<Node>) -> Option<Rc<Walk>> {
        let performers = self.performers.borrow();
        performers.iter().find(|it| it.is(node))?.walk.clone()
    }

    fn update(&self, node: &Gd<Node>, change: impl FnOnce(&mut Performer)) {
        let mut performers = self.performers.borrow_mut();
        if let Some(performer) = performers.iter_mut().find(|it| it.is(node)) {
            change(performer);
        }
    }
}

/// Frames
impl RunningStep {
    pub fn needs_frames(&self) -> bool {
        let is_busy = |performer: &Performer| !matches!(performer.work, Work::Nothing);
        self.is_current()
            && !self.agent.is_paused()
            && (self.has_listener.get() != Some(false)
                || self.handler.is_some()
                || self.is_untimed_exit()
                || self.performers.borrow().iter().any(is_busy))
    }

    pub fn forget_listener(&self) {
        self.has_listener.set(None);
    }

    /// Asks the engine again, and returns whether `action_process` has gained a listener.
    pub fn find_new_listener(&self) -> bool {
        let had_none = self.has_listener.take() == Some(false);
        self.has_listener() && had_none
    }

    pub fn perform(&self, delta: f64, finish: Finish) {
        if !self.is_current() || self.agent.is_paused() {
            return;
        }
        let finish = |outcome| finish(self.run.run.in_crowd.ticket(), outcome);
        // Nothing interrupts an exit step, so the agent would stay in it for ever.
        if self.is_untimed_exit() && !self.may_be_performed() {
            return finish(Outcome::Done);
        }
        let has_listener = self.has_listener();
        let is_waiting = |performer: &Performer| match performer.work {
            Work::Nothing => true,
            Work::Wait(seconds) => self.elapsed().as_secs_f64() < seconds,
            Work::Execute(_) | Work::Move(_) => false,
        };
        let has_script = has_listener || self.handler.is_some();
        if !has_script && self.performers.borrow().iter().all(is_waiting) || self.loses_target() {
            return;
        }
        let arguments = || [self.run.object(&self.agent), delta.to_variant()];
        if let Some(handler) = &self.handler {
            handler.call(&arguments());
        }
        let work = |index: usize| self.performers.borrow().get(index).map(Performer::work);
        for work in (0..).map_while(work).take_while(|_| self.is_current()) {
            let outcome = match work {
                Work::Nothing => None,
                Work::Execute(execute) => {
                    execute.call(&arguments());
                    None
                }
                Work::Wait(seconds) => {
                    (self.elapsed().as_secs_f64() >= seconds).then_some(Outcome::Done)
                }
                Work::Move(walk) => {
                    walk.advance(self, self.run.run.destination_position(&self.agent), delta)
                }
            };
            outcome.map(finish);
        }
        if has_listener && !self.agent.has_left.get() {
            let mut node = self.agent.node.clone();
            node.emit_signal(&self.names.action_process, &arguments());
        }
    }

    fn has_listener(&self) -> bool {
        let ask = || self.agent.node.has_connections(&self.names.action_process);
        let has_listener = self.has_listener.get().unwrap_or_else(ask);
        self.has_listener.set(Some(has_listener));
        has_listener
    }

    fn is_untimed_exit(&self) -> bool {
        self.run.run.exit_reason.is_some() && !self.run.run.job.finishes_by_itself
    }

    /// Whether the target has just been freed. The next tick then ends the action, unless the step or a memory outlives the target.
    fn loses_target(&self) -> bool {
        let run = &self.run.run;
        let is_lost = self.target.is_some_and(|id| !id.lookup_validity());
        let is_news = is_lost && !run.has_lost_target.replace(true);
        if is_news {
            self.agent.goals.remove_freed();
        }
        is_news
    }
}

impl Performer {
    fn is(&self, node: &Gd<Node>) -> bool {
        let own = self.node.as_ref().map(Gd::instance_id_unchecked);
        own == Some(node.instance_id_unchecked())
    }

    fn work(&self) -> Work {
        self.work.clone()
    }
}

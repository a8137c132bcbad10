//! The step nodes that perform a running step.
//!
//! Any of their scripts may end the step or free nodes, so no borrow is held across a call.

use super::Task;
use super::running::RunningStep;
use super::walk::Walk;
use crate::convert::living;
use appetite::Reason;
use godot::prelude::*;
use std::rc::Rc;

/// A step node.
pub struct Performer {
    /// `None` once it has left the tree.
    pub node: Option<Gd<Node>>,
    pub work: Work,
    walk: Option<Rc<Walk>>,
}

#[derive(Clone)]
pub enum Work {
    Nothing,
    Execute(Rc<Callable>),
    Wait(f64),
    Move(Rc<Walk>),
}

impl RunningStep {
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

    pub fn start_nodes(&self) {
        let own = |(_, name): &(Gd<Node>, StringName)| *name == self.run.run.step.name;
        for (mut node, _) in self.step_nodes().filter(own) {
            if !self.is_over.get() && node.is_inside_tree() {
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
                let walk = (!self.is_over.get()).then(|| Walk::new(self, node, navigation));
                if let Some(walk) = walk.flatten().map(Rc::new) {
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

impl Performer {
    fn is(&self, node: &Gd<Node>) -> bool {
        let own = self.node.as_ref().map(Gd::instance_id_unchecked);
        own == Some(node.instance_id_unchecked())
    }
}

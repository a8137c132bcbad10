//! What the addon's step nodes ask of a run. Names that begin with `_` are left out of the editor's help.

use super::{AppetiteRun, State};
use crate::global::runtime;
use crate::runtime::Task;
use godot::prelude::*;

#[godot_api(secondary)]
impl AppetiteRun {
    #[func(gd_self)]
    fn _execute_each_frame(this: Gd<Self>, node: Gd<Node>) {
        Self::assign(&this, &node, Task::Execute);
    }

    #[func(gd_self)]
    fn _wait(this: Gd<Self>, node: Gd<Node>, seconds: f64) {
        Self::assign(&this, &node, Task::Wait(seconds));
    }

    #[func(gd_self)]
    fn _move(this: Gd<Self>, node: Gd<Node>, navigation: Option<Gd<Node>>) {
        Self::assign(&this, &node, Task::Move(navigation));
    }

    #[func(gd_self)]
    fn _update_walk(this: Gd<Self>, node: Gd<Node>) {
        Self::assign(&this, &node, Task::UpdateWalk);
    }

    #[func(gd_self)]
    fn _dismiss(this: Gd<Self>, node: Gd<Node>) {
        Self::assign(&this, &node, Task::Leave);
    }

    #[func(gd_self)]
    fn _move_one_frame(this: Gd<Self>, node: Gd<Node>, destination: Vector3, delta: f64) {
        let state = State::of(&this);
        let steps = &runtime().steps;
        if let Some(outcome) = steps.move_one_frame(&state.run, &node, destination, delta) {
            state.finish(outcome);
        }
    }
}

impl AppetiteRun {
    fn assign(this: &Gd<Self>, node: &Gd<Node>, task: Task) {
        runtime().steps.assign(&State::of(this).run, node, task);
    }
}

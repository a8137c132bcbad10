//! `AppetiteAgent`: its properties, its signals, and its life in the tree.

mod commands;
mod questions;
mod senses;

use super::{AppetiteRun, binding_rows, is_in_editor};
use crate::brain_files;
use crate::convert::living;
use crate::global::{install_hooks, runtime};
use crate::refusal::{Outcome, answer, status};
use crate::runtime::{Agent, Setup, Waiting, is_own};
use appetite::Brain;
use godot::classes::notify::NodeNotification;
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use std::rc::Rc;

/// Decides what its parent does next, by a brain.
///
/// It reads the brain's inputs from the parent's properties of the same names, and the position and facing from
/// its transform, in 2D or 3D. Connect `action_process` to perform what it chooses, or give it step
/// nodes such as `AppetiteMoveStep`.
///
/// To read an input from elsewhere, such as `Health:current`, bind it under Bindings or with `bind_input`.
///
/// A lazy input `x` is answered by the parent's `_sense_x()`, and a lazy field by its `_sense_x(target)`.
/// `set_sensor` wins over an `AppetiteSensor`, and that over such a method. With none of them, the property is read.
///
/// A value with no property, or whose binding leads nowhere, gives one warning and keeps its default or what was last read.
/// A named value is a `String` or a `StringName`, or else an int or an enum in the order of the brain's `values`.
/// An unknown name gives one error, and the value stays as it was.
///
/// Signals come from the tick and never from inside a command, so a handler may give any command. The exception is
/// the `action_ended` of an agent that leaves the tree or stands down.
///
/// Commands that are given while the agent is out of the crowd, as before `add_child` or while its brain has a mistake,
/// are carried out when it joins. A wrong name has its error then.
///
/// Wherever a command takes a point of a grid, a position or a node stands for the nearest point.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct AppetiteAgent {
    /// The brain's file. It is reloaded when it changes, in a game that was run from the editor.
    #[export(file = "*.toml")]
    #[var(set)]
    brain_file: GString,
    /// An `AppetiteBrain`: a whole brain made in the Inspector, or changes to lay over the file.
    #[var(set, hint = RESOURCE_TYPE, hint_string = "AppetiteBrain", usage_flags = [DEFAULT])]
    brain: Option<Gd<Resource>>,
    /// The node that the agent decides for, if not its parent. Set this before the agent enters the tree.
    #[export]
    #[var(get, set)]
    actor: Option<Gd<Node>>,
    /// The way that the actor looks, in its own space, for brains that have a cone of sight or read `ahead`.
    /// With zero, that is +X in 2D and -Z in 3D. In 2D, z is ignored.
    #[export]
    #[var(set)]
    front: Vector3,
    /// What a save knows the agent by, if not its actor's path.
    #[export]
    #[var(set)]
    stable_id: GString,
    setup: Rc<Setup>,
    is_stood_down: bool,
    is_inside: bool,
    agent: Option<Rc<Agent>>,
    base: Base<Node>,
}

#[godot_api]
impl INode for AppetiteAgent {
    // A script that extends this may have its own `_enter_tree`, which would hide ours.
    fn on_notification(&mut self, what: NodeNotification) {
        use NodeNotification as It;
        match what {
            It::EDITOR_PRE_SAVE | It::APPLICATION_FOCUS_IN | It::PARENTED => self.update_warnings(),
            It::ENTER_TREE | It::EXIT_TREE if !is_in_editor() => {
                self.is_inside = what == It::ENTER_TREE;
                let this = self.to_gd();
                let _reentrant = self.base_mut();
                Self::join_or_leave(this);
            }
            It::PAUSED | It::UNPAUSED | It::DISABLED | It::ENABLED => {
                if let Some(agent) = self.agent.clone().filter(|_| self.base().is_inside_tree()) {
                    agent.is_paused_by_tree.set(!self.base().can_process());
                    let _reentrant = self.base_mut();
                    runtime().now_or_later(move |runtime| runtime.sync(&agent));
                }
            }
            _ => {}
        }
    }

    // Godot tells nobody of a new connection, but a script gets the signal just before it connects.
    #[func(gd_self)]
    fn on_get(this: Gd<Self>, property: StringName) -> Option<Variant> {
        if property == "action_process"
            && let Some(agent) = &this.bind().agent
        {
            runtime().steps.expect_listener(agent);
        }
        binding_rows::get(&this.bind().setup.bindings, &property)
    }

    #[func(gd_self)]
    fn on_set(mut this: Gd<Self>, property: StringName, value: Variant) -> bool {
        let is_binding = binding_rows::set(&this.bind().setup.bindings, &property, &value);
        if is_binding && is_in_editor() {
            this.update_configuration_warnings();
        }
        is_binding
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        binding_rows::default(&property)
    }

    #[func(gd_self)]
    fn on_get_property_list(this: Gd<Self>) -> Vec<PropertyInfo> {
        let this = this.bind();
        binding_rows::list(&this.setup.bindings, this.get_actor_node(), || {
            this.own_inputs()
        })
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_warnings()
    }
}

impl AppetiteAgent {
    /// Puts the agent in the crowd or takes it out, as the tree and `stand_down` have it.
    fn join_or_leave(mut this: Gd<Self>) {
        let belongs = |this: &Gd<Self>| this.bind().is_inside && !this.bind().is_stood_down;
        let agent = this.bind().agent.clone();
        match agent {
            // The handler of its last `action_ended` is running, and the outer call will finish.
            Some(agent) if agent.has_left.get() => return,
            Some(agent) if !belongs(&this) => {
                runtime().remove_agent(agent);
                if !this.is_instance_valid() {
                    return;
                }
                this.bind_mut().agent = None;
            }
            Some(_) => return,
            None => {}
        }
        if belongs(&this) {
            this.bind_mut().enter();
        }
    }

    /// The brain as it is now, for an agent that has none in the crowd.
    fn compose(&self) -> Result<Brain, String> {
        brain_files::compose(&self.brain_file.to_string(), self.brain.as_ref()).brain
    }

    fn own_inputs(&self) -> Vec<String> {
        let brain = self.compose();
        let inputs = brain
            .iter()
            .flat_map(Brain::inputs)
            .filter(|&input| is_own(input));
        inputs.map(|input| input.name().into()).collect()
    }

    fn enter(&mut self) {
        install_hooks();
        let node: Gd<Node> = self.to_gd().upcast();
        let actor = self.get_actor_node().unwrap_or(node.clone());
        let stable_id = self.stable_id.to_string();
        let agent = runtime().add_agent(
            node,
            actor,
            &stable_id,
            self.setup.clone(),
            AppetiteRun::wrap,
        );
        agent.front.set(self.front);
        self.agent = Some(agent);
        // An agent with no brain is no fault yet, since a script may set one in `_ready`.
        if !self.brain_file.is_empty() || self.brain.is_some() {
            self.apply_brain();
        }
    }

    fn apply_brain(&mut self) {
        self.update_warnings();
        let file = self.brain_file.to_string();
        let brain = self.brain.clone();
        if let Some(agent) = self.agent.clone() {
            let _reentrant = self.base_mut();
            runtime().set_brain(agent, file, brain);
        }
    }

    fn update_warnings(&mut self) {
        if is_in_editor() {
            self.base_mut().update_configuration_warnings();
            self.base_mut()
                .call_deferred("notify_property_list_changed", &[]);
        }
    }

    /// The agent, if it is in the crowd. It has then had the commands that were waiting.
    fn joined(this: &Gd<Self>) -> Option<Rc<Agent>> {
        let agent = this
            .bind()
            .agent
            .clone()
            .filter(|agent| agent.is_in_crowd())?;
        runtime().give_waiting(&agent);
        Some(agent)
    }

    /// Carries out a command, or if the agent is not in the crowd, has it `wait`.
    fn now_or_waiting(
        this: &Gd<Self>,
        now: impl FnOnce(&Agent) -> Outcome,
        wait: impl FnOnce(&mut Waiting) -> Outcome,
    ) -> Error {
        let setup = this.bind().setup.clone();
        status(match Self::joined(this) {
            Some(agent) => now(&agent),
            None => wait(&mut setup.waiting.borrow_mut()),
        })
    }

    /// For a command that leaves nothing to keep. An agent that joins the crowd is awake, idle and has no cooldown anyway.
    fn in_crowd(this: &Gd<Self>, work: impl FnOnce(&Agent) -> Outcome) -> Error {
        Self::now_or_waiting(this, work, |_| Ok(()))
    }

    /// Changes what the agent keeps through a pool. If it is in the crowd, `now` goes first and may refuse.
    fn set_up(
        this: &Gd<Self>,
        now: impl FnOnce(&Agent) -> Outcome,
        keep: impl FnOnce(&Setup),
    ) -> Error {
        let setup = this.bind().setup.clone();
        let agent = this
            .bind()
            .agent
            .clone()
            .filter(|agent| agent.is_in_crowd());
        status(
            agent
                .map_or(Ok(()), |agent| now(&agent))
                .map(|()| keep(&setup)),
        )
    }

    /// An agent that is not in the crowd gives the type's default, and no error.
    fn question<T: Default>(this: &Gd<Self>, work: impl FnOnce(&Agent) -> Outcome<T>) -> T {
        Self::question_or_kept(this, work, |_| T::default())
    }

    fn question_or_kept<T: Default>(
        this: &Gd<Self>,
        work: impl FnOnce(&Agent) -> Outcome<T>,
        kept: impl FnOnce(&Setup) -> T,
    ) -> T {
        match Self::joined(this) {
            Some(agent) => answer(work(&agent)),
            None => kept(&this.bind().setup),
        }
    }
}

#[godot_api]
impl AppetiteAgent {
    /// An action has started. Exactly one `action_ended` follows before the next.
    #[signal]
    fn action_started(run: Gd<AppetiteRun>);

    /// A step has begun. This comes for the first step too, for an exit step, and for an action that has no steps.
    ///
    /// An exit step with no `seconds` is skipped if nothing could perform it: no step node, no script on its action, and no handler
    /// of this signal or `action_process`. Otherwise it lasts until `done()`, `fail()` or its `timeout`. With no `timeout`, it warns after ten seconds.
    #[signal]
    fn step_started(run: Gd<AppetiteRun>);

    /// Perform a frame of the running step. This comes on every physics frame.
    /// A handler that is connected by name in the middle of a step is called from the agent's next turn on.
    #[signal]
    fn action_process(run: Gd<AppetiteRun>, delta: f64);

    /// The action is over. The reason is `done`, `failed`, `timeout`, `outscored`, `lapsed`, `target_lost`,
    /// `disabled`, `overridden`, `cancelled`, `abandoned`, `reloaded` or `removed`.
    #[signal]
    fn action_ended(run: Gd<AppetiteRun>, reason: StringName);

    /// A waiting order could not start, since its target or its action is gone. `target` is null if it has been freed.
    #[signal]
    fn order_dropped(action: StringName, target: Variant);

    #[func]
    fn set_brain_file(&mut self, file: GString) {
        self.brain_file = file;
        self.apply_brain();
    }

    #[func]
    fn set_brain(&mut self, brain: Option<Gd<Resource>>) {
        if is_in_editor() {
            let warn = self.base().callable("update_configuration_warnings");
            if let Some(old) = &mut self.brain {
                old.disconnect("changed", &warn);
            }
            if let Some(mut new) = brain.clone() {
                new.connect("changed", &warn);
            }
        }
        self.brain = brain;
        self.apply_brain();
    }

    #[func]
    fn set_stable_id(&mut self, stable_id: GString) {
        if let Some(agent) = &self.agent {
            agent.world.ids.set_stable_id(agent.id, &stable_id);
        }
        self.stable_id = stable_id;
    }

    #[func]
    fn set_front(&mut self, front: Vector3) {
        if let Some(agent) = &self.agent {
            agent.front.set(front);
        }
        self.front = front;
    }

    #[func]
    fn get_actor(&self) -> Option<Gd<Node>> {
        living(self.actor.as_ref()?)
    }

    #[func]
    fn set_actor(&mut self, actor: Option<Gd<Node>>) {
        self.actor = actor;
        self.update_warnings();
    }
}

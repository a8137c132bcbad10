//! `AppetiteAgent`

use super::optional::Optional;
use super::{AppetiteRun, is_in_editor};
use crate::convert::{by_name, living, strings};
use crate::global::{install_hooks, runtime};
use crate::refusal::{Outcome, Refusal, answer, status};
use crate::runtime::{Agent, parse_order};
use crate::value::Value;
use crate::warnings;
use appetite::{AgentView, Crowd, Pursued};
use godot::classes::notify::NodeNotification;
use godot::global::Error;
use godot::prelude::*;
use std::rc::Rc;
use std::time::Duration;

/// Decides what its parent does next, by a brain.
///
/// It reads the brain's inputs from the parent's properties of the same names, and the position from
/// its transform, in 2D or 3D. Connect `action_process` to perform what it chooses, or give it step
/// nodes such as `AppetiteMoveStep`.
///
/// A lazy input `x` is answered by the parent's `_sense_x()`, and a lazy field by its `_sense_x(target)`.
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
    /// What a save knows the agent by, if not its actor's path.
    #[export]
    #[var(set)]
    stable_id: GString,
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
            It::ENTER_TREE if !is_in_editor() => self.enter(),
            It::EXIT_TREE => {
                if let Some(agent) = self.agent.clone() {
                    let reentrant = self.base_mut();
                    runtime().remove_agent(agent);
                    drop(reentrant);
                    self.agent = None;
                }
            }
            It::PAUSED | It::UNPAUSED | It::DISABLED | It::ENABLED => {
                if let Some(agent) = self.agent.clone().filter(|_| self.base().is_inside_tree()) {
                    agent.is_paused_by_tree.set(!self.base().can_process());
                    runtime().now_or_later(move |runtime| runtime.sync(&agent));
                }
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_warnings()
    }
}

impl AppetiteAgent {
    fn enter(&mut self) {
        install_hooks();
        let node: Gd<Node> = self.to_gd().upcast();
        let actor = self.get_actor_node().unwrap_or(node.clone());
        let stable_id = self.stable_id.to_string();
        self.agent = Some(runtime().add_agent(node, actor, &stable_id, AppetiteRun::wrap));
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
        }
    }

    /// Does work that needs the agent to be in the tree, though not to have its brain.
    fn in_tree(this: &Gd<Self>, work: impl FnOnce(&Agent) -> Outcome) -> Error {
        let agent = this.bind().agent.clone();
        status(match agent {
            Some(agent) => work(&agent),
            None => Refusal::because(format!(
                "the agent {} is not in the tree: give it commands from `_ready` on",
                this.get_name()
            )),
        })
    }

    fn in_crowd(this: &Gd<Self>, work: impl FnOnce(&Agent) -> Outcome) -> Error {
        Self::in_tree(this, |agent| {
            agent.check_in_crowd().and_then(|()| work(agent))
        })
    }

    fn command(this: &Gd<Self>, work: impl FnOnce(&mut Crowd, u64) -> Outcome) -> Error {
        Self::in_crowd(this, |agent| {
            runtime().command(|crowd| work(crowd, agent.id))
        })
    }

    fn give_order(
        this: &Gd<Self>,
        action: &str,
        target: &Optional,
        priority: &Optional,
        is_queued: bool,
    ) -> Error {
        Self::in_crowd(this, |agent| {
            let ids = &agent.world.ids;
            let order = parse_order(action, target.given(), priority.given(), ids)?;
            let order = if is_queued { order.queued() } else { order };
            runtime().command(|crowd| Ok(crowd.give_order(agent.id, order)?))?;
            agent
                .order_targets
                .update(agent.id, &*agent.world.crowd()?, ids);
            Ok(())
        })
    }

    /// An agent that is out of the tree gives the type's default, and no error.
    fn question<T: Default>(this: &Gd<Self>, work: impl FnOnce(&Agent) -> Outcome<T>) -> T {
        let agent = this.bind().agent.clone();
        agent.map_or_else(T::default, |agent| answer(work(&agent)))
    }

    fn ask<T: Default>(
        this: &Gd<Self>,
        work: impl FnOnce(AgentView) -> Result<T, appetite::Error>,
    ) -> T {
        Self::question(this, |agent| agent.ask(work))
    }
}

#[godot_api]
impl AppetiteAgent {
    /// An action has started. Exactly one `action_ended` follows before the next.
    #[signal]
    fn action_started(run: Gd<AppetiteRun>);

    /// A step has begun. This comes for the first step too, for an exit step, and for an action that has no steps.
    #[signal]
    fn step_started(run: Gd<AppetiteRun>);

    /// Perform a frame of the running step. This comes on every physics frame.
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
    fn get_actor(&self) -> Option<Gd<Node>> {
        living(self.actor.as_ref()?)
    }

    #[func]
    fn set_actor(&mut self, actor: Option<Gd<Node>>) {
        self.actor = actor;
        self.update_warnings();
    }

    /// Gives an input a number, a bool, or the name of one of its `values`. From then on, the actor's property of that name is not read.
    #[func(gd_self)]
    fn set_input(this: Gd<Self>, name: String, value: Variant) -> Error {
        Self::in_tree(&this, |agent| {
            agent.set_input(&name, Value::given(&name, &value)?)
        })
    }

    /// Has a function answer for a lazy value, named `input` or `kind.field`. The function gets the agent and
    /// the target, which is null for an input, and cannot give commands. An empty `Callable()` removes the sensor.
    #[func(gd_self)]
    fn set_sensor(this: Gd<Self>, name: String, sensor: Callable) -> Error {
        Self::in_tree(&this, |agent| agent.set_sensor(name, sensor))
    }

    /// Starts an action, whatever blocks it, in place of all other orders. The agent makes no choices until it ends.
    /// If the action takes a target, give one that the agent knows, as a target or a goal.
    /// With a `priority`, an action of a higher one may cut in, and the order starts again afterward.
    #[func(gd_self)]
    fn order(
        this: Gd<Self>,
        action: String,
        #[opt(default = Optional::default())] target: Optional,
        #[opt(default = Optional::default())] priority: Optional,
    ) -> Error {
        Self::give_order(&this, &action, &target, &priority, false)
    }

    /// As `order`, but it waits behind the agent's other orders. Its target is claimed meanwhile.
    #[func(gd_self)]
    fn queue_order(
        this: Gd<Self>,
        action: String,
        #[opt(default = Optional::default())] target: Optional,
        #[opt(default = Optional::default())] priority: Optional,
    ) -> Error {
        Self::give_order(&this, &action, &target, &priority, true)
    }

    /// The waiting orders, first to last, each with its `action`, `target` and `priority`. The running one is not among them.
    #[func(gd_self)]
    fn get_orders(this: Gd<Self>) -> Array<VarDictionary> {
        Self::question(&this, |agent| {
            agent.check_in_crowd()?;
            agent
                .order_targets
                .list(agent.id, &*agent.world.crowd()?, &agent.world.ids)
        })
    }

    /// Keeps the agent from starting an action on a target for this long, or with no target the whole action. A running action goes on.
    #[func(gd_self)]
    fn bar(
        this: Gd<Self>,
        action: String,
        seconds: f64,
        #[opt(default = Optional::default())] target: Optional,
    ) -> Error {
        Self::command(&this, |crowd, id| {
            let target = runtime().world.ids.optional_target_id(target.given())?;
            // The crowd refuses what is too long, with the range in its message.
            let length = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
            Ok(crowd.bar(id, &action, target, length)?)
        })
    }

    /// Lifts the agent's bars and forgets its failures: all of them, those of a kind, or those on one target.
    #[func(gd_self)]
    fn unbar(
        this: Gd<Self>,
        #[opt(default = "")] kind: GString,
        #[opt(default = Optional::default())] target: Optional,
    ) -> Error {
        Self::in_crowd(&this, |agent| {
            runtime().unbar(Some(agent.id), &kind.to_string(), target.given())
        })
    }

    /// Forgets the last use of an action, and has the agent think in the next tick.
    #[func(gd_self)]
    fn reset_cooldown(this: Gd<Self>, action: String) -> Error {
        Self::command(&this, |crowd, id| Ok(crowd.reset_cooldown(id, &action)?))
    }

    /// Ends the running action, which may well be chosen again.
    #[func(gd_self)]
    fn cancel(this: Gd<Self>) -> Error {
        Self::command(&this, |crowd, id| Ok(crowd.cancel(id)?))
    }

    /// As `cancel`, and drops the waiting orders too.
    #[func(gd_self)]
    fn cancel_all(this: Gd<Self>) -> Error {
        Self::command(&this, |crowd, id| Ok(crowd.cancel_all(id)?))
    }

    /// Takes a place on a further target until the running action ends, as a hauler reserves a shelf.
    #[func(gd_self)]
    pub(super) fn claim(this: Gd<Self>, kind: String, target: Variant) -> Error {
        Self::command(&this, |crowd, id| {
            let target = runtime().world.ids.target_id(&target)?;
            Ok(crowd.claim(id, &kind, target)?)
        })
    }

    /// Gives up a pick, or a place that was taken with `claim`, as when an ingredient is used up.
    #[func(gd_self)]
    pub(super) fn release(this: Gd<Self>, kind: String, target: Variant) -> Error {
        Self::in_crowd(&this, |agent| {
            let held = agent.id_of_held(&target);
            let mut crowd = agent.world.crowd_mut()?;
            Ok(held.map_or(Ok(()), |id| crowd.release(agent.id, &kind, id))?)
        })
    }

    /// Keeps the running action from being interrupted, or stops doing so. The lock goes when the action ends.
    #[func(gd_self)]
    fn set_locked(this: Gd<Self>, on: bool) -> Error {
        Self::command(&this, |crowd, id| Ok(crowd.lock(id, on)?))
    }

    /// Stops or restarts the agent's clock and signals. The agent keeps its action and its claims.
    #[func(gd_self)]
    fn set_paused(this: Gd<Self>, on: bool) -> Error {
        Self::in_tree(&this, |agent| {
            agent.world.check_free()?;
            agent.is_paused_by_game.set(on);
            runtime().sync(agent);
            Ok(())
        })
    }

    /// Has the agent think in the next tick, for when something cannot wait for its regular turn.
    #[func(gd_self)]
    fn wake(this: Gd<Self>) -> Error {
        Self::command(&this, |crowd, id| Ok(crowd.wake(id)?))
    }

    /// Switches an action or a group on or off, for this agent alone.
    #[func(gd_self)]
    fn set_enabled(this: Gd<Self>, name: String, on: bool) -> Error {
        Self::command(&this, |crowd, id| Ok(crowd.enable(id, &name, on)?))
    }

    /// Adds or updates a goal: a target that this agent alone knows of. Give a node, any other value, or a
    /// dictionary with a `target` and any of `position`, `fields`, `payload`, `capacity` and `stable_id`.
    /// A node's position and fields are read now, and not again.
    #[func(gd_self)]
    fn set_goal(this: Gd<Self>, kind: String, goal: Variant) -> Error {
        Self::in_crowd(&this, |agent| agent.goals.set(&kind, &[goal], None))
    }

    /// Replaces the agent's goals of a kind. The goal that the agent is acting on stays even if it is not listed,
    /// unless `keep_pursued` is false.
    #[func(gd_self)]
    fn set_goals(
        this: Gd<Self>,
        kind: String,
        goals: AnyArray,
        #[opt(default = true)] keep_pursued: bool,
    ) -> Error {
        let pursued = match keep_pursued {
            true => Pursued::Keep,
            false => Pursued::Drop,
        };
        let goals = Vec::from_iter(goals.iter_shared());
        Self::in_crowd(&this, |agent| agent.goals.set(&kind, &goals, Some(pursued)))
    }

    /// Removes one goal. An action on that goal ends in the next tick.
    #[func(gd_self)]
    fn remove_goal(this: Gd<Self>, kind: String, target: Variant) -> Error {
        Self::in_crowd(&this, |agent| agent.goals.remove(&kind, &target))
    }

    /// Removes all the agent's goals of a kind, even the goal that it is acting on.
    #[func(gd_self)]
    fn remove_goals(this: Gd<Self>, kind: String) -> Error {
        Self::set_goals(this, kind, VarArray::new().upcast_any_array(), false)
    }

    /// The targets of the agent's goals of a kind.
    #[func(gd_self)]
    fn get_goals(this: Gd<Self>, kind: String) -> VarArray {
        let ids = Self::ask(&this, |agent| agent.goals(&kind));
        runtime().world.ids.values(ids)
    }

    /// All the targets of a kind that the agent knows: its goals and the shared targets, full ones too.
    #[func(gd_self)]
    fn get_targets(this: Gd<Self>, kind: String) -> VarArray {
        let ids = Self::ask(&this, |agent| agent.targets(&kind));
        runtime().world.ids.values(ids)
    }

    /// The step that the agent is at. Null if the agent is idle.
    #[func]
    fn get_run(&self) -> Option<Gd<AppetiteRun>> {
        Some(self.agent.as_ref()?.current.borrow().as_ref()?.object.to())
    }

    /// All who are left in the agent's party, itself too. Empty if it is in none.
    #[func(gd_self)]
    fn get_party(this: Gd<Self>) -> Array<Gd<AppetiteAgent>> {
        let members = Self::ask(&this, |agent| Ok(agent.party())).into_iter();
        let members = members.filter_map(|id| runtime().agents.get(id.get()));
        members.map(|agent| agent.node.clone().cast()).collect()
    }

    /// The name of the running action. Empty if the agent is idle.
    #[func]
    fn get_action(&self) -> StringName {
        let action =
            |agent: &Rc<Agent>| Some(agent.current.borrow().as_ref()?.run.step.action.clone());
        self.agent.as_ref().and_then(action).unwrap_or_default()
    }

    /// The node that the agent decides for: its `actor`, or else its parent.
    #[func]
    fn get_actor_node(&self) -> Option<Gd<Node>> {
        self.actor
            .as_ref()
            .map_or_else(|| self.base().get_parent(), living)
    }

    /// The agent's number in recordings. -1 if the agent is not in the crowd.
    #[func]
    fn get_id(&self) -> i64 {
        self.agent
            .as_ref()
            .filter(|agent| agent.is_in_crowd())
            .map_or(-1, |agent| agent.id as i64)
    }

    /// The path of the brain's file, and after a `+` the path of its resource.
    #[func]
    fn get_brain_name(&self) -> String {
        let name = |agent: &Rc<Agent>| Some(agent.brain.borrow().as_ref()?.source.name());
        self.agent.as_ref().and_then(name).unwrap_or_default()
    }

    /// An input as it would be read now. No sensor is asked.
    #[func(gd_self)]
    fn get_input(this: Gd<Self>, name: String) -> f32 {
        Self::question(&this, |agent| agent.input(&name))
    }

    /// The name of an input's value. Empty if the input has no `values`.
    #[func(gd_self)]
    fn get_input_name(this: Gd<Self>, name: String) -> StringName {
        let value = Self::question(&this, |agent| agent.input_name(&name));
        value.as_deref().unwrap_or_default().into()
    }

    /// All of the brain's inputs, by name. Each is a float, or the name of one of its `values`.
    #[func(gd_self)]
    fn get_inputs(this: Gd<Self>) -> VarDictionary {
        Self::question(&this, |agent| {
            let view = agent.view();
            let inputs = view.iter().flat_map(|view| view.brain.inputs());
            let values = inputs.map(|input| {
                let name = input.name();
                let named = input.values().next().map(|_| agent.input_name(name));
                Ok(match named.transpose()?.flatten() {
                    Some(value) => (name, value.to_variant()),
                    None => (name, agent.input(name)?.to_variant()),
                })
            });
            Ok(by_name(values.collect::<Outcome<Vec<_>>>()?))
        })
    }

    /// Whether the switch of an action or a group is on.
    #[func(gd_self)]
    fn is_enabled(this: Gd<Self>, name: String) -> bool {
        Self::ask(&this, |agent| agent.is_enabled(&name))
    }

    /// Whether the action, the step or `set_locked` has locked the agent.
    #[func(gd_self)]
    fn is_locked(this: Gd<Self>) -> bool {
        Self::ask(&this, |agent| Ok(agent.is_locked()))
    }

    /// Whether the running action was ordered.
    #[func(gd_self)]
    fn is_ordered(this: Gd<Self>) -> bool {
        Self::ask(&this, |agent| Ok(agent.is_ordered()))
    }

    /// Whether `set_paused`, or the tree, has paused the agent.
    #[func]
    fn is_paused(&self) -> bool {
        self.agent.as_ref().is_some_and(|agent| agent.is_paused())
    }

    /// A target's field as this agent last knew it. NAN if it does not know the target, or the field was never given.
    #[func(gd_self)]
    fn get_field(this: Gd<Self>, kind: String, target: Variant, field: String) -> f32 {
        let Ok(id) = runtime().world.ids.target_id(&target) else {
            return f32::NAN;
        };
        let value = Self::ask(&this, |agent| match agent.target(&kind, id)? {
            Some(target) => target.field(&field),
            None => Ok(None),
        });
        value.unwrap_or(f32::NAN)
    }

    /// The name of what `get_field` gives. Empty if that is NAN, or the field has no `values`.
    #[func(gd_self)]
    fn get_field_name(this: Gd<Self>, kind: String, target: Variant, field: String) -> StringName {
        let Ok(id) = runtime().world.ids.target_id(&target) else {
            return StringName::default();
        };
        Self::ask(&this, |agent| match agent.target(&kind, id)? {
            Some(target) => Ok(target.field_name(&field)?.unwrap_or_default().into()),
            None => Ok(StringName::default()),
        })
    }

    /// Up to `count` targets of a kind that have room for the agent, nearest first.
    #[func(gd_self)]
    fn get_nearest(this: Gd<Self>, kind: String, count: u32) -> VarArray {
        Self::question(&this, |agent| {
            runtime().read_for_question(agent)?;
            let nearest = agent.ask(|agent| agent.nearest(&kind, count as usize))?;
            Ok(agent
                .world
                .ids
                .values(nearest.into_iter().map(|(id, _)| id)))
        })
    }

    /// What the agent would choose now, and why: a `summary`, the `choice`, and `options`. Each option has its
    /// `action`, `target`, `score`, what it is `blocked` by and `because` of what, and its `considerations`.
    #[func(gd_self)]
    fn explain(this: Gd<Self>) -> VarDictionary {
        Self::question(&this, |agent| runtime().explain(agent))
    }

    /// What the editor would warn of.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        let file = self.brain_file.to_string();
        let actor = self.get_actor_node();
        strings(warnings::of_agent(&file, self.brain.as_ref(), actor))
    }
}

//! `AppetiteAgent`

use super::optional::Optional;
use super::{AppetiteRun, is_in_editor};
use crate::convert::{by_name, list, living, strings};
use crate::refusal::{Outcome, Refusal, answer, status};
use crate::stage::{Member, stage};
use crate::warnings;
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
    /// The node that it decides for, if not its parent. Set this before it enters the tree.
    #[export]
    #[var(get, set)]
    actor: Option<Gd<Node>>,
    /// What a save knows it by, if not its actor's path.
    #[export]
    #[var(set)]
    stable_id: GString,
    member: Option<Rc<Member>>,
    base: Base<Node>,
}

#[godot_api]
impl INode for AppetiteAgent {
    // A script that extends this may have its own `_enter_tree`, which would hide ours.
    fn on_notification(&mut self, what: NodeNotification) {
        use NodeNotification as It;
        match what {
            It::EDITOR_PRE_SAVE | It::APPLICATION_FOCUS_IN | It::PARENTED => self.warn_anew(),
            It::ENTER_TREE if !is_in_editor() => self.enter(),
            It::EXIT_TREE => {
                if let Some(member) = self.member.clone() {
                    let reentrant = self.base_mut();
                    stage().leave(member);
                    drop(reentrant);
                    self.member = None;
                }
            }
            It::PAUSED | It::UNPAUSED | It::DISABLED | It::ENABLED => {
                if let Some(member) = self.member.clone().filter(|_| self.base().is_inside_tree()) {
                    member.is_paused_by_tree.set(!self.base().can_process());
                    stage().when_free(move |stage| member.settle(stage));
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
        let actor = self
            .get_actor_node()
            .unwrap_or_else(|| self.to_gd().upcast());
        self.member = Some(stage().join(self.to_gd(), actor, &self.stable_id.to_string()));
        // A script may yet give it one, in `_ready`.
        if !self.brain_file.is_empty() || self.brain.is_some() {
            self.take_brain();
        }
    }

    fn take_brain(&mut self) {
        self.warn_anew();
        let (file, brain) = (self.brain_file.to_string(), self.brain.clone());
        if let Some(member) = self.member.clone() {
            let _reentrant = self.base_mut();
            member.set_brain(file, brain);
        }
    }

    fn warn_anew(&mut self) {
        if is_in_editor() {
            self.base_mut().update_configuration_warnings();
        }
    }

    fn member(this: &Gd<Self>) -> Outcome<Rc<Member>> {
        let member = this.bind().member.clone();
        member.ok_or_else(|| {
            Refusal::Because(format!(
                "the agent {} is not in the tree: give it commands from `_ready` on",
                this.get_name()
            ))
        })
    }

    fn command(this: &Gd<Self>, work: impl FnOnce(&Member) -> Outcome) -> Error {
        status(Self::member(this).and_then(|member| work(&member)))
    }

    /// An agent that is out of the tree has nothing to tell, which is no fault.
    fn question<T: Default>(this: &Gd<Self>, work: impl FnOnce(&Member) -> Outcome<T>) -> T {
        Self::member(this).map_or_else(|_| T::default(), |member| answer(work(&member)))
    }
}

#[godot_api]
impl AppetiteAgent {
    /// An action has started. Exactly one `action_ended` follows before the next.
    #[signal]
    fn action_started(run: Gd<AppetiteRun>);

    /// A step has begun. This comes for the first step too, and for an action that has none.
    #[signal]
    fn step_started(run: Gd<AppetiteRun>);

    /// Perform a frame of the running step. This comes on every physics frame.
    #[signal]
    fn action_process(run: Gd<AppetiteRun>, delta: f64);

    /// The action is over. The reason is `done`, `failed`, `timeout`, `outscored`, `lapsed`, `target_lost`,
    /// `disabled`, `overridden`, `cancelled`, `reloaded` or `removed`.
    #[signal]
    fn action_ended(run: Gd<AppetiteRun>, reason: StringName);

    #[func]
    fn set_brain_file(&mut self, file: GString) {
        self.brain_file = file;
        self.take_brain();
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
        self.take_brain();
    }

    #[func]
    fn set_stable_id(&mut self, stable_id: GString) {
        if let Some(member) = &self.member {
            stage().rename(member.id, &stable_id.to_string());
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
        self.warn_anew();
    }

    /// Gives an input a value. From then on, the actor's property of that name is not read.
    #[func(gd_self)]
    fn set_input(this: Gd<Self>, name: String, value: f32) -> Error {
        Self::command(&this, |member| member.set_input(&name, value))
    }

    /// Has a function answer for a lazy value, named `input` or `kind.field`. It is called with the agent and
    /// the target, which is null for an input. It cannot give commands. An empty `Callable()` takes it away.
    #[func(gd_self)]
    fn set_sensor(this: Gd<Self>, name: String, sensor: Callable) -> Error {
        Self::command(&this, |member| member.set_sensor(name, sensor))
    }

    /// Starts an action, whatever blocks it. The agent makes no choices until it ends.
    /// If the action takes a target, give one that the agent knows, as a target or a goal.
    #[func(gd_self)]
    fn order(
        this: Gd<Self>,
        action: String,
        #[opt(default = Optional::default())] target: Optional,
    ) -> Error {
        Self::command(&this, |member| {
            let target = stage().optional_id(target.given())?;
            member.command(|crowd, id| crowd.order(id, &action, target))
        })
    }

    /// Keeps it from starting an action on a target for this long, or with no target the whole action. It ends nothing.
    #[func(gd_self)]
    fn bar(
        this: Gd<Self>,
        action: String,
        seconds: f64,
        #[opt(default = Optional::default())] target: Optional,
    ) -> Error {
        Self::command(&this, |member| {
            let target = stage().optional_id(target.given())?;
            // The crowd refuses what is too long, with the range in its message.
            let length = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
            member.command(|crowd, id| crowd.bar(id, &action, target, length))
        })
    }

    /// Lifts its bars and forgets its failures: all of them, those of a kind, or those on one target.
    #[func(gd_self)]
    fn unbar(
        this: Gd<Self>,
        #[opt(default = "")] kind: GString,
        #[opt(default = Optional::default())] target: Optional,
    ) -> Error {
        Self::command(&this, |member| {
            let bars = stage().bars(&kind.to_string(), target.given())?;
            member.command(|crowd, id| crowd.unbar(bars.of(id)))
        })
    }

    /// Forgets its last use of an action, and has it think in the next tick.
    #[func(gd_self)]
    fn reset_cooldown(this: Gd<Self>, action: String) -> Error {
        Self::command(&this, |member| {
            member.command(|crowd, id| crowd.reset_cooldown(id, &action))
        })
    }

    /// Ends the running action, which may well be chosen again.
    #[func(gd_self)]
    fn cancel(this: Gd<Self>) -> Error {
        Self::command(&this, |member| member.command(|crowd, id| crowd.cancel(id)))
    }

    /// Takes a place on a further target until the running action ends, as a hauler reserves a shelf.
    #[func(gd_self)]
    fn claim(this: Gd<Self>, kind: String, target: Variant) -> Error {
        Self::command(&this, |member| {
            let target = stage().id_of(&target)?;
            member.command(|crowd, id| crowd.claim(id, &kind, target))
        })
    }

    /// Keeps the running action from being interrupted, or stops doing so. The lock goes when the action ends.
    #[func(gd_self)]
    fn set_locked(this: Gd<Self>, on: bool) -> Error {
        Self::command(&this, |member| {
            member.command(|crowd, id| crowd.lock(id, on))
        })
    }

    /// Stops or restarts its clock and its signals. It keeps its action and its claims.
    #[func(gd_self)]
    fn set_paused(this: Gd<Self>, on: bool) -> Error {
        Self::command(&this, |member| {
            let stage = stage();
            stage.must_be_free()?;
            member.is_paused_by_game.set(on);
            member.settle(&stage);
            Ok(())
        })
    }

    /// Has it think in the next tick, for when something cannot wait for its regular turn.
    #[func(gd_self)]
    fn wake(this: Gd<Self>) -> Error {
        Self::command(&this, |member| member.command(|crowd, id| crowd.wake(id)))
    }

    /// Switches an action or a group on or off, for this agent alone.
    #[func(gd_self)]
    fn set_enabled(this: Gd<Self>, name: String, on: bool) -> Error {
        Self::command(&this, |member| {
            member.command(|crowd, id| crowd.enable(id, &name, on))
        })
    }

    /// Adds or updates a goal: a target that this agent alone knows of. Give a node, any other value, or a
    /// dictionary with a `target` and any of `position`, `fields`, `payload`, `capacity` and `stable_id`.
    /// A node's position and fields are read now, and not again.
    #[func(gd_self)]
    fn set_goal(this: Gd<Self>, kind: String, goal: Variant) -> Error {
        Self::command(&this, |member| member.set_goals(&kind, &[goal], false))
    }

    /// Replaces its goals of a kind. Those with the same target stay, as does the one that it is acting on.
    #[func(gd_self)]
    fn set_goals(this: Gd<Self>, kind: String, goals: AnyArray) -> Error {
        Self::command(&this, |member| {
            member.set_goals(&kind, &Vec::from_iter(goals.iter_shared()), true)
        })
    }

    /// Removes one goal. An action on it ends in the next tick.
    #[func(gd_self)]
    fn remove_goal(this: Gd<Self>, kind: String, target: Variant) -> Error {
        Self::command(&this, |member| member.remove_goals(&kind, Some(&target)))
    }

    /// Removes all its goals of a kind, even the one that it is acting on.
    #[func(gd_self)]
    fn remove_goals(this: Gd<Self>, kind: String) -> Error {
        Self::command(&this, |member| member.remove_goals(&kind, None))
    }

    /// The step that it is at. Null if it is idle.
    #[func]
    fn get_run(&self) -> Option<Gd<AppetiteRun>> {
        self.member.as_ref()?.run.borrow().clone()
    }

    /// The name of its running action. Empty if it is idle.
    #[func]
    fn get_action(&self) -> StringName {
        self.get_run().map_or_else(StringName::default, |run| {
            run.bind().facts.step.action.clone()
        })
    }

    /// The node that it decides for: its `actor`, or else its parent.
    #[func]
    fn get_actor_node(&self) -> Option<Gd<Node>> {
        self.actor
            .as_ref()
            .map_or_else(|| self.base().get_parent(), living)
    }

    /// Its number in recordings. -1 if it is not in the crowd.
    #[func]
    fn get_id(&self) -> i64 {
        self.member
            .as_ref()
            .filter(|member| member.is_in_crowd())
            .map_or(-1, |member| member.id as i64)
    }

    /// The path of its brain's file, and after a `+` that of its resource.
    #[func]
    fn get_brain_name(&self) -> String {
        self.member
            .as_ref()
            .map_or(String::new(), |member| member.brain_name())
    }

    /// An input as it would be read now. No sensor is asked.
    #[func(gd_self)]
    fn get_input(this: Gd<Self>, name: String) -> f32 {
        Self::question(&this, |member| member.input(&name))
    }

    /// All of its brain's inputs, by name.
    #[func(gd_self)]
    fn get_inputs(this: Gd<Self>) -> VarDictionary {
        Self::question(&this, |member| {
            let names = member.input_names();
            let values = names.iter().map(|name| Ok((&**name, member.input(name)?)));
            Ok(by_name(values.collect::<Outcome<Vec<_>>>()?))
        })
    }

    /// Whether the switch of an action or a group is on.
    #[func(gd_self)]
    fn is_enabled(this: Gd<Self>, name: String) -> bool {
        Self::question(&this, |member| member.ask(|agent| agent.is_enabled(&name)))
    }

    /// Whether its action, its step or `set_locked` has locked it.
    #[func(gd_self)]
    fn is_locked(this: Gd<Self>) -> bool {
        Self::question(&this, |member| member.ask(|agent| Ok(agent.is_locked())))
    }

    /// Whether what it is doing was ordered.
    #[func(gd_self)]
    fn is_ordered(this: Gd<Self>) -> bool {
        Self::question(&this, |member| member.ask(|agent| Ok(agent.is_ordered())))
    }

    /// Whether `set_paused`, or the tree, has paused it.
    #[func]
    fn is_paused(&self) -> bool {
        self.member
            .as_ref()
            .is_some_and(|member| member.is_paused())
    }

    /// A target's field as this agent last knew it. NAN if it does not know the target, or the field was never given.
    #[func(gd_self)]
    fn get_field(this: Gd<Self>, kind: String, target: Variant, field: String) -> f32 {
        let value = Self::question(&this, |member| {
            let Ok(id) = stage().id_of(&target) else {
                return Ok(None);
            };
            member.ask(|agent| {
                agent
                    .target(&kind, id)?
                    .map_or(Ok(None), |target| target.field(&field))
            })
        });
        value.unwrap_or(f32::NAN)
    }

    /// Up to `count` targets of a kind that have room for it, nearest first.
    #[func(gd_self)]
    fn get_nearest(this: Gd<Self>, kind: String, count: u32) -> VarArray {
        Self::question(&this, |member| {
            let stage = stage();
            member.look_around(&stage)?;
            let nearest = member.ask(|agent| agent.nearest(&kind, count as usize))?;
            Ok(list(
                nearest.into_iter().map(|(id, _)| stage.thing(id.get())),
            ))
        })
    }

    /// What it would choose now, and why: a `summary`, the `choice`, and `options`. Each option has its
    /// `action`, `target`, `score`, what it is `blocked` by and `because` of what, and its `considerations`.
    #[func(gd_self)]
    fn explain(this: Gd<Self>) -> VarDictionary {
        Self::question(&this, Member::explain)
    }

    /// What the editor would warn of.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        strings(warnings::of_agent(
            &self.brain_file.to_string(),
            self.brain.as_ref(),
            self.get_actor_node(),
        ))
    }
}

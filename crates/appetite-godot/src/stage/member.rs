//! One agent, for as long as its node is in the tree.

use super::goals::Goal;
use super::minds::{BrainView, Mind};
use super::{Stage, stage};
use crate::classes::{AppetiteAgent, AppetiteRun};
use crate::convert::{self, Body, living};
use crate::refusal::{Outcome, Refusal};
use appetite::{AgentView, Crowd, Error, Input, Kind, TargetId, Unbar};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

pub struct Member {
    pub id: u64,
    /// Valid until it has left.
    pub node: Gd<AppetiteAgent>,
    /// It can be freed at any time, unless it is an ancestor.
    pub actor: Gd<Object>,
    body: Body,
    mind: RefCell<Option<Rc<Mind>>>,
    /// One that it has been given, and takes as soon as it has no mistakes.
    next_mind: RefCell<Option<Rc<Mind>>>,
    /// The crowd has it, which takes a brain with no mistakes.
    pub(super) is_spawned: Cell<bool>,
    pub(super) has_left: Cell<bool>,
    pub is_paused_by_game: Cell<bool>,
    pub is_paused_by_tree: Cell<bool>,
    /// In seconds, pauses aside.
    pub clock: Cell<f64>,
    /// The inputs that the game has set, and that are therefore not read from the actor.
    pub(super) given: RefCell<BTreeMap<String, f32>>,
    pub(super) sensors: RefCell<HashMap<String, Callable>>,
    pub(super) goals: RefCell<HashMap<(Kind, u64), Goal>>,
    /// What the crowd has it doing, and what its signals have told of so far.
    pub run: RefCell<Option<Gd<AppetiteRun>>>,
    pub(super) told: RefCell<Option<Gd<AppetiteRun>>>,
    /// Those two are one run.
    pub(super) is_underway: Cell<bool>,
    /// The action that was told of has a script.
    pub(super) has_handler: Cell<bool>,
}

impl Stage {
    /// It has no brain yet.
    pub fn join(&self, node: Gd<AppetiteAgent>, actor: Gd<Node>, stable_id: &str) -> Rc<Member> {
        self.hook_up();
        // An actor may have a second agent, as one that aims while it walks does.
        let is_taken = self
            .things
            .borrow()
            .find(&actor.to_variant())
            .and_then(|id| self.member(id))
            .is_some();
        let known_as = if is_taken {
            node.to_variant()
        } else {
            actor.to_variant()
        };
        let member = Rc::new(Member {
            id: self.things.borrow_mut().hold(&known_as, stable_id),
            is_paused_by_tree: Cell::new(!node.can_process()),
            body: Body::of(&actor),
            node,
            actor: actor.upcast(),
            mind: RefCell::default(),
            next_mind: RefCell::default(),
            is_spawned: Cell::default(),
            has_left: Cell::default(),
            is_paused_by_game: Cell::default(),
            clock: Cell::default(),
            given: RefCell::default(),
            sensors: RefCell::default(),
            goals: RefCell::default(),
            run: RefCell::default(),
            told: RefCell::default(),
            is_underway: Cell::default(),
            has_handler: Cell::default(),
        });
        self.members.borrow_mut().insert(member.id, member.clone());
        member
    }

    pub fn leave(&self, member: Rc<Member>) {
        member.has_left.set(true);
        self.members.borrow_mut().remove(&member.id);
        let leaver = member.clone();
        self.when_free(move |stage| {
            if leaver.is_spawned.take() {
                _ = stage.command(|crowd| {
                    crowd.despawn(leaver.id);
                    Ok::<_, Error>(())
                });
            }
            let goals = leaver.goals.take().into_keys().map(|(_, id)| id);
            goals.chain([leaver.id]).for_each(|id| stage.release(id));
            leaver.mind.take();
            leaver.next_mind.take();
        });
        self.bid_farewell(&member);
    }

    pub(super) fn release(&self, id: u64) {
        let value = self.things.borrow_mut().release(id);
        drop(value);
    }

    pub fn rename(&self, id: u64, stable_id: &str) {
        self.things.borrow_mut().rename(id, stable_id);
    }

    /// The object or value behind an id.
    pub fn thing(&self, id: u64) -> Variant {
        self.things.borrow().value(id)
    }

    pub fn optional_id(&self, target: Option<&Variant>) -> Outcome<Option<TargetId>> {
        target
            .map(|target| Ok(self.id_of(target)?.into()))
            .transpose()
    }

    /// The bars that a script means by a kind, which may be empty, and a target.
    pub fn bars(&self, kind: &str, target: Option<&Variant>) -> Outcome<Unbar> {
        Ok(match self.optional_id(target)? {
            None if kind.is_empty() => Unbar::all(),
            None => Unbar::kind(self.crowd()?.handle(kind)?),
            Some(target) => Unbar::target(self.crowd()?.handle(kind)?, target),
        })
    }

    pub fn id_of(&self, target: &Variant) -> Outcome<u64> {
        if convert::alive(target).is_nil() {
            return Refusal::because("the target is null, or has been freed");
        }
        let id = self.things.borrow().find(target);
        id.ok_or_else(|| {
            Refusal::Because(format!(
                "{} is no target: give it an AppetiteTarget, or make it a goal",
                convert::label(target)
            ))
        })
    }
}

impl Member {
    pub fn set_brain(self: Rc<Self>, file: String, resource: Option<Gd<Resource>>) {
        stage().when_free(move |stage| {
            if !self.has_left.get() {
                self.next_mind.replace(Some(stage.mind(&file, resource)));
                self.settle(stage);
            }
        });
    }

    pub(super) fn has_no_mind(&self) -> bool {
        !self.is_spawned.get() && self.mind.borrow().is_none()
    }

    pub(super) fn actor(&self) -> Variant {
        living(&self.actor).to_variant()
    }

    pub(super) fn view(&self) -> Option<Rc<BrainView>> {
        self.mind.borrow().as_ref()?.view()
    }

    pub fn brain_name(&self) -> String {
        self.mind
            .borrow()
            .as_ref()
            .map_or(String::new(), |mind| mind.name.clone())
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused_by_game.get() || self.is_paused_by_tree.get()
    }

    pub fn is_in_crowd(&self) -> bool {
        self.is_spawned.get() && !self.has_left.get()
    }

    /// Makes the crowd agree with it: that it is there, has its brain, and is paused or not.
    pub fn settle(&self, stage: &Stage) {
        let can_take = |next: &mut Rc<Mind>| next.view().is_some() || !self.is_spawned.get();
        let next = self.next_mind.borrow_mut().take_if(can_take);
        if next.is_some() {
            self.mind.replace(next);
        }
        let Some(view) = self.view().filter(|_| !self.has_left.get()) else {
            return;
        };
        let id = self.id;
        let brain = view.brain.name();
        stage.complain_of(stage.command(|crowd| {
            if crowd.agent(id).is_err() {
                crowd.spawn(id, brain)?;
                self.given
                    .borrow()
                    .iter()
                    .for_each(|(input, &value)| _ = crowd.set(id, input, value));
            } else if crowd.agent(id)?.brain() != crowd.handle(brain)? {
                crowd.swap(id, brain)?;
            }
            self.is_spawned.set(true);
            match crowd.agent(id)?.is_paused() == self.is_paused() {
                true => Ok(()),
                false => crowd.pause(id, self.is_paused()),
            }
        }));
    }

    pub fn command<T>(&self, work: impl FnOnce(&mut Crowd, u64) -> Result<T, Error>) -> Outcome<T> {
        self.is_in_crowd().then_some(()).ok_or(Refusal::Known)?;
        stage().command(|crowd| work(crowd, self.id))
    }

    pub fn ask<T>(&self, question: impl FnOnce(AgentView) -> Result<T, Error>) -> Outcome<T> {
        self.is_in_crowd().then_some(()).ok_or(Refusal::Known)?;
        Ok(question(stage().crowd()?.agent(self.id)?)?)
    }

    pub fn set_input(&self, name: &str, value: f32) -> Outcome {
        if self.is_in_crowd() {
            self.command(|crowd, id| crowd.set(id, name, value))?;
        }
        self.given.borrow_mut().insert(name.into(), value);
        Ok(())
    }

    pub fn set_sensor(&self, name: String, sensor: Callable) -> Outcome {
        if let Some(view) = self.view()
            && view.lazy.values().all(|lazy| lazy.name != name)
        {
            return Refusal::because(format!(
                "the brain has no lazy value `{name}`: declare an input or a `kind.field` with `lazy = true`"
            ));
        }
        let old = self.sensors.borrow_mut().insert(name, sensor);
        drop(old);
        Ok(())
    }

    /// What the game has set, or else the actor's property. This may run a script's getter.
    pub fn own_value(&self, name: &StringName) -> Option<f32> {
        let given = self.given.borrow();
        if !given.is_empty()
            && let Some(&value) = given.get(&name.to_string())
        {
            return Some(value);
        }
        drop(given);
        stage().property(&self.actor, name)
    }

    /// Brings the crowd up to date on its position, its inputs and its goals.
    pub fn read(&self, stage: &Stage, values: &mut Vec<(Input, f32)>) {
        let Some(view) = self.view() else { return };
        values.clear();
        let is_given = |name: &StringName| {
            let given = self.given.borrow();
            !given.is_empty() && given.contains_key(&name.to_string())
        };
        let unread = view.inputs.iter().filter(|(_, name)| !is_given(name));
        values.extend(
            unread.filter_map(|(input, name)| Some((*input, stage.property(&self.actor, name)?))),
        );
        let position = self.body.position();
        if !self.is_in_crowd() {
            return;
        }
        stage.complain_of(stage.command(|crowd| {
            values
                .iter()
                .try_for_each(|&(input, value)| crowd.set(self.id, input, value))?;
            position.map_or(Ok(()), |position| crowd.set_position(self.id, position))
        }));
        self.drop_freed_goals(stage);
    }

    pub fn explain(&self) -> Outcome<VarDictionary> {
        let stage = stage();
        self.look_around(&stage)?;
        stage.watch.look();
        let explanation = self.ask(|agent| Ok(agent.explain_with(|sense| stage.sense(sense))));
        stage.do_chores();
        let view = self.view().ok_or(Refusal::Known)?;
        Ok(convert::explanation(&explanation?, &view.brain, |id| {
            stage.thing(id.get())
        }))
    }

    /// Before a question about now.
    pub fn look_around(&self, stage: &Stage) -> Outcome {
        stage.must_be_free()?;
        stage.read_places_once_a_frame();
        self.read(stage, &mut Vec::new());
        Ok(())
    }

    pub fn input_names(&self) -> Vec<String> {
        let view = self.view();
        view.iter()
            .flat_map(|view| view.brain.inputs())
            .map(|input| input.name().into())
            .collect()
    }

    /// As it would be read now. In a sensor, the crowd cannot be asked, so an input with no property has its default.
    pub fn input(&self, name: &str) -> Outcome<f32> {
        let declared = self.view().and_then(|view| {
            view.brain
                .input(name)
                .map(|it| (it.default(), it.is_shared()))
        });
        let own = declared
            .filter(|&(_, is_shared)| !is_shared)
            .and_then(|_| self.own_value(&name.into()));
        match (own, self.ask(|agent| agent.input(name)), declared) {
            (Some(value), ..) | (_, Err(Refusal::InSensor), Some((value, _))) => Ok(value),
            (_, kept, _) => Ok(kept?.unwrap_or(f32::NAN)),
        }
    }
}

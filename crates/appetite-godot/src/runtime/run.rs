//! One step of one action, as scripts are told of it.

use super::agent::Agent;
use super::brain_view::StepView;
use super::job::Job;
use super::place::Place;
use appetite::{Kind, Reason, TargetId};
use godot::prelude::*;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

#[derive(Clone)]
pub struct Run {
    pub agent: Variant,
    pub actor: Variant,
    pub target_key: Option<(Kind, TargetId)>,
    pub place: Option<Place>,
    pub target: Variant,
    pub has_lost_target: Cell<bool>,
    /// The payload as last seen, which outlasts its goal or target.
    pub payload: RefCell<Variant>,
    pub in_crowd: appetite::Run,
    /// As it was when the step began.
    pub job: Job,
    pub exit_reason: Option<Reason>,
    pub step: Rc<StepView>,
    pub score: f32,
    pub is_resumed: bool,
    /// These three are readings of the crowd's clock for the agent, since a script can keep a run after its end.
    pub started: Duration,
    pub step_started: Duration,
    pub ended: Cell<Option<Duration>>,
}

impl Run {
    /// Where the step takes place: at the first pick of its `to` that is still held, or else at the target.
    pub fn destination_position(&self, agent: &Agent) -> Option<[f32; 3]> {
        let mut pick = self.job.to.as_ref();
        if !self.job.needs.is_empty()
            && self.ended.get().is_none()
            && let Ok(now) = agent.ask(|agent| Ok(agent.destination()))
        {
            let is_destination = |place: &Place| Some((place.kind, place.id)) == now;
            pick = self.job.picks().find(|pick| is_destination(&pick.place));
        }
        let place = pick.map(|pick| &pick.place).or(self.place.as_ref());
        place?.position(agent)
    }

    /// Whether the object is the target, or a pick.
    pub fn involves(&self, object: InstanceId) -> bool {
        let mut values = self
            .job
            .picks()
            .map(|pick| &pick.value)
            .chain([&self.target]);
        values.any(|value| value.object_id_unchecked() == Some(object))
    }

    /// Whether the target is the destination, and a copy of its position can be kept up to date.
    pub fn keeps_position(&self, agent: &Agent) -> bool {
        let place = self.place.as_ref().filter(|_| self.job.needs.is_empty());
        place.is_some_and(|place| place.can_be_watched(agent))
    }

    pub fn exit_reason_name(&self) -> StringName {
        let name = self.exit_reason.map(|reason| reason.name().into());
        name.unwrap_or_default()
    }

    pub fn step_seconds(&self) -> f64 {
        self.job.seconds.map_or(f64::NAN, |it| it.as_secs_f64())
    }

    /// A method of the script on the action's resource.
    pub fn handler_method(&self, name: &str) -> Option<Callable> {
        let handler = self.step.handler.as_ref()?;
        // A callable reports a wrong signature as Godot does, where `call` would panic.
        (handler.is_instance_valid() && handler.has_method(name))
            .then(|| Callable::from_object_method(handler, name))
    }
}

/// A run, with the `AppetiteRun` that stands for it in scripts.
#[derive(Clone)]
pub struct ScriptRun {
    pub run: Rc<Run>,
    object: Rc<OnceCell<Gd<Object>>>,
}

impl ScriptRun {
    pub fn new(run: Run) -> Self {
        Self {
            run: Rc::new(run),
            object: Rc::default(),
        }
    }

    /// The object is made when a script first needs it, since that costs more than the choice did.
    pub fn object(&self, agent: &Rc<Agent>) -> Variant {
        let wrap = || {
            let object = (agent.wrap_run)(agent, self.run.clone());
            agent.world.run_variables.attach(&object, &self.run, agent);
            object
        };
        self.object.get_or_init(wrap).to_variant()
    }

    /// `now` is on the agent's clock.
    pub fn end(&self, agent: &Agent, now: Duration) {
        self.run.ended.set(Some(now));
        self.follow_clock(agent);
    }

    pub fn follow_clock(&self, agent: &Agent) {
        if let Some(object) = self.object.get() {
            agent
                .world
                .run_variables
                .follow_clock(object, &self.run, agent);
        }
    }

    pub fn set_position(&self, agent: &Agent, position: Option<[f32; 3]>) {
        if let Some(object) = self.object.get() {
            agent.world.run_variables.set_position(object, position);
        }
    }
}

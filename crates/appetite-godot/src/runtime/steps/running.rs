//! One agent's running step, and what is done for it on each frame.

use super::Finish;
use super::names::Names;
use super::nodes::{Performer, Work};
use crate::runtime::agent::Agent;
use crate::runtime::prefetch::Lines;
use crate::runtime::run::ScriptRun;
use appetite::Outcome;
use godot::prelude::*;
use std::cell::{Cell, OnceCell, RefCell};
use std::hint::black_box;
use std::rc::Rc;
use std::time::Duration;

/// This repeats what a frame needs of the agent and the run, since among thousands of agents each pointer that is followed misses the cache.
pub struct RunningStep {
    pub agent: Rc<Agent>,
    pub run: ScriptRun,
    pub names: Rc<Names>,
    /// A node that leaves keeps its place, so that a frame can go through these by index.
    pub performers: RefCell<Vec<Performer>>,
    /// The `_execute` of the script on the action's resource.
    handler: Option<Box<Callable>>,
    /// Whether anything is connected to `action_process`. `None` if the engine must be asked.
    has_listener: Cell<Option<bool>>,
    /// The agent's `action_process`, once it has been emitted. As a `Signal` it skips godot-rust's checks of the node.
    signal: OnceCell<Variant>,
    /// The run's object and the frame's length, as scripts last got them.
    arguments: RefCell<Option<[Variant; 2]>>,
    /// What a call of a script goes through: the agent's node, the actor, the run and its variables. `None` until one is called.
    pub engine_lines: Cell<Option<[Lines; 4]>>,
    /// The target, if it is an object that can be freed.
    target: Option<InstanceId>,
    /// The destination, for as long as it is sure to stand still.
    pub kept_position: Cell<Option<[f32; 3]>>,
    /// Whether the target or a pick may be a body to bump into.
    pub may_meet_target: bool,
    is_untimed_exit: bool,
    pub is_over: Cell<bool>,
    pub is_paused: Cell<bool>,
    pub is_awake: Cell<bool>,
    pub alarm: Cell<Option<Duration>>,
}

/// When a step must next be performed.
pub enum Need {
    EveryFrame,
    FrameAfter(Duration),
    Nothing,
}

impl RunningStep {
    pub fn new(agent: &Rc<Agent>, run: &ScriptRun, names: &Rc<Names>) -> Self {
        let target = run.run.target.object_id_unchecked();
        Self {
            agent: agent.clone(),
            run: run.clone(),
            names: names.clone(),
            performers: RefCell::default(),
            handler: run.run.handler_method("_execute").map(Box::new),
            has_listener: Cell::new(None),
            signal: OnceCell::new(),
            arguments: RefCell::default(),
            engine_lines: Cell::default(),
            target: target.filter(|id| !id.is_ref_counted()),
            kept_position: Cell::default(),
            may_meet_target: target.is_some() || !run.run.job.needs.is_empty(),
            is_untimed_exit: run.run.exit_reason.is_some() && !run.run.job.finishes_by_itself,
            is_over: Cell::default(),
            is_paused: Cell::default(),
            is_awake: Cell::default(),
            alarm: Cell::default(),
        }
    }

    pub fn perform(self: &Rc<Self>, delta: f64, finish: Finish) {
        if self.is_over.get() || self.is_paused.get() {
            return;
        }
        let finish = |outcome| finish(self.run.run.in_crowd.ticket(), outcome);
        // Nothing interrupts an exit step, so the agent would stay in it for ever.
        if self.is_untimed_exit && !self.may_be_performed() {
            return finish(Outcome::Done);
        }
        let has_listener = self.has_listener();
        if !matches!(self.need(), Need::EveryFrame) || self.loses_target() {
            return;
        }
        if let Some(handler) = &self.handler {
            self.with_arguments(delta, |arguments| handler.call(arguments));
        }
        let work = |index: usize| Some(self.performers.borrow().get(index)?.work.clone());
        for work in (0..).map_while(work).take_while(|_| !self.is_over.get()) {
            let outcome = match work {
                Work::Nothing => None,
                Work::Execute(execute) => {
                    self.with_arguments(delta, |arguments| execute.call(arguments));
                    None
                }
                Work::Wait(seconds) => self.time_until(seconds).is_zero().then_some(Outcome::Done),
                Work::Move(walk) => walk.advance(self, self.destination(), delta),
            };
            outcome.map(finish);
        }
        if has_listener && !(self.is_over.get() && self.agent.has_left.get()) {
            let new = || Signal::from_object_signal(&self.agent.node, &self.names.action_process);
            let signal = self.signal.get_or_init(|| new().to_variant());
            self.with_arguments(delta, |it| signal.call(&self.names.emit, it));
        }
    }

    /// Brings into the cache what `perform` needs.
    pub fn load(&self) {
        black_box((self.is_over.get(), self.kept_position.get(), self.target));
        black_box((
            self.arguments.borrow().is_some(),
            self.signal.get().is_some(),
            self.engine_lines.get(),
        ));
        for performer in &*self.performers.borrow() {
            if let Work::Move(walk) = &performer.work {
                walk.load();
            }
        }
    }

    pub fn need(&self) -> Need {
        if self.is_over.get() || self.is_paused.get() {
            return Need::Nothing;
        }
        if self.has_listener.get() != Some(false) || self.handler.is_some() || self.is_untimed_exit
        {
            return Need::EveryFrame;
        }
        let mut shortest = f64::INFINITY;
        for performer in &*self.performers.borrow() {
            match performer.work {
                Work::Execute(_) | Work::Move(_) => return Need::EveryFrame,
                Work::Wait(seconds) => shortest = shortest.min(seconds),
                Work::Nothing => {}
            }
        }
        match self.time_until(shortest) {
            Duration::ZERO => Need::EveryFrame,
            Duration::MAX => Need::Nothing,
            wait => Need::FrameAfter(wait),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.agent.clock().saturating_sub(self.run.run.step_started)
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

    pub fn destination(self: &Rc<Self>) -> Option<[f32; 3]> {
        if let Some(position) = self.kept_position.get() {
            return Some(position);
        }
        let run = &self.run.run;
        let position = run.destination_position(&self.agent)?;
        if !self.is_over.get()
            && run.keeps_position(&self.agent)
            && let Some((_, target)) = run.target_key
        {
            self.kept_position.set(Some(position));
            let step = Rc::downgrade(self);
            let watchers = &self.agent.world.watchers;
            watchers.watch(target.get(), self.agent.id, move || {
                if let Some(step) = step.upgrade() {
                    step.kept_position.take();
                    step.run.set_position(&step.agent, None);
                }
            });
        }
        Some(position)
    }

    pub fn forget_position(&self) {
        if let Some((_, target)) = self.kept_position.get().and(self.run.run.target_key) {
            let watchers = &self.agent.world.watchers;
            watchers.goal_changed(target.get(), self.agent.id);
        }
    }

    pub fn forget_listener(&self) {
        self.has_listener.set(None);
        self.agent.lacks_listener.set(false);
    }

    fn has_listener(&self) -> bool {
        self.has_listener.get().unwrap_or_else(|| {
            let has_listener = self.agent.node.has_connections(&self.names.action_process);
            self.has_listener.set(Some(has_listener));
            self.agent.lacks_listener.set(!has_listener);
            has_listener
        })
    }

    /// How long it is until the step has lasted so many seconds.
    fn time_until(&self, seconds: f64) -> Duration {
        let end = Duration::try_from_secs_f64(seconds.max(0.0));
        end.map_or(Duration::MAX, |end| end.saturating_sub(self.elapsed()))
    }

    fn with_arguments<T>(&self, delta: f64, call: impl FnOnce(&[Variant]) -> T) {
        let mut arguments = self.arguments.borrow_mut();
        let new = || {
            let run = self.run.object(&self.agent);
            let object = run.to::<Gd<Object>>();
            let variables = self.agent.world.run_variables.locate(&object);
            self.engine_lines.set(variables.map(|variables| {
                let node = Lines::of_emitter(&self.agent.node);
                let actor = Lines::of_object(&self.agent.actor);
                [node, actor, Lines::of_object(&object), variables]
            }));
            [run, Variant::nil()]
        };
        let arguments = arguments.get_or_insert_with(new);
        arguments[1] = delta.to_variant();
        call(arguments);
    }

    /// Whether the target has just been freed. The next tick then ends the action, unless the step or a memory outlives the target.
    fn loses_target(&self) -> bool {
        let is_lost = self.target.is_some_and(|id| !id.lookup_validity());
        let is_news = is_lost && !self.run.run.has_lost_target.replace(true);
        if is_news {
            self.agent.goals.remove_freed();
        }
        is_news
    }
}

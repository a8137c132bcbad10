//! One frame of the whole crowd, and what has Godot call for it.

use super::{Stage, stage};
use crate::refusal::{Outcome, Refusal, complain};
use appetite::{Sense, TickOptions};
use godot::classes::{Engine, EngineDebugger, Os, Performance, ResourceLoader};
use godot::prelude::*;
use std::time::{Duration, Instant};

/// How often brains' files are looked at, in real time.
const BETWEEN_LOOKS: Duration = Duration::from_millis(200);
const DEBUGGER_LINK: &str = "res://addons/appetite/debugger/link.gd";

type Monitor = (&'static str, fn(Stats) -> f64);
const MONITORS: [Monitor; 3] = [
    ("appetite/agents", |stats| stats.agents as f64),
    ("appetite/turns", |stats| stats.turns as f64),
    ("appetite/tick_ms", |stats| stats.tick.as_secs_f64() * 1e3),
];

#[derive(Clone, Copy)]
pub struct Settings {
    pub auto_tick: bool,
    /// 0 is no limit.
    pub budget: usize,
    pub seed: u64,
    pub hot_reload: bool,
}

/// Of the last tick.
#[derive(Clone, Copy, Default)]
pub struct Stats {
    pub agents: usize,
    pub turns: usize,
    pub sensed: usize,
    /// All the ticks' lengths so far.
    pub time: Duration,
    pub tick: Duration,
    /// The part of `tick` that the crowd took to choose.
    pub decide: Duration,
}

/// What ties the stage to the engine, from when the first agent joins.
pub struct Hooks {
    tree: Gd<SceneTree>,
    on_frame: Callable,
    last_look: Instant,
    _debugger_link: Option<Variant>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            auto_tick: true,
            budget: 0,
            seed: 0,
            hot_reload: Os::singleton().has_feature("editor"),
        }
    }
}

impl Stage {
    pub fn tick(&self, delta: f64) -> Outcome {
        let length = Duration::try_from_secs_f64(delta)
            .or_else(|_| Refusal::because(format!("a tick cannot last {delta} seconds")))?;
        if self.is_ticking.replace(true) {
            return Refusal::because("`tick` was called from within a tick");
        }
        let start = Instant::now();
        let mut stats = self.stats.get();
        let outcome = self.choose(length, &mut stats);
        if outcome.is_ok() {
            // Handlers may ask for the time.
            stats.time += length;
            self.stats.set(stats);
        }
        self.do_chores();
        self.deliver();
        if outcome.is_ok() {
            let delta = delta.to_variant();
            self.members()
                .iter()
                .for_each(|member| self.perform(member, &delta));
            self.deliver();
            self.stats.set(Stats {
                tick: start.elapsed(),
                ..stats
            });
        }
        self.is_ticking.set(false);
        outcome
    }

    fn choose(&self, length: Duration, stats: &mut Stats) -> Outcome {
        self.must_be_free()?;
        self.refresh_minds(self.is_time_to_look(), false);
        self.deliver();
        let (mut due, mut values) = (Vec::new(), Vec::new());
        self.crowd()?.due(length, &mut due)?;
        if !due.is_empty() {
            self.read_places();
        }
        for member in due.iter().filter_map(|id| self.member(id.get())) {
            member.read(self, &mut values);
        }
        let mut is_any_mindless = false;
        for member in self.members.borrow().values() {
            if !member.is_paused() {
                member.clock.update(|clock| clock + length.as_secs_f64());
                is_any_mindless |= member.has_no_mind();
            }
        }
        if is_any_mindless {
            self.complain_once("an agent has no brain: set its `brain_file`, or its `brain`");
        }

        self.watch.look();
        let mut sensor = |sense: Sense| self.sense(sense);
        let options = match self.settings.get().budget {
            0 => TickOptions::new(),
            budget => TickOptions::new().budget(budget),
        };
        let (report, failure) = self.command(|crowd| {
            let start = Instant::now();
            let report = crowd.tick_with(length, options.sensor(&mut sensor))?;
            (stats.decide, stats.agents) = (start.elapsed(), crowd.agent_count());
            let failure = report
                .recording_failed
                .then(|| crowd.stop_recording().err())
                .flatten();
            Ok::<_, appetite::Error>((report, failure))
        })?;
        self.drop_discarded_goals();
        (stats.turns, stats.sensed) = (report.turns, report.sensed);
        if let Some(cause) = failure {
            self.is_recording.set(false);
            complain(&format!("the recording has stopped short: {cause}"));
        }
        Ok(())
    }

    fn is_time_to_look(&self) -> bool {
        let mut hooks = self.hooks.borrow_mut();
        let hooks = hooks.as_mut().filter(|hooks| {
            self.settings.get().hot_reload && hooks.last_look.elapsed() >= BETWEEN_LOOKS
        });
        hooks
            .map(|hooks| hooks.last_look = Instant::now())
            .is_some()
    }

    pub(super) fn hook_up(&self) {
        let Some(mut tree) = scene_tree().filter(|_| self.hooks.borrow().is_none()) else {
            return;
        };
        let on_frame = Callable::from_fn("appetite_tick", |_| {
            let stage = stage();
            let root = scene_tree().and_then(|tree| tree.get_root());
            if let Some(root) = root.filter(|_| stage.settings.get().auto_tick) {
                // This delta is scaled by `Engine.time_scale` already.
                stage.complain_of(stage.tick(root.get_physics_process_delta_time()));
            }
        });
        tree.connect("physics_frame", &on_frame);
        for (name, read) in MONITORS {
            Performance::singleton().add_custom_monitor(
                name,
                &Callable::from_fn(name, move |_| read(stage().stats.get())),
            );
        }
        let has_debugger = EngineDebugger::singleton().is_active()
            && ResourceLoader::singleton().exists(DEBUGGER_LINK);
        let link = has_debugger
            .then(|| ResourceLoader::singleton().load(DEBUGGER_LINK))
            .flatten();
        let _debugger_link = link.map(|mut script| script.call("new", &[]));
        self.hooks.replace(Some(Hooks {
            tree,
            on_frame,
            last_look: Instant::now(),
            _debugger_link,
        }));
    }
}

impl Drop for Hooks {
    fn drop(&mut self) {
        if self.tree.is_instance_valid() {
            self.tree.disconnect("physics_frame", &self.on_frame);
        }
        for (name, _) in MONITORS {
            Performance::singleton().remove_custom_monitor(name);
        }
    }
}

pub(super) fn scene_tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

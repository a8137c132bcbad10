//! `Appetite` and `AppetiteSnapshot`

mod senses;

use super::optional::Optional;
use super::{AppetiteAgent, AppetiteRun};
use crate::convert::{self, dictionary, strings};
use crate::global::{self, runtime};
use crate::refusal::{Outcome, Refusal, answer, log_error, status};
use crate::runtime::Snapshot;
use crate::value::Value;
use crate::{brain_files, explanations};
use appetite::{Situation, TargetId};
use godot::global::Error;
use godot::prelude::*;
use std::rc::Rc;

/// The crowd of all agents. It ticks by itself, at the start of each physics frame.
///
/// Use it for inputs that everybody shares, for saving and loading, and to record a game.
///
/// The crowd outlasts a change of scene, as an autoload does. Shared inputs, the points given to `set_grid_point`, the time,
/// a recording and this object's properties and connections all stay. `reset` forgets all but the connections.
///
/// Brains that have agents at the same time must agree on a grid's spacing and plane.
#[derive(GodotClass)]
#[class(init, singleton)]
pub struct Appetite {
    /// Turn this off to call `tick` yourself, as a turn-based game does.
    #[var(get, set)]
    auto_tick: PhantomVar<bool>,
    /// The most agents that think in one tick. The others wait their turn. With 0, there is no limit.
    #[var(get, set)]
    budget: PhantomVar<u32>,
    /// Decides the draws of brains that have `variety`.
    #[var(get, set)]
    seed: PhantomVar<i64>,
    /// Whether a brain is reloaded when its file changes. This is on in a game that was run from the editor.
    #[var(get, set)]
    hot_reload: PhantomVar<bool>,
    base: Base<Object>,
}

/// A moment of the whole crowd, in memory, from `Appetite.snapshot`.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct AppetiteSnapshot {
    snapshot: Rc<Snapshot>,
}

#[godot_api]
impl Appetite {
    /// Any agent has started an action.
    #[signal]
    fn action_started(run: Gd<AppetiteRun>);

    /// Any agent's action is over.
    #[signal]
    fn action_ended(run: Gd<AppetiteRun>, reason: StringName);

    /// Any agent's waiting order could not start, since its target or its action is gone.
    #[signal]
    fn order_dropped(agent: Gd<AppetiteAgent>, action: StringName, target: Variant);

    /// A brain has changed, and its agents have the new one.
    #[signal]
    fn brain_reloaded(name: GString);

    /// A brain has mistakes. If there was one before it, that runs on.
    #[signal]
    fn brain_failed(name: GString, message: GString);

    #[func]
    fn get_auto_tick(&self) -> bool {
        runtime().settings.auto_tick.get()
    }

    #[func]
    fn set_auto_tick(&mut self, on: bool) {
        runtime().settings.auto_tick.set(on);
    }

    #[func]
    fn get_budget(&self) -> u32 {
        runtime().settings.budget.get()
    }

    #[func]
    fn set_budget(&mut self, turns: u32) {
        runtime().settings.budget.set(turns);
    }

    #[func]
    fn get_seed(&self) -> i64 {
        runtime().settings.seed.get() as i64
    }

    #[func]
    fn set_seed(&mut self, seed: i64) {
        answer(runtime().world.crowd_mut().map(|mut crowd| {
            crowd.set_seed(seed as u64);
            runtime().settings.seed.set(seed as u64);
        }));
    }

    #[func]
    fn get_hot_reload(&self) -> bool {
        runtime().settings.hot_reload.get()
    }

    #[func]
    fn set_hot_reload(&mut self, on: bool) {
        runtime().settings.hot_reload.set(on);
    }

    /// Lets this many seconds pass: the agents that are due think, and all signals are emitted.
    #[func(gd_self)]
    fn tick(_this: Gd<Self>, delta: f64) -> Error {
        status(runtime().tick(delta))
    }

    /// Gives a value to an input that brains declare `shared`, such as the time of day: a number, a bool, or
    /// the name of one of its `values`.
    #[func(gd_self)]
    fn set_shared(_this: Gd<Self>, name: String, value: Variant) -> Error {
        status(Value::given(&name, &value).and_then(|value| runtime().set_shared(&name, value)))
    }

    /// Lifts everybody's bars and forgets their failures: all of them, those of a kind, or those on one target.
    #[func(gd_self)]
    fn unbar(
        _this: Gd<Self>,
        #[opt(default = "")] kind: GString,
        #[opt(default = Optional::default())] target: Optional,
    ) -> Error {
        status(runtime().unbar(None, &kind.to_string(), target.given()))
    }

    /// The value of a shared input.
    #[func]
    fn get_shared(&self, name: String) -> f32 {
        answer(runtime().shared(&name))
    }

    /// Every agent that has a brain, in the order in which they came.
    #[func]
    fn get_agents(&self) -> Array<Gd<AppetiteAgent>> {
        let agents = runtime().agents.all().into_iter();
        let agents = agents.filter(|agent| agent.is_in_crowd());
        agents.map(|agent| agent.node.clone().cast()).collect()
    }

    /// The objects of all the enabled `AppetiteTarget`s of a kind, in their order of arrival.
    #[func]
    fn get_targets(&self, kind: String) -> VarArray {
        let world = &runtime().world;
        let ids = world.crowd().and_then(|crowd| Ok(crowd.targets(&kind)?));
        let is_enabled = |id: &TargetId| {
            world
                .targets
                .get(&kind, id.get())
                .is_some_and(|it| !it.is_disabled.get())
        };
        let objects = answer(ids)
            .into_iter()
            .filter(is_enabled)
            .map(|id| world.ids.value(id.get()));
        objects.filter(|object| !object.is_nil()).collect()
    }

    /// The agent whose `get_id` this is, or null.
    #[func]
    fn get_agent(&self, id: i64) -> Option<Gd<AppetiteAgent>> {
        Some(runtime().agents.get(id as u64)?.node.clone().cast())
    }

    /// The first 1,000 options that the last tick could not judge, each with its `agent`, `action`, `target` and a `message`.
    #[func]
    fn get_invalid(&self) -> Array<VarDictionary> {
        let runtime = runtime();
        answer(runtime.world.crowd().map(|crowd| {
            let rows = crowd.invalid().iter().filter_map(|invalid| {
                let agent = runtime.agents.get(invalid.agent().get())?;
                let action = crowd.name(invalid.action());
                let view = agent.view()?;
                let kind = view.brain.action(action).and_then(|action| action.target());
                let target = kind
                    .zip(invalid.target())
                    .map(|(kind, id)| agent.target_value(kind.name(), id));
                Some(dictionary! {
                    agent: agent.node,
                    action: action,
                    target: target.unwrap_or_default(),
                    message: invalid.to_string(),
                })
            });
            rows.collect()
        }))
    }

    /// Figures of the last tick: `agents`, `turns`, `sensed`, `tick_usec`, and the part of that time spent
    /// choosing, `decide_usec`. `time` is the seconds of all ticks so far.
    #[func]
    fn get_stats(&self) -> VarDictionary {
        let stats = runtime().stats.get();
        dictionary! {
            agents: stats.agents as i64,
            turns: stats.turns as i64,
            sensed: stats.sensed as i64,
            time: stats.time.as_secs_f64(),
            tick_usec: stats.tick.as_secs_f64() * 1e6,
            decide_usec: stats.decide.as_secs_f64() * 1e6,
        }
    }

    /// Reads every brain again at once, whether or not `hot_reload` is on.
    #[func(gd_self)]
    fn reload_brains(_this: Gd<Self>) -> Error {
        let runtime = runtime();
        let sources = runtime.brains.borrow().all();
        status(runtime.world.check_free().map(|()| runtime.reload(sources)))
    }

    /// What every agent is doing and remembers, to keep in your save file. Your nodes' own properties are not in it.
    #[func(gd_self)]
    fn save_state(_this: Gd<Self>) -> PackedByteArray {
        answer(runtime().save()).into()
    }

    /// Goes back to a save. Call it once the scene is there: agents and targets are matched by `stable_id`, or by
    /// path. Running actions end, and the saved ones start again with `run.resumed`. A damaged save changes nothing.
    /// An agent that the save lacks is left alone. If a saved agent matches none, the rest is loaded, and this returns `ERR_DOES_NOT_EXIST`.
    /// An agent that is out of the crowd, as in a pool, is neither saved nor matched, so bring it back first. Payloads are not saved.
    #[func(gd_self)]
    fn load_state(_this: Gd<Self>, bytes: PackedByteArray) -> Error {
        const MOST_NAMED: usize = 5;
        let unmatched = match runtime().load(bytes.as_slice()) {
            Ok(unmatched) if unmatched.is_empty() => return Error::OK,
            Ok(unmatched) => unmatched,
            Err(refusal) => return refusal.report(),
        };
        let count = unmatched.len();
        let names = unmatched[..count.min(MOST_NAMED)].join(", ");
        let more = if count > MOST_NAMED { ", …" } else { "" };
        log_error(&format!(
            "the save was loaded but for {count} of its agents, which match none in the tree: {names}{more}. \
             Load once they are there, and give those that you spawn a `stable_id`"
        ));
        Error::ERR_DOES_NOT_EXIST
    }

    /// A quick copy of the crowd in memory, for rollback.
    #[func(gd_self)]
    fn snapshot(_this: Gd<Self>) -> Option<Gd<AppetiteSnapshot>> {
        let snapshot = answer(runtime().snapshot().map(Rc::new).map(Some))?;
        Some(Gd::from_object(AppetiteSnapshot { snapshot }))
    }

    /// Goes back to a snapshot, with no signal. Rewind your own nodes too.
    #[func(gd_self)]
    fn restore(_this: Gd<Self>, snapshot: Option<Gd<AppetiteSnapshot>>) -> Error {
        status(
            match snapshot.map(|object| object.bind().snapshot.clone()) {
                Some(snapshot) => runtime().restore(&snapshot),
                None => Refusal::because("the snapshot is null"),
            },
        )
    }

    /// A number that is the same on every machine whose crowd is the same, for a lockstep game to detect a desync with.
    #[func]
    fn state_hash(&self) -> i64 {
        let world = &runtime().world;
        answer(world.crowd().map(|crowd| crowd.state_hash() as i64))
    }

    /// Records the crowd to a file from now on, for `appetite replay`.
    #[func]
    fn start_recording(&self, path: String) -> Error {
        status(runtime().start_recording(&path))
    }

    /// Finishes the recording, if there is one.
    #[func]
    fn stop_recording(&self) -> Error {
        status(runtime().stop_recording())
    }

    /// Whether the crowd is being recorded.
    #[func]
    fn is_recording(&self) -> bool {
        runtime().is_recording.get()
    }

    /// Forgets all brains, settings and ids, as if the game had just begun. There must be no agent or target left.
    #[func(gd_self)]
    fn reset(_this: Gd<Self>) -> Error {
        status(match runtime().is_idle_and_empty() {
            true => {
                global::reset();
                Ok(())
            }
            false => Refusal::because(
                "`reset` needs every agent and target out of the tree, and no tick under way",
            ),
        })
    }

    /// What a brain file declares, with some TOML laid over it: its `inputs`, `constants`, `kinds`, `actions` and
    /// `groups`, its `files`, and all of it as `toml`. Any mistakes are in `error`. `file` or `layer` may be empty.
    #[func]
    fn describe(&self, file: GString, #[opt(default = "")] layer: GString) -> VarDictionary {
        let loaded = brain_files::load(&file.to_string(), &layer.to_string());
        let nothing = || dictionary! { toml: "", constants: VarDictionary::new(), inputs: VarDictionary::new(), kinds: VarDictionary::new(), actions: VarDictionary::new(), groups: VarDictionary::new() };
        let mut description = loaded
            .brain
            .as_ref()
            .map_or_else(|_| nothing(), convert::description);
        description.extend_dictionary(&dictionary! { error: loaded.brain.err().unwrap_or_default(), files: strings(loaded.files.iter().map(|file| &file.path)) }, true);
        description
    }

    /// One choice from these inputs, with no agent and no targets. It returns what `AppetiteAgent.explain` does.
    #[func]
    fn decide(
        &self,
        file: GString,
        inputs: AnyDictionary,
        #[opt(default = "")] layer: GString,
    ) -> VarDictionary {
        answer(decide(&file.to_string(), &inputs, &layer.to_string()))
    }
}

fn decide(file: &str, inputs: &AnyDictionary, layer: &str) -> Outcome<VarDictionary> {
    let brain = brain_files::load(file, layer)
        .brain
        .map_err(Refusal::Because)?;
    let named = |(name, value): (Variant, Variant)| (name.to_string(), value);
    let inputs = Vec::from_iter(inputs.iter_shared().map(named));
    let mut situation = Situation::new().seed(runtime().settings.seed.get());
    for (name, value) in &inputs {
        let value = Value::given(name, value)?.number(|value| match brain.input(name) {
            Some(input) => Ok(input.value(value)?),
            None => Refusal::because(format!("the brain has no input `{name}`")),
        })?;
        situation = situation.set(name, value);
    }
    let explanation = brain.explain(situation)?;
    Ok(explanations::choice(&explanation, &brain, &|_, _| {
        Variant::nil()
    }))
}

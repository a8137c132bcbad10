//! `Appetite` and `AppetiteSnapshot`

use super::optional::Optional;
use super::{AppetiteAgent, AppetiteRun};
use crate::brains;
use crate::convert::{self, dictionary, strings};
use crate::refusal::{Outcome, Refusal, answer, status};
use crate::stage::{Moment, Settings, Stage, stage};
use appetite::Situation;
use godot::global::Error;
use godot::prelude::*;
use std::rc::Rc;

/// The crowd of all agents. It ticks by itself, at the start of each physics frame.
///
/// Use it for inputs that everybody shares, for saving and loading, and to record a game.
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
    /// Whether a brain is reloaded when its file changes. It is on in a game that was run from the editor.
    #[var(get, set)]
    hot_reload: PhantomVar<bool>,
    base: Base<Object>,
}

/// A moment of the whole crowd, in memory, from `Appetite.snapshot`.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct AppetiteSnapshot {
    moment: Rc<Moment>,
}

impl Appetite {
    pub fn emit(signal: &str, arguments: &[Variant]) {
        Self::singleton().emit_signal(signal, arguments);
    }
}

fn change(edit: impl FnOnce(&mut Settings)) {
    let stage = stage();
    let mut settings = stage.settings.get();
    edit(&mut settings);
    stage.settings.set(settings);
}

#[godot_api]
impl Appetite {
    /// Any agent has started an action.
    #[signal]
    fn action_started(run: Gd<AppetiteRun>);

    /// Any agent's action is over.
    #[signal]
    fn action_ended(run: Gd<AppetiteRun>, reason: StringName);

    /// A brain has changed, and its agents have the new one.
    #[signal]
    fn brain_reloaded(name: GString);

    /// A brain has mistakes. If there was one before it, that runs on.
    #[signal]
    fn brain_failed(name: GString, message: GString);

    #[func]
    fn get_auto_tick(&self) -> bool {
        stage().settings.get().auto_tick
    }

    #[func]
    fn set_auto_tick(&mut self, on: bool) {
        change(|settings| settings.auto_tick = on);
    }

    #[func]
    fn get_budget(&self) -> u32 {
        stage().settings.get().budget as u32
    }

    #[func]
    fn set_budget(&mut self, turns: u32) {
        change(|settings| settings.budget = turns as usize);
    }

    #[func]
    fn get_seed(&self) -> i64 {
        stage().settings.get().seed as i64
    }

    #[func]
    fn set_seed(&mut self, seed: i64) {
        answer(stage().command(|crowd| {
            crowd.set_seed(seed as u64);
            change(|settings| settings.seed = seed as u64);
            Outcome::Ok(())
        }));
    }

    #[func]
    fn get_hot_reload(&self) -> bool {
        stage().settings.get().hot_reload
    }

    #[func]
    fn set_hot_reload(&mut self, on: bool) {
        change(|settings| settings.hot_reload = on);
    }

    /// Lets this many seconds pass: the agents that are due think, and all signals are emitted.
    #[func(gd_self)]
    fn tick(_this: Gd<Self>, delta: f64) -> Error {
        status(stage().tick(delta))
    }

    /// Gives a value to an input that brains declare `shared`, such as the time of day.
    #[func(gd_self)]
    fn set_shared(_this: Gd<Self>, name: String, value: f32) -> Error {
        status(stage().set_shared(&name, value))
    }

    /// Lifts everybody's bars and forgets their failures: all of them, those of a kind, or those on one target.
    #[func(gd_self)]
    fn unbar(
        _this: Gd<Self>,
        #[opt(default = "")] kind: GString,
        #[opt(default = Optional::default())] target: Optional,
    ) -> Error {
        let stage = stage();
        let bars = stage.bars(&kind.to_string(), target.given());
        status(bars.and_then(|bars| stage.command(|crowd| crowd.unbar(bars))))
    }

    /// The value of a shared input.
    #[func]
    fn get_shared(&self, name: String) -> f32 {
        answer(stage().shared(&name))
    }

    /// Every agent that has a brain, in the order in which they came.
    #[func]
    fn get_agents(&self) -> Array<Gd<AppetiteAgent>> {
        let members = stage()
            .members()
            .into_iter()
            .filter(|member| member.is_in_crowd());
        members.map(|member| member.node.clone()).collect()
    }

    /// The agent whose `get_id` this is, or null.
    #[func]
    fn get_agent(&self, id: i64) -> Option<Gd<AppetiteAgent>> {
        Some(stage().member(id as u64)?.node.clone())
    }

    /// The first 1,000 options that the last tick could not judge, each with its `agent`, `action`, `target` and a `message`.
    #[func]
    fn get_invalid(&self) -> Array<VarDictionary> {
        let stage = stage();
        answer(stage.crowd().map(|crowd| {
            let rows = crowd.invalid().iter().filter_map(|invalid| {
                Some(dictionary! {
                    agent: stage.member(invalid.agent().get())?.node,
                    action: crowd.name(invalid.action()),
                    target: invalid.target().map_or(Variant::nil(), |id| stage.thing(id.get())),
                    message: invalid.to_string(),
                })
            });
            rows.collect()
        }))
    }

    /// Of the last tick: `agents`, `turns`, `sensed`, `tick_usec`, and the part of that which went to
    /// choosing, `decide_usec`. `time` is the seconds of all ticks so far.
    #[func]
    fn get_stats(&self) -> VarDictionary {
        let stats = stage().stats.get();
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
        let stage = stage();
        status(
            stage
                .must_be_free()
                .map(|()| stage.refresh_minds(false, true)),
        )
    }

    /// What every agent is doing and remembers, to keep in your save file. Your nodes' own properties are not in it.
    #[func(gd_self)]
    fn save_state(_this: Gd<Self>) -> PackedByteArray {
        answer(stage().save()).into()
    }

    /// Goes back to a save. Call it once the scene is there: agents and targets are matched by `stable_id`, or by
    /// path. Running actions end, and the saved ones start again with `run.resumed`. A damaged save changes nothing.
    #[func(gd_self)]
    fn load_state(_this: Gd<Self>, bytes: PackedByteArray) -> Error {
        status(stage().load(bytes.as_slice()))
    }

    /// A quick copy of the crowd in memory, for rollback.
    #[func(gd_self)]
    fn snapshot(_this: Gd<Self>) -> Option<Gd<AppetiteSnapshot>> {
        answer(stage().snapshot().map(|moment| {
            Some(Gd::from_object(AppetiteSnapshot {
                moment: Rc::new(moment),
            }))
        }))
    }

    /// Goes back to a snapshot, with no signal. Rewind your own nodes too.
    #[func(gd_self)]
    fn restore(_this: Gd<Self>, snapshot: Option<Gd<AppetiteSnapshot>>) -> Error {
        let moment = snapshot.map(|snapshot| snapshot.bind().moment.clone());
        status(moment.map_or_else(
            || Refusal::because("the snapshot is null"),
            |moment| stage().restore(&moment),
        ))
    }

    /// The same on every machine whose crowd is the same, for a lockstep game to detect a desync with.
    #[func]
    fn state_hash(&self) -> i64 {
        answer(stage().crowd().map(|crowd| crowd.state_hash() as i64))
    }

    /// Records the crowd to a file from now on, for `appetite replay`.
    #[func]
    fn start_recording(&self, path: String) -> Error {
        status(stage().record(&path))
    }

    /// Finishes the recording, if there is one.
    #[func]
    fn stop_recording(&self) -> Error {
        status(stage().stop_recording())
    }

    /// Whether the crowd is being recorded.
    #[func]
    fn is_recording(&self) -> bool {
        stage().is_recording.get()
    }

    /// Forgets all brains, settings and ids, as if the game had just begun. There must be no agent or target left.
    #[func(gd_self)]
    fn reset(_this: Gd<Self>) -> Error {
        status(match stage().is_empty() {
            true => {
                Stage::strike();
                Ok(())
            }
            false => Refusal::because(
                "`reset` needs every agent and target out of the tree, and no tick under way",
            ),
        })
    }

    /// What a brain file declares, with some TOML laid over it: its `inputs`, `constants`, `kinds`, `actions` and
    /// `groups`, its `files`, and all of it as `toml`. If it has mistakes, they are in `error`. Either part may be empty.
    #[func]
    fn describe(&self, file: GString, #[opt(default = "")] layer: GString) -> VarDictionary {
        let loaded = brains::load(&file.to_string(), &layer.to_string());
        let nothing = || dictionary! { toml: "", constants: VarDictionary::new(), inputs: VarDictionary::new(), kinds: VarDictionary::new(), actions: VarDictionary::new(), groups: VarDictionary::new() };
        let mut description = loaded
            .brain
            .as_ref()
            .map_or_else(|_| nothing(), convert::description);
        description.extend_dictionary(&dictionary! { error: loaded.brain.err().unwrap_or_default(), files: strings(loaded.files) }, true);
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
    let brain = brains::load(file, layer).brain.map_err(Refusal::Because)?;
    let inputs = Vec::from_iter(
        inputs
            .iter_shared()
            .map(|(name, value)| (name.to_string(), value)),
    );
    let mut situation = Situation::new().seed(stage().settings.get().seed);
    for (name, value) in &inputs {
        let value = convert::number(value).ok_or_else(|| {
            Refusal::Because(format!("the input `{name}` must be a number or a bool"))
        })?;
        situation = situation.set(name, value);
    }
    Ok(convert::explanation(
        &brain.explain(situation)?,
        &brain,
        |_| Variant::nil(),
    ))
}

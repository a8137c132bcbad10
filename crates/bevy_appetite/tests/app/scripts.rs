//! Plays the handler scripts in `engines/scripts`, as every binding does.

use crate::*;
use appetite::{Outcome, Save};
use bevy_appetite::Run;
use bevy_ecs::entity::EntityHashMap;
use bevy_time::{Time, Virtual};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../engines/scripts");

#[derive(Component, Default)]
struct Inputs(HashMap<String, f32>);

#[derive(Resource, Default)]
struct Handlers {
    /// The script's id for each agent, target and goal.
    ids: EntityHashMap<u64>,
    calls: Vec<(u64, String)>,
    runs: EntityHashMap<Run>,
    loops: EntityHashMap<String>,
    /// By agent and kind.
    goals: BTreeMap<(Entity, String), (Vec<Goal>, Pursued)>,
}

impl Handlers {
    fn note(&mut self, agent: Entity, run: &Run, call: String) {
        self.calls.push((self.ids[&agent], call));
        self.runs.insert(agent, run.clone());
    }
}

fn start(start: On<ActionStarted>, mut handlers: ResMut<Handlers>) {
    let run = &start.run;
    let target = run
        .target()
        .map_or("-".into(), |target| handlers.ids[&target].to_string());
    let resumed = if start.is_resumed { " resumed" } else { "" };
    let call = format!("start {} {target} {}{resumed}", run.action(), run.step());
    handlers.note(start.entity, run, call);
}

fn perform(
    runs: Query<(Entity, &Running)>,
    appetite: Res<Appetite>,
    mut handlers: ResMut<Handlers>,
) {
    for (entity, run) in &runs {
        let agent = appetite.agent(entity).unwrap();
        // A paused agent keeps its `Running`.
        if let Some(elapsed) = agent.step_elapsed().filter(|_| !agent.is_paused()) {
            handlers.note(
                entity,
                run,
                format!("update {} {}", run.step(), elapsed.as_millis()),
            );
        }
    }
}

fn end(end: On<ActionEnded>, mut appetite: ResMut<Appetite>, mut handlers: ResMut<Handlers>) {
    handlers.note(
        end.entity,
        &end.run,
        format!("end {} {}", end.run.action(), end.reason),
    );
    if let Some(action) = handlers.loops.get(&end.entity) {
        appetite.order(end.entity, action, None).unwrap();
    }
}

fn set_goals(mut appetite: ResMut<Appetite>, handlers: Res<Handlers>) {
    for ((agent, kind), (goals, pursued)) in &handlers.goals {
        appetite
            .set_goals_with(*agent, kind, goals.clone(), *pursued)
            .unwrap();
    }
}

struct Game {
    app: App,
    brain: Handle<BrainAsset>,
    /// By kind and id. An agent's kind is empty.
    entities: HashMap<(String, u64), Entity>,
    save: Vec<u8>,
}

impl Game {
    fn new() -> Self {
        let mut app = game();
        let systems = (
            set_goals.in_set(AppetiteSystems::Read),
            perform.in_set(AppetiteSystems::Act),
        );
        app.init_resource::<Handlers>()
            .add_observer(start)
            .add_observer(end)
            .add_systems(Update, systems)
            .insert_resource(Time::<Virtual>::from_max_delta(Duration::from_secs(60)));
        // Bevy's first frame takes no time.
        app.update();
        Self {
            app,
            brain: Handle::default(),
            entities: HashMap::new(),
            save: Vec::new(),
        }
    }

    fn handlers(&mut self) -> Mut<'_, Handlers> {
        self.app.world_mut().resource_mut()
    }

    fn entity(&mut self, kind: &str, id: &str) -> Entity {
        let id = id.parse().unwrap();
        let spawn = || self.app.world_mut().spawn_empty().id();
        let entity = *self.entities.entry((kind.into(), id)).or_insert_with(spawn);
        self.handlers().ids.insert(entity, id);
        entity
    }

    fn play(&mut self, words: &[&str]) -> Result {
        let read = |file| std::fs::read_to_string(Path::new(FOLDER).join(file));
        match *words {
            ["brain", file] => {
                self.brain = brain(&mut self.app, &read(file)?);
                for input in Brain::parse(&read(file)?)?.inputs() {
                    let name = input.name().to_owned();
                    let default = input.default();
                    let read = move |inputs: &Inputs| *inputs.0.get(&name).unwrap_or(&default);
                    self.app.add_input(input.name(), read);
                }
            }
            ["reload", file] => {
                let mut assets = self.app.world_mut().resource_mut::<Assets<BrainAsset>>();
                assets.insert(&self.brain, Brain::parse(&read(file)?)?.into())?;
            }
            ["target", kind, id] => {
                let entity = self.entity(kind, id);
                let target = (
                    Target::new(kind),
                    Transform::from_xyz(id.parse()?, 0.0, 0.0),
                );
                self.app.world_mut().entity_mut(entity).insert(target);
            }
            ["remove", kind, id] => {
                let entity = self.entity(kind, id);
                self.app.world_mut().entity_mut(entity).remove::<Target>();
            }
            ["save"] => self.save = appetite(&mut self.app).save().to_bytes(),
            ["load"] => appetite(&mut self.app).load(Save::from_bytes(&self.save)?, Some)?,
            ["frame", seconds] => {
                let length = Duration::from_secs_f64(seconds.parse()?);
                self.app
                    .insert_resource(TimeUpdateStrategy::ManualDuration(length));
                self.app.update();
            }
            _ => {
                let agent = self.entity("", words[1]);
                self.command(words[0], agent, &words[2..])?;
            }
        }
        Ok(())
    }

    fn command(&mut self, verb: &str, agent: Entity, arguments: &[&str]) -> Result {
        let world = self.app.world_mut();
        match (verb, arguments) {
            ("spawn", []) => {
                let components = (
                    Agent::new(self.brain.clone()),
                    Inputs::default(),
                    Transform::default(),
                );
                world.entity_mut(agent).insert(components);
            }
            ("despawn", []) => assert!(world.despawn(agent)),
            ("set", &[input, value]) => {
                world
                    .get_mut::<Inputs>(agent)
                    .unwrap()
                    .0
                    .insert(input.into(), value.parse()?);
            }
            ("goals", &[kind, word, ref ids @ ..]) => {
                let goal = |id: &&str| {
                    Goal::new(self.entity(kind, id)).at([id.parse().unwrap(), 0.0, 0.0])
                };
                let goals = ids.iter().map(goal).collect();
                let pursued = if word == "keep" {
                    Pursued::Keep
                } else {
                    Pursued::Drop
                };
                self.handlers()
                    .goals
                    .insert((agent, kind.into()), (goals, pursued));
            }
            ("done" | "fail", []) => {
                let run = self.handlers().runs[&agent].clone();
                let outcome = if verb == "done" {
                    Outcome::Done
                } else {
                    Outcome::Failed
                };
                assert!(appetite(&mut self.app).finish(&run, outcome));
            }
            ("order", &[action]) => appetite(&mut self.app).order(agent, action, None)?,
            ("cancel", []) => appetite(&mut self.app).cancel(agent)?,
            ("pause" | "unpause", []) => appetite(&mut self.app).pause(agent, verb == "pause")?,
            ("loop", &[action]) => _ = self.handlers().loops.insert(agent, action.into()),
            _ => panic!("there is no command {verb}"),
        }
        Ok(())
    }

    /// The script, with the calls that were made in place of the calls that it lists.
    fn transcript(mut self, script: &[&str]) -> Vec<String> {
        let mut lines = Vec::new();
        for &line in script.iter().filter(|line| !line.starts_with('>')) {
            self.play(&Vec::from_iter(line.split(' '))).expect(line);
            lines.push(line.into());
            if line.starts_with("frame") {
                let mut calls = std::mem::take(&mut self.handlers().calls);
                calls.sort_by_key(|(agent, _)| *agent);
                match calls.len() {
                    100.. => lines.push("> many".into()),
                    _ => lines.extend(
                        calls
                            .iter()
                            .map(|(agent, call)| format!("> {agent} {call}")),
                    ),
                }
            }
        }
        lines
    }
}

#[test]
fn every_script_makes_the_calls_that_it_lists() {
    let paths = std::fs::read_dir(FOLDER)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths =
        Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|end| end == "txt")));
    assert!(!paths.is_empty());
    for path in paths {
        let text = std::fs::read_to_string(&path).unwrap();
        let script = Vec::from_iter(
            text.lines()
                .filter(|line| !line.is_empty() && !line.starts_with('#')),
        );
        assert_eq!(
            Game::new().transcript(&script),
            script,
            "{}",
            path.display()
        );
    }
}

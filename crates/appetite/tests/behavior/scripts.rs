//! Plays `engines/scripts`, as each binding does.

use appetite::behavior::{Act, Behavior, Director, Goals};
use appetite::{Brain, Crowd, Outcome, Reason, Save, Target, Ticket};
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../engines/scripts");

#[derive(Default)]
struct World {
    calls: Vec<(u64, String)>,
    tickets: BTreeMap<u64, Ticket>,
    loops: BTreeMap<u64, String>,
}

#[derive(Clone)]
struct Noted;

impl World {
    fn note(&mut self, act: &Act, call: String) {
        self.calls.push((act.agent().get(), call));
        self.tickets.insert(act.agent().get(), act.run().ticket());
    }
}

fn action(act: &mut Act) -> String {
    let action = act.run().action();
    act.crowd().name(action).into()
}

impl Behavior<World> for Noted {
    fn start(&mut self, world: &mut World, act: &mut Act) {
        let target = act.target().map_or("-".into(), |id| id.to_string());
        let resumed = if act.is_resumed() { " resumed" } else { "" };
        let call = format!("start {} {target} {}{resumed}", action(act), act.step());
        world.note(act, call);
    }

    fn update(&mut self, world: &mut World, act: &mut Act) {
        world.note(
            act,
            format!("update {} {}", act.step(), act.step_elapsed().as_millis()),
        );
    }

    fn end(&mut self, world: &mut World, act: &mut Act, reason: Reason) {
        let call = format!("end {} {reason}", action(act));
        world.note(act, call);
        let agent = act.agent();
        if let Some(action) = world.loops.get(&agent.get()) {
            act.crowd().order(agent, action, None).unwrap();
        }
    }
}

#[derive(Default)]
struct Game {
    crowd: Crowd,
    director: Director<World>,
    world: World,
    save: Vec<u8>,
}

impl Game {
    fn play(&mut self, words: &[&str]) -> Result<(), Box<dyn std::error::Error>> {
        let Self {
            crowd,
            director,
            world,
            save,
        } = self;
        let id = |place: usize| words[place].parse::<u64>().unwrap();
        match words[0] {
            "brain" => drop(crowd.add_brain(Brain::load(Path::new(FOLDER).join(words[1]))?)?),
            "reload" => drop(crowd.reload(Brain::load(Path::new(FOLDER).join(words[1]))?)?),
            "spawn" => {
                let brain = crowd.brains().next().unwrap().clone();
                crowd.spawn(id(1), brain.name())?;
                for action in brain.actions() {
                    director.add_behavior(crowd, id(1), action.name(), Noted)?;
                }
            }
            "despawn" => crowd.despawn(id(1)),
            "set" => crowd.set(id(1), words[2], words[3].parse()?)?,
            "target" => crowd.set_target(Target::new(words[1], id(2)).at([id(2) as f32, 0.0]))?,
            "remove" => crowd.remove_target(words[1], id(2))?,
            "goals" => {
                let keeps = words[3] == "keep";
                let ids = Vec::from_iter((4..words.len()).map(id));
                let generator = move |_: &World, goals: &mut Goals| {
                    ids.iter()
                        .for_each(|&id| _ = goals.add(id, ()).at([id as f32, 0.0]));
                    if keeps {
                        goals.keep_pursued();
                    }
                };
                director.add_generator(crowd, id(1), words[2], Duration::ZERO, generator)?;
            }
            "done" => assert!(crowd.finish(world.tickets[&id(1)], Outcome::Done)),
            "fail" => assert!(crowd.finish(world.tickets[&id(1)], Outcome::Failed)),
            "order" => crowd.order(id(1), words[2], None)?,
            "cancel" => crowd.cancel(id(1))?,
            "pause" | "unpause" => crowd.pause(id(1), words[0] == "pause")?,
            "loop" => drop(world.loops.insert(id(1), words[2].into())),
            "save" => *save = crowd.save().to_bytes(),
            "load" => crowd.load(&Save::from_bytes(save)?)?,
            "frame" => {
                director.frame(crowd, world, Duration::from_secs_f64(words[1].parse()?))?;
            }
            other => panic!("there is no command {other}"),
        }
        Ok(())
    }

    /// The script, with the calls that were made in the place of those that it lists.
    fn transcript(mut self, script: &[&str]) -> Vec<String> {
        let mut lines = Vec::new();
        for &line in script.iter().filter(|line| !line.starts_with('>')) {
            self.play(&Vec::from_iter(line.split(' ')))
                .unwrap_or_else(|error| panic!("{line}: {error}"));
            lines.push(line.into());
            if line.starts_with("frame") {
                let mut calls = std::mem::take(&mut self.world.calls);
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
    let paths = Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|it| it == "txt")));
    assert!(!paths.is_empty());
    for path in paths {
        let text = std::fs::read_to_string(&path).unwrap();
        let script = Vec::from_iter(
            text.lines()
                .filter(|line| !line.is_empty() && !line.starts_with('#')),
        );
        assert_eq!(
            Game::default().transcript(&script),
            script,
            "{}",
            path.display()
        );
    }
}

//! A world that runs here. It is stepped off the interface's thread, so a slow world slows only itself.

use crate::history::Spool;
use crate::scene::{Interest, Mind, Scene};
use crate::task::{Task, Workers};
use appetite::{AgentId, Brain, Error, Sense};
use appetite_sandbox::{Reel, Sample, Shape, Simulation};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// How long it steps before it shows where it has got to.
const STINT: Duration = Duration::from_millis(25);
const MOST_SHAPES: usize = 5000;

pub struct Live {
    pub tick: Duration,
    pub has_movable_hazards: bool,
    pub sight: Sight,
    /// The scene one tick earlier, to glide from.
    pub before: Option<Scene>,
    /// What the map looked like, which a recording does not hold.
    pub scenery: Reel<Scenery>,
    /// Why it has stopped for good.
    pub trouble: Option<String>,
    driver: Option<Box<Driver>>,
    task: Task<(Box<Driver>, Result<Sight, Error>)>,
    commands: Vec<Command>,
    seen: Option<Interest>,
}

pub enum Command {
    Reload(Brain),
    Set(AgentId, String, f32),
    Release(AgentId, String),
    MoveHazard(usize, [f32; 2]),
}

#[derive(Default)]
pub struct Sight {
    pub scene: Scene,
    pub mind: Option<Mind>,
    /// Those of that agent's inputs that are pinned.
    pub pinned: Vec<String>,
    /// For each brain whose edits the world cannot take, why not.
    pub misfits: BTreeMap<String, String>,
    /// Why the timeline has stopped growing.
    pub recording_error: Option<String>,
}

pub struct Scenery(pub Vec<Shape>);

struct Driver {
    simulation: Simulation,
    misfits: BTreeMap<String, String>,
}

impl Live {
    pub fn new(mut simulation: Simulation, spool: Spool) -> Self {
        simulation.crowd_mut().start_recording(spool);
        Self {
            tick: simulation.world().tick_length(),
            has_movable_hazards: simulation.world().has_movable_hazards(),
            sight: Sight::default(),
            before: None,
            scenery: Reel::new(1 << 16, 32 << 20),
            trouble: None,
            driver: Some(Box::new(Driver {
                simulation,
                misfits: BTreeMap::new(),
            })),
            task: Task::default(),
            commands: Vec::new(),
            seen: None,
        }
    }

    pub fn send(&mut self, command: Command) {
        // A drag makes a brain on each frame, and a slow world needs only the last.
        if let Command::Reload(new) = &command {
            self.commands
                .retain(|it| !matches!(it, Command::Reload(old) if old.name() == new.name()));
        }
        self.commands
            .extend(self.trouble.is_none().then_some(command));
    }

    /// Takes in what the last stint has done.
    pub fn catch_up(&mut self) {
        let Some(result) = self.task.finish() else {
            return;
        };
        match result.and_then(|(driver, sight)| Ok((driver, sight.map_err(|it| it.to_string())?))) {
            Ok((driver, sight)) => {
                let Scene { time, shapes, .. } = &sight.scene;
                let time = *time;
                let old_time = self.sight.scene.time;
                if time > old_time && self.scenery.wants(time) {
                    self.scenery.push(time, Scenery(shapes.clone()));
                }
                let old = std::mem::replace(&mut self.sight, sight).scene;
                if time > old_time {
                    self.before = (time == old_time + self.tick).then_some(old);
                }
                self.driver = Some(driver);
            }
            Err(cause) => self.trouble = Some(cause),
        }
    }

    /// Starts a stint toward a time, unless one is under way or there is nothing to do.
    pub fn drive(&mut self, workers: &Workers, until: Duration, interest: &Interest) {
        let is_due = self.sight.scene.time + self.tick <= until;
        let has_news = is_due || !self.commands.is_empty() || self.seen.as_ref() != Some(interest);
        let Some(mut driver) = self.driver.take_if(|_| has_news) else {
            return;
        };
        let commands = std::mem::take(&mut self.commands);
        let interest = self.seen.insert(interest.clone()).clone();
        self.task.start(workers, move || {
            let sight = driver.run(commands, until).map(|()| driver.look(&interest));
            (driver, sight)
        });
    }
}

impl Driver {
    fn run(&mut self, commands: Vec<Command>, until: Duration) -> Result<(), Error> {
        let started = Instant::now();
        let simulation = &mut self.simulation;
        for command in commands {
            match command {
                Command::Reload(brain) => {
                    let name = brain.name().to_owned();
                    self.misfits.remove(&name);
                    if simulation.crowd().brain(&*name)? != &brain
                        && let Err(misfit) = simulation.reload(brain)
                    {
                        self.misfits.insert(name, misfit.to_string());
                    }
                }
                // The agent may have gone since its slider was drawn.
                Command::Set(agent, input, value) => {
                    drop(simulation.set_input(agent, &input, value))
                }
                Command::Release(agent, input) => simulation.release(agent, &input),
                Command::MoveHazard(hazard, to) => simulation.move_hazard(hazard, to)?,
            }
        }
        while simulation.elapsed() + simulation.world().tick_length() <= until {
            simulation.step()?;
            if started.elapsed() > STINT {
                break;
            }
        }
        Ok(())
    }

    fn look(&self, interest: &Interest) -> Sight {
        let simulation = &self.simulation;
        let (crowd, world) = (simulation.crowd(), simulation.world());
        let sensor = |sense: Sense| Some(simulation.sense(sense));
        let mut scene = Scene::of(crowd, simulation.elapsed(), interest, &sensor, &|agent| {
            world.team(agent)
        });
        scene.shapes = world.shapes();
        scene.shapes.truncate(MOST_SHAPES);
        let mind = interest
            .agent
            .and_then(|agent| Mind::of(crowd, agent, &sensor));
        let pinned = mind.iter().flat_map(|mind| {
            let inputs = mind.case.inputs.iter().map(|(name, _)| name.clone());
            inputs.filter(|name| simulation.is_pinned(mind.agent, name))
        });
        Sight {
            pinned: pinned.collect(),
            misfits: self.misfits.clone(),
            recording_error: crowd.recording_error().map(|error| error.to_string()),
            scene,
            mind,
        }
    }
}

impl Sample for Scenery {
    fn bytes(&self) -> usize {
        size_of::<(Duration, Self)>() + self.0.iter().map(Shape::bytes).sum::<usize>()
    }
}
